//! Maximum matchings in any graph. `docs/graph-games.md` explains the method.

mod forest;
mod gallai_edmonds;
mod greedy;

use sprague_core::{Cancelled, Progress};

pub use gallai_edmonds::GallaiEdmonds;

use crate::{Graph, Vertex};

/// No vertex: the mate of an unmatched one.
const NONE: Vertex = Vertex::MAX;

/// A set of edges of which no two meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matching {
    mates: Vec<Vertex>,
}

/// A maximum matching, by Edmonds' blossom algorithm from a greedy start. It uses no recursion.
pub fn maximum_matching(graph: &Graph, progress: &dyn Progress) -> Result<Matching, Cancelled> {
    Ok(GallaiEdmonds::new(graph, progress)?.into_matching())
}

impl Matching {
    /// The matching with these edges, unless one is not an edge of `graph` or two of them meet.
    pub fn from_edges(
        graph: &Graph,
        edges: impl IntoIterator<Item = (Vertex, Vertex)>,
    ) -> Option<Self> {
        let mut mates = vec![NONE; graph.order()];
        for (v, mate) in edges.into_iter().flat_map(|(u, v)| [(u, v), (v, u)]) {
            if std::mem::replace(mates.get_mut(v as usize)?, mate) != NONE {
                return None;
            }
        }
        Some(Self { mates }).filter(|matching| matching.is_matching_of(graph))
    }

    /// The vertex that `v` is matched to.
    pub fn mate(&self, v: Vertex) -> Option<Vertex> {
        Some(self.mates[v as usize]).filter(|&mate| mate != NONE)
    }

    /// Each edge once, with its smaller end first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        (0..).zip(self.mates.iter().copied()).filter(|&(v, mate)| v < mate && mate != NONE)
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.edges().count()
    }

    /// Whether every vertex is matched.
    pub fn is_perfect(&self) -> bool {
        !self.mates.contains(&NONE)
    }

    /// Checks edge by edge that mates are mutual, and neighbours in `graph`.
    pub fn is_matching_of(&self, graph: &Graph) -> bool {
        let is_sound = |v| {
            self.mate(v)
                .is_none_or(|mate| graph.has_edge(v, mate) && self.mates[mate as usize] == v)
        };
        self.mates.len() == graph.order() && graph.vertices().all(is_sound)
    }
}
