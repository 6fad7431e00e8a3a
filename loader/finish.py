"""Turns a draft into a store: compiles it, derives the arrays that methods need, and saves."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from wsd.atomic import remove_partials
from wsd.columns import Array
from wsd.draft import Draft
from wsd.graph import Graph
from wsd.lexicon import Lexicon
from wsd.progress import Report, silent
from wsd.store import FILE_NAME, Store, save

from .glosses import Glosses
from .lesk import lesk_arrays
from .lsa import corpus_vectors, gloss_vectors, kept_vectors
from .space import Space, train_space
from .usage import link_tables, synset_tables, word_weights

Corpus = Callable[[], Iterable[str]]


def write_store(
    draft: Draft,
    folder: Path,
    *,
    space: Space | None = None,
    reuse: Store | None = None,
    lsa_corpus: Corpus | None = None,
    report: Report = silent,
) -> Store:
    """Write the draft's store, whole or not at all. No link is added.

    Vectors come from `space`, else from the store `reuse` if that differs in links alone, else are trained.
    """
    report("Compiling the lexicon")
    lexicon = draft.compile()
    notes: dict[str, Any] = {"entries": lexicon.entries_digest}
    if space is None and reuse is not None and reuse.notes.get("entries") == notes["entries"]:
        derived = {name: reuse[name] for name in reuse if name not in lexicon.arrays}
        notes = dict(reuse.notes)
    else:
        derived = _from_entries(lexicon, space or train_space(lexicon, report))
    if lsa_corpus is not None:
        vectors, notes["lsa_corpus"] = corpus_vectors(lexicon, derived, lsa_corpus(), report)
        derived |= vectors
    elif reuse and "lsa_corpus" in reuse.notes and reuse.lexicon.info.language == lexicon.info.language:
        derived |= kept_vectors(lexicon, reuse)  # the corpus is not at hand to train on again
        notes["lsa_corpus"] = reuse.notes["lsa_corpus"]
    derived |= {**Graph.of(lexicon).arrays(), **link_tables(lexicon)}
    report("Writing the store")
    Path(folder).mkdir(parents=True, exist_ok=True)
    with FileLock(Path(folder) / ".write.lock"):
        remove_partials(Path(folder) / FILE_NAME)
        save(Path(folder), lexicon, derived, notes)
        return Store(folder)


def _from_entries(lexicon: Lexicon, space: Space) -> dict[str, Array]:
    trained = space.glosses.lexicon
    glosses = space.glosses if trained.entries_digest == lexicon.entries_digest else Glosses(lexicon)
    rows = np.array([trained.synset_id.find(id) for id in lexicon.synset_id], np.int64)
    return {
        **glosses.text_arrays,
        **gloss_vectors(lexicon, space),
        **lesk_arrays(glosses),
        **{name: table[rows] * (rows >= 0)[:, None] for name, table in synset_tables(space).items()},
        "usage.weight": word_weights(lexicon, space),
    }
