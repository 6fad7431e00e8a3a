"""Shared fixtures. No test touches the user's own store, cache or Neo4j server.

WSD_TEST_DATA   folder of public data sets; tests that need it skip without it
WSD_TEST_NLTK   NLTK's data folder, likewise
WSD_TEST_STORE  a default store that is already built, to save building one
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from miniature import database_files
from wsd.loader.wordnet import read_wordnet


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    # A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("WSD_STORE", str(home / "no-store"))
        patch.setenv("WSD_CACHE", str(home / "cache"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        yield


def _folder(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def data():
    return _folder("WSD_TEST_DATA")


@pytest.fixture(scope="session")
def nltk_data():
    return _folder("WSD_TEST_NLTK")


@pytest.fixture(scope="session")
def run():
    """Run `wsd` as a process: `run("tag", "text", store=..., stdin=..., env=..., ok=False)`."""

    def run(*args, store=None, stdin="", env=None, ok=True, cwd=None):
        environment = os.environ | ({"WSD_STORE": str(store)} if store else {}) | (env or {})
        command = [str(Path(sys.executable).with_name("wsd")), *map(str, args)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env=environment, cwd=cwd
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode == 0) == ok, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def mini_wordnet(tmp_path_factory):
    """A folder with the miniature wordnet's database files."""
    folder = tmp_path_factory.mktemp("mini-wordnet")
    for name, text in database_files().items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def mini_draft():
    return read_wordnet(database_files(), "miniature")


@pytest.fixture(scope="session")
def mini_store(tmp_path_factory):
    """The folder of a store of the miniature wordnet, with derived gloss links."""
    from wsd.loader.derive import derive_links
    from wsd.loader.finish import write_store

    draft = read_wordnet(database_files(), "miniature")
    return write_store(draft, tmp_path_factory.mktemp("mini-store"), space=derive_links(draft)).path


@pytest.fixture(scope="session")
def full_store(tmp_path_factory, run):
    """The folder of the default store: WordNet 3.0 with derived gloss links."""
    if os.environ.get("WSD_TEST_STORE"):
        return _folder("WSD_TEST_STORE")
    folder = tmp_path_factory.mktemp("full-store")
    run("build", store=folder)
    return folder
