//! Recording Game: the name that goes into recordings.

use std::rc::Rc;

use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, paragraph};

use super::{ask_text, encoding_complaint};
use crate::words;

const NAME_LENGTH: usize = 30;

/// `None` if the player cancels.
pub async fn ask_name(known: &str) -> Option<String> {
    let prompt = words::PLAYER_PROMPT.text();
    let (input, name) = Field::text(&prompt, known, NAME_LENGTH);
    let content = div("column")
        .child(paragraph(&prompt))
        .child(input.attr("autofocus", "").attr("size", "32"));
    ask_text(
        &words::PLAYER_TITLE.text(),
        content,
        name,
        Rc::new(encoding_complaint),
    )
    .await
}
