//! The outcome of a heap in a partizan subtraction game.

use sprague_core::Partizan;

use super::Table;

/// What a heap costs besides its moves, in steps.
const STEPS_TO_START: u64 = 16;

/// The next value, as [`Partizan::LETTERS`] explains it, and the steps that it took.
pub(super) fn next_value(game: &Partizan, table: &Table) -> (u32, u64) {
    let (heap, mut value, mut steps) = (table.heaps.len() as u64, 0, STEPS_TO_START);
    for (set, [own, other]) in game.sets().iter().zip([[1, 2], [2, 1]]) {
        let mut moves =
            set.moves().iter().take_while(|&&taken| taken <= heap).inspect(|_| steps += 1);
        let wins = moves.any(|taken| table.heaps[(heap - taken) as usize] & other == 0);
        if wins || (table.is_misere && heap < set.smallest()) {
            value |= own;
        }
    }
    (value, steps)
}
