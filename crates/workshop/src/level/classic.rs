//! To and from the original's levels.

use std::sync::Arc;

use lasertank::editor::{Draft, TextField};
use lasertank::formats;
use lasertank::rules::{Grid, Layout, Size, Tile};

use super::{Extra, Level, Spot};
use crate::rules::Block;

const DEFAULT_TURNS: u16 = 10;

/// What keeps a level from being one of the original's, a sentence each.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Obstacles(pub Vec<String>);

impl Level {
    /// A classic level, which plays exactly as it does in the classic game.
    pub fn from_classic(level: &formats::Level) -> Self {
        let layout = level.layout();
        Self {
            name: level.name.to_string(),
            author: level.author.to_string(),
            rule: String::new(),
            hint: level.hint_text(),
            difficulty: level.rating.difficulty(),
            spots: Grid::from_fn(Size::CLASSIC, |pos| Spot {
                tile: layout[pos],
                ..Spot::default()
            }),
            tank: layout.tank,
            roamers: Vec::new(),
            seed: 1,
            regrow_turns: DEFAULT_TURNS,
            shield_turns: DEFAULT_TURNS,
            defaults: Arc::default(),
            pictures: Arc::default(),
            replays: Arc::default(),
        }
    }

    /// The level for the classic game.
    ///
    /// # Errors
    /// With everything that stands in the way.
    pub fn to_classic(&self) -> Result<formats::Level, Obstacles> {
        let (layout, mut obstacles) = match self.classic_board() {
            Ok(layout) => (layout, Vec::new()),
            Err(Obstacles(obstacles)) => (Layout::default(), obstacles),
        };
        // The original's file has one byte for the tank's cell.
        if self.spots[self.tank].tile != Tile::Ground {
            obstacles.push(format!("Its tank is not on plain ground at {}.", self.tank));
        }
        let rating = self.difficulty.map(Into::into).unwrap_or_default();
        let draft = Draft {
            layout,
            name: self.name.clone(),
            author: self.author.clone(),
            hint: self.classic_hint(),
            rating,
            lineage: 0,
        };
        match draft.to_level(&formats::Level::default()) {
            Ok(level) if obstacles.is_empty() => return Ok(level),
            Ok(_) => {}
            Err(error) if error.field == TextField::Hint && !self.rule.is_empty() => {
                obstacles.push(format!("Rule and Hint together: {}", error.cause))
            }
            Err(error) => obstacles.push(error.to_string()),
        }
        Err(Obstacles(obstacles))
    }

    /// The original's file has one text for both the rule and the hint.
    fn classic_hint(&self) -> String {
        let texts = [self.rule.as_str(), self.hint.as_str()];
        Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty())).join("\n")
    }

    /// Its board for the classic game.
    ///
    /// # Errors
    /// With everything on it that is new.
    pub fn classic_board(&self) -> Result<Layout, Obstacles> {
        let (obstacles, mut layout) = (self.new_things(), Layout::default());
        if !obstacles.is_empty() {
            return Err(Obstacles(obstacles));
        }
        Size::CLASSIC
            .cells()
            .for_each(|pos| layout[pos] = self.spots[pos].tile);
        layout.tank = self.tank;
        Ok(layout)
    }

    fn new_things(&self) -> Vec<String> {
        let Size { columns, rows } = self.size();
        let first =
            |is_it: &dyn Fn(Spot) -> bool| self.size().cells().find(|&pos| is_it(self.spots[pos]));
        let extra = |extra| first(&|spot| spot.extra == Some(extra));
        let found = [
            ("a block", first(&|spot| spot.block != Block::NONE)),
            ("a bomb", extra(Extra::Bomb)),
            ("regrowing bricks", extra(Extra::RegrowingBricks)),
            ("a shield", extra(Extra::Shield)),
            ("a roamer", self.roamers.first().map(|spawn| spawn.at)),
        ];
        let size = (self.size() != Size::CLASSIC)
            .then(|| format!("It is {columns} x {rows}, not 16 x 16."));
        size.into_iter()
            .chain(
                found
                    .iter()
                    .filter_map(|(what, at)| Some(format!("It has {what} at {}.", (*at)?))),
            )
            .collect()
    }
}
