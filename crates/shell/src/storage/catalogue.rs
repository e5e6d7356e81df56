//! The community's collections and graphics sets, which a player can fetch on either page.

use std::cell::RefCell;
use std::rc::Rc;

use lasertank_store::StoreError;
use lasertank_store::catalogue::{Catalogue, Pack};
use lasertank_store::files::{FileId, Kind};

use super::packs::{self, ListError};
use super::store;
use crate::boxes;
use crate::chooser::Chooser;
use crate::dialog::Answer;
use crate::fetch::Download;

const LIST: &str = "catalogue.tsv";
const GRAPHICS_TITLE: &str = "Get More Graphics";

thread_local! {
    /// Once it has been fetched in this visit.
    static CATALOGUE: RefCell<Option<Rc<Catalogue>>> = RefCell::default();
}

/// Why it is not known what there is to fetch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the inner errors say it")]
pub enum CatalogueError {
    #[error(transparent)]
    List(#[from] ListError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

fn remember(catalogue: Catalogue) -> Rc<Catalogue> {
    CATALOGUE.with_borrow_mut(|known| known.insert(catalogue.into()).clone())
}

/// The collections that are not stored yet, or only in an older or partial state. It shows nothing,
/// and asks only the site itself.
///
/// # Errors
/// If the list or the store cannot be read.
pub async fn collections_to_fetch() -> Result<Vec<Pack>, CatalogueError> {
    let catalogue = match CATALOGUE.with_borrow(Clone::clone) {
        Some(known) => known,
        None => remember(packs::fetch_list(&Download::default(), LIST, Catalogue::parse).await?),
    };
    Ok(store().collections_to_fetch(&catalogue.collections).await?)
}

/// Fetches and stores what is still missing of these collections, with all dialogs.
pub async fn get(packs: &[Pack]) {
    let missing = store().collections_to_fetch(packs).await;
    if let Some(missing) = boxes::or_report("Nothing was fetched", missing).await
        && !missing.is_empty()
    {
        packs::get(&missing, None).await;
    }
}

/// Has the player pick a graphics set, and fetches it unless it is stored. Returns its file.
pub async fn choose_graphics(in_use: Option<FileId>) -> Option<FileId> {
    let catalogue = match CATALOGUE.with_borrow(Clone::clone) {
        Some(known) => known,
        None => remember(packs::list(LIST, Catalogue::parse).await?),
    };
    let sets = &catalogue.graphics;
    let mut stored = boxes::or_report(GRAPHICS_TITLE, store().stored_sets(sets).await).await?;
    let row = |(set, file): (&Pack, &Option<FileId>)| {
        let mark = if file.is_some() { "Stored" } else { "" };
        let size = format!("{} kB", set.bytes().div_ceil(1000));
        vec![set.name.clone(), mark.to_owned(), set.credit.clone(), size]
    };
    let is_in_use = |file: &Option<FileId>| file.is_some() && *file == in_use;
    let chooser = Chooser {
        title: GRAPHICS_TITLE,
        note: "The community's sets. Each is downloaded once.",
        rows: sets.iter().zip(&stored).map(row).collect(),
        highlight: stored.iter().position(is_in_use).unwrap_or(0),
    };
    let (Answer::Yes, Some(index)) = chooser.ask("&Use", &[]).await else {
        return None;
    };
    if let Some(file) = stored.swap_remove(index) {
        return Some(file);
    }
    let report = packs::get(&sets[index..=index], None).await;
    Some(report.taken_of(&Kind::GRAPHICS).first()?.id())
}
