"""The spaCy component: `nlp.add_pipe("wsd")`. It reads the pipeline's own lemmas, tags and parse.

spaCy imports this module for every pipeline, so it imports the rest of wsd only when a component is made.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Token

import wsd

if TYPE_CHECKING:
    from wsd.lexicon import Lexicon, Sense
    from wsd.result import Tagged

_lexicons: dict[str, "Lexicon"] = {}
"""The lexicons of this process's components, by id."""


class Component:
    """Sets `token._.wsd` on each token of each tagged word. That is plain data, which a `Doc` serialises."""

    def __init__(self, tagger: "wsd.Tagger") -> None:
        self.tagger = tagger
        _lexicons[tagger.lexicon.info.id] = tagger.lexicon

    def __reduce__(self) -> tuple[Any, ...]:
        return Component, (self.tagger,)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        from wsd.spacy_tokens import read_doc

        documents = (read_doc(doc, self.tagger.completer) for doc in docs)
        for tagged in self.tagger.tag_many(documents, batch_size=batch_size):
            yield _annotate(tagged)


def _annotate(tagged: "Tagged") -> Doc:
    doc: Doc = tagged.document.source.doc
    for token in doc:
        if token._.wsd is not None:
            token._.wsd = None
    for word in tagged:
        sense = word.sense
        record = {
            "start": word.start,
            "end": word.end,
            "lemma": sense.lemma,
            "pos": sense.pos,
            "sense_key": sense.key,
            "synset": sense.synset,
            "name": sense.name,
            "confidence": word.confidence,
            "lexicon": tagged.lexicon.info.id,
        }
        for index in tagged.document.source.members[word.token]:
            doc[index]._.wsd = record
    return doc


def _sense(token: Token) -> "Sense | None":
    if (record := token._.wsd) is None:
        return None
    if record["lexicon"] not in _lexicons:  # the Doc was tagged by another process
        lexicon = wsd.open_store(build=False).lexicon
        if lexicon.info.id != record["lexicon"]:
            raise wsd.StoreError(
                f"this Doc has senses of {record['lexicon']}; set WSD_STORE to the store that has them"
            )
        _lexicons[lexicon.info.id] = lexicon
    return _lexicons[record["lexicon"]].sense(record["sense_key"])


Token.set_extension("wsd", default=None, force=True)
Token.set_extension("wsd_pin", default=None, force=True)
Token.set_extension("wsd_sense", getter=_sense, force=True)


@Language.factory(
    "wsd",
    default_config={"store": None, "method": "pooled", "options": {}},
    requires=["token.pos", "token.lemma"],
    assigns=["token._.wsd"],
)
def make_component(
    nlp: Language, name: str, store: str | None, method: str, options: dict[str, Any]
) -> Component:
    return Component(wsd.load(store, method, **options))
