"""Analyses a lexicon's own definitions and examples."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from wsd.columns import Array, Arrays, starts_of
from wsd.document import Token
from wsd.lexicon import Lexicon, split_list
from wsd.text import Analyser

from .text_model import text_arrays


class Glosses:
    """The words of each synset's definition and examples. A lexicon that is not English has none."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.word = cache(lexicon.word)

    @cached_property
    def text_arrays(self) -> Arrays:
        return text_arrays(self.lexicon) if self.lexicon.info.language == "en" else {}

    @cached_property
    def _analyser(self) -> Analyser | None:
        return Analyser(self.lexicon, self.text_arrays) if self.text_arrays else None

    def analyse(self, text: str) -> list[Token]:
        return self._analyser.analyse(text) if self._analyser and text else []

    def words(self, tokens: list[Token]) -> list[int]:
        return [self.word(token.lemma, token.pos) for token in tokens if token.lemma and token.pos]

    def _definitions(self) -> Iterator[list[int]]:
        for definition, pos in zip(
            self.lexicon.synset_definition, self.lexicon.synset_pos.tobytes(), strict=True
        ):
            if pos == ord("v"):  # each part of a verb's definition begins with a verb
                definition = definition and "to " + definition.replace("; ", "; to ")
            yield self.words(self.analyse(definition))

    @cached_property
    def definitions(self) -> tuple[Array, Array]:
        """The (synset, word) pairs of all definitions, in order."""
        return _pairs(list(self._definitions()))

    @cached_property
    def example_tokens(self) -> list[list[list[Token]]]:
        """For each synset, its analysed examples."""
        return [[self.analyse(text) for text in split_list(texts)] for texts in self.lexicon.synset_examples]

    @cached_property
    def examples(self) -> tuple[Array, Array]:
        """The (synset, word) pairs of all examples."""
        return _pairs([[w for tokens in each for w in self.words(tokens)] for each in self.example_tokens])


def _pairs(rows: list[list[int]]) -> tuple[Array, Array]:
    sizes = np.array([len(row) for row in rows], np.int64)
    words = np.fromiter((word for row in rows for word in row), np.int32, starts_of(sizes)[-1])
    return np.repeat(np.arange(len(rows), dtype=np.int32), sizes), words
