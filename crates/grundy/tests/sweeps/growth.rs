//! Saved knowledge only grows, in whatever order runs are started, stopped, resumed and merged.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use sprague_core::{Answer, Measure, Question, Rules, Silent};
use sprague_grundy::sweep::{AnySweep, CodeSweep, Space, merge};
use sprague_grundy::{SavedAnswers, Settings, resume_period};
use sprague_runs::Shard;
use tempfile::TempDir;

use crate::folders::{Budget, try_complete};
use crate::table::{plan, texts};

/// In memory where that is possible, since waiting for the disk would take most of the time.
fn tempdir() -> std::io::Result<TempDir> {
    TempDir::new_in("/dev/shm").or_else(|_| TempDir::new())
}

fn sets() -> AnySweep {
    sets_up_to(10)
}

fn sets_up_to(largest: u64) -> AnySweep {
    plan(Space::sets(3, 1..=largest), |sweep| {
        (sweep.rows, sweep.top, sweep.checks) = (true, 3, texts(&["period < 2c"]));
    })
    .into()
}

fn codes() -> AnySweep {
    AnySweep::Codes(CodeSweep::new("0.4x", Measure::Nim).unwrap())
}

/// The rows with a proved answer that a folder has published.
fn proved(folder: &Path) -> BTreeSet<String> {
    let rows = fs::read_to_string(folder.join("rows.csv")).unwrap_or_default();
    rows.lines().filter(|row| row.ends_with(",proved")).map(String::from).collect()
}

/// How often the cases came up that the test is about.
#[derive(Debug, Default)]
struct Cases {
    merges_into_more_knowledge: u32,
    merges_that_added: u32,
    stops: u32,
    lost_records: u32,
}

/// Takes random steps on two shards and on the whole run, and looks at the whole run after each.
fn random_history(new: fn() -> AnySweep, limits: &[Option<u128>], seed: u64, cases: &mut Cases) {
    let (root, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(seed));
    let [whole, fresh] = ["whole", "fresh"].map(|name| root.path().join(name));
    let parts: Vec<PathBuf> = ["0", "1"].map(|name| root.path().join(name)).into();
    let shard = |index: usize| new().with_shard(Shard::new(index as u32, 2).unwrap());
    let mut known = BTreeSet::new();
    for step in 0..12 {
        let limit = limits[random.usize(..limits.len() - usize::from(step < 8))];
        let budget = Budget::new(if random.bool() { u64::MAX } else { 1 << random.u32(..8) });
        match random.u8(..8) {
            0 | 1 => {
                cases.stops += u32::from(try_complete(&new(), &whole, limit, &budget).is_err());
            }
            2 | 3 => {
                let index = random.usize(..2);
                let _ = try_complete(&shard(index), &parts[index], limit, &budget);
            }
            4 if !known.is_empty() => {
                // The journal loses its end, or is deleted as the manual allows.
                let journal = fs::read(whole.join("journal")).unwrap();
                let kept = if random.u8(..4) == 0 { 0 } else { journal.len() * 3 / 4 };
                fs::write(whole.join("journal"), &journal[..kept]).unwrap();
                cases.lost_records += 1;
            }
            _ => {
                for (index, part) in parts.iter().enumerate() {
                    let limit = limits[random.usize(..=step.min(limits.len() - 1))];
                    try_complete(&shard(index), part, limit, &Silent).unwrap();
                }
                let offered = &proved(&parts[0]) | &proved(&parts[1]);
                if merge(&new(), &parts, &whole, &budget).is_ok() {
                    let has_journal = fs::metadata(whole.join("journal")).unwrap().len() > 0;
                    assert!(!has_journal || proved(&whole).is_superset(&offered), "{seed} {step}");
                    cases.merges_into_more_knowledge += u32::from(!known.is_subset(&offered));
                    cases.merges_that_added +=
                        u32::from(!known.is_empty() && !offered.is_subset(&known));
                }
            }
        }
        assert!(proved(&whole).is_superset(&known), "seed {seed} lost an answer in step {step}");
        known = proved(&whole);
    }
    let highest = limits[limits.len() - 1];
    let expected = try_complete(&new(), &fresh, highest, &Silent).unwrap();
    assert!(expected.undecided() == 0 && known.is_subset(&proved(&fresh)));
    try_complete(&new(), &whole, highest, &Silent).unwrap();
    if fs::metadata(whole.join("journal")).unwrap().len() > 0 {
        for file in ["rows.csv", "summary.json"] {
            let [found, expected] = [&whole, &fresh].map(|run| fs::read(run.join(file)).unwrap());
            assert!(found == expected, "seed {seed}: {file}");
        }
    }
}

#[test]
fn no_order_of_sweep_resume_and_merge_loses_an_answer() {
    let of_sets = [Some(16), Some(22), Some(28), Some(40), None];
    let of_codes = [Some(100), Some(200), Some(400), Some(700), Some(2000)];
    for (new, limits, seeds) in [(sets as fn() -> _, of_sets, 16), (codes, of_codes, 12)] {
        let mut cases = Cases::default();
        for seed in 0..seeds {
            random_history(new, &limits, seed, &mut cases);
        }
        let counts = [
            cases.merges_into_more_knowledge,
            cases.merges_that_added,
            cases.stops,
            cases.lost_records,
        ];
        assert!(counts.iter().all(|&count| count > 0), "{cases:?}");
    }
}

/// In a space this large a shard's piece has several sets, and may reach past the end of another's.
#[test]
fn a_merge_completes_a_deeper_run_that_was_stopped() {
    let (root, new) = (tempdir().unwrap(), || sets_up_to(28));
    let [whole, fresh, first, second] = ["whole", "fresh", "0", "1"].map(|it| root.path().join(it));
    for (index, part) in [&first, &second].into_iter().enumerate() {
        searches(&new().with_shard(Shard::new(index as u32, 2).unwrap()), part, Some(90));
    }
    try_complete(&new(), &whole, None, &Budget::new(2200)).unwrap_err();
    let offered = &proved(&first) | &proved(&second);
    assert!(merge(&new(), &[first, second], &whole, &Silent).unwrap().undecided() > 0);
    assert!(proved(&whole).is_superset(&offered) && proved(&whole).len() > offered.len());
    let [resumed, afresh] = [whole, fresh].map(|run| try_complete(&new(), &run, None, &Silent));
    assert_eq!(resumed.unwrap(), afresh.unwrap());
}

/// How many games are searched when the run in `folder` is resumed with this limit.
fn searches(sweep: &AnySweep, folder: &Path, limit: Option<u128>) -> u64 {
    let budget = Budget::new(u64::MAX);
    try_complete(sweep, folder, limit, &budget).unwrap();
    budget.used.into_inner()
}

#[test]
fn a_merge_remembers_the_deeper_search_of_either_side() {
    for (new, [low, high]) in [(sets as fn() -> _, [20, 30]), (codes, [100, 400])] {
        for [of_whole, of_shards] in [[low, high], [high, low]] {
            let root = tempdir().unwrap();
            let [whole, first, second] = ["whole", "0", "1"].map(|name| root.path().join(name));
            for (index, part) in [&first, &second].into_iter().enumerate() {
                let shard = new().with_shard(Shard::new(index as u32, 2).unwrap());
                searches(&shard, part, Some(of_shards));
            }
            searches(&new(), &whole, Some(of_whole));
            let budget = Budget::new(u64::MAX);
            assert!(merge(&new(), &[first, second], &whole, &budget).unwrap().undecided() > 0);
            assert_eq!(budget.used.into_inner(), 0, "the merge solved something");
            assert_eq!(searches(&new(), &whole, Some(high)), 0);
            assert!(searches(&new(), &whole, Some(high + 1)) > 0);
        }
    }
}

#[test]
fn a_run_without_its_journal_is_read_at_any_limit() {
    for (new, low) in [(sets as fn() -> _, 25), (codes, 150)] {
        let folder = tempdir().unwrap();
        let found = try_complete(&new(), folder.path(), Some(low), &Silent).unwrap();
        let settings = Settings::default().with_limit(low);
        assert!(new().finished_in(folder.path(), settings, &Silent).unwrap().is_some());
        fs::remove_file(folder.path().join("journal")).unwrap();
        for limit in [Some(1), None, Some(1 << 20)] {
            assert_eq!(searches(&new(), folder.path(), limit), 0);
            let read = try_complete(&new(), folder.path(), limit, &Silent).unwrap();
            assert_eq!(
                serde_json::to_string(&read).unwrap(),
                serde_json::to_string(&found).unwrap()
            );
        }
        assert!(found.undecided() > 0 && !folder.path().join("journal").exists());
    }
}

#[test]
fn a_list_keeps_its_deepest_search() {
    let folder = tempdir().unwrap();
    let questions = ["2,5,7", "0.6"].map(|rules| Question::new(rules.parse::<Rules>().unwrap()));
    let open = |limit| SavedAnswers::open(folder.path(), questions.iter(), limit).unwrap();
    let deep = Answer::Undecided { searched: 3_000_000_000 };
    for (limit, answer) in [(3_000_000_000, deep), (100, Answer::Undecided { searched: 100 })] {
        let saved = open(Some(limit));
        (0..2).for_each(|index| saved.put(index, answer).unwrap());
    }
    for (limit, expected) in [(100, Some(deep)), (3_000_000_000, Some(deep)), (1 << 32, None)] {
        let saved = open(Some(limit));
        assert_eq!([saved.get(0), saved.get(1)], [expected; 2]);
    }
}

#[test]
fn a_lower_limit_does_not_set_back_the_search_of_one_set() {
    let folder = tempdir().unwrap();
    let question = Question::new("25,42,75,92,117".parse::<Rules>().unwrap());
    let journal = |limit: u128| {
        let settings = Settings::default().with_limit(limit);
        resume_period(folder.path(), &question, settings, &Silent).unwrap();
        fs::read(folder.path().join("journal")).unwrap()
    };
    let deep = journal(50_000_000);
    assert!(journal(100) == deep && journal(2_000_000) == deep);
}
