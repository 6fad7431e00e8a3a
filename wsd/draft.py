"""A lexicon as editable records, and its compilation into columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from xxhash import xxh3_128

from wsd.columns import Array, Strings, pack_strings
from wsd.errors import InputError
from wsd.lexicon import SEPARATOR, Info, Lexicon, split_list
from wsd.relations import INVERSES


class SynsetRecord(NamedTuple):
    id: str
    name: str
    pos: str
    lexname: str = ""
    lemmas: Sequence[str] = ()
    definition: str = ""
    examples: Sequence[str] = ()


class SenseRecord(NamedTuple):
    key: str
    lemma: str  # as `normal_lemma` gives it
    pos: str
    synset: str
    number: int
    frequency: int = 0  # the tag count
    frames: int = 0


class LinkRecord(NamedTuple):
    type: str
    head: str  # synset ids, or sense keys where `lexical`
    tail: str
    lexical: bool = False
    word: str = ""  # of a gloss link: the lemma in the head's definition that means the tail
    source: str = ""
    quality: str = ""


class IrregularRecord(NamedTuple):
    form: str
    pos: str
    lemma: str


@dataclass
class Draft:
    """Records in any order. `compile` sorts them, turns inverse links round and drops repeated ones."""

    info: Info
    synsets: list[SynsetRecord] = field(default_factory=list)
    senses: list[SenseRecord] = field(default_factory=list)
    links: list[LinkRecord] = field(default_factory=list)
    irregulars: list[IrregularRecord] = field(default_factory=list)

    def compile(self) -> Lexicon:
        synsets = sorted(self.synsets, key=lambda s: s.id)
        senses = sorted(self.senses, key=lambda s: (s.lemma, s.pos, s.number, s.key))
        synset_rows = _rows([s.id for s in synsets], "synset id")
        sense_rows = _rows([s.key for s in senses], "sense key")
        arrays = _synset_columns(synsets) | _sense_columns(senses, synset_rows)
        arrays |= _link_columns(self.links, synset_rows, sense_rows, arrays["sense.synset"])
        irregulars = sorted(set(self.irregulars))
        arrays |= pack_strings("irregular.form", [i.form for i in irregulars], indexed=True)
        arrays |= pack_strings("irregular.lemma", [i.lemma for i in irregulars])
        arrays["irregular.pos"] = _letters([i.pos for i in irregulars])
        digest = xxh3_128()
        for name in sorted(arrays):
            digest.update(f"{name}:{len(arrays[name])}".encode())
            digest.update(arrays[name].data)
        return Lexicon(arrays, self.info, digest.hexdigest())

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        """Return the records that compile to `lexicon`."""
        lex = lexicon
        ids, keys = list(lex.synset_id), list(lex.sense_key)
        synsets = map(
            SynsetRecord,
            ids,
            lex.synset_name,
            lex.synset_pos.tobytes().decode(),
            _pick(lex.lexnames, lex.synset_lexname),
            map(split_list, lex.synset_lemmas),
            lex.synset_definition,
            map(split_list, lex.synset_examples),
        )
        senses = map(
            SenseRecord,
            keys,
            _pick(lex.word_lemma, lex.sense_word),
            lex.word_pos[lex.sense_word].tobytes().decode(),
            _pick(ids, lex.sense_synset),
            lex.sense_number.tolist(),
            lex.sense_count.tolist(),
            lex.sense_frames.tolist(),
        )
        lexical = lex.link_head_sense >= 0
        links = map(
            LinkRecord,
            _pick(lex.link_types, lex.link_type),
            _pick(ids + keys, np.where(lexical, len(ids) + lex.link_head_sense, lex.link_head)),
            _pick(ids + keys, np.where(lexical, len(ids) + lex.link_tail_sense, lex.link_tail)),
            lexical.tolist(),
            _pick(lex.link_words, lex.link_word),
            _pick(lex.link_sources, lex.link_source),
            _pick(lex.link_qualities, lex.link_quality),
        )
        irregulars = map(
            IrregularRecord, lex.irregular_form, lex.irregular_pos.tobytes().decode(), lex.irregular_lemma
        )
        return cls(lex.info, list(synsets), list(senses), list(links), list(irregulars))


def _pick(values: Strings | list[str], rows: Array) -> list[str]:
    return list(map(list(values).__getitem__, rows.tolist()))


def _rows(names: list[str], what: str) -> dict[str, int]:
    rows = dict(zip(names, range(len(names)), strict=True))
    if len(rows) < len(names):
        twice = next(name for row, name in enumerate(names) if rows[name] != row)
        raise InputError(f"the {what} {twice!r} is defined twice; give each its own")
    return rows


def _look_up(names: Sequence[str], rows: dict[str, int], what: str) -> Array:
    try:
        return np.fromiter(map(rows.__getitem__, names), np.int32, len(names))
    except KeyError as error:
        raise InputError(f"{what} {error}, which the lexicon does not have") from None


def _letters(values: list[str]) -> Array:
    if bad := sorted(value for value in set(values) if len(value) != 1 or not value.isascii()):
        raise InputError(f"the part of speech {bad[0]!r} is not one letter; use n, v, a or r")
    return np.frombuffer("".join(values).encode(), np.uint8)


def _coded(values: Sequence[str]) -> tuple[Array, list[str]]:
    names = sorted(set(values))
    codes = _look_up(values, _rows(names, "name"), "name")
    return codes.astype(np.min_scalar_type(len(names))), names


def _synset_columns(synsets: list[SynsetRecord]) -> dict[str, Array]:
    lexname, lexnames = _coded([s.lexname for s in synsets])
    return {
        **pack_strings("synset.id", [s.id for s in synsets], indexed=True),
        **pack_strings("synset.name", [s.name for s in synsets], indexed=True),
        **pack_strings("synset.lemmas", [SEPARATOR.join(s.lemmas) for s in synsets]),
        **pack_strings("synset.definition", [s.definition for s in synsets]),
        **pack_strings("synset.examples", [SEPARATOR.join(s.examples) for s in synsets]),
        **pack_strings("lexnames", lexnames),
        "synset.pos": _letters([s.pos for s in synsets]),
        "synset.lexname": lexname,
    }


def _sense_columns(senses: list[SenseRecord], synset_rows: dict[str, int]) -> dict[str, Array]:
    words: dict[tuple[str, str], int] = {}
    word = np.array([words.setdefault((s.lemma, s.pos), len(words)) for s in senses], np.int32)
    if bad := next((s for s in senses if not (0 <= s.frequency < 2**31 and 0 < s.number < 2**31)), None):
        raise InputError(f"the sense {bad.key!r} needs a number from 1 and a count from 0")
    return {
        **pack_strings("word.lemma", [lemma for lemma, _ in words], indexed=True),
        **pack_strings("sense.key", [s.key for s in senses], indexed=True),
        "word.pos": _letters([pos for _, pos in words]),
        "word.start": np.searchsorted(word, np.arange(len(words) + 1)).astype(np.int32),
        "sense.word": word,
        "sense.synset": _look_up([s.synset for s in senses], synset_rows, "a sense is in the synset"),
        "sense.number": np.array([s.number for s in senses], np.int32),
        "sense.count": np.array([s.frequency for s in senses], np.int32),
        "sense.frames": np.array([s.frames for s in senses], np.int64),
    }


def _link_columns(
    links: list[LinkRecord], synset_rows: dict[str, int], sense_rows: dict[str, int], sense_synset: Array
) -> dict[str, Array]:
    links = [LinkRecord(INVERSES[k[0]], k[2], k[1], *k[3:]) if k[0] in INVERSES else k for k in links]
    links = [k for k in links if not k.lexical] + (lexical := [k for k in links if k.lexical])
    split = len(links) - len(lexical)
    columns: dict[str, Array] = {}
    names: dict[str, Array] = {}
    for end, ids in ("head", [k.head for k in links]), ("tail", [k.tail for k in links]):
        senses = _look_up(ids[split:], sense_rows, "a link names the sense")
        synsets = _look_up(ids[:split], synset_rows, "a link names the synset")
        columns[f"link.{end}"] = np.append(synsets, sense_synset[senses])
        columns[f"link.{end}_sense"] = np.append(np.full(split, -1, np.int32), senses)
    for name, plural in ("type", "types"), ("word", "words"), ("source", "sources"), ("quality", "qualities"):
        at = LinkRecord._fields.index(name)
        columns[f"link.{name}"], values = _coded([k[at] for k in links])  # type: ignore[misc]
        names |= pack_strings(f"link.{plural}", values)
    table = np.array(list(columns.values()), np.int32)
    order = np.lexsort(table[::-1])
    table = table[:, order]
    new = np.ones(len(order), bool)
    new[1:] = (table[:, 1:] != table[:, :-1]).any(axis=0)
    return {name: column[order[new]] for name, column in columns.items()} | names
