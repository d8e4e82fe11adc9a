//! Theorems about families with one parameter.

use sprague_certificate::{Certificate, FamilyTheorem, Part};
use sprague_core::{Measure, Silent, SubtractionSet};
use sprague_prover::{Attempt, Family, Prover, Reason};

use crate::oracle::{evaluate, provers, solve};

/// The engines solve members up to this one, unless their drifts are nested.
const HUGE: i64 = 1 << 30;

fn confirm(prover: &Prover, theorem: &FamilyTheorem, largest: i64, rng: &mut fastrand::Rng) {
    let large = [rng.i64(24..largest.min(1000)), rng.i64(largest / 2..largest)];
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
        Attempt::Proved(Certificate::Family(theorem), _) => theorem,
        other => panic!("{moves}: {other:?}"),
    }
}

fn undecided(prover: &Prover, moves: &str, members: &str) -> Reason {
    match prover.family(&Family::new(moves, members).unwrap(), &Silent).unwrap() {
        Attempt::Undecided(reason) => reason,
        other @ Attempt::Proved(..) => panic!("{moves}: {other:?}"),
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
            confirm(&prover, &prove(&prover, moves, members), HUGE, rng);
        }
    }
    let prover = Prover::default();
    for b in 2..=9 {
        confirm(&prover, &prove(&prover, &format!("1,{b},c"), "c=1.."), HUGE, rng);
    }
    let theorem = prove(&prover, "3,7,10,90k+54", "k=0..");
    assert_eq!(theorem.period, [Some("270k^2+357k+120".into())]);
    confirm(&prover, &theorem, HUGE, rng);
}

#[test]
fn theorems_about_random_families_are_true() {
    let (rng, mut proved) = (&mut fastrand::Rng::with_seed(2), 0);
    for mut prover in provers().cycle().take(80) {
        prover.limit = Some(4_000_000);
        let moves: Vec<_> =
            (0..3).map(|_| format!("{}n{:+}", rng.i64(0..=4), rng.i64(-3..=3))).collect();
        let Ok(family) = Family::new(&moves.join(","), "n=1..") else { continue };
        if let Attempt::Proved(Certificate::Family(theorem), _) =
            prover.family(&family, &Silent).unwrap()
        {
            confirm(&prover, &theorem, HUGE, rng);
            proved += 1;
        }
    }
    assert!(proved >= 35, "only {proved} are proved");
}

#[test]
fn a_family_out_of_reach_is_undecided_or_refused() {
    let prover = Prover { measure: Measure::Outcome, limit: Some(100_000), ..Prover::default() };
    let reason = undecided(&prover, "n,4n,12n+1,16n+1", "n=1..");
    assert!(
        reason.cause.contains("like n^3.0") && reason.cause.contains("100000 steps"),
        "{reason:?}"
    );
    assert!(reason.advice.unwrap().to_string().contains("`limit=1000000`"));
    for (moves, members, cause) in [
        ("1,n^2", "n=1..", "not linear"),
        ("1,n/2", "n=1..", "not linear"),
        ("1,5-n", "n=1..", "not positive"),
        ("n,n", "n=1..", "twice"),
        ("1,99999999999n", "n=1..", "above 2^20"),
        ("1,\u{3164}", "\u{3164}=1..", "cannot be a variable"),
        ("1,n", "n=1..9", "all members"),
        ("1,n", "n=1.. step 0", "positive"),
    ] {
        let error = Family::new(moves, members).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn families_with_drifts_inside_drifts_are_proved() {
    fn depth(parts: &[Part]) -> usize {
        let of_part =
            |part: &Part| if let Part::Rounds(_, body) = part { 1 + depth(body) } else { 0 };
        parts.iter().map(of_part).max().unwrap_or(0)
    }
    let rng = &mut fastrand::Rng::with_seed(5);
    let prover = Prover { measure: Measure::Outcome, ..Prover::default() };
    let theorem = prove(&prover, "n,2n,3n-1,8n-1", "n=1..");
    assert_eq!(theorem.period, [Some("9n^3-18n^2+14n-2".into())]);
    assert_eq!(depth(&theorem.proof.as_ref().unwrap().classes[0].spelling.cycle), 2);
    confirm(&prover, &theorem, 150, rng);
}

#[test]
fn the_kept_cubic_theorems_are_true() {
    let (rng, prover) = (
        &mut fastrand::Rng::with_seed(7),
        Prover { measure: Measure::Outcome, ..Prover::default() },
    );
    for name in ["cubic-period", "second-cubic-period"] {
        let path = format!("{}/../../data/theorems/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let kept = Certificate::from_json(&std::fs::read_to_string(path).unwrap());
        let Ok(Certificate::Family(theorem)) = kept else { panic!("{name} is about no family") };
        confirm(&prover, &theorem, 60, rng);
    }
}

#[test]
fn families_with_long_words_or_passing_stretches_are_proved() {
    let rng = &mut fastrand::Rng::with_seed(6);
    for moves in ["n,n+2,6n+7", "2,n+5,8n-1", "3,n+1,7n-1", "6,5n+5,8n-5", "40,41,n"] {
        confirm(&Prover::default(), &prove(&Prover::default(), moves, "n=1.."), 2000, rng);
    }
}

#[test]
fn a_search_with_too_many_classes_ends_after_the_first() {
    let reason = undecided(&Prover::default(), "n+1,6n-5,7n+3", "n=1..");
    assert!(reason.cause.contains("n mod 3744. It was proved for 1 of these"), "{reason:?}");
}

#[test]
fn more_steps_are_not_advised_once_every_way_has_been_tried() {
    let reason = undecided(&Prover::default(), "1,2000,100000n+1,200001n+70", "n=1..");
    assert!(reason.cause.ends_with("more steps would not help"), "{reason:?}");
    assert_eq!(reason.advice, None);
}

#[test]
fn the_growth_of_an_undecided_family_is_that_of_its_hard_members() {
    // Near n = 770 only the members with n mod 10 = 2, 3 or 4 have a long preperiod. The limit is
    // so low that no easy class is proved first.
    let prover = Prover { limit: Some(1000), ..Prover::default() };
    let reason = undecided(&prover, "5,n-1,2n-1,4n+2", "n=1..");
    assert!(
        reason.cause.contains("like n^2.1, from 215758 at n = 194 to 4195080 at n = 774"),
        "{reason:?}"
    );
}

#[test]
fn the_growth_is_shown_for_members_that_lie_far_apart() {
    let prover = Prover { limit: Some(1000), ..Prover::default() };
    let reason = undecided(&prover, "5n,2n-3,7n+1,8n+2", "n=4.. step 131");
    assert!(reason.cause.contains("like n^2.0"), "{reason:?}");
    assert!(reason.cause.contains("to 6783600 at n = 790"), "{reason:?}");
}
