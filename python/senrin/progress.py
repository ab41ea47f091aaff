"""A line that shows how far long work is."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Report: TypeAlias = Callable[[float, str], object]
Progress: TypeAlias = Report | bool | None

QUIET_SECONDS = 1.0
BAR_WIDTH = 30
LINE_WIDTH = 78


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def reporting(progress: Progress) -> Iterator[Report | None]:
    """None draws a line in a terminal or a notebook, True draws it anywhere, and False never."""
    if callable(progress):
        yield progress
        return
    if not (_is_watched() if progress is None else progress):
        yield None
        return
    start, drawn = time.monotonic(), ""

    def draw(fraction: float, doing: str) -> None:
        nonlocal drawn
        line = f"[{'=' * round(BAR_WIDTH * fraction):{BAR_WIDTH}}] {doing}"[:LINE_WIDTH]
        if line != drawn and time.monotonic() - start > QUIET_SECONDS:
            print(f"\r{line:{LINE_WIDTH}}", end="", file=sys.stderr, flush=True)
            drawn = line

    try:
        yield draw
    finally:
        if drawn:
            print(f"\r{'':{LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)
