"""The signatures that the Lesk methods compare."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wsd.columns import Array

from .glosses import Glosses


def signatures(glosses: Glosses, terms: Array | None = None) -> Any:
    """Mark the words, or their `terms`, of each synset's lemmas, definition and examples in a matrix."""
    lexicon = glosses.lexicon
    parts = (lexicon.sense_synset, lexicon.sense_word), glosses.definitions, glosses.examples
    synsets, words = map(np.concatenate, zip(*parts, strict=True))
    shape = len(lexicon.synset_id), len(lexicon.word_lemma)
    return csr_array(
        (np.ones(len(words), bool), (synsets, words if terms is None else terms[words])), shape=shape
    )


def lesk_arrays(glosses: Glosses) -> dict[str, Array]:
    """Return each synset's terms. A term is a lemma in any part of speech, named by its first word."""
    firsts: dict[str, int] = {}
    terms = np.array(
        [firsts.setdefault(lemma, w) for w, lemma in enumerate(glosses.lexicon.word_lemma)], np.int32
    )
    marks = signatures(glosses, terms)
    return {
        "lesk.start": marks.indptr.astype(np.int32),
        "lesk.term": marks.indices.astype(np.int32),
        "lesk.word_term": terms,
    }
