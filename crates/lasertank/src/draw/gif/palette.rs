//! The colours of one frame. They are exact if there are at most 255, and otherwise the most
//! alike are merged.

use std::collections::BTreeMap;

/// A pixel's bytes as one number, red lowest.
pub(super) type Colour = u32;

/// The index that lets the frame before show through.
pub(super) const UNCHANGED: u8 = 0;
const MOST_COLOURS: usize = 255;
const CHANNELS: [usize; 3] = [0, 1, 2];

pub(super) struct Palette {
    /// Red, green and blue for each index.
    table: Vec<u8>,
    indices: BTreeMap<Colour, u8>,
}

impl Palette {
    /// For these colours, each with a number of pixels. A colour may come more than once.
    pub fn of(colours: impl Iterator<Item = (Colour, u64)>) -> Self {
        let mut counts = BTreeMap::new();
        for (colour, pixels) in colours {
            *counts.entry(colour).or_insert(0) += pixels;
        }
        let counts = Vec::from_iter(counts);
        let groups = match counts.len() {
            0..=MOST_COLOURS => Vec::from_iter(counts.iter().map(|&only| Group::new(vec![only]))),
            _ => group_alike(counts),
        };
        let mut palette = Self {
            table: vec![0; CHANNELS.len()],
            indices: BTreeMap::new(),
        };
        for (group, index) in groups.iter().zip(UNCHANGED + 1..=u8::MAX) {
            palette.table.extend(group.mean);
            for &(colour, _) in &group.colours {
                palette.indices.insert(colour, index);
            }
        }
        palette
    }

    /// The index that shows one of the colours that it was made for.
    pub fn index_of(&self, colour: Colour) -> u8 {
        self.indices[&colour]
    }

    pub fn index_count(&self) -> usize {
        self.table.len() / CHANNELS.len()
    }

    pub fn into_table(self) -> Vec<u8> {
        self.table
    }
}

/// Starts with one group, and keeps splitting the one that looks most wrong.
fn group_alike(colours: Vec<(Colour, u64)>) -> Vec<Group> {
    let mut groups = vec![Group::new(colours)];
    while groups.len() < MOST_COLOURS {
        let worst = (0..groups.len()).max_by_key(|&index| groups[index].error);
        let halves = groups.swap_remove(worst.unwrap_or(0)).split();
        groups.extend(halves);
    }
    groups
}

/// Colours that are shown as their mean.
struct Group {
    colours: Vec<(Colour, u64)>,
    mean: [u8; 3],
    /// The channel in which the mean is furthest off, and its squared error over all the pixels.
    worst_channel: usize,
    error: u64,
}

impl Group {
    fn new(colours: Vec<(Colour, u64)>) -> Self {
        let sum = |value: &dyn Fn(Colour) -> u64| -> u64 {
            let weighted = colours.iter().map(|&(it, pixels)| value(it) * pixels);
            weighted.sum()
        };
        let pixels = sum(&|_| 1);
        let mean = CHANNELS
            .map(|channel| ((sum(&|it| level(it, channel).into()) + pixels / 2) / pixels) as u8);
        let errors = CHANNELS
            .map(|channel| sum(&|it| u64::from(level(it, channel).abs_diff(mean[channel])).pow(2)));
        let worst_channel = CHANNELS
            .into_iter()
            .max_by_key(|&it| errors[it])
            .unwrap_or(0);
        Self {
            colours,
            mean,
            worst_channel,
            error: errors[worst_channel],
        }
    }

    /// Parts it at the mean of its worst channel. It must have more than one colour.
    fn split(self) -> [Self; 2] {
        let level = |&(colour, _): &(Colour, u64)| level(colour, self.worst_channel);
        let highest = self.colours.iter().map(level).max().unwrap_or(0);
        let last_low = self.mean[self.worst_channel].min(highest - 1);
        let (low, high) = self.colours.iter().partition(|it| level(it) <= last_low);
        [Self::new(low), Self::new(high)]
    }
}

fn level(colour: Colour, channel: usize) -> u8 {
    colour.to_le_bytes()[channel]
}
