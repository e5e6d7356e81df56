//! The player's data, for both pages: files, games, scores, drafts, importing and backups.
//!
//! A [`Store`] keeps bytes under text keys in a [`Backend`]. Each operation reads some records,
//! decides in plain code, and commits only if those that it changes are still as it read them. So
//! nothing is written over another tab's work, or over a record that could not be read.
//!
//! `docs/storage.md` lists the keys. Field numbers and key names are the stored format.

pub mod archive;
pub mod arranging;
pub mod backend;
pub mod backup;
pub mod catalogue;
pub mod collection;
pub mod draft;
pub mod duplicates;
pub mod files;
pub mod games;
pub mod handover;
pub mod import;
pub mod linked;
pub mod marks;
pub mod migration;
pub mod names;
mod order;
mod owner;
pub mod recordings;
mod records;
pub mod renaming;
pub mod scores;
pub mod settings;
mod store;
pub mod tabs;
pub mod turns;
pub mod unfinished;
mod unstored;
pub mod workshop;

pub use backend::{Backend, Bytes, Result, StoreError};
pub use store::Store;
