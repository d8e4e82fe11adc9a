//! Ctrl-C, limits, and what is kept when work ends early.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use sprague::Format;
use sprague::core::{Cancelled, Measure, Progress, Question, Rules};
use sprague::grundy::Settings;
use sprague::heaps::GameList;
use tempfile::tempdir;

use crate::command::{command, run, run_in};

/// Its period has twelve digits, and takes minutes.
const LONG: &str = "25,42,75,92,117";

fn start(folder: &Path, arguments: &str) -> Child {
    command(folder, arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// Sends Ctrl-C, and returns the rest of the output.
fn interrupt(mut child: Child, mut out: impl Read) -> String {
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let mut rest = String::new();
    out.read_to_string(&mut rest).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    rest
}

#[test]
fn work_that_never_listens_is_stopped_too_and_leaves_no_draft() {
    let root = tempdir().unwrap();
    // The table comes from standard input, which never ends.
    let mut child = command(root.path(), "plot records - --out figure.svg")
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut open = child.stdin.take().unwrap();
    let rows = format!("largest,period\n{}", "1,2\n".repeat(1 << 19));
    // They do not fit into the pipe, so after this the command has started its figure.
    open.write_all(rows.as_bytes()).unwrap();
    interrupt(child, &b""[..]);
    assert!(root.path().read_dir().unwrap().next().is_none());
}

#[test]
fn a_list_is_answered_as_it_goes_and_its_answers_are_kept() {
    let root = tempdir().unwrap();
    fs::write(root.path().join("sets"), format!("2,5,7\n{LONG}\n2,4,7\n")).unwrap();
    let list = "period --file sets --outcome --format csv --out run";
    let mut child = start(root.path(), &format!("{list} --threads 2"));
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let first = out.by_ref().lines().nth(1).unwrap().unwrap();
    assert_eq!(first, "2 5 7,outcome,normal,0,22,proved");
    let saved = || {
        String::from_utf8_lossy(&fs::read(root.path().join("run/journal")).unwrap())
            .matches("proved")
            .count()
    };
    while saved() < 2 {
        std::thread::sleep(Duration::from_millis(5));
    }
    interrupt(child, out);
    // No search of one heap proves anything, so these come from the folder.
    assert_eq!(
        run_in(root.path(), &format!("{list} --limit 1")).exits(3).matches(",proved").count(),
        2
    );
}

/// Asked of the library, since on a busy machine the command may be ended before it has printed.
#[test]
fn a_cancelled_list_prints_the_answers_that_were_waiting() {
    struct AfterTwoGames(AtomicU64);
    impl Progress for AfterTwoGames {
        fn advance(&self, games: u64) -> Result<(), Cancelled> {
            if self.0.fetch_add(games, SeqCst) < 2 { Ok(()) } else { Err(Cancelled) }
        }
    }
    let question =
        |set: &str| Question::new(set.parse::<Rules>().unwrap()).with_measure(Measure::Outcome);
    let (list, mut csv) = (GameList::new("sets", ["2,5,7", LONG, "2,4,7"].map(question)), vec![]);
    let written = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| {
        let progress = AfterTwoGames(0.into());
        list.write_answers(Settings::default(), None, (Format::Csv, &mut csv), &progress)
    });
    assert!(written.is_err());
    assert!(csv.ends_with(b"2 5 7,outcome,normal,0,22,proved\n2 4 7,outcome,normal,4,3,proved\n"));
}

#[test]
fn values_prints_the_heaps_that_it_reached() {
    for game in ["squares", "0.6", "'take:s*s <= n'", "11,51,111,122"] {
        let whole = run(&format!("values {game} --heaps 5..99 --format bfile")).exits(0);
        let cut = format!("values {game} --heaps 5..999 --limit 100");
        assert!(
            run(&format!("{cut} --format bfile")).exits(3).starts_with(&(whole + "# Undecided")),
            "{game}"
        );
        assert_eq!(
            run(&format!("{cut} --format json")).json(3)["values"].as_array().unwrap().len(),
            95
        );
    }
    let mut child = start(Path::new("."), "values 0.007 --heaps 0..2^28 --format bfile");
    std::thread::sleep(Duration::from_secs(2));
    let out = child.stdout.take().unwrap();
    let first = run("values 0.007 --heaps 0..99 --format bfile").exits(0);
    assert!(interrupt(child, out).starts_with(&first));
}

#[test]
fn what_stopped_a_search_is_said_in_the_unit_of_the_limit() {
    for (question, cause) in [
        ("2,5,7 --limit 10", "at the limit of 10 heaps.\nA higher --limit"),
        ("2000000,5000000,7000000 --limit 10", "at the limit of 10 steps."),
        ("1,3000000,7000001 --misere --limit 1", "at the limit of 1 step."),
        ("2,5,7 --engine runs --limit 3", "at the limit of 3 steps."),
        ("2..400000 --limit 1000", "at the limit of 1000 heaps."),
        (
            "1000000007,3000000001,7000000003,9000000011 --limit 1",
            "at the limit of 1 step.\nA higher --limit, up to 268,435,456,",
        ),
    ] {
        let text = run(&format!("period {question}")).exits(3);
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn work_past_a_stated_limit_is_refused() {
    run("period squares --limit 536870913").refuses("2^29 heaps at most");
    run("period 0.6 --limit 536870913").refuses("536870912 heaps at most");
    for (question, most) in [
        ("values 'take:2s <= n' --limit 10^6", "262144 heaps"),
        ("period 0.3F --limit 65537", "65536 heaps"),
        ("period partizan:1,2/1,3 --limit 10^9", "134217728 heaps"),
        ("losing allbut:2,3 --limit 10^9", "268435456 heaps"),
        ("values kayles --genus --limit 10^10", "4294967295 positions"),
        ("play kayles --misere --heaps 3,4 --limit 10^10", "4294967295 positions"),
    ] {
        run(question).refuses(most);
    }
    run("period kayles --limit 10^12").exits(0);
    run("complexity squares --heaps 0..2^22").refuses("too many");
    run("values squares --heaps 2^29 --engine convolution").refuses("at most 2^29 heaps");
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_memory_is_an_error() {
    let line = "ulimit -v 300000; \"$0\" period 70,1000000001 --engine stream --threads 1";
    let capped = Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_sprague")]).output();
    crate::command::Output::of(capped.unwrap()).refuses("not enough memory");
}
