//! Measures the release site in Chromium. An argument picks one part by name.

mod actions;
mod browser;
mod hour;
mod load;
mod start;
mod storage;
mod study;
mod workshop;

use std::io::{Cursor, Write};

use lasertank::formats::{Collection, Level, Text};
use lasertank::rules::{Layout, Pos, Size, Tile};
use lasertank_corpus::bench::{RUNS, median};
use lasertank_e2e::{Page, Reply};
use zip::{ZipWriter, write::SimpleFileOptions};

const PARTS: [(&str, fn()); 8] = [
    ("start", start::run),
    ("load", load::run),
    ("actions", actions::run),
    ("storage", storage::run),
    ("study", study::run),
    ("browser", browser::run),
    ("workshop", workshop::run),
    ("hour", hour::run),
];

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, run) in PARTS {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            run();
        }
    }
}

fn report(name: &str, figure: f64, unit: &str) {
    println!("{name:<62}{figure:>9.1} {unit}");
}

fn report_time(name: &str, run: impl FnMut(usize) -> f64) {
    report(name, median((0..RUNS).map(run).collect()), "ms");
}

/// The opening screen, once nothing more is being downloaded.
fn settled_page() -> Page {
    settle(Page::hurried())
}

fn settle(page: Page) -> Page {
    page.preload(include_str!("tools.js"));
    page.open("");
    page.wait_for_script("navigator.serviceWorker.controller");
    page.menu(&["Options", "Disable Warnings"]);
    page
}

/// Puts a file into the page's variable `file`.
fn offer(page: &Page, name: &str, bytes: Vec<u8>) {
    page.server.route(name, Reply::new(bytes));
    page.run(&format!("window.file = await load('{name}')"));
}

fn zip_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Has the open page import these files.
fn store_all(page: &Page, files: &[(String, Vec<u8>)]) {
    offer(page, "All.zip", zip_of(files));
    page.run("choose(file)");
    page.dialog("Files Opened").button("Ok");
}

/// Keys that take the tank round the island and back to its start, with turns, moves and shots.
const LAP: &str = "RRRRFDDDLLLLFUUU";

/// Opens two levels on which half the cells are animated, out to every edge.
fn open_island(page: &Page) {
    const BELTS: &str = "NESW";
    let mut layout = Layout::default();
    for pos in Size::CLASSIC.cells() {
        let from_edge = [pos.column, pos.row, 15 - pos.column, 15 - pos.row];
        let symbol = match from_edge.into_iter().min() {
            Some(0 | 1) => '~',
            Some(2) if pos.row == 2 => BELTS.as_bytes()[usize::from(pos.column) % 4].into(),
            Some(2) if pos.row == 13 => 'v',
            Some(2) => '#',
            _ => '.',
        };
        layout[pos] = Tile::from_symbol(symbol).unwrap();
    }
    layout[Pos::new(3, 3)] = Tile::Flag;
    layout.tank = Pos::new(6, 6);
    let mut level = Level::default();
    level.set_layout(&layout);
    level.name = Text::new("Island").unwrap();
    offer(
        page,
        "Island.lvl",
        Collection::new(level).to_bytes().repeat(2),
    );
    page.run("choose(file)");
    page.wait_for_text("#level-name", "Island");
}
