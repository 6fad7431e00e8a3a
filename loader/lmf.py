"""Reads WN-LMF through the `wn` library's parser. The user's `wn` database is never opened."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.parsers import expat

from wsd.draft import Draft, IrregularRecord, LinkRecord, SenseRecord, SynsetRecord
from wsd.errors import InputError
from wsd.lexicon import Info, normal_lemma
from wsd.progress import Report

from .files import Member
from .ids import RELATED, lexicon_id, new_sense
from .records import ENTITIES, damaged_xml, root_tag
from .wordnet import MARKER

_TYPES = {
    "mero_member": "MEMBER_MERONYM", "holo_member": "MEMBER_HOLONYM",
    "mero_substance": "SUBSTANCE_MERONYM", "holo_substance": "SUBSTANCE_HOLONYM",
    "mero_part": "PART_MERONYM", "holo_part": "PART_HOLONYM",
    "domain_topic": "TOPIC_DOMAIN", "has_domain_topic": "IN_TOPIC_DOMAIN",
    "domain_region": "REGION_DOMAIN", "has_domain_region": "IN_REGION_DOMAIN",
    "exemplifies": "USAGE_DOMAIN", "is_exemplified_by": "IN_USAGE_DOMAIN",
    "similar": "SIMILAR_TO", "also": "ALSO_SEE", "other": RELATED,
}  # fmt: skip
_TURNED = {"is_entailed_by": "ENTAILS", "is_caused_by": "CAUSES"}
_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_KEY_IN_ID = re.compile(r".+__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d\d|)")
_LICENCES = {
    "creativecommons.org/licenses/by/4.0": "CC BY 4.0",
    "wordnet.princeton.edu/license": "WordNet licence",
}
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">\n'


def is_lmf(member: Member) -> bool:
    return root_tag(member) == "LexicalResource"


def read_lmf(member: Member) -> list[Any]:
    """Return the lexicons of a file, as `wn.lmf` gives them."""
    try:
        from wn import lmf
    except ImportError:
        raise InputError(f"{member} is WN-LMF, which needs an extra; run `pip install '.[lmf]'`") from None
    prologue, root, body = unicodedata.normalize("NFC", member.text()).partition("<LexicalResource")
    if "<!ENTITY" in prologue:
        raise member.error(prologue.split("<!ENTITY")[0].count("\n") + 1, ENTITIES)
    # `wn` takes a path, and only these exact first lines; the source files of wordnets have others.
    declared = re.search(r"WN-LMF-(?:relaxed-)?(\d\.\d)", prologue)
    version = declared[1] if declared else "1.0" if "purl.org/dc" in body[:500] else "1.1"
    if version not in lmf.SUPPORTED_VERSIONS:
        raise InputError(f"{member} is WN-LMF {version}; run `pip install --upgrade wn`")
    shift = prologue.count("\n") - 2
    with TemporaryDirectory() as folder:
        copy = Path(folder, "lexicon.xml")
        copy.write_text(_PROLOGUE.format(version) + root + body, encoding="utf-8")
        del body
        try:
            lexicons = lmf.load(copy, progress_handler=None)["lexicons"]
        except (lmf.LMFError, AssertionError, KeyError, ValueError) as error:
            if isinstance(cause := error.__cause__, expat.ExpatError):
                raise member.error(cause.lineno + shift, damaged_xml(cause)) from None
            why = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + shift), str(error))
            raise InputError(
                f"{member} is not valid WN-LMF ({why or 'an attribute is missing'}); mend it"
            ) from None
    if not lexicons or any("extends" in lexicon for lexicon in lexicons):
        raise InputError(f"{member} holds no whole lexicon, or an extension; put additions in a domain file")
    return lexicons


def lmf_draft(parts: Sequence[Any], report: Report) -> Draft:
    """Return the wordnet whose entries and synsets are spread over `parts`, the files of one lexicon."""
    about = parts[0]
    name = f"{about['label']} {about['version']}"
    draft = Draft(Info("", name, about["language"]))
    synsets = {synset["id"]: synset for part in parts for synset in part.get("synsets", [])}
    entries = [entry for part in parts for entry in part.get("entries", [])]
    senses, spellings = _add_senses(draft, entries, synsets, name)
    numbers = {(sense.lemma, sense.synset): sense for sense in draft.senses}
    for id, synset in synsets.items():
        lemmas = _in_order(spellings[id], synset.get("members", []))
        first = numbers[normal_lemma(lemmas[0]), id] if lemmas else None
        draft.synsets.append(
            SynsetRecord(
                id,
                f"{first.lemma}.{first.pos}.{first.number:02}" if first else id,
                first.pos if first else _POS.get(synset.get("partOfSpeech", ""), "n"),
                synset.get("lexfile") or _meta(synset, "subject"),
                lemmas,
                next((definition["text"] for definition in synset.get("definitions", [])), ""),
                [text for example in synset.get("examples", []) if (text := example["text"].strip('"'))],
            )
        )
    lost = _add_links(draft, entries, synsets, senses)
    if not draft.senses or not draft.links:
        raise InputError(
            f"{name} has no senses, or no links of its own; give a whole wordnet, or its tab file"
        )
    if lost:
        report(f"{lost:,} links of {name} point outside the files given, and are left out")
    licence = next((short for url, short in _LICENCES.items() if url in about["license"]), about["license"])
    draft.info.id = lexicon_id(f"{about['id']} {about['version']}", draft.senses)
    draft.info.sources.append({"name": name, "licence": licence} | ({"unresolved": lost} if lost else {}))
    return draft


def _in_order(rows: list[tuple[str, str, str]], members: list[str]) -> list[str]:
    """Order a synset's lemmas as its `members` does, else by the number that ends an older sense id."""
    places = {member: place for place, member in enumerate(members)}

    def place(row: tuple[str, str, str]) -> int:
        numbered = re.search(r"-(\d\d)$", row[0])
        return places.get(row[0], places.get(row[1], int(numbered[1]) if numbered else len(places)))

    return list(dict.fromkeys(spelling for _, _, spelling in sorted(rows, key=place)))


def _meta(element: Any, name: str) -> str:
    return str((element.get("meta") or {}).get(name, ""))


def _sense_key(sense: Any, lemma: str) -> str:
    """Return WordNet's key: older releases give it as metadata, newer ones escape it into the id."""
    if "%" in (key := _meta(sense, "identifier")):
        return MARKER.sub("", key)
    if match := _KEY_IN_ID.fullmatch(sense["id"]):
        head = match[4].replace("-sp-", "_").replace("-ap-", "'").replace("-apos-", "'")
        return f"{lemma}%{match[1]}:{match[2]}:{match[3]}:{head}:{match[5]}"
    return ""


def _add_senses(
    draft: Draft, entries: list[Any], synsets: dict[str, Any], name: str
) -> tuple[dict[str, SenseRecord], dict[str, list[tuple[str, str, str]]]]:
    """Return the record of each sense id, and each synset's (sense id, entry id, spelling) rows."""
    rows, spellings = [], defaultdict(list)
    for entry in entries:
        spelling = MARKER.sub("", "_".join(entry["lemma"]["writtenForm"].split()))
        if not spelling or not (pos := _POS.get(entry["lemma"]["partOfSpeech"])):
            continue  # function words are not tagged
        lemma = normal_lemma(spelling)
        draft.irregulars += [
            IrregularRecord(normal_lemma(f["writtenForm"]), pos, lemma) for f in entry.get("forms", [])
        ]
        for place, sense in enumerate(entry.get("senses", [])):
            if sense["synset"] not in synsets:
                raise InputError(
                    f"{name}: the synset {sense['synset']!r} is missing; give all the wordnet's files"
                )
            spellings[sense["synset"]].append((sense["id"], entry["id"], spelling))
            # "Light" and "light" are two entries; without `n`, the lower-case one's senses come first
            rows.append(((int(sense.get("n", 0)), spelling != lemma, place), lemma, pos, sense))
    numbers: Counter[tuple[str, str]] = Counter()
    made: dict[tuple[str, str], SenseRecord] = {}
    senses, keys = {}, set()
    for _, lemma, pos, sense in sorted(rows, key=lambda row: row[0]):
        if (lemma, sense["synset"]) not in made:
            numbers[lemma, pos] += 1
            count = sum(count["value"] for count in sense.get("counts", []))
            record = new_sense(lemma, pos, sense["synset"], numbers[lemma, pos], count)
            if (key := _sense_key(sense, lemma)) and key not in keys:
                record = record._replace(key=key)
            keys.add(record.key)
            made[lemma, sense["synset"]] = record
        senses[sense["id"]] = made[lemma, sense["synset"]]
    draft.senses = list(made.values())
    return senses, spellings


def _add_links(
    draft: Draft, entries: list[Any], synsets: dict[str, Any], senses: dict[str, SenseRecord]
) -> int:
    """Return how many relations have a target that is not there."""
    lost = 0
    owners = [sense for entry in entries for sense in entry.get("senses", []) if sense["id"] in senses]
    for owner in [*synsets.values(), *owners]:
        sense = senses.get(owner["id"])
        for relation in owner.get("relations", []):
            kind, target = relation["relType"], relation["target"]
            if sense and target in senses:
                ends, lexical = [sense.key, senses[target].key], True
            elif target in synsets:
                ends, lexical = [sense.synset if sense else owner["id"], target], False
            else:
                lost += 1
                continue
            type = _TURNED.get(kind) or _TYPES.get(kind) or (kind.upper() if kind.isidentifier() else RELATED)
            head, tail = reversed(ends) if kind in _TURNED else ends
            draft.links.append(LinkRecord(type, head, tail, lexical))
    return lost
