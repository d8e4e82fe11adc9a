"""Tables cross as values, and formulas come back in Python's notation."""

from fractions import Fraction

import pandas as pd
import pytest
import sympy

import sprague as sp


def test_a_frame_comes_back_as_it_was():
    frame = pd.DataFrame(
        {
            "name": ["# first", "name", 'a,"b"\nc'],
            "genus": ["2^20", "1^031", "0^120"],
            "chance": [Fraction(1, 2), Fraction(1, 3), Fraction(2, 7)],
            "large": [10**30, -1, 7],
            "weight": [0.25, 1e-9, 2.5],
            "set": [(2, 5, 7), (4,), (1, 3)],
        }
    )
    assert sp.table(frame).to_pandas().to_dict("list") == frame.to_dict("list")


def test_missing_and_rounded_numbers_are_never_terms():
    periods = pd.array([5, 8, None, 14, 17, 20], "Int64")
    with pytest.warns(UserWarning, match="1 row with an empty cell"):
        assert len(sp.table({"p": periods}, where="p > 0").rows) == 5
    fit = sp.fit(pd.DataFrame({"n": range(1, 7), "period": periods}))
    assert (fit.formulas, fit.skipped) == (["3*n+2"], 1)
    with pytest.raises(ValueError, match="rounded"):
        sp.fit([1e22] * 6)


def test_a_latex_table_takes_a_width():
    swept = sp.sweep(max=9)
    assert swept.to_latex(width="6cm").count("tabular") > swept.to_latex().count("tabular")


def test_ratios_are_fractions():
    ratios = sp.table({"set": [(2, 5, 7)], "period": [22]}, "r=period/c").to_pandas()
    assert list(ratios["r"]) == [Fraction(22, 7)]


def test_formulas_suit_sympy_whatever_the_variable_is_called():
    fit = sp.fit({"E": range(8), "value": [3 * n * n - 2 for n in range(8)]}, by="E")
    expected = 3 * sympy.Symbol("E") ** 2 - 2
    assert sympy.sympify(fit.formulas[0]) == expected
    assert sympy.sympify(fit.to_pandas()["conjecture"][0]) == expected
    assert "3E^2-2" in fit.to_csv()


def test_saved_rows_are_those_of_the_sweep():
    # The rows fill several blocks, and only the later ones have undecided sets.
    asked = {"max": 44, "limit": 300, "rows": True}
    sp.sweep(**asked, out="run")
    saved, live = sp.resume("run", limit=300).to_pandas(), sp.sweep(**asked).to_pandas()
    assert saved["period"].isna().any()
    pd.testing.assert_frame_equal(saved, live)
