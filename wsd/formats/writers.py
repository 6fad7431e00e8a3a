"""What all writers share. A writer turns each tagged document into bytes, independently of the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import ClassVar

import numpy as np

from wsd.document import Token
from wsd.errors import InputError
from wsd.lexicon import Lexicon, Sense
from wsd.result import Tagged

WRITERS = {
    "table": "table:TableWriter",
    "jsonl": "lines:JsonLinesWriter",
    "tsv": "lines:TsvWriter",
    "conllu": "conllu_writer:ConlluWriter",
    "key": "lines:KeyWriter",
}
"""Each format's module and class in this package."""
EXTRAS = ("all_senses", "definitions", "synonyms", "ties", "with_text")
CACHED_SENSES = 1 << 16
DECIMALS = 4


@dataclass(frozen=True)
class Writing:
    """What to write. The options are those of `wsd tag`."""

    format: str = "jsonl"
    all_senses: bool = False
    definitions: bool = False
    synonyms: bool = False
    ties: bool = False
    with_text: bool = False
    min_confidence: float = 0.0
    width: int | None = None
    """Of the terminal, if a table goes to one."""
    colour: bool = False

    def __post_init__(self) -> None:
        if self.format not in WRITERS:
            raise InputError(f"unknown format {self.format!r}; choose from {', '.join(WRITERS)}")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"--min-confidence must be from 0 to 1, not {self.min_confidence}")
        for extra in EXTRAS:
            if getattr(self, extra) and extra not in self.writer.extras:
                option = extra.replace("_", "-")
                raise InputError(f"the {self.format} format has no place for --{option}; use --format jsonl")

    @property
    def writer(self) -> type["Writer"]:
        module, name = WRITERS[self.format].split(":")
        found: type[Writer] = getattr(import_module(f"{__package__}.{module}"), name)
        return found


class Writer:
    """Write `header()` once, then `render(tagged)` for each document."""

    extras: ClassVar[tuple[str, ...]] = EXTRAS
    """The options that the format has a place for."""
    names_lexicon: ClassVar[bool] = True

    def __init__(self, lexicon: Lexicon, writing: Writing) -> None:
        self.lexicon, self.writing = lexicon, writing
        self.fragment = lru_cache(CACHED_SENSES)(lambda row: self.describe(Sense(lexicon, row)))
        """`describe`, by the sense's row."""

    def describe(self, sense: Sense) -> str:
        """Return the part of the output that depends on the sense alone."""
        raise NotImplementedError

    def header(self) -> bytes:
        return b""

    def render(self, tagged: Tagged) -> bytes:
        raise NotImplementedError

    def words(self, tagged: Tagged) -> Iterator[tuple[int, Token, int, float]]:
        """Yield the number, token, sense row and confidence of each word that is confident enough."""
        confidences = tagged.scores[tagged.chosen].astype(float).round(DECIMALS)
        kept = np.flatnonzero(confidences >= self.writing.min_confidence)
        tokens = map(tagged.tokens.__getitem__, tagged.places[kept].tolist())
        rows = tagged.senses[tagged.chosen[kept]]
        return zip(kept.tolist(), tokens, rows.tolist(), confidences[kept].tolist(), strict=True)

    def candidates(self, tagged: Tagged) -> list[list[tuple[int, float]]]:
        """Return each word's sense rows and scores: the chosen one, then the others from the best down."""
        rank = -tagged.scores.astype(float)
        rank[tagged.chosen] = -np.inf
        order = np.lexsort((rank, np.repeat(np.arange(len(tagged)), np.diff(tagged.starts))))
        scores = tagged.scores[order].astype(float).round(DECIMALS)
        pairs, starts = list(zip(tagged.senses[order].tolist(), scores.tolist(), strict=True)), tagged.starts
        return [pairs[a:b] for a, b in zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True)]


def make_writer(lexicon: Lexicon, writing: Writing) -> Writer:
    return writing.writer(lexicon, writing)


def synonyms(sense: Sense) -> list[str]:
    """Return a sense's synonyms as they are written in text."""
    return [lemma.replace("_", " ") for lemma in sense.synonyms]


def one_line(text: str) -> str:
    """Return text with a space for each run of tabs, line breaks and other white space."""
    return " ".join(text.split())
