"""The time that each reader and writer takes by itself, on small and large input (Reuters articles)."""

import argparse
import csv
import gzip
import tempfile
from collections import deque
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import wsd
from benchmarks.common import (
    count_tokens,
    duration,
    first_tokens,
    hardware,
    reuters,
    table,
    time_call,
    write_jsonl,
)
from wsd.formats import Writing, make_writer, read_documents
from wsd.formats.writers import WRITERS
from wsd.lexicon import Lexicon
from wsd.result import Tagged

WRITINGS = {name: Writing(name) for name in WRITERS} | {
    "jsonl, definitions and synonyms": Writing(definitions=True, synonyms=True),
    "jsonl, all senses": Writing(all_senses=True),
}


def _write(results: list[Tagged], writing: Writing) -> bytes:
    return b"".join(map(make_writer(results[0].lexicon, writing).render, results))


def _read(path: Path, lexicon: Lexicon) -> None:
    deque(read_documents(path, split="paragraph" if path.suffix == ".txt" else None, lexicon=lexicon), 0)


def _inputs(results: list[Tagged], folder: Path) -> list[Path]:
    """Write the same documents in each input format."""
    folder.mkdir()
    write_jsonl((tagged.document for tagged in results), folder / "jsonl.jsonl")
    (folder / "gzipped jsonl.jsonl.gz").write_bytes(gzip.compress((folder / "jsonl.jsonl").read_bytes()))
    (folder / "conllu.conllu").write_bytes(_write(results, Writing("conllu")))
    for name, delimiter in ("csv", ","), ("tsv", "\t"):
        with (folder / f"{name}.{name}").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(
                [("id", "text"), *((t.id, t.text) for t in results)]
            )
    contexts, xml = [], ["<corpus>"]
    for tagged in results:
        contexts += [tagged.id, " ".join(f"{word.lemma}#{word.pos}#w{word.token}#1" for word in tagged)]
        words = (t for t in tagged.tokens if t.text.isprintable())
        elements = (f'<wf lemma={quoteattr(t.lemma)} pos="{t.pos}">{escape(t.text)}</wf>' for t in words)
        xml += [f'<text id="{tagged.id}"><sentence>', *elements, "</sentence></text>"]
    texts = {
        "text.txt": [tagged.text for tagged in results],
        "ukb.ukb": contexts,
        "xml.xml": [*xml, "</corpus>"],
    }
    for name, lines in texts.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return sorted(folder.iterdir())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path, help="NLTK's data folder")
    parser.add_argument("--tokens", type=int, default=500_000, help="in the large input")
    arguments = parser.parse_args()
    tagger = wsd.load(method="first-sense")
    small = [tagger.tag(wsd.Document("The bank approved my loan after a long meeting.", "1"))]
    large = list(tagger.tag_many(first_tokens(reuters(arguments.nltk_data), arguments.tokens)))
    tokens = sum(count_tokens(tagged.text) for tagged in large)
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for size, results in enumerate([small, large]):
            for path in _inputs(results, Path(scratch, str(size))):
                seconds = time_call(partial(_read, path, tagger.lexicon))
                times.setdefault(f"read {path.name.split('.')[0]}", []).append(seconds)
            for name, writing in WRITINGS.items():
                times.setdefault(f"write {name}", []).append(time_call(partial(_write, results, writing)))
    rows = [(name, duration(a), duration(b), int(round(tokens / b, -3))) for name, (a, b) in times.items()]
    print(table(["Step", "One sentence", f"{tokens:,} tokens", "Tokens/s"], rows))
    print(f"{hardware()}.")


if __name__ == "__main__":
    main()
