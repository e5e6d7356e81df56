//! The one table behind the menus, the shortcuts and the buttons, and what each command does.

use std::sync::Arc;

use lasertank::rules::{Direction, Key};
use lasertank::session::Tape;
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::menu::Mark;

use super::app::App;
use super::files::{backup, export};
use super::model::{MOST_REPLAYS, Model, Source, TapeOrigin};
use super::{dialogs, files, options, shelf};
use crate::level::Replay;

const ZOOM_STEP: f64 = 1.25;

/// What the player can ask for. [`MENUS`] says what each is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    ChooseLevel,
    NextLevel,
    PreviousLevel,
    NewLevel,
    Edit,
    Save,
    Undo,
    Redo,
    Restart,
    Wait,
    KeepReplay,
    Settings,
    DefaultFlags,
    TileEditor,
    Check,
    Shift(Direction),
    Open,
    Export,
    ExportLvl,
    ExportLpb,
    BackUp,
    ZoomIn,
    ZoomOut,
    ShowWhole,
    Graphics,
    Sound,
    Help,
    Classic,
}

use Command::*;

/// A command with its label and keys, or a separator.
pub type Entry = Option<(Command, &'static str, &'static [Shortcut])>;

/// The menu bar.
#[rustfmt::skip]
pub const MENUS: &[(&str, &[Entry])] = &[
    ("&Level", &[
        Some((ChooseLevel, "&Choose Level...", &[Shortcut::key(b'L')])),
        Some((NextLevel, "&Next Level", &[Shortcut::key(b'N')])),
        Some((PreviousLevel, "&Previous Level", &[Shortcut::key(b'P')])),
        None,
        Some((Undo, "&Undo", &[Shortcut::key(b'U'), Shortcut::ctrl(b'Z')])),
        Some((Redo, "Re&do", &[Shortcut::key(b'Y'), Shortcut::ctrl(b'Y')])),
        Some((Restart, "&Restart", &[Shortcut::key(b'R')])),
        Some((Wait, "&Wait", &[Shortcut::key(b'W')])),
        Some((KeepReplay, "&Keep as Replay", &[])),
    ]),
    ("&Build", &[
        Some((Edit, "&Edit This Level", &[Shortcut::key(b'E'), Shortcut::function(9)])),
        Some((NewLevel, "&New Level", &[])),
        Some((Save, "&Save", &[Shortcut::ctrl(b'S')])),
        None,
        Some((Settings, "&Level Settings...", &[])),
        Some((DefaultFlags, "Default &Flags...", &[])),
        Some((TileEditor, "&Tile Editor...", &[])),
        Some((Check, "&Check Level...", &[])),
        None,
        Some((Shift(Direction::West), "Shift Left", &[Shortcut::shift(code::LEFT)])),
        Some((Shift(Direction::East), "Shift Right", &[Shortcut::shift(code::RIGHT)])),
        Some((Shift(Direction::North), "Shift Up", &[Shortcut::shift(code::UP)])),
        Some((Shift(Direction::South), "Shift Down", &[Shortcut::shift(code::DOWN)])),
    ]),
    ("&Files", &[
        Some((Open, "&Open Files...", &[Shortcut::key(b'O')])),
        Some((Export, "&Export Level", &[])),
        Some((ExportLvl, "Export as .&lvl", &[])),
        Some((ExportLpb, "Export &Keys as .lpb", &[])),
        Some((BackUp, "&Back Up Everything", &[])),
    ]),
    ("&View", &[
        Some((ZoomIn, "Zoom &In", &[Shortcut::key(b'Z')])),
        Some((ZoomOut, "Zoom &Out", &[Shortcut::key(b'X')])),
        Some((ShowWhole, "&Whole Board", &[Shortcut::key(b'F')])),
        None,
        Some((Graphics, "&Graphics...", &[])),
        Some((Sound, "&Sound", &[])),
    ]),
    ("&Help", &[
        Some((Help, "&How It Works", &[Shortcut::key(b'H'), Shortcut::function(1)])),
        Some((Classic, "Go to &Classic LaserTank", &[])),
    ]),
];

/// The command that has a shortcut.
pub fn bound_to(shortcut: Shortcut) -> Option<Command> {
    let mut entries = MENUS
        .iter()
        .flat_map(|(_, entries)| entries.iter().flatten());
    entries
        .find(|(.., shortcuts)| shortcuts.contains(&shortcut))
        .map(|(command, ..)| *command)
}

impl Command {
    /// Whether it can be chosen now.
    pub fn is_enabled(self, model: &Model) -> bool {
        match self {
            Undo if model.is_editing => !model.editor.past().is_empty(),
            Redo if model.is_editing => !model.editor.future().is_empty(),
            KeepReplay if model.tape_origin == TapeOrigin::Solver => false,
            KeepReplay if model.level().replays.len() >= MOST_REPLAYS => false,
            Undo | Restart | KeepReplay | ExportLpb => model.tape.position() > 0,
            Redo => model.tape.can_redo(),
            Wait => !model.is_editing && model.outcome().is_none(),
            Settings | DefaultFlags | TileEditor | Shift(_) => model.is_editing,
            _ => true,
        }
    }

    /// Its tick in the menu.
    pub fn mark(self, model: &Model) -> Mark {
        match self {
            Edit => Mark::Check(model.is_editing),
            Sound => Mark::Check(model.has_sound),
            _ => Mark::None,
        }
    }
}

/// Queues one of the player's own keys.
pub fn press(app: &'static App, key: Key, is_repeat: bool) {
    if !app.model().is_editing && app.model().outcome().is_none() {
        app.change(|model| model.take_over());
        app.with_tape(|tape| tape.press(key, is_repeat));
    }
}

/// Carries a command out, unless it is disabled. Those that need not wait act at once.
pub fn run(app: &'static App, command: Command) {
    let (is_enabled, is_editing) = (command.is_enabled(&app.model()), app.model().is_editing);
    let zoom = |factor| {
        app.move_camera(|camera| camera.zoom_at(factor, camera.view.map(|extent| extent / 2.0)))
    };
    match command {
        _ if !is_enabled => {}
        Undo if is_editing => app.edit(|editor| editor.undo()),
        Redo if is_editing => app.edit(|editor| editor.redo()),
        Undo => app.with_tape(Tape::undo),
        Redo => app.with_tape(Tape::redo),
        Restart => app.with_tape(|tape| tape.wind_to(0)),
        Wait => press(app, Key::PAGE_UP, false),
        Shift(direction) => app.edit(|editor| editor.edit(|level| level.shift(direction))),
        Open => files::pick(app),
        Export => export::level(&app.model()),
        ZoomIn => zoom(ZOOM_STEP),
        ZoomOut => zoom(ZOOM_STEP.recip()),
        ShowWhole => app.move_camera(|camera| camera.show_whole()),
        Sound => options::toggle_sound(app),
        // Addresses are relative to the site, not to this page.
        Classic => _ = gloo::utils::window().location().set_href("./"),
        _ => app.run(perform(app, command)),
    }
}

async fn perform(app: &'static App, command: Command) {
    // Things may have changed while it waited its turn.
    if !command.is_enabled(&app.model()) {
        return;
    }
    match command {
        ChooseLevel => dialogs::levels::choose(app).await,
        NextLevel => step(app, 1).await,
        PreviousLevel => step(app, -1).await,
        NewLevel => _ = shelf::open_as(app, Source::New, true).await,
        Edit => {
            let is_editing = app.model().is_editing;
            shelf::set_editing(app, !is_editing).await;
        }
        Save => save(app).await,
        KeepReplay => keep_replay(app).await,
        Settings => dialogs::settings::edit(app).await,
        DefaultFlags => dialogs::default_flags::edit(app).await,
        TileEditor => dialogs::tile_editor::edit(app).await,
        Check => dialogs::check::show(app).await,
        ExportLvl => export::classic(app, export::lvl).await,
        ExportLpb => export::classic(app, export::lpb).await,
        BackUp => backup::back_up(app).await,
        Graphics => dialogs::graphics::choose(app).await,
        Help => dialogs::help().await,
        _ => {}
    }
}

/// Past either end, and from a level that is in no series, the list of levels opens.
async fn step(app: &'static App, by: isize) {
    let source = app.model().source.clone();
    let next = match source {
        Source::Puzzle(place) => Source::Puzzle(place.wrapping_add_signed(by)),
        Source::Classic(name, place) => Source::Classic(name, place.wrapping_add_signed(by)),
        _ => return dialogs::levels::choose(app).await,
    };
    if !shelf::open(app, next).await {
        dialogs::levels::choose(app).await;
    }
}

async fn save(app: &'static App) {
    if shelf::save(app).await {
        dialogs::tell(
            "Saved",
            "Another tab has changed that level, so yours is saved beside it.",
        )
        .await;
    }
}

/// Replays belong to the level, so this saves it among the player's own.
async fn keep_replay(app: &'static App) {
    let replay = {
        let model = app.model();
        let outcome = model
            .outcome()
            .map_or("unfinished", |outcome| outcome.name());
        Replay {
            name: format!("{} keys, {outcome}", model.tape.position()),
            keys: model.played_keys().iter().copied().collect(),
        }
    };
    app.edit(|editor| editor.edit(|level| Arc::make_mut(&mut level.replays).push(replay)));
    save(app).await;
}
