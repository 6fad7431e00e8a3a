"""Each method's scores on the miniature wordnet, against tests/textbook.py and answers worked out by hand."""

from collections import Counter

import pytest

import textbook
from miniature import IDS, database_files
from wsd import InputError, Tagger, Token
from wsd.draft import LinkRecord
from wsd.loader.finish import write_store
from wsd.loader.wordnet import read_wordnet
from wsd.methods import ppr

HANDLE = {id: handle for handle, id in IDS.items()}
CONTEXTS = [
    "bank.n loan.n money.n institution.n",
    "bank.n river.n bass.n fish.n swim.v river.n land.n",
    "bass.n music.n bank.n bank.n bank.v lend.v nothingness.n wet.a",
]
every_case = pytest.mark.parametrize(
    ("context", "informed"), [(text.split(), informed) for text in CONTEXTS for informed in (True, False)]
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """The miniature wordnet with its pointers alone."""
    return write_store(read_wordnet(database_files(), "miniature"), tmp_path_factory.mktemp("pointers"))


def tokens(text):
    """Read `lemma.pos` words; a `|` ends a sentence."""
    sentences = (text if isinstance(text, str) else " ".join(text)).split("|")
    return [
        Token(w[:-2], w[:-2], w[-1], sentence=n) for n, words in enumerate(sentences) for w in words.split()
    ]


def tag(store, method, text, informed=True, **options):
    return Tagger(store, method, **options, **({} if informed else {"uninformed": True})).tag(tokens(text))


def scores(word):
    return {HANDLE[sense.synset]: score for sense, score in word.candidates}


def chosen(word):
    return HANDLE[word.sense.synset]


def assert_scores(tagged, expected, tolerance=1e-3):
    ambiguous = [word for word in tagged if len(word.candidates) > 1]
    assert ambiguous
    for word in ambiguous:
        assert scores(word) == pytest.approx(expected(f"{word.lemma}.{word.pos}"), abs=tolerance), word


def test_first_sense_ignores_the_context(store):
    bank, _, bass, _ = tag(store, "first-sense", "bank.n loan.n bass.n fish.n")
    assert (chosen(bank), chosen(bass), bank.tied) == ("shore", "voice", False)


def test_random_is_even_and_follows_its_seed(store):
    def draw(seed):
        return [chosen(word) for word in tag(store, "random", "bank.n " * 1000, seed=seed)]

    assert 450 < Counter(draw(0))["shore"] < 550
    assert draw(0) == draw(0) != draw(1)


@every_case
def test_static(store, context, informed):
    assert_scores(tag(store, "static", context, informed), lambda word: textbook.static(word, informed))


@every_case
@pytest.mark.parametrize("walk", [{}, {"iterations": 5}, {"damping": 0.5}, {"damping": 0.98}])
@pytest.mark.parametrize(("method", "oracle"), [("ppr", textbook.ppr), ("ppr-w2w", textbook.ppr_w2w)])
def test_personalised(store, context, informed, walk, method, oracle):
    tagged = tag(store, method, context, informed, **walk)
    assert_scores(tagged, lambda word: oracle(word, context, informed, **walk), 3e-3)


def test_word_by_word_hears_the_context(store):
    assert chosen(tag(store, "ppr-w2w", "bank.n institution.n loan.n")[0]) == "lender"
    assert chosen(tag(store, "ppr-w2w", "bank.n river.n")[0]) == "shore"


@every_case
def test_relations_choose_the_graph(store, context, informed):
    tagged = tag(store, "ppr-w2w", context, informed, relations="hypernymy")
    assert_scores(tagged, lambda word: textbook.ppr_w2w(word, context, informed, symbols={"@"}), 3e-3)


@pytest.mark.parametrize("group", [1, 2])
def test_groups_of_targets_change_no_score(store, monkeypatch, group):
    monkeypatch.setattr(ppr, "_GROUP", group)
    context = CONTEXTS[1].split()
    tagged = tag(store, "ppr-w2w", context, iterations=20)
    assert_scores(tagged, lambda word: textbook.ppr_w2w(word, context, True, iterations=20), 1e-5)


@pytest.mark.parametrize("text", ["bank.n", "bank.n wet.a", "bank.n nothingness.n"])
def test_a_word_that_nothing_reaches_goes_to_the_counts(store, text):
    assert scores(tag(store, "ppr-w2w", text)[0]) == pytest.approx({"shore": 7 / 12, "lender": 5 / 12})
    assert tag(store, "ppr-w2w", text, informed=False)[0].tied


@pytest.mark.parametrize("method", ["ppr", "ppr-w2w", "text-graph", "lesk", "simplified-lesk"])
def test_scope_bounds_the_context(store, method):
    near, far = "institution.n |", "river.n " * 30
    text = f"{'slowly.r ' * 19} {near} bank.n | {far}"

    def bank(text, scope):
        return scores(next(w for w in tag(store, method, text, False, scope=scope) if w.lemma == "bank"))

    for scope, context in ("sentence", "bank.n"), ("window", text[: -len(far)]), ("document", text):
        assert bank(text, scope) == pytest.approx(bank(context.replace("|", ""), "sentence"))
    assert bank(text, "sentence") != bank(text, "window") != bank(text, "document")


@every_case
@pytest.mark.parametrize("method", ["lsa-ppr", "lsa-ppr-w2w"])
@pytest.mark.parametrize("limit", [0, 150])
def test_lsa(store, context, informed, method, limit):
    lexicon = store.lexicon
    vectors = {
        f"{lexicon.word_lemma[word]}.{chr(lexicon.word_pos[word])}": row / (row @ row) ** 0.5 * weight
        for word, row, weight in zip(
            store["lsa.word"], store["lsa.direction"].astype(float), store["lsa.weight"], strict=True
        )
    }
    tagged = tag(store, method, context, informed, expansion=limit)
    w2w = method.endswith("w2w")
    assert_scores(tagged, lambda word: textbook.lsa_ppr(word, context, informed, vectors, limit, w2w), 3e-3)


@every_case
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("relations", "symbols", "coordinate"),
    [
        (None, None, False),
        ("hypernym", {"@"}, False),
        ("basic", {"@", "%p", "%s"}, False),
        ("coordinate", set(), True),
        ("xlink", {"@", "%p", "%s"}, True),
    ],
)
def test_text_graph(store, context, informed, directed, relations, symbols, coordinate):
    context = [*context, "water.n", "entity.n"]
    tagged = tag(store, "text-graph", context, informed, relations=relations, directed=directed)
    assert_scores(
        tagged, lambda w: textbook.text_graph(w, context, informed, symbols, coordinate, directed), 1e-5
    )


def test_text_graph_by_hand(store):
    """A linked pair has S = 0.15 + 0.85 S = 1, and a lone vertex 0.15. One way, the tail has 0.15 * 1.85."""
    text, options = "bank.n institution.n", {"informed": False, "iterations": 200}
    assert tag(store, "text-graph", text, **options)[0].confidence == pytest.approx(1 / 1.15)
    assert tag(store, "text-graph", text, directed=True, **options)[0].tied
    down = tag(store, "text-graph", text, directed=True, relations="hyponym", **options)[0]
    assert scores(down) == pytest.approx({"lender": 1.85 / 2.85, "shore": 1 / 2.85})


def test_text_graph_never_joins_two_senses_of_a_word(mini_draft, tmp_path):
    mini_draft.links.append(LinkRecord("HYPERNYM", IDS["shore"], IDS["lender"]))
    store = write_store(mini_draft, tmp_path)
    bank = tag(store, "text-graph", "bank.n institution.n", False, iterations=200)[0]
    assert scores(bank) == pytest.approx({"lender": 1 / 1.15, "shore": 0.15 / 1.15})


def test_text_graph_without_a_winner(store):
    text = "bank.n " * 40
    assert {chosen(word) for word in tag(store, "text-graph", text)} == {"shore"}
    drawn = tag(store, "text-graph", text, informed=False)
    assert {(chosen(word), word.tied) for word in drawn} == {("shore", True), ("lender", True)}


def test_text_graph_refuses_unknown_relations(store):
    with pytest.raises(InputError, match=r"unknown relation 'xlnk'.*xlink"):
        Tagger(store, "text-graph", relations="xlnk")
    with pytest.raises(InputError, match="unknown relation 'xlink'"):
        tag(store, "ppr", "bank.n", relations="xlink")


@every_case
@pytest.mark.parametrize("method", ["lesk", "simplified-lesk"])
def test_lesk(store, context, informed, method):
    tagged = tag(store, method, context, informed)
    assert_scores(tagged, lambda word: textbook.lesk(word, context, informed, method != "lesk"), 1e-9)


def test_lesk_compares_glosses_and_simplified_lesk_words(store):
    """The glosses of the shore and of water share "river", which is not in the text."""
    assert scores(tag(store, "lesk", "bank.n water.n", False)[0]) == {"shore": 1, "lender": 0}
    assert tag(store, "simplified-lesk", "bank.n water.n", False)[0].tied


@pytest.mark.parametrize(
    ("text", "closeness", "informed", "answer"),
    [
        ("bank.n money.n", None, False, "lender"),  # equal ranks: Lesk decides
        ("bank.n land.n money.n loan.n", None, False, "shore"),  # ranks 1 and 0.15: PageRank overrides Lesk
        ("bank.n land.n money.n loan.n", 0.8, False, "shore"),
        ("bank.n land.n money.n loan.n", 0.9, False, "lender"),  # 0.15 is within 0.9 of 1
        ("bank.n money.n", None, True, "lender"),  # ranks 7 and 5 are close; Lesk has 7 * 3 and 5 * 5
        ("bank.n money.n", 0.2, True, "shore"),
    ],
)
def test_text_graph_lesk(store, text, closeness, informed, answer):
    bank = tag(store, "text-graph-lesk", text, informed, closeness=closeness)[0]
    assert (chosen(bank), bank.tied) == (answer, False)
