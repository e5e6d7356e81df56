//! Crumbling, regrowing and explosions.

use lasertank::rules::{Board, Direction, Game, Pos};

use super::{Art, Cell, Sprite, blast_frame, crumble};
use crate::level::Level;
use crate::rules::{Debris, Event, Workshop};

/// Milliseconds.
type Time = f64;

const DURATION: Time = 400.0;
/// A chain of bombs across a large board shows only so many.
const MOST_AT_ONCE: usize = 120;

#[derive(Clone)]
enum Kind {
    Crumbling {
        tile: Box<Cell>,
        heading: Direction,
        grows: bool,
    },
    /// This many cells wide.
    Explosion(f64),
}

/// Those under way, each with its cell and start.
#[derive(Clone, Default)]
pub struct Effects(Vec<(Pos, Time, Kind)>);

impl Effects {
    /// Begins one for each event.
    pub fn start(&mut self, art: &Art, level: &Level, events: &[Event], now: Time) {
        let crumbling = |debris, heading, grows| Kind::Crumbling {
            tile: art.debris(level, debris).into(),
            heading,
            grows,
        };
        for &event in events
            .iter()
            .take(MOST_AT_ONCE.saturating_sub(self.0.len()))
        {
            let (pos, kind) = match event {
                Event::Blasted {
                    pos,
                    debris,
                    heading,
                } => (pos, crumbling(debris, heading, false)),
                Event::Regrew(pos) => (
                    pos,
                    crumbling(Debris::RegrowingBricks, Direction::South, true),
                ),
                Event::Exploded(pos) => (pos, Kind::Explosion(3.0)),
                Event::RoamerDied(pos) => (pos, Kind::Explosion(1.0)),
            };
            self.0.push((pos, now, kind));
        }
    }

    /// Call it before drawing a frame.
    pub fn drop_finished(&mut self, now: Time) {
        self.0.retain(|(_, start, _)| now - start < DURATION);
    }

    /// Whether none is under way.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For each of the board's cells, whether bricks are due there or not yet whole.
    pub fn sprouts(&self, game: &Game<Workshop>) -> Vec<bool> {
        let size = game.board().size();
        let due = game.rules().sprouts.iter().map(|&(pos, _)| pos);
        let growing = (self.0.iter())
            .filter(|(.., kind)| matches!(kind, Kind::Crumbling { grows: true, .. }))
            .map(|&(pos, ..)| pos);
        let mut sprouts = vec![false; size.area()];
        for pos in due.chain(growing).filter(|&pos| size.contains(pos)) {
            sprouts[size.index(pos)] = true;
        }
        sprouts
    }

    /// Those in view as they stand now, each with its cell and its width in cells.
    pub fn pictures(
        &self,
        art: &Art,
        now: Time,
        is_in_view: impl Fn(Pos) -> bool,
    ) -> impl Iterator<Item = (Pos, Cell, f64)> {
        let in_view = self.0.iter().filter(move |(pos, ..)| is_in_view(*pos));
        in_view.map(move |(pos, start, kind)| {
            let progress = (now - start) / DURATION;
            let (pixels, cells) = match kind {
                Kind::Crumbling {
                    tile,
                    heading,
                    grows,
                } => (
                    crumble(
                        tile,
                        &art.blast_mask(blast_frame(progress, *grows)),
                        *heading,
                    ),
                    1.0,
                ),
                Kind::Explosion(cells) => (
                    art.sprite(
                        Sprite::EXPLOSION[(progress * Sprite::EXPLOSION.len() as f64) as usize],
                    ),
                    *cells,
                ),
            };
            (*pos, pixels, cells)
        })
    }
}
