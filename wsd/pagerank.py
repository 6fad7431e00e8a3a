"""The PageRank solver.

For a seed distribution p and damping d, the ranks r satisfy

    r = d * M r + (1 - d + d * rank on dangling nodes) * p

where M spreads each node's rank evenly over its links. So a walker at a dangling or isolated node starts
again from the seed, and the ranks add up to 1 (Brin and Page 1998; Haveliwala 2002).
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple, TypeVar

import numpy as np

from wsd.columns import Array
from wsd.errors import WsdError
from wsd.graph import Graph
from wsd.kernels import LANES, kernel

T = TypeVar("T")
_MAX_SWEEPS, _EAGER_SWEEPS = 5000, 40
_THREADED_LINKS = 50_000  # on smaller graphs a thread costs more than it saves


class Seed(NamedTuple):
    """Where a walk restarts. Weights need not add up to 1, and a node may repeat. No weight, no rank."""

    nodes: Array
    weights: Array

    @classmethod
    def uniform(cls, size: int) -> "Seed":
        return cls(np.arange(size), np.ones(size))


class Block(NamedTuple):
    """Up to LANES finished walks: the ranks of walk l are `flow[row, l] * out-degree / mass[l]`."""

    graph: Graph
    flow: Array
    mass: Array
    used: int


class Ranks(NamedTuple):
    """One finished walk. `ranks.at(nodes)` reads a few nodes, `ranks.at()` all."""

    block: Block
    lane: int

    def at(self, nodes: Array | slice = slice(None)) -> Array:
        graph, flow, mass, _ = self.block
        rows = graph.place[nodes]
        ranks = np.maximum(flow[rows, self.lane], 0).astype(np.float64) * np.maximum(
            graph.out_degree[rows], 1
        )
        return np.asarray(ranks / mass[self.lane])


@dataclass(frozen=True)
class Solver:
    """Runs walks, LANES at a time on each thread. A walk's result depends on neither its batch nor `threads`.

    By default a walk runs over-relaxed Gauss-Seidel sweeps until one changes the ranks by less than
    `tolerance` in L1. With `iterations` it takes that many plain power steps from the uniform vector.
    """

    damping: float = 0.85
    iterations: int | None = None
    tolerance: float = 1e-4
    threads: int | None = None

    def walk(self, graph: Graph, seeds: Iterable[Seed]) -> Iterator[Ranks]:
        """Yield the ranks of each seed, lazily and in order."""
        for block in self.blocks(graph, seeds, lambda block: block):
            yield from (Ranks(block, lane) for lane in range(block.used))

    def ranks(self, graph: Graph, seed: Seed) -> Array:
        """Return every node's rank for one seed."""
        return next(self.walk(graph, [seed])).at()

    def blocks(self, graph: Graph, seeds: Iterable[Seed], finish: Callable[[Block], T]) -> Iterator[T]:
        """Yield `finish` of each block of walks, in order. It runs on the block's own thread."""
        source = iter(seeds)
        batches: Iterator[list[Seed]] = iter(lambda: list(islice(source, LANES)), [])
        first = list(islice(batches, 2))
        threads = self.threads or default_threads()

        def work(batch: list[Seed]) -> T:
            return finish(self._solve(graph, batch))

        if threads == 1 or len(first) < 2 or len(graph.sources) < _THREADED_LINKS:
            yield from map(work, chain(first, batches))
            return
        from concurrent.futures import Future, ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:
            running: deque[Future[T]] = deque()
            for batch in chain(first, batches):
                running.append(pool.submit(work, batch))
                if len(running) > threads + 1:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    def _solve(self, graph: Graph, batch: list[Seed]) -> Block:
        size, damping = len(graph), np.float32(self.damping)
        seeded, seeds = _seed_rows(graph, batch)
        live = seeds.any(axis=0)
        power = self.iterations is not None
        flow = _lanes(size)
        spare = _lanes(size) if power else flow
        if power or graph.directed or not len(graph.sources):
            start = 1 / (size * np.maximum(graph.out_degree, 1))
            relaxation, dangling = 1.0, int(np.count_nonzero(graph.out_degree == 0)) / max(size, 1)
            np.multiply(start[:, None], live, out=flow)
        else:  # from the stationary distribution, with the factor that suits a second eigenvalue near 0.9
            relaxation, dangling = 2 / (1 + np.sqrt(1 - (0.9 * self.damping) ** 2)), 0.0
            flow[:] = live / np.float32(len(graph.sources))
            flow[size - np.count_nonzero(graph.out_degree == 0) :] = 0
        sums = np.empty((3, LANES), np.float32)
        change, mass, stuck = sums
        mass[:], stuck[:] = 1, dangling
        relax = np.asarray(live * relaxation, np.float32)
        sweep = kernel("sweep")
        for done in range(self.iterations or _MAX_SWEEPS):
            # Restarting in proportion to the present mass removes the slowest error, that of the total. With
            # any constant restart, sweeps are sure to converge, and to the same ranks but for their total.
            if power or done < (1 if graph.directed else _EAGER_SWEEPS):
                restart = seeds * ((1 - damping) * mass + damping * stuck)
            arrays = graph.starts, graph.sources, graph.out_degree
            sweep(size, *arrays, damping, seeded, restart, relax, flow, spare, sums)
            flow, spare = spare, flow
            if not power:
                relax[change <= self.tolerance * mass] = 0
                if not relax.any():
                    break
        if relax.any() and not power:
            raise WsdError(f"PageRank did not converge in {_MAX_SWEEPS} sweeps; lower the damping")
        return Block(graph, flow, np.where(live, mass, 1), len(batch))


def default_threads() -> int:
    """Return the cores that this process may use, up to 8."""
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


def _lanes(rows: int) -> Array:
    """Return an empty (rows, LANES) array, each row on a cache line of its own."""
    raw = np.empty((rows + 1) * LANES, np.float32)
    skip = -raw.ctypes.data % 64 // 4
    return raw[skip : skip + rows * LANES].reshape(rows, LANES)


def _seed_rows(graph: Graph, batch: list[Seed]) -> tuple[Array, Array]:
    """Return the seeded rows, followed by the graph's size, and their normalised weights in each lane."""
    rows, slots = np.unique(graph.place[np.concatenate([seed.nodes for seed in batch])], return_inverse=True)
    lanes = np.repeat(np.arange(len(batch)), [len(seed.nodes) for seed in batch])
    weights = np.concatenate([seed.weights / (seed.weights.sum() or 1) for seed in batch])
    seeds = np.bincount(slots * LANES + lanes, weights, len(rows) * LANES)
    return np.append(rows, len(graph)).astype(np.int64), seeds.astype(np.float32).reshape(-1, LANES)
