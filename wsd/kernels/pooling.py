"""The kernels that pool the evidence of a document's words, with weights that fall with distance."""

from wsd.kernels import RANGES
from wsd.kernels.compiler import Bytes, Floats, Int, Int32s, Int64s, export


@export
def meet(
    units: Int,
    packed: Bytes,
    packed_starts: Int64s,
    unit_word: Int32s,
    first_slot: Int32s,
    next_slot: Int32s,
    slot_word: Int32s,
    rows: Int32s,
    levels: Bytes,
    hit_starts: Int64s,
    hit_slots: Int32s,
    hit_levels: Bytes,
    room: Int,
) -> None:
    """List, for each unit, the slots (a document's distinct senses) that its walk reaches, except its own.

    `first_slot` maps a row of the graph to a slot or -1, and `next_slot` to the next slot of the same row.
    `rows` and `levels` are scratch for one walk. If the hits pass `room`, the rest are only counted.
    """
    hits = 0
    for unit in range(units):
        hit_starts[unit] = hits
        row, met = 0, 0
        for at in range(packed_starts[unit] // 2, packed_starts[unit + 1] // 2):  # no branch to mispredict
            row += packed[2 * at]
            slot = first_slot[row]
            rows[met], levels[met] = slot, packed[2 * at + 1]
            met += slot >= 0
        for at in range(met):
            slot = rows[at]
            while slot >= 0:
                if hits < room:
                    hit_slots[hits], hit_levels[hits] = slot, levels[at]
                hits += slot_word[slot] != unit_word[unit]
                slot = next_slot[slot]
    hit_starts[units] = hits


@export
def pool(
    words: Int,
    step: Int,
    places: Int64s,
    weights: Floats,
    groups: Int64s,
    hit_starts: Int64s,
    hit_slots: Int32s,
    hit_levels: Bytes,
    values: Floats,
    query_starts: Int64s,
    query_slots: Int64s,
    decay: Floats,
    reach: Int,
    sums: Floats,
    last: Int32s,
    out: Floats,
) -> None:
    """Add to each query's row of `out` the decayed votes for its slot, by earlier words (later if `step` is -1).

    Word i, at token `places[i]`, casts the votes of the hits of `groups[i]`, and asks the queries from
    `query_starts[i]`. Row d of `decay` weighs a distance of d tokens, up to `reach`. `sums` (zeroed) and
    `last` hold each slot's running totals and the place at which they were right.
    """
    for count in range(words):
        word = count if step > 0 else words - 1 - count
        place, group, weight = places[word], groups[word], weights[word]
        for query in range(query_starts[word], query_starts[word + 1]):
            slot = query_slots[query]
            gap = min(abs(place - last[slot]), reach)
            for r in range(RANGES):
                out[query * RANGES + r] += sums[slot * RANGES + r] * decay[gap * RANGES + r]
        for hit in range(hit_starts[group], hit_starts[group + 1]):
            slot, vote = hit_slots[hit], values[hit_levels[hit]] * weight
            gap = min(abs(place - last[slot]), reach)
            last[slot] = place
            for r in range(RANGES):
                sums[slot * RANGES + r] = sums[slot * RANGES + r] * decay[gap * RANGES + r] + vote
