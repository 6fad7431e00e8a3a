"""Reading CoNLL-U. The lines are kept, so that the writer can give them back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wsd.document import Document, Token, wordnet_pos
from wsd.formats.source import MAX_RECORD_CHARACTERS, Source
from wsd.lexicon import Lexicon, normal_lemma, split_list

SENTENCES_PER_DOCUMENT = 1000
"""Where no `# newdoc` says what belongs together."""

_NEWDOC = re.compile(r"#\s*newdoc\b\s*(?:id\s*=\s*(.*))?")
_SENT_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")
_ID = re.compile(r"\d+(?:[-.]\d+)?")
_LONGEST_COMPOUND = 5


@dataclass
class Lines:
    """The `source` of a document from CoNLL-U."""

    lines: list[str] = field(default_factory=list)
    of_token: list[int] = field(default_factory=list)
    """For each token, the line that takes its sense."""


class _Row(NamedTuple):
    line: int
    id: str
    form: str
    lemma: str
    tag: str
    head: str
    relation: str

    @property
    def is_name(self) -> bool:
        return self.tag in ("PROPN", "NNP", "NNPS")


def _sentences(source: Source) -> Iterator[list[str]]:
    """Yield the lines up to each blank line, and that one, without their ends."""
    lines: list[str] = []
    size, good = 0, True
    for line in source:
        lines.append(line := line.lstrip("\ufeff").rstrip("\r\n"))
        size += len(line) + 1
        if size > MAX_RECORD_CHARACTERS:
            raise source.error(f"the sentence has more than {MAX_RECORD_CHARACTERS:,} characters; cut it up")
        if not line.strip():
            yield lines if good else [first for first in lines if _NEWDOC.match(first)]
            lines, size, good = [], 0, True
        elif not line.startswith("#") and not (
            line.count("\t") == 9 and _ID.fullmatch(line.split("\t", 1)[0])
        ):
            source.bad("a CoNLL-U word has a number and nine more columns, between tabs; mend the sentence")
            good = False
    if lines and good:
        yield [*lines, ""]


def _rows(lines: list[str], first: int) -> Iterator[_Row]:
    for at, line in enumerate(lines, first):
        if line[:1].isdigit():
            id, form, lemma, upos, xpos, _, head, relation, _, _ = line.split("\t")
            if id.isdigit():  # neither a range of words nor an empty node
                lemma, tag = normal_lemma(form if lemma == "_" else lemma), xpos if upos == "_" else upos
                yield _Row(at, id, form, lemma, tag, head, relation)


def _has_name(lexicon: Lexicon, lemma: str) -> bool:
    """Return whether a lemma is a noun of the lexicon, and not only a common one."""
    if (word := lexicon.word(lemma, "n")) < 0:
        return False
    lists = (lexicon.synset_lemmas[lexicon.sense_synset[sense]] for sense in lexicon.senses(word))
    spellings = [name for names in lists for name in split_list(names) if normal_lemma(name) == lemma]
    return not spellings or not all(name.islower() for name in spellings)


def _compound(rows: list[_Row], at: int, lexicon: Lexicon) -> tuple[int, str]:
    """Return the end and the lemma of the longest compound or name that starts at a row and is known."""
    end = at + 1
    while end < min(len(rows), at + _LONGEST_COMPOUND) and (
        (rows[end - 1].relation in ("compound", "amod") and wordnet_pos(rows[end].tag) == "n")
        or (rows[end - 1].is_name and rows[end].is_name)
    ):
        end += 1
    for last in range(end - 1, at, -1):
        for ending in normal_lemma(rows[last].form), rows[last].lemma:
            lemma = "_".join([*(normal_lemma(row.form) for row in rows[at:last]), ending])
            if lexicon.word(lemma, "n") >= 0:
                return last + 1, lemma
    return at + 1, rows[at].lemma


def _join(rows: list[_Row], lexicon: Lexicon) -> Iterator[_Row]:
    """Join the compounds and phrasal verbs that the parse marks and the lexicon has; drop other names."""
    particles = {row.head: row for row in rows if row.relation in ("compound:prt", "prt")}
    verbs = {
        row.id: lemma
        for row in rows
        if row.id in particles and lexicon.word(lemma := f"{row.lemma}_{particles[row.id].lemma}", "v") >= 0
    }
    at = 0
    while at < len(rows):
        row, (end, lemma) = rows[at], _compound(rows, at, lexicon)
        if end > at + 1:
            yield rows[end - 1]._replace(form=" ".join(r.form for r in rows[at:end]), lemma=lemma, tag="n")
        elif row.id in verbs:
            yield row._replace(lemma=verbs[row.id])
        elif row.head in verbs and particles[row.head] is row:
            yield row._replace(tag="")
        elif row.is_name:
            alone = not any(other.is_name for other in rows[max(at - 1, 0) : at] + rows[end : end + 1])
            yield row if alone and _has_name(lexicon, lemma) else row._replace(lemma="")
        else:
            yield row
        at = end


def read_conllu(source: Source) -> Iterator[Document]:
    """Yield a document for each `# newdoc`. A word's id is its sentence's, a dot and its number."""
    kept, number, named = Lines(), 1, False
    tokens: list[Token] = []
    id, count, size = source.id(number), 0, 0
    for lines in _sentences(source):
        comments = [line for line in lines if line.startswith("#")]
        newdoc = next(filter(None, map(_NEWDOC.match, comments)), None)
        has_words = any(line[:1].isdigit() for line in lines)
        if tokens and (newdoc or (has_words and not named and count >= SENTENCES_PER_DOCUMENT)):
            yield Document.of_tokens(tokens, id, kept)
            kept, tokens, number, count, size = Lines(), [], number + 1, 0, 0
            id = source.id(number)
        if newdoc:
            id, named = (newdoc[1] or "").strip() or id, True
        if has_words:
            count += 1
            sentence = next((m[1].strip() for m in map(_SENT_ID.match, comments) if m), f"{id}.s{count}")
            rows = list(_rows(lines, len(kept.lines)))
            for row in _join(rows, source.lexicon) if source.lexicon else rows:
                pos = wordnet_pos(row.tag)
                tokens.append(Token(row.form, row.lemma, pos, -1, -1, count - 1, f"{sentence}.{row.id}"))
                kept.of_token.append(row.line)
                size += len(row.form) + 1
            source.check_size(size, "add `# newdoc` lines")
        kept.lines += lines
    if kept.lines:
        yield Document.of_tokens(tokens, id, kept)
