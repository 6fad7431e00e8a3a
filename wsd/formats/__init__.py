"""Readers and writers of documents. docs/tagging.md describes the formats."""

from collections.abc import Iterator

from wsd.document import Document
from wsd.formats.inputs import find_inputs, read_source
from wsd.formats.source import OnBad, PathLike, Reading, Source
from wsd.formats.writers import Writing, make_writer
from wsd.lexicon import Lexicon

__all__ = ["Writing", "make_writer", "read_documents"]


def read_documents(
    path: PathLike,
    *,
    format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    split: str | None = None,
    on_bad: OnBad | None = None,
    lexicon: Lexicon | None = None,
) -> Iterator[Document]:
    """Yield the documents of a file, a folder or stdin ("-"), lazily. The options are those of `wsd tag`.

    A bad record raises `InputError`, unless `on_bad` takes the error. With a `lexicon`, the compounds and
    phrasal verbs of CoNLL-U are joined.
    """
    for file, reading in find_inputs([path], Reading(format, encoding, text_field, id_field, split)):
        with Source(file, reading, on_bad=on_bad, lexicon=lexicon) as source:
            yield from read_source(source)
