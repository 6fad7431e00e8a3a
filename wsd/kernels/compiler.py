"""Compiles every kernel into one object file."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any, TypeVar

import llvmlite.binding as llvm
import numba

from wsd.kernels import target_machine

Bytes = Annotated[Any, "uint8*"]
Int8s = Annotated[Any, "int8*"]
Int32s = Annotated[Any, "int32*"]
UInt32s = Annotated[Any, "uint32*"]
Int64s = Annotated[Any, "int64*"]
Floats = Annotated[Any, "float32*"]
Int = Annotated[int, "int64"]
Float = Annotated[float, "float32"]

F = TypeVar("F", bound=Callable[..., None])
_MODULES = ["wsd.kernels.walking", "wsd.kernels.pooling", "wsd.kernels.scanning", "wsd.kernels.vectors"]
_exported: list[Callable[..., None]] = []


def export(function: F) -> F:
    """Make a function, annotated with the types above, available through `kernel`."""
    _exported.append(function)
    return function


def compile_kernels() -> tuple[dict[str, tuple[str, list[str]]], bytes]:
    """Return each kernel's symbol and parameter types, and the object file that defines the symbols."""
    for name in _MODULES:
        import_module(name)
    machine, table, whole = target_machine(), {}, None
    for function in _exported:
        types = [p.annotation.__metadata__[0] for p in inspect.signature(function).parameters.values()]
        compiled = numba.cfunc(numba.void(*map(_numba_type, types)), error_model="numpy")(function)
        table[function.__name__] = (compiled.native_name, types)
        module = llvm.parse_assembly(compiled.inspect_llvm())
        if whole is None:
            whole = module
        else:
            whole.link_in(module)
    return table, machine.emit_object(_standalone(whole, {symbol for symbol, _ in table.values()}, machine))


def _numba_type(name: str) -> Any:
    element = getattr(numba, name.rstrip("*"))
    return numba.types.CPointer(element) if name.endswith("*") else element


def _standalone(module: Any, symbols: set[str], machine: Any) -> Any:
    """Drop all but the kernels, and with it every reference to numba's run-time library."""
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name not in symbols and not value.name.startswith("llvm."):
            value.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=1))
    builder.getModulePassManager().run(module, builder)
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if needed:
        raise RuntimeError(f"kernels must not raise or allocate, but they call {needed}")
    return module
