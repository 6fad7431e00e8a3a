"""Score the text analyser: python -m benchmarks.text_accuracy NLTK_DATA [UNIFIED_SET...] [--store DIR]"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import table
from benchmarks.text_corpora import HELD_OUT, Text, Word, semcor, spell, unified, without_counts_of
from wsd.document import Token
from wsd.lexicon import Lexicon
from wsd.loader.text_model import text_arrays
from wsd.store import Store
from wsd.text import Analyser

MEASURES = (
    "Part of speech, single words",
    "Lemma and part of speech",
    "Collocations found",
    "First sense, raw text",
    "First sense, gold lemmas",
)


def aligned(analyser: Analyser, text: Text) -> Iterator[tuple[Word, list[Token]]]:
    """Yield each word of a document with the tagged tokens that overlap it."""
    words = [word for sentence in text for word in sentence]
    spelt, owners = spell(words)
    over: list[list[Token]] = [[] for _ in words]
    for token in analyser.analyse(spelt):
        if token.lemma:
            for number in range(owners[token.start], owners[token.end - 1] + 1):
                over[number].append(token)
    return zip(words, over, strict=True)


def measure(analyser: Analyser, lexicon: Lexicon, texts: list[Text]) -> list[float]:
    """Return the `MEASURES`, as percentages of the targets. An untagged target is wrong."""

    def first_sense(word: Word | Token) -> str:
        return lexicon.sense_key[lexicon.word_start[lexicon.word(word.lemma, word.pos)]]

    right: Counter[int] = Counter()
    seen: Counter[int] = Counter()
    for word, tokens in (pair for text in texts for pair in aligned(analyser, text) if pair[0].keys):
        found = any(key.startswith(f"{t.lemma}%") and t.pos == word.pos for t in tokens for key in word.keys)
        outcomes = {
            1: found,
            3: any(first_sense(t) in word.keys for t in tokens),
            4: first_sense(word) in word.keys,
        }
        outcomes |= {2: found} if " " in word.text else {0: any(t.pos == word.pos for t in tokens)}
        seen.update(outcomes.keys())
        right.update(outcomes)
    return [100 * right[at] / seen[at] for at in range(len(MEASURES))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("sets", type=Path, nargs="*", help="folders of the unified evaluation framework")
    parser.add_argument("--store")
    args = parser.parse_args()
    lexicon = Store(args.store).lexicon
    arrays = text_arrays(lexicon)
    held = [text for number, _, text in semcor(args.nltk_data, lexicon, "12") if not number % HELD_OUT]
    uncounted = {**arrays, "text.count": 0 * arrays["text.count"]}
    runs = [
        ("SemCor, held out", without_counts_of(held, lexicon, arrays), held),
        ("the same, lexicon without counts", uncounted, held),
        *((folder.name, arrays, unified(folder)) for folder in args.sets),
    ]
    rows = [[name, *measure(Analyser(lexicon, tables), lexicon, texts)] for name, tables, texts in runs]
    print(table(["Data", *MEASURES], rows))


if __name__ == "__main__":
    main()
