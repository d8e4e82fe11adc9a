use std::f64::consts::PI;

use dashu_ratio::RBig;
use fastrand::Rng;
use sprague_core::Silent;
use sprague_games::chance::{
    Number, Precision, Race, RaceOptions, RaceSolution, parse_probability,
};

use super::{TRIALS, assert_distribution, assert_frequency, assert_mean, written};

fn solve_within(race: &Race, precision: Precision, limit: u64) -> RaceSolution {
    let mut options = RaceOptions::default();
    (options.precision, options.limit) = (precision, limit);
    race.solve(&options, &Silent).unwrap()
}

fn solve(race: &Race) -> RaceSolution {
    solve_within(race, Precision::Exact, 20_000_000)
}

/// Checks that the bound holds for a `truth` that is known to within `slack`.
#[track_caller]
fn assert_holds(number: &Number, truth: f64, slack: f64) {
    let error = number.error().unwrap_or(1e-14 * truth);
    assert!(
        (*number == Number::Infinite && truth.is_infinite())
            || (number.to_f64() - truth).abs() <= error + slack,
        "{number} misses {truth}"
    );
}

fn numbers(solution: RaceSolution) -> Vec<Number> {
    let turns =
        solution.turns.into_iter().flat_map(|turns| [turns.finishes, turns.mean, turns.variance]);
    [solution.first_wins, solution.second_wins, solution.nobody_wins]
        .into_iter()
        .chain(turns)
        .collect()
}

/// A race, and the chance of its first step in sixths.
fn random_race(rng: &mut Rng) -> (Race, u8) {
    let (sixths, start) = (rng.u8(1..=6), rng.u64(..2));
    let race = Race {
        steps: [rng.i64(1..=3), rng.i64(-3..=3)],
        probability: RBig::from_parts(sixths.into(), 6u8.into()),
        targets: [start + rng.u64(1..=3), start + rng.u64(1..=3)],
        start,
        floor: rng.bool(),
    };
    (race, sixths)
}

#[test]
fn finite_races_are_the_published_ones() {
    let scaled = (1..=10)
        .map(|n| solve(&Race::new([1, 2], n)).second_wins.to_f64() * 4f64.powi(n as i32 - 1));
    assert_eq!(written(scaled), "0 1 3 17 71 301 1275 5257 21711 88997");
    let unequal = [[3, 2], [4, 3]]
        .map(|targets| solve(&Race { targets, ..Race::new([1, 2], 1) }).second_wins);
    assert_eq!(written(unequal), "5/8 19/32");
}

#[test]
fn zero_drift_has_true_bounds() {
    let truths =
        [1.0 - 2.0 / PI, 3.0 - 8.0 / PI, 13.0 - 118.0 / (3.0 * PI), 65.0 - 608.0 / (3.0 * PI)];
    for (target, truth) in (1..).zip(truths) {
        let race = Race::new([-1, 1], target);
        for limit in [1, 10_000] {
            assert_holds(&solve_within(&race, Precision::Exact, limit).second_wins, truth, 0.0);
        }
        let solution = solve(&race);
        assert_holds(&solution.second_wins, truth, 1e-14);
        assert!(solution.second_wins.error().unwrap() < 1e-7);
        assert_eq!(solution.turns[0].mean, Number::Infinite);
    }
    assert_eq!(
        written(&solve(&Race::new([-1, 1], 1)).turns[0].distribution[..7]),
        "1/2 0 1/8 0 1/16 0 5/128"
    );
}

#[test]
fn series_are_the_published_ones() {
    let known =
        [0.3389139087, 0.3556556348, 0.4226225391, 0.4379463933, 0.4529217905, 0.4760413156];
    for (target, truth) in [1, 2, 3, 4, 5, 10].into_iter().zip(known) {
        let second = solve(&Race::new([-1, 2], target)).second_wins;
        assert!((second.to_f64() - truth).abs() < 6e-11 && second.error().unwrap() < 1e-12);
    }
    let rising = solve(&Race::new([-1, 2], 1)).turns.remove(0);
    assert_eq!(written(&rising.distribution[..8]), "1/2 1/4 0 1/16 1/16 0 3/128 7/256");
    assert_holds(&rising.mean, 1.0 + 5f64.sqrt(), 0.0);
    let falling = solve(&Race::new([-2, 1], 1));
    let found = [&falling.turns[0].finishes, &falling.second_wins, &falling.nobody_wins];
    assert_eq!(
        written(found.map(|chance| format!("{:.10}", chance.to_f64()))),
        "0.6180339887 0.2997161522 0.1458980338"
    );
}

#[test]
fn races_with_a_floor_are_the_published_ones() {
    for (steps, means, variances, chances) in [
        ([1, -1], "2 6 12 20 30 ", "2 22 92 260 590 ", "2/3 14/25 48/91 8752/16983 "),
        ([2, -1], "2 2 14/3 28/5 8 124/13", "2 2 10 412/25 28 ", "2/3 2/3 506/871 66128/117421 "),
        ([1, -2], "2 6 14 28 52 92", "2 22 142 620 2276 ", "2/3 14/25 478/913 63184/123725 "),
    ] {
        let solutions: Vec<_> =
            (1..=6).map(|n| solve(&Race { floor: true, ..Race::new(steps, n) })).collect();
        assert!(written(solutions.iter().map(|race| &race.turns[0].mean)).starts_with(means));
        assert!(
            written(solutions.iter().map(|race| &race.turns[0].variance)).starts_with(variances)
        );
        assert!(written(solutions.iter().map(|race| &race.first_wins)).starts_with(chances));
    }
    let mean = |race: Race| solve(&Race { floor: true, ..race }).turns.remove(0).mean;
    let biased = |start| {
        mean(Race {
            start,
            probability: parse_probability("2/3").unwrap(),
            ..Race::new([1, -1], 3)
        })
    };
    assert_eq!(written([0, 1, 2].map(biased)), "51/8 39/8 21/8");
    assert_eq!(
        mean(Race { start: 7, ..Race::new([1, -1], 20) }).to_string(),
        (20 * 21 - 7 * 8).to_string()
    );
}

#[test]
fn the_generating_function_gives_the_distribution() {
    let options = RaceOptions { turns: 40, ..RaceOptions::default() };
    let race = Race { floor: true, ..Race::new([3, -2], 7) };
    let turns = race.solve(&options, &Silent).unwrap().turns.remove(0);
    let (function, mut series) = (turns.generating_function.unwrap(), Vec::<RBig>::new());
    for k in 0..=40 {
        let earlier = function.denominator[1..].iter().zip(series.iter().rev());
        series.push(
            earlier.fold(function.numerator.get(k).cloned().unwrap_or_default(), |term, (q, r)| {
                term - q * r
            }),
        );
    }
    assert_eq!(written(&series[1..]), written(turns.distribution));
}

/// A series that is cut off early must still hold what exact arithmetic or a long series gives.
#[test]
fn every_bound_holds_the_truth() {
    let mut rng = Rng::with_seed(4);
    let zero_drift = [[1, 2], [5, 2]].map(|targets| Race { targets, ..Race::new([1, -1], 1) });
    for race in (0..150).map(|_| random_race(&mut rng).0).chain(zero_drift) {
        let truths = numbers(solve_within(&race, Precision::Exact, 3_000_000));
        for limit in [1, 5000, 1_000_000] {
            for (number, truth) in
                numbers(solve_within(&race, Precision::Float, limit)).iter().zip(&truths)
            {
                assert_holds(number, truth.to_f64(), truth.error().unwrap_or(0.0));
            }
        }
    }
}

#[test]
fn simulated_races_agree() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..40 {
        let (race, sixths) = random_race(&mut rng);
        let drift = race.steps[0] * i64::from(sixths) + race.steps[1] * i64::from(6 - sixths);
        if !race.floor && (-2..=0).contains(&drift) {
            continue;
        }
        // A pile that has fallen this far hardly ever comes back.
        let mut turns = |target: u64| {
            let (mut size, mut turns) = (race.start as i64, 0);
            while size < target as i64 && (drift > 0 || size > -50) {
                size += race.steps[usize::from(rng.u8(..6) >= sixths)];
                (size, turns) = (if race.floor { size.max(0) } else { size }, turns + 1);
            }
            if size > 0 { turns } else { usize::MAX }
        };
        let plays: Vec<_> = (0..TRIALS).map(|_| race.targets.map(&mut turns)).collect();
        let count = |wanted: fn(&&[usize; 2]) -> bool| plays.iter().filter(wanted).count() as u32;
        let solution = solve(&race);
        assert_frequency(
            count(|&&[first, second]| first <= second && first < usize::MAX),
            &solution.first_wins,
        );
        assert_frequency(count(|&&[first, second]| second < first), &solution.second_wins);
        assert_frequency(count(|&&play| play == [usize::MAX; 2]), &solution.nobody_wins);
        let (samples, first): (Vec<_>, _) =
            (plays.iter().map(|play| play[0]).collect(), &solution.turns[0]);
        assert_distribution(&samples, &first.distribution);
        if first.mean != Number::Infinite {
            assert_mean(&samples, &first.mean, &first.variance);
        }
    }
}
