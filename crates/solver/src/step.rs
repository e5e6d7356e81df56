//! Trying one action on the library's rules.

use lasertank::rules::{Board, Direction, Game, Key, Outcome, Replay, Score, Verdict};

use crate::cells::{Cell, Cells};
use crate::scene::Scene;

/// Most rides are over by then, without the cost of watching for a repeat.
const SHORT_RIDE: u32 = 100;
/// The ticks given to a ride at one time.
pub const LONG_RIDE: u64 = 5_000;

/// Facing a way, and then one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    facing: u8,
    pub fires: bool,
}

impl Action {
    pub fn drive(facing: Direction) -> Self {
        Self {
            facing: facing as u8,
            fires: false,
        }
    }

    pub fn fire(facing: Direction) -> Self {
        Self {
            facing: facing as u8,
            fires: true,
        }
    }

    pub fn facing(self) -> Direction {
        Direction::ALL[usize::from(self.facing)]
    }

    pub fn key(self) -> Key {
        if self.fires {
            Key::Fire
        } else {
            Key::Arrow(self.facing())
        }
    }

    /// The score after it, if it had any effect.
    pub fn added_to(self, score: Score) -> Score {
        Score {
            moves: score.moves + u32::from(!self.fires),
            shots: score.shots + u32::from(self.fires),
        }
    }
}

/// What an action leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The same scene, with the tank on this cell.
    Rests(Cell),
    /// Another scene, with the tank on this cell.
    Changes(Cell),
    Wins,
    /// Death, an endless ride, or a ride that an earlier action has already followed.
    Fails,
    /// It is still going after [`LONG_RIDE`] ticks.
    GoesOn,
}

impl Step {
    /// What a game amounts to that came from a scene.
    pub fn of(verdict: Option<Verdict>, game: &Game, scene: &Scene) -> Self {
        match verdict {
            None => Self::GoesOn,
            Some(Verdict::Ended(Outcome::Won)) => Self::Wins,
            Some(Verdict::Ended(_) | Verdict::Endless) => Self::Fails,
            Some(Verdict::Idle) if scene.is_shown_by(game) => {
                Self::Rests(Cell::at(game.tank().pos))
            }
            Some(Verdict::Idle) => Self::Changes(Cell::at(game.tank().pos)),
        }
    }
}

/// Plays actions, and counts the work of all searches so that they can share the time.
pub struct Stepper {
    /// Where the last action led.
    pub game: Game,
    /// Roughly in ticks.
    pub work: u64,
    /// Every cell that the tank was on, dead or alive, since this was last cleared.
    pub visited: Cells,
}

impl Stepper {
    pub fn new(start: &Scene) -> Self {
        Self {
            game: start.game,
            work: 0,
            visited: Cells::NONE,
        }
    }

    /// Plays one of [`crate::scene::openings`].
    pub fn open(&mut self, start: &Scene, key: Option<Key>) -> Step {
        self.game = start.game;
        self.play(start, key, &mut Cells::default())
    }

    /// `ridden` has the cells onto which belts have carried the tank in this scene, with nothing
    /// else moving. A ride that joins one of those has nothing new to give.
    pub fn act(&mut self, scene: &Scene, from: Cell, action: Action, ridden: &mut Cells) -> Step {
        self.game = scene.game;
        let tank = &mut self.game.tanks_mut()[0];
        (tank.pos, tank.facing) = (from.pos(), action.facing());
        self.play(scene, Some(action.key()), ridden)
    }

    fn play(&mut self, scene: &Scene, mut key: Option<Key>, ridden: &mut Cells) -> Step {
        let game = &mut self.game;
        self.work += 3;
        for _ in 0..SHORT_RIDE {
            game.tick(|| key.take(), &mut ());
            self.work += 1;
            if !game.is_moving() {
                return Step::of(
                    Some(game.outcome().map_or(Verdict::Idle, Verdict::Ended)),
                    game,
                    scene,
                );
            }
            let (tank, cell) = (game.tank(), Cell::at(game.tank().pos));
            self.visited.insert(cell);
            if game.beam().is_none()
                && tank.slide.is_none()
                && game.board().sliders().is_empty()
                && scene.is_shown_by(game)
            {
                if ridden.contains(cell) {
                    return Step::Fails;
                }
                ridden.insert(cell);
            }
        }
        let mut ride = Replay::new(*game, &[]);
        let verdict = ride.run(LONG_RIDE);
        (*game, self.work) = (*ride.game(), self.work + ride.ticks());
        Step::of(verdict, game, scene)
    }
}

/// Where driving leads in a scene, as far as that is plain without playing it.
#[derive(Clone, Copy)]
pub struct Roads {
    /// The tank drives there and nothing else happens.
    pub quiet: Cells,
    /// Driving there has to be played. Any other cell is closed, or certain death.
    pub eventful: Cells,
}

impl Roads {
    pub fn of(scene: &Scene) -> Self {
        let map = &scene.map;
        let survivable = map.open - map.water - (map.plain & map.watched);
        let quiet = if scene.are_flags_settled() {
            survivable & map.plain
        } else {
            Cells::NONE
        };
        Self {
            quiet,
            eventful: survivable - quiet,
        }
    }
}
