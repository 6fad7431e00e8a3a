"""`wsd senses`."""

import shutil
import sys
import textwrap
import unicodedata
from typing import Any

import click
import numpy as np
import orjson

from wsd import open_store
from wsd.cli import store_option
from wsd.errors import InputError
from wsd.lexicon import Lexicon, Sense, normal_lemma, split_list
from wsd.relations import BACKWARDS
from wsd.text.vocabulary import Vocabulary, spelling_key

_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_SHOWN = 12  # linked synsets of one type


@click.command()
@click.argument("words", metavar="WORD|ID", nargs=-1, required=True)
@click.option("--pos", type=click.Choice(list(_PARTS)), help="Only this part of speech.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each sense.")
@store_option
def senses(words: tuple[str, ...], pos: str | None, as_json: bool, store: str | None) -> None:
    """List a word's senses, or show one sense with its links.

    A word may be inflected. An id is written bank%1:14:00::, bank.n.02, 08420278-n or wn:08420278n.
    """
    lexicon = open_store(store).lexicon
    query = unicodedata.normalize("NFC", " ".join(words)).replace("’", "'")
    found = [
        _of_sense(Sense(lexicon, row)) for word in _words(lexicon, query) for row in lexicon.senses(word)
    ]
    synset, sense = lexicon.find(query)
    if synset >= 0 and not found:
        rows = [sense] if sense >= 0 else lexicon.synset_senses(synset)
        entry = _of_sense(Sense(lexicon, rows[0])) if rows else _of_synset(lexicon, synset)
        found = [entry | {"links": _links(lexicon, synset)}]
    found = [entry for entry in found if pos in (None, entry["pos"])]
    if not found:
        what = _PARTS[pos] if pos else "word or id"
        raise InputError(f"{lexicon.info.name} has no {what} {query!r}; check the spelling")
    heading = ""
    for entry in found:
        if as_json:
            click.echo(orjson.dumps(entry))
            continue
        title = f"{entry.get('lemma', entry['name'])} ({_PARTS.get(entry['pos'], entry['pos'])})"
        if title != heading:
            click.secho(f"\n{title}" if heading else f"{title} in {lexicon.info.name}", bold=True)
            heading = title
        _show(entry)


def _words(lexicon: Lexicon, query: str) -> list[int]:
    """Return the words that `query` is, or is a form of."""
    lemma = normal_lemma(query)
    words = list(lexicon.words(lemma))
    if lexicon.info.language == "en" and any(map(str.isalnum, lemma)):
        parts = lemma.replace("_", " ").split()
        vocabulary = Vocabulary(lexicon, lexicon.arrays)
        entries = [reading.entry for reading in vocabulary.readings(" ".join(parts))]
        for stem, pos, _ in vocabulary.stems(parts[0]):  # "turned down", "courts martial"
            entries += [
                e for e in vocabulary.entries(spelling_key(" ".join([stem, *parts[1:]]))) if e.pos == pos
            ]
        words += [lexicon.word(entry.lemma, entry.pos) for entry in entries]
    words += [lexicon.word(base, pos) for base, pos in lexicon.irregular(lemma)]
    words = [word for word in dict.fromkeys(words) if word >= 0]
    return sorted(
        words, key=lambda w: (lexicon.word_lemma[w] != lemma, "nvar".find(chr(lexicon.word_pos[w])))
    )


def _of_synset(lexicon: Lexicon, row: int) -> dict[str, Any]:
    return {
        "lexicon": lexicon.info.id,
        "synset": lexicon.synset_id[row],
        "name": lexicon.synset_name[row],
        "pos": chr(lexicon.synset_pos[row]),
        "lemmas": split_list(lexicon.synset_lemmas[row]),
        "definition": lexicon.synset_definition[row],
        "examples": split_list(lexicon.synset_examples[row]),
    }


def _of_sense(sense: Sense) -> dict[str, Any]:
    own = {"lemma": sense.lemma, "number": sense.number, "sense_key": sense.key, "count": sense.count}
    return own | _of_synset(sense.lexicon, sense.synset_row)


def _links(lexicon: Lexicon, synset: int) -> dict[str, list[str]]:
    """Return the names of a synset's neighbours, by the type of link as seen from it."""
    links: dict[str, set[str]] = {}
    heads, tails = lexicon.link_head, lexicon.link_tail
    for near, far in (heads, tails), (tails, heads):
        renamed = BACKWARDS if near is tails else {}
        for link in np.flatnonzero(near == synset).tolist():
            type = lexicon.link_types[lexicon.link_type[link]]
            links.setdefault(renamed.get(type, type).lower(), set()).add(lexicon.synset_name[far[link]])
    return {type: sorted(names) for type, names in sorted(links.items())}


def _show(entry: dict[str, Any]) -> None:
    ids = "  ".join(entry[name] for name in ("name", "sense_key", "synset") if name in entry)
    number, count = entry.get("number", ""), f"  count {entry['count']}" if entry.get("count") else ""
    click.echo(f"{number:>3}  {click.style(ids, fg='cyan')}{count}")
    lemmas = ", ".join(entry["lemmas"]).replace("_", " ")
    lines = [
        ": ".join(filter(None, [lemmas, entry["definition"]])),
        *(f'"{text}"' for text in entry["examples"]),
    ]
    for type, names in entry.get("links", {}).items():
        more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
        lines.append(f"{type.replace('_', ' ')}: {', '.join(names[:_SHOWN])}{more}")
    width = max(40, shutil.get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize
    for line in filter(None, lines):
        click.echo(
            textwrap.fill(
                line, width, initial_indent=" " * 5, subsequent_indent=" " * 7, break_on_hyphens=False
            )
        )
