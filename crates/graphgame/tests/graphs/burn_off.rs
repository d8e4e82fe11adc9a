//! Burn-off chip-firing.

use dashu_int::UBig;
use fastrand::Rng;
use sprague_core::Silent;
use sprague_graphgame::{Chips, Graph, LengthCounts, Multigraph, legal_configurations};

use crate::samples::{complete, cycle, graph};

fn paw() -> Graph {
    graph(4, [(0, 1), (0, 2), (1, 2), (2, 3)])
}

#[test]
fn counts_are_the_published_ones() {
    for (graph, configurations, lengths) in [
        (complete(2), 3u32, &[2u32, 2, 2][..]),
        (graph(3, [(0, 1), (1, 2)]), 8, &[10, 7, 4, 3]),
        (complete(3), 16, &[24, 9, 6, 9]),
        (cycle(4), 45, &[96, 32, 24, 12, 16]),
        (paw(), 40, &[82, 35, 16, 15, 12]),
        (complete(4), 125, &[300, 64, 36, 36, 64]),
    ] {
        let counts = LengthCounts::new(&graph.into(), &Silent).unwrap();
        assert_eq!(counts.configurations, configurations.into());
        assert_eq!(
            counts.lengths,
            lengths.iter().map(|&count| count.into()).collect::<Vec<UBig>>()
        );
    }
}

#[test]
fn determinants_agree_with_enumeration() {
    let mut rng = Rng::with_seed(8);
    let mut with_parallel_edges = 0;
    for _ in 0..60 {
        let (order, size) = (rng.u32(1..=7), rng.u32(..14));
        let edges: Vec<_> = (0..size).map(|_| (rng.u32(..order), rng.u32(..order))).collect();
        let graph = Multigraph::new(order as usize, &edges).unwrap();
        let simple = Graph::new(order as usize, &edges).unwrap();
        with_parallel_edges += usize::from(graph.size() > simple.size());
        let counts = LengthCounts::new(&graph, &Silent).unwrap();
        assert!(counts.verify());
        assert_eq!(counts, LengthCounts::by_enumeration(&graph, &Silent).unwrap(), "{graph:?}");
    }
    assert!((20..60).contains(&with_parallel_edges));
}

#[test]
fn complete_graphs_have_their_closed_forms() {
    let (n, power) = (17, |base: usize, exponent| UBig::from(base).pow(exponent));
    let counts = LengthCounts::new(&complete(n as u32).into(), &Silent).unwrap();
    assert_eq!(counts.lengths[0], n * (n - 1) * power(n + 1, n - 2));
    let mut binomial = 1;
    for l in 1..=n {
        binomial = binomial * (n - l + 1) / l;
        let rest = power(n - l + 1, (n - l).saturating_sub(1));
        assert_eq!(counts.lengths[l], binomial * power(l, l - 1) * rest);
    }
    assert_eq!(legal_configurations(&complete(40).into()), Ok(power(41, 39)));
}

#[test]
fn one_game_is_played() {
    let paw = paw().into();
    let mut chips = Chips::new(&paw, vec![2, 2, 3, 1]).unwrap();
    assert_eq!(chips.play(0), [0, 1, 2, 3]);
    assert_eq!(chips.counts(), [2, 1, 2, 0]);
    assert!(Chips::new(&paw, vec![3, 0, 0, 0]).is_err());
}

#[test]
fn a_long_simulation_follows_the_distribution() {
    let (paw, mut rng, mut seen) = (paw().into(), Rng::with_seed(9), [0.0; 5]);
    let mut chips = Chips::new(&paw, vec![2, 2, 3, 1]).unwrap();
    (0..160_000).for_each(|_| seen[chips.play(rng.u32(..4)).len()] += 0.001);
    for (seen, count) in seen.into_iter().zip(LengthCounts::new(&paw, &Silent).unwrap().lengths) {
        assert!((seen - count.to_f64().value()).abs() < 1.0);
    }
}
