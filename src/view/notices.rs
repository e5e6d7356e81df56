//! What the page says outside its window: the storage warning, and words for screen readers.

use lasertank::rules::Outcome;
use lasertank_shell::view::{El, div, el, focus_home};
use lasertank_shell::widgets::button;

use super::panel::{command_button, number_and_difficulty};
use crate::app::App;
use crate::commands::{self, Command};
use crate::model::Model;

pub fn mount(app: &'static App) {
    let body = gloo::utils::body();
    let has_failed = move || app.store.has_failed();
    div("")
        .bind_child(
            &app.watch,
            move || has_failed().into(),
            move || has_failed().then(|| storage_warning(app)),
        )
        .mount(&body);
    div("unseen")
        .attr("role", "status")
        .bind_text(&app.watch, move || status(&app.model()))
        .mount(&body);
}

/// Shows while the open collection has edits that exist only in this browser, and exports them.
pub fn unexported_edits(app: &'static App) -> El {
    el("button", "button export-notice")
        .bind_flag(&app.watch, "hidden", move || {
            !app.model().collection.file.has_unexported_edits
        })
        .bind_flag(&app.watch, "inert", move || app.model().has_docked_dialog)
        .bind_text(&app.watch, move || {
            format!("Export edits: {}", app.model().collection.file.label())
        })
        .attr("title", "These levels have edits that were never exported.")
        .on_click(move || {
            focus_home();
            commands::run(app, Command::ExportLevels);
        })
}

fn storage_warning(app: &'static App) -> El {
    let warning = div("window storage-warning").attr("role", "alert");
    let shown = warning.element();
    warning
        .child(el("p", "").text("This browser's storage is full or switched off. You can play on, but what is new will be gone when you close the page."))
        .child(command_button(app, Command::SaveAttempt, "Save This Game"))
        .child(command_button(app, Command::ExportScores, "Export High Scores"))
        .child(command_button(app, Command::StoredFiles, "Export Files..."))
        .child(command_button(app, Command::BackUp, "Back Up Everything"))
        .child(button("Hide").on_click(move || shown.set_hidden(true)))
}

fn status(model: &Model) -> String {
    let Some(play) = &model.play else {
        return String::new();
    };
    match play.session.game().outcome() {
        None => format!("Level {}: {}", number_and_difficulty(play), play.level.name),
        Some(Outcome::Won) => format!("Level {} won.", play.number),
        Some(lost) => format!("The tank is lost: {}.", lost.name()),
    }
}
