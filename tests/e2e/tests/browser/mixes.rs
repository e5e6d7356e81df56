//! Any mix of files: picked, dropped or zipped.

use lasertank_e2e::Page;

use crate::interface::LISTEN;
use crate::support::*;

const SUMMARY: &str = "Files Opened";

/// A WAV file of 8,000 one-byte samples a second.
fn silence(seconds: u32) -> Vec<u8> {
    let (rate, samples) = (8000, 8000 * seconds);
    let numbers = |numbers: &[u32]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect();
    let parts: [Vec<u8>; _] = [
        b"RIFF".into(),
        numbers(&[36 + samples]),
        b"WAVEfmt ".into(),
        numbers(&[16, 0x0001_0001, rate, rate, 0x0008_0001]),
        b"data".into(),
        numbers(&[samples]),
        vec![128; samples as usize],
    ];
    parts.concat()
}

#[test]
fn a_zip_in_any_order_and_case_is_sorted_out_and_summed_up() {
    let (page, set) = (Page::blank(), tinted_set("", 0x21));
    page.preload(LISTEN);
    page.open("");
    page.key("A");
    let zip = zip_of(&[
        ("pack/TRIAL_0002.LPB", &trial_recording(2, "UUU")),
        ("pack/trial.GHS", &score_file(&[(2, 0, "Wr")])),
        ("pack/Trial.hs", &score_file(&[(3, 0, "Me")])),
        ("pack/mask.bmp", set.mask_bmp()),
        ("pack/Control.bmp", set.sheet_bmp()),
        ("pack/GAME.BMP", set.sheet_bmp()),
        (
            "pack/Sounds/move.wav",
            &project_file("crates/shell/assets/sounds/die.wav"),
        ),
        ("pack/Sounds/FIRE.WAV", b"no sound"),
        ("pack/Sounds/SINK.WAV", &silence(121)),
        ("pack/De/Language/Language.dat", GERMAN_PACK),
        ("pack/LaserTank.exe", b"MZ"),
        ("pack/Broken.lvl", b""),
        ("__MACOSX/pack/._Trial.lvl", b"clutter"),
        ("pack/Trial.LVL", &trial_bytes()),
    ]);
    page.open_files(&[("Pack.ZIP", &zip)]);
    page.dialog(SUMMARY).wait_for_text("Taken: 7");
    let skipped = page.find("[aria-label=Skipped] li").texts();
    for (name, cause) in [
        ("LaserTank.exe", "not one of"),
        ("Control.bmp", "pair"),
        ("Broken.lvl", "empty"),
        ("FIRE.WAV", "not a sound"),
        ("SINK.WAV", "over 120 seconds"),
    ] {
        assert!(
            skipped
                .iter()
                .any(|line| line.contains(name) && line.contains(cause)),
            "{name}: {skipped:?}"
        );
    }
    assert_eq!(skipped.len(), 5);
    page.answer(SUMMARY, "Ok");

    page.dialog("Playback Game").wait_for_text("Corridor");
    page.button("Ok");
    page.answer("Playback Game", "Close");
    page.wait_for_eq(|| page.board_hash(), start_hash(&trial_levels()[1], &set));
    page.menu(&["Spiel", "Global High Score List"]);
    page.wait_for_rows(&["1 Two Steps 2 0 Wr 3 0 Me"]);
    page.key("Escape");
    page.press("U");
    page.wait_for_script("heard[0] > 500");
}

#[test]
fn dropped_files_are_taken_and_a_recording_finds_a_stored_collection() {
    let page = Page::at("");
    page.drop_files(&[
        ("Trial.ghs", &score_file(&[(2, 0, "Wr")])),
        ("Trial.lvl", &trial_bytes()),
    ]);
    page.expect_message(SUMMARY, "Imported for Trial.lvl");
    page.wait_for_text("#level-name", "Two Steps");
    page.open("?level=1");
    page.drop_files(&[("whatever.lpb", &trial_recording(5, "U"))]);
    page.dialog("Playback Game").wait_for_text("Last Step");
}

#[test]
fn files_past_the_limits_and_broken_zips_are_refused() {
    let page = trial(1);
    let refused: [(&str, Vec<u8>, &str); 4] = [
        (
            "Many.lvl",
            trial_levels()[0].to_bytes().repeat(65_536),
            "65,535 levels",
        ),
        ("Large.ltg", vec![0; (16 << 20) + 1], "16 MB"),
        (
            "Cut.zip",
            zip_of(&[("a.lvl", &trial_bytes())])[..100].to_vec(),
            "cut off",
        ),
        ("Bomb.zip", claiming_600_megabytes(), "500 MB"),
    ];
    for (name, bytes, cause) in refused {
        page.open_files(&[(name, &bytes)]);
        page.dialog(ERROR).wait_for_text(name);
        page.expect_message(ERROR, cause);
    }
    assert_eq!(stored_files(&page).len(), 2);
}

fn claiming_600_megabytes() -> Vec<u8> {
    let mut zip = zip_of(&[("a.lvl", &[0; 0x1234])]);
    while let Some(size) = zip
        .windows(4)
        .position(|bytes| bytes == 0x1234u32.to_le_bytes())
    {
        zip[size..][..4].copy_from_slice(&(600u32 << 20).to_le_bytes());
    }
    zip
}

#[test]
fn the_browser_is_asked_to_keep_what_is_stored() {
    let page = Page::blank();
    page.preload("StorageManager.prototype.persist = async () => window.hasAsked = true");
    page.open("");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_script("window.hasAsked");
}

#[test]
#[ignore = "needs the corpus"]
fn a_zip_of_the_thirteen_official_collections_imports_while_the_page_keeps_drawing() {
    let files: Vec<_> = std::fs::read_dir(lasertank_corpus::path("corpus/collections"))
        .unwrap()
        .map(|entry| {
            let path = entry.unwrap().path();
            (
                path.file_name().unwrap().to_string_lossy().into_owned(),
                std::fs::read(path).unwrap(),
            )
        })
        .collect();
    let zip = zip_of(&Vec::from_iter(
        files
            .iter()
            .map(|(name, bytes)| (name.as_str(), &bytes[..])),
    ));
    let page = Page::at("");
    // A fast machine unpacks within a few frames, so the worker's messages come one to a frame.
    page.run(
        "window.Worker = class extends Worker {
             constructor(...settings) {
                 super(...settings);
                 const waiting = [];
                 this.addEventListener('message', (event) => {
                     if (!event.isTrusted) return;
                     event.stopImmediatePropagation();
                     waiting.push(event.data);
                 });
                 const pass = () => {
                     if (waiting.length) this.dispatchEvent(new MessageEvent('message', { data: waiting.shift() }));
                     requestAnimationFrame(pass);
                 };
                 pass();
             }
         }",
    );
    // Notes each step that the progress bar gets to show in a frame.
    page.run("window.steps = new Set(); const look = () => { steps.add(document.querySelector('progress')?.value); requestAnimationFrame(look) }; look()");
    page.open_files(&[("Official.zip", &zip)]);
    page.expect_message(SUMMARY, "Taken: 26");
    assert!(page.eval::<u32>("steps.size") >= 10);
    page.wait_for_level(1);
    assert_eq!(stored_files(&page).len(), 27);
}

#[test]
fn files_of_one_name_in_several_folders_or_zips_stay_apart() {
    let page = Page::at("");
    let pack = |name: &str, moves: u16, tint: u8| {
        let (levels, set) = (
            level(
                name,
                None,
                &[(
                    "A1",
                    lasertank::rules::Tile::Tunnel(
                        lasertank::rules::TunnelId::ALL[usize::from(tint)],
                    ),
                )],
            )
            .to_bytes(),
            tinted_set("", tint),
        );
        zip_of(&[
            ("My.lvl", &levels),
            ("My.hs", &score_file(&[(moves, 0, "")])),
            ("Game.BMP", set.sheet_bmp()),
            ("Mask.BMP", set.mask_bmp()),
        ])
    };
    page.open_files(&[
        ("a.zip", &pack("First", 9, 1)),
        ("b.zip", &pack("Second", 7, 2)),
    ]);
    page.expect_message(SUMMARY, "Taken: 6");
    page.wait_for_text("#level-name", "First");
    page.key("V");
    page.wait_for_rows(&["1 First 9 0"]);
    page.key("Escape");

    let recordings: Vec<_> = (1..=9)
        .map(|player| {
            (
                format!("{player}/S_0001.lpb"),
                trial_recording(1, &"F".repeat(player)),
            )
        })
        .collect();
    let zip = zip_of(&Vec::from_iter(
        recordings
            .iter()
            .map(|(path, bytes)| (path.as_str(), &bytes[..])),
    ));
    for _twice in 0..2 {
        page.open_files(&[("players.zip", &zip)]);
        page.expect_message(SUMMARY, "S_0001.lpb (9)");
    }
    assert_eq!(
        stored_files(&page)
            .iter()
            .filter(|row| row.contains("S_0001"))
            .count(),
        9
    );
}

#[test]
fn hundreds_of_recordings_are_stored_once_each_and_a_damaged_one_is_named() {
    let (page, recording) = (Page::at(""), trial_recording(1, "UU"));
    let names = Vec::from_iter((0..600).map(|number| format!("Mine_{number}.lpb")));
    let mut files = Vec::from_iter(names.iter().map(|name| (&name[..], &recording[..])));
    files[300].1 = b"cut off";
    files.push(("again/MINE_7.LPB", &recording));
    for _twice in 0..2 {
        page.open_files(&[("Mine.zip", &zip_of(&files))]);
        page.dialog(SUMMARY).wait_for_text("Taken: 600");
        page.find("[aria-label=Skipped] li")
            .wait_for_text("Mine_300.lpb");
        page.answer(SUMMARY, "Ok");
    }
    page.reload();
    page.menu(&["Extras", "Stored Files..."]);
    page.find("[role=option]").wait_until_shown();
    let listed: String = page.eval("document.querySelector('[role=option]').ariaSetSize");
    assert_eq!(listed, "600", "599 recordings and the built-in levels");
}
