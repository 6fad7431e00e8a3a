"""Adds published links to a draft. Each file's kind is recognised by its content."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from sys import intern
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wsd.document import wordnet_pos
from wsd.draft import Draft, LinkRecord
from wsd.errors import InputError
from wsd.lexicon import PRINCETON_30, normal_lemma
from wsd.progress import Report, silent
from wsd.relations import GLOSS, SYNTAGNET

from . import domain, download, ukb
from .files import Member, members
from .records import records, root_tag
from .versions import Version, read_indexes
from .wordnet import split_gloss, synset_id

_KINDS = "eXtended WordNet, the gloss corpus (merged XML), SyntagNet, a UKB graph or a domain file"
_PART_FILE = re.compile(r"(noun|verb|adj|adv)\.xml")
_PAIR = re.compile(r"(\d{8})([nvasr])\s+(\d{8})([nvasr])\s+(\S.*?)\s+[nvasr]\s+(\S.*?)\s+[nvasr]")
_PAIR_BEGINS = re.compile(r"^\s*\d{8}[nvasr]\s+\d{8}[nvasr]\s", re.MULTILINE)
_XWN_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

Links = Iterator[LinkRecord]
"""A link for each tag or pair in a file, with "" for an end that the wordnet does not have."""


class _Versions:
    """The loaded wordnet, and the versions whose offsets and sense numbers a link file may use."""

    def __init__(self, draft: Draft, indexes: Sequence[Path], report: Report) -> None:
        self.draft, self.loaded, self.report = draft, Version.of(draft), report
        self.given = [version for path in indexes for version in read_indexes(path)]

    def fitting(self, named: Sequence[tuple[str, Sequence[str]]], least: float) -> Version | None:
        """Return the version in which these synsets have these lemmas."""
        fit, best = max(((v.fit(named), v) for v in [self.loaded, *self.given]), key=lambda pair: pair[0])
        return best if fit >= least else None

    @cached_property
    def _definitions(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for synset in self.draft.synsets:
            found[synset.definition].append(synset.id)
        return found

    def defined_as(self, definition: str, pos: str, lemmas: Sequence[str]) -> str:
        """Find a synset whose keys changed: the only one with this definition and one of these lemmas."""
        same = self._definitions.get(definition, [])
        found = [
            id for id in same if id[-1] in (pos, "s") and any(self.loaded.key(id, lemma) for lemma in lemmas)
        ]
        return found[0] if len(found) == 1 else ""

    @cached_property
    def princeton(self) -> Version:
        if self.draft.info.id == PRINCETON_30:
            return self.loaded
        try:
            return read_indexes(download.wordnet_folder(self.report))[0]
        except download.DownloadError:
            raise InputError(
                f"the links name WordNet 3.0's offsets, which are not those of {self.loaded.name}, and "
                "WordNet 3.0 cannot be downloaded; give its index.sense with --links-index"
            ) from None


def _xwn(member: Member, versions: _Versions) -> Links:
    heads, definitions, tags = [], [], []
    for line, gloss in records(member, "gloss"):
        try:
            head = synset_id(gloss.attrib["synsetID"], _XWN_POS[gloss.attrib["pos"]])
            words = [word.attrib for word in gloss.iterfind("wsd/wf[@wnsn]")]
            tags.append([_xwn_tag(word) for word in words])
        except (KeyError, ValueError):
            raise member.error(line, "this gloss or one of its tags is damaged; get a new copy") from None
        names = gloss.findtext("synonymSet", "").split(",")
        heads.append((head, [normal_lemma(name.split("(")[0]) for name in names]))
        definitions.append(split_gloss(gloss.findtext("text", "").strip())[0])
    if not heads:
        return
    old, new = versions.fitting(heads, 0.6), versions.loaded
    if old is None:
        fault = f"{versions.given[0].name} is of another version" if versions.given else "no index was given"
        raise InputError(
            f"{member} uses the sense numbers of an older WordNet (2.0 for XWN 2.0), and {fault}; "
            "give that version's index.sense with --links-index"
        )
    for (id, lemmas), definition, tagged in zip(heads, definitions, tags, strict=True):
        head = new.synset(*(old.key(id, lemma) for lemma in lemmas))
        head = head or versions.defined_as(definition, id[-1], lemmas)
        for lemma, pos, number, quality in tagged:
            yield LinkRecord(GLOSS, head, new.carry(old, lemma, pos, number), False, lemma, "xwn", quality)


def _xwn_tag(word: dict[str, str]) -> tuple[str, str, int, str]:
    lemma, quality = normal_lemma(word.get("lemma", "")), word.get("quality", "").lower()
    return intern(lemma), wordnet_pos(word.get("pos", "")), int(word["wnsn"]), intern(quality)


def _gloss_corpus(member: Member, versions: _Versions) -> Links:
    for line, synset in records(member, "synset"):
        keys = [(key.text or "").strip() for key in synset.iterfind("keys/sk")]
        if not keys:
            raise member.error(line, "this synset has no sense keys; give the gloss corpus's merged files")
        head = versions.loaded.synset(*keys)
        for key, quality in _definition_tags(synset):
            lemma = intern(normal_lemma(key.split("%")[0]))
            yield LinkRecord(GLOSS, head, versions.loaded.synset(key), False, lemma, "glosstag", quality)


def _definition_tags(synset: Element) -> Iterator[tuple[str, str]]:
    for part in synset.iterfind("gloss[@desc='wsd']/*"):
        for word in part.iter() if part.tag != "ex" else ():
            for tag in word.findall("id"):
                if "%0" not in (key := tag.get("sk", "")):  # type 0 marks a word left untagged on purpose
                    yield key, intern(word.get("tag", ""))


def _syntagnet(member: Member, versions: _Versions) -> Links:
    ends: list[tuple[str, tuple[str]]] = []
    for number, line in member.lines():
        if pair := _PAIR.fullmatch(line):
            ends.append((synset_id(pair[1], pair[2]), (normal_lemma(pair[5]),)))
            ends.append((synset_id(pair[3], pair[4]), (normal_lemma(pair[6]),)))
        elif not line.startswith("#") and (ends or line[:4].isdigit()):  # a title may stand above the pairs
            raise member.error(number, "this is not SyntagNet's six columns; get a new copy")
    old = versions.fitting(ends, 0.99) or versions.princeton
    if old.fit(ends) < 0.9:
        raise InputError(
            f"{member}: its offsets are not WordNet 3.0's; give their index.sense with --links-index"
        )
    found = [versions.loaded.synset(old.key(id, lemma)) for id, (lemma,) in ends]
    for head, tail in zip(found[::2], found[1::2], strict=True):
        yield LinkRecord(SYNTAGNET, head, head and tail, source="syntagnet")


def _ukb_graph(member: Member, versions: _Versions) -> Links:
    """Nothing in such a file says whose ids it uses, so every one of them must be the loaded wordnet's."""
    known = {synset.id for synset in versions.draft.synsets}
    for number, link in ukb.read_graph(member, versions.report):
        for id in (link.head, link.tail):
            if id not in known:
                cure = "give the wordnet that the graph was made for with --wordnet"
                raise member.error(number, f"{versions.loaded.name} has no synset {id!r}; {cure}")
        yield link


class _Kind(NamedTuple):
    name: str
    licence: str
    read: Callable[[Member, _Versions], Links]


def _kind(member: Member) -> _Kind | None:
    root = root_tag(member)
    if root == "xwn":
        return _Kind("eXtended WordNet", "XWN licence (University of Texas at Dallas)", _xwn)
    if root == "wordnet":
        return _Kind("Princeton WordNet Gloss Corpus", "WordNet licence", _gloss_corpus)
    if member.name.lower().startswith("readme") and not member.alone:
        return None  # it may quote the format
    if _PAIR_BEGINS.search(member.head):
        return _Kind("SyntagNet", "CC BY-NC-SA 4.0 (non-commercial use only)", _syntagnet)
    if ukb.is_graph(member):
        return _Kind(f"UKB graph {member.name}", "not stated", _ukb_graph)
    return None


def _add(draft: Draft, member: Member, links: Links) -> dict[str, int]:
    before, resolved, unresolved = len(draft.links), 0, 0
    for link in links:
        resolved += bool(link.tail)
        unresolved += not link.tail
        if link.head and link.tail:
            draft.links.append(link)
    if len(draft.links) == before:
        raise InputError(
            f"{member} has no link that fits {draft.info.name}; check that both are the right files"
        )
    return {"links": len(draft.links) - before, "resolved": resolved, "unresolved": unresolved}


def add_links(
    draft: Draft, paths: Sequence[Path], indexes: Sequence[Path] = (), report: Report = silent
) -> None:
    """Add the links, and the domain files, at `paths`, and record their sources."""
    versions, domains = _Versions(draft, indexes, report), []
    totals: dict[_Kind, Counter[str]] = defaultdict(Counter)
    for path in paths:
        used, skipped = 0, []
        for member in members(path):
            if kind := _kind(member):
                report(f"Reading {member}")
                totals[kind].update(_add(draft, member, kind.read(member, versions)))
            elif domain.is_domain_file(member):
                domains.append(domain.read_domain(member))
            elif member.alone or _PART_FILE.fullmatch(member.name):
                raise member.unrecognised(f"a file of links; give {_KINDS}")
            else:
                skipped.append(member.name)
                continue
            used += 1
        if not used:
            raise InputError(f"{path} holds no file of links; give {_KINDS}")
        if skipped:
            more = f" and {len(skipped) - 5:,} more" if len(skipped) > 5 else ""
            report(f"Passed over, as they hold no links: {', '.join(skipped[:5])}{more}")
    for kind, total in totals.items():
        said = f"{total['resolved']:,} resolved, {total['unresolved']:,} did not resolve"
        if orphans := total["resolved"] - total["links"]:
            said += f"; {orphans:,} of the resolved are in glosses that this wordnet lacks"
        report(f"{kind.name}: {said}. Licence: {kind.licence}")
        draft.info.sources.append({"name": kind.name, "licence": kind.licence, **total})
    domain.add_domains(draft, domains, report)
