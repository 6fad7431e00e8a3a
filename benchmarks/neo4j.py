"""Times Neo4j's load, pull, subgraph and save on a throwaway server. It needs Java and Maven.

python -m benchmarks.neo4j [--store DIR]
"""

import argparse
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import wsd
import wsd.neo4j
from benchmarks.common import WSD, duration, hardware, table, time_call, time_command
from wsd.neo4j.runs import MAX_WORDS
from wsd.neo4j.server import VERSION, Server, free_ports
from wsd.store import Store

SENTENCE = (
    "The bank raised its rates on loans, so the small company could not pay its workers at the plant today."
)
OTHER = (
    "The bass player left the band after a long tour, and found work teaching music at a school near home."
)


def measure(local: Store, folder: Path) -> Iterator[tuple[str, float]]:
    def command(*words: object, repeat: int = 1) -> float:
        return min(time_command(WSD, *words, env={"WSD_STORE": local.path}).seconds for _ in range(repeat))

    yield "`wsd neo4j load`", command("neo4j", "load")
    yield "`wsd neo4j pull`", command("neo4j", "pull", folder / "pulled")
    if Store(folder / "pulled").lexicon.digest != local.lexicon.digest:
        raise SystemExit("the pulled lexicon differs from the one that was loaded")
    yield "`wsd tag --neo4j`, 20 words (pulls afresh)", command("tag", "--neo4j", SENTENCE)
    subgraph = "tag", "--neo4j", "--method", "subgraph"
    yield "`wsd tag --neo4j -m subgraph`, 20 words, the server's first", command(*subgraph, OTHER)
    yield "the same, later", command(*subgraph, SENTENCE, repeat=3)
    with wsd.neo4j.Database() as database:
        tagger = wsd.neo4j.tagger(database, "subgraph", store=local.path)
        yield "the same, in a running process", time_call(lambda: tagger.tag(SENTENCE))
        short = tagger.tag(SENTENCE)
        yield "saving it, the server's first run", time_call(lambda: wsd.neo4j.save(database, short), 1)
        yield "saving it, later", time_call(lambda: wsd.neo4j.save(database, short))
        for pairs in 250, MAX_WORDS // len(tagger.tag(f"{SENTENCE} {OTHER}")):
            long = wsd.Tagger(local, "first-sense").tag(" ".join([SENTENCE, OTHER] * pairs))
            step = f"saving {len(long.text.split()):,} words ({len(long):,} tagged)"
            yield step, time_call(partial(wsd.neo4j.save, database, long), 1)
    yield "`wsd neo4j clear`", command("neo4j", "clear", "--yes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store")
    local = wsd.open_store(parser.parse_args().store)
    with TemporaryDirectory() as folder:
        server, (bolt, http) = Server(Path(folder, "server")), free_ports(2)
        running = server.start(bolt_port=bolt, http_port=http)
        try:
            os.environ.update(NEO4J_URI=running.uri, NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=server.password)
            os.environ.update(NEO4J_DATABASE="neo4j", WSD_CACHE=str(Path(folder, "cache")))
            rows = [(step, duration(seconds)) for step, seconds in measure(local, Path(folder))]
        finally:
            server.stop()
    sizes = f"{len(local.lexicon.synset_id):,} synsets, {len(local.lexicon.link_head):,} links"
    print(f"Neo4j {VERSION}; {sizes}; {hardware()}\n")
    print(table(["Step", "Time"], rows))


if __name__ == "__main__":
    main()
