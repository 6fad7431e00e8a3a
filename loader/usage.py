"""The tables behind the signals of `pooled`: how each sense is used in the lexicon's own glosses."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsd.columns import Array
from wsd.kernels.classes import CLASSES, CUES
from wsd.lexicon import Lexicon, normal_lemma, split_list
from wsd.relations import HYPERNYMY, NOT_POINTERS, SYNTAGNET
from wsd.seeds import sense_weights
from wsd.signals import CUE_SCALE
from wsd.vectors import blend, rounded

from .space import Space, unit_rows

_PARTNER_WIDTH = 128
_LABELS = {"TOPIC_DOMAIN", "REGION_DOMAIN", "USAGE_DOMAIN"}


def word_weights(lexicon: Lexicon, space: Space) -> Array:
    """Return how much each word says as context: more if it is rare in the glosses, has few senses, is a noun."""
    uses = np.zeros(len(lexicon.word_lemma))
    if len(lexicon.word_lemma) == len(space.idf) and list(lexicon.word_lemma) == list(
        space.glosses.lexicon.word_lemma
    ):
        uses += np.bincount(space.glosses.occurrences.words, minlength=len(uses))
    rarity = np.log1p(80_000 / (uses + 10)) / 6
    kind = np.where(lexicon.word_pos == ord("n"), 1, 0.7)
    return np.asarray(rarity * kind * np.diff(lexicon.word_start) ** -0.15, np.float32)


def link_tables(lexicon: Lexicon) -> dict[str, Array]:
    """Return the tables that change with the lexicon's links."""
    tables = {"usage.traits": _sense_traits(lexicon)}
    for name, types in ("pairs", {SYNTAGNET}), ("pointers", set(lexicon.link_types) - NOT_POINTERS):
        links = _links(lexicon, types)
        links = (links + links.T).tocsr()
        tables |= {
            f"{name}.starts": links.indptr.astype(np.int32),
            f"{name}.synsets": links.indices.astype(np.int32),
        }
    return tables


def _sense_traits(lexicon: Lexicon) -> Array:
    """Return each sense's place among its synonyms, whether it is a name, and whether it has a domain label."""
    spellings, lemmas = [split_list(text) for text in lexicon.synset_lemmas], list(lexicon.word_lemma)
    traits = np.zeros((len(lexicon.sense_word), 3), np.uint8)
    for sense in np.flatnonzero(np.diff(lexicon.word_start)[lexicon.sense_word] > 1).tolist():
        lemma, written = lemmas[lexicon.sense_word[sense]], spellings[lexicon.sense_synset[sense]]
        if places := [at for at, spelling in enumerate(written) if normal_lemma(spelling) == lemma]:
            traits[sense, :2] = min(places[0], 255), all(written[at] != written[at].lower() for at in places)
    traits[:, 2] = (_links(lexicon, _LABELS).sum(axis=1) > 0)[lexicon.sense_synset]
    return traits


def synset_tables(space: Space) -> dict[str, Array]:
    """Return the vector, partner and cue tables, with a row for each synset of the space's lexicon."""
    lexicon, seen = space.glosses.lexicon, space.glosses.occurrences
    weights = word_weights(lexicon, space)
    counts = sense_weights(lexicon, np.arange(len(lexicon.sense_word)))
    vectors = space.synsets
    in_text = np.bincount(lexicon.sense_synset, (counts - 0.7) * weights[lexicon.sense_word], len(vectors))
    table = rounded(
        unit_rows(vectors - np.einsum("i,ij", in_text / in_text.sum(), vectors).astype(np.float32))
    )
    words = blend(table, lexicon.word_start.astype(np.int64), lexicon.sense_synset, counts)
    words = words[:, :_PARTNER_WIDTH].copy()

    synsets, belief = space.meanings(seen.heads, seen.words, own=seen.in_example)
    sure = seen.in_example & (synsets == seen.heads)  # an example of the synset itself
    up = _means(_links(lexicon, HYPERNYMY | {"SIMILAR_TO", "VERB_GROUP"}))
    down = _links(lexicon, HYPERNYMY).T.tocsr()
    tables = {"vector.synset": table}
    for name, partners in zip(("usage.right", "usage.left"), seen.partners.T, strict=True):
        trust = np.where(sure, 1, 0.3 * belief) * weights[partners] * (partners >= 0)
        met = _matrix(trust, synsets, np.maximum(partners, 0), (len(table), len(words)))
        tables[name] = rounded(_partner_vectors(met, words, up + _means(down)))
    trust = np.where(sure, 1, belief * np.where(seen.in_example, 0.3, 0.05))
    odds = [
        _cue_odds(lexicon, _matrix(trust, synsets, seen.cues[:, cue], (len(table), len(CLASSES))), up, down)
        for cue in range(len(CUES))
    ]
    return tables | {"usage.cues": np.hstack(odds)}


def _matrix(values: Array, rows: Array, columns: Array, shape: tuple[int, int]) -> Any:
    return csr_array((values.astype(np.float32), (rows, columns)), shape=shape)


def _links(lexicon: Lexicon, types: frozenset[str] | set[str]) -> Any:
    kept = np.isin(lexicon.link_type, [code for code, name in enumerate(lexicon.link_types) if name in types])
    size = len(lexicon.synset_id)
    return _matrix(np.ones(kept.sum()), lexicon.link_head[kept], lexicon.link_tail[kept], (size, size))


def _means(matrix: Any) -> Any:
    return diags_array(1 / np.maximum(matrix.sum(axis=1), 1)) @ matrix


def _partner_vectors(met: Any, words: Array, relatives: Any) -> Array:
    """Return the centred sum of each synset's partners, shared with its relatives, and shorter if they are few."""
    sums, counts = met @ words, met.sum(axis=1)[:, None]
    sums -= counts * (sums.sum(axis=0) / max(counts.sum(), 1))
    sums /= np.linalg.norm(sums, axis=1, keepdims=True) + 0.4
    sums += 0.7 * (relatives @ sums)
    return np.asarray(sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 0.5))


def _cue_odds(lexicon: Lexicon, seen: Any, up: Any, down: Any) -> Array:
    """Return log P(cue | synset) - log P(cue | part of speech), backed off to relatives, then to the lexname."""
    own = seen.toarray()
    own /= np.maximum(own.sum(axis=1, keepdims=True) / 10, 1) ** 0.7

    def within(groups: Array) -> Array:
        totals = (
            _matrix(np.ones(len(own)), groups, np.arange(len(own)), (int(groups.max()) + 1, len(own))) @ own
            + 0.5
        )
        return np.asarray((totals / totals.sum(axis=1, keepdims=True))[groups])

    def smoothed(counts: Array, prior: Array, strength: float) -> Array:
        return np.asarray((counts + strength * prior) / (counts.sum(axis=1, keepdims=True) + strength))

    below = down @ own
    relatives = up @ (own + 0.5 * below + 0.25 * (down @ below)) + below
    chance = smoothed(own, smoothed(relatives, within(lexicon.synset_lexname), 10), 4)
    return np.asarray(
        np.clip(np.rint(np.log(chance / within(lexicon.synset_pos)) * CUE_SCALE), -127, 127), np.int8
    )
