"""The decision rule: from candidates' scores to answers."""

import numpy as np
from xxhash import xxh3_64_intdigest

from wsd.columns import Array, starts_of
from wsd.options import Options
from wsd.passage import Passage
from wsd.result import Tagged

TIE = 1e-6
"""Scores this close, relatively, differ only by rounding."""


def shares_of_best(scores: Array, starts: Array) -> Array:
    """Divide each word's scores by its best. Where all are 0, all become 1."""
    best = np.maximum.reduceat(scores, starts[:-1]).repeat(np.diff(starts))
    return np.asarray(np.divide(scores, best, out=np.ones(len(scores)), where=best > 0))


def decide(passage: Passage, scores: Array, method: str, options: Options) -> Tagged:
    """Choose each target's best sense. A tie goes to the first sense or, if uninformed, to a seeded draw."""
    places, starts, senses, sizes = passage.places, passage.starts, passage.senses, passage.sizes
    if not passage.targets.all():
        kept = passage.targets[passage.owners]
        places, sizes, senses, scores = (
            places[passage.targets],
            sizes[passage.targets],
            senses[kept],
            scores[kept],
        )
        starts = starts_of(sizes)
    scores = shares_of_best(scores, starts)
    winning = scores >= 1 - TIE
    winners = np.flatnonzero(winning)
    bounds = np.searchsorted(winners, starts)
    chosen, tied = winners[bounds[:-1]], bounds[1:] - bounds[:-1] > 1
    if options.uninformed:
        keys = passage.lexicon.sense_key
        for word in np.flatnonzero(tied).tolist():
            salt = f"{options.seed} {places[word]} "
            rivals = winners[bounds[word] : bounds[word + 1]]
            chosen[word] = min(
                rivals, key=lambda c: xxh3_64_intdigest((salt + keys[int(senses[c])]).encode())
            )
    scores /= np.add.reduceat(scores, starts[:-1]).repeat(sizes)
    return Tagged(passage.document, passage.lexicon, method, places, starts, senses, scores, chosen, tied)
