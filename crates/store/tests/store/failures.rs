//! Storage that fails, is full or is switched off.

use lasertank_store::StoreError;
use lasertank_store::archive::PART_LIMITS;
use lasertank_store::collection::Destination;
use lasertank_store::tabs::{Parts, TabWriter};

use crate::samples::*;

fn append(store: &MemoryStore, seed: u16) {
    ok(store.save_level(&Destination::End(id("A.lvl")), &level(seed)));
}

#[test]
fn a_backup_is_whole_or_says_what_it_lacks_whenever_the_connection_closes() {
    let store = full_store();
    store.backend().fail(|it| it.closed_for = 1);
    assert!(block_on(store.begin_backup()).is_err());

    let (_, steps) = ok(store.begin_backup()).progress();
    for step in 0..steps {
        let mut backup = ok(store.begin_backup());
        (0..step).for_each(|_| _ = block_on(store.backup_items(&mut backup)));
        store.backend().fail(|it| it.closed_for = 1);
        let parts = block_on(pack(&store, &mut backup, PART_LIMITS));
        assert_eq!(backup.lacks.len(), 1);
        assert!(restore(&new_store(), &parts[0]).restored[0].contains(&backup.lacks[0]));
    }
}

#[test]
fn edits_count_as_exported_only_if_the_backup_holds_them() {
    let store = full_store();
    let is_unexported = || collection(&store, "A.lvl", 1).file.has_unexported_edits;
    let back_up = |closed_for| {
        let mut backup = ok(store.begin_backup());
        store.backend().fail(|it| it.closed_for = closed_for);
        block_on(pack(&store, &mut backup, PART_LIMITS));
        store.backend().recover();
        backup.edited
    };
    append(&store, 4);
    assert_eq!(back_up(99), []);
    let edited = back_up(0);
    append(&store, 5);
    ok(store.mark_exported(&edited[0]));
    assert!(is_unexported());
    ok(store.mark_exported(&back_up(0)[0]));
    assert!(!is_unexported());
}

#[test]
fn wins_made_while_the_connection_is_closed_are_stored_with_the_next_write() {
    let store = new_store();
    store.backend().fail(|it| it.closed_for = 99);
    for seed in [1, 2] {
        block_on(store.add_game(&board(seed), win("U", 1, 0)));
    }
    assert!(store.has_unstored_work());
    store.backend().recover();
    write_tab(&store, &TabWriter::default(), idle_tab());
    assert!(!store.has_unstored_work());
    assert_eq!(ok(other_tab(&store).won_boards()).len(), 2);
}

#[test]
fn nothing_is_written_over_what_could_not_be_read() {
    let store = full_store();
    let before = records(&store);
    store.backend().fail(|it| it.failing_reads = 100);
    assert!(block_on(store.tabs()).is_err());
    assert!(block_on(store.change_settings(&|it| it.sound = false)).is_err());
    assert!(block_on(store.save_level(&Destination::NewFile("A.lvl".into()), &level(9))).is_err());
    assert!(block_on(store.import(&chosen(&[("A.lvl", level_file([9]))]))).is_err());
    write_tab(&store, &TabWriter::default(), playing(1, "U"));
    block_on(store.add_game(&board(1), win("UDU", 3, 0)));
    block_on(store.add_game(&board(1), win("UU", 9, 9)));
    store.backend().recover();
    block_on(store.retry());

    let (after, other) = (records(&store), new_store());
    assert!(before.iter().all(|(key, bytes)| after[key] == *bytes));
    restore(&other, &back_up(&store));
    assert_eq!(
        ok(other.scores()).played.get(level(1).board_id()),
        Some(&best(2, 0))
    );
}

#[test]
fn without_storage_a_tab_keeps_its_work_and_can_back_it_up() {
    let (store, other) = (new_store(), new_store());
    store.backend().fail(|it| it.is_off = true);
    assert_eq!(block_on(store.begin_backup()).err(), Some(StoreError::Off));
    open(&store, &[("A.lvl", level_file([1]))]);
    append(&store, 2);
    assert!(store.has_unstored_work());
    restore(
        &other,
        &block_on(pack(&store, &mut ok(store.begin_backup()), PART_LIMITS))[0],
    );
    assert_eq!(level_names(&other, "A.lvl", 1), ["1", "2"]);
    ok(store.delete_file(&id("A.lvl")));
    assert!(!store.has_unstored_work());
}

#[test]
fn a_file_that_does_not_fit_holds_up_no_win() {
    let store = new_store();
    store.backend().fail(|it| it.largest_value = Some(1000));
    open(&store, &[("A.lvl", level_file(1..=9))]);
    block_on(store.add_game(&board(1), win("U", 1, 0)));
    assert_eq!(labels(&store), ["A.lvl"]);
    let reloaded = other_tab(&store);
    assert_eq!(
        (labels(&reloaded).len(), ok(reloaded.won_boards()).len()),
        (0, 1)
    );
}

#[test]
fn a_draft_stays_stored_until_the_level_that_it_became_is() {
    let (store, writer) = (full_store(), TabWriter::default());
    write_tab(&store, &writer, with_draft(idle_tab(), "Mine"));
    let before = records(&store);
    store.backend().fail(|it| it.largest_value = Some(2000));
    append(&store, 4);
    write_tab(&store, &writer, with_draft(idle_tab(), "The next"));
    write_tab(&store, &writer, idle_tab());
    assert_eq!(records(&store), before);
}

#[test]
fn work_is_marked_as_taken_only_with_the_copy_that_carries_it_on() {
    let store = full_store();
    let (before, source) = (records(&store), ok(store.tabs()).remove(0));
    store.backend().fail(|it| it.largest_value = Some(1000));
    write_tab(&store, &TabWriter::default(), source.tab.clone());
    ok(store.mark_taken(&source, Parts::ALL));
    assert_eq!(records(&store), before);
}

#[test]
fn a_refused_edit_that_another_tab_overtakes_becomes_a_copy() {
    let store = full_store();
    store.backend().fail(|it| it.refused_writes = 100);
    append(&store, 4);
    append(&other_tab(&store), 5);
    store.backend().recover();
    block_on(store.retry());
    let reloaded = other_tab(&store);
    assert_eq!(level_names(&reloaded, "A.lvl", 1), ["1", "2", "3", "5"]);
    assert_eq!(level_names(&reloaded, "A.lvl", 2), ["1", "2", "3", "4"]);
}

#[test]
fn a_commit_that_the_backend_repeats_saves_its_level_once() {
    let store = full_store();
    store.backend().fail(|it| it.repeats = 100);
    append(&store, 4);
    assert_eq!(
        level_names(&other_tab(&store), "A.lvl", 1),
        ["1", "2", "3", "4"]
    );
}
