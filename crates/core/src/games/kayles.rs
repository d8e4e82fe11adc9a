//! Node Kayles and Arc Kayles.

use std::collections::BTreeSet;

use crate::Game;

/// What a move of Kayles on a graph deletes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kayles {
    /// A vertex and its neighbours.
    Node,
    /// Both ends of an edge. On a grid this is Cram.
    Arc,
}

/// Kayles on one graph. A position is the set of vertices that remain, which is never split into
/// components, so this serves only to check the solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KaylesGame {
    rules: Kayles,
    edges: Vec<(u64, u64)>,
}

impl KaylesGame {
    /// The game on the graph with these edges, none of which is a loop.
    pub fn new(rules: Kayles, edges: impl IntoIterator<Item = (u64, u64)>) -> Self {
        Self { rules, edges: edges.into_iter().collect() }
    }
}

impl Game for KaylesGame {
    type Position = BTreeSet<u64>;

    fn options(&self, vertices: &BTreeSet<u64>, mut visit: impl FnMut(&[BTreeSet<u64>])) {
        let edges = self.edges.iter().map(|&(u, v)| BTreeSet::from([u, v]));
        let edges: Vec<_> = edges.filter(|ends| ends.is_subset(vertices)).collect();
        let with_neighbours = |v: &u64| {
            edges.iter().filter(|ends| ends.contains(v)).flatten().chain([v]).copied().collect()
        };
        let deleted = match self.rules {
            Kayles::Node => vertices.iter().map(with_neighbours).collect(),
            Kayles::Arc => edges,
        };
        for taken in &deleted {
            visit(&[vertices - taken]);
        }
    }
}
