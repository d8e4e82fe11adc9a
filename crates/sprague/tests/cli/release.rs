//! The commands of the released manual, run by the released binary and by this one.
//!
//! Each page is run once for each format that programs read. Exit statuses must be equal, and so
//! must the outputs and the files that were written, but for fields and columns added at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use rayon::prelude::*;
use serde_json::value::RawValue;
use tempfile::TempDir;

use crate::manual::{examples, pages};

/// Parts of the released commands whose answers have changed, each with its step in docs/changelog.md:
/// a saltus is now proved, and `/` no longer rounds down.
const CHANGED_COMMANDS: [&str; 2] = ["period 0.28 --limit 1000", "k=c/(b+1)"];
/// The flags that are gone, likewise. `--float` now follows the name of a game that has a use for it.
const CHANGED_FLAGS: [&str; 2] = ["chance --float", "chance learning --float"];

fn keeps_json(old: &str, new: &str) -> bool {
    let object = serde_json::from_str::<BTreeMap<String, &RawValue>>;
    let array = serde_json::from_str::<Vec<&RawValue>>;
    if let (Ok(old), Ok(new)) = (object(old), object(new)) {
        let kept = |(name, old): (&String, &&RawValue)| {
            new.get(name).is_some_and(|new| keeps_json(old.get(), new.get()))
        };
        return old.iter().all(kept);
    }
    if let (Ok(old), Ok(new)) = (array(old), array(new)) {
        return old.len() == new.len()
            && old.iter().zip(new).all(|(old, new)| keeps_json(old.get(), new.get()));
    }
    old == new
}

fn keeps(old: &str, new: &str) -> bool {
    let keeps_row = |(old, new): (&str, &str)| {
        new.strip_prefix(old).is_some_and(|added| added.is_empty() || added.starts_with(','))
    };
    keeps_json(old, new)
        || (old.lines().count() == new.lines().count()
            && old.lines().zip(new.lines()).all(keeps_row))
}

/// A folder with a `sprague` that asks for `format`, unless the command asks for one itself.
fn asking_for(format: &str, binary: &Path) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let (path, binary) = (folder.path().join("sprague"), binary.to_str().unwrap());
    let binary = shlex::try_quote(binary).unwrap();
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *--format*) exec {binary} \"$@\";; esac\n\
         exec {binary} --format {format} \"$@\"\n"
    );
    fs::write(&path, script).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

/// The tables and summaries below `folder`.
fn data_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_data =
        |path: &PathBuf| path.extension() == Some("csv".as_ref()) || path.ends_with("summary.json");
    paths
        .flat_map(|path| if path.is_dir() { data_files(&path) } else { vec![path] })
        .filter(is_data)
        .collect()
}

/// How many outputs were compared, and a message for each that broke.
fn compare(page: &Path, binaries: &[TempDir; 2]) -> (usize, Vec<String>) {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut results = Vec::new();
    for example in examples(&fs::read_to_string(page).unwrap()) {
        if CHANGED_COMMANDS.iter().any(|part| example.command.contains(part)) {
            continue;
        }
        let [old, new] =
            [0, 1].map(|side| example.run(binaries[side].path(), folders[side].path()));
        // Prose, LaTeX layout, figures and Slurm scripts may improve.
        let is_free = ["--format latex", "--format text", "--out -", "--dry-run", "--help"]
            .iter()
            .any(|flag| example.command.contains(flag));
        let [old_text, new_text] = [&old, &new].map(|run| String::from_utf8_lossy(&run.stdout));
        let kept = old.status == new.status && (is_free || keeps(&old_text, &new_text));
        let shown = format!("{}\n{old_text}{}\n{new_text}", old.status, new.status);
        results.push((kept, format!("$ {}\n{shown}", example.command)));
    }
    for old in data_files(folders[0].path()) {
        let name = old.strip_prefix(&folders[0]).unwrap();
        let new = fs::read_to_string(folders[1].path().join(name)).unwrap_or_default();
        results.push((keeps(&fs::read_to_string(&old).unwrap(), &new), name.display().to_string()));
    }
    let broken = results.iter().filter(|(kept, _)| !kept);
    (results.len(), broken.map(|(_, what)| format!("{}: {what}", page.display())).collect())
}

#[test]
#[ignore = "needs the release, which scripts/release-check.sh builds"]
fn the_released_manual_gives_the_released_answers() {
    let release = PathBuf::from(env::var_os("SPRAGUE_RELEASE").unwrap());
    let binaries = [release.join("sprague"), env!("CARGO_BIN_EXE_sprague").into()];
    for format in ["csv", "json", "bfile"] {
        let binaries = binaries.each_ref().map(|binary| asking_for(format, binary));
        let (counts, faults): (Vec<_>, Vec<_>) =
            pages(&release).par_iter().map(|page| compare(page, &binaries)).unzip();
        let (count, faults) = (counts.iter().sum::<usize>(), faults.concat());
        assert!(faults.is_empty(), "as {format}, these differ:\n\n{}", faults.join("\n"));
        assert!(count > 0);
        println!("{count} outputs and files are kept as {format}");
    }
}

/// Each subcommand and each of its flags, such as `plot scatter --x`, from the pages of help.
fn flags(binary: &Path, command: &str) -> BTreeSet<String> {
    let help = Command::new(binary).args(command.split_whitespace()).arg("-h").output().unwrap();
    let (mut found, mut lists_commands) = (BTreeSet::new(), false);
    for line in String::from_utf8(help.stdout).unwrap().lines() {
        let first = line.split_whitespace().next().unwrap_or_default();
        let indent = line.len() - line.trim_start().len();
        if indent == 0 {
            let is_top_group = command.is_empty() && !["Options:", "Examples:"].contains(&line);
            lists_commands = line == "Commands:" || is_top_group;
        } else if lists_commands && indent == 2 && first != "help" {
            found.extend(flags(binary, &format!("{command} {first}")));
        } else if indent <= 6 && first.starts_with('-') {
            let flag = line.split_whitespace().find(|word| word.starts_with("--"));
            found.extend(flag.map(|flag| format!("{command} {flag}").trim().to_owned()));
        }
    }
    found
}

#[test]
#[ignore = "needs the release, which scripts/release-check.sh builds"]
fn the_released_flags_are_kept() {
    let release = PathBuf::from(env::var_os("SPRAGUE_RELEASE").unwrap());
    let old = flags(&release.join("sprague"), "");
    let new = flags(env!("CARGO_BIN_EXE_sprague").as_ref(), "");
    let lost: Vec<_> = old.difference(&new).collect();
    assert_eq!(lost, CHANGED_FLAGS);
    println!("{} flags are kept", old.len() - lost.len());
}

#[test]
fn only_additions_keep_an_output() {
    assert!(keeps(r#"[{"a":1}]"#, r#"[{"a":1,"b":2}]"#) && keeps("a\n1\n", "a,b\n1,2\n"));
    for (old, new) in [
        (r#"{"a":1,"b":2}"#, r#"{"a":1}"#),
        (r#"{"a":100000000000000000000001}"#, r#"{"a":100000000000000000000002}"#),
        ("[1]", "[1,2]"),
        ("a\n1\n", "b,a\n2,1\n"),
        ("1 1\n", "1 12\n"),
        ("1 1\n", "1 1\n2 2\n"),
    ] {
        assert!(!keeps(old, new), "{old} and {new}");
    }
}
