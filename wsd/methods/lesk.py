"""Overlap of glosses (Lesk 1986), with each other or with the context."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from wsd.columns import Array, expand
from wsd.lexicon import Lexicon
from wsd.methods import Method
from wsd.options import Options
from wsd.passage import Passage, unit_senses
from wsd.seeds import sense_weights

_SMOOTHING = 3  # how far the counts outweigh the overlap; fitted on SemCor and SemEval-2007 task 17


class Lesk(Method):
    """A sense scores the idf of each term that its signature shares with another word's, of any sense.

    Each word's signatures are merged first, so the work grows with the words and not with the
    combinations of their senses.
    """

    defaults: ClassVar[Mapping[str, Any]] = {"scope": "window", "uninformed": False}

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        super().__init__(lexicon, options)
        self.require("lesk.start")
        self._starts, self._terms, self._word_term = (
            lexicon.arrays[f"lesk.{name}"] for name in ("start", "term", "word_term")
        )
        self._size = len(self._word_term)
        glosses = np.bincount(self._terms, minlength=self._size)
        self._idf = np.log(len(self._starts) / np.maximum(glosses, 1))

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        return [self._weigh(passage, self.overlaps(passage)) for passage in passages]

    def _weigh(self, passage: Passage, overlaps: Array) -> Array:
        if self.options.uninformed:
            return overlaps
        mean = (np.bincount(passage.owners, overlaps, len(passage)) / passage.sizes)[passage.owners]
        relative = np.divide(overlaps, mean, out=np.zeros(len(mean)), where=mean > 0)
        return np.asarray((_SMOOTHING + relative) * sense_weights(self.lexicon, passage.senses))

    def overlaps(self, passage: Passage) -> Array:
        out = np.zeros(len(passage.senses))
        for own, around in passage.contexts(self.options.scope):
            units, slots = np.unique(passage.units[around], return_inverse=True)
            starts, overlaps = self._overlaps(units, np.bincount(slots, passage.weights[around]))
            decided = slots[own.start - around.start : own.stop - around.start]
            out[passage.candidates(own)] = overlaps[expand(starts[decided], passage.sizes[own])]
        return out

    def _overlaps(self, units: Array, weights: Array) -> tuple[Array, Array]:
        """Return where each unit's senses start, and each sense's overlap with the other units."""
        senses, sizes = unit_senses(self.lexicon, units)
        synsets = self.lexicon.sense_synset[senses]
        lengths = self._starts[synsets + 1] - self._starts[synsets]
        terms = self._terms[expand(self._starts[synsets], lengths)]
        holders = np.repeat(np.arange(len(senses)), lengths)
        owners = np.repeat(np.arange(len(units)), sizes)[holders]
        firsts = np.cumsum(sizes) - sizes
        word_terms = self._word_term[self.lexicon.sense_word[senses[firsts]]]
        support = self.support(terms, owners, word_terms, weights) * (terms != word_terms[owners])
        return firsts, np.bincount(holders, support * self._idf[terms], len(senses))

    def support(self, terms: Array, owners: Array, word_terms: Array, weights: Array) -> Array:
        """For each term of each owner's signatures, return the weight of the other words that offer it."""
        offers = np.unique(owners * self._size + terms)
        offered, slots = np.unique(offers % self._size, return_inverse=True)
        totals = np.bincount(slots, weights[offers // self._size])
        return np.asarray(totals[np.searchsorted(offered, terms)] - weights[owners])


class SimplifiedLesk(Lesk):
    """A sense scores the idf of each word of the context that its signature holds."""

    def support(self, terms: Array, owners: Array, word_terms: Array, weights: Array) -> Array:
        offered, slots = np.unique(word_terms, return_inverse=True)
        at = np.minimum(np.searchsorted(offered, terms), len(offered) - 1)
        return np.asarray(np.bincount(slots, weights)[at] * (offered[at] == terms))
