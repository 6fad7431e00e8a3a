"""What tagging gives back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, overload

from wsd.columns import Array
from wsd.document import Document, Token
from wsd.lexicon import Lexicon, Sense


class Candidate(NamedTuple):
    sense: Sense
    score: float
    """The method's belief in the sense. A word's scores add up to 1."""


@dataclass(frozen=True, slots=True)
class Word:
    """A tagged span: `document.text[start:end]`."""

    start: int
    end: int
    text: str
    sense: Sense
    confidence: float
    id: str = field(repr=False)
    """The instance id, in a data set."""
    token: int = field(repr=False)
    """The span's place in `document.tokens`."""
    tied: bool = field(repr=False)
    """Whether another sense scored the same."""
    _senses: Array = field(repr=False, compare=False)
    _scores: Array = field(repr=False, compare=False)

    @property
    def lemma(self) -> str:
        return self.sense.lemma

    @property
    def pos(self) -> str:
        return self.sense.pos

    @property
    def candidates(self) -> list[Candidate]:
        """Every sense of the word: the chosen one, then the others from the best down."""
        pairs = zip(self._senses.tolist(), self._scores.tolist(), strict=True)
        ranked = sorted(pairs, key=lambda pair: (pair[0] != self.sense.row, -pair[1]))
        return [Candidate(Sense(self.sense.lexicon, row), score) for row, score in ranked]


@dataclass(eq=False, repr=False)
class Tagged(Sequence[Word]):
    """A document's tagged words, in order. The arrays serve writers that need no `Word` objects."""

    document: Document
    lexicon: Lexicon
    method: str
    places: Array
    """For each tagged word, its place in `document.tokens`."""
    starts: Array
    """Word i has the candidates `senses[starts[i]:starts[i + 1]]`."""
    senses: Array
    scores: Array
    chosen: Array
    """For each tagged word, the place of its answer in `senses` and `scores`."""
    tied: Array

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def tokens(self) -> list[Token]:
        return self.document.tokens or []

    def __len__(self) -> int:
        return len(self.places)

    def _words(self, part: slice) -> Iterator[Word]:
        chosen, tokens = self.chosen[part], self.tokens
        columns = self.places[part], self.senses[chosen], self.scores[chosen], self.tied[part]
        bounds = self.starts[:-1][part], self.starts[1:][part]
        for place, row, score, tied, a, b in zip(*(c.tolist() for c in columns + bounds), strict=True):
            t, sense = tokens[place], Sense(self.lexicon, row)
            yield Word(
                t.start, t.end, t.text, sense, score, t.id, place, tied, self.senses[a:b], self.scores[a:b]
            )

    def __iter__(self) -> Iterator[Word]:
        return self._words(slice(None))

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice) -> list[Word]: ...
    def __getitem__(self, index: int | slice) -> Word | list[Word]:
        if isinstance(index, slice):
            return list(self._words(index))
        at = range(len(self))[index]
        return next(self._words(slice(at, at + 1)))

    def __repr__(self) -> str:
        shown = [f"{word.text}={word.sense.name}" for word in self[:20]] + ["..."] * (len(self) > 20)
        return f"Tagged({', '.join(shown)})"

    def _repr_html_(self) -> str:
        from wsd.explain.html import tagged_fragment

        return tagged_fragment(self)
