"""The subgraph of a context: every shortest path, up to a depth, between senses of different words.

`neighbourhood` collects the links that such a path could use, from any source of links. `shortest_paths`
keeps those that one does use.
"""

from collections.abc import Callable

import numpy as np

from wsd.columns import Array, expand
from wsd.graph import Graph

Links = tuple[Array, Array]
"""The two ends of each undirected link."""
LinksOf = Callable[[Array, bool], Links]
"""Given nodes, returns their links, each with one of those nodes as its head. If the flag is set, only the
links among those nodes are needed, and each in one direction."""

_BLOCK = 64  # searches that run at once, a bit for each


def links_in(graph: Graph) -> LinksOf:
    """Return the links of an undirected graph that is at hand."""
    node_in_row = np.empty(len(graph), np.int64)
    node_in_row[graph.place] = np.arange(len(graph))

    def links_of(nodes: Array, among: bool) -> Links:
        rows = graph.place[nodes]
        firsts = graph.starts[rows].astype(np.int64)
        sizes = graph.starts[rows + 1] - firsts
        return nodes.repeat(sizes), node_in_row[graph.sources[expand(firsts, sizes)]]

    return links_of


def neighbourhood(links_of: LinksOf, seeds: Array, depth: int) -> Links:
    """Return all links on paths of at most `depth` links between seeds, and some others.

    No node of such a path is further than `depth // 2` links from a seed, so the search goes only so far.
    """
    heads, tails = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    frontier = seen = _distinct(seeds)
    for spare in range(depth, 0, -2):
        if not len(frontier):
            break
        head, tail = links_of(frontier, spare == 1)
        if spare <= 2:  # the last step: a new node is a dead end unless two links lead to it
            arrivals = np.bincount(tail, minlength=frontier[-1] + 1) * (spare - 1)
            arrivals[frontier] = 2
            kept = arrivals[tail] > 1
            head, tail = head[kept], tail[kept]
        heads.append(head)
        tails.append(tail)
        if spare > 2:
            frontier = np.setdiff1d(_distinct(tail), seen, assume_unique=True)
            seen = np.append(seen, frontier)
    return np.concatenate(heads), np.concatenate(tails)


def shortest_paths(links: Links, seeds: Array, words: Array, depth: int) -> Links:
    """Return the links of all shortest paths, of at most `depth` links, between seeds of different words.

    `seeds[i]` is a sense of `words[i]`; a node may be a sense of several words. A link may come twice.
    """
    if not len(links[0]):
        return links
    nodes, (seeds, head, tail) = renumber(seeds, *links)
    size = len(nodes)
    head, tail = np.divmod(_distinct(np.append(head * size + tail, tail * size + head)), size)
    firsts = np.flatnonzero(np.diff(head, prepend=-1))

    def gather(bits: Array) -> Array:
        """Return, for each node, the union of the bits on its links."""
        union = np.zeros(size, np.uint64)
        union[head[firsts]] = np.bitwise_or.reduceat(bits, firsts)
        return union

    sources, owners = _owners(seeds, words)
    used = np.zeros(len(head), bool)
    for at in range(0, len(sources), _BLOCK):
        block = slice(at, at + _BLOCK)
        bits = np.uint64(1) << np.arange(len(sources[block]), dtype=np.uint64)
        # Bit b of levels[k][n] says that node n is exactly k links from source b.
        levels = [np.zeros(size, np.uint64)]
        levels[0][sources[block]] = bits
        seen = levels[0].copy()
        for _ in range(depth):
            levels.append(gather(levels[-1][tail]) & ~seen)
            seen |= levels[-1]
        goals = np.zeros(size, np.uint64)
        goals[sources] = np.bitwise_or.reduce((owners[:, None] != owners[block]) * bits, axis=1)
        on_path = np.zeros(size, np.uint64)
        for k in range(depth, 0, -1):  # back from the goals, one level nearer to the source each time
            steps = (on_path | levels[k] & goals)[tail] & levels[k - 1][head]
            used |= steps != 0
            on_path = gather(steps)
    return nodes[head[used]], nodes[tail[used]]


def renumber(*columns: Array) -> tuple[Array, list[Array]]:
    """Return the distinct nodes in order, and the columns with each node's place among them."""
    nodes = _distinct(np.concatenate(columns))
    place = np.empty(nodes[-1] + 1, np.int64)
    place[nodes] = np.arange(len(nodes))
    return nodes, [place[column] for column in columns]


def _distinct(values: Array) -> Array:
    """`np.unique`, but by sorting: its hash table is many times slower here."""
    values = np.sort(values)
    return np.compress(np.diff(values, prepend=-1) != 0, values)


def _owners(seeds: Array, words: Array) -> tuple[Array, Array]:
    """Return the distinct seeds, and numbers that are equal just for seeds of one and the same word."""
    sources, firsts, slots = np.unique(seeds, return_index=True, return_inverse=True)
    words = np.unique(words, return_inverse=True)[1]
    owners = words[firsts]
    shared = slots[words != owners[slots]]
    owners[shared] = ~shared
    return sources, owners
