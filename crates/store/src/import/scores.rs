//! Taking in `.hs` and `.ghs` files, which have to find their collection.

use std::rc::Rc;

use lasertank::formats::ScoreTable;

use super::{Answer, Arrival, Plan, Question, Taken};
use crate::collection::OpenCollection;
use crate::files::{Kind, StoredFile};
use crate::names::{family, stem};
use crate::scores::{ByBoard, ImportedScores, WaitingFile};

/// On how many of the boards that both list `one` has the better score.
fn leads(one: &ByBoard, other: &ByBoard) -> usize {
    let shared = one.0.keys().filter(|&&board| other.lists(board));
    let is_better = |&&board: &&_| one.get(board).is_some_and(|it| it.beats(other.get(board)));
    shared.filter(is_better).count()
}

/// Records only improve, and collections only grow.
fn is_older(new: &ByBoard, known: &ByBoard) -> bool {
    let is_shorter = new.0.len() < known.0.len() && new.0.keys().all(|&it| known.lists(it));
    leads(new, known) < leads(known, new) || (is_shorter && leads(known, new) > 0)
}

impl Plan<'_> {
    pub(super) fn take_scores(&mut self, arrival: &Arrival) -> Taken {
        let (Arrival { file, folder, .. }, table) = (arrival, ScoreTable::read(&arrival.bytes)?);
        let named = self.collection_for(&file.name, folder);
        let Some(collection) = named.or_else(|| self.ask_for_open_collection(file)) else {
            let waiting = ImportedScores {
                rows: Vec::new(),
                waiting: vec![WaitingFile(arrival.bytes.to_vec())],
            };
            let remark = format!("Kept until {}.lvl is opened.", stem(&file.name));
            return Ok((self.merge_imported(file, waiting), remark));
        };
        let label = collection.file.label();
        Ok(match self.add_table(file.kind, &table, &collection) {
            (file, true) => (file, format!("Imported for {label}.")),
            (file, false) => {
                let remark = format!("Older than the records of {label}, which were kept.");
                (file, remark)
            }
        })
    }

    fn ask_for_open_collection(&mut self, file: &StoredFile) -> Option<Rc<OpenCollection>> {
        let is_alone = self.import.files.len() == 1;
        let open = self.import.open.as_ref().filter(|_| is_alone)?;
        let open = self.records.collection(open).ok()?;
        let answer = self.ask(Question::ScoresFor(file.name.clone(), open.file.clone()));
        (answer == Answer::Yes).then_some(open)
    }

    /// The collection that a score file is named after. The very name counts most, then lying
    /// beside it, coming with it and being open.
    fn collection_for(&mut self, name: &str, folder: &str) -> Option<Rc<OpenCollection>> {
        let (wanted, exact) = (family(name), stem(name).to_lowercase());
        let is_inexact = |other: &str| stem(other).to_lowercase() != exact;
        let arrived = (self.collections.iter())
            .filter(|it| family(&it.name) == wanted)
            .min_by_key(|it| (is_inexact(&it.name), it.folder != folder));
        let index = match arrived {
            Some(it) if !is_inexact(&it.name) => return Some(it.collection.clone()),
            _ => self.records.file_index(&[Kind::Levels]),
        };
        let stored = (index.all().iter())
            .filter(|it| family(&it.name) == wanted)
            .min_by_key(|it| (is_inexact(&it.name), Some(it.id()) != self.import.open))
            .filter(|it| arrived.is_none() || !is_inexact(&it.name));
        let stored = stored.and_then(|it| self.records.collection(&it.id()).ok());
        stored.or(arrived.map(|it| it.collection.clone()))
    }

    /// Keeps the best row for each board, and says whether the table counted in full.
    ///
    /// Older world records only fill gaps: where a level has been replaced since, their row
    /// belongs to another board, and could pass for a better record.
    fn add_table(
        &mut self,
        kind: Kind,
        table: &ScoreTable,
        collection: &OpenCollection,
    ) -> (StoredFile, bool) {
        let (file, mut known) = (collection.file.sibling(kind), ByBoard::default());
        known.offer_rows(&self.records.imported_scores(&file).rows);
        let mut new = ByBoard::of_table(table, collection);
        let counts_in_full = kind != Kind::WorldRecords || !is_older(&new, &known);
        new.0
            .retain(|&it, _| counts_in_full || known.get(it).is_none());
        let addition = ImportedScores {
            rows: new.to_rows(),
            waiting: Vec::new(),
        };
        (self.merge_imported(&file, addition), counts_in_full)
    }

    pub(super) fn merge_imported(&mut self, file: &StoredFile, new: ImportedScores) -> StoredFile {
        let (mut scores, mut rows) = (self.records.imported_scores(file), ByBoard::default());
        rows.offer_rows(&scores.rows);
        rows.offer_rows(&new.rows);
        scores.rows = rows.to_rows();
        for waiting in new.waiting {
            if !scores.waiting.contains(&waiting) {
                scores.waiting.push(waiting);
            }
        }
        self.records.put_imported(file, &scores)
    }

    /// A file that does not read as scores goes on waiting, so that it can still be exported.
    pub(super) fn give_waiting_scores_their_levels(&mut self) {
        let index = self.records.file_index(&Kind::SCORES);
        for file in index.all().iter().filter(|file| !file.title.is_empty()) {
            let Some(collection) = self.collection_for(&file.name, "") else {
                continue;
            };
            let (mut scores, mut tables) = (self.records.imported_scores(file), Vec::new());
            let mut read = |it: &WaitingFile| ScoreTable::read(&it.0).map(|it| tables.push(it));
            scores.waiting.retain(|waiting| read(waiting).is_err());
            match scores == ImportedScores::default() {
                true => self.records.delete_file(&file.id()),
                false => _ = self.records.put_imported(file, &scores),
            }
            for table in tables {
                self.add_table(file.kind, &table, &collection);
            }
        }
    }
}
