"""Tells the user which lexicon a command wrote over."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from wsd.errors import StoreError
from wsd.store import FILE_NAME, Store, StorePath, store_folder


def _content(folder: StorePath) -> tuple[str, str]:
    """Return the digest and a description of the lexicon in a store."""
    try:
        lexicon = Store(folder).lexicon
        info, sizes = lexicon.info, f"{len(lexicon.synset_id):,} synsets, {len(lexicon.link_head):,} links"
    except (StoreError, OSError):
        return "", "a store that could not be read"
    sources = ", ".join(source["name"] for source in info.sources) or "not stated"
    return lexicon.digest, f"a different lexicon: {info.name} (id {info.id}; {sizes}; sources: {sources})"


@contextmanager
def telling_replaced(store: StorePath) -> Iterator[None]:
    """After the block has written the store, say on stderr what it held before, if that differs."""
    folder = store_folder(store)
    old = _content(folder) if (folder / FILE_NAME).exists() else None
    yield
    if old and old != _content(folder):
        click.echo(f"In {folder}, this replaced {old[1]}.", err=True)
