//! The 256 bytes that hold a level's board.

use crate::rules::{Corner, Direction, Layout, Pos, Size, Tile, TunnelId};

/// One byte a cell, column by column.
pub(super) type Cells = [u8; Size::CLASSIC.area()];

const GROUND: u8 = 0;
const TANK: u8 = 1;
const FLAG: u8 = 2;
const WATER: u8 = 3;
const SOLID: u8 = 4;
const BLOCK: u8 = 5;
const BRICKS: u8 = 6;
/// The first of four, clockwise; so too the mirror, belt and rotary.
const ANTI_TANK: u8 = 7;
const MIRROR: u8 = 11;
const BELT: u8 = 15;
const CRYSTAL: u8 = 19;
const ROTARY: u8 = 20;
const ICE: u8 = 24;
const THIN_ICE: u8 = 25;
/// The first of eight, two apart.
const TUNNEL: u8 = 64;

/// Real boards have at most one byte that the editor does not write; other files have many.
const MOST_STRAY_BYTES: usize = 16;

pub(super) fn decode(cells: &Cells) -> Layout {
    let mut layout = Layout::default();
    for pos in Size::CLASSIC.cells() {
        layout[pos] = tile(cells[offset(pos)]);
    }
    let tanks = Size::CLASSIC
        .cells()
        .filter(|&pos| cells[offset(pos)] == TANK);
    layout.tank = tanks.max_by_key(|&pos| offset(pos)).unwrap_or(layout.tank);
    layout
}

pub(super) fn encode(layout: &Layout) -> Cells {
    let mut cells = [GROUND; _];
    for pos in Size::CLASSIC.cells() {
        let is_tank = pos == layout.tank;
        cells[offset(pos)] = if is_tank { TANK } else { byte(layout[pos]) };
    }
    cells
}

/// Whether these bytes can be believed to be a board.
pub(super) fn are_plausible(cells: &Cells) -> bool {
    stray_bytes(cells) <= MOST_STRAY_BYTES
}

/// Whether the editor could have written each of these bytes as a cell. Words are not like that.
pub(super) fn could_all_be_cells(bytes: &[u8]) -> bool {
    stray_bytes(bytes) == 0
}

pub(super) fn have_tank(cells: &Cells) -> bool {
    cells.contains(&TANK)
}

fn stray_bytes(bytes: &[u8]) -> usize {
    let is_stray = |&&cell: &&u8| cell != TANK && byte(tile(cell)) != cell;
    bytes.iter().filter(is_stray).count()
}

fn offset(pos: Pos) -> usize {
    usize::from(pos.column) * usize::from(Size::CLASSIC.rows) + usize::from(pos.row)
}

fn tile(byte: u8) -> Tile {
    let direction = |first: u8| Direction::ALL[usize::from(byte - first)];
    let corner = |first: u8| Corner::ALL[usize::from(byte - first)];
    match byte {
        GROUND | TANK => Tile::Ground,
        FLAG => Tile::Flag,
        WATER => Tile::Water,
        SOLID => Tile::Solid,
        BLOCK => Tile::Block,
        BRICKS => Tile::Bricks,
        ANTI_TANK..MIRROR => Tile::AntiTank(direction(ANTI_TANK)),
        MIRROR..BELT => Tile::Mirror(corner(MIRROR)),
        BELT..CRYSTAL => Tile::Belt(direction(BELT)),
        CRYSTAL => Tile::Crystal,
        ROTARY..ICE => Tile::Rotary(corner(ROTARY)),
        ICE => Tile::Ice,
        THIN_ICE => Tile::ThinIce,
        // The original takes every higher byte for a tunnel, and one official level relies on it.
        _ => Tile::Tunnel(TunnelId::ALL[usize::from(byte % 16 / 2)]),
    }
}

fn byte(tile: Tile) -> u8 {
    match tile {
        Tile::Ground => GROUND,
        Tile::Flag => FLAG,
        Tile::Water => WATER,
        Tile::Solid => SOLID,
        Tile::Block => BLOCK,
        Tile::Bricks => BRICKS,
        Tile::AntiTank(facing) => ANTI_TANK + facing as u8,
        Tile::Mirror(corner) => MIRROR + corner as u8,
        Tile::Belt(direction) => BELT + direction as u8,
        Tile::Crystal => CRYSTAL,
        Tile::Rotary(corner) => ROTARY + corner as u8,
        Tile::Ice => ICE,
        Tile::ThinIce => THIN_ICE,
        Tile::Tunnel(id) => TUNNEL + 2 * id.number(),
    }
}
