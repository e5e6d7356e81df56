//! Choosing or deleting a level.

use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;

use super::{delete, tell};
use crate::level::Level;
use crate::page::app::App;
use crate::page::drafts::{self, DRAFTS};
use crate::page::model::{Model, PUZZLES, Source, fingerprint};
use crate::page::shelf::{self, FILES, LEVELS};

const TITLE: &str = "Choose Level";

enum Choice {
    Level(Source),
    Draft(String),
    Collection(String),
}

impl Choice {
    /// Where it is stored, unless it is built in.
    fn key(&self) -> Option<String> {
        match self {
            Self::Level(Source::Own(id)) => Some([LEVELS, id].concat()),
            Self::Level(_) => None,
            Self::Draft(id) => Some([DRAFTS, id].concat()),
            Self::Collection(name) => Some([FILES, name].concat()),
        }
    }

    fn is_open(&self, model: &Model) -> bool {
        match (self, &model.draft_id) {
            (Self::Draft(id), open) => open.as_ref() == Some(id),
            (_, Some(_)) => false,
            (Self::Level(source), None) => *source == model.source,
            (Self::Collection(name), None) => model.source.place_in(name).is_some(),
        }
    }
}

/// Each with its name and what it is.
async fn choices(app: &'static App) -> Vec<(Choice, Vec<String>)> {
    let row = |level: &Level, kind: &str| {
        let name = if level.name.is_empty() {
            "Untitled"
        } else {
            &level.name
        };
        let is_won = app.model().won.contains(&fingerprint(level));
        vec![
            name.into(),
            [kind, if is_won { ", solved" } else { "" }].concat(),
        ]
    };
    let mut choices = Vec::new();
    for (place, level) in PUZZLES.iter().enumerate() {
        let kind = format!("Puzzle {}", place + 1);
        choices.push((Choice::Level(Source::Puzzle(place)), row(level, &kind)));
    }
    for (id, level) in shelf::levels(app).await {
        choices.push((Choice::Level(Source::Own(id)), row(&level, "Yours")));
    }
    for (id, level) in drafts::levels(app).await {
        choices.push((Choice::Draft(id), row(&level, "Unsaved draft")));
    }
    for name in shelf::file_names(app, "lvl").await {
        let row = vec![name.clone(), "Classic levels".into()];
        choices.push((Choice::Collection(name), row));
    }
    choices
}

/// Lists the puzzles, the player's levels and drafts, and the stored collections.
pub async fn choose(app: &'static App) {
    loop {
        let mut choices = choices(app).await;
        let current = choices
            .iter()
            .position(|(choice, _)| choice.is_open(&app.model()));
        let chooser = Chooser {
            title: TITLE,
            note: "Unsaved changes stay in this list as drafts.",
            rows: choices.iter().map(|(_, row)| row.clone()).collect(),
            highlight: current.unwrap_or(0),
        };
        let (answer, Some(place)) = chooser.ask("&Open", &["&Delete"]).await else {
            return;
        };
        let (choice, row) = choices.swap_remove(place);
        match answer {
            Answer::Yes => return open(app, choice).await,
            Answer::Other(_) => remove(app, &choice, &row[0]).await,
            _ => return,
        }
    }
}

async fn open(app: &'static App, choice: Choice) {
    let (is_open, is_editing) = (choice.is_open(&app.model()), app.model().is_editing);
    match choice {
        Choice::Level(source) => _ = shelf::open(app, source).await,
        Choice::Draft(_) if is_open => {}
        Choice::Draft(id) => _ = drafts::open(app, &id, is_editing).await,
        Choice::Collection(name) => choose_classic(app, name).await,
    }
}

async fn remove(app: &'static App, choice: &Choice, name: &str) {
    let Some(key) = choice.key() else {
        return tell(TITLE, "The built-in puzzles cannot be deleted.").await;
    };
    if delete(app, key, name).await && choice.is_open(&app.model()) {
        shelf::open(app, Source::Puzzle(0)).await;
    }
}

async fn choose_classic(app: &'static App, name: String) {
    let Some(levels) = shelf::collection(app, &name).await else {
        return;
    };
    let chooser = Chooser {
        title: TITLE,
        note: &name,
        rows: levels
            .iter()
            .map(|(number, level)| {
                vec![format!("{number} {}", level.name), level.author.to_string()]
            })
            .collect(),
        highlight: app.model().source.place_in(&name).unwrap_or(0),
    };
    if let (Answer::Yes, Some(place)) = chooser.ask("&Open", &[]).await {
        shelf::open(app, Source::Classic(name, place)).await;
    }
}
