//! The dialogs. Each is a function that shows it and returns what the player chose.

pub mod difficulty;
pub mod editor;
pub mod graphics;
pub mod help;
mod level_table;
pub mod levels;
pub mod new_score;
pub mod notes;
pub mod playback;
pub mod player;
pub mod scores;

use std::rc::Rc;

use lasertank::formats::{TextError, first_unencodable};
use lasertank_shell::boxes::{cancel_button, ok_button};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::frames::yield_to_browser;
use lasertank_shell::view::{El, Watch, div, el, find};
use lasertank_shell::widgets::Field;

use crate::app::App;

/// Shows a dialog in place of the panel's buttons, so that the board stays in view.
async fn dock(app: &'static App, dialog: &Dialog, title: &str, body: El) -> Answer {
    // The window may be about to be built anew, as on leaving the editor, and the dock with it.
    yield_to_browser().await;
    let Some(host) = find(&gloo::utils::body(), ".dock") else {
        return Answer::Cancel;
    };
    app.change(|model| model.has_docked_dialog = true);
    let answer = dialog.show_within(&host, title, body).await;
    app.change(|model| model.has_docked_dialog = false);
    answer
}

/// What to tell a player who has typed a character that the original's files cannot hold.
pub fn encoding_complaint(text: &str) -> Option<String> {
    first_unencodable(text).map(|letter| TextError::Unencodable(letter).to_string())
}

/// What is wrong with a typed text, if anything.
type Complaint = Rc<dyn Fn(&str) -> Option<String>>;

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
fn checked_form(content: El, field: Field, complaint: Complaint, ok: El, others: Vec<El>) -> El {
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
