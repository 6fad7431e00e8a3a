"""Plain text. Line ends become LF, as when Python reads a text file, and offsets count them so."""

from collections.abc import Iterator

from wsd.document import MAX_DOCUMENT_CHARACTERS, Document
from wsd.formats.source import Source


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _paragraphs(source: Source) -> Iterator[str]:
    lines: list[str] = []
    size = 0
    for line in source:
        if line.strip():
            lines.append(line)
            size += len(line)
            source.check_size(size, "try --split line")
        elif lines:
            yield "".join(lines)
            lines, size = [], 0
    if lines:
        yield "".join(lines)


def read_text(source: Source) -> Iterator[Document]:
    """Yield the whole text, each paragraph (they end at blank lines) or each line that is not blank."""
    if source.reading.split == "line":
        for line in source:
            if line.strip():
                source.check_size(len(line))
                yield Document(line.rstrip("\r\n"), source.id(source.line))
    elif source.reading.split == "paragraph":
        for number, paragraph in enumerate(_paragraphs(source), 1):
            yield Document(_with_lf(paragraph).rstrip("\n"), source.id(number))
    else:
        text = source.read_text(MAX_DOCUMENT_CHARACTERS + 1)
        source.check_size(len(text), "try --split paragraph or --split line", line=1)
        yield Document(_with_lf(text), source.id())
