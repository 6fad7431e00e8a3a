"""A transformer that gives each word of a sentence a vector, run by onnxruntime."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_128_hexdigest

from wsd.columns import Array, starts_of
from wsd.errors import InputError, WsdError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WINDOW, _OVERLAP = 126, 32  # word pieces
_LONGEST_WORD = 2000  # characters


class Encoder:
    """`model` is a folder, or `owner/name[@revision]` on huggingface.co, with an ONNX file and tokenizer.json."""

    def __init__(self, model: str) -> None:
        if missing := [
            name for name in ("onnxruntime", "tokenizers", "huggingface_hub") if not find_spec(name)
        ]:
            raise WsdError(f'hybrid needs {missing[0]}; install wsd with its extra: pip install ".[hybrid]"')
        self._model = model
        self._network, self._vocabulary = locate(model)
        self._pieces = lru_cache(maxsize=1 << 16)(self._split)

    @cached_property
    def digest(self) -> list[str]:
        return [xxh3_128_hexdigest(path.read_bytes()) for path in (self._network, self._vocabulary)]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are spread over threads instead
        try:
            tokenizer = Tokenizer.from_file(str(self._vocabulary))
            session = onnxruntime.InferenceSession(self._network, options, ["CPUExecutionProvider"])
        except Exception as error:  # both libraries raise bare exceptions
            cause = str(error).partition("\n")[0]
            raise InputError(f"the model {self._model} does not load ({cause}); get a new copy") from error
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
        own, around, done = [], [], 0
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


def locate(model: str) -> tuple[Path, Path]:
    folder = Path(model).expanduser()
    if folder.is_dir():
        network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
        if network is None or not (folder / "tokenizer.json").is_file():
            raise InputError(f"{folder} is not a model's folder; it needs tokenizer.json and model.onnx")
        return network, folder / "tokenizer.json"
    name, _, revision = model.partition("@")
    if name.count("/") != 1 or name.startswith((".", "/", "~")) or folder.parent.is_dir():
        raise InputError(
            f"there is no folder {model}; give a model's folder, or owner/name on huggingface.co"
        )
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    try:
        for file in _NETWORKS:
            try:
                found = hf_hub_download(name, file, revision=revision or None)
            except RemoteEntryNotFoundError:
                continue
            return Path(found), Path(hf_hub_download(name, "tokenizer.json", revision=revision or None))
    except Exception as error:  # its HTTP client's errors pass through
        cause = str(error).partition("\n")[0][:200]
        raise WsdError(
            f"cannot fetch {name} from huggingface.co ({cause}); give a folder with --model"
        ) from error
    raise InputError(f"{name} has no ONNX file; choose a model that has")
