"""What the arguments may be."""

from collections.abc import Iterable
from os import PathLike
from typing import SupportsFloat, SupportsIndex, TypeAlias

Whole: TypeAlias = SupportsIndex | str
"""An integer, also of numpy or Sage, or a text such as "10^12"."""

Wholes: TypeAlias = Whole | Iterable[SupportsIndex]
"""An integer, a range of them, or a text such as "0..99"."""

Rules: TypeAlias = str | Iterable[SupportsIndex]
"""The moves of a subtraction game, or the text of any game."""

Seed: TypeAlias = str | Iterable[SupportsIndex]
Vectors: TypeAlias = str | Iterable[Iterable[SupportsIndex]]
Texts: TypeAlias = str | Iterable[str]
Path: TypeAlias = str | PathLike[str]

Chance: TypeAlias = SupportsFloat | str
"""A probability, read exactly as it prints: `Fraction(2, 3)`, "2/3" or 0.1."""
