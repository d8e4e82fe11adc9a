//! Each step of the argument against brute force, on random spellings that no game has.

use dashu_int::IBig;
use fastrand::Rng;
use sprague_core::{Convention, Measure, Silent};

use super::choices::Chooser;
use super::passages::{Block, Passage};
use super::walk::Walker;
use super::*;
use crate::player::Player;

fn budget() -> Budget<'static> {
    Budget::new(1 << 24, &Silent)
}

fn nim() -> Rule {
    Rule::new(Measure::Nim, &Convention::Normal).unwrap()
}

fn region() -> Region {
    Region::near([LARGEST_THRESHOLD, 0, 0])
}

/// The first k that meets the conditions.
fn threshold(region: &Region) -> u32 {
    let conditions = region.conditions();
    (0..1000u32).find(|&k| conditions.iter().all(|x| x.at(&[k.into()]) >= IBig::ZERO)).unwrap()
}

/// The `coefficients` are those of 1, k and the rounds.
fn linear(coefficients: &[i128]) -> Polynomial {
    let rounds = [FREE, FREE + 1].map(Polynomial::variable);
    evaluate(coefficients, &[&Variables::One.values()[..], &rounds].concat()).unwrap()
}

/// `values` are 1, k and the rounds.
fn at(number: &Polynomial, values: &[i128]) -> i128 {
    let point = [&[*values.get(1).unwrap_or(&0), 0, 0], values.get(2..).unwrap_or(&[])].concat();
    number.at(&point.into_iter().map(IBig::from).collect::<Vec<_>>()).try_into().unwrap()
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
fn blocks<'a>(parts: &'a [Part], values: &[i128]) -> Vec<(&'a [u8], i128)> {
    let of_part = |part: &'a Part| {
        let times = at(&linear(part.count()), values);
        match part {
            Part::Word(word, _) => vec![(letters(word).unwrap(), times * word.len() as i128)],
            Part::Rounds(_, body) | Part::Repeat(_, body) => {
                (0..times).flat_map(|j| blocks(body, &[values, &[j]].concat())).collect()
            }
        }
    };
    parts.iter().flat_map(of_part).collect()
}

fn heaps(parts: &[Part], k: u32) -> Vec<u8> {
    let each = |(word, length): (&[u8], i128)| word.repeat(length as usize / word.len());
    blocks(parts, &[1, k.into()]).into_iter().flat_map(each).collect()
}

#[test]
fn a_comparison_holds_just_from_its_threshold_on() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let gap = linear(&[30, 4, 3, 3].map(|most| rng.i128(-most..=most)));
        let (outer, i) = region().with_round([linear(&[1]), linear(&[2, 1])]);
        let (region, _) = outer.with_round([i.clone(), &i + &linear(&[3, 0, 1])]);
        let holds =
            |k: i128| (1..=k + 2).all(|i| (i..=2 * i + 3).all(|j| at(&gap, &[1, k, i, j]) >= 0));
        if region.is_at_most(&linear(&[]), &gap) {
            let from = i128::from(threshold(&region));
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
        let counted: [IBig; 2] =
            [&spelling.preperiod, &spelling.cycle].map(|parts| heaps(parts, k).len().into());
        let lengths = lengths(&spelling, Variables::One).unwrap();
        assert_eq!(lengths.map(|length| length.at(&[k.into()]).unwrap()), counted);
    }
}

#[test]
fn passages_check_each_block_once_and_in_its_place() {
    let (mut rng, budget, mut nested) = (Rng::with_seed(3), budget(), 0);
    for _ in 0..60 {
        let (parts, margin, region) = (
            parts(&mut rng, 2, 2),
            Margin { context: rng.i64(1..3), edge: rng.i64(0..3) },
            region(),
        );
        let Ok(passages) =
            Passages::new(&region, Variables::One, margin, &budget).with(&parts, Role::Checked)
        else {
            continue;
        };
        let k = i128::from(threshold(&region)) + rng.i128(0..3);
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
                let seen = |block| {
                    let Block { word, length, .. }: &Block = block;
                    (word.letters().unwrap(), at(length, &values))
                };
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
            _ => unreachable!("drifts are not nested here"),
        };
        parts.iter().map(of_word).collect()
    }
    let apart = |part: &Part| match part.clone() {
        Part::Word(word, x) => {
            let letters = word.chars().map(|letter| Part::Word(letter.into(), vec![1]));
            letters.chain([Part::Word(word.clone(), vec![x[0] - 1, x[1]])]).collect()
        }
        Part::Rounds(x, body) | Part::Repeat(x, body) => [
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
            let (region, budget) = (region(), budget());
            if primitive::check(
                &cycle,
                Passages::new(&region, Variables::One, Margin { context: 2, edge: 1 }, &budget),
                &budget,
            )
            .is_ok()
            {
                for k in (threshold(&region)..).take(3) {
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
        let before = word(&mut rng, 7).into_bytes();
        let (skipped, length) = (linear(&[rng.i128(0..3), rng.i128(0..4)]), linear(&[20, 1]));
        let answers =
            before.iter().cycle().skip(at(&skipped, &[1]) as usize).map(|digit| digit ^ 1);
        let after: Vec<_> = answers.take(rng.usize(1..8)).collect();
        let holds = |k| {
            let options = before.iter().cycle().skip(at(&skipped, &[1, k]) as usize);
            options.zip(after.iter().cycle()).take(60).all(|(option, value)| option != value)
        };
        let s = &length + &length;
        let blocks = vec![
            Block { word: Word::Letters(&before), length: &skipped + &s, role: Role::Context },
            Block { word: Word::Letters(&after), length, role: Role::Checked },
        ];
        let passage = Passage { region: region(), blocks };
        let is_passed =
            recurrence::check(&passage, std::slice::from_ref(&s), &s, nim(), &budget()).is_ok();
        assert_eq!(is_passed, (0..8).all(holds), "{before:?} {after:?} {skipped:?}");
        passed += usize::from(is_passed);
    }
    assert!(passed > 400, "{passed}");
}

/// Whether the last of some `blocks` obeys the rule of outcomes. `values` are 1, k and the rounds.
fn obeys(blocks: &[Block], moves: &[Polynomial], values: &[i128]) -> bool {
    let heaps = |block: &Block| {
        let word = block.word.letters().unwrap().iter().copied();
        word.cycle().take(at(&block.length, values) as usize).collect::<Vec<_>>()
    };
    let all: Vec<u8> = blocks.iter().flat_map(heaps).collect();
    (all.len() - heaps(&blocks[blocks.len() - 1]).len()..all.len()).all(|heap| {
        let can_win = moves.iter().any(|s| all[heap - at(s, values) as usize] == b'0');
        all[heap] == b'0' + u8::from(can_win)
    })
}

#[test]
fn a_block_that_passes_a_walk_or_all_choices_obeys_the_rule() {
    const WORDS: [&[u8]; 8] = [b"1", b"1", b"0", b"0", b"01", b"10", b"110", b"1111110"];
    let (mut rng, rule) =
        (Rng::with_seed(10), Rule::new(Measure::Outcome, &Convention::Normal).unwrap());
    let (mut by_walk, mut chosen_only, mut refused) = (0, 0, 0);
    for _ in 0..8000 {
        let mut block = |role| {
            // A length is fixed, or grows with k, and may grow or shrink with the round.
            let (slope, change) =
                [(0, 0), (1, 0), (2, 0), (2, -2), (0, 1), (1, -1)][rng.usize(..6)];
            let length = linear(&[rng.i128(0..9), slope, change]);
            Block { word: Word::Letters(WORDS[rng.usize(..8)]), length, role }
        };
        let mut blocks: Vec<_> = (0..6).map(|_| block(Role::Context)).collect();
        blocks.push(block(Role::Checked));
        blocks[0].length = linear(&[20, 4]);
        let moves: Vec<_> =
            (0..rng.usize(1..4)).map(|_| linear(&[rng.i128(1..=20), rng.i128(0..=4)])).collect();
        let passage = || Passage {
            region: region().with_round([linear(&[0]), linear(&[0, 1])]).0,
            blocks: blocks.clone(),
        };
        let (walk, choice, budget) = (passage(), passage(), budget());
        let mut walker = Walker::new(&walk, &moves, rule).unwrap();
        let hints = vec![rng.usize(..3); moves.len()];
        let is_walked = walker.passes(6, &mut hints.clone(), &budget).unwrap();
        let hints = &mut vec![rng.usize(..=6); moves.len()];
        let is_chosen = Chooser::new(&choice, &moves, rule, &budget).check(6, hints).is_ok();
        for (passed, passage) in [(is_walked, &walk), (is_chosen, &choice)] {
            let from = if passed { i128::from(threshold(&passage.region)) } else { continue };
            for k in [from, from + 1, from + 8] {
                assert!(
                    (0..=k).all(|j| obeys(&blocks, &moves, &[1, k, j])),
                    "{moves:?} {blocks:?}"
                );
            }
        }
        by_walk += usize::from(is_walked);
        chosen_only += usize::from(is_chosen && !is_walked);
        refused += usize::from(!is_chosen);
    }
    assert!(
        by_walk > 100 && chosen_only > 200 && refused > 2000,
        "{by_walk} {chosen_only} {refused}"
    );
}

/// Without rounds the cuts keep their order, and the slopes here keep the words in phase.
#[test]
fn a_short_block_passes_a_walk_and_all_choices_exactly_if_it_obeys_the_rule() {
    let (mut rng, rule) =
        (Rng::with_seed(13), Rule::new(Measure::Outcome, &Convention::Normal).unwrap());
    let mut passed = 0;
    for _ in 0..600 {
        let words: Vec<_> = (0..7).map(|_| word(&mut rng, 3)).collect();
        let mut lengths =
            [0; 7].map(|_| linear(&[rng.i128(0..6), 6 * i128::from(rng.u8(..4) == 0)]));
        lengths[0] = linear(&[30, 12]);
        let mut blocks: Vec<_> = (words.iter().zip(lengths))
            .map(|(word, length)| Block {
                word: Word::Letters(word.as_bytes()),
                length,
                role: Role::Context,
            })
            .collect();
        let moves: Vec<_> =
            (0..rng.usize(1..4)).map(|_| linear(&[rng.i128(1..20), 6 * rng.i128(0..2)])).collect();
        // The last block gets its true values one by one, and then perhaps a wrong one.
        let mut last = Vec::new();
        let with = |last: &[u8], blocks: &[Block]| {
            let block = Block {
                word: Word::Letters(last),
                length: linear(&[last.len() as i128]),
                role: Role::Checked,
            };
            obeys(&[blocks, &[block]].concat(), &moves, &[1, 20])
        };
        for place in 0..rng.usize(1..12) {
            last.push(b'0');
            last[place] += u8::from(!with(&last, &blocks));
        }
        let (is_true, place) = (rng.bool(), rng.usize(..last.len()));
        last[place] ^= u8::from(!is_true);
        blocks.push(Block {
            word: Word::Letters(&last),
            length: linear(&[last.len() as i128]),
            role: Role::Checked,
        });
        let (passage, budget) = (Passage { region: region(), blocks }, budget());
        let hints = || vec![0; moves.len()];
        let mut walker = Walker::new(&passage, &moves, rule).unwrap();
        assert_eq!(
            walker.passes(7, &mut hints(), &budget),
            Ok(is_true),
            "{moves:?} {:?}",
            passage.blocks
        );
        let chosen = Chooser::new(&passage, &moves, rule, &budget).check(7, &mut hints());
        assert_eq!(chosen.is_ok(), is_true, "{moves:?} {:?}", passage.blocks);
        passed += usize::from(is_true);
    }
    assert!((200..400).contains(&passed), "{passed}");
}

#[test]
fn a_word_is_a_power_exactly_if_a_shorter_one_repeats_to_it() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..500 {
        let word = word(&mut rng, 9).repeat(rng.usize(1..4));
        let repeats = |root: usize| word[..root].repeat(word.len() / root) == word;
        assert_eq!(primitive::is_power(&word), (1..word.len()).any(repeats), "{word}");
    }
}

#[test]
fn a_cycle_is_written_out_as_its_heaps() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..50 {
        let (spelling, k) =
            (Spelling { preperiod: Vec::new(), cycle: parts(&mut rng, 2, 2) }, rng.u32(..6));
        let written = member::cycle(&spelling, k, &budget()).unwrap();
        assert_eq!(written.as_bytes(), heaps(&spelling.cycle, k));
    }
}

#[test]
fn a_threshold_is_lowered_down_to_a_cycle_that_is_a_power_or_too_long() {
    // The cycle is a square at k = 3.
    let first_of = |members, zeros: i128| {
        let words = [("0", vec![zeros - 3, 1]), ("1", vec![1]), ("0", vec![zeros]), ("1", vec![1])];
        let cycle = words.map(|(word, times)| Part::Word(word.into(), times)).into();
        let (spelling, budget) = (Spelling { preperiod: Vec::new(), cycle }, budget());
        let first = member::primitive_from(&spelling, members, &budget).unwrap();
        (first, (1 << 24) - budget.left())
    };
    assert_eq!([0..9, 6..9, 0..4, 0..3].map(|members| first_of(members, 5).0), [4, 6, 4, 0]);
    assert!((9_000..11_000).contains(&first_of(7..9, 10_000).1));
    assert_eq!(first_of(0..9, 1 << 30), (9, 1 << 22));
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

#[test]
fn forms_have_a_negative_one_only_if_they_do_at_each_point() {
    let (mut rng, mut found, mut jointly) = (Rng::with_seed(7), 0, 0);
    for _ in 0..1500 {
        let forms: Vec<_> =
            (0..3).map(|_| linear(&[9, 2, 3, 3].map(|most| rng.i128(-most..=most)))).collect();
        let (outer, i) = region().with_round([linear(&[1]), linear(&[2, 1])]);
        let (region, _) = outer.with_round([linear(&[0]), i]);
        if region.has_negative(forms.clone()) {
            let from = i128::from(threshold(&region));
            for (k, i) in [from, from + 1, from + 7]
                .into_iter()
                .flat_map(|k| (1..=k + 2).map(move |i| (k, i)))
            {
                assert!(
                    (0..=i).all(|j| forms.iter().any(|form| at(form, &[1, k, i, j]) < 0)),
                    "{forms:?}"
                );
            }
            found += 1;
            jointly += usize::from(!forms.iter().any(|form| region.is_below(form, &linear(&[]))));
        }
    }
    assert!(found > 500 && jointly > 30, "{found} {jointly}");
}

#[test]
fn a_nested_cycle_that_passes_as_primitive_is_no_power() {
    let (mut rng, mut passed) = (Rng::with_seed(8), 0);
    for _ in 0..40 {
        let once = parts(&mut rng, 2, 2);
        let is_passed = |cycle: &[Part]| {
            let budget = budget();
            primitive::check(
                cycle,
                Passages::new(&region(), Variables::One, Margin { context: 1, edge: 1 }, &budget),
                &budget,
            )
            .is_ok()
        };
        assert!(!is_passed(&[&once[..], &once].concat()), "{once:?}");
        passed += usize::from(depth(&once) == 2 && is_passed(&once));
    }
    assert!(passed > 3, "{passed}");
}

/// The one move s reaches from a repeat of 1^u 0^v into a repeat of 0^x 1^y, some heaps after its
/// start. The exponents and the numbers of repeats are linear in two variables.
#[test]
fn repeats_that_pass_obey_the_rule_wherever_the_conditions_hold() {
    let (mut rng, mut passed, mut refused) = (Rng::with_seed(9), 0, 0);
    let (a, k) = (Polynomial::variable(0), Polynomial::variable(1));
    for _ in 0..600 {
        let [x, y] = [0; 2].map(|_| &(&a * rng.i64(1..3)) + rng.i64(1..3));
        let mut nearly = |form: &Polynomial| form + i64::from(rng.u8(..8) == 0);
        let (u, v, skipped) = (nearly(&x), nearly(&y), nearly(&(&(&x + &y) * &k)));
        let repeat = |word: [(usize, &Polynomial); 2], length: Polynomial, role| {
            let block = |(letter, length): (usize, &Polynomial)| Block {
                word: Word::Letters(&b"01"[letter..=letter]),
                length: length.clone(),
                role,
            };
            Block {
                word: Word::Compound(word.map(block).into(), word[0].1 + word[1].1),
                length,
                role,
            }
        };
        let length = [&a + 1, &(&u + &v) * &k, &(&u + &v) * 2][rng.usize(..3)].clone();
        let s = &(&(&k + 3) * &(&x + &y)) * 2;
        let blocks = vec![
            repeat([(0, &x), (1, &y)], &skipped + &s, Role::Context),
            repeat([(1, &u), (0, &v)], length.clone(), Role::Checked),
        ];
        let passage = Passage { region: Region::near([1000, 777, 0]), blocks };
        if recurrence::check(&passage, std::slice::from_ref(&s), &s, nim(), &budget()).is_err() {
            assert!((&u, &v, skipped.at_zero().is_zero()) != (&x, &y, true));
            refused += 1;
            continue;
        }
        passed += 1;
        for point in (0..36u8).map(|n| [IBig::from(n / 6), IBig::from(n % 6)]) {
            if passage
                .region
                .conditions()
                .iter()
                .all(|condition| condition.at(&point) >= IBig::ZERO)
            {
                let [x, y, u, v, skipped, length] = [&x, &y, &u, &v, &skipped, &length]
                    .map(|form| i64::try_from(form.at(&point)).unwrap());
                assert!(
                    (0..length)
                        .all(|heap| (heap % (u + v) < u) == ((skipped + heap) % (x + y) < x))
                );
            }
        }
    }
    assert!(passed > 300 && refused > 100, "{passed} {refused}");
}

/// The one move reaches from the repeats of 1^a 0^a into those of 0^a 1^a 0^a. They fit for 3a heaps.
#[test]
fn repeats_of_different_lengths_are_compared_for_a_common_period() {
    let a = &Polynomial::variable(0) + 1;
    let repeat = |word: &'static [u8], length: Polynomial, role| {
        let run = |letter| Block { word: Word::Letters(letter), length: a.clone(), role };
        let size = &a * word.len() as i64;
        Block { word: Word::Compound(word.chunks(1).map(run).collect(), size), length, role }
    };
    let s = &a * 12;
    let passes = |runs: i64| {
        let blocks =
            vec![repeat(b"010", s.clone(), Role::Context), repeat(b"10", &a * runs, Role::Checked)];
        let passage = Passage { region: region(), blocks };
        recurrence::check(&passage, std::slice::from_ref(&s), &s, nim(), &budget()).is_ok()
    };
    assert_eq!([2, 3, 4, 12].map(passes), [true, true, false, false]);
}

#[test]
fn the_word_of_a_repeat_may_not_change_with_the_round() {
    let spell = |change: i128| {
        let repeat = Part::Repeat(vec![2], vec![Part::Word("0".into(), vec![1, 0, 0, 0, change])]);
        let (drift, budget) = ([Part::Rounds(vec![9, 1], vec![repeat])], budget());
        let margin = Margin { context: 1, edge: 0 };
        let passages = Passages::new(&region(), Variables::Three, margin, &budget);
        passages.with(&drift, Role::Checked).map(drop)
    };
    assert_eq!(spell(0), Ok(()));
    assert!(spell(1).unwrap_err().to_string().contains("changes its length"));
}
