"""The tagger: text in, senses out."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsd.decision import decide
from wsd.document import Document
from wsd.errors import InputError
from wsd.lexicon import Sense
from wsd.methods import DEFAULT, make_method
from wsd.passage import Passage, PassageReader
from wsd.pins import Pins, pin
from wsd.result import Tagged, Word
from wsd.store import Store, find_store
from wsd.tokens import Completer, Text

if TYPE_CHECKING:
    from wsd.explain.explanation import Explanation
    from wsd.explain.nearness import Nearness, Related
    from wsd.explain.terms import Term
    from wsd.lsa import Expansion

_BATCH_CHARACTERS = 250_000


class Tagger:
    """Tags text with one method over one store. `wsd.load` makes one.

    Threads may share a tagger. It pickles as a reference to its store, which the receiver must have too.
    """

    def __init__(self, store: Store, method: str = DEFAULT, **options: Any) -> None:
        self.store, self.lexicon, self.method, self.options = store, store.lexicon, method, options
        self.scorer = make_method(method, self.lexicon, options)
        self.completer = Completer(store)
        self._reader = PassageReader(self.lexicon)

    def __repr__(self) -> str:
        return f"Tagger({self.lexicon.info.name!r}, method={self.method!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        options = tuple((name, _hashable(value)) for name, value in self.options.items())
        return _reopen, (self.store.path, self.store.digest, self.method, options)

    @cached_property
    def _nearness(self) -> "Nearness":
        from wsd.explain.nearness import Nearness

        return Nearness(self)

    def analyse(self, text: Text, *, pins: Pins | None = None) -> Document:
        """Return the text as a document with tokens."""
        if isinstance(text, str | Document):
            document = self.completer.of_document(Document(text) if isinstance(text, str) else text)
        elif hasattr(text, "vocab"):
            from wsd.spacy_tokens import read_doc

            document = read_doc(text, self.completer)
        else:
            document = self.completer.of_tokens(text)
        return pin(document, self.lexicon, pins) if pins else document

    def passage(self, text: Text, *, pins: Pins | None = None) -> Passage:
        """Return the text as the arrays that methods score."""
        return self._reader.read(self.analyse(text, pins=pins))

    def sense(self, name: str) -> Sense:
        """Return the sense named by a key, `bank.n.02`, `08420278-n` or `wn:08420278n`."""
        return self.lexicon.sense(name)

    def tag(self, text: Text, *, pins: Pins | None = None) -> Tagged:
        """Return the tagged words of one document: raw text, or tokens that are already analysed.

        `pins` fixes senses that are known, which then inform their neighbours: `{"bank": "bank.n.01"}`.
        """
        return self._tag([self.passage(text, pins=pins)])[0]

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

    def explain(
        self, text: Text, word: "str | int | Word", *, nth: int = 1, votes: int = 5, pins: Pins | None = None
    ) -> "Explanation":
        """Return why a word of the text gets its sense, with at most `votes` voting words for each candidate.

        `word` is a word as written, a lemma, an offset or a tagged `Word`. `nth` counts occurrences from 1.
        """
        from wsd.explain.explainer import Explainer, choose_word
        from wsd.explain.shares import check_explainable

        check_explainable(self.scorer, self.method)
        if votes < 0:
            raise InputError(f"votes must be at least 0, not {votes}")
        passage = self.passage(text, pins=pins)
        index, occurrences = choose_word(passage, word.start if isinstance(word, Word) else word, nth)
        tagged = self._tag([passage])[0]
        return Explainer(self.scorer, passage, index).explain(tagged, votes, nth, occurrences)

    def related(
        self,
        *terms: "Term",
        top: int = 10,
        pos: str | None = None,
        by: str = "relevance",
        with_seeds: bool = False,
    ) -> "list[Related]":
        """Return the synsets that rank highest in a walk from words (`bank`, `bank.n`), senses or texts.

        `by` is "relevance", which discounts hubs, or UKB's "rank" or "minus-static". The terms' own synsets
        are left out unless `with_seeds`. A list is taken as its terms.
        """
        each = [item for term in terms for item in (term if _are_terms(term) else [term])]  # type: ignore[union-attr]
        return self._nearness.related(each, top, pos, by, with_seeds)  # type: ignore[arg-type]

    def similarity(self, a: "Term", b: "Term", *, measure: str = "cosine") -> float:
        """Return the cosine, or the `dot` product, of the walks from two words, senses or texts."""
        return next(self.similarities([(a, b)], measure=measure))

    def similarities(
        self, pairs: "Iterable[tuple[Term, Term]]", *, measure: str = "cosine", unknown: float | None = None
    ) -> Iterator[float]:
        """Yield the similarity of each pair. One with an unknown term gets `unknown`, or is an error."""
        return self._nearness.similarities(pairs, measure, unknown)

    def expand(self, text: Text) -> "list[Expansion]":
        """Return the terms that `lsa-ppr` or `lsa-ppr-w2w` adds to each context with an ambiguous word."""
        from wsd.methods.lsa import LsaPpr

        if not isinstance(self.scorer, LsaPpr):
            raise InputError(f"the method {self.method} expands no context; use lsa-ppr or lsa-ppr-w2w")
        return list(self.scorer.expansions(self.passage(text)))

    def _tag(self, passages: list[Passage]) -> list[Tagged]:
        pairs = zip(passages, self.scorer.score(passages), strict=True)
        return [decide(passage, scores, self.method, self.scorer.options) for passage, scores in pairs]


def _hashable(value: Any) -> Any:
    value = list(value.items()) if isinstance(value, dict) else value
    return tuple(value) if isinstance(value, list | set) else value


def _are_terms(term: object) -> bool:
    return isinstance(term, list | tuple | set) and all(isinstance(item, str | Sense) for item in term)


@lru_cache(maxsize=4)
def _reopen(path: Path, digest: str, method: str, options: tuple[tuple[str, Any], ...]) -> Tagger:
    return Tagger(find_store(path, digest), method, **dict(options))
