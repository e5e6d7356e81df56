//! The list of graphics sets.

use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;

/// What the player wants, with the row that it concerns.
pub enum Wish {
    Open(usize),
    Delete(usize),
    GetMore,
}

pub async fn graphics(names: impl Iterator<Item = String>, in_use: usize) -> Option<Wish> {
    let row = |(row, name)| vec![name, if row == in_use { "In use" } else { "" }.into()];
    let chooser = Chooser {
        title: "Graphics",
        note: "Open any .ltg, or a pair of bitmaps, to add it here.",
        rows: names.enumerate().map(row).collect(),
        highlight: in_use,
    };
    match chooser.ask("&Use", &["&Delete", "Get &More..."]).await {
        (Answer::Yes, Some(row)) => Some(Wish::Open(row)),
        (Answer::Other(0), Some(row)) => Some(Wish::Delete(row)),
        (Answer::Other(_), _) => Some(Wish::GetMore),
        _ => None,
    }
}
