"""Columns of numbers and strings that are usable straight from a memory map."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from wsd.errors import InputError

Array = NDArray[Any]
Arrays = Mapping[str, Array]


def pack_strings(name: str, values: Sequence[str], *, indexed: bool = False) -> dict[str, Array]:
    """Return the arrays from which `Strings(arrays, name)` reads `values` back."""
    data = np.frombuffer("\0".join([*values, ""]).encode(), np.uint8)
    ends = np.flatnonzero(data == 0) + 1
    if len(ends) != len(values):
        bad = next(value for value in values if "\0" in value)
        raise InputError(f"{bad!r} contains a NUL character; remove it")
    arrays: dict[str, Array] = {name: data, f"{name}.starts": np.append(0, ends).astype(np.uint32)}
    if indexed:
        hashes = np.array([xxh3_64_intdigest(value.encode()) for value in values], np.uint64)
        order = np.argsort(hashes, kind="stable")
        arrays |= {f"{name}.hashes": hashes[order], f"{name}.order": order.astype(np.int32)}
    return arrays


class Strings:
    """A column of strings, decoded one at a time, so that opening it costs nothing."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._arrays, self._name = arrays, name
        self._data = arrays[name].data
        self._starts = arrays[f"{name}.starts"].data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._data[self._starts[row] : self._starts[row + 1] - 1], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return iter(str(self._data, "utf-8").split("\0")[:-1])

    @cached_property
    def _index(self) -> tuple[memoryview, memoryview]:
        return self._arrays[f"{self._name}.hashes"].data, self._arrays[f"{self._name}.order"].data

    def find(self, value: str) -> int:
        """Return the first row that holds `value`, or -1. The column must have been packed `indexed`."""
        hashes, order = self._index
        encoded = value.encode("utf-8", "surrogatepass")
        wanted = xxh3_64_intdigest(encoded)
        at = bisect_left(hashes, wanted)
        while at < len(hashes) and hashes[at] == wanted:
            row = order[at]
            if self._data[self._starts[row] : self._starts[row + 1] - 1] == encoded:
                return row
            at += 1
        return -1


def starts_of(sizes: Array) -> Array:
    """Return where each of the consecutive groups of the given sizes starts, and where the last ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def expand(firsts: Array, sizes: Array) -> Array:
    """Return `range(first, first + size)` for each pair, end to end."""
    starts = starts_of(sizes)
    return np.asarray(np.repeat(firsts - starts[:-1], sizes) + np.arange(starts[-1]))
