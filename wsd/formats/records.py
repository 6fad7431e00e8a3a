"""Records with named fields: JSON Lines, CSV and TSV. Offsets count in a field's exact value."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from wsd.document import MAX_DOCUMENT_CHARACTERS, Document
from wsd.formats.source import MAX_RECORD_CHARACTERS, SURROGATE, Source

_TITLE_LINES = 50  # how far down a table's header may be
_NAME = re.compile(r"[^\W\d][\w .-]{0,40}")
_MISSING = object()
_UNUSED = "\x1f"  # the delimiter of a table with one column
# Numbers stay as they are written, so that a long id loses no digit.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False).decode


def _fold(name: str) -> str:
    return " ".join(name.replace("\ufeff", "").casefold().split())


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:30]) for name in islice(names, 12)) or "none"


def _document(source: Source, text: str, id: str, number: int, line: int) -> Iterator[Document]:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        source.bad(f"the text has more than {MAX_DOCUMENT_CHARACTERS:,} characters; cut it up", line)
    elif source.reading.id_field and not id:
        source.bad(f"the record has no {source.reading.id_field!r}; give it one", line)
    else:
        yield Document(text, id or source.id(number))


def _field(record: Any, name: str) -> Any:
    """Return a field by its name, by its name in another case, or by a path such as `article.body`."""
    if not isinstance(record, dict):
        return _MISSING
    if name in record:
        return record[name]
    if alike := [value for key, value in record.items() if _fold(key) == _fold(name)]:
        return alike[0] if len(alike) == 1 else _MISSING
    outer, dot, inner = name.partition(".")
    return _field(_field(record, outer), inner) if dot else _MISSING


def read_jsonl(source: Source) -> Iterator[Document]:
    """Yield a document for each line's JSON object."""
    text_field, id_field = source.reading.text_field or "text", source.reading.id_field or "id"
    for number, line in enumerate(filter(None, (line.lstrip("\ufeff").strip() for line in source)), 1):
        if number == 1 and (line.startswith("[") or line == "{"):
            raise source.error(
                "JSON, but not one object to a line; convert it with `jq -c '.[]'` or `jq -c .`"
            )
        try:
            record = _decode(line)
        except json.JSONDecodeError as error:
            source.bad(f"bad JSON ({error.msg.removesuffix(' at')} at column {error.colno}); mend it")
            continue
        except RecursionError:
            source.bad("the JSON is nested too deeply; flatten it")
            continue
        text, id = _field(record, text_field), _field(record, id_field)
        id = None if id is _MISSING else id
        if not isinstance(record, dict):
            source.bad('not a JSON object; write it as {"text": ...}')
        elif text is _MISSING:
            source.bad(
                f"no text in {text_field!r} (fields: {_listed(record)}); name the field with --text-field"
            )
        elif not isinstance(text, str | None):
            kind = (
                "a list" if isinstance(text, list) else "an object" if isinstance(text, dict) else "a boolean"
            )
            source.bad(
                f"{text_field!r} is {kind}, not a string; make it one, or name another with --text-field"
            )
        elif not isinstance(id, str | None):
            source.bad(f"{id_field!r} is neither a string nor a number; name the id with --id-field")
        else:  # half of an escaped pair, as in a truncated emoji, keeps its one place
            text, id = (s if s.isascii() else SURROGATE.sub("\ufffd", s) for s in (text or "", id or ""))
            yield from _document(source, text, id, number, source.line)


class _Header(NamedTuple):
    names: list[str]
    delimiter: str
    spaced: bool
    """Whether delimiters are followed by a space."""


def _as_header(line: str, delimiters: str, wanted: str) -> _Header:
    """Read a line as names of columns, with the delimiter that gives the wanted name, else the most names."""
    ways = []
    for delimiter in [*(d for d in delimiters if d in line), _UNUSED]:
        names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        ways.append(_Header([_fold(name) for name in names], delimiter, f"{delimiter} " in line))
    return max(ways, key=lambda way: (wanted in way.names, len(way.names)))


def _find_header(source: Source, delimiters: str) -> _Header | None:
    """Read past any title to the line that names the text's column, or return None if the input is blank."""
    wanted, id = _fold(source.reading.text_field or "text"), _fold(source.reading.id_field or "id")
    above: list[tuple[int, _Header]] = []
    for line in islice(filter(str.strip, source), _TITLE_LINES):
        header = _as_header(line, delimiters, wanted)
        if wanted not in header.names:
            above.append((source.line, header))
        elif len(header.names) == 1:
            if below := next(filter(str.strip, source), ""):
                source.put_back([below])
            wider = _as_header(below, delimiters, wanted).names
            if len(wider) == 1 or wanted not in wider:  # else this line is a title
                return header
        elif id in header.names or not any(_heads(other, header) for _, other in above):
            return header
    if not above:
        return None
    number, likely = max(above, key=lambda pair: (len(pair[1].names) > 1, all(pair[1].names)))
    found = _listed(likely.names)
    raise source.error(f"no column {wanted!r} (found: {found}); name the column with --text-field", number)


def _heads(line: _Header, row: _Header) -> bool:
    """Return whether a line looks like the header of a row that just happens to hold the wanted name."""
    return len(line.names) == len(row.names) and all(map(_NAME.fullmatch, line.names))


def _column(source: Source, header: _Header, name: str) -> int:
    if (count := header.names.count(_fold(name))) > 1:
        raise source.error(f"{count} columns are named {name!r}; rename all but one")
    return header.names.index(_fold(name)) if count else -1


def _rows(source: Source, header: _Header) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row's first line and its cells, or None where its quotes do not pair up.

    Spreadsheets quote the cells of tab-separated files, and most programs do not. So there, quotes that do
    not pair up, or that would swallow lines which are whole rows themselves, are text.
    """
    taken: list[str] = []

    def lines() -> Iterator[str]:
        size = 0
        for line in source:
            size = len(line) + (size if taken else 0)
            taken.append(line)
            if size > MAX_RECORD_CHARACTERS:
                problem = f"the row has more than {MAX_RECORD_CHARACTERS:,} characters"
                raise source.error(f"{problem}; close its quote, or cut it up", source.line - len(taken) + 1)
            yield line

    tabs, gaps = header.delimiter == "\t", len(header.names) - 1

    def is_row(line: str) -> bool:  # an indented line is the next paragraph of a cell
        return not line.strip() or (line.count("\t") == gaps and not line.startswith("\t"))

    while True:
        reader = csv.reader(lines(), delimiter=header.delimiter, skipinitialspace=header.spaced, strict=True)
        try:
            for cells in reader:
                if tabs and len(taken) > 1 and all(map(is_row, taken[1:])) and taken[0].count("\t") == gaps:
                    break
                yield source.line - len(taken) + 1, cells
                taken.clear()
            else:
                return
        except csv.Error:
            pass
        source.put_back(taken[1:])
        plain = tabs or header.delimiter == _UNUSED
        yield source.line, taken[0].rstrip("\r\n").split(header.delimiter) if plain else None
        taken.clear()


def read_table(source: Source, delimiters: str = ",;\t|") -> Iterator[Document]:
    """Yield a document for each row below the header, which also shows the delimiter."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS + 1))
    if (header := _find_header(source, delimiters)) is None:
        return
    text = _column(source, header, source.reading.text_field or "text")
    id = _column(source, header, source.reading.id_field or "id")
    if id < 0 and source.reading.id_field:
        found = _listed(header.names)
        raise source.error(f"no column {source.reading.id_field!r} (found: {found}); correct --id-field")
    width = max(at for at, name in enumerate(header.names, 1) if name)
    number = 0
    for line, cells in _rows(source, header):
        if cells is not None and not any(map(str.strip, cells)):
            continue
        if (
            cells
            and width > 1
            and all(_fold(c[:200]) == n for c, n in zip_longest(cells, header.names, fillvalue=""))
        ):
            continue  # the header again, in files put end to end
        number += 1
        if cells is None:
            source.bad('the quotes do not pair up; close the cell, and write a quote within it as ""', line)
        elif len(cells) < width or any(map(str.strip, cells[width:])):
            count = f"the row has {len(cells)} cells and the header {width}"
            source.bad(f"{count}; quote any cell that holds {header.delimiter!r} or a line break", line)
        else:
            yield from _document(source, cells[text], cells[id].strip() if id >= 0 else "", number, line)


def read_tsv(source: Source) -> Iterator[Document]:
    return read_table(source, "\t,;|")
