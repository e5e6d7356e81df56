//! Memory over an hour of play, on a clock that runs as fast as the page can follow.

use lasertank::rules::Key;
use lasertank_e2e::Page;
use serde_json::json;

use crate::{LAP, open_island, report, settle};

/// A minute: 14 laps at four keys a second, undo, a saved position, two dialogs and a menu.
const MINUTE: &str = "
    const strike = async (code) => { key(code); await pass(250); };
    const visit = async (letter) => {
        key(letter.charCodeAt());
        while (!shown('dialog[open]')) await pass(20);
        await strike(27);
    };
    for (let laps = 0; laps < 14; laps++) for (const code of lap) await strike(code);
    for (const letter of 'C U') await strike(letter.charCodeAt());
    for (const code of [32, 121, 40, 27, 27]) await strike(code);
    for (const letter of 'LV') await visit(letter);";

/// Every five minutes the player moves to the other level.
const NEXT_LEVEL: &str = "
    const before = shown('#level-number');
    key((before === '1' ? 'S' : 'P').charCodeAt());
    while (shown('#level-number') === before) await pass(20);
    await pass(1000);";

pub fn run() {
    let page = Page::hurried();
    page.preload(include_str!("fast-clock.js"));
    page.preload(
        "addEventListener('TrunkApplicationStarted', ({ detail }) => window.wasm = detail.wasm)",
    );
    let page = settle(page);
    open_island(&page);
    let lap: Vec<_> = LAP
        .chars()
        .filter_map(Key::from_letter)
        .map(Key::code)
        .collect();
    page.run(&format!(
        "window.lap = {lap:?}; takeOverClock(); await pass(1000)"
    ));
    for minute in 1..=60 {
        page.run(MINUTE);
        if minute % 5 == 0 {
            page.wait_for_text("#moves", "700");
            page.run(NEXT_LEVEL);
        }
        if minute == 10 || minute == 60 {
            report_memory(&page, minute);
        }
    }
    // Closing a page needs its real clock.
    page.open("");
}

fn report_memory(page: &Page, minute: u32) {
    page.devtools("HeapProfiler.collectGarbage", json!({}));
    let [heap, nodes, listeners] = page.metrics(["JSHeapUsedSize", "Nodes", "JSEventListeners"]);
    for (name, figure, unit) in [
        (
            "wasm memory",
            page.eval::<f64>("wasm.memory.buffer.byteLength") / 1e6,
            "MB",
        ),
        ("JavaScript heap", heap / 1e6, "MB"),
        ("DOM nodes", nodes, ""),
        ("event listeners", listeners, ""),
    ] {
        report(
            &format!("after {minute} minutes of play: {name}"),
            figure,
            unit,
        );
    }
}
