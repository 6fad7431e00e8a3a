"""Analysed text: what readers and the analyser produce, and what methods take."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

MAX_DOCUMENT_CHARACTERS = 20_000_000

_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r", "NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a"}
_POS |= {"ADV": "r"} | dict.fromkeys(["NN", "NNS", "NNP", "NNPS"], "n")
_POS |= dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], "v")
_POS |= dict.fromkeys(["JJ", "JJR", "JJS"], "a") | dict.fromkeys(["RB", "RBR", "RBS"], "r")


def wordnet_pos(tag: str) -> str:
    """Return n, v, a or r for a WordNet, Universal or Penn tag, and "" for a function word's tag."""
    return _POS.get(tag, "")


class Token(NamedTuple):
    """A word, a collocation or a punctuation mark.

    A token with a `lemma` and a `pos` that the lexicon knows is context, and is tagged if it is a `target`.
    A function word has no `pos`. A name or word that the lexicon lacks has a `pos` and may have no `lemma`.
    """

    text: str
    lemma: str = ""
    pos: str = ""
    start: int = -1  # code points into the document's text
    end: int = -1
    sentence: int = 0  # never decreases along a document
    id: str = ""  # the instance id, in a data set
    target: bool = True
    sense: str = ""  # the id of a sense to pin the token to
    weight: float = 1.0  # as context


@dataclass(slots=True)
class Document:
    """A text to tag as one whole. Without `tokens`, the tagger analyses `text` itself."""

    text: str
    id: str = ""
    tokens: list[Token] | None = None
    source: Any = None
    """Whatever a reader leaves for the writer of the same format."""

    @classmethod
    def of_tokens(cls, tokens: Iterable[Token], id: str = "", source: Any = None) -> Self:
        """Return the document whose text is the tokens joined by spaces, with the offsets filled in."""
        placed, at = [], 0
        for token in tokens:
            end = at + len(token.text)
            placed.append(Token._make((*token[:3], at, end, *token[5:])))
            at = end + 1
        return cls(" ".join([token.text for token in placed]), id, placed, source)
