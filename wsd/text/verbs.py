"""What grammar settles about verbs, whatever the network says."""

from wsd.text import english
from wsd.text.network import ADVERB, FUNCTION, VERB
from wsd.text.sentence import Sentence

_BEFORE_INFINITIVE = english.MODALS | {"to", "do", "does", "did"}
_HELPERS = english.AUXILIARIES | english.MODALS


def settle_verbs(sentence: Sentence) -> None:
    """Tell auxiliaries from main verbs, and "to found" from "was found"."""
    for at in [at for at, form in enumerate(sentence.forms) if form.key in _HELPERS or form.base_verb]:
        form = sentence.forms[at]
        if form.key in _HELPERS and _helps(sentence, at):
            sentence.classes[at], sentence.lemmas[at] = FUNCTION, ""
        elif form.base_verb and sentence.classes[at] == VERB:
            if sentence.key(_skip_adverbs(sentence, at, -1)) in _BEFORE_INFINITIVE:
                sentence.lemmas[at] = form.base_verb


def _skip_adverbs(sentence: Sentence, at: int, step: int) -> int:
    for near in range(at + step, at + 4 * step, step):
        if sentence.class_at(near) != ADVERB and sentence.key(near) not in ("n't", "not"):
            break
    return near


def _helps(sentence: Sentence, at: int) -> bool:
    """Whether a form of "be", "have" or "do", or a modal, is surely an auxiliary."""
    key, following = sentence.key(at), sentence.key(at + 1)
    if key in english.MODALS or key in ("do", "does", "did"):
        return following in ("n't", "not")
    after = _skip_adverbs(sentence, at, 1)
    if sentence.key(after) in ("been", "being"):
        return True
    reading = sentence.forms[after].readings[VERB] if sentence.class_at(after) == VERB else None
    return sentence.classes[at] == VERB and reading is not None and reading.ending in ("ed", "ing")
