"""Several systems' results side by side, as data and as tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from wsd.evaluation.scoring import Grouping, Result
from wsd.evaluation.significance import RESAMPLES, interval, p_value

_POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
_TITLES = {"set": "data set", "pos": "part of speech", "document": "document"}
_MEASURES = ("precision", "recall", "f1")


def _figures(result: Result) -> dict[str, Any]:
    total = result.total
    return {name: round(getattr(total, name), 4) for name in (*_MEASURES, *total._fields)}


def compare(results: Mapping[str, Result], groupings: Sequence[Grouping] = ("set", "pos")) -> dict[str, Any]:
    """Return each system's figures, whole and by group, and a test of each pair."""
    systems = [
        {"name": name, **_figures(result), "interval": [round(bound, 4) for bound in interval(result)]}
        | {f"by_{by}": {k: _figures(part) for k, part in result.by(by).items() if k} for by in groupings}
        for name, result in results.items()
    ]
    pairs = [
        {"system": b, "against": a, "difference": round(two.f1 - one.f1, 4), "p": round(p_value(one, two), 4)}
        for (a, one), (b, two) in combinations(results.items(), 2)
    ]
    return {"systems": systems, "comparisons": pairs}


def _table(rows: list[list[str]], names: int = 1) -> str:
    """Lay rows out, with the first columns, which hold names, to the left and the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = [[f"{c:{'<' if at < names else '>'}{widths[at]}}" for at, c in enumerate(row)] for row in rows]
    return "\n".join("  ".join(row).rstrip() for row in aligned)


def _measures(figures: dict[str, Any]) -> list[str]:
    return [f"{figures[name]:.1f}" for name in _MEASURES]


def tables(comparison: dict[str, Any]) -> Iterator[str]:
    """Yield what `compare` returned as plain-text tables."""
    systems = comparison["systems"]
    rows = [["system", "precision", "recall", "F1", "95% interval", "answered", "tied"]]
    for s in systems:
        bounds = "{:.1f} to {:.1f}".format(*s["interval"])
        rows.append([s["name"], *_measures(s), bounds, f"{s['answered']:,}", f"{s['tied']:,}"])
    yield _table(rows)
    alone = len(systems) == 1
    for by, title in _TITLES.items():
        columns = ["precision", "recall", "F1"] if alone else [s["name"] for s in systems]
        rows = [[title if alone else f"F1 by {title}", "instances", *columns]]
        for group, first in systems[0].get(f"by_{by}", {}).items():
            cells = _measures(first) if alone else [f"{s[f'by_{by}'][group]['f1']:.1f}" for s in systems]
            name = _POS_NAMES.get(group, group) if by == "pos" else group
            rows.append([name, f"{first['instances']:,}", *cells])
        if len(rows) > 1:
            yield _table(rows)
    rows = [["system", "against", "difference in F1", "p"]]
    for pair in comparison["comparisons"]:
        p = "<0.001" if pair["p"] < 10 / RESAMPLES else f"{pair['p']:.3f}"
        rows.append([pair["system"], pair["against"], f"{pair['difference']:+.1f}", p])
    if not alone:
        yield _table(rows, names=2)
