"""Turns the database into a store."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wsd.errors import StoreError
from wsd.lexicon import Lexicon
from wsd.neo4j.database import Database
from wsd.neo4j.whole import pull_draft
from wsd.progress import Report
from wsd.store import Store, StorePath, cache_folder, save, store_folder

from .build import check_writable, collector_paused
from .finish import write_store


def pull_store(database: Database, folder: StorePath, local: StorePath, report: Report) -> Store:
    """See `wsd.neo4j.pull`."""
    last_pull = cache_folder().absolute() / "neo4j-pull"
    target = store_folder(folder) if folder else last_pull
    if folder:
        check_writable(target)
    with collector_paused():
        draft = pull_draft(database, report)
        lexicon = draft.compile()
        at_hand = list(_open(local, target, last_pull))
        for store in at_hand:
            if (store.lexicon.digest, store.lexicon.info) == (lexicon.digest, lexicon.info):
                if not folder or store.path == target:
                    return store
                report("Writing the store")
                save(target, store.lexicon, store, store.notes)
                return Store(target)
        nearest = max(at_hand, key=lambda store: _shared_entries(store, lexicon), default=None)
        return write_store(draft, target, reuse=nearest, report=report)


def _open(*folders: StorePath) -> Iterator[Store]:
    """Yield the stores that are there and undamaged."""
    for folder in dict.fromkeys(map(store_folder, folders)):
        with suppress(StoreError):
            store = Store(folder)
            list(store.values())
            yield store


def _shared_entries(store: Store, lexicon: Lexicon) -> int:
    names = [name for name in lexicon.arrays if not name.startswith("link.")]
    return sum(np.array_equal(store[name], lexicon.arrays[name]) for name in names)
