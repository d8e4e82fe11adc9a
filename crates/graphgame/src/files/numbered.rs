//! Graphs whose file states how many vertices there are, and numbers them from 1.

use sprague_text::parse_number;

use super::Fault;
use crate::{Graph, Vertex};

/// The counts that such a file declares.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub(super) order: u64,
    pub(super) size: u64,
}

impl Numbered {
    pub(super) fn new(order: &str, size: &str) -> Result<Self, Fault> {
        let (order, size) = (parse_number(order)?, parse_number(size)?);
        Graph::admit(order, size)?;
        Ok(Self { order, size })
    }

    pub(super) fn vertex(self, word: &str) -> Result<Vertex, Fault> {
        match parse_number::<u64>(word)? {
            v if (1..=self.order).contains(&v) => Ok(v as Vertex - 1),
            v => Err(format!("there is no vertex {v}; they run from 1 to {}", self.order).into()),
        }
    }
}
