//! Message boxes, and the buttons that most dialogs have.

use std::fmt::Display;

use crate::dialog::{Answer, Dialog, Pending};
use crate::view::{El, div};
use crate::widgets::{buttons, paragraph};
use crate::words::{CANCEL, ERROR_TITLE, OK};

const YES: (&str, Answer) = ("&Yes", Answer::Yes);
const NO: (&str, Answer) = ("&No", Answer::No);

/// Ok, which Enter presses.
pub fn ok_button(dialog: &Dialog) -> El {
    dialog.default_button(&OK.text(), Answer::Yes)
}

/// Cancel.
pub fn cancel_button(dialog: &Dialog) -> El {
    dialog.button(&CANCEL.text(), Answer::Cancel)
}

/// Shows a text with a row of buttons. Enter presses the first.
pub fn ask(title: &str, text: &str, choices: &[(&str, Answer)]) -> Pending {
    let dialog = Dialog::default();
    let button = |(index, &(label, answer))| match index {
        0 => dialog.default_button(label, answer),
        _ => dialog.button(label, answer),
    };
    let body = div("message")
        .child(paragraph(text.trim_end()).attr("data-description", ""))
        .child(buttons(choices.iter().enumerate().map(button)));
    dialog.show(title, body)
}

/// Shows a text until the player has read it.
pub async fn message(title: &str, text: &str) {
    ask(title, text, &[(&OK.text(), Answer::Yes)]).await;
}

/// Says what is wrong with a file, or whatever else has that name.
pub async fn error(name: &str, cause: &str) {
    message(&ERROR_TITLE.text(), &format!("{name}: {cause}")).await;
}

/// As [`error`], and says whether the player wants to try again.
pub async fn offer_retry(name: &str, cause: &str) -> bool {
    let choices = [(&*OK.text(), Answer::Cancel), ("&Try Again", Answer::Yes)];
    ask(&ERROR_TITLE.text(), &format!("{name}: {cause}"), &choices).await == Answer::Yes
}

/// The value, or nothing once the player has been told why.
pub async fn or_report<T>(name: &str, result: Result<T, impl Display>) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(cause) => {
            error(name, &cause.to_string()).await;
            None
        }
    }
}

/// Whether the player presses the button `action` rather than Cancel.
pub async fn confirm(title: &str, text: &str, action: &str) -> bool {
    let choices = [(action, Answer::Yes), (&CANCEL.text(), Answer::Cancel)];
    ask(title, text, &choices).await == Answer::Yes
}

/// Whether the player says Yes.
pub async fn yes_no(title: &str, text: &str) -> bool {
    ask(title, text, &[YES, NO]).await == Answer::Yes
}

/// A question that can also be backed out of.
pub fn yes_no_cancel(title: &str, text: &str) -> Pending {
    ask(title, text, &[YES, NO, (&CANCEL.text(), Answer::Cancel)])
}
