use std::cell::Cell;

use lasertank::formats::KeyText;
use lasertank::rules::{Direction, Layout, Tile};

use super::position::Settled;
use super::*;

fn keys(text: &str) -> Vec<Key> {
    text.parse::<KeyText>().unwrap().keys().collect()
}

/// A corridor from the tank at H16 to a flag at H12, with a niche at I16.
fn corridor(tiles: &[(&str, Tile)]) -> Layout {
    let mut layout = Layout::default();
    rules::Size::CLASSIC
        .cells()
        .for_each(|pos| layout[pos] = Tile::Solid);
    let floor = ["H16", "I16", "H15", "H14", "H13"].map(|cell| (cell, Tile::Ground));
    for (cell, tile) in floor.iter().chain(&[("H12", Tile::Flag)]).chain(tiles) {
        layout[cell.parse::<Pos>().unwrap()] = *tile;
    }
    layout
}

/// Runs two members in turn, on a clock that each look advances.
fn finish(mut search: Search) -> Search {
    let (team, now) = (Team::for_device(2, true), Cell::new(0.0));
    let clock = || now.replace(now.get() + 0.04);
    let mut members = [Member::default(), Member::default()];
    for (index, member) in members.iter_mut().enumerate().rev() {
        search.take(&member.answer(search.job_for(index, team), clock));
    }
    while !search.is_over() {
        for member in &mut members {
            search.take(&member.answer(search.next_request(), clock));
        }
    }
    search
}

fn from_here(layout: &Layout, played: &str, wins: &[Game]) -> Search {
    let position = Position::after(layout, &keys(played), false).unwrap();
    Search::new(Question::FromHere, position, wins)
}

fn about_win(question: Question, win: &Game) -> Search {
    let start = Position::start(&corridor(&[]));
    Search::new(question, start, std::slice::from_ref(win))
}

#[test]
fn a_shortened_win_is_the_solvers_and_says_where_it_saves() {
    let win = Game::new(&keys("R2 L2 U5"), Origin::Played);
    let search = finish(about_win(Question::Shorten, &win));
    let verdict = "Shortened from 6 moves and 0 shots to 4 moves and 0 shots. No win is better.";
    assert_eq!(search.verdict(), verdict);
    let route = search.route().unwrap();
    assert!(route.origin == Origin::Solver && !route.is_players_win());
    let [saving] = search.savings() else {
        panic!("{:?}", search.savings())
    };
    let cells = trail(search.start(), &win.keys(), saving.old_keys.clone());
    assert!(cells.contains(&"I16".parse().unwrap()), "{cells:?}");
}

#[test]
fn a_win_that_cannot_be_shortened_stays_the_players() {
    let win = Game::new(&keys("U4"), Origin::Played);
    let search = finish(about_win(Question::Shorten, &win));
    assert!(search.verdict().starts_with("This win cannot be beaten"));
    assert_eq!(search.route(), Some(win));
    assert_eq!(search.savings(), []);
}

#[test]
fn a_check_that_is_stopped_at_once_still_counts_the_known_wins() {
    let wins = [("U F U3", Origin::Played), ("U4", Origin::Solver)];
    let wins = wins.map(|(text, origin)| Game::new(&keys(text), origin));
    let expected = [
        ("No solution", ""),
        ("Solvable in 4 moves and 1 shot", "No shortcut found"),
        ("Solvable in 4 moves and 0 shots", "Shortcut found"),
    ];
    for (count, (verdict, remark)) in expected.into_iter().enumerate() {
        let start = Position::start(&corridor(&[]));
        let mut search = Search::new(Question::Check, start, &wins[..count]);
        search.stop();
        assert!(search.verdict().starts_with(verdict));
        assert!(search.remarks().concat().starts_with(remark));
    }
}

#[test]
fn a_reported_win_counts_only_if_it_replays_and_is_better() {
    let win = Game::new(&keys("U F U3"), Origin::Played);
    let mut search = about_win(Question::Shorten, &win);
    for (text, is_proven) in [("U2", true), ("U F2 U3", false)] {
        search.take(&Report {
            win: Some(codes_of(&keys(text))),
            is_proven,
            ..Report::default()
        });
        assert_eq!(search.route().as_ref(), Some(&win));
        assert!(!search.is_over());
    }
}

#[test]
fn a_route_from_here_continues_the_players_keys_as_the_solvers_game() {
    let search = finish(from_here(&corridor(&[("H13", Tile::Bricks)]), "U", &[]));
    let verdict = "Yes, with another 3 moves and 1 shot. No way from here is better.";
    assert_eq!(search.verdict(), verdict);
    let route = search.route().unwrap();
    assert!(route.origin == Origin::Solver && route.keys().starts_with(&keys("U")));
    let nudge = search.nudge().unwrap();
    assert_eq!(nudge.to_string(), "Destroy the bricks at H13.");
}

#[test]
fn a_dead_end_is_proven_and_a_stopped_search_is_unknown() {
    let layout = corridor(&[("H14", Tile::Block)]);
    let mut stopped = from_here(&layout, "U", &[]);
    stopped.stop();
    assert!(stopped.verdict().starts_with("Unknown"));
    let search = finish(from_here(&layout, "U", &[]));
    assert!(search.verdict().starts_with("This cannot be won"));
    assert_eq!(search.nudge(), None);
}

#[test]
fn a_known_win_answers_at_once_from_a_position_beside_its_route() {
    let win = Game::new(&keys("U F U3"), Origin::Solver);
    let search = from_here(&corridor(&[("H13", Tile::Bricks)]), "R2", &[win]);
    assert_eq!(search.score(), Some(Score { moves: 6, shots: 1 }));
}

#[test]
fn a_game_that_is_over_or_never_rests_needs_no_search() {
    let settled = |tiles, text| Position::after(&corridor(tiles), &keys(text), true).err();
    assert_eq!(settled(&[], "U4"), Some(Settled::Won));
    assert_eq!(settled(&[("H15", Tile::Water)], "U"), Some(Settled::Lost));
    let belts = [
        ("H15", Tile::Belt(Direction::North)),
        ("H14", Tile::Belt(Direction::South)),
    ];
    assert_eq!(settled(&belts, "U"), Some(Settled::Endless));
}

#[test]
fn in_mid_ride_the_answer_is_about_where_the_ride_ends() {
    let layout = corridor(&[("H15", Tile::Ice), ("H14", Tile::Ice)]);
    let position = Position::after(&layout, &keys("U"), true).unwrap();
    let search = finish(Search::new(Question::FromHere, position, &[]));
    assert!(search.verdict().starts_with("Yes, with another 1 move "));
    assert!(search.remarks()[0].ends_with("with the tank at H13."));
}
