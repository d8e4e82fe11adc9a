use dashu_ratio::RBig;
use proptest::prelude::*;

use super::*;

fn bits(text: &str) -> Vec<bool> {
    text.bytes().map(|digit| digit == b'1').collect()
}

fn obeys(word: &[u64], p: u64, complexity: usize, polynomial: &[u64]) -> bool {
    let product = |(&c, &s): (&u64, &u64)| u128::from(c) * u128::from(s) % u128::from(p);
    let sum = |i: usize| polynomial.iter().zip(word[..=i].iter().rev()).map(product).sum::<u128>();
    polynomial.len() <= complexity + 1
        && (complexity..word.len()).all(|i| sum(i) % u128::from(p) == 0)
}

#[test]
fn known_binary_sequences() {
    for (period, complexity) in [
        ("0000", 0),
        ("1111", 1),
        ("0101", 2),
        ("0011", 3),
        ("0001", 4),
        ("00010111", 7),
        ("01101001", 5),
        ("0110100110010110", 9),
    ] {
        assert_eq!(
            over_bits(Terms::Period(&bits(period)), &|| false).unwrap().complexity,
            complexity
        );
    }
    assert_eq!(
        over_bits(Terms::Period(&bits("000100110101111")), &|| false),
        Ok(Recurrence::new(4, vec![1, 0, 0, 1, 1]))
    );
    assert_eq!(over_bits(Terms::Word(&bits("1000")), &|| false), Ok(Recurrence::new(1, vec![1])));
    for word in ["1101011110001", "0001"] {
        assert_eq!(over_bits(Terms::Word(&bits(word)), &|| false).unwrap().complexity, 4);
    }
}

#[test]
fn games_chan_agrees_with_berlekamp_massey() {
    let mut counts = [0; 9];
    for byte in 0..=255u8 {
        let period: Vec<_> = (0..8).map(|bit| byte >> bit & 1 == 1).collect();
        let found = over_bits(Terms::Period(&period), &|| false).unwrap();
        counts[found.complexity] += 1;
        assert_eq!(over_bits(Terms::Word(&period.repeat(2)), &|| false), Ok(found));
    }
    assert_eq!(counts, [1, 1, 2, 4, 8, 16, 32, 64, 128]);
}

#[test]
fn halving_agrees_with_berlekamp_massey() {
    let mut counts = [0; 13];
    for word in 0..1 << 12 {
        let period: Vec<_> = (0..12).map(|bit| word >> bit & 1 == 1).collect();
        counts[halving::recurrence(&period).complexity] += 1;
    }
    assert_eq!(counts, [1, 1, 5, 7, 26, 24, 96, 96, 384, 384, 768, 768, 1536]);

    let mut state = 1u64;
    let mut coin = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state >> 63 == 1
    };
    for length in (1..64).step_by(2).flat_map(|odd| [odd, 2 * odd, 16 * odd]) {
        let mut period: Vec<_> = (0..length).map(|_| coin()).collect();
        // A random period has nearly the full complexity. Each difference takes out some factors.
        for shift in [0, 1, 3, 2, 5, 7, 9, 4, 21] {
            period = (0..length)
                .map(|i| period[i] ^ (shift > 0 && period[(i + shift) % length]))
                .collect();
            assert_eq!(
                Ok(halving::recurrence(&period)),
                over_bits(Terms::Word(&period.repeat(2)), &|| false),
                "{length}"
            );
        }
    }
}

#[test]
fn only_halving_reaches_a_period_past_the_limit() {
    let mut period = vec![false; 3 << 20];
    period[5] = true;
    assert_eq!(over_bits(Terms::Period(&period), &|| false).unwrap().complexity, 3 << 20);
}

#[test]
fn no_shorter_recurrence_exists() {
    let ternary = |number: u64, length| (0..length).map(move |place| number / 3u64.pow(place) % 3);
    for word in (0..729).map(|number| ternary(number, 6).collect::<Vec<_>>()) {
        let fits = |&length: &u32| {
            let polynomial =
                |number| [1].into_iter().chain(ternary(number, length)).collect::<Vec<_>>();
            (0..3u64.pow(length))
                .any(|number| obeys(&word, 3, length as usize, &polynomial(number)))
        };
        let found = over_prime(Prime::new(3).unwrap(), Terms::Word(&word), &|| false).unwrap();
        assert_eq!(Some(found.complexity as u32), (0..=6).find(fits), "{word:?}");
    }
}

#[test]
fn only_primes_give_fields() {
    let by_trial = |p: u64| p > 1 && (2..p).all(|d| !p.is_multiple_of(d));
    assert!((0..3000).all(|p| Prime::new(p).is_ok() == by_trial(p)));
    assert!(
        [3215031751, 3825123056546413051, u64::MAX - 58].iter().all(|&p| Prime::new(p).is_err())
    );
}

#[test]
fn the_randomised_game_has_a_rational_recurrence() {
    let parse =
        |text: &str| text.split(' ').map(|term| term.parse().unwrap()).collect::<Vec<RBig>>();
    let found =
        over_rationals(Terms::Word(&parse("0 0 1 1 1/2 0 1/4 3/4 7/8 1/2 3/16")), &|| false);
    assert_eq!(found, Ok(Recurrence::new(4, parse("1 -1 1/2 0 -1/2"))));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Runs of zeros make the gaps that cross a word's end.
    #[test]
    fn packed_bits_agree_with_the_general_method(runs in prop::collection::vec(prop_oneof![9 => 0..3usize, 1 => 60..200usize], 0..90)) {
        let word: Vec<u64> = runs.iter().flat_map(|&zeros| std::iter::repeat_n(0, zeros).chain([1])).collect();
        let general = over_prime(Prime::new(2).unwrap(), Terms::Word(&word), &|| false).unwrap();
        prop_assert!(obeys(&word, 2, general.complexity, &general.polynomial));
        let packed = over_bits(Terms::Word(&word.iter().map(|&bit| bit == 1).collect::<Vec<_>>()), &|| false).unwrap();
        prop_assert_eq!(packed.complexity, general.complexity);
        prop_assert!(packed.polynomial.into_iter().map(u64::from).eq(general.polynomial));
    }

    #[test]
    fn rationals_agree_with_a_large_prime(terms in prop::collection::vec((-3..4i8, 1..4u8), 0..24)) {
        let prime = Prime::new((1 << 63) - 25).unwrap();
        let residues = |numbers: &[RBig]| numbers.iter().map(|x| prime.residue(x).unwrap()).collect::<Vec<_>>();
        let word: Vec<_> = terms.iter().map(|&(a, b)| RBig::from_parts(a.into(), b.into())).collect();
        let exact = over_rationals(Terms::Word(&word), &|| false).unwrap();
        let modular = over_prime(prime, Terms::Word(&residues(&word)), &|| false).unwrap();
        prop_assert!(obeys(&residues(&word), prime.get(), modular.complexity, &modular.polynomial));
        prop_assert_eq!(modular, Recurrence::new(exact.complexity, residues(&exact.polynomial)));
    }
}

#[test]
fn each_field_stops_when_it_is_asked_to() {
    let cancelled = Some(super::ComplexityError::Cancelled);
    assert_eq!(over_bits(Terms::Word(&[true, false]), &|| true).err(), cancelled);
    assert_eq!(over_prime(Prime::new(3).unwrap(), Terms::Word(&[1]), &|| true).err(), cancelled);
    assert_eq!(over_rationals(Terms::Word(&[1.into()]), &|| true).err(), cancelled);
}
