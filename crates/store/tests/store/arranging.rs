//! Rearranging and renaming collections.

use futures_util::future::join;
use lasertank::formats::Level;
use lasertank_store::StoreError;
use lasertank_store::arranging::{Change, History, Refusal, Step, is_empty};
use lasertank_store::collection::Destination;
use lasertank_store::draft::LevelPlace;
use lasertank_store::files::Kind;

use crate::samples::*;

const NAMES: [&str; 2] = ["A.lvl", "B.lvl"];

fn two_collections() -> MemoryStore {
    let store = new_store();
    let files = [
        ("A.lvl", level_file(1..=3)),
        ("A.ghs", score_file(&[(10, 0), (20, 0), (30, 0)])),
        ("B.lvl", level_file([4])),
    ];
    open(&store, &files);
    store
}

fn place(name: &str, at: u16, seed: u16) -> LevelPlace {
    LevelPlace {
        collection: id(name),
        number: number(at),
        level: level(seed),
    }
}

fn arrange(store: &MemoryStore, change: Change) -> Change {
    block_on(store.arrange(change)).unwrap()
}

fn contents(store: &MemoryStore) -> [Vec<u16>; 2] {
    let seeds = |names: Vec<String>| names.iter().filter_map(|it| it.parse().ok()).collect();
    NAMES.map(|name| seeds(level_names(store, name, 1)))
}

#[test]
fn records_and_the_remembered_level_follow_a_level_that_moves() {
    let store = two_collections();
    ok(store.change_settings(&|it| it.remember(&id("A.lvl"), number(2))));
    arrange(
        &store,
        Change::Move(place("A.lvl", 3, 3), id("A.lvl"), number(1)),
    );
    assert_eq!(
        world_records(&store, "A.lvl", 1),
        [(30, 0), (10, 0), (20, 0)]
    );
    assert_eq!(ok(store.settings()).level_in(&id("A.lvl")), Some(number(3)));

    arrange(
        &store,
        Change::Move(place("A.lvl", 2, 1), id("B.lvl"), number(9)),
    );
    assert_eq!(contents(&store), [[3, 2], [4, 1]]);
    assert_eq!(world_records(&store, "B.lvl", 1), [(10, 0)]);
    for file in NAMES.map(|name| collection(&store, name, 1).file.clone()) {
        assert!(file.is_edited && file.has_unexported_edits);
    }
}

#[test]
fn a_blank_level_stands_in_for_none() {
    let store = two_collections();
    let undo = arrange(&store, Change::Remove(place("B.lvl", 1, 4)));
    assert!(is_empty(&collection(&store, "B.lvl", 1).levels));
    arrange(&store, undo);
    assert_eq!(level_names(&store, "B.lvl", 1), ["4"]);
}

#[test]
fn a_change_finds_the_level_that_another_tab_has_moved_and_spares_one_that_it_has_edited() {
    let store = two_collections();
    let other = other_tab(&store);
    arrange(&other, Change::Insert(place("A.lvl", 1, 5)));
    arrange(
        &other,
        Change::Replace(place("A.lvl", 4, 3), level(6).into()),
    );
    arrange(&store, Change::Remove(place("A.lvl", 1, 1)));
    let refused = block_on(store.arrange(Change::Remove(place("A.lvl", 3, 3))));
    assert!(matches!(refused, Err(Refusal::LevelGone)));
    assert_eq!(contents(&store)[0], [5, 2, 6]);
}

#[test]
fn the_editor_saves_over_its_own_level_wherever_that_has_moved() {
    let store = two_collections();
    arrange(&store, Change::Remove(place("A.lvl", 1, 1)));
    let seen = Destination::Over(id("A.lvl"), number(2), level(2).into());
    ok(store.save_level(&seen, &level(7)));
    assert_eq!(contents(&store)[0], [7, 3]);
}

#[test]
fn a_move_that_would_make_a_file_unreadable_changes_neither_collection() {
    let store = two_collections();
    let mut odd = place("A.lvl", 4, 0);
    odd.level = Level::from_cells([0xff; 256]);
    arrange(&store, Change::Insert(odd.clone()));
    let before = records(&store);
    let refused = block_on(store.arrange(Change::Move(odd, id("B.lvl"), number(1))));
    assert!(matches!(refused, Err(Refusal::Format(_))));
    assert!(records(&store) == before);
}

#[test]
fn a_rename_takes_along_what_names_the_file_and_the_old_id_leads_to_it() {
    let store = two_collections();
    ok(store.change_settings(&|it| it.remember(&id("A.lvl"), number(2))));
    let undo = arrange(&store, Change::Remove(place("A.lvl", 3, 3)));
    let renamed = block_on(store.rename(&file("A.lvl", 1), "Between")).unwrap();
    let renamed = block_on(store.rename(&renamed, " c ")).unwrap();
    let renamed = block_on(store.rename(&renamed, "C.lvl")).unwrap();
    assert_eq!(labels(&store), ["B.lvl", "C.lvl", "C.ghs"]);
    assert_eq!(ok(store.settings()).level_in(&id("C.lvl")), Some(number(2)));
    arrange(&store, undo);
    assert_eq!(world_records(&store, "C.lvl", 1).len(), 3);

    let restored = new_store();
    restore(&restored, &back_up(&store));
    assert_eq!(
        ok(restored.follow_collection(&id("A.lvl"))).id,
        renamed.id()
    );
    ok(store.delete_file(&renamed.id()));
    let gone = block_on(store.follow_collection(&id("A.lvl")));
    assert!(matches!(gone, Err(StoreError::Gone)));
}

#[test]
fn a_name_that_is_taken_or_no_file_name_is_refused() {
    let store = two_collections();
    let index = ok(store.files(&[Kind::Levels]));
    for typed in ["b", "firststeps.LVL", " ", "a/b"] {
        assert!(index.name_complaint(typed, Some(&id("A.lvl"))).is_some());
    }
    assert_eq!(index.name_complaint("a", Some(&id("A.lvl"))), None);
    let refused = block_on(store.rename(&file("A.lvl", 1), "b"));
    assert!(matches!(refused, Err(Refusal::NameTaken)));
    assert_eq!(labels(&store), ["A.lvl", "B.lvl", "A.ghs"]);
}

/// Any change to what has been `seen`, which it then shows. A new level gets the seed `fresh`.
fn any_change(random: &mut fastrand::Rng, seen: &mut [Vec<u16>; 2], fresh: u16) -> Change {
    let (from, to) = (random.usize(..2), random.usize(..2));
    let kind = if seen[from].is_empty() {
        0
    } else {
        random.u8(..5)
    };
    let at = random.usize(..seen[from].len().max(1));
    let there = |seed| place(NAMES[from], at as u16 + 1, seed);
    match kind {
        0 => {
            seen[from].insert(at, fresh);
            Change::Insert(there(fresh))
        }
        1 => Change::Remove(there(seen[from].remove(at))),
        2 => {
            let old = std::mem::replace(&mut seen[from][at], fresh);
            Change::Replace(there(old), level(fresh).into())
        }
        _ => {
            let seed = seen[from].remove(at);
            let new = random.usize(..=seen[to].len());
            seen[to].insert(new, seed);
            Change::Move(there(seed), id(NAMES[to]), number(new as u16 + 1))
        }
    }
}

#[test]
fn any_changes_do_what_they_do_to_plain_lists_and_can_be_undone_and_redone() {
    for seed in 0..50 {
        let (store, mut random) = (two_collections(), fastrand::Rng::with_seed(seed));
        let (mut history, mut states) = (History::default(), vec![contents(&store)]);
        for fresh in 10..30 {
            let mut expected = contents(&store);
            block_on(history.make(&store, any_change(&mut random, &mut expected, fresh))).unwrap();
            assert_eq!(contents(&store), expected, "seed {seed}");
            states.push(expected);
        }
        for step in [Step::Undo, Step::Redo] {
            states.reverse();
            for expected in &states[1..] {
                block_on(history.take(&store, step)).unwrap();
                assert_eq!(contents(&store), *expected, "seed {seed}");
            }
            assert!(!history.has(step));
        }
    }
}

#[test]
fn two_tabs_at_once_neither_lose_nor_double_a_level() {
    for seed in 0..50 {
        let (store, mut random) = (two_collections(), fastrand::Rng::with_seed(seed));
        let other = other_tab(&store);
        for tab in [&store, &other] {
            tab.backend().fail(|faults| faults.pauses = 50);
        }
        let mut expected = contents(&store).concat();
        for round in 10..30 {
            let [one, two] =
                [0, 1].map(|tab| any_change(&mut random, &mut contents(&store), 2 * round + tab));
            let outcomes = block_on(join(store.arrange(one.clone()), other.arrange(two.clone())));
            let seed_of = |level: &Level| level.name.to_string().parse::<u16>().unwrap();
            for (change, outcome) in [(one, outcomes.0), (two, outcomes.1)] {
                let own = seed_of(&change.place().level);
                match (change, outcome) {
                    (_, Err(Refusal::LevelGone)) | (Change::Move(..), Ok(_)) => {}
                    (_, Err(refusal)) => panic!("seed {seed}: {refusal}"),
                    (Change::Insert(_), _) => expected.push(own),
                    (Change::Remove(_), _) => expected.retain(|it| *it != own),
                    (Change::Replace(_, new), _) => {
                        expected.retain(|it| *it != own);
                        expected.push(seed_of(&new));
                    }
                }
            }
            let mut found = contents(&store).concat();
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "seed {seed}");
        }
    }
}
