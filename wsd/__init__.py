"""Word sense disambiguation by PageRank over WordNet.

import wsd

for word in wsd.load().tag("The bank approved my loan."):
    print(word.text, word.sense.key, word.sense.definition, word.confidence)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wsd.errors import InputError, StoreError, WsdError

if TYPE_CHECKING:
    from wsd.document import Document, Token
    from wsd.explain.explanation import Explanation
    from wsd.lexicon import Sense
    from wsd.result import Tagged, Word
    from wsd.store import Store, StorePath
    from wsd.tagger import Tagger

__all__ = [
    "Document",
    "Explanation",
    "InputError",
    "Sense",
    "StoreError",
    "Tagged",
    "Tagger",
    "Token",
    "Word",
    "WsdError",
    "load",
    "open_store",
]

_HOMES = {"Document": "document", "Token": "document", "Sense": "lexicon", "Tagger": "tagger"}
_HOMES |= {"Tagged": "result", "Word": "result", "Explanation": "explain.explanation"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:  # numpy is imported only by those who need it
        if name not in _HOMES:
            raise AttributeError(f"module 'wsd' has no attribute {name!r}")
        return getattr(import_module(f"wsd.{_HOMES[name]}"), name)


def open_store(store: "StorePath" = None, *, build: bool = True) -> "Store":
    """Open `store`, else `WSD_STORE`, else the store in the user's data folder.

    Where there is none yet, build the default one (WordNet 3.0) there, unless `build` is false or the
    folder holds other files.
    """
    from wsd.store import FILE_NAME, Store, store_folder

    folder = store_folder(store)
    if build and not (folder / FILE_NAME).exists():
        import_module("wsd.loader.build").ensure_built(folder)
    return Store(folder)


def load(
    store: "StorePath" = None, method: str = "pooled", *, build: bool = True, **options: Any
) -> "Tagger":
    """Return a tagger on a store (see `open_store`). `options` are the method's: see docs/methods.md."""
    from wsd.methods import resolve_options
    from wsd.tagger import Tagger

    resolve_options(method, options)  # refuse a mistake before a build, not after it
    return Tagger(open_store(store, build=build), method, **options)
