"""`wsd similarity`."""

import csv
import math
import sys
from collections.abc import Iterator
from itertools import tee
from typing import Any

import click
import orjson

import wsd
from wsd.cli import store_option
from wsd.cli.options import walk_options
from wsd.explain.nearness import MEASURES
from wsd.formats.source import MAX_RECORD_CHARACTERS, STDIN, Reading, Source, printable


def _fields(line: str) -> list[str]:
    """Return a line's fields that are not empty, cut at tabs, else semicolons, else commas, else spaces."""
    delimiter = next((mark for mark in "\t;," if mark in line), None)
    fields = next(csv.reader([line], delimiter=delimiter)) if delimiter else line.split()
    fields = [" ".join(field.split()) for field in fields if field.strip()]
    return fields[:2] if delimiter else fields


def _pairs(source: Source) -> Iterator[tuple[str, str]]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    with source:
        for line in source:
            if not line.startswith("#") and (terms := _fields(line)):
                if len(terms) != 2:
                    raise source.error("not a pair; give two words, or two terms with a tab between them")
                yield terms[0], terms[1]


@click.command()
@click.argument("terms", metavar="[A B]", nargs=-1)
@click.option("-i", "--input", "path", metavar="FILE", help="Pairs, one to a line. [default: stdin]")
@click.option("--encoding", metavar="NAME", help="The encoding of the pairs. [default: UTF-8]")
@click.option("--measure", type=click.Choice(MEASURES), default="cosine", help="[default: cosine]")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each pair.")
@walk_options
@store_option
def similarity(
    terms: tuple[str, ...],
    path: str | None,
    encoding: str | None,
    measure: str,
    as_json: bool,
    options: dict[str, Any],
    store: str | None,
) -> None:
    """Compare the walks from A and B: 1 for the same, 0 for nothing in common.

    Each is a word (bank), a word with its part of speech (bank.n), a sense (bank.n.02, a sense key or a
    synset id) or a text in quotes. Without them, compare the first two fields of each line of a file.
    """
    if len(terms) not in (0, 2) or (bool(terms) == bool(path) and (terms or sys.stdin.isatty())):
        raise click.UsageError("give two terms (a text goes in quotes), or a file of pairs with -i")
    tagger = wsd.load(store, "ppr", **options)
    pairs, asked = tee(
        [(terms[0], terms[1])] if terms else _pairs(Source(path or STDIN, Reading(encoding=encoding)))
    )
    scores = tagger.similarities(asked, measure=measure, unknown=None if terms else math.nan)
    unknown = 0
    for (a, b), score in zip(pairs, scores, strict=True):
        unknown += math.isnan(score)
        if as_json:
            click.echo(orjson.dumps({"a": printable(a), "b": printable(b), measure: score}))
        else:
            click.echo(f"{score:.6g}" if terms else f"{a}\t{b}\t{score:.6g}")
    if unknown:
        click.echo(
            f"Pairs without a score, as {tagger.lexicon.info.name} lacks a term: {unknown:,}", err=True
        )
