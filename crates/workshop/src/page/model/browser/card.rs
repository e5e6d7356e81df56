//! What the Level Browser knows of one level.

use std::sync::LazyLock;

use lasertank::formats::{self, Difficulty};
use lasertank::rules::{Corner, Direction, Pos, Score, Tile, TunnelId};
use lasertank_store::games::Board;
use lasertank_store::marks::Marks;
use lasertank_store::scores::{Best, ScoreBook};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::level::Level;

/// The objects that levels can be filtered by: each with its word in an address, its name, and a
/// tile of its kind.
pub const OBJECTS: [(&str, &str, Tile); 11] = [
    ("water", "Water", Tile::Water),
    ("block", "Movable blocks", Tile::Block),
    ("bricks", "Bricks", Tile::Bricks),
    ("anti-tank", "Anti-tanks", Tile::AntiTank(Direction::North)),
    ("mirror", "Mirrors", Tile::Mirror(Corner::ALL[0])),
    ("rotary", "Rotary mirrors", Tile::Rotary(Corner::ALL[0])),
    ("crystal", "Crystal blocks", Tile::Crystal),
    ("belt", "Belts", Tile::Belt(Direction::East)),
    ("ice", "Ice", Tile::Ice),
    ("thin-ice", "Thin ice", Tile::ThinIce),
    ("tunnel", "Tunnels", Tile::Tunnel(TunnelId::ALL[0])),
];

/// Some of [`OBJECTS`], a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Objects(u16);

impl Objects {
    /// The one at that place in [`OBJECTS`].
    pub fn at(place: usize) -> Self {
        Self(1 << place)
    }

    fn of_tile(tile: Tile) -> Self {
        let kind = std::mem::discriminant(&tile);
        let mut kinds = OBJECTS.iter().map(|(.., it)| std::mem::discriminant(it));
        kinds.position(|it| it == kind).map_or(Self(0), Self::at)
    }

    /// A table saves decoding the boards, which would take most of the time to list them.
    fn of_cells(cells: &[u8; 256]) -> Self {
        static BY_BYTE: LazyLock<[Objects; 256]> = LazyLock::new(|| {
            let tile =
                |byte| formats::Level::from_cells([byte as u8; 256]).layout()[Pos::new(0, 0)];
            std::array::from_fn(|byte| Objects::of_tile(tile(byte)))
        });
        let by_byte = &*BY_BYTE;
        cells
            .iter()
            .map(|&byte| by_byte[usize::from(byte)])
            .collect()
    }

    pub fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn toggle(&mut self, others: Self) {
        self.0 ^= others.0;
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl FromIterator<Self> for Objects {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        Self(all.into_iter().fold(0, |bits, one| bits | one.0))
    }
}

/// How far the player has come on a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    #[default]
    New,
    Begun,
    Solved,
    RecordTied,
    RecordBeaten,
}

/// The player's part of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub state: State,
    pub best: Option<Score>,
    pub record: Option<Score>,
}

/// All that the player has done on any board.
#[derive(Default)]
pub struct Progress {
    pub scores: ScoreBook,
    pub marks: Marks,
}

impl Progress {
    fn standing(&self, board: &Board) -> Standing {
        let [best, record] = match *board {
            Board::Classic(id) => [self.scores.personal_best(id), self.scores.world.get(id)],
            Board::Workshop(_) => [None; 2],
        }
        .map(|known| known.map(Best::score));
        let state = match (best, record) {
            (Some(best), Some(record)) if best < record => State::RecordBeaten,
            (Some(best), Some(record)) if best == record => State::RecordTied,
            _ if best.is_some() || self.marks.won.contains(board) => State::Solved,
            _ if self.marks.begun.contains(board) => State::Begun,
            _ => State::New,
        };
        Standing {
            state,
            best,
            record,
        }
    }
}

/// What a level is searched, filtered and sorted by.
pub struct Card {
    /// The name and the author, [folded](fold).
    pub text: Box<str>,
    pub difficulty: Option<Difficulty>,
    pub objects: Objects,
    pub board: Board,
    pub standing: Standing,
    pub is_favourite: bool,
}

impl Card {
    pub fn of_classic(level: &formats::Level, board: Board) -> Self {
        let text = level.name.chars().chain(['\n']).chain(level.author.chars());
        let objects = Objects::of_cells(level.cells());
        Self::new(
            &String::from_iter(text),
            level.rating.difficulty(),
            objects,
            board,
        )
    }

    pub fn of_level(level: &Level, board: Board) -> Self {
        let tiles = level.size().cells().map(|pos| level.spots[pos].tile);
        let text = format!("{}\n{}", level.name, level.author);
        Self::new(
            &text,
            level.difficulty,
            tiles.map(Objects::of_tile).collect(),
            board,
        )
    }

    fn new(text: &str, difficulty: Option<Difficulty>, objects: Objects, board: Board) -> Self {
        Self {
            text: fold(text).into(),
            difficulty,
            objects,
            board,
            standing: Standing::default(),
            is_favourite: false,
        }
    }

    pub fn follow(&mut self, progress: &Progress) {
        self.standing = progress.standing(&self.board);
        self.is_favourite = progress.marks.favourites.contains(&self.board);
    }
}

/// In lower case and without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.nfd().filter(|&letter| !is_combining_mark(letter));
    let folded = String::from_iter(letters).to_lowercase();
    // Unicode does not take these apart.
    let others = [
        ('ß', "ss"),
        ('æ', "ae"),
        ('œ', "oe"),
        ('ø', "o"),
        ('’', "'"),
    ];
    (others.iter()).fold(folded, |text, (letter, plain)| text.replace(*letter, plain))
}
