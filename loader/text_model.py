"""What the text analyser needs to know of a lexicon, compiled when a store is built."""

import re
from collections import Counter, defaultdict

import numpy as np

from wsd.columns import Array, pack_strings, starts_of
from wsd.lexicon import Lexicon, normal_lemma, split_list
from wsd.text import english
from wsd.text import vocabulary as v

# WordNet's verb frames, by number.
_FRAMES = {
    v.TRANSITIVE: (5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31),
    v.CLAUSAL: (26, 34),
    v.CATENATIVE: (24, 28),
}
_FORENAME_BEARERS = 3
_YEAR = re.compile(r"\d{3}")  # in the definition of a real person


def text_arrays(lexicon: Lexicon) -> dict[str, Array]:
    """Return the arrays that `wsd.text.Analyser` takes."""
    lemmas = list(lexicon.word_lemma)
    firsts = lexicon.word_start[:-1]
    traits: Array = _case_traits(lexicon, lemmas) | _frame_traits(lexicon)
    traits[_bound_nouns(lexicon, lemmas)] |= v.BOUND
    return {
        "text.format": np.array([v.FORMAT], np.int32),
        "text.count": _sum(lexicon, lexicon.sense_count).astype(np.int64),
        "text.traits": traits,
        "text.kind": lexicon.synset_lexname[lexicon.sense_synset[firsts]],
        **_key_table(lemmas),
    }


def _sum(lexicon: Lexicon, values: Array) -> Array:
    """Return each word's sum of a value of the senses."""
    return np.bincount(lexicon.sense_word, values, len(lexicon.word_pos))


def _key_table(lemmas: list[str]) -> dict[str, Array]:
    """Index the words by `spelling_key`, and every beginning of a collocation with what can follow it."""
    words: defaultdict[str, list[int]] = defaultdict(list)
    followers: defaultdict[str, set[str]] = defaultdict(set)
    for word, lemma in enumerate(lemmas):
        key = lemma if lemma.isalpha() and lemma.isascii() else v.spelling_key(lemma)
        words[key].append(word)
        if key in english.SPACED:
            words[english.SPACED[key]].append(word)
    for key in words:
        while " " in key:
            key, _, last = key.rpartition(" ")
            followers[key].add(last)
    keys = sorted(words.keys() | followers.keys())
    return {
        **pack_strings("text.key", keys, indexed=True),
        **pack_strings("text.followers", [" ".join(sorted(followers.get(key, ()))) for key in keys]),
        "text.key_start": starts_of(np.array([len(words.get(key, ())) for key in keys])).astype(np.int32),
        "text.key_words": np.array([word for key in keys for word in words.get(key, ())], np.int32),
    }


def _case_traits(lexicon: Lexicon, lemmas: list[str]) -> Array:
    spelt: defaultdict[tuple[int, str], int] = defaultdict(int)
    bearers: Counter[str] = Counter()
    is_person = np.array([name == "noun.person" for name in lexicon.lexnames], bool)[lexicon.synset_lexname]
    for synset, joined in enumerate(lexicon.synset_lemmas):
        if joined.islower():
            continue
        forenames = set()
        for spelling in split_list(joined):
            lemma = normal_lemma(spelling)
            capitals = v.PROPER | v.ACRONYM * spelling.isupper()
            spelt[synset, lemma] |= v.COMMON if spelling == spelling.lower() else capitals
            if "_" in lemma and is_person[synset] and _YEAR.search(lexicon.synset_definition[synset]):
                forenames.add(lemma.partition("_")[0])
        bearers.update(forenames)
    pairs = zip(
        lexicon.sense_synset.tolist(), map(lemmas.__getitem__, lexicon.sense_word.tolist()), strict=True
    )
    cases = np.array([spelt.get(pair, v.COMMON) for pair in pairs], np.uint16)
    traits = np.zeros(len(lemmas), np.uint16)
    np.bitwise_or.at(traits, lexicon.sense_word, cases)

    proper, weights = cases & v.PROPER > 0, lexicon.sense_count + 1 / lexicon.sense_number
    people = _sum(lexicon, proper & is_person[lexicon.sense_synset])
    traits[(people > 0) & (people == _sum(lexicon, proper))] |= v.PERSON
    traits[2 * _sum(lexicon, weights * proper) > _sum(lexicon, weights)] |= v.MOSTLY_PROPER
    traits[np.array([bearers.get(lemma, 0) >= _FORENAME_BEARERS for lemma in lemmas], bool)] |= v.FORENAME
    return traits


def _frame_traits(lexicon: Lexicon) -> Array:
    traits = np.zeros(len(lexicon.word_pos), np.uint16)
    for trait, frames in _FRAMES.items():
        traits[_sum(lexicon, lexicon.sense_frames & sum(1 << frame for frame in frames) > 0) > 0] |= trait
    traits[_sum(lexicon, lexicon.sense_frames > 0) == 0] |= v.TRANSITIVE  # for want of frames
    return traits


def _bound_nouns(lexicon: Lexicon, lemmas: list[str]) -> list[int]:
    """Return the noun collocations that end an adverbial idiom of the shape "in the long run"."""
    idioms = [lemmas[word].split("_", 2) for word in np.flatnonzero(lexicon.word_pos == ord("r"))]
    tails = {parts[2] for parts in idioms if len(parts) == 3 and parts[1] in ("the", "a") and "_" in parts[2]}
    return [word for tail in sorted(tails) if (word := lexicon.word(tail, "n")) >= 0]
