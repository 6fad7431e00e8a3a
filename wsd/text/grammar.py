"""What grammar settles, whatever the network says."""

from wsd.columns import Array
from wsd.text import english
from wsd.text.forms import CASELESS, LOWER, Form
from wsd.text.network import ADJECTIVE, ADVERB, FUNCTION, NAME, NOUN, VERB
from wsd.text.sentence import Sentence

_DO = ("do", "does", "did")
_BEFORE_INFINITIVE = english.MODALS | {"to", *_DO}
_BEFORE_PRONOUN = english.AUXILIARIES | {"of", "than", "with", "not", "and", "like", "for", "on", "in"}
_BEFORE_MODAL = english.SUBJECTS | {"and", "or", "but", "which", ","}
_HELPERS = english.AUXILIARIES | english.MODALS
_FRAMES: dict[
    str, list[tuple[int, list[str]]]
] = {}  # the connectives around each content word, and its place
for _phrase in english.CONNECTIVES:
    _parts = _phrase.lower().split("_")
    for _at, _part in enumerate(_phrase.split("_")):
        if _part.isupper():
            _FRAMES.setdefault(_parts[_at], []).append((_at, _parts))
_NOTABLE = _HELPERS | _FRAMES.keys() | english.PREPOSITIONS | english.QUANTIFIERS | english.TABLE_HEADINGS
_HAVE = ("have", "has", "had", "having", "'ve")
_BE = english.AUXILIARIES - {*_DO, *_HAVE}
_SEMI_AUXILIARIES = ("used", "going", "got", "have", "has", "had", "having")  # before "to"
_NOTABLE |= {"-", "mine", "and", "or", "please", "olds", "home", *_SEMI_AUXILIARIES} | english.LARGE_NUMBERS
_OBJECT_STARTS = english.ARTICLES | english.POSSESSIVES | {"him", "them", "it", "us", "me"}
_LONGEST_QUERY = 8
_VERB_BONUS = 3.0  # log odds, where the grammar calls for a verb


def is_notable(form: Form) -> bool:
    """Whether any rule looks at a form."""
    return form.key in _NOTABLE or bool(form.base_verb)


def apply_grammar(sentence: Sentence, scores: Array) -> None:
    if len(sentence.forms) <= _LONGEST_QUERY and all(map(_is_keyword, sentence.forms)):
        _prefer_nouns(sentence)
    elif VERB not in sentence.classes:
        _find_verb(sentence, scores)
    _find_imperative(sentence)
    for at in [at for at, form in enumerate(sentence.forms) if form.notable]:
        form, found = sentence.forms[at], sentence.classes[at]
        key = form.key
        if key == "-":
            if sentence.key(at - 1) in english.PREFIXES:
                sentence.mark(at - 1, FUNCTION)
        elif key in english.TABLE_HEADINGS:
            if sentence.key(at + 1)[:1].isdigit():
                sentence.mark(at, NOUN)
        elif key == "please":
            _settle_please(sentence, at)
        elif key == "olds":  # "five-year-olds" are no past times
            if sentence.key(at - 1 - (sentence.key(at - 1) == "-")).rpartition("-")[2] in english.AGE_UNITS:
                sentence.mark(at, NOUN)
        elif key == "home":
            if found == NOUN and _is_destination(sentence, at):
                sentence.choose(at, ADVERB)
        elif key == "about" and _is_amount(sentence, at + 1):
            if sentence.key(at - 1) in english.FUNCTION_WORDS or sentence.key(at - 1) in _BE:
                sentence.choose(at, ADVERB)
        elif key in english.LARGE_NUMBERS:
            if sentence.key(at - 1)[:1].isdigit():
                sentence.choose(at, NOUN)
        elif key in _SEMI_AUXILIARIES and _is_semi_auxiliary(sentence, at):
            sentence.mark(at, FUNCTION)
            sentence.choose(at + 2, VERB if sentence.class_at(at + 2) == NOUN else sentence.classes[at + 2])
        elif key in english.AUXILIARIES and (verb := _unknown_participle(sentence, at)):
            sentence.mark(at, FUNCTION)
            sentence.mark(verb, VERB)
        elif key in ("and", "or"):  # "stores grain and ships the flour"
            takes_object = sentence.key(at + 2) in _OBJECT_STARTS and sentence.class_at(at + 1) == NOUN
            if takes_object and scores[at + 1, NOUN] - scores[at + 1, VERB] < _VERB_BONUS:
                sentence.choose(at + 1, VERB)
        elif key == "'s" and sentence.class_at(at - 1) == VERB and sentence.key(at - 1) != "let":
            sentence.choose(at - 1, NOUN, NAME)
            sentence.mark(at, FUNCTION)
        elif found == FUNCTION:
            if key in english.MODALS and sentence.key(at - 1) in english.ARTICLES:
                sentence.choose(at, NOUN)
            elif key in english.AUXILIARIES and _is_main_verb(sentence, at):
                sentence.choose(at, VERB)
        elif _is_function_word(sentence, at):
            sentence.mark(at, FUNCTION)
        elif form.base_verb and found == VERB and _is_base_form(sentence, at):
            sentence.lemmas[at] = form.base_verb


def _is_keyword(form: Form) -> bool:
    return form.case == LOWER and FUNCTION not in form.classes


def _prefer_nouns(sentence: Sentence) -> None:
    """In a list of keywords, "crane construction site", a word is a noun unless that is rare for it."""
    for at, form in enumerate(sentence.forms):
        noun, chosen = form.readings[NOUN], form.readings[sentence.classes[at]]
        if not noun or not chosen or chosen.ending not in ("", "s"):
            continue
        if noun.entry.weight * (3 if chosen.entry.pos == "v" else 1) > chosen.entry.weight:
            sentence.choose(at, NOUN)


def _find_verb(sentence: Sentence, scores: Array) -> None:
    """Mend "Money talks." and "BANK CUTS RATES"."""
    forms = sentence.forms
    whole = forms[-1].key == "." or (forms[0].case == CASELESS and len(forms) > 2)
    if not whole or len(forms) < 3 or any(form.key in _HELPERS for form in forms):
        return
    odds = (scores[:, VERB] - scores.max(1)).tolist()
    places = [at for at in range(1, len(forms)) if _agree(sentence, at) and odds[at] > -_VERB_BONUS]
    if places:
        sentence.choose(max(places, key=odds.__getitem__), VERB)


def _is_bare_verb(form: Form) -> bool:
    verb = form.readings[VERB]
    return verb is not None and not verb.ending


def _find_imperative(sentence: Sentence) -> None:
    """Mend "Click the button.": a noun that opens a sentence has no object."""
    at = 0 if sentence.key(0)[:1].isalpha() else 1
    if sentence.class_at(at) in (NOUN, NAME) and sentence.key(at + 1) in _OBJECT_STARTS:
        form = sentence.forms[at]
        if _is_bare_verb(form) and form.key not in _HELPERS:
            sentence.choose(at, VERB)


def _settle_please(sentence: Sentence, at: int) -> None:
    """It is the adverb before a request and at the edge of a clause, but not in "hard to please"."""
    before = sentence.key(_past_adverbs(sentence, at, -1))
    opens = not sentence.key(at - 1)[:1].isalpha()
    if not opens and before in _BEFORE_INFINITIVE:
        return
    requests = _is_bare_verb(sentence.form(at + 1)) and (
        opens or before in ("you", "and", "so") or sentence.class_at(at + 1) == VERB
    )
    closes = not sentence.key(at + 1)[:1].isalpha() and before not in english.SUBJECTS
    if requests or opens or closes:
        sentence.choose(at, ADVERB)
    if requests and sentence.classes[at + 1] != FUNCTION:
        sentence.choose(at + 1, VERB)


def _is_amount(sentence: Sentence, at: int) -> bool:
    return sentence.key(at)[:1].isdigit() or sentence.key(at) in ("$", "£", "€")


def _is_destination(sentence: Sentence, at: int) -> bool:
    """Whether a bare noun tells where to: "got home", "took him home"."""
    verb = at - 1 - (sentence.key(at - 1) in english.OBJECTS - {"her"})
    moves = sentence.class_at(verb) == VERB and sentence.lemmas[verb] in english.HOMEWARD_VERBS
    return moves and sentence.class_at(at + 1) != NOUN


def _is_semi_auxiliary(sentence: Sentence, at: int) -> bool:
    """Whether a verb only helps an infinitive: "used to live", "is going to rain", "have to go"."""
    if sentence.key(at + 1) != "to":
        return False
    key, back = sentence.key(at), _past_adverbs(sentence, at, -1)
    before, verb = sentence.key(back), sentence.form(at + 2).readings[VERB]
    if not verb or verb.ending:
        return False
    if sentence.classes[at + 2] == NOUN and key not in _HAVE:  # "going to school"
        return sentence.key(back - 1) == "it" and verb.entry.kind == "verb.weather"
    if key == "used":  # not "is used to cut" or "a tool used to cut"
        if sentence.class_at(back) == NOUN and (noun := sentence.forms[back].readings[NOUN]):
            alone = sentence.classes.count(VERB) == 2 and sentence.forms[-1].key == "."
            if alone or noun.entry.kind == "noun.person" or noun.entry.lemma == "people":
                return not any(form.key in _HELPERS for form in sentence.forms[:at])
        named = sentence.class_at(back) == NAME
        return named or before in english.SUBJECTS or before == "there" or verb.entry.lemma == "be"
    if key == "going":
        return not _BE.isdisjoint(map(sentence.key, range(at - 3, at)))
    return key != "got" or before in (*_HAVE, "'s")


def _unknown_participle(sentence: Sentence, at: int) -> int:
    """Return the place of a participle that the lexicon lacks, after "be" or "have", or 0: "is vaping"."""
    after = _past_adverbs(sentence, at, 1)
    form, key = sentence.form(after), sentence.key(at)
    if form.case != LOWER or any(form.lemmas) or ADJECTIVE not in form.classes or key in _DO:
        return 0
    if key == "'s" and sentence.key(at - 1) not in english.SUBJECTS:
        return 0
    return after if form.key.endswith("ed" if key in _HAVE else "ing") else 0


def _agree(sentence: Sentence, at: int) -> bool:
    """Whether a token, as a verb, agrees in number with a noun before it."""
    subject, verb = sentence.forms[at - 1], sentence.forms[at].readings[VERB]
    if not verb or sentence.classes[at - 1] not in (NOUN, NAME):
        return False
    noun = subject.readings[NOUN]
    if noun and noun.entry.lemma in ("police", "people"):
        return verb.ending in ("", "ed")
    plural = (noun and noun.ending) or (subject.key[-1] == "s" and subject.key[-2:] not in ("ss", "us"))
    return verb.ending in ("" if plural else "s", "ed")


def _is_function_word(sentence: Sentence, at: int) -> bool:
    key = sentence.forms[at].key
    found, before, following = sentence.classes[at], sentence.key(at - 1), sentence.key(at + 1)
    if key in english.MODALS and found == NOUN and (at == 0 or before in _BEFORE_MODAL):
        return sentence.forms[at].case == LOWER or following in english.SUBJECTS
    if key in _HELPERS:
        return _helps(sentence, at)
    if key == "mine":
        return before in _BEFORE_PRONOUN and sentence.class_at(at + 1) != NOUN
    if key in english.PREPOSITIONS:
        return found in (ADJECTIVE, ADVERB) and following in _OBJECT_STARTS
    if key in english.QUANTIFIERS and (following == "of" or following in english.MODALS or before == "no"):
        return True  # a pronoun
    return key in _FRAMES and _connects(sentence, at)


def _past_adverbs(sentence: Sentence, at: int, step: int) -> int:
    for near in range(at + step, at + 4 * step, step):
        if sentence.class_at(near) != ADVERB and sentence.key(near) not in ("n't", "not"):
            break
    return near


def _is_base_form(sentence: Sentence, at: int) -> bool:
    """Whether a verb is itself, and not another's past tense: "to found", "hens lay eggs"."""
    usual = sentence.forms[at].readings[VERB]
    has_object = (
        sentence.class_at(at + 1) == NOUN or sentence.key(at + 1) in english.DETERMINERS | english.OBJECTS
    )
    if usual and has_object and usual.entry.kind == "verb.stative":
        return True
    return sentence.key(_past_adverbs(sentence, at, -1)) in _BEFORE_INFINITIVE


def opens_connective(sentence: Sentence, at: int) -> bool:
    """Whether a word belongs to a connective that goes on after it: "as well as"."""
    return sentence.key(at) in _FRAMES and sentence.key(at + 1) == "as" and _connects(sentence, at)


def _connects(sentence: Sentence, at: int) -> bool:
    return any(
        all(sentence.key(near) == part for near, part in enumerate(parts, at - place))
        for place, parts in _FRAMES[sentence.key(at)]
    )


def _is_main_verb(sentence: Sentence, at: int) -> bool:
    """Whether a form of "be" or "have" surely helps no other verb: "she's a doctor"."""
    key, before = sentence.key(at), sentence.key(at - 1)
    if key in _DO or (
        key == "'s" and before not in english.SUBJECTS and before not in ("that", "there", "here")
    ):
        return False
    after = _past_adverbs(sentence, at, 1)
    if sentence.key(after) in english.DETERMINERS or sentence.class_at(after) in (ADJECTIVE, NOUN, NAME):
        return not (_opens_question(sentence, at) and VERB in sentence.classes[after : after + 6])
    return False


def _opens_question(sentence: Sentence, at: int) -> bool:
    before = sentence.key(at - 1)
    return (not before[:1].isalpha() or before in english.QUESTION_WORDS) and sentence.key(at) != "'s"


def _has_participle(sentence: Sentence, at: int) -> bool:
    for near in range(at + 1, min(at + 6, len(sentence.forms))):
        if sentence.key(near) in ("to", "who", "that", "which"):
            break
        if sentence.key(near) == "been" or _is_participle(sentence, near):
            return True
    return False


def _is_participle(sentence: Sentence, at: int) -> bool:
    reading = sentence.forms[at].readings[VERB] if sentence.class_at(at) == VERB else None
    return reading is not None and reading.ending in ("ed", "ing")


def _helps(sentence: Sentence, at: int) -> bool:
    """Whether a form of "be", "have" or "do", or a modal, is surely an auxiliary."""
    key, following = sentence.key(at), sentence.key(at + 1)
    if (
        sentence.key(len(sentence.forms) - 1) == "?"
        and key in english.AUXILIARIES
        and _opens_question(sentence, at)
    ):
        return key in _DO or _has_participle(sentence, at)
    inverted = following in english.SUBJECTS and (following not in ("it", "you") or at == 0)
    between = sentence.class_at(at - 1) in (NOUN, NAME) and sentence.class_at(at + 1) == VERB
    if key in english.MODALS and between:
        return sentence.lemmas[at + 1] == following
    if key in english.MODALS or key in _DO:
        asks = inverted and sentence.class_at(_past_adverbs(sentence, at + 1, 1)) == VERB
        stressed = key in _DO and sentence.class_at(at + 1) == VERB and sentence.lemmas[at + 1] == following
        return asks or stressed or following in ("n't", "not")
    after = _past_adverbs(sentence, at + inverted, 1)
    if sentence.key(after) in ("been", "being"):
        return True
    return sentence.classes[at] == VERB and _is_participle(sentence, after)
