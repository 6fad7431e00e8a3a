"""The tagger: text in, senses out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsd.decision import decide
from wsd.document import MAX_DOCUMENT_CHARACTERS, Document, Token, wordnet_pos
from wsd.errors import InputError, StoreError
from wsd.lexicon import Sense
from wsd.methods import DEFAULT, make_method
from wsd.passage import Passage, PassageReader
from wsd.result import Tagged
from wsd.store import Store

if TYPE_CHECKING:
    from wsd.text import Analyser

Text = str | Document | Sequence[Token]
_BATCH_CHARACTERS = 250_000


class Tagger:
    """Tags text with one method over one store. `wsd.load` makes one.

    Threads may share a tagger. It pickles as a reference to its store, which the receiver must have too.
    """

    def __init__(self, store: Store, method: str = DEFAULT, **options: Any) -> None:
        self.store, self.lexicon, self.method, self.options = store, store.lexicon, method, options
        self.scorer = make_method(method, self.lexicon, options)
        self._reader = PassageReader(self.lexicon)

    def __repr__(self) -> str:
        return f"Tagger({self.lexicon.info.name!r}, method={self.method!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        options = tuple((k, tuple(v) if isinstance(v, list | set) else v) for k, v in self.options.items())
        return _reopen, (self.store.path, self.store.digest, self.method, options)

    @cached_property
    def _analyser(self) -> "Analyser":
        from wsd.text import Analyser

        if self.lexicon.info.language != "en":
            raise InputError(
                f"wsd analyses only English, and {self.lexicon.info.name} is not; "
                "give analysed text (CoNLL-U, unified XML, UKB contexts or tokens)"
            )
        return Analyser(self.lexicon, self.store)

    def analyse(self, text: Text) -> Document:
        """Return the text as a document with tokens."""
        if isinstance(text, str):
            text = Document(text)
        elif not isinstance(text, Document):
            if not isinstance(text, Sequence) or not all(isinstance(token, Token) for token in text):
                raise TypeError(
                    "expected a str, a wsd.Document or a list of wsd.Token; tag_many takes many texts"
                )
            text = Document.of_tokens(t._replace(pos=wordnet_pos(t.pos)) for t in text)
        if len(text.text) > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"document {text.id!r} has {len(text.text):,} characters, and the limit is "
                f"{MAX_DOCUMENT_CHARACTERS:,}; split it"
            )
        return text if text.tokens is not None else replace(text, tokens=self._analyser.analyse(text.text))

    def passage(self, text: Text) -> Passage:
        """Return the text as the arrays that methods score."""
        return self._reader.read(self.analyse(text))

    def sense(self, name: str) -> Sense:
        """Return the sense named by a key, `bank.n.02`, `08420278-n` or `wn:08420278n`."""
        return self.lexicon.sense(name)

    def tag(self, text: Text) -> Tagged:
        """Return the tagged words of one document: raw text, or tokens that are already analysed."""
        return self._tag([self.passage(text)])[0]

    def tag_many(self, texts: Iterable[Text], *, batch_size: int = 256) -> Iterator[Tagged]:
        """Tag each document, lazily and in order. Batches share walks, and change no answer."""
        if isinstance(texts, str):
            raise TypeError("tag_many takes many texts; use tag for one")
        batch: list[Passage] = []
        characters = 0
        for text in texts:
            batch.append(self.passage(text))
            characters += len(batch[-1].document.text)
            if len(batch) >= batch_size or characters >= _BATCH_CHARACTERS:
                yield from self._tag(batch)
                batch, characters = [], 0
        if batch:
            yield from self._tag(batch)

    def _tag(self, passages: list[Passage]) -> list[Tagged]:
        pairs = zip(passages, self.scorer.score(passages), strict=True)
        return [decide(passage, scores, self.method, self.scorer.options) for passage, scores in pairs]


@lru_cache(maxsize=4)
def _reopen(path: Path, digest: str, method: str, options: tuple[tuple[str, Any], ...]) -> Tagger:
    """Open the store that a pickled tagger used: at the same path, else at this process's default one."""
    problem = None
    for place in path, None:
        try:
            store = Store(place)
        except StoreError as error:
            problem = problem or str(error)
            continue
        if store.digest == digest:
            return Tagger(store, method, **dict(options))
        problem = problem or f"the store in {store.path} is another store than the tagger's"
    raise StoreError(f"{problem}; copy the tagger's store there, or to WSD_STORE, on this machine")
