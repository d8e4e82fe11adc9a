"""Threads, signals, progress, folders and `fork`."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import sprague as sp

ENDLESS = {"max": 10**5, "check": "ward"}


@pytest.fixture(autouse=True)
def hears_ctrl_c():
    """A shell starts a job in the background with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def interrupted(call, when):
    """Calls `call`, with Ctrl-C from another thread once `when()` holds. That needs the GIL."""

    def press():
        while not when():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=press, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def after(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


@pytest.mark.parametrize(
    "call",
    [
        lambda: sp.sweep(**ENDLESS),
        lambda: sp.period([25, 42, 75, 92, 117], outcome=True),
        lambda: sp.periods([[25, 42, 75, 92, 117]], outcome=True),
        lambda: sp.plot.scatter(largest=9000),
        lambda: sp.Game(range).value(sp.Sum(*range(30, 40)), misere=True),
    ],
)
def test_long_work_ends_with_ctrl_c(call):
    interrupted(call, after(0.3))
    assert sp.sweep(max=5).sets == 10


def test_the_command_resumes_an_interrupted_run(command):
    journal = Path("run/journal")
    interrupted(
        lambda: sp.sweep(max=300, check="ward", out="run"),
        lambda: journal.exists() and journal.stat().st_size > 0,
    )
    assert not Path("run/summary.json").exists()
    resumed = command("sweep", "--max", "300", "--check", "ward", "--out", "run")
    assert resumed == sp.sweep(max=300, check="ward").summary == sp.resume("run").summary


def test_shards_of_both_are_merged(command):
    family = ["--family", "1,4,n", "--for", "n=5..40", "--rows"]
    command("sweep", *family, "--shard", "0/2", "--out", "0")
    asked = {"family": "1,4,n", "parameters": {"n": range(5, 41)}, "rows": True}
    sp.sweep(**asked, shard="1/2", out="1")
    whole = sp.merge(["0", "1"], out="whole")
    assert whole.to_pandas().equals(sp.sweep(**asked).to_pandas())
    assert sp.verify(whole).status == "done"


def test_progress_is_shown_when_it_is_wanted(capsys):
    for wanted in (None, True):
        sp.show_progress(wanted)
        interrupted(lambda: sp.sweep(**ENDLESS), after(1.5))
        assert (" sets/s" in capsys.readouterr().err) == bool(wanted)
    sp.show_progress(None)


def parallel_work(largest):
    figure = sp.plot.scatter(max=largest)
    return sp.sweep(max=largest), sp.periods([[1, largest]]), len(figure.to_columns()["period"])


@pytest.mark.skipif(sys.platform != "linux", reason="others do not fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_works_after_fork():
    expected = parallel_work(20)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for found in pool.map_async(parallel_work, [20, 20]).get(timeout=120):
            assert list(map(str, found)) == list(map(str, expected))


def test_threads_of_python_may_call_at_once():
    found = []
    threads = [
        threading.Thread(target=lambda: found.append(sp.sweep(max=60).sets)) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [34220] * 4


def test_the_command_has_its_exit_statuses(program):
    def status(*words):
        return subprocess.run([program, *words], capture_output=True, check=False).returncode

    assert [status("period", rules, "--limit", "9") for rules in ("1", "0", "2,5,7")] == [0, 2, 3]
    running = subprocess.Popen([program, "sweep", "--max", "99999", "--out", "run"])
    while not Path("run/journal").exists():
        time.sleep(0.01)
    running.send_signal(signal.SIGINT)
    assert running.wait(timeout=60) == -signal.SIGINT


def test_slurm_scripts_start_the_command_and_not_python(program):
    words = ["sweep", "--max", "9", "--out", "run", "--slurm", "2", "--dry-run"]
    for start in ([program], [sys.executable, "-m", "sprague"]):
        assert f"{' '.join(map(str, start))} sweep" in subprocess.check_output(
            [*start, *words], text=True
        )
