//! Finding the stored levels that have a level's board or title.

use std::fmt;
use std::rc::Rc;

use lasertank::editor::Transform;
use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::{Layout, Pos, Size, Tile};

use crate::collection::OpenCollection;
use crate::files::FileId;
use crate::order;

/// How a stored board is like the one that is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Likeness {
    Same,
    Turned,
    Mirrored,
}

/// A stored level with the board, the title or both.
#[derive(Clone)]
pub struct Duplicate {
    /// Where it is.
    pub collection: Rc<OpenCollection>,
    /// Its number there.
    pub number: LevelNumber,
    /// `None` if its board is another.
    pub board: Option<Likeness>,
    /// Whether it has the title.
    pub has_title: bool,
}

impl Duplicate {
    /// Whether it is that very level.
    pub fn is_at(&self, collection: &FileId, number: LevelNumber) -> bool {
        self.collection.id == *collection && self.number == number
    }
}

/// A sentence without its full stop.
impl fmt::Display for Duplicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match (self.board, self.has_title) {
            (None, _) => "title",
            (Some(Likeness::Same), false) => "board",
            (Some(Likeness::Same), true) => "title and board",
            (Some(Likeness::Turned), false) => "board (turned)",
            (Some(Likeness::Turned), true) => "title and board (turned)",
            (Some(Likeness::Mirrored), false) => "board (mirrored)",
            (Some(Likeness::Mirrored), true) => "title and board (mirrored)",
        };
        let name = self.collection.file.label();
        write!(f, "Same {what} as level {} of {name}", self.number)
    }
}

/// One sentence on the first of them, or nothing.
pub fn summary(duplicates: &[Duplicate]) -> String {
    match duplicates {
        [] => String::new(),
        [only] => format!("{only}."),
        [first, others @ ..] => format!("{first}, and {} more.", others.len()),
    }
}

/// One of the eight ways in which a board can lie.
struct Orientation {
    likeness: Likeness,
    layout: Layout,
    /// In the order of [`Level::cells`].
    tiles: Vec<Tile>,
}

fn transformed(layout: &Layout, transform: Transform) -> Layout {
    let mut result = Layout::default();
    for pos in Size::CLASSIC.cells() {
        result[transform.pos(pos, Size::CLASSIC)] = transform.tile(layout[pos]);
    }
    result.tank = transform.pos(layout.tank, Size::CLASSIC);
    result
}

fn orientations(layout: &Layout) -> Vec<Orientation> {
    let Size { columns, rows } = Size::CLASSIC;
    let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| Pos::new(column, row)));
    let mut all = Vec::new();
    let mirrored = transformed(layout, Transform::FlipAcross);
    for (mut layout, is_mirrored) in [(layout.clone(), false), (mirrored, true)] {
        for turns in 0..4 {
            all.push(Orientation {
                likeness: match (is_mirrored, turns) {
                    (true, _) => Likeness::Mirrored,
                    (false, 0) => Likeness::Same,
                    (false, _) => Likeness::Turned,
                },
                tiles: cells.clone().map(|pos| layout[pos]).collect(),
                layout: layout.clone(),
            });
            layout = transformed(&layout, Transform::TurnRight);
        }
    }
    all
}

/// A board and a title to look for.
struct Search {
    orientations: Vec<Orientation>,
    /// What each byte of a file stands for, so that most boards are ruled out without decoding.
    tile_of_byte: [Tile; 256],
    title: String,
    title_length: usize,
}

impl Search {
    fn new(layout: Option<&Layout>, title: &str) -> Self {
        let has_tiles = |it: &&Layout| Size::CLASSIC.cells().any(|pos| it[pos] != Tile::Ground);
        let tile = |byte: usize| Level::from_cells([byte as u8; 256]).layout()[Pos::new(0, 0)];
        Self {
            orientations: layout.filter(has_tiles).map_or(Vec::new(), orientations),
            tile_of_byte: std::array::from_fn(tile),
            title: title.trim_ascii().to_lowercase(),
            title_length: title.trim_ascii().chars().count(),
        }
    }

    fn likeness(&self, level: &Level) -> Option<Likeness> {
        let tiles = level.cells().iter();
        let tiles = tiles.map(|&byte| &self.tile_of_byte[usize::from(byte)]);
        let matches =
            |it: &&Orientation| tiles.clone().eq(&it.tiles) && level.layout() == it.layout;
        Some(self.orientations.iter().find(matches)?.likeness)
    }

    fn has_title(&self, level: &Level) -> bool {
        self.title_length > 0
            && level.name.bytes().trim_ascii().len() == self.title_length
            && level.name.to_string().trim_ascii().to_lowercase() == self.title
    }
}

/// The levels with that board, turned or mirrored too, and then those with just the title, in any
/// letter case. An empty field and a blank title match nothing.
pub fn find(
    collections: &[Rc<OpenCollection>],
    layout: Option<&Layout>,
    title: &str,
) -> Vec<Duplicate> {
    let (search, mut found) = (Search::new(layout, title), Vec::new());
    for collection in collections {
        for (number, level) in collection.levels.iter() {
            let (board, has_title) = (search.likeness(level), search.has_title(level));
            if board.is_some() || has_title {
                found.push(Duplicate {
                    collection: collection.clone(),
                    number,
                    board,
                    has_title,
                });
            }
        }
    }
    order::sort_by_key(&mut found, |it| (it.board.is_none(), it.board));
    found
}

/// The same for a level of a collection, which is no duplicate of itself.
pub fn of_stored(
    collections: &[Rc<OpenCollection>],
    own: &OpenCollection,
    number: LevelNumber,
) -> Vec<Duplicate> {
    let Some(level) = own.levels.get(number) else {
        return Vec::new();
    };
    let mut found = find(collections, Some(&level.layout()), &level.name.to_string());
    found.retain(|it| !it.is_at(&own.id, number));
    found
}
