//! Recordings as their boards' games.

use lasertank::formats::{Level, Recording, Text};
use lasertank_store::games::{Board, Game, MOST_UNFINISHED, Origin};
use lasertank_store::import::Report;
use lasertank_store::recordings::Player;

use crate::memory::Faults;
use crate::samples::*;

const FLAG: u8 = 2;
const WATER: u8 = 3;

/// A level with one thing so many cells north of the tank.
fn with_ahead(name: &str, code: u8, distance: usize) -> Level {
    let mut cells = *level(0).cells();
    cells[127 - distance] = code;
    let mut level = Level::from_cells(cells);
    level.name = Text::new(name).unwrap();
    level
}

fn flag_at(distance: usize) -> Level {
    with_ahead("Twin", FLAG, distance)
}

fn lvl(levels: &[&Level]) -> Vec<u8> {
    levels.iter().flat_map(|level| level.to_bytes()).collect()
}

fn lpb(level: &Level, at: u16, player: &str, letters: &str) -> Vec<u8> {
    let recording = Recording::new(number(at), level, Text::new(player).unwrap(), keys(letters));
    recording.to_bytes().unwrap()
}

/// Opens files as a page does, and returns the players that it would offer.
fn bring(store: &MemoryStore, files: &[(&str, Vec<u8>)]) -> Vec<Player> {
    let wins = ok(join(store, &open(store, files)));
    ok(store.players_to_offer(wins))
}

fn catch_up(store: &MemoryStore) {
    ok(join(store, &Report::default()));
}

fn games_of(store: &MemoryStore, level: &Level) -> Vec<Game> {
    ok(store.games(&Board::Classic(level.board_id()))).games
}

fn keys_of(store: &MemoryStore, level: &Level) -> Vec<String> {
    let games = games_of(store, level);
    let mut all = Vec::from_iter(games.iter().map(|game| letters(&game.keys())));
    all.sort();
    all
}

fn one_win() -> (Level, [(&'static str, Vec<u8>); 2]) {
    let level = flag_at(2);
    let files = [
        ("A.lvl", lvl(&[&level])),
        ("A_0001.lpb", lpb(&level, 1, "MB  -Matt", "UU")),
    ];
    (level, files)
}

#[test]
fn a_recording_joins_its_board_whichever_comes_first() {
    let (level, files) = one_win();
    let (levels, recording) = files.split_at(1);
    for batches in [
        vec![&files[..]],
        vec![levels, recording],
        vec![recording, levels],
    ] {
        let store = new_store();
        batches.iter().for_each(|batch| _ = bring(&store, batch));
        let [game] = games_of(&store, &level).try_into().unwrap();
        assert_eq!(game.origin, Origin::Imported("MB  -Matt".into()));
        assert_eq!(game.best.map(|best| best.moves), Some(2));
        assert_ne!(game.date, 0);
        assert!(ok(store.won_boards()).is_empty());
    }
}

#[test]
fn recordings_that_were_only_stored_join_once_and_then_cost_one_read() {
    let (store, (level, files)) = (new_store(), one_win());
    bring(&store, &[("other.lpb", recording(9, ""))]);
    open(&store, &files);
    catch_up(&store);
    assert_eq!(keys_of(&store, &level), ["UU"]);
    let calls = store.backend().calls.get();
    catch_up(&store);
    assert_eq!(store.backend().calls.get(), calls + 1);
}

#[test]
fn joining_that_is_cancelled_or_refused_is_made_up_for() {
    let (store, (level, files)) = (new_store(), one_win());
    let report = open(&store, &files);
    ok(store.finish_joining(ok(store.begin_joining(&report, None)).unwrap()));
    let full = other_tab(&store);
    full.backend().faults.set(Faults {
        largest_value: Some(8),
        ..Faults::default()
    });
    catch_up(&full);
    assert_eq!(games_of(&store, &level), []);
    catch_up(&store);
    assert_eq!(keys_of(&store, &level), ["UU"]);
}

#[test]
fn a_second_import_or_restore_changes_nothing() {
    let (store, other, (level, files)) = (new_store(), new_store(), one_win());
    bring(&store, &files);
    let (before, backup) = (records(&store), [("backup.zip", back_up(&store))]);
    bring(&store, &files);
    assert!(records(&store) == before);
    for _ in 0..2 {
        bring(&other, &backup);
        assert!(records(&other) == before);
    }
    assert_eq!(keys_of(&other, &level), ["UU"]);
}

#[test]
fn a_deleted_game_comes_back_only_when_its_file_is_opened_again() {
    let (store, other, (level, files)) = (new_store(), new_store(), one_win());
    bring(&store, &files);
    let board = Board::Classic(level.board_id());
    ok(store.delete_game(&board, &games_of(&store, &level)[0]));
    bring(&store, &[("B.lvl", lvl(&[&level, &flag_at(5)]))]);
    bring(&store, &[("other.lpb", recording(9, ""))]);
    bring(&other, &[("backup.zip", back_up(&store))]);
    assert_eq!([&store, &other].map(|it| games_of(it, &level)), [[], []]);
    bring(&store, &files[1..]);
    assert_eq!(keys_of(&store, &level), ["UU"]);
}

#[test]
fn an_unfinished_recording_outlasts_the_cap_and_its_own_continuation() {
    let (store, level) = (new_store(), flag_at(9));
    let files = [
        ("A.lvl", lvl(&[&level])),
        ("short.lpb", lpb(&level, 1, "Ann", "U")),
        ("long.lpb", lpb(&level, 1, "Ann", "UU")),
    ];
    bring(&store, &files);
    let board = Board::Classic(level.board_id());
    for count in 0..=MOST_UNFINISHED {
        let letters = format!("{count:010b}").replace('0', "L").replace('1', "R");
        let start = game(&letters[..9]);
        block_on(store.play_on(&board, Some(&start), game(&letters), None));
    }
    let games = games_of(&store, &level);
    assert_eq!(games.len(), MOST_UNFINISHED + 2);
    assert_eq!(keys_of(&store, &level)[MOST_UNFINISHED..], ["U", "UU"]);
}

#[test]
fn of_levels_with_one_name_the_best_match_counts() {
    let store = new_store();
    let (pond, lake) = (with_ahead("Twin", WATER, 1), with_ahead("Twin", WATER, 4));
    let files = [
        ("A.lvl", lvl(&[&pond, &flag_at(2), &flag_at(3)])),
        ("B.lvl", lvl(&[&pond, &lake])),
    ];
    open(&store, &files);
    let find = |name, at, letters, open| {
        let recording = Recording::read(&lpb(&pond, at, "", letters)).unwrap();
        let (levels, number) = ok(store.find_level(name, &recording, Some(&id(open)))).unwrap();
        format!("{} {number}", levels.file.name)
    };
    // A win with no key left over, then the most keys, the name, the number and being open.
    assert_eq!(find("B_0002.lpb", 2, "UUU", "B.lvl"), "A.lvl 3");
    assert_eq!(find("B_0001.lpb", 1, "UFF", "A.lvl"), "B.lvl 2");
    assert_eq!(find("B_0003.lpb", 3, "F", "A.lvl"), "B.lvl 1");
    assert_eq!(find("x.lpb", 3, "F", "B.lvl"), "A.lvl 3");
    assert_eq!(find("x.lpb", 2, "F", "B.lvl"), "B.lvl 2");
}

#[test]
fn a_recording_that_joined_a_namesake_finds_its_own_level_later() {
    let (store, own) = (new_store(), flag_at(2));
    let files = [
        ("Other.lvl", lvl(&[&flag_at(7)])),
        ("A_0001.lpb", lpb(&own, 1, "Ann", "UU")),
    ];
    bring(&store, &files);
    let offered = bring(&store, &[("A.lvl", lvl(&[&own]))]);
    assert_eq!(keys_of(&store, &own), ["UU"]);
    assert_eq!(offered[0].name, "Ann");
}

#[test]
fn one_players_verified_wins_become_scores_and_are_not_offered_again() {
    let store = new_store();
    let [near, far] = [("Near", 2), ("Far", 3)].map(|(name, at)| with_ahead(name, FLAG, at));
    block_on(store.add_game(&Board::Classic(far.board_id()), win("UUU", 3, 0)));
    let files = [
        ("A.lvl", lvl(&[&near, &far])),
        ("1.lpb", lpb(&near, 1, "MB  -Matt", "FUULL")),
        ("2.lpb", lpb(&near, 1, "MB  -Matt", "FFUU")),
        ("3.lpb", lpb(&far, 2, "MB  -Matt", "FUUU")),
        ("4.lpb", lpb(&near, 1, "Never won", "U")),
        ("5.lpb", lpb(&far, 2, "No better", "UUU")),
        (
            "6.lpb",
            lpb(&near, 1, Origin::BuiltIn.player().unwrap(), "UU"),
        ),
        (
            "7.lpb",
            lpb(&near, 1, Origin::Solver.player().unwrap(), "UU"),
        ),
    ];
    let offered = bring(&store, &files);
    let counts = offered
        .iter()
        .map(|it| (&*it.name, it.win_count(), it.better_count));
    assert_eq!(Vec::from_iter(counts), [("MB  -Matt", 2, 1)]);

    ok(store.count_as_own(&offered[0]));
    let book = ok(store.scores());
    let score = |level: &Level| book.played.get(level.board_id()).cloned().unwrap();
    assert_eq!((score(&near).shots, &*score(&near).initials), (1, "MB"));
    assert_eq!(score(&far), best(3, 0));
    let own = games_of(&store, &near)
        .into_iter()
        .find(Game::is_players_win);
    assert_eq!(letters(&own.unwrap().keys()), "FUU");
    assert!(bring(&store, &files).is_empty());
}

#[test]
fn a_lone_recording_a_link_and_a_backup_ask_nothing() {
    let (store, (level, [levels, recording])) = (new_store(), one_win());
    let second = ("b.lpb", lpb(&level, 1, "Ann", "UU"));
    let may_offer = |files: &[_], is_link: bool| {
        let mut import = chosen(files);
        import.may_replace = !is_link;
        import.may_offer_wins(&ok(store.import(&import)))
    };
    assert!(may_offer(&[recording.clone(), second], false));
    assert!(!may_offer(&[levels.clone(), recording], false));
    assert!(!may_offer(&[levels], true));
    assert!(!may_offer(&[("backup.zip", back_up(&store))], false));
}

#[test]
fn a_levels_recordings_are_its_wins_from_the_best_down_then_the_imported_rest() {
    let (store, level) = (new_store(), flag_at(2));
    let files = [
        ("A.lvl", lvl(&[&level])),
        ("a.lpb", lpb(&level, 1, "Ann", "L")),
        ("b.lpb", lpb(&level, 1, "Bob", "FFUU")),
    ];
    bring(&store, &files);
    let route = Game::new(&keys("UU"), Origin::Solver);
    for game in [route, win("FUU", 2, 1), game("R")] {
        block_on(store.add_game(&Board::Classic(level.board_id()), game));
    }
    let listed = ok(store.recordings_of(&level));
    let listed = Vec::from_iter(listed.iter().map(|game| letters(&game.keys())));
    assert_eq!(listed, ["UU", "FUU", "FFUU", "L"]);
}

#[test]
fn many_recordings_join_in_a_few_calls_and_a_list_reads_only_its_own() {
    const COUNT: u16 = 5000;
    let store = new_store();
    open(&store, &[("A.lvl", level_file(0..COUNT))]);
    let file = |seed| (format!("A_{seed}.lpb"), recording(seed, "Ann"));
    let report = open(&store, &Vec::from_iter((0..COUNT).map(file)));
    let backend = store.backend();
    backend.calls.set(0);
    backend.load.set(0);
    ok(join(&store, &report));
    assert!(backend.calls.get() < 12, "{}", backend.calls.get());
    // Each file's key is read, and its game written.
    assert!(backend.load.take() < 2 * usize::from(COUNT) + 50);
    assert_eq!(games_on(&store, &board(COUNT - 1)), ["UUF"]);
    assert!(backend.load.get() < 10);
}
