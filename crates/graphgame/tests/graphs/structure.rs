//! Automorphisms, closeness and layouts.

use std::collections::HashSet;

use dashu_int::UBig;
use fastrand::Rng;
use sprague_core::Silent;
use sprague_core::games::PutnamGame;
use sprague_graphgame::{Graph, PutnamGraph, Vertex, automorphisms, closeness, layout};

use crate::samples::{all_graphs, complete, cycle, graph, petersen, random};

fn factorial(n: u32) -> UBig {
    (1..=n).map(UBig::from).product()
}

fn order(graph: &Graph) -> UBig {
    let group = automorphisms(graph, &Silent).unwrap();
    assert!(group.verify(graph));
    group.order
}

/// A class with the group G has n!/|G| labellings, and all classes together have them all.
#[test]
fn group_orders_count_the_labelled_graphs() {
    for (n, classes) in (0u32..).zip(all_graphs(7)) {
        let labelled: UBig = classes.iter().map(|graph| factorial(n) / order(graph)).sum();
        assert_eq!(labelled, UBig::ONE << (n * n.saturating_sub(1) / 2) as usize);
    }
}

#[test]
fn large_orders_are_exact() {
    assert_eq!(order(&complete(30)), factorial(30));
    for n in 2..=7 {
        let states = PutnamGraph::new(PutnamGame::new(n, 3).unwrap(), &Silent).unwrap();
        assert_eq!(order(states.graph()), factorial(n));
    }
}

/// Both are strongly regular with the same parameters, so colours alone tell nothing apart.
#[test]
fn the_rook_and_shrikhande_graphs_are_told_apart() {
    let torus = |first: u32, steps: &'static [(u32, u32)]| {
        let at = move |x: u32, y: u32| first + x % 4 * 4 + y % 4;
        (0..16).flat_map(move |v| steps.iter().map(move |(x, y)| (first + v, at(v / 4 + x, v + y))))
    };
    let both =
        torus(0, &[(0, 1), (0, 2), (1, 0), (2, 0)]).chain(torus(16, &[(0, 1), (1, 0), (1, 1)]));
    assert_eq!(order(&graph(32, both)), UBig::from(1152u32 * 192));
}

#[test]
fn the_generators_generate_the_whole_group() {
    let group = automorphisms(&petersen(), &Silent).unwrap();
    let (mut seen, mut open) = (HashSet::new(), vec![(0..10).collect::<Vec<Vertex>>()]);
    while let Some(element) = open.pop() {
        if seen.insert(element.clone()) {
            let times = |image: &Vec<Vertex>| element.iter().map(|&v| image[v as usize]).collect();
            open.extend(group.generators.iter().map(times));
        }
    }
    assert_eq!((seen.len(), group.order), (120, UBig::from(120u8)));
}

#[test]
fn closeness_agrees_with_shortest_paths() {
    let mut rng = Rng::with_seed(5);
    for order in [1, 2, 63, 64, 65, 150] {
        let graph = random(&mut rng, order, order);
        let plain = graph.to_petgraph();
        for (v, found) in (0u32..).zip(closeness(&graph, &Silent).unwrap()) {
            let distances = petgraph::algo::dijkstra(&plain, v.into(), None, |_| 1u64);
            let expected = (distances.len() as u64 - 1, distances.values().sum());
            assert_eq!((found.reached, found.distance), expected);
        }
    }
}

#[test]
fn a_cycle_is_laid_out_as_a_regular_polygon() {
    for [x, y] in layout(&cycle(12)).unwrap() {
        assert!(((x - 0.5).hypot(y - 0.5) - 0.5).abs() < 0.01, "{x} {y}");
    }
    for order in 0..4 {
        let points = layout(&graph(order, [])).unwrap();
        assert_eq!(points.len(), order as usize);
        assert!(points.iter().flatten().all(|coordinate| (0.0..=1.0).contains(coordinate)));
    }
}
