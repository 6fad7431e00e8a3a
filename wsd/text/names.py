"""Which capitalised words the lexicon means, and which are names that only look like its words."""

from itertools import groupby

from wsd.document import Token
from wsd.text import english
from wsd.text.forms import CAPITAL, CASELESS, LOWER, SYMBOL, UPPER, Form
from wsd.text.network import ADJECTIVE, FUNCTION, NAME, NOUN, VERB
from wsd.text.sentence import Sentence
from wsd.text.vocabulary import ACRONYM, COMMON, FORENAME, MOSTLY_PROPER, PERSON, PROPER

_OPENING_MARKS = frozenset(['"', "'", "``", "`", "(", "[", ":", "--", "—", "*", "•", "#", "_", ")"])
_INSTITUTIONS = ("noun.group", "noun.communication", "noun.location")
_LONGEST_NAME = 4  # tokens, where capitals do not show its start


class Names:
    """The names of one text. A stranger is a name that the lexicon does not mean: Mr. Baker, Apple."""

    def __init__(self) -> None:
        self._strangers: set[str] = set()
        self._doubtful: list[tuple[int, str]] = []

    def settle(self, sentence: Sentence, offset: int) -> None:
        """Take the lemmas from a sentence's strangers. Its first token is token `offset` of the text."""
        cased = [at for at, form in enumerate(sentence.forms) if form.case not in (LOWER, SYMBOL)]
        named = {at for at in cased if _looks_like_name(sentence, at)}
        for at in cased:
            named.update(_company_before(sentence, at))
        for _, group in groupby(enumerate(sorted(named)), lambda pair: pair[1] - pair[0]):
            run = [at for _, at in group]
            strangers = _strangers(sentence, run[0], run[-1] + 1)
            for at in run:
                if at not in strangers:
                    _keep(sentence, at)
                    continue
                sentence.classes[at], sentence.lemmas[at] = NAME, ""
                if at in (strangers[0], strangers[-1]) and _tells(sentence, at, strangers):
                    self._strangers.add(sentence.key(at))
        for at in cased:
            if sentence.lemmas[at] and _may_be_stranger(sentence, at, at in named):
                self._doubtful.append((offset + at, sentence.key(at)))

    def spread(self, tokens: list[Token]) -> None:
        """A stranger is one throughout the text, in its headline and at the start of a sentence too."""
        doubtful = [(at, key) for at, key in self._doubtful if key in self._strangers]
        if doubtful:
            ordinary = {token.text for token in tokens}
            for at, key in doubtful:
                if key not in ordinary:
                    tokens[at] = tokens[at]._replace(lemma="", pos="n")


def _bare(form: Form) -> str:
    return form.key.rstrip(".")


def _name_traits(form: Form) -> int:
    reading = form.readings[NAME]
    return reading.entry.traits if reading else 0


def _opens(sentence: Sentence, at: int) -> bool:
    """Whether a word stands where any word may have a capital."""
    before = sentence.key(at - 1)
    if at == 0 or before in _OPENING_MARKS or (before[-1:] == "." and not _after_title(sentence, at)):
        return len(before) != 2 or not before[0].isalpha()  # but not after an initial
    return at < 4 and all(form.case == SYMBOL for form in sentence.forms[:at])


def _after_title(sentence: Sentence, at: int) -> bool:
    return sentence.key(at - 1).rstrip(".") in english.HONORIFICS


def _looks_like_name(sentence: Sentence, at: int) -> bool:
    form, found = sentence.forms[at], sentence.classes[at]
    if found == NAME and form.traits & COMMON and _opens(sentence, at) and form.case == CAPITAL:
        following = sentence.forms[at + 1] if at + 1 < len(sentence.forms) else None
        verb = following.readings[VERB] if following else None
        if (
            not (following and following.case == CAPITAL)
            and not (verb and verb.entry.kind == "verb.communication" and not form.key.endswith("s"))
            and not form.traits & PROPER
        ):
            _keep(sentence, at)
            return False
    if found == NAME or (_after_title(sentence, at) and NAME in form.classes):
        return True
    if form.case == CASELESS or (found == FUNCTION and NAME not in form.classes):
        return False
    if form.case == UPPER:  # an ordinary word, stressed
        return not form.traits & COMMON or bool(form.traits & ACRONYM)
    if not _opens(sentence, at):
        return found != FUNCTION or form.key in english.MODALS
    # The first word of "Bill Baker".
    following = sentence.forms[at + 1] if at + 1 < len(sentence.forms) else form
    return (
        bool(form.traits & FORENAME)
        and found != FUNCTION
        and following is not form
        and following.case == CAPITAL
    )


def _company_before(sentence: Sentence, at: int) -> range:
    """Return the tokens of a company's name that ends at `at`, or before a ticker that follows it."""
    ticker = (
        sentence.key(at + 1).startswith(("<", "&lt;", "(ny", "(nas")) and sentence.key(at + 1)[-1] in ">)"
    )
    if not ticker and _bare(sentence.forms[at]) not in english.COMPANY_ENDINGS:
        return range(0)
    first = at
    while first > max(at - _LONGEST_NAME, 0):
        form, found = sentence.forms[first - 1], sentence.classes[first - 1]
        linked = form.key in ("&", "-") or (form.key == "," and first == at and not ticker)
        if not linked and (form.case in (LOWER, SYMBOL) or found == FUNCTION):
            break
        if form.case == CASELESS and found == VERB and first > 2:
            break
        first -= 1
    return range(first, at + 1)


def _strangers(sentence: Sentence, first: int, stop: int) -> list[int]:
    """Return those tokens of a run of capitalised words that the lexicon does not mean."""
    forms = sentence.forms
    run = [at for at in range(first, stop) if forms[at].case != SYMBOL]
    if len(run) > 1 and any(_bare(forms[at]) in english.COMPANY_ENDINGS for at in run[1:]):
        return run
    titles = [at for at in run[:-1] if _is_title(forms[at])]
    if titles:  # "Treasury Secretary James Baker"
        person = [at for at in run if at > titles[-1]]
        known = len(person) == 1 and "_" in forms[person[0]].key
        famous = (
            len(person) == 1
            and _bare(forms[titles[-1]]) not in english.HONORIFICS
            and _is_known(forms[person[0]])
        )
        honorifics = [at for at in titles if _bare(forms[at]) in english.HONORIFICS]
        return [*honorifics, *([] if known or famous else person)]
    # Dates and nationalities stand beside a name and are no part of it.
    run = [at for at in run if not _stands_alone(sentence, at, at == first) or len(run) == 1]
    if not run:
        return []
    last = forms[run[-1]]
    described = sentence.key(first - 1) in english.DETERMINERS
    noun = last.readings[NOUN]
    if len(run) == 1:
        if _is_known(last) or sentence.classes[run[0]] == ADJECTIVE and last.traits & PROPER:
            return []
        modifies = sentence.class_at(stop) == NOUN
        institution = noun is not None and noun.entry.kind == "noun.group"
        ordinary = (described and (institution or not modifies)) or _is_title(last) or "_" in last.key
        return [] if ordinary and last.traits & COMMON else run
    if described and noun and noun.entry.kind in _INSTITUTIONS:  # "the Senate Finance Committee"
        return [at for at in run[:-1] if not forms[at].traits & COMMON and not _is_known(forms[at])]
    return [at for at in run if not ("_" in forms[at].key and _name_traits(forms[at]) & PROPER)]


def _is_title(form: Form) -> bool:
    return _bare(form) in english.HONORIFICS or form.key.rpartition("_")[2] in english.TITLES


def _stands_alone(sentence: Sentence, at: int, is_first: bool) -> bool:
    form = sentence.forms[at]
    name, adjective = form.readings[NAME], form.readings[ADJECTIVE]
    if name and name.entry.kind == "noun.time" and not form.traits & (COMMON | FORENAME):
        return True
    country = name is not None and name.entry.kind in ("noun.location", "noun.group") and form.case == UPPER
    return is_first and (country or (adjective is not None and not adjective.entry.traits & COMMON))


def _is_known(form: Form) -> bool:
    """Whether a name by itself is likely to be the one that the lexicon has: Paris, Darwin, but not John."""
    reading = form.readings[NAME]
    if reading is None or (reading.ending and reading.entry.traits & COMMON):
        return False
    traits = reading.entry.traits
    if form.case == CAPITAL and traits & ACRONYM and not traits & MOSTLY_PROPER:
        return False
    if traits & FORENAME and "_" not in form.key:
        return reading.entry.kind == "noun.location" or (reading.entry.frequency > 2 and not traits & COMMON)
    if traits & PERSON and form.traits & COMMON:
        return bool(traits & MOSTLY_PROPER) and not any(form.readings[VERB:NAME])
    return True


def _keep(sentence: Sentence, at: int) -> None:
    """Give a capitalised word that the lexicon means its lemma."""
    form, found = sentence.forms[at], sentence.classes[at]
    if form.case == SYMBOL or "_" in form.key:
        return
    proper_adjective = (
        found == ADJECTIVE
        and not _is_known(form)
        or found == ADJECTIVE
        and form.lemmas[ADJECTIVE]
        and not form.readings[ADJECTIVE].entry.traits & COMMON
    )
    order = (found,) if proper_adjective else (NAME,) if _is_known(form) else ()
    for choice in (*order, found if found != NAME else NOUN, NOUN, ADJECTIVE, VERB):
        if form.lemmas[choice]:
            sentence.classes[at], sentence.lemmas[at] = choice, form.lemmas[choice]
            return


def _tells(sentence: Sentence, at: int, strangers: list[int]) -> bool:
    """Whether a stranger is sure, and this word of it may later stand for the whole."""
    if len(strangers) == 1:
        return sentence.forms[at].case != CASELESS and not _opens(sentence, at)
    company = _bare(sentence.forms[strangers[-1]]) in english.COMPANY_ENDINGS
    return at == strangers[0] or not company


def _may_be_stranger(sentence: Sentence, at: int, named: bool) -> bool:
    form = sentence.forms[at]
    if sentence.key(at - 1) in english.DETERMINERS or (
        form.case == CASELESS and sentence.classes[at] == VERB
    ):
        return False
    name = form.readings[NAME]
    return not (name and name.entry.kind in ("noun.location", "noun.time") and not form.traits & COMMON) and (
        not form.readings[ADJECTIVE] or bool(form.traits & COMMON)
    )
