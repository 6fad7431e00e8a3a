"""The files at a path: one file, a folder or an archive, compressed or not. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any

from wsd.errors import InputError

MAX_FILE = 2**31  # bytes of a file that is streamed, after decompression
MAX_TEXT = 2**28  # bytes of a file that is read whole
MAX_LINE = 2**20  # characters
_HEAD = 2**16

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (
    EOFError,
    zlib.error,
    lzma.LZMAError,
    gzip.BadGzipFile,
    tarfile.TarError,
    zipfile.BadZipFile,
    NotImplementedError,
)
_UNDECODED = re.compile("[\0\udc80-\udcff]")


@contextmanager
def _undamaged(where: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno:  # decompressors set no number
            raise
        raise InputError(f"{where} is damaged or cut short ({error}); get a new copy") from None


class _Bounded(io.RawIOBase):
    """A stream that names its file when it is damaged or too long."""

    def __init__(self, stream: IO[bytes], where: str) -> None:
        self._stream, self._where, self._size = stream, where, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _undamaged(self._where):
            data = self._stream.read(len(buffer))
        self._size += len(data)
        _check_size(self._where, self._size, MAX_FILE)
        buffer[: len(data)] = data
        return len(data)


def _check_size(where: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{where} is over the limit of {limit >> 20:,} MB; check that it is the right file")


@dataclass
class Member:
    """One file, which can be read once, and only until the next one is asked for."""

    path: PurePosixPath
    """As messages name it: a file in an archive has the archive's path before its own."""
    size: int
    opener: Callable[[], IO[bytes] | None]
    alone: bool = False
    """The user named this very file."""
    opened: ExitStack = field(default_factory=ExitStack)

    def __str__(self) -> str:
        return str(self.path)

    @property
    def name(self) -> str:
        """The file's name, less the suffix of its compression."""
        return self.path.stem if self.path.suffix.lower() in _DECOMPRESSORS else self.path.name

    @cached_property
    def stream(self) -> io.BufferedReader:
        _check_size(str(self), self.size, MAX_FILE)
        with _undamaged(str(self)):
            stream = self.opened.enter_context(self.opener() or io.BytesIO())
        if decompress := _DECOMPRESSORS.get(self.path.suffix.lower()):
            stream = self.opened.enter_context(decompress(stream))
        return io.BufferedReader(_Bounded(stream, str(self)), _HEAD)

    @cached_property
    def head(self) -> str:
        """The start of the file, to recognise it by."""
        return re.sub(r"\r\n?", "\n", self.stream.peek(_HEAD).decode("utf-8-sig", "replace"))

    def text(self) -> str:
        _check_size(str(self), self.size, MAX_TEXT)
        text = self._decoded().read(MAX_TEXT + 1)
        _check_size(str(self), len(text), MAX_TEXT)
        if (not text.isascii() or "\0" in text) and (bad := _UNDECODED.search(text)):
            raise self._not_text(text.count("\n", 0, bad.start()) + 1)
        return text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line that is not blank, stripped and in composed form (NFC), with its number."""
        for number, line in enumerate(iter(partial(self._decoded().readline, MAX_LINE + 1), ""), 1):
            if _UNDECODED.search(line):
                raise self._not_text(number)
            if len(line.removesuffix("\n")) > MAX_LINE:
                raise self.error(number, f"it is over the limit of {MAX_LINE:,} characters; shorten it")
            if line := line.strip():
                yield number, unicodedata.normalize("NFC", line)

    def error(self, line: int, message: str) -> InputError:
        return InputError(f"{self}, line {line}: {message}")

    def unrecognised(self, kinds: str) -> InputError:
        """Return the error for a file that is none of `kinds`."""
        line = next((number for number, _ in self.lines()), 0)
        return (
            self.error(line, f"this is not {kinds}")
            if line
            else InputError(f"{self} is empty; get a new copy")
        )

    def _decoded(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self.stream, encoding="utf-8-sig", errors="surrogateescape")

    def _not_text(self, line: int) -> InputError:
        return self.error(line, "this is not UTF-8 text; save the file as UTF-8")


def check_exists(path: Path) -> Path:
    """Return the folder or file that `path` is, or the archive that it leads into."""
    outer = next((part for part in (path, *path.parents) if part.exists()), path)
    if outer.is_file() or path.is_dir():
        return outer
    raise InputError(
        f"{path} {'is not a file or folder' if path.exists() else 'does not exist'}; check the path"
    )


def members(path: Path) -> Iterator[Member]:
    """Yield the files at `path`, less hidden ones. The path may go on inside an archive."""
    outer, root = check_exists(path), PurePosixPath(path.as_posix())
    files = map(_plain, filter(Path.is_file, sorted(path.rglob("*")))) if outer.is_dir() else _unpacked(outer)
    exists = outer == path
    for member in files:
        if member.path.is_relative_to(root):
            exists, member.alone = True, member.path == root
            if not any(part.startswith((".", "__MACOSX")) for part in member.path.relative_to(root).parts):
                with member.opened:
                    yield member
    if not exists:
        raise InputError(f"{outer} holds no {path.relative_to(outer)}; check the path")


def _plain(path: Path) -> Member:
    return Member(PurePosixPath(path.as_posix()), path.stat().st_size, lambda: path.open("rb"))


def _unpacked(path: Path) -> Iterator[Member]:
    with path.open("rb") as file:
        zipped = file.read(4) == b"PK\3\4"
    with _undamaged(str(path)):
        if zipped:
            with zipfile.ZipFile(path) as archive:
                for info in archive.infolist():
                    member = _inside(path, info.filename, info.file_size, partial(archive.open, info))
                    if info.flag_bits & 1:
                        raise InputError(f"{path} needs a password; unpack it, and give the folder")
                    if not info.is_dir():
                        yield member
        elif tarfile.is_tarfile(path):
            with tarfile.open(path) as tar:
                for entry in tar:
                    member = _inside(path, entry.name, entry.size, partial(tar.extractfile, entry))
                    if entry.isfile():
                        yield member
                tar.fileobj.read(2**20)  # a compressed stream has its checksum at the end
        elif path.name.lower().endswith((".zip", ".tgz", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz")):
            raise InputError(f"{path} is damaged or is not an archive; get a new copy")
        else:
            yield _plain(path)


def _inside(archive: Path, name: str, size: int, opener: Callable[[], IO[bytes] | None]) -> Member:
    either = PureWindowsPath(name)  # splits at both kinds of slash
    if either.anchor or ".." in either.parts:
        raise InputError(f"{archive} holds the path {name!r}, which leads out of it; get a sound copy")
    member = Member(PurePosixPath(archive.as_posix(), either.as_posix()), size, opener)
    _check_size(str(member), size, MAX_FILE)
    return member
