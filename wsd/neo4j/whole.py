"""Reads the whole lexicon back from Neo4j."""

import logging
from typing import Any

from wsd.draft import Draft
from wsd.neo4j.database import Database, State, Tx, run
from wsd.neo4j.records import irregular_records, link_records, sense_records, synset_records
from wsd.progress import Report, silent


def pull_draft(database: Database, report: Report = silent) -> Draft:
    """Return the lexicon that the database holds now, with the user's additions and deletions."""
    with database.reading_lexicon() as (tx, state):
        report("Reading synsets and senses from Neo4j")
        draft = read_entries(tx, state)
        _warn_of_unfinished(tx)
        report("Reading links from Neo4j")
        synset_of = {sense.key: sense.synset for sense in draft.senses}
        for label in "Synset", "Sense":
            for chunk in run(tx, "pull/links", label=label):
                draft.links += link_records(chunk["rows"], synset_of, from_senses=label == "Sense")
    return draft


def read_entries(tx: Tx, state: State, lemmas: list[str] | None = None) -> Draft:
    """Return a draft without links: of all the words, or of those with the given lemmas."""
    senses = sense_records(_fetch(tx, "pull/senses", lemmas=lemmas))
    ids = None if lemmas is None else sorted({sense.synset for sense in senses})
    synsets = synset_records(_fetch(tx, "pull/synsets", ids=ids))
    return Draft(
        state.info, synsets, senses, irregulars=irregular_records(_fetch(tx, "pull/irregular-forms"))
    )


def _fetch(tx: Tx, query: str, /, **parameters: Any) -> list[list[Any]]:
    """Return the rows of a query that sends them in chunks."""
    return [row for chunk in run(tx, query, **parameters) for row in chunk["rows"]]


def _warn_of_unfinished(tx: Tx) -> None:
    if unfinished := run(tx, "pull/unfinished").values():
        key, has_word = unfinished[0]
        missing = "(sense)-[:IN_SYNSET]->(:Synset)" if has_word else "(:Word)-[:HAS_SENSE]->(sense)"
        logging.getLogger(__name__).warning(
            f"Left out {len(unfinished):,} of your senses: {key!r} has no {missing}."
        )
