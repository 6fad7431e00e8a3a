"""Finds an encoder's files, in a folder or on huggingface.co."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path

import orjson
from xxhash import xxh3_128

from wsd.errors import InputError, WsdError
from wsd.store import kept_file

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L12-v2@a50ef00143b4d5391434df20ae11632588ac25be"
_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_ONNX_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")


class Model:
    """`name` is a folder, or `owner/name[@revision]` on huggingface.co.

    It has tokenizer.json, and either a BERT's config.json and model.safetensors or an ONNX file.
    """

    def __init__(self, name: str) -> None:
        if missing := [package for package in _PACKAGES if not find_spec(package)]:
            raise WsdError(f'hybrid needs {missing[0]}; install wsd with its extra: pip install ".[hybrid]"')
        self.name, find = name, _finder(name)
        tokenizer, config = find("tokenizer.json"), find("config.json")
        weights = find("model.safetensors") if config and _is_bert(config) else None
        network = weights or next(filter(None, map(find, _ONNX_FILES)), None)
        if not tokenizer or not network:
            raise InputError(f"{name} needs tokenizer.json, and model.onnx or a BERT's model.safetensors")
        self.tokenizer, self._config = tokenizer, config if weights else None
        self.files = [tokenizer, network, *([self._config] if self._config else [])]

    @cached_property
    def digest(self) -> str:
        digest = xxh3_128()
        for path in self.files:
            with path.open("rb") as file:
                for block in iter(partial(file.read, 1 << 20), b""):
                    digest.update(block)
        return digest.hexdigest()

    def network(self) -> bytes | Path:
        """Return the ONNX network. A converted one is kept in the cache folder."""
        weights, config = self.files[1], self._config
        if config is None:
            return weights

        def convert() -> bytes:
            from wsd.bert import convert

            return convert(weights, config)

        return kept_file(f"encoder-1-{self.digest}.bin", convert)


def _is_bert(config: Path) -> bool:
    with suppress(ValueError, AttributeError):
        get = orjson.loads(config.read_bytes()).get
        kind = get("model_type"), get("hidden_act"), get("position_embedding_type", "absolute")
        return kind == ("bert", "gelu", "absolute")
    return False


def _finder(name: str) -> Callable[[str], Path | None]:
    folder = Path(name).expanduser()
    if folder.is_dir():
        return lambda file: folder / file if (folder / file).is_file() else None
    if name.count("/") != 1 or name.startswith((".", "/", "~")) or folder.parent.is_dir():
        raise InputError(f"there is no folder {name}; give a model's folder, or owner/name on huggingface.co")
    return partial(_download, name)


def _download(name: str, file: str) -> Path | None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    repository, _, revision = name.partition("@")
    try:
        return Path(hf_hub_download(repository, file, revision=revision or None))
    except RemoteEntryNotFoundError:
        return None
    except Exception as error:  # its HTTP client's errors pass through
        if getattr(getattr(error.__cause__, "response", None), "status_code", None) == 404:
            return None  # a mirror says no more than this
        cause = str(error).partition("\n")[0][:200]
        problem = f"cannot fetch {repository} from huggingface.co ({cause})"
        raise WsdError(f"{problem}; give a folder with --model") from error
