//! Each board's list of games.
//!
//! A game's key is made from its origin and its keys. So two tabs, or a tab and a backup, never
//! put different games in one place, and a game can be added without reading anything.

mod list;

use lasertank::formats::{BoardId, Recording, Text, TextError};
use lasertank::rules::Key;
pub use list::GameList;
use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::records::{checksum, decode, encode};
use crate::scores::Best;

/// How the keys of the player's wins on classic boards begin.
pub const SCORES: &str = "score/";
/// How the keys of the player's wins on the Workshop's own boards begin.
pub const WINS: &str = "win/";
pub(crate) const GAMES: &str = "game/";
pub(crate) const BOOKMARKS: &str = "bookmark/";

/// How many games without a name or a win a board keeps. Past that, the oldest go.
pub const MOST_UNFINISHED: usize = 1000;

/// What games are played on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Board {
    /// A board of the original's kind, on either page.
    Classic(BoardId),
    /// Any other, by the Workshop's fingerprint of it.
    Workshop([u8; 16]),
}

impl Board {
    /// The board that a key's second part names, as in `score/BOARD/…`.
    pub fn in_key(key: &str) -> Option<Self> {
        let bytes = hex::decode(key.split('/').nth(1)?).ok()?;
        let classic = bytes[..].try_into().map(|id| Self::Classic(BoardId(id)));
        classic.or(bytes[..].try_into().map(Self::Workshop)).ok()
    }

    /// Its name in keys.
    pub fn to_hex(&self) -> String {
        match self {
            Self::Classic(id) => hex::encode(id.0),
            Self::Workshop(fingerprint) => hex::encode(fingerprint),
        }
    }

    /// Without a final slash, as version 1 kept the one best win under the board's name alone.
    pub(crate) fn wins_prefix(&self) -> String {
        match self {
            Self::Classic(_) => [SCORES, &self.to_hex()].concat(),
            Self::Workshop(_) => [WINS, &self.to_hex()].concat(),
        }
    }

    pub(crate) fn prefixes(&self) -> [String; 2] {
        [self.wins_prefix(), format!("{GAMES}{}/", self.to_hex())]
    }

    pub(crate) fn bookmark_key(&self) -> String {
        [BOOKMARKS, &self.to_hex()].concat()
    }

    pub(crate) fn key_of(&self, game: &Game) -> String {
        let digest = Sha256::digest([&encode(&game.origin)[..], &game.key_codes].concat());
        let digest = hex::encode(&digest[..16]);
        match game.is_players_win() {
            true => format!("{}/{digest}", self.wins_prefix()),
            false => format!("{GAMES}{}/{digest}", self.to_hex()),
        }
    }
}

/// Whose keys a game began with. Only a played game can be the player's win.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub enum Origin {
    /// Played here, from the first key or on from an imported recording.
    #[default]
    #[n(0)]
    Played,
    /// A recording, with its player's name.
    #[n(1)]
    Imported(#[n(0)] String),
    /// A level's own solution, or whatever continues it.
    #[n(2)]
    BuiltIn,
    /// The solver's route, or whatever continues it.
    #[n(3)]
    Solver,
}

impl Origin {
    /// The player whom an exported recording names, unless that is the player here. Opened again,
    /// it keeps its origin.
    pub fn player(&self) -> Option<&str> {
        match self {
            Self::Played => None,
            Self::Imported(player) => Some(player),
            Self::BuiltIn => Some("Workshop solution"),
            Self::Solver => Some("LaserTank Solver (computer)"),
        }
    }

    /// The origin of a recording that names this player.
    pub fn of_player(player: String) -> Self {
        let mut lasting = [Self::BuiltIn, Self::Solver].into_iter();
        let named = lasting.find(|origin| origin.player() == Some(&player));
        named.unwrap_or(Self::Imported(player))
    }

    /// Notes that the player has added a key. Only an imported game becomes theirs by that.
    pub fn play_on(&mut self) {
        if let Self::Imported(_) = self {
            *self = Self::Played;
        }
    }
}

/// The keys played on a board, from its start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Game {
    /// The score of a win on a classic board.
    #[n(0)]
    pub best: Option<Best>,
    /// One byte a key, as in a recording.
    #[cbor(n(1), with = "minicbor::bytes")]
    pub key_codes: Vec<u8>,
    /// Whose keys they are.
    #[cbor(n(2), default)]
    pub origin: Origin,
    /// When it was last played, in milliseconds since 1970, or 0 if that is not known.
    #[cbor(n(3), default)]
    pub date: u64,
    /// What the player calls it.
    #[n(4)]
    pub name: Option<String>,
    /// Whether it is a win that has no `best`, as on the Workshop's own boards.
    #[cbor(n(5), default)]
    pub is_unscored_win: bool,
}

impl Game {
    /// An unfinished game without a name.
    pub fn new(keys: &[Key], origin: Origin) -> Self {
        Self {
            key_codes: keys.iter().map(|key| key.code()).collect(),
            origin,
            ..Self::default()
        }
    }

    /// Its keys.
    pub fn keys(&self) -> Vec<Key> {
        self.key_codes.iter().copied().map(Key::from_code).collect()
    }

    /// Whether it wins.
    pub fn is_win(&self) -> bool {
        self.best.is_some() || self.is_unscored_win
    }

    /// Whether it wins, and was played here.
    pub fn is_players_win(&self) -> bool {
        self.is_win() && self.origin == Origin::Played
    }

    pub(crate) fn is_expendable(&self) -> bool {
        !self.is_win() && self.name.is_none()
    }

    /// One entry for two of the same keys. A win keeps its date, which settles ties.
    fn merged_with(&self, other: &Self) -> Self {
        let is_newer = other.date > self.date;
        let names = if is_newer {
            [other, self]
        } else {
            [self, other]
        };
        let takes_over = !self.is_win() && (other.is_win() || is_newer);
        Self {
            name: names.iter().find_map(|game| game.name.clone()),
            ..if takes_over { other } else { self }.clone()
        }
    }

    /// The player field of its recording. Only a played game gets the player's `name`, after the
    /// initials of its score or else these. Any other keeps its origin.
    pub fn signature(&self, initials: &str, name: &str) -> Result<Text<31>, TextError> {
        let initials = self.best.as_ref().map_or(initials, |best| &best.initials);
        match self.origin.player() {
            Some(player) => Text::new(player),
            None => Recording::player_field(&Text::new(initials)?, name),
        }
    }

    /// Whether both have the same keys and the same origin.
    pub fn is_same(&self, other: &Self) -> bool {
        self.origin == other.origin && self.key_codes == other.key_codes
    }

    /// Whether it needs no entry of its own beside `other`.
    pub fn is_start_of(&self, other: &Self) -> bool {
        self.is_expendable()
            && self.origin == other.origin
            && other.key_codes.starts_with(&self.key_codes)
    }
}

/// Where the player was on a board. It holds no keys, and finds them in the board's list.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Bookmark {
    #[n(0)]
    key_count: u32,
    #[n(1)]
    checksum: u64,
    #[n(2)]
    origin: Origin,
    /// How many of the keys had been played.
    #[n(3)]
    pub position: u32,
}

impl Bookmark {
    /// That position of a game.
    pub fn new(game: &Game, position: usize) -> Self {
        Self {
            key_count: game.key_codes.len() as u32,
            checksum: checksum(&game.key_codes),
            origin: game.origin.clone(),
            position: position as u32,
        }
    }

    /// The game that it marks, even if that has become the start of another.
    pub fn find<'a>(&self, games: impl IntoIterator<Item = &'a Game>) -> Option<Game> {
        let candidates = games.into_iter().filter(|game| game.origin == self.origin);
        let starts = candidates.filter_map(|game| game.key_codes.get(..self.key_count as usize));
        let key_codes = (starts.chain([&[][..]])).find(|keys| checksum(keys) == self.checksum)?;
        Some(Game {
            key_codes: key_codes.to_vec(),
            origin: self.origin.clone(),
            ..Game::default()
        })
    }

    /// As text, for a tab's own note.
    pub fn to_text(&self) -> String {
        hex::encode(encode(self))
    }

    /// The inverse of [`Self::to_text`].
    pub fn from_text(text: &str) -> Option<Self> {
        decode(&hex::decode(text).ok()?)
    }
}

/// The player's best win on a classic board: the first of those with the best score.
pub fn best_scored<'a>(games: impl IntoIterator<Item = &'a Game>) -> Option<&'a Game> {
    let wins = games.into_iter().filter(|game| game.is_players_win());
    let ranked = wins.filter_map(|game| Some(((game.best.as_ref()?.score(), game.date), game)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, game)| game)
}
