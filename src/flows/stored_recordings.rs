//! Playback Game and Resume Recording, which offer what is stored for the open level before the
//! disk.

use std::cell::{Cell, RefCell};

use lasertank::formats::{Level, LevelNumber, Recording, Text};
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::{self, store};
use lasertank_shell::view::always_on;
use lasertank_shell::{boxes, deferred};
use lasertank_store::games::{Game, Origin};
use wasm_bindgen::JsValue;

use super::recordings::{self, Located};
use crate::app::{App, Purpose};
use crate::words;

const DISK: Answer = Answer::Other(0);

thread_local! {
    /// What was last found for the open level. Safari opens a file picker only within the click or
    /// key press itself, so whether there is anything to offer has to be known beforehand.
    static NOTHING_STORED_FOR: RefCell<Vec<Purpose>> = const { RefCell::new(Vec::new()) };
}

/// The level in play, unless it is a draft or its collection no longer has it.
fn open_level(app: &App) -> Option<(LevelNumber, Level)> {
    let model = app.model();
    let play = model.play.as_ref().filter(|_| !model.is_drafting())?;
    let level = model.collection.levels.get(play.number)?;
    (level.cells() == play.level.cells()).then(|| (play.number, level.clone()))
}

/// A win leaves nothing to resume.
fn suits(game: &Game, purpose: Purpose) -> bool {
    purpose == Purpose::Playback || !game.is_win()
}

/// Looks again at each new attempt, after a win, and on coming back from another tab.
pub fn keep_track(app: &'static App) {
    let look = move || deferred::spawn(look_ahead(app));
    let seen = Cell::new(None);
    app.watch.on_notify(move || {
        let is_victory_due = app.with_play(|play| play.is_victory_due);
        let now = Some((app.model().attempts, is_victory_due));
        if seen.replace(now) != now {
            look();
        }
    });
    always_on(&gloo::utils::window(), "focus", move |_| look());
    deferred::spawn(async move {
        storage::recordings::catch_up().await;
        look_ahead(app).await;
    });
}

/// Notes what the open level has nothing stored for. If that cannot be read, [`choose`] tries
/// again and says so.
pub async fn look_ahead(app: &App) {
    NOTHING_STORED_FOR.take();
    if let Some((_, level)) = open_level(app)
        && let Ok(games) = store().recordings_of(&level).await
    {
        let mut purposes = vec![Purpose::Playback, Purpose::Resume];
        purposes.retain(|&purpose| !games.iter().any(|game| suits(game, purpose)));
        NOTHING_STORED_FOR.set(purposes);
    }
}

/// Goes straight to the file picker if nothing is stored.
pub fn offer(app: &'static App, purpose: Purpose) {
    let is_empty = NOTHING_STORED_FOR.with_borrow(|purposes| purposes.contains(&purpose));
    match open_level(app) {
        Some(_) if !is_empty => super::run(app, choose(app, purpose)),
        _ => app.pick_files(purpose),
    }
}

async fn choose(app: &'static App, purpose: Purpose) {
    let Some((number, level)) = open_level(app) else {
        return app.pick_files(purpose);
    };
    let games = store().recordings_of(&level).await;
    let games = boxes::or_report("The stored recordings", games).await;
    let mut games = games.unwrap_or_default();
    games.retain(|game| suits(game, purpose));
    if games.is_empty() {
        return app.pick_files(purpose);
    }
    let (title, action) = match purpose {
        Purpose::Resume => ("Resume Recording".to_owned(), "&Resume"),
        _ => (words::PLAYBACK_TITLE.text().to_string(), "&Watch"),
    };
    let collection = app.model().collection.clone();
    let chooser = Chooser {
        title: &title,
        note: &format!("Stored for level {number}, {}:", level.name),
        rows: games.iter().map(row).collect(),
        highlight: 0,
    };
    let game = match chooser.ask(action, &["From &Disk..."]).await {
        (Answer::Yes, Some(index)) => &games[index],
        (DISK, _) => return app.pick_files(purpose),
        _ => return,
    };
    // The player's name carries the origin, and it has come from such a field.
    let player = Text::new(game.origin.player().unwrap_or_default()).unwrap_or_default();
    let recording = Recording::new(number, &level, player, game.keys());
    let located = Located::new(collection, number, recording);
    match purpose {
        Purpose::Resume => recordings::resume(app, &title, located).await,
        _ => recordings::watch_instead(app, located).await,
    }
}

fn row(game: &Game) -> Vec<String> {
    let player = match &game.origin {
        Origin::Played => "Your win",
        Origin::Imported(player) if player.trim().is_empty() => "(no name)",
        Origin::Imported(player) => player,
        Origin::BuiltIn => "The level's solution",
        Origin::Solver => "The solver",
    };
    let result = match &game.best {
        Some(best) => format!("Moves: {}, shots: {}", best.moves, best.shots),
        None => format!("No win, keys: {}", game.key_codes.len()),
    };
    let date = (game.date != 0).then(|| {
        let date = js_sys::Date::new(&(game.date as f64).into());
        String::from(date.to_locale_date_string("default", &JsValue::UNDEFINED))
    });
    let name = game.name.clone().unwrap_or_default();
    vec![player.to_owned(), result, name, date.unwrap_or_default()]
}
