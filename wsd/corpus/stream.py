"""Documents in, bytes out, a batch at a time, so that memory does not grow with the corpus."""

import gc
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from wsd.atomic import replacing
from wsd.document import Document
from wsd.errors import InputError, WsdError
from wsd.formats.inputs import Input, read_source
from wsd.formats.source import COMPRESSIONS, STDIN, OnBad, Source, printable, suffixes
from wsd.formats.writers import Writer
from wsd.lexicon import Lexicon
from wsd.result import Tagged

BATCH_DOCUMENTS = 256
BATCH_CHARACTERS = 100_000


class Tags(Protocol):
    """What is needed of a tagger."""

    @property
    def lexicon(self) -> Lexicon: ...
    def tag_many(self, documents: Iterable[Document], /) -> Iterator[Tagged]: ...


class Batch(NamedTuple):
    documents: list[Document]
    position: int = 0
    """How many stored bytes of the corpus have been read."""
    urgent: bool = False
    """Whether the next batch may be long in coming, so that no answer should wait for it."""


def collect_less_often() -> None:
    """Spare a process of our own the garbage collector's many passes over tokens, which form no cycles."""
    gc.set_threshold(100_000)


def open_sources(inputs: Iterable[Input], lexicon: Lexicon, on_bad: OnBad | None) -> Iterator[Source]:
    return (Source(path, reading, on_bad=on_bad, lexicon=lexicon) for path, reading in inputs)


def read_batches(sources: Iterable[Source]) -> Iterator[Batch]:
    """Yield the documents in batches. Those before a bad record come before its error."""
    documents: list[Document] = []
    characters = finished = 0
    try:
        for source in sources:
            with source:
                for document in read_source(source):
                    documents.append(document)
                    characters += len(document.text)
                    idle = source.idle
                    if idle or len(documents) >= BATCH_DOCUMENTS or characters >= BATCH_CHARACTERS:
                        yield Batch(documents, finished + source.position, idle)
                        documents, characters = [], 0
                finished += source.position
    except (WsdError, OSError):
        yield Batch(documents, finished, True)
        raise
    yield Batch(documents, finished, True)


def render_batch(tagger: Tags, writer: Writer, documents: list[Document]) -> bytes:
    return b"".join(map(writer.render, tagger.tag_many(documents)))


def refuse_input_as_output(paths: Iterable[str], output: Path | None) -> None:
    """Raise if the output (None is stdout) is one of the inputs, by whatever name."""
    with suppress(OSError):
        target = os.stat(output or sys.stdout.fileno())
        for path in paths if stat.S_ISREG(target.st_mode) else ():
            if os.path.samestat(os.stat(sys.stdin.fileno() if path == STDIN else path), target):
                name = printable(str(output) if output else path)
                raise InputError(f"{name} is both an input and the output; write to another place")


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Yield stdout, or a file that replaces `path` once it is complete, compressed if its name says so."""
    if path is None:
        yield sys.stdout.buffer
        return
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(replacing(path))
        if (compression := COMPRESSIONS.get(suffixes(path)[1])) == "gzip":  # no name or time: equal bytes
            file = stack.enter_context(import_module("gzip").GzipFile("", "wb", 3, file, mtime=0))
        elif compression:
            file = stack.enter_context(import_module(compression).open(file, "wb"))
        yield file
