//! Dialogs that ask for a text.

use std::rc::Rc;

use lasertank::formats::{TextError, first_unencodable};

use crate::boxes::{cancel_button, ok_button};
use crate::dialog::{Answer, Dialog};
use crate::view::{El, Watch, div, el};
use crate::widgets::{Field, paragraph};

/// What to tell a player who has typed a character that the original's files cannot hold.
pub fn encoding_complaint(text: &str) -> Option<String> {
    first_unencodable(text).map(|letter| TextError::Unencodable(letter).to_string())
}

/// What is wrong with a typed text, if anything.
pub type Complaint = Rc<dyn Fn(&str) -> Option<String>>;

/// Asks for the text of `field`, which is part of `content`. `None` if the player cancels.
pub async fn ask_text(
    title: &str,
    content: El,
    field: Field,
    complaint: Complaint,
) -> Option<String> {
    let dialog = Dialog::default();
    let body = checked_form(
        content,
        field.clone(),
        complaint,
        ok_button(&dialog),
        vec![cancel_button(&dialog)],
    );
    (dialog.show(title, body).await == Answer::Yes).then(|| field.value())
}

/// A form whose Ok is disabled, with the reason shown, while `complaint` has one about its field.
pub fn checked_form(
    content: El,
    field: Field,
    complaint: Complaint,
    ok: El,
    others: Vec<El>,
) -> El {
    let (watch, judged, objection) = (Watch::default(), field.clone(), complaint.clone());
    let alert = el("p", "complaint").attr("role", "alert");
    div("form")
        .child(content)
        .child(alert.bind_text(&watch, move || {
            complaint(&field.value()).unwrap_or_default()
        }))
        .child(
            div("buttons")
                .children(others)
                .child(ok.bind_flag(&watch, "disabled", move || {
                    objection(&judged.value()).is_some()
                })),
        )
        .on("input", move |_| watch.notify())
}

/// Asks for one line of at most `limit` characters, and proposes the `known` one.
pub async fn ask_line(
    title: &str,
    prompt: &str,
    known: &str,
    limit: usize,
    complaint: Complaint,
) -> Option<String> {
    let (input, line) = Field::text(prompt, known, limit);
    let content = div("column")
        .child(paragraph(prompt))
        .child(input.attr("autofocus", "").attr("size", "32"));
    ask_text(title, content, line, complaint).await
}

/// Asks for the name that goes into recordings.
pub async fn ask_player(title: &str, prompt: &str, known: &str) -> Option<String> {
    const LONGEST_NAME: usize = 30;
    let complaint = Rc::new(encoding_complaint);
    ask_line(title, prompt, known, LONGEST_NAME, complaint).await
}
