//! The position that a search starts from.

use std::ops::Range;

use lasertank::rules::{Game, Key, Layout, Outcome, Pos, Replay, Size, Tile, Verdict};
use lasertank::session::Click;
use lasertank_solver::Solution;
use serde::{Deserialize, Serialize};

use super::member::{codes_of, keys_of};

/// The ticks that the page spends on one replay. It is beyond real games.
const MOST_TICKS: u64 = 20_000_000;

/// A game on a classic level that is at rest, and can go on.
pub struct Position {
    pub(super) layout: Layout,
    pub(super) keys: Vec<Key>,
    pub(super) game: Game,
    /// On screen, the last key has not had all its effects yet.
    pub(super) is_ahead_of_screen: bool,
}

/// Why there is nothing to search. It displays as the answer to the player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Settled {
    #[error("This game is won: no further key is needed.")]
    Won,
    #[error("This game is lost: no key can save the tank. Undo, and ask again.")]
    Lost,
    #[error("This game is lost: the ride never ends, so no key is taken. Undo, and ask again.")]
    Endless,
    #[error("There is no telling: this ride goes on for too long to follow.")]
    TooLong,
}

/// A position as a worker gets it. Unlike a level's bytes, it has room for a tile under the tank.
#[derive(Serialize, Deserialize)]
pub(super) struct PositionMessage {
    tank_column: u8,
    tank_row: u8,
    /// Row by row.
    symbols: Vec<char>,
    key_codes: Vec<u8>,
}

impl Position {
    /// A level's start.
    pub fn start(layout: &Layout) -> Self {
        Self {
            layout: layout.clone(),
            keys: Vec::new(),
            game: Game::new(layout),
            is_ahead_of_screen: false,
        }
    }

    /// Where the keys come to rest. No key is taken before that, so nothing is lost by waiting.
    pub fn after(layout: &Layout, keys: &[Key], is_moving: bool) -> Result<Self, Settled> {
        if keys.is_empty() {
            return Ok(Self::start(layout));
        }
        let mut replay = Replay::new(Game::new(layout), keys);
        match replay.run(MOST_TICKS).ok_or(Settled::TooLong)? {
            Verdict::Ended(Outcome::Won) => Err(Settled::Won),
            Verdict::Ended(Outcome::Lost(_)) => Err(Settled::Lost),
            Verdict::Endless => Err(Settled::Endless),
            Verdict::Idle => Ok(Self {
                layout: layout.clone(),
                keys: keys.to_vec(),
                game: *replay.game(),
                is_ahead_of_screen: is_moving,
            }),
        }
    }

    /// The best way from here that joins a win of the level, where that has the same board. A
    /// player who follows a nudge hardly ever presses just the keys of its route.
    pub(super) fn continued_as(&self, win: &[Key]) -> Option<Solution> {
        if self.keys.is_empty() {
            return Solution::replayed(self.game, win.to_vec());
        }
        let (mut game, mut on_same_board, mut on_same_cell) = (Game::new(&self.layout), None, None);
        for (index, key) in win.chunks(1).enumerate() {
            if game.board().has_cells_of(self.game.board()) {
                on_same_board = Some((index, game));
                if game.tank().pos == self.game.tank().pos {
                    on_same_cell = on_same_board;
                }
            }
            game = played(game, key);
        }
        let joined = |(index, there): (usize, Game)| {
            let keys = [&self.way_to(&there)?, &win[index..]].concat();
            Solution::replayed(self.game, keys)
        };
        let ways = [on_same_cell, on_same_board].into_iter().flatten();
        ways.filter_map(joined).min_by_key(|it| it.score)
    }

    /// The keys that should put the tank as it is in another game.
    fn way_to(&self, there: &Game) -> Option<Vec<Key>> {
        let goal = there.tank();
        let mut keys = match goal.pos == self.game.tank().pos {
            true => Vec::new(),
            false => Click::Drive(goal.pos).keys(&self.game)?,
        };
        if played(self.game, &keys).tank().facing != goal.facing {
            keys.push(Key::Arrow(goal.facing));
        }
        Some(keys)
    }

    pub(super) fn to_message(&self) -> PositionMessage {
        let layout = &self.layout;
        PositionMessage {
            tank_column: layout.tank.column,
            tank_row: layout.tank.row,
            symbols: Vec::from_iter(Size::CLASSIC.cells().map(|pos| layout[pos].symbol())),
            key_codes: codes_of(&self.keys),
        }
    }

    pub(super) fn from_message(message: &PositionMessage) -> Option<Self> {
        let mut layout = Layout::default();
        layout.tank = Pos::new(message.tank_column, message.tank_row);
        for (pos, &symbol) in Size::CLASSIC.cells().zip(&message.symbols) {
            layout[pos] = Tile::from_symbol(symbol)?;
        }
        Self::after(&layout, &keys_of(&message.key_codes), false).ok()
    }
}

fn played(game: Game, keys: &[Key]) -> Game {
    let mut replay = Replay::new(game, keys);
    replay.run(MOST_TICKS);
    *replay.game()
}

/// The cells that the tank passes during a stretch of a win's keys, rides included.
pub fn trail(start: &Game, keys: &[Key], stretch: Range<usize>) -> Vec<Pos> {
    let game = played(*start, &keys[..stretch.start]);
    let (mut cells, mut replay) = (vec![game.tank().pos], Replay::new(game, &keys[stretch]));
    loop {
        let verdict = replay.run(1);
        let pos = replay.game().tank().pos;
        if cells.last() != Some(&pos) {
            cells.push(pos);
        }
        if verdict.is_some() {
            return cells;
        }
    }
}
