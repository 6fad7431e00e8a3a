"""Addresses that open Neo4j Browser."""

from urllib.parse import quote, urlencode, urlsplit

from wsd.neo4j.database import Database
from wsd.neo4j.queries import exploration_query
from wsd.neo4j.server import HTTP_PORT


def browser_url(database: Database, run: int | None, base: str | None = None) -> str:
    """Return the address of Browser with a run's subgraph query in its editor. It holds no password.

    `base` is where Browser is served: by default on the database's host, at Neo4j's usual port.
    """
    address = urlsplit(database.uri)
    if database.own_server and not base:
        base = database.own_server.browser
    elif not base:
        host = address.netloc.removesuffix(f":{address.port}")
        base = (
            f"https://{host}:7473/browser/"
            if "+s" in address.scheme
            else f"http://{host}:{HTTP_PORT}/browser/"
        )
    arguments = {"dbms": f"{address.scheme.replace('+ssc', '+s')}://{database.username}@{address.netloc}"}
    if database.name:
        arguments["db"] = database.name
    if run is not None:
        # Browser cuts a query at "&" or "#", even if they are encoded, so this one must have neither.
        arguments |= {"cmd": "edit", "arg": exploration_query("subgraph").standalone(run=run)}
    return f"{base}?{urlencode(arguments, quote_via=quote)}"
