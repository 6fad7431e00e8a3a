"""Methods that read no context."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from wsd.columns import Array
from wsd.errors import InputError
from wsd.lexicon import Lexicon
from wsd.methods import Method
from wsd.options import Options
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


class Random(Method):
    """Any sense, with equal chances: all tie, and the seeded draw decides."""

    defaults: ClassVar[Mapping[str, Any]] = {"uninformed": True}

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        if not options.uninformed:
            raise InputError("the method random is always uninformed; the informed baseline is first-sense")
        super().__init__(lexicon, options)

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        return [np.ones(len(passage.senses)) for passage in passages]
