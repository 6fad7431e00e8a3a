"""Regenerates the tables and the plot of docs/papers.md.

python -m benchmarks.papers --task7 FOLDER --senseval2 FOLDER --nltk-data FOLDER
python -m benchmarks.papers --task7 FOLDER --only timing
"""

import argparse
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import wsd
from benchmarks import de_cao, mihalcea
from benchmarks.timing_plot import draw_timing
from wsd.draft import Draft
from wsd.evaluation import read_data_set
from wsd.loader.derive import DERIVED, derive_links
from wsd.loader.finish import write_store
from wsd.store import Store

PAGE = Path(__file__).parent.parent / "docs" / "papers.md"
PARTS = {
    "de-cao": ["task7"],
    "corpora": ["task7", "nltk_data"],
    "mihalcea": ["senseval2", "nltk_data"],
    "timing": ["task7"],
}
"""The data that each part needs."""


def without_counts(store: Store, folder: Path) -> Store:
    """Return the store as `wsd build --uninformed` makes it."""
    draft = Draft.of(store.lexicon)
    draft.links = [link for link in draft.links if link.source != DERIVED]
    return write_store(draft, folder, space=derive_links(draft, informed=False))


def publish(blocks: dict[str, str]) -> None:
    """Print each block, and put it between its markers on the page."""
    page = PAGE.read_text("utf-8")
    for name, block in blocks.items():
        print(f"### {name}\n\n{block}", flush=True)
        match = re.search(f"<!-- {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if not match:
            raise SystemExit(f"{PAGE} has no place for {name}; add `<!-- {name} -->` and `<!-- end -->`")
        page = page[: match.start(1)] + block + page[match.end(1) :]
    PAGE.write_text(page, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--task7", type=Path, help="the folder of SemEval-2007 task 7, with its key")
    parser.add_argument("--senseval2", type=Path, help="the unified framework's senseval2 folder")
    parser.add_argument("--nltk-data", type=Path, help="NLTK's data, with semcor, brown and reuters unpacked")
    parser.add_argument("--only", choices=PARTS, action="append", help="redo one part; may be repeated")
    parser.add_argument("--store", help="the default store")
    args = parser.parse_args()
    parts = args.only or list(PARTS)
    if missing := [name for part in parts for name in PARTS[part] if getattr(args, name) is None]:
        parser.error(f"--{missing[0].replace('_', '-')} is needed")
    store = wsd.open_store(args.store)
    if args.task7:
        task7 = read_data_set(args.task7 / "eng-coarse-all-words.xml", args.task7 / "dataset21.test.key")
    with TemporaryDirectory() as folder:
        if "de-cao" in parts:
            publish(de_cao.tables(store, without_counts(store, Path(folder, "uninformed")), task7))
        if "corpora" in parts:
            publish(de_cao.corpora(store, task7, args.nltk_data, Path(folder)))
    if "mihalcea" in parts:
        publish(mihalcea.tables(store, args.senseval2, args.nltk_data))
    if "timing" in parts:
        publish(draw_timing(store, task7, PAGE.with_name("papers-timing.png")))


if __name__ == "__main__":
    main()
