use std::rc::Rc;

use lasertank::formats::{Collection, DifficultyFilter, Level, Text};
use lasertank::rules::{Layout as Cells, Pos, Score, Tile};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::scores::Best;

use super::layout::Layout;
use super::*;

/// Name, author, difficulty, tile, the record's moves and the player's.
type Sample = (
    &'static str,
    &'static str,
    Difficulty,
    Tile,
    u32,
    Option<u32>,
);

const SAMPLES: [Sample; 5] = [
    (
        "Crème Brûlée",
        "Ann",
        Difficulty::Medium,
        Tile::Ice,
        99,
        None,
    ),
    ("Route 2", "Søren", Difficulty::Medium, Tile::Ice, 100, None),
    ("Tied", "ANN", Difficulty::Kids, Tile::Water, 10, Some(10)),
    (
        "Beaten",
        "Bo",
        Difficulty::Hard,
        Tile::ThinIce,
        500,
        Some(490),
    ),
    ("Far Off", "Bo", Difficulty::Medium, Tile::Ice, 20, Some(70)),
];

/// The samples in "Pack-I", and the first of them again in "Pack-II".
fn browser() -> Browser {
    let (mut browser, mut progress, mut bytes) =
        (Browser::default(), Progress::default(), Vec::new());
    for (column, (name, author, difficulty, tile, record, best)) in (0..).zip(SAMPLES) {
        let (mut level, mut cells) = (Level::default(), Cells::default());
        cells[Pos::new(column, 0)] = tile;
        level.set_layout(&cells);
        (level.name, level.author) = (Text::new(name).unwrap(), Text::new(author).unwrap());
        level.rating = difficulty.into();
        let score = |moves| Best::new(Score { moves, shots: 0 }, String::new());
        progress
            .scores
            .world
            .offer(level.board_id(), Some(score(record)));
        progress
            .scores
            .played
            .offer(level.board_id(), best.map(score));
        bytes.extend(level.to_bytes());
    }
    for (name, bytes) in [
        ("Pack-II.lvl", &bytes[..Level::BYTES]),
        ("Pack-I.LVL", &bytes),
    ] {
        let file = StoredFile::new(Kind::Levels, name);
        let collection = OpenCollection::new(file, Collection::read(bytes).unwrap());
        browser.put(Contents::Collection(Rc::new(collection)));
    }
    browser.use_progress(progress);
    browser
}

fn query(address: &str) -> Query {
    let pairs = Vec::from_iter(address.split('&').filter_map(|pair| pair.split_once('=')));
    Query::from_parameters(|name| Some(pairs.iter().find(|it| it.0 == name)?.1.into()))
}

fn shown(browser: &Browser) -> String {
    let results = (0..browser.count()).filter_map(|position| browser.at(position));
    let name = |(group, index): (&Group, usize)| format!("{}{}", &group.name[5..], index + 1);
    Vec::from_iter(results.map(name)).join(" ")
}

fn found(address: &str) -> String {
    let mut browser = browser();
    browser.ask(|asked| *asked = query(address));
    shown(&browser)
}

#[test]
fn a_search_is_blind_to_case_and_accents_and_takes_numbers_and_collections() {
    assert_eq!(found("search=BRULEE creme"), "I1 II1");
    assert_eq!(found("search=änn"), "I1 I3 II1");
    assert_eq!(found("search=soren"), "I2");
    assert_eq!(found("search=#4"), "I4");
    assert_eq!(found("search=pack-ii 1"), "II1");
    assert_eq!(found("search=pack 2"), "I2");
    assert_eq!(found("search=ack"), "");
}

#[test]
fn filters_narrow_each_other() {
    assert_eq!(
        found("state=unsolved&difficulty=medium&has=ice&record=under-100"),
        "I1 II1"
    );
    assert_eq!(found("in=Pack-I.lvl&difficulty=kids hard"), "I3 I4");
    assert_eq!(found("has=ice water"), "");
    assert_eq!(found("state=record&record=from-250"), "I4");
}

#[test]
fn levels_without_what_is_sorted_by_come_last_either_way() {
    assert_eq!(found("in=pack-i.lvl&sort=gap"), "I4 I3 I5 I1 I2");
    assert_eq!(
        found("in=pack-i.lvl&sort=gap&order=reversed"),
        "I5 I3 I4 I1 I2"
    );
    assert_eq!(found("sort=record"), "I3 I5 I1 II1 I2 I4");
    assert_eq!(found("order=reversed"), "II1 I5 I4 I3 I2 I1");
}

#[test]
fn an_address_says_the_whole_query_and_its_unknown_words_ask_for_nothing() {
    let address = "in=a.lvl&search=x y&difficulty=kids hard&state=begun&has=ice tunnel&record=under-50&sort=gap&order=reversed&for=workshop";
    let parameters = query(address).to_parameters().into_iter();
    let written = Vec::from_iter(parameters.map(|(name, value)| format!("{name}={value}")));
    assert_eq!(written.join("&"), address);
    assert_eq!(
        query("state=x&has=y&difficulty=z&sort=&record=9"),
        Query::default()
    );
    assert_eq!(Query::default().difficulties, DifficultyFilter::NONE);
}

#[test]
fn a_new_search_looks_in_every_collection() {
    let mut browser = browser();
    browser.ask(|query| query.group = "pack-ii.lvl".into());
    browser.drawer = Some(Drawer::Shelf);
    browser.type_text("ann".into());
    assert!(browser.drawer.is_none());
    assert_eq!(shown(&browser), "I1 I3 II1");
    browser.ask(|query| query.group = "pack-ii.lvl".into());
    browser.type_text("an".into());
    assert_eq!(shown(&browser), "II1");
}

#[test]
fn the_tally_counts_wins_and_records_and_a_favourite_belongs_to_its_board() {
    let mut browser = browser();
    let total = browser.total();
    assert_eq!((total.total.solved, total.total.all), (3, 6));
    assert_eq!((total.records_tied, total.records_beaten), (1, 1));
    assert_eq!(total.by_difficulty[Difficulty::Medium as usize].solved, 1);
    let board = browser.card_at(0).unwrap().board.clone();
    browser.set_favourite(&board, true);
    browser.ask(|asked| *asked = query("state=favourite"));
    assert_eq!(shown(&browser), "I1 II1");
}

#[test]
fn a_pick_is_unsolved_while_there_is_such_a_level() {
    let mut browser = browser();
    assert_eq!(
        [0.0, 0.5, 0.99].map(|chance| browser.pick(chance)),
        [0, 1, 5].map(Some)
    );
    browser.ask(|asked| *asked = query("state=solved"));
    assert_eq!(
        browser.pick(0.99),
        Some(0),
        "a newcomer gets the one for kids"
    );
    browser.type_text("nothing".into());
    assert_eq!(browser.pick(0.0), None);
}

#[test]
fn any_card_of_a_grid_of_any_size_can_be_scrolled_into_view() {
    for (view, count) in [
        ([320.0, 400.0], 206_580),
        ([1000.0, 600.0], 20_658),
        ([568.0, 160.0], 3),
    ] {
        let layout = Layout::new(view, count);
        assert!(layout.columns >= 2);
        for position in [0, count / 2, count - 1] {
            let scrolled = layout.revealing(position, 0.0);
            let [left, top] = layout.corner(position, scrolled);
            assert!(scrolled <= (layout.extent() - view[1]).max(0.0) + 0.5);
            assert!(layout.in_view(scrolled, 0).contains(&position));
            assert!(top >= scrolled && top + layout.card_height() <= scrolled + view[1]);
            assert!(left + layout.card_width <= view[0]);
        }
    }
}
