//! Destroying things, and bricks that grow back.

use std::ops::ControlFlow::Continue;

use lasertank::rules::{
    Beam, BeamFate, Board, Direction, Flow, Harm, Listener, Object, Pos, Ruleset, Sound, Tick,
};

use super::{Block, Debris, Event, Flags, Thing, Workshop};

/// A block acts on the beam first, then a roamer, then the cell's object.
pub(super) fn beam_meets(
    tick: &mut Tick<Workshop, impl Listener<Workshop>>,
    beam: Beam,
    pos: Pos,
) -> Flow<BeamFate> {
    let block = tick.game.rules().blocks[pos];
    if block.breaks_under(beam.colour) {
        blast_block(tick, pos, beam.heading);
        tick.sound(Sound::Bricks);
    } else if block.stops(beam.colour) {
        tick.sound(Sound::Hit);
    } else if kill_roamers(tick, pos) {
        tick.sound(Sound::Wreck);
    } else {
        return beam_meets_object(tick, beam, pos);
    }
    Continue(BeamFate::Ends)
}

fn beam_meets_object(
    tick: &mut Tick<Workshop, impl Listener<Workshop>>,
    beam: Beam,
    pos: Pos,
) -> Flow<BeamFate> {
    let blasted = |debris| Event::Blasted {
        pos,
        debris,
        heading: beam.heading,
    };
    match tick.game.board().object(pos) {
        Some(Object::Custom(Thing::Bomb)) => explode(tick, pos)?,
        Some(Object::Custom(Thing::RegrowingBricks)) => {
            tick.game.board_mut().set_object(pos, None);
            let rules = tick.game.rules_mut();
            rules.sprouts.push((pos, rules.regrow_turns));
            tick.emit(blasted(Debris::RegrowingBricks));
            tick.sound(Sound::Bricks);
        }
        object => {
            if object == Some(Object::Bricks) {
                tick.emit(blasted(Debris::Bricks));
            }
            return tick.classic_beam_meets(beam, pos);
        }
    }
    Continue(BeamFate::Ends)
}

fn blast_block(tick: &mut Tick<Workshop, impl Listener<Workshop>>, pos: Pos, heading: Direction) {
    let debris = Debris::Block(tick.game.rules().blocks[pos]);
    tick.game.rules_mut().blocks.set(pos, Block::NONE);
    tick.emit(Event::Blasted {
        pos,
        debris,
        heading,
    });
}

/// Says whether there were any.
fn kill_roamers(tick: &mut Tick<Workshop, impl Listener<Workshop>>, pos: Pos) -> bool {
    let roamers = &mut tick.game.rules_mut().roamers;
    let killed = roamers
        .extract_if(.., |roamer| roamer.position.cell() == pos)
        .count()
        > 0;
    if killed {
        tick.emit(Event::RoamerDied(pos));
    }
    killed
}

/// A bomb reaches the eight cells around it. The whole chain goes off in one tick.
fn explode(tick: &mut Tick<Workshop, impl Listener<Workshop>>, first: Pos) -> Flow {
    let (size, mut lit, mut reaches_tank) = (tick.game.board().size(), vec![first], false);
    tick.game.board_mut().set_object(first, None);
    tick.sound(Sound::Wreck);
    while let Some(bomb) = lit.pop() {
        tick.emit(Event::Exploded(bomb));
        for heading in Direction::ALL {
            let side = size.step(bomb, heading);
            let corner = side.and_then(|side| size.step(side, heading.clockwise()));
            for pos in [Some(bomb), side, corner].into_iter().flatten() {
                if tick.game.rules().blocks[pos].has(Flags::BOMBABLE) {
                    blast_block(tick, pos, heading);
                }
                if tick.game.board().object(pos) == Some(Object::Custom(Thing::Bomb)) {
                    tick.game.board_mut().set_object(pos, None);
                    lit.push(pos);
                }
                kill_roamers(tick, pos);
                reaches_tank |= tick.game.tank_at(pos).is_some();
            }
        }
    }
    if reaches_tank {
        Workshop::harm(tick, 0, Harm::Destroyed)
    } else {
        Continue(())
    }
}

/// Counts a turn for each sprout. Bricks that return crush what stands there, but wait for a
/// shielded tank to leave.
pub(super) fn regrow(tick: &mut Tick<Workshop, impl Listener<Workshop>>) -> Flow {
    let tank = tick.game.tanks()[0].pos;
    let rules = tick.game.rules_mut();
    let is_spared = |pos| pos == tank && rules.shield_turns_left > 0;
    let is_due = |(pos, turns): &mut (Pos, u16)| {
        let is_due = *turns == 0 && !is_spared(*pos);
        *turns = turns.saturating_sub(1);
        is_due
    };
    let due: Vec<Pos> = rules
        .sprouts
        .extract_if(.., is_due)
        .map(|(pos, _)| pos)
        .collect();
    for &pos in &due {
        kill_roamers(tick, pos);
        tick.stop_slider(pos);
        tick.game
            .board_mut()
            .set_object(pos, Some(Object::Custom(Thing::RegrowingBricks)));
        tick.emit(Event::Regrew(pos));
    }
    if due.contains(&tank) {
        Workshop::harm(tick, 0, Harm::Destroyed)
    } else {
        Continue(())
    }
}
