//! Composing cells from a graphics set, the Workshop's own art and a level's tiles.

use lasertank::draw::{CellSize, CellView, Frame, Sprites};
use lasertank::formats::GraphicsSet;
use lasertank::rules::{Board, Direction, Game, Object, Pos, Terrain};

use super::{ALPHA, Cell, Image, Pixel, TRANSPARENT, marks};
use crate::level::tiles::{self, SIDE};
use crate::level::{Brush, Extra, Level};
use crate::rules::{Block, Debris, Fixed, Flags, Habits, Thing, TileNumber, Workshop};

const OWN_ART: &[u8] = include_bytes!("../../../../www/workshop/art.png");
const STOCK_ROW: usize = 0;
const SPRITE_ROW: usize = 1;
const MASK_ROW: usize = 2;
const BLANK: Cell = [TRANSPARENT; SIDE * SIDE];

/// The Workshop's own sprites, in the order of its art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the thing of its name")]
pub enum Sprite {
    Bomb,
    RegrowingBricks,
    Sprout,
    Shield,
    Wanderer,
    Hunter,
    QuickHunter,
    Shadow,
    Spark,
    Fireball,
    Flames,
    Smoke,
}

impl Sprite {
    /// The frames of an explosion.
    pub(crate) const EXPLOSION: [Self; 4] =
        [Self::Spark, Self::Fireball, Self::Flames, Self::Smoke];

    /// A roamer looks like the ready kind that it is most like.
    pub(crate) fn of_roamer(habits: Habits) -> Self {
        match habits {
            _ if habits.intelligence < Fixed(Fixed::ONE.0 / 2) => Self::Wanderer,
            _ if habits.speed < Habits::QUICK_HUNTER.speed => Self::Hunter,
            _ => Self::QuickHunter,
        }
    }

    fn of_extra(extra: Extra) -> Self {
        match extra {
            Extra::Bomb => Self::Bomb,
            Extra::RegrowingBricks => Self::RegrowingBricks,
            Extra::Shield => Self::Shield,
        }
    }
}

/// Everything that decides a cell's pixels, roamers aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    view: CellView,
    frame: Frame,
    tile: Option<TileNumber>,
    is_floor: bool,
    /// The editor shows a block that has no picture, and what a block hides.
    reveals: bool,
    /// The new thing on it.
    pub sprite: Option<Sprite>,
}

impl Look {
    /// A cell of a game, but for any sprout. Unless it `reveals`, a secret block is a wall.
    pub fn of(game: &Game<Workshop>, pos: Pos, frame: Frame, reveals: bool) -> Self {
        let (mut view, block) = (CellView::of(game, pos), game.rules().blocks[pos]);
        view.beam
            .iter_mut()
            .for_each(|beam| beam.pos = Pos::default());
        let is_animated = matches!(
            view.terrain,
            Terrain::Flag | Terrain::Water | Terrain::Belt(_)
        ) || matches!(view.object, Some(Object::AntiTank(_)));
        let sprite = match game.board().object(pos) {
            Some(Object::Custom(Thing::Bomb)) => Some(Sprite::Bomb),
            Some(Object::Custom(Thing::RegrowingBricks)) => Some(Sprite::RegrowingBricks),
            _ => game.rules().shields[pos].then_some(Sprite::Shield),
        };
        let shown_block = match (view.terrain, block) {
            (Terrain::Flag, Block::NONE) => floor_around(game, pos).unwrap_or(block),
            _ => block,
        };
        Self {
            view,
            frame: if is_animated { frame } else { Frame::default() },
            tile: shown_tile(shown_block, reveals),
            is_floor: is_floor(shown_block),
            reveals: reveals && block != Block::NONE,
            sprite,
        }
    }
}

/// A block without flags, such as sand, only changes how its cell looks.
fn is_floor(block: Block) -> bool {
    block != Block::NONE && block.flags().is_empty()
}

/// The floor beside a cell, unless there is also bare ground. A flag stands on that, as its own
/// square of grass would be out of place.
fn floor_around(game: &Game<Workshop>, pos: Pos) -> Option<Block> {
    let (board, blocks) = (game.board(), &game.rules().blocks);
    let around = Direction::ALL.map(|way| blocks.size().step(pos, way));
    let around = || around.into_iter().flatten();
    let is_bare = |pos: Pos| {
        blocks[pos] == Block::NONE
            && board.terrain(pos) == Terrain::Ground
            && board.object(pos) != Some(Object::Solid)
    };
    let floor = around()
        .map(|pos| blocks[pos])
        .find(|&block| is_floor(block));
    floor.filter(|_| !around().any(is_bare))
}

/// Tile 0 is the empty one, and shows whatever the cell has.
fn shown_tile(block: Block, reveals: bool) -> Option<TileNumber> {
    match block.has(Flags::SECRET) && !reveals {
        true => Some(tiles::WALL),
        false => Some(block.tile()).filter(|tile| tile.get() != 0),
    }
}

/// All the pictures that do not belong to a level.
#[derive(Clone)]
pub struct Art {
    sprites: Sprites,
    own: Image,
}

impl Art {
    /// The Workshop's art beside a graphics set.
    pub fn new(set: &GraphicsSet) -> Self {
        Self {
            sprites: Sprites::new(set, CellSize::Medium),
            own: Image::read(OWN_ART).expect("the built-in art is a PNG"),
        }
    }

    /// The graphics set's sprites.
    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    /// One of the Workshop's sprites.
    pub fn sprite(&self, sprite: Sprite) -> Cell {
        self.own.tile(sprite as usize, SPRITE_ROW)
    }

    /// One of the masks through which everything crumbles.
    pub fn blast_mask(&self, frame: usize) -> Cell {
        self.own.tile(frame, MASK_ROW)
    }

    /// A tile of a level's sheet.
    pub fn tile(&self, level: &Level, tile: TileNumber) -> Cell {
        match (level.pictures.get(&tile), tiles::stock_place(tile)) {
            _ if tile.follows_graphics() => {
                cut_out(|pixels| self.sprites.draw_sheet_tile(pixels, tile.get() as u8))
            }
            (Some(own), _) => **own,
            (None, Some(place)) => self.own.tile(place, STOCK_ROW),
            (None, None) => BLANK,
        }
    }

    /// A whole cell, opaque: floor, block, new thing, then the original's object, beam and tank.
    pub fn cell(&self, level: &Level, look: Look) -> Cell {
        let mut pixels = self.floor(look.view, look.frame);
        if look.tile.is_some() || look.reveals {
            self.lay_block(&mut pixels, level, look);
        }
        if let Some(sprite) = look.sprite {
            blend(&mut pixels, &self.sprite(sprite));
        }
        self.sprites.draw_on(&mut pixels, look.view, look.frame);
        pixels
    }

    /// Draws a cell's block on `pixels`, which hold its floor.
    fn lay_block(&self, pixels: &mut Cell, level: &Level, look: Look) {
        let (floor, ground) = (*pixels, self.brush(level, Brush::Erase));
        let picture = look.tile.map_or(BLANK, |tile| self.tile(level, tile));
        blend(pixels, &picture);
        if look.is_floor && look.view.terrain == Terrain::Flag {
            blend(pixels, &marks::without_ground(&floor, &ground));
        } else if look.reveals && floor != ground && marks::hides_most(&picture) {
            blend(pixels, &marks::inset(&floor));
        }
        if look.reveals && marks::is_invisible(&picture) {
            blend(pixels, &marks::no_picture());
        }
    }

    /// The cell without what [`Sprites::draw_on`] adds. Bricks and the like fill their cell.
    fn floor(&self, view: CellView, frame: Frame) -> Cell {
        let fills_cell = |object: &Object| {
            matches!(
                object,
                Object::Solid | Object::Bricks | Object::Crystal | Object::Rotary(_)
            )
        };
        let object = view.object.filter(fills_cell);
        let picture = self.sprites.picture(
            CellView {
                object,
                tank: None,
                beam: view.beam.filter(|_| object.is_some()),
                ..view
            },
            frame,
        );
        std::array::from_fn(|place| picture.as_chunks().0[place])
    }

    /// The tank alone, cut out by the graphics set's own mask.
    pub fn tank(&self, facing: Direction) -> Cell {
        self.masked(CellView {
            tank: Some(facing),
            ..CellView::default()
        })
    }

    fn masked(&self, view: CellView) -> Cell {
        cut_out(|pixels| self.sprites.draw_on(pixels, view, Frame::default()))
    }

    /// What is left to crumble.
    pub fn debris(&self, level: &Level, debris: Debris) -> Cell {
        match debris {
            Debris::Block(block) => {
                shown_tile(block, false).map_or(BLANK, |tile| self.tile(level, tile))
            }
            Debris::Bricks => self.floor(
                CellView {
                    object: Some(Object::Bricks),
                    ..CellView::default()
                },
                Frame::default(),
            ),
            Debris::RegrowingBricks => self.sprite(Sprite::RegrowingBricks),
        }
    }

    /// What a brush paints, with nothing round it where it does not fill its cell.
    pub fn brush(&self, level: &Level, brush: Brush) -> Cell {
        match brush {
            Brush::Erase => self.floor(CellView::default(), Frame::default()),
            Brush::Tank => self.tank(Direction::North),
            Brush::Tile(tile) => match self.masked(tile.into()) {
                empty if marks::is_invisible(&empty) => self.cell(
                    level,
                    Look {
                        view: tile.into(),
                        ..Look::default()
                    },
                ),
                object => object,
            },
            Brush::Extra(extra) => self.sprite(Sprite::of_extra(extra)),
            Brush::Block(block) => shown_tile(block, true)
                .map(|tile| self.tile(level, tile))
                .filter(|picture| !marks::is_invisible(picture))
                .unwrap_or_else(marks::no_picture),
            Brush::Roamer(habits) => self.sprite(Sprite::of_roamer(habits)),
        }
    }

    /// That, on ground.
    pub fn brush_on_ground(&self, level: &Level, brush: Brush) -> Cell {
        let mut pixels = self.brush(level, Brush::Erase);
        blend(&mut pixels, &self.brush(level, brush));
        pixels
    }
}

/// A sprite with alpha, from any set's AND and OR: it covers the pixels at which it hides most
/// of the difference between a black background and a white one.
fn cut_out(draw: impl Fn(&mut [Pixel])) -> Cell {
    let [on_black, on_white] = [0, u8::MAX].map(|shade| {
        let mut pixels = [[shade, shade, shade, u8::MAX]; SIDE * SIDE];
        draw(&mut pixels);
        pixels
    });
    let brightness = |pixel: Pixel| {
        pixel[..ALPHA]
            .iter()
            .map(|&part| i32::from(part))
            .sum::<i32>()
    };
    let half = brightness([u8::MAX; 4]) / 2;
    std::array::from_fn(|place| {
        if brightness(on_white[place]) - brightness(on_black[place]) <= half {
            on_black[place]
        } else {
            TRANSPARENT
        }
    })
}

fn blend(under: &mut Cell, over: &Cell) {
    for (under, &over) in under.iter_mut().zip(over) {
        blend_pixel(under, over);
    }
}

pub(super) fn blend_pixel(under: &mut Pixel, over: Pixel) {
    let (alpha, full) = (u16::from(over[ALPHA]), u16::from(u8::MAX));
    for part in 0..ALPHA {
        under[part] = ((u16::from(over[part]) * alpha + u16::from(under[part]) * (full - alpha))
            / full) as u8;
    }
}
