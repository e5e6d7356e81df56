//! A level as JSON has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use lasertank::formats::Difficulty;
use lasertank::rules::{Grid, Pos, Size, Tile};
use serde::{Deserialize, Serialize};
use serde_with::base64::Base64;
use serde_with::{DisplayFromStr, serde_as};

use super::{Extra, Level, Replay, Spawn, Spot};
use crate::rules::{Block, Flags, TileNumber};

const EXTRAS: [(char, Extra); 3] = [
    ('O', Extra::Bomb),
    ('&', Extra::RegrowingBricks),
    ('+', Extra::Shield),
];
const NO_BLOCK: &str = ".";

#[serde_as]
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredLevel {
    name: String,
    #[serde(default)]
    author: String,
    /// Left out if empty, as fingerprints are digests of this form.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    rule: String,
    #[serde(default)]
    hint: String,
    #[serde(default)]
    difficulty: Option<String>,
    #[serde_as(as = "DisplayFromStr")]
    tank: Pos,
    /// A row each, one character a cell.
    cells: Vec<String>,
    /// A row each, one word of `legend` a cell. There may be no rows.
    #[serde(default)]
    blocks: Vec<String>,
    #[serde(default)]
    legend: BTreeMap<String, StoredBlock>,
    #[serde(default)]
    roamers: Vec<Spawn>,
    seed: u32,
    regrow_turns: u16,
    shield_turns: u16,
    #[serde(default)]
    defaults: BTreeMap<TileNumber, Flags>,
    #[serde_as(as = "BTreeMap<_, Base64>")]
    #[serde(default)]
    pictures: BTreeMap<TileNumber, Vec<u8>>,
    #[serde(default)]
    replays: Vec<Replay>,
}

#[derive(Serialize, Deserialize)]
struct StoredBlock {
    tile: TileNumber,
    flags: Flags,
}

impl From<Level> for StoredLevel {
    fn from(level: Level) -> Self {
        let size = level.size();
        let rows = |word: &mut dyn FnMut(Spot) -> String| -> Vec<String> {
            let mut row = |row| {
                Vec::from_iter(
                    (0..size.columns).map(|column| word(level.spots[Pos::new(column, row)])),
                )
                .join(" ")
            };
            (0..size.rows).map(&mut row).collect()
        };
        let mut words = BTreeMap::new();
        let blocks = rows(&mut |spot| match (spot.block, words.len()) {
            (Block::NONE, _) => NO_BLOCK.to_owned(),
            (block, next) => words
                .entry(block)
                .or_insert_with(|| next.to_string())
                .clone(),
        });
        Self {
            cells: rows(&mut |spot| spot.symbol().to_string()),
            blocks: if words.is_empty() { Vec::new() } else { blocks },
            legend: words
                .into_iter()
                .map(|(block, word)| {
                    (
                        word,
                        StoredBlock {
                            tile: block.tile(),
                            flags: block.flags(),
                        },
                    )
                })
                .collect(),
            name: level.name,
            author: level.author,
            rule: level.rule,
            hint: level.hint,
            difficulty: level
                .difficulty
                .map(|difficulty| difficulty.name().to_owned()),
            tank: level.tank,
            roamers: level.roamers,
            seed: level.seed,
            regrow_turns: level.regrow_turns,
            shield_turns: level.shield_turns,
            defaults: Arc::unwrap_or_clone(level.defaults),
            pictures: level
                .pictures
                .iter()
                .map(|(&tile, pixels)| (tile, pixels.as_flattened().to_vec()))
                .collect(),
            replays: Arc::unwrap_or_clone(level.replays),
        }
    }
}

impl TryFrom<StoredLevel> for Level {
    type Error = String;

    fn try_from(stored: StoredLevel) -> Result<Self, String> {
        let name = stored.name.clone();
        stored
            .check()
            .map_err(|cause| format!("level \"{name}\" {cause}"))
    }
}

impl StoredLevel {
    fn check(self) -> Result<Level, String> {
        let spots = self.spots()?;
        let size = spots.size();
        if let Some(outside) = self
            .roamers
            .iter()
            .map(|spawn| spawn.at)
            .chain([self.tank])
            .find(|&pos| !size.contains(pos))
        {
            return Err(format!("has no cell {outside}"));
        }
        if self.roamers.len() > Level::MAX_ROAMERS
            || !self.roamers.iter().all(|spawn| spawn.habits.are_valid())
        {
            return Err("has more than 1,000 roamers, or one with a number out of range".into());
        }
        let picture = |(tile, bytes): (TileNumber, Vec<u8>)| match bytes.as_chunks() {
            (pixels, []) if !tile.follows_graphics() => {
                Some((tile, Arc::new(pixels.try_into().ok()?)))
            }
            _ => None,
        };
        let difficulty = |name: String| {
            Difficulty::ALL
                .into_iter()
                .find(|known| known.name() == name)
                .ok_or("has an unknown difficulty")
        };
        Ok(Level {
            name: self.name,
            author: self.author,
            rule: self.rule,
            hint: self.hint,
            difficulty: self.difficulty.map(difficulty).transpose()?,
            spots,
            tank: self.tank,
            roamers: self.roamers,
            seed: self.seed,
            regrow_turns: self.regrow_turns,
            shield_turns: self.shield_turns,
            defaults: self.defaults.into(),
            pictures: Arc::new(
                self.pictures
                    .into_iter()
                    .map(picture)
                    .collect::<Option<_>>()
                    .ok_or("has a picture that is no tile of 32 x 32 from number 60 on")?,
            ),
            replays: self.replays.into(),
        })
    }

    fn spots(&self) -> Result<Grid<Spot>, String> {
        let side = |count: usize| {
            u8::try_from(count)
                .ok()
                .filter(|side| Level::SIDES.contains(side))
        };
        let columns = self.cells.first().map_or(0, |row| symbols(row).count());
        let (columns, rows) = side(columns)
            .zip(side(self.cells.len()))
            .ok_or("is not from 4 to 100 cells a side")?;
        let size = Size { columns, rows };
        let is_ragged = self
            .cells
            .iter()
            .any(|row| symbols(row).count() != usize::from(columns))
            || self
                .blocks
                .iter()
                .any(|row| row.split_whitespace().count() != usize::from(columns))
            || ![0, self.cells.len()].contains(&self.blocks.len());
        if is_ragged {
            return Err("has rows of different lengths".into());
        }
        let mut words = self.blocks.iter().flat_map(|row| row.split_whitespace());
        let spots = size
            .cells()
            .zip(self.cells.iter().flat_map(|row| symbols(row)))
            .map(|(pos, symbol)| {
                self.spot(symbol, words.next().unwrap_or(NO_BLOCK))
                    .ok_or_else(|| format!("has something unknown at {pos}"))
            });
        let spots: Vec<Spot> = spots.collect::<Result<_, _>>()?;
        Ok(Grid::from_fn(size, |pos| spots[size.index(pos)]))
    }

    fn spot(&self, symbol: char, word: &str) -> Option<Spot> {
        let block = if word == NO_BLOCK {
            Block::NONE
        } else {
            self.legend
                .get(word)
                .map(|block| Block::new(block.tile, block.flags))?
        };
        Spot::from_symbol(symbol, block)
    }
}

impl Spot {
    /// What stands for it in `cells`, which leave out its block.
    pub(super) fn symbol(self) -> char {
        let extra = EXTRAS.iter().find(|(_, extra)| Some(*extra) == self.extra);
        extra.map_or(self.tile.symbol(), |(symbol, _)| *symbol)
    }

    pub(super) fn from_symbol(symbol: char, block: Block) -> Option<Self> {
        let extra = EXTRAS.iter().find(|(known, _)| *known == symbol);
        let extra = extra.map(|(_, extra)| *extra);
        let tile = match extra {
            Some(_) => Tile::Ground,
            None => Tile::from_symbol(symbol)?,
        };
        Some(Self { tile, extra, block })
    }
}

fn symbols(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|symbol| !symbol.is_whitespace())
}
