"""Each function gives the command's answer."""

import json
import pickle
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import sprague as sp

EDGES = [("a", "b"), ("b", "c"), ("c", "d"), ("b", "e")]
DILEMMA = {"p": list("ccdd"), "q": list("cdcd"), "u": [3, 0, 4, 1], "v": [3, 4, 0, 1]}
SQUARES = [n * n for n in range(12)]

CALLS = {
    "period 2,4,7 --outcome": lambda: sp.period([2, 4, 7], outcome=True),
    "period 1,3 --sink": lambda: sp.period({1, 3}, sink=True),
    "period 1,3 --seed 010": lambda: sp.period((1, 3), seed=[0, 1, 0]),
    "period 3..10^9 --misere": lambda: sp.period(range(3, 10**9 + 1), misere=True),
    "period squares --limit 500": lambda: sp.period("squares", limit=500),
    "period 2,5,7 --limit 9": lambda: sp.period([2, 5, 7], limit=9),
    "period --file sets": lambda: sp.periods([[2, 5, 7], "1,4,10"]),
    "period --file sets --misere": lambda: sp.periods("sets", misere=True, out="kept"),
    "values squares --heaps 0..99 --growth": lambda: sp.growth("squares", range(100)),
    "values kayles --genus": lambda: sp.genus("kayles"),
    "play kayles --heaps 10^100,17 --moves 3": lambda: sp.play("kayles", [10**100, 17], moves=3),
    "play 1,2@4 kayles@7 --misere": lambda: sp.play([([1, 2], 4), ("kayles", 7)], misere=True),
    "expansion 3,11,15": lambda: sp.expansion([3, 11, 15]),
    "complexity --period 012 --field 3": lambda: sp.complexity([0, 1, 2], field=3, periodic=True),
    "complexity --word 1,1/2,1/4 --field Q": lambda: sp.complexity(
        [1, Fraction(1, 2), Fraction(1, 4)], field="Q"
    ),
    "complexity 2,4,7 --outcome": lambda: sp.complexity(rules=[2, 4, 7], outcome=True),
    "complexity --file squares --field Q": lambda: sp.complexity(file="squares", field="Q"),
    "sweep --max 20 --check 'period<c' --where 'a>1' --histogram b --top 2 --by a": lambda: (
        sp.sweep(max=20, check="period<c", where=["a>1"], histogram="b", top=2, by="a")
    ),
    "sweep --largest 9..10 --size any --symmetric": lambda: sp.sweep(
        largest=range(9, 11), size="any", symmetric=True
    ),
    "sweep --max 999 --sample 50 --rng 2 --shard 1/2": lambda: sp.sweep(
        max=999, sample=50, rng=2, shard=(1, 2)
    ),
    "sweep --family a,b,9 --for a=1..3 --for 'b=4..8 step 2'": lambda: sp.sweep(
        family="a,b,9", parameters={"a": [1, 2, 3], "b": range(4, 9, 2)}
    ),
    "sweep --file sets": lambda: sp.sweep(sets=[[2, 5, 7], [1, 4, 10]]),
    "sweep --all-seeds 1,4": lambda: sp.sweep(all_seeds=[1, 4]),
    "sweep --codes 0.x --limit 999": lambda: sp.sweep(codes="0.x", limit=999),
    "verify claims.csv": lambda: sp.verify("claims.csv"),
    "prove --family 2,5,c --for c=6..": lambda: sp.prove("2,5,c", start=6),
    "prove 2,5,7 --misere": lambda: sp.prove(iter([2, 5, 7]), misere=True),
    "atlas --at 100,130,170": lambda: sp.atlas(at=[100, 130, 170]),
    "atlas --cover 0.4 --outcome": lambda: sp.atlas(cover=0.4, outcome=True),
    "fit squares": lambda: sp.fit(SQUARES),
    "table claims.csv --columns set,period --sort -period --head 1": lambda: sp.table(
        "claims.csv", ["set", "period"], sort="-period", head=1
    ),
    "stones 30 --first 9 --step 2": lambda: sp.stones(30, first=9, step=2),
    "stones 1..5": lambda: sp.stones(range(1, 6)),
    "putnam 2 --symmetry --centrality": lambda: sp.putnam(2, symmetry=True, centrality=True),
    "putnam 1..3 --base 4": lambda: sp.putnam("1..3", base=4),
    "geography edges --start a --by-vertex": lambda: sp.geography("edges", "a", by_vertex=True),
    "nimber edges --game token": lambda: sp.nimber("edges", game="token"),
    "nimber edges --game arc-kayles": lambda: sp.nimber("edges", game="arc_kayles"),
    "nimber --grid 2x3 --game node-kayles": lambda: sp.nimber(grid=(2, 3), game="node-kayles"),
    "connected 1,2 --graph edges": lambda: sp.connected([1, 2], "edges"),
    "connected 1,2 --graph edges --grow --at c": lambda: sp.connected(
        [1, 2], "edges", grow=True, at="c"
    ),
    "connected 1,2 --star 1,2,3": lambda: sp.connected([1, 2], star=[1, 2, 3]),
    "burn-off edges --verify": lambda: sp.burn_off("edges", verify=True),
    "burn-off edges --count": lambda: sp.burn_off("edges", count=True),
    "burn-off edges --chips a=1,b=3 --seed b": lambda: sp.burn_off(
        "edges", chips={"b": 3, "a": 1}, seeds=["b"]
    ),
    "vector (1,2),(2,3) --size 9x7": lambda: sp.vector([(1, 2), (2, 3)], size=(9, 7)),
    "vector wythoff --position 4,9": lambda: sp.vector("wythoff", position=(4, 9)),
    "vector (1,2),(2,3) --column 0..4": lambda: sp.vector([(1, 2), (2, 3)], column=range(5)),
    "vector wythoff --pairs 0..4 --misere": lambda: sp.wythoff_pairs(range(5), misere=True),
    "voting --turns 1,2,1": lambda: sp.voting(turns=[1, 2, 1]),
    "voting profile --turns 1,2": lambda: sp.voting(["abc", "bac"], turns=[1, 2]),
    "chance subtraction 3,5": lambda: sp.chance.subtraction([3, 5]),
    "chance subtraction --max 4 --size 2": lambda: sp.chance.limits(4, size=2),
    "chance race --steps 1,-1 --probability 0.7 --target 3,2 --floor": lambda: sp.chance.race(
        (1, -1), 3, second_target=2, probability=0.7, floor=True
    ),
    "chance race --steps 1,2 --target 1..3": lambda: sp.chance.race((1, 2), range(1, 4)),
    "chance dice 3 --faces 4 --float": lambda: sp.chance.dice(3, faces=4, floats=True),
    "chance leader 1..3 --steps 1:1/3,2:2/3": lambda: sp.chance.leader(
        range(1, 4), steps={1: Fraction(1, 3), 2: "2/3"}
    ),
    "chance learning dilemma.csv --runs 5 --noise 2": lambda: sp.chance.learning(
        DILEMMA, runs=5, noise=2
    ),
    "oeis A224327 --terms 50": lambda: sp.oeis.terms("A224327", 50),
    "oeis A224327 --compare b": lambda: sp.oeis.compare("A224327", "b"),
    "oeis A224327 --verify --terms 3": lambda: sp.oeis.verify(3),
    "oeis --find 212,805 --terms 6": lambda: sp.oeis.find([212, 805], 6),
    "oeis --list": sp.oeis.entries,
}

FIGURES = {
    "sequence 2,4,7 --title T --x-label n --greyscale": lambda: sp.plot.sequence(
        [2, 4, 7], title="T", x_label="n", greyscale=True
    ),
    "sequence --file squares --wrap 4": lambda: sp.plot.terms(SQUARES, wrap=4, title="T"),
    "growth squares --heaps 999 --no-notes": lambda: sp.plot.growth("squares", 999, no_notes=True),
    "period-map --largest 20 --view preperiod": lambda: sp.plot.period_map(20, view="preperiod"),
    "period-map --exact --cover 0.4": lambda: sp.plot.cones(0.4),
    "records --max 20 --log --fit power": lambda: sp.plot.records(max=20, log=True, fit="power"),
    "scatter --max 9 --series a --y-range 2..": lambda: sp.plot.scatter(
        sp.sweep(max=9), series="a", y_range=(2, None)
    ),
    "histogram claims.csv --width 8cm": lambda: sp.plot.histogram("claims.csv", width="8cm"),
    "heatmap --largest 9 --where 'a>1'": lambda: sp.plot.heatmap(largest=9, where="a>1"),
    "putnam 2 --view degrees": lambda: sp.plot.putnam(2, view="degrees"),
    "geography edges": lambda: sp.plot.geography(EDGES),
    "burn-off edges --log-y": lambda: sp.plot.burn_off(EDGES, log_y=True),
    "vector wythoff --size 9x7": lambda: sp.plot.vector("wythoff", (9, 7)),
    "chance subtraction 3,5 --distance": lambda: sp.plot.random_subtraction([3, 5], distance=True),
    "chance race --steps 1,2 --target 5": lambda: sp.plot.race((1, 2), 5),
    "chance race --steps 1,2 --target 1..5": lambda: sp.plot.race((1, 2), range(1, 6)),
    "chance dice 1..4": lambda: sp.plot.dice(range(1, 5)),
    "chance leader 9 --rounds 2 --left": lambda: sp.plot.leader(9, rounds=2, left=True),
    "chance learning dilemma.csv --runs 5": lambda: sp.plot.learning(DILEMMA, runs=5),
}


@pytest.fixture(autouse=True)
def files(in_an_empty_folder):
    Path("sets").write_text("2,5,7\n1,4,10\n")
    Path("claims.csv").write_text("set,preperiod,period\n2 4 7,8,3\n2 5 7,0,23\n")
    Path("squares").write_text("".join(f"{n} {term}\n" for n, term in enumerate(SQUARES)))
    Path("b").write_text("1 1\n2 10\n3 52\n")
    Path("edges").write_text("".join(f"{u} {v}\n" for u, v in EDGES))
    Path("profile").write_text("a > b > c\nb > a > c\n")
    Path("dilemma.csv").write_text("p,q,u,v\nc,c,3,3\nc,d,0,4\nd,c,4,0\nd,d,1,1\n")


def agrees(ours, theirs):
    """Whether a field is the JSON's, where that writes exact numbers and formulas as text."""
    if isinstance(theirs, dict):
        return list(ours) == list(theirs) and all(agrees(ours[key], theirs[key]) for key in theirs)
    if isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(agrees, ours, theirs))
    if isinstance(theirs, str) and isinstance(ours, str):
        return ours.replace("**", "^").replace("*", "") == theirs.replace(" ", "") or ours == theirs
    return ours == (Fraction(theirs) if isinstance(theirs, str) else theirs)


@pytest.mark.parametrize("line", CALLS)
def test_a_result_is_the_commands(line, command):
    result, expected = CALLS[line](), command(*shlex.split(line))
    assert json.loads(result.to_json()) == expected
    assert agrees(result.to_dict(), expected if isinstance(expected, dict) else {"rows": expected})
    header, *rows = result.to_csv().splitlines()
    frame = result.to_pandas()
    assert list(frame) == [name for name in header.split(",") if not name.endswith("_decimal")]
    assert len(frame) == len(rows)
    assert repr(result).splitlines()[0] == str(result).splitlines()[0]
    assert " --" not in str(result).replace(" -- ", "")
    copy = pickle.loads(pickle.dumps(result))
    assert (str(copy), copy.status) == (str(result), result.status)
    assert copy.to_pandas().equals(frame)


@pytest.mark.parametrize("line", FIGURES)
def test_a_figure_is_the_commands(line, command):
    title = ["--title", "T"] if "--file" in line else []
    command("plot", *shlex.split(line), *title, "--out", "f.svg", "--data", "f.csv", format="csv")
    figure = FIGURES[line]()
    assert figure._repr_svg_() == Path("f.svg").read_text()
    assert len(figure.to_pandas()) == len(Path("f.csv").read_text().splitlines()) - 1


def test_a_figure_is_saved_in_each_format():
    figure = sp.plot.sequence([2, 4, 7])
    for name, start in [("f.svg", b"<svg"), ("f.pdf", b"%PDF"), ("f.png", b"\x89PNG")]:
        figure.save(name, width="8.5cm")
        assert Path(name).read_bytes().startswith(start)
    assert Path("f.svg").read_text() != figure.to_svg()
    figure.save(Path("f.tex"))
    assert "f-drawing" in Path("f.tex").read_text()
    assert Path("f-drawing.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(OSError, match="missing"):
        figure.save("missing/f.pdf")


def test_sequences_are_the_commands(command):
    for rules in ["squares", "partizan:1,2/1,3", "allbut:2,3"]:
        expected = command("values", rules, "--heaps", "5..50")["values"]
        assert list(sp.values(rules, range(5, 51))) == expected
    far = range(10**30, 10**30 + 50)
    expected = command("losing", "2,5,7", "--heaps", f"{far[0]}..{far[-1]}")
    assert list(sp.losing([2, 5, 7], far)) == expected["heaps"]
    assert sp.count_losing([2, 5, 7], far) == expected["count"]
    board = sp.vector_values([(1, 0), (0, 2)], (3, 5))
    assert (
        board.T.tolist() == command("vector", "(1,0),(0,2)", "--size", "3x5", "--values")["values"]
    )


def test_values_after_a_last_move_and_against_a_file(tmp_path: Path) -> None:
    assert list(sp.values("take:s > last", 10, last=3)) == [2]
    (tmp_path / "terms").write_text("0 0\n1 1\n2 5\n")
    found = sp.compare_values("kayles", tmp_path / "terms")
    assert (found.status, found.mismatch) == ("differs", {"index": 2, "file": 5, "computed": 2})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the address space")
@pytest.mark.parametrize("call", ["values([2, 5, 7]", "values('partizan:1/2'", "losing([1]"])
def test_an_array_past_a_cap_on_memory_is_an_exception(call: str) -> None:
    program = f"""
import resource, sprague
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
try:
    sprague.{call}, range(2**29))
except MemoryError:
    print("refused")
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert done.stdout == "refused\n"
