"""The command-line form of `wsd.options.Options`."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from wsd.options import SCOPES

_OPTIONS: dict[str, dict[str, Any]] = {
    "damping": {"type": float, "help": "The chance of following a link."},
    "iterations": {"type": int, "help": "Take this many power steps instead of converging."},
    "scope": {
        "type": click.Choice(SCOPES),
        "help": "A word's context. A window is whole sentences, 20 words.",
    },
    "relations": {
        "metavar": "A,B",
        "help": "Link types, or the groups hypernymy, pointers and gloss; "
        "for a text graph also basic, coordinate and xlink.",
    },
    "uninformed": {"is_flag": True, "help": "Read neither sense counts nor sense order."},
    "depth": {"type": int, "help": "The longest path in a subgraph."},
    "expansion": {"type": int, "help": "The most terms that LSA adds to a context."},
    "threshold": {"metavar": "COSINE", "help": "How near an added term must be: 0.5, or n=0.5,v=0.7."},
    "directed": {"is_flag": True, "help": "Follow a text graph's links one way only."},
    "closeness": {"type": float, "help": "Lesk decides among ranks within this fraction of the best."},
    "seed": {"type": int, "help": "The seed of an uninformed method's random choices."},
    "model": {"metavar": "DIR|NAME", "help": "The encoder of hybrid: a folder, or a name on huggingface.co."},
    "threads": {"type": int, "help": "Threads for walks. [default: the cores, up to 8]"},
}


def method_options(command: Callable[..., Any], names: Sequence[str] = tuple(_OPTIONS)) -> Callable[..., Any]:
    """Add the methods' options to a command, which receives those given as one argument, `options`."""

    @wraps(command)
    def gathered(*args: Any, **values: Any) -> Any:
        options = {name: value for name in names if (value := values.pop(name)) is not None}
        return command(*args, options=options, **values)

    decorated: Callable[..., Any] = gathered
    for name in reversed(names):
        decorated = click.option(f"--{name.replace('_', '-')}", default=None, **_OPTIONS[name])(decorated)
    return decorated


def walk_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Like `method_options`, but add only those that shape a walk on the whole graph."""
    return method_options(command, ("damping", "iterations", "relations", "uninformed", "threads"))


def expansion_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Like `method_options`, but add only those that shape an LSA expansion."""
    return method_options(command, ("scope", "expansion", "threshold"))
