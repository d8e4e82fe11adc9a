//! Periods of codes, all-but games and partizan games, proved from the plain sequence by the theorems of
//! docs/heap-algorithms.md.

use super::Sequence;
use crate::{Convention, Measure, Periodicity, Progress, Question, QuestionError, Repeat};

/// G(n + period) = G(n) + saltus from the preperiod on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The least preperiod and period.
    pub periodicity: Periodicity,
    /// 0, except for the nim-values of an all-but game.
    pub saltus: u64,
}

/// The cycle of a game, if its first `limit` heaps prove one. It gives up when
/// `progress` asks it to stop.
pub fn cycle(
    question: &Question,
    limit: usize,
    progress: &dyn Progress,
) -> Result<Option<Cycle>, QuestionError> {
    let adds = question.convention == Convention::Normal || !question.rules.splits();
    let nature = question.rules.nature();
    let measure = if question.rules.is_partizan() { Measure::Nim } else { question.measure };
    let rises = matches!(nature.repeat, Repeat::AllBut(_));
    let nim = question.clone().with_measure(Measure::Nim);
    let (mut sequence, mut values) = (Sequence::new(&nim)?, Vec::new());
    while adds && values.len() < limit {
        for heap in values.len()..(values.len() * 5 / 4 + 32).min(limit) {
            if progress.advance(0).is_err() {
                return Ok(None);
            }
            values.push(sequence.value(heap));
        }
        let proves = |&period: &usize| match nature.repeat {
            Repeat::Window(window) => same_window(&values, period, window as usize),
            Repeat::GuySmith(most_taken) => {
                guy_smith(&values, period, most_taken, nature.most_parts.max(2) as usize)
            }
            Repeat::AllBut(window) => same_state(&values, period, window as usize),
            Repeat::Nothing(_) => false,
        };
        if let Some(period) = (1..values.len()).find(proves) {
            return Ok(Some(least(&values, period, measure, rises)));
        }
    }
    Ok(None)
}

/// No move reaches back past the `window`.
fn same_window(values: &[u64], period: usize, window: usize) -> bool {
    let end = values.len() - period;
    end >= window && (end - window..end).rev().all(|heap| values[heap] == values[heap + period])
}

/// Guy and Smith, for moves that take at most t and leave at most k heaps: with q >= 1,
/// G(n + p) = G(n) for q <= n < kq + (k - 1)p + t proves it for all n >= q.
fn guy_smith(values: &[u64], period: usize, most_taken: usize, parts: usize) -> bool {
    let end = values.len() - period;
    let start = end.saturating_sub((parts - 1) * period + most_taken) / parts;
    start >= 1 && (start..end).rev().all(|heap| values[heap] == values[heap + period])
}

/// Whether an all-but game is in the same state at the end as a period before. The state says for
/// each heap of the last `window` how far its value is below the next new one, unless that value
/// also occurs before the window, where every later heap can reach it.
fn same_state(values: &[u64], period: usize, window: usize) -> bool {
    let state = |end: usize| {
        let next = values[..end].iter().max().map_or(0, |largest| largest + 1);
        let (earlier, last) = values[..end].split_at(end - window);
        last.iter().map(move |value| (!earlier.contains(value)).then(|| next - value))
    };
    // Under misere play the heaps without a move, which have value 1, come first.
    values.len() - period >= window.saturating_add(2)
        && state(values.len()).eq(state(values.len() - period))
}

/// The least cycle of `measure`, given that `period` holds from the end of `values` on.
fn least(values: &[u64], period: usize, measure: Measure, rises: bool) -> Cycle {
    let start = values.len() - period;
    let largest = |end: usize| values[..end].iter().max().copied().unwrap_or(0);
    let rise = if rises { largest(values.len()) - largest(start) } else { 0 };
    let value = |heap: usize| match heap.checked_sub(start) {
        Some(past) => measure.of(values[start + past % period] + (past / period) as u64 * rise),
        None => measure.of(values[heap]),
    };
    // A period later no value is 0 if they rise, so the outcomes have settled too.
    let settled = values.len();
    let saltus = |shift: usize| value(settled + shift).wrapping_sub(value(settled));
    let holds =
        |heap: usize, shift: usize| value(heap + shift) == value(heap).wrapping_add(saltus(shift));
    let is_period = |&shift: &usize| {
        period.is_multiple_of(shift) && (settled..settled + period).all(|heap| holds(heap, shift))
    };
    let period = (1..period).find(is_period).unwrap_or(period);
    let preperiod = (0..settled).rfind(|&heap| !holds(heap, period)).map_or(0, |heap| heap + 1);
    Cycle {
        periodicity: Periodicity { preperiod: preperiod as u128, period: period as u128 },
        saltus: saltus(period),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Silent};

    fn found(rules: &str, measure: Measure, limit: usize) -> Option<(u128, u128, u64)> {
        let question = Question::new(rules.parse::<Rules>().unwrap()).with_measure(measure);
        let Cycle { periodicity, saltus } = cycle(&question, limit, &Silent).unwrap()?;
        Some((periodicity.preperiod, periodicity.period, saltus))
    }

    #[test]
    fn published_cycles_are_proved() {
        assert_eq!(found("kayles", Measure::Nim, 1000), Some((71, 12, 0)));
        assert_eq!(found("kayles", Measure::Outcome, 1000), Some((1, 1, 0)));
        assert_eq!(found("allbut:2,3", Measure::Nim, 1000), Some((0, 4, 2)));
        assert_eq!(found("allbut:2,3", Measure::Outcome, 1000), Some((3, 1, 0)));
    }

    #[test]
    fn a_repeat_alone_proves_nothing() {
        // Kayles takes 2 * 71 + 2 * 12 + 2 heaps.
        assert_eq!(found("kayles", Measure::Nim, 167), None);
        assert!(found("kayles", Measure::Nim, 168).is_some());
        assert_eq!(found("grundy", Measure::Nim, 300), None);
    }
}
