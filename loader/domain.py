"""Domain files: a lexicographer's own senses, words and links. docs/lexicons.md gives the format."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import PurePath
from typing import NamedTuple

from wsd.draft import Draft, IrregularRecord, LinkRecord, SynsetRecord
from wsd.lexicon import Sense, normal_lemma
from wsd.progress import Report, silent

from .files import Member
from .ids import RELATED, lexicon_id, new_sense
from .wordnet import PARTS, POINTERS

SUFFIX = ".senses"
_RELATIONS = {type.lower(): type for type in [RELATED, *POINTERS.values()]}
_WITHIN_POS = re.compile(r"hypernym|hyponym|meronym|holonym|antonym|entails|causes|similar_to|verb_group")
_FILE_FIELDS = ["name", "licence"]
_NEW_FIELDS = ["pos", "definition"]
_FIELDS = ["words", "example", "count", "forms", *_RELATIONS]
_SPELLINGS = {"license": "licence", "word": "words", "examples": "example", "form": "forms"}
_POS = PARTS | {"adjective": "a", "adverb": "r"} | {pos: pos for pos in "nvar"}
_HEADER = re.compile(r"\[\s*(new\s+)?([^\[\]]*?)\s*\](?:\s+#.*)?", re.IGNORECASE)
_LOOKS_RIGHT = re.compile(r"^\s*\[.*\].*\n(?:\s*#.*\n)*\s*[\w -]+:", re.MULTILINE)
_HANDLE = re.compile(r"[^\W\d_][\w-]*")
_COMMENT = re.compile(r"\s+#(?:\s.*)?$")
_QUOTED = re.compile(r"""["“”]([^"“”]*)["“”]|['‘]((?:[^'‘’]|\b['’]\b)*)['’]""")


def _unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text := text.strip())
    return (found[1] or found[2] or "").strip() if found else text


class _Field(NamedTuple):
    line: int
    name: str
    value: str


@dataclass
class _Entry:
    """A [header] and the fields under it."""

    member: Member
    line: int
    title: str
    new: bool = False
    fields: list[_Field] = field(default_factory=list)

    def one(self, name: str) -> _Field | None:
        found = [item for item in self.fields if item.name == name]
        if len(found) > 1:
            raise self.member.error(found[1].line, f"`{name}` was given on line {found[0].line}; keep one")
        return found[0] if found else None

    def required(self) -> tuple[_Field, _Field]:
        """Return a new sense's `pos` and `definition`, or name every field that it lacks."""
        words, pos, definition = self.items("words"), self.one("pos"), self.one("definition")
        if words and pos and definition:
            return pos, definition
        given = {"words": words, "pos": pos, "definition": definition}
        missing = [f"no `{name}:` line" for name, found in given.items() if not found]
        cure = "add one" if len(missing) == 1 else "add them"
        raise self.member.error(
            self.line, f"the new sense {self.title!r} has {' and '.join(missing)}; {cure}"
        )

    def items(self, *names: str) -> list[_Field]:
        """Return the items of the comma-separated lists in the named fields."""
        return [
            item._replace(value=value)
            for item in self.fields
            if item.name in names
            for value in map(_unquoted, re.split(r"[,;]", _unquoted(_COMMENT.sub("", item.value))))
            if value
        ]


class Domain(NamedTuple):
    name: str
    licence: str
    entries: list[_Entry]


def is_domain_file(member: Member) -> bool:
    if member.name.endswith(SUFFIX):
        return True
    first = next((line for line in member.head.split("\n") if line.strip()[:1] not in ("", "#")), "")
    if member.alone:
        return bool(
            re.match(r"\s*(\[.*\]|name\s*:|licen[cs]e\s*:)", first, re.IGNORECASE)
            or _LOOKS_RIGHT.search(member.head)
        )
    return bool(
        re.match(r"\s*(\[|name\s*:|licen[cs]e\s*:)", first, re.IGNORECASE)
        and _LOOKS_RIGHT.search(member.head)
    )


def read_domain(member: Member) -> Domain:
    entries = [_Entry(member, 1, "")]
    for number, line in member.lines():
        if line.startswith("#"):
            continue
        if header := _HEADER.fullmatch(line):
            entries.append(_Entry(member, number, header[2], bool(header[1])))
            continue
        name, colon, value = line.partition(":")
        name = normal_lemma(name).replace("-", "_")
        name, entry = _SPELLINGS.get(name, name), entries[-1]
        allowed = _FILE_FIELDS if len(entries) == 1 else _FIELDS + _NEW_FIELDS * entry.new
        if not colon or line.startswith("["):
            raise member.error(number, "write `[new NAME]`, `[ID]` or `field: value`, each on one line")
        if name not in allowed:
            if name in _FILE_FIELDS:
                cure = "move it above the first [header]"
            elif name in _FIELDS + _NEW_FIELDS:
                cure = "put it under a `[new NAME]` header"
            else:
                cure = _suggestion(name, allowed) or f"use one of {', '.join(allowed)}"
            raise member.error(number, f"{name!r} is not a field here; {cure}")
        if not (value := _unquoted(" ".join(value.split()))):
            raise member.error(number, f"`{name}` has no value; give one, or remove the line")
        entry.fields.append(_Field(number, name, value))
    if len(entries) == 1:
        raise member.error(1, "the file has no `[new NAME]` or `[ID]` entry; add one")
    title, licence = map(entries[0].one, _FILE_FIELDS)
    return Domain(
        title.value if title else PurePath(member.name).stem,
        licence.value if licence else "not stated",
        entries[1:],
    )


def _suggestion(text: str, known: Iterable[str]) -> str:
    close = get_close_matches(text, known, 1, 0.75)
    return f"did you mean {close[0]}?" if close else ""


def add_domains(draft: Draft, domains: Sequence[Domain], report: Report = silent) -> None:
    """Add the entries of domain files, which may refer to each other's new senses."""
    if not domains:
        return
    editor = _Editor(draft)
    for entry in (entry for domain in domains for entry in domain.entries if entry.new):
        editor.add_synset(entry)
    for domain in domains:
        senses, links = len(draft.senses), len(draft.links)
        for entry in domain.entries:
            editor.fill(entry, domain.name)
        added, linked = draft.senses[senses:], len(draft.links) - links
        report(f"{domain.name}: {len(added):,} new senses, {linked:,} links. Licence: {domain.licence}")
        draft.info.sources.append(
            {"name": domain.name, "licence": domain.licence, "senses": len(added), "links": linked}
        )
        draft.info.name += f" + {domain.name}"
        if added:
            draft.info.id += f"+{lexicon_id(domain.name, added)}"


class _Editor:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.base = draft, replace(draft, links=[]).compile()
        self.rows = {synset.id: row for row, synset in enumerate(draft.synsets)}
        self.sizes = Counter((sense.lemma, sense.pos) for sense in draft.senses)
        self.handles: dict[str, str] = {}

    def add_synset(self, entry: _Entry) -> None:
        handle, (tag, definition) = entry.title.lower(), entry.required()
        if not _HANDLE.fullmatch(handle):
            cure = "begin with a letter, and use letters, digits, - and _ only"
            raise entry.member.error(entry.line, f"{entry.title!r} cannot name a sense; {cure}")
        if not (pos := _POS.get(_COMMENT.sub("", tag.value).lower())):
            raise entry.member.error(
                tag.line, f"{tag.value!r} is no part of speech; use noun, verb, adjective or adverb"
            )
        id = f"{handle}-{pos}"
        if handle in self.handles or id in self.rows:
            raise entry.member.error(entry.line, f"the name {entry.title!r} is taken; choose another")
        self.handles[handle], self.rows[id] = id, len(self.draft.synsets)
        self.draft.synsets.append(SynsetRecord(id, "", pos, "domain", (), definition.value))

    def fill(self, entry: _Entry, source: str) -> None:
        id = self.handles[entry.title.lower()] if entry.new else self.resolve(entry, entry.line, entry.title)
        synset, count = self.draft.synsets[self.rows[id]], self._count(entry)
        lemmas, name = list(synset.lemmas), synset.name
        for word in entry.items("words"):
            lemma = normal_lemma(word.value).replace("’", "'")
            if lemma not in map(normal_lemma, lemmas):
                lemmas.append("_".join(word.value.split()).replace("’", "'"))
                self.sizes[lemma, synset.pos] += 1
                number = self.sizes[lemma, synset.pos]
                self.draft.senses.append(new_sense(lemma, synset.pos, id, number, count))
                name = name or f"{lemma}.{synset.pos}.{number:02}"
        examples = [
            *synset.examples,
            *(item.value.strip('"“”') for item in entry.fields if item.name == "example"),
        ]
        self.draft.synsets[self.rows[id]] = synset._replace(name=name, lemmas=lemmas, examples=examples)
        for form in entry.items("forms"):
            if not (words := entry.items("words")):
                raise entry.member.error(form.line, "`forms` needs a `words:` line; add one")
            self.draft.irregulars.append(
                IrregularRecord(normal_lemma(form.value), synset.pos, normal_lemma(words[0].value))
            )
        for link in entry.items(*_RELATIONS):
            if (target := self.resolve(entry, link.line, link.value)) == id:
                raise entry.member.error(link.line, f"{link.value!r} is this very sense; name another")
            if _WITHIN_POS.search(link.name) and self.draft.synsets[self.rows[target]].pos != synset.pos:
                cure = f"`{link.name}` stays within one, so name another sense or write `related`"
                raise entry.member.error(link.line, f"{link.value!r} has another part of speech; {cure}")
            self.draft.links.append(LinkRecord(_RELATIONS[link.name], id, target, source=source))

    def _count(self, entry: _Entry) -> int:
        if not (count := entry.one("count")):
            return 0
        if not re.fullmatch(r"[0-9]{1,9}", value := _COMMENT.sub("", count.value)):
            raise entry.member.error(count.line, f"{count.value!r} is not a count; write digits only")
        if not entry.items("words"):
            raise entry.member.error(count.line, "`count` needs a `words:` line; add one")
        return int(value)

    def resolve(self, entry: _Entry, line: int, target: str) -> str:
        """Return the synset of a new sense's name, of an id, or of a word that has one sense."""
        lemma = normal_lemma(target)
        if lemma in self.handles and self.base.words(lemma):
            cure = f"write {self.handles[lemma]} for the new sense, or an id of the word's"
            raise entry.member.error(line, f"{target!r} names a new sense and a word; {cure}")
        if lemma in self.handles or lemma in self.rows:
            return self.handles.get(lemma, lemma)
        if (row := self.base.find(target)[0]) >= 0:
            return self.base.synset_id[row]
        senses = [
            Sense(self.base, sense) for word in self.base.words(lemma) for sense in self.base.senses(word)
        ]
        if len(senses) == 1:
            return senses[0].synset
        if senses:
            cure = f"write one's id, such as {senses[0].name} (`wsd senses {lemma}` lists them)"
            raise entry.member.error(line, f"{target!r} has {len(senses)} senses; {cure}")
        alike = [name for name in self.base.synset_name if name[:2] == lemma[:2]]
        cure = _suggestion(lemma, [*self.handles, *alike]) or "`wsd senses WORD` lists a word's ids"
        raise entry.member.error(line, f"there is no sense {target!r}; {cure}")
