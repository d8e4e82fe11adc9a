"""Misere quotients."""

from __future__ import annotations

from . import _native
from ._results import Result
from ._types import Path, Rules, Whole


def quotient(
    rules: Rules,
    heaps: Whole | None = None,
    *,
    limit: Whole | None = None,
    certificate: Path | None = None,
) -> Result:
    """The misere quotient of an octal or finite subtraction game, or the partial one to `heaps`.

    Its `order` is `None` unless the `status` is "proved". `certificate` is a file to write, which
    `verify` checks.

    >>> found = quotient("0.75")
    >>> found.order, found.relations, found.losing_classes
    (8, ['a^2 = 1', 'b^3 = b', 'bc = ab', 'c^2 = b^2'], ['a', 'b^2'])
    """
    return Result(_native.run("quotient", locals()))
