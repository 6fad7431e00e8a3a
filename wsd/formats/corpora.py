"""Sense-annotated corpora in XML: the unified framework, SemEval-2007 task 7 and SemCor."""

import re
from collections.abc import Iterator
from functools import partial
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from wsd.document import Document, Token, wordnet_pos
from wsd.errors import InputError
from wsd.formats.source import MAX_RECORD_CHARACTERS, Source
from wsd.lexicon import normal_lemma

_CHUNK = 1 << 20
_MAX_DEPTH = 100
_MISSPELT_UTF8 = re.compile(rb"""\A(<\?xml[^>]*encoding=["']utf)8""", re.IGNORECASE)  # task 7 has it
_MARKER = re.compile(r"\((?:a|p|ip)\)")  # an adjective's position, which WordNet 3.0's keys lack
_KEY_POS = dict(zip("12345", "nvara", strict=True))


class Labels(dict[str, list[str]]):
    """The `source` of a document that carries its own gold keys, by instance id."""


class _Builder:
    """Gathers documents from a parser's events, without building a tree."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.parser = DefusedXMLParser(target=self)
        self.done: list[Document] = []
        self.open: list[str] = []
        self.text: list[str] = []
        self.attributes: dict[str, str] = {}
        self.tokens: list[Token] | None = None
        self.labels = Labels()
        self.id, self.semcor = "", False
        self.count = self.sentence = self.instances = self.size = 0

    @property
    def line(self) -> int:
        return int(self.parser.parser.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.open:
            self.semcor = tag == "contextfile"
            if tag not in ("corpus", "contextfile"):
                expected = "<corpus> (unified framework, SemEval-2007) or <contextfile> (SemCor)"
                raise self.source.error(f"the root is <{tag}>, not {expected}; convert it to text", self.line)
        if len(self.open) > _MAX_DEPTH:
            raise self.source.error(f"elements nest more than {_MAX_DEPTH} deep; flatten them", self.line)
        self._bare_words()
        self.open.append(tag)
        self.attributes = attributes
        if tag in ("text", "context"):
            if self.tokens is not None:
                raise self.source.error(f"<{tag}> inside a document; close the one before it", self.line)
            self.count += 1
            self.id = attributes.get("id") or attributes.get("filename") or self.source.id(self.count)
            self.tokens, self.labels = [], Labels()
            self.sentence = self.instances = self.size = 0

    def data(self, text: str) -> None:
        self.text.append(text)
        self.size += len(text)

    def end(self, tag: str) -> None:
        self.open.pop()
        if tag in ("wf", "instance", "punc"):
            text, self.text = " ".join("".join(self.text).split()), []
            self._add(self._semcor_token(text) if self.semcor else self._token(tag, text))
            return
        self._bare_words()
        if tag in ("sentence", "s"):
            self.sentence, self.instances = self.sentence + 1, 0
        elif tag in ("text", "context") and self.tokens is not None:
            self.done.append(Document.of_tokens(self.tokens, self.id, self.labels if self.semcor else None))
            self.tokens = None

    def _add(self, token: Token) -> None:
        if self.tokens is None:
            raise self.source.error(f"{token.text[:40]!r} is in no document; put it in a <text>", self.line)
        self.tokens.append(token)
        self.size += not token.text  # it is still followed by a space

    def _bare_words(self) -> None:
        """Keep the words between elements, which is how task 7 gives those that are no instances."""
        for word in "".join(self.text).split():
            self._add(Token(word, sentence=self.sentence, target=False))
        self.text.clear()

    def _token(self, tag: str, text: str) -> Token:
        get = self.attributes.get
        lemma, pos = normal_lemma(get("lemma", "")), wordnet_pos(get("pos", ""))
        if tag != "instance":
            return Token(text, lemma, pos, sentence=self.sentence, target=False)
        if missing := [name for name in ("id", "lemma", "pos") if not get(name)]:
            raise self.source.error(f"the instance {text!r} has no {missing[0]}; add it", self.line)
        return Token(text, lemma, pos, sentence=self.sentence, id=self.attributes["id"])

    def _semcor_token(self, text: str) -> Token:
        get = self.attributes.get
        if get("pn"):  # a name's lemma is its class, such as "person"
            return Token(text, "", "n", sentence=self.sentence, target=False)
        lemma, senses = normal_lemma(get("lemma") or text), get("lexsn", "")
        pos = _KEY_POS.get(senses[:1]) or ("" if get("cmd") == "ignore" else wordnet_pos(get("pos", "")))
        numbers = get("wnsn", "").split(";")  # 0 marks a sense that WordNet has dropped
        keys = [
            f"{lemma}%{_MARKER.sub('', sense)}"
            for at, sense in enumerate(senses.split(";"))
            if sense and numbers[at : at + 1] != ["0"]
        ]
        if not keys:
            return Token(text, lemma, pos, sentence=self.sentence, target=False)
        instance = f"{self.id}.s{self.sentence:03}.t{self.instances:03}"
        self.labels[instance] = keys
        self.instances += 1
        return Token(text, lemma, pos, sentence=self.sentence, id=instance)


def _chunks(source: Source) -> Iterator[bytes | str]:
    """Yield bytes, so that the XML declaration says their encoding, unless they are decoded already."""
    if source.is_text:
        yield from iter(partial(source.read_text, _CHUNK), "")
    elif head := source.read_bytes(_CHUNK):
        yield _MISSPELT_UTF8.sub(rb"\1-8", head)
        yield from iter(partial(source.read_bytes, _CHUNK), b"")


def read_xml(source: Source) -> Iterator[Document]:
    """Yield one document per <text> or <context>. Every token is kept; only instances are targets."""
    builder, fed = _Builder(source), 0
    try:
        for chunk in _chunks(source):
            builder.parser.feed(chunk)
            fed += len(chunk)
            source.check_size(builder.size, line=builder.line)
            if fed - builder.parser.parser.CurrentByteIndex > MAX_RECORD_CHARACTERS:
                raise source.error("a tag or comment never ends; mend the file", builder.line)
            yield from builder.done
            builder.done.clear()
        if fed:
            builder.parser.close()
        yield from builder.done
    except DefusedXmlException:
        raise source.error("XML entities are refused; write their text in place", builder.line) from None
    except InputError:
        raise
    except (LookupError, ValueError):
        raise source.error("the declared encoding cannot be read; name it with --encoding", 1) from None
    except ParseError as error:
        cure = "mend the file, or name its encoding with --encoding"
        raise source.error(f"bad XML ({ErrorString(error.code)}); {cure}", error.position[0]) from None
