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
