"""Sequences of the OEIS, computed from their games."""

from __future__ import annotations

from collections.abc import Iterable

from . import _frames, _native
from ._results import Result
from ._types import Path, Whole

__all__ = ["compare", "entries", "find", "terms", "verify"]


def terms(entry: str, count: Whole | None = None) -> Result:
    """The first terms of an entry, as `values` from the index `first`.

    >>> terms("A224327", 4).values
    array([  1,  10,  51, 212])
    """
    return Result(_native.run("oeis", locals()), {"values": _frames.exact_array})


def compare(entry: str, file: Path, count: Whole | None = None) -> Result:
    """Compares an entry with a b-file, and names the first `mismatch`."""
    return Result(_native.run("oeis", locals()))


def find(terms: Iterable[Whole], count: Whole | None = None) -> Result:
    """The entries that have these `terms` in a row, among their first `count`.

    >>> find([212, 805, 2910]).matches[0]["id"]
    'A224327'
    """
    return Result(_native.run("oeis", locals()))


def verify(count: Whole | None = None) -> Result:
    """For A224327: the formula, the Putnam graph's edges and a count of matrices, side by side."""
    return Result(_native.run("oeis", {"entry": "A224327", "verify": True, "count": count}, True))


def entries() -> Result:
    """The entries that can be computed."""
    return Result(_native.run("oeis", {"list": True}, True))
