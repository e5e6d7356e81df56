//! The original's files, as bytes in and bytes out.
//!
//! | File | Type |
//! | --- | --- |
//! | `.lvl` | [`Collection`] of [`Level`]s |
//! | `.lpb` | [`Recording`] |
//! | `.hs`, `.ghs` | [`ScoreTable`] |
//! | `.ltg`, `Game.BMP` with `Mask.BMP` | [`GraphicsSet`] |
//! | `Language.dat` (read only) | [`LanguagePack`] |
//! | A level and a recording inside a link | [`link::Fragment`] |
//!
//! Reading a file and writing it unchanged gives the same bytes, leftovers included.
//!
//! ```
//! use lasertank::formats::{Collection, Level, LevelNumber, Text};
//!
//! let mut level = Level::default();
//! level.name = Text::new("Déjà vu")?;
//! let file = Collection::new(level).to_bytes();
//!
//! let collection = Collection::read(&file)?;
//! let first = collection.get(LevelNumber::FIRST).ok_or("no such level")?;
//! assert_eq!(first.name.to_string(), "Déjà vu");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitmap;
mod cells;
mod collection;
mod difficulty;
mod error;
mod fields;
mod graphics;
mod kind;
mod language;
mod level;
pub mod link;
mod names;
mod notation;
mod number;
mod recording;
mod scores;
mod text;

pub use collection::Collection;
pub use difficulty::{Difficulty, DifficultyFilter, Rating};
pub use error::{BitmapError, FormatError, Picture};
pub use graphics::GraphicsSet;
pub use kind::FileKind;
pub use language::LanguagePack;
pub use level::{BoardId, Level};
pub use names::{harmless_file_name, is_forbidden_in_file_names, is_steering};
pub use notation::{KeyText, NotationError};
pub use number::{LevelNumber, ParseLevelNumberError};
pub use recording::Recording;
pub use scores::{ScoreEntry, ScoreTable};
pub use text::{Text, TextError, first_unencodable};

const MEGABYTE: usize = 1 << 20;
