//! Every screen and dialog on small phones, and what must never cover the board.

use lasertank_e2e::{Bounds, Page, Reply, site_file};

use crate::editor::SLOT;
use crate::storage::{BREAK_WRITES, MEND_WRITES};
use crate::support::*;
use crate::workshop::import;
use crate::workshop_check::{DETOUR, open_bricks};

/// What the browser's own bars leave of small and common phones, upright and sideways.
const PHONES: [(u32, u32); 5] = [(320, 568), (375, 553), (568, 270), (844, 340), (390, 664)];

/// A made-up pack with longer menu titles and panel buttons than the original's translations have.
fn wordy_pack() -> Vec<u8> {
    let mut entries = vec!["Ok"; 82];
    for (number, title) in [
        (1, "00,--,--,Divertissement"),
        (21, "01,--,--,Déplacements"),
        (27, "02,--,--,Préférences"),
        (41, "03,--,--,Construction [F9]"),
        (42, "04,--,--,Assistance"),
    ] {
        entries[number - 1] = title;
    }
    entries[73..].fill("Revenir sur le tableau précédent");
    let text = entries.join("\r\n");
    text.chars().map(|letter| letter as u8).collect()
}

/// A walk through the screens, which gathers what is wrong with them.
struct Tour {
    page: Page,
    faults: Vec<String>,
}

impl Tour {
    /// Looks at what is on screen at every size.
    fn look(&mut self, screen: &str) {
        for (width, height) in PHONES {
            self.page.set_viewport(width, height, 1.0);
            let faults: Vec<String> = self.page.eval("await layoutFaults()");
            let placed = |fault| format!("{screen} at {width} x {height}: {fault}");
            self.faults.extend(faults.iter().map(placed));
        }
    }

    /// Looks at a dialog once it is open, and leaves it open.
    #[track_caller]
    fn look_at(&mut self, title: &str) {
        self.page.dialog(title).wait_until_shown();
        self.look(title);
    }

    /// Looks at a dialog once it is open, and closes it.
    #[track_caller]
    fn pass(&mut self, title: &str) {
        self.look_at(title);
        self.page.key("Escape");
        self.page.dialog(title).wait_until_gone();
    }

    /// Passes the dialog that each menu item opens.
    #[track_caller]
    fn visit(&mut self, dialogs: &[([&str; 2], &str)]) {
        for (item, title) in dialogs {
            self.page.menu(item);
            self.pass(title);
        }
    }

    /// Looks at the menu that has this item.
    #[track_caller]
    fn look_at_menu(&mut self, item: [&str; 2]) {
        self.page.menu_item(&item).wait_until_shown();
        self.look(&format!("The {} menu", item[0]));
        self.page.keys(&["Escape", "Escape"]);
    }

    /// Looks at a game under the longest of the storage notices.
    fn look_with_storage_full(&mut self, screen: &str) {
        self.page.run(BREAK_WRITES);
        self.page.press("F");
        self.page.find(".storage-warning").wait_until_shown();
        self.look(screen);
        self.page.find(".storage-warning").button("Hide");
        self.page.run(MEND_WRITES);
    }

    fn classic_game(&mut self) {
        self.page.open("");
        self.look("The opening screen");
        let (server, levels) = (&self.page.server, trial_bytes());
        let manifest = manifest_of(
            server,
            &[
                ("Slow.lvl", &levels, ""),
                ("Language.dat", GERMAN_PACK, "German"),
            ],
        );
        server.route("original.tsv", manifest);
        server.route("Slow.lvl", Reply::new(levels).stall_after(10));
        self.page.button("Get the Original Game");
        self.pass("Downloading");
        self.page.open_files(&[
            ("Trial.lvl", &trial_bytes()),
            ("Trial.ghs", &score_file(&[(3, 0, "ABC"), (6, 0, "DEF")])),
            ("Set.ltg", &tinted_set("Set", 5).to_bytes()),
        ]);
        self.pass("Files Opened");
        self.page.wait_for_level(1);
        self.look("A level");
        self.look_at_menu(["Extras", "Copy Link"]);
        self.page.press("LL");
        self.look_at(DEAD);
        self.page.answer(DEAD, "ReStart");
        self.page.press("UU");
        self.look_at(NEW_SCORE);
        self.page.answer(NEW_SCORE, "Ok");
        self.page.find(".storage-advice").wait_until_shown();
        self.look("A level with a notice");
        self.page.button("Install...");
        self.pass("Install LaserTank");
        self.page.button("Hide");
        self.new_records();
        self.page.key("L");
        self.page.button("Filter");
        self.pass("Filter Level Data");
        self.pass("Pick Level to Load");
        self.visit(&MENU_DIALOGS);
        self.visit(&[(["Extras", "Open from URL..."], "Open from URL")]);
        self.page.press("U");
        self.page.wait_for_score(1, 0);
        self.page.key("S");
        self.pass(WARNING);
        self.page.keys(&["F5", "F6"]);
        self.pass("Recording Game");
        self.page.key("F5");
        self.page.key("R");
        self.page
            .drop_files(&[("a.lpb", &trial_recording(2, "UU"))]);
        self.page.button("Ok");
        self.page.find("#step").wait_until_shown();
        self.pass("Playback Game");
        self.page
            .open_files(&[("One.lvl", &trial_levels()[4].to_bytes())]);
        self.page.wait_for_text("#level-name", "Last Step");
        self.page.win("U");
        self.pass("You Won ! ! !");
        self.page
            .open_files(&[("Else.hs", &score_file(&[(5, 1, "Me")]))]);
        self.pass("Import Scores");
    }

    fn new_records(&mut self) {
        self.page.menu(&crate::records::SEND);
        self.page.role("textbox", "Initials").fill("ABCD");
        self.page
            .role("textbox", "Name")
            .fill("Somebody with a long name");
        self.look_at("Your Name");
        self.page.answer("Your Name", "Ok");
        self.look_at("Send New Records");
        self.page.button("Download");
        self.page.expect_message("Send New Records", "Now mail");
        self.page.menu(&crate::records::SEND);
        self.page.button("Earlier ZIPs...");
        self.pass("Earlier ZIPs");
    }

    fn classic_editor(&mut self) {
        self.page.open("?level=1");
        self.page.wait_for_level(1);
        self.look("A level with a lesson");
        self.visit(&[
            (["Extras", "Copy Link"], "Copy Link"),
            (["Extras", "Show Solution"], "Playback Game"),
        ]);
        self.page
            .open_files(&[("Mine.lvl", &trial_levels()[1].to_bytes())]);
        self.page.wait_for_text("#level-name", "Corridor");
        self.page.key("F9");
        self.page.find(".palette").wait_until_shown();
        self.look("The editor");
        self.page.button("Tunnel");
        self.page.touch(&[self.page.cell("H9")]);
        self.pass("Pick Tunnel ID #");
        self.page.key("Ctrl+H");
        self.pass("Modify Hint");
        self.page.role("textbox", "Level Name").fill("Changed");
        self.page.menu(&["Editor", "Save As..."]);
        self.page.button("New Collection...");
        self.pass("New Collection");
        self.page.menu(&["Editor", "Save As..."]);
        self.look_at("Save As");
        self.page.button("Ok");
        self.pass(SLOT);
        self.page.key("Ctrl+S");
        self.page.find(".export-notice").wait_until_shown();
        self.look("The editor after a save");
        self.page.key("F9");
        self.page.find(".touch-pad").wait_until_shown();
        self.look("A level after a save");
        self.look_with_storage_full("A level with a warning");
        self.page.open_files(&[("Mine.lvl", &trial_bytes())]);
        self.pass("Replace Levels?");
    }

    fn classic_translation(&mut self) {
        self.page.open("?level=2");
        self.page.wait_for_level(2);
        self.page.menu(&["Extras", "Language..."]);
        self.page.button("Get a Pack...");
        self.pass("Get a Language Pack");
        self.page.open_files(&[("Language.dat", &wordy_pack())]);
        self.page.find("[aria-selected=true]").double_click();
        self.page.wait_for_text("[role=menuitem]", "Divertissement");
        self.look("A level with long labels");
    }

    fn solver(&mut self) {
        self.page.open("workshop/");
        self.page.find("#level-name").wait_until_shown();
        open_bricks(&self.page);
        self.page.menu(&["Help", "Can This Still Be Won?"]);
        let title = "Can This Still Be Won?";
        self.page.dialog(title).wait_for_text("Yes");
        self.look(title);
        self.page.answer(title, "Nudge");
        self.page.find("#advice").wait_until_shown();
        self.look("A nudge");
        self.page.press(DETOUR);
        self.page.wait_for_text("#outcome", "Solved!");
        self.look("A solved classic level");
        self.page.button("Shorten");
        self.page.dialog("Shorten").wait_for_text("Shortened");
        self.look("Shorten");
        self.page.button("Show Saving 1");
        self.page.find("#advice").wait_until_shown();
        self.look("A saving");
        self.page.button("Study");
        self.look("A saving among the study tools");
        self.page.button("Games");
        self.look("A saving among the games");
    }

    fn workshop(&mut self) {
        self.page.open("workshop/");
        self.page.find("#rule").wait_until_shown();
        self.look("The Workshop");
        self.look_at_menu(["Build", "New Level"]);
        self.page.button("Study");
        self.look("The study tools");
        self.page.button("Games");
        self.look("The games");
        self.page.button("Study");
        import(&self.page, &[("Trial.lvl", &trial_bytes())]);
        self.page.wait_for_text("#level-name", "Two Steps");
        self.look_with_storage_full("The Workshop with a warning");
        self.page.press("UU");
        self.page.wait_for_text("#outcome", "Solved!");
        self.look("A solved level");
        self.visit(&[
            (["View", "Graphics..."], "Graphics"),
            (["Files", "Share..."], "Share"),
            (["Level", "Name This Game..."], "Name This Game"),
            (["Help", "Hint"], "Hint"),
            (["Help", "How It Works"], "How It Works"),
        ]);
        self.page.menu(&["Files", "Arrange Collection..."]);
        self.look_at("Arrange Collection");
        self.page.button("Choose");
        self.look_at("Arrange");
        for (button, title) in [
            ("Move...", "Move Level"),
            ("Export...", "Export Collection"),
        ] {
            self.page.button(button);
            self.pass(title);
        }
        self.page.answer("Arrange", "Close");
        self.page.menu(&["Level", "Browse Levels"]);
        self.page.find(".card").wait_until_shown();
        self.look("The Level Browser");
        for drawer in ["Filters", "Collections"] {
            self.page.button(drawer);
            self.look(drawer);
        }
        crate::level_browser::back_to_workshop(&self.page);
        self.page.menu(&["Build", "Edit This Level"]);
        self.page.find(".toolbox").wait_until_shown();
        self.look("The toolbox");
        self.visit(&[
            (["Build", "Level Settings..."], "Level Settings"),
            (["Build", "Default Flags..."], "Default Flags"),
            (["Build", "Tile Editor..."], "Tile Editor"),
            (["Build", "Check Level..."], "Check Level"),
        ]);
    }
}

#[test]
fn on_every_phone_each_control_is_in_reach_and_nothing_is_over_the_board() {
    let mut tour = Tour {
        page: Page::blank(),
        faults: Vec::new(),
    };
    tour.page.preload(include_str!("phones.js"));
    // As on an iPhone, where this brings up a notice.
    tour.page
        .preload("StorageManager.prototype.persist = async () => false");
    tour.classic_game();
    tour.classic_editor();
    tour.classic_translation();
    tour.workshop();
    assert!(tour.faults.is_empty(), "{}", tour.faults.join("\n"));
}

#[test]
fn on_every_phone_the_solvers_advice_is_in_reach_and_off_the_board() {
    let mut tour = Tour {
        page: Page::blank(),
        faults: Vec::new(),
    };
    tour.page.preload(include_str!("phones.js"));
    tour.solver();
    assert!(tour.faults.is_empty(), "{}", tour.faults.join("\n"));
}

/// On the phones and on two desktops, `note` is wholly on the screen and wholly off the board.
#[track_caller]
fn expect_beside_the_board(page: &Page, note: &str) {
    let overlap = |one: &Bounds, other: &Bounds| {
        one.left.max(other.left) < one.right.min(other.right)
            && one.top.max(other.top) < one.bottom.min(other.bottom)
    };
    for (width, height) in PHONES.into_iter().chain([(900, 600), (2560, 1300)]) {
        page.set_viewport(width, height, 1.0);
        page.wait_for(&format!("room at {width} x {height}"), || {
            let note = page.find(note).bounds();
            !overlap(&note, &page.find(".board").bounds())
                && note.left.min(note.top) >= 0.0
                && note.right <= f64::from(width)
                && note.bottom <= f64::from(height)
        });
    }
}

#[test]
fn the_loading_box_leaves_the_whole_board_in_view() {
    for (address, file, item) in [
        ("?level=1", "help.html", "Index"),
        ("workshop/", "workshop/help.html", "How It Works"),
    ] {
        let page = Page::blank();
        let help = Reply::new(site_file(file)).stall_after(10);
        page.server.route(file, help);
        page.open(address);
        page.menu(&["Help", item]);
        page.find(".activity").wait_for_text("Loading the help");
        expect_beside_the_board(&page, ".activity");
    }
}

#[test]
fn the_death_box_leaves_the_whole_board_in_view() {
    let page = trial(1);
    page.press("LL");
    expect_beside_the_board(&page, "dialog");
    for size in ["Small", "Large"] {
        page.answer(DEAD, "ReStart");
        page.menu(&["Options", "Size", size]);
        page.press("LL");
        let (note, panel) = (page.dialog(DEAD).bounds(), page.find(".controls").bounds());
        assert!(note.left >= panel.left && note.bottom <= panel.bottom);
    }
}

#[test]
fn the_workshops_outcome_leaves_the_whole_board_in_view() {
    let page = crate::workshop::workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page.press("LL");
    page.wait_for_text("#outcome", "Drowned.");
    expect_beside_the_board(&page, ".outcome");
}
