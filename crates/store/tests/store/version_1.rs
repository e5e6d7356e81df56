//! What version 1 stored and backed up opens whole. `data/version-1/README.md` lists it.

use std::collections::BTreeMap;

use futures_util::FutureExt;
use lasertank_store::draft::EditHistory;
use lasertank_store::files::Kind;
use lasertank_store::games::Board;
use lasertank_store::workshop::Folder;

use crate::memory::Records;
use crate::properties::check_records;
use crate::samples::*;

fn fixture(database: &str) -> Records {
    let json = project_file(&format!("tests/data/version-1/{database}.json"));
    let records: BTreeMap<String, String> = serde_json::from_slice(&json).unwrap();
    let decoded = |(key, digits)| (key, hex::decode(digits).unwrap().into());
    records.into_iter().map(decoded).collect()
}

pub fn stored_file(id: &str) -> Vec<u8> {
    fixture("lasertank")[&format!("file/{id}")].to_vec()
}

pub fn backup() -> Vec<u8> {
    project_file("../../tests/e2e/tests/browser/data/backup-1.zip")
}

/// A tab of today's on the classic page's database, and the Workshop's old one.
fn databases() -> (MemoryStore, Disk) {
    let [classic, workshop] = ["lasertank", "lasertank-workshop"].map(|it| Disk::with(fixture(it)));
    (classic.tab(), workshop)
}

fn migrated() -> MemoryStore {
    let (store, old) = databases();
    ok(store.migrate_workshop(&old.connect(0)));
    assert_eq!(old.snapshot(), Records::new());
    store
}

fn workshop_board(start: &str) -> Board {
    let keys = fixture("lasertank-workshop").into_keys();
    let mut boards = keys.filter_map(|key| Board::in_key(&key));
    boards.find(|it| it.to_hex().starts_with(start)).unwrap()
}

/// What the classic page's database and its backup both hold.
fn expect_trial(store: &MemoryStore) {
    let (trial, book) = (collection(store, "Trial.lvl", 1), ok(store.scores()));
    assert_eq!(
        level_names(store, "Trial.lvl", 1),
        [
            "Two Steps",
            "Edited",
            "<b>Bold</b> &amp;",
            "Ring",
            "Last Step"
        ]
    );
    let bests = trial.boards().filter_map(|it| book.personal_best(it));
    let bests = Vec::from_iter(bests.map(|it| (it.moves, it.shots, &*it.initials)));
    assert_eq!(bests, [(2, 1, "Me"), (7, 0, "Old")]);
    assert_eq!(world_records(store, "Trial.lvl", 1), [(2, 0)]);
    assert_eq!(
        games_on(store, &Board::Classic(trial.board(number(1)).unwrap())),
        ["FUU"]
    );

    let settings = ok(store.settings());
    assert_eq!(
        (settings.animation, &*settings.initials),
        (Some(false), "Me")
    );
    assert_eq!(
        ok(store.file(&settings.graphics.unwrap())).0.title,
        "Chosen"
    );
    assert_eq!(
        ok(store.file(&settings.language.unwrap())).0.title,
        "German"
    );

    let tab = ok(store.tabs()).remove(0).tab;
    assert_eq!(
        (tab.journal.len(), tab.state.attempt.unwrap().is_test),
        (3, true)
    );
    let history = EditHistory::from_bytes(&tab.draft.unwrap()).unwrap();
    assert_eq!(history.unsaved_draft().unwrap().author, "Only in the draft");
    assert_eq!(history.editor.past()[0].name, "Corridor");

    open(store, &[("Later.lvl", level_file([1]))]);
    assert_eq!(
        ok(store.scores())
            .imported
            .get(level(1).board_id())
            .unwrap()
            .moves,
        4
    );
    assert_eq!(store.damage_found(), []);
}

fn expect_classic(store: &MemoryStore) {
    for (key, bytes) in fixture("lasertank") {
        let id = key.strip_prefix("file/").filter(|id| !id.contains("hs/"));
        if let Some(id) = id {
            let id = serde_json::from_value(id.into()).unwrap();
            assert_eq!(ok(store.file(&id)).1, bytes, "{key}");
        }
    }
    let namesake = collection(store, "Trial.lvl", 2).board(number(1)).unwrap();
    assert_eq!(games_on(store, &Board::Classic(namesake)), ["UUUUU"]);
    let long = ok(store.tabs()).remove(1).tab;
    assert_eq!((long.journal.len(), long.work().attempt), (1101, true));
    assert_eq!(
        ok(store.settings()).level_in(&id("Trial.lvl")),
        Some(number(3))
    );
    expect_trial(store);
    assert_eq!(world_records(store, "Later.lvl", 1), [(3, 1)]);
}

fn expect_workshop(store: &MemoryStore) {
    let (old, new) = (fixture("lasertank-workshop"), records(store));
    for (key, bytes) in &old {
        if ["level/", "draft/", "place"]
            .iter()
            .any(|it| key.starts_with(it))
        {
            assert_eq!(new[&format!("workshop/{key}")], *bytes);
        }
    }
    assert_eq!(
        level_names(store, "Trial.lvl", 3),
        ["Two Steps", "Three Steps", "Four Steps"]
    );
    assert_eq!(ok(store.file(&file("Set.ltg", 2).id())).0.title, "Workshop");
    assert!(!ok(store.settings()).sound);
    for (board, count, wins, position) in [
        ("eee32fba", 2, 2, 3),
        ("ff35f391", 2, 0, 1),
        ("c8abc1cb", 2, 0, 2),
        ("112d5fd2", 1, 1, 2),
    ] {
        let list = ok(store.games(&workshop_board(board)));
        let (games, bookmark) = (&list.games, list.bookmark.unwrap());
        let won = games.iter().filter(|game| game.is_players_win()).count();
        assert_eq!(
            (games.len(), won, bookmark.position),
            (count, wins, position),
            "{board}"
        );
        assert!(bookmark.find(games).is_some());
    }
}

#[test]
fn the_classic_database_opens_whole_and_unchanged() {
    let (store, _) = databases();
    assert_eq!(labels(&store).len(), 13);
    assert!(collection(&store, "Trial.lvl", 1).file.has_unexported_edits);
    ok(store.scores());
    ok(store.tabs());
    assert_eq!(records(&store), fixture("lasertank"));
    expect_classic(&store);
}

#[test]
fn both_databases_come_together_and_survive_a_backup() {
    let (store, other) = (migrated(), new_store());
    check_records(records(&store));
    assert_eq!(restore(&other, &back_up(&store)).skipped, []);
    for store in [store, other] {
        expect_workshop(&store);
        expect_classic(&store);
    }
}

#[test]
fn the_migration_survives_an_interruption_at_every_step() {
    let expected = records(&migrated());
    for (is_old, is_fatal) in [(false, false), (false, true), (true, false), (true, true)] {
        for step in 0.. {
            let (store, old_disk) = databases();
            let old = old_disk.connect(0);
            let failing = if is_old { &old } else { store.backend() };
            failing.fail(|it| match is_fatal {
                true => it.hangs_at = Some(step),
                false => it.fails_at = Some(step),
            });
            store.migrate_workshop(&old).now_or_never();
            ok(other_tab(&store).migrate_workshop(&old_disk.connect(0)));
            assert_eq!(
                (&records(&store), old_disk.snapshot().len()),
                (&expected, 0)
            );
            if failing.calls.get() <= step {
                break;
            }
        }
    }
}

#[test]
fn what_an_older_tab_writes_later_comes_along_the_next_time() {
    let store = migrated();
    let board = workshop_board("ff35f391");
    let old = Disk::with(Records::from([
        ("level/1a2d7233984-c4fcd3be5fa94".into(), bytes("changed")),
        (format!("attempt/{}", board.to_hex()), bytes("2;L R")),
        ("win/unreadable".into(), bytes("?")),
    ]));
    ok(store.migrate_workshop(&old.connect(0)));
    assert_eq!(documents(&store, Folder::Levels)[2..], ["changed"]);
    assert!(games_on(&store, &board).contains(&"LR".into()));
    assert_eq!(
        ok(store.files(&[Kind::Damaged])).all()[0].title,
        "win/unreadable"
    );
}

#[test]
fn a_backup_of_version_1_restores() {
    let store = new_store();
    assert_eq!(restore(&store, &backup()).skipped, []);
    assert_eq!(labels(&store).len(), 10);
    expect_trial(&store);
}
