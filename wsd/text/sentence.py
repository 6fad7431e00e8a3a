"""A sentence on its way from spellings to words."""

from dataclasses import dataclass

from wsd.text.forms import Form
from wsd.text.network import NAME, POS
from wsd.text.vocabulary import COMMON, Entry, Reading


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

    def class_at(self, at: int) -> int:
        """Return a token's class, or -1 beyond the sentence."""
        return self.classes[at] if 0 <= at < len(self.classes) else -1

    def merge(self, first: int, stop: int, entry: Entry) -> None:
        """Make one token of a collocation."""
        found = NAME if entry.pos == "n" and not entry.traits & COMMON else POS.index(entry.pos)
        readings = tuple(Reading(entry, "") if pos == entry.pos else None for pos in POS)
        self.forms[first:stop] = [Form(entry.lemma, self.forms[first].case, (found,), readings=readings)]
        self.classes[first:stop], self.lemmas[first:stop] = [found], [entry.lemma]
        del self.starts[first + 1 : stop], self.ends[first : stop - 1]
