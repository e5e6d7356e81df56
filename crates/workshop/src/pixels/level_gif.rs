//! The GIF of a game on any level.

use lasertank::draw::gif::{ClassicScene, Gif, GifWriter};
use lasertank::rules::{Classic, Key};

use super::{Art, LevelScene};
use crate::level::Level;
use crate::rules::Workshop;

/// A GIF being written.
pub enum LevelGif<'a> {
    /// On a classic board it is, byte for byte, what `lasertank render` writes.
    Classic(Box<GifWriter<'a, Classic, ClassicScene<'a>>>),
    /// On any other it has the Workshop's own pixels.
    Workshop(Box<GifWriter<'a, Workshop, LevelScene<'a>>>),
}

impl<'a> LevelGif<'a> {
    /// At the level's start.
    pub fn new(art: &'a Art, level: &'a Level, keys: &'a [Key]) -> Self {
        match level.classic_board() {
            Ok(layout) => Self::Classic(GifWriter::classic(art.sprites(), &layout, keys).into()),
            Err(_) => {
                let scene = LevelScene::around_tank(art, level);
                Self::Workshop(GifWriter::new(scene, Workshop::start(level), keys).into())
            }
        }
    }

    /// See [`GifWriter::advance`].
    pub fn advance(&mut self) -> bool {
        match self {
            Self::Classic(writer) => writer.advance(),
            Self::Workshop(writer) => writer.advance(),
        }
    }

    /// See [`GifWriter::keys_played`].
    pub fn keys_played(&self) -> usize {
        match self {
            Self::Classic(writer) => writer.keys_played(),
            Self::Workshop(writer) => writer.keys_played(),
        }
    }

    /// Writes all the rest.
    pub fn finish(self) -> Gif {
        match self {
            Self::Classic(writer) => writer.finish(),
            Self::Workshop(writer) => writer.finish(),
        }
    }
}
