"""Expands a context with the terms nearest to it in a latent semantic space (De Cao et al. 2010)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wsd.columns import Array
from wsd.lexicon import Lexicon

_GRID = 1000  # whole numbers up to this, times bytes, add up exactly in float32, however BLAS batches them


class Term(NamedTuple):
    lemma: str
    pos: str
    cosine: float


class Expansion(NamedTuple):
    """The terms, nearest first, that LSA adds to the context of the sentences in `text[start:end]`."""

    start: int
    end: int
    terms: list[Term]


class Expanded(NamedTuple):
    cosines: Array
    """Of the context's own words; NaN for one without a vector."""
    terms: Array
    """The added words, nearest first."""
    term_cosines: Array


class Lsa:
    """The store's LSA space."""

    def __init__(self, lexicon: Lexicon, thresholds: Mapping[str, float], limit: int) -> None:
        self._words, self._limit = lexicon.arrays["lsa.word"], limit
        self._directions = lexicon.arrays["lsa.direction"].astype(np.float32)
        self._lengths = np.sqrt(np.einsum("ij,ij->i", self._directions, self._directions))
        self._weights = lexicon.arrays["lsa.weight"] / self._lengths
        self._rows = np.full(len(lexicon.word_lemma), -1, np.int32)
        self._rows[self._words] = np.arange(len(self._words))
        by_code = np.array([thresholds.get(chr(code), 0) for code in range(128)], np.float32)
        self._thresholds = by_code[lexicon.word_pos[self._words]]

    def expand(self, contexts: Sequence[tuple[Array, Array]]) -> list[Expanded]:
        """Expand contexts, each given as its words and their frequencies."""
        queries = np.array([self._vector(*context) for context in contexts], np.float32)
        products = queries @ self._directions.T
        return [
            self._nearest(self._rows[words], row / self._lengths / max(np.linalg.norm(query), 1))
            for (words, _), query, row in zip(contexts, queries, products, strict=True)
        ]

    def _vector(self, words: Array, frequencies: Array) -> Array:
        """Return the direction of the tf-idf sum of the words' unit vectors, in whole numbers."""
        rows = self._rows[words]
        rows, frequencies = rows[rows >= 0], frequencies[rows >= 0]
        total = (self._directions[rows] * (frequencies * self._weights[rows])[:, None]).sum(axis=0)
        return np.asarray(np.rint(total * (_GRID / (np.abs(total).max(initial=0) or 1))))

    def _nearest(self, own: Array, cosines: Array) -> Expanded:
        known = own >= 0
        own_cosines = np.full(len(own), np.nan)
        own_cosines[known] = cosines[own[known]]
        cosines[own[known]] = 0  # the terms are new ones
        last = len(cosines) - self._limit - 1
        floor = np.partition(cosines, last)[last] if last >= 0 else 0
        near = np.flatnonzero((cosines >= floor) & (cosines > self._thresholds))
        near = near[np.argsort(-cosines[near], kind="stable")[: self._limit]]
        return Expanded(own_cosines, self._words[near], cosines[near])
