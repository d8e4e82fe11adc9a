"""Exact probabilities in games of chance, and a simulation of learning.

Probabilities are fractions. With `floats` they are floats, which reach much further. An infinite
series is a dict of its `value` and a true bound on its `error`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from . import _native
from ._games import is_range
from ._meanings import formulas, fractions
from ._results import Result
from ._tables import Source, as_table
from ._types import Chance, Rules, Whole, Wholes

__all__ = ["dice", "leader", "learning", "limits", "race", "subtraction"]

_OF_HEAPS = {**fractions("alpha", "limit", "values"), **formulas("x", "polynomial")}
_OF_A_RACE = fractions("probability", "first_wins", "second_wins", "nobody_wins", "turns")
_OF_ROUNDS = fractions("mean", "variance", "moments", "law", "beyond", "left")


def subtraction(moves: Rules, heaps: Wholes | None = None, *, floats: bool = False) -> Result:
    """A subtraction game with random moves: the mover's chances, their recurrence and their limit.

    >>> subtraction([1, 2], range(4)).values
    [Fraction(0, 1), Fraction(1, 1), Fraction(1, 2), Fraction(1, 4)]
    """
    return Result(_native.run("chance subtraction", locals()), _OF_HEAPS)


def limits(max: Whole, *, size: Whole | None = None) -> Result:
    """The limit of those chances for each set with moves up to `max`, perhaps of one `size`."""
    return Result(_native.run("chance subtraction", locals(), True), _OF_HEAPS)


def race(
    steps: tuple[Whole, Whole],
    target: Wholes,
    *,
    probability: Chance | None = None,
    floor: bool = False,
    start: Whole | None = None,
    turns: Whole | None = None,
    limit: Whole | None = None,
    second_target: Whole | None = None,
    tolerance: float | None = None,
    floats: bool = False,
) -> Result:
    """Two players add one of two random `steps` to their piles, until one reaches its `target`.

    The first step has this `probability`, by default a half. A `floor` keeps a pile from going
    below 0. `law` is the distribution of the number of turns, up to `turns`. A range of
    targets gives a table.

    >>> race((1, 2), 2).first_wins
    Fraction(3, 4)
    """
    return Result(_native.run("chance race", locals(), is_range(target)), _OF_A_RACE)


def dice(
    n: Wholes,
    *,
    faces: Whole | None = None,
    rounds: Whole | None = None,
    moments: Whole | None = None,
    floats: bool = False,
) -> Result:
    """Roll the k dice that remain and remove those that show k: the rounds until `n` are gone.

    The distribution, `law`, goes up to this many `rounds`. A range of `n` gives a table of moments.

    >>> dice(2).mean
    Fraction(96, 11)
    """
    return Result(_native.run("chance dice", locals(), is_range(n)), _OF_ROUNDS)


def leader(
    n: Wholes,
    *,
    coin: Chance | None = None,
    steps: Iterable[Whole] | Mapping[Whole, Chance] | None = None,
    rounds: Whole | None = None,
    moments: Whole | None = None,
    floats: bool = False,
) -> Result:
    """The players that a random walk visits stay: the rounds until none of `n` is left.

    Each stays with the chance `coin`, by default a half; or the walk has these `steps`, equally
    likely or each with its chance. `left` is the distribution of the number of players
    who outlast the `rounds`.
    """
    return Result(_native.run("chance leader", locals(), is_range(n)), _OF_ROUNDS)


def learning(
    game: Source,
    *,
    noise: float | None = None,
    rate: float | None = None,
    time: float | None = None,
    step: float | None = None,
    runs: Whole | None = None,
    rng: Whole | None = None,
    population: bool = False,
) -> Result:
    """A simulation of exponential learning with noisy payoffs.

    The table `game` has a column of actions for each player, and then a column of payoffs for each.
    """
    return Result(_native.run("chance learning", locals() | {"game": as_table(game, "game")}))
