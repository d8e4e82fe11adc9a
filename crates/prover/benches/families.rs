//! How many random families are proved, and how long that takes. Each theorem is compared with the
//! engines on one large member.
//!
//! An argument such as `three:100` runs one sample alone, and only so many of its families. A search
//! runs on all cores, and is cut off after 10 s.

use std::time::Instant;

use cpu_time::ProcessTime;
use fastrand::Rng;
use sprague_certificate::{Certificate, FamilyTheorem, Law, Status};
use sprague_core::{Cancelled, Progress, Question, Silent, SubtractionSet};
use sprague_grundy::{SolveError, Solver};
use sprague_prover::{Attempt, Family, LawFamily, Prover};
use sprague_text::{Expression, Type, Vocabulary};

/// The name of each sample, its size, its number of linear moves, and the bounds on their A and B.
/// The laws have the further move c.
const SAMPLES: [(&str, usize, usize, [i64; 2]); 5] = [
    ("three", 1000, 3, [8, 6]),
    ("four", 200, 4, [8, 6]),
    ("wide", 200, 3, [16, 40]),
    ("law-two", 50, 2, [4, 3]),
    ("law-three", 50, 3, [4, 3]),
];

const MOST_SECONDS: f64 = 10.0;

/// Cancels a search that has had its time.
struct Deadline(Instant);

impl Progress for Deadline {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if self.0.elapsed().as_secs_f64() > MOST_SECONDS { Err(Cancelled) } else { Ok(()) }
    }
}

/// Moves A n + B, of which at least one grows.
fn random_family(size: usize, [most_a, most_b]: [i64; 2], rng: &mut Rng) -> Family {
    loop {
        let moves: Vec<_> =
            (0..size).map(|_| (rng.i64(0..=most_a), rng.i64(-most_b..=most_b))).collect();
        let text: Vec<_> = moves.iter().map(|(a, b)| format!("{a}n{b:+}")).collect();
        match Family::new(&text.join(","), "n=1..") {
            Ok(family) if moves.iter().any(|&(a, _)| a > 0) => return family,
            _ => {}
        }
    }
}

/// The value of an expression in n and c.
fn evaluate(text: &str, member: [i128; 2]) -> i128 {
    let mut names = Vocabulary::default();
    names.variable("n", Type::Number);
    names.variable("c", Type::Number);
    Expression::parse(text, &names).unwrap().evaluate(&mut member.as_slice()).unwrap()
}

fn confirm(family: &str, member: [i128; 2], formulas: [&str; 2]) {
    let set = SubtractionSet::new(family.split(',').map(|s| evaluate(s, member) as u64)).unwrap();
    let found = Solver::default().period(&Question::new(set), &Silent).unwrap().proved().unwrap();
    let claimed = formulas.map(|formula| evaluate(formula, member) as u128);
    assert_eq!(claimed, [found.preperiod, found.period], "{family} at {member:?}");
}

fn confirm_family(theorem: &FamilyTheorem, rng: &mut Rng) {
    let n = theorem.from + rng.i64(200..400);
    let formulas = [&theorem.preperiod, &theorem.period]
        .map(|all| all[n as usize % all.len()].as_deref().unwrap());
    confirm(&theorem.family, [n.into(), 0], formulas);
}

fn confirm_law(law: &Law, rng: &mut Rng) {
    let member = [rng.i128(20..100), rng.i128(1000..9000)];
    for case in law.cases.iter().filter(|case| evaluate(&case.condition, member) == 1) {
        confirm(&law.family, member, [&case.preperiod, &case.period]);
    }
}

/// Seeks a theorem and confirms it. Returns how much it settles, and the processor seconds of the search.
fn attempt(family: &Family, is_law: bool, rng: &mut Rng) -> (Option<Status>, f64) {
    let (prover, deadline) = (Prover::default(), &Deadline(Instant::now()));
    let start = ProcessTime::now();
    let attempt = if is_law {
        // The further move is at least a period of any two others.
        prover
            .law(&LawFamily::new(&format!("{family},c"), ["n=1..", "c=8n+7.."]).unwrap(), deadline)
    } else {
        prover.family(family, deadline)
    };
    let seconds = start.elapsed().as_secs_f64();
    let certificate = match attempt {
        Ok(Attempt::Proved(certificate, _)) => certificate,
        Ok(Attempt::Undecided(_)) | Err(SolveError::Cancelled(_)) => return (None, seconds),
        Err(error) => panic!("{family}: {error}"),
    };
    match &certificate {
        Certificate::Family(theorem) => confirm_family(theorem, rng),
        Certificate::Law(law) => confirm_law(law, rng),
        _ => unreachable!("the theorem is about a family"),
    }
    (Some(certificate.status()), seconds)
}

fn main() {
    let only = std::env::args()
        .find_map(|word| word.split_once(':').map(|(x, y)| (x.to_owned(), y.parse().unwrap())));
    for (name, count, size, bounds) in SAMPLES {
        let count = match &only {
            Some((chosen, count)) if chosen == name => *count,
            Some(_) => continue,
            None => count,
        };
        let (rng, mut seconds, mut partial) = (&mut Rng::with_seed(1), Vec::new(), 0);
        let families: Vec<_> = (0..count).map(|_| random_family(size, bounds, rng)).collect();
        for family in &families {
            let (status, taken) = attempt(family, name.starts_with("law"), rng);
            seconds.extend((status == Some(Status::Proved)).then_some(taken));
            partial += usize::from(status == Some(Status::Partial));
            if status != Some(Status::Proved) {
                println!("  {family}: {status:?} after {taken:.1} s of processor time");
            }
        }
        seconds.sort_by(f64::total_cmp);
        println!(
            "{name}: {} of {count} proved, {} of them within 10 s of processor time, the median in \
             {:.4} s; {partial} more in part",
            seconds.len(),
            seconds.partition_point(|&taken| taken <= MOST_SECONDS),
            seconds.get(seconds.len() / 2).unwrap_or(&f64::NAN),
        );
    }
}
