//! How many random families are proved, and how long the slowest takes. Each theorem is compared
//! with the engines on one large member.

use std::collections::BTreeMap;

use cpu_time::ProcessTime;
use sprague_certificate::{Certificate, FamilyTheorem};
use sprague_core::{Question, Silent, SubtractionSet};
use sprague_grundy::Solver;
use sprague_prover::{Attempt, Family, Prover};
use sprague_text::{Expression, Type, Vocabulary};

/// Moves A n + B with A in 0..=8 and B in -6..=6, of which at least one grows.
fn random_family(size: usize, rng: &mut fastrand::Rng) -> Family {
    loop {
        let moves: Vec<_> = (0..size).map(|_| (rng.i64(0..=8), rng.i64(-6..=6))).collect();
        let text: Vec<_> = moves.iter().map(|(a, b)| format!("{a}n{b:+}")).collect();
        match Family::new(&text.join(","), "n=1..") {
            Ok(family) if moves.iter().any(|&(a, _)| a > 0) => return family,
            _ => {}
        }
    }
}

fn confirm(theorem: &FamilyTheorem, n: i64) {
    let moves = theorem.moves().unwrap().into_iter().map(|[b, a]| (a * n + b) as u64);
    let question = Question::new(SubtractionSet::new(moves).unwrap());
    let found = Solver::default().period(&question, &Silent).unwrap().proved().unwrap();
    let mut names = Vocabulary::default();
    names.variable("n", Type::Number);
    let claimed = [&theorem.preperiod, &theorem.period].map(|formulas| {
        let formula = formulas[n as usize % formulas.len()].as_ref().unwrap();
        let formula = Expression::parse(formula, &names).unwrap();
        formula.evaluate(&mut [n.into()].as_slice()).unwrap() as u128
    });
    assert_eq!(claimed, [found.preperiod, found.period], "{} at {n}", theorem.family);
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (size, count) in [(3, 1000), (4, 200)] {
        let (mut seconds, mut reasons) = (Vec::new(), BTreeMap::<String, usize>::new());
        let mut slowest_failure = 0f64;
        for _ in 0..count {
            let (family, start) = (random_family(size, &mut rng), ProcessTime::now());
            let attempt = Prover::default().family(&family, &Silent).unwrap();
            let taken = start.elapsed().as_secs_f64();
            match attempt {
                Attempt::Proved(Certificate::Family(theorem)) => {
                    confirm(&theorem, theorem.from + rng.i64(1000..2000));
                    seconds.push(taken);
                }
                Attempt::Proved(_) => unreachable!("a family has the theorem of a family"),
                Attempt::Undecided(reason) => {
                    slowest_failure = slowest_failure.max(taken);
                    *reasons.entry(reason.replace(char::is_numeric, "")).or_default() += 1;
                }
            }
        }
        seconds.sort_by(f64::total_cmp);
        println!(
            "{size} moves: {} of {count} proved, {} within 10 s; the median in {:.3} s, the slowest \
             in {:.1} s; the slowest failure in {slowest_failure:.1} s",
            seconds.len(),
            seconds.partition_point(|&taken| taken <= 10.0),
            seconds[seconds.len() / 2],
            seconds[seconds.len() - 1]
        );
        for (reason, families) in reasons {
            println!("  {families} undecided: {reason}");
        }
    }
}
