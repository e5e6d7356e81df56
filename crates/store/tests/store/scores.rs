//! Played scores, imported scores and world records.

use lasertank::formats::ScoreTable;
use lasertank_store::import::{Answer, Question};
use lasertank_store::scores::{Best, ImportedExport, ScoreExport};

use crate::samples::*;

fn with_levels() -> MemoryStore {
    let store = new_store();
    open(&store, &[("A.lvl", level_file(1..=4))]);
    store
}

fn personal_bests(store: &MemoryStore) -> [Option<Best>; 4] {
    let book = ok(store.scores());
    [1, 2, 3, 4].map(|seed| book.personal_best(level(seed).board_id()).cloned())
}

#[test]
fn importing_never_replaces_a_better_score() {
    let store = with_levels();
    block_on(store.add_game(&board(3), win("U", 5, 5)));
    open(&store, &[("A.hs", score_file(&[(10, 2), (7, 7), (5, 6)]))]);
    open(
        &store,
        &[("A.hs", score_file(&[(10, 1), (8, 0), (0, 0), (0, 3)]))],
    );
    assert_eq!(
        personal_bests(&store),
        [Some(best(10, 1)), Some(best(7, 7)), Some(best(5, 5)), None]
    );
}

#[test]
fn an_empty_world_record_counts_as_beaten_but_a_tie_or_a_missing_row_does_not() {
    let store = with_levels();
    open(&store, &[("A.ghs", score_file(&[(5, 5), (5, 6), (0, 0)]))]);
    (1..=4).for_each(|seed| block_on(store.add_game(&board(seed), win("U", 5, 5))));
    let book = ok(store.scores());
    let beaten = [1, 2, 3, 4].map(|seed| book.beats_world(level(seed).board_id()));
    assert_eq!(beaten, [false, true, true, false]);
}

#[test]
fn a_win_with_no_moves_is_kept_and_its_export_is_reported() {
    let store = with_levels();
    for (seed, moves, shots) in [(1, 0, 2), (2, 3, 0), (3, 70_000, 0)] {
        block_on(store.add_game(&board(seed), win("F", moves, shots)));
    }
    assert_eq!(personal_bests(&store)[0], Some(best(0, 2)));
    let book = ok(store.scores());
    let export = ScoreExport::new(&collection(&store, "A.lvl", 1), &|it| {
        book.personal_best(it)
    });
    assert_eq!(export.left_out, [number(1), number(3)]);
    let table = ScoreTable::read(&export.table.to_bytes()).unwrap();
    assert_eq!(table.get(number(2)).unwrap().score.moves, 3);
}

#[test]
fn older_records_never_displace_newer_ones() {
    let store = with_levels();
    open(&store, &[("A.ghs", score_file(&[(5, 0), (5, 0), (20, 0)]))]);
    // Its third row was for another level.
    let report = open(
        &store,
        &[("A.ghs", score_file(&[(6, 0), (6, 0), (1, 0), (9, 0)]))],
    );
    assert!(report.taken[0].1.starts_with("Older"));
    assert_eq!(
        world_records(&store, "A.lvl", 1),
        [(5, 0), (5, 0), (20, 0), (9, 0)]
    );
}

#[test]
fn scores_of_an_old_updater_are_read_and_can_be_given_to_the_open_collection() {
    let (store, mut import) = (with_levels(), chosen(&[input("scores-with-tail.hs")]));
    import.open = Some(id("A.lvl"));
    let question = ok(store.import(&import)).questions.remove(0);
    assert!(matches!(question, Question::ScoresFor(..)));
    import.answer(question, Answer::Yes);
    ok(store.import(&import));
    assert_eq!(
        personal_bests(&store).map(|it| it.is_some()),
        [true, true, false, false]
    );
}

#[test]
fn scores_wait_for_their_levels_and_can_be_exported_meanwhile() {
    let (store, scores) = (new_store(), score_file(&[(3, 1)]));
    let report = open(&store, &[("A.ghs", &scores)]);
    let export = ok(store.export_imported(&report.taken[0].0));
    assert!(matches!(export, ImportedExport::Waiting(files) if files == [scores]));
    open(&store, &[("A.lvl", level_file(1..=2))]);
    assert_eq!(world_records(&store, "A.lvl", 1), [(3, 1)]);
}

#[test]
fn initials_are_added_to_the_win_that_they_were_asked_for() {
    let store = new_store();
    for keys in ["U", "D"] {
        block_on(store.add_game(&board(1), win(keys, 1, 0)));
    }
    let initials = |keys, initials| {
        ok(store.sign_win(level(1).board_id(), &game(keys), initials));
        personal_bests(&store)[0].clone().unwrap().initials
    };
    assert_eq!([initials("D", "Tie"), initials("U", "One")], ["Me", "One"]);
}
