"""`pooled` with more signals: a sentence encoder compares each word in its sentence with each sense's gloss."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

import numpy as np

from wsd.columns import Array
from wsd.encoder import Encoder
from wsd.errors import InputError
from wsd.kept import Kept
from wsd.lexicon import Lexicon, Sense, normal_lemma
from wsd.methods.pooled import Pooled
from wsd.models import DEFAULT_MODEL, Model
from wsd.options import Options
from wsd.pagerank import default_threads
from wsd.passage import Passage
from wsd.signals import Columns, Evidence
from wsd.text import Analyser

T = TypeVar("T")
U = TypeVar("U")
_VERSION = 1  # of `_describe`
_EXAMPLES = 4


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


class Hybrid(Pooled):
    defaults = {name: value for name, value in Pooled.defaults.items() if name != "uninformed"} | {
        "model": DEFAULT_MODEL
    }

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        super().__init__(lexicon, options)
        if lexicon.info.language != "en" or not lexicon.arrays["synset.definition"].any():
            raise InputError(f"hybrid needs English definitions, which {lexicon.info.name} lacks; use pooled")
        self._encoder = Encoder(Model(str(options.model)))
        self._analyser = Analyser(lexicon, lexicon.arrays)

    @property
    def profile(self) -> str:
        return f"hybrid {super().profile}"

    @cached_property
    def _senses(self) -> Kept:
        identity = "sense vectors", _VERSION, self._encoder.model.digest, self.lexicon.entries_digest
        return Kept(identity, lambda rows: self._map(self._describe, rows))

    def _map(self, work: Callable[[T], U], items: Sequence[T]) -> Iterator[U]:
        threads = self.options.threads or default_threads()
        if threads == 1 or len(items) < 2:
            yield from map(work, items)
            return
        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(work, items)

    def _examples(self, sense: Sense) -> list[tuple[list[str], int]]:
        """Return a sense's examples, with its word in a synonym's place, and where the word stands."""
        synonyms, found = {normal_lemma(synonym) for synonym in sense.synonyms}, []
        for example in sense.examples:
            tokens = self._analyser.analyse(example)
            words = [token.text for token in tokens]
            names = [{token.lemma, normal_lemma(token.text)} for token in tokens]
            if (at := next((at for at, name in enumerate(names) if sense.lemma in name), -1)) >= 0:
                found.append((0, words, at))
            elif (at := next((at for at, name in enumerate(names) if name & synonyms), -1)) >= 0:
                found.append((1, [*words[:at], sense.lemma, *words[at + 1 :]], at))
        return [(words, at) for _, words, at in sorted(found, key=lambda entry: entry[0])[:_EXAMPLES]]

    def _describe(self, row: int) -> bytes:
        """Return a sense's two vectors: that of its word in its gloss, and that of the gloss as a whole."""
        sense = Sense(self.lexicon, row)
        rest = "".join(f", {synonym}" for synonym in sense.synonyms) + f": {sense.definition}"
        word, gloss = (_unit(vectors[0]) for vectors in self._encoder.encode([sense.lemma, rest]))
        used = [np.array(self._encoder.encode(words))[:, at] for words, at in self._examples(sense)]
        in_use, uses = _unit(np.mean(used, axis=0)) if used else (word, gloss)
        return bytes(_unit(np.array([word + gloss + in_use, gloss + uses])).astype(np.float16).data)

    def _in_context(self, passage: Passage) -> Array:
        """Return the vectors of each ambiguous target and of its sentence."""
        tokens, places = passage.tokens, passage.places[passage.ambiguous]
        cuts = [0, *(np.flatnonzero(np.diff([token.sentence for token in tokens])) + 1).tolist(), len(tokens)]
        bounds = np.searchsorted(places, cuts)

        def encode(at: int) -> Array:
            vectors = self._encoder.encode([token.text for token in tokens[cuts[at] : cuts[at + 1]]])
            return np.stack(vectors, axis=1).take(places[bounds[at] : bounds[at + 1]] - cuts[at], axis=0)

        asked: list[int] = np.flatnonzero(np.diff(bounds)).tolist()
        return _unit(np.concatenate(list(self._map(encode, asked))))

    def _likeness(self, passage: Passage) -> Columns:
        cosines = np.zeros((len(passage.senses), 2, 2), np.float32)  # word or sentence, by the sense's two
        asked = passage.ambiguous[passage.owners]
        if asked.any():
            kept = self._senses.get(np.unique(passage.senses[asked]).tolist())
            for word, vectors in zip(
                np.flatnonzero(passage.ambiguous).tolist(), self._in_context(passage), strict=True
            ):
                own = passage.candidates(slice(word, word + 1))
                senses = np.frombuffer(
                    b"".join([kept[row] for row in passage.senses[own].tolist()]), np.float16
                )
                cosines[own] = np.einsum(
                    "qd,csd->cqs", vectors, senses.astype(np.float32).reshape(-1, 2, vectors.shape[1])
                )
        same = passage.senses.astype(np.int64)
        if self.options.scope == "sentence":
            same += np.array([passage.tokens[at].sentence << 32 for at in passage.places.tolist()])[
                passage.owners
            ]
        _, slots = np.unique(same, return_inverse=True)
        everywhere = np.bincount(slots, cosines[:, 0, 0] + cosines[:, 1, 1]) / np.maximum(
            np.bincount(slots, asked), 1
        )
        examples = self.lexicon.arrays["synset.examples.starts"]
        return {
            "encoder word": cosines[:, 0, 0],
            "encoder sentence": cosines[:, 1, 1],
            "encoder sentence and word": cosines[:, 1, 0],
            "encoder everywhere": everywhere[slots],
            "encoder examples": examples[passage.synsets + 1] - examples[passage.synsets] > 1,
        }

    def family(self, evidence: Evidence, name: str) -> Columns:
        return self._likeness(evidence.passage) if name == "encoder" else super().family(evidence, name)
