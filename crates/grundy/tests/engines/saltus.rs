//! Codes whose values rise by a saltus that Austin's theorem proves.

use dashu_int::UBig;
use proptest::prelude::*;
use sprague_core::{Measure, Silent, plain};
use sprague_grundy::{Settings, Solver};

use crate::rulesets::question;
use crate::strategies::decides;

/// The preperiod, period and saltus, if this many heaps prove them.
fn proved(code: &str, measure: Measure, limit: u128) -> Option<(u128, u128, u64)> {
    let question = question(code).with_measure(measure);
    let mut solver = Solver::new(Settings::default().with_limit(limit));
    let cycle = solver.period(&question, &Silent).unwrap().proved()?;
    let saltus = solver.sequence(&question, 0..=0, &Silent).unwrap().saltus();
    Some((cycle.preperiod, cycle.period, saltus))
}

const CODES: &str = "code:[0048C]\\.[0-9A-F]{0,2}[89A-F]";

#[test]
fn known_saltuses_are_proved() {
    for (code, expected) in [
        ("0.8", (1, 3, 1)),
        ("0.F8", (7, 6, 4)),
        ("0.8B", (7, 7, 4)),
        ("code:8.0", (1, 2, 1)),
        ("0.28", (1, 53, 16)),
    ] {
        assert_eq!(proved(code, Measure::Nim, 4000), Some(expected), "{code}");
    }
}

/// The other three that show a saltus have the saltus 3.
#[test]
fn a_thousand_heaps_prove_the_saltus_of_68_codes_with_two_digits() {
    let codes = (0..256).filter(|code| code & 0x88 != 0).map(|code| format!("code:0.{code:02X}"));
    let rising = codes.filter(|code| matches!(proved(code, Measure::Nim, 1001), Some((_, _, 1..))));
    assert_eq!(rising.count(), 68);
}

/// 0.F6 seems to have period 43 and saltus 32 from heap 604 until heap 1929. The saltus of the next
/// two is 3, and 0.2048 follows a pattern like that of a ruler.
#[test]
fn what_the_theorem_does_not_cover_is_never_proved() {
    for (code, limit) in
        [("0.F6", 1928), ("0.F6", 2500), ("0.3F", 800), ("0.FF", 800), ("0.2048", 2500)]
    {
        assert_eq!(proved(code, Measure::Nim, limit), None, "{code}");
    }
}

/// The plain solver computes twice as many heaps as the proof took, with no theorem.
#[test]
fn a_proved_saltus_holds_far_past_its_proof() {
    decides((60, 8), (CODES, any::<bool>()), |(code, outcomes)| {
        let Some((_, _, 1..)) = proved(&code, Measure::Nim, 150) else { return Ok(false) };
        let measure = if outcomes { Measure::Outcome } else { Measure::Nim };
        let (question, far) = (question(&code).with_measure(measure), 10u128.pow(15));
        let sequence = Solver::default().sequence(&question, far..=far, &Silent).unwrap();
        prop_assert!(sequence.values(0..=299).eq(plain::values(&question, 300).unwrap()));
        let plain = plain::cycle(&question, 150, &Silent).unwrap().unwrap();
        let found = (Some(plain.periodicity), plain.saltus);
        prop_assert_eq!(found, (sequence.periodicity(), sequence.saltus()));
        Ok(true)
    });
}

/// Each move is replayed: it must be legal, and leave the nim-sum 0.
#[test]
fn far_heaps_have_winning_moves() {
    let sizes = (70_000..1u64 << 50, prop_oneof![0..40u64, 0..1u64 << 50]);
    let codes = prop::sample::select(&["0.8", "0.F8", "0.8B", "code:8.0", "0.28"]);
    decides((60, 80), (codes, sizes), |(code, (heap, gap))| {
        let (question, mut solver) = (question(code), Solver::default());
        let heaps = [heap, heap.saturating_sub(gap)];
        let play = solver.play(&question, &heaps.map(UBig::from), 20, &Silent).unwrap();
        let sequence = solver.sequence(&question, 0..=heap.into(), &Silent).unwrap();
        let value = |heap: u64| sequence.value(heap.into());
        prop_assert_eq!(play.moves.is_empty(), value(heaps[0]) == value(heaps[1]));
        let takes = question.rules.takes_leaving().unwrap();
        for one in &play.moves {
            let left: Vec<u64> = one.to.iter().map(|part| part.try_into().unwrap()).collect();
            let removed = heaps[one.part] - left.iter().sum::<u64>();
            prop_assert!(takes[left.len()].contains(&(removed as usize)) && !left.contains(&0));
            let other = value(heaps[1 - one.part]);
            prop_assert_eq!(left.iter().fold(other, |sum, &part| sum ^ value(part)), 0);
        }
        Ok(!play.moves.is_empty())
    });
}
