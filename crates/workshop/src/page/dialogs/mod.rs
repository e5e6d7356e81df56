//! The Workshop's dialogs.

pub mod arrange;
pub mod collections;
pub mod default_flags;
pub mod lists;
pub mod search;
pub mod settings;
pub mod share;
mod sheets;
pub mod tile_editor;

use lasertank_shell::boxes;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::fetch::FetchError;
use lasertank_shell::view::{El, div};
use lasertank_shell::widgets::buttons;

/// How It Works.
pub async fn help(sheet: Result<El, FetchError>) {
    const TITLE: &str = "How It Works";
    if let Some(sheet) = boxes::or_report(TITLE, sheet).await {
        let dialog = Dialog::default();
        let close = dialog.default_button("&Close", Answer::Yes);
        let body = div("form").children([sheet, buttons([close])]);
        dialog.show(TITLE, body).await;
    }
}
