//! What the player asks of the Level Browser, and how an address says it.

use lasertank::formats::{Difficulty, DifficultyFilter};

use super::card::{Card, OBJECTS, Objects, State, fold};
use super::group::Group;

/// One of a drop-down list's choices, with its word in an address and its label.
pub type Choice<T> = (T, &'static str, &'static str);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Any,
    Unsolved,
    Begun,
    Solved,
    Favourite,
    RecordReached,
}

pub const WANTED: [Choice<Wanted>; 6] = [
    (Wanted::Any, "", "Any state"),
    (Wanted::Unsolved, "unsolved", "Unsolved"),
    (Wanted::Begun, "begun", "Begun"),
    (Wanted::Solved, "solved", "Solved"),
    (Wanted::Favourite, "favourite", "Favourites"),
    (Wanted::RecordReached, "record", "Record tied or beaten"),
];

/// What is asked of the moves in a level's world record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Length {
    #[default]
    Any,
    Under(u32),
    AtLeast(u32),
}

pub const LENGTHS: [Choice<Length>; 8] = [
    (Length::Any, "", "Any length"),
    (Length::Under(25), "under-25", "Record under 25 moves"),
    (Length::Under(50), "under-50", "Record under 50"),
    (Length::Under(100), "under-100", "Record under 100"),
    (Length::Under(250), "under-250", "Record under 250"),
    (Length::Under(1000), "under-1000", "Record under 1,000"),
    (Length::AtLeast(250), "from-250", "Record of 250 or more"),
    (
        Length::AtLeast(1000),
        "from-1000",
        "Record of 1,000 or more",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Number,
    Difficulty,
    State,
    Objects,
    Record,
    Gap,
}

pub const ORDERS: [Choice<Order>; 6] = [
    (Order::Number, "", "By number"),
    (Order::Difficulty, "difficulty", "By difficulty"),
    (Order::State, "state", "By state"),
    (Order::Objects, "objects", "By kinds of object"),
    (Order::Record, "record", "By record's length"),
    (Order::Gap, "gap", "By gap to the record"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The id of the one group to look in, or empty for all.
    pub group: String,
    pub text: String,
    /// With none of them, any will do.
    pub difficulties: DifficultyFilter,
    pub wanted: Wanted,
    pub objects: Objects,
    pub length: Length,
    pub order: Order,
    pub is_reversed: bool,
    /// Whether the player has come from the Workshop, so that a level's picture leads back there.
    pub is_for_workshop: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self::from_parameters(|_| None)
    }
}

fn chosen<T: Copy + Default>(choices: &[Choice<T>], word: &str) -> T {
    let found = choices.iter().find(|choice| choice.1 == word);
    found.map(|choice| choice.0).unwrap_or_default()
}

fn word_of<T: PartialEq>(choices: &[Choice<T>], value: T) -> String {
    let found = choices.iter().find(|choice| choice.0 == value);
    found.map_or("", |choice| choice.1).into()
}

impl Query {
    /// A word that it does not know asks for nothing.
    pub fn from_parameters(parameter: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| parameter(name).unwrap_or_default();
        let lists = |name, word: &str| {
            value(name)
                .split(' ')
                .any(|it| it.eq_ignore_ascii_case(word))
        };
        let with = |filter: DifficultyFilter, it: Difficulty| {
            filter.with(it, lists("difficulty", it.name()))
        };
        let objects = (0..OBJECTS.len()).filter(|&place| lists("has", OBJECTS[place].0));
        Self {
            group: value("in").to_lowercase(),
            text: value("search"),
            difficulties: Difficulty::ALL
                .into_iter()
                .fold(DifficultyFilter::NONE, with),
            wanted: chosen(&WANTED, &value("state")),
            objects: objects.map(Objects::at).collect(),
            length: chosen(&LENGTHS, &value("record")),
            order: chosen(&ORDERS, &value("sort")),
            is_reversed: value("order") == "reversed",
            is_for_workshop: value("for") == "workshop",
        }
    }

    /// The inverse of [`Self::from_parameters`].
    pub fn to_parameters(&self) -> Vec<(&'static str, String)> {
        let difficulties = Difficulty::ALL
            .into_iter()
            .filter(|&it| self.difficulties.contains(it));
        let difficulties = Vec::from_iter(difficulties.map(Difficulty::name));
        let objects = (0..OBJECTS.len()).filter(|&place| self.objects.contains(Objects::at(place)));
        let word_if = |is_on, word: &str| if is_on { word } else { "" }.to_owned();
        let mut parameters = vec![
            ("in", self.group.clone()),
            ("search", self.text.clone()),
            ("difficulty", difficulties.join(" ").to_lowercase()),
            ("state", word_of(&WANTED, self.wanted)),
            (
                "has",
                Vec::from_iter(objects.map(|place| OBJECTS[place].0)).join(" "),
            ),
            ("record", word_of(&LENGTHS, self.length)),
            ("sort", word_of(&ORDERS, self.order)),
            ("order", word_if(self.is_reversed, "reversed")),
            ("for", word_if(self.is_for_workshop, "workshop")),
        ];
        parameters.retain(|(_, value)| !value.is_empty());
        parameters
    }

    /// How many filters are on.
    pub fn filter_count(&self) -> u32 {
        let lists = u32::from(self.wanted != Wanted::Any) + u32::from(self.length != Length::Any);
        self.difficulties.bits().count_ones() + self.objects.count() + lists
    }

    pub fn clear_filters(&mut self) {
        (self.difficulties, self.objects) = (DifficultyFilter::NONE, Objects::default());
        (self.wanted, self.length) = (Wanted::Any, Length::Any);
    }

    /// The places of a group's levels that match. Each word of the text must be a level's number,
    /// or be found in its name, its author's or the group's.
    pub fn matches<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = usize> + 'a {
        let text = fold(&self.text);
        let words = text.split_whitespace().map(|word| {
            let number = word.trim_start_matches('#').parse::<usize>().ok();
            (word.to_owned(), number)
        });
        let words = words.filter(|(word, number)| number.is_some() || !names_group(word, group));
        let words = Vec::from_iter(words);
        let cards = group.cards.iter().enumerate();
        let is_match = move |(index, card): &(usize, &Card)| {
            let is_found = |(word, number): &(String, _)| {
                *number == Some(index + 1) || card.text.contains(word)
            };
            self.admits(card) && words.iter().all(is_found)
        };
        cards.filter(is_match).map(|(index, _)| index)
    }

    fn admits(&self, card: &Card) -> bool {
        let (state, record) = (card.standing.state, card.standing.record);
        let is_in_state = match self.wanted {
            Wanted::Any => true,
            Wanted::Unsolved => state < State::Solved,
            Wanted::Begun => state == State::Begun,
            Wanted::Solved => state >= State::Solved,
            Wanted::Favourite => card.is_favourite,
            Wanted::RecordReached => state >= State::RecordTied,
        };
        let has_length = match self.length {
            Length::Any => true,
            Length::Under(moves) => record.is_some_and(|record| record.moves < moves),
            Length::AtLeast(moves) => record.is_some_and(|record| record.moves >= moves),
        };
        let is_rated = self.difficulties == DifficultyFilter::NONE
            || card
                .difficulty
                .is_some_and(|it| self.difficulties.contains(it));
        is_in_state && has_length && is_rated && card.objects.contains(self.objects)
    }

    /// What a level is sorted by. One that lacks it comes last either way.
    pub fn rank(&self, card: &Card) -> i64 {
        let pair = |moves: i64, shots: i64| (moves << 24) + shots;
        let [best, record] = [card.standing.best, card.standing.record]
            .map(|score| score.map(|it| pair(it.moves.into(), it.shots.into())));
        let rank = match self.order {
            Order::Number => Some(0),
            Order::Difficulty => card.difficulty.map(|it| it as i64),
            Order::State => Some(card.standing.state as i64),
            Order::Objects => Some(card.objects.count().into()),
            Order::Record => record,
            Order::Gap => best.zip(record).map(|(best, record)| best - record),
        };
        rank.map_or(i64::MAX, |rank| if self.is_reversed { -rank } else { rank })
    }
}

/// Only a whole word does, or "a" would find every level of most collections.
fn names_group(word: &str, group: &Group) -> bool {
    let name = &group.folded_name;
    word == name || name.split(['-', ' ', '_']).any(|part| part == word)
}
