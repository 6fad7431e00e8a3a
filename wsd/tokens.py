"""Turns tokens, in the shapes that other tools give them, into a document."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from wsd.document import MAX_DOCUMENT_CHARACTERS, Document, Token, wordnet_pos
from wsd.errors import InputError
from wsd.lexicon import Sense, normal_lemma
from wsd.store import Store

if TYPE_CHECKING:
    from wsd.text import Analyser

TokenLike = Token | str | Sequence[str] | Mapping[str, Any]
"""A `Token`, its fields in a dict, a bare word, (word, tag) or (word, lemma, tag)."""

Text = str | Document | Iterable[TokenLike] | Iterable[Sequence[TokenLike]]
"""Raw text, a document, tokens, or sentences of tokens."""

_UNIVERSAL = "ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SPACE SYM X"
_PENN = "CC CD DT EX FW IN LS MD PDT POS PRP PRP$ RP TO UH WDT WP WP$ WRB -LRB- -RRB- -NONE-"
_ONTONOTES = "ADD AFX GW HYPH NFP NIL XX _SP"
_FUNCTION_TAGS = frozenset(f"{_UNIVERSAL} {_PENN} {_ONTONOTES}".split())
NAME_TAGS = "PROPN", "NNP", "NNPS"
_AUXILIARIES = "be", "have", "do"
_SHAPES = "a wsd.Token, a word, (word, tag) or (word, lemma, tag)"


def _part_of_speech(tag: object) -> str | None:
    """Return n, v, a or r, "" for a function word or punctuation, and None for what is no tag."""
    if not isinstance(tag, str):
        return None
    if pos := wordnet_pos(tag) or wordnet_pos(tag.upper()) or wordnet_pos(tag.lower()):
        return pos
    return "" if tag.upper() in _FUNCTION_TAGS or not any(map(str.isalpha, tag)) else None


def _is_fields(item: Any) -> bool:
    if not isinstance(item, tuple | list) or len(item) not in (2, 3):
        return False
    return isinstance(item[0], str) and all(isinstance(field, str | None) for field in item)


def _are_sentences(items: list[Any]) -> bool:
    """Tell sentences from tokens: `["bank", "NN"]`, as JSON has it, is a token, `["Banks", "lend"]` not."""
    if any(isinstance(item, Token | str | Mapping) or not isinstance(item, Sequence) for item in items):
        return False
    if not all(map(_is_fields, items)):
        return True
    return not any(isinstance(item, tuple) or _part_of_speech(item[-1]) for item in items)


def _token(item: Any) -> Token:
    if isinstance(item, Token):
        return item
    if isinstance(item, str):
        return Token(item)
    if isinstance(item, Mapping):
        if "text" not in item or item.keys() - set(Token._fields):
            raise TypeError(
                f"a token needs 'text', and may have {', '.join(Token._fields[1:])}: {item!r:.80}"
            )
        return Token(**item)
    if _is_fields(item):
        return Token(item[0], item[1] if len(item) == 3 else "", item[-1])
    raise TypeError(f"a token is {_SHAPES}, not {item!r:.80}; tag_many takes many texts")


def _flatten(given: Iterable[Any]) -> list[Token]:
    items = list(given)
    if any(isinstance(item, str) and len(item.split()) > 1 for item in items):
        raise TypeError(
            "these strings are texts, not words; use tag_many for texts, or wsd.Token for a phrase"
        )
    if not _are_sentences(items):
        return [_token(item) for item in items]
    return [_token(item)._replace(sentence=number) for number, each in enumerate(items) for item in each]


def _lay_out(tokens: list[Token]) -> Document:
    """Return the tokens as a document, at their own offsets if they all have them."""
    pieces, end = [], 0
    for token in tokens:
        if not end <= token.start == token.end - len(token.text) <= MAX_DOCUMENT_CHARACTERS:
            return Document.of_tokens(tokens)
        pieces += [" " * (token.start - end), token.text]
        end = token.end
    return Document("".join(pieces), tokens=tokens)


def sense_id(sense: Sense | str) -> str:
    return sense.key if isinstance(sense, Sense) else sense


def _normal(token: Token) -> Token:
    """Return the token with WordNet's part of speech, and its pin as an id."""
    pos = _part_of_speech(token.pos or "")
    if pos is None:
        raise InputError(
            f"the token {token.text!r} has the unknown tag {token.pos!r}; use Universal (NOUN), "
            f"Penn (NN) or WordNet (n) tags, and give each token as {_SHAPES}"
        )
    lemma = token.lemma if token.lemma not in (None, "_") else ""
    return Token(token.text, lemma, pos, *token[3:8], sense_id(token.sense or ""), token.weight)


def check_size(document: Document) -> None:
    if len(document.text) > MAX_DOCUMENT_CHARACTERS:
        name = f"document {document.id!r}" if document.id else "the text"
        size = f"{len(document.text):,} characters, and the limit is {MAX_DOCUMENT_CHARACTERS:,}"
        raise InputError(f"{name} has {size}; split it")


class Readings:
    """What wsd's own analyser makes of a text that another tool has cut into tokens."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._starts = tokens, [token.start for token in tokens]

    def at(self, offset: int) -> Token | None:
        """Return the token that covers an offset."""
        at = bisect_right(self._starts, offset) - 1
        return self._tokens[at] if at >= 0 and offset < self._tokens[at].end else None


class Completer:
    """Supplies what a caller's analysis leaves out."""

    def __init__(self, store: Store) -> None:
        self._store, self.lexicon = store, store.lexicon
        self.english = self.lexicon.info.language == "en"
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def _check_english(self) -> None:
        if not self.english:
            raise InputError(
                f"wsd analyses only English, and {self.lexicon.info.name} is not; "
                "give analysed text (CoNLL-U, unified XML, UKB contexts or tagged tokens)"
            )

    @cached_property
    def analyser(self) -> "Analyser":
        from wsd.text import Analyser

        self._check_english()
        return Analyser(self.lexicon, self._store)

    def readings(self, document: Document) -> Readings:
        """Analyse a document afresh, in its own sentences if it has several."""
        if not self.english:
            return Readings([])
        firsts = [
            next(group).start for _, group in groupby(document.tokens or [], lambda token: token.sentence)
        ]
        found = []
        for start, end in pairwise([0, *firsts[1:], len(document.text)]):
            tokens = self.analyser.analyse(document.text[start:end])
            found += (
                [t._replace(start=t.start + start, end=t.end + start) for t in tokens] if start else tokens
            )
        return Readings(found)

    def words(self, form: str) -> list[int]:
        """Return the words that are spelt as `form`, then those that it is an inflection of."""
        words = list(self.lexicon.words(normal_lemma(form)))
        if self.english and any(map(str.isalnum, form)):
            spelling = normal_lemma(form).replace("_", " ")
            entries = [reading.entry for reading in self.analyser.vocabulary.readings(spelling)]
            words += [self.lexicon.word(entry.lemma, entry.pos) for entry in entries]
        return list(dict.fromkeys(words))

    def _lemma(self, form: str, pos: str) -> str:
        """Return the commonest lemma of a form with a part of speech, or ""."""
        lexicon = self.lexicon
        words = [word for word in self.words(form) if chr(lexicon.word_pos[word]) == pos]
        word = max(words, key=lambda w: (lexicon.sense_count[lexicon.senses(w)] + 1).sum(), default=None)
        return "" if word is None else lexicon.word_lemma[word]

    def _with_lemma(self, token: Token, tag: str, read: Token | None) -> Token:
        """Return a content word with its lemma. An auxiliary, or a name that the lexicon lacks, gets none."""
        if read is None:
            return token._replace(lemma=self.lemma(token.text, token.pos) or token.text)
        if tag.upper() in NAME_TAGS:
            return token._replace(lemma=read.lemma if read.start == token.start else "")
        if (read.start, read.end, read.pos) == (token.start, token.end, token.pos) and read.lemma:
            return token._replace(lemma=read.lemma)
        lemma = self.lemma(token.text, token.pos)
        if not read.pos and tag.upper().startswith("VB") and lemma in _AUXILIARIES:
            return token._replace(pos="")  # Penn's tags do not tell auxiliaries from verbs
        return token._replace(lemma=lemma)

    def _with_lemmas(self, document: Document, tags: list[str]) -> Document:
        tokens = list(document.tokens or [])
        if lacking := [at for at, token in enumerate(tokens) if token.pos and not token.lemma]:
            readings = self.readings(document)
            for at in lacking:
                tokens[at] = self._with_lemma(tokens[at], tags[at], readings.at(tokens[at].start))
        return replace(document, tokens=tokens)

    def _with_tags(self, document: Document) -> Document:
        """Give each token the analyser's reading. A collocation's lemma goes to its first token."""
        self._check_english()
        readings, tokens = self.readings(document), list(document.tokens or [])
        numbered, number = any(token.sentence for token in tokens), 0
        for at, token in enumerate(tokens):
            read = readings.at(token.start) or Token("", sentence=number)
            number = token.sentence if numbered else read.sentence
            lemma, pos = (read.lemma, read.pos) if read.start == token.start else ("", "")
            tokens[at] = token._replace(lemma=token.lemma or lemma, pos=pos, sentence=number)
        return replace(document, tokens=tokens)

    def of_tokens(self, given: Any) -> Document:
        """Return a document with one token for each that was given."""
        if isinstance(given, bytes | Mapping | Token) or not isinstance(given, Iterable):
            raise TypeError(f"expected a str, a wsd.Document or a list of tokens, not {type(given).__name__}")
        tokens = _flatten(given)
        document = _lay_out([_normal(token) for token in tokens])
        check_size(document)
        if any(token.pos for token in tokens) or all(token.sense for token in tokens):
            return self._with_lemmas(document, [token.pos for token in tokens])
        return self._with_tags(document)

    def of_document(self, document: Document) -> Document:
        """Return the document with tokens. Those that have WordNet's tags are taken as they are."""
        check_size(document)
        if document.tokens is None:
            return replace(document, tokens=self.analyser.analyse(document.text))
        if all(len(tag) < 2 for tag in {token.pos for token in document.tokens}):
            return document
        normal = replace(document, tokens=[_normal(token) for token in document.tokens])
        return self._with_lemmas(normal, [token.pos for token in document.tokens])
