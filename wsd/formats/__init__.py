"""Readers and writers of documents."""

from collections.abc import Iterator

from wsd.document import Document
from wsd.formats.source import PathLike, Reading, Source


def read_documents(path: PathLike, *, encoding: str | None = None) -> Iterator[Document]:
    """Yield the documents of a file."""
    from wsd.formats.corpora import read_xml

    return read_xml(Source(path, Reading(encoding=encoding)))
