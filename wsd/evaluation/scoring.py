"""Precision, recall and F1."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from wsd.columns import Array
from wsd.corpus.stream import Tags
from wsd.evaluation.data import DataSet, Instance, answer
from wsd.evaluation.keys import Answer
from wsd.lexicon import Lexicon

Grouping = Literal["set", "pos", "document"]

_OFFSET = re.compile(r"(?:wn:|wn30:|eng-30-)?(\d{8})-?([nvasr])")


class Score(NamedTuple):
    """Counts of instances, and the usual measures as percentages."""

    instances: int
    answered: int
    correct: float
    tied: int

    @property
    def precision(self) -> float:
        return 100 * self.correct / self.answered if self.answered else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.correct / self.instances if self.instances else 0.0

    @property
    def f1(self) -> float:
        return 200 * self.correct / (self.instances + self.answered) if self.instances else 0.0


@dataclass(eq=False)
class Result:
    """How one system did on each instance of a data set."""

    instances: list[Instance]
    answered: Array
    credit: Array
    tied: Array

    @property
    def total(self) -> Score:
        answered, tied = int(self.answered.sum()), int(self.tied.sum())
        return Score(len(self.instances), answered, float(self.credit.sum()), tied)

    @property
    def f1(self) -> float:
        return self.total.f1

    def by(self, grouping: Grouping) -> dict[str, "Result"]:
        """Return the result on each data set, part of speech or document."""
        rows: dict[str, list[int]] = {pos: [] for pos in "nvar"} if grouping == "pos" else {}
        for row, instance in enumerate(self.instances):
            rows.setdefault(getattr(instance, grouping), []).append(row)
        return {
            name: Result(
                [self.instances[row] for row in at], self.answered[at], self.credit[at], self.tied[at]
            )
            for name, at in rows.items()
            if at
        }


def is_sense_key(name: str) -> bool:
    return "%" in name


def score(data: DataSet, answers: Mapping[str, Answer], lexicon: Lexicon | None = None) -> Result:
    """Score answers on the instances of the gold key.

    Ids are compared in lower case. A sense is also right where the gold key names its synset, or the other
    way round, which takes the `lexicon` to see.
    """

    @cache
    def synset(name: str) -> str:
        if lexicon is not None and (row := lexicon.find(name)[0]) >= 0:
            return lexicon.synset_id[row]
        match = _OFFSET.fullmatch(name)
        return f"{match[1]}-{match[2].replace('s', 'a')}" if match else name.lower()

    def same(given: str, gold: str) -> bool:
        if is_sense_key(given) and is_sense_key(gold):
            return given.lower() == gold.lower()
        return synset(given) == synset(gold)

    size = len(data.instances)
    result = Result(data.instances, np.zeros(size, bool), np.zeros(size), np.zeros(size, bool))
    for row, instance in enumerate(data.instances):
        if (given := answers.get(instance.id)) and given.senses:
            right = [any(same(sense, gold) for gold in data.gold[instance.id]) for sense in given.senses]
            result.answered[row], result.tied[row] = True, given.tied
            result.credit[row] = any(right) if given.spans else sum(right) / len(right)
    return result


def evaluate(tagger: Tags, data: DataSet, *, raw: bool = False) -> Result:
    """Tag a data set (see `answer`) and score the answers."""
    return score(data, answer(tagger, data, raw=raw), tagger.lexicon)
