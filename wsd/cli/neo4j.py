"""`wsd neo4j`, and what `wsd tag` needs for --neo4j and --save."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

import wsd
from wsd import neo4j as api
from wsd.cli import store_option
from wsd.cli.replaced import telling_replaced
from wsd.errors import InputError, Neo4jError
from wsd.lexicon import Lexicon
from wsd.neo4j import Database, Server, runs, server
from wsd.neo4j.database import COMPLETE, LOADING
from wsd.neo4j.queries import STYLE, exploration_queries, exploration_query
from wsd.progress import silent, steps
from wsd.result import Tagged

if TYPE_CHECKING:
    from wsd.corpus.stream import Tags

_PORT = click.IntRange(1, 65535)
_force = click.option("--force", is_flag=True, help="Go on even if data of your own hangs on wsd's nodes.")


def _say(message: str) -> None:
    click.echo(message, err=True)


def _connect() -> Database:
    """Return a connection that closes when the command ends."""
    return click.get_current_context().with_resource(Database())


@click.group()
def neo4j() -> None:
    """Run, load, pull and query the Neo4j database.

    The server is the one in NEO4J_URI (with NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE), else the one
    that `wsd neo4j start` started.
    """


@neo4j.command()
@click.option(
    "--bolt-port",
    type=_PORT,
    metavar="PORT",
    default=server.BOLT_PORT,
    show_default=True,
    help="For drivers.",
)
@click.option(
    "--http-port",
    type=_PORT,
    metavar="PORT",
    default=server.HTTP_PORT,
    show_default=True,
    help="For Browser.",
)
@click.option("--memory", metavar="SIZE", default=server.MEMORY, show_default=True, help="The largest heap.")
def start(**settings: Any) -> None:
    """Start a server on this machine, without Docker.

    It needs Java 17 or 21 and, the first time, Maven. It listens on loopback only, and runs until
    `wsd neo4j stop`.
    """
    own = Server()
    already = own.running()
    with steps() as report:
        running = own.start(report=report, **settings)
    _say(f"Neo4j is {'already ' * bool(already)}running at {running.uri}, and Browser at {running.browser}")
    _say(f"The user is neo4j, and the password is in {own.password_file}")
    if overriding := [name for name in ("NEO4J_URI", "NEO4J_PASSWORD") if os.environ.get(name)]:
        _say(f"To use this server, unset {' and '.join(overriding)}.")


@neo4j.command()
def stop() -> None:
    """Stop the server that `start` started. Its data stays."""
    _say("Neo4j has stopped." if Server().stop() else "No server started by `wsd neo4j start` is running.")


@neo4j.command()
def status() -> None:
    """Say whether a server answers, and what it holds."""
    database = _connect()
    facts = {"server": f"Neo4j {database.version}, running at {database.uri}"}
    if running := database.own_server:
        facts |= {"process": str(running.pid), "browser": running.browser}
        facts |= {"password": f"in {Server().password_file}"}
    if not (state := database.state()):
        facts["lexicon"] = "none; run `wsd neo4j load`"
    elif state.state == COMPLETE:
        facts["lexicon"] = f"{state.name} ({state.digest[:8]}), completely loaded"
        facts |= {name: f"{count:,}" for name, count in database.counts().items()}
    elif state.state == LOADING:
        done = f"{state.written:,} of {state.total:,} rows"
        facts["lexicon"] = f"{state.name}, half loaded ({done}); `wsd neo4j load` finishes the load"
    else:
        facts["lexicon"] = f"{state.name}, half cleared; run `wsd neo4j clear` or `wsd neo4j load`"
    for name, fact in facts.items():
        click.echo(f"{name:9} {fact}")


@neo4j.command()
@click.option("--replace", is_flag=True, help="Delete the lexicon that is there first. Saved runs stay.")
@_force
@store_option
def load(replace: bool, force: bool, store: str | None) -> None:
    """Load the store's lexicon into Neo4j.

    It is safe to repeat: an interrupted load goes on where it stopped, and a complete one is left alone.
    """
    database = _connect()
    lexicon = wsd.open_store(store).lexicon
    with steps() as report:
        if api.load(database, lexicon, replace=replace, force=force, report=report):
            report(f"Loaded {lexicon.info.name} ({_sizes(lexicon)}) into {database.uri}")
        else:
            _say(f"{lexicon.info.name} is already loaded; nothing was changed.")


@neo4j.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False))
@store_option
def pull(folder: str, store: str | None) -> None:
    """Turn the database, with your edits, into a store in DIR.

    Vectors are taken from the local store if its words and synsets are the same, and trained otherwise.
    """
    if not folder:
        raise InputError("DIR is empty; name the folder for the store")
    database = _connect()
    with telling_replaced(folder), steps() as report:
        pulled = api.pull(database, folder, store=store, report=report)
        report(f"Pulled {pulled.lexicon.info.name} ({_sizes(pulled.lexicon)}) into {pulled.path}")


def _sizes(lexicon: Lexicon) -> str:
    synsets, senses, links = len(lexicon.synset_id), len(lexicon.sense_key), len(lexicon.link_head)
    return f"{synsets:,} synsets, {senses:,} senses, {links:,} links"


@neo4j.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@_force
def clear(yes: bool, force: bool) -> None:
    """Delete the lexicon and the saved runs from Neo4j.

    Nodes that wsd did not write always stay.
    """
    database = _connect()
    clearing = import_module("wsd.loader.neo4j_clear")
    if not yes:  # say what is at stake before asking
        if not force:
            clearing.refuse_attached(database)
        for line in clearing.attached(database) if force else []:
            _say(f"Yours, and to be deleted: {line}")
        question = (
            f"Delete wsd's lexicon and its saved runs ({database.counts()['runs']:,}) from {database.uri}?"
        )
        try:
            confirmed = click.confirm(question, err=True)
        except click.Abort:
            confirmed = False
        if not confirmed:
            raise Neo4jError("nothing was deleted; answer yes, or add --yes")
    with steps() as report:
        api.clear(database, force=force, report=report)
        report(f"Cleared {database.uri}")


@neo4j.command()
@click.argument("name", required=False)
@click.argument("values", metavar="[VALUE | PARAMETER=VALUE]...", nargs=-1)
@click.option("--show", is_flag=True, help="Print the query's Cypher instead of running it.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each row.")
def query(name: str | None, values: tuple[str, ...], show: bool, as_json: bool) -> None:
    """Run an exploration query, and print it as a table.

    Without NAME, list the queries. For example: `wsd neo4j query ranking top=5`, or
    `wsd neo4j query path dog.n.01 cat.n.01`.
    """
    from wsd.neo4j.tables import print_json, print_table

    if name is None:
        for each in exploration_queries().values():
            click.echo(f"{each.usage}\n    {each.summary}")
        return
    chosen = exploration_query(name)
    if show:
        click.echo(chosen.text, nl=False)
        return
    parameters = chosen.bind(chosen.parse(values))
    rows = _connect().query(chosen.name, **parameters)
    if not rows and chosen.writes:
        raise InputError(f"nothing was added, as a value is empty or names no sense. {chosen.hint}")
    if not rows:
        _say(f"No rows. {chosen.hint}")
    (print_json if as_json else print_table)(rows, sys.stdout)


@neo4j.command()
@click.option("--run", type=click.IntRange(1, 2**31), metavar="ID", help="A saved run. [default: the last]")
@click.option(
    "--browser-url", metavar="URL", help="Where Browser is served, if not at the server's usual port."
)
@click.option("--open/--no-open", "launch", default=True, help="Open the address, or only print it.")
def browse(run: int | None, browser_url: str | None, launch: bool) -> None:
    """Open Neo4j Browser on the last saved run."""
    import webbrowser

    from wsd.neo4j import browser

    database = _connect()
    saved = runs.saved_runs(database)
    if run and run not in saved:
        raise InputError(f"there is no saved run {run}; `wsd neo4j query runs` lists them")
    url = browser.browser_url(database, run or max(saved, default=None), browser_url)
    click.echo(url)
    where = f"in {Server().password_file}" if database.own_server else "of NEO4J_PASSWORD"
    _say(f"Log in as {database.username} with the password {where}.")
    _say("Then run the query in the editor." if saved else "No run is saved yet: `wsd tag --save` saves one.")
    if not database.own_server:
        _say(f"If chosen senses are not orange, drop {STYLE} onto the page.")
    if launch:
        webbrowser.open(url)


def neo4j_tagger(store: str | None, method: str, options: dict[str, Any]) -> "Tags":
    """Return the tagger of `wsd tag --neo4j`."""
    database = _connect()
    if method == "subgraph":
        return api.tagger(database, method, store=store, **options)
    quiet = click.get_current_context().params.get("quiet")
    with nullcontext(silent) if quiet else steps() as report:
        return api.tagger(database, method, store=store, report=report, **options)


def saving(results: Iterator[Tagged]) -> Iterator[Tagged]:
    """Pass the results through, and then save them as one run. Without a server it fails at once."""
    run = runs.Run(_connect())

    def passing() -> Iterator[Tagged]:
        for tagged in results:
            run.add(tagged)
            yield tagged
        if (id := run.save()) is None:
            _say("There was no text, so no run was saved.")
        else:
            _say(f"Saved run {id} ({len(run):,} words); `wsd neo4j query ranking` shows it.")

    return passing()
