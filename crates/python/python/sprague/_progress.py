"""The progress bar of work that has lasted for a second."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_wanted: bool | None = None


def show_progress(wanted: bool | None) -> None:
    """Turns progress bars on or off. With `None`, as at first, terminals and notebooks get one."""
    global _wanted
    _wanted = wanted


class Bar:
    """The native module makes one, and tells it of the work until it closes it."""

    def __init__(self) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._is_shown = is_watched if _wanted is None else _wanted
        self._stage: int | None = None
        self._bar: tqdm[NoReturn] | None = None

    def show(self, stage: int, done: int, total: int | None, unit: str) -> None:
        if not self._is_shown:
            return
        if self._bar is None or stage != self._stage:
            from tqdm import tqdm

            self.close()
            self._stage = stage
            self._bar = tqdm(
                total=total,
                initial=done,
                unit=f" {unit}",
                unit_scale=True,
                leave=False,
                miniters=0,
                bar_format=None if unit else "working, {elapsed}",
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
