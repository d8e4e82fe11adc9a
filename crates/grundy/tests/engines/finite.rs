//! Finite subtraction games.

use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use sprague_core::{
    Answer, Cancelled, Convention, Measure, Periodicity, Progress, Question, Rules, Silent,
    SubtractionSet, plain,
};
use sprague_grundy::{Backend, Checkpoint, Engine, Settings, SolveError, Solver};

use crate::strategies::{awkward_move, decides, questions, seeded, sets};

const LIMIT: usize = 30_000;

fn solvers(engines: &[Engine], limit: usize) -> Vec<(String, Solver)> {
    let settings = Settings::default().with_limit(limit as u128);
    let pairs = engines
        .iter()
        .flat_map(|&engine| Backend::available().into_iter().map(move |backend| (engine, backend)));
    pairs
        .map(|(engine, backend)| {
            (
                format!("{engine} on {backend}"),
                Solver::new(settings.with_engine(engine).with_backend(backend)),
            )
        })
        .collect()
}

fn oracle(question: &Question, limit: usize) -> Answer {
    plain::period(question.rules.as_set().unwrap(), &question.convention, question.measure, limit)
        .unwrap()
}

#[track_caller]
fn agree_on_period(question: &Question, engines: &[Engine], limit: usize) {
    let expected = oracle(question, limit);
    for (name, mut solver) in solvers(engines, limit) {
        assert_eq!(solver.period(question, &Silent), Ok(expected), "{name}: {question}");
    }
}

fn period(set: &str, measure: Measure) -> Periodicity {
    let question = Question::new(set.parse::<Rules>().unwrap()).with_measure(measure);
    Solver::default().period(&question, &Silent).unwrap().proved().unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tapes_prove_the_plain_period(question in questions(sets(awkward_move(), 1..=12))) {
        agree_on_period(&question, &[Engine::Auto, Engine::Planes, Engine::Counts], LIMIT);
    }

    #[test]
    fn long_moves_prove_the_plain_period(question in questions(sets(512..1500u64, 1..=5))) {
        agree_on_period(&question, &[Engine::Auto, Engine::Planes], LIMIT);
    }

    #[test]
    fn lanes_of_triples_prove_the_plain_period(question in questions(sets(awkward_move(), 3..=3))) {
        agree_on_period(&question, &[Engine::Triples], LIMIT);
    }

    #[test]
    fn halved_lanes_prove_the_plain_period_within_the_limit(
        question in questions((1..64u64, 64..130u64, 1..100u64).prop_map(|(a, b, gap)| {
            SubtractionSet::new([2 * a, 2 * b, 2 * (b + gap)]).unwrap()
        })),
    ) {
        let largest = question.rules.as_set().unwrap().largest() as usize;
        let needed = oracle(&question, LIMIT).proved().map_or(LIMIT, |found| (found.preperiod + found.period) as usize + largest);
        for limit in [needed - 1, needed] {
            agree_on_period(&question, &[Engine::Auto, Engine::Triples], limit);
        }
    }

    #[test]
    fn windows_prove_the_plain_period(question in questions(sets(1..=32u64, 1..=28))) {
        agree_on_period(&question, &[Engine::Windows, Engine::Slices, Engine::Planes], LIMIT);
    }

    #[test]
    fn the_limit_is_exact(question in questions(sets(1..=32u64, 3..=3))) {
        let found = oracle(&question, LIMIT).proved().unwrap();
        let needed = (found.preperiod + found.period) as usize + question.rules.as_set().unwrap().largest() as usize;
        for limit in [needed - 1, needed] {
            agree_on_period(&question, &[Engine::Auto, Engine::Planes, Engine::Triples, Engine::Windows, Engine::Slices], limit);
        }
    }

    #[test]
    fn sequences_hold_the_plain_values(
        question in questions(sets(awkward_move(), 1..=12)),
        (first, length) in prop_oneof![(0..900usize, 1..2000usize), (66_000..70_000usize, 1..3000usize)],
    ) {
        let expected = &plain::values(&question, first + length).unwrap()[first..];
        let heaps = first as u128..=(first + length - 1) as u128;
        let losing: Vec<_> = heaps.clone().zip(expected).filter(|(_, value)| **value == 0).map(|(heap, _)| heap).collect();
        for (name, mut solver) in solvers(&[Engine::Planes, Engine::Counts, Engine::Runs], 1 << 20).into_iter().step_by(2) {
            let sequence = solver.sequence(&question, heaps.clone(), &Silent).unwrap();
            prop_assert_eq!(sequence.values(heaps.clone()).collect::<Vec<_>>(), expected, "{}", name);
            prop_assert_eq!(&sequence.losing(heaps.clone()).collect::<Vec<_>>(), &losing);
            prop_assert_eq!(sequence.count_losing(heaps.clone()), losing.len() as u128);
            prop_assert_eq!(Some(&sequence.largest_value(heaps.clone())), expected.iter().max());
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_stream_proves_the_plain_period(question in questions(sets(awkward_move(), 1..=7))) {
        agree_on_period(&question, &[Engine::Stream], 100_000);
    }
}

/// Whether the plain solver and `engine` both decided `question`. If so, they must agree.
fn proves_the_plain_period(engine: Engine, question: &Question) -> Result<bool, TestCaseError> {
    let Some(expected) = oracle(question, LIMIT).proved() else { return Ok(false) };
    let mut solver = Solver::new(Settings::default().with_engine(engine).with_limit(1 << 20));
    let Some(found) = solver.period(question, &Silent).unwrap().proved() else { return Ok(false) };
    prop_assert_eq!(found, expected, "{}", engine);
    Ok(true)
}

#[test]
fn each_engine_that_counts_steps_proves_the_plain_period() {
    for engine in [Engine::Runs, Engine::PlainRuns, Engine::Intervals, Engine::Blocks] {
        decides((80, 50), questions(sets(awkward_move(), 1..=8)), |question| {
            proves_the_plain_period(engine, &question)
        });
    }
}

#[test]
fn each_engine_of_single_triples_proves_the_plain_period() {
    let triples = (1..64u64, prop::sample::select(&[67u64, 127, 131, 199]), 64..200u64)
        .prop_map(|(a, b, gap)| SubtractionSet::new([a, b, b + gap]).unwrap());
    for engine in [Engine::Alone, Engine::Defects, Engine::Cones] {
        decides((60, 80), questions(triples.clone()), |question| {
            proves_the_plain_period(engine, &question)
        });
    }
}

#[test]
fn runs_agree_with_planes_on_large_moves() {
    decides((30, 60), questions(sets(1..200_000u64, 2..=4)), |question| {
        let solve = |engine, limit| {
            let settings = Settings::default().with_engine(engine).with_limit(limit);
            Solver::new(settings).period(&question, &Silent).unwrap()
        };
        let expected @ Answer::Proved(_) = solve(Engine::Planes, 20_000_000) else {
            return Ok(false);
        };
        prop_assert_eq!(solve(Engine::Runs, 100_000_000), expected);
        prop_assert_eq!(solve(Engine::Auto, 20_000_000), expected);
        Ok(true)
    });
}

#[test]
fn nim_values_pass_255() {
    for (set, convention) in
        [("1..300,305,420..440", "normal"), ("2..560", "misere"), ("1..270,600", "sink")]
    {
        let question = Question::new(set.parse::<Rules>().unwrap())
            .with_convention(convention.parse().unwrap());
        let expected = plain::values(&question, 1500).unwrap();
        assert!(expected.iter().any(|&value| value > 255));
        for (name, mut solver) in solvers(&[Engine::Planes, Engine::Counts, Engine::Runs], 1 << 20)
        {
            let sequence = solver.sequence(&question, 0..=1499, &Silent).unwrap();
            assert_eq!(sequence.values(0..=1499).collect::<Vec<_>>(), expected, "{name}: {set}");
        }
        agree_on_period(&question, &[Engine::Auto, Engine::Planes, Engine::Stream], 6000);
    }
}

/// From Flammenkamp's thesis, Lange Perioden in Subtraktions-Spielen (1997).
#[test]
fn flammenkamps_long_periods_and_preperiods() {
    for (set, preperiod, length) in [
        ("8,58,101,109", 1176, 19914037),
        ("11,51,111,122", 1841, 225217076),
        ("1,56,150,151", 2375646, 10452549),
        ("1,110,292,293", 34820328, 22594),
    ] {
        let expected = Periodicity { preperiod, period: length };
        assert_eq!(period(set, Measure::Outcome), expected);
        let question = Question::new(set.parse::<Rules>().unwrap()).with_measure(Measure::Outcome);
        let needed = preperiod + length + u128::from(question.rules.as_set().unwrap().largest());
        for (limit, answer) in [
            (needed, Answer::Proved(expected)),
            (needed - 1, Answer::Undecided { searched: needed - 1 }),
        ] {
            let mut solver =
                Solver::new(Settings::default().with_engine(Engine::Stream).with_limit(limit));
            assert_eq!(solver.period(&question, &Silent), Ok(answer));
        }
    }
}

#[test]
fn a_cancelled_search_goes_on_from_its_checkpoint() {
    struct Budget(AtomicU64);
    impl Progress for Budget {
        fn advance(&self, work: u64) -> Result<(), Cancelled> {
            if self.0.fetch_add(work, Ordering::Relaxed) > 300_000_000 {
                Err(Cancelled)
            } else {
                Ok(())
            }
        }
    }
    let question =
        Question::new("63,103,317,420".parse::<Rules>().unwrap()).with_measure(Measure::Outcome);
    let (mut checkpoint, mut attempts) = (Checkpoint::default(), 0);
    let answer = loop {
        attempts += 1;
        let mut saved = checkpoint.clone();
        let save = &mut |state: &Checkpoint| saved.clone_from(state);
        match Solver::default().resume_period(&question, &mut checkpoint, save, &Budget(0.into())) {
            Err(SolveError::Cancelled(_)) if attempts < 20 => checkpoint = saved,
            answer => break answer,
        }
    };
    assert!(attempts > 1);
    assert_eq!(answer, Ok(Answer::Proved(Periodicity { preperiod: 1474, period: 534997682 })));
}

#[test]
fn huge_moves_follow_the_known_families() {
    let n = 250_000u128;
    let set = format!("{},{},{}", 5 * n - 2, 5 * n + 3, 10 * n + 2);
    assert_eq!(
        period(&set, Measure::Outcome),
        Periodicity { preperiod: 45 * n * n - 1, period: 5 }
    );
    let mut solver = Solver::new(Settings::default().with_limit(100));
    let question = Question::new(set.parse::<Rules>().unwrap());
    assert!(
        matches!(solver.period(&question, &Silent), Ok(Answer::Undecided { searched }) if searched > 0)
    );
    let scale = 10u128.pow(17);
    assert_eq!(
        period("2e17,4e17,7e17", Measure::Nim),
        Periodicity { preperiod: 8 * scale, period: 3 * scale }
    );
    assert_eq!(period("999999999999999999,1e18", Measure::Nim).period, 2 * 10u128.pow(18) - 1);
    assert_eq!(period("18446744073709551615", Measure::Nim).period, 2 * u128::from(u64::MAX));
    assert_eq!(period("1,2,3000001", Measure::Nim), Periodicity { preperiod: 0, period: 3 });
}

#[test]
fn huge_moves_have_values_near_and_far() {
    let set = SubtractionSet::new([1, 10u64.pow(18)]).unwrap();
    for convention in [Convention::Normal, Convention::Misere, Convention::Sink] {
        let question = Question::new(set.clone()).with_convention(convention);
        let sequence = Solver::default().sequence(&question, 0..=99, &Silent).unwrap();
        assert_eq!(
            sequence.values(0..=99).collect::<Vec<_>>(),
            plain::values(&question, 100).unwrap()
        );
    }
    let question = Question::new(SubtractionSet::new([10u64.pow(18)]).unwrap());
    let heaps = 0..=10u128.pow(30) - 1;
    let sequence = Solver::default().sequence(&question, heaps.clone(), &Silent).unwrap();
    assert_eq!(sequence.count_losing(heaps), 10u128.pow(30) / 2);
    assert_eq!(sequence.value(3 * 10u128.pow(18)), 1);
}

fn question(set: &str) -> Question {
    Question::new(set.parse::<Rules>().unwrap())
}

#[test]
fn heaps_deep_in_a_drift_obey_the_mex_rule() {
    // The first drifts as a few blocks, the second has a quadratic period, and the third, whose
    // moves are unrelated, has thousands of runs in a window.
    for set in [
        "4999999999998,5000000000003,10000000000002",
        "1000000001,2000000003,3000000004",
        "158690123457,954400765433,999999999989",
    ] {
        let (question, solver) = (question(set), &mut Solver::default());
        let cycle = solver.period(&question, &Silent).unwrap().proved().unwrap();
        let (moves, end) =
            (question.rules.as_set().unwrap().moves(), cycle.preperiod + cycle.period);
        assert!(end > 100 * u128::from(moves[2]), "{set}");
        for heap in [end / 3, end - 2, 5 * end + 1] {
            let mut value = |heap| {
                solver
                    .sequence_with_period(&question, heap..=heap + 3, Some(cycle), &Silent)
                    .unwrap()
                    .value(heap)
            };
            let options: Vec<_> = moves.iter().map(|&s| value(heap - u128::from(s))).collect();
            assert_eq!(
                Some(value(heap)),
                (0..64).find(|value| !options.contains(value)),
                "{set} at {heap}"
            );
        }
    }
}

#[test]
fn a_period_that_is_handed_in_is_checked() {
    let (question, far) = (question("2,4,7"), 10u128.pow(20));
    let values = |preperiod, period, heaps| {
        Solver::default().sequence_with_period(
            &question,
            heaps,
            Some(Periodicity { preperiod, period }),
            &Silent,
        )
    };
    assert_eq!(values(8, 3, far..=far).unwrap().value(far), 2);
    for (preperiod, period) in [(8, 4), (7, 3), (8, 6), (0, 0)] {
        assert!(values(preperiod, period, far..=far).is_err());
    }
    let unneeded = values(0, 22, 0..=9).unwrap();
    assert_eq!((unneeded.value(9), unneeded.periodicity()), (0, None));
}

#[test]
fn a_checkpoint_serves_only_its_own_question() {
    let outcomes = |set| question(set).with_measure(Measure::Outcome);
    let stream = Settings::default().with_engine(Engine::Stream);
    let (own, mut saved) = (outcomes("11,51,111,122"), Checkpoint::default());
    Solver::new(stream.with_limit(70_000_000))
        .resume_period(&own, &mut saved, &mut |_| {}, &Silent)
        .unwrap();
    // The first release wrote the same, without the owner.
    let json = serde_json::to_string(&saved).unwrap();
    let released =
        serde_json::from_str(&format!("{}}}", json.split(",\"owner\"").next().unwrap())).unwrap();
    assert!(saved.heaps() > 0 && saved != released);
    for checkpoint in [saved, released] {
        let resume = |question: &Question| {
            Solver::new(stream).resume_period(
                question,
                &mut checkpoint.clone(),
                &mut |_| {},
                &Silent,
            )
        };
        for other in [
            outcomes("8,58,101,109"),
            question("11,51,111,122"),
            own.clone().with_convention(Convention::Sink),
        ] {
            assert!(
                resume(&other).unwrap_err().to_string().contains("another question"),
                "{other}"
            );
        }
        assert_eq!(
            resume(&own),
            Ok(Answer::Proved(Periodicity { preperiod: 1841, period: 225217076 }))
        );
    }
}
