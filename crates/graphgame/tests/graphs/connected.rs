//! Connected subtraction games.

use std::collections::BTreeSet;

use fastrand::Rng;
use sprague_core::games::{ConnectedGame, Repeating};
use sprague_core::plain::Search;
use sprague_core::{Game, Silent, SubtractionSet};
use sprague_graphgame::{ConnectedSolution, Graph, Growth, StarMove, StarSolution};

use crate::samples::{complete, cycle, graph, petersen, plain_edges, random};

fn set(text: &str) -> SubtractionSet {
    text.parse().unwrap()
}

fn random_set(rng: &mut Rng, largest: u64) -> SubtractionSet {
    SubtractionSet::new((0..rng.u8(1..=4)).map(|_| rng.u64(1..=largest))).unwrap()
}

fn random_connected(rng: &mut Rng, order: u32) -> Graph {
    let extra = rng.u32(..order);
    let extra = random(rng, order, extra);
    graph(order, (1..order).map(|v| (rng.u32(..v), v)).chain(extra.edges()))
}

fn with_path(base: &Graph, root: u32, length: u32) -> Graph {
    let first = base.order() as u32;
    let path = (first..first + length).map(|v| (if v == first { root } else { v - 1 }, v));
    graph(first + length, base.edges().chain(path))
}

fn star(branches: &[u64]) -> Graph {
    branches.iter().fold(graph(1, []), |star, &length| with_path(&star, 0, length as u32))
}

fn grid(width: u32, height: u32) -> Graph {
    let across = (0..width * height).filter(|v| v % width > 0).map(|v| (v - 1, v));
    graph(width * height, across.chain((width..width * height).map(|v| (v - width, v))))
}

fn value(set: &SubtractionSet, graph: &Graph) -> u16 {
    ConnectedSolution::new(set, graph, &Silent).unwrap().value
}

fn star_value(set: &SubtractionSet, branches: &[u64]) -> u16 {
    StarSolution::new(set, branches, &Silent).unwrap().value
}

fn proved(growth: Growth) -> Repeating {
    let Growth::Proved(values) = growth else { panic!("undecided") };
    values
}

#[test]
fn values_are_the_published_ones() {
    let sets = ["1,2", "1,2,3", "1,2,4", "2", "2,3"].map(set);
    for (graph, values) in [
        (cycle(5), [2, 1, 2, 0, 0]),
        (cycle(6), [0, 2, 0, 1, 0]),
        (star(&[1, 1, 1]), [1, 0, 1, 0, 1]),
        (star(&[1, 2, 3]), [1, 3, 1, 1, 1]),
        (star(&[3, 3, 3]), [1, 2, 1, 1, 0]),
        (grid(3, 3), [0, 1, 0, 0, 2]),
        (grid(3, 4), [0, 0, 0, 0, 3]),
        (petersen(), [1, 1, 1, 0, 0]),
    ] {
        assert_eq!(sets.each_ref().map(|set| value(set, &graph)), values, "{graph:?}");
    }
    for (moves, values) in [("1,2", "12010101010"), ("1,2,3", "12301010101")] {
        let found = (0..=10).map(|leaves| star_value(&set(moves), &vec![1; leaves]).to_string());
        assert_eq!(found.collect::<String>(), values);
    }
    assert_eq!(["1,2", "1,2,5"].map(|moves| star_value(&set(moves), &[1; 4])), [0, 2]);
}

#[test]
fn growing_stars_repeat_as_published() {
    for (moves, branches, cycle) in [
        ("1,2,4", &[1, 2, 2][..], &[0, 1, 2][..]),
        ("1,2,4", &[1, 1, 1, 1], &[0, 1, 2]),
        ("1,2,4", &[1, 1, 1], &[1, 0, 3]),
        ("1,2,4", &[1, 1, 2], &[2, 3, 1]),
        ("1,2,3", &[2, 2], &[1, 2, 0, 4]),
        ("1,2,3", &[1, 2, 2], &[2, 0, 1, 5]),
        ("1..4", &[1, 1], &[3, 2, 0, 1, 5]),
    ] {
        let found = proved(Growth::of_star(&set(moves), branches, &Silent).unwrap());
        assert_eq!((found.prefix(), found.cycle()), (&[][..], cycle));
    }
}

#[test]
fn long_branches_reduce_as_published() {
    for (moves, modulus) in [("1,2", 3), ("1,2,4", 3), ("1,2,3", 4), ("1..4", 5), ("1..5", 6)] {
        for branches in [[12, 11, 9, 0, 0], [7, 10, 11, 12, 0], [1, 5, 6, 8, 12]] {
            let reduced = branches.map(|length| length % modulus);
            assert_eq!(star_value(&set(moves), &branches), star_value(&set(moves), &reduced));
        }
    }
}

#[test]
fn values_and_winning_moves_agree_with_search() {
    let mut rng = Rng::with_seed(10);
    for round in 0..300 {
        // Small moves on a larger graph bring in the test of cut vertices.
        let (order, largest) = if round < 200 { (rng.u32(1..=8), 8) } else { (rng.u32(8..=10), 4) };
        let (set, graph) = (random_set(&mut rng, largest), random_connected(&mut rng, order));
        let game = ConnectedGame::new(set.clone(), plain_edges(&graph));
        let (mut search, whole) =
            (Search::new(&game), (0..order.into()).collect::<BTreeSet<u64>>());
        let mut winning = BTreeSet::new();
        game.options(&whole, |left| {
            winning.extend((search.nim_value(&left[0]) == 0).then(|| &whole - &left[0]));
        });
        let solved = ConnectedSolution::new(&set, &graph, &Silent).unwrap();
        assert_eq!(u64::from(solved.value), search.nim_value(&whole), "{set} {graph:?}");
        assert_eq!(solved.winning_moves, winning.len() as u64);
        let moves = solved.moves.iter().map(|taken| taken.iter().map(|&v| v.into()).collect());
        assert_eq!(moves.collect::<BTreeSet<_>>(), winning);
    }
}

/// A move that never fits turns off the test of cut vertices, and a large one the table.
#[test]
fn every_way_to_find_moves_gives_one_answer() {
    let mut rng = Rng::with_seed(14);
    for order in [15, 16, 17, 18].repeat(5) {
        let (set, graph) = (random_set(&mut rng, 4), random_connected(&mut rng, order));
        let solve = |more: &[u64]| {
            let set = SubtractionSet::new(set.moves().iter().chain(more).copied()).unwrap();
            ConnectedSolution::new(&set, &graph, &Silent).unwrap()
        };
        let plain = solve(&[]);
        assert_eq!(plain, solve(&[100]));
        // Taking everything adds only the option 0 to the first position.
        if plain.value != 0 {
            let more = solve(&[order.into()]);
            assert_eq!((more.value, more.winning_moves), (plain.value, plain.winning_moves + 1));
        }
    }
}

#[test]
fn components_are_a_sum() {
    let pieces = graph(7, [(0, 1), (2, 3), (3, 4), (4, 5)]);
    let solved = ConnectedSolution::new(&set("1,2"), &pieces, &Silent).unwrap();
    assert_eq!((solved.value, solved.components), (2, vec![2, 1, 1]));
    assert_eq!(solved.moves, [[0, 1]]);
}

#[test]
fn stars_agree_with_the_general_solver() {
    let mut rng = Rng::with_seed(11);
    for round in 0..300 {
        let set = random_set(&mut rng, 9);
        let longest = [3, 8, 40][usize::from(round % 3 == 0) + usize::from(round % 30 == 0)];
        let branches: Vec<_> =
            (0..rng.u64(..=2 + 12 / longest)).map(|_| rng.u64(..=longest)).collect();
        let solved = StarSolution::new(&set, &branches, &Silent).unwrap();
        assert_eq!(solved.value, value(&set, &star(&branches)), "{set} {branches:?}");
        assert_eq!(solved.moves.is_empty(), solved.value == 0);
        for winning in solved.moves {
            let mut left = branches.clone();
            match winning {
                StarMove::Shorten { from, to } => {
                    *left.iter_mut().find(|length| **length == from).unwrap() = to;
                }
                StarMove::LeavePath { vertices: 0 } => continue,
                StarMove::LeavePath { vertices } => left = vec![vertices - 1],
            }
            assert_eq!(star_value(&set, &left), 0);
        }
    }
}

#[test]
fn graphs_of_many_words_agree_with_the_star_solver() {
    for (moves, branches) in [("1,3,4", [2, 30, 40]), ("14,23", [15, 24, 230])] {
        assert_eq!(value(&set(moves), &star(&branches)), star_value(&set(moves), &branches));
    }
}

#[test]
fn growth_agrees_with_solving_each_length() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..100 {
        let (set, order) = (random_set(&mut rng, 7), rng.u32(1..=6));
        let (base, root) = (random_connected(&mut rng, order), rng.u32(..order));
        let grown = proved(Growth::at_vertex(&set, &base, root, &Silent).unwrap());
        for length in (0..12).chain([rng.u32(30..58)]) {
            let expected = value(&set, &with_path(&base, root, length));
            assert_eq!(grown.values_from(length as usize).next(), Some(expected), "{set} {base:?}");
        }
        let branches = [rng.u64(..5), rng.u64(..5), rng.u64(..5)];
        let grown = Growth::of_star(&set, &branches, &Silent).unwrap();
        assert_eq!(grown, Growth::at_vertex(&set, &star(&branches), 0, &Silent).unwrap());
        let far = star_value(&set, &[&branches[..], &[700]].concat());
        assert_eq!(proved(grown).values_from(700).next(), Some(far));
    }
}

#[test]
fn hopeless_games_are_refused_at_once() {
    for (moves, graph) in
        [("1,2,3", grid(7, 7)), ("2,3", grid(16, 16)), ("40", grid(10, 10)), ("1", complete(40))]
    {
        assert!(ConnectedSolution::new(&set(moves), &graph, &Silent).is_err());
    }
    assert!(StarSolution::new(&set("1,2"), &[3000; 3], &Silent).is_err());
    assert!(StarSolution::new(&set("1,2"), &[u64::MAX; 3], &Silent).is_err());
}
