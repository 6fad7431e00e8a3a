"""Personalised PageRank from a context that LSA has expanded (De Cao et al. 2010)."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from wsd.columns import Array
from wsd.lexicon import Lexicon
from wsd.lsa import Expanded, Expansion, Lsa, Term
from wsd.methods import WALK_OPTIONS
from wsd.methods.ppr import Ppr, PprW2w, Question
from wsd.options import Options
from wsd.passage import Passage

TERMS = {"sentence": 150, "window": 150, "document": 400}
"""The default size of an expansion."""

_BATCH = 32


class LsaPpr(Ppr):
    """One walk for each context, from its words and its expansion, each by its cosine with the context."""

    defaults = WALK_OPTIONS | {
        "damping": 0.98,
        "iterations": 15,
        "scope": "sentence",
        "expansion": None,
        "threshold": 0.0,
    }
    times_counts = True

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        super().__init__(lexicon, options)
        self.require("lsa.word")
        limit = TERMS[options.scope] if options.expansion is None else options.expansion
        self.lsa = Lsa(lexicon, options.thresholds, limit)

    def _expanded(self, passages: Sequence[Passage]) -> Iterator[tuple[Question, Expanded]]:
        questions = super().questions(passages)
        while batch := list(islice(questions, _BATCH)):
            contexts = [(self._words(question.units), question.weights) for question in batch]
            yield from zip(batch, self.lsa.expand(contexts), strict=True)

    def _words(self, units: Array) -> Array:
        return np.asarray(np.where(units < 0, self.lexicon.sense_word[np.maximum(~units, 0)], units))

    def questions(self, passages: Sequence[Passage]) -> Iterator[Question]:
        """Weigh as in equation 3. A negative cosine counts as 0, and a missing one as the others' mean."""
        for question, (cosines, terms, term_cosines) in self._expanded(passages):
            heard, known = question.weights > 0, ~np.isnan(cosines)
            weights = np.maximum(cosines, 0)
            weights[~known] = weights[known & heard].mean() if (known & heard).any() else 1
            units = np.append(question.units, terms)
            order = np.argsort(units)
            yield question._replace(
                units=units[order], weights=np.append(weights * heard, term_cosines)[order]
            )

    def expansions(self, passage: Passage) -> Iterator[Expansion]:
        """Yield the terms added to each context that has something to decide."""
        lemmas, parts = self.lexicon.word_lemma, self.lexicon.word_pos
        starts = {token.sentence: token.start for token in reversed(passage.tokens)}
        ends = {token.sentence: token.end for token in passage.tokens}
        for question, (_, terms, cosines) in self._expanded([passage]):
            first, last = (passage.tokens[place] for place in passage.places[question.words][[0, -1]])
            start, end = starts[first.sentence], ends[last.sentence]
            pairs = zip(terms.tolist(), cosines.tolist(), strict=True)
            yield Expansion(start, end, [Term(lemmas[w], chr(parts[w]), c) for w, c in pairs])


class LsaPprW2w(LsaPpr, PprW2w):
    """The same seed, less the target's own word, for each target."""
