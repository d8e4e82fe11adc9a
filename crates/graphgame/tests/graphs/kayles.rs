//! Node Kayles and Arc Kayles against the plain solver and published values.

use std::collections::BTreeSet;

use fastrand::Rng;
use sprague_core::games::{Kayles, KaylesGame};
use sprague_core::plain::{self, Search};
use sprague_core::{Question, Refusal, Rules, Silent};
use sprague_graphgame::{Graph, KaylesSolution, LabelledGraph, Vertex};

use crate::samples::{graph, pairs, plain_edges, random};

fn value(rules: Kayles, graph: &Graph) -> u16 {
    KaylesSolution::new(rules, graph, u64::MAX, &Silent).unwrap().value
}

fn on_grid(rules: Kayles, rows: u64, columns: u64) -> u16 {
    value(rules, LabelledGraph::grid(rows, columns).unwrap().graph())
}

#[test]
fn values_and_winning_moves_are_those_of_the_plain_solver() {
    let mut rng = Rng::with_seed(15);
    for round in 0..200 {
        let (order, size) = (rng.u32(1..=9), rng.u32(..20));
        let graph = random(&mut rng, order, size);
        let rules = [Kayles::Node, Kayles::Arc][round % 2];
        let game = KaylesGame::new(rules, plain_edges(&graph));
        let mut search = Search::new(&game);
        let mut without = |taken: &[Vertex]| {
            let left = graph.vertices().filter(|v| !taken.contains(v));
            search.nim_value(&left.map(u64::from).collect::<BTreeSet<_>>())
        };
        let mut moves: Vec<_> = match rules {
            Kayles::Node => graph.vertices().map(|v| vec![v]).collect(),
            Kayles::Arc => graph.edges().map(|(u, v)| vec![u.min(v), u.max(v)]).collect(),
        };
        moves.retain(|picked| match picked[..] {
            [v] => without(&[picked, graph.neighbours(v)].concat()) == 0,
            _ => without(picked) == 0,
        });
        moves.sort();
        let solved = KaylesSolution::new(rules, &graph, u64::MAX, &Silent).unwrap();
        assert_eq!((u64::from(solved.value), solved.moves), (without(&[]), moves), "{graph:?}");
    }
}

#[test]
fn grids_have_the_published_values() {
    let row = |rules, rows, most| (1..=most).map(|n| on_grid(rules, rows, n)).collect::<Vec<_>>();
    assert_eq!(row(Kayles::Node, 3, 13), [2, 1, 1, 0, 3, 3, 2, 2, 2, 3, 3, 5, 2]);
    assert_eq!(row(Kayles::Node, 5, 7), [3, 1, 3, 0, 3, 3, 2]);
    assert_eq!(row(Kayles::Arc, 3, 7), [1, 1, 0, 1, 1, 4, 1]);
    assert_eq!([4, 5].map(|columns| on_grid(Kayles::Arc, 4, columns)), [0, 2]);
}

#[test]
fn long_paths_are_dawson_s_games() {
    for (rules, code) in [(Kayles::Node, "0.137"), (Kayles::Arc, "0.07")] {
        let octal = plain::values(&Question::new(code.parse::<Rules>().unwrap()), 66).unwrap();
        for order in [20, 64, 65] {
            assert_eq!(u64::from(on_grid(rules, 1, order)), octal[order as usize]);
        }
    }
}

#[test]
fn a_component_may_have_hundreds_of_vertices() {
    // In a complete multipartite graph a move leaves the rest of its part, as lone vertices.
    let parts = |size: u32| graph(300, pairs(300).filter(|(u, v)| u / size != v / size));
    assert_eq!([5, 6, 7].map(|size| value(Kayles::Node, &parts(size))), [1, 0, 2]);
}

#[test]
fn other_graphs_have_the_published_values() {
    let petersen = |n: u32| {
        graph(2 * n, (0..n).flat_map(|v| [(v, (v + 1) % n), (v, v + n), (v + n, (v + 2) % n + n)]))
    };
    let queens = |n: u32| {
        let attack = |&(u, v): &(u32, u32)| {
            let (down, across) = ((u / n).abs_diff(v / n), (u % n).abs_diff(v % n));
            down == 0 || across == 0 || down == across
        };
        graph(n * n, pairs(n * n).filter(attack))
    };
    let wheel = |n: u32| graph(n + 1, (0..n).flat_map(|v| [(v, (v + 1) % n), (v, n)]));
    let node = |graph| value(Kayles::Node, &graph);
    assert!((5..=13).map(petersen).map(node).eq([1, 0, 1, 0, 1, 0, 0, 0, 1]));
    assert!((1..=8).map(queens).map(node).eq([1, 1, 2, 1, 3, 1, 2, 3]));
    let wheels = (3..=14).map(|n| value(Kayles::Arc, &wheel(n)));
    assert!(wheels.eq([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0]));
    let mut counts = [[0; 4]; 2];
    for chosen in 0..1024 {
        let edges = pairs(5).zip(0..).filter(|(_, bit)| chosen >> bit & 1 == 1);
        let graph = graph(5, edges.map(|(edge, _)| edge));
        counts[0][usize::from(value(Kayles::Node, &graph))] += 1;
        counts[1][usize::from(value(Kayles::Arc, &graph))] += 1;
    }
    assert_eq!(counts, [[267, 142, 195, 420], [579, 75, 370, 0]]);
}

#[test]
fn a_search_past_its_limit_is_refused() {
    let grid = LabelledGraph::grid(9, 9).unwrap();
    let refused = KaylesSolution::new(Kayles::Arc, grid.graph(), 100_000, &Silent);
    assert!(matches!(refused, Err(Refusal::TooLarge { .. })));
}
