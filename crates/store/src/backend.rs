//! What the store needs of its host.

use std::rc::Rc;

/// What a key holds.
pub type Bytes = Rc<[u8]>;

/// The result of a read or a write.
pub type Result<T> = std::result::Result<T, StoreError>;

/// Why something was not read or written. It prints as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StoreError {
    #[error("This browser's storage is switched off.")]
    Off,
    #[error("This browser's storage failed ({0}). Try again, or reload the page.")]
    Failed(String),
    #[error("Another tab keeps changing the same data. Try again.")]
    Busy,
    #[error("It is no longer stored.")]
    Gone,
    #[error("The stored file is damaged. {0}")]
    Damaged(String),
}

/// Some records to read.
#[derive(Clone, Debug)]
pub enum Span {
    /// The one with this key.
    Key(String),
    /// All whose keys begin so.
    Under(String),
    /// The same, but with empty values: for finding out what there is.
    KeysUnder(String),
}

impl Span {
    /// Whether it takes in a key.
    pub fn contains(&self, key: &str) -> bool {
        match self {
            Self::Key(own) => key == own,
            Self::Under(prefix) | Self::KeysUnder(prefix) => key.starts_with(prefix),
        }
    }
}

/// A change to one record. `None` stands for no record.
#[derive(Clone, Debug)]
pub struct Write {
    /// The record's key.
    pub key: String,
    /// What it must hold now.
    pub expected: Option<Bytes>,
    /// What it is to hold.
    pub value: Option<Bytes>,
}

impl Write {
    pub(crate) fn is_change(&self) -> bool {
        self.value != self.expected
    }
}

/// How a commit ended, if the storage itself worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    /// Every write was made.
    Done,
    /// None was made, as some record did not hold what was expected.
    Conflict,
    /// A conflict on a backend's second try, after a first that may have been made.
    ConflictOnRetry,
}

/// A database that several tabs share.
pub trait Backend {
    /// The records of each span in turn, all as they were at one moment.
    fn read(&self, spans: &[Span]) -> impl Future<Output = Result<Vec<(String, Bytes)>>>;

    /// Makes all the writes or none.
    fn commit(&self, writes: &[Write]) -> impl Future<Output = Result<Commit>>;

    /// Milliseconds since 1970.
    fn now(&self) -> u64;

    /// A number that no other tab is likely to get.
    fn random(&self) -> u64;
}
