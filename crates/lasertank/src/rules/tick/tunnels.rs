//! Finding a tunnel's exit, and waiting for one.

use std::ops::ControlFlow::Continue;

use super::{Flow, Tick};
use crate::rules::{Board, Listener, Pos, Ruleset, Sound, Terrain, Traveller, TunnelId};

pub(super) enum Exit {
    At(Pos),
    /// Every other tunnel of the colour is closed.
    Blocked,
    /// There is no other tunnel of the colour.
    BlackHole,
}

impl<R: Ruleset, L: Listener<R>> Tick<'_, R, L> {
    /// Quirk `exit-search-order`: the first open tunnel in reading order, however far away.
    pub(super) fn find_exit(&mut self, entrance: Pos, id: TunnelId, traveller: Traveller) -> Exit {
        let mut exit = Exit::BlackHole;
        for other in self.game.board.tunnels(id).filter(|&pos| pos != entrance) {
            if !R::blocks(self.game, other, traveller, None) {
                exit = Exit::At(other);
                break;
            }
            exit = Exit::Blocked;
        }
        self.game.exit_blocked = matches!(exit, Exit::Blocked);
        exit
    }

    /// An object has left the tunnel at `opened`, so whoever waits for that colour goes through.
    pub(super) fn release_waiting(&mut self, opened: Pos, id: TunnelId) -> Flow {
        let board = &mut self.game.board;
        // Quirk `waiting-object-arrives`: objects go before tanks.
        let waiting = board.tunnels(id).find(|&pos| board.is_waiting(pos));
        if let Some(entrance) = waiting {
            board.set_object(opened, board.object(entrance));
            board.set_object(entrance, None);
            return Continue(());
        }
        // Quirk `waiting-tank-arrives`: the tank enters its tunnel anew, and no move is counted.
        for tank in 0..self.game.tanks().len() {
            if self.tank(tank).waiting && self.terrain_under(tank) == Some(Terrain::Tunnel(id)) {
                self.sound(Sound::Move);
                self.tank(tank).waiting = false;
                let entrance = self.tank(tank).pos;
                return self.enter(tank, entrance);
            }
        }
        Continue(())
    }
}
