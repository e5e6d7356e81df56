//! A desk: what one tab is in the middle of. Field numbers are the stored format.

use lasertank::formats::{Level, LevelNumber};
use lasertank::session::{Entry, Session};
use lasertank_shell::deferred;
use lasertank_shell::storage::Change;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

use super::{draft, encode, level_of};
use crate::model::{FileId, Model, Play};

pub const DESKS: &str = "desk/";

/// A journal is stored in parts of this many entries, so that a key writes only the last.
const PART: usize = 1024;

pub fn journal_prefix(id: &str) -> String {
    format!("journal/{id}/")
}

pub fn draft_key(id: &str) -> String {
    ["draft/", id].concat()
}

/// The changes that remove a desk.
pub fn removal(id: &str) -> Vec<Change> {
    vec![
        Change::Delete([DESKS, id].concat()),
        Change::DeleteAll(journal_prefix(id)),
        Change::Delete(draft_key(id)),
    ]
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct Desk {
    /// Milliseconds since 1970.
    #[n(0)]
    pub changed: u64,
    #[n(1)]
    pub link: String,
    #[n(2)]
    pub link_graphics: Option<FileId>,
    #[n(3)]
    pub collection: FileId,
    #[n(4)]
    pub attempt: Option<Attempt>,
    #[n(5)]
    pub is_editing: bool,
    /// The name of the draft, if it has changes that are not saved.
    #[n(6)]
    pub unsaved_draft: Option<String>,
    #[n(7)]
    pub collection_name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct Attempt {
    #[n(0)]
    pub number: u16,
    #[cbor(n(1), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub level: Vec<u8>,
    /// How many full parts of the journal are stored under keys of their own.
    #[n(2)]
    pub parts: u32,
    #[cbor(n(3), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub last_part: Vec<u8>,
    #[n(4)]
    pub ticks_since_key: u64,
    #[n(5)]
    pub is_recording: bool,
    #[n(6)]
    pub is_victory_due: bool,
    #[n(7)]
    pub is_test: bool,
    #[n(8)]
    pub are_initials_due: bool,
}

/// A playback is someone else's play, so none of it is kept.
fn own_journal(play: &Play) -> &[Entry] {
    if play.playback.is_some() {
        &[]
    } else {
        play.session.journal()
    }
}

impl Desk {
    pub fn of(model: &Model) -> Self {
        Self {
            changed: 0,
            link: model.link.clone(),
            link_graphics: model.link_graphics.clone(),
            collection: model.collection.id.clone(),
            attempt: model.play.as_ref().map(Attempt::of),
            is_editing: model.is_editing,
            collection_name: model.collection.file.name.clone(),
            unsaved_draft: model.bench.unsaved_draft().map(|draft| draft.name.clone()),
        }
    }

    /// Whether it holds anything that the player would miss.
    pub fn has_work(&self) -> bool {
        self.unsaved_draft.is_some()
            || self
                .attempt
                .as_ref()
                .is_some_and(|attempt| attempt.parts > 0 || !attempt.last_part.is_empty())
    }
}

impl Attempt {
    fn of(play: &Play) -> Self {
        let journal = own_journal(play);
        let parts = journal.len() / PART;
        Self {
            number: play.number.get(),
            level: play.level.to_bytes().to_vec(),
            parts: parts as u32,
            last_part: Entry::encode(&journal[parts * PART..]),
            ticks_since_key: if journal.is_empty() {
                0
            } else {
                play.session.ticks_since_key()
            },
            is_recording: play.is_recording,
            is_victory_due: play.is_victory_due,
            is_test: play.is_test,
            are_initials_due: play.are_initials_due,
        }
    }

    pub fn level(&self) -> Option<Level> {
        level_of(&self.level)
    }

    /// The attempt again, from the stored parts of its journal. `None` if it is damaged.
    pub fn resume(&self, parts: &[(String, Vec<u8>)]) -> Option<Play> {
        let mut journal = Vec::new();
        for (_, part) in parts.get(..self.parts as usize)? {
            journal.append(&mut Entry::decode(part)?);
        }
        journal.append(&mut Entry::decode(&self.last_part)?);
        let mut play = Play::new(
            LevelNumber::new(self.number)?,
            self.level()?,
            self.is_recording,
        );
        play.session = Session::from_journal(play.start(), &journal, self.ticks_since_key);
        (play.is_victory_due, play.is_test) = (self.is_victory_due, self.is_test);
        play.are_initials_due = self.are_initials_due;
        Some(play)
    }
}

/// Works out what a tab has to write to keep its desk up to date.
#[derive(Default)]
pub struct DeskWriter {
    pub id: String,
    written: Option<Desk>,
    /// The attempt whose journal is stored, and how many of its parts.
    stored_parts: Option<(u32, usize)>,
    /// The version of the draft when it was last looked at, and whether that is stored.
    draft: (u32, bool),
}

impl DeskWriter {
    /// A writer that has nothing to write until the model changes.
    pub fn new(id: String, model: &Model) -> Self {
        Self {
            id,
            written: Some(Desk::of(model)),
            stored_parts: None,
            draft: (model.bench.version, false),
        }
    }

    /// Has the next write be whole, whether or not anything has changed.
    pub fn start_over(&mut self) {
        (self.written, self.stored_parts, self.draft.1) = (None, None, false);
    }

    pub fn changes(&mut self, model: &Model, now: u64) -> Vec<Change> {
        let desk = Desk::of(model);
        if self.written.as_ref() == Some(&desk) && self.draft.0 == model.bench.version {
            return Vec::new();
        }
        let (mut changes, prefix) = (Vec::new(), journal_prefix(&self.id));
        let stored = self
            .stored_parts
            .filter(|(attempt, _)| *attempt == model.attempts);
        if stored.is_none() {
            changes.push(Change::DeleteAll(prefix.clone()));
        }
        let parts = model
            .play
            .as_ref()
            .map_or(&[][..], own_journal)
            .chunks_exact(PART);
        self.stored_parts = Some((model.attempts, parts.len()));
        for (index, part) in parts.enumerate().skip(stored.map_or(0, |(_, parts)| parts)) {
            changes.push(Change::Put(
                format!("{prefix}{index:08}"),
                Entry::encode(part),
            ));
        }
        changes.push(Change::Put(
            [DESKS, &self.id].concat(),
            encode(&Desk {
                changed: now,
                ..desk.clone()
            }),
        ));
        if model.bench.version > 0 && self.draft != (model.bench.version, true) {
            changes.push(Change::Put(
                draft_key(&self.id),
                deferred::call(|| draft::to_bytes(&model.bench)),
            ));
            self.draft = (model.bench.version, true);
        }
        self.written = Some(desk);
        changes
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use lasertank::rules::Key;

    use super::*;
    use crate::store::decode;

    fn apply(store: &mut BTreeMap<String, Vec<u8>>, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Put(key, bytes) => _ = store.insert(key, bytes),
                Change::Delete(key) => _ = store.remove(&key),
                Change::DeleteAll(prefix) => store.retain(|key, _| !key.starts_with(&prefix)),
            }
        }
    }

    #[test]
    fn a_long_attempt_is_written_a_little_at_a_time_and_comes_back_whole() {
        let (mut model, mut store) = (Model::default(), BTreeMap::new());
        let mut writer = DeskWriter::new("tab".into(), &model);
        model.begin(Play::new(LevelNumber::FIRST, Level::default(), true));
        for key in "RRLL".repeat(800).chars().filter_map(Key::from_letter) {
            let play = model.play.as_mut().unwrap();
            play.session.press(key);
            play.tick();
            let changes = writer.changes(&model, 7);
            assert!(changes.len() <= 2);
            apply(&mut store, changes);
        }
        assert!(writer.changes(&model, 8).is_empty());

        let desk: Desk = decode(&store.remove("desk/tab").unwrap()).unwrap();
        let resumed = desk
            .attempt
            .unwrap()
            .resume(&Vec::from_iter(store))
            .unwrap();
        assert_eq!(
            resumed.session.journal(),
            model.play.unwrap().session.journal()
        );
        assert_eq!(
            (resumed.session.game().score().moves, resumed.is_recording),
            (1600, true)
        );
    }
}
