//! The Level Browser: every level in its group, and those that the player has asked for.

pub mod card;
pub mod group;
pub mod layout;
pub mod query;
#[cfg(test)]
mod tests;

use lasertank::formats::Difficulty;
use lasertank_store::catalogue::Pack;
use lasertank_store::games::Board;

use card::{Card, Progress, State};
use group::{Contents, Group, Tally};
use query::{Order, Query};

/// With this many wins at a difficulty, the player is taken to be at home in it.
const WINS_TO_MOVE_UP: usize = 5;

/// A level by its group's place, and its own in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    group: u32,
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
    /// Whether more groups or marks are to come.
    pub is_loading: bool,
    /// The grid goes there. It stays wanted until all is read, or the player scrolls.
    pub wanted_spot: Option<Spot>,
    /// The name of the level that the classic page would carry on with.
    pub classic_level: Option<String>,
    /// How many readings of the store have begun. Only the latest goes on.
    pub readings: u32,
    /// The community's collections that are not stored yet.
    pub to_fetch: Vec<Pack>,
    pub is_fetching: bool,
    /// Why that is not known, or empty.
    pub catalogue_failure: String,
    groups_made: u64,
    groups: Vec<Group>,
    progress: Progress,
    query: Query,
    results: Vec<Found>,
}

impl Browser {
    pub fn groups(&self) -> &[Group] {
        &self.groups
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

    /// A search that begins looks everywhere. A group chosen after that narrows it.
    pub fn type_text(&mut self, text: String) {
        self.drawer.take_if(|drawer| *drawer == Drawer::Shelf);
        self.ask(|query| {
            if query.text.is_empty() {
                query.group.clear();
            }
            query.text = text;
        });
    }

    /// Adds a group, or replaces the one of its id if that has other contents.
    pub fn put(&mut self, contents: Contents) {
        if self.groups.iter().any(|group| group.contents == contents) {
            return;
        }
        let mut group = Group::new(contents);
        self.groups_made += 1;
        group.version = self.groups_made;
        group.follow(&self.progress);
        self.groups.retain(|known| known.id != group.id);
        let place = self
            .groups
            .partition_point(|known| known.rank() < group.rank());
        self.groups.insert(place, group);
        self.search();
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Group) -> bool) {
        self.groups.retain(is_kept);
        self.search();
    }

    pub fn use_progress(&mut self, progress: Progress) {
        self.progress = progress;
        (self.groups.iter_mut()).for_each(|group| group.follow(&self.progress));
        self.search();
    }

    /// The results stay, so that a card does not vanish under the finger that has cleared its star.
    pub fn set_favourite(&mut self, board: &Board, is_favourite: bool) {
        match is_favourite {
            true => self.progress.marks.favourites.insert(board.clone()),
            false => self.progress.marks.favourites.remove(board),
        };
        let cards = self.groups.iter_mut().flat_map(|group| &mut group.cards);
        (cards.filter(|card| card.board == *board))
            .for_each(|card| card.is_favourite = is_favourite);
    }

    pub fn is_favourite(&self, board: &Board) -> bool {
        self.progress.marks.favourites.contains(board)
    }

    /// The one that the player has chosen, if it is there.
    pub fn chosen_group(&self) -> Option<&Group> {
        self.groups
            .iter()
            .find(|group| group.id == self.query.group)
    }

    /// Of all groups together.
    pub fn total(&self) -> Tally {
        (self.groups.iter()).fold(Tally::default(), |sum, group| sum.plus(&group.tally))
    }

    /// Of the chosen group, or else of all.
    pub fn tally(&self) -> Tally {
        self.chosen_group()
            .map_or_else(|| self.total(), |group| group.tally)
    }

    /// What to say in place of the grid, if anything.
    pub fn why_empty(&self) -> &'static str {
        match self.chosen_group() {
            _ if self.count() > 0 => "",
            _ if self.is_loading => "Reading your levels...",
            None if !self.query.group.is_empty() => {
                "That collection is not stored in this browser."
            }
            Some(group) if group.cards.is_empty() => "It has no levels yet.",
            _ => "No level matches. Try fewer words or filters.",
        }
    }

    fn search(&mut self) {
        let Self {
            query,
            groups,
            results,
            ..
        } = self;
        results.clear();
        for (group, place) in groups.iter().zip(0..) {
            if query.group.is_empty() || query.group == group.id {
                let found = |index| Found {
                    group: place,
                    index: index as u32,
                };
                results.extend(query.matches(group).map(found));
            }
        }
        let card = |it: &Found| &groups[it.group as usize].cards[it.index as usize];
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

    /// The result at a position of the grid: its group, and its place in that.
    pub fn at(&self, position: usize) -> Option<(&Group, usize)> {
        let found = self.results.get(position)?;
        Some((&self.groups[found.group as usize], found.index as usize))
    }

    fn card_at(&self, position: usize) -> Option<&Card> {
        let (group, index) = self.at(position)?;
        group.cards.get(index)
    }

    /// The position of a result, given by its place in a group.
    pub fn position_of(&self, index_on: impl Fn(&Group) -> Option<usize>) -> Option<usize> {
        let mut groups = self.groups.iter().zip(0..);
        let wanted = groups.find_map(|(it, group)| {
            Some(Found {
                group,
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
