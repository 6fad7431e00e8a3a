"""Labelled data sets, and a tagger's answers on them."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wsd.corpus.stream import Tags
from wsd.document import Document
from wsd.errors import InputError
from wsd.evaluation.keys import Answer, Answers, Key, read_key
from wsd.formats import read_documents
from wsd.formats.corpora import Labels
from wsd.formats.inputs import ANALYSED, format_of, list_files
from wsd.formats.source import PathLike
from wsd.result import Tagged

_IN_A_SET = re.compile(r"(.+)\.d\d+\.s\d+\.t\d+")


class Instance(NamedTuple):
    id: str
    set: str
    """The first part of an id such as `senseval2.d000.s000.t000`; empty in a single data set."""
    document: str
    lemma: str
    pos: str


@dataclass
class DataSet:
    """Documents and their gold key. The key's instances are the ones that are scored."""

    documents: list[Document]
    gold: Key

    @cached_property
    def instances(self) -> list[Instance]:
        """The key's instances, in the order of the text."""
        found: dict[str, Instance] = {}
        for document in self.documents:
            for token in document.tokens or []:
                if token.id in found:
                    raise InputError(f"the data has the instance {token.id} twice; give each its own id")
                if token.id in self.gold:
                    name = match[1] if (match := _IN_A_SET.fullmatch(token.id)) else ""
                    found[token.id] = Instance(token.id, name, document.id, token.lemma, token.pos)
        if missing := [instance for instance in self.gold if instance not in found]:
            raise InputError(
                f"the data lacks {len(missing):,} of the gold key's {len(self.gold):,} instances, "
                f"such as {missing[0]}; give the key that belongs to this data"
            )
        return list(found.values())


def read_data_set(
    data: PathLike | Iterable[PathLike],
    gold: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> DataSet:
    """Read files or folders of analysed text with a gold key. SemCor's files carry their own."""
    paths = [data] if isinstance(data, str | os.PathLike) else data
    files = [
        file
        for path in paths
        for file in list_files(path)
        if format or not os.path.isdir(path) or format_of(file) in ANALYSED  # a folder has its README too
    ]
    documents = [d for file in files for d in read_documents(file, format=format, encoding=encoding)]
    if not documents or any(document.tokens is None for document in documents):
        raise InputError("the data has no analysed text; give unified, task 7 or SemCor XML, or UKB contexts")
    if gold is not None:
        key = read_key(gold, encoding=encoding)
    else:
        key = {i: senses for d in documents if isinstance(d.source, Labels) for i, senses in d.source.items()}
    if not key:
        problem = "the data has no labels of its own" if gold is None else f"{gold} lists no instance"
        raise InputError(f"{problem}; name a gold key with --gold")
    return DataSet(documents, key)


def answers_of(results: Iterable[Tagged]) -> Answers:
    """Return the sense chosen for each instance."""
    return {w.id: Answer((w.sense.key,), w.tied) for tagged in results for w in tagged if w.id}


def answer(tagger: Tags, data: DataSet, *, raw: bool = False) -> Answers:
    """Tag a data set.

    With `raw`, the tagger sees each document as plain text: its tokens joined by spaces, with spaces for
    underscores. An instance's answer is then the senses of all tagged spans that overlap it.
    """
    if not raw:
        return answers_of(tagger.tag_many(data.documents))
    answers = Answers()
    texts = (Document(document.text.replace("_", " "), document.id) for document in data.documents)
    for document, tagged in zip(data.documents, tagger.tag_many(texts), strict=True):
        words = list(tagged)
        starts, ends = [word.start for word in words], [word.end for word in words]
        for token in document.tokens or []:
            if token.id and (over := words[bisect_right(ends, token.start) : bisect_left(starts, token.end)]):
                senses = tuple(dict.fromkeys(word.sense.key for word in over))
                answers[token.id] = Answer(senses, any(word.tied for word in over), spans=True)
    return answers
