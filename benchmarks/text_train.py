"""Train the text analyser's model: python -m benchmarks.text_train NLTK_DATA [--store DIR]

The store must hold WordNet 3.0. docs/text.md describes the data and the model.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from benchmarks.text_corpora import FOLDS, HELD_OUT, Text, masc, semcor, spell, without_counts_of
from benchmarks.text_labels import Labelled, labelled, wordnet_sentences
from benchmarks.text_variants import Inventor, variants
from wsd.columns import Array
from wsd.loader.text_model import text_arrays
from wsd.store import Store
from wsd.text import Analyser
from wsd.text.collocations import cues
from wsd.text.forms import Form, features
from wsd.text.network import CLASSES, MODEL_FILE, REACH, WIDTH, WINDOWS, Model
from wsd.text.vocabulary import COMMON

HIDDEN = (56, 32)
FEATURES = 6000
EPOCHS = 7
BATCH = 1024
RATE = 0.004
WORD_DROPOUT = 0.25
DROPOUT = 0.1
JOIN_PENALTY = 1.0

Weights = dict[str, Array]


class Examples:
    """Sentences as rows of a table of forms, with the set of right classes (a bit mask) for each token."""

    def __init__(self) -> None:
        self.features: list[list[str]] = [["edge"]]
        self.allowed = [1]
        self.sentences: list[Array] = []
        self._rows: dict[Form, int] = {}

    def add(self, analyser: Analyser, example: Labelled) -> None:
        for sentence in analyser.sentences(example.text):
            for form in sentence.forms:
                if form not in self._rows:
                    self._rows[form] = len(self.features)
                    self.features.append(features(form, analyser.vocabulary.has_counts))
                    self.allowed.append(sum(1 << number for number in form.classes))
            rows = [self._rows[form] for form in sentence.forms] + [0] * REACH
            labels = [example.labels[start] for start in sentence.starts] + [0] * REACH
            self.sentences.append(np.array([rows, labels], np.int32))


def new_weights(names: list[str], rng: np.random.Generator) -> Weights:
    weights = {"vectors": rng.normal(0, 0.05, (len(names), WIDTH))}
    sizes = pairwise([WIDTH, *HIDDEN, len(CLASSES)])
    for number, (window, (below, above)) in enumerate(zip([*WINDOWS, (0,)], sizes, strict=True)):
        inputs = below * len(window)
        weights[f"weights{number}"] = rng.normal(0, (2 / inputs) ** 0.5, (inputs, above))
        weights[f"bias{number}"] = np.zeros(above)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def gradients(
    weights: Weights, inputs: sparse.csr_array, allowed: Array, right: Array, rng: np.random.Generator
) -> tuple[float, Weights]:
    """Return the loss, minus the log of the probability of the right classes, and its gradients."""
    values, layers = inputs @ weights["vectors"], []
    for number, window in enumerate([*WINDOWS, (0,)]):
        gate = (rng.random(values.shape, np.float32) > DROPOUT) * np.float32(1 / (1 - DROPOUT))
        if number:
            gate *= values > 0
        values = values * gate
        size = len(values) - window[-1]
        stacked = np.hstack([values[at : at + size] for at in window])
        layers.append((number, window, stacked, gate))
        values = stacked @ weights[f"weights{number}"] + weights[f"bias{number}"]
    allowed, right = ((mask[REACH:-REACH, None] >> np.array(CLASSES) & 1) > 0 for mask in (allowed, right))
    chances = special.softmax(np.where(allowed, values, -1e4), axis=1) + np.float32(1e-12)
    total = (chances * right).sum(1, keepdims=True)
    known = (allowed & right).any(1, keepdims=True)
    total[~known] = 1
    slope, found = (chances - chances * right / total) * known, {}
    for number, window, stacked, gate in reversed(layers):
        found[f"weights{number}"], found[f"bias{number}"] = stacked.T @ slope, slope.sum(0)
        parts = np.hsplit(slope @ weights[f"weights{number}"].T, len(window))
        slope = np.zeros_like(gate)
        for at, part in zip(window, parts, strict=True):
            slope[at : at + len(part)] += part
        slope *= gate
    return -float(np.log(total).sum()), found | {"vectors": inputs.T @ slope}


def fit_network(examples: Examples, epochs: int) -> tuple[list[str], Weights]:
    """Adam, with a rate that falls to nothing, and with each word's identity sometimes hidden."""
    rng = np.random.default_rng(0)
    uses = np.bincount(np.hstack(examples.sentences)[0]).tolist()
    seen: Counter[str] = Counter()
    for found, count in zip(examples.features, uses, strict=True):
        seen.update(dict.fromkeys(found, count))
    names = [name for name, _ in seen.most_common(FEATURES)]
    columns = {name: column for column, name in enumerate(names)}
    cells = [(row, columns[f]) for row, found in enumerate(examples.features) for f in found if f in columns]
    table = sparse.csr_array((np.ones(len(cells), np.float32), tuple(np.array(cells).T)))
    hiding = np.array([WORD_DROPOUT * (name.startswith("word=") and seen[name] < 1000) for name in names])
    allowed, weights = np.array(examples.allowed), new_weights(names, rng)
    means, squares = ({name: np.zeros_like(values) for name, values in weights.items()} for _ in "12")
    for epoch in range(epochs):
        rows, right = np.hstack([examples.sentences[at] for at in rng.permutation(len(examples.sentences))])
        loss = 0.0
        for first in range(0, len(rows) - BATCH, BATCH - 2 * REACH):
            batch = slice(first, first + BATCH)
            inputs = table[rows[batch]]
            inputs.data *= rng.random(inputs.nnz) >= hiding[inputs.indices]
            lost, slopes = gradients(weights, inputs, allowed[rows[batch]], right[batch], rng)
            loss += lost
            done = (epoch + first / len(rows)) / epochs
            rate = RATE * min(1 - done, 100 * done)
            for name, slope in slopes.items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.005 * (slope * slope + 1e-12 - squares[name])
                weights[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 0.01) + 0.02 * weights[name])
                means[name] += 1e-20  # keeps clear of slow, subnormal numbers
        print(f"epoch {epoch + 1}: loss {loss / (right > 0).sum():.4f}", flush=True)
    return names, weights


def join_examples(analyser: Analyser, text: Text, all_words: bool) -> Iterator[tuple[list[str], bool]]:
    """Yield the cues of each match of a collocation, and whether SemCor joined it."""
    for words in text:
        spelt, owners = spell(words)
        for sentence in analyser.sentences(spelt):
            for match in analyser.collocations.matches(sentence):
                entry = match.entry
                first, last = owners[sentence.starts[match.first]], owners[sentence.starts[match.stop - 1]]
                word = words[first]
                if not entry.traits & COMMON or not (all_words or entry.pos == "v"):
                    continue
                whole = len(word.text) == sentence.ends[match.stop - 1] - sentence.starts[match.first]
                if first != last or (whole and word.keys):
                    yield (
                        cues(sentence, match, analyser.vocabulary.has_counts),
                        first == last and word.pos == entry.pos,
                    )


def fit_joins(examples: list[tuple[list[str], bool]]) -> dict[str, float]:
    """Logistic regression with an L2 penalty. Small weights are dropped."""
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(c, len(columns))) for row, (found, _) in enumerate(examples) for c in found
    ]
    inputs = sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))
    joined = np.array([label for _, label in examples])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = inputs @ weights
        value = np.logaddexp(0, odds).sum() - odds[joined].sum() + JOIN_PENALTY / 2 * weights @ weights
        return value, inputs.T @ (special.expit(odds) - joined) + JOIN_PENALTY * weights

    best = optimize.minimize(
        loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 300}
    )
    return {cue: weight for cue, weight in zip(columns, best.x, strict=True) if abs(weight) > 0.15}


def pack(names: list[str], weights: Weights, joins: dict[str, float]) -> Array:
    """Return the record that `Model` reads."""
    scale = np.abs(weights["vectors"]).max() / 127
    fields = {name: values.astype("<f2") for name, values in weights.items()} | {
        "vectors": np.round(weights["vectors"] / scale).astype(np.int8),
        "scale": np.array(scale, "<f4"),
        "features": np.frombuffer("\n".join(names).encode(), np.uint8),
        "cues": np.frombuffer("\n".join(joins).encode(), np.uint8),
        "joins": np.array(list(joins.values()), "<f2"),
    }
    return np.array(tuple(fields.values()), [(name, a.dtype, a.shape) for name, a in fields.items()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("--store")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--output", type=Path, default=MODEL_FILE)
    args = parser.parse_args()
    lexicon, rng = Store(args.store).lexicon, random.Random(0)
    arrays = text_arrays(lexicon)
    documents = [document for document in semcor(args.nltk_data, lexicon) if document[0] % HELD_OUT]
    folds = [documents[fold::FOLDS] for fold in range(FOLDS)]
    tables = [without_counts_of([text for _, _, text in fold], lexicon, arrays) for fold in folds]
    uncounted = {**arrays, "text.count": np.zeros_like(arrays["text.count"])}

    blank = Model(pack(["edge"], new_weights(["edge"], np.random.default_rng(0)), {"": 0}))
    examples, plain, bare = Examples(), Analyser(lexicon, arrays, blank), Analyser(lexicon, uncounted, blank)
    inventor = Inventor([text for _, all_words, text in documents if all_words], rng)
    for fold, table in zip(folds, tables, strict=True):
        analyser = Analyser(lexicon, table, blank)
        for _, all_words, text in fold:
            for words in text:
                sentences = [words]
                if all_words:
                    sentences += [*variants(words, rng), inventor.headline(), inventor.headline()]
                    sentences += [inventor.harder(words)] if rng.random() < 0.5 else []
                for each in sentences:
                    examples.add(bare if rng.random() < 0.08 else analyser, labelled(each, all_words))
    for words in masc(args.nltk_data):
        examples.add(plain, labelled(words, False, masc=True))
    for example in wordnet_sentences(plain, rng):
        examples.add(plain, example)
    names, weights = fit_network(examples, args.epochs)

    model = Model(pack(names, weights, {"": 0}))
    found: list[tuple[list[str], bool]] = []
    bare = Analyser(lexicon, uncounted, model)
    for fold, table in zip(folds, tables, strict=True):
        analyser = Analyser(lexicon, table, model)
        for number, all_words, text in fold:
            found += join_examples(bare if number % HELD_OUT == 1 else analyser, text, all_words)
    np.save(args.output, pack(names, weights, fit_joins(found)))


if __name__ == "__main__":
    main()
