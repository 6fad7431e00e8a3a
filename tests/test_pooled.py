"""The default method, against its formulas written out plainly."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wsd
from wsd import Token
from wsd.draft import LinkRecord
from wsd.evaluation import evaluate, read_data_set
from wsd.grammar import fitting_frames, read_grammar
from wsd.kernels.classes import CLASSES, PASSIVE
from wsd.loader.finish import write_store
from wsd.methods import pooled
from wsd.pagerank import Solver
from wsd.pooling import SPANS
from wsd.seeds import unit_seeds
from wsd.signals import SIGNALS, SMOOTHING, VOTES, fitted_weights
from wsd.walks import FLOOR, LIFTS, levels_at

TEXT = "The bank will lend money. A bass swam in the river by the bank, and the loan was for music."
STORY = Path(__file__).parents[1].joinpath("docs/store.md").read_text()


def answers(tagged):
    return [(word.start, word.sense.key, word.confidence) for word in tagged]


def test_a_kept_walk_is_the_exact_walk_rounded(full_store):
    method = wsd.load(full_store).scorer
    lexicon, graph = method.lexicon, method.graph
    word = lexicon.word("river", "n")
    exact = Solver(method.options.damping).ranks(graph, *unit_seeds(lexicon, graph, np.array([word])))
    lifts = exact / np.maximum(graph.degree, 1) * graph.degree.sum()
    kept = LIFTS[levels_at(method.walks.get([word])[word], graph.place)]
    assert (kept[lifts > 2 * FLOOR] > 0).mean() > 0.99 and (kept[lifts < FLOOR / 2] == 0).mean() > 0.99
    assert np.median(np.abs(np.log(kept[kept > 0] / lifts[kept > 0]))) < 0.1


def test_pooled_evidence_is_a_weighted_mean_over_the_other_words(mini_store):
    tagger = wsd.load(mini_store)
    passage = tagger.passage(TEXT)
    evidence = tagger.scorer.evidence(passage)
    columns, rows = evidence.walks() | evidence.vectors(), tagger.scorer.graph.place[passage.synsets]
    table, counts = tagger.store["vector.synset"][passage.synsets] / 254, tagger.lexicon.sense_count + 1
    vectors = [
        np.average(table[passage.owners == word], 0, counts[passage.senses[passage.owners == word]])
        for word in range(len(passage))
    ]
    votes = np.array([VOTES[levels_at(evidence.packed[unit], rows)] for unit in passage.units.tolist()])
    assert votes.any()
    for candidate in np.flatnonzero(passage.ambiguous[passage.owners]):
        word = passage.owners[candidate]
        for name, span, smoothing in zip(["near", "middle", "far"], SPANS, SMOOTHING, strict=True):
            weights = np.exp(-abs(passage.places - passage.places[word]) / span) * evidence.pool.weights
            weights[passage.words == passage.words[word]] = 0
            weights /= weights.sum() + smoothing
            assert columns[f"walk {name}"][candidate] ** 2 == pytest.approx(
                weights @ votes[:, candidate], abs=1e-5
            )
            expected = weights @ vectors @ table[candidate]
            assert columns[f"vector {name}"][candidate] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("text", "word", "cues", "partners", "frame"),
    [
        ("She quickly sold the old family house to him.", "sold", "the he to", ("house", None), 8),
        ("The dog began to bark.", "began", "will noun end", (None, "dog"), 28),
        ("They said that it rained.", "said", "that he end", (None, None), 26),
        ("We stopped. Rain fell.", "stopped", "end he end", (None, None), 2),
    ],
)
def test_the_grammar_around_a_verb(full_store, text, word, cues, partners, frame):
    passage = wsd.load(full_store).passage(text)
    texts = [passage.tokens[place].text for place in passage.places]
    grammar, at = read_grammar(passage.tokens, passage.places), texts.index(word)
    assert " ".join(CLASSES[cue] for cue in grammar.cues[at, :3]) == cues
    assert tuple(texts[row] if row >= 0 else None for row in grammar.partners[at]) == partners
    assert (fitting_frames(grammar.cues)[:2, at] >> frame & 1).any()


def test_a_gloss_word_counts_at_its_nearest_place_on_each_side(mini_store):
    tagger = wsd.load(mini_store)
    words = ["music", "music", "bass", "goose", "music"]  # of these, only the low voice's gloss has music
    evidence = tagger.scorer.evidence(tagger.passage([(word, "n") for word in words]))
    strength = evidence.pool.weights[0] ** 2 * (np.exp(-1 / 3) + np.exp(-2 / 3))
    assert evidence.mentions()["gloss near"][2:4] ** 2 * evidence._length[2:4] == pytest.approx([strength, 0])


def test_the_probes(full_store, data):
    tagger, passed = wsd.load(full_store), []
    for case in map(json.loads, (data / "probes.jsonl").read_text("utf-8").splitlines()):
        at = [m.start() for m in re.finditer(rf"(?<!\w){case['word']}(?!\w)", case["text"])][
            case.get("nth", 1) - 1
        ]
        word = next((w for w in tagger.tag(case["text"]) if w.start <= at < w.end), None)
        if word is None or case.get("untagged"):
            passed.append(word is None and "untagged" in case)
        else:
            passed.append(
                word.sense.key in case.get("keys", [])
                or (word.lemma, word.pos) == (case.get("lemma"), case.get("pos"))
            )
    assert len(passed) == 32 and sum(passed) >= 28


def test_a_passive_is_recognised():
    tokens = [Token("was"), Token("not"), Token("sold", "sell", "v")]
    assert read_grammar(tokens, np.array([2])).cues[0, 3] == PASSIVE


def test_a_long_document_in_pieces_scores_as_it_would_whole(full_store, monkeypatch):
    tagger = wsd.load(full_store)
    text = STORY * 12
    whole = tagger.tag(text)
    monkeypatch.setattr(pooled, "_PIECE", 1000)
    assert len(whole.tokens) > 6000
    assert tagger.tag(text).scores == pytest.approx(whole.scores, abs=0.01)


def test_sentence_scope_ignores_the_other_sentences(full_store):
    tagger, sentence = wsd.load(full_store, scope="sentence"), "We sat by the bank."
    alone = [word.confidence for word in tagger.tag(sentence)]
    together = [word.confidence for word in tagger.tag(f"{sentence} Loans and deposits earn interest.")]
    assert together[: len(alone)] == pytest.approx(alone, abs=1e-5)


def test_the_weights_follow_the_lexicon(mini_draft, mini_store, tmp_path):
    assert wsd.load(mini_store).scorer.profile == "default"
    assert wsd.load(mini_store, uninformed=True).scorer.profile == "uninformed"
    mini_draft.links.append(LinkRecord("SYNTAGNET", "00001500-n", "00002100-v"))  # the fish, and to swim
    tagger = wsd.load(write_store(mini_draft, tmp_path).path)
    assert (
        tagger.scorer.profile == "syntagnet"
        and wsd.load(tmp_path, relations="pointers").scorer.profile == "default"
    )
    pair = tagger.scorer.evidence(tagger.passage([("bass", "n"), ("swim", "v")])).pairs()["pair"]
    swim = tagger.store["usage.weight"][tagger.lexicon.word("swim", "v")]
    assert pair == pytest.approx([0, (np.exp(-1 / 3) * swim**0.5) ** 0.5, 0])
    mini_draft.senses = [sense._replace(frequency=0) for sense in mini_draft.senses]
    assert wsd.load(write_store(mini_draft, tmp_path).path).scorer.profile == "uncounted"


def test_every_signal_has_a_weight_and_there_are_only_a_few_dozen():
    assert {name for weights in fitted_weights().values() for name in weights} == set(SIGNALS)
    assert len(SIGNALS) <= 48


def test_answers_are_the_same_for_any_cache_batch_or_threads(full_store, tmp_path, monkeypatch):
    monkeypatch.setenv("WSD_CACHE", str(tmp_path))
    texts = STORY.split("\n\n")
    cold = [answers(tagged) for tagged in wsd.load(full_store, threads=3).tag_many(texts)]
    assert [answers(tagged) for tagged in wsd.load(full_store).tag_many(texts, batch_size=2)] == cold
    monkeypatch.setenv("WSD_CACHE_MB", "0")
    with ThreadPoolExecutor(8) as pool:
        assert [answers(tagged) for tagged in pool.map(wsd.load(full_store, threads=1).tag, texts)] == cold


def test_output_is_the_same_for_any_hash_seed(full_store, run):
    outputs = {run("tag", STORY, store=full_store, env={"PYTHONHASHSEED": seed}).stdout for seed in "12"}
    assert len(outputs) == 1


@pytest.mark.parametrize("text", ["", " ", "the of and", "zorblat", "bank", "bank bank bank"])
def test_little_or_no_context(mini_store, text):
    tagged = wsd.load(mini_store).tag(text)
    assert len(tagged) == text.count("bank")
    assert all(sum(candidate.score for candidate in word.candidates) == pytest.approx(1) for word in tagged)


@pytest.mark.parametrize(
    ("method", "raw", "floor"), [("pooled", False, 72.0), ("pooled", True, 67.0), ("ppr-w2w", False, 66.5)]
)
def test_accuracy_on_all(full_store, data, method, raw, floor):
    every = read_data_set(data / "unified/ALL/ALL.data.xml", data / "unified/ALL/ALL.gold.key.txt")
    assert evaluate(wsd.load(full_store, method), every, raw=raw).f1 >= floor


def test_a_definition_means_the_general_sense_of_a_word_and_not_the_one_counted_most(full_store):
    lexicon = wsd.open_store(full_store).lexicon
    botany = lexicon.synset_lexname[lexicon.link_head] == list(lexicon.lexnames).index("noun.plant")
    tails = lexicon.link_tail[botany & (lexicon.link_word == list(lexicon.link_words).index("plant"))]
    assert (tails == lexicon.sense("plant%1:03:00::").synset_row).mean() > 0.9
    (plants,) = (
        w for w in wsd.load(full_store).tag("She watered the plants in the garden.") if w.lemma == "plant"
    )
    assert plants.sense.key == "plant%1:03:00::"
