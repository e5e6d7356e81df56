//! Whatever a player does, the session's keys and ticks reproduce its game.

use lasertank::formats::Level;
use lasertank::rules::*;
use lasertank::session::*;
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Action {
    Press(Key),
    Repeat(Key),
    Click(Click),
    Wait(u16),
    Undo,
    Restart,
    Save,
    Restore,
    Replay,
    Reload,
}

fn action() -> impl Strategy<Value = Action> {
    let key = || (32..=40u8).prop_map(Key::from_code);
    let pos = || (0..16u8, 0..16u8).prop_map(|(column, row)| Pos::new(column, row));
    prop_oneof![
        16 => key().prop_map(Action::Press),
        2 => key().prop_map(Action::Repeat),
        3 => pos().prop_map(|pos| Action::Click(Click::Drive(pos))),
        3 => pos().prop_map(|pos| Action::Click(Click::Fire(pos))),
        10 => (1..8u16).prop_map(Action::Wait),
        2 => (50..400u16).prop_map(Action::Wait),
        4 => Just(Action::Undo),
        1 => Just(Action::Restart),
        1 => Just(Action::Save),
        1 => Just(Action::Restore),
        1 => Just(Action::Replay),
        1 => Just(Action::Reload),
    ]
}

/// Mostly ground and ice, so that games last, with every other cell among them.
fn start() -> impl Strategy<Value = Game> {
    let cell = prop_oneof![12 => Just(0), 3 => 24..=25u8, 5 => 1..=25u8, 1 => 64..=69u8];
    proptest::collection::vec(cell, 256)
        .prop_map(|cells| Game::new(&Level::from_cells(cells.try_into().unwrap()).layout()))
}

fn act(session: &mut Session, start: Game, action: &Action) {
    match *action {
        Action::Press(key) => session.press(key),
        Action::Repeat(key) => session.repeat(key),
        Action::Click(click) => session.click(click),
        Action::Wait(ticks) => (0..ticks).for_each(|_| _ = session.tick(&mut ())),
        Action::Undo => session.undo(),
        Action::Restart => session.restart(),
        Action::Save => session.save_position(),
        Action::Restore => session.restore_position(),
        Action::Replay => session.replay(),
        Action::Reload => {
            let journal = Entry::decode(&Entry::encode(session.journal())).unwrap();
            let reloaded = Session::from_journal(start, &journal, session.ticks_since_key());
            assert_eq!(reloaded.game(), session.game());
            assert_eq!(reloaded.can_undo(), session.can_undo());
            *session = reloaded;
        }
    }
}

/// Plays the keys as a recording is played: all queued from the start.
fn reproduce(mut game: Game, keys: &[Key], ticks_after: u64) -> Game {
    let mut keys = keys.iter().copied();
    for _ in 0..1_000_000 {
        if keys.len() == 0 {
            (0..ticks_after).for_each(|_| game.tick(|| None, &mut ()));
            return game;
        }
        game.tick(|| keys.next(), &mut ());
    }
    panic!("the game never took its keys");
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(300))]

    #[test]
    fn keys_and_ticks_reproduce_the_position(
        start in start(),
        actions in proptest::collection::vec(action(), 1..150),
    ) {
        let mut session = Session::new(start);
        for action in &actions {
            act(&mut session, start, action);
            let reproduced = reproduce(start, &session.keys(), session.ticks_since_key());
            prop_assert_eq!(&reproduced, session.game());
            prop_assert_eq!(session.key_count(), session.keys().len());
        }
    }
}
