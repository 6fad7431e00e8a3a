"""Derives gloss links: from each synset to the sense that each word of its definition most likely has."""

import numpy as np

from wsd.draft import Draft, LinkRecord
from wsd.progress import Report, silent
from wsd.relations import GLOSS

from .space import Space, train_space

DERIVED = "derived"


def derive_links(draft: Draft, *, informed: bool = True, report: Report = silent) -> Space:
    """Add a gloss link for each definition word that has none. Unless `informed`, read no counts or order."""
    lexicon = draft.compile()
    space = train_space(lexicon, report)
    report("Deriving gloss links")
    heads, words = space.glosses.definitions
    heads, words = np.divmod(np.unique(heads << 32 | words), 1 << 32)
    tails, _ = space.meanings(heads, words, informed=informed)
    ids, lemmas = list(lexicon.synset_id), list(lexicon.word_lemma)
    published = {(link.head, link.word) for link in draft.links if link.type == GLOSS}
    draft.links += [
        LinkRecord(GLOSS, ids[head], ids[tail], False, lemmas[word], DERIVED)
        for head, word, tail in zip(heads.tolist(), words.tolist(), tails.tolist(), strict=True)
        if head != tail and (ids[head], lemmas[word]) not in published
    ]
    return space
