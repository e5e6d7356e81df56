//! Blocks, whose behaviour is apart from their look.

use bitflags::bitflags;
use lasertank::rules::{BeamColour, Direction};
use serde::{Deserialize, Serialize};

bitflags! {
    /// What a block does. Their names are the file format.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Flags: u32 {
        /// The tank cannot enter.
        const SOLID_TANK = 1 << 10;
        /// Roamers cannot enter.
        const SOLID_ROAMERS = 1 << 11;
        /// Objects cannot be pushed or slide in.
        const SOLID_OBJECTS = 1 << 12;
        /// Stops the tank's beam.
        const SOLID_GREEN = 1 << 13;
        /// Stops an anti-tank's beam, and hides the tank from anti-tanks.
        const SOLID_RED = 1 << 14;
        /// Although solid for the tank, it lets it in from below.
        const ONE_WAY_TANK = 1 << 15;
        /// Although solid for roamers, it lets them in from below.
        const ONE_WAY_ROAMERS = 1 << 16;
        /// Although solid for objects, it lets them in from below.
        const ONE_WAY_OBJECTS = 1 << 17;
        /// The tank's beam destroys it.
        const BREAKS_GREEN = 1 << 18;
        /// An anti-tank's beam destroys it.
        const BREAKS_RED = 1 << 19;
        /// A bomb destroys it.
        const BOMBABLE = 1 << 20;
        /// The tank crosses it only north-south, even over water.
        const LADDER = 1 << 21;
        /// The tank crosses it only east-west, even over water.
        const ROPE = 1 << 22;
        /// It looks like a wall until the tank has touched it.
        const SECRET = 1 << 23;
        /// The editor offers this tile. Only defaults have this flag.
        const IN_PALETTE = 1 << 24;
    }
}

impl Flags {
    /// Solid for all five travellers.
    pub const SOLID: Self = Self::SOLID_BODIES
        .union(Self::SOLID_GREEN)
        .union(Self::SOLID_RED);
    /// Solid for all but beams.
    pub(crate) const SOLID_BODIES: Self = Self::SOLID_TANK
        .union(Self::SOLID_ROAMERS)
        .union(Self::SOLID_OBJECTS);
}

/// A place in the tile sheet, from 0 to 1023.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u16")]
pub struct TileNumber(u16);

impl TileNumber {
    /// How many there are.
    pub const COUNT: u16 = 1024;
    /// How many, from 0, show the graphics set.
    pub const FROM_GRAPHICS: u16 = 60;

    /// The tile of that number, wrapping round the sheet.
    pub const fn wrapping(number: u16) -> Self {
        Self(number % Self::COUNT)
    }

    /// Its number.
    pub const fn get(self) -> u16 {
        self.0
    }

    /// Whether it shows the graphics set, and so cannot be replaced.
    pub(crate) const fn follows_graphics(self) -> bool {
        self.0 < Self::FROM_GRAPHICS
    }

    /// The whole sheet.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }
}

impl TryFrom<u16> for TileNumber {
    type Error = &'static str;

    fn try_from(number: u16) -> Result<Self, Self::Error> {
        (number < Self::COUNT)
            .then_some(Self(number))
            .ok_or("tiles are numbered from 0 to 1023")
    }
}

/// Something that is not a beam and wants to enter a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the traveller of its name")]
pub(crate) enum Body {
    Tank,
    Roamer,
    Object,
}

/// One 32-bit value: a tile number in the low ten bits, and flags above. It lies on a cell
/// beside whatever else is there. The default is no block at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);

impl Block {
    /// Tile 0 with no flags, which neither shows nor does anything.
    pub const NONE: Self = Self(0);

    /// A block to place. [`Flags::IN_PALETTE`] is left out.
    pub const fn new(tile: TileNumber, flags: Flags) -> Self {
        Self(
            tile.0 as u32
                | flags
                    .intersection(Flags::all())
                    .difference(Flags::IN_PALETTE)
                    .bits(),
        )
    }

    /// How it looks.
    pub const fn tile(self) -> TileNumber {
        TileNumber::wrapping(self.0 as u16)
    }

    /// What it does.
    pub const fn flags(self) -> Flags {
        Flags::from_bits_truncate(self.0)
    }

    /// Whether it has any of those flags.
    pub const fn has(self, flags: Flags) -> bool {
        self.0 & flags.bits() != 0
    }

    /// Whether it keeps a body out. There is no `heading` at a tunnel's exit.
    pub(crate) fn keeps_out(self, body: Body, heading: Option<Direction>) -> bool {
        let (solid, one_way) = match body {
            Body::Tank => (Flags::SOLID_TANK, Flags::ONE_WAY_TANK),
            Body::Roamer => (Flags::SOLID_ROAMERS, Flags::ONE_WAY_ROAMERS),
            Body::Object => (Flags::SOLID_OBJECTS, Flags::ONE_WAY_OBJECTS),
        };
        self.has(solid) && !(self.has(one_way) && heading == Some(Direction::North))
    }

    /// Whether the tank may enter and leave it with that heading.
    pub fn runs(self, heading: Direction) -> bool {
        let along = if matches!(heading, Direction::North | Direction::South) {
            Flags::LADDER
        } else {
            Flags::ROPE
        };
        self.has(along) || !self.carries_tank()
    }

    /// Whether it is a ladder or a rope, which keep the tank out of water.
    pub(crate) const fn carries_tank(self) -> bool {
        self.has(Flags::LADDER.union(Flags::ROPE))
    }

    /// Whether it stops a beam.
    pub(crate) const fn stops(self, colour: BeamColour) -> bool {
        self.has(match colour {
            BeamColour::Green => Flags::SOLID_GREEN,
            BeamColour::Red => Flags::SOLID_RED,
        })
    }

    /// Whether a beam destroys it.
    pub(crate) const fn breaks_under(self, colour: BeamColour) -> bool {
        self.has(match colour {
            BeamColour::Green => Flags::BREAKS_GREEN,
            BeamColour::Red => Flags::BREAKS_RED,
        })
    }
}
