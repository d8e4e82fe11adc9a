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
    return Period(_native.period(locals()))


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
    return Result(_native.periods(locals()))


def values(
    rules: Rules,
    heaps: Wholes | None = None,
    *,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
) -> NDArray[Any]:
    """The nim-values or outcomes of `heaps`, by default of `range(100)`.

    Raises `UndecidedError` if a heap lies beyond the search. A partizan game has letters.

    >>> values("squares", heaps=range(10))
    array([0, 1, 0, 1, 2, 0, 1, 0, 1, 2])
    """
    return _frames.array(_native.values(locals()))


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
    return _frames.array(_native.losing(locals()))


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
    return _native.count_losing(locals())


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
    return Result(_native.growth(locals()))


def genus(rules: Rules, heaps: Wholes | None = None, *, limit: Whole | None = None) -> Result:
    """The misère genus of each of `heaps`, by default of `range(20)`.

    >>> genus("kayles", 5).values
    ['4^146']
    """
    return Result(_native.genus(locals()))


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
    return Result(_native.play(locals()))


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
    return Result(_native.complexity(locals()), fractions("polynomial"))
