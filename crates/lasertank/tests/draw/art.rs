//! A ruleset's own pictures: their scaling, their order and the redrawing of what changes.

use lasertank::draw::{Art, CellSize, Damage, Frame, Painter, Picture};
use lasertank::rules::{Board, Classic, Game, Object, Pos, Size};

use crate::noise::{self, GREEN, RED, Rgb};
use crate::support::{after_ticks, game};

const BLUE: Rgb = [0, 0, 255];
const WHITE: Rgb = [255; 3];
const PALETTE: &[(char, u32)] = &[('r', 0xff_0000), ('b', 0x00_00ff), ('w', 0xff_ffff)];
const ALL_RED: Picture = Picture::text("r", PALETTE);
const ALL_BLUE: Picture = Picture::text("b", PALETTE);
const A1: Pos = Pos::new(0, 0);

/// Pictures for the top left cell, and for the tank.
#[derive(Default)]
struct Corner {
    floor: Option<Picture>,
    object: Option<Picture>,
    tank: Option<Picture>,
}

impl Art<Classic> for Corner {
    fn floor(&self, _: &Game, pos: Pos) -> Option<Picture> {
        self.floor.filter(|_| pos == A1)
    }

    fn object(&self, _: &Game, pos: Pos) -> Option<Picture> {
        self.object.filter(|_| pos == A1)
    }

    fn tank(&self, _: &Game, _: usize) -> Option<Picture> {
        self.tank
    }
}

fn floor(picture: Picture) -> Corner {
    Corner {
        floor: Some(picture),
        ..Corner::default()
    }
}

fn object(picture: Picture) -> Corner {
    Corner {
        object: Some(picture),
        ..Corner::default()
    }
}

fn painted(game: &Game, size: CellSize, art: &dyn Art<Classic>) -> Painter {
    let mut painter = Painter::new(noise::sprites(size), Size::CLASSIC);
    painter.paint_with(game, Frame::default(), false, art);
    painter
}

fn pixels<const N: usize>(painter: &Painter, places: [(usize, usize); N]) -> [Rgb; N] {
    let rgb = painter.to_rgb();
    places.map(|(x, y)| rgb.as_chunks().0[y * painter.width() + x])
}

#[test]
fn text_and_bytes_are_stretched_over_a_cell_of_any_size() {
    let text = Picture::text("\n  rb\n  w.\n", PALETTE);
    let bytes = &[
        255, 0, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255, 9, 9, 9, 0,
    ];
    for size in CellSize::ALL {
        let (game, half) = (game(". T"), size.pixels() / 2);
        let middle = [(half - 1, half - 1), (half, 0), (0, half), (half, half)];
        let [.., ground] = pixels(&painted(&game, size, &()), middle);
        for picture in [text, Picture::rgba(2, bytes)] {
            let shown = pixels(&painted(&game, size, &object(picture)), middle);
            assert_eq!(shown, [RED, BLUE, WHITE, ground]);
        }
    }
}

#[test]
fn a_translucent_object_is_blended_with_its_floor() {
    let art = Corner {
        object: Some(Picture::rgba(1, &[0, 0, 255, 51])),
        ..floor(ALL_RED)
    };
    let painter = painted(&game(". T"), CellSize::Medium, &art);
    assert_eq!(painter.base()[..4], [255, 0, 0, 255]);
    assert_eq!(painter.objects()[..4], [204, 0, 51, 255]);
}

#[test]
fn the_beam_is_over_the_object_and_the_turned_tank_over_the_floor() {
    let art = Corner {
        tank: Some(Picture::text("w.  ..", PALETTE)),
        object: Some(Picture::text("..  bb", PALETTE)),
        ..floor(ALL_RED)
    };
    let lit = after_ticks(game(".\nT"), "F", 1);
    let painter = painted(&lit, CellSize::Medium, &art);
    let shown = pixels(&painter, [(0, 0), (0, 31), (16, 28)]);
    assert_eq!(shown, [RED, BLUE, GREEN]);

    let painter = painted(&after_ticks(game("T"), "R", 1), CellSize::Medium, &art);
    let shown = pixels(&painter, [(8, 8), (24, 8), (24, 24)]);
    assert_eq!(shown, [RED, WHITE, BLUE]);
}

#[test]
fn a_floor_covers_a_tunnel_and_is_hidden_by_a_solid() {
    let shown = |map, art: &dyn Art<Classic>| {
        pixels(&painted(&game(map), CellSize::Medium, art), [(16, 16)])
    };
    assert_eq!(shown("0 T", &floor(ALL_BLUE)), [BLUE]);
    assert_eq!(shown("# T", &floor(ALL_BLUE)), shown("# T", &()));
}

#[test]
fn only_a_change_of_picture_is_redrawn_and_a_plain_paint_removes_it() {
    let (game, frame) = (game(". T"), Frame::default());
    let mut painter = painted(&game, CellSize::Medium, &floor(ALL_RED));
    let again = painter.paint_with(&game, frame, false, &floor(ALL_RED));
    assert_eq!(again, Damage::default());
    for _ in 0..2 {
        let changed = painter.paint_with(&game, frame, false, &object(ALL_BLUE));
        assert_eq!(changed.objects.map(|rect| rect.width), Some(32));
        assert_eq!(pixels(&painter, [(0, 0)]), [BLUE]);
        painter.paint(&game, frame, false);
        assert!(painter.to_rgb() == painted(&game, CellSize::Medium, &()).to_rgb());
    }
}

#[test]
fn a_picture_follows_its_object() {
    struct RedBlocks;
    impl Art<Classic> for RedBlocks {
        fn object(&self, game: &Game, pos: Pos) -> Option<Picture> {
            (game.board().object(pos) == Some(Object::Block)).then_some(ALL_RED)
        }
    }
    let start = game(".\nB\nT");
    let mut painter = painted(&start, CellSize::Medium, &RedBlocks);
    let pushed = after_ticks(start, "F", 2);
    painter.paint_with(&pushed, Frame::default(), false, &RedBlocks);
    assert_eq!(pixels(&painter, [(0, 0)]), [RED]);
    assert!(painter.to_rgb() == painted(&pushed, CellSize::Medium, &RedBlocks).to_rgb());
}

#[test]
fn only_an_animated_picture_changes_with_the_frame() {
    const LAMP: Picture = Picture::animated(&[ALL_RED, ALL_BLUE, ALL_RED]);
    let game = game(". T");
    let mut painter = painted(&game, CellSize::Medium, &object(ALL_RED));
    assert!(!painter.is_animated());
    for (frame, colour) in Frame::ALL.into_iter().zip([RED, BLUE, RED]) {
        painter.paint_with(&game, frame, false, &object(LAMP));
        assert_eq!(pixels(&painter, [(0, 0)]), [colour]);
        assert!(painter.is_animated());
    }
}

#[test]
fn a_malformed_picture_is_refused() {
    let makers: [fn() -> Picture; 6] = [
        || Picture::text(" ", PALETTE),
        || Picture::text("rr r", PALETTE),
        || Picture::text("rx", PALETTE),
        || Picture::text("é", &[('é', 0)]),
        || Picture::rgba(2, &[0; 12]),
        || Picture::rgba(0, &[0; 4]),
    ];
    for (place, make) in makers.into_iter().enumerate() {
        assert!(std::panic::catch_unwind(make).is_err(), "{place}");
    }
}
