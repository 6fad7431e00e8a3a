"""The writers of JSON Lines, TSV and key files."""

from typing import Any

import orjson

from wsd.formats.writers import Writer, one_line, synonyms
from wsd.lexicon import Sense
from wsd.result import Tagged


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _string(text: str) -> str:
    return f'"{text}"' if text.isalnum() else _json(text)


def _fields(writer: Writer, sense: Sense) -> dict[str, Any]:
    fields: dict[str, Any] = {"lemma": sense.lemma, "pos": sense.pos, "sense_key": sense.key}
    fields |= {"synset": sense.synset, "name": sense.name}
    if writer.writing.definitions:
        fields["definition"] = sense.definition
    if writer.writing.synonyms:
        fields["synonyms"] = synonyms(sense)
    return fields


class JsonLinesWriter(Writer):
    """One object for each document."""

    def describe(self, sense: Sense) -> str:
        return _json(_fields(self, sense))[1:-1]

    def render(self, tagged: Tagged) -> bytes:
        writing, fragment, words = self.writing, self.fragment, []
        candidates = self.candidates(tagged) if writing.all_senses else []
        for at, token, row, confidence in self.words(tagged):
            more = f',"id":{_json(token.id)}' if token.id else ""
            if writing.ties:
                more += ',"tied":true' if tagged.tied[at] else ',"tied":false'
            if candidates:
                senses = [f'{{{fragment(other)},"confidence":{score}}}' for other, score in candidates[at]]
                more += f',"senses":[{",".join(senses)}]'
            words.append(
                f'{{"start":{token.start},"end":{token.end},"text":{_string(token.text)},'
                f'{fragment(row)},"confidence":{confidence}{more}}}'
            )
        record = {"id": tagged.id, "lexicon": self.lexicon.info.id}
        if writing.with_text:
            record["text"] = tagged.text
        return f'{_json(record)[:-1]},"words":[{",".join(words)}]}}\n'.encode()


def _cell(text: str) -> str:
    """Return text as a cell that stays in its row and column, and that no spreadsheet takes for a formula."""
    if text.isalnum():
        return text
    text = one_line(text)
    if text.startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


class TsvWriter(Writer):
    """One row for each word or, with all senses, for each of its senses."""

    extras = ("all_senses", "definitions", "synonyms", "ties")

    def describe(self, sense: Sense) -> str:
        values = _fields(self, sense).values()
        return "\t".join([_cell(value if isinstance(value, str) else "; ".join(value)) for value in values])

    def header(self) -> bytes:
        writing = self.writing
        names = ["id", "start", "end", "text", "lemma", "pos", "sense_key", "synset", "name"]
        names += ["definition"] * writing.definitions + ["synonyms"] * writing.synonyms + ["confidence"]
        names += ["rank"] * writing.all_senses + ["tied"] * writing.ties + ["instance", "lexicon"]
        return ("\t".join(names) + "\n").encode()

    def render(self, tagged: Tagged) -> bytes:
        id, lexicon, fragment, rows = _cell(tagged.id), _cell(self.lexicon.info.id), self.fragment, []
        candidates = self.candidates(tagged) if self.writing.all_senses else []
        for at, token, row, confidence in self.words(tagged):
            head = f"{id}\t{token.start}\t{token.end}\t{_cell(token.text)}"
            tail = f"{token.id and _cell(token.id)}\t{lexicon}\n"
            if self.writing.ties:
                tail = f"{'true' if tagged.tied[at] else 'false'}\t{tail}"
            if candidates:
                for rank, (other, score) in enumerate(candidates[at], 1):
                    rows.append(f"{head}\t{fragment(other)}\t{score}\t{rank}\t{tail}")
            else:
                rows.append(f"{head}\t{fragment(row)}\t{confidence}\t{tail}")
        return "".join(rows).encode()


class KeyWriter(Writer):
    """`instance-id sense-key` lines. With all senses, each key is followed by its score."""

    extras = ("all_senses",)
    names_lexicon = False

    def describe(self, sense: Sense) -> str:
        return sense.key

    def render(self, tagged: Tagged) -> bytes:
        lines, fragment = [], self.fragment
        candidates = self.candidates(tagged) if self.writing.all_senses else []
        for at, token, row, _ in self.words(tagged):
            id = "_".join((token.id or f"{tagged.id}:{token.start}-{token.end}").split())
            ranked = candidates and " ".join(
                [f"{fragment(other)} {score}" for other, score in candidates[at]]
            )
            lines.append(f"{id} {ranked or fragment(row)}\n")
        return "".join(lines).encode()
