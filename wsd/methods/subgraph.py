"""PageRank on the subgraph that joins a context's senses (De Cao et al. 2010, section 2)."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, log

import numpy as np

from wsd.columns import Array, expand
from wsd.graph import Graph
from wsd.methods import WALK_OPTIONS
from wsd.methods.ppr import WholeGraph
from wsd.pagerank import Seed, Solver
from wsd.passage import Passage
from wsd.subgraph import LinksOf, links_in, neighbourhood, renumber, shortest_paths

_ERROR = 1e-4  # each power step shrinks the error by the damping, at least


class Subgraph(WholeGraph):
    """For each context, one walk from the uniform seed on the shortest paths between its words' senses.

    The subgraph's nodes are those senses and the synsets on the paths. A context word that weighs nothing is
    left out; other weights play no part, as the seed is uniform.
    """

    defaults = WALK_OPTIONS | {"scope": "sentence", "depth": 3}

    def ranks(self, passages: Sequence[Passage]) -> list[Array]:
        out = [np.zeros(len(passage.senses)) for passage in passages]
        links_of, nodes_of = self.links(passages)
        for passage, nodes, ranks in zip(passages, nodes_of, out, strict=True):
            for own, around in passage.contexts(self.options.scope):
                words = np.arange(around.start, around.stop)
                decided = (own.start <= words) & (words < own.stop)
                kept = (passage.weights[words] > 0) | (decided & passage.targets[words])
                words, decided = words[kept], decided[kept]
                sizes = passage.sizes[words]
                candidates, decided = expand(passage.starts[words], sizes), decided.repeat(sizes)
                found = self._rank(links_of, nodes[candidates], passage.words[words].repeat(sizes))
                ranks[candidates[decided]] = found[decided]
        return out

    def links(self, passages: Sequence[Passage]) -> tuple[LinksOf, list[Array]]:
        """Return the graph to search, and each passage's candidates as its nodes, numbered in id order."""
        return self._whole, [passage.synsets for passage in passages]

    @cached_property
    def _whole(self) -> LinksOf:
        return links_in(self.graph)

    @cached_property
    def solver(self) -> Solver:
        """Power steps, as these keep the ties between senses in like places that subgraphs are full of."""
        damping = self.options.damping
        return Solver(damping, self.options.iterations or ceil(log(_ERROR) / log(damping)), threads=1)

    def _rank(self, links_of: LinksOf, seeds: Array, words: Array) -> Array:
        depth = self.options.depth
        paths = shortest_paths(neighbourhood(links_of, seeds, depth), seeds, words, depth)
        nodes, (seeds, heads, tails) = renumber(seeds, *paths)
        graph = Graph.from_links(len(nodes), heads, tails)
        return np.asarray(self.solver.ranks(graph, Seed.uniform(len(nodes)))[seeds])
