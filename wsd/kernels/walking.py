"""The kernels of PageRank."""

from numba.cpython.unsafe.numbers import trailing_zeros

from wsd.kernels import LANES
from wsd.kernels.compiler import Bytes, Float, Floats, Int, Int32s, Int64s, UInt32s, export
from wsd.kernels.lanes import above, absolute, load, splat, store


@export
def sweep(
    size: Int,
    starts: UInt32s,
    sources: UInt32s,
    out_degree: Floats,
    damping: Float,
    seeded: Int64s,
    seeds: Floats,
    relaxation: Floats,
    old: Floats,
    new: Floats,
    sums: Floats,
) -> None:
    """Update each node's flow (its rank over its out-degree) for LANES seeds.

    With `new` apart from `old` this is a power step; with the two the same it is a Gauss-Seidel sweep.
    Node `seeded[k]` receives row k of `seeds`; `seeded` ascends and ends with `size`. A lane moves by its
    `relaxation` times the step. The three rows of `sums` get the L1 change, the total rank and the rank
    on dangling nodes.
    """
    zero, follow, relax = splat(0), splat(damping), load(relaxation, 0)
    store(sums, 0, zero)
    store(sums, 1, zero)
    store(sums, 2, zero)
    k = 0
    for first in range(0, size, 256):  # summing in runs keeps float32 totals accurate
        change, mass = zero, zero
        for node in range(first, min(first + 256, size)):
            at, end = starts[node] + 0, starts[node + 1] + 0
            even, odd = zero, zero
            while at + 1 < end:
                even = even + load(old, sources[at])
                odd = odd + load(old, sources[at + 1])
                at += 2
            if at < end:
                even = even + load(old, sources[at])
            rank = (even + odd) * follow
            if seeded[k] == node:
                rank = rank + load(seeds, k)
                k += 1
            degree = max(out_degree[node], 1)
            before = load(old, node)
            step = (rank * splat(1 / degree) - before) * relax
            flow = before + step
            store(new, node, flow)
            change = change + absolute(step) * splat(degree)
            mass = mass + flow * splat(degree)
            if out_degree[node] == 0:
                store(sums, 2, load(sums, 2) + flow)
        store(sums, 0, load(sums, 0) + change)
        store(sums, 1, load(sums, 1) + mass)


@export
def pack(
    size: Int, flow: Floats, bits: Int32s, floors: Floats, floor_bits: Int32s, packed: Bytes, ends: Int64s
) -> None:
    """Write each lane's flows above its floor as (gap to the previous node, level) byte pairs.

    `bits` and `floor_bits` are `flow` and `floors` read as integers, whose difference is close to a
    logarithm: a level is a sixteenth of an octave, and level 1 begins at the floor. Level 0 only bridges
    a gap of 255. Lane l writes from `ends[l]` on and leaves its end there; `ends[LANES + l]` is its last node.
    """
    floor = load(floors, 0)
    for node in range(size):
        lanes = above(load(flow, node), floor)
        while lanes:
            lane = trailing_zeros(lanes)
            lanes &= lanes - 1
            at, gap = ends[lane], node - ends[LANES + lane]
            while gap > 255:
                packed[at], packed[at + 1] = 255, 0
                at, gap = at + 2, gap - 255
            packed[at] = gap
            packed[at + 1] = min(1 + ((bits[node * LANES + lane] - floor_bits[lane]) >> 19), 255)
            ends[lane], ends[LANES + lane] = at + 2, node
