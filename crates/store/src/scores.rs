//! Best scores and world records. They belong to boards, so they follow a level that moves.

use std::collections::BTreeMap;

use lasertank::formats::{BoardId, LevelNumber, ScoreEntry, ScoreTable, Text};
use lasertank::rules::Score;
use minicbor::{Decode, Encode};
use serde::Deserialize;

use crate::backend::{Backend, Result, Span, StoreError};
use crate::collection::OpenCollection;
use crate::files::{CONTENT, Kind, StoredFile};
use crate::games::{Board, SCORES};
use crate::order;
use crate::records::{Records, encode};
use crate::store::Store;

const BUILT_IN_RECORDS: &[u8] = include_bytes!("../builtin/FirstSteps.ghs");
const WAITING_TITLE: &str = "waits for its levels";

/// A score with the initials of whoever made it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Best {
    #[n(0)]
    pub moves: u32,
    #[n(1)]
    pub shots: u32,
    #[n(2)]
    pub initials: String,
}

impl Best {
    /// That score under those initials.
    pub fn new(Score { moves, shots }: Score, initials: String) -> Self {
        Self {
            moves,
            shots,
            initials,
        }
    }

    /// Its moves and shots.
    pub fn score(&self) -> Score {
        Score {
            moves: self.moves,
            shots: self.shots,
        }
    }

    /// Whether it is better than `other`. Anything beats no score; a tie beats nothing.
    pub fn beats(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| self.score() < other.score())
    }
}

/// What has been imported from the `.hs` or `.ghs` files of one collection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, Deserialize)]
pub struct ImportedScores {
    #[n(0)]
    pub(crate) rows: Vec<ImportedRow>,
    /// Whole files whose collection has not been opened yet.
    #[n(1)]
    pub(crate) waiting: Vec<WaitingFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
#[cbor(transparent)]
pub(crate) struct WaitingFile(
    #[cbor(n(0), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub Vec<u8>,
);

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
pub(crate) struct ImportedRow {
    #[cbor(n(0), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    board: [u8; 32],
    /// `None` where the file calls the level unsolved.
    #[n(1)]
    best: Option<Best>,
}

/// The best of the scores offered for each board.
#[derive(Default)]
pub struct ByBoard(pub(crate) BTreeMap<BoardId, Option<Best>>);

impl ByBoard {
    /// A score file's rows, each tied to the board at its position.
    pub fn of_table(table: &ScoreTable, collection: &OpenCollection) -> Self {
        let mut scores = Self::default();
        for (number, board) in collection
            .numbers()
            .zip(collection.boards())
            .take(table.len())
        {
            let entry = table.get(number);
            let best = entry.map(|entry| Best::new(entry.score, entry.initials.to_string()));
            scores.offer(board, best);
        }
        scores
    }

    /// Keeps a score if it is the best so far. `None` only lists the board.
    pub fn offer(&mut self, board: BoardId, best: Option<Best>) {
        let known = self.0.entry(board).or_default();
        if best.as_ref().is_some_and(|best| best.beats(known.as_ref())) {
            *known = best;
        }
    }

    pub(crate) fn offer_rows(&mut self, rows: &[ImportedRow]) {
        for row in rows {
            self.offer(BoardId(row.board), row.best.clone());
        }
    }

    pub(crate) fn to_rows(&self) -> Vec<ImportedRow> {
        let row = |(board, best): (&BoardId, &Option<Best>)| ImportedRow {
            board: board.0,
            best: best.clone(),
        };
        self.0.iter().map(row).collect()
    }

    /// Takes what `newer` has for one board, even if that is worse or nothing.
    pub fn replace(&mut self, board: BoardId, newer: &Self) {
        self.0.insert(board, newer.get(board).cloned());
    }

    /// A board's best.
    pub fn get(&self, board: BoardId) -> Option<&Best> {
        self.0.get(&board)?.as_ref()
    }

    /// Whether the board has a row, be it an unsolved one.
    pub fn lists(&self, board: BoardId) -> bool {
        self.0.contains_key(&board)
    }
}

/// All scores. Imported ones are kept apart, so that they never displace played keys.
#[derive(Default)]
pub struct ScoreBook {
    /// The wins played on either page.
    pub played: ByBoard,
    /// From `.hs` files.
    pub imported: ByBoard,
    /// From `.ghs` files, and the built-in levels' records.
    pub world: ByBoard,
}

impl ScoreBook {
    /// The better of the played and the imported score.
    pub fn personal_best(&self, board: BoardId) -> Option<&Best> {
        let (played, imported) = (self.played.get(board), self.imported.get(board));
        imported.filter(|it| it.beats(played)).or(played)
    }

    /// Whether the player has done better than a world-record list that has this board.
    pub fn beats_world(&self, board: BoardId) -> bool {
        let beats = |best: &Best| best.beats(self.world.get(board));
        self.world.lists(board) && self.personal_best(board).is_some_and(beats)
    }

    pub(crate) fn spans() -> Vec<Span> {
        let imported = Kind::SCORES.into_iter().flat_map(Kind::spans);
        imported.chain([Span::Under(SCORES.into())]).collect()
    }
}

/// Scores as a file of the original's.
pub struct ScoreExport {
    /// By the levels' positions.
    pub table: ScoreTable,
    /// The levels whose score the format cannot hold.
    pub left_out: Vec<LevelNumber>,
}

impl ScoreExport {
    /// The scores that `best_of` gives for a collection's boards.
    pub fn new<'a>(
        collection: &OpenCollection,
        best_of: &dyn Fn(BoardId) -> Option<&'a Best>,
    ) -> Self {
        let (mut table, mut left_out) = (ScoreTable::default(), Vec::new());
        for (number, board) in collection.numbers().zip(collection.boards()) {
            let Some(best) = best_of(board) else { continue };
            let entry = ScoreEntry {
                score: best.score(),
                initials: Text::new(&best.initials).unwrap_or_default(),
            };
            if table.set(number, &entry).is_err() {
                left_out.push(number);
            }
        }
        Self { table, left_out }
    }
}

/// What can be handed back of a stored `.hs` or `.ghs`.
pub enum ImportedExport {
    /// The files as they came, while they wait for their levels.
    Waiting(Vec<Vec<u8>>),
    /// Its scores, laid out for their collection.
    Scores(ScoreExport),
    /// Nothing, as no stored collection has its boards.
    LevelsGone,
}

impl Records {
    pub(crate) fn imported_scores(&mut self, file: &StoredFile) -> ImportedScores {
        let id = file.id();
        let scores = self.decode(&id.key(CONTENT));
        if scores.is_none() {
            self.delete_file(&id);
        }
        scores.unwrap_or_default()
    }

    pub(crate) fn put_imported(
        &mut self,
        file: &StoredFile,
        scores: &ImportedScores,
    ) -> StoredFile {
        let mut file = self.stored_file(&file.id()).unwrap_or_else(|| file.clone());
        let is_waiting = !scores.waiting.is_empty();
        file.title = if is_waiting { WAITING_TITLE } else { "" }.into();
        self.put_file(file, encode(scores))
    }

    pub(crate) fn score_book(&mut self) -> ScoreBook {
        let mut book = ScoreBook {
            played: self.played_scores(SCORES),
            ..ScoreBook::default()
        };
        if let Ok(table) = ScoreTable::read(BUILT_IN_RECORDS) {
            book.world = ByBoard::of_table(&table, &OpenCollection::built_in());
        }
        for (kind, scores) in Kind::SCORES
            .into_iter()
            .zip([&mut book.world, &mut book.imported])
        {
            for file in self.stored_files(kind) {
                let imported = self.imported_scores(&file);
                scores.offer_rows(&imported.rows);
                // An entry that had to be made anew does not say that its file waits.
                if file.title.is_empty() && !imported.waiting.is_empty() {
                    self.put_imported(&file, &imported);
                }
            }
        }
        book
    }

    pub(crate) fn played_scores(&mut self, prefix: &str) -> ByBoard {
        let mut wins = self.games_under(prefix);
        // Of equal scores the first one counts.
        order::sort_by_key(&mut wins, |(.., win)| win.date);
        let mut scores = ByBoard::default();
        for (_, board, win) in wins {
            if let Board::Classic(board) = board {
                scores.offer(board, win.best);
            }
        }
        scores
    }
}

impl<B: Backend> Store<B> {
    /// Every score and record.
    pub async fn scores(&self) -> Result<ScoreBook> {
        self.update(&ScoreBook::spans(), Records::score_book).await
    }

    /// The records and the imported scores alone, for a page that reads wins board by board.
    pub async fn scores_from_files(&self) -> Result<ScoreBook> {
        let spans = Vec::from_iter(Kind::SCORES.into_iter().flat_map(Kind::spans));
        self.update(&spans, Records::score_book).await
    }

    /// The best played score of one board, if there is one.
    pub async fn played_score(&self, board: BoardId) -> Result<ByBoard> {
        let prefix = Board::Classic(board).wins_prefix();
        let spans = [Span::Under(prefix.clone())];
        self.update(&spans, |records| records.played_scores(&prefix))
            .await
    }

    /// A stored `.hs` or `.ghs` as a file again, for whichever collection of its name has the
    /// most of its boards.
    pub async fn export_imported(&self, file: &StoredFile) -> Result<ImportedExport> {
        let read = |records: &mut Records| records.imported_scores(file);
        let imported = self.update(&file.id().spans(), read).await?;
        if !imported.waiting.is_empty() {
            let files = imported.waiting.into_iter().map(|file| file.0);
            return Ok(ImportedExport::Waiting(files.collect()));
        }
        let mut scores = ByBoard::default();
        scores.offer_rows(&imported.rows);
        let (mut best_fit, mut export) = ((0, true), ImportedExport::LevelsGone);
        let index = self.files(&[Kind::Levels]).await?;
        for levels in index.all().iter().filter(|it| it.is_sibling_of(&file.name)) {
            let collection = match self.collection(&levels.id()).await {
                Err(StoreError::Gone | StoreError::Damaged(_)) => continue,
                read => read?,
            };
            let listed = collection.boards().filter(|&it| scores.lists(it)).count();
            let fit = (listed, levels.sibling(file.kind).id() == file.id());
            if fit > best_fit {
                best_fit = fit;
                export =
                    ImportedExport::Scores(ScoreExport::new(&collection, &|it| scores.get(it)));
            }
        }
        Ok(export)
    }
}
