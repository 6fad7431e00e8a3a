"""Builds a store from source files."""

import gc
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from wsd.errors import InputError
from wsd.progress import Report, silent, steps
from wsd.store import FILE_NAME, Store, StorePath, store_folder

from .files import check_exists
from .inventory import read_inventory
from .links import add_links
from .omw import translate

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


def build(
    folder: StorePath = None,
    *,
    wordnet: Paths = None,
    links: Paths = None,
    links_index: Paths = None,
    derived_links: bool = True,
    informed: bool = True,
    language: str | None = None,
    lsa_corpus: Paths = None,
    report: Report = silent,
) -> Store:
    """Build the store in `folder`, as `wsd build` does. The old store stays until the new one is whole."""
    folder = store_folder(folder)
    wordnets, link_files, indexes, corpus = map(_paths, (wordnet, links, links_index, lsa_corpus))
    if indexes and not link_files:
        raise InputError("--links-index serves a file of links; give that with --links")
    if not informed and not derived_links:
        raise InputError(
            "--uninformed shapes the derived links, and --no-derived-links leaves them out; give one"
        )
    for path in [*wordnets, *link_files, *indexes, *corpus]:
        check_exists(path)
    _check_writable(folder)
    with _collector_paused():
        draft, translations = read_inventory(wordnets, report)
        if language:
            draft.info.language = language
        draft.info.language = _language(draft.info.language)
        own = len(draft.senses)
        add_links(draft, link_files, indexes, report)

        from .derive import derive_links  # these import slowly, so a bad file is refused before them
        from .finish import write_store
        from .space import train_space

        space = None
        if (
            derived_links
            and draft.info.language == "en"
            and any(synset.definition for synset in draft.synsets)
        ):
            before = len(draft.links)
            space = derive_links(draft, informed=informed, report=report)
            how = "with" if informed else "without"
            draft.info.sources.append(
                {
                    "name": f"gloss links derived {how} sense counts",
                    "licence": "that of the wordnet",
                    "links": len(draft.links) - before,
                    "informed": informed,
                }
            )
        if translations:
            space = space or train_space(draft.compile(), report)
            translate(draft, translations, draft.senses[own:], report)
        return write_store(draft, folder, space=space, lsa_corpus=_texts(corpus), report=report)


def _paths(paths: Paths) -> list[Path]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())
    if "" in listed:
        raise InputError("a path is empty; give a file, a folder or an archive")
    return list(dict.fromkeys(Path(path).expanduser() for path in listed))


def _language(tag: str) -> str:
    return "en" if re.fullmatch(r"(en|eng|english)([-_].*)?", tag.lower()) else tag


def _check_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{nearest} is not a folder that you can write to; choose another with --store")


def _texts(paths: list[Path]) -> Callable[[], Iterator[str]] | None:
    if not paths:
        return None
    from wsd.formats import read_documents

    def texts() -> Iterator[str]:
        return (document.text for path in paths for document in read_documents(path))

    return texts


def ensure_built(folder: StorePath = None) -> Store:
    """Return the store in `folder`; if there is none, build the default one, with progress on stderr."""
    folder = store_folder(folder)
    if not (folder / FILE_NAME).exists():
        _check_writable(folder)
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
