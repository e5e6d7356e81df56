//! The Workshop's largest board in motion.

use lasertank::editor::Document;
use lasertank::rules::{Pos, Size};
use lasertank_e2e::Page;
use lasertank_workshop::level::{Brush, Level, WorkshopFile, tiles};
use lasertank_workshop::rules::Habits;

use crate::report;

/// Adds up the script of each frame: its callback, and the updates of the page that it causes.
pub const FRAME_TIMER: &str = "
    window.frameTimes = [];
    window.untimedFrame = requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (run) => untimedFrame((now) => {
        const start = performance.now();
        run(now);
        queueMicrotask(() => frameTimes.push(performance.now() - start));
    });";

/// The tank drives along the top row, walled off from the roamers that fill the view below it.
pub fn run() {
    let (page, mut level) = (Page::hurried(), Level::default());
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
        report(&name, times[times.len() * percent / 100], "ms");
    }
}
