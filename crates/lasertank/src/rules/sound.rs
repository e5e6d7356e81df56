//! What a tick tells the outside.

use super::Ruleset;

/// One of the game's 16 sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// A tank drives one cell, or the tunnel in which it waits opens.
    Move,
    /// A tank turns.
    Turn,
    /// A tank drives into an object or the edge.
    Bump,
    /// A tank fires.
    Fire,
    /// An anti-tank fires.
    EnemyFire,
    /// An anti-tank is destroyed.
    Wreck,
    /// A mirror turns the beam.
    Reflect,
    /// The beam stops at something that does not give way.
    Hit,
    /// Bricks are destroyed.
    Bricks,
    /// A rotary mirror turns.
    Rotate,
    /// The beam pushes a block.
    PushBlock,
    /// The beam pushes a mirror, or any object slides one cell.
    PushMirror,
    /// The beam pushes an anti-tank.
    PushAntiTank,
    /// An object falls into water.
    Sink,
    /// The level is won.
    Win,
    /// The tank is lost.
    Die,
}

impl Sound {
    /// All of them. `sound as usize` is its place here.
    pub const ALL: [Self; 16] = [
        Self::Move,
        Self::Turn,
        Self::Bump,
        Self::Fire,
        Self::EnemyFire,
        Self::Wreck,
        Self::Reflect,
        Self::Hit,
        Self::Bricks,
        Self::Rotate,
        Self::PushBlock,
        Self::PushMirror,
        Self::PushAntiTank,
        Self::Sink,
        Self::Win,
        Self::Die,
    ];

    /// A lower-case name, such as `enemy-fire`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Turn => "turn",
            Self::Bump => "bump",
            Self::Fire => "fire",
            Self::EnemyFire => "enemy-fire",
            Self::Wreck => "wreck",
            Self::Reflect => "reflect",
            Self::Hit => "hit",
            Self::Bricks => "bricks",
            Self::Rotate => "rotate",
            Self::PushBlock => "push-block",
            Self::PushMirror => "push-mirror",
            Self::PushAntiTank => "push-antitank",
            Self::Sink => "sink",
            Self::Win => "win",
            Self::Die => "die",
        }
    }
}

/// Hears what happens in a tick.
///
/// `()` ignores everything, `Vec<Sound>` collects the sounds, and `Option<Sound>` keeps the last,
/// which is the one a player hears.
pub trait Listener<R: Ruleset> {
    /// A sound starts.
    fn sound(&mut self, sound: Sound);

    /// A hook has called [`Tick::emit`](super::Tick::emit).
    fn event(&mut self, event: R::Event) {
        let _ = event;
    }
}

impl<R: Ruleset> Listener<R> for () {
    #[inline]
    fn sound(&mut self, _: Sound) {}
}

impl<R: Ruleset> Listener<R> for Vec<Sound> {
    fn sound(&mut self, sound: Sound) {
        self.push(sound);
    }
}

impl<R: Ruleset> Listener<R> for Option<Sound> {
    #[inline]
    fn sound(&mut self, sound: Sound) {
        *self = Some(sound);
    }
}
