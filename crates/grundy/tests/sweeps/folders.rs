//! Saved runs end with the bytes of an unbroken one, whatever happened on the way.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use sprague_core::{Cancelled, Progress, Silent};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{AnySweep, Found, Plan, Space, SweepError, merge};
use sprague_runs::Shard;
use tempfile::tempdir;

use crate::table::{plan, run, run_with, texts};

fn example() -> Plan {
    plan(Space::sets(3, 1..=44), |sweep| {
        (sweep.rows, sweep.top, sweep.checks) = (true, 5, texts(&["ward", "period < 2c"]));
        (sweep.filters, sweep.keep) = (texts(&["a != 7"]), texts(&["b != 30"]));
        (sweep.columns, sweep.histograms) = (texts(&["r=period mod a"]), texts(&["r"]));
    })
}

pub(crate) fn try_complete(
    sweep: &AnySweep,
    folder: &Path,
    limit: Option<u128>,
    progress: &dyn Progress,
) -> Result<Found, SweepError> {
    sweep.open(folder, Settings::default().with_limit(limit), progress)?.complete(progress)
}

fn complete(plan: Plan, folder: &Path, limit: Option<u128>) {
    try_complete(&plan.into(), folder, limit, &Silent).unwrap();
}

#[track_caller]
fn holds(folder: &Path, (summary, rows): (sprague_grundy::sweep::Summary, String)) {
    let json = fs::read_to_string(folder.join("summary.json")).unwrap();
    assert_eq!(json, serde_json::to_string(&summary).unwrap() + "\n");
    assert!(fs::read_to_string(folder.join("rows.csv")).unwrap() == rows);
}

/// Counts the sets that are solved, and cancels after `most`.
pub(crate) struct Budget {
    most: u64,
    pub(crate) used: AtomicU64,
    solving: AtomicU64,
}

impl Budget {
    pub(crate) fn new(most: u64) -> Self {
        Self { most, used: 0.into(), solving: 0.into() }
    }
}

impl Progress for Budget {
    fn start(&self, _total: Option<u128>, unit: &str) {
        self.solving.store((!["saved sets", "shards"].contains(&unit)).into(), Ordering::SeqCst);
    }

    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        let used =
            self.used.fetch_add(work * self.solving.load(Ordering::SeqCst), Ordering::SeqCst);
        if used > self.most { Err(Cancelled) } else { Ok(()) }
    }
}

#[test]
fn an_interrupted_run_goes_on_and_repeats_nothing() {
    let (plan, folder) = (example(), tempdir().unwrap());
    let (mut attempts, mut solved) = (0, 0);
    loop {
        let budget = Budget::new(1000);
        let result = try_complete(&example().into(), folder.path(), None, &budget);
        (attempts, solved) = (attempts + 1, solved + budget.used.into_inner());
        if result.is_ok() {
            break;
        }
    }
    assert!(attempts > 2);
    assert_eq!(solved, plan.length());
    holds(folder.path(), run(&plan));
}

#[test]
fn a_higher_limit_tries_only_the_undecided() {
    let (plan, folder) = (example(), tempdir().unwrap());
    let mut undecided = plan.length();
    for limit in [Some(60), Some(150), Some(400), None] {
        let (budget, settings) = (Budget::new(u64::MAX), Settings::default().with_limit(limit));
        let found = try_complete(&example().into(), folder.path(), limit, &budget).unwrap();
        assert_eq!(budget.used.into_inner(), undecided);
        undecided = found.undecided();
        assert_eq!(undecided > 0, limit.is_some());
        holds(folder.path(), run_with(&plan, settings));
    }
}

#[test]
fn damage_is_found_and_made_good() {
    let (plan, folder) = (example(), tempdir().unwrap());
    complete(example(), folder.path(), None);
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.truncate(bytes.len() - 9),
        |bytes| bytes[60] ^= 1,
        |bytes| bytes.iter_mut().step_by(50_000).for_each(|byte| *byte = b'7'),
        |bytes| bytes.extend([0; 5000]),
    ];
    for name in ["journal", "manifest.json", "rows.csv", "summary.json"] {
        for damage in damages {
            let mut bytes = fs::read(folder.path().join(name)).unwrap();
            damage(&mut bytes);
            fs::write(folder.path().join(name), bytes).unwrap();
            complete(example(), folder.path(), None);
            holds(folder.path(), run(&plan));
        }
    }
}

#[test]
fn merged_shards_equal_the_whole() {
    let folder = tempdir().unwrap();
    let parts = ["0", "1", "2", "again", "halves", "other", "unfinished"]
        .map(|name| folder.path().join(name));
    let shard = |index, count| example().with_shard(Shard::new(index, count).unwrap());
    for (part, (index, count)) in parts.iter().zip([(0, 3), (1, 3), (2, 3), (1, 3), (1, 2)]) {
        complete(shard(index, count), part, Some(150));
    }
    complete(plan(Space::sets(3, 1..=9), |_| {}), &parts[5], None);
    drop(AnySweep::from(shard(2, 3)).hold(&parts[6]).unwrap());
    let out = folder.path().join("whole");
    let merged = |chosen: &[usize]| {
        merge(
            &example().into(),
            &chosen.iter().map(|&n| parts[n].clone()).collect::<Vec<_>>(),
            &out,
            &Silent,
        )
    };
    for (chosen, cause) in [
        (&[0, 2][..], "missing shards: 1/3"),
        (&[0, 1, 2, 3], "again repeats shard 1/3"),
        (&[0, 4], "halves is shard 1/2"),
        (&[0, 5], "other belongs to another sweep"),
        (&[0, 1, 6], "unfinished (shard 2/3) is unfinished"),
    ] {
        let error = merged(chosen).unwrap_err().to_string();
        assert!(error.contains(cause) && !out.exists(), "{error}");
    }
    merged(&[2, 0, 1]).unwrap();
    holds(&out, run_with(&example(), Settings::default().with_limit(150)));
    complete(example(), &out, None);
    holds(&out, run(&example()));
}

#[test]
fn other_folders_are_refused_untouched() {
    let (ours, stranger) = (tempdir().unwrap(), tempdir().unwrap());
    let refusal = |plan: Plan, folder: &Path| {
        let contents = || {
            fs::read_dir(folder)
                .unwrap()
                .map(|file| file.unwrap().path())
                // The holder of the folder counts the seconds in this file.
                .filter(|path| !path.ends_with("lock"))
                .map(|path| fs::read(path).unwrap())
                .collect::<Vec<_>>()
        };
        let before = contents();
        let error = try_complete(&plan.into(), folder, None, &Silent).unwrap_err().to_string();
        assert!(before == contents());
        error
    };
    let running = AnySweep::from(example());
    let held = running.open(ours.path(), Settings::default(), &Silent).unwrap();
    assert!(refusal(example(), ours.path()).contains("in use"));
    held.complete(&Silent).unwrap();
    assert!(
        refusal(plan(Space::sets(3, 1..=44), |_| {}), ours.path()).contains("another question")
    );
    assert!(
        refusal(example().with_shard(Shard::new(0, 2).unwrap()), ours.path()).contains("not 0/2")
    );
    fs::write(stranger.path().join("thesis.tex"), "").unwrap();
    assert!(refusal(example(), stranger.path()).contains("neither empty nor a run folder"));
}
