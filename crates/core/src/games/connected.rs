//! Connected subtraction games on graphs.

use std::collections::BTreeSet;

use crate::{Game, SubtractionSet};

/// A move deletes a connected set of vertices whose size is in the subtraction set, and must leave
/// the graph connected or empty. A position is the set of vertices that remain.
///
/// Its options come from trying every subset, so it serves only to check the solvers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectedGame {
    set: SubtractionSet,
    edges: Vec<(u64, u64)>,
}

impl ConnectedGame {
    /// The game on the graph with these edges.
    pub fn new(set: SubtractionSet, edges: impl IntoIterator<Item = (u64, u64)>) -> Self {
        Self { set, edges: edges.into_iter().collect() }
    }

    /// Whether `vertices` induce a connected or empty subgraph.
    pub fn is_connected(&self, vertices: &BTreeSet<u64>) -> bool {
        let mut unreached = vertices.clone();
        let mut open = Vec::from_iter(unreached.pop_first());
        while let Some(at) = open.pop() {
            let arcs = self.edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]);
            open.extend(arcs.filter(|(u, v)| *u == at && unreached.remove(v)).map(|(_, v)| v));
        }
        unreached.is_empty()
    }
}

impl Game for ConnectedGame {
    type Position = BTreeSet<u64>;

    fn options(&self, vertices: &BTreeSet<u64>, mut visit: impl FnMut(&[BTreeSet<u64>])) {
        let mut subsets = vec![Vec::new()];
        for &v in vertices {
            let open = subsets.iter().filter(|subset| (subset.len() as u64) < self.set.largest());
            let larger: Vec<_> = open.map(|subset| [&subset[..], &[v]].concat()).collect();
            subsets.extend(larger);
        }
        subsets.retain(|subset| self.set.moves().contains(&(subset.len() as u64)));
        for taken in subsets.into_iter().map(BTreeSet::from_iter) {
            let left = vertices - &taken;
            if self.is_connected(&taken) && self.is_connected(&left) {
                visit(&[left]);
            }
        }
    }
}
