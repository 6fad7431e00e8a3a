"""Reads UKB's graph and dictionary files, for any inventory."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from sys import intern

from wsd.draft import Draft, LinkRecord, SynsetRecord
from wsd.errors import InputError
from wsd.lexicon import Info, normal_lemma
from wsd.progress import Report

from .files import Member
from .ids import RELATED, lexicon_id, new_sense

_GRAPH = re.compile(r"(?:\s*#.*\n)*+\s*(?=(?:\S+[ \t]+)*u:\S)(?=(?:\S+[ \t]+)*v:\S)[uvtiswd]:")
_WEIGHTED = re.compile(r"(.+):([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
_TYPE = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
_POS = {"-n": "n", "-v": "v", "-a": "a", "-s": "a", "-r": "r"}

Dictionary = dict[str, dict[str, float]]
"""The concepts of each headword, with their weights."""


def is_graph(member: Member) -> bool:
    return bool(_GRAPH.match(member.head))


def read_graph(member: Member, report: Report) -> Iterator[tuple[int, LinkRecord]]:
    """Yield each line's number and link."""
    flattened = 0
    for number, line in member.lines():
        if line.startswith("#"):
            continue
        fields = {field[:2]: field[2:] for field in line.split()}
        if not (
            fields.get("u:")
            and fields.get("v:")
            and fields.keys() <= {"u:", "v:", "t:", "i:", "s:", "w:", "d:"}
        ):
            raise member.error(number, "this is not a line of a UKB graph; write `u:CONCEPT v:CONCEPT`")
        flattened += fields.get("d:", "0") != "0" or fields.get("w:", "1") not in ("1", "1.0")
        type = fields["t:"].upper().replace("-", "_") if _TYPE.fullmatch(fields.get("t:", "")) else RELATED
        head, tail, source = intern(fields["u:"]), intern(fields["v:"]), intern(fields.get("s:", "ukb"))
        yield number, LinkRecord(intern(type), head, tail, source=source)
    if flattened:
        report(f"{flattened:,} links of {member.name} have a direction or weight; walks use neither")


def read_dictionary(member: Member, words: Dictionary) -> None:
    """Add a dictionary's entries to `words`."""
    for number, line in member.lines():
        word, *concepts = line.split()
        if word == "#":
            continue
        if not concepts:
            raise member.error(number, f"{word!r} has no concept; write `WORD CONCEPT[:COUNT]...`")
        entry = words.setdefault(normal_lemma(word), {})
        for concept in concepts:
            match = _WEIGHTED.fullmatch(concept)
            id, weight = (match[1], float(match[2])) if match else (concept, 0.0)
            if not 0 <= weight < 2**31 - 1:
                raise member.error(number, f"{concept!r} has a weight out of range; give a count from 0")
            entry[id] = max(weight, entry.get(id, 0))


def ukb_draft(links: list[LinkRecord], words: Dictionary, name: str, report: Report) -> Draft:
    """Return the inventory of a graph and its dictionary."""
    linked = {id for link in links for id in (link.head, link.tail)}
    named = {id for entry in words.values() for id in entry}
    if len(named & linked) < 0.1 * min(len(named), len(linked)) or not named:
        raise InputError(
            f"the dictionary {name} does not name the graph's concepts; give the files of one inventory"
        )
    if alone := len(named - linked):
        report(f"{alone:,} of the dictionary's {len(named):,} concepts have no link in the graph")
    weights = [weight for entry in words.values() for weight in entry.values()]
    scale = 100 if max(weights) <= 1 and not all(weight.is_integer() for weight in weights) else 1
    draft, names, lemmas = Draft(Info("", ""), links=links), {}, defaultdict(list)
    for lemma, entry in sorted(words.items()):
        numbers: dict[str, int] = defaultdict(int)
        for id, weight in sorted(entry.items(), key=lambda item: -item[1]):
            pos = _POS.get(id[-2:], "n")
            numbers[pos] += 1
            draft.senses.append(new_sense(lemma, pos, id, numbers[pos], math.floor(weight * scale + 0.5)))
            lemmas[id].append((-weight, lemma))
            names[id, lemma] = f"{lemma}.{pos}.{numbers[pos]:02}"
    for id in linked | named:
        own = [lemma for _, lemma in sorted(lemmas[id])]
        draft.synsets.append(
            SynsetRecord(id, names[id, own[0]] if own else id, _POS.get(id[-2:], "n"), "", own)
        )
    title = f"UKB inventory {name}"
    draft.info = Info(
        lexicon_id("ukb", draft.senses), title, sources=[{"name": title, "licence": "not stated"}]
    )
    return draft
