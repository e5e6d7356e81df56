//! `.lpb`, after the board to play it on: a file is written as it was read, and the command's way
//! of playing it agrees with the page's.
#![no_main]

use lasertank::formats::{Collection, KeyText, Level, Recording};
use lasertank::rules::{Game, Key, Replay, Verdict};
use lasertank::session::{FastForward, Session};
use lasertank_fuzz::{MEGABYTE, games, seed, within};

const MAX_TICKS: u64 = 3000;

libfuzzer_sys::fuzz_target!(
    init: seed("recording", games().map(|(level, recording)| {
        [&level.cells()[..], &recording.to_bytes().unwrap()].concat()
    })),
    |bytes: &[u8]| within(MEGABYTE + 256 * bytes.len(), || check(bytes))
);

fn check(bytes: &[u8]) {
    let Some((&cells, file)) = bytes.split_first_chunk() else {
        return;
    };
    let Ok(recording) = Recording::read(file) else {
        return;
    };
    assert_eq!(recording.to_bytes().unwrap(), file);

    let text = KeyText::from_iter(recording.keys.iter().copied());
    assert_eq!(text.to_string().parse(), Ok(text));

    let mut level = Level::from_cells(cells);
    let start = Game::new(&level.layout());
    level.name = recording.level_name.clone();
    assert!(Collection::new(level).find(&recording).is_some());
    play(start, &recording.keys);
}

fn play(start: Game, keys: &[Key]) {
    let mut replay = Replay::new(start, keys);
    let verdict = replay.run(MAX_TICKS);
    // Only a replay ticks a game that has no keys, and each notices an endless ride in its time.
    if keys.is_empty() || matches!(verdict, None | Some(Verdict::Endless)) {
        return;
    }
    let mut forward = FastForward::new(Session::new(start), keys.to_vec());
    assert_eq!(forward.run(MAX_TICKS + 1), verdict);
    assert_eq!(forward.keys_left(), replay.keys_left().len());
    assert_eq!(forward.into_session().game(), replay.game());
}
