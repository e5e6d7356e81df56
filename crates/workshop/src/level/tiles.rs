//! The tiles that every level starts with.

use std::sync::Arc;

use crate::rules::{Flags, TileNumber};

/// Pixels to a tile's side.
pub const SIDE: usize = 32;

/// A tile's RGBA pixels, row by row.
pub type Picture = Arc<[[u8; 4]; SIDE * SIDE]>;

/// The first of [`STOCK`]: it begins a row of the sheet, after the graphics set's tiles.
pub const FIRST_STOCK: u16 = 64;

/// The bridge that runs north-south.
pub const LADDER: TileNumber = TileNumber::wrapping(FIRST_STOCK);

/// The bridge that runs east-west.
pub const ROPE: TileNumber = TileNumber::wrapping(FIRST_STOCK + 1);

/// What a secret block looks like.
pub const WALL: TileNumber = TileNumber::wrapping(FIRST_STOCK + 2);

/// One-way for any traveller.
pub const ONE_WAY: Flags = Flags::ONE_WAY_TANK
    .union(Flags::ONE_WAY_ROAMERS)
    .union(Flags::ONE_WAY_OBJECTS);

/// The Workshop's own tiles, with their default flags. Files store only what differs from these,
/// so they never change.
pub const STOCK: [(&str, Flags); 16] = [
    ("Ladder", Flags::LADDER),
    ("Rope", Flags::ROPE),
    ("Wall", Flags::SOLID),
    ("One-way gate", Flags::SOLID_BODIES.union(ONE_WAY)),
    ("Bombable rock", Flags::SOLID.union(Flags::BOMBABLE)),
    ("Green core", Flags::SOLID.union(Flags::BREAKS_GREEN)),
    (
        "Red core",
        Flags::SOLID
            .union(Flags::BREAKS_RED)
            .difference(Flags::SOLID_RED),
    ),
    ("Fence", Flags::SOLID_BODIES),
    ("Ward", Flags::SOLID_ROAMERS),
    ("Green filter", Flags::SOLID_GREEN),
    ("Red filter", Flags::SOLID_RED),
    ("Secret passage", Flags::SECRET),
    ("Grate", Flags::SOLID_OBJECTS),
    ("Planks", Flags::empty()),
    ("Hedge", Flags::SOLID),
    ("Sand", Flags::empty()),
];

/// A tile's place among [`STOCK`].
pub fn stock_place(tile: TileNumber) -> Option<usize> {
    Some(usize::from(tile.get().checked_sub(FIRST_STOCK)?)).filter(|&place| place < STOCK.len())
}

/// The tiles after [`STOCK`], which are blank until a level gives them pictures.
pub fn after_stock() -> impl Iterator<Item = TileNumber> {
    TileNumber::all().skip(usize::from(FIRST_STOCK) + STOCK.len())
}

/// A tile's default flags, unless its level says otherwise.
pub fn stock_flags(tile: TileNumber) -> Flags {
    match stock_place(tile) {
        Some(place) => STOCK[place].1 | Flags::IN_PALETTE,
        None if tile.get() == 0 => Flags::IN_PALETTE,
        None => Flags::empty(),
    }
}

/// What to call a tile.
pub fn name(tile: TileNumber) -> String {
    match stock_place(tile) {
        Some(place) => STOCK[place].0.to_owned(),
        None if tile.get() == 0 => "Empty".to_owned(),
        None => format!("Tile {}", tile.get()),
    }
}
