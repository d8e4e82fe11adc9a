//! Sets of a few long intervals.

use proptest::prelude::*;
use sprague_core::{
    Answer, IntervalSet, Measure, Periodicity, Question, Rules, Silent, SubtractionSet, plain,
};
use sprague_grundy::{Engine, Settings, Solver};

use crate::strategies::{questions, seeded};

fn interval_sets() -> impl Strategy<Value = SubtractionSet> {
    prop::collection::vec((1..90u64, prop_oneof![0..3u64, 0..60u64]), 1..=3).prop_map(|intervals| {
        SubtractionSet::new(intervals.into_iter().flat_map(|(first, more)| first..=first + more))
            .unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The engine is forced, so that no other can stand in.
    #[test]
    fn intervals_play_as_their_moves_do(listed in questions(interval_sets()), heap in 0..400usize) {
        let mut question = listed.clone();
        question.rules = Rules::Intervals(IntervalSet::new(listed.rules.intervals().unwrap()).unwrap());
        let (solver, values) = (&mut Solver::new(Settings::default().with_engine(Engine::Intervals)), plain::values(&listed, 1200).unwrap());
        prop_assert_eq!(&plain::values(&question, 1200).unwrap(), &values);

        let expected = plain::period(listed.rules.as_set().unwrap(), &listed.convention, listed.measure, 20_000).unwrap();
        if expected.proved().is_some() {
            prop_assert_eq!(solver.period(&question, &Silent), Ok(expected));
            prop_assert_eq!(Solver::default().period(&listed, &Silent), Ok(expected));
        }

        let (heaps, values) = (heap as u128..=1199, &values[heap..]);
        let sequence = solver.sequence(&question, heaps.clone(), &Silent).unwrap();
        let losing: Vec<_> = heaps.clone().zip(values).filter(|(_, value)| **value == 0).map(|(heap, _)| heap).collect();
        prop_assert_eq!(sequence.values(heaps.clone()).collect::<Vec<_>>(), values);
        prop_assert_eq!(sequence.count_losing(heaps.clone()), losing.len() as u128);
        prop_assert_eq!(sequence.losing(heaps).collect::<Vec<_>>(), losing);
        prop_assert_eq!(Some(&sequence.largest_value(heap as u128..=heap as u128 + 30)), values[..=30].iter().max());

        let mut planes = Solver::new(Settings::default().with_engine(Engine::Planes));
        prop_assert_eq!(solver.play(&question, &[heap.into()], 1000, &Silent), planes.play(&listed, &[heap.into()], 1000, &Silent));
    }
}

#[test]
fn the_length_of_an_interval_costs_nothing() {
    let question = |set: &str| Question::new(set.parse::<Rules>().unwrap());
    let solver = &mut Solver::default();
    for measure in [Measure::Nim, Measure::Outcome] {
        let answer = solver.period(&question("3..10^9").with_measure(measure), &Silent);
        assert_eq!(answer, Ok(Answer::Proved(Periodicity { preperiod: 0, period: 1_000_000_003 })));
    }
    let play = solver
        .play(&question("2000..90000"), &[10u32.pow(9).into(), 7000u32.into()], 5, &Silent)
        .unwrap();
    assert_eq!((play.values, play.truncated), (Some(vec![26u8.into(), 3u8.into()]), true));
    let two = question("10^9..2e9, 7e9..9e9");
    assert!(solver.period(&two, &Silent).unwrap().proved().is_some());
}
