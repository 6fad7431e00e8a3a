"""Pools the votes of a passage's words for each candidate, over three ranges, in linear time."""

from typing import NamedTuple

import numpy as np

from wsd.columns import Array, starts_of
from wsd.graph import Graph
from wsd.kernels import RANGES, kernel
from wsd.passage import Passage

SPANS = (3.0, 25.0, 400.0)
"""A word d tokens away has the weight exp(-d / span)."""

_REACH = 8000
DECAY = np.exp(-np.arange(_REACH + 1)[:, None] / SPANS).astype(np.float32)
DECAY[DECAY < 1e-8] = 0  # subnormal numbers are slow
_ONE = np.ones(1, np.float32)


class Hits(NamedTuple):
    """Group g votes for `slots[starts[g]:starts[g + 1]]`, each with the value of its level."""

    starts: Array
    slots: Array
    levels: Array


def pool(
    passage: Passage, weights: Array, groups: Array, hits: Hits, values: Array, asks: Array, slots: Array
) -> Array:
    """Return, for each of `slots`, the other words' votes. Word i asks for `slots[asks[i]:asks[i + 1]]`."""
    out = np.zeros((len(slots), RANGES), np.float32)
    size = int(slots.max(initial=0)) + 1
    for step in 1, -1:
        state = np.zeros((size, RANGES), np.float32), np.zeros(size, np.int32)
        kernel("pool")(
            len(passage),
            step,
            passage.places,
            weights,
            groups,
            *hits,
            values,
            asks,
            slots,
            DECAY,
            _REACH,
            *state,
            out,
        )
    return out


def context_weights(passage: Passage, weights: Array) -> tuple[Array, Array]:
    """Return, for each word and range, the total weight of all other words and of its own other occurrences."""
    distinct, groups = np.unique(passage.words, return_inverse=True)
    pairs = np.zeros((len(distinct), 2), np.int32)  # slot 0 gathers everything, slot g + 1 only word g
    pairs[:, 1] = np.arange(1, len(distinct) + 1)
    hits = Hits(np.arange(0, pairs.size + 1, 2), pairs, np.zeros(pairs.size, np.uint8))
    asks, slots = np.arange(0, 2 * len(passage) + 1, 2), pairs[groups].ravel().astype(np.int64)
    both = pool(passage, weights, groups, hits, _ONE, asks, slots)
    return np.maximum(both[::2] - both[1::2], 0), both[1::2]


def walk_votes(
    passage: Passage, weights: Array, graph: Graph, walks: dict[int, bytes], values: Array
) -> Array:
    """Return, for each candidate and range, the sum of the other words' `values` of their walks' levels."""
    lexicon = passage.lexicon
    units, firsts, groups = np.unique(passage.units, return_index=True, return_inverse=True)
    senses, slots = np.unique(passage.senses, return_inverse=True)
    rows = graph.place[lexicon.sense_synset[senses]]
    order = np.argsort(rows, kind="stable").astype(np.int32)
    first_slot, next_slot = np.full(len(graph), -1, np.int32), np.full(len(senses), -1, np.int32)
    first_slot[rows[order[::-1]]] = order[::-1]
    same = np.flatnonzero(rows[order[1:]] == rows[order[:-1]])
    next_slot[order[same]] = order[same + 1]

    each = [walks[unit] for unit in units.tolist()]
    sizes = np.array([len(walk) for walk in each], np.int64)
    packed = np.frombuffer(b"".join(each), np.uint8)
    scratch = np.empty(sizes.max() // 2 + 1, np.int32), np.empty(sizes.max() // 2 + 1, np.uint8)
    tables = passage.words[firsts], first_slot, next_slot, lexicon.sense_word[senses]
    room = min(len(units) * len(senses), len(packed)) + 1
    while True:
        hits = Hits(np.empty(len(units) + 1, np.int64), np.empty(room, np.int32), np.empty(room, np.uint8))
        kernel("meet")(len(units), packed, starts_of(sizes), *tables, *scratch, *hits, room)
        if hits.starts[-1] < room:
            return pool(passage, weights, groups, hits, values, passage.starts, slots)
        room = int(hits.starts[-1]) + 1
