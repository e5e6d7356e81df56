//! What a cell holds: one terrain and at most one object.

use super::{Corner, Direction};

/// One of the eight tunnel colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TunnelId(u8);

impl TunnelId {
    /// All eight, in the order of their numbers.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    /// The tunnel with that number, if it is from 0 to 7.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// From 0 to 7.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }
}

/// The floor of a cell. Under an object it has no effect on a tank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Plain ground.
    #[default]
    Ground,
    /// What a sunken block leaves. It acts as ground.
    Bridge,
    /// The goal.
    Flag,
    /// Drowns a tank and swallows an object.
    Water,
    /// Whatever enters slides on.
    Ice,
    /// Ice that turns to water behind whatever slides over it.
    ThinIce,
    /// A tank mover, which carries tanks and nothing else.
    Belt(Direction),
    /// Leads to another tunnel of its colour.
    Tunnel(TunnelId),
}

impl Terrain {
    /// Ice or thin ice.
    #[inline]
    pub const fn is_icy(self) -> bool {
        matches!(self, Self::Ice | Self::ThinIce)
    }
}

/// The custom objects of a ruleset that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoCustom {}

/// Something that stands on a cell. A tank is not an object.
///
/// `X` is the type of the objects that a ruleset adds to the original's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object<X = NoCustom> {
    /// Neither moves nor breaks.
    Solid,
    /// A beam pushes it; in water it becomes a bridge.
    Block,
    /// A beam removes them.
    Bricks,
    /// Lets a beam through, but hides a tank from anti-tanks.
    Crystal,
    /// Fires at a tank that it faces.
    AntiTank(Direction),
    /// A destroyed anti-tank. It acts as a solid.
    Wreck(Direction),
    /// Turns a beam with its silver, and is pushed from behind.
    Mirror(Corner),
    /// Turns a beam with its silver, and is turned from behind.
    Rotary(Corner),
    /// An object of the ruleset's own. It acts as a solid unless a hook says otherwise.
    Custom(X),
}

impl<X> Object<X> {
    /// The same object as another ruleset sees it, or the custom object that it is.
    pub fn convert<Y>(self) -> Result<Object<Y>, X> {
        Ok(match self {
            Self::Solid => Object::Solid,
            Self::Block => Object::Block,
            Self::Bricks => Object::Bricks,
            Self::Crystal => Object::Crystal,
            Self::AntiTank(facing) => Object::AntiTank(facing),
            Self::Wreck(facing) => Object::Wreck(facing),
            Self::Mirror(corner) => Object::Mirror(corner),
            Self::Rotary(corner) => Object::Rotary(corner),
            Self::Custom(custom) => return Err(custom),
        })
    }
}
