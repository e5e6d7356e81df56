//! Where one win is shorter than another.

use std::fmt;
use std::ops::Range;

use lasertank::rules::{Board, Game, Key, Pos, Replay, Score};
use rustc_hash::FxHashMap;

use crate::cells::{Cell, Cells};
use crate::scene::Scene;

/// The most cells that a sentence names.
const NAMED_CELLS: usize = 6;

/// A stretch that two wins play differently, from one position that they share to the next.
/// It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saving {
    /// Its keys in the longer win.
    pub old_keys: Range<usize>,
    /// Its keys in the shorter win.
    pub new_keys: Range<usize>,
    /// The longer win's score where the stretch begins and where it ends.
    pub old_scores: Range<Score>,
    /// The moves saved.
    pub moves: u32,
    /// The shots saved. It is negative where more shots buy fewer moves.
    pub shots: i64,
    /// The tank's cell where the stretch begins.
    pub from: Pos,
    /// The tank's cell where it ends.
    pub to: Pos,
    /// What is done differently.
    pub kind: SavingKind,
    /// The objects concerned, each by the cell on which it first comes up.
    pub cells: Vec<Pos>,
}

/// What makes a stretch shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavingKind {
    /// The board changes in the same way, and only the tank's route or its idle shots differ.
    Route,
    /// The same changes come in another order.
    Order,
    /// Some changes are left out.
    Omission,
    /// Objects go other ways.
    Method,
}

/// A position at rest.
struct Stop {
    /// The keys that lead to it.
    keys: usize,
    score: Score,
    tank: Pos,
    /// The hash of its scene.
    scene: u64,
    /// What the key that led to it did to the board.
    change: Option<Change>,
}

#[derive(Clone, Copy, PartialEq)]
struct Change {
    hash: u64,
    cells: Cells,
    /// Those of its cells that held an object before.
    objects: Cells,
}

/// Where `new` saves on `old`, in the order of play. Both must win from `start`. The savings add
/// up to the difference of the scores, and there are none unless `new` is the better one.
pub fn savings(start: &Game, old: &[Key], new: &[Key]) -> Vec<Saving> {
    let (old, new) = (stops(start, old), stops(start, new));
    let gain = |(in_old, in_new): (usize, usize)| difference(old[in_old].score, new[in_new].score);
    let shared = shared_positions(&old, &new);
    let total = gain((old.len() - 1, new.len() - 1));
    let mut savings = Vec::new();
    let mut begin = (0, 0);
    for (index, &end) in shared.iter().enumerate() {
        // A stretch that costs more is told together with the one that pays for it.
        if gain(end) > gain(begin) && shared[index..].iter().all(|&at| gain(at) >= gain(end)) {
            savings.push(Saving::of(&old[begin.0..=end.0], &new[begin.1..=end.1]));
            begin = end;
        } else if gain(end) == gain(begin) {
            begin = end;
        }
    }
    if total > (0, 0) { savings } else { Vec::new() }
}

/// In moves and shots.
fn difference(more: Score, less: Score) -> (i64, i64) {
    (
        i64::from(more.moves) - i64::from(less.moves),
        i64::from(more.shots) - i64::from(less.shots),
    )
}

/// The start, and the position after each key that moves or fires.
fn stops(start: &Game, keys: &[Key]) -> Vec<Stop> {
    let first = Scene::of(start);
    let mut scene = first.clone();
    let mut stops = vec![Stop {
        keys: 0,
        score: start.score(),
        tank: start.tank().pos,
        scene: scene.hash,
        change: None,
    }];
    for (index, key) in keys.chunks(1).enumerate() {
        let before = scene.game;
        let mut replay = Replay::new(before, key);
        replay.run(u64::MAX);
        let game = replay.game();
        let change = scene.change_to(game);
        let held_object = |cell: &Cell| !before.board().is_open(cell.pos());
        let objects = change.cells.iter().filter(held_object).collect();
        scene.apply(&change, game, &first);
        if change.cells.any() || game.score() != before.score() || game.outcome().is_some() {
            stops.push(Stop {
                keys: index + 1,
                score: game.score(),
                tank: game.tank().pos,
                scene: scene.hash,
                change: change.cells.any().then_some(Change {
                    hash: change.hash,
                    cells: change.cells,
                    objects,
                }),
            });
        }
        if game.outcome().is_some() {
            break;
        }
    }
    stops
}

/// Places in both lists with the same position, in rising order. The two wins count as the same.
fn shared_positions(old: &[Stop], new: &[Stop]) -> Vec<(usize, usize)> {
    let (old_end, new_end) = (old.len() - 1, new.len() - 1);
    let mut places = FxHashMap::<_, Vec<usize>>::default();
    for (place, stop) in old[..old_end].iter().enumerate() {
        places
            .entry((stop.scene, stop.tank))
            .or_default()
            .push(place);
    }
    let (mut shared, mut next) = (Vec::new(), 0);
    for (in_new, stop) in new[..new_end].iter().enumerate() {
        let candidates = places.get(&(stop.scene, stop.tank)).into_iter().flatten();
        for &in_old in candidates {
            if in_old >= next {
                shared.push((in_old, in_new));
                next = in_old + 1;
            }
        }
    }
    shared.push((old_end, new_end));
    shared
}

impl Saving {
    /// Neither list is empty.
    fn of(old: &[Stop], new: &[Stop]) -> Self {
        let (old_end, new_end) = (&old[old.len() - 1], &new[new.len() - 1]);
        let before = difference(old[0].score, new[0].score);
        let after = difference(old_end.score, new_end.score);
        let (kind, changes) = compare(&changes(old), &changes(new));
        Self {
            old_keys: old[0].keys..old_end.keys,
            new_keys: new[0].keys..new_end.keys,
            old_scores: old[0].score..old_end.score,
            moves: u32::try_from(after.0 - before.0).unwrap_or_default(),
            shots: after.1 - before.1,
            from: new[0].tank,
            to: new_end.tank,
            kind,
            cells: first_cells(&changes),
        }
    }
}

type Changes = Vec<Change>;

/// An object that is pushed on from cell to cell is listed only where it first stands.
fn first_cells(changes: &Changes) -> Vec<Pos> {
    let (mut first, mut followed) = (Vec::new(), Cells::NONE);
    for change in changes {
        first.extend((change.objects - followed).iter().map(Cell::pos));
        followed |= change.cells;
    }
    first
}

fn changes(stops: &[Stop]) -> Changes {
    stops[1..].iter().filter_map(|stop| stop.change).collect()
}

/// How two lists of changes differ, and the changes that show it.
fn compare(old: &Changes, new: &Changes) -> (SavingKind, Changes) {
    let (mut dropped, mut added) = (old.clone(), Changes::new());
    for change in new {
        match dropped.iter().position(|other| other == change) {
            Some(place) => drop(dropped.remove(place)),
            None => added.push(*change),
        }
    }
    if !added.is_empty() {
        (SavingKind::Method, added)
    } else if !dropped.is_empty() {
        (SavingKind::Omission, dropped)
    } else if old == new {
        (SavingKind::Route, Changes::new())
    } else {
        let moved = new.iter().zip(old).filter(|(new, old)| new != old);
        (SavingKind::Order, moved.map(|(new, _)| *new).collect())
    }
}

impl fmt::Display for Saving {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (first, last) = (self.old_scores.start.moves, self.old_scores.end.moves);
        match last - first {
            0 if first == 0 => write!(out, "Before the first move")?,
            0 => write!(out, "After move {first}")?,
            1 => write!(out, "Move {last}")?,
            _ => write!(out, "Moves {} to {last}", first + 1)?,
        }
        if self.from == self.to {
            write!(out, ", at {}: ", self.from)?;
        } else {
            write!(out, ", from {} to {}: ", self.from, self.to)?;
        }
        let moves = counted(self.moves.into(), "move");
        let shots = counted(self.shots.unsigned_abs(), "shot");
        match (self.moves, self.shots) {
            (0, _) => write!(out, "{shots} fewer")?,
            (_, 0) => write!(out, "{moves} fewer")?,
            (_, 1..) => write!(out, "{moves} and {shots} fewer")?,
            (_, ..0) => write!(out, "{moves} fewer for {shots} more")?,
        }
        out.write_str(match self.kind {
            SavingKind::Route if self.moves == 0 => ". Fire less",
            SavingKind::Route => ". Take a shorter way",
            SavingKind::Order => ". Change the order",
            SavingKind::Omission => ". Leave out needless steps",
            SavingKind::Method => ". Move things another way",
        })?;
        for (index, pos) in self.cells.iter().take(NAMED_CELLS).enumerate() {
            write!(out, "{} {pos}", if index == 0 { " at" } else { "," })?;
        }
        match self.cells.len().saturating_sub(NAMED_CELLS) {
            0 => write!(out, "."),
            more => write!(out, " and {more} more."),
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
