//! Misere quotients, against published figures and against the whole game tree.

use dashu_int::UBig;
use fastrand::Rng;
use sprague_core::plain::Sums;
use sprague_core::{Convention, Game, Measure, Periodicity, Player, Question, Rules, Silent};
use sprague_grundy::quotient::{Obstacle, Quotient};
use sprague_grundy::{Play, Solver};

fn search(rules: &str, last: Option<u32>, limit: u64) -> Quotient {
    Quotient::search(&rules.parse().unwrap(), last, limit, &Silent).unwrap()
}

fn misere(rules: &Rules) -> Question {
    Question::new(rules.clone()).with_convention(Convention::Misere).with_measure(Measure::Outcome)
}

fn play(rules: &Rules, heaps: &[UBig], most_moves: usize) -> Play {
    Solver::default().play(&misere(rules), heaps, most_moves, &Silent).unwrap()
}

/// An octal game of up to three digits, or a subtraction game.
fn random_rules(rng: &mut Rng) -> Rules {
    let text = match rng.u8(..4) {
        0 => format!("{},{},{}", rng.u8(1..4), rng.u8(4..7), rng.u8(7..12)),
        1 => format!("4.{}", rng.u8(1..8)),
        _ => format!("0.{}{}{}", rng.u8(..8), rng.u8(1..8), rng.u8(..8)),
    };
    text.parse().unwrap()
}

/// The figures are those of Aaron Siegel's `MisereSolver`: a heap, the order and the losing classes.
#[test]
fn the_sizes_and_periods_are_the_published_ones() {
    for (rules, last, cycle, sizes) in [
        ("nim", Some(16), None, "1:2/1 2:6/2 4:10/2 8:18/2 16:34/2"),
        ("2,5,7", None, Some((0, 22)), ":6/2"),
        ("0.75", None, Some((8, 2)), "2:6/2 5:8/2"),
        ("0.123", None, Some((5, 5)), "3:6/2 8:12/3 9:20/5"),
        ("0.77", None, Some((71, 12)), "2:6/2 5:12/3 9:18/6 12:24/8 25:32/9 27:40/9"),
        (
            "0.15",
            None,
            Some((66, 10)),
            "6:6/2 14:8/2 18:16/4 20:20/5 23:30/8 27:36/9 29:40/11 30:42/12",
        ),
        ("0.644", Some(70), None, "27:76/7 62:108/7"),
        ("0.07", Some(27), None, "2:2/1 4:6/2 10:12/3 14:24/5 25:144/23 27:176/28"),
    ] {
        let quotient = search(rules, last, Quotient::USUAL_LIMIT);
        let found = quotient.partial_quotients().iter();
        let found: Vec<_> =
            found.map(|size| format!("{}:{}/{}", size.heap, size.order, size.losing)).collect();
        assert!(found.join(" ").ends_with(sizes), "{rules}: {found:?}");
        let cycle = cycle.map(|(preperiod, period)| Periodicity { preperiod, period });
        assert_eq!((quotient.periodicity(), quotient.obstacle()), (cycle, None), "{rules}");
    }
}

#[test]
fn the_presentation_of_0_75_is_the_published_one() {
    let quotient = search("0.75", None, Quotient::USUAL_LIMIT);
    let presentation = quotient.presentation();
    let relations: Vec<_> = presentation.relations.iter().map(|sides| sides.join("=")).collect();
    assert_eq!(relations, ["a^2=1", "b^3=b", "bc=ab", "c^2=b^2"]);
    let word = |class| presentation.words[usize::from(class)].as_str();
    assert_eq!(quotient.losing().map(word).collect::<Vec<_>>(), ["a", "b^2"]);
    let heaps: Vec<_> = (0..12).map(|heap| word(quotient.class(heap).unwrap())).collect();
    assert_eq!(heaps.join(" "), "1 a b a b c b c b ab^2 b ab^2");
}

#[test]
fn a_search_that_stops_keeps_its_last_partial_quotient() {
    for (rules, limit, reached) in [("0.31011", 3_000_000, 4), ("0.3122", 10_000_000, 6)] {
        let stopped = search(rules, None, limit);
        assert_eq!((stopped.obstacle(), stopped.last_heap()), (Some(Obstacle::Steps), reached));
        assert_eq!(stopped.presentation(), search(rules, Some(reached), limit).presentation());
        assert_eq!((stopped.periodicity(), stopped.class(u64::from(reached) + 1)), (None, None));
    }
}

#[test]
fn classes_give_the_outcomes_of_the_game_tree() {
    let (mut rng, mut periodic, mut wild) = (Rng::with_seed(28), 0, 0);
    for _ in 0..60 {
        let rules = random_rules(&mut rng);
        let quotient = Quotient::search(&rules, Some(200), 1_000_000, &Silent).unwrap();
        periodic += usize::from(quotient.periodicity().is_some());
        // A tame game has two losing classes at most.
        wild += usize::from(quotient.losing().count() > 2);
        let (mut tree, largest) = (Sums::misere(&rules), u64::from(quotient.last_heap().min(22)));
        for _ in 0..30 {
            let mut heaps: Vec<u64> = (0..rng.u8(..6)).map(|_| rng.u64(..=largest)).collect();
            while heaps.iter().sum::<u64>() > 24 {
                heaps.pop();
            }
            let class = quotient.product(heaps.iter().map(|&heap| quotient.class(heap).unwrap()));
            assert_eq!(quotient.loses(class), tree.value(&heaps) == 0, "{rules} {heaps:?}");
        }
    }
    assert!(periodic >= 20 && wild >= 10, "{periodic} periodic, {wild} wild");
}

/// The options of `heap` for which `wins` holds, in ascending order.
fn options_where(rules: &Rules, heap: u64, mut wins: impl FnMut(&[u64]) -> bool) -> Vec<Vec<u64>> {
    let mut options = Vec::new();
    rules.options(&heap, |parts| options.extend(wins(parts).then(|| parts.to_vec())));
    options.sort_unstable();
    options.dedup();
    options
}

/// The listed moves of the first heap.
fn first_moves(play: &Play) -> Vec<Vec<u64>> {
    let moves = play.moves.iter().filter(|winning| winning.part == 0);
    moves.map(|winning| winning.to.iter().map(|part| part.try_into().unwrap()).collect()).collect()
}

#[test]
fn play_lists_the_moves_that_win_in_the_game_tree() {
    let (mut rng, mut moves) = (Rng::with_seed(29), 0);
    for _ in 0..40 {
        let rules = random_rules(&mut rng);
        let (mut tree, heaps) = (Sums::misere(&rules), [rng.u64(..14), rng.u64(..8), rng.u64(..5)]);
        let played = play(&rules, &heaps.map(UBig::from), 1000);
        assert_eq!(played.winner, Player::winner(tree.value(&heaps) != 0), "{rules} {heaps:?}");
        let wins = |parts: &[u64]| tree.value(&[parts, &heaps[1..]].concat()) == 0;
        assert_eq!(
            first_moves(&played),
            options_where(&rules, heaps[0], wins),
            "{rules} {heaps:?}"
        );
        moves += played.moves.len();
    }
    assert!(moves >= 40, "{moves}");
}

/// No search of positions reaches these sums, so each answer comes from a period.
#[test]
fn far_heaps_have_all_their_winning_moves() {
    let (mut rng, mut splits) = (Rng::with_seed(30), 0);
    for text in ["0.77", "0.123", "0.15", "0.75", "4.3", "2,5,7"] {
        let (rules, quotient) = (text.parse().unwrap(), search(text, None, Quotient::USUAL_LIMIT));
        for _ in 0..15 {
            let heaps =
                [rng.u64(100..900), rng.u64(..900), rng.u64(..30), 1_000_000 + rng.u64(..99)];
            let loses = |heaps: &[u64]| {
                quotient.loses(
                    quotient.product(heaps.iter().map(|&heap| quotient.class(heap).unwrap())),
                )
            };
            let played = play(&rules, &heaps.map(UBig::from), 2000);
            assert_eq!(played.winner, Player::winner(!loses(&heaps)), "{text} {heaps:?}");
            let winning =
                options_where(&rules, heaps[0], |parts| loses(&[parts, &heaps[1..]].concat()));
            assert_eq!(first_moves(&played), winning, "{text} {heaps:?}");
            splits += winning.iter().filter(|parts| parts.len() == 2 && parts[0] > 100).count();
        }
    }
    assert!(splits >= 100, "{splits}");
}

#[test]
fn a_move_in_a_huge_sum_leaves_one_that_loses() {
    let (kayles, huge) = ("0.77".parse().unwrap(), UBig::from(10u8).pow(60));
    let mut truncated = 0;
    for other in 95..101u8 {
        let heaps = [huge.clone(), other.into()];
        let played = play(&kayles, &heaps, 12);
        truncated += usize::from(played.truncated);
        for winning in played.moves {
            let left = winning.to.iter().map(|part| UBig::try_from(part.clone()).unwrap());
            let left: Vec<_> = left.chain([heaps[1 - winning.part].clone()]).collect();
            assert_eq!(play(&kayles, &left, 1).winner, Player::Second);
        }
    }
    assert!(truncated > 0);
    let published = [204u16, 309, 413, 518, 608].map(UBig::from);
    assert_eq!(play(&"0.123".parse().unwrap(), &published, 1).winner, Player::First);
}

#[test]
fn single_heaps_of_any_size_have_their_outcomes() {
    for text in ["0.77", "0.15", "0.75"] {
        let (rules, quotient) = (text.parse().unwrap(), search(text, None, Quotient::USUAL_LIMIT));
        let far = 10u128.pow(18);
        let sequence = Solver::default().sequence(&misere(&rules), 0..=far + 99, &Silent).unwrap();
        let mut tree = Sums::misere(&rules);
        for heap in 0..=20 {
            assert_eq!(sequence.value(heap.into()), tree.value(&[heap]).min(1), "{text} {heap}");
        }
        for heap in (0..300).chain(far..far + 99) {
            let loses = quotient.loses(quotient.class(heap as u64).unwrap());
            assert_eq!(sequence.value(heap) == 0, loses, "{text} {heap}");
        }
    }
}
