"""The stones, the Putnam game, vector games and voting."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from . import _frames, _native
from ._meanings import Labels, fractions
from ._results import Result
from ._types import Path, Vectors, Whole, Wholes

if TYPE_CHECKING:
    import networkx as nx
    from numpy.typing import NDArray


def is_range(n: Wholes) -> bool:
    """Whether `n` is a range, whose answer is a table."""
    return ".." in n if isinstance(n, str) else isinstance(n, Iterable)


def stones(n: Wholes, *, first: Whole | None = None, step: Whole | None = None) -> Result:
    """Who wins a pile of `n` stones, or each of a range.

    The `first` move takes 10, and each later one a `step` of 1 less, unless these are given.

    >>> stones(30).winner
    'first'
    """
    return Result(_native.run("stones", locals(), is_range(n)))


def putnam(
    n: Wholes,
    *,
    base: Whole | None = None,
    start: str | None = None,
    centrality: bool = False,
    symmetry: bool = False,
) -> Result:
    """The game of Putnam 2025 A3 on strings of `n` digits, with Bob's strategy verified.

    A range of `n` gives a table. The `base` is by default 3, and the `start` all zeros.

    >>> game = putnam(4)
    >>> game.edges, game.winner, game.verified
    (212, 'second', True)
    """
    return Result(_native.run("putnam", locals(), is_range(n)), fractions("closeness"))


def putnam_graph(n: Whole, *, base: Whole | None = None, start: str | None = None) -> nx.Graph[str]:
    """The graph of the strings other than the start, for networkx.

    The edges of a maximum matching have `matched=True`.
    """
    states = _native.run("putnam-graph", locals()).fields()
    strings, edges, matching = states["strings"], states["edges"], states["matching"]
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(strings)
    graph.add_edges_from(((strings[u], strings[v]) for u, v in edges), matched=False)
    graph.add_edges_from(((strings[u], strings[v]) for u, v in matching), matched=True)
    return graph


def vector(
    moves: Vectors,
    *,
    size: Whole | Iterable[Whole] | None = None,
    position: Iterable[Whole] | None = None,
    row: Wholes | None = None,
    column: Wholes | None = None,
    outcome: bool = False,
    limit: Whole | None = None,
) -> Result:
    """A subtraction game in several dimensions, also with `moves` such as "(k,0),(0,k)".

    It solves one `position`; or proves the period of a `row` or a `column`, or of a range of them;
    or else counts the losing positions of a board with sides of this `size`, by default 100.

    >>> vector([(1, 2), (2, 3)], position=(5, 7)).moves
    [[4, 5]]
    """
    return Result(_native.run("vector", locals(), row is not None or column is not None))


def vector_values(
    moves: Vectors, size: Whole | Iterable[Whole] | None = None, *, outcome: bool = False
) -> NDArray[Any]:
    """The values of a board, indexed by position: `values[x, y]`.

    >>> int(vector_values("wythoff", (4, 6))[3, 5])
    0
    """
    board = _native.run("vector-values", locals())
    cells = dict(board.columns())["value"]
    return _frames.array(cells).reshape(board.fields()["size"], order="F")


def wythoff_pairs(indices: Wholes, *, misere: bool = False) -> Result:
    """The losing pairs of Wythoff's game with these `indices`, which count from 0.

    >>> wythoff_pairs(2).pairs
    [{'index': 2, 'x': 3, 'y': 5}]
    """
    return Result(_native.run("vector", locals() | {"moves": "wythoff"}, True))


def voting(
    profile: Iterable[Iterable[Hashable]] | Path | None = None,
    *,
    turns: Iterable[Whole],
    voters: Whole | None = None,
    candidates: Whole | None = None,
    sample: Whole | None = None,
    rng: Whole | None = None,
) -> Result:
    """Voting by sequential elimination, in which these voters, counted from 1, take their `turns`.

    A `profile` has a ranking for each voter, best first, and gets its `sincere` and `strategic`
    winner. Without one, all profiles are surveyed, or a `sample` of them.

    >>> voting(turns=[1, 2]).agreement
    Fraction(5, 6)
    """
    arguments = dict(locals())
    meanings = fractions(
        "price_of_anarchy", "sincerity_ratio", "agreement", "mean_score", "optimal"
    )
    if profile is not None and not isinstance(profile, str | os.PathLike):
        try:
            rankings = [list(ranking) for ranking in profile]
            names = Labels(candidate for ranking in rankings for candidate in ranking)
        except TypeError:
            raise ValueError("profile: expected a list of candidates for each voter") from None
        arguments["profile"] = [[names.labels[each] for each in ranking] for ranking in rankings]
        meanings = names.meanings("candidates", "sincere", "strategic")
    return Result(_native.run("voting", arguments), meanings)
