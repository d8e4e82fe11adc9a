//! The values of all connected subsets of a small graph, computed in ascending order of their bit
//! masks.
//!
//! If a move may take a single vertex, play can reach every connected subset. Going through them in
//! this order reads memory in long stretches and without a branch, which is several times as fast
//! as a search.

use sprague_core::Refusal;

use super::subgraph::Subgraph;

/// Each position tries every piece, so there may be only this many.
const MOST_PIECES: usize = 4096;
/// The most pieces tried in all: some minutes' work.
const MOST_WORK: u64 = 200_000_000_000;
/// The table is worth filling if at least one subset in this many is connected.
const LEAST_SHARE: f64 = 4096.0;
const WORDS_PER_REPORT: usize = 1 << 8;
/// Of the 64 subsets of the first six vertices, those that hold each of them.
const HOLDING: [u64; 6] = [
    0xaaaaaaaaaaaaaaaa,
    0xcccccccccccccccc,
    0xf0f0f0f0f0f0f0f0,
    0xff00ff00ff00ff00,
    0xffff0000ffff0000,
    0xffffffff00000000,
];

/// Writes the value plus 1 of each connected subset into a `table` of zeros, and returns how many
/// there are. It does nothing if the `estimate` of their number shows that a search is quicker. It
/// refuses more than `most` of them.
pub(super) fn fill<const WORDS: usize>(
    graph: &Subgraph<WORDS>,
    table: &mut [u8],
    estimate: f64,
    most: u64,
) -> Result<Option<u64>, Refusal> {
    let pays = estimate * LEAST_SHARE >= table.len() as f64 && graph.is_move[1];
    if !pays || Refusal::unless_memory_for(table.len() as u64 / 8).is_err() {
        return Ok(None);
    }
    let Some(pieces) = graph.pieces(MOST_PIECES) else {
        return Ok(None);
    };
    let pieces: Vec<_> = pieces.iter().map(|piece| piece.0[0] as usize).collect();
    let neighbours: Vec<_> = graph.neighbours.iter().map(|around| around.0[0] as usize).collect();
    let connected = connected_subsets(&neighbours);
    let count = |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
    let positions = count(&connected);
    if positions > most {
        let asked = format!("play on this graph reaches {positions} positions");
        return Err(Refusal::too_large(asked, format!("the limit is {most}")));
    }
    if positions * pieces.len() as u64 > MOST_WORK {
        return Ok(None);
    }
    graph.progress.start(Some(positions.into()), "positions");
    let mut fitting = Vec::new();
    for (high, mut word) in (0..).step_by(64).zip(connected.iter().copied()) {
        if word != 0 {
            fitting.clear();
            fitting.extend(pieces.iter().filter(|&piece| piece & !(high | 63) == 0));
        }
        while word != 0 {
            let subset = high | word.trailing_zeros() as usize;
            // If a piece does not fit, this reads the subset's own entry, which is still 0. A
            // disconnected rest has the entry 0 too. So neither counts as an option.
            let rest = |piece: &usize| if piece & !subset == 0 { subset ^ piece } else { subset };
            let seen = fitting.iter().fold(1u64, |seen, piece| seen | 1 << table[rest(piece)]);
            table[subset] = seen.trailing_ones() as u8;
            word &= word - 1;
        }
        let done = high / 64 + 1;
        if done.is_multiple_of(WORDS_PER_REPORT) {
            graph.progress.advance(count(&connected[done - WORDS_PER_REPORT..done]))?;
        }
    }
    graph.progress.start(None, "positions");
    Ok(Some(positions))
}

/// A bit for each subset of the vertices, set if the subset is connected. The graph has at least
/// six vertices. A subset is connected if it has at most one vertex, or if some vertex of it has a
/// neighbour in the rest, and the rest is connected.
fn connected_subsets(neighbours: &[usize]) -> Vec<u64> {
    let holding_any = |set: usize| (0..6).filter(move |v| set >> v & 1 == 1).map(|v| HOLDING[v]);
    let touching: Vec<_> =
        neighbours.iter().map(|&around| holding_any(around).fold(0, |a, b| a | b)).collect();
    let mut words: Vec<u64> = Vec::with_capacity(1 << (neighbours.len() - 6));
    for index in 0usize..1 << (neighbours.len() - 6) {
        let near = |v: usize| if neighbours[v] >> 6 & index == 0 { touching[v] } else { u64::MAX };
        let mut word = match index {
            0 => (0..6).fold(1, |word, v| word | 1 << (1 << v)),
            _ => u64::from(index.is_power_of_two()),
        };
        let mut higher = index;
        while higher != 0 {
            let bit = higher.trailing_zeros() as usize;
            word |= words[index ^ 1 << bit] & near(6 + bit);
            higher &= higher - 1;
        }
        let mut before = 0;
        while std::mem::replace(&mut before, word) != word {
            for (v, holding) in HOLDING.into_iter().enumerate() {
                word |= (word & !holding & near(v)) << (1 << v);
            }
        }
        words.push(word);
    }
    words
}

#[cfg(test)]
mod tests {
    use sprague_core::{Silent, SubtractionSet};

    use super::super::solver::Solver;
    use super::*;
    use crate::Graph;
    use crate::subsets::VertexSet;

    #[test]
    fn every_subset_has_the_value_that_the_search_finds() {
        let mut rng = fastrand::Rng::with_seed(15);
        for _ in 0..60 {
            let order = rng.u32(6..=12);
            let edges: Vec<_> = (0..rng.u32(order..2 * order))
                .map(|_| (rng.u32(..order), rng.u32(..order)))
                .collect();
            let graph = Graph::new(order as usize, &edges).unwrap();
            let set = SubtractionSet::new([1, rng.u64(1..4), rng.u64(1..7)]).unwrap();
            let vertices: Vec<_> = graph.vertices().collect();
            let graph = Subgraph::<1>::new(&set, &graph, &vertices, &Silent);
            let (mut table, mut solver) = (vec![0; 1 << order], Solver::new(&graph).unwrap());
            assert!(fill(&graph, &mut table, 1.0, u64::MAX).unwrap().is_some());
            for (subset, stored) in (0..).zip(table) {
                let value = solver.value(VertexSet([subset])).unwrap();
                assert_eq!(u16::from(stored).checked_sub(1), value, "{set} {edges:?}");
            }
        }
    }
}
