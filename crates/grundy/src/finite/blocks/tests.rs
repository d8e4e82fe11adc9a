//! Blocks and jumps against the plain solver.

use fastrand::Rng;
use sprague_core::{Silent, plain};

use super::drift::Drift;
use super::length::{Length, Linear, Rounds};
use super::primes::prime_factors;
use super::spelling::Spelling;
use super::timeline::Timeline;
use super::work::Work;
use super::writer::Writer;
use super::{search, values};
use crate::finite::tests::{case, confirm, conventions, question, random_sets};
use crate::sequence::BlockList;

fn work(steps: u64) -> Work<'static> {
    Work { steps_left: steps, progress: &Silent }
}

/// Members of random families with moves A n + B, which drift.
fn families(count: usize, size: usize, seed: u64) -> Vec<Vec<u64>> {
    let mut rng = Rng::with_seed(seed);
    let member = |_| {
        let n = rng.u64(40..130);
        random_sets(1, size, || (rng.u64(0..=5) * n + rng.u64(0..=8)).saturating_sub(4))
    };
    (0..count).flat_map(member).collect()
}

#[test]
fn blocks_prove_the_plain_period_also_across_jumps() {
    let (mut rng, mut confirmed, mut jumped) = (Rng::with_seed(6), 0, 0);
    for (seed, asked) in (0..).zip(conventions()) {
        let unrelated = (1..=6).flat_map(|size| random_sets(10, size, || rng.u64(1..90))).collect();
        for moves in [families(150, 3, seed), families(40, 4, seed), unrelated].concat() {
            let (case, work) = (case(&moves, &asked), &mut work(100_000));
            let mut timeline = Timeline::<i64>::new(&case);
            let Ok(Some(cycle)) = timeline.explore(&case.first_window(), i128::MAX / 2, work)
            else {
                continue;
            };
            if timeline.least(cycle, work).is_ok_and(|found| confirm(&moves, &asked, found)) {
                confirmed += 1;
                jumped += usize::from(!timeline.drifts.is_empty());
            }
        }
    }
    assert!(confirmed > 1350 && jumped > 70, "{confirmed} confirmed, {jumped} with a jump");
}

/// The guesses here are reckless, so the proof alone must tell the true drifts from the false.
#[test]
fn every_round_of_a_proved_drift_has_the_plain_window() {
    let (mut proved, work) = (0, &mut work(u64::MAX));
    for (seed, asked) in (20..).zip(conventions()) {
        for moves in [families(60, 3, seed), families(40, 4, seed)].concat() {
            let (case, largest) = (case(&moves, &asked), i128::from(moves[moves.len() - 1]));
            let expected = plain::values(&question(&moves, &asked), 30_000).unwrap();
            let given = case.first_window();
            let mut writer = Writer::new(&case, Spelling::<i128>::of_window(&given), ());
            while writer.spelling.blocks.len() < 150 && writer.write_block(work).unwrap().is_none()
            {
                let (spelling, blocks) = (&writer.spelling, &writer.spelling.blocks);
                let first = spelling.first_needed(writer.window_start());
                let is_like =
                    |round: &usize| blocks[first..] == blocks[first - round..blocks.len() - round];
                for round in (1..=first).filter(is_like).take(3) {
                    let Some(drift) = Drift::prove(&case, spelling, first, round, work).unwrap()
                    else {
                        continue;
                    };
                    for round in [1, drift.rounds.min(2), drift.rounds.min(200)] {
                        let end = given.end + spelling.end() + drift.heaps(round).unwrap();
                        let spelling = drift.window(round);
                        let window = BlockList::new(spelling.blocks, spelling.starts, end);
                        for heap in (end - largest).max(0)..end.min(30_000) {
                            assert_eq!(
                                window.run(heap as u128).0,
                                expected[heap as usize],
                                "{moves:?} {asked:?}"
                            );
                        }
                    }
                    proved += 1;
                }
            }
        }
    }
    assert!(proved > 100_000, "{proved} proved");
}

#[test]
fn blocks_hold_the_plain_values_of_any_heaps() {
    let mut rng = Rng::with_seed(7);
    for (seed, asked) in (10..).zip(conventions()) {
        for moves in families(25, 3, seed) {
            let (case, first) = (case(&moves, &asked), rng.usize(..40_000));
            let end = first + rng.usize(1..3000);
            let expected = plain::values(&question(&moves, &asked), end).unwrap();
            let list =
                values(&case, &case.first_window(), first as i128..end as i128, 1 << 22, &Silent)
                    .unwrap()
                    .unwrap();
            for heap in first..end {
                let (value, length) = list.run(heap as u128);
                assert!(
                    expected[heap..].iter().take(length as usize).all(|&plain| plain == value),
                    "{moves:?}"
                );
            }
            for _ in 0..20 {
                let start = rng.usize(first..end);
                let stop = end.min(start + (1 << rng.usize(..11)));
                let (heaps, expected) = (start as u128..stop as u128, &expected[start..stop]);
                let mut zeros = heaps
                    .clone()
                    .zip(expected)
                    .filter(|(_, value)| **value == 0)
                    .map(|(heap, _)| heap);
                assert_eq!(list.count_zeros(heaps.clone()), zeros.clone().count() as u128);
                assert_eq!(list.first_zero(heaps.clone()), zeros.next());
                assert_eq!(Some(&list.largest(heaps)), expected.iter().max());
            }
        }
    }
}

/// The first is Flammenkamp's, and the second a case of Ward's formula for c = a + b.
#[test]
fn quadratic_preperiods_and_periods_take_few_steps() {
    let (n, asked) = (10u64.pow(12), conventions());
    let solve =
        |moves: &[u64], asked| search(&case(moves, asked), 100_000, &Silent).unwrap().unwrap();
    let found = solve(&[5 * n - 2, 5 * n + 3, 10 * n + 2], &asked[1]);
    assert_eq!((found.preperiod, found.period), (45 * u128::from(n).pow(2) - 1, 5));
    let family = |n: u64| [n + 1, 2 * n + 3, 3 * n + 4];
    let formula = |n: u128| (n + 1) * (4 * n + 7);
    for n in [20, 21, 22] {
        let found = solve(&family(n), &asked[0]);
        assert!(
            confirm(&family(n), &asked[0], found) && found.period == formula(n.into()),
            "{found:?}"
        );
    }
    assert_eq!(solve(&family(n), &asked[0]).period, formula(n.into()));
}

#[test]
fn a_comparison_holds_for_exactly_the_rounds_that_it_says() {
    let lengths = || (-7..=7).flat_map(|base| (-3..=3).map(move |slope| Linear { base, slope }));
    for length in lengths() {
        let mut rounds = Rounds::default();
        let order = length.compare(Linear::constant(0), &mut rounds);
        let last = (0..20).take_while(|&round| length.at(round).cmp(&0) == order).last();
        assert_eq!(last, Some(rounds.last.min(19)), "{length:?}");
        for period in lengths().filter(|period| period.base > 0 && length.base >= 0) {
            let mut rounds = Rounds::default();
            let rest = length.modulo(period, &mut rounds);
            for round in (0..=rounds.last.min(19)).filter(|&round| length.at(round) >= 0) {
                assert_eq!(
                    rest.at(round),
                    length.at(round) % period.at(round),
                    "{length:?} {period:?}"
                );
            }
        }
    }
}

#[test]
fn small_numbers_are_factored_as_trial_division_does() {
    for number in (1..2000).chain(1_060_000..1_065_000).chain([1031 * 1033 * 1039]) {
        let factors = prime_factors(number, &mut work(1 << 20)).unwrap();
        let is_prime = |&p: &u128| p > 1 && (2..=p.isqrt()).all(|trial| p % trial != 0);
        assert!(factors.iter().all(is_prime) && factors.iter().product::<u128>() == number);
    }
}

#[test]
fn factors_are_prime() {
    // A strong pseudoprime to the first 12 bases, the least to 13, and a Mersenne prime above it.
    for factors in [
        vec![2, 2, 3, 1031, 1031],
        vec![399_165_290_221, 798_330_580_441],
        vec![1_287_836_182_261, 2_575_672_364_521],
        vec![(1 << 89) - 1],
        vec![1_000_003, 1_000_003, 1_000_033],
    ] {
        let mut found = prime_factors(factors.iter().product(), &mut work(1 << 20)).unwrap();
        found.sort_unstable();
        assert_eq!(found, factors);
    }
}
