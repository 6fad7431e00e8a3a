"""Explanations: their sums, their paths, and the command."""

import json
import pickle
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

import wsd
from miniature import IDS
from wsd.explain.paths import PathFinder, name_relation
from wsd.graph import Graph
from wsd.loader import ids, wordnet
from wsd.loader.build import build
from wsd.pagerank import Seed

TEXT = "The geese swam in the river by the bank. The bank lent us money for a loan."
METHODS = [
    ("pooled", {}),
    ("pooled", {"relations": "pointers"}),
    ("ppr", {}),
    ("ppr-w2w", {}),
    ("ppr-w2w", {"scope": "sentence", "uninformed": True}),
    ("ppr-w2w", {"iterations": 5}),
]


@pytest.fixture(scope="module")
def tagger(mini_store):
    return wsd.load(mini_store, "ppr-w2w")


def assert_adds_up(tagger, text, word):
    explanation = tagger.explain(text, word)
    assert explanation.word == word
    assert [(each.sense, each.probability) for each in explanation.candidates] == word.candidates
    odds = np.array([sum(signal.logit for signal in each.signals) for each in explanation.candidates])
    odds = np.exp(odds - odds.max())
    for each, softmax in zip(explanation.candidates, odds / odds.sum(), strict=True):
        real = pytest.approx(each.probability, abs=1e-5)
        assert each.frequency + each.context + each.grammar == real
        voted = sum(vote.share for vote in each.votes) + each.other_words
        assert each.frequency + voted + each.other_context + each.grammar == real
        assert 1 / len(odds) + sum(signal.share for signal in each.signals) == real
        assert softmax == real
        for vote in each.votes:
            assert vote.share > 0
            assert [vote.path.start, *(step.to for step in vote.path.steps)][-1].id == each.sense.synset


@pytest.mark.parametrize(("method", "options"), METHODS)
@pytest.mark.parametrize("text", [TEXT, "bank", "The bank and the bank.", "The bass sank into nothingness."])
def test_the_parts_add_up_to_the_real_score(mini_store, method, options, text):
    tagger = wsd.load(mini_store, method, **options)
    for word in tagger.tag(text):
        assert_adds_up(tagger, text, word)


@pytest.mark.parametrize("method", ["pooled", "ppr-w2w"])
def test_the_parts_add_up_on_wordnet(full_store, method):
    tagger, text = wsd.load(full_store, method), "She broke the record, and the band played it on the radio."
    for word in tagger.tag(text)[:3]:
        assert_adds_up(tagger, text, word)


def test_the_parts_add_up_deep_in_a_long_text(full_store):
    tagger = wsd.load(full_store)
    document = tagger.analyse("The bank by the river. " * 2660 + "A loan from the bank. " * 2000)
    assert_adds_up(tagger, document, next(word for word in tagger.tag(document) if word.token > 15_990))


def test_the_words_that_vote_are_the_telling_ones(tagger):
    accounts = {each.sense.synset: each for each in tagger.explain(TEXT, "bank").candidates}
    assert accounts[IDS["shore"]].votes[0].text == "river"
    assert {vote.text for vote in accounts[IDS["lender"]].votes} <= {"lent", "money", "loan"}
    assert accounts[IDS["shore"]].frequency > accounts[IDS["lender"]].frequency
    path = accounts[IDS["shore"]].votes[0].path
    assert str(path) == "river.n.01 -[has the part]-> bank.n.01"
    assert path.probability == pytest.approx(tagger.scorer.options.damping / degree(tagger, "river"))


def degree(tagger, handle):
    return Graph.of(tagger.lexicon).degree[tagger.lexicon.find(IDS[handle])[0]]


def test_occurrences_of_a_voter_are_one_vote_with_the_nearest_first(tagger):
    text = "The river rose and rose and rose, and the bank held the river."
    (vote,) = tagger.explain(text, "bank").candidates[0].votes
    assert [token.start for token in vote.tokens] == [text.rindex("river"), text.index("river")]


def test_an_occurrence_outside_the_scope_is_no_voter(mini_store):
    tagger = wsd.load(mini_store, "ppr-w2w", scope="sentence")
    (vote,) = tagger.explain("The river is wet. The bank held the river.", "bank").candidates[0].votes
    assert [token.start for token in vote.tokens] == [36]


def search(finder, sources, weights, target):
    source = finder.ball(Seed(np.array(sources), np.array(weights)))
    return finder.strongest(source, finder.ball(Seed(np.array([target]), np.ones(1))))


@pytest.mark.parametrize(
    ("store", "relations"), [("mini_store", None), ("mini_store", ["hypernymy"]), ("full_store", None)]
)
def test_no_path_is_likelier_than_the_one_found(request, store, relations):
    lexicon = wsd.open_store(request.getfixturevalue(store)).lexicon
    graph, random = Graph.of(lexicon, relations), np.random.default_rng(0)
    finder, costs = PathFinder(lexicon, graph, 0.7, relations), graph.matrix.astype(float)
    costs.data = np.repeat(np.log(np.maximum(graph.degree, 1) / 0.7), np.diff(costs.indptr))
    for _ in range(3):
        sources = random.choice(len(graph), 2, replace=False)
        best = (np.exp(-dijkstra(costs, indices=sources)) * [[0.9], [0.1]]).max(axis=0)
        for target in random.choice(len(graph), 25, replace=False):
            path = search(finder, sources, [0.9, 0.1], target)
            assert (path.probability if path else 0) == pytest.approx(best[target], rel=1e-5, abs=0)
            if path:
                rows = [lexicon.find(synset.id)[0] for synset in [path.start, *(s.to for s in path.steps)]]
                start = 0.9 if rows[0] == sources[0] else 0.1
                walked = start * np.prod([np.exp(-costs[a, b]) for a, b in pairwise(rows)])
                assert (rows[-1], walked) == (target, pytest.approx(path.probability, rel=1e-5, abs=0))


@pytest.mark.parametrize(
    ("start", "end", "relations", "relation", "phrase"),
    [
        ("shore", "land", None, "HYPERNYM", "is a kind of"),
        ("land", "shore", None, "HYPONYM", "has the kind"),
        ("shore", "river", None, "PART_HOLONYM", "is part of"),
        ("river", "water", None, "SUBSTANCE_MERONYM", "is made of"),
        ("dry", "wet", None, "ANTONYM", "is opposite to"),
        ("lender", "money", None, "GLOSS", "is defined with"),
        ("money", "lender", None, "IN_GLOSS_OF", "is in the definition of"),
        ("shore", "river", ["gloss"], "GLOSS", "is defined with"),
    ],
)
def test_a_link_is_named_as_it_is_walked(tagger, start, end, relations, relation, phrase):
    lexicon = tagger.lexicon
    finder = PathFinder(lexicon, Graph.of(lexicon, relations), 0.85, relations)
    (step,) = search(finder, [lexicon.find(IDS[start])[0]], [1.0], lexicon.find(IDS[end])[0]).steps
    assert (step.relation, step.phrase) == (relation, phrase)


def test_a_users_own_link_type_has_a_direction():
    assert name_relation("USED_FOR", forwards=True) == ("USED_FOR", "used for")
    assert name_relation("USED_FOR", forwards=False) == ("INVERSE_USED_FOR", "inverse of used for")


@pytest.mark.parametrize(
    ("word", "nth", "start", "occurrences"),
    [("bank", 1, 35, 2), ("BANK", 2, 45, 2), ("goose", 1, 4, 1), ("geese", 1, 4, 1), (46, 1, 45, 1)],
)
def test_a_word_is_named_by_text_lemma_or_offset(tagger, word, nth, start, occurrences):
    explanation = tagger.explain(TEXT, word, nth=nth)
    assert (explanation.word.start, explanation.nth, explanation.occurrences) == (start, nth, occurrences)


def test_a_part_of_a_collocation_stands_for_it(tagger):
    assert tagger.explain("The savings bank lent money.", "bank").word.lemma == "savings_bank"


@pytest.mark.parametrize(
    ("text", "word", "options", "message"),
    [
        (TEXT, "fish", {}, "has no word 'fish'"),
        (TEXT, "", {}, "has no word ''"),
        (TEXT, 999, {}, "offset 999"),
        (TEXT, "bank", {"nth": 3}, "2 times; choose an occurrence from 1 to 2"),
        (TEXT, "bank", {"nth": 0}, "from 1 to 2"),
        (TEXT, "bank", {"votes": -1}, "at least 0"),
        (TEXT, "by", {}, "'by' is not tagged: it was not read as a noun.*such as 'geese'"),
        ("The zorb is wet.", "zorb", {}, "'zorb' is not tagged.*lacks"),
        ("of the", "the", {}, "nor is any other word"),
        ([wsd.Token("bank", "bank", "n", target=False), ("bank", "n")], "bank", {}, "context only.*--nth 2"),
    ],
)
def test_what_cannot_be_explained_says_why(tagger, text, word, options, message):
    with pytest.raises(wsd.InputError, match=message):
        tagger.explain(text, word, **options)


@pytest.mark.parametrize("method", ["first-sense", "static", "subgraph"])
def test_other_methods_are_refused(mini_store, method):
    with pytest.raises(wsd.InputError, match=f"method {method} .* use pooled"):
        wsd.load(mini_store, method).explain(TEXT, "bank")


def test_a_pinned_word_votes_from_its_sense(tagger):
    text, pins = "The bass is by the bank.", {"bass": IDS["perch"]}
    accounts = {each.sense.synset: each for each in tagger.explain(text, "bank", pins=pins).candidates}
    assert accounts[IDS["shore"]].votes[0].path.start.id == IDS["perch"]
    assert "pinned" in str(tagger.explain(text, "bass", pins=pins))


def test_an_explanation_pickles(tagger):
    explanation = tagger.explain(TEXT, "bank")
    assert pickle.loads(pickle.dumps(explanation)).to_dict() == explanation.to_dict()


def test_command(run, mini_store, tagger):
    explanation = tagger.explain(TEXT, "bank", nth=2)
    done = run(
        "explain", TEXT, "bank", "--nth", 2, "--method", "ppr-w2w", store=mini_store, env={"COLUMNS": "100"}
    )
    assert done.stdout == f"{explanation}\n"
    assert "The [bank] lent" in done.stdout
    assert "occurs 2 times" in done.stderr
    for each in explanation.candidates:
        assert f"{each.probability:.1%}  {each.sense.name}" in done.stdout
        assert each.sense.definition in done.stdout
    piped = run(
        "explain",
        "-",
        "bank",
        "--nth",
        2,
        "--method",
        "ppr-w2w",
        "--json",
        stdin=f"\ufeff{TEXT}",
        store=mini_store,
    )
    assert json.loads(piped.stdout) == explanation.to_dict()
    assert "WORD=SENSE" in run("explain", TEXT, "bank", "--pin", "bank", store=mini_store, ok=False).stderr
    pinned = run("explain", TEXT, "bank", "--pin", "bank=bank.n.02", "--json", store=mini_store)
    assert [each["synset"] for each in json.loads(pinned.stdout)["candidates"]] == [IDS["lender"]]


def test_text_cannot_steer_the_terminal(tagger):
    assert "\a" not in str(tagger.explain("The \x1b]0;title\a bank by the river", "bank"))


def test_another_language(mini_wordnet, mini_draft, tmp_path, monkeypatch):
    monkeypatch.setattr(wordnet, "_PRINCETON_30_IDS", ids.ids_digest(mini_draft.senses))  # its stand-in
    entries = [
        ("lender", "banca"),
        ("shore", "terra"),
        ("land", "terra"),
        ("loan", "prestito"),
        ("water", "acqua"),
    ]
    tab = tmp_path / "wn-data-ita.tab"
    lines = [f"{IDS[handle]}\tita:lemma\t{lemma}\n" for handle, lemma in entries]
    tab.write_text("".join(["# Piccolo\tita\thttp://example.org/\tCC0\n", *lines]))
    build(tmp_path / "store", wordnet=[mini_wordnet, tab])
    tagger, tokens = wsd.load(tmp_path / "store", "ppr-w2w"), [("Acqua", "NOUN"), ("terre", "terra", "NOUN")]
    assert_adds_up(tagger, tokens, tagger.tag(tokens)[1])
    (vote,) = [vote for each in tagger.explain(tokens, "terra").candidates for vote in each.votes]
    assert (vote.text, vote.path.steps[0].to.id) == ("Acqua", IDS["river"])  # which has no Italian word here
    assert tagger.similarity("banca", "prestito") > tagger.similarity("banca", "acqua")
    with pytest.raises(wsd.InputError, match="did you mean banca"):
        tagger.related("banka")
    with pytest.raises(wsd.InputError, match="only English"):
        tagger.tag(["acqua", "terra"])
