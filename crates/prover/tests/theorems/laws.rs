//! Theorems about families with two parameters.

use fastrand::Rng;
use sprague_certificate::{Certificate, Law, Status};
use sprague_core::{Silent, SubtractionSet};
use sprague_prover::{Attempt, LawFamily, Prover};

use crate::oracle::{evaluate, expression, provers, solve};

const NAMES: [&str; 2] = ["a", "c"];

fn prove(prover: &Prover, moves: &str, members: [&str; 2]) -> Option<Law> {
    match prover.law(&LawFamily::new(moves, members).unwrap(), &Silent).unwrap() {
        Attempt::Proved(Certificate::Law(law), _) => Some(law),
        _ => None,
    }
}

/// Compares a law with all small members and some large ones. Returns how many fell under a case.
fn confirm(prover: &Prover, law: &Law, rng: &mut Rng) -> usize {
    let read = |text: &str| expression(text, &NAMES);
    let moves: Vec<_> = law.family.split(',').map(read).collect();
    let cases: Vec<_> = law
        .cases
        .iter()
        .map(|x| [&x.condition, &x.preperiod, &x.period].map(|text| read(text)))
        .collect();
    let undecided = law.undecided.as_deref().map(read);
    let small = (0..9).flat_map(|i| (0..70).map(move |j| [i, j]));
    let large: Vec<_> = (0..120).map(|_| [rng.i128(9..60), rng.i128(0..1500)]).collect();
    let mut stated = 0;
    for [i, j] in small.chain(large) {
        let a = evaluate(&law.start[0], &[], &[]) + i * i128::from(law.step[0]);
        let member = [a, evaluate(&law.start[1], &["a"], &[a]) + j * i128::from(law.step[1])];
        let at =
            |expression: &sprague_text::Expression| expression.evaluate(&mut &member[..]).unwrap();
        let mut set: Vec<_> = moves.iter().map(at).collect();
        set.sort_unstable();
        if set[0] <= 0 || !set.is_sorted_by(|low, high| low < high) {
            assert!(law.skipped, "{} at {member:?}", law.family);
            continue;
        }
        let claims: Vec<_> = cases
            .iter()
            .filter(|case| at(&case[0]) == 1)
            .map(|case| [at(&case[1]), at(&case[2])])
            .collect();
        if claims.is_empty() && undecided.as_ref().is_some_and(|condition| at(condition) == 1) {
            continue;
        }
        let truth = solve(prover, SubtractionSet::new(set.iter().map(|&s| s as u64)).unwrap());
        assert_eq!(claims, [truth], "{} at {member:?}, {prover:?}", law.family);
        stated += 1;
    }
    stated
}

#[test]
fn the_known_laws_are_proved_whole() {
    let rng = &mut Rng::with_seed(1);
    for prover in provers() {
        for (moves, members) in [
            ("a,c", ["a=1..", "c=a+1.."]),
            ("a,2a,c", ["a=1..", "c=2a+1.."]),
            ("a,a+1,c", ["a=1..", "c=a+2.."]),
        ] {
            let law = prove(&prover, moves, members).expect(moves);
            assert_eq!(law.status, Status::Proved, "{moves}, {prover:?}");
            assert!(confirm(&prover, &law, rng) > 700 && law.cases.len() < 12, "{law:?}");
        }
    }
    let prover = Prover::default();
    for (moves, members) in [
        ("a,a+2,c", ["a=3..", "c=a+3.."]),
        ("1,a,c", ["a=3.. step 2", "c=a+1.."]),
        ("a,2a,c", ["a=-3.. step 3", "c=2a.. step 2"]),
        ("a,2a,3a,c", ["a=1..", "c=3a+1.."]),
    ] {
        let law = prove(&prover, moves, members).expect(moves);
        assert!(law.status == Status::Proved && confirm(&prover, &law, rng) > 500, "{moves}");
    }
}

#[test]
fn the_kept_laws_are_true() {
    let rng = &mut Rng::with_seed(2);
    for name in ["1-b-c", "a-2a-c", "a-a+2-c"] {
        let path = format!("{}/../../data/theorems/law-{name}.json", env!("CARGO_MANIFEST_DIR"));
        let Ok(Certificate::Law(mut law)) =
            Certificate::from_json(&std::fs::read_to_string(path).unwrap())
        else {
            panic!("{name} is no law")
        };
        let texts =
            law.cases.iter_mut().flat_map(|x| [&mut x.condition, &mut x.preperiod, &mut x.period]);
        texts
            .chain(&mut law.start)
            .chain([&mut law.family])
            .for_each(|text| *text = text.replace('b', "a"));
        assert!(confirm(&Prover::default(), &law, rng) > 700, "{name}");
    }
}

#[test]
fn what_is_proved_of_random_bases_is_true() {
    let (rng, mut stated, mut partial) = (&mut Rng::with_seed(3), 0, 0);
    for prover in provers().cycle().take(8) {
        let prover = Prover { limit: Some(1_000_000), ..prover };
        let moves =
            format!("{}a+{},{}a+{},c", rng.u8(0..2), rng.u8(1..3), rng.u8(2..4), rng.u8(0..3));
        if let Some(law) = prove(&prover, &moves, ["a=1..", "c=1.."]) {
            stated += confirm(&prover, &law, rng);
            partial += usize::from(law.status == Status::Partial);
        }
    }
    assert!(stated > 100 && partial > 0, "{stated} members, {partial} partial laws");
}

#[test]
fn a_family_of_another_form_is_refused_or_undecided() {
    for (moves, members, cause) in [
        ("a,c,a+c", ["a=1..", "c=1.."], "one move by itself"),
        ("a,2c", ["a=1..", "c=1.."], "one move by itself"),
        ("c", ["a=1..", "c=1.."], "one move by itself"),
        ("a,c", ["a=1..", "a=1.."], "has a meaning already"),
        ("a,c", ["a=1..", "c=a^2.."], "not linear"),
        ("a,c", ["a=1..", "c=1..9"], "all members"),
    ] {
        let error = LawFamily::new(moves, members).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let quadratic = LawFamily::new("a+1,2a+3,3a+4,c", ["a=1..", "c=1.."]).unwrap();
    let Ok(Attempt::Undecided(reason)) = Prover::default().law(&quadratic, &Silent) else {
        panic!()
    };
    assert!(reason.cause.contains("period is linear"), "{reason:?}");
}
