"""Mihalcea, Tarau and Figa 2004: their two tables beside ours."""

from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.claims import claims
from benchmarks.common import table
from wsd import Tagger
from wsd.evaluation import Result, evaluate, read_data_set
from wsd.store import Store

SEMCOR = {
    "br-a01": "law",
    "br-a12": "sports",
    "br-f33": "education",
    "br-a02": "debates",
    "br-c02": "entertainment",
}
PUBLISHED: dict[str, tuple[float, ...]] = {
    # the baseline, Lesk, PageRank and PageRank with Lesk: uninformed, then informed
    "br-a01": (37.12, 39.62, 46.42, 49.36, 69.09, 72.65, 73.21, 73.97),
    "br-a12": (29.95, 33.00, 40.59, 46.18, 57.30, 64.21, 68.31, 68.31),
    "br-f33": (37.63, 41.33, 46.88, 52.00, 64.03, 69.33, 71.65, 71.53),
    "br-a02": (40.17, 42.38, 47.80, 50.52, 66.33, 70.07, 71.14, 71.67),
    "br-c02": (39.27, 43.05, 43.89, 49.31, 59.72, 64.98, 66.02, 66.16),
    "SemCor": (36.82, 39.87, 45.11, 49.47, 63.24, 68.24, 70.06, 70.32),
    "d000": (28.97, 43.94, 43.94, 47.77, 51.70, 53.07, 58.17, 57.74),
    "d001": (45.47, 52.65, 54.46, 57.39, 60.80, 64.28, 67.85, 68.11),
    "d002": (39.24, 49.61, 54.28, 56.42, 55.97, 62.84, 63.81, 64.39),
    "Senseval-2": (37.89, 48.73, 50.89, 53.86, 56.15, 60.06, 63.27, 63.41),
}
GRAPHS: list[dict[str, Any]] = [
    *({"relations": name} for name in ("hypernymy", "basic", "coordinate", "xlink", "pointers")),
    {"relations": "pointers", "directed": True},
]


def tables(store: Store, senseval2: Path, nltk_data: Path) -> dict[str, str]:
    files = [next((nltk_data / "corpora/semcor").glob(f"brown[12]/tagfiles/{name}.xml")) for name in SEMCOR]
    sets = {
        "SemCor": read_data_set(files),
        "Senseval-2": read_data_set(senseval2 / "senseval2.data.xml", senseval2 / "senseval2.gold.key.txt"),
    }

    @cache
    def run(data: str, method: str, uninformed: bool, **options: Any) -> Result:
        return evaluate(Tagger(store, method, uninformed=uninformed or None, **options), sets[data])

    blocks, tested = {}, []
    for uninformed, kind, baseline in (True, "uninformed", "random"), (False, "informed", "first-sense"):
        methods, rows = [baseline, "lesk", "text-graph", "text-graph-lesk", "simplified-lesk"], []
        for data in sets:
            results = [run(data, method, uninformed) for method in methods]
            rows += _rows(data, results, slice(0, 4) if uninformed else slice(4, 8))
            base, lesk, graph, both, _ = results
            tested += [
                (f"{data}, {kind}: `text-graph` beats `{baseline}`", graph, base),
                (f"{data}, {kind}: `text-graph` beats `lesk`", graph, lesk),
                (f"{data}, {kind}: `text-graph-lesk` beats `text-graph`", both, graph),
            ]
        blocks[kind] = table(["Text", "Words", *(f"`{method}`" for method in methods)], rows)

    rows = []
    for options in GRAPHS:
        results = [run(data, m, True, **options) for data in sets for m in ("text-graph", "text-graph-lesk")]
        tied = f"{results[2].total.tied / results[2].total.instances:.0%}"
        name = options["relations"] + " --directed" * ("directed" in options)
        rows.append([f"`{name}`", *(result.f1 for result in results), tied])
    header = ["`--relations`", "SemCor", "with Lesk", "Senseval-2", "with Lesk", "No winner in Senseval-2"]
    return blocks | {"relations": table(header, rows), "mihalcea claims": claims(tested)}


def _rows(data: str, results: list[Result], columns: slice) -> list[list[object]]:
    """Return a row for each text, and one for their mean, which is how the paper averages."""
    texts = {
        name: [result.by("document")[name].f1 for result in results] for name in results[0].by("document")
    }
    sizes = {name: len(part.instances) for name, part in results[0].by("document").items()}
    means = [sum(column) / len(texts) for column in zip(*texts.values(), strict=True)]
    rows: list[list[object]] = []
    for name, found in (texts | {data: means}).items():
        published = [f" ({score:.1f})" for score in PUBLISHED[name][columns]]
        cells = [f"{score:.1f}{theirs}" for score, theirs in zip(found, [*published, ""], strict=True)]
        label = f"**{data}**, mean" if name == data else f"{name} {SEMCOR.get(name, '')}".strip()
        rows.append([label, sizes.get(name, sum(sizes.values())), *cells])
    return rows
