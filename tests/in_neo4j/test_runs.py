"""Saving runs."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import wsd
from wsd.errors import InputError, Neo4jError
from wsd.lexicon import Info, Lexicon
from wsd.neo4j import runs, save

from .conftest import LENDER, SHORE, TEXT, snapshot, values

MARKED = """MATCH (n:Sense|Synset)
    WHERE coalesce(n.score, n.rank, n.chosen, n.run) IS NOT NULL OR n:Ranked OR n:Chosen """


def test_a_word_used_twice_keeps_both_senses(loaded, tagged):
    first, second = (word for word in tagged if word.text == "bank")
    assert (first.sense.key, second.sense.key) == (LENDER, SHORE)
    assert save(loaded, tagged) == 1
    assert values(loaded, "MATCH (r:Run) RETURN r.id, r.text, r.method") == [(1, TEXT, "subgraph")]
    candidates = """MATCH (:Run)-[:HAS_TOKEN]->(t:Token)-[c:CANDIDATE]->(s:Sense)
        RETURN t.start, t.end, t.text, s.key, c.score, c.rank, c.chosen ORDER BY t.position, c.rank"""
    assert values(loaded, candidates) == [
        (word.start, word.end, word.text, sense.key, score, rank, rank == 1)
        for word in tagged
        for rank, (sense, score) in enumerate(word.candidates, 1)
    ]
    marks = """MATCH (s:Sense {key: $key})-[:IN_SYNSET]->(y) UNWIND [s, y] AS n
        RETURN n.score, n.rank, n.chosen, n.run, n:Chosen"""
    for word in first, second:
        assert values(loaded, marks, key=word.sense.key) == [(word.confidence, 1, True, 1, True)] * 2
    loser, score = next(word for word in tagged if word.text == "bass").candidates[1]
    assert values(loaded, marks, key=loser.key) == [(score, 2, False, 1, False)] * 2


def test_earlier_scores_do_not_linger(loaded, tagged, mini_store):
    save(loaded, tagged)
    first = loaded.query("ranking")
    save(loaded, wsd.load(mini_store).tag("A goose."))
    marked = MARKED + "RETURN coalesce(n.key, n.name) AS name, n.run ORDER BY name"
    assert values(loaded, marked) == [("goose%1:05:00::", 2), ("goose.n.01", 2)]
    assert loaded.query("ranking", run=1) == first
    assert save(loaded, wsd.load(mini_store).tag("...")) == 3
    assert values(loaded, marked) == []
    assert save(loaded, []) is None


def test_text_stays_text_and_documents_stay_apart(loaded, mini_store):
    texts = ["😀 bank\"}) MATCH (n) DETACH DELETE n // `x` '$run' \\ \0 \ud800 river", "A goose."]
    save(loaded, wsd.load(mini_store).tag_many(wsd.Document(text, f"`{n}'") for n, text in enumerate(texts)))
    assert values(loaded, "MATCH (r:Run) RETURN r.text") == [("\n\n".join(texts).replace("\ud800", "?"),)]
    spans = """MATCH (r:Run)-->(t:Token)
        RETURN t.document, t.start, substring(r.text, t.offset, t.end - t.start) ORDER BY t.position"""
    assert values(loaded, spans) == [
        ("`0'", 2, "bank"),
        ("`0'", texts[0].index("river"), "river"),
        ("`1'", 2, "goose"),
    ]


def test_writers_at_once_do_not_mix(loaded, tagged, mini_store):
    other = wsd.load(mini_store).tag("The goose and the bank.")
    results = [tagged, other] * 6
    with ThreadPoolExecutor(4) as pool:
        ids = list(pool.map(lambda result: save(loaded, result), results))
    assert sorted(ids) == list(range(1, 13))
    for id, result in zip(ids, results, strict=True):
        assert [row["key"] for row in loaded.query("ranking", run=id, top=1)] == [w.sense.key for w in result]
    last = {(sense.key, 12) for word in results[ids.index(12)] for sense, _ in word.candidates}
    assert set(values(loaded, MARKED + "WITH n WHERE n:Sense RETURN n.key, n.run")) == last


def test_a_repeated_transaction_saves_one_run(loaded, tagged):
    collected = runs.Run(loaded)
    collected.add(tagged)
    assert (collected.save(), collected.save(), runs.saved_runs(loaded)) == (1, 1, [1])


def test_a_run_that_cannot_be_saved_whole_changes_nothing(loaded, tagged, mini, monkeypatch):
    save(loaded, tagged)
    loaded.cypher("MATCH (s:Sense {key: $key}) DETACH DELETE s", key=SHORE)
    before = snapshot(loaded)
    with pytest.raises(Neo4jError, match=f"no sense '{SHORE}'.*--neo4j"):
        save(loaded, tagged)
    with pytest.raises(Neo4jError, match="tagged with Other"):
        save(loaded, replace(tagged, lexicon=Lexicon(mini.arrays, Info("other", "Other"), "")))
    monkeypatch.setattr(runs, "MAX_WORDS", len(tagged))
    with pytest.raises(InputError, match="in parts"):
        save(loaded, iter(lambda: tagged, None))
    assert snapshot(loaded) == before


def test_bad_input_half_way_saves_nothing(loaded, mini_store, run, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "A goose."}\n{"text": \n')
    run("tag", "--save", "-i", tmp_path / "in.jsonl", store=mini_store, ok=False)
    assert runs.saved_runs(loaded) == []


def test_saving_needs_a_loaded_lexicon(empty, mini_store, run):
    done = run("tag", "--save", TEXT, store=mini_store, ok=False)
    assert "wsd neo4j load" in done.stderr and done.stdout == ""
