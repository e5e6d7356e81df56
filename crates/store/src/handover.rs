//! A position on its way from one page to the other.

use lasertank::formats::{Level, LevelNumber};
use minicbor::bytes::ByteVec;
use minicbor::{Decode, Encode};

use crate::collection::OpenCollection;
use crate::draft::level_of;
use crate::files::FileId;
use crate::games::Game;
use crate::records::{decode, encode};
use crate::workshop::{Document, Folder};

/// It holds its own copy of the level, so it arrives even if the collection has changed or gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handover {
    /// The level as it stands.
    pub level: Level,
    /// The same, as it was before any changes on the page that sends it.
    pub original: Level,
    /// Where the original is from.
    pub place: Option<(FileId, LevelNumber)>,
    /// The keys up to the position, and whose they are. Without them, a game under way goes on.
    pub game: Option<Game>,
    /// Whether the level is in the editor.
    pub is_editing: bool,
    /// The Workshop's draft of `level`, if it has nothing more. It goes once the classic page has
    /// stored the changes, so that each crossing does not leave one behind.
    pub draft: Option<Document>,
}

#[derive(Encode, Decode)]
struct Packed {
    #[cbor(n(0), with = "minicbor::bytes")]
    level: Vec<u8>,
    #[cbor(n(1), with = "minicbor::bytes")]
    original: Vec<u8>,
    #[n(2)]
    place: Option<(FileId, u16)>,
    #[n(3)]
    game: Option<Game>,
    #[n(4)]
    is_editing: bool,
    #[n(5)]
    draft: Option<(String, ByteVec)>,
}

impl Handover {
    /// A level of a collection, to be played.
    pub fn of_level(collection: &OpenCollection, number: LevelNumber) -> Option<Self> {
        let level = collection.levels.get(number)?;
        Some(Self {
            level: level.clone(),
            original: level.clone(),
            place: Some((collection.id.clone(), number)),
            game: None,
            is_editing: false,
            draft: None,
        })
    }

    /// As text, for a tab's own note.
    pub fn into_text(self) -> String {
        hex::encode(encode(&Packed {
            level: self.level.to_bytes().to_vec(),
            original: self.original.to_bytes().to_vec(),
            place: self.place.map(|(id, number)| (id, number.get())),
            game: self.game,
            is_editing: self.is_editing,
            draft: self.draft.map(|it| (it.id, it.bytes.to_vec().into())),
        }))
    }

    /// The inverse of [`Self::into_text`].
    pub fn from_text(text: &str) -> Option<Self> {
        let packed: Packed = decode(&hex::decode(text).ok()?)?;
        let place = |(id, number)| Some((id, LevelNumber::new(number)?));
        Some(Self {
            level: level_of(&packed.level)?,
            original: level_of(&packed.original)?,
            place: packed.place.and_then(place),
            game: packed.game,
            is_editing: packed.is_editing,
            draft: packed.draft.map(|(id, bytes)| Document {
                folder: Folder::Drafts,
                id,
                bytes: bytes[..].into(),
            }),
        })
    }
}
