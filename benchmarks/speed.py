"""Measure wsd beside UKB, or beside a plain scipy walk for each target where UKB is absent.

    python -m benchmarks.speed UNIFIED_ALL NLTK_DATA [--ukb FOLDER] [--only SECTION]...

UKB gets the store's own graph and the same words, in its own contexts of 20 words. It is timed on contexts
spread evenly over a text, and its start-up is taken out of its rate. Nothing else may run meanwhile.
"""

import gc
import os
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path

import click
import numpy as np

import wsd
from benchmarks import common
from benchmarks.common import WSD, duration, table, time_call, time_command
from benchmarks.ukb import FLAGS, Ukb
from wsd.document import Document
from wsd.formats import read_documents
from wsd.graph import Graph
from wsd.kernels import kernel
from wsd.methods import METHODS
from wsd.seeds import context_seed
from wsd.store import cache_folder

SENTENCES = [  # ten content words each
    "The old pilot landed the small plane near a river bank despite heavy fog.",
    "Angry farmers blocked the main road and demanded higher prices for fresh milk.",
    "A young doctor examined the broken arm, cleaned the deep cut and ordered tests.",
    "The band played loud music while tired guests ate cold fish at long tables.",
    "Strong winds tore the thin sail, and the crew rowed the damaged boat toward a safe harbour.",
]


class Bench:
    def __init__(self, every: Path, nltk_data: Path, binaries: Path | None, work: Path, sample: int) -> None:
        self.every, self.nltk_data, self.work, self.sample = every, nltk_data, work, sample
        self.tagger = wsd.load()
        self.ukb = Ukb(binaries, self.tagger.lexicon, work / "ukb") if binaries else None
        self.peer = "UKB" if binaries else "scipy"
        kernel("sweep")
        self._code = list(cache_folder().glob("kernels-*"))
        self._rates: dict[tuple[str, str], float] = {}

    def forget(self) -> None:
        """Begin a cache that has the machine code and no walk."""
        os.environ["WSD_CACHE"] = tempfile.mkdtemp(dir=self.work)
        for path in self._code:
            shutil.copy(path, os.environ["WSD_CACHE"])

    @cached_property
    def texts(self) -> dict[str, list[Document]]:
        raw = {
            "Brown": common.first_tokens(islice(common.brown(self.nltk_data), 0, None, 10), 100_000),
            "Reuters": common.first_tokens(common.reuters(self.nltk_data), 100_000),
            "Moby Dick": [common.novel(self.nltk_data)],
        }
        analysed = {name: [self.tagger.analyse(document) for document in each] for name, each in raw.items()}
        gc.freeze()
        return {"ALL": list(read_documents(self.every))} | analysed

    def targets(self, text: str) -> int:
        return sum(int(self.tagger.passage(document).targets.sum()) for document in self.texts[text])

    def rate(self, tagger: wsd.Tagger, text: str, repeat: int = 1) -> float:
        with one_core():
            return self.targets(text) / time_call(lambda: list(tagger.tag_many(self.texts[text])), repeat)

    @cached_property
    def ukb_start(self) -> common.Timing:
        assert self.ukb
        self.ukb.write_contexts([])
        return min(self.ukb.run("ppr") for _ in range(3))

    def peer_rate(self, text: str, method: str = "ppr-w2w") -> float:
        """Return the peer's targets a second. Targets with one sense cost it nothing, and count."""
        if (text, method) not in self._rates:
            passages = [self.tagger.passage(document) for document in self.texts[text]]
            ambiguous = sum(int(passage.ambiguous.sum()) for passage in passages)
            sample = self.sample * (1 if text == "ALL" else 0.3)
            if self.ukb:
                start = self.ukb_start.seconds
                step = 1 if method == "static" else max(round(ambiguous / sample), 1)
                timed = self.ukb.write_contexts(passages, step=step)
                each = max(self.ukb.run(method, cores=1).seconds - start, 1e-3) / timed
            else:
                each = scipy_walk(passages[0])
            self._rates[text, method] = self.targets(text) / (each * ambiguous)
        return self._rates[text, method]


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    common.use_cores(1)
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def scipy_walk(passage: "wsd.passage.Passage") -> float:
    """Return the seconds of a plain power iteration to an L1 change of 1e-4, from a 20-word context."""
    graph = Graph.of(passage.lexicon)
    follow = (graph.matrix / np.maximum(graph.degree, 1)).tocsr().astype(np.float64)
    seed = context_seed(passage.lexicon, graph, passage.units[:20], passage.weights[:20])
    restart = np.bincount(*seed, len(graph)) / seed.weights.sum()

    def walk() -> None:
        old, ranks = 0, restart
        while np.abs(ranks - old).sum() > 1e-4:
            old, ranks = ranks, 0.85 * (follow @ ranks) + 0.15 * restart

    return time_call(walk, 10)


def beside(rate: float, peer: float) -> str:
    return f"{rate:,.0f} (**{rate / peer:,.{int(rate < 10 * peer)}f}×**)"


def throughput(bench: Bench) -> str:
    """`pooled` on analysed text: targets a second on one core"""
    bench.forget()
    other = (d for at, d in enumerate(common.brown(bench.nltk_data)) if at % 10)
    for _ in wsd.load().tag_many(other):
        pass
    seasoned, rows = os.environ["WSD_CACHE"], []
    for text in bench.texts:
        peer = bench.peer_rate(text)
        os.environ["WSD_CACHE"] = str(shutil.copytree(seasoned, bench.work / f"seasoned {text}"))
        usual = bench.rate(wsd.load(), text)
        bench.forget()
        tagger = wsd.load()
        rates = bench.rate(tagger, text), usual, bench.rate(tagger, text, 5)
        rows.append([text, bench.targets(text), peer, *(beside(rate, peer) for rate in rates)])
    return table(["Text", "Targets", bench.peer, "Cold", "After a million other words", "Warm"], rows)


def commands(bench: Bench) -> str:
    """Whole commands"""
    rows = []

    def add(name: str, ours: list[common.Timing], peer: float | None = None) -> None:
        seconds = statistics.median(timing.seconds for timing in ours)
        against = [duration(peer), f"**{peer / seconds:,.1f}×**"] if peer else ["", ""]
        rows.append([name, duration(seconds), round(max(timing.peak_mb for timing in ours)), *against])

    def cold(*arguments: object) -> common.Timing:
        bench.forget()
        return time_command(WSD, "tag", *arguments)

    peer = bench.targets("ALL") / bench.peer_rate("ALL") + (bench.ukb_start.seconds if bench.ukb else 0)
    add("ALL, cold", [cold("-i", bench.every) for _ in range(3)], peer)
    add("ALL, warm", [time_command(WSD, "tag", "-i", bench.every) for _ in range(3)], peer)
    peers = []
    for sentence in SENTENCES if bench.ukb else []:
        bench.ukb.write_contexts([bench.tagger.passage(sentence)])
        peers.append(bench.ukb.run("ppr-w2w").seconds)
    add("One sentence of ten words, cold", [cold(s) for s in SENTENCES], statistics.median(peers or [0]))
    (bench.work / "novel.txt").write_text(common.novel(bench.nltk_data).text)
    add("Moby Dick as one raw document, cold", [cold("-i", bench.work / "novel.txt")])
    add("The same, warm", [time_command(WSD, "tag", "-i", bench.work / "novel.txt")])
    empty = {"WSD_STORE": bench.work / "first store", "WSD_CACHE": bench.work / "first cache"}
    add("First run: download, build, compile, tag", [time_command(WSD, "tag", SENTENCES[0], env=empty)])
    peak = f"\nUKB's peak is {bench.ukb_start.peak_mb:.0f} MB.\n" if bench.ukb else ""
    return table(["`wsd tag`", "Time", "Peak MB", bench.peer, "Ratio"], rows) + peak


def raw_text(bench: Bench) -> str:
    """Raw text, warm"""
    path, rows = bench.work / "reuters.jsonl", []
    tokens = common.write_jsonl(common.reuters(bench.nltk_data), path)
    bench.forget()
    time_command(WSD, "tag", "-i", path, "-o", bench.work / "out.jsonl")
    for jobs in 1, 2:
        timing = time_command(
            WSD, "tag", "-i", path, "-o", bench.work / "out.jsonl", "--jobs", jobs, cores=jobs
        )
        name = f"Reuters ({tokens:,} tokens) to JSON Lines, `--jobs {jobs}`, whole command"
        rows.append([name, f"{tokens / timing.seconds:,.0f} tokens/s, {timing.peak_mb:.0f} MB"])
    tagger = wsd.load()
    each = [time_call(lambda s=s: list(tagger.tag(s)), 200) for s in SENTENCES]
    rows.append(["One sentence of ten words through the API", duration(statistics.median(each))])
    novel = common.novel(bench.nltk_data).text
    for size in len(novel) // 10, len(novel):
        seconds = time_call(lambda size=size: tagger.tag(novel[:size]))
        rows.append([f"One document of {common.count_tokens(novel[:size]):,} tokens", duration(seconds)])
    return table(["Work", "Result"], rows)


def methods(bench: Bench) -> str:
    """Each method on ALL: targets a second on one core, from an empty cache"""
    rows = []
    for method in METHODS:
        bench.forget()
        tagger = wsd.load(method=method)
        if method == "hybrid":
            bench.texts["Senseval-2"] = bench.texts["ALL"][:3]
            tagger.tag("bank")  # converts the model
            for state in "cold", "warm":
                rows.append([f"`hybrid` on Senseval-2, {state}", round(bench.rate(tagger, "Senseval-2")), ""])
            del bench.texts["Senseval-2"]
            continue
        rate = bench.rate(tagger, "ALL")
        peer = bench.peer_rate("ALL", method) if method in (FLAGS if bench.ukb else ["ppr-w2w"]) else None
        rows.append([f"`{method}`", beside(rate, peer) if peer else round(rate), peer or ""])
    return table(["Method", "wsd", f"{bench.peer}'s counterpart"], rows)


def processors(bench: Bench) -> str:
    """ALL, cold, whole command, with the kernels compiled for other processors"""
    rows = []
    for name, cpu in ("This one", ""), ("AVX2", "x86-64-v3"), ("SSE2 only", "x86-64"):
        bench.forget()
        time_command(WSD, "tag", "bank", env={"NUMBA_CPU_NAME": cpu} if cpu else {})
        timing = time_command(WSD, "tag", "-i", bench.every, env={"NUMBA_CPU_NAME": cpu} if cpu else {})
        rows.append([name, duration(timing.seconds), timing.stdout])
    return table(["Processor", "Time", "Same output"], [[*row[:2], row[2] == rows[0][2]] for row in rows])


SECTIONS = {section.__name__: section for section in (throughput, commands, raw_text, methods, processors)}


@click.command(help=__doc__)
@click.argument("unified_all", type=click.Path(exists=True, path_type=Path))
@click.argument("nltk_data", type=click.Path(exists=True, path_type=Path))
@click.option("--ukb", type=click.Path(exists=True, path_type=Path), help="The folder of UKB's programs.")
@click.option(
    "--sample", default=600, show_default=True, help="Ambiguous targets of ALL on which UKB is timed."
)
@click.option("--only", multiple=True, type=click.Choice(list(SECTIONS)))
def main(unified_all: Path, nltk_data: Path, ukb: Path | None, sample: int, only: list[str]) -> None:
    click.echo(common.hardware())
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(unified_all / "ALL.data.xml", nltk_data, ukb, Path(work), sample)
        for name in only or SECTIONS:
            click.echo(f"\n### {SECTIONS[name].__doc__}\n\n{SECTIONS[name](bench)}")


if __name__ == "__main__":
    main()
