"""The LSA space, from the glosses or a corpus, and the expansions that it gives."""

import random

import numpy as np
import orjson
import pytest

import textbook
from miniature import IDS, database_files
from wsd import InputError, Tagger, Token
from wsd.document import MAX_DOCUMENT_CHARACTERS
from wsd.loader import lsa
from wsd.loader.corpus import read_corpus
from wsd.loader.finish import write_store
from wsd.loader.omw import Translation, translate
from wsd.loader.space import train_space
from wsd.loader.wordnet import read_wordnet
from wsd.store import Store

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")  # within gensim

NOUNS = ["money", "institution", "river", "music", "animal", "goose", "bass", "entity"]
FISHING = ["The goose and the river.", "The river and the animal.", "The money and the institution."] * 2


def weighted(rows, idf):
    return rows * (idf / np.linalg.norm(rows, axis=1))[:, None]


def vectors(store):
    """Return each word's unit vector times its idf."""
    lexicon, rows = store.lexicon, weighted(store["lsa.direction"].astype(float), store["lsa.weight"])
    names = [f"{lexicon.word_lemma[word]}.{chr(lexicon.word_pos[word])}" for word in store["lsa.word"]]
    return dict(zip(names, rows, strict=True))


def terms(store, *lemmas, **options):
    tokens = [Token(lemma, lemma, "n") for lemma in lemmas]
    (expansion,) = Tagger(store, "lsa-ppr", **options).expand(tokens)
    return {f"{lemma}.{pos}": cosine for lemma, pos, cosine in expansion.terms}


@pytest.fixture(scope="module")
def corpus_store(tmp_path_factory):
    draft = read_wordnet(database_files(), "miniature")
    return write_store(draft, tmp_path_factory.mktemp("corpus"), lsa_corpus=lambda: iter(FISHING))


def test_the_default_space_is_that_of_the_glosses(mini_draft, tmp_path):
    space = train_space(mini_draft.compile())
    store = write_store(mini_draft, tmp_path, space=space)
    expected = weighted(space.words[:, :100], space.idf)
    assert np.array(list(vectors(store).values())) == pytest.approx(expected, abs=0.03)
    assert "lsa_corpus" not in store.notes


@pytest.mark.parametrize("chunk", [50_000, 7, 1])
def test_a_corpus_gives_the_svd_of_its_sentences(mini_draft, tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(lsa, "_CHUNK_SENTENCES", chunk)
    monkeypatch.setattr(lsa, "DIMENSIONS", 4)
    draw = random.Random(0)
    sentences = [draw.sample(NOUNS, 3) for _ in range(40)]
    texts = [f"The {a} and the {b} of the {c}." for a, b, c in sentences]
    store = write_store(mini_draft, tmp_path, lsa_corpus=lambda: iter([" ".join(texts[:5]), *texts[5:]]))
    assert store.notes["lsa_corpus"] == {"sentences": 40, "words": 8}

    counts = np.array([[noun in sentence for sentence in sentences] for noun in NOUNS], float)
    idf = np.log(41 / counts.sum(axis=1))[:, None]
    u, s, _ = np.linalg.svd(counts * idf / np.linalg.norm(counts * idf, axis=0))
    expected, found = (
        weighted(u[:, :4] * s[:4], idf[:, 0]),
        np.array([vectors(store)[f"{noun}.n"] for noun in NOUNS]),
    )
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=0.03)


def test_a_corpus_file_past_the_document_limit_is_read_in_pieces(tmp_path):
    line = "The goose and the river. " * 40
    lines = MAX_DOCUMENT_CHARACTERS // len(line) + 1
    (tmp_path / "big.txt").write_bytes(f"{line}\r\n".encode() * lines)
    (tmp_path / "records").write_text('{"text": "One."}\n{"text": "Two."}\n')
    *pieces, one, two = read_corpus(tmp_path)
    assert (one, two) == ("One.", "Two.")
    assert max(map(len, pieces)) < 200_000
    assert "\n".join(pieces).splitlines() == [line] * lines


def test_the_vocabulary_keeps_the_commonest_words(mini_draft, tmp_path, monkeypatch):
    monkeypatch.setattr(lsa, "VOCABULARY", 3)
    store = write_store(mini_draft, tmp_path, lsa_corpus=lambda: [*FISHING, "The money and the goose."])
    assert set(vectors(store)) == {"river.n", "money.n", "goose.n"}


def test_a_corpus_changes_the_sense(mini_draft, tmp_path):
    def sense(companion):
        texts = [f"The goose and the {companion}.", "The water and the river."] * 2
        store = write_store(mini_draft, tmp_path / companion, lsa_corpus=lambda: texts)
        return Tagger(store, "lsa-ppr-w2w", uninformed=True).tag("The bass and the goose.")[0].sense.synset

    assert (sense("music"), sense("animal")) == (IDS["voice"], IDS["perch"])


def test_reuse_takes_a_new_corpus_and_keeps_an_old_one(mini_draft, mini_store, corpus_store, tmp_path):
    def same(store):
        found, wanted = vectors(store), vectors(corpus_store)
        assert store.notes["lsa_corpus"]["sentences"] == 6
        return found.keys() == wanted.keys() and all((found[w] == wanted[w]).all() for w in wanted)

    assert same(
        write_store(mini_draft, tmp_path / "new", reuse=Store(mini_store), lsa_corpus=lambda: FISHING)
    )
    assert same(write_store(mini_draft, tmp_path / "kept", reuse=corpus_store))
    mini_draft.senses.append(mini_draft.senses[0]._replace(key="aardvark%1:03:00::", lemma="aardvark"))
    assert same(write_store(mini_draft, tmp_path / "edited", reuse=corpus_store))


@pytest.mark.parametrize("texts", [[], [""], ["Zzz qqq."], ["The river and the goose."]])
def test_too_small_a_corpus_is_refused(mini_draft, tmp_path, texts):
    with pytest.raises(InputError, match="give more text"):
        write_store(mini_draft, tmp_path / "store", lsa_corpus=lambda: texts)
    assert not (tmp_path / "store").exists()


def test_another_language_gets_vectors_through_its_synsets(mini_draft, tmp_path):
    space = train_space(mini_draft.compile())
    lemmas = {"lender": "banco", "perch": "banco", "loan": "prestito", "music": "musica", "give": "dare"}
    italian = Translation(
        "Italian", "ita", "none", {IDS[handle]: [lemma] for handle, lemma in lemmas.items()}
    )
    translate(mini_draft, [italian])
    assert next(iter(terms(write_store(mini_draft, tmp_path, space=space), "banco"))) == "prestito.n"
    with pytest.raises(InputError, match="only English"):
        write_store(mini_draft, tmp_path, space=space, lsa_corpus=lambda: FISHING)


def test_the_expansion_follows_equation_2(mini_store):
    store, context = Store(mini_store), ["bank", "loan", "loan", "river"]
    _, expected = textbook.expansion([f"{lemma}.n" for lemma in context], vectors(store), 100, 0.2)
    found = terms(store, *context, threshold=0.2)
    assert found == pytest.approx(expected, abs=2e-3)
    assert list(found.values()) == sorted(found.values(), reverse=True)
    assert list(terms(store, *context, expansion=3)) == list(found)[:3]
    verbs = {term: cosine for term, cosine in found.items() if term.endswith(".v")}
    assert verbs and terms(store, *context, threshold="n=0.999, v=0.2, a=0.999, r=0.999") == verbs


def test_words_without_vectors_still_seed_the_walk(corpus_store):
    assert terms(corpus_store, "bank", "land") == {}
    tokens = [Token(lemma, lemma, "n") for lemma in ("bank", "land")]
    bank = Tagger(corpus_store, "lsa-ppr-w2w").tag(tokens)[0]
    expected = textbook.ppr_w2w("bank.n", ["bank.n", "land.n"], True, damping=0.98, iterations=15)
    assert bank.confidence == pytest.approx(expected["shore"], abs=1e-5)


def test_only_the_lsa_methods_expand(mini_store):
    with pytest.raises(InputError, match="use lsa-ppr"):
        Tagger(Store(mini_store), "ppr").expand("bank")


def test_expand_command(run, corpus_store):
    text = "The bank and the money. The goose is wet. A bass in the river."
    records = list(
        map(orjson.loads, run("expand", text, "--json", store=corpus_store.path).stdout.splitlines())
    )
    assert [text[r["start"] : r["end"]] for r in records] == [
        "The bank and the money.",
        "A bass in the river.",
    ]
    assert records[0]["terms"][0] == {"lemma": "institution", "pos": "n", "cosine": 1.0}
    shown = run("expand", "The bank and the money.", "--expansion", 1, store=corpus_store.path).stdout
    assert shown == "The bank and the money.\n  1.00  institution.n\n"
    assert "a corpus of 6 sentences" in run("info", store=corpus_store.path).stdout


def test_default_sizes_on_wordnet(full_store):
    store = Store(full_store)
    sentence = terms(store, "bank", "loan")
    assert (len(sentence), len(terms(store, "bank", "loan", scope="document"))) == (150, 400)
    assert {"mortgage.n", "debt.n"} <= sentence.keys()
