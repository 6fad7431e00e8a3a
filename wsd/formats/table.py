"""The table that people read. It is laid out here because a general layout takes minutes on a book."""

from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from click import style
from rich.cells import cell_len

from wsd.formats.writers import CACHED_SENSES, Writer, one_line, synonyms
from wsd.lexicon import Sense
from wsd.result import Tagged

_WIDEST_WORD, _WIDEST_SENSE, _NARROWEST_DEFINITION = 20, 40, 36


class _Row(NamedTuple):
    word: str
    sense: str
    confidence: str
    definition: str
    chosen: bool = True


def harmless(text: str) -> str:
    """Return text on one line, without the characters that command a terminal."""
    text = one_line(text)
    return text if text.isprintable() else "".join([c if c.isprintable() else "\ufffd" for c in text])


@lru_cache(CACHED_SENSES)
def _wrapped(text: str, width: int | None) -> list[str]:
    return wrap(text, max(width, 10)) if width and len(text) > width else [text]


def _pad(text: str, width: int) -> str:
    return " " * (width - (len(text) if text.isascii() else cell_len(text)))


class TableWriter(Writer):
    """A table for each document. In a narrow terminal, a definition goes below its word."""

    def describe(self, sense: Sense) -> str:
        also = f" [also: {', '.join(synonyms(sense))}]" if self.writing.synonyms and sense.synonyms else ""
        return f"{harmless(sense.name)}\n{harmless(sense.definition + also)}"

    def _style(self, text: str, *, bold: bool = False, dim: bool = False, fg: str | None = None) -> str:
        return (
            style(text, bold=bold or None, dim=dim or None, fg=fg) if self.writing.colour and text else text
        )

    def _rows(self, tagged: Tagged) -> list[_Row]:
        rows = []
        candidates = self.candidates(tagged) if self.writing.all_senses else []
        for at, token, row, confidence in self.words(tagged):
            tied = "tied " if self.writing.ties and tagged.tied[at] else ""
            for other, score in candidates[at] if candidates else [(row, confidence)]:
                name, definition = self.fragment(other).split("\n")
                word, mark = (harmless(token.text), tied) if other == row else ("", "")
                rows.append(_Row(word, name, f"{mark}{score:.0%}", definition, other == row))
        return rows

    def render(self, tagged: Tagged) -> bytes:
        rows, width = self._rows(tagged), self.writing.width
        about = f"{tagged.method}, {self.lexicon.info.id}" if rows else "no word was tagged"
        lines = [self._style(harmless(f"Document {tagged.id}: {about}"), dim=True)]
        if self.writing.with_text:
            lines += _wrapped(harmless(tagged.text), width)
        if rows:
            rows.insert(0, _Row("word", "sense", "conf.", "definition", False))
            words = min(max(cell_len(row.word) for row in rows), _WIDEST_WORD)
            senses = min(max(cell_len(row.sense) for row in rows), _WIDEST_SENSE)
            numbers = max(len(row.confidence) for row in rows)
            indent = words + senses + numbers + 6
            below = width is not None and width - indent < _NARROWEST_DEFINITION
            indent = 4 if below else indent
            for row in rows:
                word = self._style(row.word, bold=row.chosen, dim=not row.chosen) + _pad(row.word, words)
                sense = self._style(row.sense, dim=not row.chosen, fg="cyan" if row.chosen else None)
                sure = self._style(row.confidence.rjust(numbers), dim=not row.chosen)
                line = f"{word}  {sense}{_pad(row.sense, senses)}  {sure}"
                parts = _wrapped(row.definition, width and width - indent)
                parts = [self._style(part, dim=not row.chosen) for part in parts if part]
                if parts and not below:
                    line += f"  {parts.pop(0)}"
                lines += [line] + [" " * indent + part for part in parts if row is not rows[0]]
        return ("\n".join(lines) + "\n\n").encode()
