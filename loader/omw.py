"""Open Multilingual Wordnet tab files: another language's words for WordNet 3.0's synsets."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from wsd.draft import Draft, SenseRecord
from wsd.errors import InputError
from wsd.lexicon import PRINCETON_30, normal_lemma
from wsd.progress import Report, silent

from .files import Member
from .ids import lexicon_id, new_sense
from .wordnet import synset_id

_ROW = re.compile(r"(\d{8})-([nvasr]) *\t+ *(?:([a-z]{3}[\w-]*):(?=\w))?([\w:]+)(?: *\t+(.*))?")
_LEMMA_ROW = re.compile(r"^\s*\d{8}-[nvasr] *\t+ *(?:[\w-]+:)?(?:lemma|def)\b", re.MULTILINE)
_GAPS = ("GAP!", "PSEUDOGAP!")  # MultiWordNet's marks for a concept that the language has no word for


class Translation(NamedTuple):
    name: str
    language: str
    licence: str
    lemmas: dict[str, list[str]]  # by synset


def is_tab_file(member: Member) -> bool:
    return bool(_LEMMA_ROW.search(member.head))


def read_tab_file(member: Member) -> Translation:
    name, language, licence, lemmas = member.name, "", "not stated", defaultdict(list)
    for index, (number, line) in enumerate(member.lines()):
        if line.startswith("#"):
            if index == 0 and len(fields := [field.strip() for field in line[1:].split("\t")]) >= 4:
                name, language, _, licence = fields[:4]
        elif not (row := _ROW.fullmatch(line)):
            raise member.error(number, "write a synset, `LANGUAGE:lemma` and a word, with tabs between them")
        elif row[4] == "lemma" and (lemma := "_".join((row[5] or "").split("\t")[0].split())) not in (
            "",
            *_GAPS,
        ):
            language = language or row[3] or ""
            if row[3] and row[3] != language:
                raise member.error(
                    number, f"this word is {row[3]}, in a file of {language}; give one language"
                )
            lemmas[synset_id(row[1], row[2])].append(lemma)
    if not language or not lemmas:
        raise member.error(1, "the file has no words, or names no language; write `LANGUAGE:lemma` rows")
    return Translation(name, language, "WordNet licence" if licence == "wordnet" else licence, dict(lemmas))


def check_fit(draft: Draft, translations: Sequence[Translation]) -> None:
    """Refuse tab files that cannot be laid over `draft`."""
    if len(languages := sorted({translation.language for translation in translations})) > 1:
        raise InputError(
            f"the tab files are in several languages ({', '.join(languages)}); give one language's"
        )
    known = {synset.id for synset in draft.synsets} if translations else set()
    for translation in translations:
        if draft.info.id != PRINCETON_30:
            cause = (
                f"{translation.name} names WordNet 3.0's offsets, which are not those of {draft.info.name}"
            )
            raise InputError(f"{cause}; give the tab file alone, or with Princeton's WordNet 3.0")
        if len(translation.lemmas.keys() & known) < 0.9 * len(translation.lemmas):
            raise InputError(
                f"the offsets in {translation.name} are not WordNet 3.0's; give a file made for 3.0"
            )


def translate(
    draft: Draft,
    translations: Sequence[Translation],
    keep: Collection[SenseRecord] = (),
    report: Report = silent,
) -> None:
    """Replace the English senses with those of the tab files and `keep`. Synsets and links stay.

    A sense's count is its synset's count in English, over the square root of the number of words that share
    the synset. On WordNet's own counts, that picks a word's commonest sense more often than the whole
    count or an equal share does.
    """
    synsets = {synset.id: synset for synset in draft.synsets}
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for translation in translations:
        for id in translation.lemmas.keys() & synsets.keys():
            for lemma in translation.lemmas[id]:
                spellings[id].setdefault(normal_lemma(lemma), lemma)
        lost = len(translation.lemmas.keys() - synsets.keys())
        found = len(translation.lemmas) - lost
        report(f"{translation.name}: {found:,} synsets found, {lost:,} not. Licence: {translation.licence}")
        draft.info.sources.append(
            {"name": translation.name, "licence": translation.licence, "resolved": found, "unresolved": lost}
        )
    for sense in keep:
        spellings[sense.synset].setdefault(sense.lemma, sense.lemma)
    counts: Counter[str] = Counter()
    earliest: dict[str, int] = {}
    for sense in draft.senses:
        counts[sense.synset] += sense.frequency
        earliest[sense.synset] = min(sense.number, earliest.get(sense.synset, sense.number))
    homes = {sense.key: sense.synset for sense in draft.senses}
    draft.links = [
        k._replace(head=homes[k.head], tail=homes[k.tail], lexical=False) if k.lexical else k
        for k in draft.links
    ]
    draft.senses, draft.irregulars = [], []
    numbers: Counter[tuple[str, str]] = Counter()
    shares = {id: counts[id] / math.sqrt(len(words)) for id, words in spellings.items()}
    for id in sorted(shares, key=lambda id: (-shares[id], earliest.get(id, 0), id)):
        pos = synsets[id].pos
        for lemma in spellings[id]:
            numbers[lemma, pos] += 1
            draft.senses.append(new_sense(lemma, pos, id, numbers[lemma, pos], math.ceil(shares[id])))
        synsets[id] = synsets[id]._replace(lemmas=list(spellings[id].values()))
    draft.synsets = list(synsets.values())
    draft.info.language = translations[0].language
    draft.info.name = f"{' + '.join(translation.name for translation in translations)} on {draft.info.name}"
    draft.info.id += f"+{lexicon_id(draft.info.language, draft.senses)}"
