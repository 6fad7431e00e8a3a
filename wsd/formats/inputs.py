"""From paths to documents: which files there are, and which reader each needs."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from wsd.document import Document
from wsd.errors import InputError
from wsd.formats.source import SPLITS, STDIN, PathLike, Reading, Source, printable, suffixes

READERS = {
    "text": "plain:read_text",
    "jsonl": "records:read_jsonl",
    "csv": "records:read_table",
    "tsv": "records:read_tsv",
    "conllu": "conllu:read_conllu",
    "ukb": "ukb:read_ukb",
    "xml": "corpora:read_xml",
}
"""Each format's module and function in this package."""
RECORDS = ("jsonl", "csv", "tsv")
ANALYSED = ("conllu", "ukb", "xml")

_SUFFIXES = {f".{name}": name for name in RECORDS + ANALYSED} | {".ndjson": "jsonl", ".json": "jsonl"}
_SUFFIXES |= {".tab": "tsv", ".conll": "conllu", ".ctx": "ukb"}
_ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".zst")
_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".parquet", ".html", ".htm")
LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_URL = re.compile(r"[a-z][\w+.-]*://|www\.|[\w.-]+\.(?:com|org|net|edu|gov|io)/", re.IGNORECASE)
_SIGNATURES = {
    "jsonl": re.compile(r'\s*\{\s*"[^"\n]*"\s*:'),
    "xml": re.compile(r"<\?xml |<corpus[ >]|<contextfile[ >]"),
    "conllu": re.compile(r"#\s*(?:newdoc\b|sent_id\s*=)|(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n"),
    "ukb": re.compile(r"[^\s#]+\s*\n[^\s#]+#[nvar]?#[^\s#]+#\d\b"),
}


class Input(NamedTuple):
    path: str
    reading: Reading


def format_of(path: PathLike) -> str | None:
    """Return the format that a file's suffix names, if any."""
    return _SUFFIXES.get(suffixes(path)[0])


def _is_path(word: str) -> bool:
    suffix = suffixes(word)[0]
    if os.path.exists(word):
        return bool(os.sep in word or suffix)
    return suffix in (".txt", *_SUFFIXES) and len(word.split()) == 1 and not _URL.match(word)


def refuse_paths(words: Sequence[str], how: str) -> None:
    """Refuse a command's text if it is plainly file names. `how` gives the command a file, which is `{}`."""
    if words and all(map(_is_path, words)):
        if missing := [word for word in words if not os.path.exists(word)]:
            raise InputError(
                f"{printable(missing[0])} looks like a path, but there is no such file; check the path and "
                f"say {how.format('PATH')}"
            )
        path = printable(words[0])
        raise InputError(
            f"{path} is a path, not a text; for what it holds, say {how.format(shlex.quote(path))}"
        )


def list_files(path: PathLike, _above: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield a file, or the files in a folder and below it by name, leaving out hidden ones."""
    path = os.fspath(path)
    if path != STDIN and not os.path.exists(path):
        raise InputError(f"{printable(path)}: no such file or folder; check the path")
    if path == STDIN or not os.path.isdir(path):
        yield path
    elif (real := os.path.realpath(path)) not in _above:  # a link may lead back up
        for name in sorted(os.listdir(path)):
            if not name.startswith(".") and name not in LITTER:
                yield from list_files(os.path.join(path, name), (*_above, real))


def find_inputs(paths: Iterable[PathLike], reading: Reading) -> list[Input]:
    """Return every file under the paths with the options that apply to it. Refuse one that fits none."""
    for name, value, known in ("format", reading.format, READERS), ("split", reading.split, SPLITS):
        if value is not None and value not in known:
            raise InputError(f"unknown {name} {value!r}; choose from {', '.join(known)}")
    files = [(file, reading.format or format_of(file)) for path in paths for file in list_files(path)]
    for file, format in files:
        if format is None and (suffix := suffixes(file)[0]) in _ARCHIVES + _NOT_TEXT:
            cure = "unpack it" if suffix in _ARCHIVES else "save it as plain text or CSV"
            raise InputError(f"{printable(file)}: wsd does not read {suffix} files; {cure}")
    formats = {format for _, format in files}
    if reading.split and formats and not formats & {None, "text"}:
        raise InputError("--split cuts plain text, and no input is plain text; leave it out")
    plain = replace(reading, text_field=None, id_field=None) if formats & set(RECORDS) else reading
    each = {f: replace(reading if f in RECORDS else plain, format=f) for f in formats}
    return [Input(file, each[format]) for file, format in files]


def recognise(source: Source) -> str:
    """Return the format of an input whose name says none. Only an unmistakable start is not text."""
    head: list[str] = []
    found, words = None, 0
    for line in islice(source, 100):
        head.append(line)
        start = "".join([line[:2000].rstrip("\r\n") + "\n" for line in head if line.strip()])
        found = next((name for name, signature in _SIGNATURES.items() if signature.match(start)), None)
        words += bool(line.strip()) and not line.startswith("#")
        if found or words == 2 or len(line) > 100_000:
            break
    source.put_back(head)
    return found or "text"


def read_source(source: Source) -> Iterator[Document]:
    """Yield the documents of an open source."""
    reading = source.reading
    format = reading.format or ("text" if reading.split else recognise(source))
    if format not in RECORDS and (reading.text_field or reading.id_field):
        if not reading.format and not source.read_text(1 << 16).strip():
            return
        cure = "say --input-format csv, tsv or jsonl, or leave out --text-field and --id-field"
        raise InputError(f"{source.name} is read as {format}, which has no fields; {cure}")
    module, function = READERS[format].split(":")
    yield from getattr(import_module(f"{__package__}.{module}"), function)(source)
