"""An explanation as text."""

import re
import textwrap

import click

from wsd.explain.explanation import Account, Explanation
from wsd.explain.paths import Path
from wsd.explain.view import detail_lines, equation, percent, points, summary

_AROUND = 160  # characters of the text shown on either side of the word
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str) -> str:
    """Return text on one line, and without anything that a terminal would obey."""
    return _CONTROL.sub("\ufffd", re.sub(r"\s+", " ", text))


def explanation_text(explanation: Explanation, width: int = 100, *, colour: bool = False) -> str:
    text, word = explanation.tagged.text, explanation.word
    before, after = text[max(word.start - _AROUND, 0) : word.start], text[word.end : word.end + _AROUND]
    if word.start > _AROUND:
        before = "... " + before.split(" ", 1)[-1]
    if word.end + _AROUND < len(text):
        after = after.rsplit(" ", 1)[0] + " ..."
    lines = textwrap.wrap(plain(f"{before}[{word.text}]{after}").strip(), width)
    lines += [click.style(line, dim=True) for line in textwrap.wrap(plain(summary(explanation)), width)]
    for rank, account in enumerate(explanation.candidates):
        lines += ["", *_account(account, width, chosen=rank == 0)]
    return "\n".join(lines) if colour else click.unstyle("\n".join(lines))


def _account(account: Account, width: int, *, chosen: bool) -> list[str]:
    sense, margin = account.sense, " " * 8
    title = f"{percent(account.probability):>6}  {plain(sense.name or sense.synset)}"
    title = click.style(title, "green" if chosen else None, bold=True)
    lines = [f"{title}  {click.style(plain(sense.key), dim=True)}"]
    lines += [margin + line for line in textwrap.wrap(plain(sense.definition), width - len(margin))]
    lines.append(margin + click.style(f"= {equation(account)}", "cyan"))
    parts = detail_lines(account)
    labels = [plain(part.label) for part in parts]
    room = min(max(map(len, labels), default=0), 20)
    for part, label in zip(parts, labels, strict=True):
        head = f"{margin}{points(part.share):>7}  {label:{room}} "
        pieces = _path(part.vote.path) if part.vote else [click.style(w, dim=True) for w in part.note.split()]
        lines += _fill(head, pieces, width, len(margin) + room + 12)
    return lines


def _path(path: Path | None) -> list[str]:
    if path is None:
        return []
    steps = [f"{click.style(f'-[{plain(s.phrase)}]->', dim=True)} {plain(s.to.name)}" for s in path.steps]
    return [plain(path.start.name), *(steps or [click.style("(one of its own senses)", dim=True)])]


def _fill(head: str, pieces: list[str], width: int, indent: int) -> list[str]:
    """Return `head` and the pieces, which are not broken, in lines."""
    lines = [head]
    for at, piece in enumerate(pieces):
        if at and len(click.unstyle(f"{lines[-1]} {piece}")) > width:
            lines.append(" " * indent)
        lines[-1] += f" {piece}"
    return [line.rstrip() for line in lines]
