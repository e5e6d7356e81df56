//! Saving, watching and resuming recordings.

use std::rc::Rc;

use lasertank::formats::{LevelNumber, Recording, Text};
use lasertank::rules::{Key, Verdict};
use lasertank::session::{FastForward, Playback};
use lasertank_shell::files::download;
use lasertank_shell::frames::breathe;

use super::levels;
use crate::app::App;
use crate::dialogs::{self, boxes, progress::Progress};
use crate::model::{Kind, OpenCollection, Play, stem};
use crate::store::{change_settings, files, scores};
use crate::words;

/// Enough for the longest recordings of real games at once, and still only tens of milliseconds.
const RESUME_SLICE: u64 = 500_000;

/// Saves the keys so far, and says whether the player now has them in a file.
pub async fn save_attempt(app: &'static App) -> bool {
    let keys = app
        .with_play(|play| play.session.keys())
        .unwrap_or_default();
    save(app, keys, None).await
}

/// Saves the keys of this level's best score, under the initials that it was set with.
pub async fn save_best(app: &'static App) {
    let Some(board) = app.with_play(|play| play.level.board_id()) else {
        return;
    };
    match scores::read(app, board).await {
        Some(played) => _ = save(app, played.keys(), Some(played.best.initials)).await,
        None => boxes::error(&file_name(app), files::UNREADABLE).await,
    }
}

pub async fn offer_to_save(app: &'static App) {
    let question = format!("Save this game as {}?", file_name(app));
    if boxes::yes_no(&words::SAVE_RECORDING_TITLE.text(), &question).await {
        save_attempt(app).await;
    }
}

fn file_name(app: &'static App) -> String {
    let model = app.model();
    Recording::file_name(
        &model.collection.file.name,
        model.level_number().unwrap_or(LevelNumber::FIRST),
    )
}

async fn save(app: &'static App, keys: Vec<Key>, initials: Option<String>) -> bool {
    // Taken before any dialog, behind which another tab could move the level.
    let (name, level) = (
        file_name(app),
        app.with_play(|play| (play.number, play.level.clone())),
    );
    let Some((number, level)) = level else {
        return false;
    };
    let mut recording = Recording::new(number, &level, Text::default(), keys);
    if let Err(error) = recording.to_bytes() {
        let question = format!(
            "{name}: {error}\nNothing has been cut, and your keys are kept. Save them as a text file?"
        );
        let wanted = boxes::yes_no(&words::ERROR_TITLE.text(), &question).await;
        if wanted {
            let letters: String = recording.keys.iter().map(|key| key.letter()).collect();
            download(&format!("{}.txt", stem(&name)), letters.as_bytes());
        }
        return wanted;
    }
    let Some(player) = player_name(app).await else {
        return false;
    };
    let initials = initials.unwrap_or_else(|| app.model().settings.initials.clone());
    // The dialogs admit only what these fields can hold.
    recording.player = Recording::player_field(&Text::new(&initials).unwrap_or_default(), &player)
        .unwrap_or_default();
    recording
        .to_bytes()
        .map(|bytes| download(&name, &bytes))
        .is_ok()
}

/// Asks once a visit, and again while the name is blank. `None` if the player cancels.
async fn player_name(app: &'static App) -> Option<String> {
    let known = app.model().settings.player.clone();
    if app.model().has_asked_name && !known.is_empty() {
        return Some(known);
    }
    let name = dialogs::player::ask_name(&known).await?;
    let stored = name.clone();
    change_settings(app, move |settings| settings.player.clone_from(&stored));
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
    /// Looks in one collection, as the original does.
    pub fn within(collection: Rc<OpenCollection>, recording: &Recording) -> Option<Self> {
        let number = collection.levels.find(recording)?;
        Some(Self {
            collection,
            number,
            recording: recording.clone(),
        })
    }

    /// Asks about the game in progress. `None` if the player keeps to that.
    async fn make_way(mut self, app: &'static App) -> Option<Self> {
        levels::may_leave(app).await.then_some(())?;
        self.collection = levels::latest(app, self.collection).await;
        Some(self)
    }

    fn fresh_play(&self) -> Play {
        Play::new(
            self.number,
            self.collection
                .levels
                .get(self.number)
                .cloned()
                .unwrap_or_default(),
            false,
        )
    }

    fn begin(&self, app: &'static App, play: Play) {
        app.change(|model| {
            model.open_collection(self.collection.clone());
            model.begin(play);
        });
    }
}

/// Finds a recording's level: in the collection that its file is named after, or else in the open
/// one, or else in any. Tells the player if there is none.
pub async fn locate(app: &'static App, file_name: &str, recording: &Recording) -> Option<Located> {
    let open = app.model().collection.clone();
    let mut candidates = vec![open.file.clone()];
    for file in app
        .model()
        .shelf
        .of_kind(Kind::Levels)
        .filter(|file| file.id() != open.file.id())
    {
        let comes_first = file.is_sibling_of(file_name) && !open.file.is_sibling_of(file_name);
        candidates.insert(if comes_first { 0 } else { candidates.len() }, file.clone());
    }
    for file in candidates {
        let collection = if file == open.file {
            Some(open.clone())
        } else {
            files::read_collection(app, &file.id()).await
        };
        if let Some(located) =
            collection.and_then(|collection| Located::within(collection, recording))
        {
            return Some(located);
        }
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
pub async fn play_back(app: &'static App, located: Located) {
    let Recording {
        level_name, player, ..
    } = &located.recording;
    let about = format!(
        "{}{level_name}{}{player}",
        words::PLAYBACK_LEVEL.text(),
        words::RECORDED_BY.text()
    );
    if let Some(located) = located.make_way(app).await
        && boxes::confirm(&words::PLAYBACK_TITLE.text(), &about, &words::OK.text()).await
    {
        watch(app, located).await;
        app.remember_level();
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
    let mut run = FastForward::new(play.session, located.recording.keys.clone());
    let mut progress = None;
    let verdict = loop {
        if let Some(verdict) = run.run(RESUME_SLICE) {
            break verdict;
        }
        let progress = progress.get_or_insert_with(|| Progress::show("Resuming"));
        let total = located.recording.keys.len();
        progress.report(file_name, total - run.keys_left(), Some(total));
        breathe().await;
        if progress.is_cancelled() {
            return;
        }
    };
    drop(progress);
    let keys_left = run.keys_left();
    play.session = run.into_session();
    (play.is_recording, play.is_victory_due) = (true, play.has_won());
    located.begin(app, play);
    app.remember_level();
    if verdict == Verdict::Endless && keys_left > 0 {
        let cause =
            format!("The game never comes to rest, so its last {keys_left} keys cannot be played.");
        boxes::error(file_name, &cause).await;
    }
}
