//! What asks through dialogs, calls the store and changes the model.

pub mod autosave;
pub mod crossing;
pub mod export;
pub mod files;
pub mod games;
pub mod graphics;
pub mod level_list;
pub mod levels;
mod stored_games;
pub mod study;
#[cfg(test)]
mod tests;
pub mod visit;

use lasertank_shell::boxes;
use lasertank_shell::storage::store;
use lasertank_store::files::StoredFile;

use super::dialogs::lists::confirm_deletion;

/// Asks, then deletes a collection or a graphics set. Says whether it did.
async fn delete_file(file: &StoredFile) -> bool {
    let warning = match file.has_unexported_edits {
        true => "It has edits from the classic page that were never exported.",
        false => "It goes from the classic page too.",
    };
    if !confirm_deletion(&file.label(), warning).await {
        return false;
    }
    let deleted = store().delete_file(&file.id()).await;
    boxes::or_report(&file.label(), deleted).await.is_some()
}
