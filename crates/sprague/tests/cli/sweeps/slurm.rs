//! Submissions to stand-ins for `sbatch` and `squeue`, for what one small cluster cannot show.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use crate::command::{Output, command};

struct Cluster(TempDir);

impl Cluster {
    /// Each stand-in notes its arguments and Slurm's variables, and then runs its `ending`.
    fn with(sbatch: &str, squeue: &str) -> Self {
        let cluster = Self(tempfile::tempdir().unwrap());
        for (name, ending) in [("sbatch", sbatch), ("squeue", squeue)] {
            // A file that this process had open could be busy in a child that another test forks.
            let script = format!(
                "#!/bin/sh\necho \"$* $SBATCH_WAIT$SQUEUE_STATES\" >>{name}.calls\n{ending}\n"
            );
            let mut write = Command::new("sh");
            write.args(["-c", "printf %s \"$0\" >\"$1\"", &script, name]).current_dir(&cluster.0);
            assert!(write.status().unwrap().success());
            fs::set_permissions(cluster.0.path().join(name), fs::Permissions::from_mode(0o755))
                .unwrap();
        }
        cluster
    }

    fn submit(&self, flags: &str) -> Output {
        let mut submit =
            command(self.0.path(), &format!("sweep --file sets --out run --slurm 2 {flags}"));
        fs::write(self.0.path().join("sets"), "2,5,7\n1,4,10\n").unwrap();
        let path = format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap());
        submit.envs([("PATH", &path[..]), ("SBATCH_WAIT", "leaked"), ("SQUEUE_STATES", "leaked")]);
        Output::of(submit.output().unwrap())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn options_and_the_cluster_reach_both_jobs_and_the_queue() {
    let cluster = Cluster::with(
        "cat >/dev/null; echo 'Welcome, user 5'; echo '7;far'",
        "echo 'CLUSTER: far'",
    );
    cluster.submit("--account maths --throttle 1 --sbatch=--wait").exits(0);
    let calls = cluster.read("sbatch.calls");
    let (array, merge) = calls.split_once('\n').unwrap();
    assert!(
        array.contains("--account=maths")
            && array.contains("--array=0-1%1")
            && !array.contains("--wait")
    );
    assert!(
        merge.contains("--account=maths --dependency=afterany:7 --clusters=far --wait"),
        "{merge}"
    );
    assert_eq!(calls.matches("leaked").count(), 2, "only the variable of squeue is left: {calls}");
    cluster.submit("").exits(0);
    assert!(
        cluster
            .read("squeue.calls")
            .starts_with("--noheader --all --jobs=7 --clusters=far leaked\n")
    );
    cluster.submit("--sbatch=--array=0-1%1").refuses("--throttle");
}

#[test]
fn a_queue_that_does_not_answer_is_not_empty() {
    let cluster = Cluster::with("cat >/dev/null; echo 7", "echo 'Socket timed out' >&2; exit 1");
    cluster.submit("").exits(0);
    cluster.submit("").refuses("cannot tell whether job 7 is still in the queue");
    assert_eq!(cluster.read("sbatch.calls").lines().count(), 2);
    let forgetful =
        Cluster::with("cat >/dev/null; echo 7", "echo 'Invalid job id specified' >&2; exit 1");
    forgetful.submit("").exits(0);
    forgetful.submit("").exits(0);
}

#[test]
fn a_refused_merge_says_that_the_array_goes_ahead() {
    let cluster = Cluster::with("grep -q sprague-merge && exit 1; echo 7", "");
    cluster.submit("").refuses("as job 7, which goes ahead");
    assert_eq!(cluster.read("run/slurm.jobs"), "7\n");
}

#[test]
fn finished_work_is_never_submitted_again() {
    let cluster = Cluster::with("cat >/dev/null; echo 7", "");
    let run = |arguments: &str| crate::command::run_in(cluster.0.path(), arguments);
    let arrays = || cluster.read("sbatch.calls").matches("--array=").count();
    cluster.submit("--limit 30").exits(0);
    for index in 0..2 {
        run(&format!("sweep --saved run --limit 30 --shard {index}/2 --out run/shards/{index}"));
    }
    run("merge run --out run").exits(3);
    fs::remove_dir_all(cluster.0.path().join("run/shards")).unwrap();
    assert!(cluster.submit("--limit 30").exits(3).contains("1 set solved, 1 undecided"));
    assert_eq!(arrays(), 1);

    // Only one set is undecided, and the other shard is restored from the whole run.
    assert!(cluster.submit("").exits(0).contains("Submitted 1 shard of 2"));
    run("sweep --saved run").exits(0);
    fs::remove_file(cluster.0.path().join("run/journal")).unwrap();
    assert!(cluster.submit("--limit 30").exits(0).contains("2 sets solved"));
    assert!(cluster.submit("--dry-run").exits(0).contains("nothing to submit"));
    assert_eq!(arrays(), 2);
}

#[test]
fn a_task_uses_only_the_processors_of_its_job() {
    let threads = |variables: &[(&str, &str)]| {
        let mut sweep = command(".".as_ref(), "sweep --max 9");
        sweep.env_remove("RAYON_NUM_THREADS").env_remove("SLURM_CPUS_PER_TASK");
        Output::of(sweep.envs(variables.iter().copied()).output().unwrap()).err
    };
    assert!(threads(&[("SLURM_CPUS_ON_NODE", "5")]).contains("on 5 threads"));
    let both = [("SLURM_CPUS_ON_NODE", "5"), ("SLURM_CPUS_PER_TASK", "1")];
    assert!(threads(&both).contains("on 1 thread"));
}

/// Each thread takes 2 MB of addresses for its stack, so a thousand do not fit.
#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_start_are_done_without_unless_they_were_asked_for() {
    let capped = |line: &str| {
        let line = format!("ulimit -v 1000000; MALLOC_ARENA_MAX=1 {line}");
        let mut shell = Command::new("sh");
        Output::of(shell.args(["-c", &line, env!("CARGO_BIN_EXE_sprague")]).output().unwrap())
    };
    assert!(capped("RAYON_NUM_THREADS=1000 \"$0\" sweep --max 9").exits(0).contains("84 sets"));
    capped("\"$0\" sweep --max 9 --threads 1000").refuses("ask for fewer with --threads");
}

#[test]
fn a_task_loads_the_saved_question_and_fails_only_if_it_did_not_run() {
    let cluster = Cluster::with("", "");
    let script = cluster
        .submit("--check 'period < 12' --engine counts --backend portable --dry-run")
        .exits(0);
    assert!(script.contains("--engine=counts") && script.contains("--backend=portable"));
    fs::remove_file(cluster.0.path().join("sets")).unwrap();
    let task = |script: &str| {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .envs([("SLURM_ARRAY_TASK_ID", "0"), ("SLURM_CPUS_PER_TASK", "3")]);
        Output::of(shell.env_remove("RAYON_NUM_THREADS").output().unwrap())
    };
    let done = task(&script);
    assert!(
        done.err.contains("on 3 threads") && done.exits(0).contains("FAILS for 1 of the 1 set")
    );
    // A binary that cannot be loaded exits with 1.
    task(&script.replace(env!("CARGO_BIN_EXE_sprague"), "false")).exits(1);
}
