//! What decides a cell's pixels.

use super::Frame;
use super::shapes::{Crosshair, Ray};
use super::sprite::{Cover, Sprite};
use crate::rules::{Beam, Board, Direction, Game, Object, Pos, Ruleset, Terrain, Tile};

/// Everything that one cell shows. The default is bare ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellView {
    /// Its floor.
    pub terrain: Terrain,
    /// What stands on it.
    pub object: Option<Object>,
    /// The way its tank faces, if it has one.
    pub tank: Option<Direction>,
    /// The beam, if it is here. Its `pos` plays no part.
    pub beam: Option<Beam>,
}

impl CellView {
    /// A cell of a game. A ruleset's custom objects are left out: its [`Art`](super::Art) has them.
    pub fn of<R: Ruleset>(game: &Game<R>, pos: Pos) -> Self {
        let board = game.board();
        Self {
            terrain: board.terrain(pos),
            object: board.object(pos).and_then(|object| object.convert().ok()),
            tank: game.tank_at(pos).map(|tank| game.tanks()[tank].facing),
            beam: game.beam().filter(|beam| beam.pos == pos),
        }
    }
}

impl From<Tile> for CellView {
    fn from(tile: Tile) -> Self {
        Self {
            terrain: tile.terrain(),
            object: tile.object(),
            ..Self::default()
        }
    }
}

/// A cell as the steps that draw it. Equal looks have equal pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Look {
    pub base: Sprite,
    /// `None` for most cells, which then need no work pixel by pixel.
    pub overlay: Option<Overlay>,
}

/// What goes over a cell's base, in the order of drawing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Overlay {
    pub tunnel_mouth: Option<Sprite>,
    pub object: Option<Sprite>,
    pub beam: Option<Ray>,
    pub tank: Option<Sprite>,
    pub crosshair: Option<Crosshair>,
}

impl Look {
    pub fn new(view: CellView, frame: Frame, crosshair: Option<Crosshair>) -> Self {
        let mut base = Sprite::terrain(view.terrain, frame);
        let mut overlay = Overlay {
            tunnel_mouth: matches!(view.terrain, Terrain::Tunnel(_))
                .then_some(Sprite::TUNNEL_MOUTH),
            object: None,
            beam: view.beam.map(Ray::from),
            tank: view.tank.map(Sprite::tank),
            crosshair,
        };
        if let Some(object) = view.object {
            match Sprite::object(object, view.beam.map(|beam| beam.colour), frame) {
                Cover::Whole(sprite) => (base, overlay.tunnel_mouth) = (sprite, None),
                Cover::Masked(sprite) => overlay.object = Some(sprite),
            }
        }
        let overlay = (overlay != Overlay::default()).then_some(overlay);
        Self { base, overlay }
    }

    /// Stands for a cell drawn with a ruleset's own pictures. No other look equals it, so both
    /// layers are redrawn when the cell is next shown without them.
    pub fn of_art(is_animated: bool) -> Self {
        Self {
            base: match is_animated {
                true => Sprite::ANIMATED_ART,
                false => Sprite::ART,
            },
            overlay: Some(Overlay::default()),
        }
    }

    pub fn is_animated(&self) -> bool {
        let object = self.overlay.and_then(|overlay| overlay.object);
        self.base.is_animated() || object.is_some_and(Sprite::is_animated)
    }
}
