//! The Workshop's file: what is read can be written and read again, and each level can be played
//! and undone.
#![no_main]

use lasertank::formats::KeyText;
use lasertank::rules::Game;
use lasertank::session::{FastForward, Session};
use lasertank_fuzz::{MEGABYTE, mutate_json, samples, seed, within};
use lasertank_workshop::level::{Level, WorkshopFile};
use lasertank_workshop::rules::Workshop;

const MAX_TICKS: u64 = 100;

libfuzzer_sys::fuzz_target!(
    init: seed("workshop", seeds()),
    |bytes: &[u8]| within(8 * MEGABYTE + 1024 * bytes.len(), || check(bytes))
);

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});

/// The samples, and each of their levels alone. Mutating their indentation would find nothing.
fn seeds() -> impl Iterator<Item = String> {
    let files = samples(&["json"]).into_iter();
    let files = files.filter_map(|file| WorkshopFile::read(&file).ok());
    files
        .flat_map(|file| {
            let alone = |level| WorkshopFile::new(vec![level]);
            file.levels.clone().into_iter().map(alone).chain([file])
        })
        .chain([WorkshopFile::new(vec![Level::default()])])
        .map(|file| serde_json::to_string(&file).unwrap())
}

fn check(bytes: &[u8]) {
    let Ok(file) = WorkshopFile::read(bytes) else {
        return;
    };
    assert_eq!(WorkshopFile::read(&file.to_bytes()).unwrap(), file);
    for level in &file.levels {
        if let Ok(classic) = level.to_classic() {
            assert_eq!(Level::from_classic(&classic).spots, level.spots);
        }
        let tour: KeyText = "F R3 F D3 W L3 F U3".parse().unwrap();
        let keys = level.replays.first().map_or(&tour, |replay| &replay.keys);
        play(Workshop::start(level), keys);
    }
}

fn play(start: Game<Workshop>, keys: &KeyText) {
    let keys = keys.keys().take(MAX_TICKS as usize).collect();
    let mut forward = FastForward::new(Session::new(start.clone()), keys);
    forward.run(MAX_TICKS);
    let mut session = forward.into_session();
    let played = session.game().clone();
    session.save_position();
    session.restart();
    assert!(*session.game() == start);
    session.restore_position();
    while session.is_seeking() {
        session.tick(&mut ()).unwrap();
    }
    assert!(*session.game() == played);
}
