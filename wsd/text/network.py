"""The trained models: a small convolutional network for word classes, and weights for collocations.

`python -m benchmarks.text_train` makes model.npy, which is one NumPy record.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from wsd.columns import Array

MODEL_FILE = Path(__file__).with_name("model.npy")

FUNCTION, NOUN, VERB, ADJECTIVE, ADVERB, NAME = CLASSES = range(6)
POS = ("", "n", "v", "a", "r", "n")  # of each class

WIDTH = 32  # of a word's vector
WINDOWS = ((0, 1, 2, 3, 4), (0, 2, 3, 4, 6))  # the rows of the layer below that each layer sees
REACH = sum(window[-1] for window in WINDOWS) // 2
_PIECE = 40  # words at a time: BLAS would start threads for larger products, which costs more than it saves
_BARRED = -1e4
_ZERO = np.zeros((), np.float32)
# Log odds added to each class. SemCor leaves some content words without a sense, as it does function words,
# and Penn's tags call many of its adjectives and adverbs something else.
_LEANING = np.array([-2.2, 0, 0, 0.5, 0.5, 0], np.float32)


class Model:
    """Gives each word of a sentence its class, from the features of the words within `REACH` of it."""

    def __init__(self, record: Array) -> None:
        self._rows = {name: row for row, name in enumerate(_names(record["features"]))}
        self._vectors, self._scale = record["vectors"], np.float32(record["scale"])
        rows = np.arange(_PIECE + 2 * REACH)[:, None]
        self._layers = []
        for number, window in enumerate(WINDOWS):
            weights, bias = _layer(record, number)
            self._layers.append((rows + window, window[-1], weights, np.tile(bias, rows.shape)))
        self._last, self._last_bias = _layer(record, len(WINDOWS))
        self._last_bias += _LEANING
        self._edge = self.encode(["edge"], []) * REACH
        self.joins: dict[str, float] = dict(
            zip(_names(record["cues"]), record["joins"].tolist(), strict=True)
        )
        """The weight of each cue for joining a collocation."""

    def encode(self, features: Iterable[str], classes: Iterable[int]) -> bytes:
        """Return a word as `scores` takes it: its vector, then each class's bias, or a bar."""
        rows = [self._rows[feature] for feature in features if feature in self._rows]
        code = np.full(WIDTH + len(CLASSES), _BARRED, np.float32)
        code[:WIDTH] = self._vectors.take(rows, 0).sum(0) * self._scale
        for number in classes:
            code[WIDTH + number] = self._last_bias[number]
        return code.tobytes()

    def scores(self, codes: list[bytes]) -> Array:
        """Return the log odds of each class, for each word of a sentence."""
        table = np.frombuffer(b"".join([self._edge, *codes, self._edge]), np.float32)
        table = table.reshape(-1, WIDTH + len(CLASSES))
        if len(codes) <= _PIECE:
            return self._scores(table)
        return np.vstack(
            [self._scores(table[at : at + _PIECE + 2 * REACH]) for at in range(0, len(codes), _PIECE)]
        )

    def _scores(self, table: Array) -> Array:
        values = table[:, :WIDTH]
        for windows, lost, weights, bias in self._layers:
            size = len(values) - lost
            values = values.take(windows[:size], 0).reshape(size, -1).dot(weights)
            values += bias[:size]
            np.maximum(values, _ZERO, out=values)
        values = values.dot(self._last)
        values += table[REACH:-REACH, WIDTH:]
        return np.asarray(values)


def _names(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")


def _layer(record: Array, number: int) -> tuple[Array, Array]:
    return record[f"weights{number}"].astype(np.float32), record[f"bias{number}"].astype(np.float32)


@cache
def default_model() -> Model:
    return Model(np.load(MODEL_FILE, allow_pickle=False))
