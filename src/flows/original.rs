//! Fetching the original game's files, which only ever happens at the player's request.

use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::packs;
use lasertank_store::catalogue::{Original, Pack};
use lasertank_store::files::Kind;
use lasertank_store::import::Report;

use super::{graphics, language, levels, opening};
use crate::app::App;

const LIST: &str = "original.tsv";

/// Get the Original Game.
pub async fn get_game(app: &'static App) {
    let Some(original) = packs::list(LIST, Original::parse).await else {
        return;
    };
    let report = get(app, original.game).await;
    if let [set] = report.taken_of(&Kind::GRAPHICS)[..] {
        graphics::switch_to(app, Some(set.id())).await;
    }
    if let Some(levels) = report.taken_of(&[Kind::Levels]).first() {
        levels::open_collection(app, levels).await;
    }
}

pub async fn get_language(app: &'static App) {
    let Some(Original { mut languages, .. }) = packs::list(LIST, Original::parse).await else {
        return;
    };
    let chooser = Chooser {
        title: "Get a Language Pack",
        note: "The original's translations:",
        rows: languages.iter().map(|it| vec![it.name.clone()]).collect(),
        highlight: 0,
    };
    if let (Answer::Yes, Some(index)) = chooser.ask("&Get", &[]).await {
        let report = get(app, languages.swap_remove(index)).await;
        if let [pack] = report.taken_of(&[Kind::Language])[..] {
            language::switch_to(app, Some(pack.id())).await;
        }
    }
}

async fn get(app: &'static App, pack: Pack) -> Report {
    let open = app.model().collection.id.clone();
    let report = packs::get(&[pack], Some(open)).await;
    opening::catch_up(app, &report).await;
    report
}
