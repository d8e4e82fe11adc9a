use std::cell::Cell;

use fastrand::Rng;
use sprague_core::{Convention, Measure, Silent, SubtractionSet, plain};
use sprague_grundy::Solver;

use super::{Surveyor, Work};
use crate::Prover;

/// Members of random families that are large enough for drifts, and small enough for the plain solver.
#[test]
fn a_survey_has_the_plain_values_and_the_least_period() {
    const PLAIN_HEAPS: i128 = 2_000_000;
    let (mut rng, mut surveyed, mut drifting) = (Rng::with_seed(1), 0, 0);
    for round in 0..120 {
        let n = rng.i64(2000..3000);
        let moves =
            (0..3 + round % 2).map(|_| (rng.i64(0..=4) * n + rng.i64(-3..=3)).max(1) as u64);
        let set = SubtractionSet::new(moves).unwrap();
        let prover = Prover {
            measure: [Measure::Nim, Measure::Outcome][round / 2 % 2],
            convention: [Convention::Normal, Convention::Misere][round / 4 % 2].clone(),
            limit: None,
        };
        let work = Work { steps: Cell::new(1 << 19), progress: &Silent };
        let [mut surveyor, ..] = Surveyor::all(&prover, set.moves());
        let Ok(survey) = surveyor.go_on(&work) else { continue };
        let question = prover.question(set);
        let truth = Solver::default().period(&question, &Silent).unwrap().proved().unwrap();
        let (q, p) = (survey.preperiod, survey.period);
        assert_eq!([q as u128, p as u128], [truth.preperiod, truth.period], "{question:?}");

        let (end, mut values) = ((q + p).min(PLAIN_HEAPS), Vec::new());
        work.steps.set(u64::MAX);
        let keep = |word: &[u8], heaps: i128| {
            values.extend(word.iter().cycle().take(heaps as usize).map(|&value| u64::from(value)));
            Ok(())
        };
        survey.read(0..end, &work, keep).unwrap();
        assert!(values == plain::values(&question, end as usize).unwrap(), "{question:?}");
        surveyed += 1;
        drifting += usize::from(survey.next_drift(&(0..q + p), 100, 0).is_some());
    }
    assert!(surveyed >= 110 && drifting >= 5, "{surveyed} surveyed, {drifting} with a drift");
}
