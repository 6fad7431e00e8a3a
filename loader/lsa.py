"""The word vectors of the LSA methods (De Cao et al. 2010): from the glosses, or from the user's corpus."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
from scipy.sparse import csc_matrix, csr_array, diags_array
from scipy.sparse.linalg import norm
from threadpoolctl import threadpool_limits

from wsd.columns import Array, Arrays, starts_of
from wsd.errors import InputError
from wsd.lexicon import Lexicon
from wsd.progress import Report, silent
from wsd.store import Store
from wsd.text import Analyser

from .lesk import signatures
from .space import Space

DIMENSIONS = 100
VOCABULARY = 40_000
_SPARE_DIMENSIONS = 30  # carried from chunk to chunk, so that cutting each chunk short loses little
_CHUNK_SENTENCES = 50_000


def gloss_vectors(lexicon: Lexicon, space: Space) -> dict[str, Array]:
    """Return the store's LSA arrays, cut from the space of the glosses."""
    vectors, idf, trained = space.words[:, :DIMENSIONS], space.idf, space.glosses.lexicon
    if not all(
        np.array_equal(trained.arrays[name], lexicon.arrays[name]) for name in ("word.lemma", "word.pos")
    ):
        vectors, idf = _translated(lexicon, space)
    words = _commonest(-idf)
    return _arrays(words, vectors[words], idf[words])


def _translated(lexicon: Lexicon, space: Space) -> tuple[Array, Array]:
    """Give each word of another language the sum of the words that define its synsets."""
    trained = space.glosses.lexicon
    defining = signatures(space.glosses) @ (space.words[:, :DIMENSIONS] * space.idf[:, None])
    rows = np.array([trained.synset_id.find(id) for id in lexicon.synset_id])[lexicon.sense_synset]
    known = rows >= 0
    shape = len(lexicon.word_lemma), len(defining)
    senses = csr_array(
        (np.ones(known.sum(), np.float32), (lexicon.sense_word[known], rows[known])), shape=shape
    )
    return senses @ defining, np.log((len(defining) + 1) / np.diff(lexicon.word_start))


def _commonest(frequency: Array) -> Array:
    """Return the words of the vocabulary, in order. Equally common words are all in or all out."""
    if len(frequency) <= VOCABULARY:
        return np.arange(len(frequency))
    return np.flatnonzero(frequency > np.sort(frequency)[-VOCABULARY - 1])


def _arrays(words: Array, vectors: Array, idf: Array) -> dict[str, Array]:
    """Keep only the direction of each row of U S: with its length, a common word drowns the rest."""
    peaks = np.abs(vectors).max(axis=1, initial=0)
    kept = peaks > 1e-6 * peaks.max(initial=0)
    return {
        "lsa.word": words[kept].astype(np.int32),
        "lsa.direction": np.rint(vectors[kept] * (127 / peaks[kept, None])).astype(np.int8),
        "lsa.weight": idf[kept].astype(np.float32),
    }


def kept_vectors(lexicon: Lexicon, store: Store) -> dict[str, Array]:
    """Return another store's LSA arrays, for those of its words that the lexicon has."""
    old = store.lexicon
    words = np.array(
        [lexicon.word(old.word_lemma[w], chr(old.word_pos[w])) for w in store["lsa.word"].tolist()], np.int32
    )
    return {"lsa.word": words[words >= 0]} | {
        name: store[name][words >= 0] for name in ("lsa.direction", "lsa.weight")
    }


def corpus_vectors(
    lexicon: Lexicon, text_arrays: Arrays, texts: Iterable[str], report: Report = silent
) -> tuple[dict[str, Array], dict[str, int]]:
    """Train on a corpus's sentences, and return the store's LSA arrays and the corpus's size.

    The corpus is read once. Its words wait in a temporary file, and memory holds one chunk of them.
    """
    if lexicon.info.language != "en":
        raise InputError(f"wsd analyses only English, and {lexicon.info.name} is not; leave --lsa-corpus out")
    report("Analysing the LSA corpus")
    frequency, sizes = np.zeros(len(lexicon.word_lemma), np.int64), []
    with TemporaryFile() as spool:
        sentences = _sentences(lexicon, Analyser(lexicon, text_arrays), texts)
        while chunk := list(islice(sentences, _CHUNK_SENTENCES)):
            rows = np.concatenate(chunk)
            starts = starts_of(np.array([len(sentence) for sentence in chunk]))
            np.save(spool, rows)
            np.save(spool, starts)
            frequency += np.bincount(_counts(rows, starts, len(frequency)).indices, minlength=len(frequency))
            sizes.append(len(chunk))
        words = _commonest(frequency)
        words = words[frequency[words] > 1]
        if len(words) < 2:
            raise InputError("the LSA corpus has too few sentences with English words; give more text")
        report(f"Training word vectors (LSA) on {sum(sizes):,} sentences")
        idf = np.log((sum(sizes) + 1) / frequency[words]).astype(np.float32)
        chunks = (counts[:, words] for counts in _spooled(spool, len(sizes), len(frequency)))
        arrays = _arrays(words, _train(chunks, idf), idf)
    return arrays, {"sentences": sum(sizes), "words": len(arrays["lsa.word"])}


def _sentences(lexicon: Lexicon, analyser: Analyser, texts: Iterable[str]) -> Iterator[Array]:
    """Yield the words of each sentence in which two words meet."""
    find = lru_cache(1 << 17)(lexicon.word)
    for text in texts:
        for _, tokens in groupby(analyser.analyse(text), lambda token: token.sentence):
            words = [word for t in tokens if t.lemma and t.pos and (word := find(t.lemma, t.pos)) >= 0]
            if len(words) > 1:
                yield np.array(words, np.int32)


def _counts(words: Array, starts: Array, size: int) -> Any:
    counts = csr_array((np.ones(len(words), np.float32), words.copy(), starts), shape=(len(starts) - 1, size))
    counts.sum_duplicates()
    return counts


def _spooled(spool: IO[bytes], chunks: int, size: int) -> Iterator[Any]:
    spool.seek(0)
    return (_counts(np.load(spool), np.load(spool), size) for _ in range(chunks))


def _train(chunks: Iterable[Any], idf: Array) -> Array:
    """Return U S of the words by the sentences, each a unit tf-idf vector. The result is repeatable."""
    from gensim.models.lsimodel import Projection

    rank = min(DIMENSIONS + _SPARE_DIMENSIONS, len(idf))
    whole = Projection(len(idf), rank)
    with threadpool_limits(1):  # the number of threads changes the rounding
        for counts in chunks:
            if counts.nnz:
                rows = counts.log1p() @ diags_array(idf)
                rows = diags_array(1 / np.maximum(norm(rows, axis=1), 1e-12)) @ rows
                matrix = csc_matrix(rows.T, dtype=np.float32)
                whole.merge(
                    Projection(len(idf), rank, matrix, extra_dims=40, dtype=np.float32, random_seed=0)
                )
    return np.asarray(whole.u * whole.s)[:, :DIMENSIONS]
