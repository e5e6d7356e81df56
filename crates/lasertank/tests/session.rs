//! The key queue, the mouse, undo, restart, the saved position and playback.

mod support;

use lasertank::rules::*;
use lasertank::session::*;
use support::*;

const FIELD: &str = ".\n.\n.\n.\nT";
const RING: &str = "T e s\n. n w";

fn session(picture: &str) -> Session {
    Session::new(game(picture))
}

fn settle(session: &mut Session) {
    for _ in 0..1000 {
        session.tick(&mut ()).unwrap();
    }
}

fn press(session: &mut Session, letters: &str) {
    keys(letters).into_iter().for_each(|key| session.press(key));
    settle(session);
}

fn letters(session: &Session) -> String {
    session.keys().into_iter().map(Key::letter).collect()
}

#[test]
fn keys_typed_during_a_shot_wait_their_turn() {
    let mut session = session(FIELD);
    press(&mut session, "FURR");
    assert_eq!(
        (letters(&session).as_str(), session.game().tank().pos),
        ("FURR", at("B4"))
    );
}

#[test]
fn a_held_key_repeats_only_into_an_empty_queue() {
    let mut session = session(FIELD);
    session.press(Key::Fire);
    session.tick(&mut ()).unwrap();
    (0..5).for_each(|_| session.repeat(Key::Fire));
    settle(&mut session);
    assert_eq!(letters(&session), "FF");
}

#[test]
fn undo_takes_back_a_move_or_shot_and_keeps_the_turns_before_it() {
    let mut session = session(FIELD);
    press(&mut session, "RRUFDL");
    session.undo();
    assert_eq!(letters(&session), "RRU");
    session.undo();
    assert_eq!(
        (letters(&session).as_str(), session.game()),
        ("R", &play(game(FIELD), "R"))
    );
    assert!(!session.can_undo());
}

#[test]
fn undo_stops_an_endless_ride_and_empties_the_queue() {
    let mut session = session(RING);
    press(&mut session, "RRFF");
    session.undo();
    assert!(!session.needs_tick());
    assert_eq!(session.game().tank().pos, at("A1"));
}

#[test]
fn undo_reaches_the_start_of_a_very_long_game() {
    let mut session = session("T");
    let mut run = FastForward::new(session, keys(&"RRLL".repeat(16_375)));
    assert_eq!(run.run(u64::MAX), Some(Verdict::Idle));
    session = run.into_session();
    for moves in (0..32_750).rev() {
        session.undo();
        assert_eq!(session.game().score().moves, moves);
    }
    assert!(!session.can_undo());
}

#[test]
fn restore_position_brings_back_its_own_keys() {
    let mut session = session(FIELD);
    press(&mut session, "UU");
    session.save_position();
    session.undo();
    session.undo();
    press(&mut session, "RRR");
    session.restore_position();
    assert_eq!(
        (letters(&session).as_str(), session.game().tank().pos),
        ("UU", at("A3"))
    );
    session.undo();
    assert_eq!(
        letters(&session),
        "RR",
        "undo concerns the last move really made"
    );
}

#[test]
fn undo_after_restart_brings_back_the_old_keys() {
    let mut session = session(FIELD);
    press(&mut session, "UUU");
    session.restart();
    press(&mut session, "R");
    session.undo();
    assert_eq!(
        (letters(&session).as_str(), session.game().tank().pos),
        ("UUU", at("A2"))
    );
    session.undo();
    assert_eq!(letters(&session), "UU");
}

#[test]
fn a_saved_position_keeps_its_beam() {
    let mut session = session(FIELD);
    session.press(Key::Fire);
    (0..2).for_each(|_| session.tick(&mut ()).unwrap());
    session.save_position();
    settle(&mut session);
    session.restore_position();
    assert_eq!(session.game().beam().unwrap().pos, at("A3"));
}

#[test]
fn replay_plays_the_same_keys_ahead_of_new_ones_and_undo_drops_the_rest() {
    let mut session = session(FIELD);
    press(&mut session, "UURR");
    session.replay();
    assert_eq!((session.game(), session.can_undo()), (&game(FIELD), false));
    press(&mut session, "F");
    assert_eq!(letters(&session), "UURRF");

    session.replay();
    (0..2).for_each(|_| session.tick(&mut ()).unwrap());
    session.undo();
    settle(&mut session);
    assert_eq!(letters(&session), "U");
}

#[test]
fn a_long_way_back_is_replayed_in_slices_that_another_jump_cancels() {
    let mut played = session(RING);
    press(&mut played, "RR");
    let mut resumed = Session::from_journal(game(RING), played.journal(), 1 << 40);
    resumed.tick(&mut ()).unwrap();
    assert!(resumed.is_seeking());
    resumed.undo();
    assert!(!resumed.needs_tick());
}

#[test]
fn a_left_click_drives_round_obstacles_preferring_west_east_north_south() {
    let route = |picture, target| Click::Drive(at(target)).keys(&game(picture));
    assert_eq!(route(". .\n. T", "A1"), Some(keys("LLUU")));
    assert_eq!(route("T _ F\n. . .", "C1"), Some(keys("DDRRRUU")));
    assert_eq!(route("T", "A1"), Some(vec![]));
    assert_eq!(route("T ~", "B1"), None);
    assert_eq!(route("T B", "B1"), None);
}

#[test]
fn a_right_click_turns_if_need_be_and_fires() {
    let aim = |target| Click::Fire(at(target)).keys(&game(".\n.\n. . T")).unwrap();
    assert_eq!(
        ["E2", "A3", "E5", "E1", "C3"].map(aim),
        ["RF", "LF", "DF", "F", "F"].map(keys)
    );
}

#[test]
fn a_click_with_no_route_drops_the_clicks_behind_it() {
    let mut session = session("T . ~");
    session.click(Click::Drive(at("C1")));
    session.click(Click::Drive(at("B1")));
    assert_eq!(session.tick(&mut ()), Err(NoRoute));
    assert!(!session.needs_tick());
}

#[test]
fn at_most_nineteen_clicks_queue() {
    let mut session = session("T");
    (0..30).for_each(|_| session.click(Click::Fire(at("A1"))));
    settle(&mut session);
    assert_eq!(session.game().score().shots, 19);
}

fn watch(playback: &mut Playback, session: &mut Session, ticks: usize) -> usize {
    (0..ticks).for_each(|_| playback.tick(session, &mut ()));
    session.key_count()
}

#[test]
fn playback_starts_paused_and_slow_plays_every_fourth_tick() {
    let (mut session, mut playback) = (
        session(FIELD),
        Playback::new(keys(&"RL".repeat(9)), Speed::Slow),
    );
    assert_eq!(watch(&mut playback, &mut session, 5), 0);
    playback.play_or_pause();
    assert_eq!(watch(&mut playback, &mut session, 9), 3);
    playback.set_speed(Speed::Fast);
    assert_eq!(watch(&mut playback, &mut session, 4), 7);
    playback.play_or_pause();
    assert!(!playback.needs_tick(&session));
}

#[test]
fn each_step_press_is_one_key_up_to_the_last() {
    let (mut session, mut playback) = (session("F\n.\nT"), Playback::new(keys("FUU"), Speed::Step));
    playback.play_or_pause();
    assert_eq!(watch(&mut playback, &mut session, 1), 1);
    playback.play_or_pause();
    assert!(session.game().beam().is_some());
    assert_eq!(watch(&mut playback, &mut session, 20), 2);
    playback.play_or_pause();
    assert_eq!(watch(&mut playback, &mut session, 20), 3);
    assert_eq!(session.game().outcome(), Some(Outcome::Won));
}

#[test]
fn resuming_stops_at_a_death_or_an_endless_ride() {
    let resume = |picture| {
        let mut run = FastForward::new(session(picture), keys("RRUU"));
        (run.run(u64::MAX), run.keys_left())
    };
    assert_eq!(resume(RING), (Some(Verdict::Endless), 2));
    assert_eq!(
        resume("T ~"),
        (Some(Verdict::Ended(Outcome::Lost(Harm::Drowned))), 2)
    );
}

#[test]
fn the_stored_form_of_a_journal_is_fixed() {
    let entries = [
        Entry::Key(Key::HOME),
        Entry::Step(Key::Fire),
        Entry::Save(2),
        Entry::Undo,
        Entry::Restore,
        Entry::Restart(258),
        Entry::Replay,
    ];
    let bytes = b"k$s C\x02\0\0\0\0\0\0\0UVR\x02\x01\0\0\0\0\0\0P";
    assert_eq!(Entry::encode(&entries), bytes);
    assert_eq!(Entry::decode(bytes).unwrap(), entries);
    assert_eq!(
        [&bytes[..1], &bytes[..7], b"?"].map(Entry::decode),
        [None, None, None]
    );
}
