"""De Cao et al. 2010: their tables 2 and 3 beside ours, and the effect of the LSA corpus."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice, product
from pathlib import Path
from textwrap import shorten
from typing import Any

from benchmarks.claims import claims
from benchmarks.common import brown, reuters, table
from wsd import Document, Tagger
from wsd.draft import Draft
from wsd.evaluation import DataSet, Result, evaluate, interval
from wsd.loader.finish import write_store
from wsd.store import Store

PLAIN, GLOSSED = "hypernymy", "hypernymy,gloss"
PUBLISHED = {
    # F1 on WordNet 3.0 and on 1.7: by sentence, word by word (table 2), and by document (table 3)
    (PLAIN, "ppr", 5): ((61.1, 60.3), (64.0, 64.5), (63.8, 63.8)),
    (PLAIN, "ppr", 15): ((62.8, 60.7), (62.6, 60.9), (66.6, 63.0)),
    (PLAIN, "lsa-ppr", 5): ((65.8, 65.2), (65.1, 65.1), (65.3, 66.0)),
    (PLAIN, "lsa-ppr", 15): ((66.2, 65.0), (65.9, 65.7), (66.2, 67.3)),
    (GLOSSED, "ppr", 5): ((60.6, 67.4), (67.9, 70.7), (65.3, 71.0)),
    (GLOSSED, "ppr", 15): ((60.6, 67.5), (68.2, 71.2), (65.5, 70.7)),
    (GLOSSED, "lsa-ppr", 5): ((66.4, 71.5), (66.5, 71.1), (66.2, 71.2)),
    (GLOSSED, "lsa-ppr", 15): ((66.5, 71.4), (66.8, 71.5), (66.4, 71.5)),
}
NEWS = ("d001", "d002", "d003")  # task 7's texts from the Wall Street Journal
_TAGGED_ARTICLES = 300


def tables(store: Store, uninformed: Store, data: DataSet) -> dict[str, str]:
    """Return the tables on task 7. The gloss links of `uninformed` were derived without counts."""

    @cache
    def run(relations: str, method: str, iterations: int = 15, scope: str = "sentence") -> Result:
        options = {"relations": relations, "iterations": iterations, "scope": scope}
        return evaluate(Tagger(uninformed, method, uninformed=True, **options), data)

    by_sentence, by_document = [], []
    for key in product((PLAIN, GLOSSED, "pointers"), ("ppr", "lsa-ppr"), (5, 15)):
        relations, method, iterations = key
        once, by_word, whole = PUBLISHED.get(key, [("", "")] * 3)
        label = [f"`{relations}`", f"`{method}`", iterations]
        by_sentence.append(
            [*label, run(*key).f1, *once, run(relations, f"{method}-w2w", iterations).f1, *by_word]
        )
        by_document.append([*label, run(*key, "document").f1, *whole])
    labels, paper = ["`--relations`", "Method", "Iterations"], ["Paper, 3.0", "Paper, 1.7"]

    tested = []
    for graph in PLAIN, GLOSSED:
        ppr, lsa, w2w = run(graph, "ppr"), run(graph, "lsa-ppr"), run(graph, "ppr-w2w")
        tested += [
            (f"`{graph}`: `lsa-ppr` beats `ppr`", lsa, ppr),
            (f"`{graph}`: `ppr-w2w` beats `ppr`", w2w, ppr),
            (f"`{graph}`: `lsa-ppr` is no worse than `ppr-w2w`", lsa, w2w),
            (f"`{graph}`: `lsa-ppr` is no worse than `lsa-ppr-w2w`", lsa, run(graph, "lsa-ppr-w2w")),
            (f"`{graph}`: `lsa-ppr` by document is no worse", run(graph, "lsa-ppr", 15, "document"), lsa),
        ]
    tested += [
        ("`pointers`: `lsa-ppr` beats `ppr`", run("pointers", "lsa-ppr"), run("pointers", "ppr")),
        ("Gloss links help `lsa-ppr`", run(GLOSSED, "lsa-ppr"), run(PLAIN, "lsa-ppr")),
    ]
    return {
        "task 7": _overview(store, data),
        "table 2": table([*labels, "**One walk**", *paper, "**Word by word**", *paper], by_sentence),
        "table 3": table([*labels, "**wsd**", *paper], by_document),
        "de cao claims": claims(tested),
    }


def _overview(store: Store, data: DataSet) -> str:
    blind: dict[str, Any] = {"uninformed": True, "relations": "pointers"}
    runs: list[tuple[str, dict[str, Any]]] = [("random", {})]
    runs += [(method, blind) for method in ("static", "subgraph", "ppr", "ppr-w2w", "lsa-ppr", "lsa-ppr-w2w")]
    runs += [(method, {}) for method in ("first-sense", "ppr", "ppr-w2w", "lsa-ppr", "pooled")]
    rows = []
    for method, options in runs:
        result = evaluate(Tagger(store, method, **options), data)
        flags = "`--uninformed --relations pointers`" if options else ""
        rows.append(
            [f"`{method}`", flags, result.f1, "{:.1f} to {:.1f}".format(*interval(result)), result.total.tied]
        )
    return table(["Method", "Options", "F1", "95% interval", "Ties"], rows)


def corpora(store: Store, data: DataSet, nltk_data: Path, folder: Path) -> dict[str, str]:
    """Compare spaces from the glosses, Brown and Reuters, on task 7 and on unseen Reuters articles."""
    draft = Draft.of(store.lexicon)

    def trained(name: str, documents: Iterable[Document]) -> Store:
        return write_store(draft, folder / name, reuse=store, lsa_corpus=lambda: (d.text for d in documents))

    stores = {
        "glosses": store,
        "Brown": trained("brown", brown(nltk_data)),
        "Reuters": trained("reuters", (d for d in reuters(nltk_data) if d.id.startswith("training/"))),
    }
    unseen = list(islice((d for d in reuters(nltk_data) if d.id.startswith("test/")), _TAGGED_ARTICLES))
    news = DataSet(data.documents, {i: senses for i, senses in data.gold.items() if i.startswith(NEWS)})
    rows, senses = [], {}
    for name, each in stores.items():
        tagger = Tagger(each, "lsa-ppr", uninformed=True, relations="pointers")
        words = [word for tagged in tagger.tag_many(unseen) for word in tagged if len(word.candidates) > 1]
        senses[name] = [word.sense for word in words]
        changed = sum(a.row != b.row for a, b in zip(senses["glosses"], senses[name], strict=True))
        size = each.notes.get("lsa_corpus", {}).get("sentences", "")
        scores = evaluate(tagger, data).f1, evaluate(tagger, news).f1
        rows.append(
            [name, size, len(each["lsa.word"]), *scores, f"{changed / len(words):.0%} of {len(words):,}"]
        )

    pairs = zip(senses["glosses"], senses["Reuters"], strict=True)
    changes = Counter(
        (a.lemma, a.definition, b.definition) for a, b in pairs if a.row != b.row and a.pos == "n"
    )
    commonest = [[lemma, times, _cut(a), _cut(b)] for (lemma, a, b), times in changes.most_common(8)]
    header = ["LSA space", "Sentences", "Words", "Task 7", "Its news texts", "Senses changed in Reuters"]
    return {
        "corpora": table(header, rows),
        "changes": table(["Noun", "Times", "With the glosses", "With Reuters"], commonest),
    }


def _cut(definition: str) -> str:
    return shorten(definition.split(";")[0], 70, placeholder="...")
