//! The Workshop's dialogs.

pub mod check;
pub mod levels;
pub mod settings;
pub mod sheets;

use lasertank_shell::dialog::{Answer, Dialog, ask};
use lasertank_shell::fetch::own_file;
use lasertank_shell::view::div;
use lasertank_shell::widgets::buttons;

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
