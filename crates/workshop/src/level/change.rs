//! The difference between two states of a level, which is how undo steps are stored.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lasertank::formats::Difficulty;
use lasertank::rules::{Direction, Pos, Size};
use serde::{Deserialize, Serialize};
use serde_with::base64::Base64;
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};

use super::{Level, Replay, Spawn, Spot};
use crate::rules::{Block, Flags, TileNumber};

/// What turns one level into another, applied in the order of its fields. Their names are the
/// stored format.
#[serde_as]
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    /// A place in [`Direction::ALL`]. A shift would otherwise list every cell.
    shift: Option<usize>,
    size: Option<[u8; 2]>,
    cells: Vec<Run>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    tank: Option<Pos>,
    settings: Option<Settings>,
    roamers: Option<Splice<Spawn>>,
    replays: Option<Splice<Replay>>,
    /// `None` removes an entry, here and in `pictures`.
    defaults: Vec<(TileNumber, Option<Flags>)>,
    #[serde_as(as = "Vec<(_, Option<Base64>)>")]
    pictures: Vec<(TileNumber, Option<Vec<u8>>)>,
}

/// Cells side by side that have the same block: the first one's column and row, a symbol for each,
/// and the block's tile and flag bits.
type Run = (u8, u8, String, TileNumber, u32);

/// The runs that hold every cell in which `to` differs from a level of its size.
fn changed_runs(from: &Level, to: &Level) -> Vec<Run> {
    let is_changed = |&pos: &Pos| from.spots[pos] != to.spots[pos];
    let belong_together = |&left: &Pos, &right: &Pos| {
        left.row == right.row && to.spots[left].block == to.spots[right].block
    };
    let run = |cells: &[Pos]| {
        let cells =
            &cells[cells.iter().position(is_changed)?..=cells.iter().rposition(is_changed)?];
        let (first, block) = (cells[0], to.spots[cells[0]].block);
        let symbols = cells.iter().map(|&pos| to.spots[pos].symbol()).collect();
        Some((
            first.column,
            first.row,
            symbols,
            block.tile(),
            block.flags().bits(),
        ))
    };
    let cells = Vec::from_iter(to.size().cells());
    cells.chunk_by(belong_together).filter_map(run).collect()
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Settings {
    name: String,
    author: String,
    #[serde(default)]
    rule: String,
    hint: String,
    /// A place in [`Difficulty::ALL`].
    difficulty: Option<usize>,
    seed: u32,
    regrow_turns: u16,
    shield_turns: u16,
}

impl Settings {
    fn of(level: &Level) -> Self {
        let is_chosen = |&difficulty: &Difficulty| Some(difficulty) == level.difficulty;
        Self {
            name: level.name.clone(),
            author: level.author.clone(),
            rule: level.rule.clone(),
            hint: level.hint.clone(),
            difficulty: Difficulty::ALL.iter().position(is_chosen),
            seed: level.seed,
            regrow_turns: level.regrow_turns,
            shield_turns: level.shield_turns,
        }
    }

    fn apply(&self, level: &mut Level) {
        level.name.clone_from(&self.name);
        level.author.clone_from(&self.author);
        level.rule.clone_from(&self.rule);
        level.hint.clone_from(&self.hint);
        level.difficulty = (self.difficulty).and_then(|place| Difficulty::ALL.get(place).copied());
        level.seed = self.seed;
        level.regrow_turns = self.regrow_turns;
        level.shield_turns = self.shield_turns;
    }
}

/// The items of a list from `start` up to `end` make way for others.
#[derive(Serialize, Deserialize)]
struct Splice<T> {
    start: usize,
    end: usize,
    items: Vec<T>,
}

impl<T: Clone + PartialEq> Splice<T> {
    fn between(from: &[T], to: &[T]) -> Option<Self> {
        let is_same = |(old, new): &(&T, &T)| old == new;
        let start = from.iter().zip(to).take_while(is_same).count();
        let backwards = from[start..].iter().rev().zip(to[start..].iter().rev());
        let kept_at_end = backwards.take_while(is_same).count();
        (from != to).then(|| Self {
            start,
            end: from.len() - kept_at_end,
            items: to[start..to.len() - kept_at_end].to_vec(),
        })
    }

    fn applied_to(&self, list: &[T]) -> Option<Vec<T>> {
        Some([list.get(..self.start)?, &self.items, list.get(self.end..)?].concat())
    }
}

/// The entries in which `to` differs.
fn changed_entries<'a, T: PartialEq>(
    from: &'a BTreeMap<TileNumber, T>,
    to: &'a BTreeMap<TileNumber, T>,
) -> impl Iterator<Item = (TileNumber, Option<&'a T>)> {
    let tiles = BTreeSet::from_iter(from.keys().chain(to.keys())).into_iter();
    let changed = tiles.filter(|tile| from.get(tile) != to.get(tile));
    changed.map(|tile| (*tile, to.get(tile)))
}

fn set_entry<T: Clone>(map: &mut Arc<BTreeMap<TileNumber, T>>, tile: TileNumber, value: Option<T>) {
    match value {
        Some(value) => Arc::make_mut(map).insert(tile, value),
        None => Arc::make_mut(map).remove(&tile),
    };
}

impl Change {
    /// What turns `from` into `to`.
    pub fn between(from: &Level, to: &Level) -> Self {
        let is_shift = |&direction: &Direction| {
            from.size().wrapping_step(from.tank, direction) == to.tank && {
                let mut shifted = from.clone();
                shifted.shift(direction);
                shifted == *to
            }
        };
        if let Some(place) = Direction::ALL.iter().position(is_shift) {
            return Self {
                shift: Some(place),
                ..Self::default()
            };
        }
        let mut from = from.clone();
        let size = Some(to.size()).filter(|&size| size != from.size());
        if let Some(size) = size {
            from.resize(size);
        }
        Self {
            shift: None,
            size: size.map(|size| [size.columns, size.rows]),
            cells: changed_runs(&from, to),
            tank: Some(to.tank).filter(|&tank| tank != from.tank),
            settings: Some(Settings::of(to)).filter(|it| *it != Settings::of(&from)),
            roamers: Splice::between(&from.roamers, &to.roamers),
            replays: Splice::between(&from.replays, &to.replays),
            defaults: changed_entries(&from.defaults, &to.defaults)
                .map(|(tile, flags)| (tile, flags.copied()))
                .collect(),
            pictures: changed_entries(&from.pictures, &to.pictures)
                .map(|(tile, pixels)| (tile, pixels.map(|it| it.as_flattened().to_vec())))
                .collect(),
        }
    }

    /// The changed level, or `None` if that would be no valid one.
    pub fn applied_to(&self, level: &Level) -> Option<Level> {
        let mut level = level.clone();
        if let Some(place) = self.shift {
            level.shift(*Direction::ALL.get(place)?);
        }
        if let Some(sides @ [columns, rows]) = self.size {
            let is_allowed = sides.iter().all(|side| Level::SIDES.contains(side));
            level.resize(is_allowed.then_some(Size { columns, rows })?);
        }
        let size = level.size();
        for &(first, row, ref symbols, tile, flags) in &self.cells {
            let block = Block::new(tile, Flags::from_bits(flags)?);
            for (column, symbol) in (first..=u8::MAX).zip(symbols.chars()) {
                let pos = Some(Pos::new(column, row)).filter(|&pos| size.contains(pos))?;
                level.spots.set(pos, Spot::from_symbol(symbol, block)?);
            }
        }
        level.tank = self.tank.unwrap_or(level.tank);
        if let Some(settings) = &self.settings {
            settings.apply(&mut level);
        }
        if let Some(splice) = &self.roamers {
            level.roamers = splice.applied_to(&level.roamers)?;
        }
        if let Some(splice) = &self.replays {
            level.replays = splice.applied_to(&level.replays)?.into();
        }
        for &(tile, flags) in &self.defaults {
            set_entry(&mut level.defaults, tile, flags);
        }
        for (tile, bytes) in &self.pictures {
            let picture = match bytes {
                Some(_) if tile.follows_graphics() => return None,
                Some(bytes) => Some(Arc::new(bytes.as_chunks().0.try_into().ok()?)),
                None => None,
            };
            set_entry(&mut level.pictures, *tile, picture);
        }
        let is_valid = |spawn: &Spawn| size.contains(spawn.at) && spawn.habits.are_valid();
        let are_roamers_valid =
            level.roamers.len() <= Level::MAX_ROAMERS && level.roamers.iter().all(is_valid);
        (are_roamers_valid && size.contains(level.tank)).then_some(level)
    }
}
