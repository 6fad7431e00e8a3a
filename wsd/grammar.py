"""The shallow English grammar around a word: what stands next to it, and which verb frames that fits."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from wsd.columns import Array
from wsd.document import Token
from wsd.kernels import kernel
from wsd.kernels.classes import (
    BASE,
    CLASS,
    CLASSES,
    CUES,
    ED_FORM,
    ING_FORM,
    NOMINAL,
    PASSIVE,
    PREPOSITIONS,
    S_FORM,
)

_CAPITAL, _LOWER = 1, 2
_COLUMNS = [Token._fields.index(name) for name in ("text", "lemma", "pos", "sentence")]
_MEMBERS = {
    "a": "a an another each every one",
    "my": "my your his her its our their 's",
    "this": "this these those some any no all many much several such both few",
    "him": "me him us them you",
    "it": "it something anything nothing everything",
    "himself": "myself yourself himself herself itself ourselves yourselves themselves oneself",
    "he": "i he she we they who someone somebody",
    "which": "what how why whether where when if which",
    "be": "be is are was were been being am 're 'm",
    "have": "have has had having 've",
    "will": "will would can cannot could may might must shall should do does did 'll 'd ca wo",
    "not": "not n't",
    "and": "and or but",
    "very": "very so too more most quite less",
    "quote": '`` " “',
    ",": ", -- — – ( )",
    "end": ". ; ! ? : '' ”",
}
_CLOSED = {word: word for word in [*PREPOSITIONS, "the", "that"]}
_CLOSED |= {word: name for name, words in _MEMBERS.items() for word in words.split()}


@lru_cache(maxsize=1 << 16)
def _code(text: str, lemma: str, pos: str) -> bytes:
    """Return a token's class, part of speech, form and case, a byte each."""
    word, capital = text.lower().replace("’", "'"), text[:1].isupper() and not text.isupper()
    name = _CLOSED.get(word)
    if pos == "n" and (name is None or name in ("will", "be", "him", "it", "my", "which")):
        name = "name" if capital else "noun"
    elif name is None and pos == "v":
        name = "ing" if word.endswith("ing") else "verb"
    elif name is None:
        name = {"a": "adjective", "r": "adverb"}.get(pos) or ("number" if word[:1].isdigit() else "other")
    word, base = "_".join(word.split()), lemma.lower()
    if pos == "v":
        word, base = word.split("_")[0], base.split("_")[0]
    form = (
        BASE if word == base else S_FORM if word[-1:] == "s" else ING_FORM if word[-3:] == "ing" else ED_FORM
    )
    return bytes(
        [CLASS[name], ord(pos[0]) % 128 if pos else 0, form, _LOWER if text.islower() else capital * _CAPITAL]
    )


class Grammar(NamedTuple):
    """Row i describes word i of those that were asked for."""

    cues: Array
    """A column for each of CUES."""
    partners: Array
    """The right and the left partner (see the kernel `scan`), as rows here, or -1."""
    auxiliary: Array
    lower_case: Array
    capitalised: Array
    """In the middle of a sentence."""


def read_grammar(tokens: Sequence[Token], places: Array) -> Grammar:
    """Describe the tokens at `places`."""
    texts, lemmas, parts, numbers = (map(itemgetter(at), tokens) for at in _COLUMNS)
    codes = np.frombuffer(b"".join(map(_code, texts, lemmas, parts)), np.uint8).reshape(-1, 4)
    sentences = np.fromiter(numbers, np.int64, len(tokens))
    cues, partners = np.empty((len(places), len(CUES)), np.uint8), np.empty((len(places), 2), np.int64)
    kernel("scan")(len(tokens), codes, sentences, len(places), places, cues, partners)
    rows = np.full(len(tokens) + 1, -1)
    rows[places] = np.arange(len(places))
    classes, _, _, case = codes[places].T
    capitalised = (case == _CAPITAL) & ~_OPENS[cues[:, 1]]
    return Grammar(cues, rows[partners], _AUXILIARY[classes], case == _LOWER, capitalised)


def _among(*names: str) -> Array:
    return np.array([name in names for name in CLASSES])


_AUXILIARY, _OPENS = _among("be", "have", "will"), _among("end", "quote")


def _frames(*rules: tuple[Sequence[str], Sequence[int]]) -> Array:
    """Return, for each class, the bit mask of the verb frames (wninput(5)) that the rules give it."""
    table = np.zeros(len(CLASSES), np.int64)
    for names, frames in rules:
        table[_among(*names)] |= sum(1 << frame for frame in frames)
    return table


_OBJECT = NOMINAL[:-1]
_TRANSITIVE = [5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31]
_CLAUSES = (["that", "he", "which"], [26, 29, 34]), (["ing"], [33]), (["adjective", "very"], [6, 7])
_COMPLEMENT = np.array(  # by whether the verb is passive, and by the next class
    [
        _frames(
            (_OBJECT, [*_TRANSITIVE, 6, 26]),
            (["end", ",", "and"], [1, 2, 3, 23]),
            (PREPOSITIONS, [1, 2, 3, 4, 12, 13, 22, 23, 27]),
        ),
        _frames((CLASSES, _TRANSITIVE)),
    ]
)
_CLAUSE = np.array([_frames(*_CLAUSES, (["will"], [28, 32, 35])), _frames(*_CLAUSES, (["will"], [24]))])
_CLAUSE_AFTER = _frames((["will", "verb"], [24, 25, 26]))
_PERSON_AFTER = _frames((["him", "name", "himself"], [9, 10, 14, 17, 18, 20, 24, 25, 30]))
_PERSON_BEFORE = _frames((["he", "name"], [2, 7, 8, 9, *range(13, 23), *range(24, 34)]))
_PHRASE = _frames((PREPOSITIONS, [4, 12, 13, 22, 27]))
_PHRASE_AFTER = _frames(([p for p in PREPOSITIONS if p != "of"], [*range(15, 22), 30, 31]))


def fitting_frames(cues: Array) -> Array:
    """Return four masks for each word: the frames that fit its complement, clause, persons and phrases."""
    following, previous, after, form = cues.T
    passive = (form == PASSIVE).astype(int)
    return np.array(
        [
            _COMPLEMENT[passive, following],
            _CLAUSE[passive, following] | _CLAUSE_AFTER[after],
            _PERSON_AFTER[following] | _PERSON_BEFORE[previous] * (1 - passive),
            _PHRASE[following] * (1 - passive) | _PHRASE_AFTER[after],
        ]
    )
