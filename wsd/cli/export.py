"""`wsd export`."""

from importlib import import_module
from pathlib import Path

import click

from wsd import open_store
from wsd.cli import store_option


@click.group()
def export() -> None:
    """Write the graph and dictionary for another program."""


@export.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--relations",
    metavar="A,B",
    help="Link types, or the groups hypernymy, pointers and gloss. [default: all]",
)
@store_option
def ukb(folder: Path, relations: str | None, store: str | None) -> None:
    """Write graph.txt and dict.txt in UKB's formats: the graph that wsd walks, and the sense counts."""
    lexicon = open_store(store).lexicon
    kinds = None if relations is None else relations.split(",")
    links, words = import_module("wsd.loader.export").export_ukb(lexicon, folder, kinds)
    click.echo(f"Wrote {links:,} links and {words:,} headwords of {lexicon.info.name} to {folder}", err=True)
    for source in lexicon.info.sources:
        click.echo(f"  {source['name']}, licence: {source['licence']}", err=True)
