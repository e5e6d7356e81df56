//! Keeping the levels that links hold, and the addresses of files from a ZIP.

use lasertank::formats::Collection;
use lasertank_store::collection::OpenCollection;
use lasertank_store::import::Import;
use lasertank_store::linked::KEPT_NAME;

use crate::samples::*;

fn levels(seeds: impl IntoIterator<Item = u16>) -> Collection {
    Collection::read(&level_file(seeds)).unwrap()
}

#[test]
fn kept_levels_join_one_collection_once_each_from_any_tab() {
    let store = new_store();
    assert!(ok(store.kept_levels()).is_none());
    ok(store.keep_levels(&levels([1])));
    ok(other_tab(&store).keep_levels(&levels([2, 1, 3, 2])));
    let kept = ok(store.keep_levels(&levels([1]))).unwrap();
    assert_eq!(kept.levels, levels([1, 2, 3]));
    assert_eq!(collection(&store, KEPT_NAME, 1).levels, kept.levels);
    assert!(!kept.is_linked() && !kept.file.has_unexported_edits);
}

#[test]
fn a_links_levels_say_that_they_are_not_kept() {
    let linked = OpenCollection::linked(levels([1]));
    assert!(linked.is_linked());
    assert_eq!(linked.file.label(), "FromLinks.lvl (not kept)");
}

#[test]
fn a_zips_address_goes_to_the_files_that_a_link_to_it_opens() {
    let (store, mut import) = (new_store(), Import::default());
    import.add_file("Earlier.lvl", level_file([1]).into());
    import.add_file("a.zip/B.lvl", level_file([2]).into());
    import.add_file("a.zip/Set.ltg", graphics_file().into());
    import.add_file("a.zip/A.lvl", level_file([3]).into());
    import.note_zip_address(1, "https://example.org/a.zip");
    let taken = ok(store.import(&import)).taken;
    let with_address = taken.iter().filter(|(file, _)| file.address.is_some());
    let names = Vec::from_iter(with_address.map(|(file, _)| &file.name));
    assert_eq!(names, ["B.lvl", "Set.ltg"]);
}
