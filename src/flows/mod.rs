//! What happens after a command, step by step. A flow asks first and changes things last.
//!
//! Start one with [`App::run`], which keeps its code out of the first download.

mod backup;
mod downloads;
pub mod endings;
pub mod exports;
pub mod intake;
pub mod language;
pub mod levels;
pub mod link;
pub mod opening;
mod original;
pub mod recordings;
pub mod stored;
pub mod unfinished;

use crate::app::App;
use crate::commands::Command;
use crate::dialogs;

/// Runs the waiting flows, one after another.
pub async fn run_waiting(app: &'static App) {
    while let Some(flow) = app.flows.pop() {
        flow.await;
        // The game may have ended in the flow or behind its dialogs.
        endings::settle(app).await;
    }
    app.frames.wake();
}

/// Carries out a command that may have to ask or wait.
pub async fn perform(app: &'static App, command: Command) {
    match command {
        Command::New => levels::new_game(app).await,
        Command::LoadLevel => levels::go_to(app, dialogs::levels::pick(app).await).await,
        Command::SkipLevel => levels::skip(app).await,
        Command::PreviousLevel => levels::previous(app).await,
        Command::LastLevelPlayed => levels::last_played(app).await,
        Command::HighScores => levels::go_to(app, dialogs::scores::personal(app).await).await,
        Command::WorldRecords => levels::go_to(app, dialogs::scores::world(app).await).await,
        Command::SaveRecording | Command::SaveAttempt => _ = recordings::save_attempt(app).await,
        Command::Exit => levels::exit(app).await,
        Command::ChooseDifficulties => dialogs::difficulty::choose(app).await,
        Command::ChooseGraphics => dialogs::graphics::choose(app).await,
        Command::Hint => dialogs::notes::hint(app).await,
        Command::Help(section) => dialogs::help::show(app, section).await,
        Command::QuickHelp => dialogs::notes::quick_help(app).await,
        Command::About => dialogs::notes::about().await,
        Command::StoredFiles => stored::browse(app).await,
        Command::UnfinishedGames => unfinished::browse(app).await,
        Command::ExportScores => exports::high_scores(app).await,
        Command::SaveBestRecording => recordings::save_best(app).await,
        Command::ChooseLanguage => language::choose(app).await,
        Command::Editor(action) => crate::editor::perform(app, action).await,
        Command::ExportLevels => {
            let file = app.model().collection.file.clone();
            exports::stored_file(app, &file).await;
        }
        Command::OpenAddress => downloads::open_from_address(app).await,
        Command::GetOriginal => original::get_game(app).await,
        Command::CopyLink => link::share(app).await,
        Command::BackUp => backup::back_up(app).await,
        // The rest have acted at once.
        _ => {}
    }
}
