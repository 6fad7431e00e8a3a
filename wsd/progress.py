"""Progress of long jobs, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[str], None]
"""Told the name of each step as it begins."""


def silent(step: str) -> None:
    """Report nothing."""


@contextmanager
def steps() -> Iterator[Report]:
    """Yield a `Report` that prints each step with the time so far, and spins at a terminal."""
    from rich.console import Console
    from rich.text import Text

    began = time.monotonic()
    console = Console(file=sys.stderr, highlight=False, soft_wrap=True)
    with console.status("") as status:

        def report(step: str) -> None:
            console.print(Text.assemble((f"{time.monotonic() - began:4.0f} s  ", "dim"), step))
            status.update(Text("working", "dim"))

        yield report
