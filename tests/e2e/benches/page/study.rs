//! Crossing between the pages, and a long list of games, with every official level stored.

use std::fs;

use lasertank::formats::{Collection, LevelNumber, Recording, Text};
use lasertank::rules::{Direction, Key};
use lasertank_corpus::bench::{RUNS, median};
use lasertank_e2e::Page;

use crate::{report, report_time, settled_page, store_all};

/// Notes the time from the last click to the frame in which the other page shows its level.
const CROSSING_TIMER: &str = "
    addEventListener('click', () => sessionStorage.clicked = Date.now(), true);
    (function look() {
        if (!document.querySelector('#level-name')?.textContent) return requestAnimationFrame(look);
        setTimeout(() => window.crossed = Date.now() - sessionStorage.clicked);
    })();";

/// The 13 official collections with their records.
pub fn official_files() -> Vec<(String, Vec<u8>)> {
    let folder = lasertank_corpus::path("corpus/collections");
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = files.map(|file| (file.file_name().into_string().unwrap(), file.path()));
    let files = files.filter(|(name, _)| name.ends_with(".lvl") || name.ends_with(".ghs"));
    files
        .map(|(name, path)| (name, fs::read(path).unwrap()))
        .collect()
}

pub fn run() {
    let (page, files) = (settled_page(), official_files());
    store_all(&page, &files);
    page.preload(CROSSING_TIMER);
    page.reload();
    page.press("FFF");
    let cross = |css: &str| {
        page.wait_for_page(css);
        page.wait_for_script("window.crossed");
        page.eval::<f64>("crossed")
    };
    let (mut there, mut back) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        page.menu(&["Extras", "Study This Position"]);
        there.push(cross(".workshop"));
        page.button("Back to Classic");
        back.push(cross("#level-number"));
    }
    report("20,658 levels stored: to the Workshop", median(there), "ms");
    report(
        "20,658 levels stored: back to the classic page",
        median(back),
        "ms",
    );
    long_list(&page, &files);
}

/// A thousand different recordings of 500 keys, on the second level of the open collection.
fn long_list(page: &Page, files: &[(String, Vec<u8>)]) {
    let name: String = page.eval("document.querySelector('#level-name').textContent");
    let collections = files
        .iter()
        .filter_map(|(file, bytes)| Some((file, Collection::read(bytes).ok()?)));
    let mut collections = collections
        .filter(|(_, levels)| levels.get(LevelNumber::FIRST).unwrap().name.to_string() == name);
    let (file, levels) = collections.next().unwrap();
    let (number, level) = levels.iter().nth(1).unwrap();
    let (mut random, turns) = (fastrand::Rng::with_seed(1), Direction::ALL.map(Key::Arrow));
    let recording = |index| {
        // Turning and firing on the spot keeps the tank alive for long.
        let keys =
            (0..250).flat_map(|key| [turns[key % 4], [Key::Fire, Key::PAGE_UP][random.usize(..2)]]);
        let recording = Recording::new(number, level, Text::default(), keys.collect());
        (
            format!("{index}/{index} {}", Recording::file_name(file, number)),
            recording.to_bytes().unwrap(),
        )
    };
    store_all(page, &Vec::from_iter((0..1000).map(recording)));
    page.menu(&["Extras", "Study This Position"]);
    page.wait_for_page(".workshop");
    report_time("open a level with a list of 1,000 games", |_| {
        let listed = "shown('.games h3').endsWith(' 1000') && shown('.games .cells')";
        let taken = page.eval(&format!("await time(() => key(78), () => {listed})"));
        page.eval::<f64>(&format!("await time(() => key(80), () => !({listed}))"));
        taken
    });
}
