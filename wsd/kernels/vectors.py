"""The kernels on synset vectors, which are rows of int8 values."""

from wsd.kernels import LANES, RANGES, WIDTH
from wsd.kernels.compiler import Bytes, Floats, Int, Int8s, Int32s, Int64s, export
from wsd.kernels.lanes import load, splat, store, total

_PARTS = WIDTH // LANES


@export
def blend(words: Int, starts: Int64s, synsets: Int32s, shares: Floats, table: Int8s, out: Floats) -> None:
    """Set each word's row of `out` to the sum of its synsets' vectors, each times its share."""
    for word in range(words):
        for part in range(_PARTS):
            mixed = splat(0)
            for at in range(starts[word], starts[word + 1]):
                mixed = mixed + load(table, synsets[at] * _PARTS + part) * splat(shares[at])
            store(out, word * _PARTS + part, mixed)


@export
def surround(
    words: Int,
    places: Int64s,
    weights: Floats,
    own: Floats,
    decay: Floats,
    reach: Int,
    span: Int,
    vectors: Floats,
    running: Floats,
    out: Floats,
) -> None:
    """Set each word's row of `out` to the decayed sum of the other words' vectors, at the range `span`.

    `own` is the weight that the word's other occurrences would get, which is taken out. `running` is scratch.
    """
    for word in range(words):
        for part in range(_PARTS):
            at = word * _PARTS + part
            store(out, at, load(vectors, at) * splat(-own[word * RANGES + span]))
    for backwards in range(2):
        for part in range(_PARTS):
            store(running, part, splat(0))
        last = 0
        for count in range(words):
            word = words - 1 - count if backwards else count
            fade = splat(decay[min(abs(places[word] - last), reach) * RANGES + span])
            last = places[word]
            for part in range(_PARTS):
                at = word * _PARTS + part
                context = load(running, part) * fade
                store(out, at, load(out, at) + context)
                store(running, part, context + load(vectors, at) * splat(weights[word]))


@export
def dots(
    words: Int,
    starts: Int64s,
    asked: Bytes,
    synsets: Int32s,
    table: Int8s,
    width: Int,
    rows: Int64s,
    queries: Floats,
    out: Floats,
) -> None:
    """Set `out` to the product of each asked word's candidates with its row of `queries`, unless that is -1.

    A table that is narrower than WIDTH meets the first part of a query.
    """
    parts = width // LANES
    for word in range(words):
        if asked[word] and rows[word] >= 0:
            query = rows[word] * _PARTS
            for at in range(starts[word], starts[word + 1]):
                product, vector = splat(0), synsets[at] * parts
                for part in range(parts):
                    product = product + load(table, vector + part) * load(queries, query + part)
                out[at] = total(product)
