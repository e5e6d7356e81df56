//! Fetching and storing the packs of the site's lists: the original game, a language pack, or
//! those of the catalogue.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures_util::future::join_all;
use lasertank_store::backend::{Span, Write};
use lasertank_store::catalogue::{BadLine, ListedFile, Locate, Location, Pack};
use lasertank_store::files::{FileId, Kind};
use lasertank_store::import::{Import, Report};
use lasertank_store::{Backend, Bytes};

use super::{Database, import};
use crate::boxes;
use crate::fetch::{Address, Download, FetchError};
use crate::progress::Progress;

/// As many as a browser sends to one host over HTTP/1.1. More would wait, and seem to stall.
const REQUESTS_AT_ONCE: usize = 6;
/// Holds files under their hashes from when they arrive until they are stored. It only saves
/// fetching them again, so its failures are ignored.
const ARRIVALS_DATABASE: &str = "lasertank-downloads";
const MISMATCH: &str = "The file at its address is not the expected one, so it was not kept.";

/// Why one of the site's lists is not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the inner errors say it")]
pub enum ListError {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Line(#[from] BadLine),
}

/// Reads the text of a list.
pub type Parse<T> = fn(&str, Locate) -> Result<T, BadLine>;

/// Fetches one of the site's lists, and shows nothing.
pub(super) async fn fetch_list<T>(
    download: &Download,
    name: &str,
    parse: Parse<T>,
) -> Result<T, ListError> {
    let locate = |text: &str| {
        let address = Address::parse(text).ok()?;
        Some(Location {
            address: address.href(),
            name: address.file_name(),
        })
    };
    let bytes = download.own_file(name, &|_, _| {}).await?;
    Ok(parse(&String::from_utf8_lossy(&bytes), &locate)?)
}

/// Fetches one of the site's lists behind a progress bar. If that fails, the player is told.
pub async fn list<T>(name: &str, parse: Parse<T>) -> Option<T> {
    let (progress, download) = Progress::of_download();
    progress.report(name, 0, None);
    let list = fetch_list(&download, name, parse).await;
    drop(progress);
    match list {
        Err(ListError::Fetch(FetchError::Cancelled)) => None,
        list => boxes::or_report(name, list).await,
    }
}

/// Fetches packs behind a progress bar, offers to try again what fails, and stores those that have
/// arrived whole. `open` is the collection that the page shows.
pub async fn get(packs: &[Pack], open: Option<FileId>) -> Report {
    let files = Vec::from_iter(packs.iter().flat_map(|pack| &pack.files));
    let arrivals = Arrivals::resume(&files).await;
    while let Some((file, cause)) = Round::fetch_missing(&files, &arrivals).await {
        if !boxes::offer_retry(&file.location.name, &cause).await {
            break;
        }
    }
    let is_whole = |pack: &&Pack| pack.files.iter().all(|file| arrivals.has(file));
    let files = Vec::from_iter(packs.iter().filter(is_whole).flat_map(|pack| &pack.files));
    if files.is_empty() {
        return Report::default();
    }
    let mut import = import::by_player();
    import.open = open;
    import.is_from_list = true;
    for file in &files {
        add(&mut import, file, &arrivals).await;
    }
    let report = import::apply(import).await;
    // An empty report means that storage has failed.
    if !report.taken.is_empty() || !report.skipped.is_empty() {
        arrivals.forget(&files).await;
    }
    if !report.skipped.is_empty() {
        import::sum_up(&report).await;
    }
    report
}

async fn add(import: &mut Import, file: &ListedFile, arrivals: &Arrivals) {
    let Some(bytes) = arrivals.bytes_of(file) else {
        return;
    };
    let (Location { address, name }, known) = (&file.location, import.files.len());
    import.outdated.extend_from_slice(&file.replaces);
    import::add_download(import, name, bytes.to_vec(), address.clone()).await;
    for added in &mut import.files[known..] {
        added.file.title = match added.file.kind {
            Kind::Bitmaps => "The original's graphics".into(),
            _ => file.language.clone(),
        };
    }
}

/// The files that have arrived and match their hashes, in this visit or an earlier one.
struct Arrivals {
    by_hash: RefCell<BTreeMap<String, Bytes>>,
}

impl Arrivals {
    fn database() -> Rc<Database> {
        thread_local! {
            static DATABASE: Rc<Database> = Rc::new(Database::new(ARRIVALS_DATABASE));
        }
        DATABASE.with(Rc::clone)
    }

    async fn held(files: &[&ListedFile]) -> Vec<(String, Bytes)> {
        let spans = Vec::from_iter(files.iter().map(|file| Span::Key(file.sha256.clone())));
        Self::database().read(&spans).await.unwrap_or_default()
    }

    async fn resume(files: &[&ListedFile]) -> Self {
        let mut by_hash = BTreeMap::new();
        for (hash, bytes) in Self::held(files).await {
            if (files.iter()).any(|file| file.sha256 == hash && file.matches(&bytes)) {
                by_hash.insert(hash, bytes);
            }
        }
        Self {
            by_hash: by_hash.into(),
        }
    }

    fn bytes_of(&self, file: &ListedFile) -> Option<Bytes> {
        self.by_hash.borrow().get(&file.sha256).cloned()
    }

    fn has(&self, file: &ListedFile) -> bool {
        self.bytes_of(file).is_some()
    }

    async fn keep(&self, file: &ListedFile, bytes: Bytes) {
        let key = file.sha256.clone();
        self.by_hash.borrow_mut().insert(key.clone(), bytes.clone());
        let write = Write {
            key,
            expected: None,
            value: Some(bytes),
        };
        _ = Self::database().commit(&[write]).await;
    }

    async fn forget(self, files: &[&ListedFile]) {
        let delete = |(key, bytes)| Write {
            key,
            expected: Some(bytes),
            value: None,
        };
        // Two files may have the same hash.
        let mut held = BTreeMap::new();
        held.extend(Self::held(files).await);
        let deletions = Vec::from_iter(held.into_iter().map(delete));
        _ = Self::database().commit(&deletions).await;
    }
}

/// One try at all the files that are missing.
struct Round<'a> {
    arrivals: &'a Arrivals,
    /// The last comes first.
    waiting: RefCell<Vec<&'a ListedFile>>,
    /// All that have been started, for Cancel to stop.
    downloads: Rc<RefCell<Vec<Download>>>,
    progress: Progress,
    done_bytes: Cell<usize>,
    total_bytes: usize,
    first_failure: RefCell<Option<(&'a ListedFile, String)>>,
}

impl<'a> Round<'a> {
    /// Returns the first file that failed, with the cause, unless the player has cancelled.
    async fn fetch_missing(
        files: &[&'a ListedFile],
        arrivals: &'a Arrivals,
    ) -> Option<(&'a ListedFile, String)> {
        let size_of = |files: &[&ListedFile]| {
            let sizes = files.iter().map(|file| file.size);
            sizes.fold(0, usize::saturating_add)
        };
        let (arrived, waiting): (Vec<_>, Vec<_>) =
            files.iter().rev().partition(|file| arrivals.has(file));
        let mut round = Self {
            arrivals,
            waiting: waiting.into(),
            downloads: Rc::default(),
            progress: Progress::show("Downloading"),
            done_bytes: size_of(&arrived).into(),
            total_bytes: size_of(files),
            first_failure: RefCell::default(),
        };
        let downloads = round.downloads.clone();
        let stop_all = move || downloads.borrow().iter().for_each(Download::cancel);
        round.progress.on_close(stop_all);
        round.count(0);
        join_all((0..REQUESTS_AT_ONCE).map(|_| round.fetch_one_by_one())).await;
        let is_cancelled = round.progress.is_cancelled();
        round.first_failure.take().filter(|_| !is_cancelled)
    }

    fn next_file(&self) -> Option<&'a ListedFile> {
        let file = self.waiting.borrow_mut().pop();
        file.filter(|_| !self.progress.is_cancelled())
    }

    async fn fetch_one_by_one(&self) {
        while let Some(file) = self.next_file() {
            let cause = match self.fetch(file).await {
                Ok(bytes) if file.matches(&bytes) => {
                    self.arrivals.keep(file, bytes.into()).await;
                    continue;
                }
                Ok(_) | Err(FetchError::TooLarge(_)) => MISMATCH.to_owned(),
                Err(FetchError::Missing) => FetchError::Missing.to_string(),
                // The others would meet the same trouble.
                Err(error) => {
                    self.waiting.borrow_mut().clear();
                    error.to_string()
                }
            };
            self.first_failure.borrow_mut().get_or_insert((file, cause));
        }
    }

    async fn fetch(&self, file: &ListedFile) -> Result<Vec<u8>, FetchError> {
        let (address, download) = (Address::parse(&file.location.address)?, Download::default());
        self.downloads.borrow_mut().push(download.clone());
        let counted = Cell::new(0);
        let report = |done: usize, _| self.count(done - counted.replace(done));
        download.get(&address, file.size, &report).await
    }

    fn count(&self, more_bytes: usize) {
        let (done, total) = (self.done_bytes.get() + more_bytes, self.total_bytes);
        self.done_bytes.set(done);
        let text = format!("{} of {} kB", done.div_ceil(1000), total.div_ceil(1000));
        self.progress.report(&text, done, Some(total));
    }
}
