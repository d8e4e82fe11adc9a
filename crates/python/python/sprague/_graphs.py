"""Games on graphs."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _frames, _native
from ._meanings import Labels, fractions
from ._results import Result
from ._types import Path, Rules, Whole

if TYPE_CHECKING:
    import networkx as nx

AnyGraph: TypeAlias = "Graph | nx.Graph[Any] | Iterable[tuple[Hashable, Hashable]] | Path"
"""A graph of networkx or Sage, a list of edges, or a file that holds one graph."""


class Graph:
    """A graph as the games take it. `read_graphs` gives these, with the file's labels as nodes."""

    def __init__(self, native: _native.Graph, labels: Labels | None, directed: bool) -> None:
        self._native, self._directed = native, directed
        self._labels = labels or Labels(native.labels)

    @property
    def nodes(self) -> list[Any]:
        """The nodes, in order."""
        return list(self._labels.labels)

    @property
    def edges(self) -> list[tuple[Any, Any]]:
        """The edges, or the arcs if it is directed."""
        nodes = self.nodes
        return [(nodes[u], nodes[v]) for u, v in self._native.arcs]

    def is_directed(self) -> bool:
        """Whether it keeps the directions of its arcs."""
        return self._directed

    def _label(self, node: Any, name: str) -> str | None:
        labels = self._labels.labels
        if node is None or (isinstance(node, Hashable) and node in labels):
            return labels.get(node)
        # The nodes of a file are texts, also where they look like numbers.
        if isinstance(node, int) and str(node) in labels:
            return labels[str(node)]
        raise ValueError(f"{name}: {node!r} is no node of the graph")

    def __repr__(self) -> str:
        return f"<graph with {len(self.nodes)} nodes and {len(self._native.arcs)} edges>"


def read_graphs(
    graph: Path, *, format: str | None = None, directed: bool = False, undirected: bool = False
) -> Iterator[Graph]:
    """The graphs in a file, such as the output of nauty's `geng`, read as they are needed.

    The `format` is by default told by the file. `directed` keeps the arcs, for the game "token",
    and `undirected` reads each arc as an edge.
    """
    graphs = _native.Graphs(locals())
    return (Graph(native, None, directed) for native in iter(graphs.next, None))


def as_graph(graph: Any, undirected: bool, directed: bool = False) -> Graph:
    """The user's graph, for a game that is `directed` or not."""
    if isinstance(graph, str | os.PathLike):
        graphs = read_graphs(graph, directed=directed, undirected=undirected)
        only = next(graphs, None)
        if only is None or next(graphs, None):
            raise ValueError("graph: the file must hold one graph; `read_graphs` takes any number")
        return only
    is_directed = graph.is_directed() if hasattr(graph, "is_directed") else directed
    if directed and (undirected or not is_directed):
        raise ValueError("graph: this game follows the arcs of a directed graph")
    if is_directed and not directed and not undirected:
        raise ValueError("graph: it is directed; `undirected` ignores the directions")
    if isinstance(graph, Graph):
        return graph
    try:
        if hasattr(graph, "vertex_iterator"):
            nodes, edges = graph.vertex_iterator(), list(graph.edge_iterator(labels=False))
        elif hasattr(graph, "nodes"):
            nodes, edges = graph.nodes, list(graph.edges())
        else:
            edges = _pairs(graph)
            nodes = (end for edge in edges for end in edge)
        labels = Labels(nodes)
    except TypeError:
        raise ValueError("graph: expected a graph, a list of pairs of nodes, or a file") from None
    places = {node: place for place, node in enumerate(labels.labels)}
    arcs = [(places[u], places[v]) for u, v in edges]
    return Graph(_native.Graph(list(labels.objects), arcs, directed), labels, directed)


def _pairs(edges: Any) -> list[tuple[Any, Any]]:
    # A dict of neighbours and a matrix list things too, but not edges.
    if isinstance(edges, Mapping) or getattr(edges, "shape", None) == (2, 2):
        raise TypeError
    listed = list(edges.tolist() if hasattr(edges, "tolist") else edges)
    if any(isinstance(edge, str) or len(edge) != 2 for edge in listed):
        raise TypeError
    return [(u, v) for u, v in listed]


class Geography(Result):
    """Vertex geography from every start, in terms of the graph's own nodes."""

    winning_starts: list[Any]
    matched_pairs: list[list[Any]]
    tutte_berge_set: list[Any]
    verified: bool


def geography(
    graph: AnyGraph, start: Hashable = None, *, by_vertex: bool = False, undirected: bool = False
) -> Geography:
    """Every winning start of undirected vertex geography, by a maximum matching.

    With a `start` there are also a `winner` and a `move`. With `by_vertex` the table has a row for
    each start.

    >>> geography([("a", 2), (2, (3, 4))]).winning_starts
    [2]
    """
    board = as_graph(graph, undirected)
    asked = {"graph": board._native, "start": board._label(start, "start"), "by_vertex": by_vertex}
    names = "winning_starts", "matched_pairs", "tutte_berge_set", "start", "move"
    return Geography(_native.geography(asked), board._labels.meanings(*names))


def nimber(
    graph: AnyGraph | None = None,
    *,
    game: str,
    grid: tuple[Whole, Whole] | None = None,
    start: Hashable = None,
    limit: Whole | None = None,
    undirected: bool = False,
) -> Result:
    """The nim-value and the winning moves of a game on a `graph`, or on a `grid`.

    The `game` is "node-kayles", "arc-kayles", or "token", which moves along the arcs of an acyclic
    digraph from `start`, and has the `values` of all nodes.

    >>> nimber(grid=(2, 3), game="arc-kayles").value
    1
    """
    asked: dict[str, Any] = {"game": game, "grid": grid, "start": start, "limit": limit}
    if graph is None:
        return Result(_native.nimber(asked))
    board = as_graph(graph, undirected, directed=game == "token")
    asked |= {"graph": board._native, "start": board._label(start, "start")}
    nodes = board._labels.objects
    by_node = {"values": lambda values: {nodes[label]: values[label] for label in values}}
    return Result(
        _native.nimber(asked), {**board._labels.meanings("moves", "start", "move"), **by_node}
    )


def connected(
    moves: Rules,
    graph: AnyGraph | None = None,
    *,
    star: Iterable[Whole] | None = None,
    grow: bool = False,
    at: Hashable = None,
    terms: Whole | None = None,
    undirected: bool = False,
) -> Result:
    """The connected subtraction game on a `graph`, or on a `star` with branches of these lengths.

    A move takes so many connected nodes, and leaves the graph connected. With `grow` a path grows
    at the star's centre or `at` a node; the result is its period, with so many `terms` of `values`.

    >>> connected([1, 2], star=[1, 2], grow=True).period
    3
    """
    asked: dict[str, Any] = {"moves": moves, "star": star, "grow": grow, "at": at, "terms": terms}
    meanings = {"values": _frames.exact_array}
    if graph is None:
        return Result(_native.connected(asked), meanings)
    board = as_graph(graph, undirected)
    asked |= {"graph": board._native, "at": board._label(at, "at")}
    return Result(_native.connected(asked), {**meanings, **board._labels.meanings("moves")})


def burn_off(
    graph: AnyGraph,
    *,
    count: bool = False,
    verify: bool = False,
    chips: Mapping[Any, Whole] | None = None,
    seeds: Iterable[Hashable] | None = None,
    undirected: bool = False,
) -> Result:
    """Burn-off chip-firing: the law of a game's length, or only the `count` of configurations.

    `verify` also plays every game. With `seeds`, a chip is added to each of these nodes in turn,
    starting from so many `chips` on each node: none on one that is left out, by default its degree.

    >>> burn_off([(0, 1), (1, 2), (2, 3)]).probabilities[0]
    Fraction(19, 42)
    """
    board = as_graph(graph, undirected)
    asked: dict[str, Any] = {"graph": board._native, "count": count, "verify": verify}
    if chips is not None:
        if not isinstance(chips, Mapping):
            raise ValueError("chips: expected a dict from nodes to their chips")
        counts = {board._label(node, "chips"): count for node, count in chips.items()}
        asked["chips"] = [counts.get(label, 0) for label in board._labels.objects]
    if seeds is not None:
        if isinstance(seeds, str) or not isinstance(seeds, Iterable):
            raise ValueError("seeds: expected a list of nodes")
        asked["seeds"] = [board._label(seed, "seeds") for seed in seeds]
    nodes = board._labels.meanings("labels", "seed", "fired")
    return Result(_native.burn_off(asked), {**nodes, **fractions("probabilities", "mean")})
