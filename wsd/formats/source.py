"""An open input: a file, compressed or not, or stdin."""

import io
import os
import re
import select
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import IO, Self, TypeVar

from wsd.document import MAX_DOCUMENT_CHARACTERS
from wsd.errors import InputError
from wsd.lexicon import Lexicon

STDIN = "-"
MAX_RECORD_CHARACTERS = 50_000_000
"""The longest line or row: a document with its escapes and the record's other fields."""
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
SPLITS = ("file", "paragraph", "line")

PathLike = str | os.PathLike[str]
OnBad = Callable[[InputError], None]
"""Told of each bad record, which is then skipped."""

SURROGATE = re.compile("[\ud800-\udfff]")
_Data = TypeVar("_Data", str, bytes)


@dataclass(frozen=True)
class Reading:
    """How to read input. What is None is taken from the input or has a default."""

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    split: str | None = None


def printable(name: str) -> str:
    """Return a file's name with its undecodable bytes as escapes."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def suffixes(path: PathLike) -> tuple[str, str]:
    """Return the suffixes that name a file's format and its compression, in lower case."""
    stem, last = os.path.splitext(os.fspath(path).lower())
    return (os.path.splitext(stem)[1], last) if last in COMPRESSIONS else (last, "")


class Source:
    """Iterates over lines, with their ends as they are. `name` stands for the path in ids and messages."""

    def __init__(
        self,
        path: PathLike,
        reading: Reading | None = None,
        *,
        name: str | None = None,
        on_bad: OnBad | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.path, self.reading = os.fspath(path), reading or Reading()
        self.name = "stdin" if self.path == STDIN else printable(name or self.path)
        self.on_bad, self.lexicon = on_bad, lexicon
        self.line = 0
        """The number of the last line read."""
        self._returned: list[str] = []

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            piped = self.path == STDIN
            try:
                self._stored = open(sys.stdin.fileno() if piped else self.path, "rb", closefd=not piped)
            except FileNotFoundError:
                raise InputError(f"{self.name}: no such file; check the path") from None
            self._file: IO[bytes] = stack.enter_context(self._stored)
            if compression := COMPRESSIONS.get(suffixes(self.path)[1]):
                self._file = stack.enter_context(import_module(compression).open(self._stored))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def position(self) -> int:
        """How many stored bytes have been read, where that is known."""
        return self._stored.tell() if self._stored.seekable() else 0

    @property
    def idle(self) -> bool:
        """Whether this is a pipe whose writer has nothing more to say for now."""
        return os.name == "posix" and not self._stored.seekable() and not self._ready()

    def _ready(self) -> bool:
        return bool(select.select([self._stored], [], [], 0)[0])

    def id(self, number: int | None = None) -> str:
        """Return the id of a document that has none of its own: the whole input, or its nth part."""
        if self.path == STDIN:
            return str(number or 1)
        return f"{self.name}:{number}" if number else self.name

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {line or self.line}: {problem}")

    def bad(self, problem: str, line: int | None = None) -> None:
        """Stop at a record that cannot be used or, if bad records are to be skipped, report it."""
        if self.on_bad is None:
            raise self.error(f"{problem}, or go on with --skip-bad", line)
        self.on_bad(self.error(problem, line))

    def check_size(self, characters: int, cure: str = "cut it into smaller ones", line: int = 0) -> None:
        if characters > MAX_DOCUMENT_CHARACTERS:
            raise self.error(
                f"the document has more than {MAX_DOCUMENT_CHARACTERS:,} characters; {cure}", line
            )

    @cached_property
    def _text(self) -> io.TextIOWrapper:
        encoding = self.reading.encoding or "utf-8"
        codec = "utf-8-sig" if re.fullmatch("(?i)utf.?8", encoding) else encoding
        try:  # bad bytes are let through, to be found on their line
            return io.TextIOWrapper(self._file, codec, "surrogateescape", newline="")
        except LookupError:
            raise InputError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None

    @property
    def is_text(self) -> bool:
        """Whether the input is being decoded, so that `read_bytes` cannot be used."""
        return bool(self.reading.encoding) or "_text" in vars(self)

    def _undecodable(self, line: int, why: str = "") -> InputError:
        cure = "name its encoding with --encoding (such as cp1252 or utf-16), or save it as UTF-8 text"
        return self.error(f"not {(self.reading.encoding or 'utf-8').upper()} text{why}; {cure}", line)

    def _read(self, read: Callable[[int], _Data], size: int) -> _Data:
        try:
            return read(size)
        except UnicodeError:
            raise self._undecodable(self.line + 1) from None
        except Exception as error:
            damaged = isinstance(error, EOFError | zlib.error | import_module("lzma").LZMAError)
            if damaged or (isinstance(error, OSError) and error.errno is None):
                cure = "copy it again, or correct its suffix"
                raise InputError(f"{self.name}: cannot be decompressed ({error}); {cure}") from None
            raise

    def _checked(self, text: str) -> str:
        if "\0" in text or (not text.isascii() and SURROGATE.search(text)):
            good = re.split("[\0\ud800-\udfff]", text, maxsplit=1)[0]
            why = " (it has a NUL character)" if text[len(good)] == "\0" else ""
            raise self._undecodable(self.line + 1 + good.count("\n"), why)
        return text

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if self._returned:
            line = self._returned.pop()
        elif not (line := self._checked(self._read(self._text.readline, MAX_RECORD_CHARACTERS + 1))):
            raise StopIteration
        self.line += 1
        if len(line) > MAX_RECORD_CHARACTERS:
            raise self.error(f"the line has more than {MAX_RECORD_CHARACTERS:,} characters; cut it up")
        return line

    def put_back(self, lines: Iterable[str]) -> None:
        """Make the last lines come again."""
        again = list(lines)
        self._returned += reversed(again)
        self.line -= len(again)

    def read_text(self, size: int) -> str:
        """Return the lines that were put back and up to `size` more characters."""
        text, self._returned = "".join(reversed(self._returned)), []
        text = self._checked(text + self._read(self._text.read, size))
        self.line += text.count("\n")
        return text

    def read_bytes(self, size: int) -> bytes:
        return self._read(self._file.read, size)
