//! Loading the help, which is a file of the site.

use lasertank_shell::activity::help_sheet;
use lasertank_shell::{boxes, deferred};

use crate::app::App;
use crate::dialogs::help::{self, Tables};

const FILE: &str = "help.html";

/// Play goes on until it has arrived.
pub fn open<C: Copy>(app: &'static App, section: &'static str, tables: Tables<C>) {
    deferred::show_progress();
    deferred::spawn(async move {
        let Some(sheet) = help_sheet(FILE).await else {
            return;
        };
        super::run(app, async move {
            if let Some(sheet) = boxes::or_report(FILE, sheet).await {
                help::show(app, sheet, section, tables).await;
            }
        });
    });
}
