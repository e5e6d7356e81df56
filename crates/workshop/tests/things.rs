//! Bombs, regrowing bricks, the shield and the wait key.

mod support;

use lasertank::rules::*;
use lasertank::session::Tape;
use lasertank_workshop::level::Level;
use lasertank_workshop::rules::*;
use support::*;

const BOMB: Option<Object<Thing>> = Some(Object::Custom(Thing::Bomb));
const REGROWN: Option<Object<Thing>> = Some(Object::Custom(Thing::RegrowingBricks));

/// Bricks stay away and shields hold for that many turns.
fn timed(turns: u16, picture: &str) -> Level {
    Level {
        regrow_turns: turns,
        shield_turns: turns,
        ..level(picture)
    }
}

#[test]
fn a_bomb_clears_the_bombable_blocks_of_its_eight_neighbours() {
    let picture = "
        X X X X X
        X X X X X
        T X O X X
        X X X X X
        X X X X X";
    let level = level_with(Flags::BOMBABLE, picture);
    let game = play(&level, "R F");
    for pos in level.size().cells().filter(|&pos| pos != level.tank) {
        let is_near = pos.column.abs_diff(2) <= 1 && pos.row.abs_diff(2) <= 1;
        assert_eq!(has_block(&game, &pos.to_string()), !is_near, "{pos}");
    }
    assert_eq!((object(&game, "C3"), game.outcome()), (None, None));
}

#[test]
fn a_bomb_spares_the_original_s_objects() {
    let game = play(&level("T . O =\n. . B v"), "R F");
    let spared = [
        Object::Bricks,
        Object::Block,
        Object::AntiTank(Direction::South),
    ];
    assert_eq!(
        ["D1", "C2", "D2"].map(|cell| object(&game, cell)),
        spared.map(Some)
    );
}

#[test]
fn bombs_set_their_neighbours_off_once_each() {
    let picture = "
        T . O O . . O
        . . . . O . .
        . . . . . X .";
    let level = level_with(Flags::BOMBABLE, picture);
    let game = play(&level, "R F");
    assert_eq!(
        ["C1", "D1", "E2", "G1"].map(|cell| object(&game, cell)),
        [None, None, None, BOMB]
    );
    assert!(!has_block(&game, "F3"));
    let mut blasts = events(&level, "R F");
    blasts.retain(|event| matches!(event, Event::Exploded(_)));
    assert_eq!(
        blasts,
        ["C1", "D1", "E2"].map(|cell| Event::Exploded(at(cell)))
    );
}

#[test]
fn a_blast_destroys_a_tank_beside_any_bomb_of_the_chain() {
    assert_eq!(play(&level("T O"), "R F").outcome(), DESTROYED);
    assert_eq!(play(&level("T . O\n. O ."), "R F").outcome(), DESTROYED);
}

#[test]
fn a_red_beam_sets_a_bomb_off_and_a_bump_does_not() {
    let picture = "
        . . T . .
        > . _ . O
        . . . . .";
    assert_eq!(object(&play(&level(picture), "D2"), "E2"), None);
    let bumped = play(&level("T O"), "R3");
    assert_eq!(
        (tank(&bumped).as_str(), object(&bumped, "B1")),
        ("A1", BOMB)
    );
}

#[test]
fn bricks_stay_away_for_exactly_the_level_s_turns_from_whatever_distance_they_are_shot() {
    for picture in ["T . . &", ". T . &", ". . T &"] {
        for turns in [0, 1, 5] {
            let after = |waits| {
                object(
                    &play(&timed(turns, picture), &format!("R F W{waits}")),
                    "D1",
                )
            };
            assert_eq!(
                [turns, turns + 1].map(after),
                [None, REGROWN],
                "{turns} turns on {picture}"
            );
        }
    }
}

#[test]
fn bricks_regrow_again_and_again_and_tell_the_page() {
    let pos = at("C1");
    let blasted = Event::Blasted {
        pos,
        debris: Debris::RegrowingBricks,
        heading: Direction::East,
    };
    let round = [blasted, Event::Regrew(pos)];
    assert_eq!(
        events(&timed(1, "T . &"), "R F W2 F W2"),
        [round, round].concat()
    );
}

#[test]
fn regrowing_bricks_crush_the_tank_unless_it_leaves_in_time() {
    let outcome = |keys| play(&timed(2, "T . & ."), keys).outcome();
    assert_eq!(
        ["R F R2", "R F R2 W", "R F R3"].map(outcome),
        [None, DESTROYED, None]
    );
}

#[test]
fn regrowing_bricks_crush_a_roamer() {
    let after = |keys| roamers(&play(&timed(1, "T . . & r"), keys));
    assert_eq!(after("R F W"), ["D1"]);
    assert!(after("R F W2").is_empty());
}

#[test]
fn regrowing_bricks_crush_an_object() {
    let picture = "
        T . & .
        . . B .
        . . . .";
    let after = |keys| {
        object(
            &play(&timed(8, picture), &format!("R F D3 R3 U F {keys}")),
            "C1",
        )
    };
    assert_eq!(["", "W"].map(after), [Some(Object::Block), REGROWN]);
}

#[test]
fn a_shield_holds_for_exactly_the_level_s_turns_and_then_the_tank_drowns() {
    for turns in [1, 4] {
        // Driving into the water is the first of those turns.
        let outcome = |waits| play(&timed(turns, "T + ~"), &format!("R3 W{waits}")).outcome();
        assert_eq!([turns - 1, turns].map(outcome), [None, DROWNED]);
    }
    assert_eq!(
        play(&timed(1, "T + ~ ."), "R4").outcome(),
        None,
        "it may still drive ashore"
    );
}

#[test]
fn a_shield_is_picked_up_once() {
    let game = play(&timed(2, "T + ."), "R3 L2");
    assert_eq!(
        (tank(&game).as_str(), game.rules().shield_turns_left),
        ("B1", 0)
    );
    assert!(!game.rules().shields[at("B1")]);
}

#[test]
fn a_shield_wards_off_every_harm() {
    let perils = [
        ("T + ~", "R3", Harm::Drowned),
        ("T + a", "R3", Harm::Vanished),
        ("T + .\n. . .\n. . ^", "R3", Harm::Shot),
        ("T + O", "R2 F", Harm::Destroyed),
        ("T + s", "R3", Harm::Destroyed),
        ("T + . . r", "R2 W", Harm::Destroyed),
        ("T + & .", "R2 F R W2", Harm::Destroyed),
    ];
    for (picture, keys, harm) in perils {
        let outcome = |picture: &str| {
            play(
                &Level {
                    regrow_turns: 2,
                    ..level(picture)
                },
                keys,
            )
            .outcome()
        };
        assert_eq!(outcome(picture), None, "{picture}");
        assert_eq!(
            outcome(&picture.replace('+', ".")),
            Some(Outcome::Lost(harm)),
            "{picture}"
        );
    }
}

#[test]
fn bricks_wait_for_a_shielded_tank_to_leave() {
    let level = Level {
        regrow_turns: 1,
        ..level("T + & .")
    };
    let after = |keys| object(&play(&level, keys), "C1");
    assert_eq!(["R2 F R W3", "R2 F R W3 R"].map(after), [None, REGROWN]);
}

#[test]
fn an_anti_tank_does_not_fire_for_ever_at_a_shielded_tank() {
    for picture in ["T + .\n. . ^", "T + .\n. . .\n. . .\n. . ^"] {
        // `play` fails unless the game comes to rest.
        let outcome = |keys| play(&timed(3, picture), keys).outcome();
        assert_eq!(["R3 W2", "R3 F2", "R3 W3"].map(outcome), [None, None, SHOT]);
    }
}

#[test]
fn waiting_passes_a_turn_and_costs_no_move_or_shot() {
    let game = play(&level("T . . . r"), "W2");
    assert_eq!(
        (game.tanks()[0], game.score()),
        (Tank::new(at("A1")), Score::default())
    );
    assert_eq!(roamers(&game), ["C1"]);
}

#[test]
fn undo_takes_back_one_wait_where_turns_count() {
    let position_after_undo = |picture| {
        let mut tape = Tape::new(Workshop::start(&level(picture)), keys("F W3"));
        tape.wind_to(4);
        tape.undo();
        tape.position()
    };
    assert_eq!(
        ["T s", "T &", "T +", "T ="].map(position_after_undo),
        [3, 3, 3, 0]
    );
}
