//! Winning moves and expansions, against the whole game tree.

use std::collections::{BTreeSet, HashMap};

use dashu_int::UBig;
use proptest::prelude::*;
use sprague_core::plain::{self, Sums};
use sprague_core::{Convention, Game, Measure, Player, Question, Rules, Silent, SubtractionSet};
use sprague_grundy::{Play, Solver};

use crate::own_games::{codes, split_games, take_games};
use crate::rulesets::{all_but_games, division_games, infinite_sets, octal_games, question};
use crate::strategies::{questions, seeded, sets};

fn play(question: &Question, heaps: &[u64], most: usize) -> Play {
    let heaps: Vec<_> = heaps.iter().map(|&heap| heap.into()).collect();
    Solver::default().play(question, &heaps, most, &Silent).unwrap()
}

/// Checks that `play` lists exactly the legal moves to a sum that `is_lost`, each once.
fn check_moves(
    question: &Question,
    heaps: &[u64],
    mut is_lost: impl FnMut(&[u64]) -> bool,
) -> Result<(), TestCaseError> {
    let mut expected = BTreeSet::new();
    for (index, heap) in heaps.iter().enumerate() {
        question.rules.options(heap, |parts| {
            if is_lost(&[&heaps[..index], parts, &heaps[index + 1..]].concat()) {
                expected.insert((*heap, parts.to_vec()));
            }
        });
    }
    let found = play(question, heaps, 10_000);
    let small = |one: &sprague_grundy::Move| {
        (
            u64::try_from(&one.heap).unwrap(),
            one.to.iter().map(|part| u64::try_from(part).unwrap()).collect::<Vec<_>>(),
        )
    };
    let mut listed: Vec<_> = found.moves.iter().map(small).collect();
    listed.sort();
    prop_assert_eq!((found.winner, found.truncated), (Player::winner(!is_lost(heaps)), false));
    prop_assert_eq!(listed, Vec::from_iter(expected));
    let capped = play(question, heaps, 2);
    prop_assert_eq!(
        (&capped.moves[..], capped.truncated),
        (&found.moves[..found.moves.len().min(2)], found.moves.len() > 2)
    );
    Ok(())
}

fn any_game() -> impl Strategy<Value = String> {
    let finite = sets(1..9u64, 1..=4).prop_map(|set| set.to_string());
    prop_oneof![
        finite,
        infinite_sets(),
        all_but_games(),
        division_games(),
        octal_games(),
        octal_games()
    ]
}

/// Those games too whose values the plain solver finds for small heaps only.
fn any_small_game() -> impl Strategy<Value = String> {
    prop_oneof![5 => any_game(), 1 => take_games(), 1 => split_games(), 2 => codes(), 1 => Just("nim".to_owned())]
}

/// Heaps of different games as one game, in which heap n of game i is 100i + n.
struct Mixed(Vec<Rules>);

impl Mixed {
    /// The value of a sum from its whole game tree, with the values that are `known`.
    fn value(&self, sum: &[u64], misere: bool, known: &mut HashMap<Vec<u64>, u64>) -> u64 {
        let mut sum = sum.to_vec();
        sum.sort_unstable();
        if !known.contains_key(&sum) {
            let mut reached = BTreeSet::new();
            for (place, heap) in sum.iter().enumerate() {
                self.options(heap, |left| {
                    reached.insert(self.value(
                        &[&sum[..place], left, &sum[place + 1..]].concat(),
                        misere,
                        known,
                    ));
                });
            }
            let mex =
                (0..).zip(&reached).take_while(|(least, value)| least == *value).count() as u64;
            known.insert(sum.clone(), if reached.is_empty() { misere.into() } else { mex });
        }
        known[&sum]
    }
}

impl Game for Mixed {
    type Position = u64;

    fn options(&self, position: &u64, mut visit: impl FnMut(&[u64])) {
        let (game, heap) = (position / 100, position % 100);
        self.0[game as usize].options(&heap, |parts| {
            visit(&parts.iter().map(|part| 100 * game + part).collect::<Vec<_>>());
        });
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn small_sums_under_both_conventions(rules in any_small_game(), heaps in prop::collection::vec(1..8u64, 1..4), misere: bool) {
        let question = question(&rules).with_convention(if misere { Convention::Misere } else { Convention::Normal });
        let mut sums = if misere { Sums::misere(&question.rules) } else { Sums::normal(&question.rules) };
        check_moves(&question, &heaps, |sum| sums.value(sum) == 0)?;
    }

    #[test]
    fn sums_of_different_games(parts in prop::collection::vec((any_small_game(), 1..8u64), 2..4), misere: bool) {
        let parts: Vec<_> = parts.iter().map(|(rules, heap)| (question(rules).rules, *heap)).collect();
        let mixed = Mixed(parts.iter().map(|part| part.0.clone()).collect());
        let start: Vec<_> = (0..).zip(&parts).map(|(game, part)| 100 * game + part.1).collect();
        let known = &mut HashMap::new();
        let mut expected = BTreeSet::new();
        for place in (0..parts.len()).filter(|&place| !parts[..place].contains(&parts[place])) {
            mixed.options(&start[place], |left| {
                if mixed.value(&[&start[..place], left, &start[place + 1..]].concat(), misere, known) == 0 {
                    expected.insert((place, left.iter().map(|part| (part % 100).into()).collect::<Vec<_>>()));
                }
            });
        }
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let parts: Vec<_> = parts.into_iter().map(|(rules, heap)| (rules, heap.into())).collect();
        let found = Solver::default().play_sum(&parts, &convention, 10_000, &Silent).unwrap();
        let mut listed: Vec<_> = found.moves.into_iter().map(|one| (one.part, one.to)).collect();
        listed.sort();
        prop_assert_eq!((found.winner, listed), (Player::winner(mixed.value(&start, misere, known) != 0), Vec::from_iter(expected)));
    }

    #[test]
    fn genera_are_misere_values_beside_nim_heaps_of_two(rules in any_small_game(), heap in 1..9u64) {
        let question = question(&rules);
        let genus = Solver::default().genera(&question, heap.into()..=heap.into(), &Silent).unwrap().remove(0);
        let mixed = Mixed(vec![question.rules.clone(), "nim".parse().unwrap()]);
        let (known, mut exponents) = (&mut HashMap::new(), genus.exponents);
        exponents.extend_from_within(exponents.len() - 2..);
        for (twos, exponent) in exponents.into_iter().enumerate() {
            prop_assert_eq!(mixed.value(&[vec![heap], vec![102; twos]].concat(), true, known), u64::from(exponent));
        }
        prop_assert_eq!(genus.value, Sums::normal(&question.rules).value(&[heap]));
    }

    #[test]
    fn sums_past_the_first_periods(rules in any_game(), heaps in prop::collection::vec(1..350u64, 1..4)) {
        let question = question(&rules);
        let values = plain::values(&question, 350).unwrap();
        check_moves(&question, &heaps, |sum| sum.iter().fold(0, |xor, &heap| xor ^ values[heap as usize]) == 0)?;
    }

    #[test]
    fn one_heap_under_every_convention(question in questions(sets(1..12u64, 1..=4)), heap in 0..30u64) {
        let question = question.with_measure(Measure::Outcome);
        let outcomes = plain::values(&question, 30).unwrap();
        let found = play(&question, &[heap], 100);
        prop_assert_eq!(found.winner, Player::winner(outcomes[heap as usize] == 1));
        if question.convention != Convention::Misere {
            prop_assert_eq!(found.moves.is_empty(), found.winner == Player::Second);
        }
        for left in found.moves.iter().map(|one| i64::try_from(&one.to[0]).unwrap()) {
            let is_lost = match &question.convention {
                Convention::Seed(seed) if left < 0 => !seed.wins()[seed.wins().len() - left.unsigned_abs() as usize],
                _ => outcomes[left as usize] == 0,
            };
            prop_assert!(is_lost);
        }
    }

    #[test]
    fn expansions_hold_the_moves_that_change_nothing(set in sets(1..20u64, 1..=4)) {
        let mut solver = Solver::default();
        let expansion = solver.expansion(&set, &Silent).unwrap().unwrap();
        let values = plain::values(&Question::new(set.clone()), 1200).unwrap();
        let harmless = |s: u64| (0..800).all(|n| values[n] != values[n + s as usize]);
        prop_assert!((1..400).all(|s| expansion.contains(s) == harmless(s)));
        let (from, period) = (expansion.from, expansion.period);
        prop_assert!(from == 1 || harmless(from - 1) != harmless(from - 1 + period));
        let is_new = |&s: &u64| harmless(s) && set.moves().iter().all(|&own| own > s || (s - own) % period != 0);
        prop_assert_eq!(expansion.first_new, (1..400).find(is_new));
        if let Some(new) = expansion.first_new {
            let larger = SubtractionSet::new([set.moves(), &[new]].concat()).unwrap();
            prop_assert_eq!(&plain::values(&Question::new(larger), 1200).unwrap(), &values);
        }
        let alternates = values[1000..].windows(2).all(|pair| pair[0] + pair[1] == 1);
        prop_assert_eq!(period == 2, alternates);
    }
}

/// A move is replayed on the values of the periods, which the tests above have checked.
#[test]
fn moves_in_huge_heaps_are_legal_and_leave_a_lost_sum() {
    let mut replayed = 0;
    for rules in ["2,4,7", "kayles", "0.45", "allbut:2,3,9", "nim"] {
        let (question, mut solver) = (question(rules), Solver::default());
        for offset in 0..6u8 {
            let heaps = [UBig::from(10u8).pow(100) + offset, 17u8.into()];
            for one in solver.play(&question, &heaps, 40, &Silent).unwrap().moves {
                let mut sum: Vec<_> =
                    one.to.iter().map(|part| UBig::try_from(part.clone()).unwrap()).collect();
                let taken = &one.heap - sum.iter().sum::<UBig>();
                let mut legal = matches!(question.rules, sprague_core::Rules::AllBut(_))
                    && taken > 500u16.into();
                question.rules.options(&600, |parts| {
                    legal |= taken == (600 - parts.iter().sum::<u64>()).into()
                        && parts.len() >= sum.len();
                });
                sum.extend(heaps.iter().filter(|&heap| *heap != one.heap).cloned());
                assert!(legal, "{rules}: {one:?}");
                assert_eq!(
                    solver.play(&question, &sum, 0, &Silent).unwrap().winner,
                    Player::Second
                );
                replayed += 1;
            }
        }
    }
    assert!(replayed > 100);
}
