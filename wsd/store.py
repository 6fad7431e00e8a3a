"""The local store: one memory-mapped file of named arrays. docs/store.md gives the format."""

import mmap
import os
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from xxhash import xxh3_64_intdigest, xxh3_128_digest

from wsd.atomic import replacing
from wsd.columns import Array, Arrays
from wsd.errors import StoreError
from wsd.lexicon import Info, Lexicon

FORMAT = 1
FILE_NAME = "lexicon.wsd"
_MAGIC = b"wsdstore"
_PREFIX = struct.Struct("<8sIIQ")  # magic, format, size of the header, checksum of the header
_ALIGN = 64

StorePath = str | os.PathLike[str] | None


def data_folder() -> Path:
    """Return the user's data folder for wsd."""
    from platformdirs import user_data_path

    return user_data_path("wsd", appauthor=False)


def cache_folder() -> Path:
    """Return the folder for what can be computed again: `WSD_CACHE`, else the user's cache folder."""
    if folder := os.environ.get("WSD_CACHE"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("wsd", appauthor=False)


def kept_file(name: str, make: Callable[[], bytes]) -> bytes:
    """Return what `make` returns, from a checksummed file of the cache folder if that is there and sound."""
    path = cache_folder() / name
    with suppress(OSError):
        kept = path.read_bytes()
        if xxh3_128_digest(data := kept[16:]) == kept[:16]:
            return data
    data = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(xxh3_128_digest(data) + data)
    return data


def store_folder(path: StorePath = None) -> Path:
    """Return `path`, else `WSD_STORE`, else the default store in the user's data folder."""
    path = path or os.environ.get("WSD_STORE")
    return Path(path).expanduser().absolute() if path else data_folder() / "store"


class Store(Mapping[str, Array]):
    """A lexicon and the arrays derived from it. Each array is checked when it is first used."""

    def __init__(self, path: StorePath = None) -> None:
        self.path = store_folder(path)
        try:
            with (self.path / FILE_NAME).open("rb") as file:
                self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (FileNotFoundError, NotADirectoryError):
            raise StoreError(f"no store in {self.path}; make one with {self._build_command}") from None
        except ValueError:
            raise self._damaged("it is empty") from None
        header, self._base = self._read_header()
        self._layout: dict[str, dict[str, Any]] = header["arrays"]
        self._checked: dict[str, Array] = {}
        self.digest: str = f"{xxh3_64_intdigest(orjson.dumps(self._layout)):016x}"
        """Changes with any array."""
        self.notes: dict[str, Any] = header["notes"]
        """How the derived arrays were made."""
        self.lexicon = Lexicon(self, Info(**header["info"]), header["digest"])

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def _build_command(self) -> str:
        return f"`wsd build --store {self.path}`"

    def _damaged(self, why: str) -> StoreError:
        return StoreError(f"the store in {self.path} is damaged ({why}); run {self._build_command}")

    def _read_header(self) -> tuple[dict[str, Any], int]:
        if len(self._map) < _PREFIX.size or self._map[: len(_MAGIC)] != _MAGIC:
            raise self._damaged(f"{FILE_NAME} is not a store file")
        _, version, size, checksum = _PREFIX.unpack_from(self._map)
        if version > FORMAT:
            raise StoreError(
                f"the store in {self.path} has format {version}, newer than this wsd reads ({FORMAT}); "
                "upgrade wsd, or build another store"
            )
        text = self._map[_PREFIX.size : _PREFIX.size + size]
        if xxh3_64_intdigest(text) != checksum:
            raise self._damaged("its header fails the checksum")
        header, base = orjson.loads(text), _aligned(_PREFIX.size + size)
        if len(self._map) != base + header["size"]:
            raise self._damaged("it has the wrong size")
        return header, base

    def __getitem__(self, name: str) -> Array:
        if (array := self._checked.get(name)) is None:
            entry = self._layout[name]
            size = int(np.prod(entry["shape"]))
            array = np.frombuffer(self._map, entry["dtype"], size, self._base + entry["offset"])
            if xxh3_64_intdigest(array.data) != entry["checksum"]:
                raise self._damaged(f"{name} fails its checksum")
            array = self._checked[name] = array.reshape(entry["shape"])
        return array

    def __contains__(self, name: object) -> bool:
        return name in self._layout

    def __iter__(self) -> Iterator[str]:
        return iter(self._layout)

    def __len__(self) -> int:
        return len(self._layout)


def find_store(path: Path, digest: str) -> Store:
    """Open the store that a pickle refers to: at the same path, else this process's default one.

    `digest` is the whole store's, or only its lexicon's.
    """
    problem = None
    for place in path, None:
        try:
            store = Store(place)
        except StoreError as error:
            problem = problem or str(error).split(";")[0]
            continue
        if digest in (store.digest, store.lexicon.digest):
            return store
        problem = problem or f"the store in {store.path} is another store than the one that was pickled"
    raise StoreError(f"{problem}; copy the original store there, or to WSD_STORE, on this machine")


@lru_cache(maxsize=4)
def find_lexicon(path: Path, digest: str) -> Lexicon:
    return find_store(path, digest).lexicon


def _aligned(size: int) -> int:
    return -(-size // _ALIGN) * _ALIGN


def save(folder: Path, lexicon: Lexicon, derived: Arrays, notes: Mapping[str, Any]) -> None:
    """Write a store. Until the new one is whole, readers see the old one."""
    arrays = {name: np.ascontiguousarray(a) for name, a in sorted({**lexicon.arrays, **derived}.items())}
    layout, size = {}, 0
    for name, array in arrays.items():
        checksum = xxh3_64_intdigest(array.reshape(-1).data)
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": size, "checksum": checksum}
        size += _aligned(array.nbytes)
    header = orjson.dumps(
        {
            "info": asdict(lexicon.info),
            "digest": lexicon.digest,
            "notes": notes,
            "size": size,
            "arrays": layout,
        }
    )
    head = _PREFIX.pack(_MAGIC, FORMAT, len(header), xxh3_64_intdigest(header)) + header
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / FILE_NAME) as file:
        for block in [memoryview(head), *(array.reshape(-1).data for array in arrays.values())]:
            file.write(block)
            file.write(bytes(_aligned(block.nbytes) - block.nbytes))
