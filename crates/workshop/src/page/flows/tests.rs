//! Playing, watching, branching and reloading, on a store in memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use futures_executor::block_on;
use lasertank::editor::Document;
use lasertank::formats::KeyText;
use lasertank::rules::{Direction, Key, Pos, Tile};
use lasertank::session::Click;
use lasertank_store::backend::{Commit, Span, Write};
use lasertank_store::games::{Bookmark, Game, Origin};
use lasertank_store::{Backend, Bytes, Result, Store};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::stored_games;
use crate::level::{Brush, Level};
use crate::page::model::play::Play;
use crate::page::model::source::Original;

#[derive(Default)]
struct Memory {
    records: RefCell<BTreeMap<String, Bytes>>,
    clock: Cell<u64>,
}

impl Backend for Memory {
    async fn read(&self, spans: &[Span]) -> Result<Vec<(String, Bytes)>> {
        let mut records = self.records.borrow().clone();
        records.retain(|key, _| spans.iter().any(|span| span.contains(key)));
        Ok(records.into_iter().collect())
    }

    async fn commit(&self, writes: &[Write]) -> Result<Commit> {
        let mut records = self.records.borrow_mut();
        if (writes.iter()).any(|it| records.get(&it.key) != it.expected.as_ref()) {
            return Ok(Commit::Conflict);
        }
        for Write { key, value, .. } in writes {
            match value {
                Some(value) => records.insert(key.clone(), value.clone()),
                None => records.remove(key),
            };
        }
        Ok(Commit::Done)
    }

    fn now(&self) -> u64 {
        self.clock.replace(self.clock.get() + 1)
    }

    fn random(&self) -> u64 {
        0
    }
}

const WATER: Pos = Pos::new(8, 15);
const DOWN: Key = Key::Arrow(Direction::South);
/// Without Fire and Down, by which the games of [`others`] are known.
const OWN_KEYS: [&str; 5] = ["U", "U", "L", "R", "W"];

/// `U2` wins it.
fn level() -> Level {
    let mut level = Level::default();
    level.paint(Pos::new(7, 13), Brush::Tile(Tile::Flag));
    level.paint(WATER, Brush::Tile(Tile::Water));
    level
}

fn keys(text: &str) -> Vec<Key> {
    text.parse::<KeyText>().unwrap().keys().collect()
}

/// Wins that are not the player's. Those that can never become so begin with Fire. The recording
/// ends with Down.
fn others() -> [Game; 3] {
    [
        Game::new(&keys("F U2"), Origin::BuiltIn),
        Game::new(&keys("F2 U2"), Origin::Solver),
        Game::new(&keys("L2 U4 R2 D2"), Origin::Imported("Ann".into())),
    ]
}

#[derive(Clone, Debug)]
enum Step {
    Press(&'static str),
    Click(Pos),
    TypeAnew(Vec<&'static str>),
    TypeMore(&'static str),
    TypeFewer(usize),
    Undo,
    Redo,
    Wind(usize),
    PlayTape,
    Watch(usize),
    Open(usize),
    Name(usize),
    Delete(usize),
    GoBack,
    Reload,
    NewTab,
}

fn step() -> impl Strategy<Value = Step> {
    let key = || proptest::sample::select(&OWN_KEYS[..]);
    prop_oneof![
        8 => key().prop_map(Step::Press),
        1 => proptest::sample::select(vec![WATER, Pos::new(7, 14)]).prop_map(Step::Click),
        1 => prop::collection::vec(key(), 0..5).prop_map(Step::TypeAnew),
        2 => key().prop_map(Step::TypeMore),
        1 => (0..12usize).prop_map(Step::TypeFewer),
        3 => proptest::sample::select(vec![Step::Undo, Step::Redo, Step::PlayTape]),
        3 => (0..12usize).prop_map(Step::Wind),
        3 => (0..3usize).prop_map(Step::Watch),
        2 => any::<usize>().prop_map(Step::Open),
        1 => any::<usize>().prop_map(Step::Name),
        1 => any::<usize>().prop_map(Step::Delete),
        3 => proptest::sample::select(vec![Step::GoBack, Step::Reload, Step::NewTab]),
    ]
}

/// What the flows do, without their dialogs.
struct Page {
    store: Store<Memory>,
    play: Play,
    /// The tab's notes of its game, and of the one that it has left.
    notes: [Option<Bookmark>; 2],
    /// Every game that has been on the tape as the player's, and not been deleted.
    played: Vec<Game>,
}

impl Page {
    fn new() -> Self {
        Self {
            store: Store::new(Memory::default()),
            play: Play::new(&level(), Original::default().board_of(&level())),
            notes: [None, None],
            played: Vec::new(),
        }
    }

    fn read(&self) -> stored_games::StoredGames {
        block_on(stored_games::read(&self.store, &self.play.boards())).unwrap()
    }

    fn store_changes(&mut self) {
        let Self { store, play, .. } = self;
        if play.origin == Origin::Played && !play.is_watching {
            (self.played).push(Game::new(play.tape.keys(), Origin::Played));
        }
        if let Some(mut progress) = play.take_progress("Me", store.backend().now()) {
            self.notes = [Some(progress.bookmark()), progress.left.clone()];
            if let Some(win) = progress.win.take() {
                block_on(store.add_game(&play.board, win));
            }
            block_on(stored_games::write(store, &play.board, progress)).unwrap();
        }
    }

    fn reload(&mut self) {
        let (stored, [own, left]) = (self.read(), self.notes.clone());
        self.play = Play::new(&level(), self.play.board.clone());
        self.play.use_list(stored.games);
        (self.play).resume(own.into_iter().chain(stored.bookmarks).collect(), left);
    }

    fn row(&self, index: usize) -> Option<Game> {
        let rows = self.play.games.rows();
        Some(rows[index.checked_rem(rows.len())?].game.clone())
    }

    fn take(&mut self, step: Step) -> Option<()> {
        let (play, board) = (&mut self.play, Original::default().board_of(&level()));
        let shown = play.tape.keys().to_vec();
        match step {
            Step::Press(key) => play.press(keys(key)[0], false),
            Step::Click(cell) => play.click(Click::Drive(cell)),
            Step::TypeAnew(text) => play.play_text(&text.concat().parse().unwrap()),
            Step::TypeMore(key) => play.play_text(&shown.into_iter().chain(keys(key)).collect()),
            Step::TypeFewer(count) => play.play_text(&shown.into_iter().take(count).collect()),
            Step::Undo => play.tape.undo(),
            Step::Redo => play.tape.redo(),
            Step::Wind(position) => play.tape.wind_to(position),
            Step::PlayTape => play.tape.play(),
            Step::GoBack => play.go_back(),
            Step::Watch(index) => play.watch(&others()[index]),
            Step::Open(index) => {
                let game = self.row(index)?;
                self.play.open(&game);
            }
            Step::Name(index) => {
                let (name, game) = (Some("Line".into()), self.row(index)?);
                block_on(self.store.name_game(&board, &Game { name, ..game })).unwrap();
                self.play.use_list(self.read().games);
            }
            Step::Delete(index) => {
                let game = self.row(index)?;
                block_on(self.store.delete_game(&board, &game)).unwrap();
                self.played.retain(|played| !played.is_start_of(&game));
                self.play.forget(&game);
                self.store_changes();
                self.play.use_list(self.read().games);
            }
            Step::Reload => self.reload(),
            Step::NewTab => {
                self.notes = [None, None];
                self.reload();
            }
        }
        Some(())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(400) })]

    /// After each step the clock runs for some ticks, so that the next may come in mid-play.
    #[test]
    fn no_played_game_is_lost_and_no_other_is_scored(
        steps in prop::collection::vec((step(), prop_oneof![0..4u8, Just(80)]), 0..40),
    ) {
        let mut page = Page::new();
        for (step, ticks) in steps {
            page.take(step);
            page.store_changes();
            for _ in 0..ticks {
                if page.play.tape.needs_tick() {
                    page.play.tick(&mut ());
                    page.store_changes();
                }
            }
            let stored = Vec::from_iter(page.read().games.into_iter().map(|(_, game)| game));
            page.played.dedup();
            for played in page.played.iter().filter(|it| !it.key_codes.is_empty()) {
                prop_assert!(stored.iter().any(|it| played.is_start_of(it)), "lost {played:?}");
                prop_assert!(page.play.games.stored().any(|it| played.is_start_of(it)), "unlisted {played:?}");
            }
            for win in stored.iter().filter(|game| game.is_players_win()) {
                let keys = win.keys();
                prop_assert!(keys[0] != Key::Fire && keys.last() != Some(&DOWN), "scored {keys:?}");
            }
        }
    }
}
