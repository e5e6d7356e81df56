//! A game at rest, apart from where its tank is.
//!
//! After any key, a game comes to rest only where no anti-tank sees the tank. There it can turn
//! at no cost and to no effect, so its facing is no part of a position. Only a level's start is
//! different: see [`openings`].

use lasertank::rules::{CellCode, Direction, Game, Key, Size};

use crate::cells::{Cell, Cells};
use crate::map::Map;

/// The state of the tunnels that is not on the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TunnelFlags {
    is_exit_blocked: bool,
    is_tank_waiting: bool,
}

impl TunnelFlags {
    fn of(game: &Game) -> Self {
        Self {
            is_exit_blocked: game.is_exit_blocked(),
            is_tank_waiting: game.tank().waiting,
        }
    }

    fn hash(self) -> u64 {
        u64::from(self.is_exit_blocked) << 1 | u64::from(self.is_tank_waiting)
    }
}

/// That a cell holds a certain thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact(Cell, CellCode);

impl Fact {
    pub fn of(game: &Game, cell: Cell) -> Self {
        Self(cell, game.board().code(cell.pos()))
    }

    pub fn hash(self) -> u64 {
        scramble((self.0.index() as u64) << u16::BITS | u64::from(u16::from(self.1)))
    }
}

/// Spreads a small number over 64 bits.
pub fn scramble(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |bits: u64| (bits ^ bits >> 29).wrapping_mul(ODD);
    fold(fold(fold(number + 1)))
}

/// A scene, whole and exact, as its differences from the level's start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Snapshot {
    pub facts: Box<[Fact]>,
    flags: TunnelFlags,
}

impl Snapshot {
    /// With the allocator's overhead.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.facts) + 16
    }
}

#[derive(Clone)]
pub struct Scene {
    /// Its tank stands anywhere, and its score means nothing.
    pub game: Game,
    pub map: Map,
    /// Equal scenes have equal hashes. No proof rests on the converse.
    pub hash: u64,
    /// The cells that differ from the level's start.
    pub changed: Cells,
}

impl Scene {
    /// The scene from which a search starts.
    pub fn of(game: &Game) -> Self {
        let (game, mut map) = (*game, Map::default());
        Size::CLASSIC
            .cells()
            .for_each(|pos| map.read(game.board(), Cell::at(pos)));
        map.update_sight();
        Self {
            game,
            map,
            hash: 0,
            changed: Cells::NONE,
        }
    }

    pub fn is_shown_by(&self, game: &Game) -> bool {
        TunnelFlags::of(game) == TunnelFlags::of(&self.game)
            && game.board().has_cells_of(self.game.board())
    }

    /// Whether driving over plain ground leaves the tunnel flags as they are.
    pub fn are_flags_settled(&self) -> bool {
        self.game.is_exit_blocked() == self.game.tank().waiting
    }

    /// How another game differs from this scene.
    pub fn change_to(&self, game: &Game) -> Change {
        let mut change = Change {
            cells: Cells::NONE,
            hash: TunnelFlags::of(&self.game).hash() ^ TunnelFlags::of(game).hash(),
        };
        game.board()
            .differences(self.game.board())
            .map(Cell::at)
            .for_each(|cell| {
                change.cells.insert(cell);
                change.hash ^= Fact::of(&self.game, cell).hash() ^ Fact::of(game, cell).hash();
            });
        change
    }

    /// Becomes the scene of a game that differs by `change`.
    pub fn apply(&mut self, change: &Change, game: &Game, start: &Self) {
        self.changed = self.changed_after(change, game, start);
        (self.game, self.hash) = (*game, self.hash ^ change.hash);
        change
            .cells
            .iter()
            .for_each(|cell| self.map.read(game.board(), cell));
        self.map.update_sight();
    }

    /// The snapshot of a game that differs by `change`.
    pub fn snapshot_after(&self, change: &Change, game: &Game, start: &Self) -> Snapshot {
        let changed = self.changed_after(change, game, start);
        let mut facts = Vec::with_capacity(changed.len() as usize);
        facts.extend(changed.iter().map(|cell| Fact::of(game, cell)));
        Snapshot {
            facts: facts.into(),
            flags: TunnelFlags::of(game),
        }
    }

    /// Becomes the scene of a snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot, start: &Self) {
        let mut game = start.game;
        for &Fact(cell, code) in &snapshot.facts {
            game.board_mut().set_code(cell.pos(), code);
        }
        game.set_exit_blocked(snapshot.flags.is_exit_blocked);
        game.tanks_mut()[0].waiting = snapshot.flags.is_tank_waiting;
        self.apply(&self.change_to(&game), &game, start);
    }

    fn changed_after(&self, change: &Change, game: &Game, start: &Self) -> Cells {
        let mut changed = self.changed;
        for cell in change.cells.iter() {
            changed.set(cell, Fact::of(game, cell) != Fact::of(&start.game, cell));
        }
        changed
    }
}

/// The difference between two scenes.
pub struct Change {
    pub cells: Cells,
    /// The same change has the same hash, whatever else is on the board.
    pub hash: u64,
}

/// The first keys that are worth a search of their own. An anti-tank that sees the tank's
/// starting cell fires at the first key, and terrain under the tank acts only after that key. Then
/// each key, a wait included, begins another game.
pub fn openings(start: &Scene) -> Vec<Option<Key>> {
    let mut waited = start.game;
    waited.tick(|| Some(Key::PAGE_UP), &mut ());
    if waited == start.game {
        return vec![None];
    }
    let arrows = Direction::ALL.map(Key::Arrow).into_iter();
    arrows.chain([Key::Fire, Key::PAGE_UP]).map(Some).collect()
}
