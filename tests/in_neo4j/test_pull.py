"""Ranking on what the database holds: by a whole pull, and by `subgraph`'s neighbourhoods."""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import wsd
from wsd.corpus.stream import BATCH_DOCUMENTS
from wsd.draft import Draft, LinkRecord, SenseRecord, SynsetRecord
from wsd.errors import InputError, Neo4jError
from wsd.formats import read_documents
from wsd.kept import FILE_NAME
from wsd.neo4j import clear, load, nearby, pull, save, tagger, whole
from wsd.neo4j.whole import pull_draft
from wsd.store import Store

from .conftest import LENDER, SHORE, TEXT, loaded_sizes, sizes, values

TEXTS = [
    TEXT,
    "",
    "Music, bass and muddy water.",
    "The savings bank lent money to a loan shark.",
    "Two gooses swum.",
]
RIVER = "MATCH (river:Synset {name: 'river.n.01'}), (bank:Word {lemma: 'bank', pos: 'n'}) "
NEW_SENSE = RIVER + "CREATE (bank)-[:HAS_SENSE]->(s:Sense {key: 'mine'})-[:IN_SYNSET]->(y:Synset {id: 'my'}) "
VOICE = "MATCH (voice:Sense {key: 'bass%1:10:00::'})-[:IN_SYNSET]->(low), (s:Sense {key: 'river%1:17:00::'}) "
EDITS = {
    "a sense of an old word": NEW_SENSE + "CREATE (y)-[:HYPERNYM]->(river)",
    "a collocation": """MATCH (money:Synset {name: 'money.n.01'})
        CREATE (:Word {lemma: 'Loan Shark', pos: 'NOUN'})-[:HAS_SENSE]->(:Sense {key: 'k'})
        -[:IN_SYNSET]->(money)""",
    "a deleted sense": f"MATCH (s:Sense {{key: '{SHORE}'}}) DETACH DELETE s",
    "a deleted synset": "MATCH (s:Synset {name: 'bass.n.02'}) DETACH DELETE s",
    "a deleted collocation": "MATCH (w:Word {lemma: 'savings_bank'}) DETACH DELETE w",
    "a count": f"MATCH (s:Sense {{key: '{LENDER}'}}) SET s.count = 900",
    "a definition": RIVER + "SET river.definition = 'a stream'",
    "an irregular form": "CREATE (:IrregularForm {form: 'swum', pos: 'v', lemma: 'swim'})",
    "a deleted link": RIVER + "MATCH (river)-[r]-(:Synset {name: 'bank.n.01'}) DELETE r",
    "a rewired link": RIVER + VOICE + """MATCH (river)-[r:PART_MERONYM]->()
        DELETE r CREATE (river)-[:HYPONYM]->(low)""",
    "a link between senses": VOICE + "CREATE (voice)-[:ALSO_SEE]->(s)",
    "a link from a sense to a synset": RIVER + VOICE + "CREATE (voice)-[:TOPIC_DOMAIN]->(river)",
    "a link from a synset to a sense": VOICE + "CREATE (low)-[:TOPIC_DOMAIN]->(s)",
    "a synset without senses": RIVER + VOICE + "CREATE (low)-[:X]->(:Synset {id: '0'})<-[:X]-(river)",
}  # fmt: skip


def answers(results):
    return [
        [
            (word.text, [(s.key, s.number, s.definition, score) for s, score in word.candidates])
            for word in tagged
        ]
        for tagged in results
    ]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_takes_effect_and_both_sources_agree(loaded, mini_store, edit, monkeypatch):
    live = tagger(loaded, "subgraph", store=mini_store)
    before = answers(live.tag_many(TEXTS))
    assert before == answers(wsd.load(mini_store, "subgraph").tag_many(TEXTS))
    loaded.cypher(EDITS[edit])
    expected = answers(wsd.Tagger(pull(loaded, store=mini_store), "subgraph").tag_many(TEXTS))
    assert expected != before

    def only_nearby(tx, name, real=whole.run, **parameters):
        assert name != "pull/links" and None not in parameters.values()
        return real(tx, name, **parameters)

    monkeypatch.setattr(whole, "run", only_nearby)
    assert answers(map(live.tag, TEXTS)) == expected
    assert answers(tagger(loaded, "subgraph", store=mini_store).tag_many(TEXTS)) == expected


@pytest.mark.parametrize(
    "options",
    [
        *({"depth": depth} for depth in (1, 2, 4, 5)),
        {"relations": "hypernymy", "depth": 6},
        {"relations": "gloss,derivation", "scope": "document", "uninformed": True},
        {"damping": 0.5, "iterations": 3, "scope": "window"},
    ],
    ids=str,
)
def test_subgraph_options_agree_without_any_local_store(loaded, mini_store, options):
    expected = answers(wsd.load(mini_store, "subgraph", **options).tag_many(TEXTS))
    assert answers(tagger(loaded, "subgraph", **options).tag_many(TEXTS)) == expected


def test_subgraph_takes_pins_and_tokens(loaded, mini_store):
    loaded.cypher(NEW_SENSE)
    live = tagger(loaded, "subgraph", store=mini_store)
    words = live.tag(iter([("banks", "NNS"), ("bass", "NN")]), pins={"bank": "mine"})
    assert [word.sense.key for word in words] == ["mine", "bass%1:10:00::"]


def test_subgraph_fetches_only_the_neighbourhood(loaded, mini_store, mini, monkeypatch):
    asked = []

    def run(tx, name, real=nearby.run, **parameters):
        asked.extend(mini.sense(id).name for id in parameters.get("ids", ()))
        return real(tx, name, **parameters)

    monkeypatch.setattr(nearby, "run", run)
    tagger(loaded, "subgraph", store=mini_store, depth=2).tag("The bass and the music.")
    assert sorted(asked) == ["bass.n.01", "bass.n.02", "music.n.01"]
    with pytest.raises(InputError, match="unknown relation 'candidate'"):
        tagger(loaded, "subgraph", store=mini_store, relations="candidate").tag(TEXT)


def test_an_undone_edit_leaves_no_trace_in_the_cache(loaded, mini_store):
    def tag():
        return answers(tagger(loaded, "subgraph", store=mini_store).tag_many(TEXTS))

    before = tag()
    loaded.cypher(EDITS["a collocation"])
    loaded.cypher("MATCH (:Word {lemma: 'savings_bank'})-[r]->() DELETE r")
    assert tag() != before
    loaded.cypher("MATCH (n:Word|Sense) WHERE n.wsd IS NULL DETACH DELETE n")
    loaded.cypher(
        "MATCH (w:Word {lemma: 'savings_bank'}), (s:Sense {key: 'savings_bank%1:14:00::'}) "
        "CREATE (w)-[:HAS_SENSE]->(s)"
    )
    assert tag() == before


@pytest.mark.parametrize("method", ["subgraph", "ppr"])
def test_the_command_ranks_and_saves_an_added_sense(loaded, mini_store, run, method):
    loaded.cypher(NEW_SENSE + "SET s.count = 50, y.definition = 'mine' CREATE (y)-[:HYPERNYM]->(river)")
    done = run("tag", "--neo4j", "--save", "-m", method, "The bank of the river.", store=mini_store)
    words = json.loads(done.stdout)["words"]
    assert [(word["sense_key"], word["synset"]) for word in words] == [
        ("mine", "my"),
        ("river%1:17:00::", "00000700-n"),
    ]
    assert "Saved run 1 " in done.stderr
    assert values(loaded, "MATCH (s:Sense {key: 'mine'}) RETURN s.chosen") == [(True,)]


def test_an_edit_met_late_in_a_corpus_never_garbles_the_output(loaded, mini_store, run, tmp_path):
    loaded.cypher(NEW_SENSE + "SET s.count = 900")
    (tmp_path / "in.txt").write_text("A goose.\n" * BATCH_DOCUMENTS + "A bank, a goose.\n")
    command = "tag", "--neo4j", "-m", "subgraph", "-i", tmp_path / "in.txt", "--split", "line"
    last = json.loads(run(*command, store=mini_store).stdout.splitlines()[-1])
    assert [word["sense_key"] for word in last["words"]] == ["mine", "goose%1:05:00::"]


def test_missing_properties_get_defaults(loaded, mini):
    loaded.cypher(NEW_SENSE + "SET y.examples = 'one' CREATE (y)-[:HYPONYM {source: 7}]->(river)")
    added, old = Draft.of(pull_draft(loaded).compile()), Draft.of(mini)
    assert [s for s in added.synsets if s not in old.synsets] == [
        SynsetRecord("my", "my", "n", "", ["bank"], "", ["one"])
    ]
    assert set(added.senses) - set(old.senses) == {SenseRecord("mine", "bank", "n", "my", 3, 0, 0)}
    assert set(added.links) - set(old.links) == {LinkRecord("HYPERNYM", "00000700-n", "my", source="7")}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("REMOVE s.key", "a Sense (with 'bank') needs text as its key, but has none"),
        ("SET y.id = 12", "needs text as its Synset's id, but has 12"),
        ("SET s.count = 'many'", "the Sense 'mine' needs a whole number as its count, but has 'many'"),
        ("SET s.count = -1", "'mine' needs a number from 1 and a count from 0"),
        ("SET s.frames = [99]", "'mine' has frames that are not"),
        ("SET y.pos = 'thing'", "the Synset 'my' has the part of speech 'thing'"),
        ("SET y.lemmas = [1]", "the Synset 'my' has lemmas or examples that are not text"),
        ("CREATE (s)-[:IN_SYNSET]->(river)", "'mine' has more than one HAS_SENSE or IN_SYNSET"),
        ("CREATE (:Word {lemma: 'x'})-[:HAS_SENSE]->(:Sense {key: 'x'})-[:IN_SYNSET]->(y)", "pos"),
    ],
)
def test_what_cannot_be_used_is_named(loaded, mini_store, edit, message):
    loaded.cypher(NEW_SENSE + edit)
    for use in lambda: pull(loaded), lambda: tagger(loaded, "subgraph", store=mini_store).tag(TEXT):
        with pytest.raises(wsd.WsdError, match=re.escape(message)):
            use()


def test_a_sense_without_a_synset_is_left_out_and_named(loaded, mini, caplog):
    loaded.cypher(RIVER + "CREATE (bank)-[:HAS_SENSE]->(:Sense {key: 'half'})")
    assert pull_draft(loaded).compile().digest == mini.digest
    assert "'half' has no (sense)-[:IN_SYNSET]->(:Synset)" in caplog.text


def test_a_pull_is_a_whole_store_and_derives_no_link(loaded, mini_store, run, tmp_path):
    run("neo4j", "pull", tmp_path / "same", store=mini_store)
    assert Store(tmp_path / "same").digest == Store(mini_store).digest
    loaded.cypher("MATCH ()-[r:GLOSS]->() DELETE r")
    run("neo4j", "pull", tmp_path / "bare", store=tmp_path / "no-store")
    bare = Store(tmp_path / "bare")
    assert "GLOSS" not in list(bare.lexicon.link_types) and set(bare) == set(Store(mini_store))
    assert wsd.Tagger(bare).tag("The bank of the river.")[0].sense.key == SHORE


def test_stores_and_walks_are_reused_while_the_content_is_the_same(loaded, mini_store, tagged):
    def kept_walks():
        with closing(sqlite3.connect(Path(os.environ["WSD_CACHE"], FILE_NAME))) as cache:
            return cache.execute("SELECT count(*) FROM kept").fetchone()[0]

    expected, walks = answers([wsd.load(mini_store).tag(TEXT)]), kept_walks()
    save(loaded, tagged)
    same = tagger(loaded, store=mini_store)
    assert same.store.path == mini_store
    assert (answers([same.tag(TEXT)]), kept_walks()) == (expected, walks)
    loaded.cypher(EDITS["a rewired link"])
    rewired = tagger(loaded, store=mini_store)
    assert answers([rewired.tag(TEXT)]) != expected and kept_walks() > walks
    (file,) = rewired.store.path.glob("*.wsd")
    written = file.stat().st_ino
    assert pull(loaded, store=mini_store).digest == rewired.store.digest and file.stat().st_ino == written


def test_a_lexicon_replaced_during_a_pull_is_noticed(loaded, mini):
    def replace(step):
        if "links" in step:
            load(loaded, mini, replace=True)

    with pytest.raises(Neo4jError, match="replaced while it was read"):
        pull_draft(loaded, replace)


def test_full_wordnet_there_and_back(empty, full_store, tmp_path, request):
    local = Store(full_store)
    load(empty, local.lexicon)
    assert sizes(empty) == loaded_sizes(local.lexicon)
    pulled = pull(empty, tmp_path / "pulled", store=full_store)
    assert (pulled.lexicon.digest, pulled.lexicon.info) == (local.lexicon.digest, local.lexicon.info)

    text = "The bank raised its interest rates, so the small company could not pay the workers at its plant."
    live = tagger(empty, "subgraph", store=full_store).tag(text)
    assert answers([live]) == answers([wsd.Tagger(local, "subgraph").tag(text)])
    long = wsd.Tagger(local, "first-sense").tag(" ".join([text] * 1200))
    assert len(long) > 10_000 and save(empty, long) == 1
    assert values(empty, "RETURN COUNT { (:Token) }, COUNT { ()-[:CANDIDATE]->() }") == [
        (len(long), len(long.senses))
    ]
    clear(empty)
    assert sizes(empty) == (0, 0)

    documents = list(read_documents(request.getfixturevalue("data") / "unified/ALL/ALL.data.xml"))
    ours, theirs = (
        [w.sense.key for t in wsd.Tagger(s).tag_many(documents) for w in t if w.id] for s in (local, pulled)
    )
    assert ours == theirs and len(ours) == 7253


def test_a_pull_names_the_different_lexicon_that_it_replaced(loaded, mini, mini_store, run, tmp_path):
    pull = "neo4j", "pull", tmp_path / "pulled"
    assert "replaced" not in run(*pull, store=mini_store).stderr
    loaded.cypher("MATCH ()-[r:GLOSS]->() DELETE r")
    last = run(*pull, store=mini_store).stderr.splitlines()[-1]
    assert f"replaced a different lexicon: {mini.info.name} (id {mini.info.id};" in last
