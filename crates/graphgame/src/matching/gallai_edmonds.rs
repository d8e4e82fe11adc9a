//! The structure of all maximum matchings, which solves vertex geography.

use sprague_core::{Cancelled, Progress};

use super::forest::{self, Parity};
use super::{Matching, greedy};
use crate::{Graph, Vertex};

/// A maximum matching with the Gallai-Edmonds decomposition of its graph.
///
/// This solves undirected vertex geography from every start: the first player wins from `v`
/// exactly when every maximum matching covers `v`, by always moving along the matching.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GallaiEdmonds {
    matching: Matching,
    /// Even: some maximum matching misses the vertex. Odd: it is a neighbour of such a vertex.
    parities: Vec<Parity>,
}

impl GallaiEdmonds {
    /// Matches and decomposes `graph`.
    pub fn new(graph: &Graph, progress: &dyn Progress) -> Result<Self, Cancelled> {
        Self::extending(graph, greedy::matching(graph), progress)
    }

    /// Goes on from a matching of `graph`, which stays as it is if it is maximum.
    pub(crate) fn extending(
        graph: &Graph,
        mut matching: Matching,
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let parities = forest::maximise(graph, &mut matching, progress)?;
        Ok(Self { matching, parities })
    }

    /// The maximum matching.
    pub fn matching(&self) -> &Matching {
        &self.matching
    }

    pub(super) fn into_matching(self) -> Matching {
        self.matching
    }

    /// A winning move for the player who starts at `v`, or `None` if that player loses.
    pub fn winning_move(&self, v: Vertex) -> Option<Vertex> {
        self.matching.mate(v).filter(|_| self.parities[v as usize] != Parity::Even)
    }

    /// The vertices from which the first player wins, in ascending order.
    pub fn winning_starts(&self) -> impl Iterator<Item = Vertex> {
        (0..self.parities.len() as Vertex).filter(|&v| self.winning_move(v).is_some())
    }

    /// The Tutte-Berge set, which proves that no larger matching exists. Removing it leaves
    /// components of odd size, and in any matching each of those either uses a vertex of the set or
    /// has an unmatched vertex.
    pub fn barrier(&self) -> impl Iterator<Item = Vertex> {
        (0..self.parities.len() as Vertex).filter(|&v| self.parities[v as usize] == Parity::Odd)
    }

    /// Checks the result with no use of the search: the matching edge by edge, the Tutte-Berge
    /// formula by counting components, and that the odd ones are just the losing starts.
    pub fn verify(&self, graph: &Graph) -> bool {
        if !self.matching.is_matching_of(graph) {
            return false;
        }
        let (mut odd_components, mut starts_agree) = (0, true);
        graph.components(
            |v| self.parities[v as usize] != Parity::Odd,
            |component| {
                let is_odd = component.len() % 2 == 1;
                odd_components += usize::from(is_odd);
                starts_agree &= component.iter().all(|&v| self.winning_move(v).is_none() == is_odd);
            },
        );
        let unmatched = graph.order() - 2 * self.matching.size();
        starts_agree && odd_components == self.barrier().count() + unmatched
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::Silent;

    use super::*;

    /// The greedy start leaves the search little to do on small graphs, so here it has none.
    #[test]
    fn the_search_alone_reaches_the_same_decomposition() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let order = rng.u32(2..60);
            let size = rng.u32(order..2 * order);
            let edges: Vec<_> = (0..size).map(|_| (rng.u32(..order), rng.u32(..order))).collect();
            let graph = Graph::new(order as usize, &edges).unwrap();
            let empty = Matching::from_edges(&graph, []).unwrap();
            let unaided = GallaiEdmonds::extending(&graph, empty, &Silent).unwrap();
            assert!(unaided.verify(&graph), "{edges:?}");
            assert_eq!(unaided.parities, GallaiEdmonds::new(&graph, &Silent).unwrap().parities);
        }
    }

    #[test]
    fn a_wrong_result_fails_its_check() {
        let path = Graph::new(4, &[(0, 1), (1, 2), (2, 3)]).unwrap();
        let right = GallaiEdmonds::new(&path, &Silent).unwrap();
        assert!(right.verify(&path));
        let short = Matching::from_edges(&path, [(1, 2)]).unwrap();
        assert!(!GallaiEdmonds { matching: short, ..right.clone() }.verify(&path));
        let star = Graph::new(4, &[(0, 1), (0, 2), (0, 3)]).unwrap();
        assert!(!right.verify(&star));
        let parities = vec![Parity::Even; 4];
        assert!(!GallaiEdmonds { parities, ..right }.verify(&path));
    }
}
