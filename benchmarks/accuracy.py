"""Report accuracy, calibration and the cost of approximation, and draw the plots of docs/accuracy.md.

    python -m benchmarks.accuracy UNIFIED_ALL [--syntagnet STORE] [--plots FOLDER]

STORE is made by `wsd build --store STORE --links SYNTAGNET`. benchmarks/fit.py prints the ablation.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure

import wsd
from benchmarks.common import table, time_call, use_cores
from wsd.columns import Array
from wsd.evaluation import DataSet, answers_of, evaluate, interval, read_data_set, score
from wsd.graph import Graph
from wsd.methods.pooled import Pooled
from wsd.pagerank import Solver
from wsd.passage import Passage
from wsd.pooling import Pool
from wsd.seeds import unit_seeds
from wsd.signals import Evidence, vote

_BINS = 10
_DEVELOPMENT = "semeval2007"


class ExactPool(Pool):
    """Votes from walks that are converged, and neither pruned nor rounded."""

    def walk_votes(self, graph: Graph, walks: Mapping[int, bytes], values: Array) -> Array:
        passage, solver = self.passage, Solver(Pooled.defaults["damping"], tolerance=1e-6)
        ranks = [
            walk.at(passage.synsets)
            for walk in solver.walk(graph, unit_seeds(passage.lexicon, graph, self.units))
        ]
        lifts = np.array(ranks) / np.maximum(graph.degree[passage.synsets], 1) * len(graph.sources)
        votes = vote(lifts)[np.searchsorted(self.units, passage.units)]
        words = range(len(passage))
        return np.concatenate(
            [votes[:, passage.candidates(slice(w, w + 1))].T @ self.voters(w) for w in words]
        )


class Exact(Pooled):
    def evidence(self, passage: Passage, walks: Mapping[int, bytes] | None = None) -> Evidence:
        evidence = super().evidence(passage, walks)
        evidence.pool = ExactPool(passage, evidence.pool.places, evidence.pool.weights)
        return evidence


class Run:
    """One tagger on the data set."""

    def __init__(self, name: str, tagger: wsd.Tagger, data: DataSet) -> None:
        self.name, self.tagger, self.data = name, tagger, data
        self.tagged = list(tagger.tag_many(data.documents))
        self.result = score(data, answers_of(self.tagged), tagger.lexicon)

    @cached_property
    def outcomes(self) -> Array:
        """Each target's confidence, whether it is right, and whether it is ambiguous."""
        words, gold = [word for tagged in self.tagged for word in tagged], self.data.gold
        return np.array([(w.confidence, w.sense.key in gold[w.id], len(w.candidates) > 1) for w in words])

    def bins(self, ambiguous: bool) -> Array:
        """The mean confidence, the accuracy and the share of the targets, in each tenth of confidence."""
        confidence, right, _ = self.outcomes[self.outcomes[:, 2] >= ambiguous].T
        bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
        return np.array(
            [(confidence[bins == b].mean(), right[bins == b].mean(), (bins == b).mean()) for b in set(bins)]
        )

    def calibration(self) -> list[object]:
        confidence, right, share = self.bins(True).T
        surest = self.outcomes[np.argsort(-self.outcomes[:, 0], kind="stable")[: len(self.outcomes) // 2]]
        return [self.name, f"{abs(confidence - right) @ share:.3f}", 100 * surest[:, 1].mean()]


def accuracy(runs: list[Run]) -> str:
    sets, whole, parts = sorted(runs[0].result.by("set")), [], []
    for run in runs:
        held = {id: keys for id, keys in run.data.gold.items() if not id.startswith(_DEVELOPMENT)}
        without = score(DataSet(run.data.documents, held), answers_of(run.tagged), run.tagger.lexicon)
        raw = evaluate(run.tagger, run.data, raw=True)
        whole.append(
            [
                run.name,
                f"**{run.result.f1:.1f}**",
                "{:.1f} to {:.1f}".format(*interval(run.result)),
                without.f1,
                raw.f1,
            ]
        )
        by = run.result.by("set") | run.result.by("pos")
        parts.append([run.name, *(by[part].f1 for part in [*sets, *"nvar"])])
    first = table(["", "ALL", "95% interval", f"Without {_DEVELOPMENT}", "From raw text"], whole)
    return f"{first}\n{table(['', *sets, 'Nouns', 'Verbs', 'Adjectives', 'Adverbs'], parts)}"


def plot_calibration(runs: list[Run], path: Path) -> None:
    figure = Figure(figsize=(9, 4), layout="constrained")
    for axes, title in zip(
        figure.subplots(1, 2, sharey=True), ("All targets", "Ambiguous targets"), strict=True
    ):
        axes.plot([0, 1], [0, 1], color="0.7", linestyle=":")
        for run in runs:
            bins = run.bins(title != "All targets")
            axes.plot(
                *bins[bins[:, 2] > 0.005, :2].T, marker="o", markersize=4, label=run.name.replace("`", "")
            )
        axes.set(title=title, xlabel="Confidence", ylabel="Share that is right")
        axes.label_outer()
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


def plot_speed(runs: list[Run], path: Path) -> None:
    use_cores(1)
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for run in runs:
        rate = len(run.outcomes) / time_call(lambda run=run: list(run.tagger.tag_many(run.data.documents)), 2)
        axes.plot(rate, run.result.f1, "o", color="C1" if "SyntagNet" in run.name else "C0")
        axes.annotate(run.name.replace("`", ""), (rate, run.result.f1), (6, 4), textcoords="offset points")
    axes.set(xscale="log", xlabel="Targets a second, warm, on one core", ylabel="F1 on ALL")
    axes.margins(0.18, 0.1)
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.argument("unified_all", type=click.Path(exists=True, path_type=Path))
@click.option("--syntagnet", type=click.Path(exists=True), help="A store with SyntagNet's links.")
@click.option("--plots", type=click.Path(exists=True, path_type=Path), help="Where to draw the plots.")
def main(unified_all: Path, syntagnet: str | None, plots: Path | None) -> None:
    data = read_data_set(unified_all / "ALL.data.xml", unified_all / "ALL.gold.key.txt")
    others = [
        Run(f"`{method}`", wsd.load(method=method), data) for method in ("first-sense", "ppr", "ppr-w2w")
    ]
    stores = {"": None} | ({" with SyntagNet": syntagnet} if syntagnet else {})
    ours = [
        Run(f"`{method}`{name}", wsd.load(store, method), data)
        for name, store in stores.items()
        for method in ("pooled", "hybrid")
    ]
    click.echo(accuracy(others + ours))
    click.echo(
        table(["", "Calibration error", "Right in the more confident half"], [r.calibration() for r in ours])
    )
    exact = wsd.load()
    exact.scorer = Exact(exact.lexicon, exact.scorer.options)
    click.echo(
        f"`pooled` scores {ours[0].result.f1:.2f}, and {evaluate(exact, data).f1:.2f} with exact walks."
    )
    if plots:
        plot_calibration(ours, plots / "calibration.png")
        plot_speed(others + ours, plots / "accuracy-speed.png")


if __name__ == "__main__":
    main()
