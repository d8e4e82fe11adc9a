"""Tables: formulas for their columns, choices of their rows, and rechecking them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._results import Result
from ._sweeps import Sweep
from ._theorems import Theorem
from ._types import Path, Seed, Texts, Whole, Wholes

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "Path | Result | pd.DataFrame | Mapping[str, Iterable[Any]] | Iterable[Any]"
"""A file, a run's folder, a result, a data frame, a dict of columns, or the terms of a sequence."""


def as_table(table: Any, name: str = "source") -> Any:
    """A path as it is, and any other table as its columns of values."""
    if table is None or isinstance(table, str | os.PathLike):
        return table
    if isinstance(table, Result):
        table = table.to_columns()
    elif hasattr(table, "to_csv"):
        if hasattr(table, "to_frame"):
            table = table.rename_axis(table.index.name or "n").to_frame("value")
        frame = table.reset_index() if any(table.index.names) else table
        if not frame.columns.is_unique:
            raise ValueError(f"{name}: two columns have the same name")
        table = frame.astype(object).where(frame.notna(), None)
    try:
        if isinstance(table, Mapping) or hasattr(table, "to_csv"):
            return {"columns": {str(key): list(column) for key, column in table.items()}}
        terms = list(table)
    except TypeError:
        raise ValueError(f"{name}: expected a file, a table or a list of terms") from None
    return {"columns": {"n": list(range(len(terms))), "value": terms}}


def as_data(source: Any) -> Any:
    """As `as_table`, but a sweep is its folder, or else its question, which is solved again."""
    if isinstance(source, Sweep) and source.folder:
        return source.folder
    if isinstance(source, Sweep) and source._asked:
        return dict(zip(("sweep", "limit"), source._asked.parts(), strict=True))
    return as_table(source)


def fit(
    source: Source,
    column: str | None = None,
    *,
    by: Texts | None = None,
    where: str | None = None,
    modulus: Wholes | None = None,
    degree: Whole | None = None,
    confirm: Whole | None = None,
) -> Result:
    """Conjectures a polynomial for a `column`, or one for each residue class.

    The column is by default `period`, or the terms of a sequence, and the variable `by` is `n`.
    Both may be expressions, and `by` may list several. The `formulas` are strings that sympy
    reads, and are not proved. A sweep that has no folder is solved again.

    >>> fit([n * (n + 1) // 2 for n in range(12)]).formulas
    ['(n**2+n)/2']
    """
    return Result(_native.run("fit", locals() | {"source": as_data(source)}))


def table(
    source: Source,
    columns: Texts | None = None,
    *,
    where: str | None = None,
    sort: Texts | None = None,
    head: Whole | None = None,
    number: str | None = None,
) -> Result:
    """Picks, renames, computes, filters and sorts columns, as for a table in a paper.

    A minus before a name in `sort` puts the greatest first. `number` names a first column that
    counts the rows.

    >>> table({"set": ["2 4 7", "2 5 7"], "period": [3, 22]}, "set,p=period", sort="-p")
    set     p
    2 5 7  22
    2 4 7   3
    """
    arguments = dict(locals())
    # The table of a sweep is its rows, with all their columns.
    arguments["source"] = (isinstance(source, Sweep) and source.folder) or as_table(source)
    return Result(_native.run("table", arguments, is_table=True))


def verify(
    source: Source,
    *,
    sample: Whole | None = None,
    rng: Whole | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    threads: Whole | None = None,
) -> Result:
    """Rechecks a theorem, a certificate, a run or a table of claimed periods, without the engines.

    The `status` is "failed" if a claim is false. `sample` checks only so many rows. A list of
    sources gets a verdict for each, in the field `files`.

    >>> verify({"set": ["2 5 7"], "preperiod": [0], "period": [44]}).status
    'failed'
    """
    arguments = dict(locals())
    sources = source if isinstance(source, list | tuple) else [source]
    arguments["source"] = [_as_claims(each) for each in sources]
    return Result(_native.run("verify", arguments))


def _as_claims(source: Any) -> Any:
    if isinstance(source, Theorem):
        return source.certificate().encode()
    return (isinstance(source, Sweep) and source.folder) or as_table(source)
