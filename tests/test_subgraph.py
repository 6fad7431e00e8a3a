"""The subgraph of shortest paths, and the method that ranks on it."""

import itertools

import networkx as nx
import numpy as np
import pytest

import wsd
from wsd.graph import Graph
from wsd.subgraph import links_in, neighbourhood, shortest_paths


def oracle(graph, senses, depth):
    """Return the subgraph by networkx, from (node, word) pairs."""
    found = nx.empty_graph({node for node, _ in senses})
    for (a, one), (b, other) in itertools.combinations(senses, 2):
        if one != other and b in nx.single_source_shortest_path_length(graph, a, depth):
            for path in nx.all_shortest_paths(graph, a, b):
                nx.add_path(found, path)
    return found


@pytest.mark.parametrize("depth", range(1, 8))
@pytest.mark.parametrize(
    ("size", "links", "senses", "words"), [(30, 40, 6, 2), (60, 70, 9, 4), (400, 460, 90, 5), (9, 0, 3, 3)]
)
def test_all_shortest_paths_and_nothing_else(size, links, senses, words, depth):
    random = np.random.default_rng([size, depth])
    heads, tails = random.integers(size, size=(2, links))
    seeds, owners = random.integers(size, size=senses), random.integers(words, size=senses)
    whole = nx.empty_graph(size)
    whole.add_edges_from(zip(heads.tolist(), tails.tolist(), strict=True))
    expected = oracle(whole, list(zip(seeds.tolist(), owners.tolist(), strict=True)), depth)
    near = neighbourhood(links_in(Graph.from_links(size, heads, tails)), seeds, depth)
    found = zip(*shortest_paths(near, seeds, owners, depth), strict=True)
    assert set(map(frozenset, found)) == set(map(frozenset, expected.edges))


@pytest.fixture(scope="module")
def pointers(mini_store):
    """Tags with the miniature wordnet's pointers only, and returns the scores of the first word."""

    def scores(text, **options):
        word = wsd.load(mini_store, "subgraph", relations="pointers", **options).tag(text)[0]
        return {sense.name: score for sense, score in word.candidates}

    return scores


def test_a_subgraph_worked_out_by_hand(pointers):
    # Within two links, only the riverside is joined to "river". With restarts of c at each of three nodes,
    # the lone lender has c, and each end of the link has x = c + d x, so x = c / (1 - d).
    for damping in 0.85, 0.5:
        x = 1 / (1 - damping)
        found = pointers("The bank of a river", depth=2, damping=damping, uninformed=True)
        assert found == pytest.approx({"bank.n.01": x / (x + 1), "bank.n.02": 1 / (x + 1)}, abs=1e-4)
    # The counts, 6 and 4, multiply the ranks by 7 and 5.
    assert pointers("The bank of a river", depth=2, damping=0.5)["bank.n.01"] == pytest.approx(
        14 / 19, abs=1e-4
    )
    # One step from 1/3 each: 1/6 is followed, and 1/2 + 1/6 (the lone node's) restarts: 7/18 against 4/18.
    found = pointers("The bank of a river", depth=2, damping=0.5, iterations=1, uninformed=True)
    assert found["bank.n.01"] == pytest.approx(7 / 11)


def test_without_a_path_the_counts_decide(pointers):
    counts = pytest.approx({"bank.n.01": 7 / 12, "bank.n.02": 5 / 12})
    assert pointers("The bank", depth=10) == counts  # the paths between a word's own senses do not count
    assert pointers("The bank. A river.", depth=2) == counts
    joined = pointers("The bank of a river", depth=2)
    assert pointers("The bank. A river.", depth=2, scope="document") == joined != counts
    weightless = wsd.Token("river", "river", "n", target=False, weight=0)
    assert pointers([wsd.Token("bank", "bank", "n"), weightless], depth=2) == counts


def test_senses_in_like_places_tie(mini_store):
    tokens = [wsd.Token("bank", "bank", "n"), wsd.Token("entity", "entity", "n")]
    word = wsd.load(mini_store, "subgraph", relations="hypernymy", uninformed=True).tag(tokens)[0]
    assert word.tied and word.confidence == pytest.approx(0.5)


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_scores_are_networkx_pagerank_on_the_subgraph(mini_store, depth):
    tagger = wsd.load(mini_store, "subgraph", depth=depth, uninformed=True)
    lexicon, tagged = tagger.lexicon, tagger.tag("The bank lent money, and the bass swam in the muddy river.")
    whole = nx.Graph(zip(lexicon.link_head.tolist(), lexicon.link_tail.tolist(), strict=True))
    senses = [(sense.synset_row, word.lemma) for word in tagged for sense, _ in word.candidates]
    ranks = nx.pagerank(oracle(whole, senses, depth), tol=1e-12, max_iter=1000)
    for word in tagged:
        expected = np.array([ranks[sense.synset_row] for sense, _ in word.candidates])
        assert [score for _, score in word.candidates] == pytest.approx(expected / expected.sum(), abs=1e-3)
