"""Python's own types, going in and coming out."""

import itertools
import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import sympy

import sprague as sp


class SageInteger:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_integers_of_any_library_and_size_are_exact():
    assert sp.period([SageInteger(2), np.uint8(5), sympy.Integer(7)]).period == 22
    assert sp.period(np.array([2, 5, 7]) * 10**17).period == 22 * 10**17
    heap = 10**5000 + 1
    assert sp.play([1, 2], SageInteger(heap)).heaps == [heap]
    assert list(sp.values([1], [SageInteger(n) for n in (3, 4)])) == [1, 0]
    assert sp.values([1]).dtype == np.int64
    assert list(sp.values("nim", 2**63)) == [2**63]
    assert sp.oeis.terms("A224327", 60).values[-1] == 60 * (2 * 3**59 - 1)


def test_rationals_are_fractions():
    assert sp.chance.race((1, 2), 1, probability=0.1).probability == Fraction(1, 10)
    assert sp.chance.race((-1, 1), 2, probability=0.9).turns[0]["mean"] == math.inf
    assert sp.atlas(cover=0.2).by_period == {"a+c": Fraction(1, 4)}
    assert sp.chance.subtraction([1, 2], 20_000).values[0].denominator > 10**5000
    chances = sp.chance.subtraction([1, 2], range(4)).to_pandas()
    assert Fraction(1, 4) in list(chances.iloc[3])
    assert (
        sp.chance.subtraction([1, 2], range(4), floats=True).to_pandas().iloc[:, 1].dtype == float
    )


def test_sympy_reads_formulas():
    n, b, c, e = sympy.symbols("n b c E")
    assert sympy.sympify(sp.prove([n + 1, 2 * n + 3, 3 * n + 4]).period[0]) == 4 * n**2 + 11 * n + 7
    assert sympy.sympify(sp.prove("1,4,5E", start=2).period[0]) == 5 * e + 1
    points = list(itertools.product(range(9), repeat=2))
    grid = pd.DataFrame(points, columns=["b", "c"]).eval("y = 3*b*c**2 - 2*b")
    assert sympy.sympify(sp.fit(grid, "y", by=["b", "c"]).formulas[0]) == 3 * b * c**2 - 2 * b
    assert sympy.sympify(sp.atlas(at=[100, 130, 170]).inequalities[2]).subs({"a": 1, c: 2})
    x = sympy.Symbol("x")
    assert sympy.sympify(sp.chance.subtraction([1, 2]).polynomial) == x**2 + x / 2 + sympy.S.Half


def test_a_theorem_has_its_proof():
    theorem = sp.prove("1,4,5n", start=2)
    assert (theorem.from_, theorem["from"]) == (2, 2)
    assert sp.verify(theorem).status != "failed"
    Path("false.json").write_text(theorem.certificate().replace("5n+1", "5n+2"))
    assert sp.verify("false.json").status == "failed"
    assert "theorem" in theorem.lean()
    undecided = sp.prove("n+1,2n+3,3n+4", limit=1)
    assert (undecided.status, undecided.period) == ("undecided", None)
    with pytest.raises(ValueError, match="only a proved theorem"):
        undecided.certificate()


@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        ("--max 40 --limit 60", {"max": 40, "limit": 60}),
        ("--max 9 --misere --keep a=2", {"max": 9, "misere": True, "keep": "a=2"}),
        ("--all-seeds 1,3", {"all_seeds": [1, 3]}),
        (
            "--family 1,n,m --for n=2..4 --for m=5..7 --column d=-m --column e=period",
            {
                "family": "1,n,m",
                "parameters": ["n=2..4", "m=5..7"],
                "columns": {"d": "-m", "e": "period"},
            },
        ),
    ],
)
def test_rows_are_those_of_the_csv(flags, asked, command):
    command("sweep", *flags.split(), "--rows", "rows.csv")
    expected = pd.read_csv("rows.csv").convert_dtypes()
    for folder in (None, "run"):
        frame = sp.sweep(**asked, rows=True, out=folder).to_pandas()
        pd.testing.assert_frame_equal(frame.convert_dtypes(), expected)
        assert pd.api.types.is_integer_dtype(frame["period"])


def test_rows_keep_sets_and_every_digit():
    for folder in (None, "run"):
        frame = sp.sweep(sets=[[1], [2, 5, 7], [2**62]], rows=True, out=folder).to_pandas()
        assert list(frame["set"]) == [(1,), (2, 5, 7), (2**62,)]
        assert list(frame["period"]) == [2, 22, 2**63]
        assert sp.verify(frame).checked == 3
    assert sp.sweep(max=9, keep="period = 0").to_pandas().shape == (0, 8)


def test_results_and_frames_are_tables():
    swept = sp.sweep(family="1,4,5n", parameters={"n": range(2, 14)}, rows=True)
    frame = swept.to_pandas()
    for source in (swept, frame, frame.set_index("n"), swept.to_columns()):
        assert sp.fit(source).formulas == ["5*n+1"]
    assert sp.fit(frame.set_index("n")["period"]).formulas == ["5*n+1"]
    assert list(sp.table(swept, "set", head=1).to_pandas()["set"]) == [(1, 4, 10)]
    assert sp.verify(swept).checked == 12


def test_a_table_shows_itself_and_its_text_stays_text():
    html = sp.table({"name": ["<b>"] * 50, "n": range(50)})._repr_html_()
    assert (html.count("&lt;b&gt;"), html.count("<b>"), html.count("…")) == (40, 0, 2)
    assert sp.period([2, 5, 7])._repr_html_() is None
    assert "Repeating block" in repr(sp.period([2, 5, 7]))
    assert repr(sp.stones(range(1, 10**6))).endswith("\n...")


def test_graphs_keep_their_own_nodes():
    middle = frozenset({1})
    path = nx.path_graph([1, "1", middle, (1, 2), "é"])
    path.add_node("e\u0301")
    solved = sp.geography(path, start="1", by_vertex=True)
    assert solved.winning_starts == ["1", (1, 2)]
    assert type(solved.move) in (int, frozenset)
    assert list(solved.to_pandas()["start"]) == list(path)
    arcs = nx.DiGraph([(middle, 0), (0, "0")])
    assert sp.nimber(arcs, game="token").values == {middle: 0, 0: 1, "0": 0}
    assert sp.geography(arcs, undirected=True).winning_starts == [0]
    assert sp.burn_off(nx.path_graph([(0, 0), 7]), seeds=[7]).games[0]["fired"] == [7, (0, 0)]
    assert sp.voting([[1, "1", 2.5], ["1", 1, 2.5]], turns=[1, 2]).strategic == 1


def test_geography_agrees_with_networkx():
    for seed in range(20):
        graph = nx.gnm_random_graph(9, 9, seed)
        size = len(nx.max_weight_matching(graph))
        needed = [
            v for v in graph if len(nx.max_weight_matching(graph.subgraph(set(graph) - {v}))) < size
        ]
        assert sp.geography(graph).winning_starts == needed


def test_files_of_graphs_and_notes():
    Path("two.g6").write_text("Bw\nBg\n")
    graphs = list(sp.read_graphs("two.g6"))
    assert [len(graph.edges) for graph in graphs] == [3, 2]
    assert sp.geography(graphs[1], start=1).winner == "first"
    with pytest.raises(ValueError, match="one graph"):
        sp.geography("two.g6")
    with pytest.warns(UserWarning, match="dropped 1 loop"):
        sp.geography([(1, 1), (1, 2)])
    Path("sets").write_text("My own games\n2,5,7\n")
    with pytest.warns(UserWarning, match="taken for a title"):
        sp.periods("sets")


def test_edges_may_be_a_view_of_networkx():
    for kind in nx.Graph, nx.MultiGraph:
        path = nx.path_graph(3, create_using=kind)
        for edges in path.edges, path.edges(), set(path.edges()):
            assert sp.geography(edges).winning_starts == [1]


def test_every_format_has_its_name():
    Path("pace").write_text("p tw 3 1\n1 2\n")
    Path("rows").write_text("0 1 0\n1 0 0\n0 0 0\n")
    Path("sides").write_text("1 2 1\n1 1\n")
    for path, format in ("pace", "pace"), ("rows", "matrix"), ("sides", "bipartite"):
        (graph,) = sp.read_graphs(path, format=format)
        assert (len(graph.nodes), len(graph.edges)) == (3, 1)
        assert sp.geography(path, input_format=format).reading["format"] == format


def test_parallel_edges_and_several_tokens():
    edges = [(0, 1), (0, 1), (1, 2)]
    assert sp.burn_off(nx.MultiGraph(edges), count=True).configurations == 13
    with pytest.raises(ValueError, match="repeated_edges"):
        sp.burn_off(edges)
    assert sp.nimber(edges[1:], game="token", start=[0, 1]).moves == [[0, 1], [1, 2]]


def test_the_putnam_graph_has_bobs_matching():
    graph = sp.putnam_graph(3)
    matching = {(u, v) for u, v, matched in graph.edges(data="matched") if matched}
    assert (len(graph), graph.size()) == (26, 51)
    assert nx.is_perfect_matching(graph, matching)


BAD = {
    "rules": [
        lambda: sp.period([0, 1]),
        lambda: sp.period([2.0, 5]),
        lambda: sp.period([True]),
        lambda: sp.period([-1]),
        lambda: sp.period([2**64]),
        lambda: sp.period([]),
        lambda: sp.period(None),
        lambda: sp.period(7),
        lambda: sp.period(b"257"),
        lambda: sp.period("kayels"),
        lambda: sp.play([1, 2]),
    ],
    "heaps": [
        lambda: sp.values([1], range(0, 9, 2)),
        lambda: sp.values([1], [1, 3]),
        lambda: sp.values([1], range(10**10)),
        lambda: sp.values("subdiv:1/2", range(9)),
        lambda: sp.losing([1], range(10**30)),
        lambda: sp.play([1], -1),
    ],
    "sink": [lambda: sp.period([1], misere=True, sink=True), lambda: sp.period([1], sink="no")],
    "seed": [lambda: sp.period([1], seed="0101"), lambda: sp.period([1], seed=[2])],
    "max": [sp.sweep, lambda: sp.sweep(max=10**9), lambda: sp.sweep(max=10**4, rows=True)],
    "size": [lambda: sp.sweep(family="n", parameters="n=1..2", size=4)],
    "rng": [lambda: sp.sweep(max=9, rng=1)],
    "check": [lambda: sp.sweep(max=9, where="a>1", check="period <")],
    "where": [lambda: sp.sweep(max=9, where="nothing", check="ward")],
    "threads": [lambda: sp.sweep(max=9, threads=0)],
    "shard": [lambda: sp.sweep(max=9, shard=(2, 2))],
    "moves": [lambda: sp.prove("a,b"), lambda: sp.prove("1,n^2"), lambda: sp.vector([(0, 0)])],
    "start": [lambda: sp.geography([(1, 2)], start=3), lambda: sp.prove([1, 2], start=3)],
    "graph": [
        lambda: sp.geography(nx.DiGraph([(1, 2)])),
        lambda: sp.geography({1: [2, 3]}),
        lambda: sp.geography([(1, 2, 3)]),
        lambda: sp.geography("missing.g6"),
        lambda: sp.nimber(nx.path_graph(2), game="token"),
        lambda: sp.nimber([(1, 2), (2, 1)], game="token"),
    ],
    "source": [lambda: sp.fit(7), lambda: sp.verify({"x": [1]}), lambda: sp.fit("missing.csv")],
    "probability": [lambda: sp.chance.race((1, 2), 3, probability=2)],
    "n": [lambda: sp.putnam(0), lambda: sp.putnam(99), lambda: sp.plot.putnam(9)],
    "width": [
        lambda: sp.plot.sequence([1], width="wide"),
        lambda: sp.period([1]).to_latex(width="wide"),
    ],
    "colour": [lambda: sp.plot.sequence([1], colour="red")],
    "view": [lambda: sp.plot.putnam(2, view="side")],
    "path": [lambda: sp.plot.sequence([1]).save("f.gif")],
    "bfile": [lambda: sp.period([1]).to_bfile()],
}


@pytest.mark.parametrize(("name", "call"), [(name, call) for name in BAD for call in BAD[name]])
def test_bad_input_names_its_argument(name, call):
    with pytest.raises(ValueError, match=rf"^(\w+, )*{name}(, \w+)*: ") as raised:
        call()
    assert "--" not in str(raised.value)


def test_a_heap_beyond_the_search_is_undecided():
    with pytest.raises(sp.UndecidedError, match="limit"):
        sp.values("squares", 10**6, limit=100)


def test_pandas_and_networkx_are_optional():
    script = """
import sys
sys.modules["pandas"] = sys.modules["networkx"] = None
import sprague
assert "numpy" not in sys.modules
assert len(sprague.sweep(max=5, rows=True).to_columns()["period"]) == 10
assert sprague.geography([(1, 2), (2, 3)]).winning_starts == [2]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_everything_public_has_a_docstring():
    for module in (sp, sp.chance, sp.oeis, sp.plot):
        assert [name for name in module.__all__ if not getattr(module, name).__doc__] == []


def test_a_figure_replaces_neither_its_input_nor_a_file_of_a_run():
    sp.sweep(max=8, rows=True, out="run")
    Path("rows.csv").write_bytes(Path("run/rows.csv").read_bytes())
    figure = sp.plot.scatter("rows.csv")
    for link, target in [("input.svg", Path("rows.csv")), ("journal.svg", Path("run/journal"))]:
        before = target.read_bytes()
        Path(link).symlink_to(target)
        with pytest.raises(ValueError, match="write to another file"):
            figure.save(link)
        assert target.read_bytes() == before


def test_a_label_that_looks_like_a_flag_stays_as_it_is():
    assert "to --limit." in str(sp.geography([("--size", "b"), ("b", "--limit")], "b"))
    with pytest.raises((ValueError, OSError), match="no--size"):
        sp.table("no--size.csv")
