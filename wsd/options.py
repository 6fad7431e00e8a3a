"""The options that shape a method."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

from wsd.errors import InputError

SCOPES = ("sentence", "window", "document")


@dataclass(frozen=True)
class Options:
    """Every option of every method. A method names those that it uses, and refuses the others."""

    damping: float = 0.85
    """The chance of following a link rather than restarting."""
    iterations: int | None = None
    """A fixed number of power steps from the uniform vector, in place of running until converged."""
    scope: str = "window"
    """A word's context: its sentence, its sentence grown by whole sentences to 20 words, or its document."""
    relations: Collection[str] | None = None
    """Link types, or the groups `hypernymy`, `pointers` and `gloss`. All by default."""
    uninformed: bool = False
    """Read neither counts nor sense order."""
    depth: int = 3
    """The most links in a path of the sentence's subgraph."""
    seed: int = 0
    """For every random choice."""
    threads: int | None = None

    @classmethod
    def resolve(cls, method: str, defaults: Mapping[str, Any], given: Mapping[str, Any]) -> Self:
        """Return the method's `defaults` with what was `given` on top."""
        given = {name: value for name, value in given.items() if value is not None}
        if unused := sorted(set(given) - {*defaults, "threads"}):
            takes = ", ".join(defaults) or "no options"
            raise InputError(f"the method {method} does not use the option {unused[0]}; it takes {takes}")
        if isinstance(given.get("relations"), str):
            given["relations"] = given["relations"].split(",")
        return cls(**{**defaults, **given})

    def __post_init__(self) -> None:
        if not (isinstance(self.damping, Real) and 0 < self.damping <= 0.99):
            raise InputError(f"damping must be above 0 and at most 0.99, not {self.damping!r}")
        for name, most in ("iterations", 10_000), ("depth", 10), ("threads", 1024):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Integral) and 1 <= int(value) <= most):
                raise InputError(f"{name} must be a whole number from 1 to {most}, not {value!r}")
        if self.scope not in SCOPES:
            raise InputError(f"scope must be one of {', '.join(SCOPES)}, not {self.scope!r}")
