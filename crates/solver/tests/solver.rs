//! The solver's claims, against a plain search over keys and on boards made to mislead it.

mod support;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use lasertank::rules::{Direction, Game, Key, Layout, Outcome, Pos, Replay, Score, Tile, Verdict};
use lasertank_solver::{Options, Solution, Solver, savings};
use proptest::prelude::*;
use support::layout;

fn after_slices(layout: &Layout, options: Options, slices: usize) -> Solver {
    let mut solver = Solver::new(layout, options);
    (0..slices).for_each(|_| solver.advance());
    solver
}

fn proof(layout: &Layout) -> Solver {
    let solver = after_slices(
        layout,
        Options {
            seeks_proof: true,
            ..Options::default()
        },
        100_000,
    );
    assert!(solver.is_proven());
    solver
}

fn score(solver: &Solver) -> Option<Score> {
    solver.solution().map(|solution| solution.score)
}

/// Dijkstra's search over all six keys, with no shortcut of any kind.
fn best_by_keys(start: Game) -> Option<Score> {
    let keys = Vec::from_iter(
        Direction::ALL
            .map(Key::Arrow)
            .into_iter()
            .chain([Key::Fire, Key::HOME]),
    );
    let (mut games, mut seen) = (vec![start], HashSet::new());
    let mut queue = BinaryHeap::from([Reverse((start.score(), 0))]);
    while let Some(Reverse((score, index))) = queue.pop() {
        let game = games[index];
        if game.outcome() == Some(Outcome::Won) {
            return Some(score);
        }
        if !seen.insert((*game.board(), game.tank(), game.is_exit_blocked())) {
            continue;
        }
        for key in keys.chunks(1) {
            let mut replay = Replay::new(game, key);
            if let Some(Verdict::Idle | Verdict::Ended(Outcome::Won)) = replay.run(u64::MAX) {
                queue.push(Reverse((replay.game().score(), games.len())));
                games.push(*replay.game());
            }
        }
    }
    None
}

fn small_board() -> impl Strategy<Value = String> {
    let mixes = [
        "......~#B=*_:^>v<NESW7931QPMZab",
        "....aaabbBBB7>ES",
        "..___::BB79>v^~",
        "...NESWNESW_^>v<B=",
    ];
    let cells = prop::sample::select(mixes.to_vec()).prop_flat_map(|mix| {
        prop::collection::vec(prop::sample::select(Vec::from_iter(mix.chars())), 20)
    });
    (cells, 0..19_usize).prop_map(|(mut cells, tank)| {
        (cells[19], cells[tank]) = ('F', 'T');
        Vec::from_iter(cells.chunks(5).map(String::from_iter)).join(" ")
    })
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(250))]

    #[test]
    fn a_proof_agrees_with_the_plain_search(picture in small_board()) {
        let layout = layout(&picture);
        let solver = proof(&layout);
        prop_assert_eq!(score(&solver), best_by_keys(Game::new(&layout)));
        if let Some(solution) = solver.solution() {
            let mut replay = Replay::new(Game::new(&layout), &solution.keys);
            prop_assert_eq!(replay.run(u64::MAX), Some(Verdict::Ended(Outcome::Won)));
            prop_assert_eq!((replay.game().score(), replay.keys_left()), (solution.score, &[][..]));
        }
    }

    #[test]
    fn a_proof_from_any_position_agrees_with_the_plain_search(picture in small_board(), letters in "[URDLF.]{1,30}") {
        let mut game = Game::new(&layout(&picture));
        for key in letters.chars().filter_map(Key::from_letter) {
            let keys = [key];
            let mut replay = Replay::new(game, &keys);
            if replay.run(u64::MAX) == Some(Verdict::Idle) {
                game = *replay.game();
            }
        }
        let options = Options { seeks_proof: true, ..Options::default() };
        let mut solver = Solver::from_position(&game, options).unwrap();
        while !solver.is_finished() {
            solver.advance();
        }
        prop_assert!(solver.is_proven());
        prop_assert_eq!(score(&solver), best_by_keys(game));
    }

    #[test]
    fn savings_add_up_to_the_difference(picture in small_board(), letters in "[URDLF.]{1,30}") {
        let start = Game::new(&layout(&picture));
        let mut keys = Vec::from_iter(letters.chars().filter_map(Key::from_letter));
        let mut replay = Replay::new(start, &keys);
        if replay.run(u64::MAX) == Some(Verdict::Idle) {
            let mut rest = Solver::from_position(replay.game(), Options::default()).unwrap();
            rest.advance();
            keys.extend(rest.solution().iter().flat_map(|rest| &rest.keys));
        }
        if let Some(old) = Solution::replayed(start, keys) {
            let mut solver = Solver::from_position(&start, Options::default()).unwrap().shortening();
            prop_assert!(solver.offer(&old.keys));
            (0..2).for_each(|_| solver.advance());
            let new = solver.solution().unwrap();
            let savings = savings(&start, &old.keys, &new.keys);
            let moves: u32 = savings.iter().map(|saving| saving.moves).sum();
            let shots: i64 = savings.iter().map(|saving| saving.shots).sum();
            prop_assert_eq!(new.score.moves + moves, old.score.moves);
            prop_assert_eq!(i64::from(new.score.shots) + shots, i64::from(old.score.shots));
        }
    }
}

#[test]
fn a_tank_that_starts_in_sight_must_not_turn() {
    assert_eq!(
        score(&proof(&layout("F#. T.<"))),
        Some(Score { moves: 1, shots: 0 })
    );
    assert_eq!(score(&proof(&layout("T.< F#."))), None);
}

#[test]
fn the_first_key_comes_before_the_terrain_under_the_tank() {
    for tile in [Tile::Water, Tile::Belt(Direction::South)] {
        let mut layout = layout("F T ~");
        let tank = layout.tank;
        layout[tank] = tile;
        assert_eq!(score(&proof(&layout)), Some(Score { moves: 1, shots: 0 }));
    }
}

#[test]
fn an_endless_ride_is_no_way_out() {
    assert_eq!(score(&proof(&layout("TES#F #NW"))), None);
}

#[test]
fn a_level_too_large_to_prove_is_solved_and_shortened() {
    let layout = layout(
        "T............... .B.B.B.B.B.B.B.. ................ ..B.B.B.B.B.B... ................ #######~######## #######~######## #######~######## #######F########",
    );
    let mut solver = Solver::new(&layout, Options::default());
    let mut scores = Vec::from_iter((0..300).filter_map(|_| {
        solver.advance();
        score(&solver)
    }));
    scores.dedup();
    assert!(!solver.is_proven());
    assert!(
        scores.len() > 1 && scores.is_sorted_by(|earlier, later| earlier > later),
        "{scores:?}"
    );
}

#[test]
fn a_search_that_outgrows_its_memory_ends_and_proves_nothing() {
    let layout = layout("T............... .B.B.B.B.B.B.B.. ................");
    let solver = after_slices(
        &layout,
        Options {
            seeks_proof: true,
            memory: 4 << 20,
        },
        100_000,
    );
    assert!(solver.is_finished() && !solver.is_proven());
}

#[test]
fn untouched_objects_are_listed() {
    let layout = layout("3*B~F. T#.### ...#=^");
    let untouched = proof(&layout).solution().unwrap().untouched(&layout);
    assert_eq!(
        Vec::from_iter(untouched.iter().map(Pos::to_string)),
        ["E3", "F3"]
    );
}

#[test]
#[ignore = "needs the corpus"]
fn a_ride_of_millions_of_ticks_is_followed_to_its_win() {
    let file = lasertank_corpus::read("corpus/collections/Special-I.lvl");
    let levels = lasertank::formats::Collection::read(&file).unwrap();
    let level = levels.get("352".parse().unwrap()).unwrap();
    let win = proof(&level.layout()).solution().cloned().unwrap();

    let padded = [&[Key::Fire][..], &win.keys].concat();
    let mut solver = Solver::new(&level.layout(), Options::default())
        .as_member(1)
        .shortening();
    assert!(solver.offer(&padded));
    for _ in 0..10_000 {
        if score(&solver) > Some(win.score) {
            solver.advance();
        }
    }
    assert_eq!(score(&solver), Some(win.score));
}
