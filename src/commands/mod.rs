//! What the player can ask for, when, and what it starts.

pub mod table;

use lasertank::session::Session;
use lasertank_shell::keyboard::Shortcut;
use lasertank_shell::menu::Mark;
use lasertank_shell::stage;

use crate::app::App;
use crate::editor::Action;
use crate::flows;
use crate::input::{Purpose, pick_files};
use crate::model::{Model, Switch, WindowSize};
use crate::store::change_settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    LoadLevel,
    SkipLevel,
    PreviousLevel,
    LastLevelPlayed,
    OpenFiles,
    HighScores,
    WorldRecords,
    Record,
    SaveRecording,
    /// Saves the keys whether or not recording is on.
    SaveAttempt,
    ResumeRecording,
    Playback,
    Print,
    Exit,
    Restart,
    Undo,
    SavePosition,
    RestorePosition,
    Replay,
    Toggle(Switch),
    Size(WindowSize),
    ChooseDifficulties,
    ChooseGraphics,
    Hint,
    /// Opens the help at the section with this id.
    Help(&'static str),
    QuickHelp,
    About,
    StoredFiles,
    UnfinishedGames,
    ImportScores,
    ExportScores,
    SaveBestRecording,
    ChooseLanguage,
    ExportLevels,
    OpenAddress,
    GetOriginal,
    CopyLink,
    BackUp,
    RestoreBackup,
    FullScreen,
    Workshop,
    Editor(Action),
}

impl Command {
    pub fn is_enabled(self, model: &Model) -> bool {
        let play = model.play.as_ref();
        match self {
            Self::LastLevelPlayed => model.last_played().is_some(),
            Self::Undo => play.is_some_and(|play| play.session.can_undo()),
            Self::RestorePosition => play.is_some_and(|play| play.session.has_saved_position()),
            Self::SaveRecording => play.is_some_and(|play| play.is_recording),
            Self::Exit => play.is_some() || model.is_editing,
            Self::Editor(Action::Undo) => !model.bench.editor.past().is_empty(),
            Self::Editor(Action::Redo) => !model.bench.editor.future().is_empty(),
            Self::CopyLink => model.has_link(),
            Self::FullScreen => stage::can_fill_screen(),
            Self::SaveBestRecording => model.has_best_keys(),
            Self::Record
            | Self::SaveAttempt
            | Self::Print
            | Self::Restart
            | Self::SavePosition
            | Self::Replay
            | Self::Hint => play.is_some(),
            _ => true,
        }
    }

    pub fn mark(self, model: &Model) -> Mark {
        match self {
            Self::Record => Mark::Check(Self::SaveRecording.is_enabled(model)),
            Self::Toggle(switch) => Mark::Check(model.is_on(switch)),
            Self::Size(size) => Mark::Radio(model.settings.size == size),
            Self::Editor(Action::Rate(rated)) => {
                Mark::Radio(model.bench.draft().rating.difficulty() == Some(rated))
            }
            Self::FullScreen => Mark::Check(stage::fills_screen()),
            _ => Mark::None,
        }
    }
}

pub fn bound_to(model: &Model, shortcut: Shortcut) -> Option<Command> {
    let mut items = table::items(table::menus(model)).into_iter();
    items
        .find(|(_, _, shortcuts)| shortcuts.contains(&shortcut))
        .map(|(command, ..)| command)
}

/// Carries a command out, unless it is disabled. Those that ask nothing act at once.
pub fn run(app: &'static App, command: Command) {
    if !command.is_enabled(&app.model()) {
        return;
    }
    match command {
        Command::New if app.model().play.is_none() => {
            let number = app.model().level_for_new();
            app.load_level(number);
        }
        Command::OpenFiles => pick_files(app, Purpose::Open),
        Command::ResumeRecording => pick_files(app, Purpose::Resume),
        Command::Playback => pick_files(app, Purpose::Playback),
        Command::ImportScores => pick_files(app, Purpose::Scores),
        Command::RestoreBackup => pick_files(app, Purpose::Backup),
        Command::Workshop => _ = gloo::utils::window().location().set_href("workshop/"),
        Command::FullScreen => stage::toggle_full_screen(),
        Command::Record => app.change_play(|play| play.is_recording ^= true),
        // The sheet is made when the browser asks for it, so that its own Print works too.
        Command::Print => _ = gloo::utils::window().print(),
        Command::Restart => jump(app, Session::restart),
        Command::Undo => jump(app, Session::undo),
        Command::SavePosition => jump(app, Session::save_position),
        Command::RestorePosition => jump(app, Session::restore_position),
        Command::Replay => jump(app, Session::replay),
        Command::Toggle(switch) => toggle(app, switch),
        Command::Size(size) => {
            change_settings(app, move |settings| settings.size = size);
            crate::view::arrange(app);
        }
        _ => app.run(flows::perform(app, command)),
    }
}

fn jump(app: &'static App, jump: fn(&mut Session)) {
    // A win stays on the board until its dialogs have had it.
    app.change_play(|play| _ = (!play.is_victory_due).then(|| jump(&mut play.session)));
    app.notice_ending();
}

fn toggle(app: &'static App, switch: Switch) {
    let on = !app.model().is_on(switch);
    change_settings(app, move |settings| settings.set(switch, on));
    match switch {
        Switch::AutoRecord => app.change_play(|play| play.is_recording = on),
        Switch::RememberLevel => app.remember_level(),
        _ => {}
    }
}
