"""The default method: a weighted sum of signals, above all the pooled votes of one walk per word."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from wsd.columns import Array
from wsd.errors import InputError
from wsd.graph import link_types
from wsd.lexicon import Lexicon
from wsd.methods import WALK_OPTIONS, Method
from wsd.options import Options
from wsd.passage import Passage
from wsd.pooling import REACH
from wsd.relations import SYNTAGNET
from wsd.signals import SIGNALS, VOTES, Columns, Evidence, fitted_weights
from wsd.walks import Walks, levels_at

_PIECE = 16_000  # tokens scored at once, so that a long document needs no more memory than a short one
_FETCHED = 8_000  # walks in hand at once


class Pooled(Method):
    """Scores a candidate by the softmax of its weighted signals (see `wsd.signals`)."""

    defaults = WALK_OPTIONS | {"damping": 0.6, "scope": "document"}

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        if options.scope == "window":
            raise InputError("this method weighs words by distance; its scope is sentence or document")
        super().__init__(lexicon, options)

    @cached_property
    def walks(self) -> Walks:
        return Walks(self.lexicon, self.graph, self.solver, uninformed=self.options.uninformed)

    @property
    def profile(self) -> str:
        """The name of the weights that suit the lexicon and the options."""
        if self.options.uninformed:
            return "uninformed"
        if not self.lexicon.has_counts:
            return "uncounted"
        if self.lexicon.info.language != "en":
            return "translated"
        walked = link_types(list(self.lexicon.link_types), self.options.relations)
        return "syntagnet" if SYNTAGNET in walked else "default"

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """The weight of each signal in use."""
        english = self.lexicon.info.language == "en"
        weights = fitted_weights()[self.profile].items()
        return {name: weight for name, weight in weights if english or SIGNALS[name].group != "grammar"}

    def evidence(self, passage: Passage, walks: Mapping[int, bytes] | None = None) -> Evidence:
        walks = walks or self.walks.get(np.unique(passage.units).tolist())
        return Evidence(
            passage, self.graph, walks, scope=self.options.scope, uninformed=self.options.uninformed
        )

    def family(self, evidence: Evidence, name: str) -> Columns:
        columns: Columns = getattr(evidence, name)()
        return columns

    def measure(self, evidence: Evidence, names: Iterable[str]) -> Columns:
        """Return the named signals, unweighted."""
        columns: Columns = {}
        for family in dict.fromkeys(SIGNALS[name].family for name in names):
            columns |= self.family(evidence, family)
        return {name: columns[name] for name in names}

    def _weighted(self, evidence: Evidence) -> Array:
        columns = np.array(list(self.measure(evidence, self.weights).values()), np.float64)
        columns *= np.array(list(self.weights.values()))[:, None]
        return columns

    def _pieces(self, passages: Sequence[Passage]) -> Iterator[tuple[int, slice, slice, Evidence]]:
        """Yield a passage's index, some of its candidates, and where they are in the evidence that follows."""
        pieces = [(at, *piece) for at, p in enumerate(passages) if p.ambiguous.any() for piece in _cut(p)]
        while pieces:
            units: set[int] = set()
            taken: list[tuple[int, slice, slice, Passage]] = []
            while len(taken) < len(pieces) and len(units) < _FETCHED:
                at, words, around = pieces[len(taken)]
                taken.append((at, words, around, passages[at].part(around)))
                units.update(taken[-1][-1].units.tolist())
            del pieces[: len(taken)]
            walks = self.walks.get(list(units))
            for at, words, around, part in taken:
                inner = slice(words.start - around.start, words.stop - around.start)
                yield at, passages[at].candidates(words), part.candidates(inner), self.evidence(part, walks)

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        scores = [np.ones(len(passage.senses)) for passage in passages]
        for at, candidates, inner, evidence in self._pieces(passages):
            logits, part = self._weighted(evidence).sum(axis=0), evidence.passage
            logits -= np.maximum.reduceat(logits, part.starts[:-1])[part.owners]
            scores[at][candidates] = np.exp(logits[inner])
        return scores

    def signals(self, passage: Passage) -> Columns:
        """Return each signal's part in each candidate's logit. Only an ambiguous target's parts mean anything."""
        parts = np.zeros((len(self.weights), len(passage.senses)))
        for _, candidates, inner, evidence in self._pieces([passage]):
            parts[:, candidates] = self._weighted(evidence)[:, inner]
        return dict(zip(self.weights, parts, strict=True))

    def votes(self, passage: Passage, word: int) -> Array:
        """Return each word's share (rows) of the walk signals of each candidate (columns) of `word`."""
        around = next(around for words, around in _cut(passage) if words.start <= word < words.stop)
        evidence, inner = self.evidence(passage.part(around)), word - around.start
        part, own = evidence.passage, evidence.passage.candidates(slice(inner, inner + 1))
        rows = self.graph.place[part.synsets[own]]
        values = {
            unit: VOTES[levels_at(evidence.packed[unit], rows)] for unit in evidence.pool.units.tolist()
        }
        cast = np.array([values[unit] for unit in part.units.tolist()], np.float64)
        votes, columns = np.zeros((len(passage), len(rows))), evidence.walks()
        for name, voters in zip(("near", "middle", "far"), evidence.pool.voters(inner).T, strict=True):
            signal = sum(columns[n][own] * w for n, w in self.weights.items() if n.startswith(f"walk {name}"))
            shares = cast * voters[:, None]
            votes[around] += signal * shares / np.maximum(shares.sum(axis=0), 1e-300)
        return votes


def _cut(passage: Passage) -> Iterator[tuple[slice, slice]]:
    """Yield runs of words, each with all the words within reach of it."""
    places = passage.places
    if places[-1] < _PIECE:
        yield slice(0, len(places)), slice(0, len(places))
        return
    for first in range(0, places[-1] + 1, _PIECE):
        edges = first - REACH, first, first + _PIECE, first + _PIECE + REACH
        low, start, stop, high = np.searchsorted(places, edges).tolist()
        if start < stop:
            yield slice(start, stop), slice(low, high)
