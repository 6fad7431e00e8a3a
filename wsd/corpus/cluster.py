"""Tagging on a Dask cluster: each input file is a partition, and gets an output file of its own.

An output appears whole or not at all, and the folder's manifest says what each was made from. So a job that
is run again does only what is missing or out of date.
"""

import logging
import os
import pickle
import socket
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from filelock import FileLock, Timeout

from wsd.atomic import replacing
from wsd.corpus.processes import pack
from wsd.corpus.stream import read_batches, render_batch
from wsd.errors import InputError, StoreError, WsdError
from wsd.formats.inputs import Input, find_inputs
from wsd.formats.source import STDIN, OnBad, PathLike, Reading, Source, printable
from wsd.formats.writers import Writing, make_writer
from wsd.tagger import Tagger

MANIFEST = ".wsd-job.json"
FORMAT = 1
_LOCK = ".wsd-job.lock"
_FLAG = ".wsd-job.running."
_UNDER_WAY = 2000  # partitions that the scheduler holds at one time


class Partition(NamedTuple):
    input: Input
    path: Path
    """The input's absolute path."""
    output: Path
    stamp: list[int]


class Job(NamedTuple):
    tagger: bytes
    version: str
    writing: Writing
    flag: Path
    """A file in the output folder that is there as long as this job may write."""
    skip_bad: bool


class Outcome(NamedTuple):
    documents: int
    skipped: list[InputError]


def _stamp(path: Path) -> list[int]:
    """Return what changes whenever a file is written to or replaced."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _accept(job: Job) -> Tagger:
    """Return the job's tagger on a worker, or raise if this worker cannot give the same output."""
    refused = f"a worker on {socket.gethostname()} is refused"
    if (own := version("wsd-graph")) != job.version:
        raise WsdError(f"{refused}: it has wsd {own}; install {job.version} there")
    if not job.flag.exists():
        raise WsdError(f"{refused}: it does not see {job.flag.parent}; use folders that all machines share")
    try:
        tagger: Tagger = pickle.loads(job.tagger)
    except StoreError as error:
        raise StoreError(f"{refused}: {error}") from None
    return tagger


def _tag_partition(job: Job, partition: Partition) -> Outcome | Exception:
    """Run on a worker. An error that the user can mend is returned, since a retry would not mend it."""
    try:
        tagger, documents, skipped = _accept(job), 0, list[InputError]()
        writer, (name, reading) = make_writer(tagger.lexicon, job.writing), partition.input
        on_bad = skipped.append if job.skip_bad else None
        source = Source(partition.path, reading, name=name, on_bad=on_bad, lexicon=tagger.lexicon)
        partition.output.parent.mkdir(parents=True, exist_ok=True)
        with replacing(partition.output) as file:
            file.write(writer.header())
            for batch in read_batches([source]):
                file.write(render_batch(tagger, writer, batch.documents))
                documents += len(batch.documents)
                if not job.flag.exists():
                    raise WsdError("the job was stopped; run it again")
            if _stamp(partition.path) != partition.stamp:
                raise InputError(f"{source.name} changed while the job ran; run the job again")
    except (WsdError, OSError) as error:
        return error
    return Outcome(documents, skipped)


def _partitions(paths: Sequence[PathLike], reading: Reading, folder: Path, format: str) -> list[Partition]:
    """Return the partitions. An output's name is its input's, below the folder that all paths are in."""
    inputs, given = find_inputs(paths, reading), [Path(os.path.abspath(path)) for path in paths]
    if not paths or any(path == STDIN or not os.path.isfile(path) for path, _ in inputs):
        raise InputError("workers read files, not text or pipes; name files or folders with -i")
    if inside := [path for path in given if folder.resolve().is_relative_to(path.resolve())]:
        raise InputError(f"the output {folder} is in the input {inside[0]}; write to another place")
    root = os.path.commonpath([path if path.is_dir() else path.parent for path in given])
    found = {Path(os.path.abspath(one.path)): one for one in inputs}
    return [
        Partition(one, path, folder / f"{path.relative_to(root)}.{format}", _stamp(path))
        for path, one in found.items()
    ]


def _read_manifest(folder: Path) -> dict[str, Any] | None:
    try:
        manifest: dict[str, Any] = orjson.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == FORMAT and all(
            isinstance(manifest[k], dict) for k in ("settings", "outputs")
        ):
            return manifest
    except FileNotFoundError:
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise InputError(
                f"{folder} has files that no wsd job wrote; name a new or empty folder"
            ) from None
        return None
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError(f"{folder / MANIFEST} is damaged or from a newer wsd; name a new folder")


def _plan(folder: Path, settings: dict[str, Any], partitions: list[Partition]) -> list[Partition]:
    """Record the job in its folder, delete outputs whose input has changed, and return what is left to do."""
    names = {printable(p.output.relative_to(folder).as_posix()): p for p in partitions}
    outputs = {name: [printable(p.input.path), *p.stamp] for name, p in names.items()}
    settings = orjson.loads(orjson.dumps(settings, default=sorted))
    old = _read_manifest(folder) or {"settings": settings, "outputs": {}}
    if done := [name for name in old["outputs"] if (folder / name).exists()]:
        if other := [
            name for name in settings | old["settings"] if old["settings"].get(name) != settings.get(name)
        ]:
            what = ", ".join(name.replace("_", "-") for name in other)
            raise InputError(f"{folder} has the outputs of a job that differs in: {what}; name a new folder")
        if gone := [name for name in done if name not in outputs]:
            raise InputError(f"{folder / gone[0]} is from an input that this job lacks; delete or move it")
    for name, partition in names.items():
        if name not in old["outputs"] and partition.output.exists():
            raise InputError(f"{partition.output} was not written by this job; move it away")
    for name, partition in names.items():
        if old["outputs"].get(name) != outputs[name]:
            partition.output.unlink(missing_ok=True)
    with replacing(folder / MANIFEST) as file:
        file.write(orjson.dumps({"format": FORMAT, "settings": settings, "outputs": outputs}))
    return [partition for partition in partitions if not partition.output.exists()]


def _clear(folder: Path) -> None:
    """Stop the workers of earlier jobs, which outlive their command, and delete their unfinished files."""
    for pattern in f"{_FLAG}*", "**/.*.partial":
        for path in folder.glob(pattern):
            path.unlink(missing_ok=True)


@contextmanager
def _owning(folder: Path, flag: Path) -> Iterator[None]:
    """Be the only job that writes to a folder."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and a cluster writes a folder of files; name a folder with -o")
    folder.mkdir(parents=True, exist_ok=True)
    _read_manifest(folder)  # refuses a folder that is not a job's
    try:
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"another job is writing to {folder}; wait for it, or name a new folder") from None
    with lock:
        _clear(folder)
        flag.touch()
        try:
            yield
        finally:
            _clear(folder)


@contextmanager
def _connect(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise WsdError("--scheduler needs Dask; run `pip install '.[dask]'`") from None
    levels = {log: log.level for log in map(logging.getLogger, ["distributed", "distributed.client"])}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)  # they log tracebacks for what is raised here as one line
    try:
        try:
            client = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            cure = "start one with `dask scheduler`, or correct --scheduler"
            raise WsdError(f"no Dask scheduler at {address} ({str(error).splitlines()[0]}); {cure}") from None
        with client:
            yield client
    except distributed.KilledWorker as error:
        raise WsdError(
            f"workers keep dying on {error.task}; give them more memory and run it again"
        ) from None
    except (CancelledError, distributed.comm.core.CommClosedError):
        raise WsdError(f"lost the scheduler at {address}; run the same command again to resume") from None
    except ModuleNotFoundError as error:
        raise WsdError(f"a worker lacks {error.name}; run `pip install '.[dask]'` there") from None
    finally:
        for log, level in levels.items():
            log.setLevel(level)


def _outcomes(
    client: Any, job: Job, partitions: list[Partition]
) -> Iterator[tuple[Partition, Outcome | Exception]]:
    from distributed import as_completed

    waiting, running = iter(partitions), {}
    completed: Any = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]

    def submit(count: int) -> None:
        for partition in islice(waiting, count):
            key = f"{printable(partition.input.path)}-{os.urandom(8).hex()}"
            future = client.submit(_tag_partition, job, partition, key=key)
            running[future.key] = partition
            completed.add(future)

    submit(_UNDER_WAY)
    for future in completed:
        yield running.pop(future.key), future.result()
        future.release()
        submit(1)


def tag_on_cluster(
    address: str,
    tagger: Tagger,
    paths: Sequence[PathLike],
    folder: Path,
    reading: Reading,
    writing: Writing,
    *,
    on_bad: OnBad | None = None,
    tell: Callable[[str], None] = lambda message: None,
    advance: Callable[[int, int], None] = lambda documents, position: None,
) -> None:
    """Tag the files under `paths` into `folder`. `advance` gets the documents and bytes done so far."""
    folder = folder.absolute()
    partitions = _partitions(paths, reading, folder, "txt" if writing.format == "table" else writing.format)
    flag = folder / f"{_FLAG}{os.urandom(8).hex()}"
    job = Job(pack(tagger), version("wsd-graph"), writing, flag, on_bad is not None)
    settings: dict[str, Any] = {"wsd": job.version, "store": tagger.store.digest, "method": tagger.method}
    settings |= {name: value for name, value in tagger.options.items() if name != "threads"}
    settings |= asdict(reading) | {"input_format": reading.format} | asdict(writing)
    with _connect(address) as client, _owning(folder, flag):
        left = _plan(folder, settings, partitions)
        if len(left) < len(partitions):
            tell(f"{len(partitions) - len(left):,} of {len(partitions):,} partitions are already done.")
        if left and not client.nthreads():
            tell(f"Waiting for workers; start them with `dask worker {address} --nthreads 1`.")
        documents, position = 0, sum(p.stamp[0] for p in partitions) - sum(p.stamp[0] for p in left)
        for partition, outcome in _outcomes(client, job, left):
            if isinstance(outcome, Exception):
                raise outcome
            if on_bad:
                for error in outcome.skipped:
                    on_bad(error)
            documents, position = documents + outcome.documents, position + partition.stamp[0]
            advance(documents, position)
