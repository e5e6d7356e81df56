//! The original's board, packed so that a game is small and anti-tanks see without a loop.

use tinyvec::ArrayVec;

use super::{
    Board, Corner, Direction, Layout, NoCustom, Object, Pos, Size, Slider, Terrain, Tile, TunnelId,
};

const SIDE: usize = Size::CLASSIC.columns as usize;
const AREA: usize = Size::CLASSIC.area();

/// A tick starts at most one slide, and no slide on this board outlasts 15 ticks.
const MOST_SLIDERS: usize = 16;

/// The 16 x 16 board: a fixed-size value that never allocates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassicBoard {
    sliders: ArrayVec<[Slider; MOST_SLIDERS]>,
    objects_by_row: BitLines,
    objects_by_column: BitLines,
    tunnels_by_row: BitLines,
    /// How many anti-tanks face along each row, and along each column.
    guns_by_row: [u8; SIDE],
    guns_by_column: [u8; SIDE],
    objects: [u8; AREA],
    terrain: [u8; AREA],
}

/// A cell's terrain, object and waiting mark, packed. Its number may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellCode {
    object: u8,
    terrain: u8,
}

impl From<CellCode> for u16 {
    #[inline]
    fn from(code: CellCode) -> Self {
        Self::from_le_bytes([code.object, code.terrain])
    }
}

impl ClassicBoard {
    /// The board on which a level starts.
    pub fn new(layout: &Layout) -> Self {
        let mut board = Self {
            sliders: ArrayVec::new(),
            objects_by_row: BitLines::default(),
            objects_by_column: BitLines::default(),
            tunnels_by_row: BitLines::default(),
            guns_by_row: [0; SIDE],
            guns_by_column: [0; SIDE],
            objects: [pack_object(None); AREA],
            terrain: [pack_terrain(Terrain::Ground); AREA],
        };
        Size::CLASSIC.cells().for_each(|pos| match layout[pos] {
            Tile::Ground => {}
            tile => match tile.object() {
                None => board.set_terrain(pos, tile.terrain()),
                object => board.set_object(pos, object),
            },
        });
        board
    }

    /// All that a cell holds.
    #[inline]
    pub fn code(&self, pos: Pos) -> CellCode {
        CellCode {
            object: self.objects[index(pos)],
            terrain: self.terrain[index(pos)],
        }
    }

    /// Replaces all that a cell holds.
    #[inline]
    pub fn set_code(&mut self, pos: Pos, code: CellCode) {
        self.set_terrain(pos, TERRAINS[usize::from(code.terrain) % CODES]);
        self.set_object(pos, OBJECTS[usize::from(code.object) % CODES]);
        self.objects[index(pos)] = code.object;
    }

    /// Whether every cell holds the same as on another board. Sliders are not compared.
    #[inline]
    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.objects == other.objects && self.terrain == other.terrain
    }

    /// The cells that hold something else on another board, in reading order.
    #[inline]
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let in_row = move |row: u8| {
            let bytes =
                |plane: &[u8; AREA]| u128::from_le_bytes(plane.as_chunks().0[usize::from(row)]);
            let mut rest = bytes(&self.objects) ^ bytes(&other.objects)
                | bytes(&self.terrain) ^ bytes(&other.terrain);
            std::iter::from_fn(move || {
                let column = (rest != 0).then(|| rest.trailing_zeros() / u8::BITS)?;
                rest &= !(u128::from(u8::MAX) << (column * u8::BITS));
                Some(Pos::new(column as u8, row))
            })
        };
        (0..Size::CLASSIC.rows).flat_map(in_row)
    }

    #[inline]
    fn count_gun(&mut self, pos: Pos, object: Option<Object>, change: i8) {
        let count = match object {
            Some(Object::AntiTank(Direction::East | Direction::West)) => {
                &mut self.guns_by_row[usize::from(pos.row) % SIDE]
            }
            Some(Object::AntiTank(_)) => &mut self.guns_by_column[usize::from(pos.column) % SIDE],
            _ => return,
        };
        *count = count.wrapping_add_signed(change);
    }
}

impl Board for ClassicBoard {
    type Custom = NoCustom;

    #[inline]
    fn size(&self) -> Size {
        Size::CLASSIC
    }

    #[inline]
    fn terrain(&self, pos: Pos) -> Terrain {
        TERRAINS[usize::from(self.terrain[index(pos)]) % CODES]
    }

    #[inline]
    fn set_terrain(&mut self, pos: Pos, terrain: Terrain) {
        self.terrain[index(pos)] = pack_terrain(terrain);
        let is_tunnel = matches!(terrain, Terrain::Tunnel(_));
        self.tunnels_by_row.set(pos.row, pos.column, is_tunnel);
    }

    #[inline]
    fn object(&self, pos: Pos) -> Option<Object> {
        OBJECTS[usize::from(self.objects[index(pos)]) % CODES]
    }

    #[inline]
    fn set_object(&mut self, pos: Pos, object: Option<Object>) {
        self.count_gun(pos, self.object(pos), -1);
        self.count_gun(pos, object, 1);
        self.objects[index(pos)] = pack_object(object);
        self.objects_by_row
            .set(pos.row, pos.column, object.is_some());
        self.objects_by_column
            .set(pos.column, pos.row, object.is_some());
    }

    #[inline]
    fn is_waiting(&self, pos: Pos) -> bool {
        self.objects[index(pos)] & WAITING != 0
    }

    #[inline]
    fn mark_waiting(&mut self, pos: Pos) {
        self.objects[index(pos)] |= WAITING;
    }

    #[inline]
    fn tunnels(&self, id: TunnelId) -> impl Iterator<Item = Pos> {
        let in_row = |row| {
            self.tunnels_by_row
                .ones(row)
                .map(move |column| Pos::new(column, row))
        };
        let code = pack_terrain(Terrain::Tunnel(id));
        (0..Size::CLASSIC.rows)
            .flat_map(in_row)
            .filter(move |&pos| self.terrain[index(pos)] == code)
    }

    #[inline]
    fn sliders(&self) -> &[Slider] {
        // Without the bounds check that slicing would cost in every tick.
        if self.sliders.is_empty() {
            &[]
        } else {
            &self.sliders
        }
    }

    #[inline]
    fn sliders_mut(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    /// With 16 already sliding, which only a custom ruleset can bring about, it stays put.
    #[inline]
    fn add_slider(&mut self, slider: Slider) {
        self.sliders.try_push(slider);
    }

    #[inline]
    fn remove_slider(&mut self, index: usize) {
        self.sliders.remove(index);
    }

    #[inline]
    fn is_open(&self, pos: Pos) -> bool {
        self.objects[index(pos)] == pack_object(None)
    }

    #[inline]
    fn may_be_watched(&self, pos: Pos) -> bool {
        self.guns_by_row[usize::from(pos.row) % SIDE]
            | self.guns_by_column[usize::from(pos.column) % SIDE]
            != 0
    }

    #[inline]
    fn first_blocker(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let Pos { column, row } = from;
        Some(match direction {
            Direction::East => Pos::new(self.objects_by_row.after(row, column)?, row),
            Direction::West => Pos::new(self.objects_by_row.before(row, column)?, row),
            Direction::South => Pos::new(column, self.objects_by_column.after(column, row)?),
            Direction::North => Pos::new(column, self.objects_by_column.before(column, row)?),
        })
    }
}

/// Arithmetic in a byte spares the bounds checks.
#[inline]
fn index(pos: Pos) -> usize {
    debug_assert!(Size::CLASSIC.contains(pos));
    usize::from(pos.row << 4 | pos.column)
}

/// One bit a cell, one word a row or column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct BitLines([u16; SIDE]);

impl BitLines {
    #[inline]
    fn line(&self, line: u8) -> u32 {
        self.0[usize::from(line) % SIDE].into()
    }

    #[inline]
    fn set(&mut self, line: u8, place: u8, on: bool) {
        let line = &mut self.0[usize::from(line) % SIDE];
        *line = *line & !(1 << place) | u16::from(on) << place;
    }

    #[inline]
    fn after(&self, line: u8, place: u8) -> Option<u8> {
        let beyond = self.line(line) & (!1 << place);
        (beyond != 0).then(|| beyond.trailing_zeros() as u8)
    }

    #[inline]
    fn before(&self, line: u8, place: u8) -> Option<u8> {
        let short_of = self.line(line) & !(!0 << place);
        short_of.checked_ilog2().map(|place| place as u8)
    }

    #[inline]
    fn ones(&self, line: u8) -> impl Iterator<Item = u8> {
        let any = |bits: u32| (bits != 0).then_some(bits);
        std::iter::successors(any(self.line(line)), move |bits| any(bits & (bits - 1)))
            .map(|bits| bits.trailing_zeros() as u8)
    }
}

/// How many byte codes a plane has room for. The waiting mark lies above them.
const CODES: usize = 32;
const WAITING: u8 = CODES as u8;

#[inline]
const fn pack_terrain(terrain: Terrain) -> u8 {
    match terrain {
        Terrain::Ground => 0,
        Terrain::Bridge => 1,
        Terrain::Flag => 2,
        Terrain::Water => 3,
        Terrain::Ice => 4,
        Terrain::ThinIce => 5,
        Terrain::Belt(direction) => 8 + direction as u8,
        Terrain::Tunnel(id) => 16 + id.number(),
    }
}

#[inline]
const fn pack_object(object: Option<Object>) -> u8 {
    match object {
        None => 0,
        Some(Object::Solid) => 1,
        Some(Object::Block) => 2,
        Some(Object::Bricks) => 3,
        Some(Object::Crystal) => 4,
        Some(Object::AntiTank(facing)) => 8 + facing as u8,
        Some(Object::Wreck(facing)) => 12 + facing as u8,
        Some(Object::Mirror(corner)) => 16 + corner as u8,
        Some(Object::Rotary(corner)) => 20 + corner as u8,
    }
}

/// The inverse of [`pack_terrain`].
const TERRAINS: [Terrain; CODES] = {
    use Terrain::*;
    let mut table = [Ground; CODES];
    let mut variant = 0;
    while variant < TunnelId::ALL.len() {
        let (belt, tunnel) = (
            Belt(Direction::ALL[variant % 4]),
            Tunnel(TunnelId::ALL[variant]),
        );
        let mut rest: &[Terrain] = &[Bridge, Flag, Water, Ice, ThinIce, belt, tunnel];
        while let [terrain, tail @ ..] = rest {
            table[pack_terrain(*terrain) as usize] = *terrain;
            rest = tail;
        }
        variant += 1;
    }
    table
};

/// The inverse of [`pack_object`].
const OBJECTS: [Option<Object>; CODES] = {
    use Object::*;
    let mut table = [None; CODES];
    let mut turn = 0;
    while turn < Direction::ALL.len() {
        let (facing, corner) = (Direction::ALL[turn], Corner::ALL[turn]);
        let mut rest: &[Object] = &[
            Solid,
            Block,
            Bricks,
            Crystal,
            AntiTank(facing),
            Wreck(facing),
            Mirror(corner),
            Rotary(corner),
        ];
        while let [object, tail @ ..] = rest {
            table[pack_object(Some(*object)) as usize] = Some(*object);
            rest = tail;
        }
        turn += 1;
    }
    table
};
