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
pub mod share;

use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::frames::yield_to_browser;
use lasertank_shell::view::{El, find};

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
