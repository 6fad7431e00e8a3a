"""The lexicon: words, senses, synsets and the links between them, as columns."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from xxhash import xxh3_128

from wsd.columns import Array, Arrays, Strings
from wsd.errors import InputError

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset as NltkSynset

SEPARATOR = "\x1f"  # between the items of a list that is kept as one string
PRINCETON_30 = "pwn-3.0"

_SYNSET_ID = re.compile(r"(?:wn:|wn30:|eng-30-)?(?:(\d{1,8})-?([nvasr])|([nvasr])#?(\d{8}))")
_SYNSET_NAME = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")


@dataclass
class Info:
    """Where a lexicon came from."""

    id: str
    """Names the inventory: two lexicons with one id give the same meaning to the same synset id."""
    name: str
    language: str = "en"
    sources: list[dict[str, Any]] = field(default_factory=list)
    """One JSON object per source, with at least `name` and `licence`."""


def normal_lemma(text: str) -> str:
    """Return a lemma as the lexicon keys it: lower case, composed, with underscores for spaces."""
    return "_".join(unicodedata.normalize("NFC", text.lower()).split())


def _numbers(name: str) -> "cached_property[Array]":
    read: Callable[[Lexicon], Array] = lambda self: self.arrays[name]  # noqa: E731
    return cached_property(read)


def _strings(name: str) -> "cached_property[Strings]":
    read: Callable[[Lexicon], Strings] = lambda self: Strings(self.arrays, name)  # noqa: E731
    return cached_property(read)


class Lexicon:
    """A read-only sense inventory. `wsd.draft.Draft` makes one.

    Words, senses, synsets and links are row numbers. Words are sorted by lemma and part of speech, senses
    by word and sense number, synsets by id, so equal content gives equal arrays and an equal `digest`.
    """

    synset_id = _strings("synset.id")
    synset_name = _strings("synset.name")
    synset_pos = _numbers("synset.pos")  # ASCII codes; satellites have "a"
    synset_lexname = _numbers("synset.lexname")  # row of `lexnames`
    synset_lemmas = _strings("synset.lemmas")  # joined by SEPARATOR
    synset_definition = _strings("synset.definition")
    synset_examples = _strings("synset.examples")  # joined by SEPARATOR
    lexnames = _strings("lexnames")

    word_lemma = _strings("word.lemma")
    word_pos = _numbers("word.pos")
    word_start = _numbers("word.start")  # word w has the senses word_start[w] to word_start[w + 1] - 1

    sense_key = _strings("sense.key")
    sense_word = _numbers("sense.word")
    sense_synset = _numbers("sense.synset")
    sense_number = _numbers("sense.number")
    sense_count = _numbers("sense.count")
    sense_frames = _numbers("sense.frames")  # bit f is set for WordNet's verb frame f

    link_head = _numbers("link.head")  # synset rows
    link_tail = _numbers("link.tail")
    link_head_sense = _numbers("link.head_sense")  # sense rows, or -1 for a link between synsets
    link_tail_sense = _numbers("link.tail_sense")
    link_type = _numbers("link.type")  # these four are rows of the four columns below
    link_word = _numbers("link.word")
    link_source = _numbers("link.source")
    link_quality = _numbers("link.quality")
    link_types = _strings("link.types")
    link_words = _strings("link.words")
    link_sources = _strings("link.sources")
    link_qualities = _strings("link.qualities")

    irregular_form = _strings("irregular.form")  # sorted, so the rows of one form are adjacent
    irregular_pos = _numbers("irregular.pos")
    irregular_lemma = _strings("irregular.lemma")

    def __init__(self, arrays: Arrays, info: Info, digest: str) -> None:
        self.arrays, self.info, self.digest = arrays, info, digest

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        """A store's lexicon pickles as a reference to it, which keeps pickled senses and results small."""
        from wsd.store import Store, find_lexicon

        if isinstance(self.arrays, Store):
            return find_lexicon, (self.arrays.path, self.digest)
        return Lexicon, (dict(self.arrays), self.info, self.digest)

    @cached_property
    def has_counts(self) -> bool:
        return bool(self.sense_count.any())

    @cached_property
    def entries_digest(self) -> str:
        """Like `digest`, but the same whatever the links."""
        digest = xxh3_128(self.info.language.encode())
        for name in sorted(self.arrays):
            if name.startswith(("irregular.", "lexnames", "sense.", "synset.", "word.")):
                digest.update(self.arrays[name].data)
        return digest.hexdigest()

    def words(self, lemma: str) -> range:
        """Return the words that have a (normal) lemma, one per part of speech."""
        return _run(self.word_lemma, lemma)

    def word(self, lemma: str, pos: str) -> int:
        """Return the word with a (normal) lemma and a part of speech, or -1."""
        return next((word for word in self.words(lemma) if chr(self.word_pos[word]) == pos), -1)

    def senses(self, word: int) -> range:
        return range(self.word_start[word], self.word_start[word + 1])

    def irregular(self, form: str) -> list[tuple[str, str]]:
        """Return the (lemma, part of speech) pairs of an irregular form such as "geese"."""
        rows = _run(self.irregular_form, form)
        return [(self.irregular_lemma[row], chr(self.irregular_pos[row])) for row in rows]

    def synset_senses(self, synset: int) -> list[int]:
        """Return the senses in a synset, in the order of its lemmas."""
        lemmas = [normal_lemma(lemma) for lemma in self.synset_lemmas[synset].split(SEPARATOR)]

        def place(sense: int) -> int:
            lemma = self.word_lemma[self.sense_word[sense]]
            return lemmas.index(lemma) if lemma in lemmas else len(lemmas)

        return sorted(np.flatnonzero(self.sense_synset == synset).tolist(), key=place)

    def find(self, name: str) -> tuple[int, int]:
        """Return the (synset, sense) that an id names, with -1 for what it does not name.

        Accepts `bank%1:14:00::`, `bank.n.02`, `08420278-n` and `wn:08420278n`.
        """
        name = name.strip()
        for spelling in (name, normal_lemma(name)):
            if (sense := self.sense_key.find(spelling)) >= 0:
                return int(self.sense_synset[sense]), sense
            if (synset := self.synset_id.find(spelling)) >= 0:
                return synset, -1
        name = normal_lemma(name)
        if match := _SYNSET_ID.fullmatch(name):
            offset, pos = match[1] or match[4], match[2] or match[3]
            return self.synset_id.find(f"{offset:0>8}-{pos.replace('s', 'a')}"), -1
        if match := _SYNSET_NAME.fullmatch(name):
            lemma, pos, number = match[1], match[2], int(match[3])
            word = self.word(lemma, pos.replace("s", "a"))
            senses = list(self.senses(word)) if word >= 0 else []
            if (synset := self.synset_name.find(f"{lemma}.{pos}.{number:02}")) >= 0:
                return synset, next((s for s in senses if self.sense_synset[s] == synset), -1)
            if pos == "s":  # NLTK numbers satellites among themselves
                senses = [s for s in senses if "%5" in self.sense_key[s]]
            if 1 <= number <= len(senses):
                return int(self.sense_synset[senses[number - 1]]), senses[number - 1]
        return -1, -1

    def sense(self, name: str) -> "Sense":
        """Return the sense that an id names (see `find`). A synset's id gives its first lemma's sense."""
        synset, sense = self.find(name)
        if sense < 0 <= synset:
            sense = next(iter(self.synset_senses(synset)), -1)
        if sense < 0:
            raise InputError(f"{self.info.name} has no sense {name!r}; `wsd senses WORD` lists a word's ids")
        return Sense(self, sense)


def _run(column: Strings, value: str) -> range:
    first = end = column.find(value)
    if first < 0:
        return range(0)
    end += 1
    while end < len(column) and column[end] == value:
        end += 1
    return range(first, end)


def split_list(joined: str) -> list[str]:
    return joined.split(SEPARATOR) if joined else []


@dataclass(frozen=True, slots=True, repr=False)
class Sense:
    """One meaning of one word."""

    lexicon: Lexicon
    row: int

    def __repr__(self) -> str:
        return f"Sense({self.key!r}, {self.name!r})"

    @property
    def synset_row(self) -> int:
        return int(self.lexicon.sense_synset[self.row])

    @property
    def key(self) -> str:
        return self.lexicon.sense_key[self.row]

    @property
    def lemma(self) -> str:
        return self.lexicon.word_lemma[self.lexicon.sense_word[self.row]]

    @property
    def pos(self) -> str:
        return chr(self.lexicon.word_pos[self.lexicon.sense_word[self.row]])

    @property
    def number(self) -> int:
        return int(self.lexicon.sense_number[self.row])

    @property
    def count(self) -> int:
        """How often the sense was tagged in the lexicon's own corpus."""
        return int(self.lexicon.sense_count[self.row])

    @property
    def synset(self) -> str:
        return self.lexicon.synset_id[self.synset_row]

    @property
    def name(self) -> str:
        return self.lexicon.synset_name[self.synset_row]

    @property
    def lexname(self) -> str:
        return self.lexicon.lexnames[self.lexicon.synset_lexname[self.synset_row]]

    @property
    def definition(self) -> str:
        return self.lexicon.synset_definition[self.synset_row]

    @property
    def examples(self) -> list[str]:
        return split_list(self.lexicon.synset_examples[self.synset_row])

    @property
    def synonyms(self) -> list[str]:
        """The synset's other lemmas."""
        lemmas, own = split_list(self.lexicon.synset_lemmas[self.synset_row]), self.lemma
        return [lemma for lemma in lemmas if normal_lemma(lemma) != own]

    def to_nltk(self, wordnet: Any = None) -> "NltkSynset":
        """Return NLTK's synset, found by sense key in `wordnet` (default: `nltk.corpus.wordnet`)."""
        from nltk.corpus import wordnet as default
        from nltk.corpus.reader.wordnet import WordNetError

        try:
            return (default if wordnet is None else wordnet).lemma_from_key(self.key).synset()
        except (WordNetError, ValueError, KeyError) as error:
            raise InputError(f"NLTK's wordnet has no sense {self.key!r}; pass the reader that has") from error
        except LookupError as error:
            raise InputError("NLTK's WordNet is missing; run `python -m nltk.downloader wordnet`") from error
