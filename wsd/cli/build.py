"""`wsd build`."""

from importlib import import_module
from typing import Any

import click

from wsd.cli import store_option
from wsd.progress import steps


@click.command()
@click.option("--wordnet", metavar="PATH", help="A wordnet. [default: WordNet 3.0, from your package index]")
@store_option
def build(store: str | None, **sources: Any) -> None:
    """Compile a store from a wordnet and links."""
    with steps() as report:
        built = import_module("wsd.loader.build").build(store, report=report, **sources)
        report(f"Built {built.lexicon.info.name} in {built.path}")
