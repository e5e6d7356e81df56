//! Levels that have come inside a link. They are stored only if the player keeps them.

use std::collections::BTreeSet;
use std::rc::Rc;

use lasertank::formats::{Collection, Level};

use crate::backend::{Backend, Result, StoreError};
use crate::collection::OpenCollection;
use crate::files::{FileId, Kind, StoredFile};
use crate::order;
use crate::records::Records;
use crate::store::Store;

/// The collection that kept levels join.
pub const KEPT_NAME: &str = "FromLinks.lvl";

impl FileId {
    /// What stands for a link's levels until they are kept. No stored file has it.
    pub fn linked() -> Self {
        Self("lvl/fromlinks.lvl/0".into())
    }
}

impl OpenCollection {
    /// A link's levels.
    pub fn linked(levels: Collection) -> Self {
        let mut file = kept_file();
        file.copy = 0;
        Self::new(file, levels)
    }

    /// Whether it is a link's, and so not stored.
    pub fn is_linked(&self) -> bool {
        self.id == FileId::linked()
    }
}

fn kept_file() -> StoredFile {
    StoredFile::new(Kind::Levels, KEPT_NAME)
}

impl Records {
    fn keep_levels(&mut self, linked: &Collection) -> Result<Option<Rc<OpenCollection>>> {
        let (mut file, mut bytes) = match self.collection(&kept_file().id()) {
            Ok(stored) => (stored.file.clone(), records_of(&stored.levels)),
            Err(StoreError::Gone) => (kept_file(), Vec::new()),
            Err(error) => return Err(error),
        };
        let mut known: BTreeSet<_> = order::gather(bytes.iter().copied());
        let is_new = |record: &_| known.insert(*record);
        bytes.extend(records_of(linked).into_iter().filter(is_new));
        let Ok(levels) = Collection::read(bytes.as_flattened()) else {
            return Ok(None);
        };
        // No other edition may replace it unasked.
        (file.is_edited, file.address) = (true, None);
        let file = self.put_file(file, bytes.as_flattened().into());
        Ok(Some(Rc::new(OpenCollection::new(file, levels))))
    }
}

fn records_of(levels: &Collection) -> Vec<[u8; Level::BYTES]> {
    levels.iter().map(|(_, level)| level.to_bytes()).collect()
}

impl<B: Backend> Store<B> {
    /// Adds those of a link's levels that it lacks to [`KEPT_NAME`], and returns that. `None` means
    /// that one file cannot hold them all, and nothing has changed.
    pub async fn keep_levels(&self, linked: &Collection) -> Result<Option<Rc<OpenCollection>>> {
        let keep = |records: &mut Records| records.keep_levels(linked);
        self.update(&kept_file().id().spans(), keep).await?
    }

    /// The levels that have been kept, if there are any.
    pub async fn kept_levels(&self) -> Result<Option<Rc<OpenCollection>>> {
        match self.collection(&kept_file().id()).await {
            Err(StoreError::Gone) => Ok(None),
            read => read.map(Some),
        }
    }
}
