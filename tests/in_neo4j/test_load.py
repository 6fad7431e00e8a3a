"""Loading, replacing and clearing."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import wsd.neo4j
from wsd.draft import Draft, IrregularRecord, LinkRecord, SenseRecord, SynsetRecord
from wsd.errors import Neo4jError
from wsd.lexicon import Info
from wsd.loader import neo4j_clear, neo4j_load
from wsd.neo4j import clear, load, queries, save
from wsd.neo4j.whole import pull_draft

from .conftest import LENDER, SHORE, TEXT, loaded_sizes, sizes, snapshot, values

OTHER_DATA = """
CREATE (:Person {name: 'Ada'})-[:RAN]->(:Run {id: 1, km: 5})-[:HAS_TOKEN]->(:Token {text: 'ticket'}),
       (:Word {text: 'hello'}), (:Sense {name: 'smell'}), (:Synset {offset: 7}),
       (:Ranked:Chosen {score: 3, run: 1})
"""
HOSTILE = "x\"'`}) DETACH DELETE n // $rows \\u0060 \n 😀"


@pytest.fixture
def smaller(mini):
    """The miniature wordnet without the riverside sense of "bank"."""
    draft = Draft.of(mini)
    draft.senses = [sense for sense in draft.senses if sense.key != SHORE]
    return draft.compile()


def test_the_graph_is_as_documented(loaded, mini):
    assert sizes(loaded) == loaded_sizes(mini)
    ((word, sense, synset),) = values(
        loaded,
        "MATCH (w:Word)-[:HAS_SENSE]->(s:Sense {key: 'lend%2:40:00::'})-[:IN_SYNSET]->(y:Synset) "
        "RETURN properties(w), properties(s), properties(y)",
    )
    assert word == {"lemma": "lend", "pos": "v", "wsd": True}
    assert sense == {"key": "lend%2:40:00::", "number": 1, "count": 3, "frames": [8], "wsd": True}
    assert synset == {
        "id": "00001800-v", "name": "lend.v.01", "pos": "v", "lexname": "verb.possession", "wsd": True,
        "lemmas": ["lend", "loan"], "definition": "give money for a time", "examples": ["lend me a pound"],
    }  # fmt: skip
    gloss = (
        "MATCH (:Synset {name: 'lend.v.01'})-[r:GLOSS]->(:Synset {name: 'money.n.01'}) RETURN properties(r)"
    )
    assert values(loaded, gloss) == [({"word": "money", "source": "derived", "wsd": True},)]
    antonyms = "MATCH (a:Sense)-[:ANTONYM]->(b:Sense) RETURN left(a.key, 3) AS a, left(b.key, 3) ORDER BY a"
    assert values(loaded, antonyms) == [("dry", "wet"), ("wet", "dry")]


def test_every_kind_of_link_and_any_text_comes_back(empty, mini):
    draft = Draft.of(mini)
    draft.info = Info("odd", HOSTILE, "it", [{"name": HOSTILE, "licence": "none", "links": 3}])
    river, money = mini.sense("river.n.01").synset, mini.sense("money.n.01").synset
    draft.synsets += [SynsetRecord(HOSTILE, HOSTILE, "n", "", [HOSTILE], HOSTILE, [HOSTILE, "two"])]
    draft.synsets += [SynsetRecord("bare", "", "x")]
    draft.senses += [SenseRecord(HOSTILE, "o'clock\"`", "n", HOSTILE, 1, 2**31 - 1, 1 << 35 | 2)]
    draft.irregulars += [IrregularRecord("è", "v", "essere")]
    draft.links += [
        LinkRecord("GLOSS", river, money, False, "money", "xwn", "gold"),
        LinkRecord("GLOSS", river, money, False, "cash", "glosstag", "man"),
        LinkRecord("SYNTAGNET", river, money, False, "", "syntagnet"),
        LinkRecord("SYNTAGNET", SHORE, HOSTILE, True, HOSTILE, "syntagnet"),
        LinkRecord("odd`]->() //", river, river),
        LinkRecord("IN_SYNSET", river, "bare"),
    ]
    lexicon = draft.compile()
    load(empty, lexicon)
    pulled = pull_draft(empty).compile()
    assert Draft.of(pulled) == Draft.of(lexicon)
    assert (pulled.digest, pulled.info) == (lexicon.digest, lexicon.info)


def test_loading_again_changes_nothing(loaded, tagged, run, mini_store):
    save(loaded, tagged)
    loaded.query("add-sense", word="bank", hypernym="entity.n.01", definition="a store of blood")
    loaded.cypher("MATCH ()-[r:PART_MERONYM]->() DELETE r")
    before = snapshot(loaded)
    assert "already loaded" in run("neo4j", "load", store=mini_store).stderr
    assert snapshot(loaded) == before


def test_other_data_survives_load_save_replace_and_clear(empty, mini, smaller, tagged):
    """This also runs every file of cypher/ but the exploration queries, which have tests of their own."""
    queries.cypher.cache_clear()
    empty.cypher(OTHER_DATA)
    empty.cypher("CREATE (:Word {lemma: 'bank', pos: 'n', mine: true})")
    before = snapshot(empty)
    load(empty, mini)
    assert pull_draft(empty).compile().digest == mini.digest
    assert save(empty, wsd.neo4j.tagger(empty, "subgraph", relations="pointers").tag(TEXT)) == 1
    assert empty.counts() == {"synsets": 28, "senses": 35, "words": 33, "runs": 1}
    load(empty, smaller, replace=True)
    assert pull_draft(empty).compile().digest == smaller.digest
    clear(empty)
    assert snapshot(empty) == before
    assert values(empty, "SHOW INDEXES YIELD name WHERE name STARTS WITH 'wsd' RETURN name") == []
    files = [file for file in queries.FOLDER.rglob("*.cypher") if file.parent.name != "explore"]
    assert queries.cypher.cache_info().currsize == len(files)


def test_a_different_lexicon_needs_replace_and_runs_outlive_it(loaded, mini, smaller, tagged):
    save(loaded, tagged)
    ranking, before = loaded.query("ranking"), snapshot(loaded)
    with pytest.raises(Neo4jError, match=r"different lexicon.*--replace"):
        load(loaded, smaller)
    assert snapshot(loaded) == before
    load(loaded, smaller, replace=True)
    assert loaded.query("ranking") == [row for row in ranking if row["key"] != SHORE]
    load(loaded, mini, replace=True)
    assert loaded.query("ranking") == ranking
    assert values(loaded, "MATCH (s:Sense:Chosen {key: $key}) RETURN s.run", key=LENDER) == [(1,)]


@pytest.mark.parametrize(
    ("edit", "listed"),
    [
        ("CREATE (:Note)-[:ABOUT]->(s)", "1 x relationship ABOUT on Synset nodes, such as river.n.01"),
        ("MATCH (t:Synset {name: 'fish.n.01'}) CREATE (s)-[:HAS]->(t)", "1 x relationship HAS on Synset"),
        ("SET s.note = 'check'", "1 x property note on Synset"),
        ("SET s:Favourite", "1 x label Favourite on Synset"),
        ("MATCH (s)-[r:HYPERNYM]->() SET r.doubt = 1", "1 x relationship property HYPERNYM.doubt"),
    ],
)
def test_own_data_on_our_nodes_stops_clear_and_replace(loaded, smaller, edit, listed):
    loaded.cypher("MATCH (s:Synset {name: 'river.n.01'}) " + edit)
    before = snapshot(loaded)
    for destroy in (lambda: clear(loaded)), (lambda: load(loaded, smaller, replace=True)):
        with pytest.raises(Neo4jError, match="--force") as refusal:
            destroy()
        assert listed in str(refusal.value) and len(str(refusal.value).splitlines()) == 2
    assert snapshot(loaded) == before


def test_clear_asks_and_force_keeps_own_nodes(loaded, mini_store, run):
    assert "nothing was deleted" in run("neo4j", "clear", stdin="n\n", ok=False).stderr
    assert "--yes" in run("neo4j", "clear", ok=False).stderr
    loaded.query("add-sense", word="bank", hypernym="entity.n.01", definition="a store of blood")
    save(loaded, wsd.neo4j.tagger(loaded, "subgraph", store=mini_store).tag(TEXT))
    assert "HAS_SENSE" in run("neo4j", "clear", "--yes", ok=False).stderr
    asked = run("neo4j", "clear", "--force", stdin="y\n").stderr
    assert "to be deleted: 1 x relationship HYPERNYM" in asked and "saved runs (1)" in asked
    left = "MATCH (n) RETURN labels(n) AS labels, n.score ORDER BY labels"
    assert values(loaded, left) == [(["Sense"], None), (["Synset"], None)]


def test_a_lexicon_never_takes_over_own_nodes(empty, mini):
    empty.cypher("CREATE (:Sense {key: $key})", key=SHORE)
    with pytest.raises(Neo4jError, match=f"your own Sense nodes, such as '{SHORE}'"):
        load(empty, mini)
    assert sizes(empty) == (1, 0)


def test_a_killed_client_leaves_a_load_that_is_refused_and_can_be_finished(
    empty, mini, mini_store, run, tagged
):
    script = """
import os, sys, wsd, wsd.neo4j
from wsd.loader import neo4j_load

def run(tx, name, real=neo4j_load.run, **parameters):
    result = real(tx, name, **parameters)
    if name == "set-state" and parameters["state"].get("written", 0) > 80:
        os.kill(os.getpid(), 9)
    return result

neo4j_load.run, neo4j_load.BATCH_ROWS = run, 10
wsd.neo4j.load(wsd.neo4j.Database(), wsd.open_store(sys.argv[1]).lexicon)
"""
    assert subprocess.run([sys.executable, "-c", script, mini_store]).returncode == -signal.SIGKILL
    assert "half loaded (71 of" in run("neo4j", "status").stdout
    uses = (
        pull_draft,
        lambda d: save(d, tagged),
        lambda d: wsd.neo4j.tagger(d, "subgraph"),
        lambda d: d.query("runs"),
    )
    for use in uses:
        with pytest.raises(Neo4jError, match=r"half loaded.*wsd neo4j load"):
            use(empty)
    assert "links between synsets: 10 of" in run("neo4j", "load", store=mini_store).stderr
    assert sizes(empty) == loaded_sizes(mini)
    assert pull_draft(empty).compile().digest == mini.digest


def test_two_loads_at_once_write_each_row_once(empty, mini, monkeypatch):
    monkeypatch.setattr(neo4j_load, "BATCH_ROWS", 7)
    with ThreadPoolExecutor() as pool:
        assert any(list(pool.map(load, [empty] * 2, [mini] * 2)))
    assert sizes(empty) == loaded_sizes(mini)


def test_an_interrupted_clear_is_recognised_and_a_load_mends_it(loaded, mini, monkeypatch):
    def run(tx, name, real=neo4j_clear.run, **parameters):
        if name == "clear/nodes" and sizes(loaded) != loaded_sizes(mini):
            raise KeyboardInterrupt
        return real(tx, name, **parameters)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(neo4j_clear, "BATCH_NODES", 40)
        patch.setattr(neo4j_clear, "run", run)
        clear(loaded)
    with pytest.raises(Neo4jError, match="half cleared"):
        pull_draft(loaded)
    load(loaded, mini)
    assert sizes(loaded) == loaded_sizes(mini)


def test_a_newer_format_is_left_alone(loaded, mini):
    loaded.cypher("MATCH (l:WsdLexicon) SET l.format = l.format + 1")
    before = snapshot(loaded)
    for use in pull_draft, lambda d: clear(d, force=True), lambda d: load(d, mini, replace=True):
        with pytest.raises(Neo4jError, match="upgrade wsd"):
            use(loaded)
    assert snapshot(loaded) == before
