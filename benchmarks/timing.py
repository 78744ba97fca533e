"""Timing by this process's CPU clock, so that other programs disturb it less, and tables."""

import time
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def timed(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[float, Result]:
    """Call a function three times. Return its least time, in milliseconds, and its result."""
    call = partial(function, *args, **kwargs)
    times = []
    for _ in range(3):
        start = time.process_time()
        result = call()
        times.append(time.process_time() - start)
    return min(times) * 1000, result


def heading(*titles: str) -> None:
    """Start a Markdown table."""
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: object) -> None:
    texts = (f"{cell:.3g}" if isinstance(cell, float) and cell < 100 else cell for cell in cells)
    texts = (f"{cell:,.0f}" if isinstance(cell, float) else cell for cell in texts)
    print("|", " | ".join(map(str, texts)), "|", flush=True)
