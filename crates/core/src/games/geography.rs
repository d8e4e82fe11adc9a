//! Undirected vertex geography.

use std::collections::BTreeSet;

use crate::Game;

/// A token on an undirected graph moves to a neighbour that it has not visited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geography {
    edges: Vec<(u64, u64)>,
}

/// Where a token stands, and where it has been.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    token: u64,
    visited: BTreeSet<u64>,
}

impl Geography {
    /// The game on the graph with these edges.
    pub fn new(edges: impl IntoIterator<Item = (u64, u64)>) -> Self {
        Self { edges: edges.into_iter().collect() }
    }
}

impl Game for Geography {
    type Position = Walk;

    fn options(&self, walk: &Walk, mut visit: impl FnMut(&[Walk])) {
        let arcs = self.edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]);
        arcs.filter(|&(from, _)| from == walk.token)
            .filter_map(|(_, to)| walk.step(to))
            .for_each(|next| visit(&[next]));
    }
}

impl Walk {
    /// A token that has only been at `start`.
    pub fn new(start: u64) -> Self {
        Self { token: start, visited: BTreeSet::from([start]) }
    }

    /// Where the token stands.
    pub fn token(&self) -> u64 {
        self.token
    }

    /// Whether the token has been at `vertex`.
    pub fn has_visited(&self, vertex: u64) -> bool {
        self.visited.contains(&vertex)
    }

    /// The walk that goes on to `vertex`, unless it has been there.
    pub fn step(&self, vertex: u64) -> Option<Self> {
        let mut visited = self.visited.clone();
        visited.insert(vertex).then_some(Self { token: vertex, visited })
    }
}
