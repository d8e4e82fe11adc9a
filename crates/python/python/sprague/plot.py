"""Figures, which show themselves in a notebook.

Each takes the keywords of `Style`. Those that draw a table take as their `source` a file, a run's
folder, a result or a data frame; or they take the keywords of `Sets`, and sweep those. A sweep that
has no folder is solved again. Columns and the condition `where` may be expressions.

>>> sequence([2, 4, 7], title="A short preperiod").to_svg()[:4]
'<svg'
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from . import _frames, _native
from ._graphs import AnyGraph, Board, repeats_in
from ._tables import Source, as_data, as_table
from ._types import Chance, Path, Rules, Seed, Texts, Vectors, Whole, Wholes

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray
    from typing_extensions import Unpack

__all__ = [
    "Figure",
    "Sets",
    "Style",
    "burn_off",
    "cones",
    "dice",
    "geography",
    "growth",
    "heatmap",
    "histogram",
    "leader",
    "learning",
    "period_map",
    "putnam",
    "race",
    "random_subtraction",
    "records",
    "scatter",
    "sequence",
    "terms",
    "vector",
]


class Style(TypedDict, total=False):
    """The keywords of every figure. Titles and labels may hold $mathematics$."""

    title: str
    width: str
    """On paper, in cm, mm, in or pt; by default "12cm". Text keeps its size."""
    greyscale: bool
    no_notes: bool
    """Leaves the notes off the figure, for a caption."""
    x_label: str
    y_label: str
    x_range: tuple[float | None, float | None]
    y_range: tuple[float | None, float | None]


class Sets(Style, total=False):
    """And the keywords that say which sets to draw, as for `sprague.sweep`."""

    max: Whole
    largest: Wholes
    size: Whole
    symmetric: bool
    family: str
    parameters: Mapping[str, Wholes] | Texts
    sets: Iterable[Rules] | Path
    all_seeds: Rules
    sample: Whole
    rng: Whole
    outcome: bool
    misere: bool
    sink: bool
    seed: Seed
    limit: Whole
    threads: Whole


class Figure:
    """A figure, with the numbers in it."""

    def __init__(self, figure: _native.Answer) -> None:
        self._figure = figure

    @property
    def status(self) -> str:
        """Whether all is "done", or something in it is "undecided"."""
        return self._figure.status

    @property
    def notes(self) -> list[str]:
        """What a caption should say about it."""
        return _native.render(self._figure, False)[1]

    def save(self, path: Path, *, width: str | None = None, greyscale: bool = False) -> None:
        """Writes .svg, .pdf or .png; or .tex, with text that LaTeX sets and a PDF beside it.

        It refuses to replace the figure's own input, or a file of a run folder.
        """
        _native.save(self._figure, {"path": path, "width": width, "greyscale": greyscale})

    def to_svg(self) -> str:
        """The figure as SVG."""
        return _native.render(self._figure, False)[0].decode()

    def to_png(self) -> bytes:
        """The figure as PNG."""
        return _native.render(self._figure, True)[0]

    def to_pandas(self) -> pd.DataFrame:
        """The numbers that are drawn."""
        return _frames.frame(self._figure.columns())

    def to_columns(self) -> dict[str, NDArray[Any]]:
        """Those numbers as numpy arrays, by their names."""
        return {name: _frames.array(column) for name, column in self._figure.columns().items()}

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return "<figure; `save` writes it to a file>"


def _draw(kind: str, arguments: dict[str, Any]) -> Figure:
    source = {"source": as_data(arguments.get("source"))}
    return Figure(_native.run(f"plot {kind}", arguments | source))


def sequence(
    rules: Rules,
    heaps: Wholes | None = None,
    *,
    wrap: Whole | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    **options: Unpack[Style],
) -> Figure:
    """The values of a game in rows of `wrap` heaps, by default with the preperiod set apart."""
    return _draw("sequence", locals())


def terms(
    source: Source,
    column: str | None = None,
    *,
    by: str | None = None,
    heaps: Wholes | None = None,
    wrap: Whole | None = None,
    **options: Unpack[Style],
) -> Figure:
    """The same for any terms, or for a `column` with the indices `by`."""
    return _draw("sequence", locals())


def growth(
    rules: Rules,
    heaps: Wholes | None = None,
    *,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    **options: Unpack[Style],
) -> Figure:
    """The number of losing heaps and the largest value up to `heaps`, with their exponents."""
    return _draw("growth", locals())


def period_map(
    largest: Whole | None = None,
    *,
    source: Source | None = None,
    view: str | None = None,
    resolution: Whole | None = None,
    mark: Rules | Iterable[Rules] | None = None,
    outcome: bool = False,
    misere: bool = False,
    sink: bool = False,
    seed: Seed | None = None,
    limit: Whole | None = None,
    **options: Unpack[Style],
) -> Figure:
    """The sets {a, b, c} with one `largest` move, coloured by which sums their period divides.

    The `view` "preperiod" colours them by that instead. Only the sets within `x_range` and
    `y_range` are solved, at most `resolution` along a side. `mark` is a set to mark, or several.
    """
    return _draw("period-map", locals())


def cones(
    cover: float | None = None,
    *,
    mark: Rules | Iterable[Rules] | None = None,
    outcome: bool = False,
    misere: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """That map for triples of any size: proved cones that `cover` a share, by default 0.8.

    `x_range` and `y_range` choose a rectangle, in a/c and b/c.
    """
    return _draw("period-map", locals() | {"exact": True})


def records(
    source: Source | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    series: str | None = None,
    fit: str | None = None,
    where: str | None = None,
    log: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    **options: Unpack[Sets],
) -> Figure:
    """The greatest `y`, by default the period, for each `x`, by default the largest move.

    Each value of `series` gets its own colour. The curve to `fit` is "linear", "power",
    "exponential" or "formula".
    """
    return _draw("records", locals())


def scatter(
    source: Source | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    series: str | None = None,
    fit: str | None = None,
    where: str | None = None,
    log: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    **options: Unpack[Sets],
) -> Figure:
    """A point for each row, or the density of many. The keywords are those of `records`."""
    return _draw("scatter", locals())


def histogram(
    source: Source | None = None,
    *,
    x: str | None = None,
    where: str | None = None,
    bins: Whole | None = None,
    log: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    **options: Unpack[Sets],
) -> Figure:
    """How `x`, by default the period, is distributed."""
    return _draw("histogram", locals())


def heatmap(
    source: Source | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    colour: str | None = None,
    classes: Mapping[str, str] | Texts | None = None,
    where: str | None = None,
    log: bool = False,
    **options: Unpack[Sets],
) -> Figure:
    """A cell for each row, by default at (a, b) and with the period as its `colour`.

    `classes` maps names to conditions. A row then has the colour of the first that holds.
    """
    return _draw("heatmap", locals())


def putnam(
    n: Whole,
    *,
    base: Whole | None = None,
    start: str | None = None,
    view: str | None = None,
    **options: Unpack[Style],
) -> Figure:
    """The state graph of Putnam 2025 A3 with Bob's strategy, or a `view` such as "centrality"."""
    return _draw("putnam", locals())


def geography(
    graph: AnyGraph,
    *,
    input_format: str | None = None,
    undirected: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """A graph of up to 1000 nodes, with a maximum matching and the winning starts."""
    return _draw("geography", locals() | {"graph": Board(graph).argument})


def burn_off(
    graph: AnyGraph,
    *,
    log_y: bool = False,
    repeated_edges: str | None = None,
    input_format: str | None = None,
    undirected: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """The distribution of the length of a burn-off game."""
    repeated_edges = repeats_in(graph, repeated_edges)
    return _draw("burn-off", locals() | {"graph": Board(graph).argument})


def vector(
    moves: Vectors,
    size: Whole | tuple[Whole, Whole] | None = None,
    *,
    slice: Whole | Iterable[Whole] | None = None,
    outcome: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """The board of a vector game. In more dimensions, `slice` gives the further coordinates."""
    return _draw("vector", locals())


def random_subtraction(
    moves: Rules, heaps: Wholes | None = None, *, distance: bool = False, **options: Unpack[Style]
) -> Figure:
    """The mover's chance with random moves, and perhaps its `distance` from the limit."""
    return _draw("chance subtraction", locals())


def race(
    steps: tuple[Whole, Whole],
    target: Wholes,
    *,
    probability: Chance | None = None,
    floor: bool = False,
    start: Whole | None = None,
    turns: Whole | None = None,
    limit: Whole | None = None,
    log_y: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """The distribution of the turns of a race, or for a range of targets each player's chance."""
    arguments = dict(locals())
    arguments["rounds"] = arguments.pop("turns")
    return _draw("chance race", arguments)


def dice(
    n: Wholes,
    *,
    faces: Whole | None = None,
    rounds: Whole | None = None,
    log_y: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """The distribution of the rounds of dice removal, or for a range of dice their mean."""
    return _draw("chance dice", locals())


def leader(
    n: Wholes,
    *,
    coin: Chance | None = None,
    steps: Iterable[Whole] | Mapping[Whole, Chance] | None = None,
    rounds: Whole | None = None,
    left: bool = False,
    log_y: bool = False,
    **options: Unpack[Style],
) -> Figure:
    """The same for an election, or the distribution of the players `left` after the `rounds`."""
    return _draw("chance leader", locals())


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
    **options: Unpack[Style],
) -> Figure:
    """The mean probability of each action over time, in a simulation of learning."""
    return _draw("chance learning", locals() | {"game": as_table(game, "game")})
