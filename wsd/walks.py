"""One walk for each word, pruned, rounded and kept.

A word's *lift* at a synset is the rank that its walk gives the synset, over the synset's share of all links
(its rank under a walk that never restarts). Only lifts above FLOOR are kept, each as one byte.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from xxhash import xxh3_64_hexdigest

from wsd.columns import Array
from wsd.graph import Graph
from wsd.kept import Kept
from wsd.kernels import LANES, kernel
from wsd.lexicon import Lexicon
from wsd.pagerank import Block, Solver
from wsd.seeds import unit_seeds

FLOOR = 2.0
TOLERANCE = 0.1  # leaves errors about the size of the rounding
_VERSION = 1  # of the solver's arithmetic and of the packed form

LIFTS = np.append(0, FLOOR * (1 + (np.arange(255) % 16 + 0.5) / 16) * 2.0 ** (np.arange(255) // 16))
"""The lift that each level stands for."""


class Walks:
    """Each unit's packed walk (see the kernel `pack`), the same whether it was kept or just computed."""

    def __init__(self, lexicon: Lexicon, graph: Graph, solver: Solver, *, uninformed: bool = False) -> None:
        self._lexicon, self._graph, self._uninformed = lexicon, graph, uninformed
        self._solver = replace(solver, tolerance=TOLERANCE)
        columns = lexicon.word_start, lexicon.sense_synset, lexicon.sense_count
        seeds = [xxh3_64_hexdigest(column.data) for column in columns]
        settings = replace(self._solver, threads=None), uninformed, FLOOR
        self._kept = Kept(("walk", _VERSION, graph.digest, seeds, settings), self._compute)

    def get(self, units: Sequence[int]) -> dict[int, bytes]:
        return self._kept.get(units)

    def _compute(self, units: list[int]) -> Iterator[bytes]:
        seeds = unit_seeds(self._lexicon, self._graph, np.array(units), uninformed=self._uninformed)
        for packed in self._solver.blocks(self._graph, seeds, _pack):
            yield from packed


def _pack(block: Block) -> list[bytes]:
    size = len(block.graph)
    floors = (block.mass * (FLOOR / max(len(block.graph.sources), 1))).astype(np.float32)
    packed: Array = np.empty(LANES * 2 * size, np.uint8)
    starts = np.arange(LANES) * 2 * size
    ends = np.append(starts, np.zeros(LANES, np.int64))
    kernel("pack")(size, block.flow, block.flow.view(np.int32), floors, floors.view(np.int32), packed, ends)
    return [packed[starts[lane] : ends[lane]].tobytes() for lane in range(block.used)]


def levels_at(packed: bytes, rows: Array) -> Array:
    """Return a packed walk's level at each of some rows of the graph."""
    gaps, levels = np.frombuffer(packed + bytes(2), np.uint8).reshape(-1, 2).T
    reached = np.cumsum(gaps, dtype=np.int64)
    at = np.minimum(np.searchsorted(reached, rows), len(reached) - 1)
    return np.asarray(levels[at] * (reached[at] == rows))
