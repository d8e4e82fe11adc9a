//! The value of a heap from the list of its options.

use rayon::prelude::*;
use sprague_core::{Game, Memory, QuestionError, Rules, RulesError, State};
use sprague_text::Columns;

use super::{Table, condition};
use crate::SolveError;

/// The fewest positions that a thread takes at a time.
const POSITIONS_A_TASK: usize = 16;

/// The value of the next heap, and the steps that it took. If the last move counts, the table also
/// gets the positions that one move leads to.
pub(super) fn next_value(rules: &Rules, table: &mut Table) -> Result<(u32, u64), SolveError> {
    let (heap, mut steps) = (table.heaps.len() as u32, 0);
    if rules.nature().memory == Memory::LastMove {
        let takes = (1..heap + 1).into_par_iter().with_min_len(POSITIONS_A_TASK);
        let solved: Vec<_> = takes
            .map_init(Columns::default, |columns, taken| {
                value(rules, State { heap: heap - taken, memory: taken }, table, columns)
            })
            .collect();
        let mut row = Vec::with_capacity(solved.len());
        for solved in solved {
            let (value, cost) = solved.map_err(QuestionError::from)?;
            table.make_room_for(value);
            row.push(value);
            steps += cost;
        }
        // If an earlier search failed at this heap, its unfinished row is still there.
        table.after_move.truncate(heap as usize);
        table.after_move.push(row);
    }
    let start = State { heap, memory: 0 };
    let (value, cost) =
        value(rules, start, table, &mut Columns::default()).map_err(QuestionError::from)?;
    Ok((value, steps + cost))
}

fn value(
    rules: &Rules,
    state: State,
    table: &Table,
    columns: &mut Columns,
) -> Result<(u32, u64), RulesError> {
    let (mut reached, mut steps) = (vec![false; table.width], 1);
    if let Rules::Condition(game) = rules {
        steps += condition::mark_options(game, state, table, columns, &mut reached)?;
    } else {
        rules.options(&state.into(), |parts| {
            let values = parts.iter().map(|&part| table.value(part.into()));
            reached[values.reduce(|x, y| x ^ y).unwrap_or(table.is_misere.into()) as usize] = true;
            steps += 1;
        });
    }
    let mex = reached.iter().take_while(|&&is_reached| is_reached).count();
    let is_stuck = table.is_misere && !reached.contains(&true);
    Ok((if is_stuck { 1 } else { mex as u32 }, steps))
}
