"""A document as methods see it: arrays over the words that the lexicon knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from wsd.columns import Array, expand, starts_of
from wsd.document import Document, Token
from wsd.errors import InputError
from wsd.lexicon import Lexicon, normal_lemma

WINDOW_WORDS = 20


@dataclass(eq=False)
class Passage:
    """Word i is `tokens[places[i]]`, and has the candidates `senses[starts[i]:starts[i + 1]]`."""

    lexicon: Lexicon
    document: Document
    tokens: list[Token]
    places: Array
    units: Array
    """What each word seeds a walk with: see `unit_senses`."""
    targets: Array
    """The mask of the words to tag."""
    weights: Array
    starts: Array
    senses: Array

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def sizes(self) -> Array:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def words(self) -> Array:
        return np.asarray(self.lexicon.sense_word[self.senses[self.starts[:-1]]])

    @cached_property
    def synsets(self) -> Array:
        """The synset of each candidate."""
        return np.asarray(self.lexicon.sense_synset[self.senses])

    @cached_property
    def owners(self) -> Array:
        """The word (its index here) of each candidate."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def ambiguous(self) -> Array:
        """The mask of the targets that have a choice."""
        return np.asarray(self.targets & (self.sizes > 1))

    def candidates(self, words: slice) -> slice:
        return slice(self.starts[words.start], self.starts[words.stop])

    def part(self, words: slice) -> "Passage":
        """Return the passage of a run of the words, with the tokens from the word before it to the one after."""
        if words == slice(0, len(self)):
            return self
        first = self.places[words.start - 1] + 1 if words.start else 0
        last = self.places[words.stop] if words.stop < len(self) else len(self.tokens)
        columns = self.places[words] - first, self.units[words], self.targets[words], self.weights[words]
        starts, senses = starts_of(self.sizes[words]), self.senses[self.candidates(words)]
        return Passage(self.lexicon, self.document, self.tokens[first:last], *columns, starts, senses)

    def contexts(self, scope: str) -> Iterator[tuple[slice, slice]]:
        """Yield (words to decide, words of their context), wherever there is something to decide."""
        cuts = [0, len(self)]
        if scope != "document":
            sentences = np.array([self.tokens[place].sentence for place in self.places.tolist()])
            cuts[1:1] = (np.flatnonzero(np.diff(sentences)) + 1).tolist()
        last = len(cuts) - 1
        for at in range(last):
            own = slice(cuts[at], cuts[at + 1])
            if not self.ambiguous[own].any():
                continue
            low, high, back = at, at + 1, True
            while scope == "window" and cuts[high] - cuts[low] < WINDOW_WORDS and high - low < last:
                low, high = (max(low - 1, 0), high) if back else (low, min(high + 1, last))
                back = not back
            yield own, slice(cuts[low], cuts[high])


def unit_senses(lexicon: Lexicon, units: Array) -> tuple[Array, Array]:
    """Return the senses of the units, end to end, and how many each has.

    A unit is a word's row, which stands for all its senses, or `~row` of a single pinned sense.
    """
    pinned = units < 0
    words = np.where(pinned, 0, units)
    firsts = lexicon.word_start[words]
    sizes = np.where(pinned, 1, lexicon.word_start[words + 1] - firsts)
    return expand(np.where(pinned, ~units, firsts), sizes), sizes


class PassageReader:
    """Looks documents' tokens up in a lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._word = lru_cache(maxsize=1 << 17)(self._find_word)

    def _find_word(self, lemma: str, pos: str) -> int:
        """Return the word, or the lemma's word with the most senses if the lexicon lacks that part of speech."""
        lexicon = self.lexicon
        words = lexicon.words(lemma) or lexicon.words(normal_lemma(lemma))
        return max(words, key=lambda w: (chr(lexicon.word_pos[w]) == pos, len(lexicon.senses(w))), default=-1)

    def _pinned(self, token: Token) -> int:
        lexicon = self.lexicon
        named = lexicon.sense(token.sense)
        lemma = normal_lemma(token.lemma or token.text)
        own = [sense for word in lexicon.words(lemma) for sense in lexicon.senses(word)]
        return ~next((sense for sense in own if lexicon.sense_synset[sense] == named.synset_row), named.row)

    def read(self, document: Document) -> Passage:
        tokens, find = document.tokens or [], self._word
        found = [
            (place, unit, token.target, token.weight)
            for place, token in enumerate(tokens)
            if (token.sense and (unit := self._pinned(token)))
            or (token.pos and token.lemma and (unit := find(token.lemma, token.pos)) >= 0)
        ]
        places, units, targets, weights = zip(*found, strict=True) if found else ((), (), (), ())
        weight = np.array(weights, np.float32)
        if not ((weight >= 0) & (weight <= 1e9)).all():
            raise InputError(f"a token of document {document.id!r} has a weight outside 0 to 1e9")
        unit_array = np.array(units, np.int64)
        senses, sizes = unit_senses(self.lexicon, unit_array)
        return Passage(
            self.lexicon,
            document,
            tokens,
            np.array(places, np.int64),
            unit_array,
            np.array(targets, bool),
            weight,
            starts_of(sizes),
            senses,
        )
