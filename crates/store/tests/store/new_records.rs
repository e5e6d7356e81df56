//! The ZIP of new records.

use lasertank::formats::{Level, Recording, Text};
use lasertank_store::collection::{Destination, OpenCollection};
use lasertank_store::games::{Board, Game, Origin};
use lasertank_store::recordings::{NewRecords, SentZip, Signature};

use crate::memory::Faults;
use crate::samples::*;

const FLAG: u8 = 2;
const WASTEFUL: &str = "FUU";

/// Won with two steps north.
fn winnable(seed: u16) -> Level {
    let mut cells = *level(seed).cells();
    cells[125] = FLAG;
    let mut level = Level::from_cells(cells);
    level.name = Text::new(&format!("Level {seed}")).unwrap();
    level
}

fn lvl(seeds: impl IntoIterator<Item = u16>) -> Vec<u8> {
    seeds
        .into_iter()
        .flat_map(|seed| winnable(seed).to_bytes())
        .collect()
}

/// With levels 1 to 5, of which these are the first records.
fn store_with(records: &[(u16, u16)]) -> MemoryStore {
    let store = new_store();
    open(
        &store,
        &[
            ("Big-I.lvl", lvl(1..=5)),
            ("big-i.ghs", score_file(records)),
        ],
    );
    store
}

fn add(store: &MemoryStore, seed: u16, game: Game) {
    block_on(store.add_game(&Board::Classic(winnable(seed).board_id()), game));
}

fn play(store: &MemoryStore, seed: u16, letters: &str) {
    add(
        store,
        seed,
        win(letters, 2, letters.matches('F').count() as u32),
    );
}

fn replayed(store: &MemoryStore) -> NewRecords {
    let mut new = ok(store.new_records());
    assert!(new.checked().is_empty());
    while new.left() > 0 {
        new.replay_one();
    }
    new
}

fn next_zip(store: &MemoryStore) -> SentZip {
    replayed(store).to_zip(&Signature::new("MB", "Matt").unwrap(), 2024, 3)
}

fn names(store: &MemoryStore) -> Vec<String> {
    next_zip(store)
        .files
        .into_iter()
        .map(|file| file.name)
        .collect()
}

fn send(store: &MemoryStore) {
    ok(store.mark_sent(next_zip(store)));
}

#[test]
fn the_best_win_goes_in_under_the_communitys_names() {
    let store = store_with(&[(2, 0), (9, 9)]);
    play(&store, 2, WASTEFUL);
    play(&store, 2, "UU");
    let zip = next_zip(&store);
    assert_eq!(zip.name, "MB-03-24.zip");
    let [file] = zip.files.try_into().unwrap();
    assert_eq!(file.name, "Big-I_0002.lpb");
    let player = Text::new("MB  -Matt").unwrap();
    let expected = Recording::new(number(2), &winnable(2), player, keys("UU"));
    assert_eq!(file.bytes, expected.to_bytes().unwrap());
}

#[test]
fn fewer_shots_or_a_first_solution_go_in_but_no_tie_loss_or_unlisted_board() {
    let store = store_with(&[(2, 1), (2, 0), (0, 0), (1, 9)]);
    (1..=5).for_each(|seed| play(&store, seed, "UU"));
    assert_eq!(names(&store), ["Big-I_0001.lpb", "Big-I_0003.lpb"]);
}

#[test]
fn only_played_wins_go_in() {
    let store = store_with(&[(9, 9), (9, 9)]);
    open(&store, &[("Big-I.hs", score_file(&[(3, 0), (3, 0)]))]);
    for origin in [
        Origin::Solver,
        Origin::BuiltIn,
        Origin::Imported("Other".into()),
    ] {
        add(
            &store,
            1,
            Game {
                origin,
                ..win("UU", 2, 0)
            },
        );
    }
    assert_eq!(names(&store), [""; 0]);
    play(&store, 1, WASTEFUL);
    let recording = Recording::read(&next_zip(&store).files[0].bytes).unwrap();
    assert_eq!(letters(&recording.keys), WASTEFUL);
}

#[test]
fn a_built_in_level_never_goes_in() {
    let (store, built_in) = (new_store(), OpenCollection::built_in());
    let copy = built_in.levels.to_bytes();
    open(
        &store,
        &[("Copy.lvl", copy), ("Copy.ghs", score_file(&[(99, 0)]))],
    );
    let board = Board::Classic(built_in.board(number(1)).unwrap());
    block_on(store.add_game(&board, win("U", 1, 0)));
    assert_eq!(ok(store.new_records()).left(), 0);
}

#[test]
fn a_win_that_does_not_replay_or_fit_is_left_out_by_name() {
    let store = store_with(&[(9, 9); 3]);
    add(&store, 1, win("U", 1, 0));
    add(&store, 2, win(WASTEFUL, 2, 0));
    play(&store, 3, &("LR".repeat(Recording::MAX_KEYS / 2) + "UUU"));
    let new = replayed(&store);
    assert!(new.checked().is_empty());
    let left_out = Vec::from_iter(new.left_out.iter().map(|(name, _)| name));
    assert_eq!(
        left_out,
        ["Big-I_0001.lpb", "Big-I_0002.lpb", "Big-I_0003.lpb"]
    );
}

#[test]
fn a_board_is_named_after_the_unedited_collection_whose_records_list_it() {
    let store = new_store();
    let files = [
        ("A-Mine.lvl", lvl([2])),
        ("B-Edited.lvl", lvl([2])),
        ("B-Edited.ghs", score_file(&[(9, 9)])),
        ("Real (1).lvl", lvl(1..=2)),
        ("Real.ghs", score_file(&[(9, 9); 2])),
    ];
    open(&store, &files);
    ok(store.save_level(&Destination::End(id("B-Edited.lvl")), &level(9)));
    play(&store, 2, "UU");
    assert_eq!(names(&store), ["Real_0002.lpb"]);
}

#[test]
fn a_win_is_sent_once_and_a_better_one_again() {
    let store = store_with(&[(9, 9)]);
    play(&store, 1, WASTEFUL);
    send(&store);
    play(&store, 1, "UFU");
    assert_eq!(names(&other_tab(&store)), [""; 0]);
    play(&store, 1, "UU");
    assert_eq!(names(&store), ["Big-I_0001.lpb"]);
}

#[test]
fn a_zip_outlasts_its_records_and_can_be_taken_back() {
    let store = store_with(&[(9, 9); 2]);
    (1..=2).for_each(|seed| play(&store, seed, "UU"));
    let files = next_zip(&store).files;
    send(&store);
    open(&store, &[("Big-I.ghs", score_file(&[(2, 0), (9, 9)]))]);
    let (id, zip) = ok(store.sent_zips()).remove(0);
    assert_eq!(zip.files, files);
    ok(store.mark_unsent(&id));
    assert_eq!(names(&store), ["Big-I_0002.lpb"]);
}

#[test]
fn a_restore_merges_what_was_sent() {
    let [one, other] = [1, 2].map(|seed| {
        let store = store_with(&[(9, 9); 2]);
        play(&store, seed, "UU");
        store
    });
    send(&one);
    send(&other);
    let backup = back_up(&one);
    restore(&other, &backup);
    restore(&other, &backup);
    assert_eq!(ok(other.sent_zips()).len(), 2);
    assert_eq!(names(&other), [""; 0]);
}

#[test]
fn a_zip_that_storage_refuses_to_note_counts_as_sent_and_is_stored_later() {
    let store = store_with(&[(9, 9)]);
    play(&store, 1, "UU");
    store.backend().faults.set(Faults {
        largest_value: Some(8),
        ..Faults::default()
    });
    send(&store);
    assert_eq!(names(&store), [""; 0]);
    store.backend().recover();
    block_on(store.retry());
    assert_eq!(ok(other_tab(&store).sent_zips()).len(), 1);
}

#[test]
fn a_signature_needs_both_parts_and_makes_a_plain_file_name() {
    for (initials, name) in [(" ", "Matt"), ("MB", " "), ("MB", "Матвей")] {
        assert!(Signature::new(initials, name).is_none());
    }
    let signature = Signature::new("A/B", "Matt").unwrap();
    assert_eq!(signature.zip_name(2105, 12), "A_B-12-05.zip");
}
