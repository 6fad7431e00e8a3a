"""Reads the whole lexicon back from Neo4j."""

from typing import Any

from wsd.draft import Draft
from wsd.errors import Neo4jError
from wsd.neo4j.database import Database, Tx, run
from wsd.neo4j.records import irregular_records, link_records, sense_records, synset_records
from wsd.progress import Report, silent


def pull_draft(database: Database, report: Report = silent) -> Draft:
    """Return the lexicon that the database holds now, with the user's additions and deletions."""
    with database.reading_lexicon() as (tx, state):
        draft = Draft(state.info)
        report("Reading synsets and senses from Neo4j")
        refuse_unfinished(tx)
        draft.synsets = synset_records(fetch(tx, "pull/synsets", ids=None))
        draft.senses = sense_records(fetch(tx, "pull/senses", keys=None))
        draft.irregulars = irregular_records(fetch(tx, "pull/irregular-forms"))
        report("Reading links from Neo4j")
        synset_of = {sense.key: sense.synset for sense in draft.senses}
        for label in "Synset", "Sense":
            for chunk in run(tx, "pull/links", label=label):
                draft.links += link_records(chunk["rows"], synset_of, from_senses=label == "Sense")
    return draft


def fetch(tx: Tx, query: str, /, **parameters: Any) -> list[list[Any]]:
    """Return the rows of a query that sends them in chunks."""
    return [row for chunk in run(tx, query, **parameters) for row in chunk["rows"]]


def refuse_unfinished(tx: Tx) -> None:
    for key, has_word in run(tx, "pull/unfinished").values():
        missing = "(sense)-[:IN_SYNSET]->(:Synset)" if has_word else "(:Word)-[:HAS_SENSE]->(sense)"
        raise Neo4jError(f"in Neo4j, the Sense {key!r} has no {missing}; add that, or delete the sense")
