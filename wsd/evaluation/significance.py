"""Confidence intervals and a paired significance test for F1.

A system tends to be right or wrong about all occurrences of a word in a document together, so those are
drawn or swapped as one unit. Units with equal counts are interchangeable, which makes a resample cheap.
"""

import numpy as np

from wsd.columns import Array
from wsd.errors import InputError
from wsd.evaluation.scoring import Result

RESAMPLES = 10_000


def _units(*results: Result) -> tuple[Array, Array]:
    """Return the distinct units, as F1's numerator and denominator per result, and the count of each."""
    numbers: dict[tuple[str, str, str], int] = {}
    unit = [numbers.setdefault((i.document, i.lemma, i.pos), len(numbers)) for i in results[0].instances]
    columns = [np.bincount(unit, part) for r in results for part in (200 * r.credit, 1.0 + r.answered)]
    return np.unique(np.column_stack(columns), axis=0, return_counts=True)


def interval(result: Result, level: float = 0.95) -> tuple[float, float]:
    """Return the percentile bootstrap interval of F1."""
    kinds, counts = _units(result)
    sums = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES) @ kinds
    low, high = np.quantile(sums[:, 0] / sums[:, 1], [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)


def p_value(one: Result, other: Result) -> float:
    """Return the two-sided p-value of the difference in F1, by paired approximate randomisation."""
    if one.instances != other.instances:
        raise InputError("the results are of different instances; score both on one data set")
    kinds, counts = _units(one, other)
    swapped = np.random.default_rng(0).binomial(counts, 0.5, (RESAMPLES, len(counts)))
    sums = (counts - swapped) @ kinds + swapped @ kinds[:, [2, 3, 0, 1]]
    differences = np.abs(sums[:, 0] / sums[:, 1] - sums[:, 2] / sums[:, 3])
    return (1 + int(np.sum(differences >= abs(one.f1 - other.f1) - 1e-9))) / (1 + RESAMPLES)
