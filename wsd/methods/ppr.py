"""PageRank over the whole graph: static, personalised, and word by word (Agirre and Soroa 2009)."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import tee
from typing import NamedTuple

import numpy as np

from wsd.columns import Array, expand, starts_of
from wsd.methods import WALK_OPTIONS, Method
from wsd.pagerank import Ranks, Seed
from wsd.passage import Passage, unit_senses
from wsd.seeds import context_seed, sense_weights, unit_seeds

_GROUP = 128  # the most words that hear each other's own walks; more would make a long context quadratic


class Question(NamedTuple):
    """Words of a passage, and the weighted units, distinct and in order, that are their context."""

    passage: int
    words: slice
    units: Array
    weights: Array


class WholeGraph(Method):
    """A method that ranks synsets. Where none of a word's senses has any rank, the counts decide."""

    times_counts = True
    """Whether each rank is multiplied by the sense's count plus one, unless uninformed."""

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        raise NotImplementedError

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        scores = []
        for passage, ranks in zip(passages, self.ranks(passages), strict=True):
            silent = np.bincount(passage.owners, ranks, len(passage)) == 0
            prior = sense_weights(self.lexicon, passage.senses, uninformed=self.options.uninformed)
            scores.append(
                np.where(silent[passage.owners], prior, ranks * (prior if self.times_counts else 1))
            )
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
    """One walk for each context, seeded with all its words. As in UKB, counts shape only the seed."""

    defaults = WALK_OPTIONS | {"scope": "window"}
    times_counts = False

    def questions(self, passages: Sequence[Passage]) -> Iterator[Question]:
        for at, passage in enumerate(passages):
            for own, around in passage.contexts(self.options.scope):
                units, slots = np.unique(passage.units[around], return_inverse=True)
                yield Question(at, own, units, np.bincount(slots, passage.weights[around]))

    def seed(self, units: Array, weights: Array) -> Seed:
        return context_seed(self.lexicon, self.graph, units, weights, uninformed=self.options.uninformed)

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        out = [np.zeros(len(passage.senses)) for passage in passages]
        asked, seeding = tee(self.questions(passages))
        walks = self.solver.walk(self.graph, (self.seed(q.units, q.weights) for q in seeding))
        for (at, words, _, _), ranks in zip(asked, walks, strict=True):
            candidates = passages[at].candidates(words)
            out[at][candidates] = ranks.at(passages[at].synsets[candidates])
        return out


class _Tally:
    """The ranks that the senses of a question's distinct ambiguous words gather."""

    def __init__(self, passage: Passage, question: Question) -> None:
        self.passage, self.question = passage, question
        self.words = np.flatnonzero(passage.ambiguous[question.words]) + question.words.start
        self.units, self.slots = np.unique(passage.units[self.words], return_inverse=True)
        senses, sizes = unit_senses(passage.lexicon, self.units)
        self.synsets, self.starts = passage.lexicon.sense_synset[senses], starts_of(sizes)
        self.ranks = np.zeros(len(senses))

    def groups(self) -> Iterator[range]:
        return (range(at, min(at + _GROUP, len(self.units))) for at in range(0, len(self.units), _GROUP))

    def add(
        self, group: range, ranks: Callable[[Array], Array], weight: float, but: int | None = None
    ) -> None:
        """Add a walk to the senses of a group's words, except those of the word `but`."""
        first, end = self.starts[group.start], self.starts[group.stop]
        votes = weight * ranks(self.synsets[first:end])
        if but is not None:
            votes[self.starts[but] - first : self.starts[but + 1] - first] = 0
        self.ranks[first:end] += votes

    def write(self, out: Array) -> None:
        sizes = self.passage.sizes[self.words]
        out[expand(self.passage.starts[self.words], sizes)] = self.ranks[
            expand(self.starts[self.slots], sizes)
        ]


class PprW2w(Ppr):
    """For each target, the walk from its context without the target's own word.

    PageRank is linear in its seed. So a group of targets needs one walk from the rest of their context,
    and the walks of each other's words, which serve every context in the batch.
    """

    times_counts = True

    @cached_property
    def _components(self) -> Array:
        from scipy.sparse.csgraph import connected_components

        return np.asarray(connected_components(self.graph.matrix, connection="strong")[1])

    def _walks(self, seeds: Iterable[Seed]) -> Iterator[Callable[[Array], Array]]:
        """Yield a reader of each walk's ranks. Where a converged walk cannot go, it reads an exact 0."""

        def read(reached: Array, ranks: Ranks, synsets: Array) -> Array:
            return np.asarray(ranks.at(synsets) * reached[self._components[synsets]])

        kept, seeding = tee(seeds)
        for seed, ranks in zip(kept, self.solver.walk(self.graph, seeding), strict=True):
            if self.options.iterations:
                yield ranks.at
            else:
                reached = np.zeros(len(self.graph), bool)
                reached[self._components[seed.nodes[seed.weights > 0]]] = True
                yield partial(read, reached, ranks)

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        tallies = [_Tally(passages[question.passage], question) for question in self.questions(passages)]
        self._add_rests(tallies)
        self._add_words(tallies)
        out = [np.zeros(len(passage.senses)) for passage in passages]
        for tally in tallies:
            tally.write(out[tally.question.passage])
        return out

    def _add_rests(self, tallies: list[_Tally]) -> None:
        def rests() -> Iterator[tuple[_Tally, range, Seed]]:
            for tally in tallies:
                _, _, units, weights = tally.question
                for group in tally.groups():
                    rest = np.ones(len(units), bool)
                    rest[np.searchsorted(units, tally.units[group.start : group.stop])] = False
                    if rest.any():
                        yield tally, group, self.seed(units[rest], weights[rest])

        asked, seeding = tee(rests())
        walks = self._walks(seed for _, _, seed in seeding)
        for (tally, group, seed), ranks in zip(asked, walks, strict=True):
            tally.add(group, ranks, seed.weights.sum())

    def _add_words(self, tallies: list[_Tally]) -> None:
        hearers: dict[int, list[tuple[_Tally, range, float, int]]] = defaultdict(list)
        for tally in tallies:
            weights = tally.question.weights[np.searchsorted(tally.question.units, tally.units)]
            for group in tally.groups():
                for at in group if len(group) > 1 else ():
                    hearers[int(tally.units[at])].append((tally, group, weights[at], at))
        units = sorted(hearers)  # a fixed order of addition, whatever else is in the batch
        seeds = unit_seeds(self.lexicon, self.graph, np.array(units, int), uninformed=self.options.uninformed)
        for unit, ranks in zip(units, self._walks(seeds), strict=True):
            for tally, group, weight, at in hearers[unit]:
                tally.add(group, ranks, weight, but=at)
