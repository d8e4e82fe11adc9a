//! The checker on the kept certificates, and on every small way of making them false.

use serde_json::{Value, json};
use sprague_certificate::{Certificate, ConeTheorem, Fault};
use sprague_core::{Convention, Measure, Silent, SubtractionSet, plain};

use crate::{check, check_within, kept, refused, with};

/// Each number one off, each digit of a text one off, and each list without its last item.
pub(crate) fn forgeries(value: &Value, pointer: &str, found: &mut Vec<(String, Value)>) {
    match value {
        Value::Number(number) => {
            let number = number.as_i64().unwrap();
            found.extend([number - 1, number + 1].map(|other| (pointer.into(), other.into())));
        }
        Value::Bool(truth) => found.push((pointer.into(), (!truth).into())),
        Value::String(text) => {
            for (place, digit) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
                let other = (digit.parse::<u8>().unwrap() + 1) % 10;
                let forged = format!("{}{other}{}", &text[..place], &text[place + 1..]);
                found.push((pointer.into(), forged.into()));
            }
        }
        Value::Array(items) => {
            if let Some((_, shorter)) = items.split_last() {
                found.push((pointer.into(), shorter.into()));
            }
            for (place, item) in items.iter().enumerate() {
                forgeries(item, &format!("{pointer}/{place}"), found);
            }
        }
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, item)| forgeries(item, &format!("{pointer}/{key}"), found));
        }
        Value::Null => {}
    }
}

/// The places at which one change leaves a certificate that passes.
pub(crate) fn harmless_changes(name: &str) -> Vec<String> {
    let (certificate, mut changes) = (kept(name), Vec::new());
    // A forgery gets twice the steps that the true certificate needs.
    let enough = (10..27).find(|&bits| check_within(1 << bits, &certificate).is_ok());
    let steps = 2 << enough.expect(name);
    forgeries(&certificate, "", &mut changes);
    assert!(changes.len() > 5);
    changes.retain(|(pointer, value)| {
        check_within(steps, &with(certificate.clone(), &[(pointer, value.clone())])).is_ok()
    });
    changes.into_iter().map(|(pointer, value)| format!("{pointer} = {value}")).collect()
}

#[test]
fn no_single_change_passes() {
    for name in [
        "1-4-5n",
        "2-5-c",
        "a-2a+1-3a",
        "quadratic-preperiod",
        "quadratic-period",
        "huge-set",
        "cone",
    ] {
        assert_eq!(harmless_changes(name), [""; 0], "{name}");
    }
}

#[test]
fn no_change_to_a_nested_certificate_passes() {
    let (certificate, mut changes) = (kept("second-cubic-period"), Vec::new());
    let checked = |certificate: &Value| check_within(Certificate::MOST_STEPS, certificate);
    assert_eq!(checked(&certificate), Ok(()));
    forgeries(&certificate, "", &mut changes);
    fastrand::Rng::with_seed(1).shuffle(&mut changes);
    // How many drifts stand around the number, and where it stands.
    for (drifts, place) in
        [(2, "/word/1/"), (1, "/word/1/"), (2, "/rounds/0/"), (1, "/rounds/0/"), (0, "/period/")]
    {
        let is_meant = |pointer: &str| {
            pointer.contains(place) && pointer.matches("/rounds/").count() == drifts
        };
        let some: Vec<_> = changes
            .iter()
            .filter(|change| is_meant(&change.0))
            .take(if drifts > 0 { 8 } else { 2 })
            .collect();
        assert!(some.len() > 1);
        for (pointer, value) in some {
            let verdict = checked(&with(certificate.clone(), &[(pointer, value.clone())]));
            assert!(
                matches!(verdict, Err(Fault::False(_) | Fault::Misspelled(_))),
                "{pointer} = {value}"
            );
        }
    }
}

pub(crate) fn set(
    moves: &[u64],
    (kind, convention): (Measure, &Convention),
    [q, p]: [u128; 2],
) -> Value {
    json!({"set": moves, "kind": kind, "convention": convention, "preperiod": q, "period": p,
        "status": "proved", "bipartite": p == 2, "proof": {"format": 1, "of": "set"}})
}

/// The certificate of a set whose sequence is spelled with these words.
fn spelled(moves: &[u64], asked: (Measure, &Convention), words: [&[(&str, u128)]; 2]) -> Value {
    let lengths =
        words.map(|parts| parts.iter().map(|(word, times)| word.len() as u128 * times).sum());
    let [preperiod, cycle] = words.map(|parts| -> Vec<_> {
        let parts = parts.iter().filter(|(word, _)| !word.is_empty());
        parts.map(|(word, times)| json!({"word": [word, [times]]})).collect()
    });
    let mut certificate = set(moves, asked, lengths);
    certificate["proof"]["spelling"] = json!({"preperiod": preperiod, "cycle": cycle});
    certificate
}

/// Each run of equal digits as a power.
fn runs(word: &str) -> Vec<(&str, u128)> {
    let runs = word.as_bytes().chunk_by(|x, y| x == y);
    runs.map(|run| (str::from_utf8(&run[..1]).unwrap(), run.len() as u128)).collect()
}

#[test]
fn only_the_least_preperiod_and_period_of_a_set_pass() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut moves: Vec<_> = (0..rng.usize(1..5)).map(|_| rng.u64(1..20)).collect();
        if rng.u8(..3) == 0 {
            moves.extend(moves[0]..moves[0] + rng.u64(2..7));
        }
        moves.sort_unstable();
        moves.dedup();
        let kind = if rng.bool() { Measure::Nim } else { Measure::Outcome };
        let convention = &if rng.bool() { Convention::Normal } else { Convention::Misere };
        let game = SubtractionSet::new(moves.iter().copied()).unwrap();
        let truth = plain::period(&game, convention, kind, 1 << 16).unwrap().proved().unwrap();
        let (q, p, asked) = (truth.preperiod, truth.period, (kind, convention));
        let question = sprague_core::Question::new(game)
            .with_measure(kind)
            .with_convention(convention.clone());
        let values = plain::values(&question, (q + 3 * p + 2) as usize).unwrap();
        let digits: String =
            values.iter().map(|&x| char::from_digit(x as u32, 36).unwrap()).collect();
        for claim @ [x, y] in [
            [q, p],
            [q + 1, p],
            [q.max(1) - 1, p],
            [q, 2 * p],
            [q, 3 * p],
            [q, p + 1],
            [q, p - 1],
            [q, 0],
        ] {
            let is_true = claim == [q, p];
            assert_eq!(check(&set(&moves, asked, claim)).is_ok(), is_true, "{moves:?} {claim:?}");
            let (before, cycle) = digits[..(x + y) as usize].split_at(x as usize);
            let written_out = spelled(&moves, asked, [&[(before, 1)], &[(cycle, 1)]]);
            assert_eq!(check(&written_out).is_ok(), is_true, "{written_out}");
            let twice = spelled(&moves, asked, [&[(before, 1)], &[(cycle, 2)]]);
            assert!(check(&twice).is_err(), "{twice}");
            // In runs a true cycle may be too regular for the test of primitivity.
            let in_runs = spelled(&moves, asked, [&runs(before), &runs(cycle)]);
            assert!(is_true || check(&in_runs).is_err(), "{in_runs}");
        }
    }
}

#[test]
fn a_set_must_be_one() {
    let asked = (Measure::Nim, &Convention::Normal);
    for moves in [&[][..], &[0, 1], &[1, 1], &[3, 1]] {
        refused(&set(moves, asked, [0, 2]), "positive and ascending");
    }
    refused(&set(&[1], (Measure::Nim, &Convention::Sink), [0, 2]), "normal or misere");
}

#[test]
fn a_cone_must_play_alike_throughout() {
    let cone = |sides: &[&str], preperiod: &str, period: &str| {
        json!({"status": "proved", "kind": "nim", "convention": "normal", "inequalities": sides,
            "preperiod": preperiod, "period": period, "runs": 3, "proof": {"format": 1, "of": "cone"}})
    };
    let sides = ["b >= a", "c >= b", "2a >= c"];
    assert_eq!(check(&cone(&sides, "0", "a+c")), Ok(()));
    let read: ConeTheorem = serde_json::from_value(cone(&sides, "0", "a+c")).unwrap();
    assert_eq!(read.cone().corners().unwrap(), [[1, 1, 2], [1, 1, 1], [1, 2, 2]]);
    refused(&cone(&["b >= a", "c >= b", "201a >= 100c"], "0", "a+c"), "cone");
    refused(&cone(&["b >= a", "2a >= c", "c >= b"], "0", "a+c"), "anticlockwise");
    refused(&cone(&["b >= a", "2c >= b", "2a >= c"], "0", "a+c"), "anticlockwise");
    refused(&cone(&["2b >= a", "c >= b", "2a >= c"], "0", "a+c"), "anticlockwise");
    refused(&cone(&["b >= a", "c >= b", "c >= b", "2a >= c"], "0", "a+c"), "anticlockwise");
    refused(&cone(&["b >= a", "c >= b", "2a >= c+1"], "0", "a+c"), "cannot be read");
    refused(&cone(&["b >= a", "c >= b", "20000000a >= 10000000c"], "0", "a+c"), "cannot be read");
    refused(&cone(&sides, "0", "2a+2c"), "sum of two moves");
    refused(&cone(&sides, "0", "a+b"), "cone's period");
    refused(&cone(&sides, "0", "b+c"), "cone's period");
    refused(&cone(&sides, "a", "a+c"), "before its preperiod");
    refused(&cone(&sides, "-a", "a+c"), "negative");
}

#[test]
fn an_atlas_must_count_each_triple_once() {
    let atlas = kept("atlas");
    assert_eq!(check(&atlas), Ok(()));
    let cones = atlas["proof"]["cones"].as_array().unwrap();
    let extended = |place: usize, cone: &Value| {
        let mut more = cones.clone();
        more.insert(place, cone.clone());
        with(atlas.clone(), &[("/cones", more.len().into()), ("/proof/cones", more.into())])
    };
    for (place, cone) in cones.iter().enumerate() {
        refused(&extended(place * 7 % cones.len(), cone), "overlap");
    }
    let inner =
        with(cones[0].clone(), &[("/inequalities", json!(["b >= a", "c >= b", "3a >= 2c"]))]);
    refused(&extended(cones.len(), &inner), "overlap");

    let mut changes = Vec::new();
    forgeries(&atlas, "", &mut changes);
    for (pointer, value) in changes {
        assert!(
            check(&with(atlas.clone(), &[(&pointer, value.clone())])).is_err(),
            "{pointer} = {value}"
        );
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let text = kept("1-4-5n").to_string();
    for end in 0..text.len() {
        assert!(matches!(Certificate::from_json(&text[..end]), Err(Fault::Unreadable(_))));
    }
    refused(&with(kept("cone"), &[("/proof/format", 3.into())]), "its format is 3");
    refused(&with(kept("cone"), &[("/proof/format", 2.into())]), "not one for this kind");
    refused(&with(kept("cone"), &[("/status", "partial".into())]), "not one for this kind");
    let mut mixed = kept("cone");
    mixed["proof"]["classes"] = kept("1-4-5n")["proof"]["classes"].clone();
    refused(&mixed, "not one for this kind");
    let wide = [("/proof/classes/0/step", 4_000_000_000_u32.into())];
    assert!(check(&with(kept("1-4-5n"), &wide)).is_err());
    for name in ["1-4-5n", "huge-set", "cone", "atlas"] {
        let statement = Certificate::from_json(&kept(name).to_string()).unwrap().statement();
        assert_eq!(statement.check(&Silent), Err(Fault::False("there is no proof".into())));
    }
}

#[test]
fn each_kept_cone_has_its_period_as_the_least_one() {
    let least_cones = |name| {
        let certificate = Certificate::from_json(&kept(name).to_string()).unwrap();
        certificate.check(&Silent).unwrap().least_cones
    };
    assert_eq!(least_cones("cone"), 1);
    assert_eq!(least_cones("atlas"), kept("atlas")["cones"]);
}

#[test]
fn a_proof_may_hold_only_the_parts_of_its_kind() {
    let family = kept("1-4-5n");
    let classes = &family["proof"]["classes"];
    let cone = json!([{"inequalities": [], "preperiod": "0", "period": "a+b", "runs": 1}]);
    let parts = [
        ("spelling", &classes[0]["spelling"]),
        ("divisors", &json!(["2a"])),
        ("steps", &json!(["open"])),
        ("cones", &cone),
    ];
    for (field, value) in parts {
        let mut forged = family.clone();
        forged["proof"][field] = value.clone();
        refused(&forged, "this kind of theorem");
    }
    refused(&with(family.clone(), &[("/status", "partial".into())]), "this kind of theorem");
    let mut set = kept("huge-set");
    set["proof"]["classes"] = classes.clone();
    refused(&set, "this kind of theorem");
}
