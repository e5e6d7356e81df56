use std::sync::Arc;

use lasertank::formats::{self, Collection, KeyText};
use lasertank::rules::{Direction, Key, Size, Tile};
use lasertank::session::Click;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::StoredFile;
use lasertank_store::games::{Bookmark, Game};
use lasertank_store::workshop::{Document, Folder};
use proptest::prelude::*;

use super::draft::StoredDraft;
use super::*;
use crate::level::{Brush, Extra, Replay};
use crate::rules::{Block, Flags, Habits, TileNumber};

const UP: Key = Key::Arrow(Direction::North);

fn text(keys: &str) -> KeyText {
    keys.parse().unwrap()
}

fn game(keys: &str, origin: Origin) -> Game {
    Game::new(&Vec::from_iter(text(keys).keys()), origin)
}

/// A classic level that `U2` wins.
fn two_steps() -> Play {
    let mut level = Level::default();
    lasertank::editor::Document::paint(&mut level, Pos::new(7, 13), Brush::Tile(Tile::Flag));
    Play::new(&level, Original::default().board_of(&level))
}

/// Does something as the page would, and returns the win that is then to be stored.
fn act(play: &mut Play, action: impl FnOnce(&mut Play)) -> Option<Game> {
    action(play);
    let mut win = play.take_progress("Me", 0).and_then(|it| it.win);
    while play.tape.needs_tick() {
        play.tick(&mut ());
        win = win.or(play.take_progress("Me", 0).and_then(|it| it.win));
    }
    win
}

fn titles(play: &Play) -> Vec<String> {
    Vec::from_iter(play.games.rows().iter().map(|row| play.games.title(row)))
}

/// Each finishes `F U2` from its last key but one.
const WAYS_TO_PLAY_ON: [fn(&mut Play); 4] = [
    |play| play.press(UP, false),
    |play| play.click(Click::Drive(Pos::new(7, 13))),
    |play| play.play_text(&text("F U F U")),
    |play| play.play_text(&text("W F U2")),
];

#[test]
fn a_fingerprint_never_changes() {
    let hex = fingerprint(&PUZZLES[11]).to_hex();
    assert_eq!(hex, "b977201dcde1ae85b1f91565d6d2d332");
}

#[test]
fn a_classic_level_has_the_board_of_its_file_or_of_its_export() {
    // With no tank, which an export would have.
    let stored = formats::Level::from_cells([0; 256]);
    let collection = OpenCollection::new(StoredFile::built_in(), Collection::new(stored.clone()));
    let original = Original::in_collection(&collection, 0).unwrap();
    let mut level = original.level.clone();
    level.name = "Renamed".into();
    assert_eq!(original.board_of(&level), Board::Classic(stored.board_id()));
    level.shift(Direction::West);
    let exported = level.to_classic().unwrap().board_id();
    assert_eq!(original.board_of(&level), Board::Classic(exported));
    assert_eq!(original.board_of(&PUZZLES[0]), fingerprint(&PUZZLES[0]));
}

#[test]
fn watching_scores_nothing_and_only_a_recording_can_be_played_on_to_a_score() {
    for origin in [
        Origin::Imported("A".into()),
        Origin::BuiltIn,
        Origin::Solver,
    ] {
        for play_on in WAYS_TO_PLAY_ON {
            let mut play = two_steps();
            play.watch(&game("F U2", origin.clone()));
            assert_eq!(act(&mut play, |it| it.tape.play()), None);
            assert_eq!(act(&mut play, |it| it.tape.wind_to(0)), None);
            assert_eq!(act(&mut play, |it| it.play_text(&text("F U2"))), None);
            act(&mut play, |it| it.tape.undo());
            let win = act(&mut play, play_on).unwrap();
            let is_score = matches!(origin, Origin::Imported(_));
            assert_eq!(
                (win.is_players_win(), win.best.is_some()),
                (is_score, is_score)
            );
            assert_eq!(play.games.best().is_some(), is_score);
        }
    }
}

#[test]
fn a_game_by_hand_from_the_first_key_is_a_score_and_redo_cannot_finish_it() {
    let mut play = two_steps();
    play.watch(&game("U2", Origin::BuiltIn));
    act(&mut play, |it| it.press(UP, false));
    assert!(!play.tape.can_redo());
    let best = act(&mut play, |it| it.press(UP, false))
        .unwrap()
        .best
        .unwrap();
    assert_eq!((best.moves, &*best.initials), (2, "Me"));
}

#[test]
fn branching_and_watching_lose_no_game_and_back_returns_to_its_position() {
    let mut play = two_steps();
    for keys in ["F2", "F3", "F W2"] {
        act(&mut play, |it| it.play_text(&text(keys)));
    }
    act(&mut play, |it| it.tape.wind_to(2));
    play.watch(&game("U2", Origin::BuiltIn));
    play.watch(&game("F U2", Origin::Solver));
    act(&mut play, Play::go_back);
    assert_eq!((play.tape.keys().len(), play.tape.position()), (3, 2));
    assert!(play.origin == Origin::Played && !play.is_watching && !play.can_go_back());
    let kept = ["F W2", "F3"].map(|keys| game(keys, Origin::Played));
    assert!(play.games.stored().eq(&kept));
    assert_eq!(titles(&play), ["Attempt", "Branch"]);
}

#[test]
fn a_bookmark_whose_game_is_gone_gives_way_to_the_next() {
    let [gone, kept] = ["F2", "W3"].map(|keys| game(keys, Origin::Played));
    let mut play = Play::new(&PUZZLES[0], fingerprint(&PUZZLES[0]));
    play.use_list(vec![(play.board.clone(), kept.clone())]);
    play.resume(vec![Bookmark::new(&gone, 2), Bookmark::new(&kept, 1)], None);
    assert_eq!(play.played_keys(), [Key::PAGE_UP]);
    assert!(play.take_progress("", 0).is_none());
}

#[test]
fn a_click_that_leads_nowhere_leaves_a_solution_on_the_tape_and_as_it_is() {
    let mut play = two_steps();
    play.watch(&game("U2", Origin::BuiltIn));
    act(&mut play, |it| it.click(Click::Drive(Pos::new(99, 0))));
    assert_eq!(act(&mut play, |it| it.tape.play()), None);
    assert!(play.outcome().is_some() && play.origin == Origin::BuiltIn);
}

#[test]
fn a_copy_of_anothers_text_is_that_game_and_back_leads_only_to_the_players_own() {
    let mut play = two_steps();
    act(&mut play, |it| it.play_text(&text("W2")));
    play.watch(&game("F U2", Origin::Solver));
    act(&mut play, Play::go_back);
    for pasted in ["F U2", "F U2 W"] {
        assert_eq!(act(&mut play, |it| it.play_text(&text(pasted))), None);
        assert!(play.origin == Origin::Solver && play.outcome().is_some());
    }
    act(&mut play, |it| it.tape.wind_to(1));
    act(&mut play, |it| it.press(Key::Fire, false));
    play.watch(&game("U2", Origin::BuiltIn));
    act(&mut play, Play::go_back);
    assert!(play.is_on_tape(&game("W2", Origin::Played)) && !play.can_go_back());
}

#[test]
fn keys_typed_after_a_win_make_no_second_game() {
    let mut play = two_steps();
    act(&mut play, |it| it.play_text(&text("U2 R3")));
    assert_eq!(titles(&play), ["Your best"]);
}

#[test]
fn the_best_win_comes_first_and_the_best_known_is_of_any_origin() {
    let mut play = two_steps();
    for keys in ["F2 U2", "F U2", "L2 R2 U3", "L"] {
        act(&mut play, |it| it.play_text(&text(keys)));
    }
    assert_eq!(titles(&play), ["Your best", "Your win", "Your win"]);
    assert_eq!(play.games.rows()[0].game.key_codes.len(), 3);
    for keys in ["U2", "F3 U2", "U"] {
        (play.games).add(&play.board, &game(keys, Origin::Imported(keys.into())));
    }
    let best = play.games.best_wins().remove(0);
    assert_eq!(best, game("U2", Origin::Imported("U2".into())));
}

#[test]
fn a_replay_has_the_outcome_that_it_has_on_the_board_as_it_stands() {
    let mut level = PUZZLES[0].clone();
    Arc::make_mut(&mut level.replays)[0].name = "12 keys, won".into();
    assert!(
        Play::new(&level, fingerprint(&level))
            .games
            .solution()
            .is_some()
    );
    for cell in level.size().cells() {
        lasertank::editor::Document::paint(&mut level, cell, Brush::Erase);
    }
    let play = Play::new(&level, fingerprint(&level));
    assert!(play.games.solution().is_none());
    assert_eq!(titles(&play), ["Replay"]);
}

fn on_second_of_a_collection() -> Model {
    let collection = OpenCollection::built_in();
    let draft = Draft::new(Original::in_collection(&collection, 1).unwrap(), None);
    let mut model = Model::default();
    let play = Play::new(draft.level(), draft.original.board_of(draft.level()));
    model.open(draft, play, false);
    model
}

#[test]
fn a_recording_is_for_the_collection_until_the_board_changes() {
    let (mut model, keys) = (on_second_of_a_collection(), game("U", Origin::Played));
    let name = model.level().name.clone();
    model.edit(|editor| editor.edit(|level| level.name = "Mine".into()));
    let (file, recording) = model.recording(&keys).unwrap();
    assert_eq!((&*file, recording.level_number), ("FirstSteps_0002.lpb", 2));
    assert_eq!(recording.level_name.to_string(), name);
    assert!(model.is_own_version_of(&name) && model.is_own_version_of("Mine"));
    model.edit(|editor| editor.edit(|level| level.shift(Direction::West)));
    assert_eq!(model.recording(&keys).unwrap().0, "Mine_0001.lpb");
}

#[test]
fn only_a_level_from_the_classic_page_or_a_collection_goes_back_there() {
    assert_eq!(Model::default().handover(), Ok(None));
    let mut model = on_second_of_a_collection();
    let unchanged = model.handover().unwrap().unwrap();
    assert!(unchanged.level == unchanged.original && unchanged.place.is_some());
    model.edit(|editor| editor.edit(|level| level.shift(Direction::West)));
    let changed = model.handover().unwrap().unwrap();
    assert!(changed.level != changed.original && changed.original == unchanged.level);
    model.edit(|editor| editor.press(Pos::new(0, 0), Brush::Extra(Extra::Bomb)));
    assert!(model.handover().is_err());
    model.edit(|editor| editor.undo());
    model.note_saved("1".into(), model.level().clone());
    assert_eq!(model.handover(), Ok(Some(changed.clone())));
    assert_eq!(
        Original::handed_over(&changed.level).record(),
        Some(changed.level)
    );
}

fn saved(level: &Level) -> Original {
    Original::new(Source::Own("1".into()), level.clone())
}

/// The draft after a reload, at which its source has `original`.
fn reloaded(draft: &mut Draft, original: Option<Original>) -> Option<Draft> {
    let document = |folder, bytes: Vec<u8>| Document {
        folder,
        id: "1".into(),
        bytes: bytes.into(),
    };
    let record = match draft.is_unsaved() {
        true => document(Folder::Drafts, draft.record()),
        false => document(Folder::Histories, draft.record()),
    };
    let stored = StoredDraft::read(&record.bytes).unwrap();
    let source = original.map(|it| (it, Some(document(Folder::Levels, Vec::new()))));
    Draft::resume((record, stored), source)
}

fn make_step(editor: &mut Editor<Level>, (kind, number): (u8, u8)) {
    let size = editor.document().size();
    let cell = Pos::new(number % size.columns, number / 7 % size.rows);
    let tile = TileNumber::wrapping(60 + u16::from(number % 4));
    let replay = Replay {
        name: number.to_string(),
        keys: text("U"),
    };
    match kind {
        0 => editor.press(cell, Brush::Tile(Tile::Belt(Direction::East))),
        1 => editor.press(cell, Brush::Block(Block::new(tile, Flags::SOLID))),
        2 => editor.press(cell, Brush::Extra(Extra::Bomb)),
        3 => editor.press(cell, Brush::Roamer(Habits::HUNTER)),
        4 => editor.press(cell, Brush::Tank),
        5 => editor.press(cell, Brush::Erase),
        6 | 7 => editor.undo(),
        8 => editor.redo(),
        _ => editor.edit(|level| match kind {
            9 => level.shift(Direction::ALL[usize::from(number % 4)]),
            10 => level.resize(Size {
                columns: 4 + number % 20,
                rows: 4 + number / 20,
            }),
            11 => level.set_default_flags(tile, Flags::ROPE),
            12 => _ = Arc::make_mut(&mut level.pictures).insert(tile, [[number; 4]; 1024].into()),
            13 => Arc::make_mut(&mut level.replays).push(replay),
            _ => level.hint = replay.name,
        }),
    }
    editor.release();
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn every_kind_of_step_survives_a_reload(steps in prop::collection::vec((0..15u8, 0..=255u8), 0..40)) {
        let mut draft = Draft::new(saved(&PUZZLES[11]), None);
        for step in steps {
            make_step(&mut draft.editor, step);
            draft.take_state();
        }
        let again = reloaded(&mut draft, Some(saved(&PUZZLES[11]))).unwrap().editor;
        prop_assert!(again.document() == draft.level());
        prop_assert!(again.past() == draft.editor.past() && again.future() == draft.editor.future());
    }
}

#[test]
fn a_hundred_steps_each_way_add_little_to_the_largest_level() {
    let mut level = PUZZLES[11].clone();
    level.resize(Size {
        columns: 100,
        rows: 100,
    });
    let mut draft = Draft::new(saved(&level), None);
    let without_steps = draft.record().len();
    for number in 0..220 {
        make_step(
            &mut draft.editor,
            ([9, 14][usize::from(number % 2)], number),
        );
    }
    (0..110).for_each(|_| draft.editor.undo());
    assert!(draft.record().len() < without_steps + 40_000);
    let again = reloaded(&mut draft, Some(saved(&level))).unwrap().editor;
    assert!(again.past() == &draft.editor.past()[10..]);
    assert!(again.future() == &draft.editor.future()[10..]);
}

#[test]
fn a_draft_never_replaces_a_level_that_has_changed_and_a_history_never_hides_it() {
    let mut draft = Draft::new(saved(&PUZZLES[0]), None);
    assert!(reloaded(&mut draft, Some(saved(&PUZZLES[1]))).is_none());
    assert!(reloaded(&mut draft, None).is_none());
    make_step(&mut draft.editor, (14, 0));
    let same = reloaded(&mut draft, Some(saved(&PUZZLES[0]))).unwrap();
    assert!(same.hold.saved_id().is_some());
    for _twice in 0..2 {
        draft = reloaded(&mut draft, Some(saved(&PUZZLES[1]))).unwrap();
        assert!(draft.is_unsaved() && draft.hold.saved_id().is_none());
    }
    let equal = saved(draft.level());
    let state = reloaded(&mut draft, Some(equal)).unwrap().take_state();
    assert!(!state.unwrap().is_unsaved);
}

#[test]
fn a_level_is_called_saved_only_while_it_is_stored() {
    let mut model = Model {
        draft: Draft::new(saved(&PUZZLES[0]), None),
        ..Model::default()
    };
    assert_eq!(model.status(), "Saved in this browser");
    model.is_save_refused = true;
    assert!(model.status().starts_with("Not stored"));
    model.draft.rebase(Original::default());
    assert_eq!(model.status(), "Changes not saved");
    assert!(model.draft.take_state().unwrap().is_unsaved);
}

#[test]
fn the_solvers_recordings_are_known_by_their_player() {
    let player = lasertank_solver::AUTHOR.into();
    assert_eq!(Origin::of_player(player), Origin::Solver);
}
