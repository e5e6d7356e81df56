//! The list of graphics sets.

use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;

/// What the player wants done with a row.
pub enum Wish {
    Open,
    Delete,
}

pub async fn graphics(names: impl Iterator<Item = String>, in_use: usize) -> Option<(Wish, usize)> {
    let row = |(row, name)| vec![name, if row == in_use { "In use" } else { "" }.into()];
    let chooser = Chooser {
        title: "Graphics",
        note: "Open any .ltg, or a pair of bitmaps, to add it here.",
        rows: names.enumerate().map(row).collect(),
        highlight: in_use,
    };
    match chooser.ask("&Use", &["&Delete"]).await {
        (Answer::Yes, Some(row)) => Some((Wish::Open, row)),
        (Answer::Other(_), Some(row)) => Some((Wish::Delete, row)),
        _ => None,
    }
}
