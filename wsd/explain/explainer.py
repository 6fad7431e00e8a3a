"""Puts an explanation together: the word, its candidates' shares, and the paths from its context."""

from functools import cached_property, lru_cache

import numpy as np

from wsd.columns import Array
from wsd.document import Token
from wsd.errors import InputError
from wsd.explain.explanation import Account, Explanation, Signal, Vote
from wsd.explain.paths import Ball, PathFinder
from wsd.explain.shares import WALKS, split
from wsd.lexicon import Sense
from wsd.methods import Method
from wsd.pagerank import Seed
from wsd.passage import Passage
from wsd.pins import find_in_phrases, find_word, missing_word
from wsd.result import Tagged
from wsd.seeds import unit_seeds

_LEAST_SHARE = 1e-7  # anything less is rounding


def choose_word(passage: Passage, word: str | int, nth: int) -> tuple[int, int]:
    """Return the index in the passage of a word's `nth` occurrence, and how many occurrences it has."""
    tokens, lexicon = passage.tokens, passage.lexicon
    places = sorted({*find_word(tokens, word), *find_in_phrases(tokens, word)})
    if not places:
        raise missing_word(word)
    if not 1 <= nth <= len(places):
        times = "once" if len(places) == 1 else f"{len(places)} times"
        raise InputError(f"the text has {word!r} {times}; choose an occurrence from 1 to {len(places)}")
    index = np.flatnonzero(passage.places == places[nth - 1])
    if len(index) and passage.targets[index[0]]:
        return int(index[0]), len(places)
    token = tokens[places[nth - 1]]
    if len(index):
        why = "it is context only, not a target"
    elif token.pos:
        why = f"it was read as a name, or as a word that {lexicon.info.name} lacks"
    else:
        why = "it was not read as a noun, verb, adjective or adverb of its own"
    tagged = passage.places[passage.targets]
    if others := [n for n, at in enumerate(places, 1) if at in tagged]:
        cure = f"occurrence {others[0]} is tagged (--nth {others[0]})"
    else:
        near = np.sort(tagged[np.argsort(abs(tagged - places[nth - 1]), kind="stable")[:5]])
        cure = (
            f"choose a tagged word, such as {', '.join(dict.fromkeys(repr(tokens[at].text) for at in near))}"
        )
    raise InputError(
        f"{token.text!r} is not tagged: {why}; {cure if len(tagged) else 'nor is any other word'}"
    )


class Explainer:
    """Explains one word of a tagged passage."""

    def __init__(self, scorer: Method, passage: Passage, word: int) -> None:
        self._scorer, self._passage, self._word = scorer, passage, word
        self._shares = split(scorer, passage, word)
        self._source = lru_cache(maxsize=64)(self._ball_of_unit)

    @cached_property
    def _finder(self) -> PathFinder:
        scorer = self._scorer
        return PathFinder(scorer.lexicon, scorer.graph, scorer.options.damping, scorer.options.relations)

    def _ball_of_unit(self, unit: int) -> Ball:
        scorer, uninformed = self._scorer, self._scorer.options.uninformed
        return self._finder.ball(
            unit_seeds(scorer.lexicon, scorer.graph, np.array([unit]), uninformed=uninformed)[0]
        )

    def _occurrences(self, unit: int) -> list[Token]:
        passage, heard = self._passage, self._shares.heard
        places = passage.places[heard[passage.units[heard] == unit]]
        distances = abs(places - passage.places[self._word])
        return [passage.tokens[at] for at in places[np.argsort(distances, kind="stable")].tolist()]

    def _votes(self, sense: Sense, shares: Array, most: int) -> list[Vote]:
        rows = np.argsort(-shares, kind="stable")[:most]
        rows = rows[shares[rows] >= _LEAST_SHARE]
        target = self._finder.ball(Seed(np.array([sense.synset_row]), np.ones(1)))
        return [
            Vote(self._occurrences(unit), share, self._finder.strongest(self._source(unit), target))
            for unit, share in zip(self._shares.units[rows].tolist(), shares[rows].tolist(), strict=True)
        ]

    def _account(self, sense: Sense, probability: float, most: int) -> Account:
        shares, passage = self._shares, self._passage
        column = sense.row - int(passage.senses[passage.starts[self._word]])
        signals = [Signal(*t[:4], float(t.logits[column]), float(t.shares[column])) for t in shares.terms]
        context, grammar = (
            sum((s.share for s in signals if s.group == g), 0.0) for g in ("context", "grammar")
        )
        other = sum((s.share for s in signals if s.group == "context" and s.family != WALKS), 0.0)
        votes = self._votes(sense, shares.votes[:, column], most)
        rest = float(shares.votes[:, column].sum()) - sum(vote.share for vote in votes)
        frequency = float(shares.frequency[column])
        return Account(sense, probability, frequency, context, grammar, votes, rest, other, signals)

    def explain(self, tagged: Tagged, votes: int, nth: int, occurrences: int) -> Explanation:
        word = tagged[int(np.searchsorted(tagged.places, self._passage.places[self._word]))]
        accounts = [self._account(sense, score, votes) for sense, score in word.candidates]
        return Explanation(tagged, word, accounts, nth, occurrences)
