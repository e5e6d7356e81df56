//! The stated limits, from just below and just above. `mixes`, `links` and `recordings` have more.

use std::io::Cursor;

use lasertank::formats::Recording;
use lasertank::rules::{Pos, Size};
use lasertank_e2e::Page;
use lasertank_workshop::level::{Level, Replay, Spawn, WorkshopFile};
use lasertank_workshop::rules::Habits;

use crate::support::*;
use crate::workshop::{SUMMARY, import, play_text, stored_keys, workshop};

#[test]
fn the_last_level_of_the_largest_collection_is_played_on_both_pages() {
    let [first, last] = [0, 1].map(|place| trial_levels()[place].to_bytes());
    let file = [&first.repeat(65_534)[..], &last].concat();
    let page = Page::at("");
    page.open_files(&[("Most.lvl", &file)]);
    page.wait_for_level(1);
    page.go_to_level(65_535);
    page.wait_for_text("#level-name", "Corridor");

    page.open("workshop/");
    import(
        &page,
        &[("Most.lvl", &file), ("a.lpb", &trial_recording(2, "U"))],
    );
    page.wait_for_text("#origin", "Most.lvl, level 65535");
}

#[test]
fn a_zip_of_more_than_500_megabytes_is_refused() {
    let page = Page::at("");
    let path = page.file("Large.zip", "");
    let file = std::fs::File::create(&path).unwrap();
    file.set_len((500 << 20) + 1).unwrap();
    page.key("O");
    page.pick_files(&[path]);
    page.expect_message(ERROR, "larger than the limit of 500 MB");
}

#[test]
fn a_workshop_level_is_taken_up_to_each_limit_and_no_further() {
    type Grow = fn(&mut Level, usize);
    let roamers: Grow = |level, count| {
        let size = Size {
            columns: 100,
            rows: 100,
        };
        level.resize(size);
        let spawn = |at: Pos| Spawn {
            at,
            habits: Habits::HUNTER,
        };
        level.roamers = size.cells().take(count).map(spawn).collect();
    };
    let hint: Grow = |level, count| level.hint = "ü".repeat(count);
    let replays: Grow = |level, count| {
        let replay = Replay {
            name: "Up".into(),
            keys: "U".parse().unwrap(),
        };
        level.replays = vec![replay; count].into();
    };
    let page = workshop();
    for (grow, most, limit) in [
        (roamers, 1000, "1,000 roamers"),
        (hint, 10_000, "10,000 characters"),
        (replays, 1000, "1,000 replays"),
    ] {
        let open = |count| {
            let mut level = Level {
                name: limit.into(),
                ..Level::default()
            };
            grow(&mut level, count);
            import(
                &page,
                &[("a.json", &WorkshopFile::new(vec![level]).to_bytes())],
            );
        };
        open(most + 1);
        page.expect_message(ERROR, limit);
        open(most);
        page.wait_for_text("#level-name", limit);
    }
    assert_eq!(stored_keys(&page, "workshop/level/").len(), 3);
    page.key("W");
    page.wait_for_text("#turns", "1");
    assert!(
        !page
            .menu_item(&["Level", "Add Game to Level..."])
            .is_enabled()
    );
}

#[test]
fn a_workshop_game_is_exported_up_to_65_500_keys_and_kept_up_to_a_million() {
    let page = workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    let export = |keys: u32| {
        play_text(&page, &format!("W{keys}"));
        page.wait_for_text("#turns", &keys.to_string());
        crate::workshop::export_keys(&page);
    };
    export(65_500);
    assert_eq!(
        Recording::read(&page.download().bytes).unwrap().keys.len(),
        65_500
    );
    export(65_501);
    page.expect_message("Not a Classic Level", "65,500 keys");

    play_text(&page, "W1000001");
    page.find(".study .complaint").wait_for_text("1,000,000");
    play_text(&page, "W1000000");
    page.wait_for_text("#turns", "1000000");
    page.key("W");
    page.wait_frames(10);
    page.wait_until_stored();
    page.reload();
    page.wait_for_text("#turns", "1000000");
}

#[test]
fn a_backup_holds_each_of_2000_large_workshop_levels() {
    let level = |seed| Level {
        seed,
        hint: "x".repeat(10_000),
        ..Level::default()
    };
    let file = WorkshopFile::new((0..2000).map(level).collect());
    let page = workshop();
    import(&page, &[("many.json", &file.to_bytes())]);
    page.expect_message(SUMMARY, "Workshop levels: 2000");
    page.menu(&["Files", "Back Up Everything"]);
    let mut zip = zip::ZipArchive::new(Cursor::new(page.download().bytes)).unwrap();
    let mut levels = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).unwrap();
        if entry.name().unwrap().starts_with("Workshop/") {
            let text = std::io::read_to_string(entry).unwrap();
            levels.extend(WorkshopFile::read(text.as_bytes()).unwrap().levels);
        }
    }
    assert!(levels == file.levels);
}
