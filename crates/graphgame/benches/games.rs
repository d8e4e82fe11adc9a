//! The Putnam pairing, connected subtraction and burn-off at the sizes that papers need, each
//! checked by other means.
//!
//! `cargo bench -p sprague-graphgame --bench games [-- pairing|grid|star|burn-off]`

use std::time::Instant;

use dashu_int::UBig;
use peak_alloc::PeakAlloc;
use sprague_core::{Silent, SubtractionSet};
use sprague_graphgame::{ConnectedSolution, Graph, LengthCounts, StarSolution, check_pairing};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Runs `work`, and prints its time and the peak of the heap.
fn measure<T>(name: &str, work: impl FnOnce() -> T) -> T {
    HEAP.reset_peak_usage();
    let start = Instant::now();
    let result = work();
    let (seconds, megabytes) = (start.elapsed().as_secs_f64(), HEAP.peak_usage() as f64 / 1e6);
    println!("{name}: {seconds:.3} s, {megabytes:.2} MB");
    result
}

fn grid(width: u32, height: u32) -> Graph {
    let across = (0..width * height).filter(|v| v % width > 0).map(|v| (v - 1, v));
    let edges: Vec<_> = across.chain((width..width * height).map(|v| (v - width, v))).collect();
    Graph::new((width * height) as usize, &edges).unwrap()
}

fn pairing() {
    for n in [18, 20] {
        let found = measure(&format!("pairing, n = {n}"), || check_pairing(n, &Silent).unwrap());
        assert_eq!((found.faults, found.edges), (0, u64::from(n) * (2 * 3u64.pow(n - 1) - 1)));
    }
}

/// The value of the 5 x 5 grid for {1,2,3}, from a table of all its subsets in order.
fn grid_by_table() -> u16 {
    const LEFT_COLUMN: u32 = 0b00001_00001_00001_00001_00001;
    let is_connected = |subset: u32| {
        let spread =
            |at: u32| at | at << 5 | at >> 5 | at << 1 & !LEFT_COLUMN | (at & !LEFT_COLUMN) >> 1;
        let grow = |&at: &u32| Some(spread(at) & subset).filter(|&next| next != at);
        std::iter::successors(Some(subset & subset.wrapping_neg()), grow).last() == Some(subset)
    };
    let is_move = |&taken: &u32| taken.count_ones() <= 3 && is_connected(taken);
    let moves: Vec<_> = (1..1 << 25).filter(is_move).collect();
    // Disconnected subsets keep a value that no mex reaches.
    let mut values = vec![63u8; 1 << 25];
    for subset in (0..1 << 25).filter(|&subset| is_connected(subset)) {
        let options = moves.iter().filter(|&taken| taken & !subset == 0);
        let seen = options.fold(0u64, |seen, taken| seen | 1 << values[(subset ^ taken) as usize]);
        values[subset as usize] = seen.trailing_ones() as u8;
    }
    values[(1 << 25) - 1].into()
}

fn connected_grid() {
    let set: SubtractionSet = "1,2,3".parse().unwrap();
    let solve = || ConnectedSolution::new(&set, &grid(5, 5), &Silent).unwrap();
    let solved = measure("connected {1,2,3}, 5 x 5 grid", solve);
    assert_eq!(solved.value, measure("  by a table written for this grid", grid_by_table));
    println!("  value {}, {} positions", solved.value, solved.positions);
}

fn star() {
    let set: SubtractionSet = "1,2,3".parse().unwrap();
    let solve = |branches: [u64; 3]| StarSolution::new(&set, &branches, &Silent).unwrap();
    for branches in [[300, 300, 300], [837, 838, 839]] {
        let solved = measure(&format!("connected {set}, star {branches:?}"), || solve(branches));
        assert_eq!(solved.value, solve(branches.map(|length| length % 4)).value);
        println!("  value {}, {} positions", solved.value, solved.positions);
    }
}

fn burn_off() {
    let solve = |graph: Graph| LengthCounts::new(&graph.into(), &Silent).unwrap();
    assert!(measure("burn-off, 4 x 5 grid", || solve(grid(4, 5))).verify());
    let pairs: Vec<_> = (0..20).flat_map(|v| (0..v).map(move |u| (u, v))).collect();
    let complete = measure("burn-off, K20", || solve(Graph::new(20, &pairs).unwrap()));
    assert!(complete.verify());
    assert_eq!(complete.configurations, UBig::from(21u8).pow(19));
}

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let parts: [(&str, fn()); 4] =
        [("pairing", pairing), ("grid", connected_grid), ("star", star), ("burn-off", burn_off)];
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            run();
        }
    }
}
