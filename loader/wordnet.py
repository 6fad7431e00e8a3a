"""Reads WordNet's database files (wndb(5), senseidx(5), cntlist(5))."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from wsd.draft import Draft, IrregularRecord, LinkRecord, SenseRecord, SynsetRecord
from wsd.errors import InputError
from wsd.lexicon import PRINCETON_30, Info

from .ids import ids_digest, lexicon_id

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
REQUIRED = [f"{kind}.{part}" for kind in ("data", "index") for part in PARTS]
FILES = [*REQUIRED, *(f"{part}.exc" for part in PARTS), "index.sense", "cntlist.rev"]

POINTERS = {
    "@": "HYPERNYM", "~": "HYPONYM", "@i": "INSTANCE_HYPERNYM", "~i": "INSTANCE_HYPONYM",
    "%m": "MEMBER_MERONYM", "#m": "MEMBER_HOLONYM", "%s": "SUBSTANCE_MERONYM", "#s": "SUBSTANCE_HOLONYM",
    "%p": "PART_MERONYM", "#p": "PART_HOLONYM", ";c": "TOPIC_DOMAIN", "-c": "IN_TOPIC_DOMAIN",
    ";r": "REGION_DOMAIN", "-r": "IN_REGION_DOMAIN", ";u": "USAGE_DOMAIN", "-u": "IN_USAGE_DOMAIN",
    "*": "ENTAILS", ">": "CAUSES", "&": "SIMILAR_TO", "^": "ALSO_SEE", "$": "VERB_GROUP", "=": "ATTRIBUTE",
    "!": "ANTONYM", "+": "DERIVATION", "\\": "PERTAINYM", "<": "PARTICIPLE",
}  # fmt: skip

_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group location "
    "motive object person phenomenon plant possession process quantity relation shape state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
LEXNAMES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
]

_TYPE_DIGIT = {"n": "1", "v": "2", "a": "3", "r": "4", "s": "5"}
_DIGIT_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
MARKER = re.compile(r"\((?:a|p|ip)\)")  # where an adjective may stand
_EXAMPLES_BEGIN = re.compile(
    r'(?:^|[;:]\s*|(?<!e\.g\.),\s*(?="[^"]*"\s*(?:;|$))|\)\s+(?="[^"]*"\s*(?:;|$)))"'
)
_EXAMPLE = re.compile(r'"([^"]+)(?:"|$)')
_PRINCETON_30_IDS = "b232d476afa9e811"  # `ids_digest` of Princeton's release

T = TypeVar("T")


class _Entry(NamedTuple):
    """One line of a data file."""

    id: str
    type: str
    lexfile: int
    lemmas: list[str]
    lex_ids: list[int]
    pointers: list[tuple[str, str, int, int]]  # type, target synset, source word, target word (from 1)
    frames: list[int]  # a bit mask for each lemma
    gloss: str


def read_wordnet(files: Mapping[str, str], origin: str) -> Draft:
    """Return the wordnet whose database files have the given names and texts."""
    if missing := [name for name in REQUIRED if name not in files]:
        raise InputError(
            f"{origin} has no {missing[0]}; give the folder or archive of a wordnet's dict files"
        )

    entries = {
        entry.id: entry for part in PARTS for entry in _rows(files, origin, f"data.{part}", _parse_entry)
    }
    order = dict(row for part in PARTS for row in _rows(files, origin, f"index.{part}", _parse_index))
    listed = {
        (s.lemma, s.synset): (s.key, s.frequency) for s in _rows(files, origin, "index.sense", parse_sense)
    }
    counts = {key: count for key, count in listed.values() if count}
    uncounted = bool(listed) and not counts
    counts = counts or read_counts(files, origin)
    draft = Draft(Info("", ""))
    try:
        keys = {
            id: _add_synset(draft, entry, entries, order, listed, counts) for id, entry in entries.items()
        }
        draft.links = [
            LinkRecord(type, keys[id][head - 1], keys[to][tail - 1], True)
            if head
            else LinkRecord(type, id, to)
            for id, entry in entries.items()
            for type, to, head, tail in entry.pointers
        ]
        named = {link.tail for link in draft.links if not link.lexical}.union(*order.values())
        if unknown := named.union(synset for _, synset in listed) - entries.keys():
            raise KeyError(min(unknown))
    except (KeyError, IndexError, ValueError) as error:
        raise InputError(f"{origin}: its files are cut short or disagree ({error}); get a new copy") from None
    cut = [name for name in REQUIRED if name.startswith("data") and files[name][-1:] not in ("", "\n")]
    if cut := cut + ["index.sense"] * (0 < len(listed) < 0.99 * len(draft.senses)):
        raise InputError(f"{origin}: {cut[0]} is cut short; get a new copy")
    for part, pos in PARTS.items():
        for form, *lemmas in _rows(files, origin, f"{part}.exc", lambda line: line.lower().split()):
            draft.irregulars += [IrregularRecord(form, pos, lemma) for lemma in lemmas]
    if uncounted:
        draft.senses = by_frequency(draft.senses)
    draft.info = _identify(files["data.noun"][:4000], draft)
    return draft


def read_counts(files: Mapping[str, str], origin: str) -> dict[str, int]:
    """Return the count of each sense key in `cntlist.rev`."""
    return dict(_rows(files, origin, "cntlist.rev", _parse_count))


def by_frequency(senses: Iterable[SenseRecord]) -> list[SenseRecord]:
    """Renumber each word's senses by falling count, for a wordnet that was ordered without its counts.

    Open English WordNet 2021 puts four senses of "Cancer" before the disease.
    """
    numbers: Counter[tuple[str, str]] = Counter()
    ordered = []
    for sense in sorted(senses, key=lambda sense: (-sense.frequency, sense.number)):
        numbers[sense.lemma, sense.pos] += 1
        ordered.append(sense._replace(number=numbers[sense.lemma, sense.pos]))
    return ordered


def _rows(files: Mapping[str, str], origin: str, name: str, parse: Callable[[str], T]) -> Iterator[T]:
    for number, line in enumerate(files.get(name, "").split("\n"), 1):
        if line.strip() and not line.startswith(" "):
            try:
                yield parse(line)
            except (ValueError, IndexError, KeyError):
                raise InputError(f"{origin}: {name}, line {number} is damaged; get a new copy") from None


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """Return a gloss's definition and examples. A quotation inside the definition stays there."""
    for begin in _EXAMPLES_BEGIN.finditer(gloss):
        before = gloss[: begin.end() - 1]
        if before.count('"') % 2 == 0 and before.strip():
            examples = [text.strip() for text in _EXAMPLE.findall(gloss[len(before) :])]
            return before.strip(" ;:,"), [text for text in examples if text.strip(";")]
    if gloss.count('"') == 1 and gloss.endswith('"') and ";" in gloss:  # the opening quote was left out
        definition, example = gloss.rsplit(";", 1)
        return definition.strip(), [example.strip(' "')]
    return gloss.strip(" ;"), []


def synset_id(offset: str, pos: str) -> str:
    return f"{offset}-{'a' if pos == 's' else pos}"


def _parse_entry(line: str) -> _Entry:
    head, gloss = line.split("|", 1)
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    lemmas = [MARKER.sub("", word) if word[-1] == ")" else word for word in fields[4:end:2]]
    rest = end + 1 + 4 * int(fields[end])
    pointers = []
    for at in range(end + 1, rest, 4):
        symbol, offset, pos, words = fields[at : at + 4]
        pointers.append((POINTERS[symbol], synset_id(offset, pos), *divmod(int(words, 16), 256)))
    frames = [0] * len(lemmas)
    for at in range(rest + 1, len(fields), 3):
        word = int(fields[at + 2], 16)
        for i in [word - 1] if word else range(len(lemmas)):
            frames[i] |= 1 << int(fields[at + 1])
    lex_ids = [int(digit, 16) for digit in fields[5:end:2]]
    id = synset_id(fields[0], fields[2])
    return _Entry(id, fields[2], int(fields[1]), lemmas, lex_ids, pointers, frames, gloss.strip())


def _parse_index(line: str) -> tuple[tuple[str, str], list[str]]:
    lemma, pos, size, *rest = line.split()
    return (lemma.lower(), pos), [synset_id(offset, pos) for offset in rest[-int(size) :]]


def parse_sense(line: str) -> SenseRecord:
    key, offset, number, count = line.split()
    lemma, rest = key.rsplit("%", 1)
    pos = _DIGIT_POS[rest[0]]
    return SenseRecord(key, lemma, pos, synset_id(offset, pos), int(number), int(count))


def _parse_count(line: str) -> tuple[str, int]:
    key, _, count = line.split()
    return MARKER.sub("", key), int(count)


def _make_key(entry: _Entry, lemma: str, lex_id: int, entries: dict[str, _Entry]) -> str:
    head = ":"
    if entry.type == "s":
        similar = entries[next((to for type, to, _, _ in entry.pointers if type == "SIMILAR_TO"), entry.id)]
        head = f"{similar.lemmas[0].lower()}:{similar.lex_ids[0]:02}"
    return f"{lemma}%{_TYPE_DIGIT[entry.type]}:{entry.lexfile:02}:{lex_id:02}:{head}"


def _add_synset(
    draft: Draft,
    entry: _Entry,
    entries: dict[str, _Entry],
    order: dict[tuple[str, str], list[str]],
    listed: dict[tuple[str, str], tuple[str, int]],
    counts: dict[str, int],
) -> list[str]:
    """Add a synset and its senses, and return the sense key of each of its lemmas."""
    pos, lowered = entry.id[-1], [lemma.lower() for lemma in entry.lemmas]
    keys: dict[str, str] = {}  # lemmas that differ only in case are one sense
    for lemma, lex_id, frames in zip(lowered, entry.lex_ids, entry.frames, strict=True):
        if lemma not in keys:
            found = listed.get((lemma, entry.id))
            key = keys[lemma] = found[0] if found else _make_key(entry, lemma, lex_id, entries)
            number = order[lemma, pos].index(entry.id) + 1
            draft.senses.append(SenseRecord(key, lemma, pos, entry.id, number, counts.get(key, 0), frames))
    siblings = order[lowered[0], pos]
    if entry.type == "s":  # NLTK numbers satellites among themselves
        siblings = [id for id in siblings if entries[id].type == "s"]
    name = f"{lowered[0]}.{entry.type}.{siblings.index(entry.id) + 1:02}"
    lexname = LEXNAMES[entry.lexfile] if entry.lexfile < len(LEXNAMES) else ""
    draft.synsets.append(SynsetRecord(entry.id, name, pos, lexname, entry.lemmas, *split_gloss(entry.gloss)))
    return [keys[lemma] for lemma in lowered]


def _identify(header: str, draft: Draft) -> Info:
    """Name a wordnet by its ids, since copies that call themselves 3.0 number their synsets differently."""
    if ids_digest(draft.senses) == _PRINCETON_30_IDS:
        id, name = PRINCETON_30, "WordNet 3.0"
    else:
        match = re.search(r"((?:Open )?(?:English )?Word[Nn]et [\d.]+\d)", header)
        name = match[1] if match else "wordnet"
        id = lexicon_id(name, draft.senses)
        if name == "WordNet 3.0":
            name += " (a variant: its synset ids are not Princeton's)"
    licence = "CC BY 4.0" if "Creative Commons" in header else "WordNet licence"
    return Info(
        id, name, sources=[{"name": name, "licence": licence if "WordNet" in header else "not stated"}]
    )
