"""Builds a store from source files."""

import gc
import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from wsd.draft import Draft
from wsd.errors import InputError, StoreError
from wsd.formats.inputs import LITTER
from wsd.progress import Report, silent, steps
from wsd.store import FILE_NAME, Store, StorePath, store_folder

from .files import check_exists
from .inventory import read_inventory
from .links import add_links
from .omw import translate

if TYPE_CHECKING:
    from .space import Space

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
    check_writable(folder)
    texts = _texts(corpus)
    with collector_paused():
        draft, translations = read_inventory(wordnets, report)
        if language:
            draft.info.language = language
        draft.info.language = _language(draft.info.language)
        synsets, senses = len(draft.synsets), len(draft.senses)
        add_links(draft, link_files, indexes, report)

        from .finish import write_store  # these import slowly, so a bad file is refused before them
        from .space import train_space

        space = None
        if derived_links and draft.info.language == "en" and any(s.definition for s in draft.synsets):
            space = _derive(draft, {synset.id for synset in draft.synsets[synsets:]}, informed, report)
        if translations:
            space = space or train_space(draft.compile(), report)
            translate(draft, translations, draft.senses[senses:], report)
        return write_store(draft, folder, space=space, lsa_corpus=texts, report=report)


def _derive(draft: Draft, added: set[str], informed: bool, report: Report) -> "Space":
    """Derive gloss links. The wordnet's own definitions never meant one of the synsets `added` to it."""
    from .derive import derive_links

    before = len(draft.links)
    space = derive_links(draft, informed=informed, report=report)
    draft.links[before:] = [k for k in draft.links[before:] if k.head in added or k.tail not in added]
    name = f"gloss links derived {'with' if informed else 'without'} sense counts"
    figures = {"links": len(draft.links) - before, "informed": informed}
    draft.info.sources.append({"name": name, "licence": "that of the wordnet", **figures})
    return space


def _paths(paths: Paths) -> list[Path]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())
    if "" in listed:
        raise InputError("a path is empty; give a file, a folder or an archive")
    return list(dict.fromkeys(Path(path).expanduser() for path in listed))


def _language(tag: str) -> str:
    return "en" if re.fullmatch(r"(en|eng|english)([-_].*)?", tag.lower()) else tag


def check_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{nearest} is not a folder that you can write to; choose another with --store")


def _texts(paths: list[Path]) -> Callable[[], Iterator[str]] | None:
    if not paths:
        return None
    from .corpus import read_corpus

    def texts() -> Iterator[str]:
        return (text for path in paths for text in read_corpus(path))

    for path in paths:  # the corpus is read last, so find out now whether it can be
        if not any(text.strip() for text in read_corpus(path)):
            raise InputError(f"{path} holds no text; give --lsa-corpus a file or folder of texts")
    return texts


def _check_unused(folder: Path) -> None:
    """Refuse a folder with the user's files, which is likelier a slip than a place meant for a store."""
    for name in sorted(path.name for path in folder.glob("[!.]*")):
        if not name.startswith(FILE_NAME) and name not in (*LITTER, "lost+found"):
            raise StoreError(
                f"no store in {folder}, which holds other files, such as {name!r}; check the path, "
                f"or make one there with `wsd build --store {shlex.quote(str(folder))}`"
            )


def ensure_built(folder: StorePath = None) -> Store:
    """Return the store in `folder`; if there is none, build the default one, with progress on stderr."""
    folder = store_folder(folder)
    if not (folder / FILE_NAME).exists():
        check_writable(folder)
        _check_unused(folder)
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
                    report(f"There is no store in {folder}, so building the default one (WordNet 3.0) there")
                    return build(folder, report=report)
            finally:
                lock.release()
    return Store(folder)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A build makes millions of records and no cycles, so the collector would scan them in vain."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
