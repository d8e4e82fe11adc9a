//! Graphs with parallel edges, each of which carries a chip when one of its ends fires.

use sprague_core::Refusal;

use crate::{Graph, Vertex};

/// An undirected graph that may join two vertices by several edges, but has no loops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multigraph(
    /// Each neighbour is listed once for each edge to it, and so counts as often in the degree.
    pub(super) Graph,
);

impl Multigraph {
    /// The graph on the vertices `0..order` with these edges. Loops are dropped.
    ///
    /// # Panics
    /// If an edge has an end outside `0..order`.
    pub fn new(order: usize, edges: &[(Vertex, Vertex)]) -> Result<Self, Refusal> {
        Graph::from_edges(order, edges, true).map(Self)
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.0.order()
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// The number of edges at `v`.
    pub fn degree(&self, v: Vertex) -> usize {
        self.0.degree(v)
    }

    /// The number of edges between `u` and `v`.
    pub(super) fn multiplicity(&self, u: Vertex, v: Vertex) -> u32 {
        let around = self.0.neighbours(u);
        (around.partition_point(|&w| w <= v) - around.partition_point(|&w| w < v)) as u32
    }
}

impl From<Graph> for Multigraph {
    fn from(graph: Graph) -> Self {
        Self(graph)
    }
}
