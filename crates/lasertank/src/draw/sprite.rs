//! Which sprite shows what.

use crate::rules::{BeamColour, Direction, Object, Terrain, TunnelId};

/// One of the three steps of the animation of flags, water, belts and anti-tanks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame(u8);

impl Frame {
    /// All three, in order. The first is the default.
    pub const ALL: [Self; 3] = [Self(0), Self(1), Self(2)];

    /// The following frame. After the last comes the first.
    #[must_use]
    pub const fn next(self) -> Self {
        Self::ALL[(self.0 as usize + 1) % Self::ALL.len()]
    }

    /// Its place in [`Self::ALL`].
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A tile of the sheet, numbered from 1 in reading order as the authors of sets number them.
/// The tunnels' coloured tiles follow those of the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sprite(u8);

/// How an object's sprite goes into its cell.
pub(super) enum Cover {
    /// It replaces the terrain, and its mask is never read.
    Whole(Sprite),
    /// It is combined with the terrain through its mask.
    Masked(Sprite),
}

impl Sprite {
    /// How many sprites a sheet has.
    pub const IN_SHEET: usize = 60;
    /// What is combined with a tunnel's colour.
    pub const TUNNEL_MOUTH: Self = Self(55);
    /// No tile: it marks a cell that has a ruleset's own pictures.
    pub const ART: Self = Self(u8::MAX - 1);
    /// Likewise, for a cell that changes with the frame.
    pub const ANIMATED_ART: Self = Self(u8::MAX);

    /// Its place among the tiles, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub const fn at(place: u8) -> Self {
        assert!((place as usize) < Self::IN_SHEET);
        Self(place + 1)
    }

    pub const fn is_masked(self) -> bool {
        matches!(self.0, 2..=5 | 12 | 14 | 16..=18 | 20..=23 | 36..=44 | 52..=55)
    }

    pub const fn is_animated(self) -> bool {
        matches!(self.0, 6..=11 | 16..=18 | 24..=44 | u8::MAX)
    }

    pub const fn terrain(terrain: Terrain, Frame(frame): Frame) -> Self {
        Self(match terrain {
            Terrain::Ground => 1,
            Terrain::Flag => 6 + frame,
            Terrain::Water => 9 + frame,
            Terrain::Bridge => 19,
            Terrain::Belt(direction) => [24, 27, 30, 33][direction as usize] + frame,
            Terrain::Ice => 56,
            Terrain::ThinIce => 57,
            Terrain::Tunnel(id) => Self::IN_SHEET as u8 + 1 + id.number(),
        })
    }

    pub const fn tank(facing: Direction) -> Self {
        Self(2 + facing as u8)
    }

    /// `light` is the beam in the object's cell, which only a crystal shows.
    pub const fn object(object: Object, light: Option<BeamColour>, Frame(frame): Frame) -> Cover {
        use Cover::{Masked, Whole};
        match object {
            Object::Solid => Whole(Self(13)),
            Object::Block => Masked(Self(14)),
            Object::Bricks => Whole(Self(15)),
            Object::AntiTank(facing) => Masked(Self([16, 36, 39, 42][facing as usize] + frame)),
            Object::Wreck(facing) => Masked(Self([54, 52, 12, 53][facing as usize])),
            Object::Mirror(corner) => Masked(Self(20 + corner as u8)),
            Object::Rotary(corner) => Whole(Self(47 + corner as u8)),
            Object::Crystal => Whole(Self(match light {
                None => 45,
                Some(BeamColour::Green) => 46,
                Some(BeamColour::Red) => 51,
            })),
        }
    }
}

pub(super) const fn tunnel_colour(id: TunnelId) -> [u8; 3] {
    const COLOURS: [[u8; 3]; TunnelId::ALL.len()] = [
        [255, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
        [0, 255, 255],
        [255, 255, 0],
        [255, 0, 255],
        [255, 255, 255],
        [128, 128, 128],
    ];
    COLOURS[id.number() as usize]
}
