//! The matcher, and geography against game-tree search.

use fastrand::Rng;
use sprague_core::Silent;
use sprague_core::games::{Geography, Walk};
use sprague_core::plain::Search;
use sprague_graphgame::{GallaiEdmonds, Graph};

use crate::samples::{all_graphs, graph, plain_edges, random};

fn agrees_with_search(graph: &Graph) {
    let solved = GallaiEdmonds::new(graph, &Silent).unwrap();
    assert!(solved.verify(graph), "{graph:?}");
    let game = Geography::new(plain_edges(graph));
    let mut search = Search::new(&game);
    for start in graph.vertices() {
        let walk = Walk::new(start.into());
        let suggested = solved.winning_move(start);
        assert_eq!(suggested.is_some(), search.nim_value(&walk) != 0, "{graph:?} from {start}");
        if let Some(to) = suggested {
            assert!(graph.has_edge(start, to));
            assert_eq!(search.nim_value(&walk.step(to.into()).unwrap()), 0);
        }
    }
}

#[test]
fn every_graph_with_up_to_seven_vertices_agrees_with_search() {
    let classes = all_graphs(7);
    let counts: Vec<_> = classes.iter().map(Vec::len).collect();
    assert_eq!(counts, [1, 1, 2, 4, 11, 34, 156, 1044]);
    classes.iter().flatten().for_each(agrees_with_search);
}

#[test]
fn larger_random_graphs_agree_with_search() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let order = rng.u32(8..=14);
        let size = rng.u32(order / 2..=3 * order / 2);
        agrees_with_search(&random(&mut rng, order, size));
    }
}

#[test]
fn matchings_are_as_large_as_those_of_petgraph() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1500 {
        let order = rng.u32(2..300);
        let size = rng.u32(order..3 * order);
        let graph = random(&mut rng, order, size);
        let solved = GallaiEdmonds::new(&graph, &Silent).unwrap();
        assert!(solved.verify(&graph), "{graph:?}");
        let expected = petgraph::algo::maximum_matching(&graph.to_petgraph()).len();
        assert_eq!(solved.matching().size(), expected, "{graph:?}");
    }
}

#[test]
fn long_chains_of_blossoms_need_no_call_stack() {
    let order = 200_001;
    let chords = (0..order / 2).map(|i| (2 * i, 2 * i + 2));
    let triangles = graph(order, (1..order).map(|v| (v - 1, v)).chain(chords));
    let solved = GallaiEdmonds::new(&triangles, &Silent).unwrap();
    assert!(solved.verify(&triangles));
    assert_eq!((solved.matching().size(), solved.winning_starts().count()), (100_000, 0));
}

/// A start loses exactly if the graph without it has as large a matching.
#[test]
fn starts_beyond_search_agree_with_matching_the_rest() {
    let mut rng = Rng::with_seed(13);
    let largest = |graph: &Graph| petgraph::algo::maximum_matching(&graph.to_petgraph()).len();
    for _ in 0..40 {
        let order = rng.u32(40..120);
        let whole = random(&mut rng, order, 3 * order / 2);
        let (solved, size) = (GallaiEdmonds::new(&whole, &Silent).unwrap(), largest(&whole));
        for start in whole.vertices() {
            let rest = graph(order, whole.edges().filter(|&(u, v)| u != start && v != start));
            assert_eq!(solved.winning_move(start).is_none(), largest(&rest) == size, "{whole:?}");
        }
    }
}
