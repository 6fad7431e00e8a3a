"""What is near what: the top of a walk, and the likeness of two walks (as UKB's ukb_ppv and UKBsim)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wsd.columns import Array
from wsd.document import wordnet_pos
from wsd.errors import InputError
from wsd.explain.synset import Synset
from wsd.explain.terms import Term, UnknownTerm, term_seed
from wsd.methods import WALK_OPTIONS, Method
from wsd.options import Options
from wsd.pagerank import Block, Seed

if TYPE_CHECKING:
    from wsd.tagger import Tagger

MEASURES = ("cosine", "dot")
ORDERS = ("relevance", "rank", "minus-static")
"""Plain rank favours hubs such as "use" and "have". Relevance is the rank times the logarithm of the lift."""

_TOLERANCE = 1e-5
_NOISE = 1e-3  # a lift (see wsd.walks) below this is what the solver leaves on nodes that no walk reaches
_HELD_RANKS = 1 << 25  # in memory at once, four bytes each


class Related(NamedTuple):
    synset: Synset
    score: float


class Nearness:
    """Walks with the options given to a tagger and UKB's defaults for the rest, whatever its method."""

    def __init__(self, tagger: "Tagger") -> None:
        given = {name: tagger.options.get(name) for name in [*WALK_OPTIONS, "threads"]}
        self._tagger, self._lexicon = tagger, tagger.lexicon
        self._walker = Method(tagger.lexicon, Options.resolve("related", WALK_OPTIONS, given))
        self._solver = replace(self._walker.solver, tolerance=_TOLERANCE)

    def seed(self, term: Term) -> Seed:
        return term_seed(self._tagger, self._walker.graph, term, uninformed=self._walker.options.uninformed)

    def _ranks(self, seed: Seed) -> Array:
        return self._solver.ranks(self._walker.graph, seed)

    @cached_property
    def _static(self) -> Array:
        return self._ranks(Seed.uniform(len(self._walker.graph)))

    def _scores(self, seed: Seed, by: str) -> Array:
        graph, ranks = self._walker.graph, self._ranks(seed)
        lifts = ranks * max(len(graph.sources), 1) / np.maximum(graph.degree, 1)
        ranks[lifts < _NOISE] = 0
        if by == "relevance":
            return np.asarray(ranks * np.log(np.maximum(lifts, _NOISE)))
        return ranks - self._static if by == "minus-static" else ranks

    def related(
        self, terms: Iterable[Term], top: int, pos: str | None, by: str, with_seeds: bool
    ) -> list[Related]:
        """See `Tagger.related`."""
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        if pos is not None and not wordnet_pos(pos):
            raise InputError(f"unknown part of speech {pos!r}; choose from n, v, a, r")
        if by not in ORDERS:
            raise InputError(f"unknown order {by!r}; choose from {', '.join(ORDERS)}")
        seeds = [self.seed(term) for term in terms]
        if not seeds:
            raise InputError("give at least one word, sense or text")
        seed = Seed(*map(np.concatenate, zip(*seeds, strict=True)))
        scores = self._scores(seed, by)
        if not with_seeds:
            scores[seed.nodes] = 0
        if pos is not None:
            scores[self._lexicon.synset_pos != ord(wordnet_pos(pos))] = 0
        rows = np.flatnonzero(scores > 0)
        if len(rows) > top:
            rows = rows[scores[rows] >= np.partition(scores[rows], -top)[-top]]
        rows = rows[np.argsort(-scores[rows], kind="stable")[:top]]
        return [Related(Synset.of(self._lexicon, row), float(scores[row])) for row in rows.tolist()]

    def similarities(
        self, pairs: Iterable[tuple[Term, Term]], measure: str, unknown: float | None
    ) -> Iterator[float]:
        """See `Tagger.similarities`. Neighbouring pairs share their walks."""
        if measure not in MEASURES:
            raise InputError(f"unknown measure {measure!r}; choose from {', '.join(MEASURES)}")
        room = max(_HELD_RANKS // max(len(self._walker.graph), 1), 2)
        seeds: dict[bytes, Seed] = {}
        waiting: list[tuple[bytes, bytes] | float] = []
        for a, b in pairs:
            try:
                pair = self.seed(a), self.seed(b)
            except UnknownTerm:
                if unknown is None:
                    raise
                waiting.append(unknown)
                continue
            first, second = (seed.nodes.tobytes() + seed.weights.tobytes() for seed in pair)
            seeds[first], seeds[second] = pair
            waiting.append((first, second))
            if len(seeds) >= room - 1 or len(waiting) >= room**2:
                yield from self._compare(seeds, waiting, measure)
                seeds, waiting = {}, []
        yield from self._compare(seeds, waiting, measure)

    def _compare(
        self, seeds: dict[bytes, Seed], pairs: list[tuple[bytes, bytes] | float], measure: str
    ) -> Iterator[float]:
        blocks = self._solver.blocks(self._walker.graph, seeds.values(), _vectors)
        vectors = dict(zip(seeds, (vector for block in blocks for vector in block), strict=True))
        norms = {key: _dot(v, v) ** 0.5 if measure == "cosine" else 1 for key, v in vectors.items()}
        for pair in pairs:
            if isinstance(pair, tuple):
                a, b = pair
                yield min(_dot(vectors[a], vectors[b]) / (norms[a] * norms[b] or 1), 1.0)
            else:
                yield pair


def _vectors(block: Block) -> Array:
    """Return the ranks of a block's walks, one walk to a row, with the nodes in the solver's order."""
    flow = np.maximum(block.flow[:, : block.used].T, 0, order="C")
    flow *= np.maximum(block.graph.out_degree, 1)
    flow /= block.mass[: block.used, None]
    return np.asarray(flow)


def _dot(a: Array, b: Array) -> float:
    return float((a * b).sum())  # unlike BLAS, adds pairwise and the same way on any machine
