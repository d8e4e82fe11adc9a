//! Each fast path is tested by itself against the plain solver. No general search takes over what
//! it leaves open here, so a path that settled no set would fail its test.

use fastrand::Rng;
use sprague_core::{
    Convention, Measure, Periodicity, Question, Seed, Silent, SubtractionSet, plain,
};

use super::case::{Case, Start};
use super::cones::Chart;
use super::defects::Defects;
use super::runs::Runs;
use super::triples::{Alone, Task, Triples};
use super::windows::Windows;
use super::{Answers, Batch, Checkpoint, fingerprint, slices};
use crate::{Backend, Engine, Settings, SolveError, Solver};

const PLAIN_HEAPS: usize = 400_000;

pub(super) fn conventions() -> [(Convention, Measure); 6] {
    [
        (Convention::Normal, Measure::Nim),
        (Convention::Normal, Measure::Outcome),
        (Convention::Misere, Measure::Nim),
        (Convention::Misere, Measure::Outcome),
        (Convention::Sink, Measure::Nim),
        (Convention::Seed(Seed::new([false, true, false])), Measure::Outcome),
    ]
}

/// Sets of `size` different moves from `draw`, with room for a seed.
pub(super) fn random_sets(
    count: usize,
    size: usize,
    mut draw: impl FnMut() -> u64,
) -> Vec<Vec<u64>> {
    let sets = std::iter::repeat_with(|| {
        SubtractionSet::new(std::iter::repeat_with(&mut draw).take(size))
    });
    let sets = sets.flatten().filter(|set| set.moves().len() == size && set.largest() > 3);
    sets.map(Vec::from).take(count).collect()
}

pub(super) fn question(moves: &[u64], (convention, measure): &(Convention, Measure)) -> Question {
    let set = SubtractionSet::new(moves.iter().copied()).unwrap();
    Question::new(set).with_convention(convention.clone()).with_measure(*measure)
}

pub(super) fn case<'a>(
    moves: &'a [u64],
    (convention, measure): &'a (Convention, Measure),
) -> Case<'a> {
    Case { moves, start: convention.into(), measure: *measure }
}

/// Whether the plain solver could check `found`. It panics if that is wrong.
#[track_caller]
pub(super) fn confirm(moves: &[u64], asked: &(Convention, Measure), found: Periodicity) -> bool {
    let set = SubtractionSet::new(moves.iter().copied()).unwrap();
    let claim = (Some(found.preperiod), found.period);
    let verdict =
        plain::check_claim(&set, (&asked.0, asked.1), claim, PLAIN_HEAPS, &Silent).unwrap();
    assert!(
        matches!(verdict, plain::Verdict::Right | plain::Verdict::BeyondReach),
        "{moves:?} {asked:?}: {found:?} is {verdict:?}"
    );
    verdict == plain::Verdict::Right
}

/// Checks that `engine` settles `percent` of the sets, on each back end and under each convention.
#[track_caller]
fn settles(
    sets: &[Vec<u64>],
    percent: usize,
    engine: impl Fn(fearless_simd::Level, &Batch, Task, &mut Answers) -> Result<(), SolveError>,
) {
    let mut batch = Batch::default();
    for set in sets {
        batch.push(set);
    }
    for asked in conventions() {
        let task =
            Task { start: (&asked.0).into(), measure: asked.1, limit: 1 << 40, progress: &Silent };
        let mut confirmed = vec![None; sets.len()];
        for backend in Backend::available() {
            let mut answers = Answers::default();
            answers.reset(sets.len());
            engine(backend.level(), &batch, task, &mut answers).unwrap();
            let mut settled = 0;
            for index in (0..sets.len()).filter(|&index| !answers.is_open(index)) {
                let found = answers.get(index).proved().unwrap();
                if confirmed[index] == Some(found) || confirm(&sets[index], &asked, found) {
                    (confirmed[index], settled) = (Some(found), settled + 1);
                }
            }
            assert!(100 * settled >= percent * sets.len(), "{settled} on {backend}, {asked:?}");
        }
    }
}

#[test]
fn lanes_settle_nearly_all_triples() {
    let mut rng = Rng::with_seed(1);
    let sets = random_sets(300, 3, || rng.u64(1..400));
    settles(&sets, 90, |level, batch, task, answers| {
        Triples::default().solve(level, batch.triples().unwrap(), task, true, answers)
    });
}

#[test]
fn lanes_leave_an_answered_set_alone() {
    let task = Task { start: Start::Normal, measure: Measure::Nim, limit: 1000, progress: &Silent };
    let (sets, mut answers) = ([[2, 5, 8], [2, 5, 9]], Answers::default());
    answers.reset(2);
    answers.prove(0, 123, 456);
    Triples::default().solve(Backend::default().level(), &sets, task, true, &mut answers).unwrap();
    assert_eq!([answers.narrow(0), answers.narrow(1)], [Some([123, 456]), Some([0, 7])]);
}

/// Round largest moves put many sets on the faces of cones, and on their planes of shorter periods.
#[test]
fn cones_settle_most_of_a_dense_sweep() {
    let line = |b: u64, c: u64| (1..b).map(move |a| [a, b, c]);
    let lines = [(97, 360), (120, 360), (200, 360), (270, 360), (333, 360), (150, 421), (400, 421)];
    let sets: Vec<_> = lines.into_iter().flat_map(|(b, c)| line(b, c)).collect();
    let mut chart = Chart::default();
    for (place, asked) in conventions().iter().enumerate() {
        let task =
            Task { start: (&asked.0).into(), measure: asked.1, limit: 1 << 40, progress: &Silent };
        let mut answers = Answers::default();
        // The chart grows with the work.
        for _ in 0..1000 {
            answers.reset(sets.len());
            chart.solve(&sets, task, &mut answers).unwrap();
        }
        let answered = (0..sets.len()).filter(|&index| !answers.is_open(index));
        let settled = answered
            .filter(|&index| confirm(&sets[index], asked, answers.get(index).proved().unwrap()))
            .count();
        // A sink and a seed do not scale with the moves.
        assert!(if place < 4 { 2 * settled > sets.len() } else { settled == 0 }, "{settled}");
    }
}

#[test]
fn a_triple_alone_is_nearly_always_settled() {
    let mut rng = Rng::with_seed(2);
    let mut sets =
        random_sets(150, 3, || if rng.u8(..6) == 0 { rng.u64(1..140) } else { rng.u64(1..1500) });
    sets.retain(|set| set[1] >= 64);
    settles(&sets, 90, |level, batch, task, answers| {
        let mut alone = Alone::default();
        for (index, &set) in batch.triples().unwrap().iter().enumerate() {
            if let Some(found) = alone.solve(level, set, task, 300)? {
                answers.prove(index, found.preperiod as u64, found.period as u64);
            }
        }
        Ok(())
    });
}

#[test]
fn windows_settle_nearly_all_small_sets() {
    let mut rng = Rng::with_seed(3);
    let sets: Vec<_> =
        (1..=12).flat_map(|size| random_sets(20, size, || rng.u64(1..=32))).collect();
    settles(&sets, 98, |level, batch, task, answers| {
        Windows::default().solve(level, batch, task, answers)
    });
}

#[test]
fn slices_settle_nearly_all_sets_of_up_to_eight_moves() {
    let mut rng = Rng::with_seed(4);
    for (largest, count) in [(7, 10), (45, 70), (crate::schedule::limits::SLICES_LARGEST_MOVE, 8)] {
        let sizes = 1..=8.min(largest as usize / 2);
        let sets: Vec<_> =
            sizes.flat_map(|size| random_sets(count, size, || rng.u64(1..=largest))).collect();
        settles(&sets, 85, |level, batch, task, answers| {
            slices::solve(level, batch, task, usize::MAX, answers)
        });
    }
}

#[test]
fn defects_settle_long_preperiods() {
    let (mut rng, mut runs, mut followed) = (Rng::with_seed(5), Runs::default(), 0);
    for asked in conventions() {
        for moves in random_sets(150, 3, || rng.u64(1..900)) {
            let case = case(&moves, &asked);
            let Some(found) = Defects::new(&case, &mut runs, 1 << 18, &Silent).search().unwrap()
            else {
                continue;
            };
            // A shorter preperiod is over before the first defect is followed.
            let is_long = found.preperiod > 10 * u128::from(moves[2]);
            followed += usize::from(confirm(&moves, &asked, found) && is_long);
        }
    }
    assert!(followed > 120, "{followed}");
}

/// A short move reads a defect while that is still being written.
#[test]
fn defects_settle_sets_with_a_short_move() {
    let (mut rng, mut runs, mut confirmed) = (Rng::with_seed(5), Runs::default(), 0);
    for asked in conventions() {
        for _ in 0..300 {
            let moves = [rng.u64(1..9), rng.u64(9..90), rng.u64(90..300)];
            let case = case(&moves, &asked);
            let found = Defects::new(&case, &mut runs, 1 << 18, &Silent).search().unwrap();
            confirmed += usize::from(found.is_some_and(|found| confirm(&moves, &asked, found)));
        }
    }
    assert!(confirmed > 1000, "{confirmed}");
}

#[test]
fn defects_lead_to_the_plain_window_before_a_heap() {
    let (moves, asked) = ([248, 253, 502], &conventions()[0]);
    let case = case(&moves, asked);
    let window =
        Defects::new(&case, &mut Runs::default(), 1 << 20, &Silent).window_before(90_000).unwrap();
    assert!((87_000..=90_000).contains(&window.end), "{}", window.end);
    let spelled =
        window.runs.iter().flat_map(|&(value, length)| vec![u64::from(value); length as usize]);
    let expected = plain::values(&question(&moves, asked), window.end as usize).unwrap();
    assert_eq!(spelled.collect::<Vec<_>>(), expected[expected.len() - 502..]);
}

#[test]
fn a_collision_of_fingerprints_proves_nothing() {
    let (moves, asked) = ([15, 25, 77, 102], &conventions()[1]);
    let [honest, colliding] = [u64::MAX, 4099].map(|distinct| {
        fingerprint::DISTINCT.set(distinct);
        let (mut solver, mut state) =
            (Solver::new(Settings::default().with_engine(Engine::Stream)), Checkpoint::default());
        let answer =
            solver.resume_period(&question(&moves, asked), &mut state, &mut |_| {}, &Silent);
        assert!(confirm(&moves, asked, answer.unwrap().proved().unwrap()));
        state.anchors.len()
    });
    // Each nomination that the heaps refute sets an anchor.
    assert!(colliding > honest, "{colliding} anchors against {honest}");
}

#[test]
fn runs_can_be_stopped_within_one_run() {
    struct Stop;
    impl sprague_core::Progress for Stop {
        fn advance(&self, _runs: u64) -> Result<(), sprague_core::Cancelled> {
            Err(sprague_core::Cancelled)
        }
    }
    // The cursors take 30,000 steps for each run of this set.
    let moves: Vec<u64> = (30_000..60_000).collect();
    let case = super::Case {
        moves: &moves,
        start: (&sprague_core::Convention::Normal).into(),
        measure: sprague_core::Measure::Nim,
    };
    let mut runs = super::runs::Runs::default();
    runs.start(&case).unwrap();
    assert!(runs.extend_to(100, &Stop).is_err());
    assert!(runs.heaps() < 40_000);
}
