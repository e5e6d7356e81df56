//! Times the library on usual inputs and on ten times their size.

use std::hint::black_box;

use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{Collection, GraphicsSet, Level, LevelNumber, Recording};
use lasertank::rules::{Game, Key, Replay, Size};
use lasertank::session::{FastForward, Session};
use lasertank_corpus::bench::{milliseconds, report, time};

const UNDOS: usize = 1000;

fn main() {
    let file = lasertank_corpus::read("corpus/collections/LaserTank.lvl");
    for copies in [1, 10] {
        collection(&file.repeat(copies));
    }
    let levels = Collection::read(&file).unwrap();
    graphics(levels.get(LevelNumber::FIRST).unwrap());
    for keys in [Recording::MAX_KEYS / 10, Recording::MAX_KEYS] {
        long_game(keys);
    }
}

fn collection(file: &[u8]) {
    let levels = Collection::read(file).unwrap();
    let name = |action| format!("{} levels: {action}", levels.len());
    time(&name("read"), || Collection::read(black_box(file)));
    time(&name("write"), || levels.to_bytes());
}

fn graphics(level: &Level) {
    let file = include_bytes!("../../shell/assets/Standard.ltg");
    time("Read a graphics set", || GraphicsSet::read(black_box(file)));
    let (set, game) = (GraphicsSet::read(file).unwrap(), Game::new(&level.layout()));
    for size in CellSize::ALL {
        let name = |action| format!("{} pixels a cell: {action}", size.pixels());
        time(&name("prepare the set"), || Sprites::new(&set, size));
        report(&name("paint a whole board"), || {
            let mut painter = Painter::new(Sprites::new(&set, size), Size::CLASSIC);
            milliseconds(|| black_box(&mut painter).paint(&game, Frame::default(), false))
        });
    }
}

fn long_game(length: usize) {
    let name = |action: &str| format!("{length} keys: {action}");
    let keys = "FRRLL".chars().filter_map(Key::from_letter).cycle();
    let keys = Vec::from_iter(keys.take(length));
    let start = Game::new(&Level::default().layout());
    let played = || {
        let mut forward = FastForward::new(Session::new(start), keys.clone());
        forward.run(u64::MAX);
        assert_eq!(forward.keys_left(), 0);
        forward.into_session()
    };
    time(&name("replay"), || {
        Replay::new(black_box(start), &keys).run(u64::MAX)
    });
    time(&name("play into a session"), played);
    let journal = played().journal().to_vec();
    time(&name("resume from the journal"), || {
        let mut session = Session::from_journal(start, &journal, 0);
        arrive(&mut session);
        session
    });
    for undos in [1, UNDOS] {
        report(&name(&format!("undo {undos}")), || {
            let mut session = played();
            milliseconds(|| {
                for _ in 0..undos {
                    session.undo();
                    arrive(&mut session);
                }
            })
        });
    }
}

fn arrive(session: &mut Session) {
    while session.is_seeking() {
        session.tick(&mut ()).unwrap();
    }
}
