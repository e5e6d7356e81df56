//! Carries out random steps, and checks what must hold whatever they were.

use std::collections::BTreeSet;

use fastrand::Rng;
use lasertank_e2e::{Button, Page, Point, Reply};
use serde_json::{Value, json};

use super::sites::Site;
use super::steps::{Pointer, Step, Target, some_files};
use crate::support::*;

const STEPS_IN_A_ROUND: u32 = 25;
/// A game that goes on for longer is restarted: it may be an endless ride.
const LONGEST_RIDE_MS: u32 = 3000;
/// JavaScript for the name of the topmost one, or null.
const DIALOG_OR_MENU: &str =
    "[...document.querySelectorAll('dialog[open], [role=menu]')].at(-1)?.ariaLabel ?? null";

pub struct Driver {
    page: Page,
    site: &'static Site,
    rng: Rng,
    file_names: Vec<String>,
    /// The precious keys that were in the database at the last look.
    stored: BTreeSet<String>,
    vanished: Vec<String>,
}

impl Driver {
    pub fn new(site: &'static Site, seed: u64) -> Self {
        let (page, files) = (Page::hurried(), (site.files)());
        for (place, (_, bytes)) in files.iter().enumerate() {
            page.server
                .route(&format!("/files/{place}"), Reply::new(&bytes[..]));
        }
        let manifest = manifest_of(
            &page.server,
            &[
                ("Trial.lvl", &trial_bytes(), ""),
                ("Language.dat", GERMAN_PACK, "German"),
            ],
        );
        page.server.route("original.tsv", manifest);
        page.preload(include_str!("stress.js"));
        page.open(site.address);
        Self {
            page,
            site,
            rng: Rng::with_seed(seed),
            file_names: files.into_iter().map(|(name, _)| name).collect(),
            stored: BTreeSet::new(),
            vanished: Vec::new(),
        }
    }

    /// Rounds of steps. Each ends in a reload, and the last in one that is checked.
    pub fn run(&mut self, steps: u32) {
        // A file and a win, so that there is something to lose.
        self.perform(&Step::Drop(vec![0]));
        self.page.wait_for_text("#level-name", "Two Steps");
        self.perform(&Step::Route("FFUU"));
        let keys = format!("await harness.storedKeys('{}')", self.site.database);
        self.page.wait_for_script(&format!(
            "({keys}).some((key) => /^(score|win)\\//.test(key))"
        ));
        for rounds_left in (0..steps.div_ceil(STEPS_IN_A_ROUND)).rev() {
            self.page.run("stress.isStill = false");
            (0..STEPS_IN_A_ROUND).for_each(|_| self.step());
            self.expect_nothing_lost();
            match rounds_left % 2 {
                0 => self.expect_the_same_after_a_reload(),
                _ => self.reload_in_mid_write(),
            }
            self.expect_nothing_lost();
        }
    }

    fn step(&mut self) {
        let (dialog, has_picker): (Option<String>, bool) = self.page.eval(&format!(
            "(await stress.breathe(), [{DIALOG_OR_MENU}, (stress.picker = harness.takePicker()) !== null])"
        ));
        dialog.as_ref().inspect(|name| print!("in {name}: "));
        // Each step has dice of its own, so that one which goes otherwise leaves the rest alone.
        let mut rng = self.rng.fork();
        if has_picker {
            let files = some_files(&mut rng, 0);
            println!("Pick({files:?})");
            return self.give(&files, "stress.picker");
        }
        self.perform(&Step::random(&mut rng, self.site, dialog.is_some()));
        assert_eq!(self.page.take_errors(), [""; 0]);
    }

    fn perform(&self, step: &Step) {
        println!("{step:?}");
        let page = &self.page;
        match step {
            Step::Play(letters) => page.press(letters),
            Step::Route(letters) => {
                page.key("R");
                page.press(letters);
                page.run("await stress.rest(1000)");
            }
            Step::Keys(shortcuts) => page.keys(shortcuts),
            Step::Type(text) => page.type_text(text),
            Step::Clicks(targets) => targets
                .iter()
                .for_each(|target| page.click_at(self.aim(target), Button::Left)),
            Step::Drag(pointer, targets) => {
                let path = Vec::from_iter(targets.iter().map(|target| self.aim(target)));
                match pointer {
                    Pointer::Left => page.drag(&path, Button::Left),
                    Pointer::Right => page.drag(&path, Button::Right),
                    Pointer::Finger => page.touch(&path),
                }
            }
            Step::KeyInDrag(key, [from, to]) => {
                page.mouse_down(self.aim(from));
                page.key(key);
                page.mouse_up(self.aim(to));
            }
            Step::Drop(files) => self.give(files, "null"),
            &Step::Resize((width, height, ratio)) => page.set_viewport(width, height, ratio),
            Step::Room(bytes) => page.run(&format!("stress.room = {} ?? Infinity", json!(bytes))),
        }
    }

    fn aim(&self, Target(selector, fractions): &Target) -> Point {
        let selector = json!(selector);
        self.page
            .eval(&format!("stress.aim({selector}, ...{fractions:?})"))
    }

    fn give(&self, places: &[usize], picker: &str) {
        let places = places.iter().map(|place| place % self.file_names.len());
        let files = places.map(|place| json!([self.file_names[place], format!("/files/{place}")]));
        self.page.run(&format!(
            "await stress.give({}, {picker})",
            Value::from_iter(files)
        ));
    }

    /// One of the next writes never ends, and those after it wait in vain.
    fn reload_in_mid_write(&mut self) {
        let writes = self.rng.u8(..4);
        println!("reloading after {writes} more writes");
        self.page.run(&format!("stress.writesLeft = {writes}"));
        let files = some_files(&mut self.rng, 1);
        self.perform(&Step::Drop(files));
        (0..3).for_each(|_| self.step());
        self.page.reload();
    }

    fn expect_the_same_after_a_reload(&self) {
        println!("settling");
        let (page, site) = (&self.page, self.site);
        page.set_viewport(1280, 800, 1.0);
        page.run("stress.room = Infinity; stress.isStill = true");
        self.settle();
        page.wait_for("storage to catch up", || {
            let is_behind = page.eval(&format!(
                "document.querySelector('{}') !== null",
                site.warning
            ));
            if is_behind {
                (site.write_something)(page);
            }
            !is_behind
        });
        let before = self.look();
        println!("reloading at {before}");
        page.reload();
        assert_eq!(self.look(), before, "a reload has changed the page");
    }

    /// Closes whatever is open, and lets the game come to rest.
    fn settle(&self) {
        let page = &self.page;
        let is_covered = || page.eval::<Option<String>>(DIALOG_OR_MENU).is_some();
        page.wait_for("the page to answer and come to rest", || {
            page.run(
                "await stress.breathe(); harness.takePicker()?.dispatchEvent(new Event('cancel'))",
            );
            if is_covered() {
                page.key("Escape");
                return false;
            }
            page.run("document.querySelector('[data-home]')?.focus()");
            if !(self.site.is_calm)(page) {
                return false;
            }
            if !page.eval::<bool>(&format!("stress.rest({LONGEST_RIDE_MS})")) {
                page.key("R");
                return false;
            }
            !is_covered() && page.eval(self.site.is_kept)
        });
    }

    /// What the page shows, and what it lists as stored.
    fn look(&self) -> Value {
        self.settle();
        let shown = (self.site.shown)(&self.page);
        let listed = (self.site.list)(&self.page);
        self.page.key("Escape");
        self.page.run("await stress.breathe()");
        json!({ "shown": shown, "listed": listed })
    }

    /// No more has gone from the database than the player has agreed to delete.
    fn expect_nothing_lost(&mut self) {
        let keys: BTreeSet<String> = self
            .page
            .eval(&format!("harness.storedKeys('{}')", self.site.database));
        let deletions: usize = self.page.eval("Number(sessionStorage.deletions ?? 0)");
        for id in keys.iter().filter_map(|key| key.strip_prefix("info/")) {
            // A small recording follows its index entry in the same record.
            let has_bytes = id.starts_with("lpb/") || keys.contains(&format!("file/{id}"));
            assert!(has_bytes, "{id} has no bytes");
        }
        println!("stored: {keys:?}");
        self.vanished.extend(self.stored.difference(&keys).cloned());
        assert!(
            self.vanished.len() <= deletions,
            "lost: {:?}",
            self.vanished
        );
        let is_precious = |key: &String| {
            self.site
                .precious
                .iter()
                .any(|prefix| key.starts_with(prefix))
        };
        self.stored = keys.into_iter().filter(is_precious).collect();
    }
}
