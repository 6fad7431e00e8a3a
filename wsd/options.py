"""The options that shape a method."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

from wsd.errors import InputError

SCOPES = ("sentence", "window", "document")
_WHOLE = {
    "iterations": (1, 10_000),
    "depth": (1, 10),
    "expansion": (0, 100_000),
    "seed": (0, 2**64 - 1),
    "threads": (1, 1024),
}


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
    expansion: int | None = None
    """The most terms that LSA adds to a context. The default depends on the scope."""
    threshold: float | str | Mapping[str, float] = 0.0
    """The cosine that an added term must exceed: one number, or one per part of speech (`n=0.5,v=0.7`)."""
    directed: bool = False
    """Follow the links of a text graph one way only."""
    closeness: float | None = None
    """Lesk decides among the senses whose rank is within this fraction of the best."""
    seed: int = 0
    """For the random choices of an uninformed method."""
    model: str | None = None
    """The encoder: a folder, or `owner/name[@revision]` on huggingface.co."""
    threads: int | None = None

    @classmethod
    def resolve(cls, method: str, defaults: Mapping[str, Any], given: Mapping[str, Any]) -> Self:
        """Return the method's `defaults` with what was `given` on top."""
        given = {name: value for name, value in given.items() if value is not None}
        takes = dict.fromkeys([*defaults, *(["seed"] if "uninformed" in defaults else [])])
        if unused := sorted(set(given) - {*takes, "threads"}):
            listed = ", ".join(takes) or "no options"
            raise InputError(f"the method {method} does not use the option {unused[0]}; it takes {listed}")
        if isinstance(given.get("relations"), str):
            given["relations"] = [name for name in given["relations"].split(",") if name.strip()]
        options = cls(**{**defaults, **given})
        if "seed" in given and not options.uninformed:
            raise InputError(f"the method {method} uses the option seed only with uninformed; add that")
        return options

    @property
    def thresholds(self) -> dict[str, float]:
        """The `threshold` of each part of speech. One that is not named has 0."""
        value: Any = self.threshold
        with suppress(TypeError, ValueError):
            if isinstance(value, str) and "=" in value:
                value = [part.split("=") for part in value.split(",")]
            pairs = dict.fromkeys("nvar", value) if isinstance(value, str | Real) else dict(value)
            found = dict.fromkeys("nvar", 0.0) | {str(pos).strip(): float(t) for pos, t in pairs.items()}
            if len(found) == 4 and all(0 <= cosine < 1 for cosine in found.values()):
                return found
        raise InputError(
            "threshold must be from 0 to below 1, as one number or by part of speech "
            f"(n=0.5,v=0.6,a=0.6,r=0.7), not {self.threshold!r}"
        )

    def __post_init__(self) -> None:
        if not (isinstance(self.damping, Real) and 0 < self.damping <= 0.99):
            raise InputError(f"damping must be above 0 and at most 0.99, not {self.damping!r}")
        if self.closeness is not None and not (isinstance(self.closeness, Real) and 0 <= self.closeness <= 1):
            raise InputError(f"closeness must be from 0 to 1, not {self.closeness!r}")
        for name, (least, most) in _WHOLE.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Integral) and least <= int(value) <= most):
                raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
        for name in "uninformed", "directed":
            if getattr(self, name) not in (True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}")
        if self.scope not in SCOPES:
            raise InputError(f"scope must be one of {', '.join(SCOPES)}, not {self.scope!r}")
        names = self.relations
        if names is not None and not (
            isinstance(names, Collection) and names and all(isinstance(name, str) for name in names)
        ):
            raise InputError(f"relations must name link types or groups, such as pointers, not {names!r}")
        _ = self.thresholds
