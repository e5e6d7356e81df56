//! The player's wins that beat the stored world records and have not been sent.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lasertank::formats::{BoardId, LevelNumber, Recording, Text};
use lasertank::rules::Key;

use super::matching::{MOST_TICKS, TickBudget};
use super::sent::{SENT, SentFile, SentZip, Signature};
use crate::backend::{Backend, Result, Span, StoreError};
use crate::collection::OpenCollection;
use crate::files::{FileId, Kind, StoredFile};
use crate::games::{Board, Game, SCORES, best_scored};
use crate::names::first_download;
use crate::order;
use crate::records::Records;
use crate::scores::{Best, ByBoard, ScoreBook};
use crate::store::Store;

/// A played win that beats a world record.
pub struct NewRecord {
    /// As the score keeper expects it, such as `Challenge-I_1837.lpb`.
    pub file_name: String,
    /// The win's score.
    pub best: Best,
    /// What it beats. `None` if the records call the level unsolved.
    pub record: Option<Best>,
    /// Where its level is.
    pub collection: Rc<OpenCollection>,
    number: LevelNumber,
    board: BoardId,
    /// It names no player yet.
    recording: Recording,
}

impl NewRecord {
    /// The name of its level.
    pub fn level_name(&self) -> String {
        self.recording.level_name.to_string()
    }

    /// Fails with the reason why it cannot be sent.
    fn replay(&mut self) -> std::result::Result<(), String> {
        let (level, keys) = (
            self.collection.levels.get(self.number),
            &mut self.recording.keys,
        );
        let reach = level.and_then(|level| TickBudget(MOST_TICKS).replay(level, keys));
        let reach = reach.filter(|reach| reach.win == Some(self.best.score()));
        keys.truncate(
            reach
                .ok_or("Replayed, it does not win with its score.")?
                .keys_taken,
        );
        self.recording
            .to_bytes()
            .map(drop)
            .map_err(|error| error.to_string())
    }

    fn to_file(&self, player: &Text<31>) -> Option<SentFile> {
        let mut recording = self.recording.clone();
        recording.player = player.clone();
        Some(SentFile {
            name: self.file_name.clone(),
            bytes: recording.to_bytes().ok()?,
            board: self.board.0,
            best: self.best.clone(),
        })
    }
}

/// What the next ZIP will hold. A win gets in only once [`Self::replay_one`] has replayed it.
#[derive(Default)]
pub struct NewRecords {
    /// The last is next.
    unchecked: Vec<NewRecord>,
    checked: Vec<NewRecord>,
    /// The name of each file that cannot go in, and why.
    pub left_out: Vec<(String, String)>,
    /// Whether any world records are stored, besides those of the built-in levels.
    pub knows_records: bool,
}

impl NewRecords {
    /// How many wins have yet to be replayed.
    pub fn left(&self) -> usize {
        self.unchecked.len()
    }

    /// Replays the next win, and takes it or leaves it out.
    pub fn replay_one(&mut self) {
        let Some(mut new) = self.unchecked.pop() else {
            return;
        };
        let is_namesake = |it: &NewRecord| it.file_name.eq_ignore_ascii_case(&new.file_name);
        let outcome = match self.checked.iter().any(is_namesake) {
            true => Err("Another collection of this name has a record on that level.".into()),
            false => new.replay(),
        };
        match outcome {
            Ok(()) => self.checked.push(new),
            Err(reason) => self.left_out.push((new.file_name, reason)),
        }
    }

    /// Those that go in, by collection and level.
    pub fn checked(&self) -> &[NewRecord] {
        &self.checked
    }

    /// The ZIP's name and files, for that month of that year.
    pub fn to_zip(&self, signature: &Signature, year: u16, month: u8) -> SentZip {
        let player = signature.player_field();
        SentZip {
            name: signature.zip_name(year, month),
            date: 0,
            files: self
                .checked
                .iter()
                .filter_map(|new| new.to_file(&player))
                .collect(),
        }
    }
}

/// A board's best win, and the record that it beats.
struct Win {
    best: Best,
    keys: Vec<Key>,
    record: Option<Best>,
}

impl Records {
    fn unsent_wins(&mut self) -> BTreeMap<BoardId, Win> {
        let (book, mut sent) = (self.score_book(), ByBoard::default());
        for file in self.sent_zips().into_iter().flat_map(|(_, zip)| zip.files) {
            sent.offer(BoardId(file.board), Some(file.best));
        }
        let built_in: BTreeSet<_> = order::gather(OpenCollection::built_in().boards());
        let mut games: BTreeMap<BoardId, Vec<Game>> = BTreeMap::new();
        for (_, board, game) in self.games_under(SCORES) {
            match board {
                Board::Classic(id) if book.world.lists(id) && !built_in.contains(&id) => {
                    games.entry(id).or_default().push(game);
                }
                _ => {}
            }
        }
        order::gather(games.into_iter().filter_map(|(board, games)| {
            let (game, record) = (best_scored(&games)?, book.world.get(board).cloned());
            let (best, keys) = (game.best.clone()?, game.keys());
            let is_new = best.beats(record.as_ref()) && best.beats(sent.get(board));
            is_new.then_some((board, Win { best, keys, record }))
        }))
    }

    /// The collections that have a `.ghs` of their own, each with that. Edited ones come last, as
    /// their levels may have other numbers than the score keeper's.
    fn collections_with_records(&mut self) -> Vec<(StoredFile, ByBoard)> {
        let mut found = Vec::new();
        for levels in self.stored_files(Kind::Levels) {
            if levels.id() != FileId::built_in()
                && let Some(file) = self.stored_file(&levels.sibling(Kind::WorldRecords).id())
            {
                let mut records = ByBoard::default();
                records.offer_rows(&self.imported_scores(&file).rows);
                found.push((levels, records));
            }
        }
        order::sort_by_key(&mut found, |(levels, _)| levels.is_edited);
        found
    }
}

impl<B: Backend> Store<B> {
    /// Finds the best played win on each board whose stored record it beats, unless one as good
    /// has been sent.
    pub async fn new_records(&self) -> Result<NewRecords> {
        let mut spans = ScoreBook::spans();
        spans.extend(Kind::Levels.index_spans());
        spans.push(Span::Under(SENT.into()));
        let read = |it: &mut Records| (it.unsent_wins(), it.collections_with_records());
        let (mut wins, collections) = self.update(&spans, read).await?;
        let mut found = NewRecords {
            knows_records: !collections.is_empty(),
            ..NewRecords::default()
        };
        for (file, records) in collections {
            if !wins.keys().any(|&board| records.lists(board)) {
                continue;
            }
            let collection = match self.collection(&file.id()).await {
                Err(StoreError::Gone) => continue,
                Err(error @ StoreError::Damaged(_)) => {
                    found.left_out.push((file.label(), error.to_string()));
                    continue;
                }
                read => read?,
            };
            let name = first_download(&file.name);
            for ((number, level), board) in collection.levels.iter().zip(collection.boards()) {
                if records.lists(board)
                    && let Some(Win { best, keys, record }) = wins.remove(&board)
                {
                    found.unchecked.push(NewRecord {
                        file_name: Recording::file_name(name, number),
                        best,
                        record,
                        collection: collection.clone(),
                        number,
                        board,
                        recording: Recording::new(number, level, Text::default(), keys),
                    });
                }
            }
        }
        found.unchecked.reverse();
        Ok(found)
    }
}
