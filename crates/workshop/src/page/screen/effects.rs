//! Crumbling, regrowing and explosions.

use lasertank::rules::{Direction, Pos};
use lasertank_shell::frames::Time;

use super::pen::{Pen, cell_stamp, middle};
use crate::level::Level;
use crate::pixels::{Art, Cell, Sprite, blast_frame, crumble};
use crate::rules::{Debris, Event};

const DURATION: Time = 400.0;
/// A chain of bombs across a large board shows only so many.
const MOST_AT_ONCE: usize = 120;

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
#[derive(Default)]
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

    /// The cells whose bricks are not yet whole.
    pub fn growing(&self) -> Vec<Pos> {
        let growing = self
            .0
            .iter()
            .filter(|(.., kind)| matches!(kind, Kind::Crumbling { grows: true, .. }));
        growing.map(|(pos, ..)| *pos).collect()
    }

    /// Draws those in view as they stand now.
    pub fn draw(&self, pen: &Pen, art: &Art, now: Time) {
        for (pos, start, kind) in self.0.iter().filter(|(pos, ..)| pen.can_see(middle(*pos))) {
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
            pen.draw(&cell_stamp(&pixels), middle(*pos), cells, 0.0);
        }
    }
}
