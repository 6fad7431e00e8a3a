"""The `subgraph` method on what the database holds now, fetching only each text's neighbourhood."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from threading import Lock
from typing import Any, Protocol

import numpy as np

from wsd.columns import Array
from wsd.decision import decide
from wsd.document import Document
from wsd.graph import Graph, link_types
from wsd.lexicon import Lexicon, normal_lemma
from wsd.methods.subgraph import Subgraph
from wsd.neo4j.database import Database, State, Tx, run
from wsd.options import Options
from wsd.passage import Passage
from wsd.pins import Pins, pinned_ids
from wsd.relations import INVERSES
from wsd.result import Tagged
from wsd.store import Store
from wsd.subgraph import Links, LinksOf, links_in, neighbourhood
from wsd.tagger import Tagger
from wsd.tokens import Text

_STRUCTURE = {"HAS_SENSE", "IN_SYNSET", "HAS_TOKEN", "CANDIDATE"}


class Entries(Protocol):
    def current(self, tx: Tx, state: State, lemmas: Iterable[str]) -> Store:
        """Return a store whose words agree with the database's on these lemmas and on the user's own."""


class NearbyTagger:
    """Tags as `wsd.Tagger` does with the method `subgraph`, for as long as the database is open."""

    method = "subgraph"

    def __init__(self, database: Database, entries: Entries, options: Mapping[str, Any]) -> None:
        self._database, self._entries, self._options, self._lock = database, entries, options, Lock()
        with database.reading_lexicon() as (tx, state):
            self._tagger = Tagger(entries.current(tx, state, ()), self.method, **options)

    @property
    def lexicon(self) -> Lexicon:
        """The words and senses. They follow the database's, so each result names the lexicon of its own."""
        return self._tagger.lexicon

    def tag(self, text: Text, *, pins: Pins | None = None) -> Tagged:
        return self._tag([text], pins)[0]

    def tag_many(self, texts: Iterable[Text], *, batch_size: int = 256) -> Iterator[Tagged]:
        if isinstance(texts, str):
            raise TypeError("tag_many takes many texts; use tag for one")
        source = iter(texts)
        while batch := list(islice(source, batch_size)):
            yield from self._tag(batch, None)

    def _tag(self, texts: list[Any], pins: Pins | None) -> list[Tagged]:
        texts = [list(text) if isinstance(text, Iterator) else text for text in texts]
        with self._lock, self._database.reading_lexicon() as (tx, state):
            documents, checked = list(map(self._tagger.analyse, texts)), None
            # An edited word may change the analysis, which may bring other edited words into play.
            while (lemmas := self._lemmas(documents, pins).union(checked or ())) != checked:
                checked = lemmas
                if (store := self._entries.current(tx, state, lemmas)) is not self._tagger.store:
                    self._tagger = Tagger(store, self.method, **self._options)
                    documents = list(map(self._tagger.analyse, texts))
            passages = [self._tagger.passage(document, pins=pins) for document in documents]
            options = self._tagger.scorer.options
            scores = _FetchedSubgraph(self.lexicon, options, tx).score(passages)
        return [decide(*pair, self.method, options) for pair in zip(passages, scores, strict=True)]

    def _lemmas(self, documents: list[Document], pins: Pins | None) -> set[str]:
        tokens = [token for document in documents for token in document.tokens or ()]
        spellings = {spelling for token in tokens for spelling in (token.lemma, token.text)}
        pinned = {token.sense for token in tokens if token.sense}.union(pinned_ids(pins or {}).values())
        known = [name for name in pinned if self.lexicon.find(name)[0] >= 0]
        return set(map(normal_lemma, spellings)) | {self.lexicon.sense(name).lemma for name in known}


class _FetchedSubgraph(Subgraph):
    def __init__(self, lexicon: Lexicon, options: Options, tx: Tx) -> None:
        super().__init__(lexicon, options)
        self._tx = tx

    def links(self, passages: Sequence[Passage]) -> tuple[LinksOf, list[Array]]:
        synsets = np.unique(np.concatenate([passage.synsets for passage in passages]))
        nodes = {self.lexicon.synset_id[row]: node for node, row in enumerate(synsets.tolist())}
        fetch = partial(self._fetch, nodes, self._types())
        heads, tails = neighbourhood(fetch, np.arange(len(synsets)), self.options.depth)
        ids = list(nodes)
        in_order = np.argsort(sorted(range(len(ids)), key=ids.__getitem__))  # as a store numbers its synsets
        graph = Graph.from_links(len(ids), in_order[heads], in_order[tails])
        return links_in(graph), [in_order[np.searchsorted(synsets, passage.synsets)] for passage in passages]

    def _types(self) -> list[str] | None:
        if self.options.relations is None:
            return None
        kept_as = {name: INVERSES.get(name, name) for name in run(self._tx, "pull/link-types").value()}
        wanted = link_types(set(kept_as.values()) - _STRUCTURE, self.options.relations)
        return [name for name, kept in kept_as.items() if kept in wanted]

    def _fetch(self, nodes: dict[str, int], types: list[str] | None, frontier: Array, among: bool) -> Links:
        """Fetch a frontier's links, and number the synsets that are new to `nodes`."""
        ids = list(nodes)
        asked = [ids[node] for node in frontier.tolist()]
        places: list[int] = []
        tails: list[int] = []
        for chunk in run(self._tx, "pull/frontier", ids=asked, types=types, among=among):
            places += chunk["places"]
            tails += [nodes.setdefault(str(id), len(nodes)) for id in chunk["ids"]]
        return frontier[np.array(places, np.int64)], np.array(tails, np.int64)
