"""Prints the rows of a query."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TextIO

import orjson
from neo4j.graph import Node, Path

Rows = Sequence[Mapping[str, Any]]
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def print_table(rows: Rows, file: TextIO) -> None:
    """Print aligned columns. At a terminal prose wraps; elsewhere a row is one line."""
    if not rows:
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for name in rows[0]:
        numeric = any(type(row[name]) in (int, float) for row in rows)
        prose = name.endswith(("definition", "path", "text"))
        table.add_column(name, justify="right" if numeric else "left", no_wrap=not prose, overflow="fold")
    for row in rows:
        table.add_row(*(Text(_CONTROL.sub(" ", cell(value))) for value in row.values()))
    console = Console(file=file, width=None if file.isatty() else 100_000)
    with console.capture() as captured:
        console.print(table)
    file.writelines(line.rstrip() + "\n" for line in captured.get().splitlines())


def print_json(rows: Rows, file: TextIO) -> None:
    file.writelines(orjson.dumps(row, default=cell).decode() + "\n" for row in rows)


def cell(value: object) -> str:
    if isinstance(value, Path):
        text = _caption(value.start_node)
        for link, node in zip(value.relationships, value.nodes[1:], strict=True):
            text += f" -{link.type}-> " if link.end_node == node else f" <-{link.type}- "
            text += _caption(node)
        return text
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _caption(node: Node) -> str:
    return str(next((node[name] for name in ("name", "key", "text", "lemma", "id") if name in node), "?"))
