"""Builds each kind of store whose sources are given, and scores it.

python -m benchmarks.lexicons --english ALL.data.xml ALL.gold.key.txt --default --xwn XWN INDEX ...
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import wsd
from benchmarks.common import WSD, duration, hardware, table, time_command
from wsd.evaluation import evaluate, read_data_set

ONE_PATH = {
    "gloss-corpus": ("WordNet 3.0 + gloss corpus", "--links"),
    "syntagnet": ("WordNet 3.0 + SyntagNet", "--links"),
    "wordnet31": ("WordNet 3.1", "--wordnet"),
    "oewn": ("Open English WordNet", "--wordnet"),
}


def costs(folder: Path, options: list[str]) -> list[str]:
    """Build a store unless it is there, and return the wall time, CPU time and peak memory."""
    if folder.exists():
        return ["", "", ""]
    timing = time_command(WSD, "build", "--store", folder, *options)
    return [duration(timing.seconds), duration(timing.cpu_seconds), f"{timing.peak_mb:,.0f} MB"]


def scores(folder: Path, data: list[str]) -> list[float]:
    data_set = read_data_set(data[0], data[1])
    return [evaluate(wsd.load(folder, method), data_set).f1 for method in ("first-sense", "pooled")]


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

    rows = []
    with TemporaryDirectory() as scratch:
        for name, title, options, data in stores:
            folder = (args.keep or Path(scratch)) / name
            rows.append(
                [title, *costs(folder, options), Path(data[0]).name.split(".")[0], *scores(folder, data)]
            )
    header = ["Store", "Build", "CPU", "Peak memory", "Data", "`first-sense` F1", "`pooled` F1"]
    print(f"{table(header, rows)}\n{hardware()}")


if __name__ == "__main__":
    main()
