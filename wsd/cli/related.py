"""`wsd related`."""

import shutil
import sys
from typing import Any

import click
import orjson

import wsd
from wsd.cli import store_option
from wsd.cli.options import walk_options
from wsd.explain.nearness import ORDERS
from wsd.explain.terminal import plain


@click.command()
@click.argument("terms", metavar="TERM...", nargs=-1, required=True)
@click.option("-n", "--top", default=10, metavar="N", help="How many senses to list. [default: 10]")
@click.option("--pos", metavar="n|v|a|r", help="List only this part of speech.")
@click.option("--with-seeds", is_flag=True, help="List the terms' own senses too.")
@click.option(
    "--by",
    type=click.Choice(ORDERS),
    default=ORDERS[0],
    help="The score: relevance (the default) discounts hubs; the others are UKB's.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@walk_options
@store_option
def related(
    terms: tuple[str, ...], as_json: bool, options: dict[str, Any], store: str | None, **choice: Any
) -> None:
    """List the senses that rank highest in a walk from the TERMs.

    A TERM is a word (bank), a word with its part of speech (bank.n), a sense (bank.n.02, a sense key or a
    synset id) or a text in quotes.
    """
    tagger = wsd.load(store, "ppr", **options)
    found = tagger.related(*terms, **choice)
    if as_json:
        rows = [
            {
                "synset": s.id,
                "name": s.name,
                "pos": s.pos,
                "lemmas": s.lemmas,
                "definition": s.definition,
                "score": score,
            }
            for s, score in found
        ]
        click.echo(orjson.dumps({"lexicon": tagger.lexicon.info.id, "related": rows}))
        return
    if not found:
        click.echo("The walk reaches no other sense of that kind.", err=True)
        return
    room = max(len(synset.name) for synset, _ in found)
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    click.echo(
        click.style(
            f"{'score':8}  {'synset':10}  {'name':{room}}  definition ({tagger.lexicon.info.name})", dim=True
        )
    )
    for synset, score in found:
        about = plain(synset.definition or ", ".join(synset.lemmas))
        line = f"{score:.6f}  {plain(synset.id):10}  {plain(synset.name):{room}}  {about}".rstrip()
        click.echo(line if len(line) <= columns else f"{line[: columns - 3]}...")
