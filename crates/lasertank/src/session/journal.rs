//! Everything a player has done in a level, as a list that only grows.

use crate::rules::Key;

/// One thing that a player did. A session's entries rebuild it, undo steps included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<K = Key> {
    /// The game took a key that was no move or shot.
    Key(K),
    /// The game took a key that Undo can take back.
    Step(K),
    /// Undo.
    Undo,
    /// Restart, this many ticks after the last key.
    Restart(u64),
    /// Save Position, this many ticks after the last key.
    Save(u64),
    /// Restore Position.
    Restore,
    /// RePlay.
    Replay,
    /// A return to where this many of the present keys had been played.
    Rewind(u64),
}

/// Players' browsers hold these bytes, so a tag never changes its meaning.
mod tag {
    pub const KEY: u8 = b'k';
    pub const STEP: u8 = b's';
    pub const UNDO: u8 = b'U';
    pub const RESTART: u8 = b'R';
    pub const SAVE: u8 = b'C';
    pub const RESTORE: u8 = b'V';
    pub const REPLAY: u8 = b'P';
    pub const REWIND: u8 = b'W';
}

impl Entry {
    /// Entries as bytes: a tag each, then a key's code or eight little-endian bytes of a count.
    /// The bytes of two runs of entries can be joined.
    pub fn encode(entries: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(2 * entries.len());
        let mut put = |tag: u8, payload: &[u8]| {
            bytes.push(tag);
            bytes.extend_from_slice(payload);
        };
        for entry in entries {
            match *entry {
                Self::Key(key) => put(tag::KEY, &[key.code()]),
                Self::Step(key) => put(tag::STEP, &[key.code()]),
                Self::Undo => put(tag::UNDO, &[]),
                Self::Restart(ticks) => put(tag::RESTART, &ticks.to_le_bytes()),
                Self::Save(ticks) => put(tag::SAVE, &ticks.to_le_bytes()),
                Self::Restore => put(tag::RESTORE, &[]),
                Self::Replay => put(tag::REPLAY, &[]),
                Self::Rewind(keys) => put(tag::REWIND, &keys.to_le_bytes()),
            }
        }
        bytes
    }

    /// The inverse of [`Self::encode`], or `None` if the bytes are damaged.
    pub fn decode(mut bytes: &[u8]) -> Option<Vec<Self>> {
        let key = |bytes: &mut &[u8]| Some(Key::from_code(*bytes.split_off_first()?));
        let count = |bytes: &mut &[u8]| {
            let payload = bytes.split_off(..size_of::<u64>())?;
            Some(u64::from_le_bytes(payload.try_into().ok()?))
        };
        let mut entries = Vec::new();
        while let Some(&tag) = bytes.split_off_first() {
            entries.push(match tag {
                tag::KEY => Self::Key(key(&mut bytes)?),
                tag::STEP => Self::Step(key(&mut bytes)?),
                tag::UNDO => Self::Undo,
                tag::RESTART => Self::Restart(count(&mut bytes)?),
                tag::SAVE => Self::Save(count(&mut bytes)?),
                tag::RESTORE => Self::Restore,
                tag::REPLAY => Self::Replay,
                tag::REWIND => Self::Rewind(count(&mut bytes)?),
                _ => return None,
            });
        }
        Some(entries)
    }
}
