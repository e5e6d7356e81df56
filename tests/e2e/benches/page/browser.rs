//! The Level Browser with every official level, and with ten times that.

use lasertank::formats::Level;
use lasertank_e2e::Page;

use crate::study::official_files;
use crate::workshop::FRAME_TIMER;
use crate::{report, report_time, settled_page, store_all};

/// Notes when a row of thumbnails is first drawn, when every level is listed, and when the
/// classic page shows its level.
const START_TIMER: &str = "
    (function look() {
        if (document.querySelector('#level-number')) return window.classicShown = performance.now();
        if (document.querySelectorAll('.card').length >= 4) window.firstShown ??= performance.now();
        if (window.firstShown && document.querySelector('.browser[aria-busy=false]')) window.allRead = performance.now();
        else requestAnimationFrame(look);
    })();";

/// Each gives a field a value, and is timed until the frame that shows the result.
const CHANGES: [(&str, &str, [&str; 2]); 4] = [
    ("a keystroke of search", "[role=searchbox]", ["e", "th"]),
    ("a filter", "[aria-label=State]", ["Unsolved", "Solved"]),
    (
        "a sort",
        "[aria-label=Order]",
        ["By record's length", "By number"],
    ),
    (
        "a sort with many ties",
        "[aria-label=Order]",
        ["By kinds of object", "By number"],
    ),
];

pub fn run() {
    let (page, files) = (settled_page(), official_files());
    page.preload(START_TIMER);
    page.preload(FRAME_TIMER);
    for copy in 0..10 {
        store_all(
            &page,
            &Vec::from_iter(files.iter().map(|file| varied(file, copy))),
        );
        if copy == 0 || copy == 9 {
            measure(&page, 20_658 * (usize::from(copy) + 1));
            page.open("");
        }
    }
}

/// A file under another name, and with other boards if it has any.
fn varied((name, bytes): &(String, Vec<u8>), copy: u8) -> (String, Vec<u8>) {
    let mut bytes = bytes.clone();
    if name.ends_with(".lvl") {
        let boards = bytes.chunks_mut(Level::BYTES);
        boards.for_each(|level| level[..256].rotate_left(16 * usize::from(copy)));
    }
    (format!("{copy}{name}"), bytes)
}

fn measure(page: &Page, count: usize) {
    let mut all_read = Vec::new();
    report_time(
        &format!("{count} levels: from the address to the first thumbnails"),
        |_| {
            page.open("workshop/?browse");
            page.wait_for_script("window.allRead");
            all_read.push(page.eval("allRead"));
            page.eval("firstShown")
        },
    );
    report_time(&format!("{count} levels: until all are listed"), |run| {
        all_read[run]
    });
    for (name, field, [value, other]) in CHANGES {
        let give = |value| {
            format!(
                "await time(() => {{
                    const field = document.querySelector('.browser {field}');
                    field.value = {value:?};
                    for (const event of ['input', 'change']) field.dispatchEvent(new Event(event));
                }}, () => true)"
            )
        };
        report_time(&format!("{count} levels: {name}"), |_| {
            page.run(&give(other));
            page.eval(&give(value))
        });
        page.open("workshop/?browse");
        page.wait_for_script("window.allRead");
    }
    // A fast flick, with a jump of the scroll bar now and then.
    page.run(
        "const grid = document.querySelector('.level-grid');
         frameTimes.length = 0;
         for (let frame = 0; frame < 600; frame++) {
             grid.scrollTop += frame % 50 ? 60 : 40000;
             await new Promise((done) => untimedFrame(done));
         }",
    );
    let mut times: Vec<f64> = page.eval("frameTimes");
    times.sort_by(f64::total_cmp);
    let name = format!("{count} levels: scrolling, script a frame, 99th percentile");
    report(&name, times[times.len() * 99 / 100], "ms");
    duplicates(page, count);
    report_time(&format!("{count} levels: the classic page's start"), |_| {
        page.open("");
        page.wait_for_script("window.classicShown");
        page.eval("classicShown")
    });
}

/// The first check of a visit has to read the collections, unless the editor or the Level Browser has.
fn duplicates(page: &Page, count: usize) {
    page.open("workshop/?browse");
    page.find(".card").button("Study");
    page.wait_for_text("#origin", "FirstSteps.lvl, level 1");
    let check = || {
        let item = page.menu_item(&["Build", "Find Duplicates..."]);
        item.eval::<()>("void (window.item = element)");
        let taken = page
            .eval("await time(() => item.click(), () => shown('dialog[aria-label=Duplicates]'))");
        page.key("Escape");
        taken
    };
    report_time(
        &format!("{count} levels: the first duplicate check"),
        |_| {
            page.reload();
            check()
        },
    );
    report_time(&format!("{count} levels: a later duplicate check"), |_| {
        check()
    });
}
