"""Which runs of tokens are one word of the lexicon."""

from collections.abc import Iterator
from itertools import compress, count, repeat
from typing import NamedTuple

from wsd.text import english
from wsd.text.forms import CASELESS, LOWER, SYMBOL, Form, Memo, level
from wsd.text.network import ADJECTIVE, ADVERB, FUNCTION, NAME, NOUN, VERB
from wsd.text.sentence import Sentence
from wsd.text.vocabulary import BOUND, COMMON, TRANSITIVE, Entry, Vocabulary

_LONGEST_OBJECT = 5  # tokens between a verb and its particle
_NOMINAL = (NOUN, NAME)


class Match(NamedTuple):
    """Tokens that spell a collocation, by design or by accident."""

    first: int
    stop: int
    entry: Entry


class Collocations:
    """Finds the collocations of a lexicon in classified sentences."""

    def __init__(self, vocabulary: Vocabulary, weights: dict[str, float]) -> None:
        self._weights, self._has_counts = weights, vocabulary.has_counts
        self._nodes = Memo(
            lambda key: (vocabulary.entries(key), frozenset(vocabulary.followers(key))), 30_000
        )

    def join(self, sentence: Sentence) -> None:
        """Merge the collocations that are meant. Of two that overlap, the longer wins, then the likelier."""
        scored = [(self._score(sentence, match), match) for match in self.matches(sentence)]
        taken: set[int] = set()
        chosen = []
        for _, _, match in sorted([(m.first - m.stop, -score, m) for score, m in scored if score > 0]):
            if taken.isdisjoint(span := range(match.first, match.stop)):
                taken.update(span)
                chosen.append(match)
        for match in sorted(chosen, reverse=True):
            sentence.merge(*match)
        for at in [at for at, form in enumerate(sentence.forms) if form.key in english.PARTICLES]:
            self._join_particle(sentence, at)

    def matches(self, sentence: Sentence) -> Iterator[Match]:
        forms = sentence.forms
        starts = [not one.followers.isdisjoint(two.stems) for one, two in zip(forms, forms[1:], strict=False)]
        for first in compress(count(), starts):
            for stem in forms[first].stems:
                yield from self._extend(forms, first, first + 1, stem, _inflected(forms[first], stem, first))

    def _extend(self, forms: list[Form], first: int, at: int, key: str, inflected: int) -> Iterator[Match]:
        """Yield the matches that go on from `key`. At most one token, `inflected`, differs from its stem."""
        followers = self._nodes[key][1]
        for stem in forms[at].stems if at < len(forms) else ():
            here = _inflected(forms[at], stem, at)
            if stem.partition(" ")[0] not in followers or min(here, inflected) >= 0:
                continue
            longer, here = f"{key} {stem}", max(here, inflected)
            entries, more = self._nodes[longer]
            for entry in entries:
                if here < 0 or _inflects(entry, forms, first, at, here):
                    yield Match(first, at + 1, entry)
            if more:
                yield from self._extend(forms, first, at + 1, longer, here)

    def _score(self, sentence: Sentence, match: Match) -> float:
        """Return the log odds that a match is meant."""
        if not match.entry.traits & COMMON:
            return 9 if _is_name(sentence, match) else -9
        if match.entry.traits & BOUND:
            return -9
        return sum(map(self._weights.get, cues(sentence, match, self._has_counts), repeat(0.0)))

    def _join_particle(self, sentence: Sentence, particle: int) -> None:
        """Join "turned the offer down": a verb, a noun phrase, and a particle that has no object itself."""
        at = particle - 1
        if sentence.class_at(at) not in _NOMINAL and sentence.key(at) not in _OBJECT_ENDS:
            return
        if _has_object(sentence, particle):
            return
        while particle - at <= _LONGEST_OBJECT and _in_object(sentence, at):
            at -= 1
            if sentence.key(at + 1) in english.ARTICLES and sentence.key(at) not in ("all", "both"):
                break
        if sentence.class_at(at) != VERB or sentence.key(at) in english.AUXILIARIES:
            return
        for entry in self._nodes[f"{sentence.lemmas[at]} {sentence.key(particle)}"][0]:
            if entry.pos == "v" and entry.traits & TRANSITIVE:
                sentence.lemmas[at] = entry.lemma
                sentence.classes[particle], sentence.lemmas[particle] = FUNCTION, ""


_OBJECT_ENDS = english.OBJECTS | {"this", "that", "these", "those", "all", "both", "one", "some"}
_OBJECT_PARTS = _OBJECT_ENDS | english.DETERMINERS | {"'s", "-"}


def _in_object(sentence: Sentence, at: int) -> bool:
    key = sentence.key(at)
    return sentence.class_at(at) in (NOUN, NAME, ADJECTIVE) or key in _OBJECT_PARTS or key.isdigit()


def _has_object(sentence: Sentence, particle: int) -> bool:
    """Whether a particle is really a preposition."""
    key, after = sentence.key(particle), sentence.key(particle + 1)
    if after in ("of", "-"):
        return True
    if key in english.ADVERBIAL_PARTICLES and after not in english.ARTICLES:
        return False
    if key in ("in", "on", "about", "over", "through", "around", "along"):
        if sentence.class_at(particle + 1) in (VERB, ADVERB) and sentence.key(particle + 2).isalpha():
            return True
        if after[:1] in "$£€\"'`(" and after or after[:1].isdigit() or after.startswith(("wh", "how")):
            return after not in ("when", "while")
    elif after in english.TIME_WORDS:
        return False
    return _in_object(sentence, particle + 1)


def _inflected(form: Form, stem: str, at: int) -> int:
    return -1 if stem == form.stems[0] or stem in ("one's", "oneself") else at


def _inflects(entry: Entry, forms: list[Form], first: int, last: int, at: int) -> bool:
    """Whether a collocation inflects at a token: "took place", "hot dogs", "points of view"."""
    if entry.pos == "v":
        return at == first or (at == last and "-" in entry.lemma)
    if entry.pos != "n" or forms[at].key.endswith(("ed", "ing")):
        return False
    return at == last or forms[at + 1].key in ("of", "in", "at", "general", "martial")


def _is_name(sentence: Sentence, match: Match) -> bool:
    """Whether a match is the name that the lexicon spells with capitals: "a white house" is not."""
    forms = sentence.forms[match.first : match.stop]
    content = [form for form in forms if form.key not in english.FUNCTION_WORDS and form.case != SYMBOL]
    if forms[0].key in english.FUNCTION_WORDS:  # "the City"
        return (
            all(form.case not in (LOWER, CASELESS) for form in content) and len(forms) > 1 and bool(content)
        )
    if any(not form.traits & COMMON for form in content):
        return True
    if all(form.case in (LOWER, SYMBOL, CASELESS) for form in sentence.forms):
        return (
            sentence.key(match.first - 1) not in ("a", "an")
            and VERB not in sentence.classes[match.first : match.stop]
        )
    return any(form.case != LOWER for form in content[match.first == 0 :])


def cues(sentence: Sentence, match: Match, has_counts: bool) -> list[str]:
    """Return what speaks for or against a match."""
    first, stop, entry = match
    forms, classes = sentence.forms, sentence.classes
    parts = "".join(map(str, classes[first:stop]))
    before, after = _neighbour(sentence, first - 1), _neighbour(sentence, stop)
    head, last = forms[first], forms[stop - 1]
    found = [
        "",
        f"is={entry.lemma}",
        f"parts={parts}",
        f"first={parts[0]}",
        f"last={parts[-1]}",
        f"size={min(stop - first, 4)}",
        f"before={before}",
        f"after={after}",
        f"kind={entry.kind}",
        f"senses={level(entry.senses)}",
        f"hyphen={'-' in entry.lemma}",
    ]
    if has_counts:
        found.append(f"count={level(entry.frequency)}")
        for name, at in ("head", first), ("tail", stop - 1):
            reading = forms[at].readings[classes[at]]
            if reading:
                found.append(f"{name}={level(reading.entry.frequency / 4)},{min(level(entry.frequency), 2)}")
    else:
        found.append("uncounted")
    if entry.pos == "v":
        has_object = _in_object(sentence, stop)
        found += [f"verb={entry.lemma.partition('_')[0]}", f"object={has_object},{entry.traits & TRANSITIVE}"]
        found += [f"then={last.key},{has_object}", f"is={entry.lemma},{has_object}"]
    elif entry.pos != "n":
        found += [f"opens={head.key}", f"is={entry.lemma},{after}"]
    if last.key in english.FUNCTION_WORDS or last.key in english.PARTICLES:
        found.append(f"closes={last.key}")
    return [entry.pos + cue for cue in found]


def _neighbour(sentence: Sentence, at: int) -> str:
    key = sentence.key(at)
    if key in english.DETERMINERS:
        return "the"
    if key in english.OBJECTS:
        return "it"
    if key in english.AUXILIARIES:
        return "be"
    return key if key in ("of", "to", "-") else str(sentence.classes[at]) if key[:1].isalnum() else "."
