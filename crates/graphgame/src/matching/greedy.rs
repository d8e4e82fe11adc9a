//! A first matching that leaves the blossom search little to do.
//!
//! If a vertex has only one free neighbour, some maximum matching pairs the two (Karp and Sipser),
//! so such vertices are matched first. Next come the vertices with two free neighbours, the most
//! recently found first. In a long, thin graph the matching then grows from one end, and leaves no
//! gaps.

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
        // Choose the neighbour that has the fewest free neighbours itself. The count of a matched
        // vertex is 0, which wraps round to the largest number.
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
