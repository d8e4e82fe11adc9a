//! Simple undirected graphs, stored for fast traversal.

use petgraph::graph::UnGraph;
use sprague_core::Refusal;

/// A vertex, numbered from 0.
pub type Vertex = u32;

/// A simple undirected graph: each vertex's neighbours in ascending order, all in one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// The neighbours of `v` are `targets[offsets[v]..offsets[v + 1]]`.
    offsets: Vec<u32>,
    targets: Vec<Vertex>,
}

impl Graph {
    /// The most vertices that a graph may have.
    pub const MOST_VERTICES: u64 = 50_000_000;
    /// The most edges that a graph may have.
    pub const MOST_EDGES: u64 = 100_000_000;

    /// The graph on the vertices `0..order` with these edges. Loops and repeats are dropped.
    ///
    /// # Panics
    /// If an edge has an end outside `0..order`.
    pub fn new(order: usize, edges: &[(Vertex, Vertex)]) -> Result<Self, Refusal> {
        Self::from_edges(order, edges, false)
    }

    /// As [`Self::new`], but repeated edges stay if it `keeps_repeats`. Only a
    /// [`Multigraph`](crate::Multigraph) asks for that.
    pub(crate) fn from_edges(
        order: usize,
        edges: &[(Vertex, Vertex)],
        keeps_repeats: bool,
    ) -> Result<Self, Refusal> {
        Self::admit(order as u64, edges.len() as u64)?;
        let arcs = || {
            let proper = edges.iter().filter(|(u, v)| u != v);
            proper.flat_map(|&(u, v)| [(u, v), (v, u)])
        };
        let mut offsets = vec![0; order + 1];
        arcs().for_each(|(from, _)| offsets[..order][from as usize] += 1);
        for v in 0..order {
            offsets[v + 1] += offsets[v];
        }
        // Each row is filled from its end, which leaves its offset at its start.
        let mut targets = vec![0; offsets[order] as usize];
        arcs().rev().for_each(|(from, to)| {
            offsets[from as usize] -= 1;
            targets[offsets[from as usize] as usize] = to;
        });
        let mut kept = 0;
        for v in 0..order {
            let row = offsets[v] as usize..offsets[v + 1] as usize;
            targets[row.clone()].sort_unstable();
            offsets[v] = kept as u32;
            let mut last = None;
            for index in row {
                let target = targets[index];
                if last.replace(target) != Some(target) || keeps_repeats {
                    targets[kept] = target;
                    kept += 1;
                }
            }
        }
        offsets[order] = kept as u32;
        targets.truncate(kept);
        Ok(Self { offsets, targets })
    }

    /// The graph in which `row` appends each vertex's neighbours, which must be mutual and
    /// distinct. It never holds a list of edges, and so takes half the memory of [`Self::new`].
    pub(crate) fn from_rows(
        order: usize,
        most_edges: usize,
        mut row: impl FnMut(Vertex, &mut Vec<Vertex>) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        Self::admit(order as u64, most_edges as u64)?;
        let mut offsets = Vec::with_capacity(order + 1);
        let mut targets = Vec::with_capacity(2 * most_edges);
        offsets.push(0);
        for v in 0..order as Vertex {
            let start = targets.len();
            row(v, &mut targets)?;
            targets[start..].sort_unstable();
            offsets.push(targets.len() as u32);
        }
        Ok(Self { offsets, targets })
    }

    /// Refuses a graph that is past the limits, or that memory could not hold while it is matched.
    pub(crate) fn admit(vertices: u64, edges: u64) -> Result<(), Refusal> {
        for (count, most, what) in
            [(vertices, Self::MOST_VERTICES, "vertices"), (edges, Self::MOST_EDGES, "edges")]
        {
            if count > most {
                let asked = format!("the graph has {count} {what}");
                return Err(Refusal::too_large(asked, format!("the limit is {most}")));
            }
        }
        Refusal::unless_memory_for(48 * vertices + 8 * edges)
    }

    /// Refuses more than `most` vertices for a `task` such as `closeness is computed`.
    pub(crate) fn at_most(&self, most: usize, task: &str) -> Result<(), Refusal> {
        if self.order() <= most {
            return Ok(());
        }
        Err(Refusal::too_large(
            format!("the graph has {} vertices", self.order()),
            format!("{task} for at most {most}"),
        ))
    }

    /// The same graph as a petgraph graph, with the same numbers.
    pub fn to_petgraph(&self) -> UnGraph<(), ()> {
        let mut graph = UnGraph::with_capacity(self.order(), self.size());
        for _ in self.vertices() {
            graph.add_node(());
        }
        graph.extend_with_edges(self.edges());
        graph
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.targets.len() / 2
    }

    /// All vertices.
    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.order() as Vertex
    }

    /// Each edge once, with its smaller end first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        self.vertices().flat_map(|u| {
            let later = self.neighbours(u).iter().filter(move |&&v| u < v);
            later.map(move |&v| (u, v))
        })
    }

    /// The neighbours of `v`, in ascending order.
    #[inline]
    pub fn neighbours(&self, v: Vertex) -> &[Vertex] {
        &self.targets[self.offsets[v as usize] as usize..self.offsets[v as usize + 1] as usize]
    }

    /// The number of neighbours of `v`.
    pub fn degree(&self, v: Vertex) -> usize {
        self.neighbours(v).len()
    }

    /// Whether `u` and `v` are neighbours.
    pub fn has_edge(&self, u: Vertex, v: Vertex) -> bool {
        self.neighbours(u).binary_search(&v).is_ok()
    }

    /// Each degree that occurs, in ascending order, with the number of vertices that have it.
    pub fn degree_distribution(&self) -> Vec<(usize, usize)> {
        let largest = self.vertices().map(|v| self.degree(v)).max();
        let mut counts = vec![0; largest.map_or(0, |degree| degree + 1)];
        self.vertices().for_each(|v| counts[self.degree(v)] += 1);
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }

    /// Calls `visit` with the vertices of each component of the subgraph on the vertices to `keep`.
    pub(crate) fn components(
        &self,
        keep: impl Fn(Vertex) -> bool,
        mut visit: impl FnMut(&[Vertex]),
    ) {
        let mut open: Vec<_> = self.vertices().map(keep).collect();
        let mut component = Vec::with_capacity(self.order());
        for root in self.vertices() {
            if !std::mem::take(&mut open[root as usize]) {
                continue;
            }
            component.clear();
            component.push(root);
            let mut next = 0;
            while let Some(&v) = component.get(next) {
                let around = self.neighbours(v).iter();
                component.extend(around.filter(|&&w| std::mem::take(&mut open[w as usize])));
                next += 1;
            }
            visit(&component);
        }
    }
}
