use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use sprague::core::{Cancelled, Measure, Progress, Question, Rules};
use sprague::grundy::{Settings, resume_period};
use tempfile::tempdir;

use crate::command::run_in;

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    };
    folder.read_dir().unwrap().map(|entry| read(entry.unwrap())).collect()
}

pub(super) fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for (name, bytes) in files(from) {
        fs::write(to.join(name), bytes).unwrap();
    }
}

#[track_caller]
fn assert_same_results(folder: &Path, model: &Path) {
    let (found, expected) = (files(folder), files(model));
    assert!(found.keys().eq(expected.keys()), "{:?}", found.keys());
    for name in ["manifest.json", "summary.json", "rows.csv"] {
        assert!(found[name] == expected[name], "{name} differs");
    }
}

#[test]
fn merged_shards_equal_an_unsplit_run() {
    let (root, sweep) = (tempdir().unwrap(), "sweep --max 70 --check 'period < c' --top 7 --rows");
    let run = |arguments: &str| run_in(root.path(), arguments);
    let whole = run(&format!("{sweep} --out whole")).exits(1);
    for index in 0..3 {
        run(&format!("{sweep} --shard {index}/3 --out part{index}")).exits(1);
    }
    run("sweep --max 9 --shard 2/3 --out other").exits(0);
    run("merge part0 part2 --out merged").refuses("missing shards: 1/3");
    run("merge part0 part1 part1 --out merged").refuses("part1 repeats shard 1/3");
    run("merge part0 part1 other --out merged").refuses("other belongs to another sweep");
    assert!(!root.path().join("merged").exists());
    assert_eq!(run("merge part2 part0 part1 --out merged").exits(1), whole);
    assert_same_results(&root.path().join("merged"), &root.path().join("whole"));
}

#[test]
fn a_higher_limit_completes_a_run() {
    let root = tempdir().unwrap();
    let run = |flags: &str| run_in(root.path(), &format!("sweep --max 40 --rows {flags}"));
    run("--limit 100 --out run").exits(3);
    assert_eq!(run("--out run").exits(0), run("--out whole").exits(0));
    assert_same_results(&root.path().join("run"), &root.path().join("whole"));
}

#[test]
fn a_second_merge_keeps_the_counterexamples_that_were_found_since() {
    let root = tempdir().unwrap();
    let run = |arguments: &str| run_in(root.path(), &format!("{arguments} --format json"));
    for index in 0..2 {
        let sweep = "sweep --max 40 --limit 200 --check 'period<400'";
        run(&format!("{sweep} --shard {index}/2 --out part{index}")).exits(3);
    }
    run("merge part0 part1 --out whole").exits(3);
    let deeper = run("sweep --saved whole").json(1);
    assert_eq!(deeper["checks"][0]["failed"], 23);
    assert_eq!(run("merge part0 part1 --out whole").json(1), deeper);
    run("verify whole").exits(0);
    fs::remove_file(root.path().join("whole/journal")).unwrap();
    assert_eq!(run("merge part0 part1 --out whole").json(1), deeper);
    assert_eq!(run("merge whole --out whole").json(1), deeper);
    assert_eq!(run("sweep --saved whole --limit 200").json(1), deeper);
}

#[test]
fn a_run_without_its_journal_still_lists_its_undecided_games() {
    let root = tempdir().unwrap();
    let run = |arguments: &str| run_in(root.path(), arguments);
    for (name, sweep) in [
        ("few", "--max 20 --limit 100"),
        ("many", "--max 40 --limit 200 --rows all.csv"),
        ("codes", "--codes 0.x --limit 500"),
    ] {
        let expected = run(&format!("sweep {sweep} --undecided -")).exits(3);
        assert!(expected.contains("undecided"));
        assert_eq!(run(&format!("sweep {sweep} --out {name} --undecided -")).exits(3), expected);
        fs::remove_file(root.path().join(name).join("journal")).unwrap();
        let read = run(&format!("sweep --saved {name} --undecided -"));
        assert!(read.err.contains("List them with --undecided"), "{}", read.err);
        assert_eq!(read.exits(3), expected);
    }
    run("sweep --max 40 --limit 200 --out bare").exits(3);
    fs::remove_file(root.path().join("bare/journal")).unwrap();
    run("sweep --saved bare --undecided list").refuses("do not name every undecided set");
}

#[test]
fn a_folder_of_something_else_is_refused_untouched() {
    let root = tempdir().unwrap();
    run_in(root.path(), "sweep --max 9 --out run").exits(0);
    let before = files(&root.path().join("run"));
    run_in(root.path(), "sweep --max 10 --out run").refuses("another question");
    run_in(root.path(), "sweep --max 9 --outcome --out run").refuses("another question");
    run_in(root.path(), "sweep --max 9 --out .").refuses("neither empty nor a run folder");
    assert_eq!(files(&root.path().join("run")), before);
}

/// `tests/format-1` was written by release 0.1.0 with this command and `--limit 60`, and its
/// journal then lost its last record. Every later release must resume it.
#[test]
fn a_folder_of_format_1_resumes() {
    let sweep = "sweep --max 14 --where 'a > 1' --check 'period<2c' --histogram 'period mod 3' \
                 --column 'r=c mod (a+b)' --top 2 --rows";
    let (root, fixture) = (tempdir().unwrap(), Path::new("tests/format-1"));
    let old = root.path().join("old");
    copy_folder(fixture, &old);
    let witnesses = run_in(root.path(), "verify old --format json").json(0);
    assert!(witnesses["checked"].as_u64() > Some(10));

    let resumed = run_in(root.path(), &format!("{sweep} --out old"));
    assert!(resumed.err.contains("Resuming with") && !resumed.err.contains("damaged"));
    assert_eq!(resumed.exits(1), run_in(root.path(), &format!("{sweep} --out new")).exits(1));
    let (old, new) = (files(&old), files(&root.path().join("new")));
    assert!(old["summary.json"] == new["summary.json"] && old["rows.csv"] == new["rows.csv"]);
}

/// Release 0.1.0 left `tests/format-1-period` undecided, with
/// `period 3,41,45,83,86 --outcome --limit 2.1e8 --out`.
#[test]
fn a_search_of_format_1_goes_on_from_where_it_stood() {
    struct Heaps(AtomicU64);
    impl Progress for Heaps {
        fn advance(&self, work: u64) -> Result<(), Cancelled> {
            self.0.fetch_add(work, Ordering::Relaxed);
            Ok(())
        }
    }
    let root = tempdir().unwrap();
    copy_folder(Path::new("tests/format-1-period"), &root.path().join("old"));
    let question =
        Question::new("3,41,45,83,86".parse::<Rules>().unwrap()).with_measure(Measure::Outcome);
    let [resumed, afresh] = ["old", "new"].map(|name| {
        let heaps = Heaps(0.into());
        let answer = resume_period(&root.path().join(name), &question, Settings::default(), &heaps);
        let found = answer.unwrap().proved().unwrap();
        assert_eq!((found.preperiod, found.period), (0, 530_099_350));
        heaps.0.into_inner()
    });
    assert!(resumed + 50_000_000 < afresh, "{resumed} heaps against {afresh}");
}

#[cfg(unix)]
mod accidents {
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::command::command;

    const SWEEP: &str = "sweep --max 150 --check ward --top 5 --rows --threads 2";

    fn signal(child: &Child, name: &str) {
        let kill = format!("kill -{name} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Starts the sweep, and stops its process once it has saved some more work.
    fn paused_midway(root: &Path) -> Child {
        let saved = || root.join("run/journal").metadata().map_or(0, |journal| journal.len());
        let mut command = command(root, &format!("{SWEEP} --out run"));
        let enough = saved() + 100_000;
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while saved() < enough {
            assert!(child.try_wait().unwrap().is_none(), "the sweep ended early");
            std::thread::sleep(Duration::from_millis(1));
        }
        signal(&child, "STOP");
        child
    }

    #[test]
    fn a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
        let root = tempdir().unwrap();
        let (root, again) = (root.path(), format!("{SWEEP} --out run"));
        for (name, status) in [("KILL", None), ("INT", None), ("TERM", Some(143))] {
            let mut child = paused_midway(root);
            run_in(root, &again).refuses("in use");
            signal(&child, name);
            if name != "KILL" {
                signal(&child, "CONT");
            }
            assert_eq!(child.wait().unwrap().code(), status, "{name}");
        }
        let mut journal = fs::read(root.join("run/journal")).unwrap();
        journal.truncate(journal.len() - 7);
        journal[50] ^= 1;
        fs::write(root.join("run/journal"), journal).unwrap();

        let resumed = run_in(root, &again);
        assert!(resumed.err.contains("damaged") && resumed.err.contains("Resuming with"));
        assert_eq!(resumed.exits(0), run_in(root, &format!("{SWEEP} --out whole")).exits(0));
        assert_same_results(&root.join("run"), &root.join("whole"));
    }

    /// A limit on the size of files fails a write halfway, as a full disk does.
    #[test]
    fn a_full_disk_loses_nothing() {
        let root = tempdir().unwrap();
        let (root, sweep) = (root.path(), "sweep --max 60 --rows");
        let cramped = |flags: &str| {
            let line = format!("ulimit -f 200; \"$0\" {sweep} {flags}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &line, env!("CARGO_BIN_EXE_sprague")]).current_dir(root);
            shell.output().unwrap().status.code()
        };
        fs::write(root.join("earlier.csv"), "earlier").unwrap();
        assert_eq!([cramped("earlier.csv"), cramped("--out run")], [Some(2); 2]);
        assert_eq!(fs::read_to_string(root.join("earlier.csv")).unwrap(), "earlier");
        assert!(!files(&root.join("run")).keys().any(|name| name.contains(".part")));
        assert_eq!(root.read_dir().unwrap().count(), 2);
        let resumed = run_in(root, &format!("{sweep} --out run"));
        assert!(resumed.err.contains("Resuming with"));
        assert_eq!(resumed.exits(0), run_in(root, &format!("{sweep} --out whole")).exits(0));
        assert_same_results(&root.join("run"), &root.join("whole"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn no_signal_leaves_a_part_of_the_rows_behind() {
        let root = tempdir().unwrap();
        // `env` undoes any `nohup` that this test runs under, or sets it.
        for (hangup, name, status) in [
            ("--default-signal=HUP", "HUP", Some(129)),
            ("--default-signal=HUP", "KILL", None),
            ("--ignore-signal=HUP", "HUP", Some(143)),
        ] {
            let mut sweep = Command::new("env");
            sweep.args([hangup, env!("CARGO_BIN_EXE_sprague"), "sweep", "--max=3000", "--rows=F"]);
            let mut child = sweep.current_dir(&root).stderr(Stdio::null()).spawn().unwrap();
            let is_writing = || {
                let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
                open.filter_map(|file| fs::read_link(file.path()).ok())
                    .any(|to| to.starts_with(&root))
            };
            while !is_writing() {
                std::thread::sleep(Duration::from_millis(1));
            }
            signal(&child, name);
            if status == Some(143) {
                std::thread::sleep(Duration::from_millis(100));
                signal(&child, "TERM");
            }
            assert_eq!(child.wait().unwrap().code(), status, "{hangup} {name}");
            assert_eq!(root.path().read_dir().unwrap().count(), 0, "{name}");
        }
    }

    #[test]
    fn a_closed_pipe_never_passes_for_a_check_that_holds() {
        let root = tempdir().unwrap();
        for (arguments, status, said) in [
            ("--max 200 --check 'period<c' --rows - -q", 2, "cut short"),
            ("--max 200 --check ward --keep 'a>1'", 2, "cut short"),
            ("--max 9 --check 'period<c' --rows -", 1, "FAILS"),
            ("--max 60 --check 'period<c' --rows - --out run -q", 1, "FAILS"),
        ] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let output =
                command(root.path(), &format!("sweep {arguments}")).stdout(writer).output();
            let output = crate::command::Output::of(output.unwrap());
            assert!(output.err.contains(said), "{arguments}: {}", output.err);
            output.exits(status);
        }
    }

    #[test]
    fn a_closed_pipe_ends_quietly() {
        let mut sweep = command(Path::new("."), "sweep --max 2000 --rows -");
        let mut child = sweep.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}
