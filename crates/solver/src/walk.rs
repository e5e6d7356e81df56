//! Where the tank can go within one scene, nearest cells first.

use lasertank::rules::Direction;

use crate::cells::{Cell, Cells};
use crate::scene::Scene;
use crate::step::{Action, Roads, Step, Stepper};

pub struct Walk<'a> {
    scene: &'a Scene,
    roads: Roads,
    ridden: Cells,
    /// All cells so far.
    pub reach: Cells,
    /// The cells that take exactly `moves`.
    pub edge: Cells,
    pub moves: u32,
    /// Whether a drive has won. After the first, `moves` includes it.
    pub has_won: bool,
}

impl<'a> Walk<'a> {
    pub fn new(scene: &'a Scene, from: Cell) -> Self {
        Self {
            scene,
            roads: Roads::of(scene),
            ridden: Cells::NONE,
            reach: from.into(),
            edge: from.into(),
            moves: 0,
            has_won: false,
        }
    }

    /// Goes one move further. `on_change` hears of each drive that leaves the scene.
    #[inline]
    pub fn advance(&mut self, stepper: &mut Stepper, mut on_change: impl FnMut(Cell, Action)) {
        let around = self.edge.neighbours();
        let mut next = around & self.roads.quiet;
        if (around & self.roads.eventful).any() {
            for heading in Direction::ALL {
                for from in (self.edge & self.roads.eventful.before(heading)).iter() {
                    match stepper.act(self.scene, from, Action::drive(heading), &mut self.ridden) {
                        Step::Rests(cell) => next.insert(cell),
                        Step::Changes(_) => on_change(from, Action::drive(heading)),
                        Step::Wins => self.has_won = true,
                        Step::Fails | Step::GoesOn => {}
                    }
                }
            }
        }
        stepper.work += 1;
        self.edge = next - self.reach;
        self.reach |= self.edge;
        self.moves += 1;
    }

    pub fn is_over(&self) -> bool {
        self.has_won || !self.edge.any()
    }
}
