//! What an open page costs, as the CPU time of its main thread, and how soon it answers a key.

use std::thread::sleep;
use std::time::{Duration, Instant};

use lasertank::rules::Key;
use lasertank_e2e::{Page, Reply};
use serde_json::json;

use crate::{LAP, median, open_island, report, settled_page};

const SPELL: Duration = Duration::from_secs(4);
const SPELLS: usize = 3;
const BETWEEN_KEYS: Duration = Duration::from_millis(250);

const LEAST_PAGE: &str = "<!doctype html><canvas id=board width=512 height=512></canvas><script>
    const [pen, pixel] = [board.getContext('2d'), new ImageData(1, 1)];
    setInterval(() => requestAnimationFrame(() => pen.putImageData(pixel, 0, 0)), 200);
</script>";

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
    report_busy(&page, "idle on an animated level", || sleep(SPELL));
    let drive = || LAP.chars().for_each(|letter| strike(&page, letter));
    report_busy(&page, "driving at four keys a second", drive);
    hidden(&page);
    answer_to_a_key(&page);
    least_page(&page);
}

/// What Chromium itself spends on an animation of that rate, which no page can undercut.
fn least_page(page: &Page) {
    page.server.route("least.html", Reply::new(LEAST_PAGE));
    page.goto("least.html");
    sleep(SPELL);
    report_busy(page, "one pixel redrawn five times a second", || {
        sleep(SPELL)
    });
}

/// The main thread's CPU time in tasks, as DevTools shows it, and the part of that in script.
fn report_busy(page: &Page, name: &str, spell: impl Fn()) {
    let measure = |_| {
        let metrics = || page.metrics(["TaskDuration", "ScriptDuration"]);
        let ([tasks, script], start) = (metrics(), Instant::now());
        spell();
        let [tasks_after, script_after] = metrics();
        let rate = |seconds: f64| 1000.0 * seconds / start.elapsed().as_secs_f64();
        (rate(tasks_after - tasks), rate(script_after - script))
    };
    let (tasks, script) = (0..SPELLS).map(measure).unzip();
    let unit = format!("ms/s, {:.1} in script", median(script));
    report(&format!("main thread, {name}"), median(tasks), &unit);
}

fn hidden(page: &Page) {
    let window = page.devtools("Browser.getWindowForTarget", json!({}));
    let set_state = |state| {
        let bounds = json!({ "windowId": window["windowId"], "bounds": { "windowState": state } });
        page.devtools("Browser.setWindowBounds", bounds);
    };
    set_state("minimized");
    page.wait_for_script("document.hidden");
    report_busy(page, "hidden", || sleep(SPELL));
    set_state("normal");
    page.wait_for_script("!document.hidden");
}

fn answer_to_a_key(page: &Page) {
    page.key("A");
    page.run(WATCH_KEYS);
    "RL".repeat(10)
        .chars()
        .for_each(|letter| strike(page, letter));
    let (frames, times): (Vec<f64>, Vec<f64>) =
        page.eval::<Vec<(f64, f64)>>("answers").into_iter().unzip();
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
