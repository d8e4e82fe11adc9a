//! Every theorem that is found, against the plain solver on small sets and the engines on large ones.

use sprague_certificate::{Certificate, Cone, FamilyTheorem};
use sprague_core::{Convention, Measure, Question, Silent, SubtractionSet, plain};
use sprague_grundy::Solver;
use sprague_prover::{Attempt, Family, Prover};
use sprague_text::{Expression, Type, Vocabulary};

fn provers() -> impl Iterator<Item = Prover> + Clone {
    (0..4).map(|which| {
        let mut prover = Prover::default();
        prover.measure = if which % 2 == 0 { Measure::Nim } else { Measure::Outcome };
        prover.convention = if which < 2 { Convention::Normal } else { Convention::Misere };
        prover
    })
}

/// The least preperiod and period.
fn solve(prover: &Prover, set: SubtractionSet) -> [i128; 2] {
    let answer = if set.largest() < 200 {
        plain::period(&set, &prover.convention, prover.measure, 1 << 20).unwrap()
    } else {
        let question = Question::new(set).with_measure(prover.measure);
        Solver::default()
            .period(&question.with_convention(prover.convention.clone()), &Silent)
            .unwrap()
    };
    answer.proved().map(|cycle| [cycle.preperiod as i128, cycle.period as i128]).unwrap()
}

fn evaluate(formula: &str, names: &[&str], values: &[i128]) -> i128 {
    let mut vocabulary = Vocabulary::default();
    for &name in names {
        vocabulary.variable(name, Type::Number);
    }
    Expression::parse(formula, &vocabulary).unwrap().evaluate(&mut &*values).unwrap()
}

fn confirm(prover: &Prover, theorem: &FamilyTheorem, rng: &mut fastrand::Rng) {
    let large = [rng.i64(100..1000), rng.i64(1 << 20..1 << 30)];
    for n in (0..24).chain(large).map(|count| theorem.start + i64::from(theorem.step) * count) {
        let mut moves: Vec<_> = theorem.moves().unwrap().iter().map(|[b, a]| a * n + b).collect();
        moves.sort_unstable();
        let is_set = moves[0] > 0 && moves.is_sorted_by(|low, high| low < high);
        assert_eq!(theorem.skipped.contains(&n), !is_set, "{} at {n}", theorem.family);
        if !is_set {
            continue;
        }
        let claimed = match theorem.exceptions.iter().find(|exception| exception.at == n) {
            Some(exception) => [exception.preperiod as i128, exception.period as i128],
            None => [&theorem.preperiod, &theorem.period].map(|formulas| {
                let formula = formulas[n.rem_euclid(theorem.modulus.into()) as usize].as_ref();
                evaluate(formula.unwrap(), &[&theorem.variable], &[n.into()])
            }),
        };
        let set = SubtractionSet::new(moves.iter().map(|&s| s as u64)).unwrap();
        assert_eq!(claimed, solve(prover, set), "{} at {n}, {prover:?}", theorem.family);
    }
}

fn prove(prover: &Prover, moves: &str, members: &str) -> FamilyTheorem {
    match prover.family(&Family::new(moves, members).unwrap(), &Silent).unwrap() {
        Attempt::Proved(Certificate::Family(theorem)) => theorem,
        other => panic!("{moves}: {other:?}"),
    }
}

#[test]
fn the_named_families_are_proved() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for prover in provers() {
        for (moves, members) in [
            ("2,5,c", "c=6.."),
            ("a,2a+1,3a", "a=1.."),
            ("5n-2,5n+3,10n+2", "n=1.."),
            ("n+1,2n+3,3n+4", "n=-3.."),
            ("1,4,n", "n=5.. step 3"),
        ] {
            confirm(&prover, &prove(&prover, moves, members), rng);
        }
    }
    let prover = Prover::default();
    for b in 2..=20 {
        confirm(&prover, &prove(&prover, &format!("1,{b},c"), "c=1.."), rng);
    }
    let theorem = prove(&prover, "3,7,10,90k+54", "k=0..");
    assert_eq!(theorem.period, [Some("270k^2+357k+120".into())]);
    confirm(&prover, &theorem, rng);
}

#[test]
fn theorems_about_random_families_are_true() {
    let (rng, mut proved) = (&mut fastrand::Rng::with_seed(2), 0);
    for mut prover in provers().cycle().take(80) {
        prover.limit = Some(2_000_000);
        let moves: Vec<_> =
            (0..3).map(|_| format!("{}n{:+}", rng.i64(0..=4), rng.i64(-3..=3))).collect();
        let Ok(family) = Family::new(&moves.join(","), "n=1..") else { continue };
        if let Attempt::Proved(Certificate::Family(theorem)) =
            prover.family(&family, &Silent).unwrap()
        {
            confirm(&prover, &theorem, rng);
            proved += 1;
        }
    }
    assert!(proved >= 35, "only {proved} are proved");
}

#[test]
fn a_family_out_of_reach_is_undecided_or_refused() {
    let mut prover = Prover::default();
    prover.limit = Some(100_000);
    let attempt = prover.family(&Family::new("n,4n,12n+1,16n+1", "n=1..").unwrap(), &Silent);
    assert!(matches!(attempt, Ok(Attempt::Undecided(_))));
    for (moves, members, cause) in [
        ("1,n^2", "n=1..", "not linear"),
        ("1,n/2", "n=1..", "not linear"),
        ("1,5-n", "n=1..", "not positive"),
        ("n,n", "n=1..", "twice"),
        ("1,99999999999n", "n=1..", "above 2^20"),
        ("1,n", "n=1..9", "all members"),
        ("1,n", "n=1.. step 0", "positive"),
    ] {
        let error = Family::new(moves, members).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn confirm_cone(prover: &Prover, cone: &Cone, rng: &mut fastrand::Rng) {
    let mut triple = [0; 3];
    for corner in cone.corners().unwrap() {
        let weight = rng.i128(1..1000);
        triple.iter_mut().zip(corner).for_each(|(s, x)| *s += weight * i128::from(x));
    }
    let [q, p] = solve(prover, SubtractionSet::new(triple.map(|s| s as u64)).unwrap());
    let at = |formula: &str| evaluate(formula, &["a", "b", "c"], &triple);
    assert_eq!((at(&cone.preperiod), at(&cone.period) % p), (q, 0), "{triple:?}");
}

#[test]
fn the_cones_of_an_atlas_are_true() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for prover in provers() {
        let Ok(Attempt::Proved(atlas)) = prover.atlas(0.7, &Silent) else { panic!("{prover:?}") };
        let cones = &atlas.proof().unwrap().cones;
        assert!(cones.len() > 20);
        for cone in cones {
            confirm_cone(&prover, cone, rng);
        }
    }
}

#[test]
fn the_cone_at_a_triple_holds_it() {
    let rng = &mut fastrand::Rng::with_seed(4);
    for prover in provers().cycle().take(60) {
        let a = rng.u64(1..40);
        let b = a + rng.u64(1..40);
        let c = b + rng.u64(1..40);
        let set = SubtractionSet::new([a, b, c]).unwrap();
        let Attempt::Proved(Certificate::Cone(theorem)) = prover.cone(&set, &Silent).unwrap()
        else {
            assert_eq!(c, a + b, "{prover:?}");
            continue;
        };
        let at = |formula: &str| evaluate(formula, &["a", "b", "c"], &[a, b, c].map(i128::from));
        assert!(theorem.inequalities.iter().all(|side| at(side) == 1));
        let [q, p] = solve(&prover, set);
        assert!(q <= at(&theorem.preperiod) && at(&theorem.period) % p == 0, "{a} {b} {c}");
    }
}
