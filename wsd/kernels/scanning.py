"""The kernel that reads the grammar around each word."""

from numba import njit

from wsd.kernels.classes import CLASS, ED_FORM, NOMINAL, PASSIVE
from wsd.kernels.compiler import Bytes, Int, Int64s, export

_NOMINALS = len(NOMINAL)
_NOUN, _ADJECTIVE, _ADVERB, _NOT, _VERB = (CLASS[n] for n in ("noun", "adjective", "adverb", "not", "verb"))
_END, _AND, _BE, _WILL, _HAVE, _TO = (CLASS[n] for n in ("end", "and", "be", "will", "have", "to"))
_N, _V, _R = map(ord, "nvr")
_NEAR = 6  # tokens


def _class_at(tokens: Int, codes: Bytes, sentences: Int64s, at: Int, origin: Int) -> int:
    """Return a token's class. The "to" of an infinitive counts as a modal."""
    if at < 0 or at >= tokens or sentences[at] != sentences[origin]:
        return _END
    if codes[4 * at] == _TO and at > origin and at + 1 < tokens:
        following = codes[4 * at + 4]
        if following == _VERB or following == _BE or following == _HAVE:  # noqa: SIM109
            return _WILL
    return int(codes[4 * at])


class_at = njit(_class_at, error_model="numpy")


@export
def scan(
    tokens: Int, codes: Bytes, sentences: Int64s, words: Int, places: Int64s, cues: Bytes, partners: Int64s
) -> None:
    """Find the cues of the token at each of `places`, and its two partners (token places, or -1).

    A row of `codes` is a token's class, part of speech, form and case. The right partner is the head of the
    next noun phrase (an object, or the noun that an adjective modifies); the left one is the last content word.
    """
    for word in range(words):
        place = places[word]
        pos, form = codes[4 * place + 1], codes[4 * place + 2]

        at = place + 1
        following = class_at(tokens, codes, sentences, at, place)
        while pos == _V and (following == _ADVERB or following == _NOT) and at < place + _NEAR:  # noqa: SIM109
            at += 1
            following = class_at(tokens, codes, sentences, at, place)
        after, limit = following, at + _NEAR
        while after < _NOMINALS and at < limit:
            at += 1
            after = class_at(tokens, codes, sentences, at, place)

        at = place - 1
        previous = class_at(tokens, codes, sentences, at, place)
        while at > place - _NEAR and (
            (pos == _N and previous == _ADJECTIVE)
            or (pos == _V and (previous == _ADVERB or previous == _NOT))  # noqa: SIM109
        ):
            at -= 1
            previous = class_at(tokens, codes, sentences, at, place)

        cues[4 * word], cues[4 * word + 1] = following, previous
        cues[4 * word + 2] = after if following < _NOMINALS else _END
        cues[4 * word + 3] = PASSIVE if form == ED_FORM and previous == _BE else form

        right = left = -1
        for at in range(place + 1, place + 1 + _NEAR):
            found = class_at(tokens, codes, sentences, at, place)
            if _END <= found <= _WILL or (right >= 0 and found != _NOUN) or codes[4 * at + 1] == _V:
                break
            if codes[4 * at + 1] == _N:
                right = at
        for back in range(1, _NEAR):
            at = place - back
            found = class_at(tokens, codes, sentences, at, place)
            if _END <= found <= _AND:
                break
            if (
                codes[4 * at + 1]
                and codes[4 * at + 1] != _R
                and found != _BE
                and found != _HAVE
                and found != _WILL
            ):
                left = at
                break
        partners[2 * word], partners[2 * word + 1] = right, left
