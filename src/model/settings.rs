//! The player's options. Field numbers and names are the stored and the backed-up format.

use lasertank::draw::CellSize;
use lasertank::formats::DifficultyFilter;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

use super::FileId;

/// How large the window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
#[cbor(index_only)]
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

impl WindowSize {
    pub fn cell_size(self) -> CellSize {
        match self {
            Self::Small => CellSize::Small,
            Self::Fit | Self::Medium => CellSize::Medium,
            Self::Large => CellSize::Large,
        }
    }
}

/// An option that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Animation,
    Sound,
    RememberLevel,
    SkipCompleted,
    AutoRecord,
    NoWarnings,
    NumberTunnels,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
#[serde(default)]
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
    #[n(10)]
    pub last_collection: Option<FileId>,
    #[n(11)]
    pub last_level: u16,
    #[n(12)]
    pub initials: String,
    /// The name in recordings.
    #[n(13)]
    pub player: String,
    #[n(14)]
    pub number_tunnels: bool,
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
        }
    }
}

impl Settings {
    pub fn difficulties(&self) -> DifficultyFilter {
        DifficultyFilter::from_bits(self.difficulty_bits)
    }

    /// Takes a backup's value for whatever the player has not set here.
    pub fn fill_in_from(&mut self, backup: &Self) {
        let unset = Self::default();
        if self.last_collection.is_none() {
            (self.last_collection, self.last_level) =
                (backup.last_collection.clone(), backup.last_level);
        }
        macro_rules! fill_in {
            ($($field:ident),*) => {$(
                if self.$field == unset.$field {
                    self.$field.clone_from(&backup.$field);
                }
            )*};
        }
        fill_in!(
            animation,
            sound,
            remember_level,
            skip_completed,
            auto_record,
            no_warnings,
            size
        );
        fill_in!(
            difficulty_bits,
            graphics,
            language,
            initials,
            player,
            number_tunnels
        );
    }

    pub fn set(&mut self, switch: Switch, on: bool) {
        match switch {
            Switch::Animation => self.animation = Some(on),
            Switch::Sound => self.sound = on,
            Switch::RememberLevel => self.remember_level = on,
            Switch::SkipCompleted => self.skip_completed = on,
            Switch::AutoRecord => self.auto_record = on,
            Switch::NoWarnings => self.no_warnings = on,
            Switch::NumberTunnels => self.number_tunnels = on,
        }
    }
}
