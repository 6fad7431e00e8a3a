"""The word classes that corpora teach the text analyser. A label is the set of classes that may be right."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.text_corpora import Word
from wsd.lexicon import normal_lemma, split_list
from wsd.text import Analyser, english
from wsd.text.network import CLASSES

F, N, V, A, R, NAME = (1 << number for number in CLASSES)
UNKNOWN = 0
_OF_POS = {"n": N, "v": V, "a": A, "r": R}


class Labelled(NamedTuple):
    text: str
    labels: list[int]  # for each character


def labelled(words: list[Word], all_words: bool, *, masc: bool = False) -> Labelled:
    """Label a sentence. Unless `all_words` have senses, tags are by Penn's rules and prove less."""
    labels: list[int] = []
    for word in words:
        parts = word.text.split(" ")
        found = _collocation(word, parts) if len(parts) > 1 else [_single(word, all_words, masc)]
        for part, label in zip(parts, found, strict=True):
            labels += [UNKNOWN if "-" in part and label != NAME else label] * (len(part) + 1)
    return Labelled(" ".join(word.text for word in words), labels)


def _single(word: Word, all_words: bool, masc: bool) -> int:
    key, tag = word.text.lower(), word.tag
    if word.keys:
        return _OF_POS[word.pos]
    if tag.startswith("NNP"):
        return NAME | N | A if masc else NAME
    if key in english.AUXILIARIES:
        return UNKNOWN if masc and tag != "POS" else F
    if tag in ("CD", "FW", "UH", "LS", "SYM"):
        return UNKNOWN
    if tag in ("VBG", "VBN"):
        return V | A if masc or all_words else A | N | V
    if word.pos == "a":
        return A | F | (0 if all_words else N) | (V if masc and key.endswith(("ed", "ing")) else 0)
    if word.pos == "n":
        return N | F | NAME
    if word.pos == "r" or tag == "RP":
        return R | F
    if word.pos == "v":
        return V
    return F if all_words or tag in ("MD", "IN", "EX", "PRP") else F | A | R


def _collocation(word: Word, parts: list[str]) -> list[int]:
    inside = [F if part.lower() in english.FUNCTION_WORDS else UNKNOWN for part in parts]
    if word.tag.startswith("NNP") and not word.keys:
        return [label or NAME for label in inside]
    if word.pos == "v" and word.keys:
        return [V, *inside[1:]]
    if word.pos == "n":
        return [label or N | A | NAME for label in inside[:-1]] + [inside[-1] or N | NAME]
    return inside


def wordnet_sentences(analyser: Analyser, rng: random.Random) -> Iterator[Labelled]:
    """Yield WordNet's examples, in which one word's class is known, and some definitions, by their first."""
    lexicon = analyser.vocabulary.lexicon
    columns = lexicon.synset_lemmas, lexicon.synset_examples, lexicon.synset_definition
    for pos, lemmas, examples, definition in zip(
        lexicon.synset_pos.tobytes().decode(), *columns, strict=True
    ):
        own, label = {normal_lemma(lemma) for lemma in split_list(lemmas)}, _OF_POS[pos]
        for example in split_list(examples):
            labels = [UNKNOWN] * len(example)
            for sentence in analyser.sentences(example):
                for form, start in zip(sentence.forms, sentence.starts, strict=True):
                    if form.lemmas[label.bit_length() - 1] in own:
                        labels[start] = label | (NAME if pos == "n" else 0)
            if any(labels):
                yield Labelled(example, labels)
        first = definition.partition(" ")[0]
        if first.isalpha() and not first.endswith("ly") and rng.random() < {"v": 0.5, "n": 0.05}.get(pos, 0):
            yield Labelled(definition, [V if pos == "v" else N | A | F] + [UNKNOWN] * len(definition))
