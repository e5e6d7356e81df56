//! Keeping two layers of pixels in step with a game.

use super::art::ArtLook;
use super::layer::Layer;
use super::look::Look;
use super::shapes::Crosshair;
use super::sprites::bits;
use super::{Art, BLACK, CellSize, CellView, Frame, Pixel, Rect, Sprites, TRANSPARENT};
use crate::rules::{Board, Game, Pos, Ruleset, Size};

/// The bounds of the cells whose pixels a paint changed, or `None` for a layer that is as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    /// In [`Painter::base`].
    pub base: Option<Rect>,
    /// In [`Painter::objects`].
    pub objects: Option<Rect>,
}

/// A board's pixels. It remembers what each cell shows, and redraws only those that change.
#[derive(Clone)]
pub struct Painter {
    sprites: Sprites,
    size: Size,
    base: Layer,
    objects: Layer,
    /// `None` until the first paint.
    painted: Vec<Option<Look>>,
    /// What the cells marked with [`Look::of_art`] show. Empty until there is one.
    painted_art: Vec<Option<ArtLook>>,
}

impl Painter {
    /// A black board of `size` cells.
    pub fn new(sprites: Sprites, size: Size) -> Self {
        let pixels = |cells| usize::from(cells) * sprites.cell_size().pixels();
        let (width, height) = (pixels(size.columns), pixels(size.rows));
        Self {
            sprites,
            size,
            base: Layer::new(width, height, BLACK),
            objects: Layer::new(width, height, TRANSPARENT),
            painted: vec![None; size.area()],
            painted_art: Vec::new(),
        }
    }

    /// Brings the layers up to date, without allocating. `crosshair` adds the red bars that
    /// point out the tank as a level opens. The first paint reports all of both layers.
    ///
    /// # Panics
    ///
    /// If the game's board is not of the painter's size.
    pub fn paint<R: Ruleset>(&mut self, game: &Game<R>, frame: Frame, crosshair: bool) -> Damage {
        self.paint_cells(game, crosshair, |painter, pos, bars| {
            painter.show(pos, Look::new(CellView::of(game, pos), frame, bars));
        })
    }

    /// Like [`Self::paint`], with a ruleset's own floors, objects and tanks. It allocates once.
    ///
    /// # Panics
    ///
    /// If the game's board is not of the painter's size.
    pub fn paint_with<R: Ruleset>(
        &mut self,
        game: &Game<R>,
        frame: Frame,
        crosshair: bool,
        art: &dyn Art<R>,
    ) -> Damage {
        self.paint_cells(game, crosshair, |painter, pos, bars| {
            match ArtLook::new(art, game, pos, frame, bars) {
                Some(look) => painter.show_art(pos, look),
                None => painter.show(pos, Look::new(CellView::of(game, pos), frame, bars)),
            }
        })
    }

    fn paint_cells<R: Ruleset>(
        &mut self,
        game: &Game<R>,
        crosshair: bool,
        show: impl Fn(&mut Self, Pos, Option<Crosshair>),
    ) -> Damage {
        let size = self.size;
        assert!(game.board().size() == size, "the board has another size");
        for pos in size.cells() {
            let bars = match crosshair {
                true => Crosshair::at(pos, size, game.tanks()),
                false => None,
            };
            show(self, pos, bars);
        }
        Damage {
            base: self.base.damage.take(),
            objects: self.objects.damage.take(),
        }
    }

    fn show(&mut self, pos: Pos, look: Look) {
        let before = self.painted[self.size.index(pos)].replace(look);
        if before == Some(look) {
            return;
        }
        let cell = self.bounds(pos);
        if before.is_none_or(|before| before.base != look.base) {
            self.base.put(cell, self.sprites.tile(look.base));
        }
        if look.overlay.is_some() || before.is_some_and(|before| before.overlay.is_some()) {
            self.show_overlay(cell, look);
        }
    }

    fn show_overlay(&mut self, cell: Rect, look: Look) {
        let base = self.sprites.tile(look.base);
        let finished = &mut [TRANSPARENT; CellSize::Large.area()][..base.len()];
        if let Some(overlay) = look.overlay {
            finished.copy_from_slice(base);
            self.sprites.draw_over(finished, overlay);
            keep_differences(finished, base);
        }
        self.objects.put(cell, finished);
    }

    fn show_art(&mut self, pos: Pos, look: ArtLook) {
        self.painted_art.resize(self.size.area(), None);
        let (index, mark) = (self.size.index(pos), Look::of_art(look.is_animated));
        let was_marked = self.painted[index].replace(mark) == Some(mark);
        let before = self.painted_art[index].replace(look);
        if was_marked && before == Some(look) {
            return;
        }
        let (cell, area) = (self.bounds(pos), self.sprites.cell_size().area());
        let base = &mut [BLACK; CellSize::Large.area()][..area];
        look.draw_base(base, &self.sprites);
        self.base.put(cell, base);

        let finished = &mut [BLACK; CellSize::Large.area()][..area];
        finished.copy_from_slice(base);
        look.draw_overlay(finished, &self.sprites);
        keep_differences(finished, base);
        self.objects.put(cell, finished);
    }

    fn bounds(&self, pos: Pos) -> Rect {
        let side = self.sprites.cell_size().pixels();
        Rect {
            x: usize::from(pos.column) * side,
            y: usize::from(pos.row) * side,
            width: side,
            height: side,
        }
    }

    /// Whether the board last painted has a sprite that changes with the [`Frame`].
    pub fn is_animated(&self) -> bool {
        self.painted.iter().flatten().any(Look::is_animated)
    }

    /// The lower layer as RGBA bytes, row by row: the unmasked sprites and the tunnels' colours.
    /// It is opaque.
    pub fn base(&self) -> &[u8] {
        self.base.pixels.as_flattened()
    }

    /// The upper layer as RGBA bytes, row by row: the masked sprites, the beam and the
    /// crosshair. Each pixel is either opaque or transparent.
    pub fn objects(&self) -> &[u8] {
        self.objects.pixels.as_flattened()
    }

    /// The upper layer over the lower, as RGB bytes, row by row.
    pub fn to_rgb(&self) -> Vec<u8> {
        let layers = self.objects.pixels.iter().zip(&self.base.pixels);
        let shown = layers.map(|(&upper, &lower)| if upper == TRANSPARENT { lower } else { upper });
        let rgb: Vec<_> = shown.map(|[rgb @ .., _]| rgb).collect();
        rgb.into_flattened()
    }

    /// The layers' width in pixels.
    pub fn width(&self) -> usize {
        usize::from(self.size.columns) * self.sprites.cell_size().pixels()
    }

    /// The layers' height in pixels.
    pub fn height(&self) -> usize {
        usize::from(self.size.rows) * self.sprites.cell_size().pixels()
    }

    /// What it draws with.
    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }
}

/// The upper layer takes those pixels of a finished cell that differ from its base.
fn keep_differences(finished: &mut [Pixel], base: &[Pixel]) {
    for (pixel, &under) in finished.iter_mut().zip(base) {
        if bits(*pixel) == bits(under) {
            *pixel = TRANSPARENT;
        }
    }
}
