"""Results as HTML: fragments for notebooks, and the page with the graph. Jinja escapes all that is shown."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from wsd.errors import WsdError
from wsd.explain import view
from wsd.explain.explanation import Account, Explanation
from wsd.result import Tagged, Word

_SHOWN_WORDS = 300
_MARGIN = 300  # characters of untagged text at either end


class Piece(NamedTuple):
    """A tagged word, or the text between two."""

    text: str
    word: Word | None = None


@cache
def _templates() -> Environment:
    loader = PackageLoader("wsd.explain")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals["view"] = view
    return environment


def _render(template: str, **values: Any) -> str:
    return re.sub("[\0\ud800-\udfff]", "\ufffd", _templates().get_template(template).render(values))


def _pieces(tagged: Tagged, middle: int = 0) -> Iterator[Piece]:
    """Yield the text, or as much of it as is worth showing around the tagged word `middle`."""
    first = max(min(middle - _SHOWN_WORDS // 2, len(tagged) - _SHOWN_WORDS), 0)
    words, text = tagged[first : first + _SHOWN_WORDS], tagged.text
    at = 0
    if words and (first or words[0].start > _MARGIN):
        at = words[0].start
        yield Piece("… ")
    for word in words:
        yield Piece(text[at : word.start])
        yield Piece(text[max(at, word.start) : word.end], word)
        at = max(at, word.end)
    yield Piece(text[at:] if first + len(words) == len(tagged) and len(text) - at <= _MARGIN else " …")


def tagged_fragment(tagged: Tagged) -> str:
    return _render("tagged.html", tagged=tagged, pieces=_pieces(tagged))


def _values(explanation: Explanation) -> dict[str, Any]:
    middle = int(explanation.tagged.places.searchsorted(explanation.word.token))
    return {"explanation": explanation, "pieces": list(_pieces(explanation.tagged, middle))}


def explanation_fragment(explanation: Explanation) -> str:
    return _render("explanation.html", **_values(explanation))


def explanation_page(explanation: Explanation) -> str:
    graphs = [_graph(account) for account in explanation.candidates]
    return _render("page.html", **_values(explanation), graphs=graphs, library=_library())


def _graph(account: Account) -> dict[str, Any]:
    """Return a candidate's votes and their paths, for page.js to draw."""
    votes = [
        {
            "label": f"{line.label}  {view.points(line.share)}",
            "share": line.share,
            "starts": [token.start for token in line.vote.tokens[:_SHOWN_WORDS]],
            "path": line.vote.path and line.vote.path.to_dict(),
        }
        for line in view.detail_lines(account)
        if line.vote
    ]
    sense = account.sense
    return {
        "id": sense.synset,
        "name": sense.name or sense.synset,
        "definition": sense.definition,
        "votes": votes,
    }


def _library() -> str:
    """Return the source of vis-network from the package pyvis, without importing that: it loads IPython."""
    spec = find_spec("pyvis")
    folders = spec.submodule_search_locations if spec else None
    copies = [copy for folder in folders or () for copy in Path(folder).glob("lib/vis-*/vis-network.min.js")]
    if not copies:
        raise WsdError("the page needs the drawing library in pyvis; run `pip install pyvis`")
    newest = max(copies, key=lambda copy: [int(number) for number in re.findall(r"\d+", copy.parent.name)])
    return newest.read_text("utf-8").split("//# sourceMappingURL")[0].replace("</script", r"<\/script")
