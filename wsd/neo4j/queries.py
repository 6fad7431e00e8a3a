"""The files of cypher/: query texts, the parameters of the exploration queries, and Browser's style."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import orjson

from wsd.errors import InputError

FOLDER = files("wsd.cypher")
STYLE = FOLDER / "style.grass"

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (\S+))? +(.+)$", re.MULTILINE)


@cache
def cypher(name: str) -> str:
    """Return the text of a file, such as "load/synsets"."""
    return (FOLDER / f"{name}.cypher").read_text("utf-8")


def statements(name: str) -> list[str]:
    """Return the statements of a file that holds several."""
    return [text for text in cypher(name).split(";\n") if text.strip()]


def style_command() -> str:
    """Return the Browser command that sets the style, on one line and without its colon."""
    return f"style {orjson.dumps(orjson.loads(STYLE.read_bytes())).decode()}"


class Query(NamedTuple):
    """An exploration query. Its file begins with a summary and a `// $name = default  meaning` for each
    parameter."""

    name: str
    text: str
    summary: str
    parameters: dict[str, str]
    """The meaning of each."""
    defaults: dict[str, Any]

    @property
    def usage(self) -> str:
        words = [f"[{name}=...]" if name in self.defaults else name.upper() for name in self.parameters]
        return " ".join([self.name, *words])

    @property
    def writes(self) -> bool:
        return "\nMERGE " in self.text

    @property
    def hint(self) -> str:
        """What to check if the query finds nothing."""
        if self.name == "disagreements":
            return "The runs agree, unless they are not two runs of one text: see `wsd neo4j query runs`."
        if self.name == "senses":
            return (
                "WORD must be a lemma, such as goose for geese; `wsd senses WORD` finds the lemma of a form."
            )
        if ":Run" in self.text:
            return "`wsd tag --save` saves a run, and `wsd neo4j query runs` lists those that are saved."
        return "`wsd neo4j query senses LEMMA` lists the keys and names of a word's senses."

    def parse(self, words: Iterable[str]) -> dict[str, str]:
        """Return the values in a command's words: `name=value`, or values in the order of the parameters."""
        named, unnamed = {}, []
        for word in words:
            name, equals, value = word.partition("=")
            if equals and name.isidentifier():
                named[name] = value
            else:
                unnamed.append(word)
        free = [name for name in self.parameters if name not in named]
        if len(unnamed) > len(free):
            raise InputError(f"too many values; the usage is `{self.usage}`, with quotes around a phrase")
        return dict(zip(free, unnamed, strict=False)) | named

    def bind(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return a value for every parameter."""
        values = self.defaults | dict(given)
        if unknown := sorted(values.keys() - self.parameters.keys()):
            raise InputError(f"{self.name} has no parameter {unknown[0]!r}; its usage is `{self.usage}`")
        if missing := [name for name in self.parameters if name not in values]:
            raise InputError(f"{self.name} needs {missing[0].upper()}: {self.parameters[missing[0]]}")
        for name, default in self.defaults.items():
            if not isinstance(default, str) and isinstance(values[name], str):
                if not re.fullmatch(r"[0-9]{1,9}", values[name]):
                    raise InputError(f"{name} is {values[name]!r}; give a whole number")
                values[name] = int(values[name])
        return values

    def standalone(self, **given: Any) -> str:
        """Return the query with its values written in and no comments, for Browser's editor."""
        values = self.bind(given)
        code = "\n".join(line for line in self.text.splitlines() if not line.lstrip().startswith("//"))
        return re.sub(r"\$(\w+)", lambda match: orjson.dumps(values[match[1]]).decode(), code)


def exploration_queries() -> dict[str, Query]:
    queries = {}
    for name in sorted(file.name.removesuffix(".cypher") for file in (FOLDER / "explore").iterdir()):
        text = cypher(f"explore/{name}")
        found = _PARAMETER.findall(text)
        defaults = {parameter: orjson.loads(default) for parameter, default, _ in found if default}
        meanings = {parameter: meaning for parameter, _, meaning in found}
        queries[name] = Query(name, text, text.partition("\n")[0].removeprefix("// "), meanings, defaults)
    return queries


def exploration_query(name: str) -> Query:
    queries = exploration_queries()
    if query := queries.get(name.removesuffix(".cypher").replace("_", "-")):
        return query
    raise InputError(f"there is no query {name!r}; choose from {', '.join(queries)}")
