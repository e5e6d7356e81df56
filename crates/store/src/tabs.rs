//! What each tab of the classic page is in the middle of.
//!
//! A tab writes only its own state. One that carries on from another's makes a copy, and marks
//! the original as taken, so that it no longer counts as unfinished.

use std::cell::RefCell;
use std::cmp::Reverse;

use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::Game;
use lasertank::session::{Entry, Session};
use minicbor::{Decode, Encode};
use serde::Deserialize;

use crate::backend::{Backend, Bytes, Result, Span, Write};
use crate::draft::{EditHistory, level_of};
use crate::files::{FileId, INFO, StoredFile};
use crate::games::Origin;
use crate::order;
use crate::owner::Owner;
use crate::records::{RecordMap, Records, checksum, decode, encode};
use crate::store::Store;

pub(crate) const STATES: &str = "desk/";
pub(crate) const JOURNALS: &str = "journal/";
/// How the keys of the editor's drafts begin.
pub const DRAFTS: &str = "draft/";
pub(crate) const PREFIXES: [&str; 3] = [STATES, JOURNALS, DRAFTS];

/// A journal is stored in parts of this many entries, so that a key writes only the last.
const PART: usize = 1024;
/// How many states without work are kept, for tabs that may yet be reloaded or gone back to.
const MOST_IDLE: usize = 20;

/// The part of a tab's state that is always written.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
pub struct TabState {
    /// Milliseconds since 1970. The store sets it.
    #[n(0)]
    pub changed: u64,
    /// The query and fragment of the link in the tab's address.
    #[n(1)]
    pub link: String,
    /// The graphics that the link brought.
    #[n(2)]
    pub link_graphics: Option<FileId>,
    /// The open collection.
    #[n(3)]
    pub collection: FileId,
    /// The game on screen.
    #[n(4)]
    pub attempt: Option<Attempt>,
    /// Whether the editor is open.
    #[n(5)]
    pub is_editing: bool,
    /// The name of the draft, if it has changes that are not saved.
    #[n(6)]
    pub unsaved_draft: Option<String>,
    /// The open collection's name, in case it is deleted.
    #[n(7)]
    pub collection_name: String,
    /// Whether the level is one that a link chose, and not the player.
    #[cbor(n(8), default)]
    #[serde(default)]
    pub is_linked_level: bool,
    /// What another tab has carried on with, or the player has deleted.
    #[cbor(n(9), default)]
    #[serde(skip)]
    pub taken: Parts,
}

/// A choice among the two kinds of work that a tab can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Parts {
    #[n(0)]
    pub attempt: bool,
    #[n(1)]
    pub draft: bool,
}

impl Parts {
    /// Both kinds.
    pub const ALL: Self = Self {
        attempt: true,
        draft: true,
    };
}

/// A game on the classic page, apart from its journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, Deserialize)]
#[serde(default)]
pub struct Attempt {
    #[n(0)]
    number: u16,
    #[cbor(n(1), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    level: Vec<u8>,
    /// How many full parts of the journal are stored under keys of their own.
    #[n(2)]
    parts: u32,
    #[cbor(n(3), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    last_part: Vec<u8>,
    /// With the journal, this gives the position.
    #[n(4)]
    pub ticks_since_key: u64,
    /// Whether Record Game is on.
    #[n(5)]
    pub is_recording: bool,
    /// The player has won, and the dialogs that follow have not all been answered.
    #[n(6)]
    pub is_victory_due: bool,
    /// Whether it plays the editor's draft.
    #[n(7)]
    pub is_test: bool,
    /// That win is a personal best, whose initials have not been asked for.
    #[n(8)]
    pub are_initials_due: bool,
    /// Whether it stands won.
    #[cbor(n(9), default)]
    pub is_won: bool,
    /// Whose keys they are.
    #[cbor(n(10), default)]
    #[serde(skip)]
    pub origin: Origin,
}

impl Attempt {
    /// An attempt at its own copy of a level, so that no change to the collection falsifies it.
    pub fn new(number: LevelNumber, level: &Level) -> Self {
        Self {
            number: number.get(),
            level: level.to_bytes().to_vec(),
            ..Self::default()
        }
    }

    /// Its level, with the number that it had.
    pub fn level(&self) -> Option<(LevelNumber, Level)> {
        LevelNumber::new(self.number).zip(level_of(&self.level))
    }

    /// The game that a journal leads to. It may still have to seek there.
    pub fn session(&self, level: &Level, journal: &[Entry]) -> Session {
        Session::from_journal(Game::new(&level.layout()), journal, self.ticks_since_key)
    }
}

/// All that a tab is in the middle of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tab {
    /// What is open.
    pub state: TabState,
    /// Everything done in the attempt.
    pub journal: Vec<Entry>,
    /// An [`EditHistory`] in its stored form.
    pub draft: Option<Bytes>,
}

impl Tab {
    /// Which kinds of work it holds that the player would miss.
    pub fn work(&self) -> Parts {
        let TabState { attempt, taken, .. } = &self.state;
        let is_unfinished = attempt.as_ref().is_some_and(|it| !it.is_won && !it.is_test);
        Parts {
            attempt: !taken.attempt && is_unfinished && !self.journal.is_empty(),
            draft: !taken.draft && self.state.unsaved_draft.is_some(),
        }
    }

    /// Whether the player would miss anything in it.
    pub fn has_work(&self) -> bool {
        self.work() != Parts::default()
    }

    /// A copy with only those parts, to carry on from.
    pub fn only(&self, parts: Parts) -> Self {
        let mut tab = self.clone();
        tab.state.taken = Parts::default();
        let is_test = tab.state.attempt.as_ref().is_some_and(|it| it.is_test);
        if !(if is_test { parts.draft } else { parts.attempt }) {
            tab.state.attempt = None;
            tab.journal.clear();
        }
        if !parts.draft {
            tab.state.is_editing = false;
            tab.state.unsaved_draft = None;
            tab.draft = None;
        }
        tab
    }

    pub(crate) fn to_records(&self, id: &str) -> RecordMap {
        let (mut state, mut records) = (self.state.clone(), RecordMap::new());
        if let Some(attempt) = &mut state.attempt {
            let (parts, last_part) = self.journal.as_chunks::<PART>();
            attempt.parts = parts.len() as u32;
            attempt.last_part = Entry::encode(last_part);
            for (index, part) in parts.iter().enumerate() {
                let key = format!("{JOURNALS}{id}/{index:08}");
                records.insert(key, Entry::encode(part).into());
            }
        }
        records.insert([STATES, id].concat(), encode(&state));
        records.extend(self.draft.clone().map(|it| ([DRAFTS, id].concat(), it)));
        records
    }
}

/// A tab's state as it was read.
pub struct StoredTab {
    /// What its keys share.
    pub id: String,
    /// The state.
    pub tab: Tab,
    records: RecordMap,
}

/// One tab's hold on its stored state.
#[derive(Default)]
pub struct TabWriter {
    owner: RefCell<Owner>,
    /// Only the latest state is written, however many there have been since the last write.
    wanted: RefCell<Option<Tab>>,
}

impl TabWriter {
    /// A writer for the state that this tab had before it was reloaded.
    pub fn resuming(own: &StoredTab) -> Self {
        let owner = Owner {
            id: Some(own.id.clone()),
            seen: own.records.clone(),
        };
        Self {
            owner: owner.into(),
            ..Self::default()
        }
    }

    /// What the state is stored under. It changes if another tab has changed or removed that.
    pub fn id(&self) -> Option<String> {
        self.owner.borrow().id.clone()
    }

    /// Says what [`Store::write_tab`] is to write.
    pub fn set(&self, tab: Tab) {
        self.wanted.replace(Some(tab));
    }
}

/// The state that a new tab carries on from: the latest, unless it only shows what a link chose
/// and there is one that the player chose.
pub fn latest(tabs: &[StoredTab]) -> Option<&StoredTab> {
    let open = || tabs.iter().filter(|it| it.tab.state.taken != Parts::ALL);
    let chosen = open().find(|it| !it.tab.state.is_linked_level);
    chosen.or_else(|| open().next())
}

/// The id of the tab state that a key belongs to.
pub(crate) fn id_in(key: &str) -> Option<&str> {
    let rest = PREFIXES.iter().find_map(|it| key.strip_prefix(it))?;
    rest.split('/').next()
}

fn state_in(key: &str, record: Option<&Bytes>) -> Option<TabState> {
    decode(record.filter(|_| key.starts_with(STATES))?)
}

fn unmarked(key: &str, record: &Bytes) -> Bytes {
    let taken = Parts::default();
    let state = state_in(key, Some(record));
    state.map_or(record.clone(), |state| encode(&TabState { taken, ..state }))
}

/// Whether two versions of a record hold the same, whatever is marked as taken.
pub(crate) fn is_alike(key: &str, one: Option<&Bytes>, other: Option<&Bytes>) -> bool {
    one.map(|it| unmarked(key, it)) == other.map(|it| unmarked(key, it))
}

/// A checksum that versions which are alike share.
pub(crate) fn fingerprint(key: &str, record: &Bytes) -> u64 {
    checksum(&unmarked(key, record))
}

/// If a write may make a state give up some work, a test for the writes that take it over.
pub(crate) fn work_moves_to(write: &Write) -> Option<fn(&Write) -> bool> {
    let old = state_in(&write.key, write.expected.as_ref())?;
    let new = state_in(&write.key, write.value.as_ref())?;
    if new.taken != old.taken && new.taken != Parts::default() {
        return Some(|other| other.key.starts_with(STATES));
    }
    old.unsaved_draft?;
    Some(|other| {
        let entry = other.value.as_ref().filter(|_| other.key.starts_with(INFO));
        let file = entry.and_then(|entry| decode::<StoredFile>(entry));
        file.is_some_and(|file| file.has_unexported_edits)
    })
}

impl Records {
    fn tab_keys(&self, id: &str) -> Vec<String> {
        let mut keys = self.keys_under(&format!("{JOURNALS}{id}/"));
        keys.extend([STATES, DRAFTS].map(|prefix| [prefix, id].concat()));
        keys
    }

    /// Whatever part of it is damaged is set aside, and the rest is returned.
    fn tab(&mut self, id: &str) -> Option<StoredTab> {
        let (key, journal_prefix) = ([STATES, id].concat(), format!("{JOURNALS}{id}/"));
        let Some(mut state) = self.get(&key).and_then(|it| decode::<TabState>(&it)) else {
            self.tab_keys(id).iter().for_each(|key| self.set_aside(key));
            return None;
        };
        let journal = state.attempt.as_mut().map_or(Some(Vec::new()), |attempt| {
            attempt.level()?;
            let mut bytes = Vec::new();
            for index in 0..std::mem::take(&mut attempt.parts) {
                bytes.extend_from_slice(&self.get(&format!("{journal_prefix}{index:08}"))?);
            }
            bytes.append(&mut attempt.last_part);
            Entry::decode(&bytes)
        });
        if journal.is_none() {
            for part in self.keys_under(&journal_prefix) {
                self.set_aside(&part);
            }
            self.set_aside(&key);
            state.attempt = None;
            self.put(&key, encode(&state));
        }
        let draft_key = [DRAFTS, id].concat();
        let history = self.parse(&draft_key, EditHistory::from_bytes);
        state.unsaved_draft.take_if(|_| history.is_none());
        let record = |key: String| Some((key.clone(), self.get(&key)?));
        Some(StoredTab {
            id: id.to_owned(),
            records: order::gather(self.tab_keys(id).into_iter().filter_map(record)),
            tab: Tab {
                state,
                journal: journal.unwrap_or_default(),
                draft: self.get(&draft_key),
            },
        })
    }

    /// The latest first.
    pub(crate) fn tabs(&mut self) -> Vec<StoredTab> {
        let keys = self.keys_under(STATES);
        let mut tabs = Vec::from_iter(keys.iter().filter_map(|it| self.tab(&it[STATES.len()..])));
        order::sort_by_key(&mut tabs, |stored| Reverse(stored.tab.state.changed));
        tabs
    }
}

impl<B: Backend> Store<B> {
    /// The states of all tabs, open or closed, the latest first. Old ones without work are removed.
    pub async fn tabs(&self) -> Result<Vec<StoredTab>> {
        let spans = PREFIXES.map(|prefix| Span::Under(prefix.into()));
        self.update(&spans, |records| {
            let tabs = records.tabs();
            let latest = latest(&tabs).map(|stored| &stored.id);
            let is_idle = |it: &&StoredTab| !it.tab.has_work() && Some(&it.id) != latest;
            for idle in tabs.iter().filter(is_idle).skip(MOST_IDLE - 1) {
                idle.records.keys().for_each(|key| records.delete(key));
            }
            tabs
        })
        .await
    }

    /// Writes what has changed of the state that was last [`set`](TabWriter::set).
    pub async fn write_tab(&self, writer: &TabWriter) -> Result<()> {
        let _turn = self.turns.wait().await;
        let Some(mut tab) = writer.wanted.take() else {
            return Ok(());
        };
        tab.state.changed = self.backend().now();
        self.write_own(&[(&writer.owner, &|id| tab.to_records(id))])
            .await
    }

    /// Notes that some parts of a state no longer count as unfinished, unless its tab has moved on.
    pub async fn mark_taken(&self, source: &StoredTab, parts: Parts) -> Result<()> {
        let key = [STATES, &source.id].concat();
        self.update(&[Span::Key(key.clone())], |records| {
            let record = records.get(&key);
            if let Some(mut state) = state_in(&key, record.as_ref())
                && is_alike(&key, record.as_ref(), source.records.get(&key))
            {
                state.taken.attempt |= parts.attempt;
                state.taken.draft |= parts.draft;
                records.put(&key, encode(&state));
            }
        })
        .await
    }
}
