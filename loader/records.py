"""Streams the records of a large XML file, one small tree at a time."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wsd.errors import InputError

from .files import Member

MAX_RECORD = 2**22  # bytes
ENTITIES = "XML that declares entities is refused; remove them"
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<([\w:.-]+)", re.DOTALL)


def root_tag(member: Member) -> str:
    """Return the name of an XML file's outermost element, and "" for any other file."""
    match = _ROOT.match(member.head)
    return match[1] if match else ""


def damaged_xml(error: expat.ExpatError) -> str:
    return f"the XML is damaged or cut short ({expat.ErrorString(error.code)}); get a new copy"


def records(member: Member, tag: str) -> Iterator[tuple[int, Element]]:
    """Yield each outermost `tag` element with its first line. Entities are refused, and no DTD is read."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    done: list[tuple[int, Element]] = []
    builder, depth, line = TreeBuilder(), 0, 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal builder, depth, line
        if not depth:
            if name != tag:
                return
            builder, line = TreeBuilder(), parser.CurrentLineNumber
            parser.CharacterDataHandler = builder.data
        depth += 1
        builder.start(name, attributes)

    def end(name: str) -> None:
        nonlocal depth
        if depth:
            depth -= 1
            element = builder.end(name)
            if not depth:
                parser.CharacterDataHandler = None
                done.append((line, element))

    def entity(*_: object) -> None:
        raise member.error(parser.CurrentLineNumber, ENTITIES)

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, entity
    pending, block = 0, b" "
    while block:
        block = member.stream.read(2**16)
        try:
            parser.Parse(block, not block)
        except expat.ExpatError as error:
            raise member.error(error.lineno, damaged_xml(error)) from None
        except (LookupError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise member.error(1, "the XML's encoding is not supported; save the file as UTF-8") from None
        pending = 0 if done else pending + len(block)
        if pending > MAX_RECORD:
            limit = f"no <{tag}> ends within the limit of {MAX_RECORD >> 20} MB"
            raise member.error(parser.CurrentLineNumber, f"{limit}; check that it is the right file")
        yield from done
        done.clear()
