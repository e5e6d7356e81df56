//! The Workshop's levels and drafts.

use futures_util::future::{join, join3};
use lasertank_store::workshop::{Folder, OpenLevel};

use crate::memory::pause;
use crate::samples::*;

fn levels_and_drafts(store: &MemoryStore) -> [String; 2] {
    [Folder::Levels, Folder::Drafts].map(|folder| documents(&other_tab(store), folder).join(", "))
}

fn save(store: &MemoryStore, open: &OpenLevel, text: &str) {
    ok(store.save_workshop_level(open, bytes(text), bytes(text)));
}

/// A hold on the first level and the first draft.
fn reopened(store: &MemoryStore) -> OpenLevel {
    let first = |folder| Some(ok(store.documents(folder, &text)).into_iter().next()?.0);
    OpenLevel::new(first(Folder::Levels), first(Folder::Drafts))
}

#[test]
fn saving_a_draft_after_a_reload_leaves_one_level_and_no_draft() {
    let store = new_store();
    write_draft(&store, &save_in_workshop(&store, "first"), "second");
    save(&other_tab(&store), &reopened(&store), "second");
    assert_eq!(levels_and_drafts(&store), ["second", ""]);
}

#[test]
fn a_draft_write_that_runs_after_the_save_leaves_no_draft() {
    let (store, open) = (new_store(), OpenLevel::default());
    write_draft(&store, &open, "first");
    open.set(unsaved("second"));
    let late = store.write_draft(&open);
    save(&store, &open, "second");
    ok(late);
    assert_eq!(levels_and_drafts(&store), ["second", ""]);
}

#[test]
fn an_edit_made_while_a_save_waits_is_kept() {
    let (store, open) = (new_store(), OpenLevel::default());
    store.backend().fail(|it| it.pauses = 95);
    open.set(unsaved("saved"));
    let earlier = join(store.settings(), store.write_draft(&open));
    let save = store.save_workshop_level(&open, bytes("saved"), bytes("saved"));
    let edit = async {
        open.set(unsaved("newer"));
        pause().await;
        store.write_draft(&open).await
    };
    _ = block_on(join3(earlier, save, edit));
    assert_eq!(levels_and_drafts(&store), ["saved", "newer"]);
}

#[test]
fn two_tabs_that_save_one_level_both_keep_their_version() {
    let store = new_store();
    let (one, other) = (save_in_workshop(&store, "first"), reopened(&store));
    save(&store, &one, "one");
    save(&other_tab(&store), &other, "other");
    assert_eq!(levels_and_drafts(&store), ["one, other", ""]);
}

#[test]
fn saving_an_unchanged_level_stores_it_again_if_it_was_deleted() {
    let store = new_store();
    let open = save_in_workshop(&store, "level");
    let (document, _) = ok(store.documents(Folder::Levels, &text)).remove(0);
    assert!(ok(other_tab(&store).delete_document(&document)));
    save(&store, &open, "level");
    assert_eq!(levels_and_drafts(&store), ["level", ""]);
}

#[test]
fn a_document_that_another_tab_has_changed_is_not_deleted() {
    let store = new_store();
    let open = save_in_workshop(&store, "first");
    let (document, _) = ok(store.documents(Folder::Levels, &text)).remove(0);
    save(&store, &open, "second");
    assert!(!ok(other_tab(&store).delete_document(&document)));
}

#[test]
fn a_refused_save_says_so_and_leaves_the_draft_stored() {
    let (store, open) = (new_store(), OpenLevel::default());
    write_draft(&store, &open, "level");
    store.backend().fail(|it| it.refused_writes = 100);
    save(&store, &open, "level");
    assert!(store.is_level_unstored(&open.saved_id().unwrap()));
    assert_eq!(levels_and_drafts(&store), ["", "level"]);
    store.backend().recover();
    block_on(store.retry());
    assert_eq!(levels_and_drafts(&store), ["level", ""]);
}

#[test]
fn a_refused_save_that_another_tab_overtakes_is_kept_once_and_leaves_no_draft() {
    let store = new_store();
    let (open, other) = (save_in_workshop(&store, "first"), reopened(&store));
    write_draft(&store, &open, "mine");
    store.backend().fail(|it| it.refused_writes = 100);
    save(&store, &open, "mine");
    save(&other_tab(&store), &other, "theirs");
    store.backend().recover();
    block_on(store.retry());
    assert_eq!(levels_and_drafts(&store), ["theirs, mine", ""]);
    save(&store, &open, "mine again");
    assert_eq!(levels_and_drafts(&store), ["theirs, mine again", ""]);
}

#[test]
fn a_draft_that_was_stored_despite_an_error_goes_with_the_save() {
    let (store, open) = (new_store(), OpenLevel::default());
    store.backend().fail(|it| it.false_errors = 100);
    write_draft(&store, &open, "level");
    store.backend().recover();
    save(&store, &open, "level");
    assert_eq!(levels_and_drafts(&store), ["level", ""]);
}
