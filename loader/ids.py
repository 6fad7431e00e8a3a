"""Ids for senses and lexicons whose source gives them none."""

import re
from collections.abc import Iterable

from xxhash import xxh3_64_hexdigest

from wsd.draft import SenseRecord

RELATED = "RELATED"
"""The type of a link whose source does not say how its ends are related."""


def new_sense(lemma: str, pos: str, synset: str, number: int, count: int = 0) -> SenseRecord:
    """Return a sense whose key does not change when the word's other senses do."""
    return SenseRecord(f"{lemma}%{synset}", lemma, pos, synset, number, count)


def ids_digest(senses: Iterable[SenseRecord]) -> str:
    return xxh3_64_hexdigest("\n".join(sorted(f"{s.key} {s.synset}" for s in senses)).encode())


def lexicon_id(name: str, senses: Iterable[SenseRecord]) -> str:
    """Return a readable id that changes with any sense key or synset id."""
    words = re.findall(r"[^\W_]+(?:\.\d+)*", name.lower())
    return "-".join([*words[:6], ids_digest(senses)[:8]])
