//! Importing, backing up and restoring in bulk. Each is run once, as it takes seconds.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use lasertank::formats::{Level, LevelNumber, Recording, Text};
use lasertank::rules::Key;
use lasertank_e2e::Page;

use crate::{offer, report, settled_page, zip_of};

const SUMMARY: &str = "Files Opened";

pub fn run() {
    for count in [2_000, 20_000] {
        recordings(count);
        recordings_with_levels(count);
    }
    large_backup();
}

fn time_opening(page: &Page, name: &str, bytes: Vec<u8>) -> f64 {
    offer(page, name, bytes);
    page.run(&format!(
        "time(() => choose(file), () => shown('[aria-label=\"{SUMMARY}\"]')).then((taken) => window.taken = taken)"
    ));
    page.wait_for_script("window.taken");
    page.dialog(SUMMARY).button("Ok");
    page.eval("taken")
}

fn recordings(count: usize) {
    let keys = vec![Key::Fire; 500];
    let recording = Recording::new(LevelNumber::FIRST, &Level::default(), Text::default(), keys);
    let file = |number| (format!("Mine_{number}.lpb"), recording.to_bytes().unwrap());
    let (page, zip) = (
        settled_page(),
        zip_of(&Vec::from_iter((0..count).map(file))),
    );
    let report = |step, time| report(&format!("{count} recordings: {step}"), time, "ms");
    report(
        "store them from a ZIP",
        time_opening(&page, "Mine.zip", zip),
    );
    let start = Instant::now();
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    let backup = page.download().bytes;
    report("back them up", start.elapsed().as_secs_f64() * 1000.0);
    drop(page);
    report(
        "restore them",
        time_opening(&settled_page(), "Backup.zip", backup),
    );
}

/// Each is replayed, and joins the games of a board of its own.
fn recordings_with_levels(count: usize) {
    const TANK: u8 = 1;
    const BRICKS: u8 = 6;
    let (mut levels, mut files) = (Vec::new(), Vec::new());
    for index in 0..count {
        let mut cells = [0; 256];
        (0..16).for_each(|bit| cells[16 * bit] = BRICKS * (index >> bit & 1) as u8);
        cells[127] = TANK;
        let mut level = Level::from_cells(cells);
        level.name = Text::new(&format!("Level {index}")).unwrap();
        levels.extend(level.to_bytes());
        let number = LevelNumber::from_index(index).unwrap();
        let keys = "RRLL".repeat(125);
        let keys = keys.chars().filter_map(Key::from_letter).collect();
        let recording = Recording::new(number, &level, Text::default(), keys);
        let name = Recording::file_name("Mine.lvl", number);
        files.push((name, recording.to_bytes().unwrap()));
    }
    let page = settled_page();
    offer(&page, "Mine.lvl", levels);
    page.run("choose(file)");
    page.wait_for_text("#level-name", "Level 0");
    let time = time_opening(&page, "Mine.zip", zip_of(&files));
    let name = format!("{count} recordings: store them, and join their levels");
    report(&name, time, "ms");
}

/// Megabytes that all of Chromium's processes hold, apart from files. It needs Linux.
fn browser_memory() -> f64 {
    let status = |process: fs::DirEntry| fs::read_to_string(process.path().join("status")).ok();
    let processes = fs::read_dir("/proc").unwrap().flatten().filter_map(status);
    let kilobytes = |status: String| -> f64 {
        let held = |line: &&str| line.starts_with("RssAnon") || line.starts_with("RssShmem");
        let number = |line: &str| line.split_whitespace().nth(1)?.parse::<f64>().ok();
        status.lines().filter(held).filter_map(number).sum()
    };
    let browser = processes.filter(|status| status.starts_with("Name:\tchromium"));
    browser.map(kilobytes).sum::<f64>() / 1000.0
}

/// Thirteen of the largest collections, with random hints so that they do not pack to nothing.
fn large_backup() {
    let (page, mut random) = (settled_page(), fastrand::Rng::with_seed(1));
    let mut megabytes = 0.0;
    for number in 0..13 {
        let mut file = Level::default().to_bytes().repeat(65_535);
        for level in file.chunks_mut(Level::BYTES) {
            random.fill(&mut level[287..543]);
        }
        megabytes += file.len() as f64 / 1e6;
        let name = format!("{number}.lvl");
        page.key("O");
        page.pick_files(&[page.file(&name, file)]);
        page.wait_for_script(&format!(
            "(await harness.storedKeys('lasertank')).includes('file/lvl/{name}/1')"
        ));
        sleep(Duration::from_secs(1));
    }
    // The page's memory never shrinks, so what the imports needed would hide what the backup needs.
    page.reload();
    sleep(Duration::from_secs(5));
    let (before, start, is_done) = (browser_memory(), Instant::now(), AtomicBool::new(false));
    let peak = scope(|threads| {
        let watcher = threads.spawn(|| {
            let mut peak = before;
            while !is_done.load(Relaxed) {
                peak = peak.max(browser_memory());
                sleep(Duration::from_millis(100));
            }
            peak
        });
        page.menu(&["Extras", "Backup", "Back Up Everything"]);
        page.role("button", "Download Part 1 of 3")
            .wait_until_shown();
        is_done.store(true, Relaxed);
        watcher.join().unwrap()
    });
    let name = format!("back up {megabytes:.0} MB");
    report(&name, start.elapsed().as_secs_f64(), "s");
    report(
        &format!("{name}: the browser grows by"),
        peak - before,
        "MB",
    );
}
