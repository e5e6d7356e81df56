//! Each board's list of games.

use lasertank_store::games::{Game, MOST_UNFINISHED, Origin};

use crate::samples::*;

fn add(store: &MemoryStore, game: Game) {
    block_on(store.add_game(&board(1), game));
}

fn named(letters: &str, name: &str) -> Game {
    Game {
        name: Some(name.into()),
        ..game(letters)
    }
}

fn names(store: &MemoryStore) -> Vec<String> {
    let games = ok(store.games(&board(1))).games;
    games.into_iter().filter_map(|game| game.name).collect()
}

#[test]
fn a_game_that_is_the_start_of_another_has_no_entry_unless_it_is_named_or_won() {
    let store = new_store();
    let games = [
        game("U"),
        game("UUD"),
        game("UU"),
        game("UF"),
        named("D", "Idea"),
        win("DL", 1, 0),
        game("DLL"),
        game(""),
    ];
    games.into_iter().for_each(|game| add(&store, game));
    assert_eq!(games_on(&store, &board(1)), ["DLL", "DL", "D", "UF", "UUD"]);
}

#[test]
fn a_game_played_again_comes_first_and_keeps_its_name() {
    let store = new_store();
    for game in [game("U"), named("U", "Idea"), game("D"), game("U")] {
        add(&store, game);
    }
    assert_eq!(games_on(&store, &board(1)), ["U", "D"]);
    assert_eq!(names(&store), ["Idea"]);
}

#[test]
fn restoring_names_a_game_but_does_not_undo_a_renaming() {
    let (store, other) = (new_store(), new_store());
    add(&other, game("U"));
    add(&store, named("U", "Old"));
    let backup = back_up(&store);
    add(&store, named("U", "New"));
    restore(&store, &backup);
    restore(&other, &backup);
    assert_eq!([names(&store), names(&other)], [["New"], ["Old"]]);
}

#[test]
fn only_the_oldest_unnamed_unfinished_games_go_past_the_cap() {
    let store = new_store();
    let numbered = |number: usize| format!("{number:010b}").replace('0', "L").replace('1', "R");
    add(&store, win("U", 1, 0));
    add(&store, named("D", "Idea"));
    for number in 0..MOST_UNFINISHED + 2 {
        block_on(store.play_on(&board(1), Some(&game("")), game(&numbered(number)), None));
    }
    let games = games_on(&store, &board(1));
    assert_eq!(games[MOST_UNFINISHED - 1..], [&numbered(2), "D", "U"]);
    assert_eq!(records(&store).len(), MOST_UNFINISHED + 2);
}

#[test]
fn games_of_different_origins_stay_apart_and_only_a_played_win_scores() {
    let store = new_store();
    for origin in [
        Origin::Imported("Somebody".into()),
        Origin::BuiltIn,
        Origin::Solver,
    ] {
        add(
            &store,
            Game {
                origin,
                ..win("UU", 2, 0)
            },
        );
    }
    add(&store, game("U"));
    assert_eq!(games_on(&store, &board(1)), ["U", "UU", "UU", "UU"]);
    let score = || {
        ok(store.scores())
            .personal_best(level(1).board_id())
            .cloned()
    };
    assert_eq!((score(), ok(store.won_boards()).len()), (None, 0));
    add(&store, win("UU", 2, 0));
    assert_eq!(
        (score(), ok(store.won_boards())),
        (Some(best(2, 0)), [board(1)].into())
    );
}

#[test]
fn playing_on_keeps_one_entry_and_a_bookmark_finds_its_game_within_a_longer_one() {
    let store = new_store();
    for (earlier, keys) in [("", "U"), ("U", "UD"), ("UD", "UDF")] {
        block_on(store.play_on(&board(1), Some(&game(earlier)), game(keys), Some(2)));
    }
    assert_eq!(records(&store).len(), 2);
    add(&other_tab(&store), game("UDFF"));
    let list = ok(store.games(&board(1)));
    let bookmark = list.bookmark.unwrap();
    assert_eq!(
        (bookmark.find(&list.games), bookmark.position),
        (Some(game("UDF")), 2)
    );
}

#[test]
fn a_win_that_was_stored_key_by_key_is_named_and_deleted_as_one_game() {
    let store = new_store();
    add(&store, win("UU", 2, 0));
    block_on(store.play_on(&board(1), Some(&game("U")), game("UU"), Some(2)));
    for name in ["First", "Second"] {
        let name = Some(name.to_owned());
        let renamed = Game {
            name,
            ..win("UU", 2, 0)
        };
        ok(store.name_game(&board(1), &renamed));
    }
    assert_eq!(names(&store), ["Second"]);
    ok(store.delete_game(&board(1), &game("UU")));
    assert!(ok(store.games(&board(1))).games.is_empty());
}

#[test]
fn marks_tell_of_begun_games_and_favourites() {
    let store = new_store();
    add(&store, game("U"));
    let recording = Game::new(&game("D").keys(), Origin::Imported("Ann".into()));
    block_on(store.add_game(&board(2), recording));
    for (number, is_favourite) in [(2, true), (3, true), (3, true), (2, false)] {
        ok(store.set_favourite(&board(number), is_favourite));
    }
    let marks = ok(store.marks());
    assert_eq!(
        (marks.begun, marks.favourites),
        ([board(1)].into(), [board(3)].into())
    );
}
