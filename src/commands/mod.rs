//! What the player can ask for, when, and what it starts.

pub mod table;

use lasertank::editor::Editor;
use lasertank::formats::Difficulty;
use lasertank::rules::Direction;
use lasertank::session::Session;
use lasertank_shell::commands::{self, PageCommand};
use lasertank_shell::menu::Mark;
use lasertank_shell::stage;
use lasertank_shell::view::El;
use lasertank_store::settings::WindowSize;

use crate::app::{App, Purpose};
use crate::dialogs;
use crate::flows::editor::{self, saving};
use crate::flows::{self, exports, levels, recordings, run, settings};
use crate::model::{Editing, Switch};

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
    ShowSolution,
    /// Opens the help at the section with this id.
    Help(&'static str),
    QuickHelp,
    About,
    StoredFiles,
    UnfinishedGames,
    ImportScores,
    ExportScores,
    SaveBestRecording,
    SendRecords,
    ChooseLanguage,
    ExportLevels,
    /// Exports a collection that has edits which exist nowhere else.
    ExportEdits,
    OpenAddress,
    GetOriginal,
    CopyLink,
    /// Stores the level that has come in a link.
    KeepLevel,
    BackUp,
    RestoreBackup,
    FullScreen,
    Workshop,
    Study,
    Browse,
    OpenEditor,
    CloseEditor,
    ClearField,
    LoadDraft,
    SaveLevel,
    SaveLevelAs,
    UndoEdit,
    RedoEdit,
    ChangeHint,
    Shift(Direction),
    Rate(Difficulty),
}

impl Command {
    /// A button that gives this command.
    pub fn button(self, app: &'static App, label: &str) -> El {
        commands::button(app, &app.watch, self, label)
    }
}

impl PageCommand for Command {
    type App = App;

    fn is_enabled(self, app: &App) -> bool {
        let model = app.model();
        let play = model.play.as_ref();
        match self {
            Self::LastLevelPlayed => model.last_played().is_some(),
            Self::Undo => play.is_some_and(|play| play.session.can_undo()),
            Self::RestorePosition => play.is_some_and(|play| play.session.has_saved_position()),
            Self::SaveRecording => play.is_some_and(|play| play.is_recording),
            Self::Exit | Self::Study | Self::CopyLink => play.is_some() || model.is_editing,
            Self::UndoEdit => !model.editing.editor().past().is_empty(),
            Self::RedoEdit => !model.editing.editor().future().is_empty(),
            Self::KeepLevel => model.can_keep_level(),
            Self::ShowSolution => model.plays_built_in(),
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

    fn mark(self, app: &'static App) -> Mark {
        let model = app.model();
        match self {
            Self::Record => Mark::Check(Self::SaveRecording.is_enabled(app)),
            Self::Toggle(switch) => Mark::Check(model.is_on(switch)),
            Self::Size(size) => Mark::Radio(model.settings.size == size),
            Self::Rate(it) => Mark::Radio(model.editing.draft().rating.difficulty() == Some(it)),
            Self::FullScreen => Mark::Check(stage::fills_screen()),
            _ => Mark::None,
        }
    }

    /// Those that ask nothing act at once.
    fn carry_out(self, app: &'static App) {
        match self {
            Self::New => levels::new_game(app),
            Self::LoadLevel => run(app, levels::pick(app)),
            Self::SkipLevel => run(app, levels::skip(app)),
            Self::PreviousLevel => run(app, levels::previous(app)),
            Self::LastLevelPlayed => run(app, levels::last_played(app)),
            Self::HighScores => run(app, levels::pick_by_score(app)),
            Self::WorldRecords => run(app, levels::pick_by_record(app)),
            Self::Exit => run(app, levels::exit(app)),

            Self::Restart => jump(app, Session::restart),
            Self::Undo => jump(app, Session::undo),
            Self::SavePosition => jump(app, Session::save_position),
            Self::RestorePosition => jump(app, Session::restore_position),
            Self::Replay => jump(app, Session::replay),

            Self::Record => app.change_play(|play| play.is_recording ^= true),
            Self::SaveRecording | Self::SaveAttempt => {
                run(app, async move { _ = recordings::save_attempt(app).await });
            }
            Self::SaveBestRecording => run(app, recordings::save_best(app)),

            Self::OpenFiles => app.pick_files(Purpose::Open),
            Self::ResumeRecording => flows::stored_recordings::offer(app, Purpose::Resume),
            Self::Playback => flows::stored_recordings::offer(app, Purpose::Playback),
            Self::ImportScores => app.pick_files(Purpose::Scores),
            Self::RestoreBackup => app.pick_files(Purpose::Backup),
            Self::OpenAddress => run(app, flows::downloads::open_from_address(app)),
            Self::GetOriginal => run(app, flows::original::get_game(app)),
            Self::StoredFiles => run(app, flows::stored_files::browse(app)),
            Self::UnfinishedGames => run(app, flows::tabs::browse(app)),
            Self::ExportScores => run(app, exports::high_scores(app)),
            Self::SendRecords => run(app, exports::new_records(app)),
            Self::ExportLevels => run(app, exports::levels(app)),
            Self::ExportEdits => run(app, exports::edits(app)),
            Self::BackUp => run(app, exports::back_up(app)),
            Self::CopyLink => run(app, flows::share::copy_link(app)),
            Self::KeepLevel => run(app, flows::link::keep(app)),

            Self::Toggle(switch) => settings::toggle(app, switch),
            Self::Size(size) => settings::change(app, move |settings| settings.size = size),
            Self::ChooseDifficulties => run(app, settings::choose_difficulties(app)),
            Self::ChooseGraphics => run(app, flows::graphics::choose(app)),
            Self::ChooseLanguage => run(app, flows::language::choose(app)),
            Self::FullScreen => stage::toggle_full_screen(),

            Self::Hint => run(app, dialogs::notes::hint(app)),
            Self::ShowSolution => run(app, flows::solution::show(app)),
            Self::Help(section) => flows::help::open(app, section, table::ALL),
            Self::QuickHelp => run(app, dialogs::notes::quick_help(app)),
            Self::About => run(app, dialogs::notes::about()),
            // The sheet is made when the browser asks for it, so that its own Print works too.
            Self::Print => _ = gloo::utils::window().print(),
            Self::Workshop => run(app, flows::workshop::go(app)),
            Self::Browse => run(app, flows::workshop::browse(app)),
            Self::Study => run(app, flows::workshop::study(app)),

            Self::OpenEditor => run(app, editor::open(app)),
            Self::CloseEditor => run(app, editor::close(app)),
            Self::LoadDraft => run(app, editor::load(app)),
            Self::SaveLevel => run(app, async move { _ = saving::save(app).await }),
            Self::SaveLevelAs => run(app, async move { _ = saving::save_as(app).await }),
            Self::ChangeHint => run(app, editor::change_hint(app)),
            Self::ClearField => run(app, async move { app.change_editing(Editing::clear_field) }),
            Self::UndoEdit => edit(app, Editor::undo),
            Self::RedoEdit => edit(app, Editor::redo),
            Self::Shift(way) => edit(app, move |it| it.edit(|draft| draft.shift(way))),
            Self::Rate(rated) => edit(app, move |it| it.edit(|draft| draft.rating = rated.into())),
        }
    }
}

fn jump(app: &'static App, jump: fn(&mut Session)) {
    app.change_play(|play| {
        // A win stays on the board until its dialogs have had it.
        if !play.is_victory_due {
            jump(&mut play.session);
        }
    });
    flows::endings::notice(app);
}

/// It waits its turn, so that it never changes a draft that is being saved.
fn edit(app: &'static App, change: impl FnOnce(&mut Editor) + 'static) {
    run(app, async move { app.edit(change) });
}
