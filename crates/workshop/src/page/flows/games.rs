//! What the player can do with the games of a level.

use std::rc::Rc;
use std::sync::Arc;

use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::{or_notice, store};
use lasertank_shell::{boxes, prompt};
use lasertank_store::games::Game;

use super::{export, levels, stored_games, visit};
use crate::level::Replay;
use crate::page::app::App;
use crate::page::model::games::{Entry, Home};
use crate::page::model::source::Source;
use crate::page::model::{Model, PanelPage};

const LONGEST_NAME: usize = 60;

/// Puts a game on the tape. On a phone, the timeline then takes the place of the list.
pub fn open(app: &'static App, entry: &Entry) {
    app.change(|model| {
        if model.panel_page == PanelPage::Games {
            model.panel_page = PanelPage::Keys;
        }
    });
    app.play(|play| play.open(&entry.game));
}

/// The hint, and from there the solution.
pub async fn hint(app: &'static App) {
    let solution = app.model().play.games.solution().map(|it| it.1.clone());
    let text = match app.model().level().hint.trim() {
        "" => "This level has no hint.".to_owned(),
        hint => hint.to_owned(),
    };
    let choices = [("&Close", Answer::Cancel), ("Watch &Solution", Answer::Yes)];
    let offered = &choices[..1 + usize::from(solution.is_some())];
    if boxes::ask("Hint", &text, offered).await == Answer::Yes
        && let Some(solution) = solution
    {
        open(app, &solution);
    }
}

async fn ask_name(known: Option<&str>) -> Option<String> {
    let (title, question) = ("Name This Game", "What should it be called?");
    let known = known.unwrap_or_default();
    let name = prompt::ask_line(title, question, known, LONGEST_NAME, Rc::new(|_| None)).await?;
    Some(name.trim().to_owned())
}

/// Names the keys up to the position, so that they have a row of their own.
pub async fn name_position(app: &'static App) {
    let (board, game) = (
        app.model().play.board.clone(),
        app.model().play.game_so_far(),
    );
    let known = app
        .model()
        .play
        .games
        .stored()
        .find(|it| it.is_same(&game))
        .cloned();
    let game = Game {
        date: js_sys::Date::now() as u64,
        ..game
    };
    rename(app, Home::Board(board), known.unwrap_or(game)).await;
}

pub async fn name(app: &'static App, entry: Rc<Entry>) {
    rename(app, entry.home.clone(), entry.game.clone()).await;
}

async fn rename(app: &'static App, home: Home, mut game: Game) {
    let Some(name) = ask_name(game.name.as_deref()).await else {
        return;
    };
    match home {
        Home::Level(index) => change_replays(app, |replays| replays[index].name = name).await,
        Home::Board(board) => {
            game.name = Some(name).filter(|name| !name.is_empty());
            boxes::or_report(
                "The game was not named",
                store().name_game(&board, &game).await,
            )
            .await;
            read_again(app).await;
        }
    }
}

pub async fn export(app: &'static App, entry: Rc<Entry>) {
    export::lpb(app, &entry.game).await;
}

pub async fn delete(app: &'static App, entry: Rc<Entry>) {
    let games = |model: &Model| {
        (
            model.play.games.title(&entry),
            model.play.games.is_best(&entry),
        )
    };
    let (title, is_best) = games(&app.model());
    let warning = match entry.home {
        Home::Level(_) => "It is a part of the level.",
        _ if is_best && entry.game.best.is_some() => "Its score goes from the classic page too.",
        _ => "That cannot be undone.",
    };
    let question = format!("Delete \"{title}\"?\n{warning}");
    if !boxes::confirm("Delete", &question, "&Delete").await {
        return;
    }
    match &entry.home {
        &Home::Level(index) => change_replays(app, |replays| _ = replays.remove(index)).await,
        Home::Board(board) => {
            let deleted = store().delete_game(board, &entry.game).await;
            if boxes::or_report(&title, deleted).await.is_some() {
                app.play(|play| play.forget(&entry.game));
                visit::read_wins(app).await;
            }
            read_again(app).await;
        }
    }
}

/// Makes the keys up to the position a replay of the level, which travels in its file.
pub async fn add_to_level(app: &'static App) {
    let game = app.model().play.game_so_far();
    if let Some(name) = ask_name(Some("Solution")).await {
        let keys = game.keys().into_iter().collect();
        change_replays(app, |replays| replays.push(Replay { name, keys })).await;
    }
}

/// A saved level stays saved. A draft stays a draft.
async fn change_replays(app: &'static App, change: impl FnOnce(&mut Vec<Replay>)) {
    let is_own = matches!(app.model().source(), Source::Own(_));
    let was_saved = is_own && !app.model().draft.is_unsaved();
    app.edit(|editor| editor.edit(|level| change(Arc::make_mut(&mut level.replays))));
    if was_saved {
        levels::save(app).await;
    }
}

/// Brings the list up to date with the store, and leaves the tape alone.
pub async fn read_again(app: &'static App) {
    // In the editor the board changes, and its games are read when it is played.
    if app.model().is_editing {
        return;
    }
    let boards = app.model().play.boards();
    let read = loop {
        let version = app.model().play.games.version;
        let read = stored_games::read(store(), &boards).await;
        // Otherwise it lacks what has been played meanwhile.
        if app.model().play.games.version == version {
            break read;
        }
    };
    if let Some(stored) = or_notice(levels::GAMES_UNREAD, read) {
        app.change(|model| model.play.use_list(stored.games));
    }
}
