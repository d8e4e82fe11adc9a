//! The Putnam game.

use sprague_core::games::{PutnamGame, Walk};
use sprague_core::plain::Search;
use sprague_core::{Player, Silent};
use sprague_graphgame::{Matcher, PutnamGraph, PutnamSolution, check_pairing};

fn solve(digits: u32) -> PutnamSolution {
    PutnamSolution::new(PutnamGame::new(digits, 3).unwrap(), &Silent).unwrap()
}

#[test]
fn the_graph_and_the_pairing_have_the_published_counts() {
    for (n, edges) in (1..).zip([1, 10, 51, 212, 805, 2910, 10199, 34984, 118089, 393650]) {
        let (solution, pairing) = (solve(n), check_pairing(n, &Silent).unwrap());
        assert_eq!(solution.graph().graph().size() as u64, edges);
        assert_eq!((pairing.vertices, pairing.edges, pairing.faults), (3u64.pow(n) - 1, edges, 0));
        assert!(solution.matching().is_perfect() && solution.verify());
        assert_eq!((solution.winner(), solution.matcher()), (Player::Second, Matcher::Petgraph));
    }
}

#[test]
fn bob_wins_every_line_of_play() {
    for digits in 1..=3 {
        let (lines, lost) = solve(digits).play_every_line().unwrap();
        assert!(lines >= digits.into() && lost == 0);
    }
    let alices = PutnamGame::new(2, 3).unwrap().starting_at("01").unwrap();
    assert!(PutnamSolution::new(alices, &Silent).unwrap().play_every_line().unwrap().1 > 0);
}

#[test]
fn bob_swaps_1_and_2_in_the_first_nonzero_digit() {
    for (alice, bob) in [("01", "02"), ("10", "20"), ("012", "022"), ("2101", "1101")] {
        let solution = solve(alice.len() as u32);
        let game = solution.graph().game();
        let walk = Walk::new(game.start()).step(game.parse(alice).unwrap()).unwrap();
        assert_eq!(game.label(solution.answer(&walk, &Silent).unwrap().unwrap()), bob);
    }
}

#[test]
fn other_bases_and_starts_agree_with_search() {
    for (digits, base) in [(1, 2), (1, 5), (1, 6), (2, 2), (2, 3), (2, 4), (3, 2)] {
        let zeros = PutnamGame::new(digits, base).unwrap();
        for start in 0..zeros.strings() {
            let game = zeros.starting_at(&zeros.label(start)).unwrap();
            let (mut search, mut openings) = (Search::new(&game), Vec::new());
            let solution = PutnamSolution::new(game, &Silent).unwrap();
            game.neighbours(start, |to| {
                let walk = Walk::new(start).step(to).unwrap();
                if search.nim_value(&walk) == 0 {
                    openings.push(to);
                } else {
                    let answer = solution.answer(&walk, &Silent).unwrap().unwrap();
                    assert_eq!(search.nim_value(&walk.step(answer).unwrap()), 0);
                }
            });
            openings.sort_unstable();
            assert_eq!(solution.openings(), openings, "{game:?}");
        }
    }
}

#[test]
fn the_layout_keeps_vertices_apart() {
    let points = solve(4).graph().layout();
    for (v, p) in points.iter().enumerate() {
        assert!(p.iter().all(|coordinate| (0.0..=1.0).contains(coordinate)));
        assert!(points[..v].iter().all(|q| (p[0] - q[0]).hypot(p[1] - q[1]) > 0.05));
    }
}

#[test]
fn a_graph_that_cannot_fit_is_refused() {
    let refusal = PutnamGraph::new(PutnamGame::new(20, 3).unwrap(), &Silent).unwrap_err();
    assert!(refusal.to_string().contains("up to 14 digits"), "{refusal}");
}
