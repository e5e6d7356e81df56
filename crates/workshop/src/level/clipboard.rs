//! Cells on their way from one level to another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lasertank::editor::{DoesNotFit, Selection};
use lasertank::rules::{Grid, Pos};

use super::tiles::{self, Picture};
use super::{Contents, Level};
use crate::rules::{Block, Flags, TileNumber};

/// Why nothing was pasted.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PasteError {
    #[error(transparent)]
    TooLarge(#[from] DoesNotFit),
    #[error("The tile sheet has no room for the copy's own tiles.")]
    SheetFull,
}

/// Copied cells. They bring their level's own tiles, without which their blocks would not show.
#[derive(Clone)]
pub struct Clipboard {
    cells: Grid<Contents>,
    /// Each tile's picture and default flags.
    tiles: BTreeMap<TileNumber, (Picture, Flags)>,
}

impl Clipboard {
    /// A copy of what is selected.
    pub fn of(level: &Level, selection: &Selection<Level>) -> Self {
        let cells = selection.copy(level);
        let used = (cells.size().cells()).map(|pos| cells[pos].spot.block.tile());
        let own_tile = |tile| {
            let picture = level.pictures.get(&tile)?.clone();
            Some((tile, (picture, level.default_flags(tile))))
        };
        let tiles = used.filter_map(own_tile).collect();
        Self { cells, tiles }
    }

    /// Puts it on a board, from about `corner` on. No tile of that level is replaced.
    ///
    /// # Errors
    /// If there is no room for it. The level is then as it was.
    pub fn paste(&self, level: &mut Level, corner: Pos) -> Result<Selection<Level>, PasteError> {
        let mut changed = level.clone();
        let numbers = self.add_tiles(&mut changed)?;
        let cells = Grid::from_fn(self.cells.size(), |pos| {
            let mut contents = self.cells[pos];
            let block = contents.spot.block;
            if let Some(&tile) = numbers.get(&block.tile()) {
                contents.spot.block = Block::new(tile, block.flags());
            }
            contents
        });
        let selection = Selection::paste(&mut changed, cells, corner)?;
        *level = changed;
        Ok(selection)
    }

    /// Gives a level the pictures that it lacks, and says which number each tile has there.
    fn add_tiles(&self, level: &mut Level) -> Result<BTreeMap<TileNumber, TileNumber>, PasteError> {
        let placed = (level.size().cells()).map(|pos| level.spots[pos].block.tile());
        let placed = BTreeSet::from_iter(placed);
        let mut numbers = BTreeMap::new();
        for (&tile, (picture, flags)) in &self.tiles {
            let candidates = || [tile].into_iter().chain(tiles::after_stock());
            let is_same = |tile: &TileNumber| level.pictures.get(tile) == Some(picture);
            let is_free = |tile: &TileNumber| level.is_blank(*tile) && !placed.contains(tile);
            let number = (candidates().chain(TileNumber::all()).find(is_same))
                .or_else(|| candidates().find(is_free))
                .ok_or(PasteError::SheetFull)?;
            if level.is_blank(number) {
                Arc::make_mut(&mut level.pictures).insert(number, picture.clone());
                level.set_default_flags(number, *flags);
            }
            numbers.insert(tile, number);
        }
        Ok(numbers)
    }
}
