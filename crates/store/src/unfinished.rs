//! The distinct games and drafts among the tabs' states.

use lasertank::editor::Draft;
use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::{Key, Score};

use crate::draft::EditHistory;
use crate::tabs::{Parts, StoredTab, Tab};

/// The most ticks after the last key that are played to find a score. Some games never rest.
const LONGEST_RIDE: u64 = 10_000;

/// A piece of work that a tab holds.
#[allow(missing_docs, reason = "the names say it")]
pub enum Work {
    Game {
        number: LevelNumber,
        level: Box<Level>,
        keys: Vec<Key>,
        score: Score,
    },
    Draft(Box<Draft>),
}

impl Work {
    fn of(tab: &Tab) -> impl Iterator<Item = Self> + use<> {
        let attempt = tab.state.attempt.as_ref().filter(|_| tab.work().attempt);
        let game = attempt.and_then(|attempt| {
            let (number, level) = attempt.level()?;
            let mut attempt = attempt.clone();
            attempt.ticks_since_key = attempt.ticks_since_key.min(LONGEST_RIDE);
            let mut session = attempt.session(&level, &tab.journal);
            while session.is_seeking() {
                // Seeking takes no clicks, so it cannot fail.
                let _ = session.tick(&mut None);
            }
            Some(Self::Game {
                number,
                level: level.into(),
                keys: session.keys(),
                score: session.game().score(),
            })
        });
        let history = tab.draft.as_ref().filter(|_| tab.work().draft);
        let draft = history.and_then(|bytes| {
            let draft = EditHistory::from_bytes(bytes)?.unsaved_draft()?.clone();
            Some(Self::Draft(Box::new(Draft {
                lineage: 0,
                ..draft
            })))
        });
        game.into_iter().chain(draft)
    }

    /// Which part of a tab's state it is.
    pub fn parts(&self) -> Parts {
        let draft = matches!(self, Self::Draft(_));
        Parts {
            attempt: !draft,
            draft,
        }
    }

    /// Whether it is the same as `other`, or the start of it.
    fn is_within(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Draft(own), Self::Draft(other)) => own == other,
            (
                Self::Game { level, keys, .. },
                Self::Game {
                    level: other_level,
                    keys: other_keys,
                    ..
                },
            ) => level.cells() == other_level.cells() && other_keys.starts_with(keys),
            _ => false,
        }
    }
}

/// One row of Unfinished Games.
pub struct Unfinished<'a> {
    /// What it is.
    pub work: Work,
    /// The state to open.
    pub source: &'a StoredTab,
    /// The other states that hold the same work, or the start of it.
    pub copies: Vec<&'a StoredTab>,
}

/// The work in `tabs`, in their order, that is not within what the `present` tab shows.
pub fn list<'a>(
    tabs: impl IntoIterator<Item = &'a StoredTab>,
    present: &Tab,
) -> Vec<Unfinished<'a>> {
    let (present, mut rows) = (Vec::from_iter(Work::of(present)), Vec::<Unfinished>::new());
    for source in tabs {
        for work in Work::of(&source.tab) {
            if present.iter().any(|own| work.is_within(own)) {
                continue;
            }
            if let Some(row) = rows.iter_mut().find(|row| work.is_within(&row.work)) {
                row.copies.push(source);
                continue;
            }
            let shorter = rows.extract_if(.., |row| row.work.is_within(&work));
            let copies = shorter.flat_map(|row| row.copies.into_iter().chain([row.source]));
            let copies = copies.collect();
            rows.push(Unfinished {
                work,
                source,
                copies,
            });
        }
    }
    rows
}
