"""Games on graphs."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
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

    def __init__(
        self, nodes: list[Any], edges: list[tuple[Any, Any]], directed: bool, notes: list[str]
    ) -> None:
        self.nodes = nodes
        """The nodes, in order."""
        self.edges = edges
        """The edges, or the arcs if it is directed. One that the file repeats is repeated here."""
        self._directed, self._notes = directed, notes

    def is_directed(self) -> bool:
        """Whether it keeps the directions of its arcs."""
        return self._directed

    def __repr__(self) -> str:
        return f"<graph with {len(self.nodes)} nodes and {len(self.edges)} edges>"


def read_graphs(
    graph: Path, *, format: str | None = None, directed: bool = False, undirected: bool = False
) -> Iterator[Graph]:
    """The graphs in a file, such as the output of nauty's `geng`, read as they are needed.

    The `format` is what the other functions call `input_format`, and is by default told by the
    file. `directed` keeps the arcs, for the game "token", and `undirected` takes each as an edge.
    """
    asked = {"graph": graph, "input_format": format, "undirected": undirected}
    graphs = _native.Graphs(asked, directed)
    return (
        Graph(nodes, [(nodes[u], nodes[v]) for u, v in edges], directed, notes)
        for nodes, edges, notes in iter(graphs.next, None)
    )


class Board:
    """The user's graph as the argument of a request, which knows each node by a label."""

    def __init__(self, graph: Any) -> None:
        self.argument: Any = graph
        self.labels = Labels(())
        self._is_listed = not (graph is None or isinstance(graph, str | os.PathLike))
        if not self._is_listed:
            return
        try:
            nodes, edges = _nodes_and_edges(graph)
            self.labels = Labels(nodes)
        except TypeError:
            raise ValueError(
                "graph: expected a graph, a list of pairs of nodes, or a file"
            ) from None
        label = self.labels.labels
        self.argument = {
            "vertices": list(self.labels.objects),
            "edges": [[label[u], label[v]] for u, v in edges],
            "directed": bool(graph.is_directed()) if hasattr(graph, "is_directed") else None,
            "notes": graph._notes if isinstance(graph, Graph) else [],
        }

    def label(self, node: Any, name: str) -> str | None:
        """The label of the `node` that the argument with this `name` gives."""
        labels = self.labels.labels
        if node is None or (isinstance(node, Hashable) and node in labels):
            return labels.get(node)
        # The nodes of a file are texts, also where they look like numbers.
        if not self._is_listed or (isinstance(node, int) and str(node) in labels):
            return labels.get(str(node), str(node))
        raise ValueError(f"{name}: {node!r} is no node of the graph")


def _nodes_and_edges(graph: Any) -> tuple[Iterable[Any], list[tuple[Any, Any]]]:
    if hasattr(graph, "vertex_iterator"):
        return graph.vertex_iterator(), list(graph.edge_iterator(labels=False))
    if hasattr(graph, "nodes"):
        return graph.nodes, graph.edges if isinstance(graph, Graph) else list(graph.edges())
    # A dict of neighbours and a matrix list things too, but not edges. networkx's `G.edges` is a
    # mapping as well, but unlike a dict it is also a set, of edges.
    is_neighbours = isinstance(graph, Mapping) and not isinstance(graph, AbstractSet)
    if is_neighbours or getattr(graph, "shape", None) == (2, 2):
        raise TypeError
    # Calling that view leaves out the keys of a multigraph's edges.
    listed = graph() if isinstance(graph, Mapping) and callable(graph) else graph
    listed = list(listed.tolist() if hasattr(listed, "tolist") else listed)
    if any(isinstance(edge, str) or len(edge) != 2 for edge in listed):
        raise TypeError
    return [end for edge in listed for end in edge], [(u, v) for u, v in listed]


class Geography(Result):
    """Vertex geography from every start, in terms of the graph's own nodes."""

    winning_starts: list[Any]
    matched_pairs: list[list[Any]]
    tutte_berge_set: list[Any]
    verified: bool


def geography(
    graph: AnyGraph,
    start: Hashable = None,
    *,
    by_vertex: bool = False,
    input_format: str | None = None,
    undirected: bool = False,
) -> Geography:
    """Every winning start of undirected vertex geography, by a maximum matching.

    With a `start` there are also a `winner` and a `move`. With `by_vertex` the table has a row for
    each start.

    >>> geography([("a", 2), (2, (3, 4))]).winning_starts
    [2]
    """
    asked, board = dict(locals()), Board(graph)
    asked |= {"graph": board.argument, "start": board.label(start, "start")}
    names = "winning_starts", "matched_pairs", "tutte_berge_set", "start", "move"
    return Geography(_native.run("geography", asked), board.labels.meanings(*names))


def nimber(
    graph: AnyGraph | None = None,
    *,
    game: str,
    grid: tuple[Whole, Whole] | None = None,
    start: Hashable | list[Hashable] = None,
    limit: Whole | None = None,
    input_format: str | None = None,
    undirected: bool = False,
) -> Result:
    """The nim-value and the winning moves of a game on a `graph`, or on a `grid`.

    The `game` is "node-kayles", "arc-kayles", or "token", which moves along the arcs of an acyclic
    digraph from `start`, and has the `values` of all nodes. A list of starts places several tokens.

    >>> nimber(grid=(2, 3), game="arc-kayles").value
    1
    """
    asked, board = dict(locals()), Board(graph)
    starts = [] if start is None else start if isinstance(start, list) else [start]
    asked |= {"graph": board.argument, "start": [board.label(node, "start") for node in starts]}
    nodes = board.labels.objects
    by_node = {"values": lambda values: {nodes.get(at, at): values[at] for at in values}}
    meanings = board.labels.meanings("moves", "start", "starts", "move")
    return Result(_native.run("nimber", asked), {**meanings, **by_node})


def connected(
    moves: Rules,
    graph: AnyGraph | None = None,
    *,
    star: Iterable[Whole] | None = None,
    grow: bool = False,
    at: Hashable = None,
    terms: Whole | None = None,
    input_format: str | None = None,
    undirected: bool = False,
) -> Result:
    """The connected subtraction game on a `graph`, or on a `star` with branches of these lengths.

    A move takes so many connected nodes, and leaves the graph connected. With `grow` a path grows
    at the star's centre or `at` a node; the result is its period, with so many `terms` of `values`.

    >>> connected([1, 2], star=[1, 2], grow=True).period
    3
    """
    asked, board = dict(locals()), Board(graph)
    asked |= {"graph": board.argument, "at": board.label(at, "at")}
    meanings = {"values": _frames.exact_array, **board.labels.meanings("moves")}
    return Result(_native.run("connected", asked), meanings)


def burn_off(
    graph: AnyGraph,
    *,
    count: bool = False,
    verify: bool = False,
    chips: Mapping[Any, Whole] | None = None,
    seeds: Iterable[Hashable] | None = None,
    repeated_edges: str | None = None,
    input_format: str | None = None,
    undirected: bool = False,
) -> Result:
    """Counts the games of burn-off chip-firing by length, or only the configurations (`count`).

    `verify` also plays every game. With `seeds`, a chip is added to each of these nodes in turn,
    starting from so many `chips` on each node: none on one that is left out, by default its degree.
    Parallel edges change this game, so `repeated_edges` must say whether to "count" or "merge" any
    repeats. Those of a multigraph of networkx or Sage count.

    >>> burn_off([(0, 1), (1, 2), (2, 3)]).probabilities[0]
    Fraction(19, 42)
    """
    asked, board = dict(locals()), Board(graph)
    asked |= {"graph": board.argument, "repeated_edges": repeats_in(graph, repeated_edges)}
    if chips is not None:
        if not isinstance(chips, Mapping):
            raise ValueError("chips: expected a dict from nodes to their chips")
        asked["chips"] = {board.label(node, "chips"): count for node, count in chips.items()}
    if seeds is not None:
        if isinstance(seeds, str) or not isinstance(seeds, Iterable):
            raise ValueError("seeds: expected a list of nodes")
        asked["seeds"] = [board.label(seed, "seeds") for seed in seeds]
    nodes = board.labels.meanings("labels", "seed", "fired")
    return Result(_native.run("burn-off", asked), {**nodes, **fractions("probabilities", "mean")})


def repeats_in(graph: Any, chosen: str | None) -> str | None:
    """The `repeated_edges` of a graph: as `chosen`, or "count" if its type has parallel edges."""
    asks = (getattr(graph, name, None) for name in ("is_multigraph", "allows_multiple_edges"))
    return chosen or ("count" if any(ask and ask() for ask in asks) else None)
