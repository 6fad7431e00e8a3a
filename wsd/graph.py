"""Graphs in compressed sparse row form, laid out for the PageRank solver."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from xxhash import xxh3_128

from wsd.columns import Array, Arrays
from wsd.errors import InputError
from wsd.lexicon import Lexicon
from wsd.relations import GLOSS, HYPERNYMY, INVERSES, NOT_POINTERS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_STORED = ("starts", "sources", "out_degree", "place")


@dataclass(eq=False)
class Graph:
    """An unweighted graph without loops or repeated links.

    The arrays hold the CSR matrix of incoming links with the nodes sorted by falling degree, so that the
    busiest share the processor's cache and neighbouring rows take the same branches. Node n is row `place[n]`.
    """

    starts: Array
    sources: Array
    out_degree: Array
    place: Array
    directed: bool = False

    @classmethod
    def from_csr(cls, matrix: Any, *, directed: bool = False) -> Self:
        """Return the graph with a link from i to j wherever the square scipy `matrix[i, j]` is not zero."""
        return cls.from_links(matrix.shape[0], *matrix.nonzero(), directed=directed)

    @classmethod
    def from_links(cls, size: int, heads: Array, tails: Array, *, directed: bool = False) -> Self:
        """Return the graph on `size` nodes with a link from each head to its tail."""
        from scipy.sparse import csr_array

        proper = heads != tails
        heads, tails = heads[proper], tails[proper]
        if not directed:
            heads, tails = np.append(heads, tails), np.append(tails, heads)
        incoming = csr_array((np.ones(len(heads), bool), (tails, heads)), shape=(size, size))
        order = np.argsort(-np.diff(incoming.indptr), kind="stable")
        place = np.argsort(order).astype(np.int32)
        incoming = incoming[order]
        incoming = csr_array((incoming.data, place[incoming.indices], incoming.indptr), shape=(size, size))
        incoming.sort_indices()
        out_degree = np.bincount(incoming.indices, minlength=size).astype(np.float32)
        starts, sources = incoming.indptr.astype(np.uint32), incoming.indices.astype(np.uint32)
        return cls(starts, sources, out_degree, place, directed)

    @classmethod
    def of(cls, lexicon: Lexicon, relations: Collection[str] | None = None) -> Self:
        """Return the undirected graph of a lexicon's synsets, with all its links or those of `relations`."""
        if relations is None and "graph.place" in lexicon.arrays:
            return cls(*(lexicon.arrays[f"graph.{name}"] for name in _STORED))  # type: ignore[arg-type]
        kept = select_links(lexicon, relations)
        return cls.from_links(len(lexicon.synset_id), lexicon.link_head[kept], lexicon.link_tail[kept])

    def arrays(self) -> Arrays:
        """Return what a store keeps, so that `of` need not build the whole graph again."""
        return {f"graph.{name}": getattr(self, name) for name in _STORED}

    def __len__(self) -> int:
        return len(self.place)

    @cached_property
    def degree(self) -> Array:
        """Each node's out-degree."""
        return np.asarray(self.out_degree[self.place])

    @cached_property
    def matrix(self) -> "csr_array[np.float32, tuple[int, int]]":
        """The adjacency matrix: row i holds the links from node i."""
        from scipy.sparse import csr_array

        order = np.argsort(self.place).astype(np.int32)
        ends = order[self.sources], np.repeat(order, np.diff(self.starts))
        return csr_array((np.ones(len(self.sources), np.float32), ends), shape=(len(self), len(self)))

    @cached_property
    def digest(self) -> str:
        digest = xxh3_128()
        for array in self.starts, self.sources, self.place:
            digest.update(array.data)
        return digest.hexdigest()


def link_types(present: Collection[str], relations: Collection[str] | None) -> set[str]:
    """Return those of the `present` link types that `relations` names, by type or by group, in any case."""
    if relations is None:
        return set(present)
    groups = {"HYPERNYMY": HYPERNYMY, "POINTERS": set(present) - NOT_POINTERS, GLOSS: {GLOSS}}
    named: set[str] = set()
    for relation in relations:
        name = relation.strip().upper().replace("-", "_")
        name = INVERSES.get(name, name)
        if name not in {*groups, *present}:
            choices = ", ".join(sorted({choice.lower() for choice in [*groups, *present]}))
            raise InputError(f"unknown relation {relation!r}; choose from {choices}")
        named |= groups.get(name, {name})
    if not named & set(present):
        raise InputError(
            f"the lexicon has no links of {', '.join(relations)}; `wsd info` lists its relations"
        )
    return named & set(present)


def select_links(lexicon: Lexicon, relations: Collection[str] | None) -> Array:
    """Return the mask of the lexicon's links that `relations` names."""
    types = list(lexicon.link_types)
    wanted = link_types(types, relations)
    return np.asarray(np.array([name in wanted for name in types], bool)[lexicon.link_type])
