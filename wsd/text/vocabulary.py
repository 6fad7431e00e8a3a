"""What a spelling can be, by the lexicon and English morphology."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wsd.columns import Arrays, Strings
from wsd.errors import StoreError
from wsd.lexicon import Lexicon
from wsd.text.spelling import plain

FORMAT = 2  # of the arrays named "text.*"

# The bits of "text.traits", for each word of the lexicon.
COMMON = 1  # spelt in lower case in some sense
PROPER = 2  # spelt with a capital in some sense
ACRONYM = 4  # spelt in capitals in some sense
PERSON = 8  # each sense with a capital is a person
MOSTLY_PROPER = 16  # the senses with a capital are the usual ones
FORENAME = 32  # begins the names of several people
TRANSITIVE = 64
BOUND = 128  # a noun phrase that lives inside an idiom, as "long run" does
CLAUSAL = 256  # a verb that takes a that-clause
CATENATIVE = 512  # a verb that takes an infinitive

_ENDINGS = {
    "s": [
        ("n", "s", ""),
        ("v", "s", ""),
        ("n", "ies", "y"),
        ("v", "ies", "y"),
        ("n", "es", ""),
        ("v", "es", ""),
    ],
    "n": [("n", "men", "man")],
    "d": [("v", "ed", "e"), ("v", "ed", ""), ("v", "ied", "y")],
    "g": [("v", "ing", "e"), ("v", "ing", "")],
    "r": [("a", "er", "e"), ("a", "er", ""), ("a", "ier", "y")],
    "t": [("a", "est", "e"), ("a", "est", ""), ("a", "iest", "y")],
}
_SIBILANTS = ("s", "x", "z", "ch", "sh", "o")
_DOUBLING = re.compile(r"[^aeiou]*[aeiou][bdgklmnprt]")  # "hop" gives "hopping", so "hoping" is not its form
_APOSTROPHE_S = re.compile(r"(?<!\bone)'s\b|(?<=s)'(?= )")


def spelling_key(lemma: str) -> str:
    """Return a lemma as its tokens, in plain spelling, joined by spaces."""
    key = plain(lemma).replace("_", " ").replace("-", " ")
    return " ".join((_APOSTROPHE_S.sub(r" \g<0>", key) if "'" in key else key).split())


class Entry(NamedTuple):
    """A word of the lexicon."""

    lemma: str
    pos: str
    frequency: int
    senses: int
    traits: int
    kind: str  # the lexicographer file of its first sense

    @property
    def weight(self) -> float:
        return self.frequency + self.senses / 2


class Reading(NamedTuple):
    entry: Entry
    ending: str  # "" for the lemma itself, else "s", "ed", "ing" or "er"


class Vocabulary:
    """Looks spellings up."""

    def __init__(self, lexicon: Lexicon, arrays: Arrays) -> None:
        if "text.format" not in arrays or arrays["text.format"][0] != FORMAT:
            raise StoreError("the store's text tables are from another version of wsd; run `wsd build`")
        self.lexicon = lexicon
        self._counts, self._traits = arrays["text.count"].data, arrays["text.traits"].data
        self._kinds, self._lexnames = arrays["text.kind"].data, list(lexicon.lexnames)
        self._pos, self._senses = lexicon.word_pos.data, lexicon.word_start.data
        self._keys, self._followers = Strings(arrays, "text.key"), Strings(arrays, "text.followers")
        self._key_start, self._key_words = arrays["text.key_start"].data, arrays["text.key_words"].data
        self.has_counts = bool(arrays["text.count"].any())

    def _entry(self, word: int) -> Entry:
        senses = self._senses[word + 1] - self._senses[word]
        lemma, pos, kind = self.lexicon.word_lemma[word], chr(self._pos[word]), self._kinds[word]
        return Entry(lemma, pos, self._counts[word], senses, self._traits[word], self._lexnames[kind])

    def entries(self, key: str) -> list[Entry]:
        """Return the words that have a `spelling_key`."""
        if (row := self._keys.find(key)) < 0:
            return []
        return [
            self._entry(word) for word in self._key_words[self._key_start[row] : self._key_start[row + 1]]
        ]

    def followers(self, key: str) -> list[str]:
        """Return the tokens that can follow `key` in a collocation."""
        row = self._keys.find(key)
        return self._followers[row].split() if row >= 0 else []

    def readings(self, word: str) -> list[Reading]:
        """Return each word of the lexicon that a token in lower case can be a form of."""
        if found := self._readings(word):
            return found
        if "-" in word:
            return self._readings(word.replace("-", ""))
        return (
            self._readings(word[:-1])
            if word.endswith(".")
            else self._readings(word + ".")
            if "." in word
            else []
        )

    def _readings(self, word: str) -> list[Reading]:
        found = [Reading(entry, "") for entry in self.entries(spelling_key(word))]
        for stem, pos, ending in self.stems(word):
            found += [
                Reading(entry, ending) for entry in self.entries(spelling_key(stem)) if entry.pos == pos
            ]
        if "-" in word:  # "take-off" is the noun spelt so, before it is "take off"
            hyphenated = [reading for reading in found if "-" in reading.entry.lemma]
            found = hyphenated + [r for r in found if all(r.entry.pos != h.entry.pos for h in hyphenated)]
        return found

    def stems(self, word: str) -> Iterator[tuple[str, str, str]]:
        """Yield the (stem, part of speech, ending) of each way in which a word may be inflected."""
        irregular = self.lexicon.irregular(word)
        for lemma, pos in irregular:
            if lemma != word:
                verbal = "ing" if word.endswith("ing") else "s" if word.endswith("s") else "ed"
                yield lemma, pos, {"n": "s", "v": verbal}.get(pos, "er")
        for pos, old, new in _ENDINGS.get(word[-1:], ()):
            if not word.endswith(old) or (word, pos) in irregular or word.endswith("ss"):
                continue
            stem = word[: -len(old)] + new
            if len(stem) < 2 or (old == "es" and not stem.endswith(_SIBILANTS)):
                continue
            ending = "er" if pos == "a" else "s" if old[-1] in "sn" else "ing" if old == "ing" else "ed"
            if ending == "s" or not _DOUBLING.fullmatch(stem):
                yield stem, pos, ending
            if ending != "s" and not new and stem[-1] == stem[-2]:
                yield stem[:-1], pos, ending
