//! Choosing or deleting a graphics set.

use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;

use super::{delete, tell};
use crate::page::app::App;
use crate::page::options::choose_graphics;
use crate::page::shelf::{self, FILES};

const TITLE: &str = "Graphics";

/// Lists the built-in set, which has no name here, and the stored ones.
pub async fn choose(app: &'static App) {
    loop {
        let stored = shelf::file_names(app, "ltg").await.into_iter().map(Some);
        let mut sets = Vec::from_iter([None].into_iter().chain(stored));
        let current = app.model().graphics.clone();
        let row = |set: &Option<String>| {
            let remark = if *set == current { "In use" } else { "" };
            vec![set.as_deref().unwrap_or("Standard").into(), remark.into()]
        };
        let chooser = Chooser {
            title: TITLE,
            note: "Open any .ltg to add it here.",
            rows: sets.iter().map(row).collect(),
            highlight: sets.iter().position(|set| *set == current).unwrap_or(0),
        };
        let (answer, Some(place)) = chooser.ask("&Use", &["&Delete"]).await else {
            return;
        };
        match (answer, sets.swap_remove(place)) {
            (Answer::Yes, set) => return choose_graphics(app, set).await,
            (Answer::Other(_), None) => tell(TITLE, "The built-in set cannot be deleted.").await,
            (Answer::Other(_), Some(name)) => {
                if delete(app, [FILES, &name].concat(), &name).await && current == Some(name) {
                    choose_graphics(app, None).await;
                }
            }
            _ => return,
        }
    }
}
