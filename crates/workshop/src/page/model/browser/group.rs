//! A group of levels in the Level Browser, and how far the player has come in it.

use std::rc::Rc;

use lasertank::formats::{Difficulty, LevelNumber};
use lasertank_store::arranging::is_empty;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::StoredFile;
use lasertank_store::games::Board;
use lasertank_store::names::stem;
use lasertank_store::workshop::Document;

use super::card::{Card, Progress, State, fold};
use crate::level::Level;
use crate::page::model::source::{Original, PUZZLES, Source};

/// The ids of the two groups that are no collections.
pub const PUZZLE_GROUP: &str = "puzzles";
pub const OWN_GROUP: &str = "own";

/// A saved level or a draft of the Workshop's.
#[derive(PartialEq)]
pub struct OwnLevel {
    pub document: Document,
    pub level: Level,
    /// Whether it is only in this tab's memory.
    pub is_unstored: bool,
}

pub enum Contents {
    Collection(Rc<OpenCollection>),
    Puzzles,
    /// The latest first.
    Own(Vec<OwnLevel>),
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Collection(own), Self::Collection(other)) => Rc::ptr_eq(own, other),
            (Self::Puzzles, Self::Puzzles) => true,
            (Self::Own(own), Self::Own(other)) => own == other,
            _ => false,
        }
    }
}

/// How many levels there are, and how many are solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Count {
    pub solved: usize,
    pub all: usize,
}

/// The progress on some levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub total: Count,
    /// In the order of [`Difficulty::ALL`], and then the unrated.
    pub by_difficulty: [Count; Difficulty::ALL.len() + 1],
    pub records_tied: usize,
    pub records_beaten: usize,
}

impl Tally {
    fn count(&mut self, card: &Card) {
        let state = card.standing.state;
        let place = card
            .difficulty
            .map_or(Difficulty::ALL.len(), |it| it as usize);
        for count in [&mut self.total, &mut self.by_difficulty[place]] {
            count.all += 1;
            count.solved += usize::from(state >= State::Solved);
        }
        self.records_tied += usize::from(state == State::RecordTied);
        self.records_beaten += usize::from(state == State::RecordBeaten);
    }

    pub fn plus(mut self, other: &Self) -> Self {
        let own = self.by_difficulty.iter_mut().chain([&mut self.total]);
        for (own, other) in own.zip(other.by_difficulty.iter().chain([&other.total])) {
            own.all += other.all;
            own.solved += other.solved;
        }
        self.records_tied += other.records_tied;
        self.records_beaten += other.records_beaten;
        self
    }
}

pub struct Group {
    /// What an address calls it.
    pub id: String,
    pub name: String,
    pub folded_name: String,
    pub contents: Contents,
    pub cards: Vec<Card>,
    pub tally: Tally,
    /// Tells it from earlier groups of its id.
    pub version: u64,
}

/// The id of a collection's group.
pub fn id_of(file: &StoredFile) -> String {
    file.label().to_lowercase()
}

impl Group {
    pub fn new(contents: Contents) -> Self {
        let card = |level: &Level| Card::of_level(level, Original::default().board_of(level));
        let (id, name, cards) = match &contents {
            Contents::Collection(it) => {
                let levels = it.levels.iter().zip(it.boards());
                let levels = levels.filter(|_| !is_empty(&it.levels));
                let cards =
                    levels.map(|((_, level), id)| Card::of_classic(level, Board::Classic(id)));
                let shown = StoredFile {
                    name: stem(&it.file.name).into(),
                    ..it.file.clone()
                };
                (id_of(&it.file), shown.label(), cards.collect())
            }
            Contents::Puzzles => {
                let cards = PUZZLES.iter().map(card).collect();
                (PUZZLE_GROUP.into(), "Workshop puzzles".into(), cards)
            }
            Contents::Own(own) => {
                let cards = own.iter().map(|it| card(&it.level)).collect();
                (OWN_GROUP.into(), "Your Workshop levels".into(), cards)
            }
        };
        Self {
            id,
            folded_name: fold(&name),
            name,
            contents,
            cards,
            tally: Tally::default(),
            version: 0,
        }
    }

    pub fn follow(&mut self, progress: &Progress) {
        self.tally = Tally::default();
        for card in &mut self.cards {
            card.follow(progress);
            self.tally.count(card);
        }
    }

    pub fn collection(&self) -> Option<&Rc<OpenCollection>> {
        match &self.contents {
            Contents::Collection(collection) => Some(collection),
            _ => None,
        }
    }

    pub fn own(&self, index: usize) -> Option<&OwnLevel> {
        match &self.contents {
            Contents::Own(own) => own.get(index),
            _ => None,
        }
    }

    /// One of its levels, to be drawn.
    pub fn level(&self, index: usize) -> Option<Level> {
        match &self.contents {
            Contents::Collection(it) => it
                .levels
                .get(LevelNumber::from_index(index)?)
                .map(Level::from_classic),
            Contents::Puzzles => PUZZLES.get(index).cloned(),
            Contents::Own(own) => Some(own.get(index)?.level.clone()),
        }
    }

    /// The place of a level that is in it.
    pub fn index_of(&self, source: &Source, draft_id: Option<&str>) -> Option<usize> {
        match (&self.contents, source, draft_id) {
            (Contents::Own(own), _, Some(id)) => own.iter().position(|it| it.document.id == id),
            (Contents::Own(own), Source::Own(id), _) => {
                own.iter().position(|it| it.document.id == *id)
            }
            (Contents::Puzzles, Source::Puzzle(index), None) => Some(*index),
            (Contents::Collection(it), Source::Collection(id, index), None) => {
                (it.id == *id).then_some(*index)
            }
            _ => None,
        }
    }

    /// The built-in levels come first, and the collections last.
    pub fn rank(&self) -> (u8, &str) {
        let group = match &self.contents {
            Contents::Collection(it) if it.file.id() == StoredFile::built_in().id() => 0,
            Contents::Puzzles => 1,
            Contents::Own(_) => 2,
            Contents::Collection(_) => 3,
        };
        (group, &self.folded_name)
    }
}
