//! Graphs whose file states how many vertices there are, and numbers them.

use sprague_text::parse_number;

use super::Fault;
use crate::labelled::{Labels, push_edge};
use crate::{Graph, LabelledGraph, Vertex};

/// A graph that is being read, with its vertices numbered from 1.
pub(super) struct Numbered {
    pub(super) order: u64,
    /// How many edges the file declares.
    pub(super) size: u64,
    pub(super) edges: Vec<(Vertex, Vertex)>,
}

impl Numbered {
    pub(super) fn new(order: &str, size: &str) -> Result<Self, Fault> {
        let (order, size) = (parse_number(order)?, parse_number(size)?);
        Graph::admit(order, size)?;
        Ok(Self { order, size, edges: Vec::new() })
    }

    pub(super) fn vertex(&self, word: &str) -> Result<Vertex, Fault> {
        match parse_number::<u64>(word)? {
            v if (1..=self.order).contains(&v) => Ok(v as Vertex - 1),
            v => Err(format!("there is no vertex {v}; they run from 1 to {}", self.order).into()),
        }
    }

    pub(super) fn add(&mut self, u: &str, v: &str) -> Result<(), Fault> {
        let edge = (self.vertex(u)?, self.vertex(v)?);
        Ok(push_edge(&mut self.edges, edge)?)
    }

    pub(super) fn finish(self) -> Result<LabelledGraph, Fault> {
        Ok(LabelledGraph::new(self.order as usize, self.edges, Labels::NumberedFrom(1))?)
    }
}
