"""Progress of a long command, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `report(done, total)`. A quick job prints nothing, and a log gets few lines."""
    terminal = sys.stderr.isatty()
    due, shown = time.monotonic() + 0.5, False

    def report(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + (0.2 if terminal else 5), True
            line = f"{label}: {min(100, 100 * done // max(total, 1))}%"
            click.echo(f"\r{line}" if terminal else line, err=True, nl=not terminal)

    try:
        yield report
    finally:
        if shown and terminal:
            click.echo("\r\x1b[K", err=True, nl=False)
