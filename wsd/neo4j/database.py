"""A connection to the Neo4j database, and the record there of what was loaded."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self, TypeVar

import orjson
from neo4j import READ_ACCESS, GraphDatabase, ManagedTransaction, Result, Transaction, exceptions

from wsd.errors import Neo4jError
from wsd.lexicon import Info
from wsd.neo4j.queries import cypher, exploration_query
from wsd.neo4j.server import Server

FORMAT = 1
LOADING, COMPLETE, CLEARING = "loading", "complete", "clearing"
_OLDEST_SERVER = (5, 26)
_ADDRESS = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://(([\w-]{1,63}\.)*[\w-]{1,63}|\[[\da-fA-F:]+\])(:(?P<port>\d{1,5}))?/?"
)

T = TypeVar("T")
Tx = ManagedTransaction | Transaction

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # or the driver prints every retry


class State(NamedTuple):
    """The properties of the one `WsdLexicon` node."""

    format: int
    state: str
    digest: str
    """Of the lexicon as it was loaded. The user may have edited the graph since."""
    load: str
    """Tells one load from the next."""
    written: int
    """How many of the load's `total` rows are in the database."""
    total: int
    last_run: int
    id: str
    name: str
    language: str
    sources: str
    """As JSON."""

    @property
    def info(self) -> Info:
        return Info(self.id, self.name, self.language, orjson.loads(self.sources))


def run(tx: Tx, name: str, /, **parameters: Any) -> Result:
    """Run the query in a file of cypher/."""
    return tx.run(cypher(name), parameters)


def read_state(tx: Tx, *, lock: bool = False) -> State | None:
    """Return what was loaded, if anything. With `lock`, other writers wait for the transaction to end."""
    for properties in run(tx, "lock" if lock else "state").value():
        if isinstance(properties.get("format"), int) and properties["format"] > FORMAT:
            raise Neo4jError(
                f"the graph in Neo4j has format {properties['format']}, newer than this wsd reads "
                f"({FORMAT}); upgrade wsd"
            )
        if missing := [name for name in State._fields if name not in properties]:
            raise Neo4jError(
                f"the WsdLexicon node has lost its property {missing[0]}; delete the node, "
                "then run `wsd neo4j clear` and `wsd neo4j load`"
            )
        return State(*(properties[name] for name in State._fields))
    return None


def complete_state(tx: Tx, *, lock: bool = False) -> State:
    """Return what was loaded, and refuse a database that is empty or half loaded."""
    state = read_state(tx, lock=lock)
    if state is None:
        raise Neo4jError("Neo4j holds no lexicon; run `wsd neo4j load`")
    if state.state == LOADING:
        done = f"{state.written:,} of {state.total:,} rows"
        raise Neo4jError(f"Neo4j is half loaded ({done}); run `wsd neo4j load` to finish the load")
    if state.state != COMPLETE:
        raise Neo4jError("Neo4j is half cleared; run `wsd neo4j clear` or `wsd neo4j load`")
    return state


class Database:
    """An open connection. What is not given comes from NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and
    NEO4J_DATABASE, else from the server that `wsd neo4j start` started."""

    def __init__(
        self,
        uri: str | None = None,
        *,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        server = Server()
        running = server.running()
        uri = (uri or os.environ.get("NEO4J_URI") or (running.uri if running else "")).strip()
        if not uri:
            raise Neo4jError("no Neo4j server is running; start one with `wsd neo4j start`, or set NEO4J_URI")
        if "@" in uri:
            raise Neo4jError("NEO4J_URI holds a login; put that in NEO4J_USERNAME and NEO4J_PASSWORD instead")
        if not (address := _ADDRESS.fullmatch(uri)) or int(address["port"] or 0) > 65535:
            raise Neo4jError(f"{uri!r} is no Neo4j address; set NEO4J_URI like bolt://host:7687")
        self.uri = uri
        self.own_server = (
            running if running and running.uri == uri.replace("localhost", "127.0.0.1") else None
        )
        self.username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
        self.name = database or os.environ.get("NEO4J_DATABASE") or None
        password = password or os.environ.get("NEO4J_PASSWORD")
        self._login_cure = "check NEO4J_USERNAME and NEO4J_PASSWORD"
        if self.own_server and password:
            self._login_cure += f", or unset them to use the password in {server.password_file}"
        elif self.own_server:
            password = server.password
        self._driver = GraphDatabase.driver(
            uri,
            auth=(self.username, password) if password else None,
            connection_timeout=4,
            connection_acquisition_timeout=8,
            max_transaction_retry_time=3,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        try:
            self.version = self._server_version()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    def _server_version(self) -> str:
        with self._explaining("no Neo4j server answers at"):
            version = self._driver.get_server_info().agent.removeprefix("Neo4j/")
        if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_SERVER:
            raise Neo4jError(f"the server at {self.uri} is Neo4j {version}; wsd needs 5.26 or later")
        return version

    @contextmanager
    def _explaining(self, silence: str = "lost the connection to Neo4j at") -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError:
            raise Neo4jError(f"Neo4j at {self.uri} refused the login; {self._login_cure}") from None
        except exceptions.IncompleteCommit as error:
            raise Neo4jError(
                f"{silence} {self.uri} as it committed; `wsd neo4j status` will say what it holds"
            ) from error
        except exceptions.DriverError as error:
            cure = "start it (`wsd neo4j start`) or check NEO4J_URI, and repeat the command"
            raise Neo4jError(f"{silence} {self.uri}; {cure}") from error
        except exceptions.Neo4jError as error:
            code, message = error.code or "", " ".join((error.message or "").split()).rstrip(".")
            if "DatabaseNotFound" in code:
                message = f"it has no database {self.name!r}; check NEO4J_DATABASE"
            elif "AuthenticationRateLimit" in code:
                message = f"too many wrong logins; {self._login_cure}"
            elif "OutOfMemory" in code:
                message = "it ran out of memory; give it a larger heap (`wsd neo4j start --memory`)"
            raise Neo4jError(f"Neo4j at {self.uri} refused: {message}") from error

    def write(self, work: Callable[[ManagedTransaction], T]) -> T:
        """Do the work in one transaction. It may be tried again, so it must be idempotent."""
        with self._explaining(), self._driver.session(database=self.name) as session:
            return session.execute_write(work)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Yield a transaction that cannot write."""
        with (
            self._explaining(),
            self._driver.session(database=self.name, default_access_mode=READ_ACCESS) as session,
            session.begin_transaction() as tx,
        ):
            yield tx

    @contextmanager
    def reading_lexicon(self) -> Iterator[tuple[Transaction, State]]:
        """Yield a transaction on a complete load. Neo4j has no snapshots, so it checks again after."""
        with self.reading() as tx:
            state = complete_state(tx)
            try:
                yield tx, state
            except Neo4jError:
                complete_state(tx)
                raise
            if complete_state(tx).load != state.load:
                raise Neo4jError("the lexicon in Neo4j was replaced while it was read; repeat the command")

    def state(self) -> State | None:
        with self.reading() as tx:
            return read_state(tx)

    def counts(self) -> dict[str, int]:
        with self.reading() as tx:
            return run(tx, "counts").data()[0]

    def cypher(self, text: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run any one statement, and return its rows."""
        return self.write(lambda tx: [dict(record) for record in tx.run(text, parameters)])

    def query(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run an exploration query of cypher/explore, and return its rows."""
        query = exploration_query(name)
        values = query.bind(parameters)
        with self.reading() as tx:
            complete_state(tx)
            if not query.writes:
                return [dict(record) for record in tx.run(query.text, values)]
        return self.cypher(query.text, **values)
