//! Finding the level that a recording plays. It gives only a name and a number, and real
//! collections repeat both, so it is replayed on each level of that name.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lasertank::formats::{BoardId, Level, LevelNumber, Recording};
use lasertank::rules::{Game, Key, Outcome, Replay, Score, Verdict};

use crate::backend::{Backend, Result, StoreError};
use crate::collection::OpenCollection;
use crate::files::{FileId, Kind};
use crate::names::family;
use crate::order;
use crate::store::Store;

/// For one replay. The longest rides of real levels reach ten million.
pub(super) const MOST_TICKS: u64 = 12_000_000;
/// For all the replays of one recording.
pub(super) const MOST_TICKS_IN_ALL: u64 = 2 * MOST_TICKS;
/// What setting up a board is counted as.
const TICKS_TO_START: u64 = 200;

/// How far some keys get on a board.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// Their score, if they win.
    pub win: Option<Score>,
    pub keys_taken: usize,
}

impl Reach {
    fn rank(self) -> (bool, usize) {
        (self.win.is_some(), self.keys_taken)
    }
}

/// The ticks that are left for replays, so that no file can hang the page.
pub(super) struct TickBudget(pub u64);

impl TickBudget {
    /// `None` once it is used up.
    pub fn replay(&mut self, level: &Level, keys: &[Key]) -> Option<Reach> {
        self.0 = self.0.checked_sub(TICKS_TO_START)?;
        let mut replay = Replay::new(Game::new(&level.layout()), keys);
        let has_won = replay.run(self.0.min(MOST_TICKS)) == Some(Verdict::Ended(Outcome::Won));
        self.0 -= replay.ticks();
        Some(Reach {
            win: has_won.then(|| replay.game().score()),
            keys_taken: keys.len() - replay.keys_left().len(),
        })
    }
}

/// A level that a recording may play.
pub(super) struct Candidate {
    pub collection: Rc<OpenCollection>,
    pub number: LevelNumber,
    pub board: BoardId,
    /// The [`family`] of the collection's name.
    family: String,
}

/// The levels that have certain names.
pub(super) struct Candidates(BTreeMap<Vec<u8>, Vec<Candidate>>);

impl Candidates {
    /// None yet, for the names that these recordings give.
    pub fn for_recordings<'a>(recordings: impl IntoIterator<Item = &'a Recording>) -> Self {
        let entry = |recording: &Recording| (recording.level_name.bytes().to_vec(), Vec::new());
        Self(order::gather(recordings.into_iter().map(entry)))
    }

    fn add(&mut self, collection: &Rc<OpenCollection>) {
        let family = family(&collection.file.name);
        for (number, level) in collection.levels.iter() {
            if let Some(candidates) = self.0.get_mut(level.name.bytes())
                && let Some(board) = collection.board(number)
            {
                candidates.push(Candidate {
                    collection: collection.clone(),
                    number,
                    board,
                    family: family.clone(),
                });
            }
        }
    }

    pub fn of(&self, recording: &Recording) -> &[Candidate] {
        let candidates = self.0.get(recording.level_name.bytes());
        candidates.map_or(&[], Vec::as_slice)
    }

    /// The level on which a recording wins, or else plays furthest. Among equals it is one in the
    /// collection that the file is named after, then one with the recording's number, then the
    /// first in the order of `tie_break`.
    pub fn best<K: Ord>(
        &self,
        file_name: &str,
        recording: &Recording,
        tie_break: impl Fn(&Candidate) -> K,
    ) -> Option<(&Candidate, Reach)> {
        let (mut candidates, family) = (Vec::from_iter(self.of(recording)), family(file_name));
        order::sort_by_key(&mut candidates, |it| {
            let has_number = it.number.get() == recording.level_number;
            (it.family != family, !has_number, tie_break(it))
        });
        let (mut budget, mut tried) = (TickBudget(MOST_TICKS_IN_ALL), BTreeSet::new());
        let mut best: Option<(&Candidate, Reach)> = None;
        for candidate in candidates.into_iter().filter(|it| tried.insert(it.board)) {
            let level = candidate.collection.levels.get(candidate.number)?;
            let Some(reach) = budget.replay(level, &recording.keys) else {
                break;
            };
            if best.is_none_or(|(_, known)| reach.rank() > known.rank()) {
                best = Some((candidate, reach));
            }
            if reach.rank() == (true, recording.keys.len()) {
                break;
            }
        }
        best
    }
}

/// The level of one collection that suits a recording best.
pub fn level_in(collection: &Rc<OpenCollection>, recording: &Recording) -> Option<LevelNumber> {
    let mut candidates = Candidates::for_recordings([recording]);
    candidates.add(collection);
    let (best, _) = candidates.best("", recording, |_| ())?;
    Some(best.number)
}

impl<B: Backend> Store<B> {
    /// Adds those in every collection that can be read.
    pub(super) async fn find_candidates(&self, candidates: &mut Candidates) -> Result<()> {
        for file in self.files(&[Kind::Levels]).await?.all() {
            match self.collection(&file.id()).await {
                Ok(collection) => candidates.add(&collection),
                Err(StoreError::Gone | StoreError::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Finds a recording's level among all of its name: the one on which it wins, or else plays
    /// furthest. Among equals the file's name decides, then the number, then the `open` collection.
    pub async fn find_level(
        &self,
        file_name: &str,
        recording: &Recording,
        open: Option<&FileId>,
    ) -> Result<Option<(Rc<OpenCollection>, LevelNumber)>> {
        let mut candidates = Candidates::for_recordings([recording]);
        self.find_candidates(&mut candidates).await?;
        let best = candidates.best(file_name, recording, |it| Some(&it.collection.id) != open);
        Ok(best.map(|(it, _)| (it.collection.clone(), it.number)))
    }
}
