"""Questions about one-heap games."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _frames, _native
from ._meanings import fractions
from ._results import Result
from ._types import Path, Rules, Seed, Whole, Wholes

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Period(Result):
    """The least preperiod and period. Both are `None` unless the `status` is "proved"."""

    preperiod: int | None
    period: int | None


def _decided(command: str, arguments: dict[str, Any]) -> Result:
    """Raises `UndecidedError` if a heap lies beyond the search."""
    return Result(_native.decided(_native.run(command, arguments)))


def period(
    rules: Rules,
    *,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    out: Path | None = None,
) -> Period:
    """Proves the least preperiod and period of a game.

    The folder `out` keeps the search of a finite set, and the same call goes on from there.

    >>> found = period([2, 4, 7])
    >>> found.preperiod, found.period, found.status
    (8, 3, 'proved')
    """
    return Period(_native.run("period", locals()))


def periods(
    games: Iterable[Rules] | Path,
    *,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    out: Path | None = None,
    threads: Whole | None = None,
) -> Result:
    """The period of each game in a list or a file, found in parallel.

    The folder `out` keeps the answers, and the same call goes on from there.

    >>> periods([[2, 5, 7], "kayles"]).to_columns()["period"]
    array([22, 12])
    """
    return Result(_native.run("periods", locals(), is_table=True))


def values(
    rules: Rules,
    heaps: Wholes | None = None,
    *,
    last: Whole | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> NDArray[Any]:
    """The nim-values or outcomes of `heaps`, by default of `range(100)`.

    Raises `UndecidedError` if a heap lies beyond the search. A partizan game has letters.
    For a rule that uses `last`, that gives the values of the heaps that such a move has left.

    >>> values("squares", heaps=range(10))
    array([0, 1, 0, 1, 2, 0, 1, 0, 1, 2])
    """
    return _frames.array(_native.terms(_native.run("values", locals())))


def compare_values(
    rules: Rules,
    file: Path,
    heaps: Wholes | None = None,
    *,
    last: Whole | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> Result:
    """Compares the values of a game with a b-file or a list of terms, or only at these `heaps`.

    The `status` is "agrees", "differs" or "undecided", and `mismatch` is the first that differs.
    """
    arguments = dict(locals())
    arguments["compare"] = arguments.pop("file")
    return Result(_native.run("values", arguments))


def losing(
    rules: Rules,
    heaps: Wholes | None = None,
    *,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> NDArray[Any]:
    """Those of `heaps`, by default of `range(100)`, from which the player to move loses.

    >>> losing([2, 5, 7], range(20))
    array([ 0,  1,  4, 10, 13, 14])
    """
    return _frames.array(_native.terms(_native.run("losing", locals())))


def count_losing(
    rules: Rules,
    heaps: Wholes,
    *,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> int:
    """How many of `heaps` are losing.

    >>> count_losing([2, 5, 7], range(22 * 10**18))
    6000000000000000000
    """
    return int(_decided("losing", locals() | {"count": True})["count"])


def growth(
    rules: Rules,
    heaps: Wholes,
    *,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> Result:
    """The largest value below each power of two, or with `outcome` the number of losing heaps.

    `conjectured_exponent` is that of a power law through them.
    """
    arguments = locals() | {"growth": True}
    return _decided("losing" if outcome or seed is not None else "values", arguments)


def genus(rules: Rules, heaps: Wholes | None = None, *, limit: Whole | None = None) -> Result:
    """The misère genus of each of `heaps`, by default of `range(20)`.

    >>> genus("kayles", 5).values
    ['4^146']
    """
    return _decided("values", locals() | {"genus": True})


def play(
    rules: Rules | Iterable[tuple[Rules, Whole]],
    heaps: Whole | Iterable[Whole] | None = None,
    *,
    moves: Whole | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> Result:
    """Who wins a sum of heaps, and at most so many winning `moves`, by default 1000.

    For a sum of different games, give a tuple `(rules, heap)` for each, and no `heaps`.

    >>> play([2, 5, 7], heaps=[10, 20]).moves
    [{'heap': 20, 'to': [13]}]
    >>> play([([1, 2], 4), ("kayles", 7)]).winner
    'first'
    """
    return _decided("play", locals())


def expansion(rules: Rules, *, limit: Whole | None = None) -> Result:
    """The moves that can be added to a finite set without changing its nim-sequence."""
    return Result(_native.run("expansion", locals()))


def complexity(
    terms: str | Iterable[SupportsIndex | Fraction] | None = None,
    *,
    file: Path | None = None,
    rules: Rules | None = None,
    heaps: Wholes | None = None,
    field: Whole = 2,
    periodic: bool = False,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> Result:
    """The linear complexity and the shortest recurrence of `terms`, a `file` or a game.

    The `field` is a prime, or "Q". With `periodic` the terms are one period, and a game's preperiod
    is dropped. Without `heaps`, a game's whole sequence is taken.

    >>> complexity([0, 1, 1, 2, 3, 5, 8], field="Q").polynomial
    [Fraction(1, 1), Fraction(-1, 1), Fraction(-1, 1)]
    """
    return Result(_native.decided(_native.run("complexity", locals())), fractions("polynomial"))
