//! The `console` blocks of the manual, run as they stand.
//!
//! The `$ ` commands of a page run in order in one empty folder. The lines after a command are its
//! standard output and then its standard error, and `...` stands for any number of lines.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use rayon::prelude::*;

pub(crate) struct Example {
    pub(crate) command: String,
    expected: Vec<String>,
}

impl Example {
    /// Runs the command in `folder`, with the `sprague` that `binaries` holds.
    pub(crate) fn run(&self, binaries: &Path, folder: &Path) -> Output {
        let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &self.command]).env("PATH", path).current_dir(folder);
        shell.stdin(Stdio::null()).output().unwrap()
    }
}

/// The pages of the manual in the source tree `root`.
pub(crate) fn pages(root: &Path) -> Vec<PathBuf> {
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    pages.chain([root.join("README.md")]).collect()
}

pub(crate) fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut inside) = (Vec::<Example>::new(), false);
    for line in page.lines() {
        if line.starts_with("```") {
            inside = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| inside) {
            examples.push(Example { command: command.into(), expected: Vec::new() });
        } else if inside {
            let last = examples.last_mut().expect("a block starts with a command");
            if last.command.ends_with('\\') {
                last.command.extend(["\n", line]);
            } else {
                last.expected.push(line.trim_end().into());
            }
        }
    }
    examples
}

fn matches(expected: &[String], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        [gap, rest @ ..] if gap == "..." => (0..=found.len()).any(|n| matches(rest, &found[n..])),
        [line, rest @ ..] => found.first() == Some(&line.as_str()) && matches(rest, &found[1..]),
    }
}

/// How many examples the page has, and a message for each that is wrong.
fn check(page: &Path) -> (usize, Vec<String>) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sprague")).parent().unwrap();
    let (folder, examples) =
        (tempfile::tempdir().unwrap(), examples(&fs::read_to_string(page).unwrap()));
    let faults = examples.iter().filter_map(|example @ Example { command, expected }| {
        let output = example.run(binaries, folder.path());
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let found = text.lines().map(str::trim_end).collect::<Vec<_>>();
        let is_error = |line: &&str| line.starts_with("error:");
        let hidden = found.iter().any(is_error) && !expected.iter().any(|l| is_error(&l.as_str()));
        (hidden || !matches(expected, &found))
            .then(|| format!("{}:\n$ {command}\n{text}", page.display()))
    });
    (examples.len(), faults.collect())
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let pages = pages(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let (counts, faults): (Vec<_>, Vec<_>) = pages.par_iter().map(|page| check(page)).unzip();
    let faults = faults.concat();
    assert!(faults.is_empty(), "these commands print something else:\n\n{}", faults.join("\n"));
    assert!(counts.iter().sum::<usize>() > 0);
}
