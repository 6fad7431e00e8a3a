"""The exploration queries, and Browser."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

import wsd
from wsd.errors import InputError
from wsd.neo4j import save
from wsd.neo4j.queries import exploration_queries, exploration_query
from wsd.neo4j.tables import cell

from .conftest import LENDER, SHORE, TEXT, snapshot

PERCH, VOICE = "bass%1:05:00::", "bass%1:10:00::"

# query, its values, the columns to check, and their rows. Run 1 is by subgraph, run 2 by first-sense.
CASES = [
    ("senses", [" Savings Bank"], "key name", [("savings_bank%1:14:00::", "bank.n.02")]),
    ("senses", ["bank"], "pos number count score", [
        ("n", "1", "6", "0.600"), ("n", "2", "4", "0.400"), ("v", "1", "1", "")]),
    ("senses", ["' OR true // `"], "key", []),
    ("neighbourhood", ["muddy.s.01", "limit=2"], "definition", [("covered with water",)] * 2),
    ("neighbourhood", ["loan.n.01", "3"], "definition",
        [("give money for a time",)] * 2 + [("what people pay with",)]),
    ("hypernyms", [SHORE], "path steps", [("bank.n.01 -HYPERNYM-> land.n.01 -HYPERNYM-> entity.n.01", "2")]),
    ("hypernyms", ["00000100-n"], "path steps", [("entity.n.01", "0")]),
    ("path", [VOICE, "entity.n.01"], "path", [("bass.n.01 -HYPERNYM-> music.n.01 -HYPERNYM-> entity.n.01",),
                                              ("bass.n.01 -GLOSS-> music.n.01 -HYPERNYM-> entity.n.01",)]),
    ("path", ["nothingness.n.01", "entity.n.01"], "path", []),
    ("path", [SHORE, "bank.n.01"], "path", []),
    ("gloss-links", ["fish.n.01"], "direction word name source", [
        ("out", "animal", "animal.n.01", "derived"), ("out", "swim", "swim.v.01", "derived"),
        ("out", "water", "water.n.01", "derived"), ("in", "fish", "bass.n.02", "derived")]),
    ("runs", [], "run method words text", [("2", "first-sense", "7", TEXT), ("1", "subgraph", "7", TEXT)]),
    ("ranking", ["top=1"], "key", [(key,) for key in (
        SHORE, "lend%2:40:00::", "money%1:21:00::", VOICE, "swim%2:38:00::", "river%1:17:00::", SHORE)]),
    ("subgraph", ["run=1", "top=1", "words=2", "paths=1"], "path", [
        (f"bank -CANDIDATE-> {LENDER} -IN_SYNSET-> bank.n.02",),
        ("lend -CANDIDATE-> lend%2:40:00:: -IN_SYNSET-> lend.v.01",),
        ("bank.n.02 -GLOSS-> money.n.01 <-GLOSS- lend.v.01",)]),
    ("disagreements", [], "word offset first_key second_key", [
        ("bank", "4", LENDER, SHORE), ("bass", "30", PERCH, VOICE)]),
    ("disagreements", ["2", "1"], "first first_key", [("2", SHORE), ("2", VOICE)]),
    ("add-sense", ["Blood Bank", "institution.n.01", "it's a `store`", "domain=med"], "key name hypernym", [
        ("blood_bank%n:med", "blood_bank.n.med", "institution.n.01")]),
]  # fmt: skip


@pytest.fixture
def with_runs(loaded, tagged, mini_store):
    save(loaded, tagged)
    save(loaded, wsd.load(mini_store, "first-sense").tag(TEXT))
    return loaded


def test_every_query_has_a_case():
    assert {case[0] for case in CASES} == set(exploration_queries())


@pytest.mark.parametrize(("name", "words", "columns", "expected"), CASES, ids=[case[0] for case in CASES])
def test_query(with_runs, name, words, columns, expected):
    parameters = exploration_query(name).parse(words)
    rows = with_runs.query(name, **parameters)
    found = [tuple(cell(row[column]) for column in columns.split()) for row in rows]
    order = sorted if name == "path" else list  # paths through the same nodes come in any order
    assert order(found) == order(expected)
    before = snapshot(with_runs)
    with_runs.query(name, **parameters)
    assert snapshot(with_runs) == before


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        ("sense", [], "no query 'sense'; choose from add-sense"),
        ("senses", [], "senses needs WORD: a lemma"),
        ("senses", ["savings", "bank"], "quotes around a phrase"),
        ("ranking", ["best=2"], "no parameter 'best'"),
        ("ranking", ["run=last"], "give a whole number"),
    ],
)
def test_mistakes_are_explained(name, words, message):
    with pytest.raises(InputError, match=message):
        query = exploration_query(name)
        query.bind(query.parse(words))


def test_the_command_prints_a_table(with_runs, run):
    with_runs.cypher("MATCH (s:Synset {name: 'bank.n.01'}) SET s.definition = '[bold]a\\nb\\u001b[2J'")
    header, first = run("neo4j", "query", "ranking").stdout.splitlines()[:2]
    assert header.split() == ["word", "rank", "score", "key", "name", "definition"]
    assert first == f"bank      1  0.600  {SHORE}   bank.n.01   [bold]a b [2J"
    row = json.loads(run("neo4j", "query", "hypernyms", "land.n.01", "--json").stdout)
    assert row == {"path": "land.n.01 -HYPERNYM-> entity.n.01", "steps": 1}
    assert "No rows" in run("neo4j", "query", "ranking", "run=9").stderr
    assert "nothing was added" in run("neo4j", "query", "add-sense", "a", "no.n.01", "b", ok=False).stderr
    assert "path FROM TO [limit=...]" in run("neo4j", "query").stdout


def test_browse_opens_the_last_run(with_runs, run, login, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\nprintf %s "$1" > "$0.url"\n')
    browser.chmod(0o700)
    done = run("neo4j", "browse", env={"BROWSER": str(browser)})
    url = (tmp_path / "browser.url").read_text()
    assert done.stdout == url + "\n" and login["NEO4J_PASSWORD"] not in done.stdout + done.stderr
    arguments = {name: value for name, (value,) in parse_qs(urlsplit(url).query).items()}
    assert arguments["dbms"] == login["NEO4J_URI"].replace("//", "//neo4j@")
    assert not {"&", "#"} & set(arguments["arg"])
    paths = [cell(row["path"]) for row in with_runs.cypher(arguments["arg"])]
    assert paths and paths == [cell(row["path"]) for row in with_runs.query("subgraph", run=2)]
    assert "no saved run 7" in run("neo4j", "browse", "--run", 7, "--no-open", ok=False).stderr


def test_no_rows_gives_the_likely_cause(loaded, tagged, run):
    save(loaded, tagged)
    save(loaded, tagged)
    assert "No rows. The runs agree" in run("neo4j", "query", "disagreements").stderr
    assert "must be a lemma" in run("neo4j", "query", "senses", "Rivers").stderr
