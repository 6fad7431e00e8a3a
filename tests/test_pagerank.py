import os
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

from wsd.graph import Graph
from wsd.pagerank import Seed, Solver


def random_matrix(size, links, directed, seed=0):
    """A graph whose last nodes are isolated and, if directed, whose first are dangling."""
    rng = np.random.default_rng(seed)
    heads, tails = rng.integers(5, size - 5, links), rng.integers(0, size - 5, links)
    matrix = sparse.csr_array((np.ones(links), (heads, tails)), shape=(size, size)).tolil()
    matrix.setdiag(0)
    return ((matrix if directed else matrix + matrix.T) > 0).astype(float).tocsr()


def random_seeds(size, count):
    rng = np.random.default_rng(1)
    return [Seed(rng.integers(0, size, 4), rng.random(4)) for _ in range(count)]


def transition(matrix):
    return (sparse.diags_array(1 / np.maximum(matrix.sum(axis=1), 1)) @ matrix).T


def direct(matrix, seed, damping):
    size = matrix.shape[0]
    ranks = spsolve((sparse.eye_array(size) - damping * transition(matrix)).tocsc(), np.bincount(*seed, size))
    return ranks / ranks.sum()


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("damping", [0.3, 0.85, 0.98])
@pytest.mark.parametrize("links", [150, 1500])
def test_agrees_with_a_direct_solve(directed, damping, links):
    matrix = random_matrix(200, links, directed)
    seeds = [*random_seeds(200, 20), Seed.uniform(200), Seed(np.array([199]), np.ones(1))]
    walks = Solver(damping, tolerance=1e-6).walk(Graph.from_csr(matrix, directed=directed), seeds)
    for seed, ranks in zip(seeds, walks, strict=True):
        assert np.abs(ranks.at() - direct(matrix, seed, damping)).sum() < 1e-4


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("iterations", [1, 2, 15])
def test_fixed_iterations_are_power_steps_from_the_uniform_vector(directed, iterations):
    matrix, (seed,) = random_matrix(60, 120, directed), random_seeds(60, 1)
    restart, ranks = np.bincount(*seed, 60) / seed.weights.sum(), np.full(60, 1 / 60)
    for _ in range(iterations):
        ranks = (
            0.85 * (transition(matrix) @ ranks)
            + (0.15 + 0.85 * ranks[matrix.sum(axis=1) == 0].sum()) * restart
        )
    got = Solver(iterations=iterations).ranks(Graph.from_csr(matrix, directed=directed), seed)
    assert got == pytest.approx(ranks, abs=1e-6)


@pytest.mark.parametrize("shape", ["pair", "star", "path", "cycle"])
@pytest.mark.parametrize("directed", [False, True])
def test_converges_on_periodic_graphs_at_the_highest_damping(shape, directed):
    size = 2 if shape == "pair" else 300
    tails = np.arange(1, size + (shape == "cycle")) % size
    heads = np.zeros_like(tails) if shape == "star" else np.arange(len(tails))
    graph, seed = Graph.from_links(size, heads, tails, directed=directed), Seed(np.array([0]), np.ones(1))
    assert (
        np.abs(Solver(0.99).ranks(graph, seed) - direct(graph.matrix.astype(float), seed, 0.99)).sum() < 0.01
    )


def test_a_graph_without_links_ranks_by_the_seed_and_no_seed_gives_no_rank():
    graph = Graph.from_links(3, np.array([1]), np.array([1]))
    assert Solver().ranks(graph, Seed(np.array([0, 2]), np.array([1.0, 3.0]))) == pytest.approx(
        [0.25, 0, 0.75]
    )
    assert Solver().ranks(graph, Seed(np.zeros(0, int), np.zeros(0))).tolist() == [0, 0, 0]
    assert list(Solver().walk(graph, [])) == []


def test_a_walk_depends_on_neither_its_batch_nor_the_threads():
    graph, seeds = Graph.from_csr(random_matrix(5000, 40_000, False)), random_seeds(5000, 70)
    together = [ranks.at() for ranks in Solver(threads=4).walk(graph, seeds)]
    for at in 0, 17, 69:
        assert np.array_equal(Solver(threads=1).ranks(graph, seeds[at]), together[at])


def test_the_matrix_comes_back_without_loops_or_repeats():
    graph = Graph.from_links(3, np.array([0, 0, 1, 2]), np.array([2, 2, 1, 1]), directed=True)
    assert graph.matrix.toarray().tolist() == [[0, 0, 1], [0, 0, 0], [0, 1, 0]]


WALK = """
import numpy as np
from wsd.graph import Graph
from wsd.pagerank import Seed, Solver
graph = Graph.from_links(500, *np.random.default_rng(0).integers(0, 500, (2, 3000)))
print(Solver().ranks(graph, Seed(np.arange(3), np.ones(3))).tobytes().hex())
"""


def test_a_plain_processor_and_damaged_machine_code_give_the_same_bits(tmp_path):
    def walk(**env):
        env = os.environ | {"WSD_CACHE": str(tmp_path)} | env
        return subprocess.run([sys.executable, "-c", WALK], env=env, capture_output=True, check=True).stdout

    native = walk()
    (code,) = tmp_path.glob("kernels-*")
    code.write_bytes(code.read_bytes()[:-100] + bytes(100))
    assert walk() == native == walk(NUMBA_CPU_NAME="generic")
