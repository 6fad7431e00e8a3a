"""Analyses a lexicon's own definitions and examples."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from wsd.columns import Array, Arrays
from wsd.document import Token
from wsd.grammar import read_grammar
from wsd.lexicon import Lexicon, split_list
from wsd.text import Analyser

from .text_model import text_arrays


class Occurrences(NamedTuple):
    """One row for each occurrence of a word in a gloss, in order."""

    heads: Array
    """The synset whose gloss it is."""
    in_example: Array
    words: Array
    cues: Array
    partners: Array
    """The right and the left partner's word, or -1: see `wsd.grammar.Grammar`."""


class Glosses:
    """The words of each synset's definition and examples. A lexicon that is not English has none."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._word = cache(lexicon.word)

    @cached_property
    def text_arrays(self) -> Arrays:
        return text_arrays(self.lexicon) if self.lexicon.info.language == "en" else {}

    def _analysed(self) -> Iterator[tuple[int, bool, list[Token]]]:
        if not self.text_arrays:
            return
        lexicon, analyse = self.lexicon, Analyser(self.lexicon, self.text_arrays).analyse
        texts = lexicon.synset_pos.tobytes().decode(), lexicon.synset_definition, lexicon.synset_examples
        for synset, (pos, definition, examples) in enumerate(zip(*texts, strict=True)):
            if definition:  # each part of a verb's definition begins with a verb
                yield (
                    synset,
                    False,
                    analyse("to " + definition.replace("; ", "; to ") if pos == "v" else definition),
                )
            yield from ((synset, True, analyse(example)) for example in split_list(examples))

    def _read(self, texts: list[tuple[int, bool, list[Token]]]) -> Occurrences:
        stop = Token(".")
        tokens = [token for _, _, text in texts for token in (*text, stop)]
        places = np.array([at for at, token in enumerate(tokens) if token.lemma and token.pos], np.int64)
        words = np.array([self._word(*tokens[at][1:3]) for at in places.tolist()], np.int64)
        text = np.repeat(np.arange(len(texts)), [len(text) + 1 for _, _, text in texts])[places]
        heads, in_example = np.array([text[:2] for text in texts], np.int64).reshape(-1, 2)[text].T
        grammar = read_grammar(tokens, places)
        return Occurrences(heads, in_example > 0, words, grammar.cues, np.append(words, -1)[grammar.partners])

    @cached_property
    def occurrences(self) -> Occurrences:
        texts = self._analysed()
        parts = [self._read([]), *map(self._read, iter(lambda: list(islice(texts, 1000)), []))]
        return Occurrences(*map(np.concatenate, zip(*parts, strict=True)))

    def _pairs(self, kept: Array) -> tuple[Array, Array]:
        return self.occurrences.heads[kept], self.occurrences.words[kept]

    @property
    def definitions(self) -> tuple[Array, Array]:
        """The (synset, word) pairs of all definitions."""
        return self._pairs(~self.occurrences.in_example)

    @property
    def examples(self) -> tuple[Array, Array]:
        return self._pairs(self.occurrences.in_example)
