"""Headlines, queries and rare readings, made from SemCor, which has too few of them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from benchmarks.text_corpora import Text, Word
from wsd.text import english

_PLURAL_SUBJECTS = ("i", "we", "you", "they")
_PREPOSITIONS = ["in", "in", "in", "on", "on", "for", "for", "of", "at", "over", "after", "with", "from"]
_PREPOSITIONS += ["to", "by", "amid", "and"]


def variants(words: list[Word], rng: random.Random) -> Iterator[list[Word]]:
    """Sometimes yield the sentence as a headline or in lower case, and its noun phrases as queries."""
    draw = rng.random()
    if draw < 0.4 and len(words) < 30:
        yield _headline(words)
    elif draw > 0.9 and words[-1].text == ".":
        yield [word._replace(text=word.text.lower()) for word in words[:-1] if word.tag != "NNP"] or words
    for phrase in _noun_phrases(words):
        if rng.random() < (0.4 if len(phrase) > 1 or " " in phrase[0].text else 0.02):
            yield [word._replace(text=word.text.lower()) for word in phrase]


def _headline(words: list[Word]) -> list[Word]:
    """Drop articles, auxiliaries and the full stop, and put the past tense in the present."""
    kept: list[Word] = []
    for before, word in zip([Word(""), *words], words, strict=False):
        key = word.text.lower()
        if key in english.ARTICLES or key in english.POSSESSIVES or key in (".", "``", "''"):
            continue
        if key in english.AUXILIARIES and key != "'s" and before.text != "to" and before.tag != "MD":
            continue
        if key in ("will", "would") and word.tag == "MD" and before.tag != "PRP":
            key = "to"
        subject = before.pos == "n" or before.tag == "PRP"
        if word.pos == "v" and word.keys and subject and " " not in key and not key.endswith(("ing", "s")):
            plural = before.text.lower() in _PLURAL_SUBJECTS or (
                before.keys and before.lemma != before.text.lower()
            )
            key = word.lemma if plural else _third_person(word.lemma)
        kept.append(word._replace(text=key.upper()))
    return kept or words


def _third_person(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def _noun_phrases(words: list[Word]) -> Iterator[list[Word]]:
    shape = "".join(word.pos if word.keys else "-" for word in words)
    return (words[match.start() : match.end()] for match in re.finditer("[an]*n", shape))


def _inflection(word: Word) -> tuple[str, str]:
    ending = next((ending for ending in ("ing", "s", "en") if word.text.endswith(ending)), "ed")
    return word.pos, "" if word.text == word.lemma else ending


def _is_plain(word: Word) -> bool:
    return (
        bool(word.keys) and word.text.isalpha() and word.text.islower() and word.text not in english.TWO_FACED
    )


class Inventor:
    """Makes new sentences from the words of some documents."""

    def __init__(self, texts: list[Text], rng: random.Random) -> None:
        self._rng = rng
        sentences = [words for text in texts for words in text]
        self._phrases = [phrase for words in sentences for phrase in _noun_phrases(words) if len(phrase) < 4]
        self._compounds = [phrase for phrase in self._phrases if len(phrase) > 1 and phrase[0].pos == "n"]
        self._names = [w for words in sentences for w in words if w.tag == "NNP" and w.text.isalpha()]
        self._verbs = [
            (word, after.tag in ("DT", "PRP$", "PRP") or after.pos == "n")
            for words in sentences
            for word, after in pairwise(words)
            if word.pos == "v" and _is_plain(word)
        ]
        readings: defaultdict[str, dict[str, Word]] = defaultdict(dict)
        for word in (word for words in sentences for word in words if _is_plain(word)):
            readings[word.text][word.pos] = word
        self._ambiguous: defaultdict[tuple[str, str], list[Word]] = defaultdict(list)
        for word in (word for found in readings.values() if len(found) > 1 for word in found.values()):
            self._ambiguous[_inflection(word)].append(word)

    def harder(self, words: list[Word]) -> list[Word]:
        """Swap some nouns and verbs for ambiguous ones, so that context must decide."""
        rng = self._rng
        swapped = [_is_plain(word) and word.pos in "nv" and rng.random() < 0.35 for word in words]
        return [
            rng.choice(self._ambiguous[_inflection(word)] or [word]) if swap else word
            for word, swap in zip(words, swapped, strict=True)
        ]

    def headline(self) -> list[Word]:
        """Return a clause or two in the present tense, without articles: mostly in capitals."""
        rng, words = self._rng, self._clause()
        if (draw := rng.random()) < 0.25:
            words += [Word(rng.choice(["as", "as", "after", ",", "but"]), "IN"), *self._clause()]
        elif draw < 0.35:
            words += [Word("to", "TO"), *self._predicate(plural=True)]
        if rng.random() < 0.85:
            return [word._replace(text=word.text.upper()) for word in words]
        return [words[0]._replace(text=words[0].text.capitalize()), *words[1:], Word(".")]

    def _phrase(self) -> list[Word]:
        return self._rng.choice(self._compounds if self._rng.random() < 0.25 else self._phrases)

    def _clause(self) -> list[Word]:
        subject = [self._rng.choice(self._names)] if self._rng.random() < 0.2 else self._phrase()
        if self._rng.random() < 0.12:
            return [*subject, Word("to", "TO"), *self._predicate(plural=True)]
        head = subject[-1]
        return subject + self._predicate(
            bool(head.keys) and head.text.lower().replace(" ", "_") != head.lemma
        )

    def _predicate(self, plural: bool) -> list[Word]:
        verb, has_object = self._rng.choice(self._verbs)
        words = [verb._replace(text=verb.lemma if plural else _third_person(verb.lemma))]
        if has_object or self._rng.random() < 0.5:
            words += self._phrase()
        if self._rng.random() < 0.45:
            words += [Word(self._rng.choice(_PREPOSITIONS), "IN"), *self._phrase()]
        return words
