"""From text to tokens."""

import re
from functools import lru_cache

from wsd.columns import Arrays
from wsd.document import Token
from wsd.lexicon import Lexicon

_TOKEN = re.compile(r"n't\b|'\w+|\w+?(?=n't\b)|\w+|\S")
_FUNCTION = frozenset(
    "a an the of in on at to for by with from as and or but if that this these those it its he she they we "
    "i you me him her us them his their our my your who which what is are was were be been being am has "
    "will would can could may might must shall should do does did not no so than there into about".split()
)
_ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}


class Analyser:
    """Analyses English text against one lexicon."""

    def __init__(self, lexicon: Lexicon, arrays: Arrays) -> None:
        self._lexicon = lexicon
        self._read = lru_cache(100_000)(self._commonest)

    def _commonest(self, form: str) -> tuple[str, str]:
        lexicon, best, most = self._lexicon, ("", "n" if form.isalpha() else ""), -1
        if form in _FUNCTION:
            return "", ""
        readings = [(form, pos) for pos in _ENDINGS] + lexicon.irregular(form)
        for pos, endings in _ENDINGS.items():
            readings += [(form[: -len(old)] + new, pos) for old, new in endings if form.endswith(old)]
        for lemma, pos in readings:
            if (word := lexicon.word(lemma, pos)) >= 0:
                count = sum(int(lexicon.sense_count[sense]) + 1 for sense in lexicon.senses(word))
                if count > most:
                    best, most = (lemma, pos), count
        return best

    def analyse(self, text: str) -> list[Token]:
        """Return all the tokens of a text, in order."""
        tokens: list[Token] = []
        sentence = 0
        for match in _TOKEN.finditer(text):
            word = match[0]
            lemma, pos = self._read(word.lower())
            if pos and tokens and tokens[-1].pos:
                last = tokens[-1]
                joined = self._read(f"{last.text}_{word}".lower())
                if joined[0]:
                    span = text[last.start : match.end()]
                    tokens[-1] = Token(span, *joined, last.start, match.end(), sentence)
                    continue
            tokens.append(Token(word, lemma, pos, match.start(), match.end(), sentence))
            sentence += word in ".?!"
        return tokens
