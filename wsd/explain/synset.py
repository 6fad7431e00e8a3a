"""A node of the graph, as plain data."""

from typing import NamedTuple

from wsd.lexicon import Lexicon, split_list


class Synset(NamedTuple):
    """A meaning, whichever word expresses it. `Tagger.sense(synset.id)` gives its first lemma's sense."""

    id: str
    name: str
    pos: str
    lemmas: list[str]
    definition: str

    @classmethod
    def of(cls, lexicon: Lexicon, row: int) -> "Synset":
        return cls(
            lexicon.synset_id[row],
            lexicon.synset_name[row] or lexicon.synset_id[row],
            chr(lexicon.synset_pos[row]),
            split_list(lexicon.synset_lemmas[row]),
            lexicon.synset_definition[row],
        )
