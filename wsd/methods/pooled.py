"""The default method."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wsd.columns import Array
from wsd.methods import Method
from wsd.passage import Passage
from wsd.pooling import context_weights, walk_votes
from wsd.walks import LIFTS, Walks

_VALUES = (np.log(np.maximum(LIFTS, 0.7) + 0.3)).astype(np.float32)


class Pooled(Method):
    defaults = {"damping": 0.7, "relations": None}  # noqa: RUF012

    @cached_property
    def walks(self) -> Walks:
        return Walks(self.lexicon, self.graph, self.solver)

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        walks = self.walks.get(list({unit for p in passages for unit in p.units.tolist()}))
        return [self._score(p, walks) if len(p) else np.zeros(0) for p in passages]

    def _score(self, p: Passage, walks: dict[int, bytes]) -> Array:
        lexicon = self.lexicon
        votes = walk_votes(p, p.weights, self.graph, walks, _VALUES)
        votes /= context_weights(p, p.weights)[0][p.owners] + 1e-3
        logits = votes @ np.array([0.71, 1.41, 1.99]) + 0.53 * np.log(lexicon.sense_count[p.senses] + 1)
        logits += 0.11 * np.log(self.graph.degree[p.synsets] + 1) - 0.18 * np.log(
            lexicon.sense_number[p.senses]
        )
        return np.asarray(np.exp(logits))
