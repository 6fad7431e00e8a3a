"""The path that carries most of a walk's probability.

A walker at u goes on to a given neighbour with probability damping / degree(u), and a path's probability is
the product of its steps. Divided by the degree of the last node, that product reads the same from both
ends, so the search grows a ball from each end until the balls prove that no better path is left.
"""

from collections.abc import Collection
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from wsd.columns import Array, expand
from wsd.explain.synset import Synset
from wsd.graph import Graph, link_types
from wsd.lexicon import Lexicon
from wsd.pagerank import Seed
from wsd.relations import BACKWARDS, GLOSS, NOT_POINTERS, SYNTAGNET

_PHRASES = {
    "HYPERNYM": ("is a kind of", "has the kind"),
    "INSTANCE_HYPERNYM": ("is an instance of", "has the instance"),
    "MEMBER_MERONYM": ("has the member", "is a member of"),
    "PART_MERONYM": ("has the part", "is part of"),
    "SUBSTANCE_MERONYM": ("is made of", "is a substance of"),
    "TOPIC_DOMAIN": ("is in the topic", "is the topic of"),
    "REGION_DOMAIN": ("is used in", "is the region of"),
    "USAGE_DOMAIN": ("has the usage", "is the usage of"),
    "ENTAILS": ("entails", "is entailed by"),
    "CAUSES": ("causes", "is caused by"),
    "PERTAINYM": ("pertains to", "has the derived word"),
    "PARTICIPLE": ("is a participle of", "has the participle"),
    GLOSS: ("is defined with", "is in the definition of"),
    "ANTONYM": ("is opposite to",),
    "SIMILAR_TO": ("is similar to",),
    "ALSO_SEE": ("see also",),
    "VERB_GROUP": ("is grouped with",),
    "ATTRIBUTE": ("is a value or attribute of",),
    "DERIVATION": ("shares a root with",),
    SYNTAGNET: ("occurs with",),
}
"""How a link reads from its head, and from its tail unless that is the same."""


class Step(NamedTuple):
    """One link of a path, in the direction in which it is walked."""

    relation: str
    """Such as HYPERNYM, or HYPONYM for the same link walked backwards."""
    phrase: str
    """The relation in words, which fit between the last synset and this one."""
    to: Synset


class Path(NamedTuple):
    """From a sense of a context word to a candidate. It has no steps if the two are synonyms."""

    start: Synset
    steps: list[Step]
    probability: float
    """The chance that a walk from the word begins with exactly this path."""

    def __str__(self) -> str:
        return " ".join([self.start.name, *(f"-[{step.phrase}]-> {step.to.name}" for step in self.steps)])

    def to_dict(self) -> dict[str, Any]:
        steps = [step._asdict() | {"to": step.to._asdict()} for step in self.steps]
        return {"start": self.start._asdict(), "steps": steps, "probability": self.probability}


def name_relation(kind: str, *, forwards: bool) -> tuple[str, str]:
    """Return the relation and the phrase of a link of a type, walked from its head or from its tail."""
    plain = kind.lower().replace("_", " ")
    phrases = _PHRASES.get(kind, (plain, f"inverse of {plain}"))
    if forwards or len(phrases) == 1:
        return kind, phrases[0]
    return BACKWARDS.get(kind, f"INVERSE_{kind}"), phrases[1]


class Ball:
    """The best paths from a seed, found as far as they have been asked for. Nodes are the graph's rows."""

    def __init__(self, graph: Graph, seed: Seed, damping: float) -> None:
        self._graph, self._damping = graph, damping
        self.flow = np.zeros(len(graph))
        """The probability of the best known path to each node, over the node's degree."""
        self._came_from = np.zeros(len(graph), np.int32)  # the row plus one, or 0 at the start of a path
        rows = graph.place[seed.nodes]
        np.add.at(self.flow, rows, seed.weights / np.maximum(graph.out_degree[rows], 1))
        self.waiting = self.reached = np.unique(rows[seed.weights > 0])

    def grow(self, floor: float) -> None:
        """Follow the links of every node whose flow is at least `floor`."""
        graph, flow = self._graph, self.flow
        while (ready := flow[self.waiting] >= floor).any():
            rows = self.waiting[ready]
            firsts = graph.starts[rows].astype(np.int64)
            sizes = graph.starts[rows + 1] - firsts
            heads, tails = np.repeat(rows, sizes), graph.sources[expand(firsts, sizes)]
            offers = flow[heads] * self._damping / graph.out_degree[tails]
            better = offers > flow[tails]
            heads, tails, offers = heads[better], tails[better], offers[better]
            self.reached = np.append(self.reached, tails[flow[tails] == 0])
            np.maximum.at(flow, tails, offers)
            won = offers == flow[tails]
            self._came_from[tails[won]] = heads[won] + 1
            self.waiting = _distinct(np.append(self.waiting[~ready], tails[won]))

    def back_from(self, row: int) -> list[int]:
        rows = [row]
        while before := int(self._came_from[rows[-1]]):
            rows.append(before - 1)
        return rows


def _distinct(values: Array) -> Array:
    values = np.sort(values)  # several times faster than np.unique, which hashes
    return np.asarray(values[np.diff(values, prepend=-1) > 0])


class PathFinder:
    """Finds and names the strongest paths in an undirected graph of a lexicon's synsets."""

    def __init__(
        self, lexicon: Lexicon, graph: Graph, damping: float, relations: Collection[str] | None = None
    ) -> None:
        self._lexicon, self._graph, self._damping = lexicon, graph, damping
        self._types = list(lexicon.link_types)
        self._walked = link_types(self._types, relations)
        self._synsets = np.empty_like(graph.place)
        self._synsets[graph.place] = np.arange(len(graph))

    def ball(self, seed: Seed) -> Ball:
        """Return one end of a search, which may serve many searches."""
        return Ball(self._graph, seed, self._damping)

    def strongest(self, source: Ball, target: Ball) -> Path | None:
        """Return the likeliest path, if there is any, from a seed to one synset."""
        degree, floor = self._graph.out_degree, 1e-2
        while True:
            source.grow(floor)
            target.grow(floor)
            rows = min(source.reached, target.reached, key=len)
            through = source.flow[rows] * target.flow[rows] * np.maximum(degree[rows], 1)
            best = float(through.max(initial=0))
            # The balls meet on any path of at least floor ** 2, so none that is better can be missing.
            if best >= floor**2 or not len(source.waiting) or not len(target.waiting):
                break
            floor = max(floor / 4, best**0.5 * 0.99)
        if not best:
            return None
        meeting = int(rows[through.argmax()])
        nodes = self._synsets[source.back_from(meeting)[::-1] + target.back_from(meeting)[1:]].tolist()
        steps = [self._step(a, b) for a, b in pairwise(nodes)]
        probability = best * max(float(degree[self._graph.place[nodes[-1]]]), 1)
        return Path(Synset.of(self._lexicon, nodes[0]), steps, probability)

    def _step(self, a: int, b: int) -> Step:
        """Name the link from a to b. Of several, a pointer says more than a gloss."""
        links = [(kind, True) for kind in self._links(a, b)] + [(kind, False) for kind in self._links(b, a)]
        kind, forwards = min(links, key=lambda link: link[0] in NOT_POINTERS)
        return Step(*name_relation(kind, forwards=forwards), Synset.of(self._lexicon, b))

    def _links(self, head: int, tail: int) -> list[str]:
        lexicon = self._lexicon  # its links are sorted by head
        own = slice(*np.searchsorted(lexicon.link_head, np.array([head, head + 1], lexicon.link_head.dtype)))
        kinds = [self._types[kind] for kind in lexicon.link_type[own][lexicon.link_tail[own] == tail]]
        return [kind for kind in kinds if kind in self._walked]
