//! Graphs whose vertices have the names that a user gave them.

use std::borrow::Cow;
use std::fmt::Display;

use crate::GraphError;
use indexmap::IndexSet;
use sprague_core::Refusal;
use sprague_text::{ReadError, quote};
use unicode_normalization::UnicodeNormalization;

use crate::{Graph, Vertex};

const MOST_GRID_CELLS: u64 = 1_000_000;

/// A label that no vertex has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the graph has no vertex {}; its first labels are {}", quote(.label), .first_labels.join(", "))]
pub struct NoSuchVertex {
    label: String,
    first_labels: Vec<String>,
}

/// A graph with a label for each vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGraph {
    graph: Graph,
    labels: Labels,
    arcs: Vec<(Vertex, Vertex)>,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    NumberedFrom(u32),
    Named(Vec<String>),
}

impl LabelledGraph {
    pub(crate) fn new(
        order: usize,
        arcs: Vec<(Vertex, Vertex)>,
        labels: Labels,
    ) -> Result<Self, Refusal> {
        Ok(Self { graph: Graph::new(order, &arcs)?, labels, arcs, notes: Vec::new() })
    }

    /// The graph with these different `labels`, and `arcs` between their places. Only if it
    /// `is_directed` does it keep the [arcs](Self::arcs).
    pub fn from_arcs(
        labels: &[String],
        arcs: Vec<(Vertex, Vertex)>,
        is_directed: bool,
    ) -> Result<Self, GraphError> {
        let fault = |cause: &dyn Display| ReadError::new("the graph", None, cause);
        let mut builder = Builder { edges: arcs, ..Builder::default() };
        for label in labels {
            builder.vertex(label).map_err(|cause| fault(&cause))?;
        }
        let is_outside = |&(u, v): &(Vertex, Vertex)| u.max(v) as usize >= labels.len();
        if builder.names.len() < labels.len() || builder.edges.iter().any(is_outside) {
            return Err(fault(&"each vertex needs a label of its own").into());
        }
        let mut graph = builder.finish().map_err(|cause| fault(&cause))?;
        if !is_directed {
            graph.forget_directions();
        }
        Ok(graph)
    }

    /// The grid whose cells are labelled `(row,column)`, from `(1,1)`, and joined to those beside.
    pub fn grid(rows: u64, columns: u64) -> Result<Self, Refusal> {
        let order = rows.saturating_mul(columns);
        if !(1..=MOST_GRID_CELLS).contains(&order) {
            let works = format!("a grid has from 1 to {MOST_GRID_CELLS}");
            return Err(Refusal::too_large(
                format!("the grid has {rows} x {columns} cells"),
                works,
            ));
        }
        let (order, columns) = (order as Vertex, columns as Vertex);
        let across = (0..order).filter(|v| v % columns > 0).map(|v| (v - 1, v));
        let down = (columns..order).map(|v| (v - columns, v));
        let names = (0..order).map(|v| format!("({},{})", v / columns + 1, v % columns + 1));
        let labels = Labels::Named(names.collect());
        let mut grid = Self::new(order as usize, across.chain(down).collect(), labels)?;
        grid.forget_directions();
        Ok(grid)
    }

    /// Drops the arcs, with a note of the loops and repeats among them.
    pub(crate) fn forget_directions(&mut self) {
        let arcs = std::mem::take(&mut self.arcs);
        let loops = arcs.iter().filter(|(u, v)| u == v).count();
        let repeats = arcs.len() - loops - self.graph.size();
        let notes = [(loops, "loop"), (repeats, "repeated edge")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, what)| {
                format!("dropped {count} {what}{}", if count == 1 { "" } else { "s" })
            });
        self.notes.splice(..0, notes);
    }

    /// The arcs as the file lists them, if it was read with
    /// [`keep_directions`](crate::GraphOptions::keep_directions), and otherwise none.
    pub fn arcs(&self) -> &[(Vertex, Vertex)] {
        &self.arcs
    }

    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The label of `v`.
    pub fn label(&self, v: Vertex) -> Cow<'_, str> {
        match &self.labels {
            Labels::NumberedFrom(first) => (v + first).to_string().into(),
            Labels::Named(names) => names[v as usize].as_str().into(),
        }
    }

    /// The vertex with this label.
    pub fn vertex(&self, label: &str) -> Result<Vertex, NoSuchVertex> {
        self.find(label).ok_or_else(|| NoSuchVertex {
            label: label.into(),
            first_labels: self.graph.vertices().take(6).map(|v| quote(&self.label(v))).collect(),
        })
    }

    fn find(&self, label: &str) -> Option<Vertex> {
        match &self.labels {
            Labels::NumberedFrom(first) => {
                let v = label.trim().parse::<Vertex>().ok()?.checked_sub(*first)?;
                self.graph.vertices().contains(&v).then_some(v)
            }
            Labels::Named(names) => {
                let label = composed(label);
                names.iter().position(|name| *name == label).map(|v| v as Vertex)
            }
        }
    }

    /// What the reader dropped or assumed, for the user to see.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Labels the vertices with their numbers.
impl From<Graph> for LabelledGraph {
    fn from(graph: Graph) -> Self {
        Self { graph, labels: Labels::NumberedFrom(0), arcs: Vec::new(), notes: Vec::new() }
    }
}

/// Collects named vertices in the order in which they first appear, and edges between them.
#[derive(Default)]
pub(crate) struct Builder {
    pub(crate) names: IndexSet<String>,
    pub(crate) edges: Vec<(Vertex, Vertex)>,
}

impl Builder {
    pub(crate) fn find(&self, name: &str) -> Option<Vertex> {
        self.names.get_index_of(&*composed(name)).map(|v| v as Vertex)
    }

    pub(crate) fn vertex(&mut self, name: &str) -> Result<Vertex, Refusal> {
        if let Some(v) = self.find(name) {
            return Ok(v);
        }
        if self.names.len() == self.names.capacity() {
            Graph::admit(self.names.len() as u64 + 1, 0)?;
            Refusal::unless_memory_for(128 * self.names.len() as u64)?;
        }
        Ok(self.names.insert_full(composed(name).into()).0 as Vertex)
    }

    pub(crate) fn finish(self) -> Result<LabelledGraph, Refusal> {
        let names: Vec<_> = self.names.into_iter().collect();
        LabelledGraph::new(names.len(), self.edges, Labels::Named(names))
    }
}

/// Systems differ in whether an accent is a character of its own, which nobody can see.
fn composed(label: &str) -> Cow<'_, str> {
    if label.is_ascii() { label.into() } else { label.nfc().collect::<String>().into() }
}

/// Adds an edge to a list that is being read, unless the list would outgrow the limit or memory.
pub(crate) fn push_edge(
    edges: &mut Vec<(Vertex, Vertex)>,
    edge: (Vertex, Vertex),
) -> Result<(), Refusal> {
    if edges.len() as u64 == Graph::MOST_EDGES {
        let asked = format!("the graph has more than {} edges", edges.len());
        return Err(Refusal::too_large(asked, "that is the limit"));
    }
    let bytes = 24 * edges.len() as u64;
    edges.try_reserve(1).map_err(|_| Refusal::OutOfMemory { bytes })?;
    edges.push(edge);
    Ok(())
}
