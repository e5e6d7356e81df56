//! Dialogs that only tell something: hint, death, end of collection, Quick Help and About.

use lasertank::formats::{Difficulty, DifficultyFilter, LevelNumber};
use lasertank_shell::boxes;
use lasertank_shell::boxes::ok_button;
use lasertank_shell::dialog::{Answer, Dialog, Pending};
use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::{buttons, paragraph};
use lasertank_shell::words::about_note;
use lasertank_store::files::StoredFile;

use super::dock;
use crate::app::App;
use crate::model::Model;
use crate::words;

const ABOUT: &str = "Jim Kindley wrote LaserTank in 1995 and later gave it to the public domain. \
    Its players have kept it alive ever since, with more than 20,000 levels, their own graphics, \
    translations and a table of world records. Our thanks to him and to all of them.\n\n\
    This is a new program for the web that keeps the rules, pictures and files of LaserTank 4.1.2. \
    It is free software under the GNU Affero General Public License, version 3 or later.\n\n\
    To claim a world record, save your recording and send it to the community's score keeper.";

pub async fn hint(app: &'static App) {
    let hint = app
        .with_play(|play| play.level.hint_text())
        .filter(|hint| !hint.is_empty());
    boxes::message(
        &words::HINT_TITLE.text(),
        &hint.unwrap_or_else(|| words::NO_HINT.text()),
    )
    .await;
}

/// Yes is Undo Last Move; anything else is ReStart.
pub fn death() -> Pending {
    let (dialog, title) = (Dialog::default(), words::DEAD.text());
    let body = div("etched column death")
        .child(el("p", "etched").text(&title))
        .child(dialog.default_button(&words::DEAD_UNDO.text(), Answer::Yes))
        .child(dialog.button(&words::DEAD_RESTART.text(), Answer::No));
    dialog.show(&title, body)
}

pub async fn quick_help(app: &'static App) {
    let dialog = Dialog::default();
    app.change(|model| model.previews_opening = true);
    let body =
        div("quick-help").child(dialog.default_button(&words::RETURN_TO_GAME.text(), Answer::Yes));
    dock(app, &dialog, "Quick Help", body).await;
    app.change(|model| model.previews_opening = false);
}

fn note() -> El {
    let text = [ABOUT, &about_note()].join("\n\n");
    div("etched note")
        .attr("tabindex", "0")
        .text(text.trim_end())
}

pub async fn about() {
    let dialog = Dialog::default();
    let version = format!("{} {}", words::VERSION.text(), env!("CARGO_PKG_VERSION"));
    let credits = paragraph(&["LaserTank", &words::ABOUT_AUTHOR.text(), &version].join("\n"));
    let head = div("etched row about")
        .child(div("tank-icon"))
        .child(credits)
        .child(ok_button(&dialog));
    dialog
        .show(
            &words::ABOUT_TITLE.text(),
            div("form").child(head).child(note()),
        )
        .await;
}

/// What can be played after the end of a collection.
pub enum Sequel {
    /// Stores the level that has come in a link.
    Keep,
    /// An unsolved level of this collection.
    Skipped(LevelNumber),
    /// An unsolved level of another.
    Collection(StoredFile, LevelNumber),
    LevelBrowser,
}

impl Sequel {
    fn label(&self) -> String {
        match self {
            Self::Keep => "&Keep This Level".into(),
            Self::Skipped(number) => format!("&Unsolved: Level {number}"),
            Self::Collection(file, _) => format!("&Play {}", file.label()),
            Self::LevelBrowser => "&Browse Levels".into(),
        }
    }
}

/// Returns the one of `sequels` that the player chooses, if any.
pub async fn end_of_collection(app: &'static App, sequels: Vec<Sequel>) -> Option<Sequel> {
    let (dialog, title) = (Dialog::default(), words::YOU_WON.text());
    let offer =
        |(place, sequel): (usize, &Sequel)| dialog.button(&sequel.label(), Answer::Other(place));
    let body = div("form finale")
        .child(el("h2", "").text(&title))
        .child(paragraph(&tally(&app.model())).attr("data-description", ""))
        .child(note())
        .child(buttons(sequels.iter().enumerate().map(offer)).child(ok_button(&dialog)));
    match dialog.show(&title, body).await {
        Answer::Other(place) => sequels.into_iter().nth(place),
        _ => None,
    }
}

fn tally(model: &Model) -> String {
    let solved = model
        .collection
        .numbers()
        .filter(|&number| model.is_solved(number))
        .count();
    let completed = [solved, model.collection.levels.len()]
        .iter()
        .fold(words::COMPLETED.text(), |text, count| {
            text.replacen("%d", &count.to_string(), 1)
        });
    let mut tally = format!(
        "{} {}\n{completed}",
        words::FILE.text().trim(),
        model.collection.file.label()
    );
    let filter = model.settings.difficulties();
    if filter != DifficultyFilter::ALL {
        let letters = words::DIFFICULTY_LETTERS.text();
        let ticked = letters
            .chars()
            .zip(Difficulty::ALL)
            .filter(|&(_, difficulty)| filter.contains(difficulty));
        tally = format!(
            "{tally}\n{}{}",
            words::DIFFICULTY_SET.text(),
            String::from_iter(ticked.map(|(letter, _)| letter))
        );
    }
    tally
}
