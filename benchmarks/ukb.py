"""Runs UKB (github.com/asoroa/ukb) on the graph and the contexts that wsd uses.

ukb = Ukb(binaries, lexicon, folder)
ukb.write_contexts(passages)
answers = read_answers(ukb.run("ppr-w2w").stdout)
"""

from collections.abc import Collection, Iterable
from itertools import cycle
from pathlib import Path

from benchmarks.common import Timing, time_command
from wsd.lexicon import Lexicon
from wsd.loader.export import export_ukb
from wsd.passage import Passage

FLAGS = {"ppr": ["--ppr"], "ppr-w2w": ["--ppr_w2w"], "static": ["--static"], "subgraph": ["--dgraph_dfs"]}
"""UKB's counterpart of each method."""


class Ukb:
    """UKB's programs in `binaries`, with the lexicon exported and compiled into `folder`."""

    def __init__(
        self, binaries: Path, lexicon: Lexicon, folder: Path, relations: Collection[str] | None = None
    ) -> None:
        for program in "compile_kb", "ukb_wsd":
            if not (binaries / program).is_file():
                raise SystemExit(f"{binaries} has no {program}; name the folder of UKB's built programs")
        self.binaries, self.folder = binaries.absolute(), folder
        export_ukb(lexicon, folder, relations)
        time_command(self.binaries / "compile_kb", "-o", folder / "graph.bin", folder / "graph.txt")

    def write_contexts(self, passages: Iterable[Passage], scope: str = "window", step: int = 1) -> int:
        """Write every `step`th context with something to decide, for `run`. Return how many targets."""
        targets, skipped = 0, cycle(range(step))
        with (self.folder / "contexts.txt").open("w", encoding="utf-8") as file:
            for number, passage in enumerate(passages):
                lemmas, parts = passage.lexicon.word_lemma, passage.lexicon.word_pos
                pairs = zip(passage.words.tolist(), passage.places.tolist(), strict=True)
                words = [f"{lemmas[word]}#{chr(parts[word])}#{place}" for word, place in pairs]
                for own, around in passage.contexts(scope):
                    if next(skipped):
                        continue
                    targets += int(passage.ambiguous[own].sum())
                    fields = (
                        f"{words[at]}#{int(own.start <= at < own.stop and passage.targets[at])}"
                        for at in range(around.start, around.stop)
                    )
                    file.write(f"{number}.{own.start}\n{' '.join(fields)}\n")
        return targets

    def run(self, method: str, *flags: object, cores: int | None = None) -> Timing:
        """Run a method's counterpart on the contexts, with UKB's defaults but for `flags`."""
        files = "-K", self.folder / "graph.bin", "-D", self.folder / "dict.txt", self.folder / "contexts.txt"
        return time_command(self.binaries / "ukb_wsd", *FLAGS[method], "--ties", *flags, *files, cores=cores)


def read_answers(output: str) -> dict[tuple[int, int], list[str]]:
    """Return the best synsets, several in a tie, of each (passage's number, token's place)."""
    answers = {}
    for line in output.splitlines():
        if fields := line.partition("!!")[0].split():
            context, place, *synsets = fields
            answers[int(context.partition(".")[0]), int(place)] = synsets
    return answers
