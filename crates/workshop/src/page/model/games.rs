//! A level's list of games, and what each of them comes to.

use std::cell::OnceCell;
use std::rc::Rc;

use lasertank::rules::{Outcome, Replay, Ruleset, Score, Verdict};
use lasertank_store::games::{Board, Game, Origin};

use crate::level::Level;
use crate::rules::Workshop;

/// What a replay may cost, in the units of [`Ruleset::tick_cost`]. It is beyond real games.
const REPLAY_BUDGET: u64 = 40_000_000;

/// Where a game is kept.
#[derive(Clone, PartialEq, Eq)]
pub enum Home {
    /// In the store, under that board.
    Board(Board),
    /// In the level, as the replay of that index.
    Level(usize),
}

/// How a game's keys end, and at what score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` if it takes too long to find out.
    pub verdict: Option<Verdict>,
    pub score: Score,
}

impl Ending {
    pub fn winning_score(self) -> Option<Score> {
        (self.verdict == Some(Verdict::Ended(Outcome::Won))).then_some(self.score)
    }
}

/// A row of the list.
pub struct Entry {
    pub game: Game,
    pub home: Home,
    /// Found when it is first wanted, so that a long list costs only the rows in view.
    ending: OnceCell<Ending>,
}

impl Entry {
    fn new(game: Game, home: Home) -> Rc<Self> {
        let ending = OnceCell::new();
        Rc::new(Self { game, home, ending })
    }
}

/// The games of one level.
pub struct Games {
    level: Level,
    /// The latest first.
    stored: Vec<Rc<Entry>>,
    replays: Vec<Rc<Entry>>,
    best: Option<Rc<Entry>>,
    /// Grows with each change.
    pub version: u64,
}

impl Games {
    /// The level's own replays, and the games that are `stored` under its boards.
    pub fn new(level: &Level, stored: Vec<(Board, Game)>) -> Self {
        let entry = |(board, game)| Entry::new(game, Home::Board(board));
        let mut games = Self {
            level: level.clone(),
            stored: stored.into_iter().map(entry).collect(),
            replays: Vec::new(),
            best: None,
            version: 0,
        };
        games.use_replays_of(level);
        games.find_best();
        games
    }

    pub fn use_replays_of(&mut self, level: &Level) {
        let entry = |(index, replay): (usize, &crate::level::Replay)| {
            let mut game = Game::new(&Vec::from_iter(replay.keys.keys()), Origin::BuiltIn);
            game.name = Some(replay.name.clone()).filter(|name| !tells_outcome(name));
            Entry::new(game, Home::Level(index))
        };
        self.replays = level.replays.iter().enumerate().map(entry).collect();
        self.version += 1;
    }

    /// The best win, the level's replays, and then the rest with the latest first.
    pub fn rows(&self) -> Vec<Rc<Entry>> {
        let others = self.stored.iter().filter(|entry| !self.is_best(entry));
        let rows = self.best.iter().chain(&self.replays).chain(others);
        rows.cloned().collect()
    }

    pub fn stored(&self) -> impl Iterator<Item = &Game> {
        self.stored.iter().map(|entry| &entry.game)
    }

    pub fn is_best(&self, entry: &Entry) -> bool {
        (self.best.as_deref()).is_some_and(|best| std::ptr::eq(best, entry))
    }

    /// The player's best win.
    pub fn best(&self) -> Option<&Entry> {
        self.best.as_deref()
    }

    /// Replays the game on the level as it stands.
    pub fn ending(&self, entry: &Entry) -> Ending {
        *entry.ending.get_or_init(|| match &entry.game.best {
            // It was won on this very board.
            Some(best) => Ending {
                verdict: Some(Verdict::Ended(Outcome::Won)),
                score: best.score(),
            },
            None => replay(&self.level, &entry.game),
        })
    }

    /// Of the `entries` that win, the first with the best score.
    fn best_of<'a>(
        &self,
        entries: impl Iterator<Item = &'a Rc<Entry>>,
    ) -> Option<(Score, &'a Rc<Entry>)> {
        let wins = entries.filter_map(|it| Some((self.ending(it).winning_score()?, it)));
        wins.min_by_key(|(score, entry)| (*score, entry.game.key_codes.len()))
    }

    /// The best of the level's own replays that win, with its score, which is the level's par.
    pub fn solution(&self) -> Option<(Score, &Rc<Entry>)> {
        self.best_of(self.replays.iter())
    }

    /// The best win by a person, and the solver's, as far as there are any.
    pub fn best_wins(&self) -> Vec<Game> {
        let best = |is_solvers: bool| {
            let all = self.stored.iter().chain(&self.replays);
            self.best_of(all.filter(|it| (it.game.origin == Origin::Solver) == is_solvers))
        };
        let wins = [false, true].into_iter().filter_map(best);
        wins.map(|(_, entry)| entry.game.clone()).collect()
    }

    fn find_best(&mut self) {
        let wins = self.stored.iter().rev();
        let best = self.best_of(wins.filter(|entry| entry.game.is_players_win()));
        self.best = best.map(|(_, entry)| entry.clone());
    }

    /// Keeps the list as the store does, without reading that again.
    pub fn add(&mut self, board: &Board, game: &Game) {
        let is_known = |known: &Game| known.is_same(game) && (known.is_win() || !game.is_win());
        let covers = |known: &Game| game.is_start_of(known) || is_known(known);
        if game.key_codes.is_empty() || self.stored().any(covers) {
            return;
        }
        let name = self
            .stored()
            .find(|known| known.is_same(game))
            .and_then(|it| it.name.clone());
        self.stored
            .retain(|known| !known.game.is_start_of(game) && !known.game.is_same(game));
        let entry = Entry::new(
            Game {
                name,
                ..game.clone()
            },
            Home::Board(board.clone()),
        );
        self.stored.insert(0, entry);
        if game.is_players_win() {
            self.find_best();
        }
        self.version += 1;
    }

    /// What the player calls a game, or else what it is to them.
    pub fn title(&self, entry: &Entry) -> String {
        let is_attempt = |game: &&Game| game.origin == Origin::Played && !game.is_win();
        let attempt = || {
            self.stored()
                .filter(is_attempt)
                .find(|it| it.name.is_none())
        };
        let kind = match &entry.game.origin {
            Origin::Played if self.is_best(entry) => "Your best",
            Origin::Played if entry.game.is_win() => "Your win",
            Origin::Played if attempt().is_some_and(|it| std::ptr::eq(it, &entry.game)) => {
                "Attempt"
            }
            Origin::Played => "Branch",
            Origin::Imported(_) => "Recording",
            Origin::BuiltIn if matches!(entry.home, Home::Level(_)) => "Replay",
            Origin::BuiltIn => "From a solution",
            Origin::Solver => "Solver's route",
        };
        match &entry.game.name {
            Some(name) if self.is_best(entry) => format!("{kind}: {name}"),
            Some(name) => name.clone(),
            None => kind.into(),
        }
    }
}

/// What a game's keys come to on a level.
pub fn replay(level: &Level, game: &Game) -> Ending {
    let (start, keys) = (Workshop::start(level), game.keys());
    let most_ticks = REPLAY_BUDGET / u64::from(Workshop::tick_cost(&start));
    let mut replay = Replay::new(start, &keys);
    Ending {
        verdict: replay.run(most_ticks),
        score: replay.game().score(),
    }
}

/// Earlier releases named a replay like "12 keys, won", which a changed board makes untrue.
fn tells_outcome(name: &str) -> bool {
    let parts = name.split_once(" keys, ");
    parts.is_some_and(|(count, word)| count.parse::<u32>().is_ok() && !word.contains(' '))
}
