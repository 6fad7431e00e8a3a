"""`related` and `similarity`, against PageRank solved as a linear system."""

import json
import math

import numpy as np
import pytest

import wsd
from miniature import IDS
from wsd.explain import nearness
from wsd.graph import Graph


@pytest.fixture(scope="module")
def tagger(mini_store):
    return wsd.load(mini_store)


def exact(tagger, seeds, damping=0.85):
    links = Graph.of(tagger.lexicon).matrix.toarray().astype(float)
    seed = np.zeros(len(links))
    for handle, weight in seeds.items():
        seed[tagger.lexicon.find(IDS[handle])[0]] = weight
    ranks = np.linalg.solve(np.eye(len(links)) - damping * links / np.maximum(links.sum(axis=0), 1), seed)
    return ranks / ranks.sum()


def scores(tagger, found):
    vector = np.zeros(len(tagger.lexicon.synset_id))
    for synset, score in found:
        vector[tagger.lexicon.find(synset.id)[0]] = score
    return vector


@pytest.mark.parametrize(
    ("terms", "seeds"),
    [
        (["bank"], {"shore": 7, "lender": 5, "deposit": 2}),
        (["Banks"], {"shore": 7, "lender": 5, "deposit": 2}),
        (["bank.n"], {"shore": 7, "lender": 5}),
        (["banks#v"], {"deposit": 1}),
        (["savings bank"], {"lender": 1}),
        (["bank.n.02"], {"lender": 1}),
        (["bank%1:14:00::"], {"lender": 1}),
        ([IDS["shore"]], {"shore": 1}),
        (["geese", "bass"], {"goose": 1, "voice": 0.6, "perch": 0.4}),
        ([["geese", "bass"]], {"goose": 1, "voice": 0.6, "perch": 0.4}),
        (["The geese swam in the river."], {"goose": 1, "swim": 1, "river": 1}),
    ],
)
def test_ranks_are_those_of_the_terms_seed(tagger, terms, seeds):
    found = tagger.related(*terms, top=100, by="rank", with_seeds=True)
    assert scores(tagger, found) == pytest.approx(exact(tagger, seeds), abs=2e-5)
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)


def test_the_other_orders(tagger):
    ranks, degree = exact(tagger, {"money": 1}), Graph.of(tagger.lexicon).degree
    relevance = ranks * np.log(np.maximum(ranks * degree.sum() / np.maximum(degree, 1), 1))
    static = exact(tagger, dict.fromkeys(IDS, 1))
    for by, expected in ("relevance", relevance), ("minus-static", np.maximum(ranks - static, 0)):
        found = tagger.related("money", top=100, by=by, with_seeds=True)
        assert scores(tagger, found) == pytest.approx(expected, abs=5e-5)


def test_related_leaves_out_seeds_other_parts_of_speech_and_what_no_walk_reaches(tagger, mini_store):
    assert IDS["money"] not in [synset.id for synset, _ in tagger.related("money")]
    assert {synset.id for synset, _ in tagger.related("money", pos="v", top=2)} == {
        IDS["lend"],
        IDS["deposit"],
    }
    assert tagger.related("nothingness") == []
    taxonomy = wsd.load(mini_store, "ppr", relations="hypernymy")
    assert [synset.id for synset, _ in taxonomy.related("swim", by="rank")] == [IDS["move"], IDS["flow"]]


def test_walks_follow_the_options_and_not_the_method(tagger, mini_store):
    assert wsd.load(mini_store, "first-sense").related("bank") == tagger.related("bank")
    other = wsd.load(mini_store, "ppr", damping=0.5, uninformed=True)
    found = other.related("bass", top=100, by="rank", with_seeds=True)
    assert scores(tagger, found) == pytest.approx(exact(tagger, {"voice": 1, "perch": 1}, 0.5), abs=2e-5)


def test_similarity_is_the_cosine_or_dot_product(tagger):
    a, b = exact(tagger, {"river": 1}), exact(tagger, {"water": 1})
    assert tagger.similarity("river", "water", measure="dot") == pytest.approx(a @ b, rel=1e-3)
    cosine = tagger.similarity("river", tagger.sense("water.n.01"))
    assert cosine == pytest.approx(a @ b / math.sqrt((a @ a) * (b @ b)), rel=1e-3)
    assert cosine == tagger.similarity("water", "river")
    assert tagger.similarity("nothingness", "nothingness") == pytest.approx(1)
    assert tagger.similarity("nothingness", "river") == pytest.approx(0, abs=1e-5)
    text = "The geese swam in the river."
    assert tagger.similarity(text, "wet fish") > tagger.similarity(text, "They lent us money.")


def test_batches_change_no_similarity(tagger, monkeypatch):
    words = list(tagger.lexicon.word_lemma)[:24]
    pairs = [(a, b) for a in words[:3] for b in words]
    alone = [tagger.similarity(a, b) for a, b in pairs]
    assert list(tagger.similarities(iter(pairs))) == alone
    monkeypatch.setattr(nearness, "_HELD_RANKS", 5 * len(IDS))
    assert list(tagger.similarities(pairs)) == alone


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("rivver", "no word 'rivver'; did you mean river"),
        ("xyzzy", "no word 'xyzzy'; check the spelling"),
        ("river.v", "did you mean river.n"),
        ("bank.n.09", "no sense 'bank.n.09'"),
        ("bank%1:99:00::", "no sense"),
        ("of the", "no content word of 'of the'"),
        (" ", "is empty"),
        ("-", "no word '-'"),
    ],
)
def test_an_unknown_term_is_named(tagger, term, message):
    with pytest.raises(wsd.InputError, match=message):
        tagger.related("bank", term)
    assert list(tagger.similarities([("bank", term), ("bank", "bank")], unknown=-1)) == pytest.approx([-1, 1])


@pytest.mark.parametrize("options", [{"top": 0}, {"pos": "x"}, {"by": "size"}])
def test_bad_options_are_refused(tagger, options):
    with pytest.raises(wsd.InputError, match=str(*options.values())):
        tagger.related("bank", **options)


def test_related_command(run, mini_store, tagger):
    expected = tagger.related("bank.n", "money", top=3)
    lines = run("related", "bank.n", "money", "-n", 3, store=mini_store).stdout.splitlines()
    assert [line.split()[:3] for line in lines[1:]] == [[f"{x:.6f}", s.id, s.name] for s, x in expected]
    record = json.loads(run("related", "bank.n", "money", "-n", 3, "--json", store=mini_store).stdout)
    assert record["lexicon"] == tagger.lexicon.info.id
    assert [(row["synset"], row["score"]) for row in record["related"]] == [(s.id, x) for s, x in expected]
    assert "did you mean river?" in run("related", "rivver", store=mini_store, ok=False).stderr


def test_similarity_command(run, mini_store, tagger, tmp_path):
    score = f"{tagger.similarity('river', 'water'):.6g}"
    assert run("similarity", "river", "water", store=mini_store).stdout == f"{score}\n"
    assert "two terms" in run("similarity", "river", store=mini_store, ok=False).stderr
    pairs = tmp_path / "pairs.tsv"
    pairs.write_bytes(
        "\ufeff# pairs\r\nriver water\r\n\r\nxyzzy\tbank\t3.5\r\nsavings bank\tbank.n.02\r\n".encode()
    )
    done = run("similarity", "-i", pairs, store=mini_store)
    assert done.stdout == f"river\twater\t{score}\nxyzzy\tbank\tnan\nsavings bank\tbank.n.02\t1\n"
    assert "lacks a term: 1" in done.stderr
    saved = run("similarity", stdin='"river","water",1\n;;\nriver;;water;0,5\n', store=mini_store)
    assert saved.stdout == f"river\twater\t{score}\n" * 2
    piped = run("similarity", "--json", stdin="xyzzy bank\n", store=mini_store).stdout
    assert json.loads(piped) == {"a": "xyzzy", "b": "bank", "cosine": None}
    assert "line 2" in run("similarity", stdin="bank river\nbank\n", store=mini_store, ok=False).stderr
