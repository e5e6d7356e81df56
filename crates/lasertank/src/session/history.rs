//! The tree of all keys played, and the positions that point into it. No game is involved.

use super::Entry;

/// A list of keys, named by its last: that key's place in the tree, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line(usize);

impl Line {
    /// No keys.
    pub const START: Self = Self(0);

    /// About how many keys were played between two lines.
    pub fn distance(self, other: Self) -> u64 {
        self.0.abs_diff(other.0) as u64
    }
}

/// A moment of a game: its keys, and the ticks since the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub line: Line,
    pub ticks: u64,
}

impl Position {
    pub const START: Self = Self {
        line: Line::START,
        ticks: 0,
    };

    /// More ticks than any game needs to come to rest. Ticks at rest change nothing.
    pub const UNTIL_REST: u64 = u64::MAX;

    /// Where the game comes to rest after those keys.
    const fn at_rest(line: Line) -> Self {
        Self {
            line,
            ticks: Self::UNTIL_REST,
        }
    }
}

struct Node<K> {
    key: K,
    before: Line,
    length: usize,
}

pub(super) struct History<K> {
    journal: Vec<Entry<K>>,
    nodes: Vec<Node<K>>,
    pub line: Line,
    pub undo_steps: Vec<Position>,
    pub saved: Option<Position>,
    /// The keys that a RePlay has yet to play, last first.
    pub replaying: Vec<K>,
}

impl<K: Copy> History<K> {
    pub fn new() -> Self {
        Self {
            journal: Vec::new(),
            nodes: Vec::new(),
            line: Line::START,
            undo_steps: Vec::new(),
            saved: None,
            replaying: Vec::new(),
        }
    }

    /// Notes what the player did. Returns the position to which it sends the game, if any.
    pub fn record(&mut self, entry: Entry<K>) -> Option<Position> {
        self.journal.push(entry);
        let line = self.line;
        let mut replaying = Vec::new();
        let destination = match entry {
            Entry::Key(key) => return self.append(key),
            Entry::Step(key) => {
                self.undo_steps.push(Position::at_rest(line));
                return self.append(key);
            }
            Entry::Save(ticks) => {
                self.saved = Some(Position { line, ticks });
                return None;
            }
            Entry::Undo => self.undo_steps.pop()?,
            Entry::Restore => self.saved?,
            Entry::Restart(ticks) => {
                if !self.undo_steps.is_empty() && line != Line::START {
                    self.undo_steps.push(Position { line, ticks });
                }
                Position::START
            }
            Entry::Rewind(keys) => {
                let surplus = (self.key_count() as u64).saturating_sub(keys) as usize;
                let line = self
                    .backwards(line)
                    .nth(surplus)
                    .map_or(Line::START, |(line, _)| line);
                // Lines grow in number along a game, so the later steps are those from here on.
                while self.undo_steps.pop_if(|step| step.line >= line).is_some() {}
                Position::at_rest(line)
            }
            Entry::Replay => {
                self.undo_steps.clear();
                // A RePlay during a RePlay still ends where the player was.
                replaying = std::mem::take(&mut self.replaying);
                replaying.extend(self.backwards(line).map(|(_, key)| key));
                Position::START
            }
        };
        self.replaying = replaying;
        self.line = destination.line;
        Some(destination)
    }

    fn append(&mut self, key: K) -> Option<Position> {
        self.replaying.pop();
        let (before, length) = (self.line, self.key_count() + 1);
        self.nodes.push(Node {
            key,
            before,
            length,
        });
        self.line = Line(self.nodes.len());
        None
    }

    pub fn journal(&self) -> &[Entry<K>] {
        &self.journal
    }

    pub fn key_count(&self) -> usize {
        self.node(self.line).map_or(0, |node| node.length)
    }

    /// A line and each shorter one that it extends, with their last keys.
    pub fn backwards(&self, mut line: Line) -> impl Iterator<Item = (Line, K)> {
        std::iter::from_fn(move || {
            let node = self.node(line)?;
            Some((std::mem::replace(&mut line, node.before), node.key))
        })
    }

    fn node(&self, line: Line) -> Option<&Node<K>> {
        self.nodes.get(line.0.checked_sub(1)?)
    }
}
