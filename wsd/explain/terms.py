"""From a word, a sense or a text, as people type them, to the seed of a walk."""

import re
import unicodedata
from difflib import get_close_matches
from typing import TYPE_CHECKING

import numpy as np

from wsd.errors import InputError
from wsd.graph import Graph
from wsd.lexicon import Lexicon, Sense, normal_lemma, split_list
from wsd.pagerank import Seed
from wsd.passage import unit_senses
from wsd.seeds import context_seed, sense_weights
from wsd.tokens import Completer, Text

if TYPE_CHECKING:
    from wsd.tagger import Tagger

Term = Text | Sense

_WITH_POS = re.compile(r"(.+)[.#]([nvar])")
_ID = re.compile(r"\S+%\d:\S*|\S+\.[nvasr]\.\d+|\S*\d{8}-?[nvasr]")


def term_seed(tagger: "Tagger", graph: Graph, term: Term, *, uninformed: bool) -> Seed:
    """Return a seed whose weights add up to 1."""
    lexicon = tagger.lexicon
    if isinstance(term, Sense):
        term = term.key
    if isinstance(term, str):
        if words := _words(tagger.completer, term):
            senses = unit_senses(lexicon, np.array(words))[0]
            return _normal(
                Seed(lexicon.sense_synset[senses], sense_weights(lexicon, senses, uninformed=uninformed))
            )
        if (synset := lexicon.find(term)[0]) >= 0:
            return Seed(np.array([synset], lexicon.sense_synset.dtype), np.ones(1))
        if _ID.fullmatch(term.strip()) or _WITH_POS.fullmatch(term) or lexicon.info.language != "en":
            raise UnknownTerm(lexicon, term)
    passage = tagger.passage(term)
    seed = context_seed(lexicon, graph, passage.units, passage.weights, uninformed=uninformed)
    if not seed.weights.any():
        raise UnknownTerm(lexicon, passage.document.text)
    return _normal(seed)


def _normal(seed: Seed) -> Seed:
    return Seed(seed.nodes, seed.weights / seed.weights.sum())


def _words(completer: Completer, term: str) -> list[int]:
    """Return the words that `bank`, `banks` or `bank.n` stands for."""
    lexicon, term = completer.lexicon, unicodedata.normalize("NFC", term).replace("’", "'").strip()
    match = _WITH_POS.fullmatch(term)
    readings: list[tuple[str, str | None]] = [(term, None), (match[1], match[2])] if match else [(term, None)]
    for form, pos in readings:
        spelt = [
            word for word in lexicon.words(normal_lemma(form)) if pos in (None, chr(lexicon.word_pos[word]))
        ]
        if any(_is_spelt(lexicon, word, form) for word in spelt):
            return spelt
        if words := [word for word in completer.words(form) if pos in (None, chr(lexicon.word_pos[word]))]:
            return words
    return []


def _is_spelt(lexicon: Lexicon, word: int, form: str) -> bool:
    """Say whether a word is written as `form` in some sense. "banks" is not: that is Sir Joseph Banks."""
    synsets = lexicon.sense_synset[lexicon.senses(word)].tolist()
    spellings = {lemma for synset in synsets for lemma in split_list(lexicon.synset_lemmas[synset])}
    return not spellings.isdisjoint({"_".join(form.split()), normal_lemma(form)})


class UnknownTerm(InputError):
    """The lexicon lacks a term. The message is made when it is read, as its suggestions take a search."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        super().__init__(lexicon, text)

    def __str__(self) -> str:
        lexicon, text = self.args
        name, form = lexicon.info.name, normal_lemma(text)
        shown = repr(text if len(text) <= 60 else f"{text[:57]}...")
        if not form:
            return "a word, sense or text is empty; give one"
        if _ID.fullmatch(form):
            return f"{name} has no sense {shown}; `wsd senses WORD` lists a word's ids"
        if len(text.split()) > 1:
            return f"{name} knows no content word of {shown}; use a noun, verb, adjective or adverb"
        close = _alike(lexicon, match[1] if (match := _WITH_POS.fullmatch(form)) else form)
        cure = f"did you mean {' or '.join(close)}?" if close else "check the spelling, or use a synonym"
        return f"{name} has no word {shown}; {cure}"


def _alike(lexicon: Lexicon, form: str) -> list[str]:
    if words := lexicon.words(form):  # but with another part of speech
        return [f"{lexicon.word_lemma[word]}.{chr(lexicon.word_pos[word])}" for word in words]
    alike = {
        lemma for lemma in lexicon.word_lemma if lemma[:1] == form[0] and abs(len(lemma) - len(form)) <= 2
    }
    return get_close_matches(form, alike, 3, 0.8)
