//! Recording Game: the name that goes into recordings.

use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, paragraph};

use super::{cancel_button, checked_form, encoding_complaint, ok_button};
use crate::words;

const NAME_LENGTH: usize = 30;

/// `None` if the player cancels.
pub async fn ask_name(known: &str) -> Option<String> {
    let (dialog, prompt) = (Dialog::default(), words::PLAYER_PROMPT.text());
    let (input, name) = Field::text(&prompt, known, NAME_LENGTH);
    let content = div("column")
        .child(paragraph(&prompt))
        .child(input.attr("autofocus", "").attr("size", "32"));
    let body = checked_form(
        content,
        name.clone(),
        encoding_complaint,
        ok_button(&dialog),
        vec![cancel_button(&dialog)],
    );
    (dialog.show(&words::PLAYER_TITLE.text(), body).await == Answer::Yes).then(|| name.value())
}
