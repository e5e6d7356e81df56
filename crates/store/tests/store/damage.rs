//! Records that cannot be decoded.

use lasertank_store::Bytes;
use lasertank_store::files::Kind;
use lasertank_store::games::Board;
use lasertank_store::workshop::Folder;

use crate::properties::check_records;
use crate::samples::*;

const JUNK: &[u8] = b"\xff\xfe junk";

fn damage(store: &MemoryStore, key: &str) {
    let mut records = store.backend().disk.records.borrow_mut();
    *records.get_mut(key).unwrap() = JUNK.into();
}

fn read_everything(store: &MemoryStore) {
    ok(store.settings());
    ok(store.files(&Kind::ALL));
    ok(store.scores());
    ok(store.tabs());
    ok(store.games(&board(1)));
    ok(store.games(&Board::Workshop([7; 16])));
    ok(store.workshop_place(&text));
    for folder in [Folder::Levels, Folder::Drafts, Folder::Histories] {
        documents(store, folder);
    }
}

fn holds_junk(store: &MemoryStore) -> bool {
    records(store).values().any(|bytes| **bytes == *JUNK)
}

/// The keys of the records that the store decodes itself, unlike the game's own files.
fn decoded_keys() -> Vec<String> {
    let is_plain_file = |key: &String| key.starts_with("file/l");
    records(&full_store())
        .into_keys()
        .filter(|key| !is_plain_file(key))
        .collect()
}

#[test]
fn a_damaged_record_of_any_kind_is_kept_named_and_backed_up() {
    for key in decoded_keys() {
        let (store, other) = (full_store(), new_store());
        damage(&store, &key);
        read_everything(&store);
        let found = store.damage_found().into_iter().find(|it| it.title == key);
        let file = found.unwrap_or_else(|| panic!("{key} is not named"));
        assert_eq!(restore(&other, &back_up(&store)).skipped, []);
        assert_eq!(ok(other.file(&file.id())), (file, Bytes::from(JUNK)));

        let reloaded = other_tab(&store);
        read_everything(&reloaded);
        assert_eq!(reloaded.damage_found(), [], "{key}");
    }
}

#[test]
fn damage_that_no_tab_has_noticed_is_backed_up_too() {
    // The undo steps of saved levels are in no backup.
    let keys = records(&full_store()).into_keys();
    for key in keys.filter(|key| !key.starts_with(Folder::Histories.prefix())) {
        let (store, other) = (full_store(), new_store());
        damage(&store, &key);
        restore(&other, &back_up(&store));
        assert!(holds_junk(&other), "{key}");
        check_records(records(&store));
    }
}

#[test]
fn a_write_in_the_place_of_a_damaged_record_keeps_it() {
    for key in decoded_keys() {
        let store = full_store();
        let backup = back_up(&store);
        damage(&store, &key);
        ok(store.change_settings(&|it| it.sound = false));
        block_on(store.play_on(&board(1), None, game("DD"), Some(2)));
        restore(&store, &backup);
        assert!(holds_junk(&store), "{key}");
    }
}

#[test]
fn the_same_damage_twice_is_kept_once() {
    let store = full_store();
    for _ in 0..2 {
        damage(&store, "settings");
        ok(store.change_settings(&|it| it.sound = false));
    }
    assert_eq!(ok(store.files(&[Kind::Damaged])).all().len(), 1);
    assert!(!store.has_unstored_work());
}

#[test]
fn a_damaged_index_entry_hides_no_file() {
    let store = full_store();
    for id in ["lvl/a.lvl/1", "ghs/later.ghs/1", "ltg/set.ltg/1"] {
        damage(&store, &format!("info/{id}"));
    }
    assert_eq!(level_names(&store, "A.lvl", 1), ["1", "2", "3"]);
    assert_eq!(
        ok(store.files(&Kind::ALL)).graphics_sets()[0].title,
        "set.ltg"
    );
    ok(store.scores());
    open(&store, &[("Later.lvl", level_file([9]))]);
    assert_eq!(world_records(&store, "Later.lvl", 1), [(3, 1)]);
}

#[test]
fn a_damaged_journal_leaves_the_draft_and_a_damaged_draft_the_attempt() {
    for (prefix, attempt, draft) in [("journal/", false, true), ("draft/", true, false)] {
        let store = full_store();
        damage(
            &store,
            records(&store)
                .keys()
                .find(|it| it.starts_with(prefix))
                .unwrap(),
        );
        let work = ok(store.tabs())[0].tab.work();
        assert_eq!((work.attempt, work.draft), (attempt, draft));
    }
}

#[test]
fn records_with_a_wrong_byte_can_still_be_used_and_backed_up() {
    let mut whole = records(&full_store());
    whole.retain(|key, _| !key.contains("ltg/"));
    let mut random = fastrand::Rng::with_seed(1995);
    for _ in 0..200 {
        let mut records = whole.clone();
        let record = random.choice(records.values_mut()).unwrap();
        let mut bytes = record.to_vec();
        let place = random.usize(..bytes.len());
        bytes[place] ^= 1 << random.u8(..8);
        *record = bytes.into();
        check_records(records);
    }
}
