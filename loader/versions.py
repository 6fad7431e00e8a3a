"""Carries ids from one version of WordNet to another. Only sense keys keep their meaning between versions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wsd.draft import Draft, SenseRecord
from wsd.errors import InputError

from .files import Member, members
from .wordnet import MARKER, parse_sense

_INDEX_LINE = re.compile(r"\s*\S+%[1-5]:\S+ \d{8} \d+ \d+")


def _plain_key(key: str) -> str:
    """Versions disagree on whether a satellite's key has type 3 or 5, and on markers such as "(p)"."""
    return MARKER.sub("", key.lower()).replace("%5:", "%3:")


@dataclass
class Version:
    """The senses of one version: a loaded wordnet, or an `index.sense` file."""

    name: str
    senses: Sequence[SenseRecord]

    @classmethod
    def of(cls, draft: Draft) -> "Version":
        return cls(draft.info.name, draft.senses)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {_plain_key(sense.key): sense.synset for sense in self.senses}

    @cached_property
    def _by_number(self) -> dict[tuple[str, str, int], SenseRecord]:
        return {(sense.lemma, sense.pos, sense.number): sense for sense in self.senses}

    @cached_property
    def _by_synset(self) -> dict[str, dict[str, str]]:
        """The lemmas and keys of each synset."""
        synsets: dict[str, dict[str, str]] = defaultdict(dict)
        for sense in self.senses:
            synsets[sense.synset][sense.lemma] = sense.key
        return dict(synsets)

    def key(self, synset: str, lemma: str) -> str:
        """Return the key of a lemma in a synset, or "" if the synset has no such lemma."""
        return self._by_synset.get(synset, {}).get(lemma, "")

    def synset(self, *keys: str) -> str:
        """Return the synset that has most of the keys, or "" if none does."""
        found = [synset for key in keys if (synset := self._by_key.get(_plain_key(key)))]
        if len(found) < 2:
            return found[0] if found else ""
        (best, votes), *others = Counter(found).most_common(2)
        return "" if others and others[0][1] == votes else best

    def carry(self, old: "Version", lemma: str, pos: str, number: int) -> str:
        """Find a sense of `old` here: by its key, else by its synonyms' keys if it stayed with them."""
        if not (sense := old._by_number.get((lemma, pos, number))):
            return ""
        if synset := self.synset(sense.key):
            return synset
        synset = self.synset(*old._by_synset[sense.synset].values())
        return synset if self.key(synset, lemma) else ""

    def fit(self, named: Sequence[tuple[str, Iterable[str]]]) -> float:
        """Return the share of (synset, lemmas) pairs that this version agrees with."""
        return sum(any(self.key(id, lemma) for lemma in lemmas) for id, lemmas in named) / len(named)


def read_indexes(path: Path) -> list[Version]:
    """Read `index.sense`: the file itself, or each one in a folder or archive."""
    found = [
        _read_index(m) for m in members(path) if m.alone or m.name.lower() in ("index.sense", "sense.idx")
    ]
    if not found:
        raise InputError(f"{path} has no index.sense; give that file of the older WordNet")
    return found


def _read_index(member: Member) -> Version:
    if not _INDEX_LINE.match(member.head):
        raise member.unrecognised("an index.sense file; give that file of the older WordNet")
    senses = []
    for number, line in member.lines():
        try:
            senses.append(parse_sense(line))
        except (ValueError, KeyError, IndexError):
            raise member.error(number, "it is damaged or cut short; get a new copy") from None
    return Version(str(member), senses)
