//! The player's options. Both pages share the graphics and the sound.

use lasertank::formats::{DifficultyFilter, LevelNumber};
use minicbor::{Decode, Encode};
use serde::Deserialize;

use crate::backend::{Backend, Result, Span};
use crate::files::FileId;
use crate::records::{Records, encode};
use crate::store::Store;

pub(crate) const SETTINGS: &str = "settings";

/// How large the classic page's window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
#[cbor(index_only)]
#[allow(missing_docs, reason = "the others are the original's three sizes")]
pub enum WindowSize {
    /// Medium, scaled to the browser's window.
    #[n(0)]
    Fit,
    #[n(1)]
    Small,
    #[n(2)]
    Medium,
    #[n(3)]
    Large,
}

/// The options, and where the player last was.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "each is the menu item of its name")]
pub struct Settings {
    /// Until the player chooses, it follows the system's wish for reduced motion.
    #[n(0)]
    pub animation: Option<bool>,
    #[n(1)]
    pub sound: bool,
    #[n(2)]
    pub remember_level: bool,
    #[n(3)]
    pub skip_completed: bool,
    #[n(4)]
    pub auto_record: bool,
    #[n(5)]
    pub no_warnings: bool,
    #[n(6)]
    pub size: WindowSize,
    #[n(7)]
    pub difficulty_bits: u8,
    /// `None` is the built-in set.
    #[n(8)]
    pub graphics: Option<FileId>,
    /// `None` is English.
    #[n(9)]
    pub language: Option<FileId>,
    /// The collection in which the player last chose a level.
    #[n(10)]
    pub last_collection: Option<FileId>,
    /// The number of that level.
    #[n(11)]
    pub last_level: u16,
    #[n(12)]
    pub initials: String,
    /// The name in recordings.
    #[n(13)]
    pub player: String,
    #[n(14)]
    pub number_tunnels: bool,
    /// The level last chosen in each other collection.
    #[cbor(n(15), default)]
    pub earlier_levels: Vec<(FileId, u16)>,
    /// Whether the player has been told that this browser may erase what is stored.
    #[cbor(n(16), default)]
    pub knows_of_eviction: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            animation: None,
            sound: true,
            remember_level: true,
            skip_completed: false,
            auto_record: false,
            no_warnings: false,
            size: WindowSize::Fit,
            difficulty_bits: DifficultyFilter::ALL.bits(),
            graphics: None,
            language: None,
            last_collection: None,
            last_level: 1,
            initials: String::new(),
            player: String::new(),
            number_tunnels: false,
            earlier_levels: Vec::new(),
            knows_of_eviction: false,
        }
    }
}

impl Settings {
    /// The difficulties that the player wants to be given.
    pub fn difficulties(&self) -> DifficultyFilter {
        DifficultyFilter::from_bits(self.difficulty_bits)
    }

    /// The level that the player last chose in a collection.
    pub fn level_in(&self, collection: &FileId) -> Option<LevelNumber> {
        let (_, number) = self.levels().find(|(id, _)| *id == collection)?;
        LevelNumber::new(number)
    }

    fn levels(&self) -> impl Iterator<Item = (&FileId, u16)> {
        let last = self.last_collection.iter().map(|id| (id, self.last_level));
        last.chain(self.earlier_levels.iter().map(|(id, number)| (id, *number)))
    }

    /// Notes that the player has chosen a level.
    pub fn remember(&mut self, collection: &FileId, number: LevelNumber) {
        let others = self.levels().filter(|(id, _)| *id != collection);
        self.earlier_levels = others.map(|(id, number)| (id.clone(), number)).collect();
        self.last_collection = Some(collection.clone());
        self.last_level = number.get();
    }

    /// Every mention of a file.
    pub(crate) fn file_ids(&mut self) -> impl Iterator<Item = &mut FileId> {
        let chosen = [
            &mut self.graphics,
            &mut self.language,
            &mut self.last_collection,
        ];
        let earlier = self.earlier_levels.iter_mut().map(|(id, _)| id);
        chosen.into_iter().flatten().chain(earlier)
    }

    /// Takes a backup's value for whatever the player has not set here.
    pub(crate) fn fill_in_from(&mut self, backup: &Self) {
        if self.last_collection.is_none() {
            self.last_collection.clone_from(&backup.last_collection);
            self.last_level = backup.last_level;
        }
        for (id, number) in backup.levels() {
            if self.levels().all(|(known, _)| known != id) {
                self.earlier_levels.push((id.clone(), number));
            }
        }
        let unset = Self::default();
        macro_rules! fill_in {
            ($($field:ident)*) => {$(
                if self.$field == unset.$field {
                    self.$field.clone_from(&backup.$field);
                }
            )*};
        }
        fill_in!(animation sound remember_level skip_completed auto_record no_warnings size);
        fill_in!(difficulty_bits graphics language initials player number_tunnels);
    }
}

impl Records {
    pub(crate) fn change_settings(&mut self, change: &dyn Fn(&mut Settings)) -> Settings {
        let stored: Settings = self.decode(SETTINGS).unwrap_or_default();
        let mut settings = stored.clone();
        change(&mut settings);
        if settings != stored {
            self.put(SETTINGS, encode(&settings));
        }
        settings
    }
}

impl<B: Backend> Store<B> {
    /// The settings as they are now.
    pub async fn settings(&self) -> Result<Settings> {
        self.change_settings(&|_| {}).await
    }

    /// Changes some settings, and leaves alone those that other tabs have set.
    pub async fn change_settings(&self, change: &dyn Fn(&mut Settings)) -> Result<Settings> {
        let spans = [Span::Key(SETTINGS.into())];
        self.update(&spans, |records| records.change_settings(change))
            .await
    }
}
