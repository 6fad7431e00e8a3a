"""The methods as the papers state them, on the miniature wordnet's source table, sharing no code with wsd.

A word is `lemma.pos`, a sense is the handle of its synset, and a result is each sense's share of the score.
"""

import math
import re
from collections import Counter

import numpy as np

from miniature import IDS, SYNSETS

HANDLES = list(IDS)
POINTERS = {(row[0], to, symbol) for row in SYNSETS for symbol, to, *_ in row[5]}
COUNTS = {}
for _handle, _, _, _lemmas, _, _ in SYNSETS:
    for _lemma, _count in (entry.split(":") for entry in _lemmas.split()):
        COUNTS.setdefault(f"{_lemma}.{IDS[_handle][-1]}", {})[_handle] = int(_count)


def prior(word, informed):
    return {sense: count + 1 if informed else 1 for sense, count in COUNTS[word].items()}


def shares(scores):
    scores = scores if sum(scores.values()) > 1e-12 else dict.fromkeys(scores, 1)
    return {sense: score / sum(scores.values()) for sense, score in scores.items()}


def links(symbols=None, directed=False):
    pairs = {(a, b) for a, b, symbol in POINTERS if symbols is None or symbol in symbols}
    return pairs if directed else pairs | {(b, a) for a, b in pairs}


def pagerank(nodes, edges, seed, damping=0.85, iterations=None):
    """Solve the linear system, or take power steps. A node without links out sends its rank to the seed."""
    p = np.array([seed.get(node, 0) for node in nodes]) / sum(seed.values())
    step = np.array([[(a, b) in edges for a in nodes] for b in nodes], float)
    out = step.sum(axis=0)
    step = np.where(out > 0, step / np.maximum(out, 1), p[:, None])
    ranks = np.full(len(nodes), 1 / len(nodes))
    for _ in range(iterations or 0):
        ranks = damping * step @ ranks + (1 - damping) * p
    if not iterations:
        ranks = np.linalg.solve(np.eye(len(nodes)) - damping * step, (1 - damping) * p)
    return dict(zip(nodes, ranks, strict=True))


def times(ranks, word, informed):
    return shares({sense: ranks[sense] * count for sense, count in prior(word, informed).items()})


def static(word, informed):
    return times(pagerank(HANDLES, links(), dict.fromkeys(HANDLES, 1)), word, informed)


def personalised(weights, informed, symbols=None, **walk):
    """Return the ranks of the walk from weighted words, each of which spreads over its linked senses."""
    edges, seed = links(symbols), Counter()
    for word, weight in weights.items():
        linked = {s: count for s, count in prior(word, informed).items() if any(s == a for a, _ in edges)}
        seed.update({sense: weight * share for sense, share in shares(linked).items()})
    return pagerank(HANDLES, edges, seed, **walk)


def ppr(word, context, informed, **walk):
    return times(personalised(Counter(context), informed, **walk), word, False)


def ppr_w2w(word, context, informed, **walk):
    return times(personalised(Counter(w for w in context if w != word), informed, **walk), word, informed)


def expansion(context, vectors, limit, threshold=0.0):
    """Return the cosines of the context's words and of equation 2's terms. `vectors` include the idf."""
    total = sum(vectors[word] for word in context)
    cosines = {w: v @ total / np.linalg.norm(v) / np.linalg.norm(total) for w, v in vectors.items()}
    terms = sorted(
        (w for w in vectors if w not in context and cosines[w] > threshold), key=lambda w: -cosines[w]
    )
    return {word: cosines[word] for word in context}, {term: cosines[term] for term in terms[:limit]}


def lsa_ppr(word, context, informed, vectors, limit, w2w):
    own, terms = expansion(context, vectors, limit)
    weights = {w: max(cosine, 0) for w, cosine in (own | terms).items() if not (w2w and w == word)}
    return times(personalised(weights, informed, damping=0.98, iterations=15), word, informed)


def text_graph(word, context, informed, symbols=None, coordinate=False, directed=False):
    nodes = sorted({sense for other in context for sense in COUNTS[other]})
    edges = links(symbols, directed)
    if coordinate:
        parents = links({"@"}, directed=True)
        edges |= {(a, b) for a, up in parents for b, other in parents if up == other and a != b}
    edges -= {(a, b) for other in context for a in COUNTS[other] for b in COUNTS[other]}
    return times(pagerank(nodes, edges, dict.fromkeys(nodes, 1), iterations=30), word, informed)


def _signature(lemmas, gloss):
    base = {"lent": "lend", "moves": "move", "flows": "flow"}
    words = {base.get(word, word) for word in re.findall("[a-z_]+", f"{lemmas} {gloss}")}
    return words & {word[:-2] for word in COUNTS}


SIGNATURES = {row[0]: _signature(row[3], row[4]) for row in SYNSETS}


def lesk(word, context, informed, simplified=False):
    def idf(term):
        return math.log((len(SIGNATURES) + 1) / sum(term in terms for terms in SIGNATURES.values()))

    overlaps = dict.fromkeys(COUNTS[word], 0)
    for other in (other for other in context if other != word):
        offered = {other[:-2]} if simplified else set().union(*(SIGNATURES[s] for s in COUNTS[other]))
        for sense in overlaps:
            overlaps[sense] += sum(map(idf, SIGNATURES[sense] & offered - {word[:-2]}))
    if not informed:
        return shares(overlaps)
    mean = sum(overlaps.values()) / len(overlaps) or 1
    return times({sense: 3 + overlap / mean for sense, overlap in overlaps.items()}, word, True)
