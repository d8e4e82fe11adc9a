"""A research toolkit for impartial games.

>>> period([2, 5, 7]).period
22

The functions follow the subcommands of the command `sprague`, and their keywords its flags.

Rules are the moves of a subtraction game, or any text that the command takes, such as "kayles",
"squares" or "take:2s <= n". These keywords say what is asked about them:

    outcome  only who wins (1 = the mover), not nim-values
    misere   a player without a move wins
    sink     a move may pass below 0, where the game ends
    seed     the outcomes of the heaps just below 0, such as "011"
    limit    the most work for one game

A range is Python's, without its end, or a text such as "0..99", with it. Bad input is a
`ValueError`. Long work shows its progress, and stops with `KeyboardInterrupt`.
"""

from . import chance, oeis, plot
from ._game import Game, Sum
from ._games import putnam, putnam_graph, stones, vector, vector_values, voting, wythoff_pairs
from ._graphs import Geography, Graph, burn_off, connected, geography, nimber, read_graphs
from ._heaps import (
    Period,
    compare_values,
    complexity,
    count_losing,
    expansion,
    genus,
    growth,
    losing,
    period,
    periods,
    play,
    values,
)
from ._native import UndecidedError, __version__
from ._progress import show_progress
from ._quotients import quotient
from ._results import Result
from ._sweeps import Sweep, merge, resume, sweep
from ._tables import fit, table, verify
from ._theorems import Theorem, atlas, prove

__all__ = [
    "Game",
    "Geography",
    "Graph",
    "Period",
    "Result",
    "Sum",
    "Sweep",
    "Theorem",
    "UndecidedError",
    "__version__",
    "atlas",
    "burn_off",
    "chance",
    "compare_values",
    "complexity",
    "connected",
    "count_losing",
    "expansion",
    "fit",
    "genus",
    "geography",
    "growth",
    "losing",
    "merge",
    "nimber",
    "oeis",
    "period",
    "periods",
    "play",
    "plot",
    "prove",
    "putnam",
    "putnam_graph",
    "quotient",
    "read_graphs",
    "resume",
    "show_progress",
    "stones",
    "sweep",
    "table",
    "values",
    "vector",
    "vector_values",
    "verify",
    "voting",
    "wythoff_pairs",
]
