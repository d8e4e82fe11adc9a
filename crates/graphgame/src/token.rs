//! Tokens that the players move in turn along the arcs of an acyclic digraph.

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use sprague_core::games::Mex;
use sprague_text::quote;

use crate::{LabelledGraph, Vertex};

/// How many vertices of a cycle a message names.
const MOST_NAMED: usize = 20;

/// A cycle, on which play need not end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the digraph has the cycle {}, so it has no nim-values", .labels.join(" -> "))]
pub struct DirectedCycle {
    labels: Vec<String>,
}

/// The nim-value of a token on each vertex.
#[derive(Clone, Debug)]
pub struct TokenSolution {
    digraph: DiGraph<(), ()>,
    values: Vec<u16>,
}

impl TokenSolution {
    /// Solves the [arcs](LabelledGraph::arcs) of `graph`, in linear time.
    pub fn new(graph: &LabelledGraph) -> Result<Self, DirectedCycle> {
        let order = graph.graph().order();
        let mut digraph = DiGraph::with_capacity(order, graph.arcs().len());
        for _ in 0..order {
            digraph.add_node(());
        }
        digraph.extend_with_edges(graph.arcs());
        // A value of g needs g(g+1)/2 arcs. So in any graph that can be read, every value fits this
        // type.
        let (mut values, mut mex) = (vec![0; order], Mex::new(order.min(Mex::MOST_OPTIONS)));
        // Each strong component comes after all that it leads to.
        for mut component in kosaraju_scc(&digraph) {
            let v = component[0];
            if component.len() > 1 || digraph.contains_edge(v, v) {
                component.sort_unstable();
                return Err(cycle_within(&component, &digraph, graph));
            }
            digraph.neighbors(v).for_each(|w| mex.add(values[w.index()]));
            values[v.index()] = mex.take();
        }
        Ok(Self { digraph, values })
    }

    /// The nim-value of each vertex.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// The nim-value of tokens on these vertices, of which each move moves one. They may share a vertex.
    pub fn value_of(&self, tokens: &[Vertex]) -> u16 {
        tokens.iter().fold(0, |sum, &v| sum ^ self.values[v as usize])
    }

    /// The arcs along which moving one of the `tokens` wins, in ascending order.
    pub fn winning_moves(&self, tokens: &[Vertex]) -> Vec<[Vertex; 2]> {
        let sum = self.value_of(tokens);
        let from = |&v: &Vertex| {
            let options = self.digraph.neighbors(v.into()).map(NodeIndex::index);
            let wanted = sum ^ self.values[v as usize];
            options.filter(move |&w| self.values[w] == wanted).map(move |w| [v, w as Vertex])
        };
        let mut arcs: Vec<_> = tokens.iter().flat_map(from).collect();
        arcs.sort_unstable();
        arcs.dedup();
        arcs
    }

    /// The vertex that no arc enters, if there is just one.
    pub fn only_source(&self) -> Option<Vertex> {
        let mut sources = self.digraph.externals(Incoming);
        sources.next().filter(|_| sources.next().is_none()).map(|v| v.index() as Vertex)
    }
}

/// Walks inside a sorted strong `component` until a vertex comes again.
fn cycle_within(
    component: &[NodeIndex],
    digraph: &DiGraph<(), ()>,
    graph: &LabelledGraph,
) -> DirectedCycle {
    let next = |v: &NodeIndex| digraph.neighbors(*v).find(|w| component.binary_search(w).is_ok());
    let mut walk = indexmap::IndexSet::new();
    let again = std::iter::successors(Some(component[0]), next).find(|&v| !walk.insert(v));
    let cycle = walk.iter().skip_while(|&&v| Some(v) != again).chain(&again);
    let mut labels: Vec<_> =
        cycle.take(MOST_NAMED + 1).map(|v| quote(&graph.label(v.index() as Vertex))).collect();
    if labels.last() != labels.first() {
        labels.push("...".into());
    }
    DirectedCycle { labels }
}
