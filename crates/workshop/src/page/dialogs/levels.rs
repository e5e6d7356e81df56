//! Choosing a level or a graphics set.

use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::Change;

use super::{confirm, tell};
use crate::level::Level;
use crate::page::app::App;
use crate::page::files::has_extension;
use crate::page::model::{PUZZLES, Source, fingerprint};
use crate::page::shelf::{self, DRAFTS, Draft, FILES, LEVELS, level_in};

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
}

async fn choices(app: &'static App) -> Vec<(Choice, Vec<String>)> {
    let row = |level: &Level, kind: &str| {
        let name = if level.name.is_empty() {
            "Untitled"
        } else {
            &level.name
        };
        let won = if app.model().won.contains(&fingerprint(level)) {
            ", solved"
        } else {
            ""
        };
        vec![name.to_owned(), format!("{kind}{won}")]
    };
    let puzzle = |(place, level)| {
        (
            Choice::Level(Source::Puzzle(place)),
            row(level, &format!("Puzzle {}", place + 1)),
        )
    };
    let own = |(id, file): (String, Vec<u8>)| {
        Some((
            Choice::Level(Source::Own(id)),
            row(&level_in(&file)?, "Yours"),
        ))
    };
    let draft = |(id, draft): (String, Vec<u8>)| {
        Some((
            Choice::Draft(id),
            row(
                serde_json::from_slice::<Draft>(&draft)
                    .ok()?
                    .file
                    .levels
                    .first()?,
                "Unsaved draft",
            ),
        ))
    };
    let classic = |name: String| {
        (
            Choice::Collection(name.clone()),
            vec![name, "Classic levels".into()],
        )
    };
    let mut choices = Vec::from_iter(PUZZLES.iter().enumerate().map(puzzle));
    choices.extend(app.store.list(LEVELS).await.into_iter().filter_map(own));
    choices.extend(app.store.list(DRAFTS).await.into_iter().filter_map(draft));
    choices.extend(stored_files(app, "lvl").await.into_iter().map(classic));
    choices
}

async fn stored_files(app: &'static App, extension: &str) -> Vec<String> {
    let names = app
        .store
        .list(FILES)
        .await
        .into_iter()
        .map(|(name, _)| name);
    names
        .filter(|name| has_extension(name, extension))
        .collect()
}

pub async fn choose(app: &'static App) {
    loop {
        let (mut choices, rows): (Vec<_>, Vec<_>) = choices(app).await.into_iter().unzip();
        let current = choices
            .iter()
            .position(|choice| match (choice, &*app.model()) {
                (Choice::Level(source), model) => {
                    *source == model.source && model.draft_id.is_none()
                }
                (Choice::Draft(id), model) => Some(id) == model.draft_id.as_ref(),
                (Choice::Collection(name), model) => {
                    matches!(&model.source, Source::Classic(open, _) if open == name)
                }
            });
        let names: Vec<_> = rows.iter().map(|row| row[0].clone()).collect();
        let chooser = Chooser {
            title: TITLE,
            note: "Unsaved changes stay in this list as drafts.",
            rows,
            highlight: current.unwrap_or(0),
        };
        let (answer, Some(place)) = chooser.ask("&Open", &["&Delete"]).await else {
            return;
        };
        match (answer, choices.swap_remove(place)) {
            (Answer::Yes, Choice::Level(source)) => _ = shelf::open(app, source).await,
            (Answer::Yes, Choice::Draft(id)) if current != Some(place) => {
                _ = shelf::open_draft(app, &id).await
            }
            (Answer::Yes, Choice::Collection(name)) => choose_classic(app, name).await,
            (Answer::Other(_), choice) => {
                delete(app, &choice, &names[place], current == Some(place)).await;
                continue;
            }
            _ => {}
        }
        return;
    }
}

async fn delete(app: &'static App, choice: &Choice, name: &str, is_open: bool) {
    let Some(key) = choice.key() else {
        return tell(TITLE, "The built-in puzzles cannot be deleted.").await;
    };
    if confirm(
        "Delete",
        &format!("Delete \"{name}\" from this browser?"),
        "&Delete",
    )
    .await
    {
        app.store.write(vec![Change::Delete(key)]).await;
        if is_open {
            shelf::open(app, Source::Puzzle(0)).await;
        }
    }
}

async fn choose_classic(app: &'static App, name: String) {
    let Some(levels) = shelf::collection(app, &name).await else {
        return;
    };
    let rows = levels
        .iter()
        .map(|(number, level)| vec![format!("{number} {}", level.name), level.author.to_string()])
        .collect();
    let highlight = match &app.model().source {
        Source::Classic(open, place) if *open == name => *place,
        _ => 0,
    };
    if let (Answer::Yes, Some(place)) = (Chooser {
        title: TITLE,
        note: &name,
        rows,
        highlight,
    })
    .ask("&Open", &[])
    .await
    {
        shelf::open(app, Source::Classic(name, place)).await;
    }
}

pub async fn choose_graphics(app: &'static App) {
    let sets = stored_files(app, "ltg").await;
    let rows = ["Standard"]
        .into_iter()
        .chain(sets.iter().map(String::as_str))
        .map(|name| vec![name.to_owned()])
        .collect();
    let chooser = Chooser {
        title: "Graphics",
        note: "Open any .ltg to add it here.",
        rows,
        highlight: 0,
    };
    if let (Answer::Yes, Some(row)) = chooser.ask("&Use", &[]).await {
        shelf::choose_graphics(app, row.checked_sub(1).map(|place| sets[place].as_str())).await;
    }
}
