//! The two counters.

/// Moves and shots. The lesser score is the better one: fewer moves, then fewer shots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    /// Cells driven. Turns, slides and belt rides do not count.
    pub moves: u32,
    /// Times fired.
    pub shots: u32,
}
