//! Infinite sets, all-but games, division games and octal games, against the plain solver.

use proptest::prelude::*;
use sprague_core::{Convention, Measure, Question, Rules, Silent, plain};
use sprague_grundy::{Backend, Engine, Settings, SolveError, Solver};

use crate::strategies::{decides, seeded, sets};

pub(crate) fn question(rules: &str) -> Question {
    Question::new(rules.parse::<Rules>().unwrap())
}

pub(crate) fn infinite_sets() -> impl Strategy<Value = String> {
    let names =
        ["squares", "cubes", "primes", "fibonacci", "triangular", "factorials", "fox", "practical"];
    let formula =
        (0..4u8, 1..200u8, 0..70u8).prop_map(|(a, b, c)| format!("moves:{a}k^2+{b}k+{c}"));
    prop_oneof![prop::sample::select(names.to_vec()).prop_map(String::from), formula]
}

pub(crate) fn all_but_games() -> impl Strategy<Value = String> {
    sets(prop_oneof![1..6u64, 1..25u64], 1..=5).prop_map(|set| format!("allbut:{set}"))
}

pub(crate) fn division_games() -> impl Strategy<Value = String> {
    let rounding = prop::sample::select(&["subdiv", "mark", "imark"]);
    let boundary = prop::sample::select(&["wall", "clamp"]);
    (rounding, sets(prop_oneof![1..2u64, 1..9u64], 1..=3), sets(2..7u64, 1..=2), boundary).prop_map(
        |(name, subtractions, divisors, boundary)| {
            // One game in eight only divides.
            let subtractions =
                if subtractions.largest() == 8 { String::new() } else { subtractions.to_string() };
            format!("{name}:{subtractions}/{divisors}:{boundary}")
        },
    )
}

pub(crate) fn octal_games() -> impl Strategy<Value = String> {
    prop_oneof![12 => "[004]\\.[0-7]{0,3}[1-7]", 2 => "0\\.[0-3]{0,5}[1-3]", 1 => "grundy|4\\.0"]
}

/// The games under both measures, and under misere play unless that needs a search.
pub(crate) fn questions(rules: impl Strategy<Value = String>) -> impl Strategy<Value = Question> {
    (rules, 0..3, 0..3).prop_map(|(rules, measure, convention)| {
        let question = question(&rules).with_measure(if measure == 0 {
            Measure::Outcome
        } else {
            Measure::Nim
        });
        let misere = convention == 0 && !question.rules.splits();
        question.with_convention(if misere { Convention::Misere } else { Convention::Normal })
    })
}

fn values(question: &Question, settings: Settings, (first, last): (u128, u128)) -> Vec<u64> {
    Solver::new(settings)
        .sequence(question, first..=last, &Silent)
        .unwrap()
        .values(first..=last)
        .collect()
}

/// Checks every back end's values, and that a proved period holds and is the least. It returns
/// whether a period was proved.
pub(crate) fn check_with_period(
    question: &Question,
    limit: u128,
    heaps: usize,
) -> Result<bool, TestCaseError> {
    let expected = plain::values(question, heaps).unwrap();
    for backend in Backend::available() {
        let settings = Settings::default().with_backend(backend);
        prop_assert_eq!(
            &values(question, settings, (0, heaps as u128 - 1)),
            &expected,
            "{}",
            backend
        );
    }
    let mut solver = Solver::new(Settings::default().with_limit(limit));
    let Some(cycle) = solver.period(question, &Silent).unwrap().proved() else { return Ok(false) };
    let saltus = solver.sequence(question, 0..=0, &Silent).unwrap().saltus();
    let holds = |from: usize, p: usize, rise: u64| {
        (from..heaps - p).all(|n| expected[n + p] == expected[n] + rise)
    };
    let (q, p) = (cycle.preperiod as usize, cycle.period as usize);
    prop_assert!(holds(q, p, saltus) && (q == 0 || !holds(q - 1, p, saltus)));
    prop_assert!((1..p).all(|less| !holds(q, less, saltus * less as u64 / p as u64)));
    Ok(true)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn infinite_sets_by_every_engine(question in questions(infinite_sets()), heaps in prop_oneof![1..130usize, 500..2600usize]) {
        let expected = plain::values(&question, heaps).unwrap();
        for engine in [Engine::Auto, Engine::Sieve, Engine::Convolution] {
            prop_assert_eq!(&values(&question, Settings::default().with_engine(engine), (0, heaps as u128 - 1)), &expected);
        }
    }

    #[test]
    fn misere_heaps_of_games_that_split(rules in octal_games(), outcomes: bool) {
        let measure = if outcomes { Measure::Outcome } else { Measure::Nim };
        let question = question(&rules).with_convention(Convention::Misere).with_measure(measure);
        prop_assert_eq!(values(&question, Settings::default(), (0, 12)), plain::values(&question, 13).unwrap());
    }
}

#[test]
fn all_but_games_and_their_periods() {
    decides((120, 90), questions(all_but_games()), |game| check_with_period(&game, 400, 900));
}

#[test]
fn octal_games_and_their_periods() {
    decides((120, 30), questions(octal_games()), |game| check_with_period(&game, 400, 900));
}

#[test]
fn division_games_near_and_far() {
    decides((120, 50), (questions(division_games()), 9_000..20_000usize), |(question, far)| {
        let first = question.rules.first_heap() as usize;
        let expected = plain::values(&question, far + 1).unwrap();
        let near = values(&question, Settings::default(), (first as u128, far as u128));
        prop_assert_eq!(&near, &expected[first..]);
        // This limit keeps the solver from computing every heap.
        let mut solver = Solver::new(Settings::default().with_limit(8_900));
        let heaps = far as u128 - 50..=far as u128;
        match solver.sequence(&question, heaps.clone(), &Silent) {
            Err(SolveError::BeyondLimit { .. }) => return Ok(false),
            found => prop_assert!(found.unwrap().values(heaps).eq(expected[far - 50..].to_vec())),
        }
        Ok(true)
    });
}

#[test]
fn long_ranges_take_several_blocks_and_threads() {
    for (rules, heaps) in
        [("squares", 90_000), ("fibonacci", 150_000), ("moves:k^3+40000", 200_000)]
    {
        let question = question(rules);
        let Rules::Infinite(set) = &question.rules else { panic!("{rules} is infinite") };
        let mut moves = Vec::new();
        set.moves_to(heaps, |taken| moves.push(taken)).unwrap();
        let truncated = Question::new(sprague_core::SubtractionSet::new(moves).unwrap());
        let expected = plain::values(&truncated, heaps as usize + 1).unwrap();
        assert!(values(&question, Settings::default(), (0, heaps.into())) == expected, "{rules}");
    }
    let primes =
        |engine| values(&question("primes"), Settings::default().with_engine(engine), (0, 300_000));
    assert!(primes(Engine::Sieve) == primes(Engine::Convolution));
}

#[test]
fn sparse_octal_games_beyond_their_irregular_start() {
    for rules in
        ["0.16", "0.56", "0.354", "0.454", "0.104", "0.205", "0.156", "0.376", "4.045", "grundy"]
    {
        let expected = plain::values(&question(rules), 4500).unwrap();
        assert!(values(&question(rules), Settings::default(), (0, 4499)) == expected, "{rules}");
    }
}

/// Codes with their preperiods and periods: Dawson's chess last, and the others as Tomek Czajka
/// computed them (github.com/tczajka/octal-games).
#[rustfmt::skip]
const OCTAL_PERIODS: [(&str, u128, u128); 61] = [
    ("0.45", 498, 20), ("0.356", 7315, 142), ("0.644", 3256, 442), ("0.16", 105351, 149459),
    ("0.56", 326640, 144), ("0.127", 46578, 4), ("0.1", 2, 1), ("0.4", 54, 34), ("0.11", 3, 1),
    ("0.12", 1, 4), ("0.17", 33, 34), ("0.22", 1, 3), ("0.31", 3, 2), ("0.32", 1, 3),
    ("0.35", 1, 6), ("0.44", 143, 24), ("0.52", 4, 4), ("0.53", 11, 9), ("0.57", 1, 4),
    ("0.71", 3, 2), ("0.75", 1, 2), ("0.77", 71, 12), ("0.002", 1, 6), ("0.017", 15, 60),
    ("0.044", 214, 36), ("0.045", 189, 32), ("0.055", 259, 148), ("0.101", 4, 1), ("0.111", 4, 1),
    ("0.112", 1, 6), ("0.116", 139, 96), ("0.121", 4, 4), ("0.123", 5, 5), ("0.124", 122, 62),
    ("0.132", 1, 5), ("0.134", 60, 62), ("0.144", 4, 10), ("0.145", 3, 9), ("0.152", 2, 48),
    ("0.153", 16, 14), ("0.157", 1, 6), ("0.171", 12, 11), ("0.176", 24, 8), ("0.226", 21, 5),
    ("0.316", 4, 12), ("0.331", 4, 3), ("0.351", 1, 8), ("0.353", 4, 2), ("0.375", 37, 18),
    ("0.512", 3, 6), ("0.532", 7, 5), ("0.536", 1, 5), ("4.12", 6, 7), ("4.72", 1, 3),
    ("4.024", 2, 60), ("4.102", 8, 10), ("4.304", 25, 21), ("4.323", 4, 4), ("4.722", 4, 4),
    ("4.726", 5, 16), ("0.137", 52, 34),
];

#[test]
fn published_octal_periods() {
    for (rules, preperiod, period) in OCTAL_PERIODS {
        let cycle = Solver::default().period(&question(rules), &Silent).unwrap().proved().unwrap();
        assert_eq!((cycle.preperiod, cycle.period), (preperiod, period), "{rules}");
    }
}

#[test]
fn guy_and_smith_need_twice_the_first_repeat_and_the_digits() {
    let proves = |limit| {
        let mut solver = Solver::new(Settings::default().with_limit(limit));
        solver.period(&question("kayles"), &Silent).unwrap().proved().is_some()
    };
    assert_eq!([proves(167), proves(168)], [false, true]);
}

#[test]
fn foxs_game_has_its_closed_form() {
    const HEAPS: usize = 10_000_000;
    let mut expected = vec![2; HEAPS + 1];
    let losing = (0..).map(|k: usize| k + usize::midpoint(k, (5 * k * k).isqrt()));
    losing
        .take_while(|&heap| heap < HEAPS)
        .for_each(|heap| (expected[heap], expected[heap + 1]) = (0, 1));
    assert!(
        values(&question("fox"), Settings::default(), (0, HEAPS as u128 - 1)) == expected[..HEAPS]
    );
}

#[test]
fn the_digit_rule_agrees_with_the_run_ups_at_far_heaps() {
    for rules in ["subdiv:1/2", "subdiv:1/6", "mark:1/4"] {
        for first in [1 << 61, 10u128.pow(18), 10u128.pow(37)] {
            let far = |measure| {
                values(
                    &question(rules).with_measure(measure),
                    Settings::default(),
                    (first, first + 300),
                )
            };
            assert!(
                far(Measure::Nim).into_iter().map(|value| value.min(1)).eq(far(Measure::Outcome))
            );
        }
    }
}
