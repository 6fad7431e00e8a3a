"""The signals that `pooled` and `hybrid` weigh. docs/accuracy.md gives their formulas and what each is worth."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from wsd.columns import Array
from wsd.grammar import Grammar, fitting_frames, read_grammar
from wsd.graph import Graph
from wsd.kernels.classes import CLASSES, CUES
from wsd.passage import Passage
from wsd.pooling import REACH, Pool
from wsd.seeds import sense_weights
from wsd.vectors import blend, dots
from wsd.walks import LIFTS


class Signal(NamedTuple):
    group: str
    """`frequency` (the same in any text), `context` or `grammar`."""
    meaning: str
    family: str
    """The method of `Evidence` that measures it."""


def _family(family: str, group: str, meanings: dict[str, str]) -> dict[str, Signal]:
    return {name: Signal(group, meaning, family) for name, meaning in meanings.items()}


SIGNALS = {
    **_family("counts", "frequency", {
        "count": "how often the sense was counted",
        "count of noun": "the count again, for a noun",
        "count of common word": "the count again, for a word with many counts",
        "counted": "whether it was counted at all",
    }),
    **_family("order", "frequency", {
        "number": "its place among the word's senses",
        "synonym place": "the word's place among its synonyms",
    }),
    **_family("links", "frequency", {
        "degree": "how many links it has",
        "length": "how long its gloss is",
        "labelled": "whether it is labelled with a topic, region or usage",
    }),
    **_family("walks", "context", {
        "walk near": "walks from the words next to it",
        "walk middle": "walks from the sentences around it",
        "walk far": "walks from the rest of the text",
        "walk far of noun": "the far walks again, for a noun",
        "walk far of common word": "the far walks again, for a word with many counts",
    }),
    **_family("pairs", "context", {"pair": "SyntagNet pairs it with a word close by"}),
    **_family("vectors", "context", {
        "vector near": "likeness to the words next to it",
        "vector middle": "likeness to the sentences around it",
        "vector middle of noun": "the latter again, for a noun",
        "vector far": "likeness to the rest of the text",
    }),
    **_family("mentions", "context", {
        "gloss near": "words of its gloss stand next to it",
        "gloss far": "words of its gloss are in the text",
        "relatives": "senses that it points to are in the text",
    }),
    **_family("partners", "context", {
        "right partner": "likeness of its object or noun to those in the lexicon's texts",
        "left partner": "likeness of the word before it to those in the lexicon's texts",
    }),
    **_family("cues", "grammar", {
        "cue next": "the kind of word after it",
        "cue previous": "the kind of word before it",
        "cue after": "what follows its object",
        "cue form": "its inflection",
    }),
    **_family("frames", "grammar", {
        "frame complement": "a verb frame fits its object, or the lack of one",
        "frame clause": "a verb frame fits the clause or adjective after it",
        "frame person": "a verb frame fits the persons around it",
        "frame phrase": "a verb frame fits its preposition",
    }),
    **_family("capitals", "grammar", {
        "capital missing": "a name, written in lower case",
        "capital present": "a name, written with a capital",
    }),
    **_family("encoder", "context", {
        "encoder word": "the word in its sentence against the word in the gloss",
        "encoder sentence": "the sentence against the gloss",
        "encoder sentence and word": "the sentence against the word in the gloss",
        "encoder everywhere": "the first two, over all the word's occurrences",
        "encoder examples": "a correction for having examples",
    }),
}  # fmt: skip

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
CUE_SCALE = 16
"""A store keeps the logarithms in "usage.cues" times this."""
SMOOTHING = np.array([0.5, 3, 20], np.float32)
"""Added to the voters' total weight at each range, so that a few words count for less than a whole text."""

Columns = dict[str, Array]
_CUE_COLUMNS = np.arange(len(CUES)) * len(CLASSES)


def vote(lifts: Array) -> Array:
    return np.asarray(np.log(np.maximum(lifts + 0.3, 1)), np.float32)


VOTES = vote(LIFTS)
"""The vote of each level of a walk."""


@cache
def fitted_weights() -> dict[str, dict[str, float]]:
    """Return the sets of weights that benchmarks/fit.py made, by name."""
    weights: dict[str, dict[str, float]] = orjson.loads(WEIGHTS_FILE.read_bytes())
    return weights


class Evidence:
    """Measures the signals of one passage's candidates, a family at a time."""

    def __init__(
        self, passage: Passage, graph: Graph, packed: Mapping[int, bytes], *, scope: str, uninformed: bool
    ) -> None:
        self.passage, self.graph, self.packed = passage, graph, packed
        self.lexicon, self.arrays = passage.lexicon, passage.lexicon.arrays
        self._scope, self._uninformed = scope, uninformed

    @cached_property
    def grammar(self) -> Grammar:
        return read_grammar(self.passage.tokens, self.passage.places)

    @cached_property
    def pool(self) -> Pool:
        passage = self.passage
        places, weights = passage.places, passage.weights * self.arrays["usage.weight"][passage.words]
        if self.lexicon.info.language == "en":
            weights[self.grammar.auxiliary] = 0
        if self._scope == "sentence":
            places = places + REACH * np.array([passage.tokens[at].sentence for at in places.tolist()])
        return Pool(passage, places, weights)

    @cached_property
    def _noun(self) -> Array:
        return np.asarray((self.lexicon.word_pos[self.passage.words] == ord("n"))[self.passage.owners])

    @cached_property
    def _counts(self) -> Array:
        return sense_weights(self.lexicon, self.passage.senses, uninformed=self._uninformed)

    @cached_property
    def _common(self) -> Array:
        total = np.add.reduceat(self._counts - 1, self.passage.starts[:-1])
        return np.asarray(np.minimum(np.log1p(total), 7)[self.passage.owners])

    @cached_property
    def _traits(self) -> Array:
        return np.asarray(self.arrays["usage.traits"][self.passage.senses].T.astype(np.float32))

    @cached_property
    def _length(self) -> Array:
        """The distinct words in each candidate's lemmas, definition and examples."""
        starts = self.arrays["lesk.start"]
        return np.asarray(starts[self.passage.synsets + 1] - starts[self.passage.synsets])

    @cached_property
    def _voting(self) -> Array:
        return np.asarray((self.pool.totals + SMOOTHING)[self.passage.owners].T)

    @cached_property
    def _word_vectors(self) -> Array:
        return blend(self.arrays["vector.synset"], self.passage.starts, self.passage.synsets, self._counts)

    def _dots(self, table: str, queries: Array, rows: Array) -> Array:
        return dots(self.arrays[table], self.passage, queries, rows)

    def counts(self) -> Columns:
        count = np.log(self._counts)
        return {
            "count": count,
            "count of noun": count * self._noun,
            "count of common word": count * self._common,
            "counted": count > 0,
        }

    def order(self) -> Columns:
        number = np.log(self.lexicon.sense_number[self.passage.senses])
        return {"number": number, "synonym place": np.log1p(self._traits[0])}

    def links(self) -> Columns:
        degree = self.graph.out_degree[self.graph.place[self.passage.synsets]]
        return {"degree": np.log1p(degree), "length": np.log(self._length), "labelled": self._traits[2]}

    def walks(self) -> Columns:
        near, middle, far = np.sqrt(self.pool.walk_votes(self.graph, self.packed, VOTES).T / self._voting)
        return {
            "walk near": near,
            "walk middle": middle,
            "walk far": far,
            "walk far of noun": far * self._noun,
            "walk far of common word": far * self._common,
        }

    def _linked(self, table: str) -> Array:
        passage = self.passage
        shares = self._counts / np.add.reduceat(self._counts, passage.starts[:-1])[passage.owners]
        lists = self.arrays[f"{table}.starts"], self.arrays[f"{table}.synsets"]
        strengths = np.sqrt(shares * self.pool.weights[passage.owners])
        return self.pool.mentions(lists, len(self.graph), passage.synsets, strengths)

    def pairs(self) -> Columns:
        return {"pair": np.sqrt(self._linked("pairs")[0])}

    def mentions(self) -> Columns:
        lists, terms = (self.arrays["lesk.start"], self.arrays["lesk.term"]), self.arrays["lesk.word_term"]
        near, _, far = self.pool.mentions(lists, len(terms), terms[self.passage.words], self.pool.weights**2)
        return {
            "gloss near": np.sqrt(near / self._length),
            "gloss far": np.sqrt(far / self._length),
            "relatives": np.log1p(self._linked("pointers")[2]),
        }

    def vectors(self) -> Columns:
        rows = np.arange(len(self.passage))
        near, middle, far = (
            self._dots("vector.synset", self.pool.surroundings(self._word_vectors, span), rows) / voting
            for span, voting in enumerate(self._voting)
        )
        return {
            "vector near": near,
            "vector middle": middle,
            "vector middle of noun": middle * self._noun,
            "vector far": far,
        }

    def partners(self) -> Columns:
        right, left = np.ascontiguousarray(self.grammar.partners.T)
        return {
            "right partner": self._dots("usage.right", self._word_vectors, right),
            "left partner": self._dots("usage.left", self._word_vectors, left),
        }

    def cues(self) -> Columns:
        table, columns = self.arrays["usage.cues"], (self.grammar.cues + _CUE_COLUMNS)[self.passage.owners].T
        odds = table.take(columns + self.passage.synsets.astype(np.int64) * table.shape[1]) / CUE_SCALE
        return {f"cue {name}": row for name, row in zip(CUES, odds, strict=True)}

    def frames(self) -> Columns:
        fitting = fitting_frames(self.grammar.cues)[:, self.passage.owners]
        fits = (fitting & self.lexicon.sense_frames[self.passage.senses]) > 0
        return dict(
            zip(("frame complement", "frame clause", "frame person", "frame phrase"), fits, strict=True)
        )

    def capitals(self) -> Columns:
        name, owners = self._traits[1], self.passage.owners
        return {
            "capital missing": name * self.grammar.lower_case[owners],
            "capital present": name * self.grammar.capitalised[owners],
        }
