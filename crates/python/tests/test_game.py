"""Games that a function defines."""

import itertools
import pickle

import pytest

import sprague as sp
from sprague import Game, Sum


def kayles(n):
    return [Sum(left, n - take - left) for take in (1, 2) for left in range(n - take + 1)]


def test_values_and_moves_are_those_of_the_engines():
    game = Game(kayles)
    assert [game.value(n) for n in range(80)] == list(sp.values("kayles", range(80)))
    for heaps, misere in itertools.product(itertools.combinations(range(1, 8), 2), (False, True)):
        expected = sp.play("kayles", heaps, misere=misere)
        assert game.wins(Sum(*heaps), misere=misere) == (expected.winner == "first")
        ours = {
            tuple(sorted(filter(None, move)))
            for move in game.winning_moves(Sum(*heaps), misere=misere)
        }
        theirs = {
            tuple(sorted(filter(None, [*set(heaps) - {move["heap"]}, *move["to"]])))
            for move in expected.moves
        }
        assert ours == theirs


def test_games_add():
    words = Game(lambda word: [word[:cut] for cut in range(len(word))])
    both = words + Game(range) + Game(kayles)
    assert both.value(("abc", 5, 7)) == 3 ^ 5 ^ 2
    assert both.winning_moves(("abc", 3, 1)) == [("ab", 3, 1), ("abc", 2, 1), ("abc", 3, Sum(0, 0))]
    assert not both.wins(("a", 1, 1), misere=True)
    with pytest.raises(ValueError, match="position: expected a tuple of 3"):
        both.value((1, 2))
    assert pickle.loads(pickle.dumps(Game(range) + Game(kayles))).value((1, 2)) == 3


def test_a_play_may_be_a_million_moves_long():
    assert Game(lambda n: [n - 1] if n else []).value(10**6 + 1) == 1


def test_a_cycle_names_a_position():
    game = Game({"in": ["loop"], "loop": ["end", "back"], "back": ["loop"], "end": []}.get)
    for misere in (False, True):
        with pytest.raises(ValueError, match="cycle through the position `'loop'`"):
            game.value("in", misere=misere)
    assert game.value("end") == 0


def test_faults_of_the_function_come_through():
    with pytest.raises(ZeroDivisionError):
        Game(lambda n: [1 // n - 1]).value(1)
    with pytest.raises(ValueError, match=r"options: the position `\[1\]` is not hashable"):
        Game(lambda n: [[n]]).value(1)
    with pytest.raises(ValueError, match="options: for `1` it gives `None`"):
        Game(lambda n: None).value(1)
    with pytest.raises(sp.UndecidedError, match="99 positions"):
        Game(itertools.count, limit=99).value(1)
    game = Game(lambda n: [game.value(n)])
    with pytest.raises(ValueError, match="its own game"):
        game.value(1)
