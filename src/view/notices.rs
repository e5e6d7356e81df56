//! What the page says outside its window: the storage warning, and words for screen readers.

use lasertank::rules::Outcome;
use lasertank_shell::commands::PageCommand;
use lasertank_shell::stage;
use lasertank_shell::storage::notices;
use lasertank_shell::view::{El, div, el, focus_home};

use super::panel::number_and_difficulty;
use crate::app::App;
use crate::commands::Command;
use crate::model::Model;

pub fn mount_storage_bar(app: &'static App) {
    let exports = [
        (Command::SaveAttempt, "Save This Game"),
        (Command::ExportScores, "Export High Scores"),
        (Command::StoredFiles, "Export Files..."),
    ];
    let bar = notices::bar(
        move || Command::BackUp.button(app, "Back Up Everything"),
        move || {
            exports
                .map(|(command, label)| command.button(app, label))
                .into()
        },
    );
    stage::on_resize(&bar.element(), move || super::arrange(app));
    bar.mount(&gloo::utils::body());
}

pub fn mount_status(app: &'static App) {
    div("unseen")
        .attr("role", "status")
        .bind_text(&app.watch, move || status(&app.model()))
        .mount(&gloo::utils::body());
}

/// A button that shows while a level may be lost: one that has come in a link and is not kept, or
/// else one with edits that exist only in this browser.
pub fn levels_at_risk(app: &'static App) -> El {
    let offer = move || {
        let model = app.model();
        if model.can_keep_level() {
            let tip = "This level has come in a link, and is not stored.";
            return Some((Command::KeepLevel, "Keep This Level".into(), tip));
        }
        let label = format!("Export edits: {}", model.unexported_collection()?.label());
        let tip = "These levels have edits that were never exported.";
        Some((Command::ExportEdits, label, tip))
    };
    el("button", "button export-notice")
        .bind_flag(&app.watch, "hidden", move || offer().is_none())
        .bind_flag(&app.watch, "inert", move || app.model().has_docked_dialog)
        .bind_text(&app.watch, move || offer().map_or(String::new(), |it| it.1))
        .bind_attr(&app.watch, "title", move || {
            offer().map_or("", |it| it.2).into()
        })
        .on_click(move || {
            focus_home();
            if let Some((command, ..)) = offer() {
                command.run(app);
            }
        })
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
