"""Which capitalised words the lexicon means, and which are names that only look like its words.

A *stranger* is a name that the lexicon does not mean: Mr. Baker, Apple, Valley Federal Inc.
"""

import re
from itertools import groupby

from wsd.document import Token
from wsd.text import english
from wsd.text.forms import CAPITAL, CASELESS, LOWER, SYMBOL, UPPER, Form
from wsd.text.network import ADJECTIVE, FUNCTION, NAME, NOUN, VERB
from wsd.text.sentence import Sentence
from wsd.text.vocabulary import ACRONYM, COMMON, FORENAME, MOSTLY_PROPER, PERSON

_OPENING_MARKS = frozenset(
    ['"', "'", "``", "`", "(", ")", "[", ":", "--", "—", "*", "•", "#", "_", "...", "…"]
)
_TICKER = re.compile(r"(<|&lt;)(?!(b|i|p|a|em|br|li|td|div|span|strong)\b)\w.*|\(\w+:.*")
_TECHNICAL = re.compile(r"[\d#*+/]|\.\w\w")  # in a spelling that no namesake shares: C#, K8s, Node.js
_ORDINAL = re.compile(r"\d*(st|nd|rd|th)")
_ABSTRACT = re.compile(r".{3,}(isms?|ists?|tions?|sions?|ments?|ity|ncy|ness|ology|ture|ship)")
_INSTITUTIONS = ("noun.group", "noun.communication", "noun.location", "noun.act", "noun.time")
_NUMBERED = (*_INSTITUTIONS, "noun.cognition", "noun.artifact", "noun.state")
_NEVER_AGENTS = (
    "noun.substance",
    "noun.act",
    "noun.phenomenon",
    "noun.process",
    "noun.cognition",
    "noun.state",
)
_IMPERSONAL = ("verb.contact", "verb.stative", "verb.change", "verb.weather")
_NAMESAKES = 2  # with more, a surname means none of them: Smith, Taylor
_LONGEST_NAME = 5  # tokens before a company's ending


class Names:
    """The names of one text."""

    def __init__(self) -> None:
        self._strangers: set[str] = set()
        self._doubtful: list[tuple[int, str]] = []

    def settle(self, sentence: Sentence, offset: int) -> None:
        """Take the lemmas from a sentence's strangers. Its first token is token `offset` of the text."""
        cased = [at for at, form in enumerate(sentence.forms) if form.case not in (LOWER, SYMBOL)]
        if not cased or (cased == [0] and sentence.classes[0] == FUNCTION):
            return
        companies = {near for at in cased for near in _company_ending_at(sentence, at)}
        named = [at for at in cased if at not in companies and _looks_like_name(sentence, at)]
        strangers = set(companies)
        self._strangers.update(sentence.key(at) for at in companies if at - 1 not in companies)
        for _, pairs in groupby(enumerate(named), lambda pair: pair[1] - pair[0]):
            found, short_forms = _strangers(sentence, [at for _, at in pairs])
            strangers.update(found)
            self._strangers.update(map(sentence.key, short_forms))
        kept = set(named) - strangers
        for at in cased:
            if at in strangers:
                sentence.mark(at, NAME)
                continue
            if at in kept or sentence.classes[at] == NAME:
                _keep(sentence, at, is_name=at in kept)
            if _may_be_stranger(sentence, at):
                self._doubtful.append((offset + at, sentence.key(at)))

    def spread(self, tokens: list[Token]) -> None:
        """A stranger is one throughout the text, in its headline and at the start of a sentence too."""
        if doubtful := [(at, key) for at, key in self._doubtful if key in self._strangers]:
            ordinary = {token.text for token in tokens}
            for at, key in doubtful:
                if key not in ordinary:
                    tokens[at] = tokens[at]._replace(lemma="", pos="n")


def _opens(sentence: Sentence, at: int) -> bool:
    """Whether a word stands where any word may have a capital."""
    before = sentence.key(at - 1)
    if at == 0 or before in _OPENING_MARKS:
        return True
    if before.count(".") > 1 or before.rstrip(".") in english.COMPANY_ENDINGS:  # may end a sentence
        return before[-1] == "."
    return at < 4 and all(form.case == SYMBOL for form in sentence.forms[:at])


def _is_honorific(key: str) -> bool:
    return key.rstrip(".") in english.HONORIFICS


def _is_title(form: Form) -> bool:
    return _is_honorific(form.key) or form.key.rpartition("_")[2] in english.TITLES


def _looks_like_name(sentence: Sentence, at: int) -> bool:
    form, found, following = sentence.forms[at], sentence.classes[at], sentence.form(at + 1)
    if _is_honorific(sentence.key(at - 1)) and form.key not in english.FUNCTION_WORDS:
        return True
    if not form.key.isalpha() and any(form.lemmas) and _TECHNICAL.search(form.key):
        return False
    if found == FUNCTION and (NAME not in form.classes or form.key not in ("will", "may")):
        return False
    if _is_honorific(form.key) and following.case in (CAPITAL, UPPER, CASELESS):
        return True
    if form.case == CASELESS:
        return found == NAME
    if form.case == UPPER:  # else an ordinary word, stressed
        return not form.traits & COMMON or bool(form.traits & ACRONYM)
    if not _opens(sentence, at):
        return True
    if found == FUNCTION:
        return False
    if not form.traits & COMMON:
        return found == NAME or bool(form.traits)
    if following.case == CAPITAL:
        return found == NAME or (found == NOUN and bool(form.traits & FORENAME or _is_title(form)))
    return found in (NAME, NOUN) and _acts(sentence, at)


def _acts(sentence: Sentence, at: int) -> bool:
    """Whether a bare noun does what people and companies do: "Apple said", but not "Tape covered"."""
    form, doubted = sentence.forms[at], sentence.classes[at] == NAME
    noun, verb = form.readings[NOUN], sentence.form(at + 1).readings[VERB]
    if doubted and (not noun or form.traits & (FORENAME if noun.ending else MOSTLY_PROPER | FORENAME)):
        return True
    if not noun or noun.ending or noun.entry.kind in (*_NEVER_AGENTS, "noun.group", "noun.time"):
        return False
    if sentence.key(at + 1) == "'s":
        return doubted or noun.entry.kind in ("noun.food", "noun.artifact", "noun.plant")
    if (
        not verb
        or sentence.class_at(at + 1) != VERB
        or verb.ending == "ing"
        or form.key.endswith(("s", "ing"))
    ):
        return False
    if noun.entry.kind == "noun.person":
        return doubted or verb.ending == "ed"
    return verb.entry.kind not in _IMPERSONAL if doubted else verb.entry.lemma in english.SPEECH_VERBS


def _company_ending_at(sentence: Sentence, at: int) -> range:
    """Return the name that ends here in "Inc" or the like, or before a ticker."""
    last = sentence.forms[at]
    ending = last.key.rstrip(".") in english.COMPANY_ENDINGS and sentence.key(at + 1) != "-"
    if not ending and not (sentence.form(at + 1).case == SYMBOL and _TICKER.fullmatch(sentence.key(at + 1))):
        return range(0)
    first = at
    while first > max(at - _LONGEST_NAME, 0):
        form, found = sentence.forms[first - 1], sentence.classes[first - 1]
        links = form.key in ("&", "-") or (form.key == "'s" and form.case == CASELESS)
        links |= form.key == "," and first == at and ending
        if not links and (form.case in (LOWER, SYMBOL) or found == FUNCTION):
            break
        if form.case == CASELESS and found == VERB and first > 1 and first < at:
            break
        first -= 1
    return range(first, at + 1) if first < at or not ending else range(0)


def _strangers(sentence: Sentence, run: list[int]) -> tuple[list[int], list[int]]:
    """Return the strangers in a run of capitalised words, and those of them that may stand for it later."""
    forms = sentence.forms
    described = sentence.key(run[0] - 1) in english.DETERMINERS or sentence.key(run[0] - 1) == "'s"
    if len(run) > 1 and forms[run[-1]].key in english.COMPANY_WORDS and not described:
        return run, run[:1]
    if titles := [at for at in run[:-1] if _is_title(forms[at])]:  # "Treasury Secretary James Baker"
        honorifics = [
            at for at in titles if _is_honorific(forms[at].key) or forms[at].key in english.COURTESIES
        ]
        person = [at for at in run if at > titles[-1] and not _is_date(sentence, at)] or run[-1:]
        only = forms[person[0]]
        if len(person) == 1 and ("_" in only.key or (not honorifics and _is_famous(only))):
            return honorifics, []
        if not (len(person) == 1 and _is_title(only)):
            return honorifics + person, person[-1:]
        return honorifics, []
    if len(run) > 1:  # dates and nationalities stand beside a name and are no part of it
        run = [
            at for at in run if not (_is_date(sentence, at) or (at == run[0] and _is_nationality(forms[at])))
        ]
    if len(run) < 2:
        found = [at for at in run if not _is_meant(sentence, at, described)]
        return found, [at for at in found if forms[at].case != CASELESS and not _opens(sentence, at)]
    first, head = forms[run[0]], forms[run[-1]].readings[NOUN]
    if head and head.entry.traits & COMMON and head.entry.kind in _INSTITUTIONS and described:
        return [at for at in run[:-1] if not forms[at].traits & COMMON and not _is_known(forms[at])], []
    personal = not first.traits or first.traits & (FORENAME | PERSON)
    if personal and "_" not in first.key and not _is_nationality(first):
        return [at for at in run if "_" not in forms[at].key], [] if described else run[-1:]
    return [at for at in run if not ("_" in forms[at].key or _is_place_or_people(forms[at]))], []


def _is_meant(sentence: Sentence, at: int, described: bool) -> bool:
    """Whether the lexicon means a capitalised word that stands alone."""
    form, found = sentence.forms[at], sentence.classes[at]
    noun = form.readings[NOUN]
    if _is_known(form) or _is_nationality(form) or "_" in form.key or (noun and _is_title(form)):
        return not _is_honorific(form.key)
    if not form.traits & COMMON:
        return False
    if noun and (form.key in english.KIN or _is_label(sentence, at)):
        return True
    if _ABSTRACT.fullmatch(form.key) or (
        noun and noun.entry.kind == "noun.group" and not form.traits & PERSON
    ):
        return True
    if found == ADJECTIVE or (found == VERB and form.key.endswith("ing")):
        return not noun or form.key.endswith(("al", "ic", "ern", "ing"))
    return described and sentence.class_at(at + 1) != NOUN


def _is_label(sentence: Sentence, at: int) -> bool:
    """Whether a noun names what a number counts: "Theorem 3", "Table 2.1", "the 20th Century"."""
    noun, number = sentence.forms[at].readings[NOUN], sentence.key(at + 1)
    numbered = number.replace(".", "").isdigit() or bool(_ORDINAL.fullmatch(sentence.key(at - 1)))
    return numbered and noun is not None and noun.entry.kind in _NUMBERED


def _is_date(sentence: Sentence, at: int) -> bool:
    form = sentence.forms[at]
    if sentence.key(at + 1).isdigit() and form.key in english.MONTHS:
        return True
    name = form.readings[NAME]
    return name is not None and name.entry.kind == "noun.time" and not form.traits & (COMMON | FORENAME)


def _is_nationality(form: Form) -> bool:
    adjective, name = form.readings[ADJECTIVE], form.readings[NAME]
    if adjective:
        return bool(adjective.entry.traits & MOSTLY_PROPER)
    return name is not None and name.entry.kind in ("noun.location", "noun.group") and form.case == UPPER


def _is_place_or_people(form: Form) -> bool:
    name = form.readings[NAME]
    if _is_nationality(form):
        return True
    return name is not None and bool(name.entry.traits & MOSTLY_PROPER) and not name.entry.traits & PERSON


def _is_famous(form: Form) -> bool:
    return bool(form.traits & PERSON) and not form.traits & COMMON and _is_known(form)


def _is_known(form: Form) -> bool:
    """Whether a name alone is likely to be the lexicon's: Paris, Turkey, Darwin, but not John or Brown."""
    reading = form.readings[NAME]
    if reading is None:
        return False
    entry = reading.entry
    if reading.ending:  # "Republicans", but not "Bills"
        return entry.kind in ("noun.person", "noun.time") or not entry.traits & COMMON or form.case == UPPER
    if entry.traits & ACRONYM and form.case == CAPITAL and not entry.traits & MOSTLY_PROPER:
        return False
    if entry.traits & FORENAME:
        return entry.kind in ("noun.location", "noun.time")
    if entry.traits & PERSON and entry.senses > _NAMESAKES and entry.frequency <= entry.senses:
        return False
    if entry.traits & PERSON and form.traits & COMMON:
        return bool(entry.traits & MOSTLY_PROPER) and not any(form.readings[VERB:NAME])
    return True


def _keep(sentence: Sentence, at: int, *, is_name: bool) -> None:
    """Give a capitalised word that is no stranger its lemma."""
    form, found = sentence.forms[at], sentence.classes[at]
    if "_" in form.key:
        return
    if form.lemmas[ADJECTIVE] and _is_nationality(form):
        modifies = sentence.class_at(at + 1) in (NOUN, NAME, ADJECTIVE)
        sentence.choose(at, ADJECTIVE if modifies or found == ADJECTIVE else NOUN, ADJECTIVE)
    elif is_name and _is_known(form):
        sentence.choose(at, NAME)
    else:
        sentence.choose(at, NOUN if found == NAME else found, NOUN, ADJECTIVE, VERB, *form.classes)


def _may_be_stranger(sentence: Sentence, at: int) -> bool:
    form, found = sentence.forms[at], sentence.classes[at]
    if not sentence.lemmas[at] or sentence.key(at - 1) in english.DETERMINERS:
        return False
    return not (form.case == CASELESS and found == VERB and at > 0) and not (
        _is_place_or_people(form) and not form.traits & COMMON
    )
