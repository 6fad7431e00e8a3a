"""Reads a spaCy `Doc`. Lemmas, tags and particles are spaCy's; wsd's analyser adds collocations and names."""

from typing import TYPE_CHECKING, Any, NamedTuple

from wsd.document import Document, Token, wordnet_pos
from wsd.errors import InputError
from wsd.lexicon import normal_lemma
from wsd.tokens import NAME_TAGS, Completer, check_size, sense_id

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Token as SpacyToken

_PARTICLES = "prt", "compound:prt"


class Origin(NamedTuple):
    """The `source` of a document that was read from a `Doc`."""

    doc: "Doc"
    members: list[list[int]]
    """For each token, the indices of spaCy's tokens that it is made of."""


def _tag(token: "SpacyToken") -> str:
    return token.pos_ or token.tag_


class _Reader:
    def __init__(self, doc: "Doc", completer: Completer) -> None:
        self.text, self._completer, self._tokens = doc.text, completer, list(doc)
        check_size(Document(self.text))
        self._readings = completer.readings(Document(self.text))
        pinning = bool(self._tokens) and self._tokens[0].has_extension("wsd_pin")
        self._pins = [sense_id(token._.wsd_pin or "") if pinning else "" for token in self._tokens]

    def _known(self, lemma: str, pos: str) -> bool:
        return self._completer.lexicon.word(lemma, pos) >= 0

    def _collocation(self, first: "SpacyToken", read: Token) -> list["SpacyToken"]:
        """Return the tokens of what the analyser read as one word, if spaCy's analysis allows it."""
        run = [first]
        while run[-1].idx + len(run[-1]) < read.end:
            run.append(self._tokens[run[-1].i + 1])
        if (first.idx, run[-1].idx + len(run[-1])) != (read.start, read.end) or not read.lemma:
            return []
        if any(self._pins[token.i] for token in run[1:]):
            return []
        parts = [wordnet_pos(_tag(token)) for token in run]
        hyphenated = not any(token.whitespace_ for token in run[:-1])
        return run if hyphenated or read.pos in "ar" or read.pos in parts else []

    def _word(self, token: "SpacyToken", read: Token | None) -> tuple[list["SpacyToken"], str, str]:
        """Return the tokens of the word that starts at `token`, its lemma and its part of speech."""
        if read and read.end > token.idx + len(token) and (run := self._collocation(token, read)):
            return run, read.lemma, read.pos
        if not (pos := wordnet_pos(_tag(token))):
            return [token], "", ""
        if _tag(token) in NAME_TAGS and read and not read.lemma:
            return [token], "", pos  # Mr. Baker is no baker
        lemma = normal_lemma(token.lemma_)
        if not self._known(lemma, pos):
            lemma = self._completer.lemma(token.text, pos) or lemma
        for child in token.rights if pos == "v" else ():
            if child.dep_ in _PARTICLES and self._known(joined := f"{lemma}_{child.lower_}", pos):
                return [token, child], joined, pos
        return [token], lemma, pos

    def read(self) -> tuple[list[Token], list[list[int]]]:
        tokens: list[Token] = []
        members: list[list[int]] = []
        taken: set[int] = set()
        sentence = 0
        for token in self._tokens:
            sentence += bool(token.i and token.is_sent_start)
            if token.i in taken or token.is_space:
                continue
            run, lemma, pos = self._word(token, self._readings.at(token.idx))
            members.append([each.i for each in run if not each.is_space])
            taken.update(members[-1])
            last = run[-1] if run[-1].i - token.i < len(run) else token  # a split verb spans only itself
            start, end = token.idx, last.idx + len(last)
            tokens.append(
                Token(self.text[start:end], lemma, pos, start, end, sentence, sense=self._pins[token.i])
            )
        return tokens, members


def read_doc(given: Any, completer: Completer) -> Document:
    """Return a spaCy `Doc`, or a copy of a `Span`, as a document."""
    doc: Doc = given.as_doc(copy_user_data=True) if hasattr(given, "as_doc") else given
    if len(doc) and not (doc.has_annotation("POS") or doc.has_annotation("TAG")):
        raise InputError(
            "the Doc has no parts of speech; add wsd after a tagger, as in spacy.load('en_core_web_sm'), "
            "or give the text itself to wsd.load().tag"
        )
    reader = _Reader(doc, completer)
    tokens, members = reader.read()
    return Document(reader.text, tokens=tokens, source=Origin(doc, members))
