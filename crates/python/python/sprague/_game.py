"""Any game that a function defines."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar, final

from . import _native
from ._types import Whole

_T = TypeVar("_T")


@final
class Sum:
    """Positions side by side, of which a move changes one. A move that splits leaves a sum."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Hashable) -> None:
        self.parts: tuple[Hashable, ...] = tuple(each for part in parts for each in _parts(part))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def _parts(position: Hashable) -> tuple[Hashable, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


def _joined(parts: list[Any], is_sum: bool) -> Any:
    return Sum(*parts) if is_sum or len(parts) != 1 else parts[0]


class Game:
    """The impartial game in which `options(position)` lists the positions that one move can leave.

    A position is anything hashable, or a `Sum` of such. Values are remembered, so `options` must
    always answer alike. Nothing recurses. A search stops with `UndecidedError` after `limit`
    positions, by default 10^7, and a cycle is a `ValueError`.

    >>> halving = Game(lambda n: [n - 1, n // 2] if n else [])
    >>> halving.value(9), halving.winning_moves(9)
    (2, [8])
    >>> halving.value(Sum(9, 9))
    0

    The positions of `game + other` are tuples, with a position of each game.

    >>> nim = Game(range)
    >>> (halving + nim).winning_moves((9, 3))
    [(9, 2)]
    """

    def __init__(
        self, options: Callable[[Any], Iterable[Hashable]], *, limit: Whole | None = None
    ) -> None:
        if not callable(options):
            raise ValueError("options: expected a function from a position to its options")
        self._options, self._limit = options, limit
        self._tree = _native.Tree(Sum, {"limit": limit})
        self._lock = threading.RLock()
        self._is_searching = False

    def value(self, position: Hashable, *, misere: bool = False) -> int:
        """The nim-value, which is 0 exactly when the player to move loses.

        Under `misere` play a position without a move has the value 1, and a sum is searched whole.
        """
        return self._search(self._tree.value, position, misere)

    def wins(self, position: Hashable, *, misere: bool = False) -> bool:
        """Whether the player to move wins."""
        return self.value(position, misere=misere) != 0

    def winning_moves(self, position: Hashable, *, misere: bool = False) -> list[Any]:
        """The positions that the winning moves leave."""
        moves = self._search(self._tree.winning_moves, position, misere)
        return [_joined(parts, isinstance(position, Sum)) for parts in moves]

    def _search(self, search: Callable[[Any, Any, bool], _T], position: Any, misere: bool) -> _T:
        with self._lock:
            if self._is_searching:
                raise ValueError("options: it must not ask for the values of its own game")
            self._is_searching = True
            try:
                return search(self._options, position, bool(misere))
            finally:
                self._is_searching = False

    def _summands(self) -> list[Game]:
        return [self]

    def __add__(self, other: Game) -> Game:
        if not isinstance(other, Game):
            return NotImplemented
        return _SumOfGames(self._summands() + other._summands())

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Game, limit=self._limit), (self._options,)

    def __repr__(self) -> str:
        return f"Game({getattr(self._options, '__name__', self._options)})"


class _In(NamedTuple):
    """A position of one of several games."""

    game: int
    position: Hashable


class _SumOfGames(Game):
    def __init__(self, games: list[Game]) -> None:
        def options(part: _In) -> Iterator[Sum]:
            for option in games[part.game]._options(part.position):
                yield Sum(*(_In(part.game, each) for each in _parts(option)))

        super().__init__(options, limit=sum(game._tree.limit for game in games))
        self._games = games

    def _search(self, search: Callable[[Any, Any, bool], _T], position: Any, misere: bool) -> _T:
        if not isinstance(position, tuple) or len(position) != len(self._games):
            raise ValueError(f"position: expected a tuple of {len(self._games)} positions")
        parts = (_In(game, each) for game, own in enumerate(position) for each in _parts(own))
        return super()._search(search, Sum(*parts), misere)

    def winning_moves(self, position: Any, *, misere: bool = False) -> list[Any]:
        return [
            tuple(
                _joined(
                    [part.position for part in parts if part.game == game], isinstance(own, Sum)
                )
                for game, own in enumerate(position)
            )
            for parts in self._search(self._tree.winning_moves, position, misere)
        ]

    def _summands(self) -> list[Game]:
        return self._games

    def __reduce__(self) -> tuple[Any, ...]:
        return _SumOfGames, (self._games,)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self._games))
