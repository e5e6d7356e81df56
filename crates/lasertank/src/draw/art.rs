//! The hook through which a ruleset draws what the original does not have.

use super::look::{Look, Overlay};
use super::shapes::Crosshair;
use super::sprite::{Cover, Sprite};
use super::{CellView, Frame, Picture, Pixel, Sprites};
use crate::rules::{Game, Pos, Ruleset};

/// A ruleset's own pictures, for [`Painter::paint_with`](super::Painter::paint_with).
///
/// A cell is drawn in the order terrain, floor, object, beam, tank. Each method is asked at every
/// paint, and `None` leaves its part as the original draws it. `()` has no pictures.
///
/// ```
/// use lasertank::draw::{Art, Picture};
/// use lasertank::rules::{Board, Classic, Game, Object, Pos};
///
/// const BALL: Picture = Picture::text(
///     ".rr.
///      rwrr
///      rrrr
///      .rr.",
///     &[('r', 0xcc_2200), ('w', 0xff_ffff)],
/// );
///
/// struct Balls;
///
/// impl Art<Classic> for Balls {
///     fn object(&self, game: &Game, pos: Pos) -> Option<Picture> {
///         (game.board().object(pos) == Some(Object::Block)).then_some(BALL)
///     }
/// }
/// ```
pub trait Art<R: Ruleset> {
    /// What lies on a cell's terrain, under everything else.
    fn floor(&self, game: &Game<R>, pos: Pos) -> Option<Picture> {
        let _ = (game, pos);
        None
    }

    /// What stands on a cell, in place of any of the original's objects there. It is asked of
    /// empty cells too.
    fn object(&self, game: &Game<R>, pos: Pos) -> Option<Picture> {
        let _ = (game, pos);
        None
    }

    /// One of [`Game::tanks`], facing north. The painter turns it.
    fn tank(&self, game: &Game<R>, tank: usize) -> Option<Picture> {
        let _ = (game, tank);
        None
    }
}

impl<R: Ruleset> Art<R> for () {}

/// A cell with at least one picture from an [`Art`]. Equal ones have equal pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ArtLook {
    /// The parts that the pictures do not replace.
    classic: Look,
    floor: Option<Picture>,
    object: Option<Picture>,
    tank: Option<Picture>,
    pub is_animated: bool,
}

impl ArtLook {
    /// `None` if the art has nothing for this cell.
    pub fn new<R: Ruleset>(
        art: &dyn Art<R>,
        game: &Game<R>,
        pos: Pos,
        frame: Frame,
        crosshair: Option<Crosshair>,
    ) -> Option<Self> {
        let turned = |tank| Some(art.tank(game, tank)?.turned(game.tanks()[tank].facing));
        let tank = game.tank_at(pos).and_then(turned);
        let (floor, object) = (art.floor(game, pos), art.object(game, pos));
        floor.or(object).or(tank)?;

        let mut view = CellView::of(game, pos);
        view.object = view.object.filter(|_| object.is_none());
        view.tank = view.tank.filter(|_| tank.is_none());
        let hides_floor = |object| matches!(Sprite::object(object, None, frame), Cover::Whole(_));
        let floor = floor.filter(|_| !view.object.is_some_and(hides_floor));

        let classic = Look::new(view, frame, crosshair);
        let mut pictures = [floor, object, tank].into_iter().flatten();
        let still = |picture: Option<Picture>| picture.map(|picture| picture.at(frame));
        Some(Self {
            classic,
            floor: still(floor),
            object: still(object),
            tank: still(tank),
            is_animated: classic.is_animated() || pictures.any(Picture::is_animated),
        })
    }

    /// Fills a cell's pixels with its terrain and floor.
    pub fn draw_base(&self, pixels: &mut [Pixel], sprites: &Sprites) {
        pixels.copy_from_slice(sprites.tile(self.classic.base));
        let terrain = Overlay {
            tunnel_mouth: self.classic.overlay.and_then(|all| all.tunnel_mouth),
            ..Overlay::default()
        };
        draw(pixels, sprites, terrain, self.floor);
    }

    /// Draws the rest on pixels that hold the base.
    pub fn draw_overlay(&self, pixels: &mut [Pixel], sprites: &Sprites) {
        let (all, nothing) = (self.classic.overlay.unwrap_or_default(), Overlay::default());
        let under_tank = Overlay {
            tunnel_mouth: None,
            crosshair: None,
            ..all
        };
        let over_tank = Overlay {
            crosshair: all.crosshair,
            ..nothing
        };
        draw(pixels, sprites, nothing, self.object);
        draw(pixels, sprites, under_tank, self.tank);
        draw(pixels, sprites, over_tank, None);
    }
}

fn draw(pixels: &mut [Pixel], sprites: &Sprites, first: Overlay, then: Option<Picture>) {
    sprites.draw_over(pixels, first);
    if let Some(picture) = then {
        picture.draw(pixels, sprites.cell_size().pixels());
    }
}
