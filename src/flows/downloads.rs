//! Files from a web address.

use std::rc::Rc;

use lasertank::formats::FileKind;
use lasertank_shell::dialog::Answer;
use lasertank_shell::fetch::{Address, FetchError};
use lasertank_shell::files::blob_of;
use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, paragraph};

use super::intake::Intake;
use super::opening;
use crate::app::App;
use crate::archive::messages::MOST_UNPACKED_BYTES;
use crate::dialogs::{ask_text, boxes, progress};
use crate::input::Purpose;
use crate::model::Kind;
use crate::model::limits::{is_zip, size_limit};
use crate::words;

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
        Address::parse(typed)
            .err()
            .filter(|_| !typed.is_empty())
            .map(|error| error.to_string())
    };
    let typed = ask_text("Open from URL", content, field, Rc::new(complaint))
        .await
        .filter(|typed| !typed.trim().is_empty());
    if let Some(Ok(address)) = typed.map(|typed| Address::parse(&typed)) {
        let mut intake = Intake::new(app, true);
        add(&mut intake, &address, false).await;
        intake.take_all().await;
        opening::conclude(app, intake, Purpose::Open).await;
    }
}

/// Downloads a file into a batch. If that fails it says why and offers to try again, unless the
/// server is out of reach and the caller `has_copy`.
pub async fn add(intake: &mut Intake, address: &Address, has_copy: bool) {
    let name = address.file_name();
    let limit = Kind::of(&name).map_or(MOST_UNPACKED_BYTES, size_limit);
    loop {
        let cause = match progress::download(address, limit).await {
            Ok(bytes) if FileKind::of(&bytes) == Some(FileKind::WebPage) => WEB_PAGE.to_owned(),
            Ok(bytes) => {
                return intake
                    .add(
                        &name_for(&name, &bytes, intake.only),
                        blob_of(&bytes),
                        Some(address.href()),
                    )
                    .await;
            }
            Err(FetchError::Cancelled) => return,
            Err(FetchError::Unreachable) if has_copy => return,
            Err(error) => error.to_string(),
        };
        if !offer_retry(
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

pub async fn offer_retry(name: &str, cause: &str) -> bool {
    let choices = [
        (&*words::OK.text(), Answer::Cancel),
        ("&Try Again", Answer::Yes),
    ];
    boxes::ask(
        &words::ERROR_TITLE.text(),
        &format!("{name}: {cause}"),
        &choices,
    )
    .await
        == Answer::Yes
}

/// An address need not end in a file's name. Then the content, or else the link, says what it is.
fn name_for(name: &str, bytes: &[u8], wanted: Option<Kind>) -> String {
    let extension = match (FileKind::of(bytes), wanted) {
        _ if is_zip(name)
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
