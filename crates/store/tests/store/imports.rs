//! Opening files: editions, namesakes, junk and mixed ZIPs.

use lasertank::formats::{GraphicsSet, Recording, Text};
use lasertank_store::collection::Destination;
use lasertank_store::files::{FileId, Kind, StoredFile};
use lasertank_store::import::{Answer, Question};

use crate::samples::*;

fn with_ponds() -> MemoryStore {
    let store = new_store();
    open(&store, &[input("Ponds.lvl")]);
    store
}

#[test]
fn the_built_in_collection_has_the_id_of_its_name() {
    assert_eq!(FileId::built_in(), StoredFile::built_in().id());
}

#[test]
fn names_are_compared_without_regard_to_case() {
    assert_eq!(Kind::of("Tutor.LVL"), Some(Kind::Levels));
    assert_eq!(id("Été.LVL"), id("été.lvl"));
}

#[test]
fn scores_and_recordings_go_with_their_collection_as_people_name_them() {
    let levels = file("No_HS-LPB.lvl", 1);
    for name in [
        "no_hs-lpb.GHS",
        "No_HS-LPB (1).hs",
        "No_HS-LPB(2).hs",
        "No_HS-LPB_0018a.lpb",
    ] {
        assert!(levels.is_sibling_of(name), "{name}");
    }
    assert!(!levels.is_sibling_of("No.hs"));
}

#[test]
fn an_older_or_cut_off_edition_asks_first_and_by_default_takes_no_level_away() {
    for (name, is_cut_off) in [("older-edition.zip", false), ("cut-off.zip", true)] {
        let (store, import) = (with_ponds(), chosen(&[input(name)]));
        let before = records(&store);
        let [Question::Replace(_, difference)] = ok(store.import(&import)).questions[..] else {
            panic!("{name} is not asked about");
        };
        assert_eq!(
            (difference.stored, difference.lost, difference.added),
            (10, 3, 0)
        );
        assert_eq!(difference.is_cut_off, is_cut_off);
        assert_eq!(records(&store), before);

        let report = ok(apply(&store, import));
        assert_eq!(report.taken[0].1.contains("cut off"), is_cut_off);
        assert_eq!(records(&store), before);
    }
}

#[test]
fn an_answer_replaces_only_the_edition_that_was_asked_about() {
    let (store, mut import) = (with_ponds(), chosen(&[input("older-edition.zip")]));
    import.answer(ok(store.import(&import)).questions.remove(0), Answer::Yes);
    ok(other_tab(&store).save_level(&Destination::End(id("Ponds.lvl")), &level(1)));
    import.answer(ok(store.import(&import)).questions.remove(0), Answer::Yes);
    assert_eq!(collection(&store, "Ponds.lvl", 1).levels.len(), 11);
    assert_eq!(
        ok(store.import(&import)).taken[0].1,
        "Updated. Levels added: 0. Removed: 4."
    );
    assert_eq!(collection(&store, "Ponds.lvl", 1).levels.len(), 7);
}

#[test]
fn a_newer_edition_updates_unasked_and_says_what_changed() {
    let store = new_store();
    open(&store, &[input("older-edition.zip")]);
    let report = ok(store.import(&chosen(&[("Ponds (1).lvl", input("Ponds.lvl").1)])));
    assert_eq!(report.taken[0].1, "Updated. Levels added: 3. Removed: 0.");
    assert_eq!(labels(&store), ["Ponds.lvl"]);
}

#[test]
fn a_text_that_was_edited_here_is_not_replaced_unasked() {
    let (store, mut renamed) = (new_store(), level(2));
    open(&store, &[("A.lvl", level_file(1..=3))]);
    renamed.name = Text::new("Mine").unwrap();
    ok(store.save_level(
        &Destination::Over(id("A.lvl"), number(2), level(2).into()),
        &renamed,
    ));
    open(&store, &[("A.lvl", level_file(1..=4))]);
    assert_eq!(level_names(&store, "A.lvl", 1), ["1", "Mine", "3"]);
    assert_eq!(level_names(&store, "A.lvl", 2), ["1", "2", "3", "4"]);
}

#[test]
fn a_link_replaces_nothing() {
    let (store, mut link) = (new_store(), chosen(&[("A.lvl", level_file(1..=4))]));
    open(&store, &[("A.lvl", level_file(1..=3))]);
    link.may_replace = false;
    ok(store.import(&link));
    ok(store.import(&link));
    assert_eq!(labels(&store), ["A.lvl", "A.lvl (2)"]);
}

#[test]
fn junk_is_refused_by_name_and_changes_nothing() {
    let store = with_ponds();
    let before = records(&store);
    let files = [
        input("not-scores.zip"),
        input("other-program.lvl"),
        ("Levels.ghs", input("Ponds.lvl").1),
        ("zeros.lpb", vec![0; 200]),
    ];
    let report = open(&store, &files);
    assert_eq!(
        skipped(&report),
        [
            "other-program.lvl",
            "Ponds.ghs",
            "Levels.ghs",
            "Ponds.hs",
            "zeros.lpb"
        ]
    );
    assert_eq!(records(&store), before);
}

#[test]
fn numbered_volumes_each_keep_their_name_and_their_records() {
    let store = new_store();
    open(&store, &[input("two-volumes.zip")]);
    assert_eq!(world_records(&store, "Pack (1).lvl", 1), [(15, 0), (15, 0)]);
    assert_eq!(world_records(&store, "Pack (2).lvl", 1), [(17, 3), (19, 4)]);
    assert_eq!(
        labels(&store),
        [
            "Pack (1).lvl",
            "Pack (2).lvl",
            "Pack (1).ghs",
            "Pack (2).ghs"
        ]
    );
}

#[test]
fn a_collection_with_a_number_in_its_name_returns_under_that_name() {
    let store = new_store();
    open(&store, &[("X.lvl", level_file(1..=2))]);
    open(&store, &[("X (1).lvl", level_file(3..=4))]);
    open(&store, &[("X (1).lvl", level_file(3..=5))]);
    assert_eq!(labels(&store), ["X (1).lvl", "X.lvl"]);
    assert_eq!(level_names(&store, "X (1).lvl", 1), ["3", "4", "5"]);
}

#[test]
fn collections_that_come_together_are_no_editions_of_each_other() {
    let store = new_store();
    open(&store, &[("X.lvl", level_file(1..=2))]);
    open(
        &store,
        &[
            ("X (1).lvl", level_file(1..=3)),
            ("X.lvl", level_file(1..=2)),
        ],
    );
    assert_eq!(labels(&store), ["X (1).lvl", "X.lvl"]);
}

#[test]
fn the_good_files_of_a_mixed_zip_are_taken() {
    let (store, set) = (new_store(), GraphicsSet::read(&graphics_file()).unwrap());
    let zip = zip_of(&[
        ("Game.BMP", set.sheet_bmp()),
        ("Help/shot.bmp", set.sheet_bmp()),
        ("Mask.BMP", set.mask_bmp()),
        ("A.lvl", &level_file(1..=2)),
        ("A_0009.lpb", &recording(9, "Absent")),
        ("backup.json", br#"{"version": 7, "notes": []}"#),
    ]);
    let report = open(&store, &[("mixed.zip", zip)]);
    assert_eq!(labels(&store), ["A.lvl", "Game.BMP", "A_0009.lpb"]);
    assert_eq!(skipped(&report), ["backup.json", "shot.bmp"]);
}

#[test]
fn a_recording_finds_its_level_in_any_collection() {
    let store = new_store();
    open(
        &store,
        &[("A.lvl", level_file(1..=2)), ("B.lvl", level_file(3..=5))],
    );
    let find = |seed| {
        let recording = Recording::read(&recording(seed, "")).unwrap();
        let found = ok(store.find_level("A_0001.lpb", &recording, None));
        found.map(|(levels, number)| (levels.file.label(), number.get()))
    };
    assert_eq!([find(4), find(9)], [Some(("B.lvl".into(), 2)), None]);
}

#[test]
fn a_pack_gets_its_language_from_its_folder_or_from_the_player() {
    let (store, pack) = (
        new_store(),
        crate::version_1::stored_file("dat/language.dat/1"),
    );
    let zip = zip_of(&[("Language/De/Language.dat", &pack)]);
    assert_eq!(
        open(&store, &[("packs.zip", zip)]).taken[0].0.title,
        "German"
    );
    let report = ok(store.import(&chosen(&[("Other.dat", pack)])));
    assert!(matches!(report.questions[..], [Question::Language(_)]));
}
