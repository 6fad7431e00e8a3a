"""A transformer that gives each word of a sentence a vector, run by onnxruntime."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from wsd.columns import Array, starts_of
from wsd.errors import InputError
from wsd.models import Model

_WINDOW, _OVERLAP = 126, 32  # word pieces
_LONGEST_WORD = 2000  # characters


class Encoder:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._pieces = lru_cache(maxsize=1 << 16)(self._split)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are spread over threads instead
        try:
            tokenizer = Tokenizer.from_file(str(self.model.tokenizer))
            session = onnxruntime.InferenceSession(self.model.network(), options, ["CPUExecutionProvider"])
        except Exception as error:  # these libraries raise bare exceptions
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"the model {self.model.name} does not load ({cause}); get a new copy"
            ) from error
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile(), session

    def _split(self, text: str) -> list[int]:
        text = text.replace("_", " ").encode(errors="replace").decode()
        return list(
            self._loaded[0]
            .encode(text[:_LONGEST_WORD], add_special_tokens=False, encode_special_tokens=True)
            .ids
        )

    def _run(self, pieces: list[int]) -> Array:
        """Encode one text alone: a quantised network's rounding depends on all that is in its batch."""
        tokenizer, session = self._loaded
        opening, *closing = tokenizer.encode("").ids
        ids = np.array([[opening, *pieces, *closing]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(
            session.run(None, {each.name: feed[each.name] for each in session.get_inputs()})[0][0]
        )

    def encode(self, words: Sequence[str]) -> tuple[Array, Array]:
        """Return each word's vector, and that of the window around it, which is the whole of a short text."""
        split = [self._pieces(word) for word in words]
        pieces, bounds = (
            [piece for word in split for piece in word],
            starts_of(np.array([len(w) for w in split])),
        )
        own: list[Array] = []
        around, done = [], 0
        while done < len(pieces) or not own:
            first = max(min(done - _OVERLAP, len(pieces) - _WINDOW), 0)
            states = self._run(pieces[first : first + _WINDOW])
            end = len(pieces) if first + _WINDOW >= len(pieces) else first + _WINDOW - _OVERLAP
            own.append(states[1 + done - first : 1 + end - first])
            around.append(np.broadcast_to(states.mean(axis=0), own[-1].shape))
            done = end
        nothing = np.zeros((1, states.shape[1]), np.float32)
        sums = np.add.reduceat(np.concatenate([*own, nothing]), bounds)[:-1]
        return sums / np.maximum(np.diff(bounds), 1)[:, None], np.concatenate([*around, nothing])[bounds[:-1]]
