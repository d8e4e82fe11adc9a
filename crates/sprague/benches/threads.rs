//! How many of two threads have work, and what share of the work is serial. It needs Linux.
//!
//! `cargo bench -p sprague --bench threads` runs all of it. A word after `--` chooses the rows that
//! hold it, and the variable `SPRAGUE` names another binary to measure.
//!
//! The states of the command's threads are sampled every millisecond. A thread has work if it runs
//! or waits for a core. Use a quiet machine: other load stretches the time in which both have work
//! more than the rest, and flatters the figures.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

/// Each command, after one that makes its input. The file L has the sets of R, without a header.
const COMMANDS: [(&str, &str); 12] = [
    ("", "sweep --largest 4096"),
    ("", "sweep --max 512"),
    ("", "sweep --max 512 --histogram period//100"),
    ("", "sweep --size any --largest 28"),
    ("", "sweep --max 400 --rows rows.csv"),
    ("", "sweep --max 400 --rows --out ."),
    ("", "sweep --size 5 --symmetric --max 76 --outcome"),
    ("sweep --max 120 --rows ../R", "verify ../R"),
    ("sweep --max 300 --rows ../R", "sweep --file ../R"),
    ("sweep --max 300 --rows ../R", "sweep --file ../L"),
    ("sweep --max 300 --rows ../R", "period --file ../R --format csv"),
    ("sweep --max 300 --rows ../R", "table ../R --sort -period --head 5"),
];

/// Starts the command in a new `folder`, with its output in a file beside that.
fn start(binary: &Path, folder: &Path, arguments: &str, threads: &str) -> Child {
    fs::create_dir(folder).unwrap();
    let mut command = Command::new(binary);
    command.args(arguments.split(' ')).args(["--quiet", "--threads", threads]).current_dir(folder);
    command.stdout(File::create(folder.with_extension("out")).unwrap()).stderr(Stdio::null());
    command.spawn().unwrap()
}

fn threads_with_work(child: &Child) -> usize {
    let threads =
        fs::read_dir(format!("/proc/{}/task", child.id())).into_iter().flatten().flatten();
    let states = threads.filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok());
    states.filter(|state| state.contains(") R ")).count()
}

fn measure(binary: &Path, input: &str, arguments: &str) {
    let root = tempfile::tempdir().unwrap();
    let [before, alone, both] = ["before", "alone", "both"].map(|name| root.path().join(name));
    if !input.is_empty() {
        assert!(start(binary, &before, input, "2").wait().unwrap().success());
        let rows = fs::read_to_string(root.path().join("R")).unwrap();
        let set = |row: &str| row.split(',').take(3).collect::<Vec<_>>().join(",") + "\n";
        fs::write(root.path().join("L"), rows.lines().skip(1).map(set).collect::<String>())
            .unwrap();
    }
    let (mut child, mut samples) = (start(binary, &both, arguments, "2"), [0.0; 3]);
    while child.try_wait().unwrap().is_none() {
        samples[threads_with_work(&child).min(2)] += 1.0;
        thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success(), "{arguments}");
    assert!(start(binary, &alone, arguments, "1").wait().unwrap().success(), "{arguments}");
    let results = |folder: &Path| {
        [folder.with_extension("out"), folder.join("rows.csv")].map(|file| fs::read(file).ok())
    };
    assert!(results(&alone) == results(&both), "one thread and two disagree on {arguments}");
    let [none, one, two]: [f64; 3] = samples;
    let (time, work) = (none + one + two, one + 2.0 * two);
    println!(
        "{arguments}: {:.2} busy; {:.1}% of the work on one thread; {:.1}% of the time on the disk",
        work / time,
        100.0 * one / work,
        100.0 * none / time
    );
}

fn main() {
    let own = || env!("CARGO_BIN_EXE_sprague").into();
    let binary: PathBuf = env::var_os("SPRAGUE").map_or_else(own, Into::into);
    let words: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    for (input, arguments) in COMMANDS {
        if words.is_empty() || words.iter().any(|word| arguments.contains(word)) {
            measure(&binary, input, arguments);
        }
    }
}
