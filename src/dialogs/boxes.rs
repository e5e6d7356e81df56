//! Message boxes.

use lasertank_shell::dialog::{Answer, Dialog, Pending};
use lasertank_shell::view::div;
use lasertank_shell::widgets::{buttons, paragraph};

use crate::words;

/// Shows a text with a row of buttons. Enter presses the first.
pub fn ask(title: &str, text: &str, choices: &[(&str, Answer)]) -> Pending {
    let dialog = Dialog::default();
    let choices = choices
        .iter()
        .enumerate()
        .map(|(index, &(label, answer))| match index {
            0 => dialog.default_button(label, answer),
            _ => dialog.button(label, answer),
        });
    dialog.show(
        title,
        div("message")
            .child(paragraph(text.trim_end()).attr("data-description", ""))
            .child(buttons(choices)),
    )
}

pub async fn message(title: &str, text: &str) {
    ask(title, text, &[(&words::OK.text(), Answer::Yes)]).await;
}

/// Says what is wrong with a file.
pub async fn error(name: &str, cause: &str) {
    message(&words::ERROR_TITLE.text(), &format!("{name}: {cause}")).await;
}

/// Whether the player presses the button `action` rather than Cancel.
pub async fn confirm(title: &str, text: &str, action: &str) -> bool {
    ask(
        title,
        text,
        &[
            (action, Answer::Yes),
            (&words::CANCEL.text(), Answer::Cancel),
        ],
    )
    .await
        == Answer::Yes
}

const YES: (&str, Answer) = ("&Yes", Answer::Yes);
const NO: (&str, Answer) = ("&No", Answer::No);

pub async fn yes_no(title: &str, text: &str) -> bool {
    ask(title, text, &[YES, NO]).await == Answer::Yes
}

pub fn yes_no_cancel(title: &str, text: &str) -> Pending {
    ask(
        title,
        text,
        &[YES, NO, (&words::CANCEL.text(), Answer::Cancel)],
    )
}
