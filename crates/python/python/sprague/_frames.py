"""Native columns as arrays, data frames and HTML.

A column is `(numbers, missing, values)`, where `numbers` holds integers of 64 bits. If `values` is
`None` they are the cells, but for the rows in `missing`. Otherwise they say how often each of the
values repeats.
"""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

Column: TypeAlias = tuple[bytearray, list[int], list[Any] | None]
Columns: TypeAlias = dict[str, Column]

SHOWN_ROWS = 40


def array(column: Column) -> NDArray[Any]:
    """An array of `int64` where that is exact, and else of objects."""
    # Importing numpy takes longer than most commands do.
    import numpy as np

    buffer, missing, values = column
    numbers = np.frombuffer(buffer, np.int64)
    if values is not None:
        return np.fromiter(values, object, len(values)).repeat(numbers)
    if not missing:
        return numbers
    cells = numbers.astype(object)
    cells[missing] = None
    return cells


def exact_array(terms: list[int]) -> NDArray[Any]:
    import numpy as np

    fits = all(-(2**63) <= term < 2**63 for term in terms)
    return np.array(terms, np.int64 if fits else object)


def frame(columns: Columns) -> pd.DataFrame:
    try:
        import pandas as pd
    except ImportError as error:
        raise ImportError("`to_pandas` needs pandas; `to_columns` does without") from error
    return pd.DataFrame({name: _for_pandas(column) for name, column in columns.items()})


def _for_pandas(column: Column) -> Any:
    import numpy as np
    import pandas as pd

    buffer, missing, values = column
    numbers = np.frombuffer(buffer, np.int64)
    if values is None:
        if not missing:
            return numbers
        # As floats, large integers would lose digits.
        is_missing = np.zeros(len(numbers), bool)
        is_missing[missing] = True
        return pd.arrays.IntegerArray(numbers, is_missing)
    kinds = set(map(type, values))
    # Among floats, a chance of 0 or 1 comes as a whole number.
    if float in kinds and all(type(value) is float or value in (0, 1, None) for value in values):
        return np.array(values, float).repeat(numbers)
    if kinds in ({str}, {bool}):
        return pd.Series(values).array.repeat(numbers)
    return pd.Series(array(column), dtype=object, copy=False)


def html(columns: Columns) -> str:
    """The first `SHOWN_ROWS` rows, with a row of dots if there are more."""
    rows = list(zip(*(array(column) for column in columns.values()), strict=True))
    if len(rows) > SHOWN_ROWS:
        rows[SHOWN_ROWS:] = [("…",) * len(columns)]

    def line(tag: str, cells: Any) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes keep notebooks from setting a `$` in a label as mathematics.
    start = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{start}<thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>"
