"""Rate and memory of `wsd tag` on a large corpus: one process, several, and a Dask cluster on this machine.

The corpus is Brown and Reuters, repeated as often as needed. An untimed first pass caches their walks.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import orjson
import psutil

from benchmarks.common import WSD, brown, first_tokens, hardware, reuters, table, time_command, write_jsonl

PARTITIONS = 40


class Cluster(NamedTuple):
    address: str
    scheduler: "subprocess.Popen[bytes]"
    workers: "list[subprocess.Popen[bytes]]"


@contextmanager
def local_cluster(folder: Path, workers: int) -> Iterator[Cluster]:
    """Run a Dask scheduler and workers on loopback, each as a process of its own."""
    from distributed import Client

    with ExitStack() as stack:
        log, card = stack.enter_context((folder / "dask.log").open("w")), folder / "scheduler.json"

        def start(*arguments: str) -> "subprocess.Popen[bytes]":
            local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
            command = [sys.executable, "-m", "dask", *arguments, *local, "--scheduler-file", str(card)]
            environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
            process = stack.enter_context(subprocess.Popen(command, stderr=log, env=environment))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        started = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        with Client(scheduler_file=str(card), set_as_default=False, timeout=120) as client:  # type: ignore[no-untyped-call]
            client.wait_for_workers(workers, timeout=120)
        yield Cluster(orjson.loads(card.read_bytes())["address"], scheduler, started)


def _memory() -> float:
    """Return the megabytes of all processes below this one, with shared pages counted once where possible."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6


def _measure(*arguments: object, cores: int | None = None) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of `wsd tag`."""
    with ThreadPoolExecutor(1) as pool:
        timing, peak = pool.submit(time_command, WSD, "tag", *arguments, cores=cores), 0.0
        while not timing.done():
            peak = max(peak, _memory())
            wait([timing], timeout=0.5)
        return timing.result().seconds, peak


def _digest(paths: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            for block in iter(lambda: file.read(1 << 20), b""):
                digest.update(block)
    return digest.hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path, help="NLTK's data folder")
    parser.add_argument("--tokens", type=int, default=10_000_000)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    jobs, nltk_data = arguments.jobs, arguments.nltk_data
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        corpus, out = folder / "corpus", folder / "out.jsonl"
        corpus.mkdir()
        texts = list(
            first_tokens((d for read in (reuters, brown) for d in read(nltk_data)), arguments.tokens)
        )
        write_jsonl(texts, folder / "once.jsonl")
        time_command(WSD, "tag", "-i", folder / "once.jsonl", "-o", os.devnull, "--jobs", jobs)
        endless, parts = cycle(texts), [corpus / f"{part:03}.jsonl" for part in range(PARTITIONS)]
        sizes = [write_jsonl(first_tokens(endless, arguments.tokens // PARTITIONS), part) for part in parts]
        tokens, tenth = sum(sizes), PARTITIONS // 10

        runs = {
            "one process, a tenth of it": (
                sum(sizes[:tenth]),
                *_measure("-o", out, "-i", *parts[:tenth], cores=1),
            )
        }
        runs["one process"] = tokens, *_measure("-i", corpus, "-o", out, cores=1)
        digests = {_digest([out])}
        runs[f"`--jobs {jobs}`"] = tokens, *_measure("-i", corpus, "-o", out, "--jobs", jobs)
        digests.add(_digest([out]))
        out.unlink()
        with local_cluster(folder, jobs) as cluster:
            measured = _measure("-i", corpus, "-o", folder / "out", "--scheduler", cluster.address)
        runs[f"Dask, {jobs} workers"] = tokens, *measured
        digests.add(_digest(sorted((folder / "out").glob("[!.]*"))))
    if len(digests) > 1:
        raise SystemExit("the outputs differ")
    one = tokens / runs["one process"][1]
    rows = [(name, n, s, round(n / s), f"{n / s / one:.2f}", round(mb)) for name, (n, s, mb) in runs.items()]
    print(
        table(["Run", "Tokens", "Seconds", "Tokens/s", "Against one process", "Peak MB, all processes"], rows)
    )
    print(f"Raw text to JSON Lines, walks cached; the outputs are identical. {hardware()}.")


if __name__ == "__main__":
    main()
