//! Saving, watching and resuming recordings.

use std::rc::Rc;

use lasertank::formats::{LevelNumber, Recording, Text};
use lasertank::session::Playback;
use lasertank_shell::boxes;
use lasertank_shell::files::download;
use lasertank_shell::storage::store;
use lasertank_shell::words::{ERROR_TITLE, OK};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::StoredFile;
use lasertank_store::games::{Board, Game, Origin, best_scored};
use lasertank_store::names::stem;
use lasertank_store::recordings::level_in;

use super::{fast_forward, levels, settings, stored};
use crate::app::App;
use crate::model::Play;
use crate::{dialogs, words};

/// Saves the keys so far, and says whether the player now has them in a file.
pub async fn save_attempt(app: &App) -> bool {
    save(app, &app.with_play(|play| play.game()).unwrap_or_default()).await
}

/// Saves the keys of this level's best score, under the initials that it was set with.
pub async fn save_best(app: &App) {
    let Some(board) = app.with_play(|play| play.level.board_id()) else {
        return;
    };
    let games = store().games(&Board::Classic(board)).await;
    if let Some(list) = boxes::or_report(&file_name(app), games).await
        && let Some(win) = best_scored(&list.games)
    {
        save(app, win).await;
    }
}

pub async fn offer_to_save(app: &App) {
    let question = format!("Save this game as {}?", file_name(app));
    if boxes::yes_no(&words::SAVE_RECORDING_TITLE.text(), &question).await {
        save_attempt(app).await;
    }
}

fn file_name(app: &App) -> String {
    let model = app.model();
    Recording::file_name(
        &model.collection.file.name,
        model.level_number().unwrap_or(LevelNumber::FIRST),
    )
}

async fn save(app: &App, game: &Game) -> bool {
    // Taken before any dialog, behind which another tab could move the level.
    let (name, level) = (
        file_name(app),
        app.with_play(|play| (play.number, play.level.clone())),
    );
    let Some((number, level)) = level else {
        return false;
    };
    let mut recording = Recording::new(number, &level, Text::default(), game.keys());
    if let Err(error) = recording.to_bytes() {
        let question = format!(
            "{name}: {error}\nNothing has been cut, and your keys are kept. Save them as a text file?"
        );
        let wanted = boxes::yes_no(&ERROR_TITLE.text(), &question).await;
        if wanted {
            let letters: String = recording.keys.iter().map(|key| key.letter()).collect();
            download(&format!("{}.txt", stem(&name)), letters.as_bytes());
        }
        return wanted;
    }
    let name_of_own = match game.origin.player() {
        Some(_) => Some(String::new()),
        None => player_name(app).await,
    };
    let Some(player) = name_of_own else {
        return false;
    };
    // The dialogs admit only what these fields can hold.
    let initials = app.model().settings.initials.clone();
    recording.player = game.signature(&initials, &player).unwrap_or_default();
    recording
        .to_bytes()
        .map(|bytes| download(&name, &bytes))
        .is_ok()
}

/// Asks once a visit, and again while the name is blank. `None` if the player cancels.
async fn player_name(app: &App) -> Option<String> {
    let known = app.model().settings.player.clone();
    if app.model().has_asked_name && !known.is_empty() {
        return Some(known);
    }
    let name = dialogs::player::ask_name(&known).await?;
    let stored = name.clone();
    settings::change(app, move |settings| settings.player.clone_from(&stored));
    app.change(|model| model.has_asked_name = true);
    Some(name)
}

/// A recording with the level that it plays.
pub struct Located {
    collection: Rc<OpenCollection>,
    number: LevelNumber,
    recording: Recording,
}

impl Located {
    pub fn new(collection: Rc<OpenCollection>, number: LevelNumber, recording: Recording) -> Self {
        Self {
            collection,
            number,
            recording,
        }
    }

    /// Looks in one collection, as the original does.
    pub fn within(collection: Rc<OpenCollection>, recording: &Recording) -> Option<Self> {
        let number = level_in(&collection, recording)?;
        Some(Self::new(collection, number, recording.clone()))
    }

    /// Asks about the game in progress. `None` if the player keeps to that.
    async fn make_way(mut self, app: &'static App) -> Option<Self> {
        levels::may_leave(app).await.then_some(())?;
        // Leaving may have saved a draft into it.
        if app
            .model()
            .files
            .get(&self.collection.id)
            .is_some_and(|it| *it != self.collection.file)
        {
            self.collection = stored::collection(&self.collection.file).await?;
        }
        Some(self)
    }

    fn fresh_play(&self) -> Play {
        let level = self.collection.levels.get(self.number).cloned();
        let mut play = Play::new(self.number, level.unwrap_or_default(), false);
        play.origin = Origin::of_player(self.recording.player.to_string());
        play
    }

    fn begin(&self, app: &'static App, play: Play) {
        app.change(|model| {
            model.open_collection(self.collection.clone());
            model.begin(play);
        });
    }
}

/// A stored recording, or nothing once the player has been told why.
pub async fn read(file: &StoredFile) -> Option<Recording> {
    let (_, bytes) = boxes::or_report(&file.name, store().file(&file.id()).await).await?;
    boxes::or_report(&file.name, Recording::read(&bytes)).await
}

/// Plays a stored recording back, or resumes it. Says whether its level was found.
pub async fn open(app: &'static App, file: &StoredFile, resumes: bool) -> bool {
    let Some(recording) = read(file).await else {
        return false;
    };
    match locate(app, &file.name, &recording).await {
        Some(located) if resumes => resume(app, &file.name, located).await,
        Some(located) => play_back(app, located).await,
        None => return false,
    }
    true
}

/// Finds a recording's level among the stored collections. Tells the player if there is none.
pub async fn locate(app: &App, file_name: &str, recording: &Recording) -> Option<Located> {
    let open = app.model().collection.clone();
    let found = store()
        .find_level(file_name, recording, Some(&open.id))
        .await;
    if let Some((collection, number)) = boxes::or_report(file_name, found).await? {
        return Some(Located::new(collection, number, recording.clone()));
    }
    // The open collection may no longer be stored.
    if let Some(located) = Located::within(open.clone(), recording) {
        return Some(located);
    }
    let (level, missing) = (words::PLAYBACK_LEVEL.text(), words::LEVEL_NOT_FOUND.text());
    boxes::error(
        file_name,
        &format!(
            "\n{level}{}{missing}{} >",
            recording.level_name,
            open.file.label()
        ),
    )
    .await;
    None
}

/// Playback Game.
async fn play_back(app: &'static App, located: Located) {
    let Recording {
        level_name, player, ..
    } = &located.recording;
    let about = format!(
        "{}{level_name}{}{player}",
        words::PLAYBACK_LEVEL.text(),
        words::RECORDED_BY.text()
    );
    if let Some(located) = located.make_way(app).await
        && boxes::confirm(&words::PLAYBACK_TITLE.text(), &about, &OK.text()).await
    {
        watch(app, located).await;
        levels::remember(app);
    }
}

/// Leaves the game in progress for a playback, if the player agrees.
pub async fn watch_instead(app: &'static App, located: Located) {
    if let Some(located) = located.make_way(app).await {
        watch(app, located).await;
        levels::remember(app);
    }
}

/// Shows the playback controls until they are closed, then hands the position to the player.
pub async fn watch(app: &'static App, located: Located) {
    let key_count = located.recording.keys.len();
    let rewind = Rc::new(move || {
        let playback = Some(Playback::new(
            located.recording.keys.clone(),
            app.model().playback_speed,
        ));
        located.begin(
            app,
            Play {
                playback,
                ..located.fresh_play()
            },
        );
    });
    rewind();
    dialogs::playback::control(app, rewind).await;
    app.change_play(|play| play.playback = None);
    let can_go_on = |play: &mut Play| {
        play.session.key_count() == key_count && play.session.game().outcome().is_none()
    };
    if app.with_play(can_go_on) == Some(true)
        && boxes::yes_no(
            &words::PLAYBACK_TITLE.text(),
            &words::CONTINUE_RECORDING.text(),
        )
        .await
    {
        app.change_play(|play| play.is_recording = true);
    }
}

/// Resume Recording.
pub async fn resume(app: &'static App, file_name: &str, located: Located) {
    let Some(located) = located.make_way(app).await else {
        return;
    };
    let mut play = located.fresh_play();
    let run = fast_forward::run(file_name, play.session, located.recording.keys.clone());
    let Some((session, keys_left)) = run.await else {
        return;
    };
    play.session = session;
    play.is_recording = true;
    play.origin.play_on();
    play.is_victory_due = play.has_won() && play.origin == Origin::Played;
    located.begin(app, play);
    levels::remember(app);
    if keys_left > 0 {
        let cause =
            format!("The game never comes to rest, so its last {keys_left} keys cannot be played.");
        boxes::error(file_name, &cause).await;
    }
}
