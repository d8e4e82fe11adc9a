//! Each step of the argument against brute force, on random spellings that no game has.

use fastrand::Rng;
use sprague_core::{Convention, Measure, Silent};

use super::passages::{Block, Passage};
use super::*;

fn budget() -> Budget<'static> {
    Budget::new(1 << 24, &Silent)
}

fn nim() -> Rule {
    Rule::new(Measure::Nim, &Convention::Normal).unwrap()
}

fn linear(coefficients: &[i128]) -> Linear {
    let terms = coefficients.iter().enumerate().map(|(place, &x)| &Linear::unit(place) * &x.into());
    terms.fold(Linear::from(0), |sum, term| &sum + &term)
}

/// `values` are 1, k and the rounds.
fn at(number: &Linear, values: &[i128]) -> i128 {
    let coefficients = [number.constant()].into_iter().chain(number.slopes());
    coefficients.zip(values).map(|(x, value)| i128::try_from(x).unwrap() * value).sum()
}

fn word(rng: &mut Rng, longest: usize) -> String {
    (0..rng.usize(1..=longest)).map(|_| rng.digit(2)).collect()
}

/// No exponent is negative.
fn parts(rng: &mut Rng, variables: usize, depth: usize) -> Vec<Part> {
    let part = |_| {
        let mut times: Vec<_> = (0..variables).map(|_| rng.i128(0..2)).collect();
        times[0] += 1;
        if depth > 0 && rng.bool() {
            Part::Rounds(times, parts(rng, variables + 1, depth - 1))
        } else {
            Part::Word(word(rng, 3), times)
        }
    };
    (0..2).map(part).collect()
}

/// The word and the length of each block.
fn blocks(parts: &[Part], values: &[i128]) -> Vec<(Vec<u32>, i128)> {
    let of_part = |part: &Part| {
        let (Part::Word(_, times) | Part::Rounds(times, _)) = part;
        let times = at(&linear(times), values);
        match part {
            Part::Word(word, _) => vec![(letters(word).unwrap(), times * word.len() as i128)],
            Part::Rounds(_, body) => {
                (0..times).flat_map(|j| blocks(body, &[values, &[j]].concat())).collect()
            }
        }
    };
    parts.iter().flat_map(of_part).collect()
}

fn heaps(parts: &[Part], k: u32) -> Vec<u32> {
    let each = |(word, length): (Vec<u32>, i128)| word.into_iter().cycle().take(length as usize);
    blocks(parts, &[1, k.into()]).into_iter().flat_map(each).collect()
}

#[test]
fn a_comparison_holds_just_from_its_threshold_on() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let gap = linear(&[30, 4, 3, 3].map(|most| rng.i128(-most..=most)));
        let (outer, i) = Region::default().with_round([1.into(), linear(&[2, 1])]);
        let (region, _) = outer.with_round([i.clone(), &i + &linear(&[3, 0, 1])]);
        let holds =
            |k: i128| (1..=k + 2).all(|i| (i..=2 * i + 3).all(|j| at(&gap, &[1, k, i, j]) >= 0));
        if region.is_at_most(&0.into(), &gap) {
            let from = i128::from(region.threshold());
            assert!(holds(from) && holds(from + 9) && (from == 0 || !holds(from - 1)), "{gap:?}");
        } else {
            assert!(!holds(99), "{gap:?}");
        }
    }
}

#[test]
fn lengths_are_those_of_the_heaps() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let spelling = Spelling { preperiod: parts(&mut rng, 2, 2), cycle: parts(&mut rng, 2, 1) };
        let k = rng.u32(0..9);
        let counted =
            [&spelling.preperiod, &spelling.cycle].map(|parts| heaps(parts, k).len().into());
        assert_eq!(lengths(&spelling, k.into()), counted);
    }
}

#[test]
fn passages_check_each_block_once_and_in_its_place() {
    let (mut rng, budget, mut nested) = (Rng::with_seed(3), budget(), 0);
    for _ in 0..60 {
        let (parts, margin, region) = (parts(&mut rng, 2, 2), rng.u64(1..4), Region::default());
        let Ok(passages) = Passages::new(&region, margin, &budget).with(&parts, Role::Checked)
        else {
            continue;
        };
        let k = i128::from(region.threshold()) + rng.i128(0..3);
        let (mut whole, mut checked) = (blocks(&parts, &[1, k]), Vec::new());
        for Passage { region, blocks } in passages.into_list() {
            let members = region.rounds.iter().fold(vec![vec![1, k]], |members, [first, last]| {
                let longer = |values: &Vec<i128>| -> Vec<_> {
                    (at(first, values)..=at(last, values))
                        .map(|j| [&values[..], &[j]].concat())
                        .collect()
                };
                members.iter().flat_map(longer).collect()
            });
            nested += usize::from(region.rounds.len() == 2);
            for values in members {
                let seen = |block: &Block| (block.word.clone(), at(&block.length, &values));
                let passage: Vec<_> = blocks.iter().map(seen).collect();
                assert!(whole.windows(passage.len()).any(|place| place == passage), "{parts:?}");
                checked.extend(blocks.iter().filter(|block| block.role == Role::Checked).map(seen));
            }
        }
        whole.sort();
        checked.sort();
        assert_eq!(checked, whole, "{parts:?}");
    }
    assert!(nested > 10, "{nested}");
}

/// The same heaps, with the last round of each drift and the first letters of each word written apart.
fn respelled(parts: &[Part]) -> Vec<Part> {
    fn in_round(parts: &[Part], [constant, slope]: [i128; 2]) -> Vec<Part> {
        let of_word = |part: &Part| match part {
            Part::Word(word, x) => {
                Part::Word(word.clone(), vec![x[0] + x[2] * constant, x[1] + x[2] * slope])
            }
            Part::Rounds(..) => unreachable!("drifts are not nested here"),
        };
        parts.iter().map(of_word).collect()
    }
    let apart = |part: &Part| match part.clone() {
        Part::Word(word, x) => {
            let letters = word.chars().map(|letter| Part::Word(letter.into(), vec![1]));
            letters.chain([Part::Word(word.clone(), vec![x[0] - 1, x[1]])]).collect()
        }
        Part::Rounds(x, body) => [
            vec![Part::Rounds(vec![x[0] - 1, x[1]], body.clone())],
            in_round(&body, [x[0] - 1, x[1]]),
        ]
        .concat(),
    };
    parts.iter().flat_map(apart).collect()
}

#[test]
fn a_cycle_that_passes_as_primitive_is_no_power() {
    let (mut rng, mut passed) = (Rng::with_seed(4), 0);
    for _ in 0..300 {
        let once = parts(&mut rng, 2, 1);
        for cycle in [[&once[..], &respelled(&once)].concat(), once] {
            let (region, budget) = (Region::default(), budget());
            if primitive::check(&cycle, Passages::new(&region, 2, &budget), &budget).is_ok() {
                for k in (region.threshold()..).take(3) {
                    let heaps = heaps(&cycle, k);
                    let repeats =
                        |p| heaps.len().is_multiple_of(p) && heaps[p..] == heaps[..heaps.len() - p];
                    assert!(!(1..heaps.len()).any(repeats), "{cycle:?} at {k}");
                }
                passed += 1;
            }
        }
    }
    assert!(passed > 150, "{passed}");
}

#[test]
fn an_overlap_is_checked_in_every_phase_and_to_its_end() {
    let (mut rng, mut passed) = (Rng::with_seed(5), 0);
    for _ in 0..4000 {
        // The one move reaches from the second block into the first, some way after its start.
        let before = letters(&word(&mut rng, 7)).unwrap();
        let (skipped, length) = (linear(&[rng.i128(0..3), rng.i128(0..4)]), linear(&[20, 1]));
        let answers =
            before.iter().cycle().skip(at(&skipped, &[1]) as usize).map(|value| 1 - value);
        let after: Vec<_> = answers.take(rng.usize(1..8)).collect();
        let holds = |k| {
            let options = before.iter().cycle().skip(at(&skipped, &[1, k]) as usize);
            options.zip(after.iter().cycle()).take(60).all(|(option, value)| option + value == 1)
        };
        let s = &length + &length;
        let blocks = vec![
            Block { word: before.clone(), length: &skipped + &s, role: Role::Context },
            Block { word: after.clone(), length, role: Role::Checked },
        ];
        let passage = Passage { region: Region::default(), blocks };
        let is_passed =
            recurrence::check(&passage, std::slice::from_ref(&s), &s, nim(), &budget()).is_ok();
        assert_eq!(is_passed, (0..8).all(holds), "{before:?} {after:?} {skipped:?}");
        passed += usize::from(is_passed);
    }
    assert!(passed > 400, "{passed}");
}

#[test]
fn a_small_member_is_compared_for_a_window_past_its_period() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..300 {
        let mut moves = vec![rng.u64(1..4), rng.u64(4..8), rng.u64(8..14)];
        moves.drain(..rng.usize(0..3));
        let mut player = Player::new(&moves, nim());
        let digit = |heap| player.play_to(heap, &budget()).unwrap().to_string();
        let truth: String = (1..=99).map(digit).collect();
        let (q, p) = (rng.usize(0..9), rng.usize(0..25));
        let [preperiod, cycle] = [&truth[..q], &truth[q..q + p]];
        let is_true = (preperiod.to_owned() + &cycle.repeat(99)).starts_with(&truth);
        let [preperiod, cycle] =
            [preperiod, cycle].map(|word| vec![Part::Word(word.into(), vec![1])]);
        let spelling = Spelling { preperiod, cycle };
        assert_eq!(
            spells_member(&spelling, 0, &moves, nim(), &budget()),
            Ok(is_true),
            "{spelling:?}"
        );
    }
}
