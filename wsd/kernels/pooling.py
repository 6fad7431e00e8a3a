"""The kernels that pool the votes of a document's words, with weights that fall with distance."""

from wsd.kernels import RANGES
from wsd.kernels.compiler import Bytes, Floats, Int, Int32s, Int64s, export


@export
def meet(
    units: Int,
    packed: Bytes,
    packed_starts: Int64s,
    slot_starts: Int64s,
    slot_rows: Int32s,
    first_slot: Int32s,
    next_slot: Int32s,
    met_slots: Int32s,
    met_levels: Bytes,
    hit_starts: Int64s,
    hit_slots: Int32s,
    hit_levels: Bytes,
    room: Int,
) -> None:
    """List, for each unit, the slots that its packed walk reaches, except its own (from `slot_starts[unit]`).

    A slot lies on a row of the graph, or on -1 if nobody asks for it. `first_slot` (zeroed, one for each row) and
    `next_slot` become lists of each row's slots, counted from 1. The `met` arrays are scratch for one walk.
    If the hits pass `room`, the rest are only counted.
    """
    for slot in range(slot_starts[units]):
        if slot_rows[slot] >= 0:
            next_slot[slot] = first_slot[slot_rows[slot]]
            first_slot[slot_rows[slot]] = slot + 1
    hits = 0
    for unit in range(units):
        hit_starts[unit] = hits
        row, met, own, own_end = 0, 0, slot_starts[unit], slot_starts[unit + 1]
        for at in range(packed_starts[unit] // 2, packed_starts[unit + 1] // 2):  # no branch to mispredict
            row += packed[2 * at]
            found = first_slot[row]
            met_slots[met], met_levels[met] = found, packed[2 * at + 1]
            met += found > 0
        for at in range(met):
            slot = met_slots[at] - 1
            while slot >= 0:
                if hits < room:
                    hit_slots[hits], hit_levels[hits] = slot, met_levels[at]
                hits += (slot < own) | (slot >= own_end)
                slot = next_slot[slot] - 1
    hit_starts[units] = hits


@export
def pool(
    words: Int,
    places: Int64s,
    weights: Floats,
    units: Int64s,
    hit_starts: Int64s,
    hit_slots: Int32s,
    hit_levels: Bytes,
    values: Floats,
    query_starts: Int64s,
    query_slots: Int32s,
    decay: Floats,
    reach: Int,
    slots: Int,
    sums: Floats,
    last: Int64s,
    out: Floats,
) -> None:
    """Add to each query's row of `out` the decayed votes for its slot, by earlier words and then by later ones.

    Word i, at token `places[i]`, casts the votes of the hits of `units[i]`, and asks the queries from
    `query_starts[i]`. Row d of `decay` weighs a distance of d tokens, up to `reach`. `sums` and `last` are
    scratch for each slot's running totals and the place at which they were right.
    """
    for backwards in range(2):
        for slot in range(slots):
            last[slot] = 0
            for r in range(RANGES):
                sums[slot * RANGES + r] = 0
        for count in range(words):
            word = words - 1 - count if backwards else count
            place, unit, weight = places[word], units[word], weights[word]
            for query in range(query_starts[word], query_starts[word + 1]):
                slot = query_slots[query]
                gap = min(abs(place - last[slot]), reach)
                for r in range(RANGES):
                    out[query * RANGES + r] += sums[slot * RANGES + r] * decay[gap * RANGES + r]
            for hit in range(hit_starts[unit], hit_starts[unit + 1]):
                slot, vote = hit_slots[hit], values[hit_levels[hit]] * weight
                gap = min(abs(place - last[slot]), reach)
                last[slot] = place
                for r in range(RANGES):
                    sums[slot * RANGES + r] = sums[slot * RANGES + r] * decay[gap * RANGES + r] + vote


@export
def mention(
    words: Int,
    places: Int64s,
    units: Int64s,
    said_starts: Int64s,
    said: Int32s,
    sayers: Int64s,
    strengths: Floats,
    asked: Bytes,
    starts: Int64s,
    synsets: Int32s,
    list_starts: Int32s,
    lists: Int32s,
    decay: Floats,
    reach: Int,
    latest: Int32s,
    out: Floats,
) -> None:
    """Add to each asked candidate's row of `out` the nearest mention, on each side, of each item in its list.

    Word i mentions the items `said[said_starts[i]:said_starts[i + 1]]`, and `sayers` is the reverse of that.
    Its own unit's mentions do not count. `latest` (zeroed) is scratch for each item's last mention, from 1.
    """
    for backwards in range(2):
        for count in range(words):
            word = words - 1 - count if backwards else count
            for candidate in range(starts[word], starts[word + 1] if asked[word] else 0):
                for at in range(list_starts[synsets[candidate]], list_starts[synsets[candidate] + 1]):
                    found = latest[lists[at]] - 1
                    if found >= 0 and units[sayers[found]] != units[word]:
                        gap = min(abs(places[word] - places[sayers[found]]), reach)
                        for r in range(RANGES):
                            out[candidate * RANGES + r] += strengths[found] * decay[gap * RANGES + r]
            for at in range(said_starts[word], said_starts[word + 1]):
                latest[said[at]] = at + 1
        for at in range(said_starts[words]):
            latest[said[at]] = 0
