//! Files from a web address.

use std::rc::Rc;

use lasertank::formats::FileKind;
use lasertank_shell::fetch::{Address, FetchError, with_scheme};
use lasertank_shell::prompt::ask_text;
use lasertank_shell::storage::import;
use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, paragraph};
use lasertank_shell::{boxes, progress};
use lasertank_store::archive::MOST_UNPACKED_BYTES;
use lasertank_store::files::Kind;
use lasertank_store::import::Import;
use lasertank_store::names::{has_extension, size_limit};

use super::opening;
use crate::app::{App, Purpose};

const ADDRESS_LENGTH: usize = 4000;
const WEB_PAGE: &str = "This address gives a web page, not the file. Open the page, and use the address of its download link.";

/// Open from URL.
pub async fn open_from_address(app: &'static App) {
    let (input, field) = Field::text("Address", "", ADDRESS_LENGTH);
    let input = input
        .attr("autofocus", "")
        .attr("size", "48")
        .attr("inputmode", "url")
        .attr("placeholder", "https://");
    let content = div("column")
        .child(paragraph(
            "The address of levels, graphics, a recording, scores or a ZIP:",
        ))
        .child(input);
    let complaint = |typed: &str| {
        Address::parse(&with_scheme(typed))
            .err()
            .filter(|_| !typed.is_empty())
            .map(|error| error.to_string())
    };
    let typed = ask_text("Open from URL", content, field, Rc::new(complaint))
        .await
        .filter(|typed| !typed.trim().is_empty());
    if let Some(Ok(address)) = typed.map(|typed| Address::parse(&with_scheme(&typed))) {
        let mut import = import::by_player();
        add(&mut import, &address, false).await;
        opening::conclude(app, &opening::store_all(app, import).await, Purpose::Open).await;
    }
}

/// Downloads a file into an import. If that fails it says why and offers to try again, unless the
/// server is out of reach and the caller `has_copy`.
pub async fn add(import: &mut Import, address: &Address, has_copy: bool) {
    let name = address.file_name();
    let limit = Kind::of(&name).map_or(MOST_UNPACKED_BYTES, size_limit);
    loop {
        let cause = match progress::download(address, limit).await {
            Ok(bytes) if FileKind::of(&bytes) == Some(FileKind::WebPage) => WEB_PAGE.to_owned(),
            Ok(bytes) => {
                let name = name_for(&name, &bytes, import.only);
                return import::add_download(import, &name, bytes, address.href()).await;
            }
            Err(FetchError::Cancelled) => return,
            Err(FetchError::Unreachable) if has_copy => return,
            Err(error) => error.to_string(),
        };
        if !boxes::offer_retry(
            if name.is_empty() {
                "The download"
            } else {
                &name
            },
            &cause,
        )
        .await
        {
            return;
        }
    }
}

/// An address need not end in a file's name. Then the content, or else the link, says what it is.
fn name_for(name: &str, bytes: &[u8], wanted: Option<Kind>) -> String {
    let extension = match (FileKind::of(bytes), wanted) {
        _ if has_extension(name, "zip")
            || Kind::of(name).is_some_and(|kind| wanted.is_none_or(|wanted| wanted == kind)) =>
        {
            return name.to_owned();
        }
        (Some(FileKind::Archive), _) => "zip",
        (_, Some(wanted)) => wanted.extension(),
        (Some(FileKind::Graphics), _) => Kind::Graphics.extension(),
        (Some(FileKind::Recording), _) => Kind::Recording.extension(),
        _ => Kind::Levels.extension(),
    };
    format!(
        "{}.{extension}",
        if name.is_empty() { "Download" } else { name }
    )
}
