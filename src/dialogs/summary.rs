//! What became of a batch of files.

use lasertank_shell::dialog::Dialog;
use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::buttons;

use super::ok_button;
use crate::flows::intake::Intake;

const MOST_LINES: usize = 200;

pub async fn show(intake: &Intake) {
    let taken = intake
        .taken
        .iter()
        .map(|(file, remark)| format!("{}: {}. {remark}", file.label(), file.kind.noun()));
    let skipped = intake
        .skipped
        .iter()
        .map(|(name, refusal)| format!("{name}: {}", refusal.0));
    let dialog = Dialog::default();
    let sheet = div("sheet summary")
        .attr("tabindex", "0")
        .attr("data-description", "");
    let sheet = section(
        section(sheet, "Skipped", skipped.collect()),
        "Taken",
        taken.collect(),
    );
    let sheet = section(sheet, "Backups restored", intake.restored.clone());
    dialog
        .show(
            "Files Opened",
            div("form")
                .child(sheet)
                .child(buttons([ok_button(&dialog)])),
        )
        .await;
}

fn section(sheet: El, heading: &str, mut lines: Vec<String>) -> El {
    let count = lines.len();
    if count == 0 {
        return sheet;
    }
    if count > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push(format!("and {} more", count - MOST_LINES));
    }
    let list = el("ul", "")
        .attr("aria-label", heading)
        .children(lines.iter().map(|line| el("li", "").text(line)));
    sheet
        .child(el("h2", "").text(&format!("{heading}: {count}")))
        .child(list)
}
