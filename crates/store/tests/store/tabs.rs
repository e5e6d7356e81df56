//! The classic page's tab states, drafts and places.

use lasertank::formats::Level;
use lasertank::session::Entry;
use lasertank_store::draft::{EditHistory, LevelPlace};
use lasertank_store::files::FileId;
use lasertank_store::tabs::{Attempt, Parts, Tab, TabWriter, latest};
use lasertank_store::unfinished::{self, Work};

use crate::samples::*;

const ATTEMPT: Parts = Parts {
    attempt: true,
    draft: false,
};
const DRAFT: Parts = Parts {
    attempt: false,
    draft: true,
};

fn store_with(tabs: impl IntoIterator<Item = Tab>) -> MemoryStore {
    let store = new_store();
    tabs.into_iter()
        .for_each(|tab| write_tab(&store, &TabWriter::default(), tab));
    store
}

/// What each row of Unfinished Games says, and how many other states it stands for.
fn rows(store: &MemoryStore, present: &Tab) -> Vec<(String, usize)> {
    let tabs = ok(store.tabs());
    let row = |row: unfinished::Unfinished| {
        let text = match row.work {
            Work::Game {
                level, keys, score, ..
            } => format!(
                "{} {} {}/{}",
                level.name,
                letters(&keys),
                score.moves,
                score.shots
            ),
            Work::Draft(draft) => draft.name,
        };
        (text, row.copies.len())
    };
    unfinished::list(&tabs, present)
        .into_iter()
        .map(row)
        .collect()
}

#[test]
fn a_long_attempt_is_written_a_little_at_a_time_and_comes_back_whole() {
    let (store, writer, mut tab) = (new_store(), TabWriter::default(), idle_tab());
    let mut attempt = Attempt::new(number(1), &Level::default());
    attempt.is_recording = true;
    tab.state.attempt = Some(attempt);
    for key in keys(&"RRLL".repeat(800)) {
        tab.journal.push(Entry::Key(key));
        write_tab(&store, &writer, tab.clone());
        assert!(store.backend().load.take() <= 2);
    }
    ok(store.write_tab(&writer));
    assert_eq!(store.backend().load.take(), 0);

    let resumed = ok(other_tab(&store).tabs()).remove(0).tab;
    assert_eq!(resumed.journal, tab.journal);
    assert!(resumed.state.attempt.unwrap().is_recording);
    assert!(rows(&store, &idle_tab())[0].0.ends_with(" 1600/0"));
}

#[test]
fn a_draft_comes_back_with_its_undo_its_redo_and_their_places() {
    let mut history = EditHistory::default();
    let place = LevelPlace {
        collection: FileId::built_in(),
        number: number(1),
        level: Level::default(),
    };
    history.places.extend([Some(place), None]);
    history.editor.edit(|draft| draft.lineage = 1);
    history.editor.edit(|draft| draft.name = "Жук".into());
    history.editor.edit(|draft| {
        *draft = draft.cleared();
        draft.lineage = 2;
    });
    history.editor.edit(|draft| draft.hint = "undone".into());
    history.editor.undo();

    let mut restored = EditHistory::from_bytes(&history.to_bytes()).unwrap();
    let draft = restored.editor.document();
    assert!(restored.place_of(draft).is_none() && !restored.is_unsaved(draft));
    assert_eq!(restored.unsaved_draft().unwrap().name, "Жук");
    restored.editor.undo();
    let draft = restored.editor.document();
    assert_eq!(
        (&*draft.name, restored.place_of(draft).unwrap().number),
        ("Жук", number(1))
    );
    (0..2).for_each(|_| restored.editor.redo());
    assert_eq!(restored.editor.document().hint, "undone");
}

#[test]
fn a_duplicated_tab_does_not_write_over_its_original() {
    let (store, original) = (new_store(), TabWriter::default());
    write_tab(&store, &original, playing(1, "U"));
    let duplicate = TabWriter::resuming(&ok(store.tabs())[0]);
    write_tab(&store, &original, playing(1, "UU"));
    write_tab(&other_tab(&store), &duplicate, playing(1, "UF"));
    assert_ne!(original.id(), duplicate.id());
    assert_eq!(
        rows(&store, &idle_tab()),
        [("1 UF 1/1".into(), 0), ("1 UU 2/0".into(), 0)]
    );
}

#[test]
fn unfinished_games_has_one_row_for_each_distinct_game_or_draft() {
    let store = store_with([
        playing(1, "U"),
        with_draft(playing(1, "UU"), "X"),
        playing(1, "UU"),
        playing(2, "UU"),
        with_draft(idle_tab(), "X"),
        playing(3, ""),
    ]);
    assert_eq!(
        rows(&store, &idle_tab()),
        [
            ("X".into(), 1),
            ("2 UU 2/0".into(), 0),
            ("1 UU 2/0".into(), 2)
        ]
    );
    assert_eq!(rows(&store, &with_draft(playing(1, "UUU"), "X")).len(), 1);
}

#[test]
fn a_row_opens_just_its_own_work() {
    let tab = with_draft(playing(1, "U"), "X");
    assert_eq!(
        [tab.only(ATTEMPT).work(), tab.only(DRAFT).work()],
        [ATTEMPT, DRAFT]
    );
}

#[test]
fn both_rows_of_one_state_can_be_deleted_in_turn() {
    let store = store_with([with_draft(playing(1, "U"), "X")]);
    let source = ok(store.tabs()).remove(0);
    ok(store.mark_taken(&source, ATTEMPT));
    assert_eq!(rows(&store, &idle_tab()), [("X".into(), 0)]);
    ok(store.mark_taken(&source, DRAFT));
    assert_eq!(rows(&store, &idle_tab()), []);
}

#[test]
fn a_tab_whose_game_was_taken_leaves_no_draft_behind_when_it_saves() {
    let (store, writer) = (new_store(), TabWriter::default());
    write_tab(&store, &writer, with_draft(playing(1, "U"), "X"));
    ok(other_tab(&store).mark_taken(&ok(store.tabs())[0], ATTEMPT));
    write_tab(&store, &writer, playing(1, "UU"));
    assert_eq!(rows(&store, &idle_tab()), [("1 UU 2/0".into(), 0)]);
}

#[test]
fn old_states_are_removed_unless_they_hold_work() {
    let store = store_with([playing(1, "U")].into_iter().chain(vec![idle_tab(); 30]));
    ok(store.tabs());
    assert_eq!(
        (records(&store).len(), rows(&store, &idle_tab()).len()),
        (21, 1)
    );
}

#[test]
fn a_new_tab_carries_on_from_the_players_own_level_and_not_from_a_links() {
    let (mut linked, own) = (playing(2, ""), playing(137, ""));
    linked.state.is_linked_level = true;
    let tabs = ok(store_with([own.clone(), linked]).tabs());
    assert_eq!(latest(&tabs).unwrap().tab.state.attempt, own.state.attempt);
}

#[test]
fn each_collection_remembers_its_level_and_deleting_a_links_graphics_changes_no_choice() {
    let store = new_store();
    open(
        &store,
        &[("Mine.ltg", graphics_file()), ("Link.ltg", graphics_file())],
    );
    ok(store.change_settings(&|it| it.graphics = Some(id("Mine.ltg"))));
    for (name, level) in [("A.lvl", 5), ("A.lvl", 137), ("B.lvl", 2)] {
        ok(other_tab(&store).change_settings(&|it| it.remember(&id(name), number(level))));
    }
    ok(store.delete_file(&id("Link.ltg")));
    let settings = ok(store.settings());
    let levels = ["A.lvl", "B.lvl", "C.lvl"].map(|name| settings.level_in(&id(name)));
    assert_eq!(levels, [Some(number(137)), Some(number(2)), None]);
    assert_eq!(settings.graphics, Some(id("Mine.ltg")));
}
