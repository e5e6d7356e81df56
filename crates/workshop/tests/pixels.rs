//! Blasting, outlines and cells, pixel by pixel.

use lasertank::draw::{CellSize, CellView, Frame, Sprites};
use lasertank::editor::Document;
use lasertank::formats::{self, GraphicsSet};
use lasertank::rules::{Direction, Pos, Size, Tile};
use lasertank_workshop::level::{Brush, Level, tiles};
use lasertank_workshop::pixels::*;
use lasertank_workshop::rules::{Block, Debris, Flags, TileNumber, Workshop};

const GLOW: Pixel = [1, 2, 3, 255];

fn standard() -> GraphicsSet {
    GraphicsSet::read(include_bytes!("../../shell/assets/Standard.ltg")).unwrap()
}

/// A tile in which every pixel differs.
fn numbered() -> Cell {
    std::array::from_fn(|place| [(place % 32) as u8, (place / 32) as u8, 7, 255])
}

fn gone(tile: &Cell) -> Vec<[usize; 2]> {
    (0..1024)
        .filter(|&place| tile[place][3] == 0)
        .map(|place| [place % 32, place / 32])
        .collect()
}

#[test]
fn a_frame_is_the_tile_itself_less_ever_more_pixels() {
    let (art, tile) = (Art::new(&standard()), numbered());
    let mut before = Vec::new();
    for frame in 0..BLAST_FRAMES {
        for heading in Direction::ALL {
            let crumbled = crumble(&tile, &art.blast_mask(frame), heading);
            assert!(
                crumbled
                    .iter()
                    .zip(&tile)
                    .all(|(shown, own)| shown == own || shown[3] == 0),
                "the tile itself is never turned"
            );
        }
        let now = gone(&crumble(&tile, &art.blast_mask(frame), Direction::North));
        assert!(now.len() > before.len() && before.iter().all(|pixel| now.contains(pixel)));
        before = now;
    }
    assert!(before.len() > 950);
}

#[test]
fn the_first_bite_is_on_the_side_that_the_shot_strikes() {
    let mask = Art::new(&standard()).blast_mask(0);
    let middle = |heading| {
        let gone = gone(&crumble(&numbered(), &mask, heading));
        [0, 1].map(|axis| gone.iter().map(|pixel| pixel[axis]).sum::<usize>() / gone.len() * 3 / 32)
    };
    assert_eq!(Direction::ALL.map(middle), [[1, 2], [0, 1], [1, 0], [2, 1]]);
}

#[test]
fn growing_back_runs_the_masks_in_reverse() {
    let frames = |grows| [0.0, 0.3, 0.99, 1.0].map(|progress| blast_frame(progress, grows));
    assert_eq!((frames(false), frames(true)), ([0, 2, 7, 7], [7, 5, 0, 0]));
}

/// The outline is exactly the pixels outside the silhouette that lie within `thickness` of it.
fn assert_even_outline(silhouette: &Silhouette, thickness: usize) {
    let (outline, side) = (silhouette.outline(thickness, GLOW), silhouette.side());
    assert!(outline.pixels.contains(&GLOW));
    for (x, y) in (0..side * side).map(|place| (place % side, place / side)) {
        let near = |along: usize| along.saturating_sub(thickness)..=along + thickness;
        let is_close = near(x).any(|other_x| {
            near(y).any(|other_y| {
                silhouette.covers(other_x, other_y)
                    && x.abs_diff(other_x).pow(2) + y.abs_diff(other_y).pow(2) <= thickness.pow(2)
            })
        });
        assert_eq!(
            outline.pixels[y * side + x] == GLOW,
            is_close && !silhouette.covers(x, y),
            "at {x}, {y}"
        );
    }
}

#[test]
fn an_outline_is_equally_thick_all_round_after_any_turn_and_zoom() {
    let art = Art::new(&standard());
    for picture in [art.tank(Direction::East), art.sprite(Sprite::Hunter)] {
        for (radians, side) in [(0.0, 32), (0.6, 20), (2.5, 90)] {
            assert_even_outline(
                &Silhouette::of(&picture).transformed(radians, side, 4 + side / 4),
                4,
            );
        }
    }
}

#[test]
fn a_silhouette_turns_clockwise_and_scales() {
    let top_bar: Cell = std::array::from_fn(|place| if place < 64 { GLOW } else { [0; 4] });
    let turned = Silhouette::of(&top_bar).transformed(std::f64::consts::FRAC_PI_2, 64, 1);
    assert_eq!(
        [60, 61, 64, 65].map(|x| turned.covers(x, 30)),
        [false, true, true, false]
    );
}

/// A classic board looks as the library draws it, and blasting and outlines work from its set.
fn check_set(set: &GraphicsSet, name: &str) {
    let (art, sprites) = (Art::new(set), Sprites::new(set, CellSize::Medium));
    let level = Level::from_classic(&formats::Level::from_cells(std::array::from_fn(|place| {
        (place % 28) as u8
    })));
    let game = Workshop::start(&level);
    for pos in Size::CLASSIC.cells().take(32) {
        let expected = sprites.picture(CellView::of(&game, pos), Frame::ALL[1]);
        assert!(
            art.cell(&level, Look::of(&game, pos, Frame::ALL[1], false))
                .as_flattened()
                == expected,
            "{name} at {pos}"
        );
    }
    assert_even_outline(
        &Silhouette::of(&art.tank(Direction::North)).transformed(0.0, 32, 3),
        3,
    );
    assert_eq!(gone(&art.debris(&level, Debris::Bricks)).len(), 0, "{name}");
}

#[test]
fn the_built_in_set_gives_classic_cells_debris_and_an_outline() {
    check_set(&standard(), "Standard");
}

#[test]
#[ignore = "needs the corpus"]
fn every_set_of_the_corpus_gives_classic_cells_debris_and_an_outline() {
    let files = std::fs::read_dir(lasertank_corpus::path("corpus/tilesets"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let sets = files.filter(|path| path.extension().is_some_and(|extension| extension == "ltg"));
    let checked = sets.map(|path| {
        check_set(
            &GraphicsSet::read(&std::fs::read(&path).unwrap()).unwrap(),
            &path.to_string_lossy(),
        )
    });
    assert_eq!(checked.count(), 133);
}

#[test]
fn a_secret_block_is_a_wall_to_the_player_and_itself_to_the_author() {
    let (art, mut level, at, sand) = (
        Art::new(&standard()),
        Level::default(),
        Pos::new(0, 0),
        TileNumber::wrapping(79),
    );
    level.paint(at, Brush::Block(Block::new(sand, Flags::SECRET)));
    let shown = |reveals| {
        art.cell(
            &level,
            Look::of(&Workshop::start(&level), at, Frame::default(), reveals),
        )
    };
    assert!(shown(false) == art.tile(&level, tiles::WALL) && shown(true) == art.tile(&level, sand));
}

#[test]
fn a_picture_that_is_none_or_too_large_is_refused() {
    let mut huge = standard().sheet_bmp().to_vec();
    huge[18..22].copy_from_slice(&5000u32.to_le_bytes());
    assert!(Image::read(&huge).unwrap_err().contains("4096"));
    assert!(
        Image::read(b"GIF89a")
            .unwrap_err()
            .contains("not a BMP or PNG")
    );
    assert_eq!(
        Image::read(standard().sheet_bmp()).unwrap().tile(10, 0),
        [[0; 4]; 1024]
    );
}

/// The cell that some brushes make, as the player sees it and as the author does.
fn painted(brushes: &[Brush]) -> [Cell; 2] {
    let (art, mut level, at) = (Art::new(&standard()), Level::default(), Pos::new(0, 0));
    brushes.iter().for_each(|&brush| level.paint(at, brush));
    let game = Workshop::start(&level);
    [false, true].map(|reveals| art.cell(&level, Look::of(&game, at, Frame::default(), reveals)))
}

fn block(tile: u16, flags: Flags) -> Brush {
    Brush::Block(Block::new(TileNumber::wrapping(tile), flags))
}

#[test]
fn a_flag_stands_on_sand_without_its_grass_but_stays_hidden_under_a_wall() {
    let (flag, sand, wall) = (
        Brush::Tile(Tile::Flag),
        block(79, Flags::empty()),
        block(66, Flags::SOLID),
    );
    let [ground, on_grass, bare_sand, on_sand] =
        [&[][..], &[flag], &[sand], &[sand, flag]].map(|brushes| painted(brushes)[0]);
    let mut of_flag = 0;
    for place in 0..ground.len() {
        if on_grass[place] == ground[place] {
            assert_eq!(on_sand[place], bare_sand[place]);
        } else if on_sand[place] == on_grass[place] {
            of_flag += 1;
        }
    }
    assert!(of_flag > 200, "{of_flag}");
    assert!(painted(&[flag, wall])[0] == painted(&[wall])[0]);
}

#[test]
fn a_flag_takes_the_sand_beside_it_unless_there_is_grass_too() {
    let (flag, sand) = (Brush::Tile(Tile::Flag), block(79, Flags::empty()));
    let (art, mut level, at) = (Art::new(&standard()), Level::default(), Pos::new(0, 0));
    let shown = |level: &Level| {
        art.cell(
            level,
            Look::of(&Workshop::start(level), at, Frame::default(), false),
        )
    };
    level.paint(at, flag);
    level.paint(Pos::new(1, 0), sand);
    assert!(shown(&level) == painted(&[flag])[0]);
    level.paint(Pos::new(0, 1), Brush::Tile(Tile::Water));
    assert!(shown(&level) == painted(&[flag, sand])[0]);
}

#[test]
fn only_the_author_sees_what_is_under_a_block() {
    let wall = block(66, Flags::SOLID);
    let ([played, edited], [bare, _]) =
        (painted(&[Brush::Tile(Tile::Water), wall]), painted(&[wall]));
    assert!(played == bare && edited != bare);
}

#[test]
fn a_block_without_a_picture_looks_like_ground_only_to_the_player() {
    let [ground, _] = painted(&[]);
    for tile in [0, 500] {
        let [played, edited] = painted(&[block(tile, Flags::SOLID)]);
        assert!(played == ground && edited != ground);
    }
    let empty = Art::new(&standard()).brush_on_ground(&Level::default(), Brush::Block(Block::NONE));
    assert!(empty != ground);
}
