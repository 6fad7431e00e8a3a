"""Everything that can be known of a token without its context, worked out once."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import log2
from typing import TypeVar

from wsd.text import english
from wsd.text.network import ADJECTIVE, ADVERB, FUNCTION, NAME, NOUN, POS, VERB
from wsd.text.vocabulary import (
    ACRONYM,
    CATENATIVE,
    CLAUSAL,
    COMMON,
    FORENAME,
    MOSTLY_PROPER,
    PERSON,
    PROPER,
    TRANSITIVE,
    Entry,
    Reading,
    Vocabulary,
)

LONGEST_WORD = 80  # characters
LOWER, CAPITAL, UPPER, CASELESS, SYMBOL = "lower", "capital", "upper", "caseless", "symbol"

_CONTENT = (NOUN, VERB, ADJECTIVE, ADVERB)
_WORD = re.compile(r"[\w'&+-]+|(?:\w{1,8}\.)+\w?")
_UPPER = re.compile(r"[^a-z]{2,}s?")
_OWN_ENTRY = {
    "n": 3,
    "v": 1,
    "a": 10,
    "r": 3,
}  # "glasses" is one of the forms of "glass" but all of "glasses"
_NOTHING: frozenset[str] = frozenset()

K = TypeVar("K", str, tuple[str, ...])
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's results, forgotten all at once when there are too many. Long keys are never kept."""

    def __init__(self, compute: Callable[[K], V], limit: int = 80_000) -> None:
        self._compute: Callable[[K], V] = compute
        self._limit = limit

    def __missing__(self, key: K) -> V:
        value = self._compute(key)
        if len(self) >= self._limit:
            self.clear()
        if len(key) <= LONGEST_WORD:
            self[key] = value
        return value


@dataclass(slots=True, eq=False)
class Form:
    """A token's spelling."""

    key: str  # in lower case
    case: str
    classes: tuple[int, ...] = (FUNCTION,)
    lemmas: tuple[str, ...] = ("",) * len(POS)  # for each class
    readings: tuple[Reading | None, ...] = (None,) * len(POS)
    base_verb: str = ""  # of a form such as "found", which is usually another verb's
    stems: tuple[str, ...] = ()  # what it can be in a collocation
    uninflected: tuple[str, ...] = ()  # those of the stems
    followers: frozenset[str] = _NOTHING  # the second tokens of the collocations that it can begin
    code: bytes = b""  # for the network
    traits: int = 0  # of all its readings
    notable: bool = False  # to the rules of grammar
    particle: bool = False


def make_form(vocabulary: Vocabulary, word: str, *, caseless: bool = False) -> Form:
    """Return a token's form. It is `caseless` in a headline, where capitals mean nothing."""
    if len(word) > LONGEST_WORD:
        return Form("", SYMBOL)
    key = word.lower()
    if not any(map(str.isalpha, key)) or not (_WORD.fullmatch(key) or vocabulary.entries(key)):
        form = Form(key, SYMBOL, stems=(key,), uninflected=(key,))
    else:
        case = (
            CASELESS if caseless else LOWER if word == key else UPPER if _UPPER.fullmatch(word) else CAPITAL
        )
        form = _word_form(vocabulary, word, key, case)
    for reading in form.readings:
        form.traits |= reading.entry.traits if reading else 0
    form.particle = key in english.PARTICLES
    if followers := [follower for stem in form.stems for follower in vocabulary.followers(stem)]:
        form.followers = frozenset(followers)
    return form


def _word_form(vocabulary: Vocabulary, word: str, key: str, case: str) -> Form:
    stems = [key.replace("-", " ")]
    stems += ["one's"] * (key in english.POSSESSIVES) + ["oneself"] * (key in english.REFLEXIVES)
    uninflected = tuple(stems)
    if key in english.FUNCTION_WORDS or (len(key) == 1 or key[1:] == "."):
        acronym = [e for e in vocabulary.entries(key) if e.traits & ACRONYM and case == UPPER]
        if not acronym:
            initial = key[1:] == "." and case != LOWER
            return Form(
                key, case, (NAME if initial else FUNCTION,), stems=uninflected, uninflected=uninflected
            )
    found = vocabulary.readings(english.CLITICS.get(key, key))
    stems += [reading.entry.lemma for reading in found if reading.ending and reading.entry.pos in "nv"]
    if not found:  # "cords" may still end "vocal cord", in a lexicon without "cord"
        stems += [stem for stem, pos, _ in vocabulary.stems(key) if pos in "nv"]
    allowed = english.TWO_FACED.get(key, "nvar")
    found = [reading for reading in found if reading.entry.pos in allowed and _fits(word, case, reading)]
    if case == UPPER:
        found = [r for r in found if r.entry.traits & ACRONYM and not r.ending] or found
    readings = [_likeliest([r for r in found if r.entry.pos == pos]) if pos else None for pos in POS[:NAME]]
    proper = [r for r in found if r.entry.traits & PROPER and r.entry.pos == "n"]
    readings.append(min(proper, key=lambda reading: reading.ending, default=None))

    classes = [number for number in _CONTENT if readings[number]]
    if key in english.TWO_FACED:
        classes.append(FUNCTION)
    elif not classes:
        classes += _CONTENT
    ordinary = any(reading.entry.traits & COMMON for reading in found)
    named = not ordinary or any(not reading.ending for reading in proper)
    if (named if case == CASELESS else case != LOWER) and key not in english.AUXILIARIES:
        classes.append(NAME)
    lemmas = tuple(reading.entry.lemma if reading else "" for reading in readings)
    base = next((r.entry.lemma for r in found if r.entry.pos == "v" and not r.ending), "")
    base = "" if base == lemmas[VERB] else base
    return Form(
        key, case, tuple(classes), lemmas, tuple(readings), base, tuple(dict.fromkeys(stems)), uninflected
    )


def _fits(word: str, case: str, reading: Reading) -> bool:
    """Whether a word may be this entry, although it differs in case: "paris" may, "cts" (CT) may not."""
    entry = reading.entry
    if entry.traits & COMMON or case == UPPER or word.endswith(("#", "+", "*")):
        return True
    if reading.ending:
        if entry.traits & ACRONYM:
            return (word[:-1].isupper() and case != CASELESS) or len(entry.lemma) > 2
        return not entry.traits & PERSON or case != LOWER or entry.kind == "noun.person"
    return len(entry.lemma) > 2 or entry.frequency > 0 or (case == CASELESS and bool(entry.traits & ACRONYM))


def _likeliest(readings: list[Reading]) -> Reading | None:
    def weight(reading: Reading) -> float:
        entry = reading.entry
        return entry.weight * (1 if reading.ending or not entry.traits & COMMON else _OWN_ENTRY[entry.pos])

    return max(readings, key=weight, default=None)


def level(count: float) -> int:
    """Return a count on a coarse logarithmic scale."""
    return min(int(log2(count + 1)), 8)


def features(form: Form, has_counts: bool) -> list[str]:
    """Return what the network knows of a token."""
    key = form.key
    if form.case == SYMBOL:
        return (
            ["number", f"digits={min(len(key), 5)}"]
            if key[:1].isdigit()
            else ["symbol", f"word={_mark(key)}"]
        )
    found = [f"word={key}", form.case, *(f"end={key[-size:]}" for size in (1, 2, 3) if len(key) > size + 1)]
    found += ["hyphen"] * ("-" in key) + ["digit"] * key[0].isdigit() + ["stop"] * (key[-1] == ".")
    readings = [reading for reading in form.readings[:NAME] if reading]
    found.append("can=" + ",".join(reading.entry.pos + reading.ending for reading in readings))
    total = sum(reading.entry.weight for reading in readings)
    for entry, ending in readings:
        rarity = min(int(1.5 * log2(total / entry.weight) + 0.7), 10)
        found.append(f"{'share' if has_counts else 'senses'}={entry.pos}{ending}{rarity}")
        if has_counts:
            found.append(f"count={entry.pos}{level(entry.frequency)}")
        found += [entry.kind, *_trait_features(entry)]
    if form.case != LOWER:
        found.append(f"{form.case}={form.traits & (COMMON | PROPER | PERSON | MOSTLY_PROPER | FORENAME)}")
    return found


def _trait_features(entry: Entry) -> list[str]:
    if entry.pos == "v":
        return [f"frames={entry.traits & (TRANSITIVE | CLAUSAL | CATENATIVE)}"]
    return [] if entry.traits & COMMON else [f"proper={entry.pos}"]


def _mark(key: str) -> str:
    return {"``": '"', "''": '"', "`": "'", "—": "--", "–": "--", "…": "...", "[": "(", "]": ")"}.get(
        key, key
    )
