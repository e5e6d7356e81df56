//! What the store has promised to keep, and whether it has.
//!
//! Each piece of work is known by a trail: a text that is unique at its start and grows with each
//! key or edit. So work is still there if anything stored has a trail that begins with its own.

use lasertank::formats::Recording;
use lasertank::session::Entry;
use lasertank_store::files::Kind;
use lasertank_store::games::Game;
use lasertank_store::tabs::Tab;
use lasertank_store::workshop::Folder;

use crate::samples::*;

/// The seeds of the boards that games are played on.
pub const BOARDS: [u16; 2] = [0, 1];

/// With so many keys, a journal is about to need a second record.
pub const LONG_START: usize = 1022;

/// What an operation promises about a trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// It is stored, if only as a draft or an attempt.
    Kept,
    /// It is stored in a level, a file or a list of games.
    Saved,
    /// No draft holds it, or the start of it.
    NoDraft,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub promise: Promise,
    pub trail: String,
    /// The operation has succeeded, and its tab has had nothing unstored since.
    pub is_acknowledged: bool,
    /// The player has deleted it, or may have.
    pub is_given_up: bool,
}

impl Claim {
    pub fn is_binding(&self) -> bool {
        self.is_acknowledged && !self.is_given_up
    }
}

/// What the player deletes.
#[derive(Clone, PartialEq)]
pub enum Deletion {
    Trail(String),
    File(String),
}

#[derive(Default)]
pub struct Ledger {
    pub claims: Vec<Claim>,
    /// The trails that have ever been put into a file of each name.
    pub files: Vec<(String, String)>,
    /// Drafts that were restored or opened a second time, and so may rightly exist twice.
    pub copied_drafts: Vec<String>,
}

impl Ledger {
    pub fn claim(&mut self, promise: Promise, trail: &str) -> usize {
        self.claims.push(Claim {
            promise,
            trail: trail.into(),
            is_acknowledged: false,
            is_given_up: false,
        });
        self.claims.len() - 1
    }

    pub fn give_up(&mut self, deletion: &Deletion) {
        let trails = match deletion {
            Deletion::Trail(trail) => vec![trail],
            Deletion::File(name) => {
                let within = self.files.iter().filter(|(file, _)| file == name);
                within.map(|(_, trail)| trail).collect()
            }
        };
        for claim in &mut self.claims {
            claim.is_given_up |= claim.promise != Promise::NoDraft
                && trails.iter().any(|trail| trail.starts_with(&claim.trail));
        }
    }

    pub fn binding(&self) -> Vec<usize> {
        let all = 0..self.claims.len();
        all.filter(|&it| self.claims[it].is_binding()).collect()
    }

    /// Panics unless those of the claims that are still binding hold.
    pub fn check(&self, claims: &[usize], found: &Found, place: &str) {
        let claims = claims.iter().map(|&it| &self.claims[it]);
        for Claim { promise, trail, .. } in claims.filter(|it| it.is_binding()) {
            let is_in = |all: &[String]| all.iter().any(|it| it.starts_with(trail));
            let is_false = |it: &String| trail.starts_with(it) && !self.copied_drafts.contains(it);
            let holds = match promise {
                Promise::Kept => is_in(&found.saved) || is_in(&found.unsaved),
                Promise::Saved => is_in(&found.saved),
                Promise::NoDraft => !found.unsaved.iter().any(is_false),
            };
            assert!(
                holds,
                "{promise:?} does not hold for {trail} {place}: {found:?}"
            );
        }
    }
}

pub fn game_trail(seed: u16, game: &Game) -> String {
    let end = if game.is_win() { "!" } else { "" };
    format!("game {seed}:{}{end}", letters(&game.keys()))
}

pub fn attempt_trail(tab: &Tab) -> Option<String> {
    let (_, level) = tab.state.attempt.as_ref()?.level()?;
    let letter = |entry: &Entry| match entry {
        Entry::Key(key) => key.letter(),
        _ => '?',
    };
    let letters = String::from_iter(tab.journal.iter().map(letter));
    let letters = letters.replace(&"L".repeat(LONG_START), "...");
    Some(format!("attempt {}:{letters}", level.name))
}

pub fn draft_trail(tab: &Tab) -> Option<String> {
    let history = lasertank_store::draft::EditHistory::from_bytes(tab.draft.as_ref()?)?;
    Some(history.unsaved_draft()?.name.clone())
}

/// The trails in a database.
#[derive(Debug, Default)]
pub struct Found {
    saved: Vec<String>,
    pub unsaved: Vec<String>,
}

impl Found {
    /// Reads a copy of it as a new tab would, and finds nothing damaged.
    pub async fn in_copy_of(disk: &Disk) -> Self {
        let (store, mut found) = (Disk::with(disk.snapshot()).tab(), Self::default());
        for file in store.files(&Kind::ALL).await.unwrap().all() {
            if file.kind == Kind::Recording {
                let (_, bytes) = store.file(&file.id()).await.unwrap();
                found
                    .saved
                    .push(Recording::read(&bytes).unwrap().player.to_string());
            } else if file.revision != 0 {
                assert_eq!(file.kind, Kind::Levels, "{file:?}");
                let levels = &store.collection(&file.id()).await.unwrap().levels;
                found
                    .saved
                    .extend(levels.iter().map(|(_, it)| it.hint.to_string()));
            }
        }
        for seed in BOARDS {
            let games = store.games(&board(seed)).await.unwrap().games;
            found
                .saved
                .extend(games.iter().map(|it| game_trail(seed, it)));
        }
        for stored in store.tabs().await.unwrap() {
            let (tab, work) = (&stored.tab, stored.tab.work());
            found
                .unsaved
                .extend(attempt_trail(tab).filter(|_| work.attempt));
            found
                .unsaved
                .extend(draft_trail(tab).filter(|_| work.draft));
        }
        for (folder, trails) in [
            (Folder::Levels, &mut found.saved),
            (Folder::Drafts, &mut found.unsaved),
        ] {
            let documents = store.documents(folder, &text).await.unwrap();
            trails.extend(documents.into_iter().map(|(_, trail)| trail));
        }
        assert_eq!(store.damage_found(), []);
        found
    }
}
