"""What `Tagger.explain` gives back."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wsd.document import Token
from wsd.explain.paths import Path
from wsd.lexicon import Sense
from wsd.result import Tagged, Word


class Signal(NamedTuple):
    """One term of the method's score."""

    name: str
    group: str
    """frequency, context or grammar."""
    meaning: str
    family: str
    """Such as "walks", whose terms are made of the words' votes."""
    logit: float
    """A candidate's probability is the softmax, over the candidates, of the sum of these."""
    share: float
    """What the term adds to the probability. Frequency's terms count from an even split."""


class Vote(NamedTuple):
    """What a word of the context, in all its occurrences, adds to a candidate's probability."""

    tokens: list[Token]
    """The occurrences, the nearest first."""
    share: float
    path: Path | None

    @property
    def text(self) -> str:
        return " ".join(self.tokens[0].text.split())


@dataclass(frozen=True)
class Account:
    """One candidate: `probability` is `frequency + context + grammar`."""

    sense: Sense
    probability: float
    frequency: float
    """The probability that the sense would have without any context."""
    context: float
    """The shares of `votes`, plus `other_words`, plus `other_context`."""
    grammar: float
    votes: list[Vote]
    """The words that raise the probability most, the strongest first."""
    other_words: float
    """The share of the remaining words, which is negative where they favour other senses."""
    other_context: float
    """The share of the context signals that are not walks."""
    signals: list[Signal] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        sense, parts = self.sense, "probability frequency context grammar other_words other_context"
        return {
            "sense_key": sense.key,
            "synset": sense.synset,
            "name": sense.name,
            "definition": sense.definition,
            **{name: getattr(self, name) for name in parts.split()},
            "signals": [signal._asdict() for signal in self.signals],
            "votes": [
                {
                    "text": vote.text,
                    "spans": [[token.start, token.end] for token in vote.tokens],
                    "share": vote.share,
                    "path": vote.path and vote.path.to_dict(),
                }
                for vote in self.votes
            ],
        }


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a word got its sense. It prints as text, and displays itself in a notebook."""

    tagged: Tagged
    """The whole document."""
    word: Word
    candidates: list[Account]
    """The chosen sense, then the others from the best down."""
    nth: int
    """Which of the word's `occurrences` this is, from 1."""
    occurrences: int

    @property
    def pinned(self) -> bool:
        return bool(self.tagged.tokens[self.word.token].sense)

    def to_dict(self) -> dict[str, Any]:
        """Return plain data, fit for JSON."""
        fields = "start", "end", "text", "lemma", "pos"
        return {
            "lexicon": self.tagged.lexicon.info.id,
            "method": self.tagged.method,
            **{name: getattr(self.word, name) for name in fields},
            "nth": self.nth,
            "occurrences": self.occurrences,
            "candidates": [account.to_dict() for account in self.candidates],
        }

    def to_html(self) -> str:
        """Return a whole page, with an interactive graph, that needs no network."""
        from wsd.explain.html import explanation_page

        return explanation_page(self)

    def _repr_html_(self) -> str:
        from wsd.explain.html import explanation_fragment

        return explanation_fragment(self)

    def __repr__(self) -> str:
        from wsd.explain.terminal import explanation_text

        return explanation_text(self)
