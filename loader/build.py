"""Builds a store from source files."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from wsd.progress import Report, silent, steps
from wsd.store import FILE_NAME, Store, StorePath, store_folder

from .inventory import read_inventory


def build(folder: StorePath = None, *, wordnet: StorePath = None, report: Report = silent) -> Store:
    """Build the store in `folder`. The old one stays until the new one is whole."""
    from .derive import derive_links
    from .finish import write_store

    with _collector_paused():
        draft = read_inventory([Path(wordnet)] if wordnet else [], report)
        return write_store(
            draft, store_folder(folder), space=derive_links(draft, report=report), report=report
        )


def ensure_built(folder: StorePath = None) -> Store:
    """Return the store in `folder`; if there is none, build the default one, with progress on stderr."""
    folder = store_folder(folder)
    if not (folder / FILE_NAME).exists():
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".first-build.lock")
        with steps() as report:
            try:
                lock.acquire(timeout=0)
            except Timeout:
                report(f"Waiting for another process to build the store in {folder}")
                lock.acquire()
            try:
                if not (folder / FILE_NAME).exists():
                    report(f"First run: building the store in {folder}")
                    return build(folder, report=report)
            finally:
                lock.release()
    return Store(folder)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A build makes millions of records and no cycles, so the collector would scan them in vain."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
