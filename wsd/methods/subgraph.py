"""PageRank on the subgraph that joins a context's senses (De Cao et al. 2010, section 2)."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wsd.columns import Array, expand
from wsd.graph import Graph
from wsd.methods import WALK_OPTIONS
from wsd.methods.ppr import WholeGraph
from wsd.pagerank import Seed
from wsd.passage import Passage
from wsd.subgraph import Links, neighbourhood, shortest_paths


class Subgraph(WholeGraph):
    """For each context, one walk from the uniform seed on the shortest paths between its words' senses.

    The subgraph's nodes are those senses and the synsets on the paths. A context word that weighs nothing is
    left out; other weights play no part, as the seed is uniform.
    """

    defaults = WALK_OPTIONS | {"scope": "sentence", "depth": 3}

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        out = [np.zeros(len(passage.senses)) for passage in passages]
        for passage, ranks in zip(passages, out, strict=True):
            for own, around in passage.contexts(self.options.scope):
                words = np.arange(around.start, around.stop)
                decided = (own.start <= words) & (words < own.stop)
                kept = (passage.weights[words] > 0) | (decided & passage.targets[words])
                words, decided = words[kept], decided[kept]
                sizes = passage.sizes[words]
                candidates, decided = expand(passage.starts[words], sizes), decided.repeat(sizes)
                found = self._rank(passage.synsets[candidates], passage.words[words].repeat(sizes))
                ranks[candidates[decided]] = found[decided]
        return out

    def _rank(self, synsets: Array, words: Array) -> Array:
        depth = self.options.depth
        paths = shortest_paths(neighbourhood(self._links_of, synsets, depth), synsets, words, depth)
        nodes, ends = np.unique(np.concatenate([synsets, *paths]), return_inverse=True)
        graph = Graph.from_links(len(nodes), *ends[len(synsets) :].reshape(2, -1))
        return np.asarray(self.solver.ranks(graph, Seed.uniform(len(nodes)))[ends[: len(synsets)]])

    def _links_of(self, nodes: Array, among: bool) -> Links:
        graph = self.graph
        rows = graph.place[nodes]
        firsts = graph.starts[rows].astype(np.int64)
        sizes = graph.starts[rows + 1] - firsts
        return nodes.repeat(sizes), self._nodes[graph.sources[expand(firsts, sizes)]]

    @cached_property
    def _nodes(self) -> Array:
        """The synset in each row of the whole graph."""
        return np.argsort(self.graph.place)
