//! Theorems about families: their classes, formulas and small members.

use serde_json::{Value, json};
use sprague_certificate::{Class, FamilyTheorem, Fault, Part};
use sprague_core::{Convention, Measure, Question, Silent, SubtractionSet, plain};

use crate::{check, kept, refused, with};

#[test]
fn a_family_must_have_its_least_lengths() {
    let cycle = "/proof/classes/0/spelling/cycle";
    for (name, twice, cause) in [
        ("1-4-5n", "10n+2", "repeat a shorter word"),
        ("quadratic-period", "8n^2+22n+14", "repeat a shorter word"),
        ("quadratic-preperiod", "10", "not written as one word"),
    ] {
        let certificate = kept(name);
        let parts = certificate.pointer(cycle).unwrap().as_array().unwrap();
        let doubled = [(cycle, [&parts[..], parts].concat().into()), ("/period/0", twice.into())];
        refused(&with(certificate, &doubled), cause);
    }
    let certificate = kept("quadratic-period");
    let late = [
        ("/proof/classes/0/spelling/preperiod", certificate.pointer(cycle).unwrap().clone()),
        ("/preperiod/0", certificate["period"][0].clone()),
    ];
    refused(&with(certificate, &late), "starts earlier");
}

#[test]
fn a_family_must_name_its_exceptions_and_no_others() {
    let certificate = kept("1-4-5n");
    let forged = |changes: &[(&str, Value)]| with(certificate.clone(), changes);
    refused(&forged(&[("/exceptions", json!([])), ("/from", 1.into())]), "for the member 1");
    let both = json!([certificate["exceptions"][0], {"at": 9, "preperiod": 0, "period": 2}]);
    refused(&forged(&[("/exceptions", both)]), "wrongly listed");
    refused(&forged(&[("/skipped", json!([9]))]), "wrongly listed");
    refused(&forged(&[("/start", 0.into())]), "the member 0 is no set");
    assert_eq!(check(&forged(&[("/start", 0.into()), ("/skipped", json!([0]))])), Ok(()));
    refused(&forged(&[("/family", "1,4,n^2+5n".into())]), "not linear");
    refused(&forged(&[("/family", "1,4,4,5n".into())]), "positive and different");
    // A sign, two blank letters, a raised letter, a raised digit, and the end of the number 5e3.
    for name in ["n%", "\u{3164}", "n\u{115f}", "ⁿ", "n²", "e3"] {
        let renamed = certificate.to_string().replace("\"n\"", &format!("\"{name}\""));
        refused(
            &serde_json::from_str(&renamed.replace("5n", &format!("5{name}"))).unwrap(),
            "no name",
        );
    }
    for name in ["λ", "big_c", "n₁"] {
        let renamed = certificate.to_string().replace("\"n\"", &format!("\"{name}\""));
        assert_eq!(
            check(&serde_json::from_str(&renamed.replace("5n", &format!("5{name}"))).unwrap()),
            Ok(())
        );
    }
    refused(&forged(&[("/period/0", "5n+1/1".into())]), "cannot be read");
    refused(&forged(&[("/period/0", "(10n+3)/2".into())]), "not whole");
    refused(&forged(&[("/period/0", "(5n+1)/0".into())]), "cannot be read");
    assert_eq!(check(&forged(&[("/period/0", "(-2+10n+4)/2".into())])), Ok(()));
}

/// The one move n has the cycle 0^n 1^n. Each class is its first member and its step.
pub(crate) fn one_move([start, step, modulus]: [i64; 3], classes: &[[i64; 2]]) -> Value {
    let by_residue = |formula: &'static str| -> Vec<_> {
        let is_met = |residue| (0..modulus).any(|i| (start + i * step) % modulus == residue);
        (0..modulus).map(|residue| is_met(residue).then_some(formula)).collect()
    };
    let class = |class @ [first, step]: &[i64; 2]| {
        let cycle = json!([{"word": ["0", class]}, {"word": ["1", class]}]);
        json!({"first": first, "step": step, "spelling": {"preperiod": [], "cycle": cycle}})
    };
    let classes: Vec<_> = classes.iter().map(class).collect();
    json!({"status": "proved", "family": "n", "kind": "nim", "convention": "normal",
        "variable": "n", "start": start, "step": step, "modulus": modulus, "from": start,
        "preperiod": by_residue("0"), "period": by_residue("2n"), "exceptions": [], "skipped": [],
        "proof": {"format": 1, "of": "family", "classes": classes}})
}

#[test]
fn the_classes_must_hold_all_large_members_and_no_other_numbers() {
    let (mut rng, mut passed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..600 {
        let members @ [start, step, _] = [rng.i64(2..9), rng.i64(1..4), rng.i64(1..7)];
        let mut class = || {
            let mut slip = || i64::from(rng.u8(..20) == 0);
            let slips = [slip(), slip()];
            [start + step * rng.i64(0..6) - slips[0], step * rng.i64(1..5) + slips[1]]
        };
        let classes = [class(), class(), class()];
        let holds = |n: i64, [first, step]: [i64; 2]| n >= first && (n - first) % step == 0;
        let is_true = (0..200).all(|n| {
            let is_held = classes.iter().any(|&class| holds(n, class));
            if holds(n, [start, step]) { is_held || n < 100 } else { !is_held }
        });
        assert_eq!(check(&one_move(members, &classes)).is_ok(), is_true, "{members:?} {classes:?}");
        passed += usize::from(is_true);
    }
    assert!((150..450).contains(&passed), "{passed}");
}

#[test]
fn each_member_before_its_class_is_played() {
    // The first members of the two classes are 7 and 22, so 10 and 16 are in neither.
    let certificate = one_move([7, 3, 1], &[[7, 6], [22, 6]]);
    for at in (7..30).step_by(3) {
        let exception = json!([{"at": at, "preperiod": 1, "period": 2}]);
        let cause = if [10, 16].contains(&at) { "for the member" } else { "wrongly listed" };
        refused(&with(certificate.clone(), &[("/exceptions", exception)]), cause);
    }
    let twice = with(one_move([1, 1, 1], &[]), &[("/family", "n,3".into())]);
    refused(&twice, "leave members out");
}

#[test]
fn a_formula_must_hold_for_each_residue_and_past_three_members() {
    for [step, modulus] in [[1, 1], [1, 5], [2, 6], [3, 6], [4, 3]] {
        let certificate = one_move([1, step, modulus], &[[1, step]]);
        assert_eq!(check(&certificate), Ok(()));
        let turn = num_integer::lcm(step, modulus);
        for x in (1..=turn).step_by(step as usize) {
            // 2n + (n - x)(n - y)(n - z) is right for the first three members of this residue.
            let (y, z) = (x + turn, x + 2 * turn);
            let cubic =
                format!("n^3-{}n^2+{}n-{}", x + y + z, x * y + y * z + z * x + 2, x * y * z);
            let place = format!("/period/{}", x % modulus);
            refused(&with(certificate.clone(), &[(&place, cubic.into())]), "not the lengths");
        }
    }
    let idle = with(one_move([1, 2, 2], &[[1, 2]]), &[("/period/0", "7".into())]);
    refused(&idle, "one formula for each residue");
}

fn spell(parts: &[Part], values: &[i128]) -> Option<String> {
    let spell_part = |part: &Part| {
        let (Part::Word(_, times) | Part::Rounds(times, _) | Part::Repeat(times, _)) = part;
        let times: i128 = times.iter().zip(values).map(|(x, value)| x * value).sum();
        match part {
            _ if times < 0 => None,
            Part::Word(word, _) => Some(word.repeat(times as usize)),
            Part::Rounds(_, body) | Part::Repeat(_, body) => {
                (0..times).map(|j| spell(body, &[values, &[j]].concat())).collect()
            }
        }
    };
    parts.iter().map(spell_part).collect()
}

/// The same spelling, with k + 1 for k.
fn count_from_one_earlier(parts: &mut [Part]) {
    for part in parts {
        let (Part::Word(_, times) | Part::Rounds(times, _) | Part::Repeat(times, _)) = part;
        times[0] -= times.get(1).copied().unwrap_or(0);
        if let Part::Rounds(_, body) = part {
            count_from_one_earlier(body);
        }
    }
}

fn spells_its_first_member(class: &Class, moves: &[[i64; 2]]) -> Option<()> {
    let set =
        moves.iter().map(|[constant, slope]| u64::try_from(constant + slope * class.first).ok());
    let set = SubtractionSet::new(set.collect::<Option<Vec<_>>>()?).ok()?;
    let cycle = spell(&class.spelling.cycle, &[1, 0]).filter(|cycle| !cycle.is_empty())?;
    let spelled = spell(&class.spelling.preperiod, &[1, 0])? + &cycle.repeat(40);
    let is_set = set.moves().len() == moves.len();
    let values = plain::values(&Question::new(set), spelled.len()).unwrap();
    (is_set && values.iter().map(u64::to_string).collect::<String>() == spelled).then_some(())
}

#[test]
fn a_class_reaches_down_just_as_far_as_its_spelling_is_right() {
    let mut misspelled = 0;
    for name in ["1-4-5n", "2-5-c", "a-2a+1-3a", "quadratic-preperiod", "quadratic-period"] {
        let theorem: FamilyTheorem = serde_json::from_value(kept(name)).unwrap();
        let (moves, asked) = (theorem.moves().unwrap(), (Measure::Nim, &Convention::Normal));
        for mut class in theorem.proof.unwrap().classes {
            let check = |class: &Class| {
                let threshold = class.threshold(&moves, asked, &mut (1 << 30), &Silent)?;
                class.check_first_members(threshold, &moves, asked, &Silent).map(|()| threshold)
            };
            let mut threshold = check(&class).unwrap();
            loop {
                class.first -= i64::from(class.step);
                count_from_one_earlier(&mut class.spelling.preperiod);
                count_from_one_earlier(&mut class.spelling.cycle);
                let checked = check(&class);
                if spells_its_first_member(&class, &moves).is_none() {
                    assert_eq!(checked, Err(Fault::Misspelled(class.first)), "{name}");
                    misspelled += 1;
                    break;
                }
                let higher = checked.unwrap();
                assert!(higher == threshold + 1 || higher == 0 && threshold == 0, "{name}");
                threshold = higher;
            }
        }
    }
    assert!(misspelled > 10);
}
