//! Which pointers and data the page can do without at its start.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::ops::Range;

/// Something that code can need.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    /// A function, by its index.
    Code(u32),
    /// A function pointer, which is a place in the table.
    Slot(u32),
    /// A constant or static, by its addresses. Strings may overlap.
    Data(Range<u32>),
}

#[derive(Default)]
pub struct Graph {
    pub roots: Vec<Node>,
    pub needs: HashMap<Node, Vec<Node>>,
    pub slots: Vec<u32>,
    pub data: Vec<Range<u32>>,
}

/// What only the second part uses. wasm-bindgen renumbers functions, but moves none of this.
#[derive(Debug, PartialEq)]
pub struct Spare {
    pub slots: BTreeSet<u32>,
    pub addresses: BTreeSet<u32>,
}

impl Graph {
    pub fn link(&mut self, from: Node, to: Node) {
        self.needs.entry(from).or_default().push(to);
    }

    pub fn spare(self) -> Spare {
        let mut spare = Spare {
            slots: self.slots.into_iter().collect(),
            addresses: self.data.into_iter().flatten().collect(),
        };
        let needs = |node: &Node| self.needs.get(node).cloned().unwrap_or_default();
        for node in reachable(self.roots, needs) {
            match node {
                Node::Code(_) => {}
                Node::Slot(slot) => _ = spare.slots.remove(&slot),
                Node::Data(bytes) => bytes.for_each(|address| _ = spare.addresses.remove(&address)),
            }
        }
        spare
    }
}

pub fn reachable<T: Clone + Eq + Hash>(roots: Vec<T>, next: impl Fn(&T) -> Vec<T>) -> HashSet<T> {
    let (mut found, mut unvisited) = (HashSet::new(), roots);
    while let Some(node) = unvisited.pop() {
        if found.insert(node.clone()) {
            unvisited.extend(next(&node));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::{Node::*, *};

    #[test]
    fn what_the_start_reaches_through_data_and_pointers_stays_even_where_strings_overlap() {
        let mut graph = Graph {
            roots: vec![Code(0)],
            slots: vec![1, 2],
            data: vec![0..4, 4..10, 8..10],
            ..Graph::default()
        };
        let table_of_methods = Data(0..4);
        for (from, to) in [
            (Code(0), table_of_methods.clone()),
            (table_of_methods, Slot(1)),
            (Slot(1), Code(1)),
            (Code(1), Data(8..10)),
            (Slot(2), Code(2)),
            (Code(2), Data(4..10)),
        ] {
            graph.link(from, to);
        }
        let spare = Spare {
            slots: [2].into(),
            addresses: (4..8).collect(),
        };
        assert_eq!(graph.spare(), spare);
    }
}
