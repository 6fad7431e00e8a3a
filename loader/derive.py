"""Derives gloss links: from each synset to the sense that each word of its definition most likely has."""

import numpy as np

from wsd.columns import Array, starts_of
from wsd.draft import Draft, LinkRecord
from wsd.lexicon import Lexicon
from wsd.passage import unit_senses
from wsd.progress import Report, silent
from wsd.relations import GLOSS

from .space import Space, train_space

DERIVED = "derived"
_COSINE_WEIGHT = 10


def derive_links(draft: Draft, *, informed: bool = True, report: Report = silent) -> Space:
    """Add a gloss link for each definition word that has none. Unless `informed`, read no counts or order."""
    lexicon = draft.compile()
    space = train_space(lexicon, report)
    report("Deriving gloss links")
    heads, words = space.glosses.definitions
    heads, words = np.divmod(np.unique(heads.astype(np.int64) << 32 | words), 1 << 32)
    tails = _best_synsets(lexicon, space.synsets, heads, words, informed)
    ids, lemmas = list(lexicon.synset_id), list(lexicon.word_lemma)
    published = {(link.head, link.word) for link in draft.links if link.type == GLOSS}
    draft.links += [
        LinkRecord(GLOSS, ids[head], ids[tail], False, lemmas[word], DERIVED)
        for head, word, tail in zip(heads.tolist(), words.tolist(), tails.tolist(), strict=True)
        if head != tail and (ids[head], lemmas[word]) not in published
    ]
    return space


def _best_synsets(lexicon: Lexicon, vectors: Array, heads: Array, words: Array, informed: bool) -> Array:
    senses, sizes = unit_senses(lexicon, words)
    synsets, owners = lexicon.sense_synset[senses], np.repeat(np.arange(len(words)), sizes)
    scores = np.zeros(len(senses), np.float32)
    for at in range(0, len(senses), 512):
        part = slice(at, at + 512)
        scores[part] = _COSINE_WEIGHT * np.einsum(
            "ij,ij->i", vectors[heads[owners[part]]], vectors[synsets[part]]
        )
    if informed:
        scores += np.log(lexicon.sense_count[senses] + 1 + 1 / lexicon.sense_number[senses])
    firsts = starts_of(sizes)[:-1]
    best = scores == np.maximum.reduceat(scores, firsts)[owners]
    return np.asarray(np.minimum.reduceat(np.where(best, synsets, len(vectors)), firsts))
