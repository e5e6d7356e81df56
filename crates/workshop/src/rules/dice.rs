//! Chance that depends on the level's seed alone.

use super::Fixed;

/// SplitMix64. Stored replays depend on its every bit, so no library's choice may stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Dice(pub u64);

impl Dice {
    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((((mixed ^ mixed >> 31) >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// True with that probability. Certainties use no roll.
    pub fn chance(&mut self, probability: Fixed) -> bool {
        probability >= Fixed::ONE
            || (probability.0 > 0 && (self.below(Fixed::ONE.0 as u32) as i32) < probability.0)
    }
}
