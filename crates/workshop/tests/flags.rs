//! What each block flag does, and to whom it does nothing.

mod support;

use lasertank::rules::*;
use lasertank_workshop::level::Level;
use lasertank_workshop::rules::*;
use support::*;

/// Something that meets a block.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Who {
    Tank,
    Roamer,
    Pushed,
    Green,
    Red,
    Sight,
    Bomb,
}

use Who::{Bomb, Green, Pushed, Red, Roamer, Sight};

/// Those that go from cell to cell.
const TRAVELLERS: [Who; 6] = [Who::Tank, Roamer, Pushed, Green, Red, Sight];

/// Lays a row of cells out to run along `heading`, with `>` for an anti-tank that faces that way.
fn lane(flags: Flags, row: &str, heading: Direction) -> Level {
    let row = row.replace('>', &Tile::AntiTank(heading).symbol().to_string());
    let mut cells: Vec<&str> = row.split(' ').collect();
    if matches!(heading, Direction::North | Direction::West) {
        cells.reverse();
    }
    let is_upright = matches!(heading, Direction::North | Direction::South);
    level_with(flags, &cells.join(if is_upright { "\n" } else { " " }))
}

/// Whether it gets into the block with that heading.
fn passes(who: Who, flags: Flags, heading: Direction) -> bool {
    let arrow = Key::Arrow(heading).letter();
    let face = if heading == Direction::North {
        String::new()
    } else {
        arrow.into()
    };
    let outcome =
        |row, keys: &str| play(&lane(flags, row, heading), &format!("{face}{keys}")).outcome();
    let drive = |cells| format!("{arrow}{cells}");
    match who {
        Who::Tank => outcome("T X F", &drive(2)) == Some(Outcome::Won),
        Roamer => outcome("r X . T", "W5") == DESTROYED,
        Pushed => {
            let game = play(&lane(flags, "T B X", heading), &format!("{face} F"));
            let board = game.board();
            board
                .size()
                .cells()
                .any(|pos| !board.is_open(pos) && game.rules().blocks[pos] != Block::NONE)
        }
        Green => roamers(&play(&lane(flags, "T X s", heading), &format!("{face} F"))).is_empty(),
        Red => outcome("> . X . T", "W") == SHOT,
        Sight => {
            let (mut game, mut sounds) = (
                Workshop::start(&lane(flags, "> . X . T", heading)),
                Vec::new(),
            );
            game.tick(|| Some(Key::PAGE_UP), &mut sounds);
            sounds.contains(&Sound::EnemyFire)
        }
        Bomb => unreachable!("a blast has no way to go"),
    }
}

fn stopped(flags: Flags, heading: Direction) -> Vec<Who> {
    TRAVELLERS
        .into_iter()
        .filter(|&who| !passes(who, flags, heading))
        .collect()
}

/// Those that leave nothing of the block.
fn destroyers(flags: Flags) -> Vec<Who> {
    let meetings = [
        (Who::Tank, "T X . .", "R3"),
        (Roamer, "r X . T", "W2"),
        (Pushed, ". X B T", "L F"),
        (Green, "T X . .", "R F"),
        (Red, "> X . T", "W"),
        (Bomb, ". X O . T", "L F"),
    ];
    let destroys = |(who, picture, keys)| {
        (!has_block(&play(&level_with(flags, picture), keys), "B1")).then_some(who)
    };
    meetings.into_iter().filter_map(destroys).collect()
}

#[test]
fn a_block_without_flags_stops_nothing_and_stays() {
    for heading in Direction::ALL {
        assert_eq!(stopped(Flags::empty(), heading), []);
    }
    assert_eq!(destroyers(Flags::empty()), []);
}

#[test]
fn each_solid_flag_stops_its_own_traveller_and_no_other() {
    for heading in Direction::ALL {
        assert_eq!(stopped(Flags::SOLID_TANK, heading), [Who::Tank]);
        assert_eq!(stopped(Flags::SOLID_ROAMERS, heading), [Roamer]);
        assert_eq!(stopped(Flags::SOLID_OBJECTS, heading), [Pushed]);
        assert_eq!(stopped(Flags::SOLID_GREEN, heading), [Green]);
        assert_eq!(stopped(Flags::SOLID_RED, heading), [Red, Sight]);
        assert_eq!(stopped(Flags::SOLID, heading), TRAVELLERS);
    }
}

#[test]
fn a_red_beam_in_flight_ends_at_a_block_that_is_solid_for_it() {
    // The anti-tank fires as the tank slides by, and the mirror turns the beam towards the bricks.
    let picture = "
        . . T . .
        > . _ . 1
        . . . . X
        . . . . =";
    let bricks = |flags| object(&play(&level_with(flags, picture), "D2"), "E4");
    assert_eq!(bricks(Flags::SOLID_RED), Some(Object::Bricks));
    assert_eq!(bricks(Flags::SOLID_GREEN), None);
}

#[test]
fn each_one_way_flag_lets_its_own_traveller_through_northwards_only() {
    let one_ways = [
        (Flags::ONE_WAY_TANK, Who::Tank),
        (Flags::ONE_WAY_ROAMERS, Roamer),
        (Flags::ONE_WAY_OBJECTS, Pushed),
    ];
    for (flag, own) in one_ways {
        for heading in Direction::ALL {
            let mut expected = TRAVELLERS.to_vec();
            expected.retain(|&who| (who, heading) != (own, Direction::North));
            assert_eq!(stopped(Flags::SOLID | flag, heading), expected);
            assert_eq!(stopped(flag, heading), [], "it is not solid by itself");
        }
    }
}

#[test]
fn each_breaking_flag_gives_way_to_its_own_destroyer_and_no_other() {
    assert_eq!(destroyers(Flags::BREAKS_GREEN), [Green]);
    assert_eq!(destroyers(Flags::BREAKS_RED), [Red]);
    assert_eq!(destroyers(Flags::BOMBABLE), [Bomb]);
    assert_eq!(destroyers(Flags::SOLID), []);
}

#[test]
fn breaking_a_block_uses_the_beam_up_and_tells_the_page() {
    let flags = Flags::SOLID | Flags::BREAKS_GREEN;
    let level = level_with(flags, "T X =");
    assert_eq!(object(&play(&level, "R F"), "C1"), Some(Object::Bricks));
    assert_eq!(object(&play(&level, "R F2"), "C1"), None);
    let blasted = Event::Blasted {
        pos: at("B1"),
        debris: Debris::Block(block(flags)),
        heading: Direction::East,
    };
    assert_eq!(events(&level, "R F"), [blasted]);
}

#[test]
fn solid_blocks_end_slides_and_close_tunnel_exits() {
    let slide = |flags| tank(&play(&level_with(flags, "T _ X_ ."), "R2"));
    assert_eq!(
        [Flags::SOLID_TANK, Flags::SOLID_OBJECTS].map(slide),
        ["B1", "D1"]
    );
    let tunnel = |flags| tank(&play(&level_with(flags, "T a aX a"), "R2"));
    assert_eq!(
        [Flags::SOLID_TANK, Flags::SOLID_OBJECTS].map(tunnel),
        ["D1", "C1"]
    );
    let pushed = play(&level_with(Flags::SOLID_OBJECTS, "T B _ _ X_"), "R F");
    assert_eq!(object(&pushed, "D1"), Some(Object::Block));
}

#[test]
fn ladders_and_ropes_turn_only_the_tank_away_and_only_crosswise() {
    for (flag, along) in [
        (Flags::LADDER, Direction::North),
        (Flags::ROPE, Direction::East),
    ] {
        for heading in [along, along.opposite()] {
            assert_eq!(stopped(flag, heading), []);
            assert_eq!(stopped(flag, heading.clockwise()), [Who::Tank]);
        }
    }
}

const POND: &str = "
    . .  .
    . ~X .
    . T  .";

#[test]
fn a_ladder_carries_the_tank_over_water_and_cannot_be_left_sideways() {
    let after = |keys| play(&level_with(Flags::LADDER, POND), keys);
    assert_eq!(
        (after("U W3").outcome(), after("U2").outcome()),
        (None, None)
    );
    assert_eq!(
        ["U2", "U D2", "U L2", "U R2"].map(|keys| tank(&after(keys))),
        ["B1", "B3", "B2", "B2"]
    );
    assert_eq!(play(&level(POND), "U").outcome(), DROWNED);
}

#[test]
fn a_rope_carries_the_tank_over_water_and_cannot_be_left_sideways() {
    let after = |keys| play(&level_with(Flags::ROPE, POND), &format!("L2 U2 R2 {keys}"));
    assert_eq!(after("W3").outcome(), None);
    assert_eq!(
        ["R", "L2", "U2", "D2"].map(|keys| tank(&after(keys))),
        ["C2", "A2", "B2", "B2"]
    );
}

#[test]
fn a_block_that_is_both_is_a_crossing() {
    let game = play(&level_with(Flags::LADDER | Flags::ROPE, POND), "U R2");
    assert_eq!((tank(&game).as_str(), game.outcome()), ("C2", None));
}

#[test]
fn ladders_and_ropes_carry_neither_roamers_nor_objects() {
    let both = Flags::LADDER | Flags::ROPE;
    assert!(roamers(&play(&level_with(both, "r ~X . T"), "W")).is_empty());
    let pushed = play(&level_with(both, "T B ~X"), "R F");
    assert_eq!(pushed.board().terrain(at("C1")), Terrain::Bridge);
}

fn is_secret(flags: Flags, picture: &str, keys: &str) -> bool {
    let game = play(&level_with(Flags::SECRET | flags, picture), keys);
    game.rules().blocks[at("C1")].has(Flags::SECRET)
}

#[test]
fn a_secret_block_stops_nothing_and_only_the_tank_s_touch_reveals_it() {
    assert_eq!(stopped(Flags::SECRET, Direction::East), []);
    let none = Flags::empty();
    assert!(!is_secret(none, ". T X", "R2"), "driven into");
    assert!(!is_secret(none, "T _ X", "R2"), "slid into");
    assert!(!is_secret(Flags::SOLID, ". T X", "R2"), "bumped into");
    assert!(is_secret(none, ". T X", "R W"), "faced");
    assert!(is_secret(none, ". T X", "R F"), "shot");
    assert!(is_secret(none, "T B X", "R F"), "an object pushed in");
    assert!(is_secret(none, "T . X r", "W"), "walked by a roamer");
}

#[test]
fn a_block_is_one_32_bit_value_that_keeps_its_tile_and_flags_apart() {
    assert_eq!(size_of::<Block>(), size_of::<u32>());
    for tile in TileNumber::all() {
        for flag in (Flags::all() - Flags::IN_PALETTE).iter() {
            let block = Block::new(tile, flag);
            assert_eq!((block.tile(), block.flags()), (tile, flag));
        }
    }
    assert_eq!(block(Flags::IN_PALETTE), block(Flags::empty()));
    assert!(TileNumber::try_from(1023).is_ok() && TileNumber::try_from(1024).is_err());
}
