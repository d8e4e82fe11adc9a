//! Nim-values of the connected subsets of one component, by search with a memo.

use std::collections::BTreeMap;

use sprague_core::Refusal;
use sprague_core::games::Mex;

use super::ConnectedSolution;
use super::subgraph::Subgraph;
use super::table;
use crate::Vertex;
use crate::subsets::{Known, Memo, VertexSet};

const POSITIONS_PER_REPORT: u64 = 1 << 10;

pub(super) struct Solver<'a, const WORDS: usize> {
    graph: &'a Subgraph<'a, WORDS>,
    memo: Memo<WORDS>,
    /// Scratch space for a mex, for each size of position. The positions that are being solved at
    /// one time all differ in size.
    mexes: Vec<Mex>,
    positions: u64,
}

/// A solved component.
pub(super) struct Component {
    pub(super) value: u16,
    pub(super) positions: u64,
    /// For each value, how many moves lead to it, and the vertices that the first few of those
    /// moves take.
    pub(super) options: BTreeMap<u16, (u64, Vec<Vec<Vertex>>)>,
}

impl<'a, const WORDS: usize> Solver<'a, WORDS> {
    pub(super) fn new(graph: &'a Subgraph<'a, WORDS>) -> Result<Self, Refusal> {
        let most = Memo::<WORDS>::MOST_POSITIONS;
        let (estimate, mut memo) = (graph.admit(most)?, Memo::new(graph.order()));
        let filled = match &mut memo {
            Memo::Dense(values) => table::fill(graph, values, estimate, most)?,
            Memo::Sparse(_) => None,
        };
        // A value is at most the length of the longest play.
        let mexes = (0..=graph.order()).map(Mex::new).collect();
        Ok(Self { graph, memo, mexes, positions: filled.unwrap_or(0) })
    }

    /// Solves the whole component, whose vertices have these `names` in the graph.
    pub(super) fn solve(mut self, names: &[Vertex]) -> Result<Component, Refusal> {
        let (graph, whole) = (self.graph, self.graph.whole());
        let value = self.value(whole)?.expect("a component is connected");
        let mut options = BTreeMap::<_, (u64, Vec<_>)>::new();
        graph.for_each_remainder(whole, &mut |left| {
            if let Some(value) = self.value(left)? {
                let (count, moves) = options.entry(value).or_default();
                *count += 1;
                if moves.len() < ConnectedSolution::MOST_LISTED {
                    moves.push((whole - left).iter().map(|v| names[v]).collect());
                }
            }
            Ok(())
        })?;
        Ok(Component { value, positions: self.positions, options })
    }

    /// The nim-value of `position`, unless it is disconnected.
    #[inline]
    pub(super) fn value(&mut self, position: VertexSet<WORDS>) -> Result<Option<u16>, Refusal> {
        match self.memo.get(position) {
            Known::Value(value) => Ok(Some(value)),
            Known::Disconnected => Ok(None),
            Known::Nothing if self.graph.is_connected(position) => self.search(position).map(Some),
            Known::Nothing => {
                self.memo.set_disconnected(position);
                Ok(None)
            }
        }
    }

    #[inline(never)]
    fn search(&mut self, position: VertexSet<WORDS>) -> Result<u16, Refusal> {
        let (graph, size) = (self.graph, position.len());
        graph.for_each_remainder(position, &mut |left| {
            if let Some(value) = self.value(left)? {
                self.mexes[size].add(value);
            }
            Ok(())
        })?;
        let value = self.mexes[size].take();
        self.memo.set_value(position, value)?;
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_REPORT) {
            graph.progress.advance(POSITIONS_PER_REPORT)?;
            Memo::<WORDS>::admit(self.positions)?;
        }
        Ok(value)
    }
}
