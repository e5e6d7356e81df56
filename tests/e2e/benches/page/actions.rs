//! What the player waits for, on usual inputs and on ten times their size.
//!
//! Each figure runs from the input event to the frame after the page shows the result, so it
//! includes up to one frame of waiting.

use lasertank::formats::{Collection, Level, LevelNumber, Recording, Text};
use lasertank::rules::Key;

use crate::{offer, report_time, settled_page};

pub fn run() {
    for copies in [1, 10] {
        collections(copies);
    }
    for keys in [Recording::MAX_KEYS / 10, Recording::MAX_KEYS] {
        long_recording(keys);
    }
    graphics();
}

fn collections(copies: usize) {
    let (page, file) = (
        settled_page(),
        lasertank_corpus::read("corpus/collections/LaserTank.lvl").repeat(copies),
    );
    let levels = file.len() / Level::BYTES;
    report_time(
        &format!("{levels} levels: from the picker to level 1"),
        |run| {
            offer(&page, &format!("{run}.lvl"), file.clone());
            page.menu(&["Game", "Exit"]);
            page.key("Escape");
            page.eval("await time(() => choose(file), () => shown('#level-name'))")
        },
    );
    report_time(&format!("{levels} levels: open the list"), |_| {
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
        report_time(&format!("{levels} levels: filter {name}"), |run| {
            page.button("Filter");
            let word = ["mirror", "bridge"][run % 2];
            page.role("textbox", "Enter Search String").fill(word);
            page.run(setting);
            page.eval(&format!("await time(() => press('Ok'), () => /{word}/i.test(shown('[role=option]')) && !shown('.toggles'))"))
        });
    }
}

fn long_recording(length: usize) {
    let (page, mut level) = (settled_page(), Level::default());
    level.name = Text::new("Open field").unwrap();
    let keys = "FRRLL"
        .chars()
        .filter_map(Key::from_letter)
        .cycle()
        .take(length);
    let recording = Recording::new(LevelNumber::FIRST, &level, Text::default(), keys.collect());
    offer(&page, "Field.lvl", Collection::new(level).to_bytes());
    page.run("choose(file)");
    page.wait_for_text("#level-name", "Open field");
    offer(&page, "Field_0001.lpb", recording.to_bytes().unwrap());
    report_time(&format!("{length} keys: resume the recording"), |run| {
        page.key("R");
        page.key("F8");
        if run > 0 {
            page.button("From Disk...");
        }
        let shots = length / 5;
        page.eval(&format!(
            "await time(() => choose(file), () => shown('#shots') === '{shots}')"
        ))
    });
    report_time(&format!("{length} keys: undo"), |_| {
        page.eval("await (async (before) => time(() => key(85), () => shown('.plate') !== before))(shown('.plate'))")
    });
}

fn graphics() {
    let page = settled_page();
    page.button("Play");
    page.key("A");
    report_time("switch the graphics set, from the picker", |run| {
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
