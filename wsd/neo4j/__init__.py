"""The lexicon in Neo4j: load it, rank on what the database holds, and save the rankings.

import wsd, wsd.neo4j

with wsd.neo4j.Database() as database:
    wsd.neo4j.load(database, wsd.open_store().lexicon)
    run = wsd.neo4j.save(database, wsd.neo4j.tagger(database).tag("The bank approved my loan."))
    print(database.query("ranking", run=run))
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wsd.errors import Neo4jError
from wsd.lexicon import Lexicon
from wsd.methods import DEFAULT, resolve_options
from wsd.neo4j.database import Database
from wsd.neo4j.runs import save
from wsd.neo4j.server import Server
from wsd.progress import Report, silent
from wsd.store import Store, StorePath

if TYPE_CHECKING:
    from wsd.neo4j.nearby import NearbyTagger
    from wsd.tagger import Tagger

__all__ = ["Database", "Neo4jError", "Server", "clear", "load", "pull", "save", "tagger"]


def load(
    database: Database,
    lexicon: Lexicon,
    *,
    replace: bool = False,
    force: bool = False,
    report: Report = silent,
) -> bool:
    """Load a lexicon, or finish loading it. Return False if it was there already.

    `replace` first deletes the lexicon that is there, unless the user's data hangs on it and `force` is not
    set. Saved runs stay, and are joined to the new lexicon's senses by their keys.
    """
    loader = import_module("wsd.loader.neo4j_load")
    return bool(loader.load(database, lexicon, replace=replace, force=force, report=report))


def clear(database: Database, *, force: bool = False, report: Report = silent) -> None:
    """Delete the lexicon, the saved runs and the constraints. The user's own nodes always stay.

    Where the user's relationships, properties or labels are on wsd's nodes, it refuses unless `force`.
    """
    import_module("wsd.loader.neo4j_clear").clear(database, force=force, report=report)


def pull(
    database: Database, folder: StorePath = None, *, store: StorePath = None, report: Report = silent
) -> Store:
    """Return a store of what the database holds now: in `folder`, else wherever is quickest.

    Vectors are not in Neo4j. They come from the local `store` or the last pull if either has the same words
    and synsets, and are trained otherwise.
    """
    pulled: Store = import_module("wsd.loader.neo4j_pull").pull_store(database, folder, store, report)
    return pulled


def tagger(
    database: Database,
    method: str = DEFAULT,
    *,
    store: StorePath = None,
    report: Report = silent,
    **options: Any,
) -> "Tagger | NearbyTagger":
    """Return a tagger on what the database holds now.

    For `subgraph` it fetches each text's neighbourhood as it goes, so the database must stay open, and the
    tagger has only `tag` and `tag_many`. For any other method it pulls the whole graph, once.
    """
    from wsd.tagger import Tagger

    resolve_options(method, options)  # refuse a mistake before the pull, not after it
    if method == "subgraph":
        from wsd.neo4j.nearby import NearbyTagger

        return NearbyTagger(database, import_module("wsd.loader.neo4j_entries").Entries(store), options)
    return Tagger(pull(database, store=store, report=report), method, **options)
