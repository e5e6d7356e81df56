//! What an open page costs, as the CPU time of its main thread, and how soon it answers a key.

use std::thread::sleep;
use std::time::{Duration, Instant};

use lasertank::rules::Key;
use lasertank_e2e::Page;
use serde_json::json;

use crate::{LAP, median, open_island, report, settled_page};

const SPELL: Duration = Duration::from_secs(4);
const SPELLS: usize = 3;
const BETWEEN_KEYS: Duration = Duration::from_millis(250);

/// For each key, counts the frames until the tank's layer changes, and times them.
const WATCH_KEYS: &str = "
    window.answers = [];
    const pixels = () => objects.getContext('2d').getImageData(6 * 32, 6 * 32, 32, 32).data.join();
    let before = pixels();
    addEventListener('keydown', async ({ timeStamp }) => {
        let frames = 0, waited;
        do {
            await new Promise(requestAnimationFrame);
            [frames, waited] = [frames + 1, performance.now() - timeStamp];
        } while (pixels() === before);
        before = pixels();
        answers.push([frames, waited]);
    });";

pub fn run() {
    let page = settled_page();
    open_island(&page);
    sleep(SPELL);
    report(
        "main thread, idle on an animated level",
        busy(&page, || sleep(SPELL)),
        "ms/s",
    );
    let drive = || LAP.chars().for_each(|letter| strike(&page, letter));
    report(
        "main thread, driving at four keys a second",
        busy(&page, drive),
        "ms/s",
    );
    report("main thread, hidden", hidden(&page), "ms/s");
    answer_to_a_key(&page);
}

/// Milliseconds of the main thread for each second that passes.
fn busy(page: &Page, spell: impl Fn()) -> f64 {
    let measure = |_| {
        let (before, start) = (page.metric("ThreadTime"), Instant::now());
        spell();
        1000.0 * (page.metric("ThreadTime") - before) / start.elapsed().as_secs_f64()
    };
    median((0..SPELLS).map(measure).collect())
}

fn hidden(page: &Page) -> f64 {
    let window = page.devtools("Browser.getWindowForTarget", json!({}));
    let set_state = |state| {
        let bounds = json!({ "windowId": window["windowId"], "bounds": { "windowState": state } });
        page.devtools("Browser.setWindowBounds", bounds);
    };
    set_state("minimized");
    page.wait_for_script("document.hidden");
    let busy = busy(page, || sleep(SPELL));
    set_state("normal");
    page.wait_for_script("!document.hidden");
    busy
}

fn answer_to_a_key(page: &Page) {
    page.key("A");
    page.run(WATCH_KEYS);
    "RL".repeat(10)
        .chars()
        .for_each(|letter| strike(page, letter));
    let (frames, times): (Vec<f64>, Vec<f64>) = page.eval::<Vec<(f64, f64)>>("answers").into_iter().unzip();
    let slowest = frames.into_iter().fold(0.0, f64::max);
    report(
        "key at rest to changed pixels, the slowest of 20",
        slowest,
        "frames",
    );
    report("key at rest to changed pixels, median", median(times), "ms");
}

/// A real key press. WebDriver's own would run scripts in the page.
fn strike(page: &Page, letter: char) {
    let (code, start) = (Key::from_letter(letter).unwrap().code(), Instant::now());
    for kind in ["rawKeyDown", "keyUp"] {
        let event = json!({ "type": kind, "windowsVirtualKeyCode": code });
        page.devtools("Input.dispatchKeyEvent", event);
    }
    sleep(BETWEEN_KEYS.saturating_sub(start.elapsed()));
}
