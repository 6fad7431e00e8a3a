"""A throwaway server: a container where Docker answers, otherwise Neo4j's jars. NEO4J_URI is never used.

WSD_TEST_NEO4J=jars  do not look for Docker
CI                   if set, having no way to run a server is a failure and not a skip
"""

import os
import secrets
import shutil
from contextlib import closing

import pytest

import wsd.neo4j
from miniature import IDS, database_files
from wsd.draft import LinkRecord
from wsd.errors import Neo4jError
from wsd.loader.finish import write_store
from wsd.loader.wordnet import read_wordnet
from wsd.neo4j import Database, Server
from wsd.neo4j.server import VERSION, find_java, free_ports
from wsd.store import Store

TEXT = "The bank will lend money. The bass swam by the river bank."
SHORE, LENDER = "bank%1:17:00::", "bank%1:14:00::"

GLOSSES = {
    "shore": "land river", "lender": "institution=firm money loan", "water": "river",
    "river": "water flow land", "loan": "money institution=firm lend", "fish": "animal swim water",
    "perch": "fish river", "voice": "music", "lend": "give money", "swim": "move water", "wet": "water",
}  # fmt: skip


def unavailable(why):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def docker_answers():
    if os.environ.get("WSD_TEST_NEO4J") == "jars":
        return False
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            return client.ping()
    except (docker.errors.DockerException, OSError):
        return False


class Jars:
    """The server of `wsd neo4j start`, run through that command in a data folder of its own."""

    def __init__(self, run, folder):
        self.env = {"XDG_DATA_HOME": str(folder)}
        self.server = Server(folder / "wsd" / "neo4j")
        self._run, self._ports = run, free_ports(2)

    def start(self):
        ports = "--bolt-port", self._ports[0], "--http-port", self._ports[1]
        return self._run("neo4j", "start", *ports, env=self.env)

    @property
    def login(self):
        return {"NEO4J_URI": self.server.running().uri, "NEO4J_PASSWORD": self.server.password}


@pytest.fixture(scope="package")
def jars(run, tmp_path_factory):
    try:
        find_java()
    except Neo4jError as error:
        unavailable(f"cannot run Neo4j's jars: {error}")
    if not shutil.which("mvn"):
        unavailable("cannot run Neo4j's jars: Maven is not installed")
    jars = Jars(run, tmp_path_factory.mktemp("neo4j with spaces"))
    jars.first_start = jars.start()
    yield jars
    jars.server.stop()


@pytest.fixture(scope="package")
def login(request):
    """The environment that names the throwaway server."""
    if not docker_answers():
        yield request.getfixturevalue("jars").login
        return
    from testcontainers.community.neo4j import Neo4jContainer

    password = secrets.token_hex(16)
    container = Neo4jContainer(f"neo4j:{VERSION}-community", username="neo4j", password=password)
    container.with_env("NEO4J_server_memory_heap_max__size", "2g")
    with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
        yield {"NEO4J_URI": container.get_connection_url(), "NEO4J_PASSWORD": password}


@pytest.fixture
def empty(login, monkeypatch, tmp_path):
    """A connection to the emptied database, which the commands that the test runs use too."""
    for name, value in (login | {"WSD_CACHE": str(tmp_path / "cache")}).items():
        monkeypatch.setenv(name, value)
    with Database() as database:
        wipe(database)
        yield database


def wipe(database):
    while database.cypher("MATCH (n) WITH n LIMIT 20000 DETACH DELETE n RETURN count(*) AS n")[0]["n"]:
        pass


@pytest.fixture(scope="session")
def mini_store(tmp_path_factory):
    """The miniature wordnet with fixed gloss links, so that no test depends on how links are derived."""
    draft = read_wordnet(database_files(), "miniature")
    for head, tails in GLOSSES.items():
        for word, _, handle in (tail.partition("=") for tail in tails.split()):
            draft.links.append(LinkRecord("GLOSS", IDS[head], IDS[handle or word], False, word, "derived"))
    return write_store(draft, tmp_path_factory.mktemp("mini-store")).path


@pytest.fixture(scope="session")
def mini(mini_store):
    return Store(mini_store).lexicon


@pytest.fixture
def loaded(empty, mini):
    wsd.neo4j.load(empty, mini)
    return empty


@pytest.fixture(scope="session")
def tagged(mini_store):
    """TEXT by `subgraph`, which gives its two banks different senses."""
    return wsd.load(mini_store, "subgraph", depth=2).tag(TEXT)


def values(database, text, **parameters):
    return [tuple(row.values()) for row in database.cypher(text, **parameters)]


def snapshot(database):
    """Everything in the database, with the identity of each node and relationship."""
    nodes = "MATCH (n) RETURN elementId(n) AS id, labels(n), properties(n) ORDER BY id"
    links = "MATCH (a)-[r]->(b) RETURN elementId(r) AS id, elementId(a), type(r), properties(r), elementId(b)"
    return values(database, nodes), values(database, links + " ORDER BY id")


def sizes(database):
    return values(database, "RETURN COUNT { () }, COUNT { ()-->() }")[0]


def loaded_sizes(lexicon):
    """The nodes and relationships of a complete load with nothing twice."""
    nodes = lexicon.synset_id, lexicon.sense_key, lexicon.word_lemma, lexicon.irregular_form
    return sum(map(len, nodes)) + 1, len(lexicon.link_head) + 2 * len(lexicon.sense_key)
