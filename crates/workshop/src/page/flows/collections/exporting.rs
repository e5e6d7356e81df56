//! A collection as the community takes it: with a winning recording for each level.

use lasertank::formats::{LevelNumber, Recording};
use lasertank_shell::boxes;
use lasertank_shell::files::download;
use lasertank_shell::progress::Progress;
use lasertank_shell::storage::{or_notice, store, zip};
use lasertank_store::arranging::is_empty;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::StoredFile;
use lasertank_store::games::Origin;
use lasertank_store::names::stem;
use lasertank_store::recordings::Solution;

use crate::page::app::App;
use crate::page::dialogs::collections::{self as dialogs, Export};
use crate::page::flows::browsing;
use crate::page::flows::export::own_name;

const FAILURE: &str = "Nothing was exported";
/// A read can take a frame however little it brings. Cancel is heard between reads.
const LEVELS_AT_ONCE: usize = 64;

/// Lists the levels that lack a winning recording, and downloads the collection with the others'.
pub async fn export(app: &'static App, file: StoredFile) {
    if let Some(exported) = ask_and_download(app, &file).await {
        or_notice(
            "The export could not be noted",
            store().mark_exported(&exported).await,
        );
        browsing::read(app).await;
    }
}

/// Returns the entry of what was downloaded.
async fn ask_and_download(app: &'static App, file: &StoredFile) -> Option<StoredFile> {
    let collection = boxes::or_report(FAILURE, store().follow_collection(&file.id()).await).await?;
    if is_empty(&collection.levels) {
        boxes::error(FAILURE, "The collection has no levels yet.").await;
        return None;
    }
    let mut solutions = boxes::or_report(FAILURE, find_solutions(&collection).await?).await?;
    let origins = Vec::from_iter(
        solutions
            .iter()
            .map(|(number, it)| (*number, it.origin().clone())),
    );
    let (name, levels) = (&collection.file.name, collection.levels.to_bytes());
    match dialogs::ask_export(&collection, &origins).await? {
        Export::LevelsAlone => {
            download(name, &levels);
            return Some(collection.file.clone());
        }
        Export::Zip { with_solver: true } => {}
        Export::Zip { .. } => solutions.retain(|(_, it)| *it.origin() != Origin::Solver),
    }
    let player = match solutions
        .iter()
        .any(|(_, it)| *it.origin() == Origin::Played)
    {
        true => own_name(app).await?,
        false => String::new(),
    };
    let mut files = vec![(name.clone(), levels)];
    for (number, solution) in solutions {
        let bytes = solution.to_file(number, collection.levels.get(number)?, &player);
        files.push((Recording::file_name(name, number), bytes));
    }
    let is_done = zip::download(&format!("{}.zip", stem(name)), files).await;
    is_done.then(|| collection.file.clone())
}

/// `None` if the author cancels.
async fn find_solutions(
    collection: &OpenCollection,
) -> Option<lasertank_store::Result<Vec<(LevelNumber, Solution)>>> {
    let (progress, mut solutions) = (Progress::show("Replaying"), Vec::new());
    let levels = Vec::from_iter(collection.levels.iter());
    for (done, batch) in (0..)
        .step_by(LEVELS_AT_ONCE)
        .zip(levels.chunks(LEVELS_AT_ONCE))
    {
        progress.report(&collection.file.label(), done, Some(levels.len()));
        match store().solutions(batch).await {
            _ if progress.is_cancelled() => return None,
            Ok(found) => solutions.extend(found),
            Err(error) => return Some(Err(error)),
        }
    }
    Some(Ok(solutions))
}
