use lasertank::formats::{Collection, Difficulty, DifficultyFilter, Level, Text};
use lasertank::rules::{Key, Layout, Pos, Score, Tile};

use lasertank::session::Playback;
use lasertank_store::draft::LevelPlace;
use lasertank_store::games::{Game, Origin};
use lasertank_store::handover::Handover;

use super::*;

fn number(number: u16) -> LevelNumber {
    LevelNumber::new(number).unwrap()
}

/// A level whose board no other seed gives.
fn level(seed: u8, difficulty: Option<Difficulty>) -> Level {
    let (mut level, mut layout) = (Level::default(), Layout::default());
    layout[Pos::new(seed, 0)] = Tile::Flag;
    layout[Pos::new(7, 13)] = Tile::Water;
    level.set_layout(&layout);
    level.name = Text::new(&format!("Étape {seed}")).unwrap();
    level.rating = difficulty.map(Into::into).unwrap_or_default();
    level
}

fn collection(levels: &[Level]) -> Rc<OpenCollection> {
    let bytes: Vec<u8> = levels.iter().flat_map(Level::to_bytes).collect();
    Rc::new(OpenCollection::new(
        StoredFile::new(Kind::Levels, "Own.lvl"),
        Collection::read(&bytes).unwrap(),
    ))
}

/// Levels 1 to 5: Hard, Kids, unrated, Hard, Kids.
fn model() -> Model {
    let (kids, hard) = (Some(Difficulty::Kids), Some(Difficulty::Hard));
    let levels: Vec<_> = (1..)
        .zip([hard, kids, None, hard, kids])
        .map(|(seed, rated)| level(seed, rated))
        .collect();
    Model {
        collection: collection(&levels),
        ..Model::default()
    }
}

fn best(moves: u32, shots: u32) -> Best {
    Best::new(Score { moves, shots }, "AB".into())
}

fn solve(model: &mut Model, level: u16, best: Best) {
    model
        .scores
        .played
        .offer(model.collection.board(number(level)).unwrap(), Some(best));
}

#[test]
fn skipping_respects_difficulty_and_completion_and_does_not_wrap() {
    let mut model = model();
    model.settings.difficulty_bits = DifficultyFilter::NONE.with(Difficulty::Kids, true).bits();
    let route = |model: &Model| -> Vec<u16> {
        let next = |current: &LevelNumber| model.eligible_after(Some(*current));
        std::iter::successors(model.eligible_after(None), next)
            .map(LevelNumber::get)
            .collect()
    };
    solve(&mut model, 3, best(1, 1));
    assert_eq!(route(&model), [2, 3, 5]);
    model.settings.skip_completed = true;
    assert_eq!(route(&model), [2, 5]);
}

#[test]
fn previous_level_falls_back_to_the_first() {
    let mut model = model();
    model.settings.difficulty_bits = DifficultyFilter::NONE.with(Difficulty::Kids, true).bits();
    let previous = [5, 2, 1].map(|from| {
        model.load_level(number(from));
        model.previous_level().map(LevelNumber::get)
    });
    assert_eq!(previous, [Some(3), Some(1), None]);
}

#[test]
fn the_history_holds_ten_levels_without_repeats_in_a_row() {
    let mut model = model();
    for level in [1, 2, 2].repeat(8) {
        model.load_level(number(level));
    }
    let mut steps_back = 0;
    while let Some(last) = model.last_played() {
        assert_ne!(Some(last), model.level_number());
        model.drop_from_history();
        model.load_level(last);
        steps_back += 1;
    }
    assert_eq!(steps_back, 9);
}

#[test]
fn scores_and_the_attempt_follow_their_board_into_an_updated_collection() {
    let mut model = model();
    solve(&mut model, 2, best(9, 0));
    model.load_level(number(2));
    model.open_collection(collection(&[
        level(9, None),
        level(8, None),
        level(2, None),
    ]));
    assert_eq!(
        [1, 2, 3].map(|level| model.is_solved(number(level))),
        [false, false, true]
    );
    assert_eq!(model.level_number(), Some(number(3)));
}

#[test]
fn only_unsolved_levels_hides_the_solved() {
    let mut model = model();
    solve(&mut model, 2, best(1, 0));
    let found = Search {
        only_unsolved: true,
        ..Search::default()
    }
    .matches(&model);
    assert_eq!(found, [1, 3, 4, 5].map(number));
}

#[test]
fn a_search_ignores_case_and_lets_unrated_levels_through() {
    let kids = Some(DifficultyFilter::NONE.with(Difficulty::Kids, true));
    let search = Search {
        text: "éTAPE".into(),
        difficulties: kids,
        ..Search::default()
    };
    assert_eq!(search.matches(&model()), [2, 3, 5].map(number));
    assert_eq!(
        Search {
            by_author: true,
            ..search
        }
        .matches(&model()),
        []
    );
}

#[test]
fn restarting_from_the_death_box_leaves_a_live_tank_to_undo_to() {
    let mut play = Play::new(number(1), level(1, None), false);
    "UU".chars()
        .filter_map(Key::from_letter)
        .for_each(|key| play.session.press(key));
    while play.needs_tick() {
        play.tick();
    }
    assert!(play.is_dead());
    play.revive(true);
    assert_eq!(play.session.key_count(), 0);
    play.session.undo();
    assert_eq!((play.session.key_count(), play.is_dead()), (1, false));
}

#[test]
fn a_death_with_no_move_leaves_the_abandoned_attempt_within_reach() {
    let (mut watched, mut layout) = (Level::default(), Layout::default());
    layout[Pos::new(7, 10)] = Tile::AntiTank(lasertank::rules::Direction::South);
    watched.set_layout(&layout);
    let mut play = Play::new(number(1), watched, false);
    for letters in ["FUU", "L"] {
        play.session.restart();
        letters
            .chars()
            .filter_map(Key::from_letter)
            .for_each(|key| play.session.press(key));
        while play.needs_tick() {
            play.tick();
        }
    }
    assert!(play.is_dead());
    play.revive(true);
    play.session.undo();
    assert_eq!((play.session.key_count(), play.is_dead()), (3, false));
}

#[test]
fn each_collection_opens_where_it_was_left() {
    let (mut model, built_in) = (model(), Rc::new(OpenCollection::built_in()));
    let own = model.collection.clone();
    model.settings.remember(&own.id, number(4));
    model.settings.remember(&built_in.id, number(7));
    let entered = [built_in, own.clone(), own].map(|collection| {
        model.enter_collection(collection);
        model.level_number()
    });
    assert_eq!(entered, [7, 4, 4].map(|level| Some(number(level))));
}

#[test]
fn a_level_that_clear_field_left_unsaved_is_asked_about_once_also_after_a_reload() {
    let mut editing = Editing::default();
    editing.turn_to(Some(LevelPlace {
        collection: FileId::built_in(),
        number: number(1),
        level: level(1, None),
    }));
    editing
        .history
        .editor
        .edit(|draft| draft.name = "Changed".into());
    editing.clear_field();
    editing
        .history
        .editor
        .edit(|draft| draft.hint = "Another".into());
    editing.prepare_for_storing();
    for mut editing in [Editing::resume(editing.stored.clone()), editing] {
        assert_eq!(editing.steps_to_cleared_level(), Some(2));
        (0..2).for_each(|_| editing.history.editor.undo());
        assert_eq!(editing.draft().name, "Changed");
        editing.note_asked();
        (0..2).for_each(|_| editing.history.editor.redo());
        assert_eq!(editing.steps_to_cleared_level(), None);
    }
}

#[test]
fn a_stored_tab_comes_back_as_it_was_even_without_its_collection() {
    let mut model = model();
    model.load_level(number(2));
    let play = model.play.as_mut().unwrap();
    play.session.press(Key::Fire);
    play.tick();
    let tab = model.to_tab();
    for collection in [Some(model.collection.clone()), None] {
        let mut resumed = Model::default();
        resumed.resume(&tab, collection);
        assert_eq!(resumed.to_tab(), tab);
    }
}

#[test]
fn the_unsaved_draft_is_reached_past_the_steps_of_a_later_level_that_was_saved() {
    let place = |level| LevelPlace {
        collection: FileId::built_in(),
        number: number(1),
        level,
    };
    let mut editing = Editing::default();
    for (seed, names) in [(1, ["A", "Unsaved"]), (2, ["B", "Saved"])] {
        editing.turn_to(Some(place(level(seed, None))));
        for name in names {
            editing.history.editor.edit(|it| it.name = name.into());
        }
    }
    editing.set_place(place(editing.level().unwrap()));
    editing.return_to_unsaved();
    assert_eq!(editing.draft().name, "Unsaved");
}

/// A level that ends in a slide onto the flag, and a playback that has been closed before that.
fn left_sliding(origin: Origin) -> Play {
    let (mut level, mut layout) = (Level::default(), Layout::default());
    (10..14).for_each(|row| layout[Pos::new(7, row)] = Tile::Ice);
    layout[Pos::new(7, 9)] = Tile::Flag;
    level.set_layout(&layout);
    let mut play = Play::new(number(1), level, false);
    let mut playback = Playback::new(vec![UP; 2], Speed::Fast);
    playback.play_or_pause();
    play.playback = Some(playback);
    play.origin = origin;
    while play.session.key_count() < 2 {
        play.tick();
    }
    play.playback = None;
    play
}

const UP: Key = Key::Arrow(lasertank::rules::Direction::North);

/// Plays to the win, with these fresh keys, and says whether it scores.
fn scores(play: &mut Play, keys: &[Key]) -> bool {
    keys.iter().for_each(|&key| play.press(key, false));
    while play.needs_tick() {
        play.tick();
    }
    assert!(play.has_won());
    std::mem::take(&mut play.is_victory_due)
}

#[test]
fn a_watched_win_scores_only_once_the_player_has_played_on() {
    let mut play = left_sliding(Origin::Imported("Somebody".into()));
    assert!(!scores(&mut play, &[]));
    play.session.replay();
    assert!(!scores(&mut play, &[Key::Fire]));
    play.session.undo();
    assert!(scores(&mut play, &[UP]));
}

#[test]
fn the_solvers_route_never_scores_but_a_game_by_hand_from_the_first_key_does() {
    let mut play = left_sliding(Origin::Solver);
    play.session.undo();
    assert!(!scores(&mut play, &[UP]));
    play.session.restart();
    assert!(scores(&mut play, &[UP, UP]));
}

fn handover_of(model: &Model) -> Handover {
    Handover::from_text(&model.handover().unwrap().into_text()).unwrap()
}

#[test]
fn a_position_that_comes_back_keeps_its_attempt_or_opens_its_level() {
    let mut model = model();
    assert_eq!(model.handover(), None);
    model.load_level(number(2));
    let (second, stored) = (handover_of(&model), Some(model.collection.clone()));
    let attempts = model.attempts;
    model.take_level(&second, stored.clone());
    assert_eq!(model.attempts, attempts);

    let mut elsewhere = Model::default();
    elsewhere.take_level(&second, stored);
    assert_eq!(elsewhere.level_number(), Some(number(2)));
    assert!(!elsewhere.is_drafting() && elsewhere.collection.id == model.collection.id);
}

#[test]
fn a_level_that_comes_back_changed_or_homeless_is_a_draft_and_scores_nothing() {
    let mut model = model();
    model.load_level(number(2));
    let (unchanged, stored) = (handover_of(&model), Some(model.collection.clone()));
    let mut changed = unchanged.clone();
    changed.level = level(9, None);
    model.take_level(&changed, stored);
    assert!(model.is_editing && model.editing.draft().is(&changed.level));
    assert_eq!(model.editing.place().unwrap().number, number(2));
    model.editing.history.editor.undo();
    assert!(!model.editing.has_unsaved_changes());

    let mut homeless = unchanged;
    homeless.game = Some(Game::new(&[Key::Fire], Origin::Played));
    let mut model = Model::default();
    model.take_level(&homeless, None);
    assert!(model.play.unwrap().is_test && model.editing.place().is_none());
}

#[test]
fn undo_reaches_back_from_a_game_that_came_back_only_into_one_of_its_origin() {
    for (origin, can_undo) in [(Origin::Played, true), (Origin::Solver, false)] {
        let mut play = Play::new(number(1), level(1, None), false);
        play.press(Key::Fire, false);
        play.tick();
        play.origin = origin;
        let session = play.restart_for(&Game::new(&[], Origin::Played));
        assert_eq!((session.key_count(), session.can_undo()), (0, can_undo));
    }
}

#[test]
fn what_to_play_next_is_unsolved_and_of_a_wanted_difficulty() {
    let mut model = model();
    let open = model.collection.clone();
    model.load_level(number(5));
    model.settings.difficulty_bits = DifficultyFilter::NONE.with(Difficulty::Kids, true).bits();
    assert_eq!(model.skipped_level(), Some(number(2)));
    solve(&mut model, 2, best(1, 0));
    solve(&mut model, 3, best(1, 0));
    assert_eq!(model.skipped_level(), None);
    assert_eq!(model.unsolved_from(&open, number(2)), Some(number(5)));
    solve(&mut model, 5, best(1, 0));
    assert_eq!(model.unsolved_from(&open, number(2)), None);
    model.settings.difficulty_bits = DifficultyFilter::ALL.bits();
    solve(&mut model, 4, best(1, 0));
    assert_eq!(model.unsolved_from(&open, number(5)), Some(number(1)));
}
