//! Finite subtraction games, beside `cgt` and `ogs`.

use cgt::short::impartial::games::subtraction::Sub;
use ogs::{NaiveSolver, Solver as _};
use sprague_core::{Question, Silent, SubtractionSet};
use sprague_grundy::Solver;
use sprague_grundy::sweep::{Space, Sweep};

use crate::{report, timed};

const LARGEST: u32 = 96;

/// A preperiod and a period.
type Cycle = (usize, usize);

fn question(moves: &[u32]) -> Question {
    Question::new(SubtractionSet::new(moves.iter().map(|&s| s.into())).unwrap())
}

fn by_cgt(moves: &[u32]) -> impl Iterator<Item = u32> + use<> {
    Sub::new(moves.into()).grundy_sequence().map(|nimber| nimber.value())
}

/// A subtraction game is the octal game with the digit 3 at each move.
fn by_ogs(moves: &[u32]) -> NaiveSolver {
    let digit = |taken| if moves.contains(&taken) { '3' } else { '0' };
    let digits: String = (1..=moves[moves.len() - 1]).map(digit).collect();
    NaiveSolver::new(format!("0.{digits}").parse().unwrap())
}

/// `cgt` has no search for periods, so this one doubles the length until the last window repeats.
fn cycle_by_cgt(moves: &[u32; 3]) -> Cycle {
    let (mut sequence, mut values, window) = (by_cgt(moves), Vec::new(), moves[2] as usize);
    loop {
        values.extend(sequence.by_ref().take(values.len().max(4 * window)));
        let start = values.len() - window;
        let repeats = |&p: &usize| values[start - p..][..window].iter().eq(&values[start..]);
        if let Some(p) = (1..=start).find(repeats) {
            let exception = (0..start - p).rfind(|&heap| values[heap] != values[heap + p]);
            return (exception.map_or(0, |heap| heap + 1), p);
        }
    }
}

fn cycle_by_ogs(moves: &[u32; 3]) -> Cycle {
    let mut solver = by_ogs(moves);
    loop {
        let more = solver.nimbers().len().max(4 * moves[2] as usize);
        solver.nth(more - 1);
        if let Some(cycle) = solver.period() {
            return cycle;
        }
    }
}

pub(crate) fn periods() {
    let pairs = |c| (2..c).flat_map(move |b| (1..b).map(move |a| [a, b, c]));
    let sets: Vec<_> = (3..=LARGEST).flat_map(pairs).collect();
    let (totals, ours) = timed(|| {
        let plan = Sweep::new(Space::sets(3, 1..=LARGEST.into())).plan().unwrap();
        plan.run(Default::default(), None, &Silent).unwrap().totals
    });
    let (expected, singly) = timed(|| {
        let mut solver = Solver::default();
        let cycles = sets
            .iter()
            .map(|set| solver.period(&question(set), &Silent).unwrap().proved().unwrap());
        cycles.map(|cycle| (cycle.preperiod as usize, cycle.period as usize)).collect::<Vec<_>>()
    });
    let sum = |part: fn(&Cycle) -> usize| expected.iter().map(part).sum::<usize>() as u128;
    assert_eq!((totals.sum_preperiod, totals.sum_period), (sum(|c| c.0), sum(|c| c.1)));
    println!(
        "periods of the {} three-move sets up to {LARGEST}: sprague {ours:.3} s as a sweep, \
         {singly:.3} s one by one",
        sets.len()
    );
    for (name, cycle) in [("cgt", cycle_by_cgt as fn(&_) -> _), ("ogs", cycle_by_ogs)] {
        let (found, seconds) = timed(|| sets.iter().map(cycle).collect::<Vec<_>>());
        for ((set, found), expected) in sets.iter().zip(&found).zip(&expected) {
            assert_eq!(found, expected, "{name}: {set:?}");
        }
        report(name, seconds, ours);
    }
}

/// The period of this set is longer than the range, so every heap has to be computed.
pub(crate) fn values() {
    const HEAPS: usize = 10_000_000;
    let moves = [11, 51, 111, 122];
    let range = 0..=HEAPS as u128 - 1;
    let (sequence, ours) =
        timed(|| Solver::default().sequence(&question(&moves), range.clone(), &Silent).unwrap());
    println!("10^7 nim-values of {moves:?}: sprague {ours:.3} s");
    let cgt = timed(|| by_cgt(&moves).take(HEAPS).collect::<Vec<_>>());
    let ogs = timed(|| by_ogs(&moves).take(HEAPS).map(u32::from).collect::<Vec<_>>());
    for (name, (values, seconds)) in [("cgt", cgt), ("ogs", ogs)] {
        assert!(sequence.values(range.clone()).eq(values.into_iter().map(u64::from)), "{name}");
        report(name, seconds, ours);
    }
}
