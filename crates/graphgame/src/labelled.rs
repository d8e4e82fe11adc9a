//! Graphs whose vertices have the names that a user gave them.

use std::borrow::Cow;

use indexmap::IndexSet;
use sprague_core::Refusal;
use sprague_text::{ReadError, quote};
use unicode_normalization::UnicodeNormalization;

use crate::files::{DIRECTED, Fault, IGNORED_DIRECTIONS};
use crate::{Graph, GraphError, Multigraph, Orientation, Reading, Vertex};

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
    /// The edges that were dropped as repeats, each with its smaller end first.
    repeats: Vec<(Vertex, Vertex)>,
    pub(crate) reading: Reading,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    NumberedFrom(u32),
    /// `L1`, `L2`, ... for the `left` vertices and then `R1`, `R2`, ..., if `first` is 1.
    Sides {
        first: u32,
        left: u32,
    },
    Named(Vec<String>),
}

impl LabelledGraph {
    pub(crate) fn new(
        order: usize,
        arcs: Vec<(Vertex, Vertex)>,
        labels: Labels,
    ) -> Result<Self, Refusal> {
        let graph = Graph::new(order, &arcs)?;
        Ok(Self { labels, arcs, ..graph.into() })
    }

    /// The graph with these `vertices`, which must differ, followed by any other ends of the
    /// `edges`. `is_directed` says whether the edges are arcs. If it does not say, they are arcs
    /// exactly if the `orientation` asks for arcs.
    pub fn from_labels(
        vertices: &[String],
        edges: &[[String; 2]],
        is_directed: Option<bool>,
        orientation: Orientation,
    ) -> Result<Self, GraphError> {
        let fault = |cause: String| ReadError::new("the graph", None, cause);
        match (is_directed, orientation) {
            (Some(true), Orientation::Undirected) => {
                return Err(GraphError::directed(fault(format!("it is directed, {DIRECTED}"))));
            }
            (Some(false), Orientation::Directed) => {
                return Err(fault("it is undirected, but the game needs arcs".into()).into());
            }
            _ => {}
        }
        let build = || -> Result<Self, Fault> {
            let mut builder = Builder::with_vertices(vertices)?;
            for [u, v] in edges {
                let edge = (builder.vertex(u)?, builder.vertex(v)?);
                push_edge(&mut builder.edges, edge)?;
            }
            Ok(builder.finish()?)
        };
        let mut graph = build().map_err(|cause| fault(cause.to_string()))?;
        if orientation != Orientation::Directed {
            graph.forget_directions();
            graph
                .reading
                .choices
                .extend((is_directed == Some(true)).then(|| IGNORED_DIRECTIONS.into()));
        }
        Ok(graph)
    }

    /// Adds the warnings of an earlier reading, for a graph that was handed on without its file.
    pub fn add_warnings(&mut self, warnings: Vec<String>) {
        self.reading.notes.extend(warnings);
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

    /// Keeps one of each two opposite arcs, for a format that may list an edge at both its ends.
    pub(crate) fn pair_opposite_arcs(&mut self) {
        let (mut up, mut down): (Vec<_>, Vec<_>) = self.arcs.drain(..).partition(|(u, v)| u <= v);
        up.sort_unstable();
        down.sort_unstable_by_key(|&(u, v)| (v, u));
        let mut unpaired = up.iter().peekable();
        down.retain(|&(u, v)| {
            while unpaired.next_if(|&&arc| arc < (v, u)).is_some() {}
            unpaired.next_if_eq(&&(v, u)).is_none()
        });
        self.arcs = [up, down].concat();
    }

    /// Drops the arcs, and counts the loops and repeats among them.
    pub(crate) fn forget_directions(&mut self) {
        let mut arcs = std::mem::take(&mut self.arcs);
        let listed = arcs.len();
        arcs.retain(|(u, v)| u != v);
        self.reading.dropped_loops = listed - arcs.len();
        self.reading.dropped_repeats = arcs.len() - self.graph.size();
        if self.reading.dropped_repeats > 0 {
            for (u, v) in &mut arcs {
                (*u, *v) = ((*u).min(*v), (*u).max(*v));
            }
            arcs.sort_unstable();
            let twins = arcs.windows(2).filter(|pair| pair[0] == pair[1]);
            self.repeats = twins.map(|pair| pair[0]).collect();
        }
    }

    /// The edges that were given more than once, each as often as it was repeated.
    pub fn repeats(&self) -> &[(Vertex, Vertex)] {
        &self.repeats
    }

    /// The graph with its repeated edges, which the [reading](Self::reading) then counts as kept.
    pub fn keep_repeats(&mut self) -> Result<Multigraph, Refusal> {
        if std::mem::take(&mut self.reading.dropped_repeats) > 0 {
            self.reading.choices.push("An edge that is repeated counts each time.".into());
        }
        let edges: Vec<_> = self.graph.edges().chain(self.repeats.iter().copied()).collect();
        Multigraph::new(self.graph.order(), &edges)
    }

    /// The arcs as they were listed, if the graph was read as [`Orientation::Directed`].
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
            &Labels::Sides { first, left } => match v.checked_sub(left) {
                None => format!("L{}", v + first).into(),
                Some(right) => format!("R{}", right + first).into(),
            },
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
            Labels::Sides { .. } => self.graph.vertices().find(|&v| self.label(v) == label),
            Labels::Named(names) => {
                let label = composed(label);
                names.iter().position(|name| *name == label).map(|v| v as Vertex)
            }
        }
    }

    /// How the graph was read.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }
}

/// Labels the vertices with their numbers.
impl From<Graph> for LabelledGraph {
    fn from(graph: Graph) -> Self {
        let (labels, reading) = (Labels::NumberedFrom(0), Reading::default());
        Self { graph, labels, arcs: Vec::new(), repeats: Vec::new(), reading }
    }
}

/// Collects named vertices in the order in which they first appear, and edges between them.
#[derive(Default)]
pub(crate) struct Builder {
    pub(crate) names: IndexSet<String>,
    pub(crate) edges: Vec<(Vertex, Vertex)>,
}

impl Builder {
    /// Starts with these vertices, unless one of them occurs twice.
    pub(crate) fn with_vertices(labels: &[String]) -> Result<Self, Fault> {
        let mut builder = Self::default();
        for (place, label) in labels.iter().enumerate() {
            if builder.vertex(label)? as usize != place {
                return Err(format!("two vertices have the label {}", quote(label)).into());
            }
        }
        Ok(builder)
    }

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

/// The label in composed Unicode form. Some systems write an accent as a character of its own, and
/// such labels look the same.
fn composed(label: &str) -> Cow<'_, str> {
    if label.is_ascii() { label.into() } else { label.nfc().collect::<String>().into() }
}

/// Adds an edge to a list that is being read, unless the list would outgrow the limit or memory.
pub(crate) fn push_edge<E>(edges: &mut Vec<E>, edge: E) -> Result<(), Refusal> {
    if edges.len() as u64 == Graph::MOST_EDGES {
        let asked = format!("the graph has more than {} edges", edges.len());
        return Err(Refusal::too_large(asked, "that is the limit"));
    }
    let bytes = (3 * size_of::<E>() * edges.len()) as u64;
    edges.try_reserve(1).map_err(|_| Refusal::OutOfMemory { bytes })?;
    edges.push(edge);
    Ok(())
}
