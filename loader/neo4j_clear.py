"""Removes what wsd wrote to Neo4j, and nothing else."""

from functools import partial

from wsd.errors import Neo4jError
from wsd.neo4j.database import CLEARING, Database, State, Tx, read_state, run
from wsd.neo4j.queries import statements
from wsd.neo4j.runs import RANKING_PROPERTIES, RUN_PROPERTIES, TOKEN_PROPERTIES
from wsd.progress import Report, silent

BATCH_NODES = 5_000

_LEXICON_PROPERTIES = {
    "Word": ["lemma", "pos"],
    "Sense": ["key", "number", "count", "frames", *RANKING_PROPERTIES],
    "Synset": ["id", "name", "pos", "lexname", "lemmas", "definition", "examples", *RANKING_PROPERTIES],
    "IrregularForm": ["form", "pos", "lemma"],
}
_OTHER_PROPERTIES = {"Run": RUN_PROPERTIES, "Token": TOKEN_PROPERTIES, "WsdLexicon": list(State._fields)}
_LINK_PROPERTIES = ["word", "source", "quality", "score", "rank", "chosen", "wsd"]


def attached(database: Database, *, runs: bool = True) -> list[str]:
    """Describe the user's own data that would go with the lexicon and, if `runs`, with the saved runs."""
    properties = _LEXICON_PROPERTIES | (_OTHER_PROPERTIES if runs else {})
    known = {label: [*names, "wsd"] for label, names in properties.items()}
    with database.reading() as tx:
        rows = run(tx, "clear/attached", known=known, link_properties=_LINK_PROPERTIES).values()
    return [
        f"{count:,} x {kind} {name} on {label} nodes, such as {example}"
        for kind, name, label, count, example in rows
    ]


def refuse_attached(database: Database, *, runs: bool = True) -> None:
    if lines := attached(database, runs=runs):
        problem = "data of your own hangs on wsd's nodes and would be deleted; move it, or add --force"
        raise Neo4jError("\n  ".join([problem, *lines]))


def clear(database: Database, *, force: bool = False, report: Report = silent) -> None:
    """See `wsd.neo4j.clear`."""
    if not force:
        refuse_attached(database)
    delete_lexicon(database, runs=True, report=report)
    database.write(partial(_delete, query="clear/state"))
    for statement in statements("clear/schema"):
        database.cypher(statement)


def delete_lexicon(database: Database, *, runs: bool, report: Report) -> None:
    """Delete the lexicon's nodes, and leave the database marked as clearing, with no rows written."""
    database.write(_begin)
    if runs:
        report("Deleting the saved runs")
        while database.write(partial(_delete, query="clear/run")):
            pass
    report("Deleting the lexicon")
    while database.write(partial(_delete, query="clear/nodes")):
        pass
    database.write(partial(_delete, query="set-state", state={"written": 0}))


def _begin(tx: Tx) -> None:
    read_state(tx, lock=True)
    run(tx, "set-state", state={"state": CLEARING})
    run(tx, "save/unmark")


def _delete(tx: Tx, query: str, **parameters: object) -> int:
    state = read_state(tx, lock=True)
    if state and state.state != CLEARING:
        raise Neo4jError("another process has begun to load a lexicon into Neo4j; let it finish")
    return sum(run(tx, query, size=BATCH_NODES, **parameters).value())
