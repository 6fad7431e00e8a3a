"""Turns rows from Neo4j into a lexicon's records. What users wrote in Cypher is completed, or refused."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NoReturn

from wsd.document import wordnet_pos
from wsd.draft import IrregularRecord, LinkRecord, SenseRecord, SynsetRecord
from wsd.errors import Neo4jError
from wsd.lexicon import normal_lemma

Rows = Sequence[list[Any]]
_TEXT, _NUMBER, _LIST = "text", "a whole number", "a list"
_TYPES: dict[str, set[type]] = {_TEXT: {str}, _NUMBER: {int}, _LIST: {list}}


def synset_records(rows: Rows) -> list[SynsetRecord]:
    kinds = [_TEXT, _TEXT, _TEXT, _TEXT, _LIST, _TEXT, _LIST]
    for row in rows:
        for at in 4, 6:
            if type(row[at]) is str:  # one lemma or example, without its list
                row[at] = [row[at]]
    _check("Synset", rows, dict(zip(SynsetRecord._fields, kinds, strict=True)))
    if not set(map(type, chain.from_iterable(row[4] + row[6] for row in rows))) <= {str}:
        bad = next(row for row in rows if not all(type(item) is str for item in row[4] + row[6]))
        _refuse(f"the Synset {bad[0]!r} has lemmas or examples that are not text")
    letters = _letters("Synset", rows, 2)
    return [SynsetRecord(id, name, letters[pos], *rest) for id, name, pos, *rest in rows]


def sense_records(rows: Rows) -> list[SenseRecord]:
    """Return the senses, of which `rows` must hold all that their words have.

    Senses without a number come after their word's others, in the order of their keys.
    """
    kinds = {"key": _TEXT, "Word's lemma": _TEXT, "Word's pos": _TEXT, "Synset's id": _TEXT}
    kinds |= {"number": _NUMBER, "count": _NUMBER, "frames": _LIST}
    _check("Sense", rows, kinds, optional={"number", "frames"})
    if len({row[0] for row in rows}) < len(rows):
        key = Counter(row[0] for row in rows).most_common(1)[0][0]
        _refuse(f"the Sense {key!r} has more than one HAS_SENSE or IN_SYNSET, and a sense has one of each")
    letters = _letters("Sense", rows, 2)
    senses = [
        SenseRecord(key, normal_lemma(lemma), letters[pos], synset, number or 0, count, _mask(key, frames))
        for key, lemma, pos, synset, number, count, frames in rows
    ]
    if unnumbered := sorted(sense for sense in senses if not sense.number):
        senses = [sense for sense in senses if sense.number]
        last: dict[tuple[str, str], int] = defaultdict(int)
        for sense in senses:
            last[sense.lemma, sense.pos] = max(last[sense.lemma, sense.pos], sense.number)
        for sense in unnumbered:
            last[sense.lemma, sense.pos] += 1
            senses.append(sense._replace(number=last[sense.lemma, sense.pos]))
    return senses


def link_records(rows: Rows, synset_of: Mapping[str, str], *, from_senses: bool) -> list[LinkRecord]:
    """Return the links whose heads are all senses, or all synsets. `synset_of` maps the lexicon's senses.

    A link between a sense and a synset joins the two synsets. One to a sense that is no part of the lexicon,
    as its word or synset is gone, is no part of it either.
    """
    links = []
    for type, head, tail, to_sense, word, source, quality in rows:
        if (from_senses and head not in synset_of) or (to_sense and tail not in synset_of):
            continue
        if from_senses != to_sense:
            head, tail = (synset_of[head], tail) if from_senses else (head, synset_of[tail])
        links.append(
            LinkRecord(type, head, tail, from_senses and to_sense, str(word), str(source), str(quality))
        )
    return links


def irregular_records(rows: Rows) -> list[IrregularRecord]:
    _check("IrregularForm", rows, dict.fromkeys(IrregularRecord._fields, _TEXT))
    letters = _letters("IrregularForm", rows, 1)
    return [
        IrregularRecord(normal_lemma(form), letters[pos], normal_lemma(lemma)) for form, pos, lemma in rows
    ]


def _refuse(problem: str) -> NoReturn:
    raise Neo4jError(f"in Neo4j, {problem}; mend or delete it in Cypher")


def _check(label: str, rows: Rows, kinds: Mapping[str, str], optional: Iterable[str] = ()) -> None:
    for at, (name, kind) in enumerate(kinds.items()):
        allowed = _TYPES[kind] | ({type(None)} if name in optional else set())
        if not {type(row[at]) for row in rows} <= allowed:
            row = next(row for row in rows if type(row[at]) not in allowed)
            known = next((value for value in row if value and value != "n"), "")
            node = f"the {label} {row[0]!r}" if at else f"a {label} (with {known!r})"
            _refuse(
                f"{node} needs {kind} as its {name}, but has {'none' if row[at] is None else repr(row[at])}"
            )


def _letters(label: str, rows: Rows, at: int) -> dict[str, str]:
    """Map each way in which the rows write a part of speech to its letter."""
    letters = {}
    for pos in {row[at] for row in rows}:
        letters[pos] = wordnet_pos(pos.upper()) or wordnet_pos(pos.lower()) or pos
        if len(letters[pos]) != 1:
            name = next(row[0] for row in rows if row[at] == pos)
            _refuse(f"the {label} {name!r} has the part of speech {pos!r}, which is not n, v, a or r")
    return letters


def _mask(key: str, frames: list[Any] | None) -> int:
    if not frames:
        return 0
    if not all(type(frame) is int and 0 <= frame < 63 for frame in frames):
        _refuse(f"the Sense {key!r} has frames that are not numbers of verb frames")
    return sum(1 << frame for frame in set(frames))
