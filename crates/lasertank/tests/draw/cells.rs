//! Single cells, against pictures built here step by step.

use std::ops::RangeInclusive;

use lasertank::draw::{CellSize, CellSize::*, CellView, Frame};
use lasertank::rules::{Corner::*, Direction::*, *};

use crate::noise::{self, BLACK, GREEN, RED, Rgb};

type Span = RangeInclusive<usize>;

/// What a cell should look like, as rows of pixels.
#[derive(PartialEq)]
struct Picture(Vec<Vec<Rgb>>);

fn bitwise(left: Rgb, right: Rgb, operation: fn(u8, u8) -> u8) -> Rgb {
    [0, 1, 2].map(|channel| operation(left[channel], right[channel]))
}

fn and(left: Rgb, right: Rgb) -> Rgb {
    bitwise(left, right, |left, right| left & right)
}

fn resize_line(line: &[Rgb], size: CellSize) -> Vec<Rgb> {
    let resize = |&[a, b, c, d]: &[Rgb; 4]| match size {
        Small => vec![a, and(b, c), d],
        Medium => vec![a, b, c, d],
        Large => vec![a, b, b, c, d],
    };
    line.as_chunks().0.iter().flat_map(resize).collect()
}

impl Picture {
    fn cut(source: fn(usize, usize, usize) -> Rgb, number: usize, size: CellSize) -> Self {
        let column = |x| {
            resize_line(
                &std::array::from_fn::<_, 32, _>(|y| source(number, x, y)),
                size,
            )
        };
        let columns: Vec<_> = (0..32).map(column).collect();
        let row = |y| resize_line(&std::array::from_fn::<_, 32, _>(|x| columns[x][y]), size);
        Self((0..size.pixels()).map(row).collect())
    }

    fn size(&self) -> CellSize {
        CellSize::from_pixels(self.0.len()).unwrap()
    }

    fn masked(mut self, number: usize) -> Self {
        let mask = Self::cut(noise::mask, number, self.size()).0.concat();
        let sprite = Self::cut(noise::sheet, number, self.size()).0.concat();
        for (index, pixel) in self.0.iter_mut().flatten().enumerate() {
            *pixel = bitwise(and(*pixel, mask[index]), sprite[index], |kept, new| {
                kept | new
            });
        }
        self
    }

    fn outlined(mut self, xs: Span, ys: Span, colour: Rgb) -> Self {
        let is_end = |place, span: &Span| place == *span.start() || place == *span.end();
        for y in ys.clone() {
            for x in xs.clone() {
                self.0[y][x] = if is_end(x, &xs) || is_end(y, &ys) {
                    BLACK
                } else {
                    colour
                };
            }
        }
        self
    }
}

fn sprite(number: usize, size: CellSize) -> Picture {
    Picture::cut(noise::sheet, number, size)
}

#[track_caller]
fn assert_frame(view: impl Into<CellView>, frame: Frame, expected: Picture) {
    let view = view.into();
    let drawn = noise::sprites(expected.size()).picture(view, frame);
    let opaque = |[red, green, blue]: Rgb| [red, green, blue, 255];
    let matches = expected.0.concat().into_iter().flat_map(opaque).eq(drawn);
    assert!(matches, "{view:?} in {frame:?} at {:?}", expected.size());
}

#[track_caller]
fn assert_looks(view: impl Into<CellView>, expected: Picture) {
    assert_frame(view, Frame::default(), expected);
}

fn cell(terrain: Terrain, object: Option<Object>) -> CellView {
    CellView {
        terrain,
        object,
        ..CellView::default()
    }
}

fn with_beam(tile: Tile, entered: Direction, heading: Direction, colour: BeamColour) -> CellView {
    let beam = Some(Beam {
        pos: Pos::default(),
        heading,
        entered,
        colour,
    });
    CellView {
        beam,
        ..tile.into()
    }
}

#[test]
fn unmasked_sprites_replace_the_cell_and_are_resized_without_smoothing() {
    let tiles = [
        (Tile::Ground, 1),
        (Tile::Solid, 13),
        (Tile::Bricks, 15),
        (Tile::Crystal, 45),
        (Tile::Rotary(NorthWest), 47),
        (Tile::Rotary(SouthWest), 50),
        (Tile::Ice, 56),
        (Tile::ThinIce, 57),
    ];
    for size in CellSize::ALL {
        for (tile, number) in tiles {
            assert_looks(tile, sprite(number, size));
        }
    }
}

#[test]
fn masked_sprites_are_anded_and_ored_after_resizing() {
    for size in CellSize::ALL {
        assert_looks(Tile::Block, sprite(1, size).masked(14));
        for (corner, number) in Corner::ALL.into_iter().zip(20..) {
            assert_looks(Tile::Mirror(corner), sprite(1, size).masked(number));
        }
    }
}

#[test]
fn flags_water_belts_and_anti_tanks_have_three_frames() {
    let mut frame = Frame::default();
    for step in [0, 1, 2, 0] {
        assert_frame(Tile::Water, frame, sprite(9 + step, Medium));
        let covered_flag = cell(Terrain::Flag, Some(Object::Block));
        assert_frame(covered_flag, frame, sprite(6 + step, Medium).masked(14));
        for (way, belt, gun) in [
            (North, 24, 16),
            (East, 27, 36),
            (South, 30, 39),
            (West, 33, 42),
        ] {
            let view = cell(Terrain::Belt(way), Some(Object::AntiTank(way)));
            assert_frame(view, frame, sprite(belt + step, Medium).masked(gun + step));
        }
        frame = frame.next();
    }
}

#[test]
fn a_wreck_keeps_its_direction_and_its_floor() {
    for (facing, number) in [(North, 54), (East, 52), (South, 12), (West, 53)] {
        let wreck = cell(Terrain::Ice, Some(Object::Wreck(facing)));
        assert_looks(wreck, sprite(56, Medium).masked(number));
    }
}

#[test]
fn a_bridge_stays_visible_under_the_tank() {
    let bridge = cell(Terrain::Bridge, None);
    assert_looks(bridge, sprite(19, Medium));
    for (facing, number) in Direction::ALL.into_iter().zip(2..) {
        let tank = Some(facing);
        assert_looks(
            CellView { tank, ..bridge },
            sprite(19, Medium).masked(number),
        );
    }
}

#[test]
fn a_tunnel_is_its_outlined_colour_under_its_sprite() {
    let colours = [
        0xff0000, 0x00ff00, 0x0000ff, 0x00ffff, 0xffff00, 0xff00ff, 0xffffff, 0x808080,
    ];
    for size in CellSize::ALL {
        for (id, colour) in TunnelId::ALL.into_iter().zip(colours) {
            let ([_, colour @ ..], all) = (u32::to_be_bytes(colour), 0..=size.pixels() - 1);
            let tunnel = || {
                sprite(1, size)
                    .outlined(all.clone(), all.clone(), colour)
                    .masked(55)
            };
            assert_looks(Tile::Tunnel(id), tunnel());
            assert_looks(
                cell(Terrain::Tunnel(id), Some(Object::Block)),
                tunnel().masked(14),
            );
            assert_looks(
                cell(Terrain::Tunnel(id), Some(Object::Solid)),
                sprite(13, size),
            );
        }
    }
}

#[test]
fn a_straight_beam_crosses_its_cell() {
    for (size, band) in [(Small, 10..=13), (Medium, 13..=18), (Large, 17..=22)] {
        let all = 0..=size.pixels() - 1;
        for way in [North, South] {
            let expected = sprite(1, size).outlined(band.clone(), all.clone(), GREEN);
            assert_looks(
                with_beam(Tile::Ground, way, way, BeamColour::Green),
                expected,
            );
        }
        for way in [East, West] {
            let expected = sprite(9, size).outlined(all.clone(), band.clone(), RED);
            assert_looks(with_beam(Tile::Water, way, way, BeamColour::Red), expected);
        }
    }
}

#[test]
fn a_bounce_is_two_arms_over_the_mirror_with_the_outgoing_one_on_top() {
    let bounce = |corner, entered, heading| {
        with_beam(Tile::Mirror(corner), entered, heading, BeamColour::Green)
    };
    let top_to_left = sprite(1, Small).masked(20).outlined(10..=13, 0..=11, GREEN);
    assert_looks(
        bounce(NorthWest, South, West),
        top_to_left.outlined(0..=11, 10..=13, GREEN),
    );
    let left_to_top = sprite(1, Medium)
        .masked(20)
        .outlined(0..=15, 13..=18, GREEN);
    assert_looks(
        bounce(NorthWest, East, North),
        left_to_top.outlined(13..=18, 0..=15, GREEN),
    );
    let bottom_to_right = sprite(1, Large)
        .masked(22)
        .outlined(17..=22, 20..=39, GREEN);
    assert_looks(
        bounce(SouthEast, North, East),
        bottom_to_right.outlined(20..=39, 17..=22, GREEN),
    );
}

#[test]
fn a_crystal_lights_up_in_the_colour_of_the_beam() {
    for (colour, number, rgb) in [(BeamColour::Green, 46, GREEN), (BeamColour::Red, 51, RED)] {
        let expected = sprite(number, Medium).outlined(0..=31, 13..=18, rgb);
        assert_looks(with_beam(Tile::Crystal, East, East, colour), expected);
    }
}

#[test]
fn the_tank_goes_over_an_object_and_a_beam_in_its_cell() {
    let shared = with_beam(Tile::Block, East, East, BeamColour::Red);
    let beneath = sprite(1, Medium).masked(14).outlined(0..=31, 13..=18, RED);
    assert_looks(
        CellView {
            tank: Some(South),
            ..shared
        },
        beneath.masked(4),
    );
}
