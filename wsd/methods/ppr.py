"""PageRank over the whole graph: static, personalised, and personalised word by word (Agirre and Soroa 2009)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import tee
from typing import NamedTuple

import numpy as np

from wsd.columns import Array, expand
from wsd.methods import WALK_OPTIONS, Method
from wsd.pagerank import Seed
from wsd.passage import Passage
from wsd.seeds import context_seed, sense_weights, unit_seeds

_SHARED_WORDS = 300  # in a larger context, mixing the walks of its words costs more than a walk per target


class Question(NamedTuple):
    """Candidates of a passage, to be ranked by a walk from weighted units."""

    passage: int
    candidates: Array
    units: Array
    weights: Array


class WholeGraph(Method):
    """Ranks on the whole graph, and multiplies each rank by the sense's count plus one unless uninformed."""

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        raise NotImplementedError

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        scores = []
        for passage, ranks in zip(passages, self.ranks(passages), strict=True):
            silent = np.bincount(passage.owners, ranks, len(passage)) == 0  # no context: the counts decide
            prior = sense_weights(self.lexicon, passage.senses, uninformed=self.options.uninformed)
            scores.append((ranks + silent[passage.owners]) * prior)
        return scores


class Static(WholeGraph):
    """One walk from the uniform seed, whatever the text."""

    defaults = WALK_OPTIONS

    @cached_property
    def _ranks(self) -> Array:
        return self.solver.ranks(self.graph, Seed.uniform(len(self.graph)))

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        return [self._ranks[passage.synsets] for passage in passages]


class Ppr(WholeGraph):
    """One walk for each context, seeded with all its words."""

    defaults = WALK_OPTIONS | {"scope": "window"}

    def context(self, passage: Passage, words: slice) -> tuple[Array, Array]:
        """Return the distinct units that seed a context, and their weights."""
        units, slots = np.unique(passage.units[words], return_inverse=True)
        return units, np.bincount(slots, passage.weights[words])

    def questions(self, passages: Sequence[Passage]) -> Iterator[Question]:
        for at, passage in enumerate(passages):
            for own, around in passage.contexts(self.options.scope):
                candidates = np.arange(passage.starts[own.start], passage.starts[own.stop])
                yield Question(at, candidates, *self.context(passage, around))

    def walk_each(self, passages: Sequence[Passage], questions: Iterator[Question], out: list[Array]) -> None:
        """Answer each question with a walk of its own."""
        asked, seeding = tee(questions)
        uninformed = self.options.uninformed
        seeds = (
            context_seed(self.lexicon, self.graph, q.units, q.weights, uninformed=uninformed) for q in seeding
        )
        for (at, candidates, _, _), ranks in zip(asked, self.solver.walk(self.graph, seeds), strict=True):
            out[at][candidates] = ranks.at(passages[at].synsets[candidates])

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        out = [np.zeros(len(passage.senses)) for passage in passages]
        self.walk_each(passages, self.questions(passages), out)
        return out


class PprW2w(Ppr):
    """For each target, the walk from its context without the target's own word.

    PageRank is linear in its seed, so that walk is the weighted sum of the walks of the context's words,
    and one walk per word serves every target in the batch.
    """

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        out = [np.zeros(len(passage.senses)) for passage in passages]
        votes: dict[int, list[tuple[int, Array, Array, float]]] = defaultdict(list)
        large = []
        for question in self.questions(passages):
            at, candidates, units, weights = question
            passage = passages[at]
            if len(units) > _SHARED_WORDS:
                large.append(question)
                continue
            candidates = candidates[passage.ambiguous[passage.owners[candidates]]]
            own = passage.units[passage.owners[candidates]]
            for unit, weight in zip(units.tolist(), weights.tolist(), strict=True):
                if len(others := candidates[own != unit]):
                    votes[unit].append((at, others, passage.synsets[others], weight))
        voters = sorted(votes)  # a fixed order of addition, whatever else is in the batch
        seeds = unit_seeds(
            self.lexicon, self.graph, np.array(voters, int), uninformed=self.options.uninformed
        )
        for unit, ranks in zip(voters, self.solver.walk(self.graph, seeds), strict=True):
            for at, candidates, synsets, weight in votes[unit]:
                out[at][candidates] += weight * ranks.at(synsets)
        self.walk_each(passages, (q for each in large for q in _by_word(passages[each.passage], each)), out)
        return out


def _by_word(passage: Passage, question: Question) -> Iterator[Question]:
    """Split a question into one for each ambiguous word, whose seed leaves that word out."""
    words = np.unique(passage.owners[question.candidates])
    words = words[passage.ambiguous[words]]
    for unit in np.unique(passage.units[words]):
        same, others = words[passage.units[words] == unit], question.units != unit
        candidates = expand(passage.starts[same], passage.sizes[same])
        yield Question(question.passage, candidates, question.units[others], question.weights[others])
