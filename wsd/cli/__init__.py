"""The `wsd` command. Subcommands are imported when they are run, which keeps `wsd --help` instant."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from wsd.errors import WsdError

COMMANDS = {
    "tag": ("wsd.cli.tag", "Say which sense each word of a text has."),
    "explain": ("wsd.cli.explain", "Show why a word got its sense."),
    "senses": ("wsd.cli.senses", "Look a word or a sense up."),
    "related": ("wsd.cli.related", "List the senses nearest to words or senses."),
    "similarity": ("wsd.cli.similarity", "Compare two words, senses or texts."),
    "expand": ("wsd.cli.expand", "List the terms that LSA adds to a text's contexts."),
    "evaluate": ("wsd.cli.evaluate", "Score methods or answer files against a gold key."),
    "build": ("wsd.cli.build", "Compile a store from a wordnet and links."),
    "info": ("wsd.cli.info", "Say what a store holds and where it came from."),
    "export": ("wsd.cli.export", "Write the graph and dictionary for another program."),
    "neo4j": ("wsd.cli.neo4j", "Run, load, pull and query the Neo4j database."),
}
"""Each module defines a click command of the same name."""

store_option = click.option(
    "--store",
    metavar="DIR",
    type=click.Path(file_okay=False),
    help="The store's folder. [default: WSD_STORE, else your data folder]",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(COMMANDS[name][0]), name) if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except WsdError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            cure = "check the path, its permissions and the free space"
            raise click.ClickException(f"{where}{error.strerror or error}; {cure}") from error
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wsd-graph")
def main() -> None:
    """Word sense disambiguation by PageRank over WordNet."""
