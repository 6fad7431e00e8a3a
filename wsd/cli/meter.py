"""Progress through a corpus, and the records that were skipped, on stderr."""

import sys
import time
from typing import TYPE_CHECKING, Self

import click

from wsd.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress


class Meter:
    """Draws a bar over `total` stored bytes (0 if unknown) if `shown`, and sums up at the end."""

    def __init__(self, total: int, *, shown: bool) -> None:
        self.documents = self.skipped = 0
        self._began = time.monotonic()
        self._bar: Progress | None = None
        if shown:
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("Tagging"),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TextColumn("{task.description}"),
                progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
                console=Console(file=sys.stderr),
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            self._task = self._bar.add_task("", total=total or None)

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if self._bar:
            self._bar.stop()
        if kind is None and (self._bar or self.skipped):
            skipped = f", and skipped {counted(self.skipped, 'bad record')}" if self.skipped else ""
            seconds = time.monotonic() - self._began
            click.echo(f"Tagged {counted(self.documents, 'document')} in {seconds:.1f} s{skipped}.", err=True)

    def advance(self, documents: int, position: int) -> None:
        """Take the documents and the stored bytes that are done so far."""
        self.documents = documents
        if self._bar:
            self._bar.update(self._task, completed=position, description=counted(documents, "document"))

    def tell(self, message: str) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.console.out(message, highlight=False)
        else:
            click.echo(message, err=True)

    def skip(self, error: InputError) -> None:
        self.skipped += 1
        self.tell(f"Skipped {error}")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
