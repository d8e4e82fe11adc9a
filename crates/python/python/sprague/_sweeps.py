"""Many games at once."""

from __future__ import annotations

import pathlib
from collections.abc import Iterable, Mapping
from typing import Any

from . import _frames, _native
from ._meanings import fractions
from ._results import Result
from ._types import Path, Rules, Seed, Texts, Whole, Wholes


class Sweep(Result):
    """The findings of a sweep. Its `status` is "failed" if a check is, or "undecided" if a set is.

    `to_pandas` and `to_columns` give the rows if the sweep has them, and else the figures for each
    largest move. The other formats are those of the summary.
    """

    def __init__(self, answer: _native.Answer, folder: Path | None) -> None:
        super().__init__(answer, fractions("value"))
        self._asked = _native.asked(answer)
        self._rows: _frames.Columns | None = None
        self.folder = None if folder is None else pathlib.Path(folder).absolute()
        """The folder that keeps the sweep, if there is one."""

    @property
    def summary(self) -> dict[str, Any]:
        """The fields of `summary.json`."""
        return self.to_dict()

    def _columns(self, most_rows: int | None = None) -> _frames.Columns:
        rows = _native.saved_rows(self.folder) if self.folder else self._kept_rows()
        return rows or super()._columns(most_rows)

    def _kept_rows(self) -> _frames.Columns | None:
        if self._rows is None and isinstance(self._answer, _native.Answer):
            self._rows = _native.kept_rows(self._answer)
        return self._rows

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_asked": None, "_rows": self._kept_rows()}


def sweep(
    *,
    max: Whole | None = None,
    largest: Wholes | None = None,
    size: Whole | None = None,
    symmetric: bool = False,
    family: str | None = None,
    parameters: Mapping[str, Wholes] | Texts | None = None,
    sets: Iterable[Rules] | Path | None = None,
    all_seeds: Rules | None = None,
    codes: str | None = None,
    sample: Whole | None = None,
    rng: Whole | None = None,
    check: Texts | None = None,
    where: Texts | None = None,
    histogram: Texts | None = None,
    top: Whole | None = None,
    by: str | None = None,
    rows: bool = False,
    keep: Texts | None = None,
    columns: Mapping[str, str] | Texts | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    out: Path | None = None,
    shard: tuple[Whole, Whole] | str | None = None,
    threads: Whole | None = None,
) -> Sweep:
    """Solves many games in parallel, and tests conjectures on them.

    One of these says which games:

        max, largest  all sets whose largest move is at most `max`, or in `largest`. They have
                      `size` moves, by default 3, or "any"; perhaps only the `symmetric` ones
        family        such as "n,4n,12n+1", with `parameters` such as `{"n": range(1, 27)}`
        sets          a list of sets, or a file of them
        all_seeds     one set under every seed
        codes         a pattern of take-and-break codes, such as "0.xxx"

    `sample` draws that many of them, as `rng` chooses. These take one expression, or several:

        check      a conjecture: "ward", "flammenkamp", "manabe" or a condition
        where      only the sets that meet it are counted
        histogram  the sets are counted by its value
        by         ranks the `top` sets, in place of their period
        columns    further columns of the rows, such as `{"r": "c mod (a+b)"}`
        keep       only the sets that meet it get a row; implies `rows`

    The folder `out` keeps the sweep, which this call or the command resumes. `shard=(i, n)` does
    part i of n, for `merge`.

    >>> found = sweep(max=64, check="ward", rows=True)
    >>> found.summary["sets"], found.checks[0]["failed"], len(found.to_columns()["period"])
    (41664, 0, 41664)
    """
    return Sweep(_native.run("sweep", locals()), out)


def resume(
    folder: Path,
    *,
    limit: Whole | None = None,
    undecided: Path | None = None,
    threads: Whole | None = None,
) -> Sweep:
    """Opens the sweep in a folder, and finishes it if need be.

    A higher `limit` tries its undecided sets again. The file `undecided` gets a row for each set
    that is still undecided then.
    """
    return Sweep(_native.run("resume", locals()), folder)


def merge(parts: Iterable[Path] | Path, out: Path) -> Sweep:
    """Joins the folders of shards, or the shards of a Slurm sweep, into the folder `out`."""
    return Sweep(_native.run("merge", locals()), out)
