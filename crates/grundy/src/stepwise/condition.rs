//! The options of a `take:`, `split:` or `turn:` game, with the condition evaluated for many moves at once.

use std::ops::Range;

use sprague_core::{Condition, RulesError, Shape, State};
use sprague_text::Columns;

use super::Table;

/// With this many moves at a time, all operands of the condition stay in the first-level cache.
const MOVES_AT_ONCE: u32 = 512;
/// The indices of `last`, and of the variable that runs along a column: s or x.
const LAST: usize = 1;
const RUNNING: usize = 2;

/// Marks the value of each option as `reached`, and returns how many moves were tried.
pub(super) fn mark_options(
    game: &Condition,
    State { heap: n, memory }: State,
    table: &Table,
    columns: &mut Columns,
    reached: &mut [bool],
) -> Result<u64, RulesError> {
    let (last, remembers) = (game.last(memory), game.expression().uses_variable(LAST));
    let mut moves = Moves { game, columns, reached, tried: 0 };
    if game.shape() == Shape::Take && remembers {
        moves.mark([n, last, 0, 0], 1..n + 1, |s| table.after_move[n as usize][s as usize - 1])?;
    } else if game.shape() == Shape::Take {
        moves.mark([n, last, 0, 0], 1..n + 1, |s| table.heaps[(n - s) as usize])?;
    } else {
        let end_of_x = |y| game.shape().end_of_x(n, y);
        for y in (0..n).take_while(|&y| y < end_of_x(y)) {
            moves.mark([n, last, 0, y], y..end_of_x(y), |x| {
                let memory = if remembers { n - x - y } else { 0 };
                table.value(State { heap: x, memory }) ^ table.value(State { heap: y, memory })
            })?;
        }
    }
    Ok(moves.tried)
}

struct Moves<'a> {
    game: &'a Condition,
    columns: &'a mut Columns,
    reached: &'a mut [bool],
    tried: u64,
}

impl Moves<'_> {
    /// Tries each value of the `running` variable, with the others as in `fixed`.
    #[inline]
    fn mark(
        &mut self,
        fixed: [u32; 4],
        running: Range<u32>,
        value: impl Fn(u32) -> u32,
    ) -> Result<(), RulesError> {
        self.tried += running.len() as u64;
        for first in running.clone().step_by(MOVES_AT_ONCE as usize) {
            let moves = first..running.end.min(first + MOVES_AT_ONCE);
            let load = |variable: usize, column: &mut [i64]| {
                if variable == RUNNING {
                    column.iter_mut().zip(i64::from(first)..).for_each(|(cell, x)| *cell = x);
                } else {
                    column.fill(fixed[variable].into());
                }
                Some(())
            };
            if let Some(truths) = self.columns.evaluate(self.game.expression(), moves.len(), load) {
                let legal = moves.zip(truths).filter(|(_, truth)| **truth != 0);
                legal.for_each(|(x, _)| self.reached[value(x) as usize] = true);
                continue;
            }
            let mut values = fixed.map(i128::from);
            for x in moves {
                values[RUNNING] = x.into();
                if self.game.holds(&values)? {
                    self.reached[value(x) as usize] = true;
                }
            }
        }
        Ok(())
    }
}
