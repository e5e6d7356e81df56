//! The picture that chats and search engines show beside a link to the site.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lasertank::draw::{CellSize, CellView, Frame, Sprites};
use lasertank::formats::GraphicsSet;
use lasertank::rules::{Beam, BeamColour, Direction, Pos, Tile};

use super::SPRITE_SIDE;
use super::grid::Grid;
use super::palette::Picture;

/// What Open Graph recommends. The pages' tags state it too.
const WIDTH: usize = 1200;
const HEIGHT: usize = 630;

/// The middle of the board that `preview.txt` in `sources` lays out.
pub fn picture(sources: &Path, set: &GraphicsSet) -> Result<Picture> {
    let path = sources.join("preview.txt");
    let draw = || draw_board(&fs::read_to_string(&path)?, set);
    let board = draw().with_context(|| path.display().to_string())?;
    Ok(board.centred(WIDTH, HEIGHT, None))
}

fn draw_board(text: &str, set: &GraphicsSet) -> Result<Picture> {
    let sprites = Sprites::new(set, CellSize::Medium);
    let draw = |symbol| Ok(sprites.picture(view(symbol)?, Frame::default()));
    let draw_row = |line: &str| line.chars().map(draw).collect::<Result<Vec<_>>>();
    let rows = text.lines().map(draw_row).collect::<Result<Vec<_>>>()?;
    let columns = rows.first().map_or(0, Vec::len);
    ensure!(
        rows.iter().all(|row| row.len() == columns),
        "the rows differ in length"
    );
    let (width, height) = (columns * SPRITE_SIDE, rows.len() * SPRITE_SIDE);
    Ok(Grid::from_fn(width, height, |x, y| {
        let cell = rows[y / SPRITE_SIDE][x / SPRITE_SIDE].as_chunks().0;
        let [red, green, blue, _] = cell[y % SPRITE_SIDE * SPRITE_SIDE + x % SPRITE_SIDE];
        Some([red, green, blue])
    }))
}

/// A level's symbol, or `T` for a tank that faces east, or `-` for its beam.
fn view(symbol: char) -> Result<CellView> {
    let mut view = CellView::default();
    match symbol {
        'T' => view.tank = Some(Direction::East),
        '-' => {
            view.beam = Some(Beam {
                pos: Pos::default(),
                heading: Direction::East,
                entered: Direction::East,
                colour: BeamColour::Green,
            });
        }
        _ => {
            let tile = Tile::from_symbol(symbol);
            view = tile.with_context(|| format!("{symbol} is no tile"))?.into();
        }
    }
    Ok(view)
}
