//! Roamers, their five numbers and their positions.

mod support;

use std::hash::{DefaultHasher, Hash, Hasher};

use lasertank::rules::*;
use lasertank_workshop::level::Level;
use lasertank_workshop::rules::*;
use support::*;

/// The roamer starts facing south, which is the way to the tank.
const SHAFT: &str = "r\n.\n.\n.\n.\n.\n.\n.\n.\nT";

const DRIFTER: Habits = Habits {
    intelligence: Fixed(0),
    ..CHASER
};

fn with_habits(habits: Habits, mut level: Level) -> Level {
    level
        .roamers
        .iter_mut()
        .for_each(|spawn| spawn.habits = habits);
    level
}

/// An empty 100 x 100 board, with the tank in a corner and a roamer in the middle.
fn plain(habits: Habits, seed: u32) -> Level {
    let mut level = with_habits(habits, level("T r"));
    level.resize(Size {
        columns: 100,
        rows: 100,
    });
    level.roamers[0].at = Pos::new(50, 50);
    Level { seed, ..level }
}

/// The roamer's cell at the start and after each of that many turns.
fn trail(level: &Level, turns: usize) -> Vec<Pos> {
    let mut game = Workshop::start(level);
    let turn = |_| {
        game.tick(|| Some(Key::PAGE_UP), &mut ());
        game.rules().roamers[0].position.cell()
    };
    [level.roamers[0].at]
        .into_iter()
        .chain((0..turns).map(turn))
        .collect()
}

/// The columns and rows gone in each of 400 turns.
fn steps(habits: Habits) -> Vec<[i16; 2]> {
    let gap = |from: u8, to: u8| i16::from(to) - i16::from(from);
    let step = |pair: &[Pos]| {
        [
            gap(pair[0].column, pair[1].column),
            gap(pair[0].row, pair[1].row),
        ]
    };
    trail(&plain(habits, 1), 400).windows(2).map(step).collect()
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[test]
fn speed_is_cells_a_turn_and_fractions_add_up() {
    for speed in [0, 350, 1000, 1750] {
        let habits = Habits {
            speed: Fixed(speed),
            ..CHASER
        };
        let game = play(&with_habits(habits, level(SHAFT)), "W4");
        let point = Point {
            x: Fixed(500),
            y: Fixed(500 + 4 * speed),
        };
        assert_eq!(game.rules().roamers[0].position.point(), point);
    }
}

#[test]
fn it_must_face_a_way_before_it_walks_it() {
    let turns_spent = |turn_speed| {
        let habits = Habits {
            turn_speed: Fixed(turn_speed),
            ..CHASER
        };
        let trail = trail(&with_habits(habits, level("r . . . . . . . . T")), 8);
        trail[1..]
            .iter()
            .take_while(|&&cell| cell == at("A1"))
            .count()
    };
    // A quarter turn is 1.571 radians.
    assert_eq!([1571, 1570, 400, 0].map(turns_spent), [0, 1, 3, 8]);
}

#[test]
fn laziness_is_the_chance_of_idling() {
    let idle_turns = |laziness| {
        let steps = steps(Habits {
            laziness: Fixed(laziness),
            ..DRIFTER
        });
        steps.iter().filter(|&&step| step == [0, 0]).count()
    };
    assert_eq!([0, 1000].map(idle_turns), [0, 400]);
    assert!((270..330).contains(&idle_turns(750)));
}

#[test]
fn predictability_is_the_mean_length_of_a_straight_run() {
    let runs = |cells: i32| {
        let steps = steps(Habits {
            predictability: Fixed(cells * 1000),
            ..DRIFTER
        });
        steps.chunk_by(|one, next| one == next).count()
    };
    assert_eq!(runs(1), 400);
    assert!((170..230).contains(&runs(2)));
    assert!((30..70).contains(&runs(8)));
}

#[test]
fn intelligence_is_the_chance_of_making_for_the_tank() {
    let distance_left = |intelligence| {
        let habits = Habits {
            intelligence: Fixed(intelligence),
            predictability: Fixed::ONE,
            ..CHASER
        };
        let Pos { column, row } = trail(&plain(habits, 1), 80)[80];
        column + row
    };
    assert_eq!(distance_left(1000), 20);
    assert!((45..80).contains(&distance_left(500)));
    assert!(distance_left(0) > 80);
}

#[test]
fn a_hunter_takes_the_shortest_way_round() {
    let picture = "
        . . . .
        . # # .
        . r # T
        . # # .
        . # . .
        . . . .";
    let way = ["B3", "A3", "A2", "A1", "B1", "C1", "D1", "D2", "D3"];
    assert_eq!(trail(&level(picture), 8), way.map(at));
}

#[test]
fn the_ready_kinds_are_valid_and_the_quick_hunter_arrives_first() {
    assert!(
        [Habits::WANDERER, Habits::HUNTER, Habits::QUICK_HUNTER].map(Habits::are_valid)
            == [true; 3]
    );
    assert_eq!(
        Habits::WANDERER.numbers().map(f64::from),
        [0.35, 6.5, 0.9, 2.0, 0.0]
    );
    let outcome = |habits, keys| play(&with_habits(habits, level(SHAFT)), keys).outcome();
    assert_eq!(outcome(Habits::QUICK_HUNTER, "W9"), DESTROYED);
    assert_eq!(
        ["W9", "W18"].map(|keys| outcome(Habits::HUNTER, keys)),
        [None, DESTROYED]
    );
}

#[test]
fn a_beam_of_either_colour_kills_the_first_roamer_in_its_way() {
    assert_eq!(roamers(&play(&level("T . s s"), "R F")), ["D1"]);
    assert_eq!(
        events(&level("T . s s"), "R F"),
        [Event::RoamerDied(at("C1"))]
    );
    assert!(roamers(&play(&level("> . s . T"), "W")).is_empty());
}

#[test]
fn a_bomb_kills_the_roamers_around_it() {
    assert_eq!(
        roamers(&play(&level("T . O s s\n. s . . ."), "R F")),
        ["E1"]
    );
}

#[test]
fn a_hunter_drowns_and_a_wanderer_keeps_dry() {
    let shore = level("r . ~ . T");
    assert_eq!(events(&shore, "W2"), [Event::RoamerDied(at("C1"))]);
    assert!(roamers(&play(&shore, "W2")).is_empty());
    assert_eq!(roamers(&play(&with_habits(DRIFTER, shore), "W50")).len(), 1);
}

#[test]
fn contact_kills_whoever_makes_it() {
    assert_eq!(
        ["W", "W2"].map(|keys| play(&level("T . r"), keys).outcome()),
        [None, DESTROYED]
    );
    assert_eq!(
        ["R", "R2"].map(|keys| play(&level("T s"), keys).outcome()),
        [None, DESTROYED]
    );
    assert_eq!(
        play(&level("T _ _s _ ."), "R2").outcome(),
        DESTROYED,
        "sliding by"
    );
    let fast = Habits {
        speed: Fixed(4000),
        ..DRIFTER
    };
    assert_eq!(
        play(&with_habits(fast, level("r\nT\n.\n.\n.")), "W").outcome(),
        DESTROYED,
        "running by"
    );
}

#[test]
fn roamers_and_objects_are_in_each_other_s_way() {
    assert_eq!(
        object(&play(&level("T B s ."), "R F"), "B1"),
        Some(Object::Block)
    );
    assert_eq!(roamers(&play(&level("T B r"), "W3")), ["C1"]);
}

#[test]
fn the_seed_decides_the_game() {
    let game = |seed| play(&plain(Habits::WANDERER, seed), "W200");
    assert!(game(1) == game(1));
    assert_ne!(game(1).rules().roamers, game(2).rules().roamers);
}

#[test]
fn setting_a_position_s_cell_or_point_updates_the_other() {
    let mut position = Position::default();
    position.set_cell(at("C2"));
    assert_eq!(
        position.point(),
        Point {
            x: Fixed(2500),
            y: Fixed(1500)
        }
    );
    position.set_point(Point {
        x: Fixed(3999),
        y: Fixed(4000),
    });
    assert_eq!(position.cell(), at("D5"));
}

#[test]
fn positions_are_equal_when_their_cells_are() {
    let middle = Position::of_cell(at("A1"));
    let mut corner = Position::default();
    corner.height = Fixed::ONE;
    assert_ne!(middle.point(), corner.point());
    assert_eq!((middle, hash(&middle)), (corner, hash(&corner)));
    assert_ne!(middle, Position::of_cell(at("B1")));
}

#[test]
fn a_position_converts_to_pixels_and_its_height_lifts_only_those() {
    let mut position = Position::of_cell(at("C2"));
    assert_eq!(position.pixels(32.0), [80.0, 48.0]);
    position.height = Fixed(750);
    assert_eq!(
        (position.pixels(32.0), position.cell()),
        ([80.0, 24.0], at("C2"))
    );
}

#[test]
fn games_compare_and_hash_by_the_exact_point_and_ignore_height() {
    let game = Workshop::start(&level("s T"));
    let (mut nudged, mut lifted) = (game.clone(), game.clone());
    nudged.rules_mut().roamers[0].position.set_point(Point {
        x: Fixed(501),
        y: Fixed(500),
    });
    lifted.rules_mut().roamers[0].position.height = Fixed::ONE;
    assert!(game != nudged && hash(&game) != hash(&nudged));
    assert!(game == lifted && hash(&game) == hash(&lifted));
}
