use fastrand::Rng;
use sprague_core::Silent;
use sprague_games::chance::{
    Precision, Rounds, RoundsOptions, StepDistribution, dice_rounds, elect_leader,
    parse_probability,
};

use super::{TRIALS, assert_distribution, assert_frequency, assert_mean, written};

fn options(precision: Precision) -> RoundsOptions {
    let mut options = RoundsOptions::default();
    (options.rounds, options.moments, options.precision) = (12, 4, precision);
    options
}

fn coin(stays: &str) -> StepDistribution {
    StepDistribution::Geometric(parse_probability(stays).unwrap())
}

fn assert_close(exact: &Rounds, float: &Rounds) {
    let all = |rounds: &Rounds| {
        [
            &rounds.moments[..],
            &rounds.distribution,
            &[rounds.beyond.clone(), rounds.variance.clone()],
        ]
        .concat()
    };
    for (exact, float) in all(exact).iter().zip(all(float)) {
        assert!(
            (exact.to_f64() - float.to_f64()).abs() <= 1e-12 * exact.to_f64(),
            "{exact} {float}"
        );
    }
}

#[test]
fn moments_are_the_published_ones() {
    for (dice, faces, moments) in
        [(1, 6, "6 30"), (2, 2, "8/3 8/3"), (2, 6, "96/11 4560/121"), (3, 3, "477/95 15102/1805")]
    {
        let rounds = dice_rounds(dice, faces, &options(Precision::Exact), &Silent).unwrap();
        assert_eq!(written([rounds.mean, rounds.variance]), moments);
    }
    let six = dice_rounds(6, 6, &options(Precision::Exact), &Silent).unwrap();
    assert_eq!(
        format!("{:.10} {:.10}", six.mean.to_f64(), six.variance.to_f64()),
        "13.9377966973 44.9490738647"
    );
    let means = [2, 3, 4].map(|players| {
        elect_leader(players, &coin("1/2"), &options(Precision::Exact), &Silent)
            .unwrap()
            .rounds
            .mean
    });
    assert_eq!(written(means), "8/3 22/7 368/105");
}

#[test]
fn dice_are_an_election_by_coins_and_agree_with_floats() {
    for (dice, faces) in [(1, 1), (1, 2), (3, 4), (6, 6), (12, 20)] {
        let exact = dice_rounds(dice, faces, &options(Precision::Exact), &Silent).unwrap();
        let distribution = coin(&format!("{}/{faces}", faces - 1));
        assert_eq!(
            exact,
            elect_leader(dice, &distribution, &options(Precision::Exact), &Silent).unwrap().rounds
        );
        assert_close(
            &exact,
            &dice_rounds(dice, faces, &options(Precision::Float), &Silent).unwrap(),
        );
        assert_close(
            &exact,
            &elect_leader(dice, &distribution, &options(Precision::Float), &Silent).unwrap().rounds,
        );
    }
}

#[test]
fn rolled_dice_follow_the_distribution() {
    let mut rng = Rng::with_seed(2);
    for (dice, faces) in [(2, 2), (4, 6)] {
        let mut roll = |&left: &usize| {
            Some((0..left).filter(|_| rng.usize(1..=faces) != left).count())
                .filter(|&left| left > 0)
        };
        let samples: Vec<_> =
            (0..TRIALS).map(|_| std::iter::successors(Some(dice), &mut roll).count()).collect();
        let rounds =
            dice_rounds(dice as u64, faces as u64, &options(Precision::Exact), &Silent).unwrap();
        assert_distribution(&samples, &rounds.distribution);
        assert_mean(&samples, &rounds.mean, &rounds.variance);
    }
}

#[test]
fn simulated_elections_follow_the_distribution() {
    let mut rng = Rng::with_seed(3);
    for (distribution, steps) in
        [("1,2", &[1, 2][..]), ("1:3/4, 4:1/4", &[1, 1, 1, 4]), ("2..3", &[2, 3])]
    {
        let mut round = |&players: &usize| {
            let walk = std::iter::successors(Some(0), |at| Some(at + rng.choice(steps)?));
            Some(walk.skip(1).take_while(|&at| at <= players).count()).filter(|&left| left > 0)
        };
        let plays: Vec<Vec<_>> =
            (0..TRIALS).map(|_| std::iter::successors(Some(11), &mut round).collect()).collect();
        let samples: Vec<_> = plays.iter().map(Vec::len).collect();
        let elect =
            |options| elect_leader(11, &distribution.parse().unwrap(), &options, &Silent).unwrap();
        let rounds = elect(options(Precision::Exact)).rounds;
        assert_distribution(&samples, &rounds.distribution);
        assert_mean(&samples, &rounds.mean, &rounds.variance);
        assert_close(&rounds, &elect(options(Precision::Float)).rounds);
        let mut two_rounds = options(Precision::Exact);
        two_rounds.rounds = 2;
        for (left, chance) in elect(two_rounds).left.iter().enumerate() {
            assert_frequency(
                plays.iter().filter(|play| *play.get(2).unwrap_or(&0) == left).count() as u32,
                chance,
            );
        }
    }
}

#[test]
fn distributions_that_make_no_game_are_refused() {
    for distribution in ["", "1", "0,1", "1:1/2,2", "1:1/2,2:1/3", "2,2", "1..1e18"] {
        assert!(distribution.parse::<StepDistribution>().is_err(), "{distribution}");
    }
}
