"""What the terminal and the page show alike."""

from typing import NamedTuple

from wsd.explain.explanation import Account, Explanation, Vote
from wsd.explain.shares import WALKS

VISIBLE = 0.0005
"""The least share that does not round to 0.0 points."""

_LIKELY = 0.05
_FAMILIES = {
    "vectors": "context: likeness of its meaning to the words around it",
    "partners": "context: likeness of its neighbours to those in the lexicon's texts",
    "mentions": "context: words of its gloss, and related senses, in the text",
    "encoder": "context: the sentence encoder",
    "cues": "grammar: its inflection, and the kinds of word around it",
    "frames": "grammar: how its verb frames fit",
    "capitals": "grammar: whether it is written as a name",
}
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class Line(NamedTuple):
    """A part of a candidate's probability: a word's vote, or a family of other signals."""

    share: float
    label: str
    note: str = ""
    vote: Vote | None = None


def points(share: float) -> str:
    return f"{round(100 * share, 1) or 0:+.1f}"


def percent(probability: float) -> str:
    return f"{100 * probability:.1f}%"


def equation(account: Account) -> str:
    """Return such as "frequency 35.0 + context 52.0"."""
    text = f"frequency {100 * account.frequency:.1f}"
    for group in "context", "grammar":
        if group == "context" or any(signal.group == group for signal in account.signals):
            signed = points(getattr(account, group))
            text += f" {signed[0]} {group} {signed[1:]}"
    return text


def detail_lines(account: Account) -> list[Line]:
    """Return the visible parts of the context and grammar shares, or none for a sense with little to show."""
    votes = [vote for vote in account.votes if vote.share >= VISIBLE]
    if not votes and account.probability < _LIKELY:
        return []
    lines = [Line(v.share, v.text + f" ×{len(v.tokens)}" * (len(v.tokens) > 1), vote=v) for v in votes]
    rest = account.other_words + sum(vote.share for vote in account.votes[len(votes) :])
    lines.append(Line(rest, "(other words)" if votes else "(words)"))
    signals = [signal for signal in account.signals if signal.group != "frequency" and signal.family != WALKS]
    for family in dict.fromkeys(signal.family for signal in signals):
        own = [signal for signal in signals if signal.family == family]
        lines.append(Line(sum(s.share for s in own), f"({family})", _FAMILIES.get(family, own[0].meaning)))
    return [line for line in lines if abs(line.share) >= VISIBLE]


def summary(explanation: Explanation) -> str:
    """Return such as "bank (noun), 10 senses in WordNet 3.0, method pooled"."""
    word, tagged, senses = explanation.word, explanation.tagged, len(explanation.candidates)
    name = f"{word.lemma.replace('_', ' ')} ({_PARTS_OF_SPEECH.get(word.pos, word.pos)})"
    choice = (
        "pinned to a sense" if explanation.pinned else f"{senses} senses" if senses > 1 else "only one sense"
    )
    which = f", occurrence {explanation.nth} of {explanation.occurrences}" * (explanation.occurrences > 1)
    return f"{name}{which}: {choice} in {tagged.lexicon.info.name}, method {tagged.method}"
