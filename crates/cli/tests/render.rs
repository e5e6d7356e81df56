//! `lasertank render`.

mod support;

use image::RgbImage;
use lasertank::draw::gif::GifWriter;
use lasertank::draw::{CellSize, Sprites};
use lasertank::formats::{GraphicsSet, KeyText};
use sha2::{Digest, Sha256};
use support::*;

const BUILT_IN: &[u8] = include_bytes!("../builtin/Standard.ltg");

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.lvl",
        level_file(&[level("Flag", ".F"), level("Water", ".~")]),
    );
    let set = GraphicsSet::read(BUILT_IN).unwrap();
    folder.write("set.ltg", BUILT_IN);
    folder.write("Game.BMP", set.sheet_bmp());
    folder.write("Mask.BMP", set.mask_bmp());
    folder
}

fn render(folder: &Folder, levels: &str, number: &str, options: &[&str]) -> RgbImage {
    let arguments = ["render", levels, "--level", number, "-o", "out.png"];
    let run = folder.run(&[&arguments, options].concat());
    assert_eq!(run.status, 0, "{run:?}");
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

#[test]
fn draws_the_chosen_level_at_the_chosen_size() {
    let folder = folder();
    for (size, side) in [("24", 384), ("32", 512), ("40", 640)] {
        assert_eq!(
            render(&folder, "a.lvl", "1", &["--size", size]).dimensions(),
            (side, side)
        );
    }
    let [flag, water] = ["1", "2"].map(|number| render(&folder, "a.lvl", number, &[]));
    let changed = flag
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| water[(x, y)] != *pixel);
    let mut cells = Vec::from_iter(changed.map(|(x, y, _)| (x / 32, y / 32)));
    cells.dedup();
    assert_eq!(cells, [(2, 0)]);
}

#[test]
fn a_set_draws_the_same_built_in_packed_or_loose() {
    let folder = folder();
    let draw = |options: &[&str]| render(&folder, "a.lvl", "1", options);
    assert!(draw(&["--graphics", "set.ltg"]) == draw(&[]));
    assert!(draw(&["--graphics", "Game.BMP", "--mask", "Mask.BMP"]) == draw(&[]));
}

#[test]
fn bad_input_names_its_file_and_leaves_the_output_alone() {
    let folder = folder();
    let mut huge = std::fs::read(folder.path("Mask.BMP")).unwrap();
    huge[18..26].copy_from_slice(&60_000_u32.to_le_bytes().repeat(2));
    folder.write("huge.bmp", huge);
    folder.write("out.png", "earlier");
    for (options, message) in [
        ("3", "a.lvl: There is no level 3: the last is level 2."),
        ("0", "A level number is a whole number from 1"),
        ("1 --size 33", "The size must be 24, 32 or 40."),
        ("1 --mask Mask.BMP", "--graphics"),
        ("1 --graphics Game.BMP", "Game.BMP: A BMP needs its mask"),
        (
            "1 --graphics a.lvl",
            "a.lvl: This is a level file, not a graphics set.",
        ),
        (
            "1 --graphics Game.BMP --mask huge.bmp",
            "huge.bmp: The mask claims to be 60000 ×",
        ),
        (
            "1 --graphics huge.bmp --mask Mask.BMP",
            "huge.bmp: The sprite sheet claims",
        ),
    ] {
        let line = format!("render a.lvl -o out.png --level {options}");
        folder
            .run(&Vec::from_iter(line.split(' ')))
            .assert_refused(message);
    }
    assert_eq!(std::fs::read(folder.path("out.png")).unwrap(), b"earlier");
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = folder();
    let write_to = |output| folder.run(&["render", "a.lvl", "--level", "1", "-o", output]);
    write_to("./a.lvl").assert_refused("./a.lvl: The picture would overwrite");
    write_to("missing/out.png").assert_refused("missing/out.png: ");
    assert_eq!(folder.run(&["list", "a.lvl"]).stdout.lines().count(), 2);
}

#[test]
#[ignore = "needs the corpus"]
fn pictures_are_those_of_the_original() {
    let folder = Folder::new();
    let hash = |options: &[&str]| {
        let picture = render(&folder, &corpus("tilesets/test-card.lvl"), "1", options);
        String::from_iter(
            Sha256::digest(&*picture)
                .iter()
                .map(|byte| format!("{byte:02x}")),
        )
    };
    let table = corpus_table("tilesets/expected.tsv");
    let expected = |file| &table.iter().find(|line| line[0] == file).unwrap()[3];
    // The library's tests cover every set; these are the most unusual ones.
    for set in [
        "TZ_2_dusk.ltg",
        "Emboss.ltg",
        "All_Changed_Up.ltg",
        "Tranchées.ltg",
    ] {
        assert_eq!(
            &hash(&["--graphics", &corpus(&format!("tilesets/{set}"))]),
            expected(set)
        );
    }
    let (sheet, mask) = (corpus("original/Game.BMP"), corpus("original/Mask.BMP"));
    for (size, expected) in [
        (
            "24",
            "2d481872dd148b2be65ab81e9b39b4aaf5487b663a25ca8298f6693af196768c",
        ),
        ("32", expected("Game.BMP+Mask.BMP")),
        (
            "40",
            "37ec38d5255cce0ae8988f484a2ee57bef70ea969b74f9ca4fe614b759cc959b",
        ),
    ] {
        assert_eq!(
            hash(&["--graphics", &sheet, "--mask", &mask, "--size", size]),
            expected
        );
    }
}

fn library_gif(row: &str, keys: &str, size: CellSize) -> Vec<u8> {
    let sprites = Sprites::new(&GraphicsSet::read(BUILT_IN).unwrap(), size);
    let keys = Vec::from_iter(keys.parse::<KeyText>().unwrap().keys());
    let layout = level("", row).layout();
    GifWriter::classic(&sprites, &layout, &keys).finish().bytes
}

#[test]
fn a_recording_is_drawn_on_its_own_level_unless_another_is_given() {
    let folder = folder();
    // Its number is out of date, so it is found by its name.
    folder.write("a.lpb", recording(1, &level("Water", ".~"), "RRR"));
    for (options, row, size) in [
        ("", ".~", CellSize::Medium),
        (" --level 1 --size 24", ".F", CellSize::Small),
    ] {
        let line = format!("render a.lvl --recording a.lpb -o out.gif{options}");
        let run = folder.run(&Vec::from_iter(line.split(' ')));
        assert!(run.status == 0 && run.stderr.is_empty(), "{run:?}");
        assert!(std::fs::read(folder.path("out.gif")).unwrap() == library_gif(row, "R3", size));
    }
}

#[test]
fn an_endless_game_is_drawn_with_a_warning() {
    let (folder, ring) = (Folder::new(), level("Ring", "><"));
    folder.write("a.lpb", recording(1, &ring, "RR"));
    folder.write("a.lvl", level_file(&[ring]));
    let run = folder.run(&["render", "a.lvl", "--recording", "a.lpb", "-o", "a.gif"]);
    assert!(
        run.status == 0 && run.stderr.contains("a.gif: The game never ends"),
        "{run:?}"
    );
    assert!(
        std::fs::read(folder.path("a.gif"))
            .unwrap()
            .starts_with(b"GIF89a")
    );
}

#[test]
fn a_gif_that_cannot_be_drawn_is_refused_with_the_cause() {
    let folder = folder();
    folder.write("a.lpb", recording(1, &level("Flag", ".F"), "RRR"));
    folder.write("lost.lpb", recording(1, &level("Lost", ".F"), "RRR"));
    for (options, message) in [
        ("-o out.gif", "--level"),
        (
            "-o out.gif --level 1",
            "out.gif: A GIF shows a game: add --recording",
        ),
        (
            "-o out.PNG --recording a.lpb",
            "out.PNG: A recording is drawn as a GIF",
        ),
        (
            "-o a.lpb --recording a.lpb",
            "a.lpb: The picture would overwrite",
        ),
        (
            "-o out.gif --recording a.lvl",
            "a.lvl: This is a level file",
        ),
        (
            "-o out.gif --recording lost.lpb",
            "lost.lpb: There is no level named “Lost” in a.lvl.",
        ),
    ] {
        let line = format!("render a.lvl {options}");
        folder
            .run(&Vec::from_iter(line.split(' ')))
            .assert_refused(message);
    }
    assert!(!folder.path("out.gif").exists());
}
