//! The original's oddities, one small board each. Levels depend on them: they are rules.

mod support;

use lasertank::rules::{Corner::*, Direction::*, Object::*, *};
use support::*;

const SHOT: Option<Outcome> = Some(Outcome::Lost(Harm::Shot));

/// Puts an object on terrain, as a level cannot but play can.
fn with_object(mut game: Game, cell: &str, object: Object) -> Game {
    game.board_mut().set_object(at(cell), Some(object));
    game
}

fn with_slider(game: Game, cell: &str, object: Object, heading: Direction) -> Game {
    let mut game = with_object(game, cell, object);
    game.board_mut().add_slider(Slider::new(at(cell), heading));
    game
}

#[test]
fn look_order_is_east_west_south_north_whatever_the_distance() {
    let mut game = game(
        ". . v
         . . .
         > . T . . . . <
         . . .
         . . .
         . . ^",
    );
    for (gun, heading) in [("H3", West), ("A3", East), ("C6", North), ("C1", South)] {
        assert_eq!(after_ticks(game, ".", 1).beam().unwrap().heading, heading);
        game.board_mut().set_object(at(gun), None);
    }
}

#[test]
fn push_onto_tank_lets_a_block_share_its_cell_and_hide_it() {
    let game = play(
        game(
            "SE . SW
             .  . .
             T  B NW",
        ),
        "F",
    );
    assert_eq!(
        (game.tank().pos, object(&game, "A3")),
        (at("A3"), Some(Block))
    );
    assert_eq!(
        play(with_object(game, "A5", AntiTank(North)), ".").outcome(),
        None
    );
}

#[test]
fn slider_stops_at_tank() {
    let game = play(
        game(
            "SE . . . SW
             T  _ _ B NW",
        ),
        "F",
    );
    assert_eq!(object(&game, "B2"), Some(Block));
}

#[test]
fn stopped_on_thin_ice_sinks_where_it_stands() {
    let game = play(game("T B _ = #"), "RF");
    assert_eq!(
        (object(&game, "D1"), terrain(&game, "D1")),
        (None, Terrain::Bridge)
    );
}

#[test]
fn look_after_stopped_slider_although_nothing_moved() {
    let game = game("> T . _ #");
    assert_eq!(after_ticks(game, "", 1).outcome(), None);
    let blocked = with_slider(game, "D1", Block, East);
    assert_eq!(after_ticks(blocked, "", 1).outcome(), SHOT);
}

#[test]
fn belt_holds_key_when_a_shot_frees_its_way() {
    let start = game(
        ". SE . SW
         T e  % NW",
    );
    // The shot reaches the bricks in its fifth tick. The belt acts; the turn has to wait.
    let tank = after_ticks(play(start, "RRU"), "FL", 5).tank();
    assert_eq!((tank.pos, tank.facing), (at("C2"), North));
}

#[test]
fn exit_search_order_is_reading_order_not_distance() {
    let game = game(
        ". . . . . . . 0
         0 . . . . . . .
         T 0 0",
    );
    assert_eq!(play(game, "RR").tank().pos, at("H1"));
    assert_eq!(
        play(with_object(game, "H1", Block), "RR").tank().pos,
        at("A2")
    );
}

#[test]
fn waiting_object_arrives_when_the_exit_is_cleared() {
    let start = game(
        ". .
         0 .
         T B 0",
    );
    let waiting = play(with_object(start, "A2", Mirror(NorthWest)), "RF");
    assert!(waiting.board().is_waiting(at("C3")));
    let cleared = play(waiting, "UF");
    assert_eq!(
        (object(&cleared, "A2"), object(&cleared, "C3")),
        (Some(Block), None)
    );
    assert!(!cleared.board().is_waiting(at("A2")));
}

#[test]
fn waiting_tank_arrives_without_a_move() {
    let waiting = play(with_object(game("T 0 . 0 ."), "D1", Block), "RR");
    assert_eq!(waiting.tank().pos, at("B1"));
    let arrived = play(waiting, "F");
    assert_eq!((arrived.tank().pos, arrived.score().moves), (at("D1"), 1));
}

#[test]
fn stale_exit_blocked_makes_a_tank_wait_outside_any_tunnel() {
    let start = with_object(game("T B 0 0\n. . . ."), "D1", Block);
    let game = play(start, "RF DD");
    assert_eq!((game.tank().pos, game.tank().waiting), (at("A2"), true));
    assert!(!play(start, "DD").tank().waiting);
}

#[test]
fn carry_keeps_waiting_through_a_tunnel_that_was_open() {
    let mut start = with_object(game("T B 0 0\ns\n1 . . 1"), "D1", Block);
    start = play(start, "RF DD");
    assert_eq!((start.tank().pos, start.tank().waiting), (at("D3"), true));
    assert!(!play(start, "D").tank().waiting, "driving ends the wait");
}

#[test]
fn newest_slider_first_takes_a_contested_cell() {
    let older = with_slider(game("_ . _"), "A1", Block, East);
    let game = play(with_slider(older, "C1", AntiTank(North), West), "");
    assert_eq!(
        (object(&game, "A1"), object(&game, "B1")),
        (Some(Block), Some(AntiTank(North)))
    );
}

/// A beam on B1, about to meet something on C1 that slides south.
fn beam_before_slider(beyond: &str, slider: Object) -> Game {
    let picture = format!("T . _ {beyond}\n. . _\n. . _\n. . .");
    with_slider(after_ticks(game(&picture), "RF", 2), "C1", slider, South)
}

#[test]
fn blocked_push_stops_slider() {
    let game = play(beam_before_slider("#", Block), "");
    assert_eq!(object(&game, "C1"), Some(Block));
}

#[test]
fn wreck_keeps_sliding() {
    let game = play(beam_before_slider("#", AntiTank(West)), "");
    assert_eq!(object(&game, "C4"), Some(Wreck(West)));
}

#[test]
fn sliding_mirror_double_step() {
    let sliding = beam_before_slider(".", Mirror(SouthWest));
    assert_eq!(after_ticks(sliding, "", 1).beam().unwrap().pos, at("C2"));
    let standing = after_ticks(game("T . SW"), "RF", 3);
    assert_eq!(standing.beam().unwrap().pos, at("C1"));
}

#[test]
fn a_beam_among_four_sliding_mirrors_does_not_hang_the_tick() {
    let mut game = after_ticks(game("T"), "RF", 2);
    for (cell, corner) in [
        ("B1", SouthEast),
        ("C1", SouthWest),
        ("C2", NorthWest),
        ("B2", NorthEast),
    ] {
        game = with_slider(game, cell, Mirror(corner), North);
    }
    assert_eq!(after_ticks(game, "", 1).beam().unwrap().pos, at("C1"));
}
