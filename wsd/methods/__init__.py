"""The methods. Each scores candidates; `wsd.decision` turns scores into answers."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar

from wsd.columns import Array
from wsd.errors import InputError, StoreError
from wsd.graph import Graph
from wsd.lexicon import Lexicon
from wsd.options import Options
from wsd.pagerank import Solver
from wsd.passage import Passage

DEFAULT = "pooled"
METHODS = {
    "pooled": "pooled:Pooled",
    "hybrid": "hybrid:Hybrid",
    "ppr": "ppr:Ppr",
    "ppr-w2w": "ppr:PprW2w",
    "static": "ppr:Static",
    "subgraph": "subgraph:Subgraph",
    "lsa-ppr": "lsa:LsaPpr",
    "lsa-ppr-w2w": "lsa:LsaPprW2w",
    "text-graph": "text_graph:TextGraph",
    "text-graph-lesk": "text_graph:TextGraphLesk",
    "lesk": "lesk:Lesk",
    "simplified-lesk": "lesk:SimplifiedLesk",
    "first-sense": "baselines:FirstSense",
    "random": "baselines:Random",
}
"""Each method's module and class in this package."""

WALK_OPTIONS = {"damping": 0.85, "iterations": None, "relations": None, "uninformed": False}


class Method:
    """Scores the candidates of passages, each passage on its own. Threads may share one."""

    defaults: ClassVar[Mapping[str, Any]] = {}
    """The options that the method uses."""

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        self.lexicon, self.options = lexicon, options

    @cached_property
    def graph(self) -> Graph:
        """The whole graph, of the chosen relations."""
        return Graph.of(self.lexicon, self.options.relations)

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.options.damping, self.options.iterations, threads=self.options.threads)

    def require(self, array: str) -> None:
        """Refuse a store that lacks a derived array."""
        if array not in self.lexicon.arrays:
            raise StoreError(f"this store lacks the array {array}, which the method needs; run `wsd build`")

    def score(self, passages: Sequence[Passage]) -> list[Array]:
        """Return a score of at least 0 for each candidate of each passage. Only ambiguous targets count."""
        raise NotImplementedError


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    module, attribute = METHODS[name].split(":")
    found: type[Method] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return found


def resolve_options(name: str, given: Mapping[str, Any]) -> Options:
    return Options.resolve(name, method_class(name).defaults, given)


def make_method(name: str, lexicon: Lexicon, given: Mapping[str, Any]) -> Method:
    return method_class(name)(lexicon, resolve_options(name, given))
