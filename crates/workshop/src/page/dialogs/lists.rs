//! The lists of levels and of graphics sets.

use lasertank_shell::boxes;
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_store::collection::OpenCollection;

pub const CHOOSE_LEVEL: &str = "Choose Level";

/// What the player wants done with a row.
pub enum Wish {
    Open,
    Delete,
}

async fn open_or_delete(chooser: Chooser<'_>, open_label: &str) -> Option<(Wish, usize)> {
    match chooser.ask(open_label, &["&Delete"]).await {
        (Answer::Yes, Some(row)) => Some((Wish::Open, row)),
        (Answer::Other(_), Some(row)) => Some((Wish::Delete, row)),
        _ => None,
    }
}

pub async fn levels(rows: Vec<Vec<String>>, highlight: usize) -> Option<(Wish, usize)> {
    let chooser = Chooser {
        title: CHOOSE_LEVEL,
        note: "Unsaved changes stay in this list as drafts.",
        rows,
        highlight,
    };
    open_or_delete(chooser, "&Open").await
}

/// The index of the level to open.
pub async fn classic_levels(collection: &OpenCollection, highlight: usize) -> Option<usize> {
    let levels = collection.levels.iter();
    let chooser = Chooser {
        title: CHOOSE_LEVEL,
        note: &collection.file.label(),
        rows: levels
            .map(|(number, it)| vec![format!("{number} {}", it.name), it.author.to_string()])
            .collect(),
        highlight,
    };
    let (answer, row) = chooser.ask("&Open", &[]).await;
    row.filter(|_| answer == Answer::Yes)
}

pub async fn graphics(names: impl Iterator<Item = String>, in_use: usize) -> Option<(Wish, usize)> {
    let row = |(row, name)| vec![name, if row == in_use { "In use" } else { "" }.into()];
    let chooser = Chooser {
        title: "Graphics",
        note: "Open any .ltg, or a pair of bitmaps, to add it here.",
        rows: names.enumerate().map(row).collect(),
        highlight: in_use,
    };
    open_or_delete(chooser, "&Use").await
}

pub async fn confirm_deletion(name: &str, warning: &str) -> bool {
    let question = format!("Delete \"{name}\" from this browser?\n{warning}");
    boxes::confirm("Delete", &question, "&Delete").await
}
