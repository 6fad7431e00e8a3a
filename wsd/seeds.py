"""Seeds of walks, made from words."""

from itertools import pairwise

import numpy as np

from wsd.columns import Array, starts_of
from wsd.graph import Graph
from wsd.lexicon import Lexicon
from wsd.pagerank import Seed
from wsd.passage import unit_senses


def sense_weights(lexicon: Lexicon, senses: Array, *, uninformed: bool = False) -> Array:
    """Return each sense's count plus one, or just one."""
    return np.ones(len(senses)) if uninformed else lexicon.sense_count[senses] + 1.0


def _shares(lexicon: Lexicon, graph: Graph, units: Array, uninformed: bool) -> tuple[Array, Array, Array]:
    """Split each unit's mass of 1 among its senses. A sense without links, whence no walk leads, gets none."""
    senses, sizes = unit_senses(lexicon, units)
    synsets = lexicon.sense_synset[senses]
    linked = graph.out_degree[graph.place[synsets]] > 0
    weights = sense_weights(lexicon, senses, uninformed=uninformed) * linked
    owners = np.repeat(np.arange(len(units)), sizes)
    return synsets, weights / np.maximum(np.bincount(owners, weights, len(units)), 1)[owners], sizes


def unit_seeds(lexicon: Lexicon, graph: Graph, units: Array, *, uninformed: bool = False) -> list[Seed]:
    """Return a seed for each unit (see `unit_senses`), on a graph of the lexicon's synsets."""
    synsets, shares, sizes = _shares(lexicon, graph, units, uninformed)
    starts = starts_of(sizes).tolist()
    return [Seed(synsets[a:b], shares[a:b]) for a, b in pairwise(starts)]


def context_seed(
    lexicon: Lexicon, graph: Graph, units: Array, weights: Array, *, uninformed: bool = False
) -> Seed:
    """Return the one seed in which each unit has its weight."""
    synsets, shares, sizes = _shares(lexicon, graph, units, uninformed)
    return Seed(synsets, shares * np.repeat(weights, sizes))
