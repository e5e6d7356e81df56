//! What a GIF shows of a game.

use crate::draw::look::Look;
use crate::draw::{CellSize, CellView, Frame, Sprites};
use crate::rules::{Classic, Game, Pos, Ruleset, Size};

/// Draws a game tick after tick, as a grid of cells.
pub trait Scene<R: Ruleset> {
    /// The picture's columns and rows, which need not be all of the board's.
    fn size(&self) -> Size;

    /// How large each cell is.
    fn cell_size(&self) -> CellSize;

    /// Gives `put` the opaque RGBA pixels of each cell that may have changed since the last call,
    /// and at first of all cells. The calls are a tick apart, and `events` are those of that tick.
    fn draw(
        &mut self,
        game: &Game<R>,
        frame: Frame,
        events: &[R::Event],
        put: &mut dyn FnMut(Pos, &[[u8; 4]]),
    );

    /// Whether the picture will change even if the game does not, as while an explosion fades.
    fn is_changing(&self) -> bool {
        false
    }
}

/// A classic board, with the pixels that a [`Painter`](crate::draw::Painter) gives it.
#[derive(Clone)]
pub struct ClassicScene<'a> {
    sprites: &'a Sprites,
    drawn: Vec<Option<Look>>,
}

impl<'a> ClassicScene<'a> {
    /// A scene that has drawn nothing yet.
    pub fn new(sprites: &'a Sprites) -> Self {
        let drawn = vec![None; Size::CLASSIC.area()];
        Self { sprites, drawn }
    }
}

impl Scene<Classic> for ClassicScene<'_> {
    fn size(&self) -> Size {
        Size::CLASSIC
    }

    fn cell_size(&self) -> CellSize {
        self.sprites.cell_size()
    }

    fn draw(
        &mut self,
        game: &Game,
        frame: Frame,
        _: &[<Classic as Ruleset>::Event],
        put: &mut dyn FnMut(Pos, &[[u8; 4]]),
    ) {
        for (pos, drawn) in Size::CLASSIC.cells().zip(&mut self.drawn) {
            let view = CellView::of(game, pos);
            let look = Look::new(view, frame, None);
            if drawn.replace(look) != Some(look) {
                put(pos, self.sprites.picture(view, frame).as_chunks().0);
            }
        }
    }
}
