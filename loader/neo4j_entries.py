"""The words, senses and synsets of the database, for analysing text without pulling the graph.

They start as those of the store that was loaded. The words that a text uses, and those that the user added,
are compared with the database each time. Where they differ, a corrected copy is made and kept in the cache.
"""

from collections.abc import Iterable
from contextlib import suppress

from filelock import FileLock

from wsd.atomic import remove_partials
from wsd.draft import Draft, IrregularRecord, SenseRecord, SynsetRecord
from wsd.errors import Neo4jError, StoreError
from wsd.lexicon import Lexicon, Sense, normal_lemma, split_list
from wsd.neo4j.database import State, Tx, run
from wsd.neo4j.whole import read_entries
from wsd.store import FILE_NAME, Store, StorePath, cache_folder, save
from wsd.text.vocabulary import FORMAT

from .text_model import text_arrays


class Entries:
    def __init__(self, local: StorePath) -> None:
        self._local, self._folder = local, cache_folder().absolute() / "neo4j-entries"
        self._store: Store | None = None
        self._load = ""

    def current(self, tx: Tx, state: State, lemmas: Iterable[str]) -> Store:
        """Return a store whose words agree with the database's on these lemmas and on the user's own.

        It is the same object as last time unless something has changed. Its links are not the database's.
        """
        if self._store is None or self._load != state.load:
            self._store = self._at_hand(state) or self._keep(read_entries(tx, state), state, set())
            self._load = state.load
        lexicon, corrected = self._store.lexicon, set(self._store.notes.get("corrected", ()))
        own = _own_lemmas(tx)
        asked = set(filter(str.isprintable, lemmas)) | corrected | set(map(normal_lemma, own))
        live = read_entries(tx, state, sorted(asked | own))
        held = [
            Sense(lexicon, row) for lemma in asked for w in lexicon.words(lemma) for row in lexicon.senses(w)
        ]
        changed = {sense.lemma for sense in set(live.senses) ^ set(map(_sense_record, held))}
        synsets = {sense.synset: _synset_record(sense) for sense in held}
        same_synsets = all(synsets.get(synset.id) == synset for synset in live.synsets)
        if changed or not same_synsets or set(live.irregulars) != _irregulars(lexicon):
            self._store = self._keep(_corrected(lexicon, live, changed), state, corrected | changed)
        return self._store

    def _at_hand(self, state: State) -> Store | None:
        for folder in self._folder, self._local:
            with suppress(StoreError):
                store = Store(folder)
                loaded = (store.lexicon.digest, store.lexicon.info) == (state.digest, state.info)
                if (loaded or store.notes.get("load") == state.load) and list(
                    store.get("text.format", ())
                ) == [FORMAT]:
                    return store
        return None

    def _keep(self, draft: Draft, state: State, corrected: set[str]) -> Store:
        lexicon = draft.compile()
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            remove_partials(self._folder / FILE_NAME)
            save(
                self._folder,
                lexicon,
                text_arrays(lexicon),
                {"load": state.load, "corrected": sorted(corrected)},
            )
            return Store(self._folder)


def _own_lemmas(tx: Tx) -> set[str]:
    words = run(tx, "pull/own-words").values()
    for lemma, pos in words:
        if not (isinstance(lemma, str) and isinstance(pos, str)):
            raise Neo4jError(
                f"in Neo4j, a Word needs text as its lemma and pos, but has {lemma!r} and {pos!r}; "
                "mend or delete it in Cypher"
            )
    return {lemma for lemma, _ in words}


def _sense_record(sense: Sense) -> SenseRecord:
    frames = int(sense.lexicon.sense_frames[sense.row])
    return SenseRecord(sense.key, sense.lemma, sense.pos, sense.synset, sense.number, sense.count, frames)


def _synset_record(sense: Sense) -> SynsetRecord:
    lexicon, row = sense.lexicon, sense.synset_row
    pos, lemmas = chr(lexicon.synset_pos[row]), split_list(lexicon.synset_lemmas[row])
    return SynsetRecord(
        sense.synset, sense.name, pos, sense.lexname, lemmas, sense.definition, sense.examples
    )


def _irregulars(lexicon: Lexicon) -> set[IrregularRecord]:
    parts = lexicon.irregular_pos.tobytes().decode()
    return set(map(IrregularRecord, lexicon.irregular_form, parts, lexicon.irregular_lemma))


def _corrected(lexicon: Lexicon, live: Draft, changed: set[str]) -> Draft:
    """Return the lexicon without links, and with the `live` entries in place of its own."""
    no_links = {
        name: a for name, a in Draft(lexicon.info).compile().arrays.items() if name.startswith("link.")
    }
    draft = Draft.of(Lexicon({**lexicon.arrays, **no_links}, lexicon.info, ""))
    keys = {sense.key for sense in live.senses}
    senses = [sense for sense in draft.senses if sense.lemma not in changed and sense.key not in keys]
    synsets = {synset.id: synset for synset in draft.synsets + live.synsets}
    return Draft(lexicon.info, list(synsets.values()), senses + live.senses, irregulars=live.irregulars)
