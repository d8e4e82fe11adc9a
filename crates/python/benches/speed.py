"""What Python adds to the library's own time. Run it on a release build of the package."""

import tempfile
import timeit
from collections.abc import Callable
from typing import Any

import sprague


def seconds(call: Callable[[], object], calls: int = 1) -> float:
    return min(timeit.repeat(call, number=calls, repeat=5)) / calls


def small_period() -> None:
    assert sprague.period([2, 5, 7]).period == 22
    taken = seconds(lambda: sprague.period([2, 5, 7]).period, 20_000)
    print(f"period([2, 5, 7]).period: {1e6 * taken:.1f} us")


def rows_into_pandas(**asked: Any) -> None:
    summary, frame = sprague.sweep(**asked).summary, sprague.sweep(**asked, rows=True).to_pandas()
    assert (len(frame), frame["period"].sum()) == (summary["sets"], summary["sum_period"])
    alone = seconds(lambda: sprague.sweep(**asked))
    whole = seconds(lambda: sprague.sweep(**asked, rows=True).to_pandas())
    print(f"{asked}: {len(frame):,} rows in {whole:.3f} s, and {alone:.3f} s without them")


def saved_rows_into_pandas() -> None:
    with tempfile.TemporaryDirectory() as folder:
        summary = sprague.sweep(max=200, rows=True, out=folder).summary
        frame = sprague.resume(folder).to_pandas()
        assert (len(frame), frame["period"].sum()) == (summary["sets"], summary["sum_period"])
        taken = seconds(lambda: sprague.resume(folder).to_pandas())
    print(f"resume(folder).to_pandas(): {len(frame):,} rows in {taken:.2f} s")


def deep_game() -> None:
    def solve() -> None:
        assert sprague.Game(lambda n: [n - 1] if n else []).value(10**6 + 1) == 1

    print(f"a Game of 10^6 positions: {seconds(solve):.2f} s")


if __name__ == "__main__":
    small_period()
    rows_into_pandas(max=183)
    rows_into_pandas(max=183, threads=1)
    rows_into_pandas(max=20, size="any")
    saved_rows_into_pandas()
    deep_game()
