//! A first matching that leaves the blossom search little to do.
//!
//! Some maximum matching pairs a vertex with its only free neighbour (Karp and Sipser), so those
//! come first. Next come vertices with two, the latest first, which works along a thin graph from
//! one front instead of leaving gaps between many.

use super::{Matching, NONE};
use crate::{Graph, Vertex};

pub(super) fn matching(graph: &Graph) -> Matching {
    let mut mates = vec![NONE; graph.order()];
    // The number of free neighbours of a free vertex, and 0 for a matched one.
    let mut choices: Vec<_> = graph.vertices().map(|v| graph.degree(v) as u32).collect();
    let having = |count| graph.vertices().filter(|&v| graph.degree(v) == count).collect();
    let mut urgent: [Vec<Vertex>; 2] = [having(1), having(2)];
    let mut rest = graph.vertices();
    while let Some(v) = urgent.iter_mut().find_map(Vec::pop).or_else(|| rest.next()) {
        if choices[v as usize] == 0 {
            continue;
        }
        // The neighbour with the fewest choices. Matched ones wrap round to the most.
        let neighbours = graph.neighbours(v).iter();
        let Some(&mate) = neighbours.min_by_key(|&&w| choices[w as usize].wrapping_sub(1)) else {
            continue;
        };
        (mates[v as usize], mates[mate as usize]) = (mate, v);
        (choices[v as usize], choices[mate as usize]) = (0, 0);
        for end in [v, mate] {
            for &w in graph.neighbours(end) {
                let left = choices[w as usize].saturating_sub(1);
                choices[w as usize] = left;
                if let 1 | 2 = left {
                    urgent[left as usize - 1].push(w);
                }
            }
        }
    }
    Matching { mates }
}
