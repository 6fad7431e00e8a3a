"""What holds for every method: its options, what `uninformed` reads, and independence of batches."""

import pickle
import random
from dataclasses import replace

import orjson
import pytest

from wsd import InputError, StoreError, Tagger, Token
from wsd import pagerank as solver
from wsd.draft import Draft
from wsd.methods import METHODS, method_class, resolve_options
from wsd.store import Store, save

VALUES = {
    "damping": 0.5,
    "iterations": 3,
    "scope": "document",
    "relations": "hypernymy",
    "uninformed": True,
    "depth": 2,
    "expansion": 5,
    "threshold": 0.5,
    "directed": True,
    "closeness": 0.5,
}
WALKS = "damping iterations relations uninformed"
TAKES = {
    "first-sense": "",
    "random": "uninformed",
    "static": WALKS,
    "ppr": f"{WALKS} scope",
    "ppr-w2w": f"{WALKS} scope",
    "subgraph": f"{WALKS} scope depth",
    "lsa-ppr": f"{WALKS} scope expansion threshold",
    "lsa-ppr-w2w": f"{WALKS} scope expansion threshold",
    "text-graph": f"{WALKS} scope directed",
    "text-graph-lesk": f"{WALKS} scope directed closeness",
    "lesk": "scope uninformed",
    "simplified-lesk": "scope uninformed",
}
OFFLINE = [name for name in METHODS if name != "hybrid"]  # which needs a downloaded model
UNINFORMED = [name for name in OFFLINE if "uninformed" in method_class(name).defaults]


def documents(lexicon, count):
    """Random documents, rich in ambiguous words. The first have one word, and so end in ties."""
    draw = random.Random(0)
    words = [(lemma, chr(pos)) for lemma, pos in zip(lexicon.word_lemma, lexicon.word_pos, strict=True)]
    words += [("bank", "n"), ("bass", "n")] * 8
    return [
        [Token(w[0], *w, sentence=at // 4) for at, w in enumerate(draw.choices(words, k=1 + size // 5))]
        for size in range(count)
    ]


def answers(results):
    return [(word.sense.key, word.tied) for tagged in results for word in tagged]


def shuffled(store, folder, seed):
    """Return the store with other counts and another sense order, but the same graph and vectors."""
    draw, draft = random.Random(seed), Draft.of(store.lexicon)
    order = draw.sample(draft.senses, len(draft.senses))
    numbers = {}
    for sense in order:
        numbers.setdefault((sense.lemma, sense.pos), []).append(sense.key)
    senses = [
        s._replace(number=numbers[s.lemma, s.pos].index(s.key) + 1, frequency=draw.randrange(50))
        for s in order
    ]
    lexicon = replace(draft, senses=senses).compile()
    save(folder, lexicon, {name: store[name] for name in store if name not in lexicon.arrays}, store.notes)
    return Store(folder)


@pytest.fixture(scope="module")
def stores(mini_store, tmp_path_factory):
    store = Store(mini_store)
    return [store, *(shuffled(store, tmp_path_factory.mktemp("shuffled"), seed) for seed in range(5))]


def test_the_shuffles_change_order_and_counts(stores):
    for method in "first-sense", "ppr":
        assert (
            len({Tagger(store, method).tag([Token("bank", "bank", "n")])[0].sense.key for store in stores})
            == 2
        )


@pytest.mark.parametrize("method", UNINFORMED)
def test_uninformed_reads_neither_counts_nor_order(stores, method):
    texts = documents(stores[0].lexicon, 60)
    first, *others = (answers(Tagger(store, method, uninformed=True).tag_many(texts)) for store in stores)
    assert all(other == first for other in others)


@pytest.mark.parametrize("method", OFFLINE)
def test_batches_and_threads_change_no_score(stores, method, monkeypatch):
    monkeypatch.setattr(solver, "_THREADED_LINKS", 0)
    texts = documents(stores[0].lexicon, 60)

    def run(batch_size, threads):
        results = Tagger(stores[0], method, threads=threads).tag_many(texts, batch_size=batch_size)
        return [(word.sense.key, word.candidates) for tagged in results for word in tagged]

    assert run(1, 1) == run(7, 1) == run(256, 3)


@pytest.mark.parametrize("method", ["ppr-w2w", "lsa-ppr", "lsa-ppr-w2w"])
def test_batches_and_threads_change_no_score_on_wordnet(full_store, method):
    texts = [
        "The bank approved my loan, and the interest rate was low.",
        "He plays bass in a band. They fish for bass from the bank of the river.",
        "The plant employs a hundred hands, who press and cut the sheets.",
    ]
    store = Store(full_store)

    def run(batch_size, threads):
        results = Tagger(store, method, threads=threads).tag_many(texts, batch_size=batch_size)
        return [word.candidates for tagged in results for word in tagged]

    assert run(1, 1) == run(256, 2)


@pytest.mark.parametrize("method", OFFLINE)
def test_odd_documents(stores, method):
    tagger, bank = Tagger(stores[0], method), Token("bank", "bank", "n")
    assert len(tagger.tag("")) == len(tagger.tag("of the zzz")) == 0
    assert tagger.tag([bank._replace(weight=0), Token("river", "river", "n", weight=0)])[0].lemma == "bank"
    pinned = tagger.tag([bank._replace(sense="bank.n.02"), bank, Token("bass", "bass", "n", target=False)])
    assert (pinned[0].sense.number, pinned[0].confidence, len(pinned)) == (2, 1, 2)
    assert sum(score for _, score in pinned[1].candidates) == pytest.approx(1)


@pytest.mark.parametrize("method", TAKES)
def test_an_unused_option_is_an_error(method):
    for name, value in VALUES.items():
        if name in TAKES[method].split():
            assert getattr(resolve_options(method, {name: value}), name) in (value, [value])
        else:
            with pytest.raises(InputError, match=f"{method} does not use the option {name}"):
                resolve_options(method, {name: value})


def test_a_seed_needs_a_random_choice(stores):
    assert resolve_options("lesk", {"seed": 3, "uninformed": True}).seed == 3
    with pytest.raises(InputError, match="seed only with uninformed"):
        resolve_options("lesk", {"seed": 3})
    with pytest.raises(InputError, match="always uninformed"):
        Tagger(stores[0], "random", uninformed=False)


@pytest.mark.parametrize(
    ("method", "name", "values"),
    [
        ("ppr", "damping", [0, 1, float("nan"), "0.5"]),
        ("ppr", "iterations", [0, 2.5, 10**9]),
        ("ppr", "scope", ["page"]),
        ("ppr", "relations", ["", ",", [], 3, [3]]),
        ("ppr", "uninformed", ["no"]),
        ("random", "seed", [-1, "a"]),
        ("lsa-ppr", "expansion", [-1, 1.5]),
        ("lsa-ppr", "threshold", [1, -0.1, "nan", "high", "x=0.5", "n=0.5,v", "n=1=2", {"n": None}, [0.5]]),
        ("text-graph-lesk", "closeness", [-0.1, 1.1, "near"]),
    ],
)
def test_a_bad_value_is_an_error(method, name, values):
    for value in values:
        with pytest.raises(InputError, match=f"^{name} must"):
            resolve_options(method, {name: value})


def test_options_survive_pickling(stores):
    tagger = Tagger(stores[0], "lsa-ppr", threshold={"n": 0.5}, relations=["hypernymy"])
    options = pickle.loads(pickle.dumps(tagger)).scorer.options
    assert (options.thresholds, list(options.relations)) == (
        {"n": 0.5, "v": 0, "a": 0, "r": 0},
        ["hypernymy"],
    )


@pytest.mark.parametrize("method", ["lsa-ppr", "lesk"])
def test_a_store_without_the_arrays_is_refused(mini_draft, tmp_path, method):
    save(tmp_path, mini_draft.compile(), {}, {})
    with pytest.raises(StoreError, match="run `wsd build`"):
        Tagger(Store(tmp_path), method)


def test_options_on_the_command_line(run, mini_store):
    flags = "--uninformed", "--seed", 1, "--directed", "--relations", "xlink,gloss", "--closeness", 0.3
    done = run("tag", "The bank lent money.", "-m", "text-graph-lesk", *flags, "--ties", store=mini_store)
    bank = orjson.loads(done.stdout)["words"][0]
    assert (bank["sense_key"], bank["tied"]) == ("bank%1:14:00::", False)
    refused = run("tag", "bank", "-m", "lesk", "--damping", 0.5, store=mini_store, ok=False)
    assert "lesk does not use the option damping" in refused.stderr
