//! What a scene shows that earlier scenes have not.

use rustc_hash::FxHashMap;

use crate::cells::Cells;
use crate::scene::{Fact, scramble};

/// Each table has this power of two of entries. A collision only makes a scene seem less new.
const SEEN_BITS: u32 = 24;
const NEAREST_BITS: u32 = 20;
/// The distances in one band.
const BAND_WIDTH: u32 = 2;

/// The scenes that are compared with each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Band(u32);

impl Band {
    /// Those at about that distance, and with that many blocks if they count.
    pub fn new(distance: u32, blocks: Option<u32>) -> Self {
        Self(distance / BAND_WIDTH + (blocks.unwrap_or(0) << u16::BITS))
    }
}

/// The simplest thing that is new about a scene in its band.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Novelty {
    /// The tank gets somewhere new.
    Place,
    /// A cell holds something new, or a shot can land somewhere new.
    Fact,
    /// Two cells hold a new pair of things.
    Pair,
    None,
}

/// What a scene shows.
pub struct Sight<'a> {
    pub distance: u32,
    pub band: Band,
    /// Where the tank gets, dead or alive.
    pub places: Cells,
    /// Where its shots land, by their heading.
    pub targets: [Cells; 4],
    /// All that differs from the level's start.
    pub facts: &'a [Fact],
    /// What the last action brought about.
    pub recent: &'a [Fact],
}

pub struct News {
    pub novelty: Novelty,
    /// Whether a recent fact has never been seen this near to a win.
    pub has_nearest_fact: bool,
    /// The same for a pair with a recent fact.
    pub has_nearest_pair: bool,
}

#[derive(Default)]
struct Reached {
    places: Cells,
    targets: [Cells; 4],
}

pub struct Seen {
    bands: FxHashMap<Band, Reached>,
    /// A bit for each fact and pair in each band.
    seen: Vec<u64>,
    /// For each fact and pair, how near to a win it has been seen. Higher is nearer.
    nearest: Vec<u8>,
}

impl Seen {
    pub const BYTES: usize = (1 << SEEN_BITS) / 8 + (1 << NEAREST_BITS);

    pub fn new() -> Self {
        Self {
            bands: FxHashMap::default(),
            seen: vec![0; (1 << SEEN_BITS) / 64],
            nearest: vec![0; 1 << NEAREST_BITS],
        }
    }

    pub fn note(&mut self, sight: &Sight) -> News {
        let mut news = News {
            novelty: Novelty::None,
            has_nearest_fact: false,
            has_nearest_pair: false,
        };
        for pair in pairs(sight.recent, sight.facts) {
            if self.insert(sight.band, pair) {
                news.novelty = Novelty::Pair;
            }
            news.has_nearest_pair |= self.bring_nearer(sight.distance, pair);
        }
        for fact in sight.recent {
            if self.insert(sight.band, fact.hash()) {
                news.novelty = Novelty::Fact;
            }
            news.has_nearest_fact |= self.bring_nearer(sight.distance, fact.hash());
        }
        let band = self.bands.entry(sight.band).or_default();
        for (known, targets) in band.targets.iter_mut().zip(sight.targets) {
            if (targets - *known).any() {
                (*known, news.novelty) = (*known | targets, Novelty::Fact);
            }
        }
        if (sight.places - band.places).any() {
            (band.places, news.novelty) = (band.places | sight.places, Novelty::Place);
        }
        news
    }

    pub fn has_new_pair(&self, band: Band, recent: &[Fact], facts: &[Fact]) -> bool {
        pairs(recent, facts)
            .map(|pair| bit_of(band, pair))
            .any(|(word, bit)| self.seen[word] & bit == 0)
    }

    fn insert(&mut self, band: Band, hash: u64) -> bool {
        let (word, bit) = bit_of(band, hash);
        let is_new = self.seen[word] & bit == 0;
        self.seen[word] |= bit;
        is_new
    }

    fn bring_nearer(&mut self, distance: u32, hash: u64) -> bool {
        let nearness = u8::MAX - distance.min(u32::from(u8::MAX) - 1) as u8;
        let best = &mut self.nearest[(hash >> (u64::BITS - NEAREST_BITS)) as usize];
        std::mem::replace(best, nearness.max(*best)) < nearness
    }
}

fn pairs(recent: &[Fact], facts: &[Fact]) -> impl Iterator<Item = u64> {
    recent.iter().map(|fact| fact.hash()).flat_map(|fact| {
        facts
            .iter()
            .map(move |other| fact.wrapping_add(other.hash()))
    })
}

fn bit_of(Band(band): Band, hash: u64) -> (usize, u64) {
    let place = ((scramble(band.into()) ^ hash) >> (u64::BITS - SEEN_BITS)) as usize;
    (place / 64, 1 << (place % 64))
}
