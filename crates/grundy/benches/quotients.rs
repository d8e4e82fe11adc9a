//! Misere quotients, each checked against the figures of Aaron Siegel's `MisereSolver`.
//!
//! `cargo bench -p sprague-grundy --bench quotients`. Times are CPU time on one thread.

use cpu_time::ProcessTime;
use sprague_core::Silent;
use sprague_grundy::quotient::Quotient;

fn main() {
    for (rules, last, size, cycle) in [
        ("0.77", None, (40, 9), Some((71, 12))),
        ("0.15", None, (42, 12), Some((66, 10))),
        ("0.644", None, (172, 7), Some((3256, 442))),
        ("0.07", Some(33), (638, 109), None),
    ] {
        let start = ProcessTime::now();
        let quotient =
            Quotient::search(&rules.parse().unwrap(), last, Quotient::USUAL_LIMIT, &Silent)
                .unwrap();
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!((quotient.order(), quotient.losing().count()), size, "{rules}");
        assert_eq!(
            quotient.periodicity().map(|cycle| (cycle.preperiod, cycle.period)),
            cycle,
            "{rules}"
        );
        println!("{rules} to heap {}: order {}, {seconds:.3} s", quotient.last_heap(), size.0);
    }
}
