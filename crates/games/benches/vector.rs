//! Counting the losing positions of a vector game, bit-parallel and cell by cell.
//!
//! `cargo bench -p sprague-games --bench vector [-- SIZE]`

use std::time::Instant;

use sprague_core::Silent;
use sprague_core::games::VectorGame;
use sprague_games::vector::count_losing;

/// A byte a cell, in a ring of rows with a margin on the left, so that no move needs a test.
fn cell_by_cell(game: &VectorGame, size: usize) -> u128 {
    let largest =
        |axis: usize| game.moves().iter().map(|taken| taken[axis] as usize).max().unwrap();
    let (margin, depth) = (largest(0), largest(1) + 1);
    let start = |y: usize| y % depth * (margin + size) + margin;
    let (mut losing, mut count) = (vec![false; depth * (margin + size)], 0);
    for y in 0..size {
        let source = |taken: &Vec<u64>| start(y + depth - taken[1] as usize) - taken[0] as usize;
        let (sources, row): (Vec<_>, _) = (game.moves().iter().map(source).collect(), start(y));
        for x in 0..size {
            losing[row + x] = !sources.iter().any(|source| losing[source + x]);
            count += u64::from(losing[row + x]);
        }
    }
    count.into()
}

fn main() {
    let size = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(50_000);
    for rules in [
        "(2,1),(1,3)",
        "(1,2),(2,3),(3,1)",
        "(0,1),(1,0),(1,1),(1,2),(2,2),(2,51),(4,3),(4,4),(13,1)",
    ] {
        let game: VectorGame = rules.parse().unwrap();
        // So short a run is easily disturbed, so it gets three tries.
        let (mut count, mut fast) = (0, f64::INFINITY);
        for _ in 0..3 {
            let start = Instant::now();
            count = count_losing(&game, &[size as u64; 2], &Silent).unwrap();
            fast = fast.min(start.elapsed().as_secs_f64());
        }
        let start = Instant::now();
        assert_eq!(cell_by_cell(&game, size), count);
        let plain = start.elapsed().as_secs_f64();
        println!(
            "{game}, {size} x {size}: {count} losing in {fast:.3} s; cell by cell {plain:.2} s; \
             {:.0} times as fast",
            plain / fast
        );
    }
}
