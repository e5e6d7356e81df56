//! The Workshop's dialogs.

pub mod check;
pub mod default_flags;
pub mod graphics;
pub mod levels;
pub mod settings;
mod sheets;
pub mod tile_editor;

use lasertank_shell::dialog::{Answer, Dialog, ask};
use lasertank_shell::storage::Change;
use lasertank_shell::view::div;
use lasertank_shell::widgets::{buttons, help_sheet};

use super::app::App;

/// Shows a text until the player has read it.
pub async fn tell(title: &str, text: &str) {
    ask(title, text, &[("&Ok", Answer::Yes)]).await;
}

/// Says what is wrong with a file.
pub async fn refuse(name: &str, cause: &str) {
    tell("File Refused", &format!("{name}: {cause}")).await;
}

async fn confirm(title: &str, text: &str, action: &str) -> bool {
    ask(
        title,
        text,
        &[(action, Answer::Yes), ("&Cancel", Answer::Cancel)],
    )
    .await
        == Answer::Yes
}

/// Asks, then deletes what is stored under a key. Says whether it did.
async fn delete(app: &'static App, key: String, name: &str) -> bool {
    let question = format!("Delete \"{name}\" from this browser?");
    let is_wanted = confirm("Delete", &question, "&Delete").await;
    if is_wanted {
        app.store.write(vec![Change::Delete(key)]).await;
    }
    is_wanted
}

/// How It Works.
pub async fn help() {
    let sheet = match help_sheet("workshop/help.html").await {
        Ok(sheet) => sheet,
        Err(cause) => return tell("How It Works", cause).await,
    };
    let dialog = Dialog::default();
    dialog
        .show(
            "How It Works",
            div("form")
                .child(sheet)
                .child(buttons([dialog.default_button("&Close", Answer::Yes)])),
        )
        .await;
}
