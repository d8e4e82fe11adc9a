//! Configurations of chips, and single games.

use super::Multigraph;
use crate::{Graph, Vertex};

/// Why some numbers are not a relaxed configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChipsError {
    /// Too few or too many numbers.
    #[error("the graph has {vertices} vertices, but chips are given for {given}")]
    Length {
        /// The order of the graph.
        vertices: usize,
        /// How many numbers there are.
        given: usize,
    },
    /// A vertex could fire already.
    #[error("a vertex of degree {degree} has {chips} chips, so the configuration is not relaxed")]
    NotRelaxed {
        /// That vertex.
        vertex: Vertex,
        /// Its degree.
        degree: usize,
        /// Its chips.
        chips: u64,
    },
}

/// A relaxed configuration: no vertex has more chips than neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chips<'a> {
    graph: &'a Graph,
    counts: Vec<u64>,
}

impl<'a> Chips<'a> {
    /// The configuration with these `counts` on the vertices of the graph.
    pub fn new(Multigraph(graph): &'a Multigraph, counts: Vec<u64>) -> Result<Self, ChipsError> {
        if counts.len() != graph.order() {
            return Err(ChipsError::Length { vertices: graph.order(), given: counts.len() });
        }
        for (vertex, &chips) in (0..).zip(&counts) {
            let degree = graph.degree(vertex);
            if chips > degree as u64 {
                return Err(ChipsError::NotRelaxed { vertex, degree, chips });
            }
        }
        Ok(Self { graph, counts })
    }

    /// The chips on each vertex.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// Adds a chip to `start` and fires until the configuration is relaxed again. It returns the
    /// vertices in the order in which they fired. Their number is the length of the game.
    pub fn play(&mut self, start: Vertex) -> Vec<Vertex> {
        let mut fired = Vec::new();
        self.add_chip(start, &mut fired);
        let mut next = 0;
        while let Some(&v) = fired.get(next) {
            self.graph.neighbours(v).iter().for_each(|&w| self.add_chip(w, &mut fired));
            next += 1;
        }
        fired
    }

    /// Adds a chip to a vertex. If the vertex must then fire, it loses all its chips at once, and
    /// its neighbours get theirs when its turn comes. It cannot fire twice in one game, since each
    /// of its edges brings it at most one chip.
    fn add_chip(&mut self, v: Vertex, fired: &mut Vec<Vertex>) {
        let chips = &mut self.counts[v as usize];
        *chips += 1;
        if *chips > self.graph.degree(v) as u64 {
            *chips = 0;
            fired.push(v);
        }
    }

    /// Whether the configuration is legal, or recurrent: the vertices can be deleted one by one,
    /// each having at least as many chips as it has neighbours left.
    pub fn is_legal(&self) -> bool {
        let lacking = |v: Vertex| self.graph.degree(v) as i64 - self.counts[v as usize] as i64;
        let mut lacking: Vec<_> = self.graph.vertices().map(lacking).collect();
        let mut ready: Vec<_> =
            self.graph.vertices().filter(|&v| lacking[v as usize] == 0).collect();
        let mut deleted = 0;
        while let Some(v) = ready.pop() {
            deleted += 1;
            for &w in self.graph.neighbours(v) {
                lacking[w as usize] -= 1;
                if lacking[w as usize] == 0 {
                    ready.push(w);
                }
            }
        }
        deleted == self.graph.order()
    }

    /// No chips at all.
    pub(super) fn empty(graph: &'a Graph) -> Self {
        Self { graph, counts: vec![0; graph.order()] }
    }

    /// Goes on to the next relaxed configuration, or from the last to the first.
    pub(super) fn advance(&mut self) {
        for (v, chips) in (0..).zip(&mut self.counts) {
            *chips = (*chips + 1) % (self.graph.degree(v) as u64 + 1);
            if *chips > 0 {
                break;
            }
        }
    }
}
