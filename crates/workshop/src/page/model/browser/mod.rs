//! The Level Browser: every level on its shelf, and those that the player has asked for.

pub mod card;
pub mod layout;
pub mod query;
pub mod shelf;
#[cfg(test)]
mod tests;

use lasertank::formats::Difficulty;
use lasertank_store::games::Board;

use card::{Card, Progress, State};
use query::{Order, Query};
use shelf::{Contents, Shelf, Tally};

/// With this many wins at a difficulty, the player is taken to be at home in it.
const WINS_TO_MOVE_UP: usize = 5;

/// A level by its shelf's place, and its own on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    shelf: u32,
    index: u32,
}

/// Where the grid is to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub scrolled: f64,
    /// The card that is to be in view and have the focus.
    pub position: Option<usize>,
}

/// What a phone shows on request, as it has no room for it beside the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Shelf,
    Filters,
}

#[derive(Default)]
pub struct Browser {
    pub is_open: bool,
    pub drawer: Option<Drawer>,
    /// Whether more shelves or marks are to come.
    pub is_loading: bool,
    /// The grid goes there. It stays wanted until all is read, or the player scrolls.
    pub wanted_spot: Option<Spot>,
    /// The name of the level that the classic page would carry on with.
    pub classic_level: Option<String>,
    /// How many readings of the store have begun. Only the latest goes on.
    pub readings: u32,
    shelves_made: u64,
    shelves: Vec<Shelf>,
    progress: Progress,
    query: Query,
    results: Vec<Found>,
}

impl Browser {
    pub fn shelves(&self) -> &[Shelf] {
        &self.shelves
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Changes what is asked for, and goes to the top of the answer.
    pub fn ask(&mut self, change: impl FnOnce(&mut Query)) {
        change(&mut self.query);
        self.wanted_spot = Some(Spot::default());
        self.search();
    }

    /// A search that begins looks everywhere. A shelf chosen after that narrows it.
    pub fn type_text(&mut self, text: String) {
        self.ask(|query| {
            if query.text.is_empty() {
                query.shelf.clear();
            }
            query.text = text;
        });
    }

    /// Adds a shelf, or replaces the one of its id if that has other contents.
    pub fn put(&mut self, contents: Contents) {
        if self.shelves.iter().any(|shelf| shelf.contents == contents) {
            return;
        }
        let mut shelf = Shelf::new(contents);
        self.shelves_made += 1;
        shelf.version = self.shelves_made;
        shelf.follow(&self.progress);
        self.shelves.retain(|known| known.id != shelf.id);
        let place = self
            .shelves
            .partition_point(|known| known.rank() < shelf.rank());
        self.shelves.insert(place, shelf);
        self.search();
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Shelf) -> bool) {
        self.shelves.retain(is_kept);
        self.search();
    }

    pub fn use_progress(&mut self, progress: Progress) {
        self.progress = progress;
        (self.shelves.iter_mut()).for_each(|shelf| shelf.follow(&self.progress));
        self.search();
    }

    /// The results stay, so that a card does not vanish under the finger that has cleared its star.
    pub fn set_favourite(&mut self, board: &Board, is_favourite: bool) {
        match is_favourite {
            true => self.progress.marks.favourites.insert(board.clone()),
            false => self.progress.marks.favourites.remove(board),
        };
        let cards = self.shelves.iter_mut().flat_map(|shelf| &mut shelf.cards);
        (cards.filter(|card| card.board == *board))
            .for_each(|card| card.is_favourite = is_favourite);
    }

    pub fn is_favourite(&self, board: &Board) -> bool {
        self.progress.marks.favourites.contains(board)
    }

    /// The one that the player has chosen, if it is there.
    pub fn chosen_shelf(&self) -> Option<&Shelf> {
        self.shelves
            .iter()
            .find(|shelf| shelf.id == self.query.shelf)
    }

    /// Of all shelves together.
    pub fn total(&self) -> Tally {
        (self.shelves.iter()).fold(Tally::default(), |sum, shelf| sum.plus(&shelf.tally))
    }

    /// Of the chosen shelf, or else of all.
    pub fn tally(&self) -> Tally {
        self.chosen_shelf()
            .map_or_else(|| self.total(), |shelf| shelf.tally)
    }

    /// What to say in place of the grid, if anything.
    pub fn why_empty(&self) -> &'static str {
        match self.chosen_shelf() {
            _ if self.count() > 0 => "",
            _ if self.is_loading => "Reading your levels...",
            None if !self.query.shelf.is_empty() => {
                "That collection is not stored in this browser."
            }
            Some(shelf) if shelf.cards.is_empty() => "You have no Workshop levels.",
            _ => "No level matches. Try fewer words or filters.",
        }
    }

    fn search(&mut self) {
        let Self {
            query,
            shelves,
            results,
            ..
        } = self;
        results.clear();
        for (shelf, place) in shelves.iter().zip(0..) {
            if query.shelf.is_empty() || query.shelf == shelf.id {
                let found = |index| Found {
                    shelf: place,
                    index: index as u32,
                };
                results.extend(query.matches(shelf).map(found));
            }
        }
        let card = |it: &Found| &shelves[it.shelf as usize].cards[it.index as usize];
        match query.order {
            Order::Number if query.is_reversed => results.reverse(),
            Order::Number => {}
            _ => results.sort_by_cached_key(|found| query.rank(card(found))),
        }
    }

    /// How many levels match.
    pub fn count(&self) -> usize {
        self.results.len()
    }

    /// The result at a position of the grid: its shelf, and its place on that.
    pub fn at(&self, position: usize) -> Option<(&Shelf, usize)> {
        let found = self.results.get(position)?;
        Some((&self.shelves[found.shelf as usize], found.index as usize))
    }

    fn card_at(&self, position: usize) -> Option<&Card> {
        let (shelf, index) = self.at(position)?;
        shelf.cards.get(index)
    }

    /// The position of a result, given by its place on a shelf.
    pub fn position_of(&self, index_on: impl Fn(&Shelf) -> Option<usize>) -> Option<usize> {
        let mut shelves = self.shelves.iter().zip(0..);
        let wanted = shelves.find_map(|(it, shelf)| {
            Some(Found {
                shelf,
                index: index_on(it)? as u32,
            })
        })?;
        self.results.iter().position(|found| *found == wanted)
    }

    /// A result for the player to try, by a `chance` from 0 to 1. It is unsolved and of about the
    /// difficulty that they are at home in, as far as the results have such.
    pub fn pick(&self, chance: f64) -> Option<usize> {
        let solved = self.total().by_difficulty.map(|count| count.solved);
        let is_mastered = |it: &Difficulty| solved[*it as usize] >= WINS_TO_MOVE_UP;
        let home = Difficulty::ALL.into_iter().rfind(is_mastered);
        let suits = |card: &Card| {
            let rung = |difficulty: Option<Difficulty>| difficulty.map_or(0, |it| it as usize + 1);
            card.difficulty.is_some()
                && (rung(home)..=rung(home) + 1).contains(&rung(card.difficulty))
        };
        let merit = |position: &usize| {
            let card = self.card_at(*position)?;
            Some((card.standing.state < State::Solved, suits(card)))
        };
        let best = (0..self.count()).map(|position| merit(&position)).max()?;
        let candidates = Vec::from_iter((0..self.count()).filter(|it| merit(it) == best));
        candidates
            .get((chance * candidates.len() as f64) as usize)
            .copied()
    }
}
