//! `.lpb`: the keys of one game.

use super::fields::Fields;
use super::{
    FileKind, FormatError, Level, LevelNumber, MEGABYTE, Text, TextError, harmless_file_name,
};
use crate::rules::Key;
use std::ops::RangeInclusive;

const HEADER_BYTES: usize = 66;
/// Fire, four keys that wait, and the arrows.
const RECORDED_CODES: RangeInclusive<u8> = 32..=40;

/// The keys that were played on a level. It holds no timing and does not name its collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    /// The level's name, which counts for more than its number.
    pub level_name: Text<31>,
    /// Free text; see [`player_field`](Self::player_field) for what the original puts there.
    pub player: Text<31>,
    /// The level's number when it was recorded. It may be stale, or 0.
    pub level_number: u16,
    /// Every key, turns and bumps included.
    pub keys: Vec<Key>,
    /// [`Self::MAX_KEYS`], or more if the file came with more.
    key_limit: usize,
    /// Whatever followed the counted keys.
    trailing: Vec<u8>,
}

impl Recording {
    /// The most keys that the original writes, and so the most in a new recording.
    pub const MAX_KEYS: usize = 65_500;
    /// The size of the largest file that [`read`](Self::read) takes.
    pub const MAX_BYTES: usize = 16 * MEGABYTE;

    /// A recording of `keys` on that level.
    pub fn new(number: LevelNumber, level: &Level, player: Text<31>, keys: Vec<Key>) -> Self {
        Self {
            level_name: level.name.clone(),
            player,
            level_number: number.get(),
            keys,
            key_limit: Self::MAX_KEYS,
            trailing: Vec::new(),
        }
    }

    /// Reads a recording file.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        // A file that its key count explains to the byte is a recording, whatever it resembles.
        if exact_keys(bytes).is_none() {
            FileKind::Recording.refuse_others(bytes)?;
        }
        FormatError::check_size(bytes.len(), Self::MAX_BYTES)?;
        let parts = bytes.split_first_chunk::<HEADER_BYTES>();
        let (header, body) = parts.ok_or(FormatError::cut_off(bytes, HEADER_BYTES))?;
        let mut fields = Fields::of(header);
        let (level_name, player, level_number) = (fields.text(), fields.text(), fields.u16());
        let count = usize::from(fields.u16());
        let is_believable = if count == 0 {
            body.is_empty() && (level_number != 0 || !level_name.is_empty())
        } else {
            count == body.len() || are_mostly_keys(&body[..count.min(body.len())])
        };
        if !is_believable {
            return Err(FormatError::NotRecording);
        }
        let (keys, trailing) = body
            .split_at_checked(count)
            .ok_or(FormatError::KeysMissing {
                present: body.len(),
                count,
            })?;
        Ok(Self {
            level_name,
            player,
            level_number,
            keys: keys.iter().copied().map(Key::from_code).collect(),
            key_limit: Self::MAX_KEYS.max(count),
            trailing: trailing.to_vec(),
        })
    }

    /// The file. Too many keys are an error, where the original would drop the last ones.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FormatError> {
        let count = u16::try_from(self.keys.len())
            .ok()
            .filter(|&count| usize::from(count) <= self.key_limit)
            .ok_or(FormatError::TooManyKeys(self.keys.len()))?;
        let keys: Vec<u8> = self.keys.iter().map(|key| key.code()).collect();
        let fields: [&[u8]; _] = [
            &self.level_name.0,
            &self.player.0,
            &self.level_number.to_le_bytes(),
            &count.to_le_bytes(),
            &keys,
            &self.trailing,
        ];
        Ok(fields.concat())
    }

    /// The player as the original writes it, cut to fit: `MB  -Matt`, or with no initials `Matt`.
    pub fn player_field(initials: &Text<6>, name: &str) -> Result<Text<31>, TextError> {
        let prefix = if initials.is_empty() {
            String::new()
        } else {
            format!("{initials:4}-")
        };
        let whole = prefix.chars().chain(name.chars());
        Text::new(&whole.take(Text::<31>::LIMIT).collect::<String>())
    }

    /// The name that the original proposes, such as `Challenge-I_1837.lpb`. It is always a plain
    /// file name: a character that some system forbids in one becomes `_`.
    pub fn file_name(collection_file_name: &str, number: LevelNumber) -> String {
        let stem = match collection_file_name.rsplit_once('.') {
            Some((stem, extension)) if extension.eq_ignore_ascii_case("lvl") => stem,
            _ => collection_file_name,
        };
        format!("{}_{number:04}.lpb", harmless_file_name(stem))
    }
}

/// Any byte plays as a wait, but a game is made of the few that the original records.
fn are_mostly_keys(codes: &[u8]) -> bool {
    let recorded = codes.iter().filter(|code| RECORDED_CODES.contains(code));
    2 * recorded.count() >= codes.len()
}

/// The key bytes, if the file is exactly as long as its header says.
pub(super) fn exact_keys(bytes: &[u8]) -> Option<&[u8]> {
    let (&[.., low, high], keys) = bytes.split_first_chunk::<HEADER_BYTES>()?;
    (keys.len() == usize::from(u16::from_le_bytes([low, high]))).then_some(keys)
}
