"""These tests fetch the default encoder (133 MB), and a smaller one in two forms, from huggingface.co."""

import shutil

import numpy as np
import pytest

import wsd
from wsd.encoder import Encoder
from wsd.evaluation import read_data_set
from wsd.models import DEFAULT_MODEL, Model

TEXTS = ["The bank approved my loan.", "He plays bass in a band. She caught a bass.", "", "the river"]


def answers(tagger, **options):
    return [[(w.sense.key, w.confidence) for w in tagged] for tagged in tagger.tag_many(TEXTS, **options)]


def test_one_word_in_two_senses(full_store):
    texts = "He plays bass in a band.", "She caught a bass with a worm."
    first, second = (
        w for tagged in wsd.load(full_store, "hybrid").tag_many(texts) for w in tagged if w.text == "bass"
    )
    assert first.sense.lexname in ("noun.artifact", "noun.communication", "noun.attribute")
    assert second.sense.lexname in ("noun.animal", "noun.food")


def test_answers_are_the_same_for_any_cache_batch_threads_or_copy_of_the_model(
    mini_store, tmp_path, monkeypatch
):
    first = answers(wsd.load(mini_store, "hybrid", threads=2))
    assert answers(wsd.load(mini_store, "hybrid"), batch_size=1) == first
    for path in Model(DEFAULT_MODEL).files:
        shutil.copy(path, tmp_path)
    monkeypatch.setenv("WSD_CACHE_MB", "0")
    assert answers(wsd.load(mini_store, "hybrid", model=tmp_path, threads=1)) == first


def test_a_long_sentence_is_windowed_and_not_cut():
    encoder, filler = Encoder(Model(DEFAULT_MODEL)), ["and", "then", "some", "more"] * 200
    money, river = (
        encoder.encode([*filler, *f"{before} bank".split()])[0]
        for before in ("deposit money in the savings", "fish from the muddy river")
    )
    assert len(money) == 806 and np.abs(money).sum(axis=1).all()
    assert np.array_equal(money[0], river[0]) and not np.allclose(money[-1], river[-1], atol=0.1)


def test_words_without_pieces_keep_their_places():
    vectors, _ = Encoder(Model(DEFAULT_MODEL)).encode(["\u200b", "[SEP]", "\ud800", "bank", "\u200b"])
    assert len(vectors) == 5 and vectors[3].any()


def test_converted_weights_give_the_vectors_of_a_published_onnx_file():
    ours = "sentence-transformers/all-MiniLM-L6-v2"
    theirs = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
    a, b = (Encoder(Model(name)).encode(TEXTS[1].split())[0] for name in (ours, theirs))
    assert ((a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1) > 0.95).all()


def test_explain_shows_the_encoder(mini_store, run):
    assert (
        "encoder"
        in run("explain", "The bank lent money.", "bank", "--method", "hybrid", store=mini_store).stdout
    )


def test_a_wrong_model_is_refused(mini_store, tmp_path):
    with pytest.raises(wsd.InputError, match="no folder"):
        wsd.load(mini_store, "hybrid", model=tmp_path / "missing")
    with pytest.raises(wsd.InputError, match=r"needs tokenizer\.json"):
        wsd.load(mini_store, "hybrid", model=tmp_path)
    for name in "tokenizer.json", "model.onnx":
        (tmp_path / name).write_text("rubbish")
    with pytest.raises(wsd.InputError, match="does not load"):
        wsd.load(mini_store, "hybrid", model=tmp_path).tag("bank")


def test_the_encoder_lowers_the_loss_on_semeval_2007(full_store, data):
    dev = read_data_set(
        *(data / f"unified/semeval2007/semeval2007.{end}" for end in ("data.xml", "gold.key.txt"))
    )

    def belief(method):
        words = [word for tagged in wsd.load(full_store, method).tag_many(dev.documents) for word in tagged]
        return np.mean(
            [np.log(sum(s for sense, s in w.candidates if sense.key in dev.gold[w.id])) for w in words]
        )

    assert belief("hybrid") > belief("pooled") + 0.02
