"""An input file or stream, and how to read it."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO

from wsd.document import MAX_DOCUMENT_CHARACTERS
from wsd.errors import InputError

STDIN = "-"
MAX_RECORD_CHARACTERS = 50_000_000
"""The longest line or row: a document with its escapes and the record's other fields."""

PathLike = str | os.PathLike[str]

_UNDECODED = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Reading:
    """How to read input. What is None is taken from the file's name or has a default."""

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    split: str | None = None


def check_size(characters: int, where: str) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            f"{where}: the document has more than {MAX_DOCUMENT_CHARACTERS:,} characters; "
            "cut it into smaller documents (for plain text: --split paragraph)"
        )


def printable(text: str) -> str:
    """Return a file name or argument with its undecodable bytes as escapes."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


class Source:
    """A file, gzipped if its name says so, or stdin."""

    def __init__(self, path: PathLike, reading: Reading | None = None) -> None:
        self.path, self.reading = os.fspath(path), reading or Reading()
        self.name = "stdin" if self.path == STDIN else printable(self.path)

    def where(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.where(line)}: {problem}")

    def id(self, line: int | None = None) -> str:
        """Return the id of a document that has none of its own: the whole input, or what starts on a line."""
        if self.path == STDIN:
            return str(line or 1)
        return f"{self.name}:{line}" if line else self.name

    def raw(self) -> IO[bytes]:
        """Open the bytes as they are stored."""
        if self.path == STDIN:
            return open(sys.stdin.fileno(), "rb", closefd=False)
        try:
            return open(self.path, "rb")
        except FileNotFoundError:
            raise InputError(f"{self.name}: no such file; check the path") from None

    @contextmanager
    def bytes(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            file = stack.enter_context(self.raw())
            if self.path.lower().endswith(".gz"):
                file = stack.enter_context(gzip.open(file))  # type: ignore[assignment]
            try:
                yield file
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise InputError(f"{self.name}: not a whole gzip file ({error}); copy it again") from None

    def lines(self, *, translate: bool = True) -> Iterator[str]:
        """Yield the lines with their ends, which `translate` turns into LF."""
        encoding = self.reading.encoding or "utf-8"
        codec = "utf-8-sig" if encoding.lower().replace("_", "-") in ("utf-8", "utf8") else encoding
        with self.bytes() as file:
            try:  # bad bytes are let through, to be found on their line
                text = io.TextIOWrapper(file, codec, "surrogateescape", None if translate else "")
            except LookupError:
                raise InputError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
            number = 0
            try:
                while line := text.readline(MAX_RECORD_CHARACTERS + 1):
                    number += 1
                    if len(line) > MAX_RECORD_CHARACTERS:
                        problem = f"the line has more than {MAX_RECORD_CHARACTERS:,} characters"
                        raise self.error(number, f"{problem}; cut it into smaller documents")
                    if "\0" in line or (not line.isascii() and _UNDECODED.search(line)):
                        raise self._undecodable(number, encoding)
                    yield line
            except UnicodeError:
                raise self._undecodable(number + 1, encoding) from None

    def _undecodable(self, line: int, encoding: str) -> InputError:
        cure = "name its encoding with --encoding (such as cp1252 or utf-16), or save it as UTF-8"
        return self.error(line, f"not {encoding.upper()} text; {cure}")
