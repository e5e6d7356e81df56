//! A stored attempt, after its board: the journal is written as it was read, and whatever it
//! says, the session's keys lead to the session's game.
#![no_main]

use lasertank::formats::Level;
use lasertank::rules::{Game, Replay};
use lasertank::session::{Entry, Session};
use lasertank_fuzz::{MEGABYTE, games, seed, within};

const MAX_TICKS: u64 = 2000;

libfuzzer_sys::fuzz_target!(
    init: seed("journal", games().map(|(level, recording)| {
        let mut journal = Vec::from_iter(recording.keys.into_iter().map(Entry::Step));
        journal.insert(journal.len() / 2, Entry::Save(1));
        journal.extend([Entry::Undo, Entry::Restart(0), Entry::Restore, Entry::Rewind(9)]);
        [&level.cells()[..], &Entry::encode(&journal)].concat()
    })),
    |bytes: &[u8]| within(2 * MEGABYTE + 256 * bytes.len(), || check(bytes))
);

fn check(bytes: &[u8]) {
    let Some((&cells, stored)) = bytes.split_first_chunk() else {
        return;
    };
    let Some(journal) = Entry::decode(stored) else {
        return;
    };
    assert_eq!(Entry::encode(&journal), stored);

    let start = Game::new(&Level::from_cells(cells).layout());
    let mut session = Session::from_journal(start, &journal, MAX_TICKS);
    assert_eq!(session.journal(), journal);
    for step in [
        Session::undo,
        Session::restore_position,
        Session::restart,
        Session::undo,
    ] {
        // A ride of many thousand ticks would make every further step as slow.
        if session.is_seeking() {
            return;
        }
        check_keys(&session, start);
        step(&mut session);
    }
}

fn check_keys(session: &Session, start: Game) {
    let keys = session.keys();
    assert_eq!(keys.len(), session.key_count());
    if !keys.is_empty() && !session.game().is_moving() {
        let mut replay = Replay::new(start, &keys);
        replay.run(u64::MAX);
        assert_eq!(replay.game(), session.game());
    }
}
