//! One position, and the moves that win it.

use sprague_core::games::VectorGame;
use sprague_core::{Game, Measure, Progress, Refusal};

use super::outcomes::Plan;
use super::{Board, BoardError, wythoff};

/// With rays a position has about as many options as counters, and each is looked at.
const MOST_COUNTERS: u128 = 1_000_000;

/// The value of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The nim-value, or the outcome with 1 where the mover wins.
    pub value: u16,
    /// The options that the opponent loses.
    pub winning_options: Vec<Vec<u64>>,
    /// Which of the two the value is. Far out in Wythoff's game only the outcome is known.
    pub measure: Measure,
}

/// Solves `position`: at once if at most two moves fit in it, and otherwise by solving the board
/// below it.
pub fn solve_position(
    game: &VectorGame,
    position: &[u64],
    measure: Measure,
    progress: &dyn Progress,
) -> Result<Verdict, BoardError> {
    game.admit(position)?;
    if game.is_wythoff() {
        return solve_wythoff(game, position, measure, progress);
    }
    let has_rays = !game.rays().is_empty();
    if has_rays && position.iter().map(|&entry| u128::from(entry)).sum::<u128>() > MOST_COUNTERS {
        let works = "with rays its entries may add up to 10^6, except in Wythoff's game";
        return Err(Refusal::too_large("the position is too large", works).into());
    }
    let mut asked = Vec::new();
    game.options(&position.to_vec(), |option| asked.extend_from_slice(option));
    if has_rays {
        // Two rays may share a move.
        asked.sort_unstable();
        asked.dedup();
    }
    let moves: Vec<_> = game.moves().iter().filter(|taken| times(taken, position) > 0).collect();
    asked.push(position.into());
    let mut values: Vec<_> = if moves.len() <= 2 && !has_rays {
        asked.iter().map(|at| two_move_value(&moves, at)).collect()
    } else {
        from_board(game, position, &asked, measure, progress).map_err(|error| match error {
            BoardError::Refused(Refusal::TooLarge { works, .. }) if !has_rays => {
                let asked = "with more than two moves the whole board below the position is \
                             solved, and it is too large";
                let held = "nim-values are held for 10^9 cells, and outcomes reach much further";
                Refusal::too_large(asked, if measure == Measure::Outcome { &works } else { held })
                    .into()
            }
            other => other,
        })?
    };
    let value = values.pop().unwrap_or(0);
    let lost = asked.into_iter().zip(values).filter(|&(_, value)| value == 0);
    Ok(Verdict {
        value: if measure == Measure::Outcome { value.min(1) } else { value },
        winning_options: lost.map(|(option, _)| option).collect(),
        measure,
    })
}

/// The outcome and the moves come by formula, and the nim-value if its board can be solved.
fn solve_wythoff(
    game: &VectorGame,
    position: &[u64],
    measure: Measure,
    progress: &dyn Progress,
) -> Result<Verdict, BoardError> {
    let winning_options = wythoff::winning_options(position[0], position[1]);
    let outcome = u16::from(!winning_options.is_empty());
    let (value, measure) = if outcome == 0 || measure == Measure::Outcome {
        (outcome, measure)
    } else {
        match from_board(game, position, &[position.into()], measure, progress) {
            Err(BoardError::Refused(Refusal::TooLarge { .. })) => (outcome, Measure::Outcome),
            values => (values?[0], measure),
        }
    };
    Ok(Verdict { value, winning_options, measure })
}

fn from_board(
    game: &VectorGame,
    corner: &[u64],
    asked: &[Vec<u64>],
    measure: Measure,
    progress: &dyn Progress,
) -> Result<Vec<u16>, BoardError> {
    let size: Vec<_> = corner.iter().map(|entry| entry.saturating_add(1)).collect();
    if measure != Measure::Outcome || !game.rays().is_empty() {
        let board = Board::new(game, &size, measure, progress)?;
        return Ok(asked.iter().filter_map(|position| board.value(position)).collect());
    }
    let mut outcomes = vec![1; asked.len()];
    Plan::new(game, &size)?.run(progress, |row| {
        for (position, outcome) in asked.iter().zip(&mut outcomes) {
            if row.is_losing(position) == Some(true) {
                *outcome = 0;
            }
        }
    })?;
    Ok(outcomes)
}

/// How often `taken` can be subtracted from `position`.
fn times<T: Copy + Into<u128>>(taken: &[T], position: &[u64]) -> u64 {
    let each = taken
        .iter()
        .zip(position)
        .filter_map(|(&entry, &at)| u128::from(at).checked_div(entry.into()));
    each.min().unwrap_or(0) as u64
}

/// The nim-value in a game with two moves. Subtracting the sum of both moves does not change it.
/// Once that sum no longer fits, play can only repeat whichever move is made first. So what counts
/// is whether each move fits an even or an odd number of times.
fn two_move_value(moves: &[&Vec<u64>], position: &[u64]) -> u16 {
    let mut rest = position.to_vec();
    if let [u, v] = moves {
        let sum: Vec<_> = u.iter().zip(*v).map(|(&a, &b)| u128::from(a) + u128::from(b)).collect();
        let rounds = u128::from(times(&sum, position));
        rest.iter_mut().zip(sum).for_each(|(at, entry)| *at -= (rounds * entry) as u64);
    }
    let options = moves.iter().filter_map(|taken| times(taken, &rest).checked_sub(1));
    options.fold(0u8, |seen, repeats| seen | 1 << (repeats % 2)).trailing_ones() as u16
}
