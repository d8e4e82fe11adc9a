"""What the strings in a report stand for: fractions, formulas, or the user's own objects."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from . import _native

Meanings: TypeAlias = Mapping[str, Callable[[Any], Any]]
"""What to make of the fields and columns with these names, at any depth."""


def interpret(value: Any, meanings: Meanings) -> Any:
    if isinstance(value, list):
        return [interpret(item, meanings) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: meanings[name](item) if name in meanings else interpret(item, meanings)
        for name, item in value.items()
    }


def each_text(meaning: Callable[[str], Any], *names: str) -> Meanings:
    """Gives every string within the named fields this meaning."""

    def apply(value: Any) -> Any:
        if isinstance(value, list):
            return [apply(item) for item in value]
        if isinstance(value, dict):
            return {name: apply(item) for name, item in value.items()}
        return meaning(value) if isinstance(value, str) else value

    return dict.fromkeys(names, apply)


def _number(text: str) -> Any:
    exact = _native.fraction(text)
    return exact if exact is not None else math.inf if text == "infinite" else text


def fractions(*names: str) -> Meanings:
    return each_text(_number, *names)


def formulas(variables: Iterable[str], *names: str) -> Meanings:
    """Rewrites formulas such as `(3n^2+1)/2` in Python's syntax, which sympy reads."""
    variables = sorted(variables, key=len, reverse=True)
    token = re.compile("|".join([*map(re.escape, variables), r"\d+", r"\S"]))

    def rewrite(formula: str) -> str:
        text, after_factor = "", False
        for word in token.findall(formula):
            is_factor = word in variables or word.isdigit()
            if word in variables and not re.fullmatch(r"[a-z]\d*", word):
                # To sympy, `E`, `I` and `gamma` are no variables.
                word = f"Symbol({word!r})"
            text += "*" * (is_factor and after_factor) + ("**" if word == "^" else word)
            after_factor = is_factor
        return text

    return each_text(rewrite, *names)


class Labels:
    """A different label for each of the user's objects, by which the library knows it."""

    def __init__(self, objects: Iterable[Hashable]) -> None:
        self.objects: dict[str, Any] = {}
        self.labels: dict[Any, str] = {}
        for thing in objects:
            if thing not in self.labels:
                label = unicodedata.normalize("NFC", str(thing))
                while label in self.objects:
                    label += f"#{len(self.objects)}"
                self.objects[label], self.labels[thing] = thing, label

    def meanings(self, *names: str) -> Meanings:
        return each_text(lambda label: self.objects.get(label, label), *names)
