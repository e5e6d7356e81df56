//! Giving each tab that is on a level a place of its own for its game, so that none overwrites
//! another's. The first slot is called by the level's fingerprint, the second `FINGERPRINT/2`.

use lasertank_shell::locks::{Claim, claim};

use super::place::{set_tab_note, tab_note};

/// Further tabs, and those of a browser without locks, share the first.
const MOST_SLOTS: u32 = 32;

/// No other tab can have it until it is dropped.
#[derive(Default)]
pub struct Slot {
    /// Its level's.
    pub fingerprint: String,
    /// What its name has after that.
    pub suffix: String,
    _claim: Option<Claim>,
}

impl Slot {
    /// The one that this tab last had on a level if that is free, or else the first free one.
    pub async fn take(fingerprint: String) -> Self {
        let (note, mut slot) = (format!("slot-{fingerprint}"), Self::default());
        let later = (2..=MOST_SLOTS).map(|number| format!("/{number}"));
        for suffix in tab_note(&note)
            .into_iter()
            .chain([String::new()])
            .chain(later)
        {
            if let Some(held) = claim(&[&*fingerprint, &suffix].concat()).await {
                set_tab_note(&note, &suffix);
                (slot.suffix, slot._claim) = (suffix, Some(held));
                break;
            }
        }
        Self {
            fingerprint,
            ..slot
        }
    }

    /// The key in the store of its record of one kind.
    pub fn key(&self, prefix: &str) -> String {
        [prefix, &self.fingerprint, &self.suffix].concat()
    }
}
