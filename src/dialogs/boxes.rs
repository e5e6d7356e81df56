//! Message boxes.

pub use lasertank_shell::dialog::ask;
use lasertank_shell::dialog::{Answer, Pending};

use crate::words;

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
