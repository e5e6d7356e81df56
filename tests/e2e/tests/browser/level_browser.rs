//! The Level Browser.

use lasertank::formats::{Difficulty, Level, Text};
use lasertank::rules::{Pos, Tile};
use lasertank_e2e::{Locator, Page};

use crate::support::*;
use crate::workshop::{SUMMARY, import, workshop};

pub const OWN: &str = "Your Workshop levels";

/// Opens it from the Workshop, unless it is open, and waits until it has read everything.
pub fn browse(page: &Page) {
    if !page.find(".browser").is_shown() {
        page.key("L");
    }
    wait_until_read(page);
}

fn wait_until_read(page: &Page) {
    page.find(".browser[aria-busy=false] .shelf-choice")
        .wait_until_shown();
}

pub fn choose_shelf(page: &Page, name: &str) {
    browse(page);
    page.find(".shelf").button(name);
    page.wait_for_text(".results-name h2", name);
    page.wait_frames(2);
}

/// JavaScript for the name, the place and any badge of a `card`.
const CARD_TEXT: &str = "[...card.querySelectorAll('.card-name, .card-place, .badge')].map((it) => it.textContent).join('; ')";

/// The text of each card that there is.
pub fn cards(page: &Page) -> Vec<String> {
    page.eval(&format!(
        "[...document.querySelectorAll('.card')].map((card) => {CARD_TEXT})"
    ))
}

/// The first card that begins so.
#[track_caller]
pub fn card<'a>(page: &'a Page, start: &str) -> Locator<'a> {
    // Cards come and go around it, so it is found by its place among the results.
    let places = format!(
        "[...document.querySelectorAll('.card')].filter((card) => ({CARD_TEXT}).startsWith({start:?}))
            .map((card) => card.getAttribute('aria-posinset'))"
    );
    let mut place = None;
    page.wait_for(start, || {
        place = page.eval::<Vec<String>>(&places).into_iter().next();
        place.is_some()
    });
    page.find(&format!(".card[aria-posinset='{}']", place.unwrap()))
}

/// Opens a level in the Workshop.
#[track_caller]
pub fn open_level(page: &Page, shelf: &str, start: &str) {
    choose_shelf(page, shelf);
    card(page, start).find(".card-picture").click();
    page.find(".browser").wait_until_gone();
}

pub fn back_to_workshop(page: &Page) {
    page.button("Back to Workshop");
    page.find(".browser").wait_until_gone();
}

#[track_caller]
pub fn delete_own_level(page: &Page, start: &str) {
    choose_shelf(page, OWN);
    card(page, start).button("Delete");
    page.answer("Delete", "Delete");
}

/// The player's `own` levels in any order, and the stored `collections`. The browser stays open.
#[track_caller]
pub fn expect_listed(page: &Page, own: &[&str], collections: &[&str]) {
    browse(page);
    let mut shelves = vec!["All levels", "FirstSteps", "Workshop puzzles"];
    shelves.extend((!own.is_empty()).then_some(OWN).iter().chain(collections));
    page.wait_for_eq(|| page.find(".shelf-choice b").texts(), shelves);
    if !own.is_empty() {
        choose_shelf(page, OWN);
        let sorted = |mut cards: Vec<String>| {
            cards.sort();
            cards
        };
        let own = sorted(own.iter().map(|card| card.to_string()).collect());
        page.wait_for_eq(|| sorted(cards(page)), own);
    }
}

/// 300 levels. Every third is Medium, every fifth has ice, and the record of each is its number.
fn many_levels() -> [(&'static str, Vec<u8>); 2] {
    let level = |number: u16| {
        let mut level = level("", None, &[("H15", Tile::Flag)]);
        let mut layout = level.layout();
        layout[Pos::new((number % 16) as u8, 0)] = Tile::Solid;
        layout[Pos::new((number / 16 % 16) as u8, 1 + (number / 256) as u8)] = Tile::Solid;
        layout[Pos::new(0, 8)] = if number.is_multiple_of(5) {
            Tile::Ice
        } else {
            Tile::Ground
        };
        level.set_layout(&layout);
        level.name = Text::new(if number == 250 {
            "Crème Brûlée"
        } else {
            "Plain"
        })
        .unwrap();
        level.rating =
            [Difficulty::Medium, Difficulty::Easy][usize::from(!number.is_multiple_of(3))].into();
        level
    };
    let levels: Vec<Level> = (1..=300).map(level).collect();
    let records = Vec::from_iter((1..=300).map(|moves| (moves, 0, "Wr")));
    [
        ("Many.lvl", collection_bytes(&levels)),
        ("Many.ghs", score_file(&records)),
    ]
}

fn browsing_many() -> Page {
    let page = Page::at("workshop/?browse");
    wait_until_read(&page);
    let files = many_levels();
    page.drop_files(&files.each_ref().map(|(name, bytes)| (*name, &bytes[..])));
    page.expect_message(SUMMARY, "Taken: 2");
    page.wait_for_text("#found", "300 levels");
    page
}

fn choose(page: &Page, list: &str, label: &str) {
    let choose =
        format!("void (element.value = '{label}', element.dispatchEvent(new Event('change')))");
    page.role("combobox", list).eval::<()>(&choose);
}

#[test]
fn a_search_finds_a_level_which_is_played_and_back_returns_to_the_same_place() {
    let page = browsing_many();
    page.open("");
    page.menu(&["Extras", "Browse Levels"]);
    page.wait_for_page(".browser");
    page.role("searchbox", "Search").fill("BRULEE");
    page.wait_for_eq(|| cards(&page), ["Crème Brûlée; Many 250"]);
    card(&page, "Crème").button("Play");
    page.wait_for_page("#level-number");
    page.wait_for_level(250);
    page.win("U");
    page.wait_for_level(251);
    page.wait_until_stored();
    page.go_back();
    page.wait_for_page(".browser");
    page.wait_for_eq(|| cards(&page), ["Crème Brûlée; Many 250; Record beaten"]);
    page.wait_for_eq(|| page.find(".card-scores b").texts(), ["1 / 0", "250 / 0"]);
    page.wait_for_eq(|| page.find(".totals b").texts(), ["1", "0", "1"]);
    page.button("Continue");
    page.wait_for_page("#level-number");
    page.wait_for_level(251);
}

#[test]
fn a_new_visitor_reaches_any_level_in_four_clicks_and_a_search() {
    let (page, [levels, records]) = (Page::blank(), many_levels());
    let files = [
        (levels.0, &levels.1[..]),
        (records.0, &records.1),
        ("Trial.lvl", &trial_bytes()),
    ];
    let _source = crate::catalogue::serve_catalogue(&page, &files);
    page.open("");
    page.menu(&["Extras", "Browse Levels"]);
    page.wait_for_page(".browser");
    page.find(".level-offer").wait_for_text("305 more levels");
    page.find(".to-fetch").wait_for_text("300 levels. By Ann");
    page.button("Get All Levels");
    page.find(".level-offer").wait_until_gone();
    page.role("searchbox", "Search").fill("many 137");
    card(&page, "Plain; Many 137").button("Play");
    page.wait_for_page("#level-number");
    page.wait_for_level(137);
}

#[test]
fn a_double_click_fetches_once_and_a_missing_collection_spares_the_others() {
    let (page, [levels, _]) = (Page::blank(), many_levels());
    let files = [(levels.0, &levels.1[..]), ("Trial.lvl", &trial_bytes())];
    let source = crate::catalogue::serve_catalogue(&page, &files);
    source.route("Trial.lvl", shared("").status(404));
    page.open("workshop/?browse");
    (page.role("button", "Get All Levels")).eval::<()>("void (element.click(), element.click())");
    page.expect_message(ERROR, "Trial.lvl");
    page.find(".level-offer").wait_for_text("5 more levels");
    choose_shelf(&page, "Many");
    assert!(!page.dialog(ERROR).is_shown());
}

#[test]
fn the_address_remembers_the_filters_and_the_order() {
    let page = browsing_many();
    choose_shelf(&page, "Many");
    choose(&page, "State", "Unsolved");
    page.button("Medium");
    page.button("Has ice");
    choose(&page, "Record's length", "Record under 50");
    page.button("Reverse");
    let found = ["Plain; Many 45", "Plain; Many 30", "Plain; Many 15"];
    page.wait_for_eq(|| cards(&page), found);
    assert_eq!(
        page.eval::<String>("location.search"),
        "?browse&in=many.lvl&difficulty=medium&state=unsolved&has=ice&record=under-50&order=reversed"
    );
    card(&page, found[1]).button("Favourite");
    page.wait_until_stored();
    page.reload();
    page.wait_for_eq(|| cards(&page), found);
    choose(&page, "State", "Favourites");
    page.wait_for_eq(|| cards(&page), [found[1]]);
    page.button("Has tunnels");
    page.find(".no-levels").wait_for_text("No level matches");
    page.button("Clear Filters");
    page.wait_for_text("#found", "300 levels");
}

#[test]
fn the_keyboard_reaches_any_level_and_back_from_the_workshop_returns_to_it() {
    let page = browsing_many();
    page.role("searchbox", "Search").fill("many plain");
    page.wait_for_text("#found", "299 levels");
    let is_on = |start| {
        page.wait_for(start, || {
            card(&page, start).find(".card-picture").has_focus()
        })
    };
    page.key("Enter");
    is_on("Plain; Many 1");
    page.keys(&["End", "Left"]);
    is_on("Plain; Many 299");
    assert!(cards(&page).len() < 60);
    let scrolled = || page.eval::<f64>("document.querySelector('.level-grid').scrollTop");
    let before = scrolled();
    card(&page, "Plain; Many 299").button("Study");
    page.wait_for_text("#origin", "Many.lvl, level 299");
    page.press("F");
    page.wait_for_score(0, 1);
    page.go_back();
    is_on("Plain; Many 299; Begun");
    assert_eq!(scrolled(), before);
}

#[test]
fn from_the_workshop_it_opens_on_the_open_level_and_picks_one_that_is_unsolved() {
    let page = workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page.press("UU");
    page.wait_for_text("#outcome", "Solved!");
    browse(&page);
    page.wait_for("the focus", || {
        card(&page, "Two Steps; Trial 1; Solved")
            .find(".card-picture")
            .has_focus()
    });
    page.key("Escape");
    page.wait_for_text("#outcome", "Solved!");
    browse(&page);
    page.button("Kids");
    page.button("Pick one for me");
    page.wait_for_text("#level-name", "Last Step");
}

#[test]
fn thumbnails_are_in_the_players_graphics() {
    let page = workshop();
    let picture = || {
        choose_shelf(&page, "FirstSteps");
        let picture: String = page.find(".card canvas").eval("element.toDataURL()");
        page.key("Escape");
        picture
    };
    let built_in = picture();
    import(&page, &[("Set.ltg", &tinted_set("Set", 99).to_bytes())]);
    page.wait_for("another picture", || picture() != built_in);
}
