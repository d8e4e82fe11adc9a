//! sprague beside the crates `cgt` and `ogs`, on one thread, with all answers compared.
//!
//! `cargo run --release --manifest-path scripts/peers/Cargo.toml -- NAME...` runs the named parts
//! of `PARTS`. Times are CPU time.

mod octal;
mod subtraction;

use cpu_time::ProcessTime;

const PARTS: [(&str, fn()); 3] =
    [("periods", subtraction::periods), ("values", subtraction::values), ("octal", octal::periods)];

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let mut names: Vec<_> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = PARTS.map(|part| part.0.into()).into();
    }
    for name in names {
        let Some((_, part)) = PARTS.iter().find(|part| part.0 == name) else {
            eprintln!("`{name}` is not a part; they are {}", PARTS.map(|part| part.0).join(", "));
            std::process::exit(2);
        };
        part();
    }
}

/// The result and the least time of up to three tries; slow work is tried once.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (mut tries, mut best) = (0, f64::INFINITY);
    loop {
        let start = ProcessTime::now();
        let result = work();
        (tries, best) = (tries + 1, best.min(start.elapsed().as_secs_f64()));
        if tries == 3 || best > 0.5 {
            return (result, best);
        }
    }
}

fn report(peer: &str, seconds: f64, ours: f64) {
    println!("  {peer}: {seconds:.3} s; sprague is {:.1} times as fast", seconds / ours);
}
