//! Closeness centrality, by breadth-first search from 64 vertices at a time.

use rayon::prelude::*;
use sprague_core::{Progress, Refusal};

use crate::{Graph, Vertex};

/// How near a vertex is to the others: the reciprocal of its mean distance to those it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Closeness {
    /// How many other vertices it reaches.
    pub reached: u64,
    /// The sum of its distances to them.
    pub distance: u64,
}

impl Closeness {
    /// The most vertices for which [`closeness`] is computed, since its time is quadratic.
    pub const MOST_VERTICES: usize = 60_000;

    /// `reached / distance`, and 0 for an isolated vertex.
    pub fn value(&self) -> f64 {
        self.reached as f64 / self.distance.max(1) as f64
    }
}

/// The closeness of each vertex.
pub fn closeness(graph: &Graph, progress: &dyn Progress) -> Result<Vec<Closeness>, Refusal> {
    graph.at_most(Closeness::MOST_VERTICES, "closeness is computed")?;
    progress.start(Some(graph.order() as u128), "vertices");
    let nothing = || vec![Closeness::default(); graph.order()];
    let batches = graph.vertices().into_par_iter().step_by(64);
    batches
        .try_fold(nothing, |mut totals, first| {
            let sources = first..graph.vertices().end.min(first + 64);
            progress.advance(sources.len() as u64)?;
            add_distances(graph, sources, &mut totals);
            Ok(totals)
        })
        .try_reduce(nothing, |mut totals, more| {
            for (total, part) in totals.iter_mut().zip(more) {
                total.reached += part.reached;
                total.distance += part.distance;
            }
            Ok(totals)
        })
}

/// Adds to each vertex its distances from `sources`, each of which has a bit in a word.
fn add_distances(graph: &Graph, sources: std::ops::Range<Vertex>, totals: &mut [Closeness]) {
    let everyone = u64::MAX >> (64 - sources.len());
    let mut heard = vec![0u64; graph.order()];
    sources.enumerate().for_each(|(bit, v)| heard[v as usize] = 1 << bit);
    for distance in 1.. {
        let before = heard.clone();
        for v in graph.vertices().filter(|&v| before[v as usize] != everyone) {
            let known = before[v as usize];
            let around = graph.neighbours(v).iter();
            heard[v as usize] = around.fold(known, |bits, &w| bits | before[w as usize]);
            let fresh = u64::from((heard[v as usize] ^ known).count_ones());
            totals[v as usize].reached += fresh;
            totals[v as usize].distance += fresh * distance;
        }
        if heard == before {
            break;
        }
    }
}
