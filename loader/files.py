"""The files at a path: one file, a folder or an archive, compressed or not. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any

from wsd.errors import InputError

MAX_FILE = 2**31  # bytes of a file that is streamed, after decompression
MAX_TEXT = 2**28  # bytes of a file that is read whole
MAX_LINE = 2**20  # characters
_HEAD = 2**16

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile)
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

    def __init__(self, stream: IO[bytes], where: str, limit: int) -> None:
        self._stream, self._where, self._limit, self._size = stream, where, limit, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _undamaged(self._where):
            data = self._stream.read(len(buffer))
        self._size += len(data)
        _check_size(self._where, self._size, self._limit)
        buffer[: len(data)] = data
        return len(data)


def _check_size(where: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{where} is over the limit of {limit >> 20} MB for one file; check that it is meant"
        )


@dataclass
class Member:
    """One file. A member of an archive can be read only until the next one is asked for."""

    path: PurePosixPath
    """Inside the folder or archive."""
    where: str
    """As messages name it."""
    size: int
    opener: Callable[[], IO[bytes] | None]
    alone: bool = False
    """The user named this very file."""

    @property
    def name(self) -> str:
        """The file's name, less the suffix of its compression."""
        return self.path.stem if self.path.suffix.lower() in _DECOMPRESSORS else self.path.name

    @contextmanager
    def open(self, limit: int = MAX_FILE) -> Iterator[io.BufferedReader]:
        _check_size(self.where, self.size, limit)
        with self._decompressed() as stream:
            yield io.BufferedReader(_Bounded(stream, self.where, limit), _HEAD)

    @contextmanager
    def _decompressed(self) -> Iterator[IO[bytes]]:
        with _undamaged(self.where):
            stream = self.opener() or io.BytesIO()
        with stream:
            decompress = _DECOMPRESSORS.get(self.path.suffix.lower())
            yield decompress(stream) if decompress else stream

    @cached_property
    def head(self) -> str:
        """The start of the file, to recognise it by."""
        with self._decompressed() as stream, _undamaged(self.where):
            return stream.read(_HEAD).decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")

    def text(self) -> str:
        with self.open(MAX_TEXT) as stream:
            text = _decoded(stream).read()
        if bad := _UNDECODED.search(text):
            raise self.not_text(text.count("\n", 0, bad.start()) + 1)
        return text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line that is not blank, stripped, with its number."""
        with self.open() as stream:
            read = partial(_decoded(stream).readline, MAX_LINE + 1)
            for number, line in enumerate(iter(read, ""), 1):
                if len(line.removesuffix("\n")) > MAX_LINE:
                    raise self.error(number, f"it is over the limit of {MAX_LINE:,} characters; shorten it")
                if _UNDECODED.search(line):
                    raise self.not_text(number)
                if line := line.strip():
                    yield number, line

    def error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.where}, line {line}: {message}")

    def not_text(self, line: int) -> InputError:
        return self.error(line, "this is not UTF-8 text; save the file as UTF-8")


def _decoded(stream: io.BufferedReader) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")


def members(path: Path) -> Iterator[Member]:
    """Yield the files at `path`, less hidden ones."""
    for member in _members(path):
        if member.alone or not any(part.startswith((".", "__MACOSX")) for part in member.path.parts):
            yield member


def _members(path: Path) -> Iterator[Member]:
    if path.is_dir():
        for file in sorted(filter(Path.is_file, path.rglob("*"))):
            inside = PurePosixPath(file.relative_to(path).as_posix())
            yield Member(inside, str(file), file.stat().st_size, partial(file.open, "rb"))
        return
    if not path.is_file():
        cause = "is not a file or folder" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}; check the path")
    with _undamaged(str(path)):
        if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as zipped:
                for info in zipped.infolist():
                    member = _inside(path, info.filename, info.file_size, partial(zipped.open, info))
                    if info.flag_bits & 1:
                        raise InputError(f"{path} needs a password; unpack it, and give the folder")
                    if not info.is_dir():
                        yield member
        elif {".tar", ".tgz"} & set(path.suffixes) or tarfile.is_tarfile(path):
            with tarfile.open(path) as tar:
                for entry in tar:
                    member = _inside(path, entry.name, entry.size, partial(tar.extractfile, entry))
                    if entry.isfile():
                        yield member
        else:
            yield Member(
                PurePosixPath(path.name), str(path), path.stat().st_size, partial(path.open, "rb"), True
            )


def _inside(archive: Path, name: str, size: int, opener: Callable[[], IO[bytes] | None]) -> Member:
    either = PureWindowsPath(name)  # splits at both kinds of slash
    if either.anchor or ".." in either.parts:
        raise InputError(f"{archive} holds the path {name!r}, which leads out of it; get a sound copy")
    return Member(PurePosixPath(either.as_posix()), f"{archive}/{either.as_posix()}", size, opener)
