"""What the benchmarks share: timing, Markdown, and raw text from NLTK's data folder."""

import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from wsd.document import Document

WSD = str(Path(sys.executable).with_name("wsd"))
"""The command, as installed beside this Python."""

# A child's peak memory starts from its parent's, so a small process launches and measures the command.
_LAUNCHER = """
import os, sys, time
report, began = int(sys.argv[1]), time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds = time.perf_counter() - began
os.write(report, f"{seconds} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}".encode())
sys.exit(status != 0)
"""


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """The largest resident size of one process, mapped files included."""
    stdout: str


def time_command(
    *command: object,
    env: Mapping[str, object] | None = None,
    cores: int | None = None,
    cwd: Path | None = None,
) -> Timing:
    """Run a command, which must succeed, with `env` added and (on Linux) on at most `cores` cores."""
    reading, writing = os.pipe()
    pinned = cores is not None and hasattr(os, "sched_setaffinity")
    with open(reading) as report:
        with open(writing, "w"):
            done = subprocess.run(
                [sys.executable, "-I", "-S", "-c", _LAUNCHER, str(writing), *map(str, command)],
                env=os.environ | {name: str(value) for name, value in (env or {}).items()},
                preexec_fn=(lambda: use_cores(cores or 1)) if pinned else None,
                pass_fds=[writing],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                cwd=cwd,
            )
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        seconds, cpu, peak = map(float, report.read().split())
    return Timing(seconds, cpu, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), done.stdout)


def use_cores(cores: int) -> None:
    """Keep this process and its children to so many cores, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def time_call(work: Callable[[], object], repeat: int = 3) -> float:
    """Return the seconds of the fastest of several calls."""
    times = []
    for _ in range(repeat):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def duration(seconds: float) -> str:
    value, unit = (seconds * 1000, "ms") if seconds < 1 else (seconds, "s")
    return f"{value:.2g} {unit}" if value < 10 else f"{value:,.0f} {unit}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a Markdown table. Integers get thousands separators, and floats one decimal."""

    def cell(value: object) -> str:
        return (
            f"{value:,.1f}"
            if isinstance(value, float)
            else f"{value:,}"
            if type(value) is int
            else str(value)
        )

    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(cell, line))} |\n" for line in lines)


def hardware() -> str:
    """Return one line that names the processor, the memory and the Python."""
    info = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    model = re.search(r"model name\s*: (.*)", info)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{model[1] if model else platform.machine()}{' with AVX-512' if 'avx512f' in info else ''}, "
        f"{cores} cores, {memory:.0f} GB, {platform.system()}, Python {platform.python_version()}"
    )


def brown(nltk_data: Path) -> Iterator[Document]:
    """Yield the Brown corpus's 500 texts, without their tags and with punctuation put back in place."""
    for path in sorted((nltk_data / "corpora/brown").glob("c[a-r][0-9][0-9]")):
        text = re.sub(r"/[^\s/]+(?=\s|$)", "", path.read_text("latin-1"))
        text = re.sub(r" (?=[.,;:?!)]|'')|(?<=``) |(?<=\() |\t", "", text)
        yield Document(re.sub("``|''", '"', text).strip(), path.name)


def reuters(nltk_data: Path) -> Iterator[Document]:
    """Yield the 10,788 Reuters articles."""
    for path in sorted((nltk_data / "corpora/reuters").glob("*/*")):
        yield Document(path.read_text("latin-1").replace("&lt;", "<"), f"{path.parent.name}/{path.name}")


def novel(nltk_data: Path, name: str = "melville-moby_dick") -> Document:
    """Return a Gutenberg book as one document."""
    return Document((nltk_data / f"corpora/gutenberg/{name}.txt").read_text("latin-1"), name)


def count_tokens(text: str) -> int:
    """Count words and punctuation marks, in a way that no tagger influences."""
    return len(re.findall(r"\w+(?:[-'.,]\w+)*|[^\w\s]", text))


def first_tokens(documents: Iterable[Document], tokens: int) -> Iterator[Document]:
    """Yield documents until they hold so many tokens."""
    for document in documents:
        if tokens <= 0:
            return
        tokens -= count_tokens(document.text)
        yield document


def write_jsonl(documents: Iterable[Document], path: Path) -> int:
    """Write documents as input for `wsd tag`, and return their number of tokens."""
    tokens = 0
    with path.open("wb") as file:
        for document in documents:
            file.write(orjson.dumps({"id": document.id, "text": document.text}) + b"\n")
            tokens += count_tokens(document.text)
    return tokens
