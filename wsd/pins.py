"""Finds the word that a caller means in a document, and pins it to a sense."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from wsd.document import Document, Token
from wsd.errors import InputError
from wsd.lexicon import Lexicon, Sense, normal_lemma
from wsd.tokens import sense_id

Pins = Mapping[Any, Sense | str]
"""From a word as written, a lemma or an offset in the text, to its sense."""


def _folded(text: str) -> str:
    return normal_lemma(unicodedata.normalize("NFKC", text).replace("’", "'"))


def _parts(text: str) -> str:
    return "_".join(["", *re.findall(r"[^\W_]+", _folded(text)), ""])


def _matching(tokens: list[Token], matches: Callable[[str], bool]) -> list[int]:
    spellings = set(filter(matches, {token.text for token in tokens} | {token.lemma for token in tokens}))
    return [at for at, token in enumerate(tokens) if token.text in spellings or token.lemma in spellings]


def find_word(tokens: list[Token], word: str | int) -> list[int]:
    """Return the places of the tokens whose text or lemma is `word`, or of the one at an offset."""
    if not isinstance(word, str):
        if not isinstance(word, Integral):
            raise TypeError(f"name a word by its text, its lemma or its offset, not by {word!r:.80}")
        return [at for at, token in enumerate(tokens) if token.start <= word < token.end][:1]
    form = _folded(word)
    return _matching(tokens, lambda spelling: _folded(spelling) == form) if form else []


def find_in_phrases(tokens: list[Token], word: str | int) -> list[int]:
    """Return the places of the tokens that hold `word`, as "savings bank" holds "bank"."""
    if not isinstance(word, str) or (part := _parts(word)) == "_":
        return []
    return _matching(tokens, lambda spelling: not spelling.isalnum() and part in _parts(spelling))


def missing_word(word: str | int) -> InputError:
    if isinstance(word, str):
        return InputError(f"the text has no word {word!r}; give one as it is written there, or its lemma")
    return InputError(f"the text has no word at offset {word}; count characters from 0")


def pinned_ids(pins: Pins) -> dict[Any, str]:
    """Return the pins with each sense as its id."""
    if not isinstance(pins, Mapping):
        raise InputError(f"pins is {pins!r:.80}; give a dict from words to senses: {{'bank': 'bank.n.02'}}")
    for word, sense in pins.items():
        if not isinstance(sense, Sense | str):
            raise InputError(
                f"{word!r} is pinned to {sense!r:.80}; give a Sense, or an id such as 'bank.n.02'"
            )
    return {word: sense_id(sense) for word, sense in pins.items()}


def pin(document: Document, lexicon: Lexicon, pins: Pins) -> Document:
    """Return the document with the named words pinned. A pin by offset overrides one by word."""
    tokens = list(document.tokens or [])
    for word, given in sorted(pinned_ids(pins).items(), key=lambda item: not isinstance(item[0], str)):
        sense, places = lexicon.sense(given), find_word(tokens, word)
        if not places:
            if phrases := find_in_phrases(tokens, word):
                whole = tokens[phrases[0]].lemma or tokens[phrases[0]].text
                raise InputError(f"{word!r} is read as part of {whole!r}; pin that, or give tokens")
            raise missing_word(word)
        # Pinning the noun "bank" leaves the verb alone, unless every occurrence was read as a verb.
        for at in [at for at in places if tokens[at].pos == sense.pos] or places:
            tokens[at] = tokens[at]._replace(sense=given)
    return replace(document, tokens=tokens)
