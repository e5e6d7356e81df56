//! The Workshop's dialogs.

pub mod check;
pub mod default_flags;
pub mod graphics;
pub mod levels;
pub mod settings;
mod sheets;
pub mod tile_editor;

use lasertank_shell::dialog::{Answer, Dialog, ask};
use lasertank_shell::fetch::own_file;
use lasertank_shell::storage::Change;
use lasertank_shell::view::div;
use lasertank_shell::widgets::buttons;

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
    let Some(html) = own_file("workshop/help.html").await else {
        return tell(
            "How It Works",
            "The help could not be loaded. Check your connection.",
        )
        .await;
    };
    let (dialog, sheet) = (
        Dialog::default(),
        div("sheet help")
            .attr("tabindex", "0")
            .attr("autofocus", ""),
    );
    // The site's own file, and the only markup that is ever inserted.
    sheet
        .element()
        .set_inner_html(&String::from_utf8_lossy(&html));
    dialog
        .show(
            "How It Works",
            div("form")
                .child(sheet)
                .child(buttons([dialog.default_button("&Close", Answer::Yes)])),
        )
        .await;
}
