#!/usr/bin/env bash
# Runs `sweep --slurm` on a real one-node Slurm cluster, in network and process namespaces of its
# own, so that it meets no other cluster and leaves nothing running.
# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
#
#   scripts/slurm-test.sh target/debug/sprague
set -euo pipefail

sprague=$(realpath "$1")
if [ "${2-}" != inside ]; then
    exec unshare --net --pid --fork --kill-child --mount-proc "$0" "$sprague" inside
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 ./*.log ./*/slurm.log ./*/shards/*.log >&2
    exit 1
}

wait_until() {
    for _ in $(seq 600); do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.2
    done
    fail "waited in vain for: $*"
}

node_is_idle() { [ "$(sinfo --noheader --partition=main --format=%t)" = idle ]; }
queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [ -z "$jobs" ]; }

start_cluster() {
    ip link set lo up
    # Name lookup fails while the only address is 127.0.0.1.
    ip address add 127.0.0.2/8 dev lo
    mungekey --create --keyfile munge.key
    munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge" \
        --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" >munge.log 2>&1 &
    wait_until test -S munge
    mkdir state spool
    export SLURM_CONF=$work/slurm.conf
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES State=UP
PartitionName=other Nodes=node State=UP
CONF
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D -N node >slurmd.log 2>&1 &
    wait_until node_is_idle
}

same_results() {
    for file in summary.json rows.csv; do
        cmp "whole/$file" "$1/$file" || fail "$1/$file differs from that of an unsplit run"
    done
}

start_cluster
# The second check fails, which is a result and must not stop the merge.
question=(--max 90 --where 'c != a+b' --check ward --check 'period < c' --column 'r=c mod (a+b)' --rows)
"$sprague" sweep "${question[@]}" --out whole --quiet >/dev/null || [ $? = 1 ]

echo "An array and its merge, in a folder whose name a shell or Slurm might expand"
for odd in "it's \$(touch expanded) 50%j \"x\"" 'back\slash %j'; do
    "$sprague" sweep "${question[@]}" --out "$odd" --slurm 4
    wait_until queue_is_empty
    same_results "$odd"
    [ -s "$odd/slurm.log" ] || fail "the log is not in the run's folder"
    [ -s "$odd/shards/3.log" ] || fail "a task has no log of its own"
done
[ ! -e expanded ] || fail "a shell expanded the folder's name"

echo "The user's options reach the job, and a run in the queue is not submitted twice"
submit=("$sprague" sweep "${question[@]}" --out run --slurm 4 --partition other --time 7 --account lab)
scontrol update PartitionName=other State=DOWN
SBATCH_ACCOUNT=another SBATCH_PARTITION=main SBATCH_TIMELIMIT=9 SBATCH_WAIT=1 \
    "${submit[@]}" '--sbatch=--comment=two words'
array=$(head -n 1 run/slurm.jobs)
options=$(squeue --noheader --jobs="$array" --format='%P %l %a %k')
[ "$options" = "other 7:00 lab two words" ] || fail "the job has the options $options"
if SQUEUE_STATES=running SQUEUE_PARTITION=main "${submit[@]}" 2>refusal; then fail "the run was submitted twice"; fi
grep -q "still in the queue" refusal || fail "$(cat refusal)"

echo "A cancelled task is named, and is the only one to be submitted again"
scancel "${array}_2"
scontrol update PartitionName=other State=UP
wait_until queue_is_empty
grep -q "missing shards: 2/4" run/slurm.log || fail "the merge did not name the lost shard"
[ ! -e run/summary.json ] || fail "an incomplete run has a summary"
"${submit[@]}" --dry-run | grep -x '#SBATCH --array=2' || fail "other shards would run again"
"${submit[@]}"
wait_until queue_is_empty
same_results run

echo "Tasks take turns, use the processors that they were given, and can be waited for"
timeout 100 "$sprague" sweep "${question[@]}" --out turns --slurm 2 --throttle 1 \
    --sbatch=--cpus-per-task=3 --sbatch=--wait
same_results turns
grep -q "on 3 threads" turns/shards/1.log || fail "a task ignored its processors"
scontrol show job "$(head -n 1 turns/slurm.jobs)" | grep ArrayTaskThrottle=1 >/dev/null ||
    fail "the array is not throttled"

echo "A task that is cancelled while it runs keeps its work"
submit=("$sprague" sweep --max 5000 --out long --slurm 1 --threads 1)
"${submit[@]}"
wait_until test -s long/shards/0/journal
scancel "$(head -n 1 long/slurm.jobs)"
wait_until queue_is_empty
grep -q "is unfinished" long/slurm.log || fail "the merge did not refuse the cancelled shard"
"${submit[@]}"
wait_until grep -q "Resuming with" long/shards/0.log
scancel --user root
wait_until queue_is_empty
echo "Slurm: all passed"
