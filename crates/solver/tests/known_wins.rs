//! Starting from a known win: shortening it, sharing it and explaining it.

mod support;

use lasertank::rules::{Game, Key, Replay, Score};
use lasertank_solver::{Options, Solution, Solver, Team, savings};
use support::layout;

fn keys(letters: &str) -> Vec<Key> {
    letters.chars().filter_map(Key::from_letter).collect()
}

fn start(picture: &str) -> Game {
    Game::new(&layout(picture))
}

/// One that does not prove, and so has to shorten.
fn helper(picture: &str) -> Solver {
    Solver::new(&layout(picture), Options::default())
        .as_member(1)
        .shortening()
}

fn sentences(picture: &str, old: &str, new: &str) -> Vec<String> {
    for letters in [old, new] {
        assert!(Solution::replayed(start(picture), keys(letters)).is_some());
    }
    let savings = savings(&start(picture), &keys(old), &keys(new));
    savings.iter().map(ToString::to_string).collect()
}

#[test]
fn an_offer_counts_only_if_it_wins_and_is_better() {
    let mut solver = helper("T.F ...");
    assert!(!solver.offer(&keys("RR")));
    assert_eq!(solver.solution(), None);
    assert!(solver.offer(&keys("RRR FLL")));
    assert!(solver.offer(&keys("DD RRR UU")));
    assert_eq!(solver.solution().unwrap().keys, keys("RRR"));
}

#[test]
fn a_game_that_is_over_or_moving_is_no_position() {
    for ticks in [2, 100] {
        let keys = keys("RR");
        let mut replay = Replay::new(start("T____F"), &keys);
        replay.run(ticks);
        assert!(Solver::from_position(replay.game(), Options::default()).is_none());
    }
}

#[test]
fn a_block_is_sent_another_way_in_a_few_slices() {
    let picture = "....... .T.B... ....... ....... ....... #####~# #####F#";
    let mut solver = helper(picture);
    assert!(solver.offer(&keys("U RRR DFFF LL DDDDD RFF UU RRRR DF DDD")));
    (0..3).for_each(|_| solver.advance());
    let mut prover = Solver::new(&layout(picture), Options::default());
    while !prover.is_finished() {
        prover.advance();
    }
    assert_eq!(
        solver.solution().unwrap().score,
        prover.solution().unwrap().score
    );
}

#[test]
fn a_team_passes_its_best_win_to_each_member() {
    let (team, mut first) = (Team::default(), helper("T.F ..."));
    first.offer(&keys("DD RRR UU"));
    team.work(first, || false);
    let score = || team.solution().unwrap().score;
    assert_eq!((score().moves, team.is_proven()), (4, false));
    team.work(Solver::new(&layout("T.F ..."), Options::default()), || true);
    assert_eq!(
        (score(), team.is_proven()),
        (Score { moves: 2, shots: 0 }, true)
    );
    team.work(helper("T.F ..."), || {
        unreachable!("the proof ends all work")
    });
}

#[test]
fn a_saving_names_its_moves_and_cells() {
    assert_eq!(
        sentences("T...F .....", "RR DD RR UU RRR", "RRRRR"),
        ["Moves 2 to 4, from B1 to C1: 2 moves fewer. Take a shorter way."]
    );
    assert_eq!(
        sentences("T.F B.. ... ...", "DFF RRR", "RRR"),
        ["Moves 1 to 2, from A1 to C1: 2 shots fewer. Leave out needless steps at A2."]
    );
    assert_eq!(
        sentences("T=F ...", "DD RRR UU", "RF RR"),
        [
            "Moves 1 to 4, from A1 to C1: 2 moves fewer for 1 shot more. Move things another way at B1."
        ]
    );
    assert!(sentences("T=F ...", "RF RR", "DD RRR UU").is_empty());
}

#[test]
fn a_nudge_tells_only_the_next_change() {
    for (picture, letters, sentence) in [
        ("T.F", "RRR", "The tank can get to the flag at C1."),
        ("T.B~=F", "RFF RRRRR", "Push the block at C1 right."),
        ("T=F", "RF RR", "Destroy the bricks at B1."),
        ("T:F", "RR", "Cross the thin ice at B1."),
    ] {
        let win = Solution::replayed(start(picture), keys(letters)).unwrap();
        assert_eq!(win.nudge(&start(picture)).to_string(), sentence);
    }
}
