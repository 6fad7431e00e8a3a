"""Writes a lexicon as UKB's graph and dictionary files."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from scipy.sparse import triu

from wsd.atomic import replacing
from wsd.errors import InputError
from wsd.graph import Graph
from wsd.lexicon import Lexicon


def export_ukb(lexicon: Lexicon, folder: Path, relations: Collection[str] | None = None) -> tuple[int, int]:
    """Write `graph.txt`, with each undirected link once, and `dict.txt`. Return how many lines each has."""
    pairs = triu(Graph.of(lexicon, relations).matrix, format="coo")
    ids = _concepts(lexicon)
    graph = [
        f"u:{ids[u]} v:{ids[v]}\n"
        for u, v in sorted(zip(pairs.row.tolist(), pairs.col.tolist(), strict=True))
    ]
    lemmas, entries = list(lexicon.word_lemma), defaultdict(list)
    columns = lexicon.sense_word.tolist(), lexicon.sense_synset.tolist(), lexicon.sense_count.tolist()
    for word, synset, count in zip(*columns, strict=True):
        entries[lemmas[word]].append(f"{ids[synset]}:{count}")
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / "graph.txt") as links, replacing(folder / "dict.txt") as words:
        links.write("".join(graph).encode())
        links.flush()  # a full disk must stop both files before either is replaced
        words.write("".join(f"{lemma} {' '.join(senses)}\n" for lemma, senses in entries.items()).encode())
    return len(graph), len(entries)


def _concepts(lexicon: Lexicon) -> list[str]:
    """UKB reads a concept's part of speech off the end of its id, and allows no space or # in it."""
    pairs = zip(lexicon.synset_id, lexicon.synset_pos.tobytes().decode(), strict=True)
    ids = [re.sub(r"[\s#]", "_", id if id.endswith(f"-{pos}") else f"{id}-{pos}") for id, pos in pairs]
    if len(set(ids)) < len(ids):
        raise InputError("two synset ids become one in UKB's format; give them ids without spaces or #")
    return ids
