//! Each game against published values, its definition and a repeatable simulation.

mod race;
mod rounds;
mod subtraction;

use sprague_games::chance::Number;

const TRIALS: u32 = 20_000;

/// Checks that `count` of the trials is within five standard deviations of `chance`.
#[track_caller]
fn assert_frequency(count: u32, chance: &Number) {
    let (p, trials) = (chance.to_f64().clamp(0.0, 1.0), f64::from(TRIALS));
    let allowed = 5.0 * (p * (1.0 - p) * trials).sqrt() + 2.0;
    assert!(
        (f64::from(count) - p * trials).abs() < allowed,
        "{count} trials, but the chance is {chance}"
    );
}

/// Checks the mean of the trials, given the variance of one.
#[track_caller]
fn assert_mean(samples: &[usize], mean: &Number, variance: &Number) {
    let seen = samples.iter().sum::<usize>() as f64 / samples.len() as f64;
    let allowed = 5.0 * (variance.to_f64() / samples.len() as f64).sqrt();
    assert!((seen - mean.to_f64()).abs() <= allowed, "{seen}, but the mean is {mean}");
}

/// Checks the chances of 1, 2, ... against the trials.
#[track_caller]
fn assert_distribution(samples: &[usize], distribution: &[Number]) {
    for (value, chance) in (1..).zip(distribution) {
        assert_frequency(samples.iter().filter(|&&sample| sample == value).count() as u32, chance);
    }
}

fn written(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}
