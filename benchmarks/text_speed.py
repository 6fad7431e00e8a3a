"""Time the text analyser: python -m benchmarks.text_speed NLTK_DATA [--store DIR]"""

import argparse
import sys
from functools import partial
from pathlib import Path

from benchmarks.common import brown, duration, first_tokens, hardware, reuters, table, time_call, time_command
from wsd.loader.text_model import text_arrays
from wsd.store import Store
from wsd.text import Analyser

_START = """
import sys, time, wsd.document, wsd.store
store, began = wsd.store.Store(sys.argv[1]), time.perf_counter()
from wsd.text import Analyser
Analyser(store.lexicon, store).analyse("The bank approved my loan.")
print(time.perf_counter() - began)
"""


def count(analyser: Analyser, texts: list[str]) -> int:
    return sum(len(analyser.analyse(text)) for text in texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("--store")
    args = parser.parse_args()
    store = Store(args.store)
    corpora = {
        "Brown": [document.text for document in first_tokens(brown(args.nltk_data), 100_000)],
        "Reuters": [document.text for document in first_tokens(reuters(args.nltk_data), 100_000)],
        "Definitions, one at a time": list(store.lexicon.synset_definition)[::12],
    }
    rows = []
    for name, texts in corpora.items():
        work = partial(count, Analyser(store.lexicon, store), texts)
        first, again = time_call(work, 1), time_call(work)
        tokens = work()
        rows.append([name, tokens, round(tokens / first), round(tokens / again)])
    print(table(["Text", "Tokens", "Tokens/s, new analyser", "Tokens/s, warm"], rows))
    start = min(float(time_command(sys.executable, "-c", _START, store.path).stdout) for _ in range(5))
    print(f"Import, construction and a first sentence: {duration(start)}.")
    print(f"Compiling the tables: {duration(time_call(partial(text_arrays, store.lexicon), 1))}.")
    print(hardware())


if __name__ == "__main__":
    main()
