//! What the driver has to know of each page.

use lasertank::rules::Size;
use lasertank_e2e::Page;
use lasertank_workshop::level::{Attachment, WorkshopFile};
use serde_json::{Value, json};

use crate::support::*;
use crate::workshop::puzzles;

type Files = Vec<(String, Vec<u8>)>;

pub struct Site {
    pub address: &'static str,
    pub database: &'static str,
    /// The keys that only a deletion may remove begin so.
    pub precious: &'static [&'static str],
    /// Selectors of the board, and of the note that storage has failed.
    pub board: &'static str,
    pub warning: &'static str,
    /// Opens the list of what is stored, and returns it. Escape closes it.
    pub list: fn(&Page) -> Vec<String>,
    /// Keys that lead further than most.
    pub favourite_keys: &'static [&'static str],
    /// Good and bad files. A run begins with the first.
    pub files: fn() -> Files,
    /// Says whether the page can rest in a state that a reload keeps, and works towards one if not.
    pub is_calm: fn(&Page) -> bool,
    /// JavaScript for whether the state in which it has come to rest is still such a one.
    pub is_kept: &'static str,
    pub write_something: fn(&Page),
    /// What a reload must bring back.
    pub shown: fn(&Page) -> Value,
}

pub const CLASSIC: Site = Site {
    address: "",
    database: "lasertank",
    precious: &["info/", "score/", "settings"],
    board: ".board",
    warning: ".storage-warning",
    list: |page| {
        page.menu(&["Extras", "Stored Files..."]);
        page.find("dialog [role=option]").wait_until_shown();
        page.key("End");
        page.rows()
    },
    favourite_keys: &["F9", "F9", "Ctrl+S", "Ctrl+Z", "U", "S", "L", "F5", "Enter"],
    files: classic_files,
    is_calm: has_no_animation,
    is_kept: "true",
    write_something: |page| match is_editing(page) {
        true => page.keys(&["Shift+Left", "Shift+Right"]),
        false => page.keys(&["N", "N", "F5", "F5"]),
    },
    shown: |page| {
        let board = (!page.find(".opening").is_shown()).then(|| page.board_hash());
        let texts = page
            .find(".main .title, .plate, .export-notice, [role=menubar]")
            .texts();
        let fields: Value =
            page.eval("[...document.querySelectorAll('.plate input')].map(({ value }) => value)");
        json!([
            board,
            texts,
            fields,
            page.find(".panel-buttons :enabled").texts()
        ])
    },
};

pub const WORKSHOP: Site = Site {
    address: "workshop/",
    database: "lasertank",
    precious: &["workshop/level/", "info/", "score/", "win/"],
    board: ".board",
    warning: ".storage-warning",
    list: |page| {
        crate::level_browser::browse(page);
        page.find(".shelf-choice").texts()
    },
    favourite_keys: &["E", "E", "Ctrl+S", "Ctrl+Z", "U", "N", "N", "L", "Y"],
    files: workshop_files,
    is_calm: has_own_unfinished_game,
    is_kept: "outcome.textContent !== 'Solved!'",
    write_something: |page| page.menu(&["View", "Sound"]),
    shown: |page| {
        // Only the cells in view are painted.
        page.key("F");
        page.wait_for_script("await stress.rest(1000)");
        let board: String = page.eval("await harness.hash(harness.pixels('base'))");
        let texts = page
            .find(".heading, #rule, .scores, #outcome, .grip, .tape button")
            .texts();
        let tape: String = page.eval("document.querySelector('[type=range]').ariaValueText");
        json!([board, texts, tape, is_editing(page)])
    },
};

fn is_editing(page: &Page) -> bool {
    page.find("[data-editing]").is_shown()
}

fn has_no_animation(page: &Page) -> bool {
    if is_editing(page) {
        return true;
    }
    let is_animated = page.eval(
        "await (async () => {
            const options = document.querySelector('[role=menuitem][aria-label=Options]');
            options.dispatchEvent(new MouseEvent('click', { detail: 1 }));
            await null; await stress.breathe();
            const isOn = document.querySelector('[aria-label=Animation]')?.ariaChecked !== 'false';
            options.dispatchEvent(new MouseEvent('click', { detail: 1 }));
            return isOn;
        })()",
    );
    if is_animated {
        page.key("A");
    }
    !is_animated
}

/// A reload ends watching, and winds a won game back.
fn has_own_unfinished_game(page: &Page) -> bool {
    if page.find(".browser").is_shown() {
        page.key("Escape");
    } else if page.find("#watching").is_shown() {
        page.keys(&["R", "W"]);
    } else if page.eval("outcome.textContent === 'Solved!'") {
        page.key("U");
    } else {
        return true;
    }
    false
}

fn shared_files() -> Files {
    let other = collection_bytes(&[level("Another", None, &[])]);
    vec![
        ("Trial.lvl".into(), trial_bytes()),
        ("TRIAL.LVL".into(), other),
        (format!("{AWKWARD_NAME}.lvl"), trial_bytes()),
        ("Cut.lvl".into(), trial_bytes()[..700].into()),
        ("Empty.lvl".into(), Vec::new()),
        ("Trial_0002.lpb".into(), trial_recording(2, "UUFUUUU")),
        ("Drowns.lpb".into(), trial_recording(1, "FLL")),
        ("Rides.lpb".into(), trial_recording(4, "UFF")),
        ("Set.ltg".into(), tinted_set("Set", 5).to_bytes()),
        ("icon.png".into(), project_file("www/icons/icon-192.png")),
    ]
}

fn classic_files() -> Files {
    let set = tinted_set("", 9);
    let pack = zip_of(&[
        ("Game.BMP", set.sheet_bmp()),
        ("Mask.BMP", set.mask_bmp()),
        ("Pack.lvl", &trial_bytes()),
        ("Pack.hs", &score_file(&[(9, 9, "Old")])),
    ]);
    let own = [
        ("Trial.hs", score_file(&[(3, 0, "Me")])),
        ("Other.ghs", score_file(&[(2, 0, "Wr")])),
        ("Language.dat", GERMAN_PACK.into()),
        (
            "FIRE.WAV",
            project_file("crates/shell/assets/sounds/win.wav"),
        ),
        ("Pack.zip", pack),
        ("Backup.zip", include_bytes!("../data/backup-1.zip").into()),
    ];
    let own = own.map(|(name, bytes)| (name.to_owned(), bytes));
    shared_files().into_iter().chain(own).collect()
}

fn workshop_files() -> Files {
    let (mut large, mut small) = (puzzles().pop().unwrap(), puzzles().swap_remove(3));
    large.resize(Size {
        columns: 100,
        rows: 40,
    });
    small.resize(Size {
        columns: 4,
        rows: 4,
    });
    small.name = AWKWARD_NAME.into();
    let mut backup = WorkshopFile::new(puzzles().split_off(9));
    backup.attachments.push(Attachment {
        name: "Trial.lvl".into(),
        data: trial_bytes()[576..].into(),
    });
    let own = [
        ("Large.json", WorkshopFile::new(vec![large])),
        ("Small.json", WorkshopFile::new(vec![small])),
        ("Backup.json", backup),
    ];
    let own = own.map(|(name, file)| (name.to_owned(), file.to_bytes()));
    shared_files().into_iter().chain(own).collect()
}
