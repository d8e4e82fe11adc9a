"""What the functions return."""

from __future__ import annotations

import contextlib
import copy
from typing import TYPE_CHECKING, Any

from . import _frames, _native
from ._meanings import Meanings, interpret

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

_SHOWN_LINES = 60
_SHOWN_BYTES = 20_000


def shortened(text: str) -> str:
    lines = text.splitlines()
    is_cut = len(lines) > _SHOWN_LINES or len(text.encode()) >= _SHOWN_BYTES
    # The last line may end in the middle of a number.
    return "\n".join([*lines[:-1][:_SHOWN_LINES], "..."] if is_cut else lines)


class _Copy:
    """All that a native answer says, in a form that can be pickled."""

    def __init__(self, answer: _native.Answer | _Copy, columns: _frames.Columns) -> None:
        self.status: str = answer.status
        self.is_table: bool = answer.is_table
        self._columns = columns
        self._texts: dict[str, str] = {}
        for format in ("text", "csv", "json", "latex", "bfile", "certificate"):
            with contextlib.suppress(ValueError):
                self._texts[format] = answer.text(format)

    def text(self, format: str, most_bytes: int | None = None) -> str:
        if format not in self._texts:
            raise ValueError(f"{format}: this copy of a result has none")
        return self._texts[format]

    def latex(self, width: str) -> str:
        raise ValueError("width: a pickled result keeps its LaTeX only at the default width")

    def columns(self, most_rows: int | None = None) -> _frames.Columns:
        return self._columns


class Result:
    """An answer. It prints as the command's text, and its attributes are the fields of its JSON.

    The field `from` is `result.from_`, or `result["from"]`.
    """

    def __init__(self, answer: _native.Answer, meanings: Meanings | None = None) -> None:
        self._answer: _native.Answer | _Copy = answer
        self._meanings = meanings or {}
        self._read: dict[str, Any] | None = None

    def _fields(self) -> dict[str, Any]:
        if self._read is None:
            assert isinstance(self._answer, _native.Answer), "a copy comes with its fields"
            fields = self._answer.fields()
            fields = fields if isinstance(fields, dict) else {"rows": fields}
            self._read = interpret(fields, self._meanings) if self._meanings else fields
        return self._read

    def _columns(self, most_rows: int | None = None) -> _frames.Columns:
        columns = dict(self._answer.columns(most_rows))
        for name in columns.keys() & self._meanings.keys():
            numbers, missing, values = columns[name]
            columns[name] = numbers, missing, values and [self._meanings[name](v) for v in values]
        return columns

    @property
    def status(self) -> str:
        """The field `status`, such as "proved"; failing that, "done", "undecided" or "failed"."""
        return str(self._fields().get("status", self._answer.status))

    def to_dict(self) -> dict[str, Any]:
        """The fields."""
        return copy.copy(self._fields())

    def to_pandas(self) -> pd.DataFrame:
        """The table that the command writes as CSV, with exact numbers."""
        return _frames.frame(self._columns())

    def to_columns(self) -> dict[str, NDArray[Any]]:
        """That table as numpy arrays, by their names."""
        return {name: _frames.array(column).copy() for name, column in self._columns().items()}

    def to_csv(self) -> str:
        """What the command writes with this format."""
        return self._answer.text("csv")

    def to_json(self) -> str:
        """What the command writes with this format."""
        return self._answer.text("json")

    def to_latex(self, *, width: str | None = None) -> str:
        """A table for the package booktabs, or a theorem or conjecture with `cases`.

        A table is fitted into `width`, such as "8cm" for a paper in two columns.
        """
        return self._answer.text("latex") if width is None else self._answer.latex(width)

    def to_bfile(self) -> str:
        """A b-file for the OEIS, if the result is a sequence."""
        return self._answer.text("bfile")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        fields = self._fields()
        try:
            return fields[name.removesuffix("_")]
        except KeyError:
            raise AttributeError(f"there is no `{name}` among {', '.join(fields)}") from None

    def __getitem__(self, name: str) -> Any:
        return self._fields()[name]

    # Python would otherwise iterate by asking for the fields 0, 1, ...
    __iter__ = None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(n + "_" * (n == "from") for n in self._fields())]

    def __str__(self) -> str:
        return self._answer.text("text").rstrip("\n")

    def __repr__(self) -> str:
        return shortened(self._answer.text("text", _SHOWN_BYTES))

    def _repr_html_(self) -> str | None:
        is_table = self._answer.is_table
        return _frames.html(self._columns(_frames.SHOWN_ROWS + 1)) if is_table else None

    def __getstate__(self) -> dict[str, Any]:
        answer = _Copy(self._answer, Result._columns(self))
        return vars(self) | {"_answer": answer, "_meanings": {}, "_read": self._fields()}
