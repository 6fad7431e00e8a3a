"""`wsd info`."""

from dataclasses import asdict
from typing import Any

import click
import numpy as np
import orjson

from wsd.cli import store_option
from wsd.graph import Graph
from wsd.store import FILE_NAME, Store


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@store_option
def info(store: str | None, as_json: bool) -> None:
    """Say what a store holds and where it came from."""
    facts = _facts(Store(store))
    if as_json:
        click.echo(orjson.dumps(facts))
        return
    counts, corpus = facts["counts"], facts["lsa_corpus"]
    _section(
        f"{facts['name']}",
        [
            ("lexicon id", facts["id"]),
            ("language", facts["language"]),
            ("store", f"{facts['store']} ({facts['bytes'] / 1e6:,.1f} MB)"),
            ("LSA space", f"a corpus of {corpus['sentences']:,} sentences" if corpus else "the glosses"),
            *((name.replace("_", " "), f"{count:,}") for name, count in counts.items()),
        ],
    )
    click.echo("\nSources")
    for source in facts["sources"]:
        figures = [f"{value:,} {name}" for name, value in source.items() if type(value) is int]
        click.echo(
            f"  {source['name']}{': ' * bool(figures)}{', '.join(figures)}\n    licence: {source['licence']}"
        )
    width = len(f"{counts['links']:,}")
    _section(
        "\nLinks", [(kind["type"], f"{kind['links']:{width},}  {kind['source']}") for kind in facts["links"]]
    )


def _section(title: str, rows: list[tuple[str, str]]) -> None:
    click.echo(title)
    width = max((len(name) for name, _ in rows), default=0)
    for name, value in rows:
        click.echo(f"  {name:{width}}  {value}".rstrip())


def _facts(store: Store) -> dict[str, Any]:
    lexicon = store.lexicon
    types, sources = lexicon.link_types, lexicon.link_sources
    kinds = np.bincount(lexicon.link_type.astype(np.int64) * len(sources) + lexicon.link_source)
    return asdict(lexicon.info) | {
        "store": str(store.path),
        "bytes": (store.path / FILE_NAME).stat().st_size,
        "lsa_corpus": store.notes.get("lsa_corpus"),
        "counts": {
            "synsets": len(lexicon.synset_id),
            "words": len(lexicon.word_lemma),
            "senses": len(lexicon.sense_key),
            "senses_with_counts": int(np.count_nonzero(lexicon.sense_count)),
            "links": len(lexicon.link_head),
            "linked_synset_pairs": len(Graph.of(lexicon).sources) // 2,
        },
        "links": [
            {
                "type": types[kind // len(sources)],
                "source": sources[kind % len(sources)],
                "links": int(kinds[kind]),
            }
            for kind in np.argsort(-kinds, kind="stable").tolist()
            if kinds[kind]
        ],
    }
