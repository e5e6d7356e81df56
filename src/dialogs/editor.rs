//! The editor's dialogs.

use std::rc::Rc;

use lasertank::editor::TextField;
use lasertank::formats::LevelNumber;
use lasertank::rules::TunnelId;
use lasertank_shell::boxes::{cancel_button, ok_button};
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::prompt::{ask_text, encoding_complaint};
use lasertank_shell::view::{Watch, div, el, set_attribute, span};
use lasertank_shell::widgets::{Field, buttons, captioned, paragraph};
use lasertank_shell::words::OK;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::renaming::LONGEST_NAME;

use crate::app::App;
use crate::words;

const NUMBER_DIGITS: usize = 5;

/// A hint's length in the file, where a line break takes two bytes.
fn stored_length(hint: &str) -> usize {
    hint.chars()
        .map(|letter| if letter == '\n' { 2 } else { 1 })
        .sum()
}

pub async fn ask_hint(hint: &str) -> Option<String> {
    let (limit, watch) = (TextField::Hint.limit(), Watch::default());
    let (input, field) = Field::lines("Hint", hint, limit);
    let (counted, element) = (field.clone(), input.element());
    let count = el("p", "").bind_text(&watch, move || {
        let hint = counted.value();
        let line_breaks = stored_length(&hint) - hint.chars().count();
        set_attribute(
            &element,
            "maxlength",
            Some(&limit.saturating_sub(line_breaks).to_string()),
        );
        format!("{} of {limit}", stored_length(&hint))
    });
    let content = div("column")
        .child(
            input
                .attr("rows", "8")
                .attr("cols", "46")
                .attr("autofocus", ""),
        )
        .child(count);
    let complaint = move |hint: &str| {
        encoding_complaint(hint).or((stored_length(hint) > limit)
            .then(|| "The hint is too long. A line break counts as two.".into()))
    };
    ask_text(
        &words::HINT_EDITOR_TITLE.text(),
        content.on("input", move |_| watch.notify()),
        field,
        Rc::new(complaint),
    )
    .await
}

/// Blank or a number above 7 gives 0, as in the original.
pub async fn ask_tunnel(last: TunnelId) -> Option<TunnelId> {
    let (dialog, prompt) = (Dialog::default(), words::TUNNEL_PROMPT.text());
    let (input, field) = Field::digits(&prompt, &last.number().to_string(), 1);
    let body = div("form")
        .child(paragraph(&prompt))
        .child(
            div("row")
                .child(input.attr("autofocus", ""))
                .child(span("", "0 - 7")),
        )
        .child(buttons([cancel_button(&dialog), ok_button(&dialog)]));
    let answer = dialog.show(&words::TUNNEL_TITLE.text(), body).await;
    (answer == Answer::Yes).then(|| {
        field
            .value()
            .parse()
            .ok()
            .and_then(TunnelId::new)
            .unwrap_or_default()
    })
}

/// The number to save under. It proposes the draft's own, or else the one that adds a level.
pub async fn ask_number(
    collection: &OpenCollection,
    own: Option<LevelNumber>,
) -> Option<LevelNumber> {
    let last = collection.levels.len();
    let proposed = own.map_or(last + 1, |own| usize::from(own.get()).min(last + 1));
    let (input, field) = Field::digits("Level Number", &proposed.to_string(), NUMBER_DIGITS);
    let content = div("etched column")
        .child(paragraph(&words::SAVE_NUMBER_PROMPT.text()))
        .child(captioned(
            &words::SAVE_NUMBER_CAPTION.text(),
            input.attr("autofocus", ""),
        ))
        .child(paragraph(&format!(
            "{}\n1 - {last}\n{} {}",
            collection.file.label(),
            last + 1,
            words::SAVE_AS_ADDED.text().trim()
        )));
    let highest = (last + 1).min(LevelNumber::MAX.get().into());
    let complaint = move |typed: &str| {
        (typed.parse().unwrap_or(0) > highest).then(|| format!("The highest number is {highest}."))
    };
    ask_text(
        &words::SAVE_LEVEL_TITLE.text(),
        content,
        field,
        Rc::new(complaint),
    )
    .await?
    .parse()
    .ok()
}

/// Lists the stored collections. `Err` is the answer if none was chosen.
async fn choose_collection(
    app: &'static App,
    title: &str,
    note: &str,
    other: &str,
) -> Result<StoredFile, Answer> {
    let stored: Vec<_> = app.model().files.of_kind(Kind::Levels).cloned().collect();
    let highlight = stored
        .iter()
        .position(|file| file.id() == app.model().collection.id)
        .unwrap_or(0);
    let chooser = Chooser {
        title,
        note,
        rows: stored.iter().map(|file| vec![file.label()]).collect(),
        highlight,
    };
    match chooser.ask(&OK.text(), &[other]).await {
        (Answer::Yes, Some(index)) => Ok(stored[index].clone()),
        (answer, _) => Err(answer),
    }
}

/// [`Answer::Other`] asks for a file from disk.
pub async fn choose_source(app: &'static App) -> Result<StoredFile, Answer> {
    let title = words::PICK_FILE_TITLE.text();
    choose_collection(app, &title, "Load a level from:", "Open &File...").await
}

pub enum Target {
    Existing(StoredFile),
    /// With its name.
    New(String),
}

pub async fn choose_target(app: &'static App) -> Option<Target> {
    match choose_collection(app, "Save As", "Save the level in:", "&New Collection...").await {
        Ok(file) => Some(Target::Existing(file)),
        Err(Answer::Other(_)) => Some(Target::New(ask_new_file(app).await?.name)),
        Err(_) => None,
    }
}

async fn ask_new_file(app: &'static App) -> Option<StoredFile> {
    let complaint = move |typed: &str| app.model().files.name_complaint(typed, None);
    let (input, field) = Field::text("File name", "MyLevels", LONGEST_NAME);
    let content = captioned("File name :", input.attr("autofocus", ""));
    let typed = ask_text("New Collection", content, field, Rc::new(complaint)).await?;
    Some(StoredFile::typed_collection(&typed))
}
