"""Reads a corpus of any size in small pieces."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from wsd.formats.inputs import find_inputs, read_source, recognise
from wsd.formats.source import Reading, Source

_PIECE_CHARACTERS = 100_000


def read_corpus(path: Path) -> Iterator[str]:
    """Yield the texts of a file or folder in any format of `wsd tag`. Plain text is cut between lines."""
    for file, reading in find_inputs([path], Reading()):
        with Source(file, reading) as source:
            if (reading.format or recognise(source)) == "text":
                yield from _pieces(source)
            else:
                yield from (document.text for document in read_source(source))


def _pieces(lines: Iterable[str]) -> Iterator[str]:
    piece: list[str] = []
    size = 0
    for line in lines:
        piece.append(line.rstrip("\r\n"))
        size += len(line)
        if size >= _PIECE_CHARACTERS:
            yield "\n".join(piece)
            piece, size = [], 0
    yield "\n".join(piece)
