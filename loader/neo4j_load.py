"""Writes a lexicon into Neo4j.

A load is one fixed sequence of rows. Each transaction writes the next of them and moves a counter in the
database, so every row is written once, however often the load is interrupted, repeated or run twice at once.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple
from uuid import uuid4

import orjson

from wsd.draft import Draft, LinkRecord, SenseRecord
from wsd.errors import Neo4jError
from wsd.lexicon import Lexicon
from wsd.neo4j.database import CLEARING, COMPLETE, FORMAT, LOADING, Database, State, Tx, read_state, run
from wsd.neo4j.queries import statements
from wsd.neo4j.runs import rejoin_runs
from wsd.progress import Report

from .neo4j_clear import delete_lexicon, refuse_attached

BATCH_ROWS = 10_000


class _Part(NamedTuple):
    """Records that one query writes."""

    title: str
    query: str
    records: Sequence[Any]
    row: Callable[[Any], list[Any]] = list


def load(database: Database, lexicon: Lexicon, *, replace: bool, force: bool, report: Report) -> bool:
    """See `wsd.neo4j.load`."""
    state = database.state()
    if state and state.state != CLEARING and not replace:
        if state.digest != lexicon.digest:
            raise Neo4jError(
                f"Neo4j holds a different lexicon ({state.name}, {state.digest[:8]}) than this store "
                f"({lexicon.info.name}, {lexicon.digest[:8]}); to replace it, add --replace"
            )
        if state.state == COMPLETE:
            return False
    _refuse_clashes(database, lexicon)
    replacing = state is not None and (replace or state.state == CLEARING)
    if replacing and not force:
        report("Looking for your own data on the old lexicon")
        refuse_attached(database, runs=False)
    if replacing:
        delete_lexicon(database, runs=False, report=report)
    report("Creating the constraints")
    for statement in statements("schema"):
        database.cypher(statement)
    parts = _parts(Draft.of(lexicon))
    state = database.write(partial(_begin, lexicon=lexicon, total=sum(len(part.records) for part in parts)))
    written, first = state.written, 0
    for part in parts:
        end, told = first + len(part.records), -1
        while written < end:
            if told < (told := (written - first) // (20 * BATCH_ROWS)):
                report(f"Writing {part.title}: {written - first:,} of {len(part.records):,} done")
            written = database.write(partial(_write_batch, load=state.load, part=part, first=first))
        first = end
    rejoin_runs(database)
    database.write(partial(_finish, load=state.load))
    return True


def _refuse_clashes(database: Database, lexicon: Lexicon) -> None:
    with database.reading() as tx:
        synsets, senses = run(tx, "load/foreign").values()[0]
    for label, names, column in ("Synset", synsets, lexicon.synset_id), ("Sense", senses, lexicon.sense_key):
        if clashes := sorted(name for name in names if name and column.find(name) >= 0):
            raise Neo4jError(
                f"{len(clashes):,} of your own {label} nodes, such as {clashes[0]!r}, have ids that this "
                "lexicon uses too; rename or delete them, or use another database"
            )


def _parts(draft: Draft) -> list[_Part]:
    between_synsets = [link for link in draft.links if not link.lexical]
    between_senses = [link for link in draft.links if link.lexical]
    return [
        _Part("synsets", "load/synsets", draft.synsets),
        _Part("words and senses", "load/senses", draft.senses, _sense_row),
        _Part("links between synsets", "load/synset-links", between_synsets, _link_row),
        _Part("links between senses", "load/sense-links", between_senses, _link_row),
        _Part("irregular forms", "load/irregular-forms", draft.irregulars),
    ]


def _sense_row(sense: SenseRecord) -> list[Any]:
    frames = [frame for frame in range(sense.frames.bit_length()) if sense.frames >> frame & 1]
    return [*sense[:-1], frames or None]


def _link_row(link: LinkRecord) -> list[Any]:
    return [link.type, link.head, link.tail, link.word or None, link.source or None, link.quality or None]


def _begin(tx: Tx, lexicon: Lexicon, total: int) -> State:
    info = lexicon.info
    fresh = {"format": FORMAT, "state": LOADING, "digest": lexicon.digest, "load": uuid4().hex}
    fresh |= {"written": 0, "total": total, "id": info.id, "name": info.name, "language": info.language}
    fresh |= {"sources": orjson.dumps(info.sources).decode()}
    run(tx, "load/begin", state=fresh)
    state = read_state(tx, lock=True)
    if state and state.state == CLEARING and not state.written:
        run(tx, "set-state", state=fresh)
        state = read_state(tx)
    if not state or state.state == CLEARING or state.digest != lexicon.digest:
        raise _overtaken()
    return state


def _overtaken() -> Neo4jError:
    return Neo4jError("another process is clearing or replacing the lexicon in Neo4j; let it finish")


def _lock(tx: Tx, load: str) -> State:
    state = read_state(tx, lock=True)
    if not state or state.load != load or state.state == CLEARING:
        raise _overtaken()
    return state


def _write_batch(tx: Tx, load: str, part: _Part, first: int) -> int:
    """Write the next rows of a part that begins at row `first` of the load. Return the rows now written."""
    written = _lock(tx, load).written
    if records := part.records[written - first : written - first + BATCH_ROWS]:
        run(tx, part.query, rows=list(map(part.row, records)))
        run(tx, "set-state", state={"written": written + len(records)})
    return written + len(records)


def _finish(tx: Tx, load: str) -> None:
    _lock(tx, load)
    run(tx, "set-state", state={"state": COMPLETE})
