"""PageRank on the graph of a text's own candidate synsets (Mihalcea, Tarau and Figa 2004)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wsd.columns import Array
from wsd.decision import TIE, shares_of_best
from wsd.errors import InputError
from wsd.graph import Graph, link_types, select_links
from wsd.lexicon import Lexicon
from wsd.methods import WALK_OPTIONS, Method
from wsd.methods.lesk import Lesk
from wsd.options import Options
from wsd.pagerank import Seed
from wsd.passage import Passage
from wsd.relations import HYPERNYMY, INVERSES
from wsd.seeds import sense_weights

_MERONYMY = {"MEMBER_MERONYM", "PART_MERONYM", "SUBSTANCE_MERONYM"}
BASIC = HYPERNYMY | _MERONYMY | {"ENTAILS", "CAUSES", "ATTRIBUTE", "PERTAINYM"}
_GROUPS = {"BASIC": BASIC, "XLINK": BASIC, "COORDINATE": frozenset[str]()}

CLOSENESS = {True: 0.2, False: 0.75}
"""The default, by whether the method is uninformed; fitted on SemCor and SemEval-2007 task 17."""


def _matrix(rows: Array, columns: Array, shape: tuple[int, int]) -> Any:
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)


def _types(present: set[str], relation: str) -> set[str]:
    try:
        return link_types(present, [relation])
    except InputError as error:
        raise InputError(f"{error}; a text graph also takes basic, coordinate and xlink") from None


def _links(lexicon: Lexicon, types: Sequence[str]) -> Any:
    """Return the matrix of the links of some types, from head to tail."""
    kept = select_links(lexicon, types) if types else slice(0)
    size = len(lexicon.synset_id)
    return _matrix(lexicon.link_head[kept], lexicon.link_tail[kept], (size, size))


class TextGraph(Method):
    """Ranks the candidates of a context on the links among them, times their counts plus one if informed."""

    defaults = WALK_OPTIONS | {
        "iterations": 30,
        "relations": ("pointers",),
        "scope": "document",
        "directed": False,
    }

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        super().__init__(lexicon, options)
        present = set(lexicon.link_types)
        forward: set[str] = set()
        backward: set[str] = set()
        parents: set[str] = set()
        for relation in options.relations or ():
            name = relation.strip().upper().replace("-", "_")
            if name in _GROUPS:
                forward |= _GROUPS[name] & present
                parents |= HYPERNYMY & present if name != "BASIC" else set()
            else:
                (backward if name in INVERSES else forward).update(_types(present, relation))
        if not forward | backward | parents:
            named = ", ".join(options.relations or ())
            raise InputError(f"the lexicon has no links of {named}; `wsd info` lists its relations")
        self._links = (_links(lexicon, sorted(forward)) + _links(lexicon, sorted(backward)).T).tocsr()
        self._parents = _links(lexicon, sorted(parents))

    def graph_of(self, passage: Passage, words: slice) -> tuple[Graph, Array]:
        """Return the graph of the words' candidate synsets, and the node of each candidate."""
        candidates = passage.candidates(words)
        synsets, nodes = np.unique(passage.synsets[candidates], return_inverse=True)
        parents = self._parents[synsets]
        units, owners = np.unique(passage.units[passage.owners[candidates]], return_inverse=True)
        senses = _matrix(nodes, owners, (len(synsets), len(units)))
        links = (self._links[synsets][:, synsets] + parents @ parents.T) > senses @ senses.T
        return Graph.from_csr(links, directed=self.options.directed), nodes

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        return [self.ranks(passage) for passage in passages]

    def ranks(self, passage: Passage) -> Array:
        out = np.ones(len(passage.senses))
        for own, around in passage.contexts(self.options.scope):
            graph, nodes = self.graph_of(passage, around)
            ranks = self.solver.ranks(graph, Seed.uniform(len(graph)))
            decided, first = passage.candidates(own), passage.starts[around.start]
            out[decided] = ranks[nodes[decided.start - first : decided.stop - first]]
        return out * sense_weights(self.lexicon, passage.senses, uninformed=self.options.uninformed)


class TextGraphLesk(TextGraph):
    """Lesk chooses among the senses whose rank is close to the best, and the rank settles Lesk's ties."""

    defaults = TextGraph.defaults | {"closeness": None}

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        super().__init__(lexicon, options)
        self._lesk = Lesk(
            lexicon, replace(options, scope="window") if options.scope == "document" else options
        )
        self._closeness = CLOSENESS[options.uninformed] if options.closeness is None else options.closeness

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        scores = []
        for passage, overlaps in zip(passages, self._lesk.score(passages), strict=True):
            ranks = shares_of_best(self.ranks(passage), passage.starts)
            close = ranks >= 1 - self._closeness - TIE
            best = shares_of_best(overlaps * close, passage.starts) >= 1 - TIE
            scores.append(ranks + (close & best))
        return scores
