"""UKB's context files: a line with the context's id, then a line of `lemma#pos#id#control#weight`."""

from collections.abc import Iterator

from wsd.document import Document, Token, wordnet_pos
from wsd.formats.source import Source
from wsd.lexicon import normal_lemma


def _token(element: str, context: str, source: Source) -> Token:
    """Return an element's token, or raise a ValueError that says what is wrong with it."""
    fields = element.split("#")
    if len(fields) not in (4, 5) or not fields[0]:
        raise ValueError("is not lemma#pos#id#control")
    word, pos, id, control, *rest = fields
    try:
        weight = float(rest[0]) if rest else 1.0
    except ValueError:
        weight = -1
    if not 0 <= weight <= 1e9:
        raise ValueError("needs a weight from 0 to 1e9")
    if control == "2":
        if source.lexicon and source.lexicon.find(word)[0] < 0:
            raise ValueError(f"names no sense of {source.lexicon.info.name}")
        return Token(word, sense=word, target=False, weight=weight)
    if control not in ("0", "1"):
        raise ValueError("needs the control 0 (context), 1 (target) or 2 (concept)")
    if pos and not wordnet_pos(pos):
        raise ValueError("needs the part of speech n, v, a or r")
    id = "" if control == "0" else id if "." in id else f"{context}.{id}"  # a bare w1 recurs in each context
    return Token(word, normal_lemma(word), wordnet_pos(pos) or "n", id=id, target=bool(id), weight=weight)


def read_ukb(source: Source) -> Iterator[Document]:
    """Yield a document for each context."""
    context = None
    for line in filter(None, map(str.strip, source)):
        if "#" not in line:
            if context is not None:
                yield Document("", context, [])
            context = line.split()[0]
            continue
        if context is None:
            source.bad("the context has no id; put one on the line above")
            continue
        source.check_size(len(line))
        tokens = []
        for element in line.split():
            try:
                tokens.append(_token(element, context, source))
            except ValueError as error:
                source.bad(f"{element[:60]!r} {error}; mend it")
                break
        else:
            yield Document.of_tokens(tokens, context)
        context = None
    if context is not None:
        yield Document("", context, [])
