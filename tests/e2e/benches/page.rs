//! Times the page in a browser, on usual inputs and on ten times their size.
//!
//! Each figure runs from the input event to the frame after the page shows the result, so it
//! includes up to one frame of waiting. It is the median of seven runs.

use lasertank::editor::Document;
use lasertank::formats::{Collection, Level, LevelNumber, Recording, Text};
use lasertank::rules::{Key, Pos, Size};
use lasertank_e2e::Page;
use lasertank_workshop::level::{Brush, Level as WorkshopLevel, WorkshopFile, tiles};
use lasertank_workshop::rules::Habits;

const RUNS: usize = 7;

/// `time(act, isDone)` gives the milliseconds from `act` to the frame in which `isDone` holds.
const TOOLS: &str = "
    window.time = async (act, isDone) => {
        await new Promise((rested) => setTimeout(rested, 300));
        const start = performance.now();
        act();
        do await new Promise(requestAnimationFrame); while (!isDone());
        await new Promise((painted) => setTimeout(painted));
        return performance.now() - start;
    };
    window.key = (keyCode) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { keyCode, bubbles: true }));
    window.press = (name) => [...document.querySelectorAll(`button[aria-label='${name}']`)].pop().click();
    window.shown = (css) => document.querySelector(css)?.textContent;
    window.load = async (address) => new File([await (await fetch(address)).blob()], address);
    window.choose = (file) => {
        const files = new DataTransfer();
        files.items.add(file);
        picker.files = files.files;
        picker.dispatchEvent(new Event('change'));
    };";

fn report(name: &str, mut run: impl FnMut(usize) -> f64) {
    let mut times: Vec<f64> = (0..RUNS).map(&mut run).collect();
    times.sort_by(f64::total_cmp);
    println!("{name:<58}{:>7.1} ms", times[RUNS / 2]);
}

fn page() -> Page {
    let page = Page::blank();
    page.preload(TOOLS);
    page.open("");
    page.wait_for_script("navigator.serviceWorker.controller");
    page.menu(&["Options", "Disable Warnings"]);
    page
}

fn offer(page: &Page, name: &str, bytes: Vec<u8>) {
    page.server.route(name, lasertank_e2e::Reply::new(bytes));
    page.run(&format!("window.file = await load('{name}')"));
}

fn collections(copies: usize) {
    let (page, file) = (
        page(),
        lasertank_corpus::read("corpus/collections/LaserTank.lvl").repeat(copies),
    );
    let levels = file.len() / Level::BYTES;
    report(
        &format!("{levels} levels: from the picker to level 1"),
        |run| {
            offer(&page, &format!("{run}.lvl"), file.clone());
            page.menu(&["Game", "Exit"]);
            page.key("Escape");
            page.eval("await time(() => choose(file), () => shown('#level-name'))")
        },
    );
    report(&format!("{levels} levels: open the list"), |_| {
        page.key("Escape");
        page.eval("await time(() => key(76), () => shown('[role=option]'))")
    });
    for (name, setting) in [
        ("by text", ""),
        (
            "by text, unsolved only",
            "document.querySelector('[type=checkbox]').click()",
        ),
    ] {
        report(&format!("{levels} levels: filter {name}"), |run| {
            page.button("Filter");
            let word = ["mirror", "bridge"][run % 2];
            page.role("textbox", "Enter Search String").fill(word);
            page.run(setting);
            page.eval(&format!("await time(() => press('Ok'), () => /{word}/i.test(shown('[role=option]')) && !shown('.toggles'))"))
        });
    }
}

fn long_recording() {
    let (page, mut level) = (page(), Level::default());
    level.name = Text::new("Open field").unwrap();
    let keys = "FRRLL"
        .chars()
        .filter_map(Key::from_letter)
        .cycle()
        .take(Recording::MAX_KEYS);
    let recording = Recording::new(LevelNumber::FIRST, &level, Text::default(), keys.collect());
    offer(&page, "Field.lvl", Collection::new(level).to_bytes());
    page.run("choose(file)");
    page.wait_for_text("#level-name", "Open field");
    offer(&page, "Field_0001.lpb", recording.to_bytes().unwrap());
    report("65,500 keys: resume the recording", |_| {
        page.key("R");
        page.key("F8");
        page.eval("await time(() => choose(file), () => shown('#shots') === '13100')")
    });
    report("65,500 keys: undo", |_| {
        page.eval("await (async (before) => time(() => key(85), () => shown('.plate') !== before))(shown('.plate'))")
    });
}

fn graphics() {
    let page = page();
    page.button("Play");
    page.key("A");
    report("switch the graphics set, from the picker", |run| {
        let name = ["Emboss.ltg", "VALVe.ltg"][run % 2];
        offer(
            &page,
            name,
            lasertank_corpus::read(format!("corpus/tilesets/{name}")),
        );
        page.run("window.pixels = () => base.getContext('2d').getImageData(240, 430, 16, 1).data.join(); window.before = pixels()");
        page.eval("await time(() => choose(file), () => pixels() !== before)")
    });
}

/// Adds up the script of each frame: its callback, and the updates of the page that it causes.
const FRAME_TIMER: &str = "
    window.frameTimes = [];
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (run) => request((now) => {
        const start = performance.now();
        run(now);
        queueMicrotask(() => frameTimes.push(performance.now() - start));
    });";

/// The tank drives along the top row, walled off from the roamers that fill the view below it.
fn workshop_scrolling() {
    let (page, mut level) = (Page::blank(), WorkshopLevel::default());
    level.resize(Size {
        columns: 100,
        rows: 100,
    });
    level.name = "Crowd".into();
    level.paint(Pos::new(0, 0), Brush::Tank);
    let wall = Brush::Block(level.default_block(tiles::WALL));
    (0..100).for_each(|column| level.paint(Pos::new(column, 1), wall));
    let kinds = [Habits::HUNTER, Habits::WANDERER].into_iter().cycle();
    for (index, habits) in (0..200).zip(kinds) {
        level.paint(Pos::new(index / 2, 3 + index % 11), Brush::Roamer(habits));
    }
    page.preload(FRAME_TIMER);
    page.open("workshop/");
    page.wait_for_page(".workshop");
    page.drop_files(&[("crowd.json", &WorkshopFile::new(vec![level]).to_bytes())]);
    page.wait_for_text("#level-name", "Crowd");
    page.run("frameTimes.length = 0");
    page.press(&"R".repeat(100));
    page.wait_for_text("#moves", "99");
    let mut times: Vec<f64> = page.eval("frameTimes");
    times.sort_by(f64::total_cmp);
    for (name, percent) in [("median", 50), ("99th percentile", 99)] {
        let name = format!("Workshop, 200 roamers: script a frame, {name}");
        println!("{name:<58}{:>7.1} ms", times[times.len() * percent / 100]);
    }
}

fn main() {
    workshop_scrolling();
    collections(1);
    collections(10);
    long_recording();
    graphics();
}
