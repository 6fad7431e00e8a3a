"""De Cao et al.'s figure 1: the time that each method takes for a sentence."""

from pathlib import Path
from time import process_time
from timeit import Timer

from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

from benchmarks.common import hardware
from benchmarks.de_cao import GLOSSED, PLAIN
from wsd import Tagger
from wsd.evaluation import DataSet
from wsd.store import Store

ITERATIONS = (5, 15, 30)
LINES = {
    # method, scope: colour and line
    ("lsa-ppr-w2w", "sentence"): ("#d55e00", "--"),
    ("ppr-w2w", "sentence"): ("#0072b2", "--"),
    ("lsa-ppr", "sentence"): ("#d55e00", "-"),
    ("ppr", "sentence"): ("#0072b2", "-"),
    ("lsa-ppr", "document"): ("#d55e00", ":"),
}


def _seconds(store: Store, data: DataSet, method: str, **options: object) -> float:
    tagger = Tagger(store, method, uninformed=True, threads=1, **options)
    tagger.tag("The bank approved my loan.")  # builds the graph
    with threadpool_limits(1):
        timer = Timer(lambda: list(tagger.tag_many(data.documents)), timer=process_time)
        return min(timer.repeat(1 if "w2w" in method else 2, number=1))


def draw_timing(store: Store, data: DataSet, path: Path) -> dict[str, str]:
    """Draw the plot into `path`, and return its caption."""
    sentences = sum(len({token.sentence for token in d.tokens or []}) for d in data.documents)
    figure = Figure(figsize=(8, 3.8), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    ratios = []
    for panel, relations, title in zip(
        panels, (PLAIN, GLOSSED), ("Hypernymy", "With gloss links"), strict=True
    ):
        times = {}
        for (method, scope), (colour, line) in LINES.items():
            runs = (
                _seconds(store, data, method, relations=relations, scope=scope, iterations=n)
                for n in ITERATIONS
            )
            times[method, scope] = [1000 * seconds / sentences for seconds in runs]
            label = method if scope == "sentence" else f"{method}, by document"
            panel.plot(
                ITERATIONS, times[method, scope], line, color=colour, marker="o", markersize=4, label=label
            )
        w2w = times["ppr-w2w", "sentence"][1]
        ratios.append(f"{w2w / times['lsa-ppr', 'sentence'][1]:.1f} times")
        ratios.append(f"{w2w / times['lsa-ppr', 'document'][1]:.0f} times")
        panel.set(title=title, xlabel="Iterations", xticks=ITERATIONS, yscale="log")
        panel.yaxis.set_major_formatter("{x:g}")
        panel.grid(axis="y", which="both", color="0.92")
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("CPU milliseconds a sentence")
    figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False, handlelength=3
    )
    figure.savefig(path, dpi=110)
    return {
        "timing": f"Task 7's {sentences} sentences on one core of: {hardware()}.\n"
        f"At 15 iterations, `lsa-ppr` is {ratios[0]} as fast as `ppr-w2w` on hypernymy and {ratios[2]} with\n"
        f"gloss links. By document, it is {ratios[1]} and {ratios[3]} as fast.\n"
    }
