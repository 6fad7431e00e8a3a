"""Times explain, related, similarity and the spaCy component: `python -m benchmarks.explain NLTK_DATA`.

Every figure is with the walks already kept. It also rates similarity on the two sets that gensim carries.
"""

import argparse
import math
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

import wsd
from benchmarks.common import (
    WSD,
    brown,
    count_tokens,
    duration,
    first_tokens,
    hardware,
    novel,
    reuters,
    table,
    time_call,
    time_command,
)

SENTENCE = "He sat on the bank of the river and watched the water break over the rocks."
RATED = {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}


def rated_file(name: str) -> Path:
    spec = find_spec("gensim")
    assert spec and spec.origin
    return Path(spec.origin).parent / "test/test_data" / RATED[name]


def rated_pairs(name: str) -> dict[tuple[str, str], float]:
    rows = [line.split("\t") for line in rated_file(name).read_text("utf-8").splitlines() if line[0] != "#"]
    return {(a, b): float(rating) for a, b, rating in rows}


def jobs(
    tagger: wsd.Tagger, nltk_data: Path, page: Path
) -> Iterator[tuple[str, list[object], Callable[[], object]]]:
    """Yield a job's name, its command line (if it fits on one) and the same job as a call."""
    first, second = (document.text for document in first_tokens(brown(nltk_data), 3000))
    essay, book = f"explain, {count_tokens(first):,} tokens", novel(nltk_data).text
    yield (
        "explain, a sentence, 10 senses",
        ["explain", SENTENCE, "bank"],
        lambda: tagger.explain(SENTENCE, "bank"),
    )
    yield (
        "explain, a sentence, 59 senses",
        ["explain", SENTENCE, "break"],
        lambda: tagger.explain(SENTENCE, "break"),
    )
    command: list[object] = ["explain", SENTENCE, "bank", "--html", page]
    yield "explain, a sentence, as a page", command, lambda: tagger.explain(SENTENCE, "bank").to_html()
    yield essay, ["explain", first, "charge"], lambda: tagger.explain(first, "charge")
    yield f"explain, {count_tokens(book):,} tokens", [], lambda: tagger.explain(book, "line", nth=50)
    yield "related, a word", ["related", "bank"], lambda: tagger.related("bank")
    yield f"related, {count_tokens(first):,} tokens", ["related", first], lambda: tagger.related(first)
    yield "similarity, two words", ["similarity", "car", "truck"], lambda: tagger.similarity("car", "truck")
    yield (
        "similarity, two such texts",
        ["similarity", first, second],
        lambda: tagger.similarity(first, second),
    )
    pairs = rated_pairs("SimLex-999")
    command = ["similarity", "-i", rated_file("SimLex-999")]
    yield "similarity, 999 pairs", command, lambda: list(tagger.similarities(pairs, unknown=0))


def timings(tagger: wsd.Tagger, nltk_data: Path) -> Iterator[list[object]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, command, call in jobs(tagger, nltk_data, Path(folder, "why.html")):
            in_process = duration(time_call(call))
            runs = [time_command(WSD, *command) for _ in range(3 if command else 0)]
            whole = [duration(min(runs).seconds), round(min(runs).peak_mb)] if runs else ["", ""]
            yield [name, in_process, *whole]


def spacy_rates(nltk_data: Path) -> Iterator[list[object]]:
    import spacy

    nlp = spacy.load("en_core_web_sm")
    texts = [document.text for document in first_tokens(reuters(nltk_data), 30_000)]
    tokens, docs = sum(map(count_tokens, texts)), list(nlp.pipe(texts))
    yield ["en_core_web_sm alone", round(tokens / time_call(lambda: list(nlp.pipe(texts)), 1))]
    component = nlp.add_pipe("wsd")
    yield ["the wsd component alone", round(tokens / time_call(lambda: list(component.pipe(docs))))]  # type: ignore[attr-defined]


def correlations(tagger: wsd.Tagger) -> Iterator[list[object]]:
    from scipy.stats import spearmanr

    for name in RATED:
        pairs = rated_pairs(name)
        scores = list(tagger.similarities(pairs, unknown=math.nan))
        rho = spearmanr(
            [0 if math.isnan(score) else score for score in scores], list(pairs.values())
        ).statistic
        yield [name, len(pairs), sum(map(math.isnan, scores)), f"{rho:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path, help="NLTK's data folder, with Brown, Reuters and Gutenberg")
    nltk_data, tagger = parser.parse_args().nltk_data, wsd.load()
    print(hardware(), end="\n\n")
    print(table(["Job", "In Python", "As a command", "Its peak MB"], timings(tagger, nltk_data)))
    if find_spec("en_core_web_sm"):
        print(table(["spaCy on Reuters", "Tokens/s"], spacy_rates(nltk_data)))
    print(table(["Word pairs", "Distinct", "Unknown (scored 0)", "Spearman"], correlations(tagger)))


if __name__ == "__main__":
    main()
