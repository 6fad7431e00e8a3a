"""Builds each kind of store whose sources are given, and scores it.

python -m benchmarks.lexicons --english ALL.data.xml ALL.gold.key.txt --default --xwn XWN INDEX ...
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ONE_PATH = {
    "gloss-corpus": ("WordNet 3.0 + gloss corpus", "--links"),
    "syntagnet": ("WordNet 3.0 + SyntagNet", "--links"),
    "wordnet31": ("WordNet 3.1", "--wordnet"),
    "oewn": ("Open English WordNet", "--wordnet"),
}


def timed_build(folder: Path, options: list[str]) -> str:
    """Run `wsd build`, and return its wall time, CPU time and peak memory as table cells."""
    began = time.monotonic()
    process = subprocess.Popen([sys.executable, "-m", "wsd", "build", "--store", str(folder), *options])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"wsd build {' '.join(options)} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.monotonic() - began:.0f} s | {usage.ru_utime + usage.ru_stime:.0f} s | {megabytes:,.0f} MB"


def scores(folder: Path, data: list[str]) -> str:
    import wsd
    from wsd.evaluation import evaluate, read_data_set

    data_set = read_data_set(data[0], data[1])
    taggers = (wsd.load(folder, method, build=False) for method in ("first-sense", "pooled"))
    return " | ".join(f"{evaluate(tagger, data_set).f1:.1f}" for tagger in taggers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", nargs=2, metavar=("DATA", "KEY"), help="the set for English stores")
    parser.add_argument("--default", action="store_true", help="WordNet 3.0 alone")
    parser.add_argument("--xwn", nargs=2, metavar=("PATH", "INDEX"))
    for name in ONE_PATH:
        parser.add_argument(f"--{name}", metavar="PATH")
    parser.add_argument("--italian", nargs=3, metavar=("TAB", "DATA", "KEY"))
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the stores here; score those already there"
    )
    args = parser.parse_args()

    stores: list[tuple[str, str, list[str], list[str]]] = []
    stores += [("default", "WordNet 3.0", [], args.english)] if args.default else []
    if args.xwn:
        stores.append(
            ("xwn", "WordNet 3.0 + XWN", ["--links", args.xwn[0], "--links-index", args.xwn[1]], args.english)
        )
    for name, (title, option) in ONE_PATH.items():
        if path := getattr(args, name.replace("-", "_")):
            stores.append((name, title, [option, path], args.english))
    if stores and not args.english:
        parser.error("English stores need --english")
    if args.italian:
        stores.append(("italian", "Italian tab file", ["--wordnet", args.italian[0]], args.italian[1:]))

    with TemporaryDirectory() as scratch:
        root = args.keep or Path(scratch)
        # All builds come first: a child's peak memory starts at its parent's size.
        costs = [
            "- | - | -" if (root / name).exists() else timed_build(root / name, options)
            for name, _, options, _ in stores
        ]
        print("| Store | Build | CPU | Peak memory | Data | `first-sense` F1 | `pooled` F1 |")
        print("|---|--:|--:|--:|---|--:|--:|")
        for (name, title, _, data), cost in zip(stores, costs, strict=True):
            print(
                f"| {title} | {cost} | {Path(data[0]).name.split('.')[0]} | {scores(root / name, data)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
