//! Graphs to test on.

use fastrand::Rng;
use sprague_graphgame::{Graph, Vertex};

pub(crate) fn graph(order: u32, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Graph {
    Graph::new(order as usize, &edges.into_iter().collect::<Vec<_>>()).unwrap()
}

pub(crate) fn pairs(order: u32) -> impl Iterator<Item = (Vertex, Vertex)> {
    (0..order).flat_map(|v| (0..v).map(move |u| (u, v)))
}

pub(crate) fn complete(order: u32) -> Graph {
    graph(order, pairs(order))
}

pub(crate) fn cycle(order: u32) -> Graph {
    graph(order, (0..order).map(|v| (v, (v + 1) % order)))
}

pub(crate) fn petersen() -> Graph {
    graph(10, (0..5).flat_map(|v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)]))
}

/// At most `size` random edges.
pub(crate) fn random(rng: &mut Rng, order: u32, size: u32) -> Graph {
    graph(order, (0..size).map(|_| (rng.u32(..order), rng.u32(..order))))
}

/// The edges as the plain solver takes them.
pub(crate) fn plain_edges(graph: &Graph) -> impl Iterator<Item = (u64, u64)> {
    graph.edges().map(|(u, v)| (u.into(), v.into()))
}

/// One graph of each isomorphism class, for each order from 0 to `most`.
pub(crate) fn all_graphs(most: u32) -> Vec<Vec<Graph>> {
    let mut classes = vec![vec![graph(0, [])]];
    for last in 0..most {
        let mut found = std::collections::BTreeMap::<_, Vec<Graph>>::new();
        for smaller in &classes[last as usize] {
            for subset in 0..1u32 << last {
                let added = (0..last).filter(|v| subset >> v & 1 == 1).map(|v| (v, last));
                let new = graph(last + 1, smaller.edges().chain(added));
                let alike = found.entry(invariant(&new)).or_default();
                if !alike.iter().any(|old| are_isomorphic(old, &new)) {
                    alike.push(new);
                }
            }
        }
        classes.push(found.into_values().flatten().collect());
    }
    classes
}

fn invariant(graph: &Graph) -> Vec<usize> {
    let around = |v| graph.neighbours(v).iter().map(|&w| 8usize.pow(graph.degree(w) as u32)).sum();
    let mut invariant: Vec<_> = graph.vertices().map(around).collect();
    invariant.sort_unstable();
    invariant
}

fn are_isomorphic(a: &Graph, b: &Graph) -> bool {
    petgraph::algo::is_isomorphic(&a.to_petgraph(), &b.to_petgraph())
}
