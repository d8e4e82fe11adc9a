//! Periods of octal games, beside each sparse-space method of `ogs`.

use ogs::{RC2Solver, RCSolver};
use sprague_core::{Question, Rules, Silent};
use sprague_grundy::Solver;

use crate::{report, timed};

type Method = fn(&str, usize) -> (Vec<u16>, Option<(usize, usize)>);

/// Its naive solver is quadratic, and takes minutes on these games.
const METHODS: [(&str, Method); 4] = [
    ("ogs RC", solve::<RCSolver<true>>),
    ("ogs RC, static", solve::<RCSolver<false>>),
    ("ogs RC2", solve::<RC2Solver<true>>),
    ("ogs RC2, static", solve::<RC2Solver<false>>),
];

fn solve<S: ogs::Solver<Stats = ()>>(
    code: &str,
    heaps: usize,
) -> (Vec<u16>, Option<(usize, usize)>) {
    let mut solver = S::with_capacity(code.parse().unwrap(), heaps);
    let values = solver.by_ref().take(heaps).collect();
    (values, solver.period())
}

/// `ogs` is told the least number of heaps that proves the period; sprague has to find it.
pub(crate) fn periods() {
    for code in ["0.16", "0.56", "0.127"] {
        let question = Question::new(code.parse::<Rules>().unwrap());
        let ((cycle, mut solver), ours) = timed(|| {
            let mut solver = Solver::default();
            (solver.period(&question, &Silent).unwrap().proved().unwrap(), solver)
        });
        let (preperiod, period) = (cycle.preperiod as usize, cycle.period as usize);
        println!("{code}, preperiod {preperiod} and period {period}: sprague {ours:.3} s");
        let heaps = 2 * (preperiod + period) + code.len() - "0.".len();
        let range = 0..=heaps as u128 - 1;
        let sequence = solver.sequence(&question, range.clone(), &Silent).unwrap();
        for (name, method) in METHODS {
            let ((values, found), seconds) = timed(|| method(code, heaps));
            assert_eq!(found, Some((preperiod, period)), "{name}");
            assert!(sequence.values(range.clone()).eq(values.into_iter().map(u64::from)), "{name}");
            report(name, seconds, ours);
        }
    }
}
