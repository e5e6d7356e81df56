//! A level's starting position.

use super::{Corner, Direction, Object, Pos, Size, Terrain, TunnelId};

/// What a level's cell starts as. It holds one thing: an object starts on plain ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the terrain or object of its name")]
pub enum Tile {
    #[default]
    Ground,
    Flag,
    Water,
    Solid,
    Block,
    Bricks,
    AntiTank(Direction),
    Mirror(Corner),
    Belt(Direction),
    Crystal,
    Rotary(Corner),
    Ice,
    ThinIce,
    Tunnel(TunnelId),
}

impl Tile {
    /// The floor that it starts with.
    pub const fn terrain(self) -> Terrain {
        match self {
            Self::Flag => Terrain::Flag,
            Self::Water => Terrain::Water,
            Self::Belt(direction) => Terrain::Belt(direction),
            Self::Ice => Terrain::Ice,
            Self::ThinIce => Terrain::ThinIce,
            Self::Tunnel(id) => Terrain::Tunnel(id),
            _ => Terrain::Ground,
        }
    }

    /// Turned a quarter clockwise, if it faces some way.
    pub const fn rotated(self) -> Self {
        match self {
            Self::AntiTank(facing) => Self::AntiTank(facing.clockwise()),
            Self::Belt(heading) => Self::Belt(heading.clockwise()),
            Self::Mirror(corner) => Self::Mirror(corner.clockwise()),
            Self::Rotary(corner) => Self::Rotary(corner.clockwise()),
            other => other,
        }
    }

    /// Its character in a board written as text: `.` ground, `F` flag, `~` water, `#` solid,
    /// `B` block, `=` bricks, `*` crystal, `_` ice, `:` thin ice, `^>v<` anti-tanks, `NESW` belts,
    /// `7931` mirrors and `QPMZ` rotary mirrors (the corners of a number pad and of a keyboard),
    /// and `a` to `h` tunnels.
    pub const fn symbol(self) -> char {
        (match self {
            Self::Ground => b'.',
            Self::Flag => b'F',
            Self::Water => b'~',
            Self::Solid => b'#',
            Self::Block => b'B',
            Self::Bricks => b'=',
            Self::Crystal => b'*',
            Self::Ice => b'_',
            Self::ThinIce => b':',
            Self::AntiTank(facing) => b"^>v<"[facing as usize],
            Self::Belt(heading) => b"NESW"[heading as usize],
            Self::Mirror(corner) => b"7931"[corner as usize],
            Self::Rotary(corner) => b"QPMZ"[corner as usize],
            Self::Tunnel(id) => b'a' + id.number(),
        }) as char
    }

    /// The tile with that [`symbol`](Self::symbol).
    pub fn from_symbol(symbol: char) -> Option<Self> {
        use Tile::*;
        let plain = [
            Ground, Flag, Water, Solid, Block, Bricks, Crystal, Ice, ThinIce,
        ];
        let turned = Direction::ALL.into_iter().zip(Corner::ALL);
        let turned = turned
            .flat_map(|(way, corner)| [AntiTank(way), Belt(way), Mirror(corner), Rotary(corner)]);
        let mut all = plain
            .into_iter()
            .chain(turned)
            .chain(TunnelId::ALL.map(Tunnel));
        all.find(|tile| tile.symbol() == symbol)
    }

    /// The object that it starts with.
    pub const fn object<X>(self) -> Option<Object<X>> {
        Some(match self {
            Self::Solid => Object::Solid,
            Self::Block => Object::Block,
            Self::Bricks => Object::Bricks,
            Self::AntiTank(facing) => Object::AntiTank(facing),
            Self::Mirror(corner) => Object::Mirror(corner),
            Self::Crystal => Object::Crystal,
            Self::Rotary(corner) => Object::Rotary(corner),
            _ => return None,
        })
    }
}

/// The 16 x 16 tiles of a classic level, and where its tank starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    tiles: [Tile; Size::CLASSIC.area()],
    /// The tank's cell. It starts facing north.
    pub tank: Pos,
}

/// All ground, with the tank on H16.
impl Default for Layout {
    fn default() -> Self {
        Self {
            tiles: [Tile::Ground; Size::CLASSIC.area()],
            tank: Pos::new(7, 15),
        }
    }
}

impl std::ops::Index<Pos> for Layout {
    type Output = Tile;

    fn index(&self, pos: Pos) -> &Tile {
        &self.tiles[Size::CLASSIC.index(pos)]
    }
}

impl std::ops::IndexMut<Pos> for Layout {
    fn index_mut(&mut self, pos: Pos) -> &mut Tile {
        &mut self.tiles[Size::CLASSIC.index(pos)]
    }
}
