"""The inner loops: Python that numba compiles, once per machine.

Importing numba and loading its own cache takes longer than all the rest of tagging a sentence. So the
machine code is kept in the cache folder, and a later process links it with llvmlite alone. A kernel takes
pointers and numbers, allocates nothing, raises nothing and runs without the GIL.
"""

import ctypes
import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from xxhash import xxh3_64_hexdigest

from wsd.store import kept_file

LANES = 16
"""Seeds that are walked together: 16 float32 values fill one cache line."""

RANGES = 3
"""The distances over which evidence is pooled."""

WIDTH = 256
"""The dimensions of a synset's vector."""

_SCALARS: dict[str, Any] = {"int64": ctypes.c_int64, "float32": ctypes.c_float}
_lock = threading.Lock()


def kernel(name: str) -> Callable[..., None]:
    """Return the compiled function `name`, which takes contiguous arrays where the source has pointers."""
    with _lock:
        return _link()[name]


def target_machine() -> Any:
    """Return LLVM's description of this processor, or of the one that NUMBA_CPU_NAME names."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=3, jit=True)


def _processor() -> tuple[str, str]:
    import llvmlite.binding as llvm

    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _machine_code() -> bytes:
    """Return a line of JSON with each kernel's symbol and parameter types, then the object file."""
    import llvmlite

    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    key = xxh3_64_hexdigest(repr((sources, llvmlite.__version__, _processor())).encode())

    def make() -> bytes:
        from wsd.kernels.compiler import compile_kernels

        table, objects = compile_kernels()
        return orjson.dumps(table) + b"\n" + objects

    return kept_file(f"kernels-{key}.bin", make)


@cache
def _link() -> dict[str, Callable[..., None]]:
    import llvmlite.binding as llvm

    table, objects = _machine_code().split(b"\n", 1)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(objects))
    engine.finalize_object()
    return {name: _bind(engine, symbol, types) for name, (symbol, types) in orjson.loads(table).items()}


def _bind(engine: Any, symbol: str, types: list[str]) -> Callable[..., None]:
    prototype = ctypes.CFUNCTYPE(None, *(_SCALARS.get(name, ctypes.c_void_p) for name in types))
    function = prototype(engine.get_function_address(symbol))
    function.engine = engine  # type: ignore[attr-defined]  # the engine owns the code
    pointers = [(at, np.dtype(name[:-1])) for at, name in enumerate(types) if name not in _SCALARS]

    def call(*arguments: Any) -> None:
        values = list(arguments)
        for at, dtype in pointers:
            array = values[at]
            if array.dtype != dtype or not array.flags.c_contiguous:
                raise TypeError(f"argument {at} of {symbol} must be a contiguous array of {dtype}")
            values[at] = array.ctypes.data
        function(*values)

    return call
