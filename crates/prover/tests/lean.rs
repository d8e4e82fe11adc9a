//! The files for Lean, as far as they can be judged without it. scripts/lean-check.sh has Lean judge them.

use sprague_certificate::{Certificate, Part};
use sprague_core::Silent;
use sprague_prover::Lean;

fn kept(name: &str) -> Certificate {
    let path = format!("{}/../../data/theorems/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Certificate::from_json(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn drifts_get_the_least_preperiod_and_period() {
    for (name, from, moves, preperiod, period) in [
        ("quadratic-period", 1, "n+1, 2*n+3, 3*n+4", "0", "4*n^2+11*n+7"),
        ("quadratic-preperiod", 2, "5*n-2, 5*n+3, 10*n+2", "45*n^2+5*n-3", "5"),
        ("second-cubic-period", 1, "2*n, 5*n, 6*n+1, 8*n+1", "0", "14*n^3+11*n+1"),
    ] {
        let lean = Lean::of(&kept(name), &Silent).unwrap();
        let statement = format!(
            "theorem period (n : Nat) (_ : {from} ≤ n) :\n    Least [{moves}]\n      ({preperiod})\n      ({period}) :="
        );
        assert!(lean.text.contains(&statement), "{name}");
        assert!(lean.scope.contains("both are the least ones"), "{name}");
        for word in ["sorry", "axiom", "import", "native_decide"] {
            assert!(!lean.text.contains(word), "{name} has {word}");
        }
    }
}

/// The parts of a spelling that have a count, each before those inside it.
fn visit(parts: &mut [Part], visitor: &mut dyn FnMut(&mut Vec<i128>)) {
    for part in parts {
        match part {
            Part::Word(_, count) => visitor(count),
            Part::Rounds(count, body) | Part::Repeat(count, body) => {
                visitor(count);
                visit(body, visitor);
            }
        }
    }
}

/// The writer runs the search that Lean will run, so it writes no file that Lean would refuse.
#[test]
fn a_false_spelling_gets_no_file() {
    let Certificate::Family(theorem) = kept("quadratic-period") else { panic!("it is a family") };
    let mut counts = 0;
    visit(&mut theorem.clone().proof.unwrap().classes[0].spelling.cycle, &mut |_| counts += 1);
    assert_eq!(counts, 16);
    for (place, change) in (0..counts).flat_map(|place| [(place, 1), (place, 1 << 70)]) {
        let (mut theorem, mut seen) = (theorem.clone(), 0);
        visit(&mut theorem.proof.as_mut().unwrap().classes[0].spelling.cycle, &mut |count| {
            count[0] += if seen == place { change } else { 0 };
            seen += 1;
        });
        assert!(Lean::of(&Certificate::Family(theorem), &Silent).is_err(), "count {place}");
    }
}

#[test]
fn what_is_beyond_lean_is_refused_with_the_reason() {
    for (name, reason) in [("huge-set", "heaps"), ("law-a-c", "one parameter")] {
        let error = Lean::of(&kept(name), &Silent).unwrap_err().to_string();
        assert!(error.contains(reason), "{name}: {error}");
    }
}
