"""Labelled English for training and scoring the text analyser."""

import re
import xml.etree.ElementTree as ET
from collections import Counter
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsd.columns import Array, Arrays
from wsd.document import wordnet_pos
from wsd.lexicon import Lexicon

FOLDS = 5
HELD_OUT = 10  # one SemCor document in ten is never trained on

_ELEMENT = re.compile(r"<(wf|punc)([^>]*)>([^<]*)<|</s>")
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_KEY_POS = dict(zip("12345", "nvara", strict=True))


class Word(NamedTuple):
    """A word of a corpus, with spaces inside a collocation."""

    text: str
    tag: str = ""  # Penn's
    keys: tuple[str, ...] = ()  # the gold senses, of a target

    @property
    def lemma(self) -> str:
        return self.keys[0].partition("%")[0] if self.keys else ""

    @property
    def pos(self) -> str:
        return _KEY_POS[self.keys[0].partition("%")[2][0]] if self.keys else wordnet_pos(self.tag)


Text = list[list[Word]]


def spell(words: Iterable[Word]) -> tuple[str, list[int]]:
    """Return the words joined by spaces, and for each character the number of its word."""
    texts = [word.text for word in words]
    return " ".join(texts), [number for number, text in enumerate(texts) for _ in range(len(text) + 1)]


def semcor(nltk_data: Path, lexicon: Lexicon, parts: str = "12v") -> Iterator[tuple[int, bool, Text]]:
    """Yield each document's number, whether all its words (not just verbs) have senses, and its text."""
    for part in parts:
        files = sorted((nltk_data / f"corpora/semcor/brown{part}/tagfiles").glob("*.xml"))
        for number, path in enumerate(files):
            text: Text = [[]]
            for match in _ELEMENT.finditer(path.read_text(encoding="utf-8")):
                if match[1]:
                    text[-1].append(_semcor_word(match[3], dict(_ATTRIBUTE.findall(match[2])), lexicon))
                else:
                    text.append([])
            yield number, part != "v", text[:-1]


def _semcor_word(text: str, marks: dict[str, str], lexicon: Lexicon) -> Word:
    text = unescape(text).replace("_", " ")
    if "pn" in marks:
        return Word(text, "NNP")
    keys = [f"{marks.get('lemma')}%{sense}" for sense in marks.get("lexsn", "").split(";") if sense]
    return Word(text, marks.get("pos", ""), tuple(key for key in keys if lexicon.sense_key.find(key) >= 0))


def masc(nltk_data: Path) -> Iterator[list[Word]]:
    """Yield the written sentences of the Manually Annotated Sub-Corpus."""
    for path in sorted((nltk_data / "corpora/masc_tagged/written").glob("*.txt")):
        for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
            words = [Word(*item.rsplit("_", 1)) for item in line.split() if "_" in item[1:]]
            if len(words) > 2 and line.isascii():
                yield words


def unified(folder: Path) -> list[Text]:
    """Return the documents of a data set of the unified evaluation framework."""
    lines = next(folder.glob("*.gold.key.txt")).read_text(encoding="utf-8").splitlines()
    gold = {name: tuple(keys) for name, *keys in map(str.split, lines)}
    return [
        [[Word((w.text or "").replace("_", " "), "", gold.get(w.get("id", ""), ())) for w in s] for s in text]
        for text in ET.parse(next(folder.glob("*.data.xml"))).getroot()
    ]


def without_counts_of(texts: Iterable[Text], lexicon: Lexicon, arrays: Arrays) -> dict[str, Array]:
    """Return the text arrays as if these documents had not been counted. WordNet's counts are SemCor's."""
    seen = Counter((w.lemma, w.pos) for text in texts for words in text for w in words if w.keys)
    counts = arrays["text.count"].copy()
    for word, count in seen.items():
        counts[lexicon.word(*word)] -= count
    return {**arrays, "text.count": np.maximum(counts, 0)}
