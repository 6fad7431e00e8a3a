"""How often `ppr` and `ppr-w2w` choose the sense that UKB chooses, on one graph and the same contexts.

python -m benchmarks.ukb_agreement UKB_BINARIES ALL.data.xml
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import wsd
from benchmarks.common import table
from benchmarks.ukb import Ukb, read_answers
from wsd.document import Document
from wsd.formats import read_documents

UKB_DEFAULTS = {"damping": 0.85, "iterations": 30, "scope": "window"}


def openings(documents: list[Document], targets: int) -> Iterator[Document]:
    """Yield the first sentences of each document, with about so many targets in all."""
    for document in documents:
        tokens = document.tokens or []
        last = [token.sentence for token in tokens if token.target][: max(targets // len(documents), 1)][-1]
        yield replace(document, tokens=[token for token in tokens if token.sentence <= last])


def compare(results: Iterable[wsd.Tagged], theirs: dict[tuple[int, int], list[str]]) -> list[object]:
    """Count ambiguous targets, exact ties and agreements. A target that UKB leaves out is a disagreement."""
    targets = ties = same = 0
    for number, tagged in enumerate(results):
        for word in tagged:
            if len(word.candidates) > 1:
                best = theirs.get((number, word.token), [])
                targets += 1
                ties += len(best) > 1
                same += best == [word.sense.synset]
    return [targets, ties, same, f"{same / (targets - ties):.2%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="the folder with UKB's compile_kb and ukb_wsd")
    parser.add_argument("data", type=Path, help="a data set in the unified framework's XML")
    parser.add_argument("--targets", type=int, default=1500)
    parser.add_argument("--store")
    args = parser.parse_args()
    documents = list(openings(list(read_documents(args.data)), args.targets))
    store, rows = wsd.open_store(args.store), []
    with TemporaryDirectory() as folder:
        ukb = Ukb(args.binaries, store.lexicon, Path(folder))
        ukb.write_contexts(map(wsd.Tagger(store, "ppr").passage, documents))
        for method in "ppr", "ppr-w2w":
            theirs = read_answers(ukb.run(method).stdout)
            for label, options in ("`--iterations 30`", UKB_DEFAULTS), ("none (until converged)", {}):
                ours = wsd.Tagger(store, method, **options).tag_many(documents)
                rows.append([f"`{method}`", label, *compare(ours, theirs)])
    print(table(["Method", "Options", "Ambiguous targets", "Exact ties", "Same sense", "Agreement"], rows))


if __name__ == "__main__":
    main()
