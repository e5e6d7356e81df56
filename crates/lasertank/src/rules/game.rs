//! The whole state of a game.

use super::{
    Board, Classic, ClassicBoard, Direction, Layout, Listener, Pos, Ruleset, Score, Tick, Traveller,
};

/// A tank and what is moving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tank {
    /// Its cell.
    pub pos: Pos,
    /// Where its gun points.
    pub facing: Direction,
    /// The way it slides, while it does.
    pub slide: Option<Direction>,
    /// Whether a belt has it, which holds back the next key.
    pub carried: bool,
    /// Whether it goes through its tunnel as soon as an exit opens.
    pub waiting: bool,
}

impl Tank {
    /// A tank at rest, facing north.
    pub const fn new(pos: Pos) -> Self {
        Self {
            pos,
            facing: Direction::North,
            slide: None,
            carried: false,
            waiting: false,
        }
    }
}

/// Whose beam it is. Either colour destroys a tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BeamColour {
    /// A tank's.
    Green,
    /// An anti-tank's.
    Red,
}

/// The one laser beam, which is in one cell at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Beam {
    /// Its cell.
    pub pos: Pos,
    /// The way it leaves that cell.
    pub heading: Direction,
    /// The heading with which it came in. It differs from `heading` on a mirror.
    pub entered: Direction,
    /// Whose it is.
    pub colour: BeamColour,
}

/// What can befall a tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Harm {
    /// A beam hit it.
    Shot,
    /// It stood in water.
    Drowned,
    /// It entered a tunnel that has no twin.
    Vanished,
    /// Something that the original lacks got it.
    Destroyed,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The tank reached a flag.
    Won,
    /// The tank is gone.
    Lost(Harm),
}

impl Outcome {
    /// One lower-case word, such as `won` or `drowned`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost(Harm::Shot) => "shot",
            Self::Lost(Harm::Drowned) => "drowned",
            Self::Lost(Harm::Vanished) => "vanished",
            Self::Lost(Harm::Destroyed) => "destroyed",
        }
    }
}

/// A game in progress. Two equal games go on alike, whatever keys follow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game<R: Ruleset = Classic> {
    // What changes most comes first, so that unequal games compare quickly.
    pub(super) tanks: R::Tanks,
    pub(super) beam: Option<Beam>,
    pub(super) score: Score,
    pub(super) outcome: Option<Outcome>,
    /// Whether the last search for a tunnel's exit found them all closed.
    pub(super) exit_blocked: bool,
    pub(super) board: R::Board,
    pub(super) rules: R,
}

impl Copy for Game<Classic> {}

impl Game<Classic> {
    /// The start of a level under the original's rules.
    pub fn new(layout: &Layout) -> Self {
        Self::with_rules(Classic, ClassicBoard::new(layout), [Tank::new(layout.tank)])
    }

    /// The one tank.
    pub const fn tank(&self) -> Tank {
        self.tanks[0]
    }
}

impl<R: Ruleset> Game<R> {
    /// The start of a game under any ruleset. Every tank must be on the board.
    pub fn with_rules(rules: R, board: R::Board, tanks: R::Tanks) -> Self {
        Self {
            tanks,
            beam: None,
            score: Score::default(),
            outcome: None,
            exit_blocked: false,
            board,
            rules,
        }
    }

    /// Plays one tick. `next_key` is asked at most once, and only if the game can take a key.
    ///
    /// A game that has ended stays as it is.
    #[inline]
    pub fn tick(
        &mut self,
        next_key: impl FnOnce() -> Option<R::Key>,
        listener: &mut impl Listener<R>,
    ) {
        if self.outcome.is_none() {
            // An early end is already noted in `outcome`.
            let _ = Tick::new(self, listener).run(next_key);
        }
    }

    /// Whether nothing moves, so that only a key can change the game.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.beam.is_none()
            && self
                .tanks()
                .iter()
                .all(|tank| tank.slide.is_none() && !tank.carried)
            && self.board.sliders().is_empty()
    }

    /// Whether the game goes on changing with no key pressed.
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.outcome.is_none() && !self.is_at_rest()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The moves and shots so far.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The beam in flight.
    pub fn beam(&self) -> Option<Beam> {
        self.beam
    }

    /// Whether the last search for a tunnel's exit found them all closed. A tank that moves while
    /// this holds starts [waiting](Tank::waiting).
    pub fn is_exit_blocked(&self) -> bool {
        self.exit_blocked
    }

    /// Sets [`Self::is_exit_blocked`], for setting a game up.
    pub fn set_exit_blocked(&mut self, is_blocked: bool) {
        self.exit_blocked = is_blocked;
    }

    /// The cells and sliders.
    pub fn board(&self) -> &R::Board {
        &self.board
    }

    /// The board, for hooks and for setting a game up.
    pub fn board_mut(&mut self) -> &mut R::Board {
        &mut self.board
    }

    /// The tanks. Hooks name a tank by its place here.
    #[inline]
    pub fn tanks(&self) -> &[Tank] {
        self.tanks.as_ref()
    }

    /// The tanks, for hooks and for setting a game up.
    #[inline]
    pub fn tanks_mut(&mut self) -> &mut [Tank] {
        self.tanks.as_mut()
    }

    /// The ruleset's own state.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The ruleset's own state, for hooks.
    pub fn rules_mut(&mut self) -> &mut R {
        &mut self.rules
    }

    /// Which tank stands on a cell.
    #[inline]
    pub fn tank_at(&self, pos: Pos) -> Option<usize> {
        self.tanks().iter().position(|tank| tank.pos == pos)
    }

    /// The next cell in a direction, if it is on the board and lets the traveller in.
    #[inline]
    pub fn way_ahead(&self, from: Pos, heading: Direction, traveller: Traveller) -> Option<Pos> {
        let ahead = self.board.size().step(from, heading)?;
        (!R::blocks(self, ahead, traveller, Some(heading))).then_some(ahead)
    }

    /// The default of [`Ruleset::blocks`]: objects stop everything, and tanks stop each other.
    #[inline]
    pub fn classic_blocks(&self, pos: Pos, traveller: Traveller) -> bool {
        let holds_other_tank = |own| {
            let mut tanks = self.tanks().iter().enumerate();
            tanks.any(|(index, tank)| index != own && tank.pos == pos)
        };
        !self.board.is_open(pos)
            || matches!(traveller, Traveller::Tank(own) if holds_other_tank(own))
    }
}
