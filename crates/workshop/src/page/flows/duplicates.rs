//! Telling the author of stored levels with the open level's board or title.

use lasertank_shell::boxes;
use lasertank_shell::storage::{or_notice, store};
use lasertank_store::duplicates::Duplicate;

use crate::page::app::App;

const TITLE: &str = "Duplicates";
const MOST_LISTED: usize = 8;

fn list(found: &[Duplicate]) -> String {
    let lines = found.iter().take(MOST_LISTED).map(|it| format!("{it}.\n"));
    let rest = found.len().saturating_sub(MOST_LISTED);
    lines
        .chain((rest > 0).then(|| format!("And {rest} more.")))
        .collect()
}

/// Reads the collections while the author draws, so that no check has to wait for them.
pub fn read_ahead() {
    // If this fails, the check reads them again and says why.
    wasm_bindgen_futures::spawn_local(async { _ = store().all_collections().await });
}

/// Find Duplicates.
pub async fn show(app: &'static App) {
    let Some(all) = boxes::or_report(TITLE, store().all_collections().await).await else {
        return;
    };
    let found = app.model().duplicates(&all);
    let count: usize = all.iter().map(|it| it.levels.len()).sum();
    let text = match found.is_empty() {
        true => format!(
            "No other level has this title or this board, turned or mirrored either.\nAll {count} levels of your stored collections were compared."
        ),
        false => list(&found),
    };
    boxes::message(TITLE, &text).await;
}

/// Authors save often, so this tells of each duplicate only once.
pub async fn tell_after_save(app: &'static App) {
    let all = store().all_collections().await;
    let all = or_notice("Duplicates could not be looked for", all).unwrap_or_default();
    let found = app.quietly(|model| model.take_new_duplicates(&all));
    if !found.is_empty() {
        boxes::message(TITLE, &format!("The level is saved.\n{}", list(&found))).await;
    }
}
