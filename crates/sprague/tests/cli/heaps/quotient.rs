//! `sprague quotient`, and `verify` on its certificates.

use serde_json::{Value, json};

use crate::command::{pipe, run};

fn certificate(arguments: &str) -> Value {
    run(&format!("quotient {arguments} --certificate -")).json(0)
}

#[test]
fn a_quotient_has_its_presentation_and_its_period() {
    let found = run("quotient 0.123 --format json").json(0);
    let fields = ["status", "order", "losing", "preperiod", "period"].map(|field| &found[field]);
    assert_eq!(json!(fields), json!(["proved", 20, 5, 5, 5]));
    assert_eq!(found["classes"].as_array().unwrap().len(), 10);
    let partial = run("quotient 0.123 --heaps 500 --format json").json(0);
    assert_eq!(
        (&partial["period"], &partial["classes"][500]),
        (&json!(null), &found["classes"][5])
    );
    assert!(
        run("quotient 0.75 --format csv")
            .exits(0)
            .starts_with("heap,class,winner\n0,1,first\n1,a,second\n")
    );
}

#[test]
fn latex_sets_the_presentation_as_mathematics() {
    let latex = run("quotient 0.75 --format latex").exits(0);
    assert!(latex.contains("$c^{2} = b^{2}$") && !latex.contains("textasciicircum"), "{latex}");
}

#[test]
fn an_infinite_quotient_is_undecided() {
    let found = run("quotient 0.31011 --limit 1e6 --format json").json(3);
    assert_eq!(
        json!([found["status"], found["order"], found["reached"]]),
        json!(["undecided", null, 4])
    );
    assert_eq!(found["partial"][2], json!({"heap": 4, "order": 14, "losing": 4}));
    assert!(run("quotient 0.31011 --limit 1e6").exits(3).contains("--heaps 4"));
}

#[test]
fn games_without_a_quotient_are_refused() {
    run("quotient grundy").refuses("--heaps");
    run("quotient partizan:1,2/1,3 --heaps 9").refuses("impartial");
    run("quotient 0.77 --heaps 1e7").refuses("at most 10^6");
}

#[test]
fn certificates_are_verified() {
    for arguments in [
        "0.77",
        "0.15",
        "0.1",
        "2,5,7",
        "5 --heaps 3",
        "0.07 --heaps 25",
        "nim --heaps 9",
        "grundy --heaps 20",
    ] {
        let verdict = pipe("verify - --format json", &certificate(arguments).to_string()).json(0);
        assert_eq!(verdict["status"], "verified", "{arguments}");
    }
}

#[test]
fn a_forged_quotient_is_refused() {
    let genuine = certificate("0.75");
    let classes = |words: &str| json!(words.split(' ').collect::<Vec<_>>());
    for (changes, reason) in [
        (json!({"order": 9}), "give 8 classes"),
        (json!({"losing": 1}), "miscounted"),
        (json!({"losing_classes": ["a", "a"]}), "twice"),
        (json!({"losing_classes": ["1", "b^2"]}), "empty sum wins"),
        (json!({"losing_classes": ["a", "ab^2"]}), "no move to a losing class"),
        (json!({"rules": "0.77"}), "one losing class to another"),
        (json!({"rules": "grundy"}), "no repeat"),
        (json!({"classes": classes("a a b a b c b c b ab^2")}), "heap 0 has no move"),
        (
            json!({"classes": classes("1 a b a b c b c b ab^2 b ab^2"), "period": 4}),
            "period is not the least",
        ),
        (
            json!({"classes": classes("1 a b a b c b c b ab^2 b"), "preperiod": 9}),
            "preperiod is not the least",
        ),
        // These classes are right as far as they are listed, and fail only beyond.
        (json!({"classes": classes("1 a b a b c"), "preperiod": 4}), "losing class"),
        (
            json!({"classes": classes("1 a b"), "heaps": 2, "preperiod": null, "period": null}),
            "no heap has the class c",
        ),
        (json!({"relations": ["a^2 = 1", "b = b^3", "bc = ab", "c^2 = b^2"]}), "smaller"),
        (json!({"relations": ["a^2 = 1", "b^3 = b", "bc = ab", "c^2 = a"]}), "two ways"),
        (json!({"generators": ["a", "b", "\u{3164}"]}), "name"),
    ] {
        let mut forged = genuine.clone();
        forged.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let text = pipe("verify -", &forged.to_string()).exits(1);
        assert!(text.contains(reason), "{changes}: {text}");
    }
}

/// Each passes the other checks, so it shows that its own check is needed.
#[test]
fn a_monoid_that_is_too_small_or_too_large_is_refused() {
    for (order, relation, losing, reason) in [
        (1, "a = 1", json!([]), "no move to a losing class"),
        (4, "a^4 = 1", json!(["a", "a^3"]), "same outcome in every sum"),
    ] {
        let mut forged = certificate("1 --heaps 1");
        (forged["order"], forged["relations"]) = (json!(order), json!([relation]));
        (forged["losing"], forged["losing_classes"]) =
            (json!(losing.as_array().unwrap().len()), losing);
        let text = pipe("verify -", &forged.to_string()).exits(1);
        assert!(text.contains(reason), "{text}");
    }
}

#[test]
fn other_commands_reach_far_heaps_through_the_quotient() {
    // The only single heaps that lose in misere Kayles are 1, 4, 9, 12 and 20.
    let losing = run("losing kayles --misere --heaps 0..1e30 --count --format json").json(0);
    assert_eq!(losing["count"], 5);
    let sum = run("play 0.123 --misere --heaps 204,309,413,518,608 --format json").json(0);
    assert_eq!(sum["winner"], "first");
}
