"""From text to tokens."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count, islice, repeat

from wsd.columns import Arrays
from wsd.document import Token
from wsd.lexicon import Lexicon
from wsd.text import english
from wsd.text.collocations import Collocations
from wsd.text.forms import CAPITAL, LOWER, SYMBOL, UPPER, Form, Memo, features, make_form
from wsd.text.grammar import apply_grammar, is_notable
from wsd.text.names import Names
from wsd.text.network import POS, Model, default_model
from wsd.text.segments import split_sentences, split_tokens
from wsd.text.sentence import Sentence
from wsd.text.spelling import PlainText
from wsd.text.vocabulary import COMMON, Vocabulary

_SMALL_WORDS = english.FUNCTION_WORDS | english.PARTICLES | {"'s", "is"}
_EMOJI = re.compile(r"[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
_BATCH = 64  # sentences go through each step together, which keeps its code and data in the CPU's cache
_DEFAULTS = [repeat(Token._field_defaults[name]) for name in Token._fields[6:]]


class Analyser:
    """Analyses English text against one lexicon. Threads may share one.

    `arrays` holds what `wsd.loader.text_model.text_arrays` made of the lexicon, as every store does.
    """

    def __init__(self, lexicon: Lexicon, arrays: Arrays, model: Model | None = None) -> None:
        self._model = model or default_model()
        self.vocabulary = Vocabulary(lexicon, arrays)
        self.collocations = Collocations(self.vocabulary, self._model.joins)
        self._forms = Memo(partial(self._form, False))
        self._caseless = Memo(partial(self._form, True), 20_000)

    def analyse(self, text: str) -> list[Token]:
        """Return all the tokens of a text in order, with a collocation as one."""
        plain = PlainText(text)
        words, starts, ends = split_tokens(plain.text, self._is_word)
        names = Names()
        tokens: list[Token] = []
        bounds = split_sentences(plain.text, words, starts)
        starts, ends = plain.locate(starts, ends)
        numbers = count()
        while batch := list(islice(bounds, _BATCH)):
            sentences = self._classified(batch, words, starts, ends)
            for sentence in sentences:
                self.collocations.join(sentence)
            offset = len(tokens)
            for sentence in sentences:
                names.settle(sentence, offset)
                offset += len(sentence.forms)
            for sentence in sentences:
                tokens += _tokens(text, sentence, next(numbers))
        names.spread(tokens)
        return tokens

    def sentences(self, text: str) -> list[Sentence]:
        """Return the sentences of a plain text, classified but with nothing joined, for training."""
        words, starts, ends = split_tokens(text, self._is_word)
        return self._classified(list(split_sentences(text, words, starts)), words, starts, ends)

    def _classified(
        self, bounds: list[tuple[int, int]], words: list[str], starts: list[int], ends: list[int]
    ) -> list[Sentence]:
        """Classify sentences as if they had no emoji."""
        run = "".join(words[bounds[0][0] : bounds[-1][1]]) if bounds else ""
        if run.isascii() or not _EMOJI.search(run):
            return self._scored(bounds, words, starts, ends)
        sentences = []
        for first, stop in bounds:
            kept = [at for at in range(first, stop) if not _EMOJI.match(words[at])] or [first]
            [sentence] = self._scored(
                [(0, len(kept))],
                [words[at] for at in kept],
                [starts[at] for at in kept],
                [ends[at] for at in kept],
            )
            for at in sorted(set(range(first, stop)).difference(kept)):
                sentence.insert(at - first, self._forms[words[at]], starts[at], ends[at])
            sentences.append(sentence)
        return sentences

    def _scored(
        self, bounds: list[tuple[int, int]], words: list[str], starts: list[int], ends: list[int]
    ) -> list[Sentence]:
        spelt = [self._forms_of(words[first:stop]) for first, stop in bounds]
        scored = [self._model.scores([form.code for form in forms]) for forms in spelt]
        sentences = []
        for (first, stop), forms, scores in zip(bounds, spelt, scored, strict=True):
            classes = scores.argmax(1).tolist()
            lemmas = [form.lemmas[found] for form, found in zip(forms, classes, strict=True)]
            sentences.append(Sentence(forms, classes, lemmas, starts[first:stop], ends[first:stop]))
            apply_grammar(sentences[-1], scores)
        return sentences

    def _forms_of(self, words: list[str]) -> list[Form]:
        forms = list(map(self._forms.__getitem__, words))
        if not "".join(words[1:]).islower():
            for at in _headline(forms):
                if words[at] != "US" or (at and words[at - 1] != "THE"):  # else it is no pronoun
                    forms[at] = self._caseless[words[at]]
        if "n't" in words or "N'T" in words:
            for at in range(1, len(forms)):
                if forms[at].key == "n't" and (modal := english.NEGATED.get(forms[at - 1].key)):
                    forms[at - 1] = self._forms[modal]
        return forms

    def _form(self, caseless: bool, word: str) -> Form:
        form = make_form(self.vocabulary, word, caseless=caseless)
        form.code = self._model.encode(features(form, self.vocabulary.has_counts), form.classes)
        form.notable = is_notable(form)
        return form

    def _is_word(self, spelling: str) -> bool:
        return any(self._forms[spelling].lemmas)


def _tokens(text: str, sentence: Sentence, number: int) -> Iterator[Token]:
    texts = [text[start:end] for start, end in zip(sentence.starts, sentence.ends, strict=True)]
    parts = [POS[found] for found in sentence.classes]
    columns = texts, sentence.lemmas, parts, sentence.starts, sentence.ends, repeat(number)
    return map(tuple.__new__, repeat(Token), zip(*columns, *_DEFAULTS, strict=False))  # faster than Token()


def _headline(forms: list[Form]) -> list[int]:
    """Return the places of the words whose capitals say nothing of names."""
    upper = [at for at, form in enumerate(forms) if form.case == UPPER]
    if not any(form.case == LOWER and form.key not in _SMALL_WORDS for form in forms):
        cased = [at for at, form in enumerate(forms) if form.case in (CAPITAL, UPPER)]
        shouted = len(upper) > 1 and all(len(forms[at].key) < 3 for at in cased if forms[at].case == CAPITAL)
        ordinary = sum(bool(forms[at].traits & COMMON) for at in cased)
        if shouted or (ordinary >= 3 and forms[-1].key != "."):
            return [at for at, form in enumerate(forms) if form.case != SYMBOL]
    run = set(upper)
    return [at for at in upper if any({at + i, at + i + 1, at + i + 2} <= run for i in (-2, -1, 0))]
