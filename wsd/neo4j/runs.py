"""Saves tagged documents in Neo4j as a run, and puts the run's ranking on the senses and synsets."""

from collections.abc import Iterable
from functools import partial
from typing import Any
from uuid import uuid4

from wsd.errors import InputError, Neo4jError
from wsd.neo4j.database import Database, Tx, complete_state, read_state, run
from wsd.result import Tagged

MAX_WORDS = 50_000
"""Tagged words in a run. The server holds a whole transaction in memory, and this many fit a heap of 2 GB."""
MAX_CHARACTERS = 5_000_000

RUN_PROPERTIES = ["id", "uuid", "saved", "text", "method", "lexicon"]
TOKEN_PROPERTIES = ["position", "document", "start", "end", "offset", "text", "lemma", "pos", "instance"]
TOKEN_PROPERTIES += ["senses", "scores"]
RANKING_PROPERTIES = ["score", "rank", "chosen", "run"]
_BETWEEN_DOCUMENTS = "\n\n"


class Run:
    """Collects tagged documents, and saves them whole or not at all."""

    def __init__(self, database: Database) -> None:
        with database.reading() as tx:
            self._state = complete_state(tx)
        self._database, self._uuid = database, uuid4().hex
        self._texts: list[str] = []
        self._tokens: list[dict[str, Any]] = []
        self._methods: dict[str, None] = {}
        self._offset = 0

    def __len__(self) -> int:
        """The number of tagged words."""
        return len(self._tokens)

    def add(self, tagged: Tagged) -> None:
        info, state = tagged.lexicon.info, self._state
        if info.id != state.id:
            raise Neo4jError(
                f"the text was tagged with {info.name} ({info.id}), but Neo4j holds {state.name} "
                f"({state.id}); tag with --neo4j, or load this store with `wsd neo4j load --replace`"
            )
        if len(self) + len(tagged) > MAX_WORDS or self._offset + len(tagged.text) > MAX_CHARACTERS:
            raise InputError(
                f"a saved run holds at most {MAX_WORDS:,} tagged words and {MAX_CHARACTERS:,} characters; "
                "nothing was saved, so save the text in parts"
            )
        document = _encodable(tagged.id)
        for word in tagged:
            senses, scores = zip(*word.candidates, strict=True)
            token = {"position": len(self), "document": document, "start": word.start, "end": word.end}
            token |= {"offset": self._offset + word.start, "text": _encodable(word.text), "lemma": word.lemma}
            token |= {"pos": word.pos, "instance": word.id or None, "wsd": True}
            self._tokens.append(token | {"senses": [sense.key for sense in senses], "scores": list(scores)})
        self._texts.append(_encodable(tagged.text))
        self._methods[tagged.method] = None
        self._offset += len(tagged.text) + len(_BETWEEN_DOCUMENTS)

    def save(self) -> int | None:
        """Return the new run's id, or None if no document was added."""
        return self._database.write(self._write) if self._texts else None

    def _write(self, tx: Tx) -> int:
        state = complete_state(tx, lock=True)
        if state.id != self._state.id:
            raise Neo4jError(f"the lexicon in Neo4j was replaced by {state.name}; nothing was saved")
        if saved := run(tx, "save/list", uuid=self._uuid).value():  # by an earlier try of this transaction
            return int(saved[0])
        id = state.last_run + 1
        properties = {"id": id, "uuid": self._uuid, "text": _BETWEEN_DOCUMENTS.join(self._texts)}
        properties |= {"method": ", ".join(self._methods), "lexicon": state.name}
        run(tx, "save/run", run=properties, tokens=self._tokens)
        if missing := run(tx, "save/candidates", run=id).value()[0]:
            raise Neo4jError(
                f"Neo4j has no sense {missing!r}, so nothing was saved; tag with --neo4j to use its senses"
            )
        _mark(tx, id)
        run(tx, "set-state", state={"last_run": id})
        return id


def save(database: Database, results: Tagged | Iterable[Tagged]) -> int | None:
    """Save one tagged document, or many, as one run. Return its id, or None if there was no document."""
    collected = Run(database)
    for tagged in [results] if isinstance(results, Tagged) else results:
        collected.add(tagged)
    return collected.save()


def saved_runs(database: Database) -> list[int]:
    with database.reading() as tx:
        return run(tx, "save/list", uuid=None).value()


def rejoin_runs(database: Database) -> None:
    """Join the saved runs to the senses of a lexicon that was just loaded."""

    def rejoin(tx: Tx, id: int) -> None:
        state = read_state(tx, lock=True)
        run(tx, "save/candidates", run=id)
        if state and id == state.last_run:
            _mark(tx, id)

    for id in saved_runs(database):
        database.write(partial(rejoin, id=id))


def _mark(tx: Tx, id: int) -> None:
    run(tx, "save/unmark")
    run(tx, "save/mark", run=id)


def _encodable(text: str) -> str:
    """Return the text with "?" for each lone surrogate, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()
