"""Arithmetic on a store's tables of synset vectors."""

import numpy as np

from wsd.columns import Array
from wsd.kernels import WIDTH, kernel
from wsd.passage import Passage

_SCALE = 254  # a unit vector's components hardly ever pass a half


def rounded(vectors: Array) -> Array:
    """Return vectors of length 1 or less as a table."""
    return np.asarray(np.rint(np.clip(vectors * _SCALE, -127, 127)).astype(np.int8))


def blend(table: Array, starts: Array, synsets: Array, weights: Array) -> Array:
    """Return each word's vector: the weighted mean of those of `synsets[starts[i]:starts[i + 1]]`."""
    shares = weights / (np.add.reduceat(weights, starts[:-1]) * _SCALE).repeat(starts[1:] - starts[:-1])
    out = np.empty((len(starts) - 1, WIDTH), np.float32)
    kernel("blend")(len(out), starts, synsets, shares.astype(np.float32), table, out)
    return out


def dots(table: Array, passage: Passage, queries: Array, rows: Array) -> Array:
    """Return the product of each ambiguous target i's synsets with `queries[rows[i]]`, or 0 if the row is -1."""
    out = np.zeros(len(passage.senses), np.float32)
    candidates = passage.starts, passage.ambiguous.view(np.uint8), passage.synsets
    kernel("dots")(len(rows), *candidates, table, table.shape[1], rows, queries, out)
    return out / _SCALE
