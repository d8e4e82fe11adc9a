//! This build against the release, on one thread and with equal answers.
//!
//! `SPRAGUE_RELEASE=$(scripts/build-release.sh) cargo bench -p sprague --bench release` runs all of
//! it. A word after `--` chooses the rows that hold it.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use sprague::grundy::Backend;

/// The flags of each sweep, and how often it is timed.
const SWEEPS: [(&str, usize); 14] = [
    ("--largest 4095..4096", 2),
    ("--largest 4095..4096 --backend avx2", 1),
    ("--largest 32749 --shard 3/2000", 2),
    ("--largest 32749 --sample 20000", 2),
    ("--largest 1048573 --sample 400", 1),
    ("--size 4 --largest 100", 3),
    ("--size 5 --largest 50", 3),
    ("--size 5 --largest 64 --outcome", 3),
    ("--size 4 --largest 140..150", 2),
    ("--max 256", 5),
    ("--max 512", 3),
    ("--size any --largest 24", 3),
    ("--size any --largest 24 --outcome", 5),
    ("--max 999999999999 --sample 100000", 1),
];

/// Commands that read the rows of `sweep --max 200`, which stand for R.
const READERS: [&str; 5] = [
    "table R --sort -period --head 5",
    "table R --format csv",
    "period --file R --format csv",
    "sweep --file R --format json",
    "plot scatter R --out F",
];

/// Standard output and the seconds that it took.
fn run(binary: &Path, arguments: &str) -> (String, f64) {
    let (mut command, start) = (Command::new(binary), Instant::now());
    let output =
        command.args(arguments.split(' ')).args(["--threads", "1", "--quiet"]).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{arguments}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

/// Checks that every row that the release proved is the same, and counts each side's proved rows.
fn proved(old: &str, new: &str) -> [usize; 2] {
    assert_eq!(old.lines().count(), new.lines().count());
    let is_proved = |row: &&str| row.ends_with(",proved");
    old.lines()
        .zip(new.lines())
        .filter(|(old, _)| is_proved(old))
        .for_each(|(old, new)| assert_eq!(old, new));
    [old, new].map(|rows| rows.lines().filter(is_proved).count())
}

fn sweep(binaries: &[PathBuf; 2], flags: &str, tries: usize) {
    // Where the release leaves sets undecided, the summaries differ and the rows are compared.
    let by_rows = flags.contains("--sample");
    let arguments = format!("sweep {flags} {}", if by_rows { "--rows" } else { "--format json" });
    let (mut seconds, mut outputs) = ([f64::INFINITY; 2], [String::new(), String::new()]);
    for side in [0, 1].repeat(tries) {
        let (output, taken) = run(&binaries[side], &arguments);
        (outputs[side], seconds[side]) = (output, seconds[side].min(taken));
    }
    let [old, new] = &outputs;
    let (sets, decided) = if by_rows {
        (old.lines().count() - 1, format!("; {:?} decided", proved(old, new)))
    } else {
        let [old, new] =
            [old, new].map(|json| serde_json::from_str::<serde_json::Value>(json).unwrap());
        assert!(
            old.as_object().unwrap().iter().all(|(field, value)| new[field] == *value),
            "{flags}"
        );
        (old["sets"].as_u64().unwrap() as usize, String::new())
    };
    let [before, now] = seconds.map(|seconds| 1e6 * seconds / sets as f64);
    println!(
        "{flags}: {now:.3} us a set against {before:.3}, {:.2} times as fast{decided}",
        before / now
    );
}

/// Times a command that reads a file of rows, and checks that both builds print the same.
fn reader(binaries: &[PathBuf; 2], command: &str) {
    let folder = tempfile::tempdir().unwrap();
    let [rows, figure] = ["rows.csv", "figure.svg"].map(|name| folder.path().join(name));
    run(&binaries[1], &format!("sweep --max 200 --rows {}", rows.display()));
    let arguments = (command.replace(" R", &format!(" {}", rows.display())))
        .replace(" F", &format!(" {}", figure.display()));
    let (mut seconds, mut outputs) = ([f64::INFINITY; 2], [String::new(), String::new()]);
    for side in [0, 1, 1, 0, 1] {
        let (output, taken) = run(&binaries[side], &arguments);
        (outputs[side], seconds[side]) = (output, seconds[side].min(taken));
    }
    // A figure is compared by its data.
    if command.starts_with("plot") {
        outputs = binaries.each_ref().map(|binary| run(binary, &format!("{arguments} --data -")).0);
    }
    assert!(outputs[0] == outputs[1] && !outputs[0].is_empty(), "{command}");
    let [before, now] = seconds;
    println!("{command}: {now:.2} s against {before:.2}, {:.1} times as fast", before / now);
}

/// Random triples {A n + B} with A in 0..8 and B in -6..6, at n near 10^12.
fn families(binaries: &[PathBuf; 2]) {
    const SETS: usize = 500;
    let (mut rng, mut decided, mut slowest) = (fastrand::Rng::with_seed(1), [0; 2], 0f64);
    let mut quick = 0;
    let member = || {
        let n = 10i64.pow(12) + rng.i64(0..1_000_000);
        (0..3).map(|_| rng.i64(0..=8) * n + rng.i64(-6..=6)).collect::<BTreeSet<_>>()
    };
    let is_set = |moves: &BTreeSet<i64>| {
        moves.len() == 3 && moves.first() > Some(&0) && moves.last() > Some(&6)
    };
    for moves in std::iter::repeat_with(member).filter(is_set).take(SETS) {
        let moves: Vec<_> = moves.iter().map(i64::to_string).collect();
        let [old, new] = binaries
            .each_ref()
            .map(|binary| run(binary, &format!("period {} --format csv", moves.join(","))));
        let counts = proved(&old.0, &new.0);
        decided = [0, 1].map(|side| decided[side] + counts[side]);
        quick += usize::from(counts[1] > 0 && new.1 <= 1.0);
        slowest = slowest.max(new.1 * counts[1] as f64);
    }
    println!(
        "families: {decided:?} of {SETS} decided, now {quick} within a second and the slowest in {slowest:.2} s"
    );
}

fn main() {
    let Some(release) = env::var_os("SPRAGUE_RELEASE") else {
        return println!(
            "SPRAGUE_RELEASE must name the folder that scripts/build-release.sh prints"
        );
    };
    let binaries = [Path::new(&release).join("sprague"), env!("CARGO_BIN_EXE_sprague").into()];
    let words: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    for (flags, tries) in SWEEPS {
        if is_wanted(flags) && (!flags.contains("avx2") || "avx2".parse::<Backend>().is_ok()) {
            sweep(&binaries, flags, tries);
        }
    }
    for command in READERS.into_iter().filter(|command| is_wanted(command)) {
        reader(&binaries, command);
    }
    if is_wanted("families") {
        families(&binaries);
    }
}
