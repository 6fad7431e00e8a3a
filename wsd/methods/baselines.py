"""Methods that read no context."""

from collections.abc import Sequence

import numpy as np

from wsd.columns import Array
from wsd.methods import Method
from wsd.passage import Passage
from wsd.seeds import sense_weights


class FirstSense(Method):
    """The lexicon's first sense. The confidence is its share of the counts."""

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        return [self._score(passage) for passage in passages]

    def _score(self, passage: Passage) -> Array:
        scores = sense_weights(self.lexicon, passage.senses)
        if len(passage):  # the first sense wins even where the counts disagree with the order
            firsts = passage.starts[:-1]
            scores[firsts] = np.maximum.reduceat(scores, firsts) + 0.5
        return scores
