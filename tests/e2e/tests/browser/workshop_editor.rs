//! The Workshop's editor.

use lasertank::formats::{Collection, Difficulty, LevelNumber};
use lasertank_e2e::{Button, Page, Point};
use lasertank_workshop::level::{Level, WorkshopFile};
use lasertank_workshop::pixels::Image;
use lasertank_workshop::rules::{Fixed, Flags, TileNumber};

use crate::level_browser::{OWN, expect_listed, open_level};
use crate::support::*;
use crate::workshop::{import, point_of, workshop};

pub fn new_level() -> Page {
    let page = workshop();
    page.menu(&["Build", "New Level"]);
    page.find(".grip").wait_for_text("New level");
    page
}

pub fn paint(page: &Page, brush: &str, cells: &[&str]) {
    page.find(".palette").button(brush);
    cells
        .iter()
        .for_each(|name| page.click_at(point_of(page, name), Button::Left));
}

pub fn exported(page: &Page) -> Level {
    page.menu(&["Files", "Export Level"]);
    WorkshopFile::read(&page.download().bytes)
        .unwrap()
        .levels
        .remove(0)
}

/// How many pixels of the upper canvas have a colour.
fn pixels_of(page: &Page, [red, green, blue]: [u8; 3]) -> u32 {
    let pixel = u32::from_le_bytes([red, green, blue, 255]);
    page.eval(&format!("new Uint32Array(figures.getContext('2d').getImageData(0, 0, figures.width, figures.height).data.buffer).filter((pixel) => pixel === {pixel}).length"))
}

#[test]
fn a_level_with_every_new_thing_is_built_saved_reopened_and_won() {
    let page = new_level();
    page.button("Settings...");
    for (field, value) in [
        ("Name", "Everything"),
        ("Rule", "All at once."),
        ("Columns", "101"),
        ("Columns", "20"),
        ("Turns until bricks regrow", "3"),
        ("Turns that a shield lasts", "4"),
    ] {
        page.role("textbox", field).fill(value);
        page.wait_for("Ok to follow", || {
            page.role("button", "Ok").is_enabled() == (value != "101")
        });
    }
    page.answer("Level Settings", "Ok");
    let road = [
        ("Water", &["H15", "I14", "J8"][..]),
        ("Ladder", &["H15"]),
        ("Rope", &["I14"]),
        ("One-way gate", &["J13"]),
        ("Secret passage", &["J12"]),
        ("Green core", &["J11"]),
        ("Regrowing bricks", &["J10"]),
        ("Shield", &["J9"]),
        ("Bombable rock", &["J5"]),
        ("Bomb", &["J6"]),
        ("Flag", &["J4"]),
        ("Wall", &["A2", "B2", "C2", "D2", "D1"]),
        ("Wanderer", &["A1"]),
        ("Quick hunter", &["B1"]),
        ("Hunter", &["C1"]),
    ];
    road.iter()
        .for_each(|(brush, cells)| paint(&page, brush, cells));
    page.find("[aria-label=Speed][type=number]").fill("0.75");
    page.button("Save");
    page.find(".grip").wait_for_text("Saved");

    page.button("Test");
    open_level(&page, "Workshop puzzles", "Rope Trick");
    page.find("#origin").wait_for_text("Puzzle 1");
    page.reload();
    open_level(&page, OWN, "Everything");
    page.wait_for_text("#level-name", "Everything");
    let saved = exported(&page);
    assert_eq!(saved.roamers[2].habits.speed, Fixed(750));
    assert_eq!(saved.rule, "All at once.");

    page.press("UURRRUUUFUFUU");
    page.wait_for_text("#shield", "4");
    page.wait_for("the shield's outline", || {
        pixels_of(&page, [110, 255, 255]) > 200
    });
    page.press("UUFUUU");
    page.wait_for_text("#outcome", "Solved!");
    page.menu(&["Files", "Export as .lvl"]);
    page.dialog("Not a Classic Level")
        .wait_for_text("It is 20 x 16");
    page.expect_message("Not a Classic Level", "a bomb at J6");
}

#[test]
fn brush_flags_are_toggled_picked_shown_and_marked() {
    const MARK: [u8; 3] = [255, 0, 220];
    let page = new_level();
    paint(&page, "Wall", &["K1"]);
    page.find(".toolbox").role("checkbox", "Bombable").click();
    // The board has the keys again, so Space paints and leaves the box ticked.
    page.keys(&["Right", "Space"]);
    page.button("Mark non-default");
    page.wait_for("the mark", || pixels_of(&page, MARK) > 100);
    let one_mark = pixels_of(&page, MARK);

    paint(&page, "Ladder", &[]);
    page.click_at(point_of(&page, "L1"), Button::Right);
    page.click_at(point_of(&page, "M3"), Button::Left);
    page.wait_for("a second mark", || {
        pixels_of(&page, MARK) > one_mark * 3 / 2
    });
    assert!(pixels_of(&page, MARK) < one_mark * 5 / 2);

    page.button("Flag overlay");
    page.move_mouse(point_of(&page, "K1"));
    let row = |name: &str| {
        page.find(".flag-overlay tr")
            .texts()
            .into_iter()
            .find(|row| row.starts_with(name))
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    page.wait_for_eq(|| row("Bombable"), "Bombable - yes -");
    page.role("button", "Ladder").hover();
    page.wait_for_eq(|| row("Ladder"), "Ladder - yes");
    // The pointer is off the board, so no cell is described.
    assert_eq!(row("Tile"), "Tile 66 64");
    assert_eq!(
        exported(&page).spots[cell("M3")].block.flags(),
        Flags::SOLID | Flags::BOMBABLE
    );
}

#[test]
fn changing_defaults_changes_the_palette_but_no_placed_block() {
    let page = new_level();
    paint(&page, "Ladder", &["A1"]);
    page.button("Defaults...");
    page.dialog("Default Flags")
        .role("checkbox", "Secret")
        .click();
    page.click_at(
        page.find(".tiles").point(1.5 / 32.0, 2.5 / 32.0),
        Button::Left,
    );
    page.dialog("Default Flags").wait_for_text("65: Rope");
    page.role("checkbox", "In palette").click();
    page.answer("Default Flags", "Close");
    page.role("button", "Rope").wait_until_gone();
    paint(&page, "Ladder", &["B1"]);
    let level = exported(&page);
    assert_eq!(
        ["A1", "B1"].map(|name| level.spots[cell(name)].block.flags()),
        [Flags::LADDER, Flags::LADDER | Flags::SECRET]
    );
}

#[test]
fn tiles_are_copied_from_either_sheet_and_one_in_use_is_asked_about() {
    let (page, icon) = (new_level(), project_file("www/icons/icon-192.png"));
    paint(&page, "Rope", &["A1"]);
    page.button("Tiles...");
    let choose = |column: f64, row: f64| {
        page.click_at(
            page.find(".tiles")
                .point((column + 0.5) / 32.0, (row + 0.5) / 32.0),
            Button::Left,
        )
    };
    choose(4.0, 0.0);
    page.button("Copy");
    page.wait_for("Paste to stay off the graphics set", || {
        !page.role("button", "Paste").is_enabled()
    });
    choose(0.0, 3.0);
    page.button("Paste");

    page.button("Load Picture...");
    page.choose_files(&[("notes.png", b"no picture")]);
    page.expect_message(ERROR, "notes.png");
    page.drop_files(&[("icon.png", &icon)]);
    page.click_at(
        page.role("application", "Second sheet")
            .find(".tiles")
            .point(2.5 / 6.0, 3.5 / 6.0),
        Button::Left,
    );
    page.button("Copy This");
    choose(1.0, 2.0);
    page.button("Paste");
    page.dialog("Replace Tile")
        .wait_for_text("Tile 65 is in use");
    page.answer("Replace Tile", "Replace");
    page.answer("Tile Editor", "Close");
    page.role("button", "Tile 96").wait_until_shown();
    assert!(
        *exported(&page).pictures[&TileNumber::wrapping(65)]
            == Image::read(&icon).unwrap().tile(2, 3)
    );
}

#[test]
fn the_toolbox_goes_anywhere_scales_stays_reachable_and_its_tips_show_on_top() {
    let page = new_level();
    let grip = page.find(".grip").centre();
    page.drag(
        &[
            grip,
            Point {
                x: grip.x - 40.0,
                y: 200.0,
            },
            Point {
                x: 1200.0,
                y: 780.0,
            },
        ],
        Button::Left,
    );
    assert!(page.find(".toolbox").bounds().top > 740.0);
    page.set_viewport(950, 600, 1.0);
    page.wait_for("the grip in the window", || {
        page.find(".grip").bounds().bottom <= 600.0 && page.find(".grip").bounds().left <= 860.0
    });
    let grip = page.find(".grip").point(0.1, 0.5);
    page.drag(
        &[
            grip,
            Point { x: 300.0, y: 300.0 },
            Point { x: 40.0, y: 20.0 },
        ],
        Button::Left,
    );

    page.set_viewport(2560, 1520, 1.0);
    page.wait_for_eq(|| page.find(".toolbox").bounds().width, 620.0);
    // This button is scaled by `zoom`, and the toolbox by a transform.
    let zoom_in = page.role("button", "Zoom In");
    zoom_in.hover();
    page.wait_for_text(".tooltip", "Zoom In");
    let (tip, button) = (page.find(".tooltip").bounds(), zoom_in.bounds());
    assert!((0.0..20.0).contains(&(button.top - tip.bottom)));
    assert!((tip.left..tip.right).contains(&zoom_in.centre().x));
    let bomb = page.role("button", "Bomb");
    bomb.hover();
    page.wait_for_text(".tooltip", "Bomb");
    page.click_at(bomb.point(0.95, 0.95), Button::Left);
    page.click_at(point_of(&page, "P1"), Button::Left);
    page.key("Ctrl+Z");
    page.key("Ctrl+Y");
    assert_eq!(
        exported(&page).spots[cell("P1")].extra,
        Some(lasertank_workshop::level::Extra::Bomb)
    );
}

#[test]
fn a_draft_made_by_keyboard_and_touch_survives_a_reload_and_is_outlined() {
    let page = new_level();
    page.set_viewport(390, 844, 2.0);
    ["Up", "Space", "Up", "Space", "Delete"]
        .iter()
        .for_each(|key| page.key(key));
    page.wait_for("the selection's outline", || {
        pixels_of(&page, [255, 235, 60]) > 100
    });
    page.role("button", "Ice").tap();
    page.touch(&[point_of(&page, "B2"), point_of(&page, "E2")]);
    page.role("button", "Erase").tap();
    page.touch(&[point_of(&page, "C2")]);
    let drawn = exported(&page);
    assert_eq!(
        ["H15", "H14", "B2", "C2", "D2"].map(|name| drawn.spots[cell(name)].tile.symbol()),
        ['~', '.', '_', '.', '_']
    );
    page.reload();
    page.find(".grip").wait_for_text("not saved");
    assert!(exported(&page) == drawn);
}

#[test]
fn two_tabs_never_overwrite_each_others_levels() {
    let page = workshop();
    import(
        &page,
        &[(
            "one.json",
            &WorkshopFile::new(vec![Level {
                name: "Shared".into(),
                ..Level::default()
            }])
            .to_bytes(),
        )],
    );
    page.wait_for_text("#level-name", "Shared");
    page.key("E");
    page.find(".toolbox").wait_until_shown();
    let (first, _) = (page.tab(), page.new_tab());
    page.open("workshop/");
    page.wait_for_page(".workshop");
    if !page.find(".toolbox").is_shown() {
        page.key("E");
    }
    paint(&page, "Ice", &["A1"]);
    page.button("Save");
    page.find(".grip").wait_for_text("Saved");
    page.switch_to(&first);
    paint(&page, "Flag", &["A1"]);
    page.button("Save");
    page.expect_message("Saved", "beside it");
    expect_listed(&page, &["Shared; Yours"; 2], &[]);
}

#[test]
fn the_difficulty_of_a_classic_level_is_shown_changed_and_exported() {
    let page = workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page.key("E");
    page.button("Settings...");
    let list = page.role("combobox", "Difficulty");
    assert_eq!(list.value(), "Kids");
    list.eval::<()>("void (element.value = 'Deadly')");
    page.answer("Level Settings", "Ok");
    page.menu(&["Files", "Export as .lvl"]);
    let levels = Collection::read(&page.download().bytes).unwrap();
    let rating = levels.get(LevelNumber::FIRST).unwrap().rating;
    assert_eq!(rating.difficulty(), Some(Difficulty::Deadly));
}

#[test]
fn leaving_the_editor_ends_a_stroke() {
    let page = new_level();
    page.mouse_down(point_of(&page, "A1"));
    page.key("E");
    page.find(".toolbox").wait_until_gone();
    page.mouse_up(point_of(&page, "D1"));
    let level = exported(&page);
    let symbols = ["A1", "C1"].map(|name| level.spots[cell(name)].tile.symbol());
    assert_eq!(symbols, ['~', '.']);
}

#[test]
fn menus_open_over_the_toolbox_wherever_it_is() {
    let page = new_level();
    let corner = Point { x: 300.0, y: 1.0 };
    page.drag(&[page.find(".grip").centre(), corner], Button::Left);
    page.menu(&["Build", "Level Settings..."]);
    page.answer("Level Settings", "Cancel");
    page.find(".grip").hover();
}
