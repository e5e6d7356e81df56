//! The options that are on or off.

use lasertank_store::settings::Settings;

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

impl Switch {
    /// Until the player chooses, Animation follows the system's wish for reduced motion.
    pub fn is_on(self, settings: &Settings, prefers_stillness: bool) -> bool {
        match self {
            Self::Animation => settings.animation.unwrap_or(!prefers_stillness),
            Self::Sound => settings.sound,
            Self::RememberLevel => settings.remember_level,
            Self::SkipCompleted => settings.skip_completed,
            Self::AutoRecord => settings.auto_record,
            Self::NoWarnings => settings.no_warnings,
            Self::NumberTunnels => settings.number_tunnels,
        }
    }

    pub fn set(self, settings: &mut Settings, on: bool) {
        match self {
            Self::Animation => settings.animation = Some(on),
            Self::Sound => settings.sound = on,
            Self::RememberLevel => settings.remember_level = on,
            Self::SkipCompleted => settings.skip_completed = on,
            Self::AutoRecord => settings.auto_record = on,
            Self::NoWarnings => settings.no_warnings = on,
            Self::NumberTunnels => settings.number_tunnels = on,
        }
    }
}
