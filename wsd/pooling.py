"""Pools what a passage's words say about each other, over three ranges, in linear time."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wsd.columns import Array, expand, starts_of
from wsd.graph import Graph
from wsd.kernels import RANGES, WIDTH, kernel
from wsd.passage import Passage

SPANS = (3.0, 25.0, 400.0)
"""A word d tokens away has the weight exp(-d / span)."""
REACH = 2400
"""From this many tokens on, the weight is 0."""

DECAY = np.exp(-np.arange(REACH + 1)[:, None] / SPANS).astype(np.float32)
DECAY[DECAY < 1e-8] = DECAY[REACH] = 0  # subnormal numbers are slow
_ONE = np.ones(1, np.float32)


class _Hits(NamedTuple):
    """Unit u votes for `slots[starts[u]:starts[u + 1]]`, each with the value of its level."""

    starts: Array
    slots: Array
    levels: Array


class Pool:
    """A passage's words as voters, at `places` and with `weights`. No word votes for its own occurrences."""

    def __init__(self, passage: Passage, places: Array, weights: Array) -> None:
        self.passage, self.places, self.weights = passage, places, weights
        self.units, self._firsts, self._groups = np.unique(
            passage.units, return_index=True, return_inverse=True
        )
        pairs = np.zeros((len(self.units), 2), np.int32)  # slot 0 gathers every unit, slot u + 1 only u
        pairs[:, 1] = np.arange(1, len(pairs) + 1)
        hits = _Hits(np.arange(0, pairs.size + 1, 2), pairs, np.zeros(pairs.size, np.uint8))
        both = self._gather(
            hits, _ONE, np.arange(0, 2 * len(passage) + 1, 2), pairs[self._groups].ravel(), len(pairs) + 1
        )
        self._own = both[1::2].copy()
        self.totals = np.maximum(both[::2] - self._own, 0)
        """For each word and range, the weight of the words that vote on it."""

    def _gather(self, hits: _Hits, values: Array, asks: Array, slots: Array, size: int) -> Array:
        """Return the other words' votes for each of `slots`. Word i asks for `slots[asks[i]:asks[i + 1]]`."""
        out = np.zeros((len(slots), RANGES), np.float32)
        scratch = np.empty((size, RANGES), np.float32), np.empty(size, np.int64)
        voters = len(self.places), self.places, self.weights, self._groups
        kernel("pool")(*voters, *hits, values, asks, slots, DECAY, REACH, size, *scratch, out)
        return out

    def walk_votes(self, graph: Graph, walks: Mapping[int, bytes], values: Array) -> Array:
        """Return, for each candidate and range, the sum of the `values` of the voters' walks' levels there."""
        passage = self.passage
        sizes = passage.sizes[self._firsts]  # a slot is one sense of one unit
        candidates, firsts = expand(passage.starts[self._firsts], sizes), starts_of(sizes)
        slots = expand(firsts[self._groups], passage.sizes).astype(np.int32)
        asked = np.bincount(self._groups, passage.ambiguous, len(sizes)).repeat(sizes) > 0
        rows = np.where(asked, graph.place[passage.synsets[candidates]], -1)

        each = [walks[unit] for unit in self.units.tolist()]
        lengths = np.array([len(walk) for walk in each], np.int64)
        packed = np.frombuffer(b"".join(each), np.uint8)
        links = np.zeros(len(graph), np.int32), np.empty(len(rows), np.int32)
        scratch = np.empty(lengths.max() // 2 + 1, np.int32), np.empty(lengths.max() // 2 + 1, np.uint8)
        room = min(len(each) * len(rows), len(packed)) + 1
        while True:
            hits = _Hits(
                np.empty(len(each) + 1, np.int64), np.empty(room, np.int32), np.empty(room, np.uint8)
            )
            kernel("meet")(len(each), packed, starts_of(lengths), firsts, rows, *links, *scratch, *hits, room)
            if hits.starts[-1] < room:
                return self._gather(hits, values, passage.starts, slots, len(rows))
            room = int(hits.starts[-1]) + 1
            links[0][:] = 0

    def mentions(self, lists: tuple[Array, Array], items: int, said: Array, strengths: Array) -> Array:
        """Return, for each range and candidate, how strongly other words mention the items that its synset lists.

        `lists` is the starts and the items of the synsets' lists. `said` is an item for each word, or for each
        candidate, below `items`.
        """
        passage, words = self.passage, len(self.passage)
        each = np.arange(words + 1)
        said_starts, sayers = (each, each) if len(said) == words else (passage.starts, passage.owners)
        voters = words, self.places, self._groups, said_starts, said, sayers, strengths.astype(np.float32)
        candidates = passage.ambiguous.view(np.uint8), passage.starts, passage.synsets
        out = np.zeros((len(passage.senses), RANGES), np.float32)
        kernel("mention")(*voters, *candidates, *lists, DECAY, REACH, np.zeros(items, np.int32), out)
        return out.T

    def surroundings(self, vectors: Array, span: int) -> Array:
        """Return, for each word, the sum of its voters' `vectors` at one of the ranges."""
        out, running = np.empty_like(vectors), np.empty(WIDTH, np.float32)
        kernel("surround")(
            len(out), self.places, self.weights, self._own, DECAY, REACH, span, vectors, running, out
        )
        return out

    def voters(self, word: int) -> Array:
        """Return the weight of each word's vote on `word`, at each range."""
        weights = self.weights * (self.passage.units != self.passage.units[word])
        return np.asarray(DECAY[np.minimum(abs(self.places - self.places[word]), REACH)] * weights[:, None])
