//! Finding a board or a title among the stored levels.

use std::rc::Rc;
use std::time::Instant;

use lasertank::formats::{Collection, Level, Text};
use lasertank::rules::{Corner, Direction, Layout, Pos, Tile};
use lasertank_store::collection::OpenCollection;
use lasertank_store::duplicates::{self, Duplicate};

use crate::samples::*;

/// A tank, an anti-tank and a mirror, each with its column and row.
fn made(title: &str, cells: [(u8, u8); 3], facing: Direction, corner: Corner) -> Level {
    let [tank, anti_tank, mirror] = cells.map(|(column, row)| Pos::new(column, row));
    let (mut level, mut layout) = (Level::default(), Layout::default());
    layout.tank = tank;
    layout[anti_tank] = Tile::AntiTank(facing);
    layout[mirror] = Tile::Mirror(corner);
    level.set_layout(&layout);
    level.name = Text::new(title).unwrap();
    level
}

fn reported(levels: &[Level], at: u16) -> Vec<String> {
    let bytes = Vec::from_iter(levels.iter().map(Level::to_bytes)).concat();
    let store = new_store();
    open(&store, &[("A.lvl", bytes)]);
    let (all, own) = (ok(store.all_collections()), collection(&store, "A.lvl", 1));
    let found = duplicates::of_stored(&all, &own, number(at));
    found.iter().map(Duplicate::to_string).collect()
}

#[test]
fn a_board_is_found_turned_or_mirrored_and_a_title_in_any_case() {
    use {Corner::*, Direction::*};
    let plain = [(0, 0), (1, 0), (3, 2)];
    let (turned, mirrored) = ([(15, 0), (15, 1), (13, 3)], [(15, 0), (14, 0), (12, 2)]);
    let levels = [
        made("Été", plain, East, NorthWest),
        made(" éTÉ  ", plain, West, NorthWest),
        made("Mirrored", mirrored, West, NorthEast),
        made("Turned", turned, South, NorthEast),
        made("Objects not turned", turned, East, NorthWest),
        made("Another start", [(9, 9), (1, 0), (3, 2)], East, NorthWest),
        made("Été", plain, East, NorthWest),
    ];
    let expected = [
        "Same title and board as level 7 of A.lvl",
        "Same board (turned) as level 4 of A.lvl",
        "Same board (mirrored) as level 3 of A.lvl",
        "Same title as level 2 of A.lvl",
    ];
    assert_eq!(reported(&levels, 1), expected);
    assert!(reported(&levels, 6).is_empty());
}

#[test]
fn blank_levels_are_no_duplicates() {
    assert!(reported(&[Level::default(), Level::default()], 1).is_empty());
}

/// With `--release --nocapture` it prints the times.
#[test]
#[ignore = "needs the corpus"]
fn official_levels_are_found_among_all_and_among_ten_times_as_many() {
    let folder = lasertank_corpus::path("corpus/collections");
    let paths = Vec::from_iter(folder.read_dir().unwrap().map(|it| it.unwrap().path()));
    let read = |path| Collection::read(&std::fs::read(path).ok()?).ok();
    let official = Vec::from_iter(
        paths
            .iter()
            .filter(|it| it.extension() == Some("lvl".as_ref()))
            .filter_map(read),
    );
    for copies in [1, 10] {
        let all = official
            .iter()
            .cycle()
            .take(copies * official.len())
            .zip(1..);
        let all =
            all.map(|(levels, copy)| OpenCollection::new(file("A.lvl", copy), levels.clone()));
        let all = Vec::from_iter(all.map(Rc::new));
        let levels = official.iter().flat_map(Collection::iter).step_by(400);
        let mut times = Vec::from_iter(levels.map(|(_, level)| {
            let start = Instant::now();
            let found = duplicates::find(&all, Some(&level.layout()), &level.name.to_string());
            assert!(found.len() >= copies);
            start.elapsed()
        }));
        times.sort();
        let count: usize = all.iter().map(|it| it.levels.len()).sum();
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{count} levels: median {median:?}, worst {worst:?}");
    }
}
