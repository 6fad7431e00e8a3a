"""The latent semantic space of a lexicon's glosses, in which words and synsets are vectors."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array
from threadpoolctl import threadpool_limits

from wsd.columns import Array, starts_of
from wsd.graph import Graph
from wsd.kernels import WIDTH
from wsd.lexicon import Lexicon
from wsd.passage import unit_senses
from wsd.progress import Report, silent
from wsd.relations import NOT_POINTERS

from .glosses import Glosses

# What speaks for a sense in a gloss, as a conditional logit on Princeton's gloss corpus weighs it.
_COSINE, _LOG_COUNT, _LOG_POINTERS, _ITSELF = 6.5, 0.68, 0.3, -2.1
_TRAINED_WORDS = 30_000  # the commonest; rarer words are folded in afterwards


@dataclass
class Space:
    glosses: Glosses
    idf: Array
    """For each word of `glosses.lexicon`."""
    words: Array
    """A row of U S for each word."""
    synsets: Array
    """A unit vector for each synset."""
    unnamed: Array
    """The same without its ambiguous lemmas, which would make every sense of a word fit any gloss that has it."""
    pointers: Array
    """How many synsets each is joined to by pointers. Definitions use the general senses, which have many."""

    def meanings(
        self, heads: Array, words: Array, *, informed: bool = True, own: Array | None = None
    ) -> tuple[Array, Array]:
        """Return the likeliest synset of each word in the gloss of its head, and how likely it is.

        Where `own` is true, a word that can mean the head itself does.
        """
        lexicon, vectors = self.glosses.lexicon, self.unnamed
        senses, sizes = unit_senses(lexicon, words)
        synsets, owners = lexicon.sense_synset[senses], np.repeat(np.arange(len(words)), sizes)
        scores = np.zeros(len(senses), np.float32)
        for at in range(0, len(senses), 256):
            part = slice(at, at + 256)
            scores[part] = np.einsum("ij,ij->i", vectors[heads[owners[part]]], vectors[synsets[part]])
        itself = synsets == heads[owners]
        scores = _COSINE * scores + _LOG_POINTERS * np.log1p(self.pointers)[synsets] + _ITSELF * itself
        if informed:
            scores += _LOG_COUNT * np.log(lexicon.sense_count[senses] + 1 + 1 / lexicon.sense_number[senses])
        if own is not None:
            scores[own[owners] & itself] += 50
        firsts = starts_of(sizes)[:-1]
        scores -= np.maximum.reduceat(scores, firsts)[owners]
        best = np.minimum.reduceat(np.where(scores == 0, synsets, len(vectors)), firsts)
        return best, 1 / np.add.reduceat(np.exp(scores), firsts)


def unit_rows(vectors: Array) -> Array:
    """Scale each row to length 1, in place. A row of zeros stays."""
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-12)[:, None]
    return vectors


def neighbour_means(graph: Graph) -> Any:
    """Return the matrix that averages over each node's neighbours."""
    return diags_array(1 / np.maximum(graph.degree, 1)) @ graph.matrix


def _unit_sparse(matrix: Any) -> Any:
    return diags_array(1 / np.maximum(np.sqrt((matrix * matrix).sum(axis=1)), 1e-12)) @ matrix


def _count(lexicon: Lexicon, synsets: Array, words: Array) -> Any:
    shape = len(lexicon.synset_id), len(lexicon.word_lemma)
    return csr_array((np.ones(len(words), np.float32), (synsets, words)), shape=shape)


def left_singular_vectors(terms_by_documents: Any, dimensions: int) -> Array:
    """Return U of the truncated SVD, padded with zeros to `dimensions` columns. The result is repeatable."""
    from gensim.models.lsimodel import stochastic_svd
    from scipy.sparse import csc_matrix

    terms = terms_by_documents.shape[0]
    basis = np.zeros((terms, dimensions), np.float32)
    if rank := min(dimensions, *terms_by_documents.shape):
        with threadpool_limits(1):  # the number of threads changes the rounding
            matrix = csc_matrix(terms_by_documents, dtype=np.float32)
            u, _ = stochastic_svd(
                matrix, rank, terms, extra_dims=40, power_iters=2, dtype=np.float32, random_seed=0
            )
        basis[:, : u.shape[1]] = u
    return basis


def train_space(lexicon: Lexicon, report: Report = silent) -> Space:
    """Run LSA on one document for each synset: its lemmas and gloss, and the mean of its neighbours'."""
    report("Analysing the glosses")
    glosses = Glosses(lexicon)
    counts = _count(lexicon, lexicon.sense_synset, lexicon.sense_word) + _count(lexicon, *glosses.definitions)
    counts = counts + _count(lexicon, *glosses.examples)
    report("Training word vectors (LSA)")
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log((counts.shape[0] + 1) / np.maximum(frequency, 1)).astype(np.float32)
    own = _unit_sparse(counts.log1p() @ diags_array(idf))
    pointers = [name for name in lexicon.link_types if name not in NOT_POINTERS]
    graph = Graph.of(lexicon, pointers or None)
    mean = neighbour_means(graph)
    documents = _unit_sparse(own + mean @ own).tocsr()

    trained = np.argsort(-frequency, kind="stable")[:_TRAINED_WORDS]
    common = documents[:, trained]
    right = common @ left_singular_vectors(common.T, WIDTH)  # V S
    right /= np.maximum(np.linalg.norm(right, axis=0), 1e-6)
    words = documents.T @ right

    directions = unit_rows(words.copy())

    def synset_vectors(weights: Any) -> Array:
        vectors = weights @ directions
        vectors = unit_rows(vectors - vectors.mean(axis=0))
        for _ in range(2):
            vectors = unit_rows(vectors + mean @ vectors)
        return np.asarray(vectors)

    shared = np.diff(lexicon.word_start)[lexicon.sense_word] > 1
    lemmas = _count(lexicon, lexicon.sense_synset[shared], lexicon.sense_word[shared]) > 0
    unnamed = synset_vectors(_unit_sparse(own - own * lemmas))
    return Space(glosses, idf, words, synset_vectors(own), unnamed, graph.degree)
