"""Theorems about sets, families and regions."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._meanings import fractions
from ._results import Result
from ._types import Rules, Whole


class Theorem(Result):
    """A theorem whose certificate has passed the checker, if the `status` is "proved".

    Otherwise the `reason` says why there is none. Formulas are strings that sympy reads. A family
    has a list of them, one for each residue of its variable. A family with two parameters has
    `cases` instead, and the status "partial" if they leave members out.
    """

    @property
    def preperiod(self) -> Any:
        """A number, a formula or a list of formulas; `None` if there is none."""
        return self._fields().get("preperiod")

    @property
    def period(self) -> Any:
        """A number, a formula or a list of formulas; `None` if there is none."""
        return self._fields().get("period")

    def certificate(self) -> str:
        """The theorem with its proof as JSON, which `verify` checks."""
        return self._answer.text("certificate")

    def lean(self) -> str:
        """The theorem with its proof for Lean 4. Its first lines say what Lean checks."""
        return self._answer.text("lean")


def _is_whole(move: Any) -> bool:
    # Every expression of Sage's has `__index__`, which fails unless it is a number.
    try:
        operator.index(move)
    except (TypeError, ValueError):
        return False
    return True


def _whole(name: str, number: Whole | None) -> int:
    if number is None:
        return 1
    if isinstance(number, str) or not _is_whole(number):
        raise ValueError(f"{name}: expected a whole number, not {number!r}")
    return operator.index(number)


def prove(
    moves: Rules | Iterable[object],
    *,
    start: Whole | None = None,
    step: Whole | None = None,
    parameters: Mapping[str, str] | Iterable[str] | None = None,
    outcome: bool = False,
    misere: bool = False,
    full: bool = False,
    limit: Whole | None = None,
    threads: Whole | None = None,
) -> Theorem:
    """Proves the least preperiod and period of every member of a family, or of one set.

    The moves of a family are A n + B in one variable of any name, as a text or as a list of sympy's
    or Sage's expressions. Its members go from `start`, by default 1, in steps of `step`. A second
    variable may stand as one further move, and `parameters` then gives the values of both. With
    `full`, the text has the sequences however long they are.

    >>> prove("n+1,2n+3,3n+4").period
    ['4*n**2+11*n+7']
    >>> prove("a,c", parameters={"a": "1..", "c": "a+1.."}).cases[1]
    {'where': '(c mod (2a)) = a', 'preperiod': '0', 'period': '2*a'}
    """
    arguments = dict(locals())
    del arguments["start"], arguments["step"]
    if not isinstance(moves, str | range) and isinstance(moves, Iterable):
        moves = arguments["moves"] = list(moves)
        if not all(map(_is_whole, moves)):
            moves = arguments["moves"] = ",".join(map(str, moves))
    names = []
    if isinstance(moves, str) and not moves.startswith("set:"):
        names = sorted(set(re.findall(r"[^\W\d_]\w*", re.sub(r"\de\d", "", moves))))
    if names:
        arguments["family"] = arguments.pop("moves")
    if names and parameters is None:
        if len(names) > 1:
            raise ValueError(f"moves: a family in {' and '.join(names)} needs `parameters`")
        members = f"{_whole('start', start)}.. step {_whole('step', step)}"
        arguments["parameters"] = {names[0]: members}
    elif start is not None or step is not None:
        name = "step" if start is None else "start"
        raise ValueError(f"{name}: it is for a family in one variable, without `parameters`")
    return Theorem(_native.run("prove", arguments))


def atlas(
    *,
    at: Rules | Iterable[float] | None = None,
    cover: float | None = None,
    outcome: bool = False,
    misere: bool = False,
    full: bool = False,
    threads: Whole | None = None,
) -> Theorem:
    """Proves a period for the triples that play like `at`, or for cones that `cover` a share.

    `at` may also give the ratios of the moves, as in `[0.28, 0.71, 1]`.

    >>> atlas(at=[100, 130, 170]).inequalities
    ['b>=a', 'c>=b', '2*a>=c']
    """
    return Theorem(_native.run("atlas", locals()), fractions("density", "by_period"))
