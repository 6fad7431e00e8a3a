"""Splits the probabilities of a word's candidates among the signals and the words that made them."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wsd.columns import Array
from wsd.errors import InputError
from wsd.methods import Method
from wsd.methods.ppr import Ppr, PprW2w
from wsd.passage import Passage
from wsd.pooling import REACH
from wsd.seeds import sense_weights, unit_seeds
from wsd.signals import SIGNALS

WALKS = "walks"
"""The family of the signals that the words' votes add up to."""

_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(48)  # exact to 1e-8, even where logits differ by 30


class Term(NamedTuple):
    """A signal, with a value for each candidate."""

    name: str
    group: str
    meaning: str
    family: str
    logits: Array
    shares: Array


class Shares(NamedTuple):
    """`frequency` and the shares of the terms of other groups add up to the candidates' probabilities."""

    frequency: Array
    terms: list[Term]
    units: Array
    """The distinct words of the context: see `unit_senses`."""
    votes: Array
    """The share of each of `units` (a row) in each candidate (a column)."""
    heard: Array
    """The words of the passage that cast the votes."""


def check_explainable(scorer: Method, method: str) -> None:
    if not hasattr(scorer, "votes") and type(scorer) not in (Ppr, PprW2w):
        raise InputError(
            f"the method {method} has no votes of words to explain; use pooled, hybrid, ppr or ppr-w2w"
        )


def split(scorer: Method, passage: Passage, word: int) -> Shares:
    return (
        _split_ranks(scorer, passage, word)
        if isinstance(scorer, Ppr)
        else _split_logits(scorer, passage, word)
    )


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _mean_slope(start: Array, change: Array) -> Array:
    """Return the mean Jacobian of the softmax on the line from `start` to `start + change`.

    If some parts add up to `change`, their products with it add up to the change in probability. These are
    their Aumann-Shapley values, also known as integrated gradients.
    """
    along = softmax(start + (_POINTS[:, None] + 1) / 2 * change)
    weighted = along * _WEIGHTS[:, None] / 2
    return np.asarray(np.diag(weighted.sum(axis=0)) - weighted.T @ along)


def _split_logits(scorer: Any, passage: Passage, word: int) -> Shares:
    first_heard, stop = np.searchsorted(passage.places, passage.places[word] + [-REACH, REACH + 1]).tolist()
    passage, word = passage.part(slice(first_heard, stop)), word - first_heard
    own = passage.candidates(slice(word, word + 1))
    logits = {name: values[own].astype(np.float64) for name, values in scorer.signals(passage).items()}
    zero = np.zeros(passage.sizes[word])
    prior = sum((values for name, values in logits.items() if SIGNALS[name].group == "frequency"), zero)
    first, then = _mean_slope(zero, prior), _mean_slope(prior, sum(logits.values(), zero) - prior)
    terms = []
    for name, values in logits.items():
        signal = SIGNALS[name]
        shares = values @ (first if signal.group == "frequency" else then)
        terms.append(Term(name, signal.group, signal.meaning, signal.family, values, shares))
    units, slots = np.unique(passage.units, return_inverse=True)
    votes = np.zeros((len(units), len(zero)))
    cast = scorer.votes(passage, word)
    np.add.at(votes, slots, cast)
    return Shares(softmax(prior), terms, units, votes @ then, np.flatnonzero(cast.any(axis=1)) + first_heard)


def _split_ranks(scorer: Ppr, passage: Passage, word: int) -> Shares:
    """The score is a prior times a rank, which is the sum of the ranks in each word's own walk."""
    own, uninformed = passage.candidates(slice(word, word + 1)), scorer.options.uninformed
    alone = replace(passage, targets=np.arange(len(passage)) == word)
    ranks = scorer.ranks([alone])[0][own]
    questions = (question[2:] for question in scorer.questions([alone]))
    units, weights = next(questions, (passage.units[:0], passage.weights[:0]))
    if isinstance(scorer, PprW2w):
        units, weights = units[units != passage.units[word]], weights[units != passage.units[word]]
    seeds = unit_seeds(scorer.lexicon, scorer.graph, units, uninformed=uninformed)
    parts = np.zeros((len(units), len(ranks)))
    for row, walk in enumerate(scorer.solver.walk(scorer.graph, seeds)):
        parts[row] = weights[row] * walk.at(passage.synsets[own])
    parts += 1e-30
    parts *= ranks / np.maximum(parts.sum(axis=0), 1e-30)  # to the scale, and the rounding, of the real walk

    counted = not uninformed and (scorer.times_counts or not ranks.any())
    prior = sense_weights(scorer.lexicon, passage.senses[own], uninformed=not counted)
    frequency, scores = prior / prior.sum(), parts * prior
    # Each word brings some score, and shares it out differently from frequency alone.
    votes = (scores - scores.sum(axis=1, keepdims=True) * frequency) / (scores.sum() or 1)
    terms = [
        Term(
            "count",
            "frequency",
            "how often the sense was counted",
            "counts",
            np.log(prior),
            frequency - 1 / len(prior),
        ),
        Term(
            "walk",
            "context",
            "the sense's rank in the walk",
            WALKS,
            np.log(ranks + 1e-300),
            votes.sum(axis=0),
        ),
    ]
    _, around = next(alone.contexts(scorer.options.scope), (None, slice(0)))
    return Shares(frequency, terms, units, votes, np.arange(len(passage))[around])
