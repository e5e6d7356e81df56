//! The board's pixels, in the graphics set and size that are in use.

use lasertank::draw::{CellSize, CellView, Frame, Painter, Sprites};
use lasertank::formats::{Difficulty, GraphicsSet, Rating};
use lasertank::rules::{Game, Size};
use lasertank_shell::canvas::{BoardCanvases, built_in_graphics, picture};
use lasertank_shell::view::El;

/// The class that gives text a difficulty's colour.
pub fn difficulty_class(rating: Rating) -> String {
    let name = rating.difficulty().map_or("unrated", Difficulty::name);
    name.to_ascii_lowercase()
}

pub struct Screen {
    pub canvases: BoardCanvases,
    set: GraphicsSet,
    painter: Painter,
    /// Grows whenever the sprites change.
    version: u32,
}

impl Default for Screen {
    fn default() -> Self {
        let set = built_in_graphics();
        let painter = Painter::new(Sprites::new(&set, CellSize::Medium), Size::CLASSIC);
        let canvases = BoardCanvases::default();
        canvases.show_all(&painter);
        Self {
            canvases,
            set,
            painter,
            version: 0,
        }
    }
}

impl Screen {
    pub fn set(&self) -> &GraphicsSet {
        &self.set
    }

    pub fn version(&self) -> u64 {
        self.version.into()
    }

    pub fn use_set(&mut self, set: GraphicsSet) {
        self.set = set;
        self.rebuild(self.painter.sprites().cell_size());
    }

    pub fn use_size(&mut self, size: CellSize) {
        if size != self.painter.sprites().cell_size() {
            self.rebuild(size);
            self.canvases.show_all(&self.painter);
        }
    }

    fn rebuild(&mut self, size: CellSize) {
        self.painter = Painter::new(Sprites::new(&self.set, size), Size::CLASSIC);
        self.version += 1;
    }

    /// Brings the canvases up to date, and says whether anything on the board is animated.
    pub fn paint(&mut self, game: &Game, frame: Frame, crosshair: bool) -> bool {
        let damage = self.painter.paint(game, frame, crosshair);
        self.canvases.show(&self.painter, damage);
        self.painter.is_animated()
    }

    /// One cell as a picture of its own.
    pub fn cell_picture(&self, cell: CellView) -> El {
        let sprites = self.painter.sprites();
        picture(
            &sprites.picture(cell, Frame::default()),
            sprites.cell_size().pixels(),
        )
    }

    /// The board as it stands, as a picture of its own.
    pub fn board_picture(&self) -> El {
        let rgb = self.painter.to_rgb();
        let rgba: Vec<u8> = rgb
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX])
            .collect();
        picture(&rgba, self.painter.width())
    }
}
