"""`wsd expand`."""

from typing import Any

import click
import orjson

import wsd
from wsd.cli import store_option
from wsd.cli.options import expansion_options
from wsd.explain.terminal import plain
from wsd.formats.inputs import refuse_paths
from wsd.formats.source import SURROGATE

_SHOWN_CHARACTERS = 200


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each context.")
@expansion_options
@store_option
def expand(words: tuple[str, ...], as_json: bool, options: dict[str, Any], store: str | None) -> None:
    """List the terms that lsa-ppr and lsa-ppr-w2w add to each context of TEXT, with their cosines.

    \b
      wsd expand "The bank approved my loan." --expansion 10
    """
    refuse_paths(words, 'wsd expand "$(cat {})"')
    text = " ".join(words)
    if SURROGATE.search(text):
        raise wsd.InputError("the text is not UTF-8; convert it")
    expansions = wsd.load(store, "lsa-ppr", **options).expand(text)
    if not expansions:
        click.echo("No word of the text has a choice of senses, so nothing is expanded.", err=True)
    for at, (start, end, terms) in enumerate(expansions):
        if as_json:
            rows = [{"lemma": lemma, "pos": pos, "cosine": round(c, 4)} for lemma, pos, c in terms]
            click.echo(orjson.dumps({"start": start, "end": end, "terms": rows}))
            continue
        context = " ".join(text[start:end].split())
        context = context if len(context) <= _SHOWN_CHARACTERS else f"{context[:_SHOWN_CHARACTERS]}..."
        lines = [f"  {cosine:.2f}  {plain(lemma)}.{pos}" for lemma, pos, cosine in terms] or ["  no terms"]
        click.echo("\n" * (at > 0) + "\n".join([click.style(plain(context), bold=True), *lines]))
