"""A sentence on its way from spellings to words."""

from dataclasses import dataclass

from wsd.text.forms import SYMBOL, Form
from wsd.text.network import FUNCTION, NAME, POS
from wsd.text.vocabulary import COMMON, Entry, Reading

_BEYOND = Form("", SYMBOL)


@dataclass(slots=True)
class Sentence:
    """Parallel lists, with an item for each token."""

    forms: list[Form]
    classes: list[int]
    lemmas: list[str]
    starts: list[int]
    ends: list[int]

    def key(self, at: int) -> str:
        """Return a token in lower case, or "" beyond the sentence."""
        return self.forms[at].key if 0 <= at < len(self.forms) else ""

    def form(self, at: int) -> Form:
        """Return a token's form, or an empty one beyond the sentence."""
        return self.forms[at] if 0 <= at < len(self.forms) else _BEYOND

    def class_at(self, at: int) -> int:
        """Return a token's class, or -1 beyond the sentence."""
        return self.classes[at] if 0 <= at < len(self.classes) else -1

    def mark(self, at: int, found: int) -> None:
        """Give a token a class and no lemma."""
        self.classes[at], self.lemmas[at] = found, ""

    def choose(self, at: int, *classes: int) -> None:
        """Give a token the first of these classes for which it has a lemma, if any."""
        lemmas = self.forms[at].lemmas
        for found in classes:
            if lemmas[found]:
                self.classes[at], self.lemmas[at] = found, lemmas[found]
                return

    def insert(self, at: int, form: Form, start: int, end: int) -> None:
        """Put in a token that is no word."""
        self.forms.insert(at, form)
        self.classes.insert(at, FUNCTION)
        self.lemmas.insert(at, "")
        self.starts.insert(at, start)
        self.ends.insert(at, end)

    def merge(self, first: int, stop: int, entry: Entry) -> None:
        """Make one token of a collocation."""
        found = NAME if entry.pos == "n" and not entry.traits & COMMON else POS.index(entry.pos)
        readings = tuple(Reading(entry, "") if pos == entry.pos else None for pos in POS)
        self.forms[first:stop] = [
            Form(entry.lemma, self.forms[first].case, (found,), readings=readings, traits=entry.traits)
        ]
        self.classes[first:stop], self.lemmas[first:stop] = [found], [entry.lemma]
        del self.starts[first + 1 : stop], self.ends[first : stop - 1]
