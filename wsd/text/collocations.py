"""Which runs of tokens are one word of the lexicon."""

from itertools import count, repeat
from typing import NamedTuple

from wsd.text import english
from wsd.text.forms import CASELESS, LOWER, SYMBOL, Form, Memo, level
from wsd.text.grammar import opens_connective
from wsd.text.network import ADJECTIVE, ADVERB, FUNCTION, NAME, NOUN, VERB
from wsd.text.sentence import Sentence
from wsd.text.vocabulary import BOUND, COMMON, TRANSITIVE, Entry, Vocabulary

_LONGEST_OBJECT = 5  # tokens between a verb and its particle
_NOMINAL = (NOUN, NAME)
_OBJECT_ENDS = english.OBJECTS | {"this", "that", "these", "those", "all", "both", "one", "some"}
_OBJECT_PARTS = _OBJECT_ENDS | english.DETERMINERS | {"'s", "-"}
_INDEFINITE = english.POSSESSIVES | {"a", "an", "another"}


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
        if matches := self.matches(sentence):
            scored = [(self._score(sentence, match), match) for match in matches]
            self._merge(sentence, [(score, _meant(sentence, match, matches)) for score, match in scored])
        for at in [at for at, form in enumerate(sentence.forms) if form.particle]:
            self._join_particle(sentence, at)

    @staticmethod
    def _merge(sentence: Sentence, scored: list[tuple[float, Match]]) -> None:
        taken: set[int] = set()
        chosen = []
        for _, _, match in sorted([(m.first - m.stop, -score, m) for score, m in scored if score > 0]):
            if taken.isdisjoint(span := range(match.first, match.stop)):
                taken.update(span)
                chosen.append(match)
        for match in sorted(chosen, reverse=True):
            sentence.merge(*match)

    def matches(self, sentence: Sentence) -> list[Match]:
        forms, nodes, found = sentence.forms, self._nodes, []
        # Beginnings to extend: first token, next token, key, and the one token that is inflected, if any.
        beginnings = [
            (at - 1, at, stem, -1 if stem in one.uninflected else at - 1)
            for at, one, two in zip(count(1), forms, forms[1:], strict=False)
            if not one.followers.isdisjoint(two.stems)
            for stem in one.stems
        ]
        for first, at, key, inflected in beginnings:
            form, followers = forms[at], nodes[key][1]
            for stem in form.stems:
                here = inflected if stem in form.uninflected else at
                if stem not in followers or inflected not in (-1, here):
                    continue
                entries, more = nodes[longer := f"{key} {stem}"]
                for entry in entries:
                    if here < 0 or _inflects(entry, forms, first, at, here):
                        found.append(Match(first, at + 1, entry))
                if more and at + 1 < len(forms) and not more.isdisjoint(forms[at + 1].stems):
                    beginnings.append((first, at + 1, longer, here))
        return found

    def _score(self, sentence: Sentence, match: Match) -> float:
        """Return the log odds that a match is meant."""
        if not match.entry.traits & COMMON:
            return 9 if _is_name(sentence, match) else -9
        if match.entry.traits & BOUND or _is_literal(sentence, match):
            return -9
        if "one's" in match.entry.lemma:  # corpora seldom join these
            return 9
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
        for verb in sentence.forms[at].stems if not sentence.lemmas[at] else [sentence.lemmas[at]]:
            for entry in self._nodes[f"{verb} {sentence.key(particle)}"][0]:
                if entry.pos == "v" and entry.traits & TRANSITIVE:
                    sentence.lemmas[at] = entry.lemma
                    sentence.mark(particle, FUNCTION)


def _meant(sentence: Sentence, match: Match, matches: list[Match]) -> Match:
    """Choose between two verbs that are spelt alike: "lay down the law", but "lay down on the bed"."""
    first, stop, entry = match
    base = sentence.forms[first].base_verb
    if not base or entry.pos != "v":
        return match
    head = _object_head(sentence, stop) if _has_object(sentence, stop - 1) else None
    is_base = sentence.lemmas[first] == base or (head is not None and head.kind != "noun.time")
    rivals = [m for m in matches if m[:2] == match[:2] and m.entry.pos == "v"]
    return next((m for m in rivals if m.entry.lemma.startswith(f"{base}_") == is_base), match)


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
        if after[:1].isdigit() or after.startswith((*"$£€\"'`(", "wh", "how")):
            return after not in ("when", "while")
    elif after in english.TIME_WORDS:
        return False
    return _in_object(sentence, particle + 1)


def _inflects(entry: Entry, forms: list[Form], first: int, last: int, at: int) -> bool:
    """Whether a collocation inflects at a token: "took place", "hot dogs", "points of view"."""
    if entry.pos == "v":
        return at == first or (at == last and "-" in entry.lemma)
    noun = forms[at].readings[NOUN]
    if entry.pos != "n" or not (forms[at].key.endswith("s") or (noun and noun.ending)):
        return False
    return at == last or forms[at + 1].key in ("of", "in", "at", "general", "martial")


def _is_literal(sentence: Sentence, match: Match) -> bool:
    """Whether the last token belongs with what follows: "in the end of", "a cloud covered the sun"."""
    first, stop, entry = match
    if entry.pos == "a" and sentence.classes[stop - 2 : stop] == [NOUN, VERB]:
        return sentence.key(stop) in english.ARTICLES | english.POSSESSIVES
    if entry.pos == "r":
        if opens_connective(sentence, stop - 1):
            return True
        return sentence.key(stop) == "of" and sentence.forms[stop - 1].lemmas[NOUN] != "" and stop - first > 2
    if entry.pos != "v" or sentence.key(stop - 1) not in english.DIRECTIONS:
        return False
    verb, head = sentence.forms[first].readings[VERB], _object_head(sentence, stop)
    if not verb or not head:
        return False
    if verb.entry.lemma in english.PLACE_VERBS:
        if sentence.key(stop - 1) == "on" and sentence.key(stop) in _INDEFINITE:  # "went on a trip"
            return head.kind != "noun.time"
        return head.kind in ("noun.location", "noun.object", "noun.artifact")
    return verb.entry.kind == "verb.motion" and head.kind == "noun.location"


def _object_head(sentence: Sentence, at: int) -> Entry | None:
    """Return the last noun of the noun phrase that begins at a token."""
    head = None
    for near in range(at, at + _LONGEST_OBJECT):
        if not _in_object(sentence, near) or (head and sentence.classes[near] not in _NOMINAL):
            break
        if sentence.classes[near] in _NOMINAL and (reading := sentence.forms[near].readings[NOUN]):
            head = reading.entry
    return head


def _is_name(sentence: Sentence, match: Match) -> bool:
    """Whether a match is the name that the lexicon spells with capitals: "a white house" is not."""
    forms = sentence.forms[match.first : match.stop]
    content = [form for form in forms if form.key not in english.FUNCTION_WORDS and form.case != SYMBOL]
    if forms[0].key in english.FUNCTION_WORDS:  # "the City"
        return (
            all(form.case not in (LOWER, CASELESS) for form in content) and len(forms) > 1 and bool(content)
        )
    if forms[-1].case == LOWER and sentence.classes[match.stop - 1] == VERB:  # "China rose"
        return False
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
        if has_object and (noun := _object_head(sentence, stop)):
            found.append(f"then={last.key},{noun.kind}")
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
