//! What asks through dialogs, calls the store and changes the model.

pub mod autosave;
pub mod browsing;
pub mod collections;
pub mod crossing;
pub mod deleting;
pub mod duplicates;
pub mod export;
pub mod files;
pub mod games;
pub mod graphics;
pub mod levels;
pub mod link;
pub mod share;
pub mod solver;
mod stored_games;
pub mod study;
#[cfg(test)]
mod tests;
pub mod visit;
