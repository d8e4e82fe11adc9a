//! Periods of the games that are no finite sets, proved from the plain sequence by the theorems of
//! docs/heap-algorithms.md.

use super::Sequence;
use super::code::CodeValues;
use crate::{Convention, Measure, Periodicity, Progress, Question, QuestionError, Repeat};

/// G(n + period) = G(n) + saltus from the preperiod on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The least preperiod and period.
    pub periodicity: Periodicity,
    /// What each period adds to the values.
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
    let nim = question.clone().with_measure(Measure::Nim);
    let takes = question.rules.takes_leaving().filter(|_| nim.convention == Convention::Normal);
    let mut code = takes.clone().map(|takes| CodeValues::new(takes, limit));
    let (mut sequence, mut values, mut states) = (Sequence::new(&nim)?, Vec::new(), Vec::new());
    while adds && values.len() < limit {
        for heap in values.len()..(values.len() * 5 / 4 + 32).min(limit) {
            if progress.advance(0).is_err() {
                return Ok(None);
            }
            values.push(code.as_mut().map_or_else(|| sequence.value(heap), CodeValues::next_value));
            if matches!(nature.repeat, Repeat::Window(_)) {
                states.push(sequence.state(heap));
            }
        }
        let largest = |end: usize| values[..end].iter().max().copied().unwrap_or(0);
        // What a period adds to the values, if it is proved.
        let saltus = |period: usize| match nature.repeat {
            Repeat::Window(window) => same_window(&states, period, window as usize).then_some(0),
            Repeat::GuySmith(most_taken) => {
                let parts = nature.most_parts.max(2) as usize;
                (guy_smith(&values, period, most_taken, parts).then_some(0))
                    .or_else(|| austin(&values, period, most_taken, &takes.as_ref()?[3]))
            }
            Repeat::AllBut(window) => same_state(&values, period, window as usize)
                .then(|| largest(values.len()) - largest(values.len() - period)),
            Repeat::Nothing(_) => None,
        };
        if let Some(proved) = (1..values.len()).find_map(|period| Some((period, saltus(period)?))) {
            return Ok(Some(least(&values, proved, measure)));
        }
    }
    Ok(None)
}

/// No move reaches back past the `window`.
fn same_window(states: &[Vec<u64>], period: usize, window: usize) -> bool {
    let end = states.len() - period;
    end >= window && (end - window..end).rev().all(|heap| states[heap] == states[heap + period])
}

/// The saltus s, if Austin's theorem proves one with this period p. A move takes at most t counters,
/// and it leaves three heaps by taking one of `takes`. The names are those of the theorem.
fn austin(values: &[u64], p: usize, t: usize, takes: &[usize]) -> Option<u64> {
    let last = values.len() - 1;
    let s = values[last].checked_sub(values[last - p]).filter(|s| s.is_power_of_two())?;
    let e = (0..=last - p).rfind(|&heap| values[heap + p] != values[heap] + s).unwrap_or(0);
    let is_below = |bound: u64, end: usize| values[..=end].iter().all(|&value| value < bound);
    // A heap of each value below 2s must be left over when some move leaves two equal heaps.
    let can_be_left = |value: u64| {
        let heaps = (1..=e + 2 * p).filter(move |&heap| values[heap] == value);
        [0, 1].into_iter().all(|parity| {
            heaps.clone().any(|heap| takes.iter().any(|taken| (heap + taken) % 2 == parity))
        })
    };
    let holds = p >= t + 2 && e + 16 * p <= last && is_below(s, e) && is_below(2 * s, e + p);
    (holds && (0..2 * s).all(can_be_left)).then_some(s)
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

/// The least cycle of `measure`, given that `period` holds with this `rise` from the end of `values` on.
fn least(values: &[u64], (period, rise): (usize, u64), measure: Measure) -> Cycle {
    let start = values.len() - period;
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
        assert_eq!(found("0.8B", Measure::Nim, 1000), Some((7, 7, 4)));
        assert_eq!(found("0.8B", Measure::Outcome, 1000), Some((2, 1, 0)));
        assert_eq!(found("pass:2,5,7", Measure::Nim, 1000), Some((37, 22, 0)));
        assert_eq!(found("take:s <= 6 and s + last != 7", Measure::Nim, 1000), Some((36, 8, 0)));
        assert_eq!(found("allbut:2,3", Measure::Nim, 1000), Some((0, 4, 2)));
        assert_eq!(found("allbut:2,3", Measure::Outcome, 1000), Some((3, 1, 0)));
    }

    #[test]
    fn a_repeat_alone_proves_nothing() {
        // Kayles takes 2 * 71 + 2 * 12 + 2 heaps.
        assert_eq!(found("kayles", Measure::Nim, 167), None);
        assert!(found("kayles", Measure::Nim, 168).is_some());
        assert_eq!(found("0.3F", Measure::Nim, 300), None);
        assert_eq!(found("grundy", Measure::Nim, 300), None);
    }
}
