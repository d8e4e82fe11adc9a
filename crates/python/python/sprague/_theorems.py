"""Theorems about sets, families and regions."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from . import _native
from ._meanings import formulas, fractions
from ._results import Result
from ._types import Rules, Whole


class Theorem(Result):
    """A theorem whose certificate has passed the checker, if the `status` is "proved".

    Otherwise the `reason` says why there is none. Formulas are strings that sympy reads. A family
    has a list of them, one for each residue of its variable.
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


def prove(
    moves: Rules | Iterable[object],
    *,
    start: Whole | None = None,
    step: Whole | None = None,
    outcome: bool = False,
    misere: bool = False,
    limit: Whole | None = None,
) -> Theorem:
    """Proves the least preperiod and period of every member of a family, or of one set.

    The moves of a family are A n + B in one variable of any name, as a text or as a list of sympy's
    or Sage's expressions. Its members go from `start`, by default 1, in steps of `step`.

    >>> prove("n+1,2n+3,3n+4").period
    ['4*n**2+11*n+7']
    """
    arguments, variable = dict(locals()), None
    if not isinstance(moves, str | range) and isinstance(moves, Iterable):
        moves = arguments["moves"] = list(moves)
        if not all(hasattr(move, "__index__") for move in moves):
            moves = arguments["moves"] = ",".join(map(str, moves))
    if isinstance(moves, str) and not moves.startswith("set:"):
        names = sorted(set(re.findall(r"[^\W\d_]\w*", re.sub(r"\de\d", "", moves))))
        if len(names) > 1:
            raise ValueError(f"moves: a family has one variable, not {' and '.join(names)}")
        variable = names[0] if names else None
    meanings = formulas([variable] if variable else [], "family", "preperiod", "period")
    return Theorem(_native.prove(arguments, variable), meanings)


def atlas(
    *,
    at: Rules | None = None,
    cover: float | None = None,
    outcome: bool = False,
    misere: bool = False,
    threads: Whole | None = None,
) -> Theorem:
    """Proves a period for the triples that play like `at`, or for cones that `cover` a share.

    >>> atlas(at=[100, 130, 170]).inequalities
    ['b>=a', 'c>=b', '2*a>=c']
    """
    answer = _native.atlas(locals())
    in_moves = formulas("abc", "inequalities", "preperiod", "period")
    return Theorem(answer, {**in_moves, **fractions("density", "by_period")})
