"""Key files: gold keys, systems' answers and sense clusters."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from wsd.formats.source import PathLike, Reading, Source

Key = dict[str, list[str]]
"""The sense keys or synset ids of each instance id."""


class Answer(NamedTuple):
    """A system's senses for one instance. Several share the credit, as in the official scorers."""

    senses: tuple[str, ...]
    tied: bool = False
    """Whether a sense that was not chosen scored the same."""
    spans: bool = False
    """Whether the senses are those of several spans of raw text, so that any one earns the whole credit."""


Answers = dict[str, Answer]


def _number(field: str) -> float | None:
    try:
        return float(field)
    except ValueError:
        return None


def _answer(senses: list[str]) -> Answer:
    scores = [score for field in senses[1::2] if (score := _number(field)) is not None]
    if scores and 2 * len(scores) == len(senses):
        best = max(scores)
        return Answer((senses[2 * scores.index(best)],), scores.count(best) > 1)
    return Answer(tuple(dict.fromkeys(senses)))


def _fields(source: Source) -> Iterator[list[str]]:
    """Yield the fields of each line that is not blank or a comment."""
    rows = (line.partition("!!")[0].split() for line in source)
    return (fields for fields in rows if fields and not fields[0].startswith("#"))


def _document_first(fields: list[str]) -> bool:
    return len(fields) > 1 and fields[1].startswith(f"{fields[0]}.")


def names_documents(path: PathLike, *, encoding: str | None = None) -> bool:
    """Return whether a key file has Senseval's layout, with the document before the instance."""
    with Source(path, Reading(encoding=encoding)) as source:
        return _document_first(next(_fields(source), []))


def _read(path: PathLike, encoding: str | None) -> Answers:
    answers = Answers()
    with Source(path, Reading(encoding=encoding)) as source:
        for fields in _fields(source):
            instance, *senses = fields[1:] if _document_first(fields) else fields
            if instance.startswith(("<", "{")) or (not senses and any(mark in instance for mark in "%,;")):
                raise source.error("not a line of a key file; write `instance-id sense-key`, with a space")
            if instance in answers:
                raise source.error(f"{instance} is listed twice; put all its senses on one line")
            answers[instance] = _answer(senses)
    return answers


def read_answers(path: PathLike, *, encoding: str | None = None) -> Answers:
    """Read lines of `[document] instance sense... [!! comment]`, or of `instance sense score sense score...`.

    Of scored senses, the first with the best score is the answer.
    """
    return {instance: answer for instance, answer in _read(path, encoding).items() if answer.senses}


def read_key(path: PathLike, *, encoding: str | None = None) -> Key:
    """Read a gold key, in the layout of `read_answers`."""
    return {instance: list(a.senses) for instance, a in read_answers(path, encoding=encoding).items()}


def format_key(answers: Mapping[str, Answer], documents: Mapping[str, str] | None = None) -> str:
    """Return a key file. With the `documents` of the instances, it has Senseval's first column."""
    lines = []
    for instance, answer in answers.items():
        first = [documents[instance]] if documents else []
        lines.append(" ".join([*first, instance, *answer.senses]) + "\n")
    return "".join(lines)


def read_clusters(path: PathLike, *, encoding: str | None = None) -> list[list[str]]:
    """Read a coarse inventory: one cluster of sense keys to a line."""
    with Source(path, Reading(encoding=encoding)) as source:
        return [line.split() for line in source if line.strip()]


def coarsen(gold: Key, clusters: Iterable[list[str]]) -> Key:
    """Return the key that also accepts every sense in the cluster of a gold sense."""
    mates: dict[str, list[str]] = {}
    for cluster in clusters:
        for sense in cluster:
            mates.setdefault(sense.lower(), []).extend(cluster)
    return {
        instance: list(dict.fromkeys(senses + [mate for s in senses for mate in mates.get(s.lower(), [])]))
        for instance, senses in gold.items()
    }
