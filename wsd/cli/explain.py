"""`wsd explain`."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import click
import orjson

import wsd
from wsd.atomic import replacing
from wsd.cli import store_option
from wsd.cli.options import method_options
from wsd.document import MAX_DOCUMENT_CHARACTERS
from wsd.explain.terminal import explanation_text, plain
from wsd.formats.inputs import refuse_paths
from wsd.formats.source import STDIN, Reading, Source, printable
from wsd.methods import DEFAULT


def _pins(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if bad := [pin for pin in given if "=" not in pin]:
        raise click.BadParameter(f"{bad[0]!r} is not WORD=SENSE, such as bank=bank.n.01")
    return dict(pin.split("=", 1) for pin in given)


def _width() -> int:
    """Return the terminal's width, also when the output is piped to a pager."""
    fallback = os.get_terminal_size(sys.stderr.fileno()) if sys.stderr.isatty() else (100, 24)
    return max(shutil.get_terminal_size(fallback).columns, 40)


@click.command()
@click.argument("text")
@click.argument("word")
@click.option("--nth", default=1, metavar="N", help="Which occurrence of the word. [default: the first]")
@click.option("--votes", default=5, metavar="N", help="The most words to show for a sense. [default: 5]")
@click.option(
    "--pin", "pins", metavar="WORD=SENSE", multiple=True, callback=_pins, help="Fix a sense that you know."
)
@click.option(
    "--html",
    "page",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Also write a self-contained page with an interactive graph.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--encoding", metavar="NAME", help="The encoding of stdin. [default: UTF-8]")
@click.option("--method", default=DEFAULT, metavar="M", help="pooled (the default), hybrid, ppr or ppr-w2w.")
@method_options
@store_option
def explain(
    text: str,
    word: str,
    page: str | None,
    as_json: bool,
    encoding: str | None,
    method: str,
    options: dict[str, Any],
    store: str | None,
    **which: Any,
) -> None:
    """Show why WORD got its sense in TEXT, which is read from stdin if it is "-".

    Each sense's probability is split into what frequency alone gives it and what the context adds, in
    percentage points. Below stand the words that voted for it, each with its strongest path to the sense.
    """
    refuse_paths([text], "wsd explain - WORD < {}")
    if text == STDIN:
        with Source(STDIN, Reading(encoding=encoding)) as source:
            text = source.read_text(MAX_DOCUMENT_CHARACTERS + 1)
            source.check_size(len(text), "give only the part around the word")
    explanation = wsd.load(store, method, **options).explain(printable(text), word, **which)
    if page == "-":
        click.echo(explanation.to_html().encode())
        return
    if page is not None:
        with replacing(Path(page)) as file:
            file.write(explanation.to_html().encode())
    if as_json:
        click.echo(orjson.dumps(explanation.to_dict()))
    else:
        click.echo(explanation_text(explanation, _width(), colour=True))
    if explanation.occurrences > 1:
        click.echo(
            f"{plain(word)!r} occurs {explanation.occurrences} times; --nth chooses another.", err=True
        )
    if page is not None:
        click.echo(f"Wrote {printable(page)}", err=True)
