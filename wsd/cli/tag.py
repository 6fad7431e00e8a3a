"""`wsd tag`."""

import os
import shutil
import signal
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, Any

import click

import wsd
from wsd.cli import store_option
from wsd.cli.meter import Meter
from wsd.cli.options import method_options
from wsd.corpus.stream import (
    Batch,
    Tags,
    collect_less_often,
    open_output,
    open_sources,
    read_batches,
    refuse_input_as_output,
)
from wsd.document import Document
from wsd.errors import InputError
from wsd.formats.inputs import READERS, find_inputs, refuse_paths
from wsd.formats.source import SPLITS, STDIN, SURROGATE, Reading, suffixes
from wsd.formats.writers import WRITERS, Writer, Writing, make_writer
from wsd.methods import DEFAULT, METHODS
from wsd.result import Tagged
from wsd.tagger import Tagger


def _text_and_paths(words: tuple[str, ...], paths: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    if not words or words == (STDIN,):
        return None, paths + words or (STDIN,)
    if paths and all(map(os.path.exists, words)):  # the shell expanded `-i *.txt`
        return None, paths + words
    refuse_paths(words, "-i {}")
    text = " ".join(words)
    if SURROGATE.search(text):
        raise InputError("the text is not UTF-8; put it in a file, and give -i and --encoding")
    return text, paths


def _writing(format: str | None, output: Path | None, extras: dict[str, Any]) -> Writing:
    terminal = output is None and sys.stdout.isatty()
    if format is None:
        suffix = suffixes(output)[0][1:] if output else ""
        if suffix in ("csv", "xlsx", "xml", "html"):
            raise InputError(
                f"wsd does not write .{suffix} files; name a .tsv or .jsonl file, or give --format"
            )
        format = "table" if terminal else suffix if suffix in WRITERS else "jsonl"
    writing = Writing(format, **extras)
    if terminal:
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return replace(writing, width=shutil.get_terminal_size().columns, colour=colour)
    return writing


def _results(tagger: Tags, batches: Iterable[Batch], out: IO[bytes], meter: Meter) -> Iterator[Tagged]:
    for batch in batches:
        yield from tagger.tag_many(batch.documents) if batch.documents else ()
        out.flush()
        meter.advance(meter.documents + len(batch.documents), batch.position)


def _write_rendered(
    rendered: Generator[tuple[Batch, bytes], None, None], out: IO[bytes], meter: Meter
) -> None:
    with closing(rendered):
        for batch, data in rendered:
            out.write(data)
            out.flush()
            meter.advance(meter.documents + len(batch.documents), batch.position)


def _writer(tagger: Tags, writing: Writing) -> Writer:
    writer, info = make_writer(tagger.lexicon, writing), tagger.lexicon.info
    if not writer.names_lexicon:
        click.echo(f"The keys belong to {info.id} ({info.name}).", err=True)
    return writer


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("-i", "--input", "paths", metavar="PATH", multiple=True, help="A file or folder to tag.")
@click.option("-o", "--output", metavar="PATH", help="Write here, not to stdout; a .gz name compresses.")
@click.option("-m", "--method", metavar="NAME", default=DEFAULT, show_default=True, help=", ".join(METHODS))
@click.option(
    "-f",
    "--format",
    type=click.Choice(list(WRITERS)),
    help="[default: the output's suffix, else table at a terminal, else jsonl]",
)
@click.option("--all-senses", is_flag=True, help="Add every sense of each word, with its score.")
@click.option("--definitions", is_flag=True, help="Add each sense's definition.")
@click.option("--synonyms", is_flag=True, help="Add each sense's synonyms.")
@click.option("--ties", is_flag=True, help="Say whether another sense scored the same.")
@click.option("--with-text", is_flag=True, help="Add the text that the offsets refer to.")
@click.option("--min-confidence", metavar="P", default=0.0, help="Leave out words below this, from 0 to 1.")
@click.option("--input-format", type=click.Choice(list(READERS)), help="[default: the input's suffix]")
@click.option("--encoding", metavar="NAME", help="Of the input, such as cp1252. [default: utf-8]")
@click.option("--text-field", metavar="NAME", help="The field or column to tag. [default: text]")
@click.option("--id-field", metavar="NAME", help="The field or column with the id. [default: id, if any]")
@click.option("--split", type=click.Choice(SPLITS), help="A document of plain text. [default: file]")
@click.option("--skip-bad", is_flag=True, help="Report each bad record and go on, instead of stopping.")
@click.option("-j", "--jobs", metavar="N", type=click.IntRange(1, 1024), default=1, help="Use N processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Use a Dask cluster; -o is then a folder.")
@click.option("--neo4j", is_flag=True, help="Take the graph from Neo4j.")
@click.option("--save", is_flag=True, help="Also save the results in Neo4j.")
@click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
@store_option
@method_options
def tag(
    words: tuple[str, ...],
    paths: tuple[str, ...],
    output: str | None,
    method: str,
    format: str | None,
    input_format: str | None,
    encoding: str | None,
    text_field: str | None,
    id_field: str | None,
    split: str | None,
    skip_bad: bool,
    jobs: int,
    scheduler: str | None,
    neo4j: bool,
    save: bool,
    quiet: bool,
    store: str | None,
    options: dict[str, Any],
    **extras: Any,
) -> None:
    """Say which sense each word of a text has. With neither TEXT nor -i, read stdin.

    \b
      wsd tag "The bank approved my loan."
      wsd tag -i news.csv --text-field body --synonyms -o news.jsonl
      wsd tag -i corpus/ --jobs 4 -o senses.tsv.gz
    """
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, so that no partial file stays
    collect_less_often()
    text, paths = _text_and_paths(words, paths)
    target = None if output in (None, "-") else Path(str(output))
    reading, writing = (
        Reading(input_format, encoding, text_field, id_field, split),
        _writing(format, target, extras),
    )
    if not paths and reading != Reading():
        raise InputError("TEXT is tagged as it is; options for reading apply to -i and stdin")
    if sum([jobs > 1, scheduler is not None, neo4j or save]) > 1:
        raise InputError("--jobs, --scheduler and Neo4j (--neo4j, --save) do not combine; choose one")
    if scheduler is not None and (target is None or text is not None or STDIN in paths):
        raise InputError("--scheduler tags files into a folder; name them with -i and -o")
    inputs = find_inputs(paths, reading)
    if scheduler is None:
        refuse_input_as_output((path for path, _ in inputs), target)
        if target and (target.is_dir() or not target.absolute().parent.is_dir()):
            problem = "is a folder" if target.is_dir() else "is in a folder that does not exist"
            raise InputError(f"the output {target} {problem}; name a file in an existing folder")

    database = import_module("wsd.cli.neo4j") if neo4j or save else None
    tagger: Tagger = (
        database.neo4j_tagger(store, method, options)
        if database and neo4j
        else wsd.load(store, method, **options)
    )
    writer = _writer(tagger, writing)
    typed = STDIN in paths and sys.stdin.isatty()
    if typed:
        click.echo("Type or paste the text, and end it with Ctrl-D.", err=True)
    sizes = [os.path.getsize(path) if os.path.isfile(path) and path != STDIN else None for path, _ in inputs]
    watched = bool(paths) and sys.stderr.isatty() and not (quiet or typed or writing.width)
    with Meter(0 if None in sizes else sum(filter(None, sizes)), shown=watched) as meter:
        on_bad = meter.skip if skip_bad else None
        if scheduler is not None and target:
            from wsd.corpus.cluster import tag_on_cluster

            hooks: dict[str, Any] = {"on_bad": on_bad, "tell": meter.tell, "advance": meter.advance}
            tag_on_cluster(scheduler, tagger, paths, target, reading, writing, **hooks)
            return
        batches = read_batches(open_sources(inputs, tagger.lexicon, on_bad))
        if text is not None:
            batches = chain([Batch([Document(text, "1")])], batches)
        with open_output(target) as out:
            out.write(writer.header())
            if jobs > 1:
                from wsd.corpus.processes import render_in_processes

                _write_rendered(render_in_processes(tagger, writing, batches, jobs), out, meter)
                return
            results = _results(tagger, batches, out, meter)
            for tagged in database.saving(results) if database and save else results:
                if tagged.lexicon is not writer.lexicon:  # Neo4j's senses were edited
                    writer = make_writer(tagged.lexicon, writing)
                out.write(writer.render(tagged))
