"""`--jobs`, and `--scheduler` with a real scheduler and workers on loopback."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil
import pytest

import wsd
from recipes import follow
from wsd.corpus.cluster import tag_on_cluster
from wsd.corpus.processes import render_in_processes
from wsd.corpus.stream import Batch
from wsd.formats.source import Reading
from wsd.formats.writers import Writing
from wsd.loader.finish import write_store

WORDS = ["the", "bank", "river", "bass", "money", "loan", "swam", "music", "in", "geese"]
COMMAND = [sys.executable, "-m", "wsd", "tag", "-m", "first-sense"]


def write_corpus(folder, parts, documents):
    folder.mkdir()
    draw = random.Random(0)
    for part in range(parts):
        rows = ({"id": f"{part}.{n}", "text": " ".join(draw.choices(WORDS, k=12))} for n in range(documents))
        (folder / f"{part}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return [f"{part}.{n}" for part in range(parts) for n in range(documents)]


def outputs(folder):
    return "".join(path.read_text() for path in sorted(folder.glob("[!.]*")))


def until(condition):
    for _ in range(12_000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never happened")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_writing(process):
    return any(".partial" in file.path for file in process.open_files())


@pytest.fixture
def tag(run, mini_store, tmp_path):
    return partial(run, "tag", "-m", "first-sense", "-i", "corpus", store=mini_store, cwd=tmp_path)


def test_jobs_give_the_output_of_one_process_up_to_a_bad_record_too(tag, tmp_path):
    ids = write_corpus(tmp_path / "corpus", 3, 200)
    tag = partial(tag, "-m", "pooled")
    one = tag("--all-senses").stdout
    assert [json.loads(line)["id"] for line in one.splitlines()] == ids
    assert tag("--all-senses", "--jobs", 3).stdout == one
    (tmp_path / "corpus/9.jsonl").write_text("{]\n")
    stopped = tag("--all-senses", "--jobs", 2, ok=False)
    assert stopped.stdout == one and "9.jsonl, line 1" in stopped.stderr


def test_jobs_read_only_a_little_ahead(mini_store):
    batches = iter([Batch([wsd.Document("river")])] * 1000)
    rendered = render_in_processes(wsd.load(mini_store, "first-sense"), Writing(), batches, 2)
    assert b"river.n.01" in next(rendered)[1]
    rendered.close()
    assert len(list(batches)) > 990


@pytest.mark.parametrize("fate", ["worker killed", "parent killed", "Ctrl-C"])
def test_jobs_leave_no_process_behind(mini_store, tmp_path, fate):
    write_corpus(tmp_path / "corpus", 1, 20_000)
    (tmp_path / "out").write_text("old")
    command = [*COMMAND, "--store", mini_store, "-i", "corpus", "-o", "out", "--jobs", "2"]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, process_group=0
    ) as parent:
        until(lambda: any(path.stat().st_size for path in tmp_path.glob(".*.partial")))
        children = psutil.Process(parent.pid).children()
        if fate == "worker killed":
            next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
        elif fate == "parent killed":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        said = parent.stderr.read()
    until(lambda: all(map(is_gone, children)))
    assert parent.returncode != 0 and (tmp_path / "out").read_text() == "old"
    if fate != "parent killed":
        assert said.startswith("Interrupted" if fate == "Ctrl-C" else "Error: a worker process died")
        assert len(said.splitlines()) == 1 and not list(tmp_path.glob(".*"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, isolated):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(Path(__file__).parents[1])])
        from benchmarks.scale import local_cluster
    with local_cluster(tmp_path_factory.mktemp("cluster"), workers=2) as running:
        yield running


def test_a_job_equals_one_process_resumes_and_mixes_nothing(tag, cluster, tmp_path):
    write_corpus(tmp_path / "corpus", 4, 20)
    job, out = partial(tag, "--scheduler", cluster.address, "-o", "out"), tmp_path / "out"
    job()
    assert outputs(out) == tag().stdout

    before = {path.name: path.stat().st_mtime_ns for path in out.glob("[!.]*")}
    (out / "0.jsonl.jsonl").unlink()
    changed = tmp_path / "corpus/1.jsonl"
    changed.write_text(changed.read_text().replace("bank", "fish"))
    assert "2 of 4 partitions are already done" in job().stderr
    assert outputs(out) == (expected := tag().stdout)
    assert [(out / name).stat().st_mtime_ns == before[name] for name in sorted(before)] == [0, 0, 1, 1]

    assert "differs in: method, synonyms" in job("-m", "pooled", "--synonyms", ok=False).stderr
    changed.unlink()
    assert "1.jsonl.jsonl is from an input that this job lacks" in job(ok=False).stderr
    assert outputs(out) == expected


def test_a_bad_record_leaves_its_partition_unwritten(tag, cluster, tmp_path):
    write_corpus(tmp_path / "corpus", 1, 2)
    job = partial(tag, "--scheduler", cluster.address, "-o", "out")
    job()
    with (tmp_path / "corpus/0.jsonl").open("a") as file:
        file.write("{]\n")
    (line,) = job(ok=False).stderr.splitlines()
    assert "corpus/0.jsonl, line 3" in line and outputs(tmp_path / "out") == ""
    assert "corpus/0.jsonl, line 3" in job("--skip-bad").stderr
    assert len(outputs(tmp_path / "out").splitlines()) == 2


def test_other_files_and_other_stores_are_refused(cluster, mini_store, mini_draft, tmp_path):
    def job(tagger, folder):
        tag_on_cluster(
            cluster.address, tagger, [tmp_path / "corpus"], tmp_path / folder, Reading(), Writing()
        )

    write_corpus(tmp_path / "corpus", 1, 2)
    first = wsd.load(shutil.copytree(mini_store, tmp_path / "store"), "first-sense")
    second = wsd.Tagger(write_store(mini_draft, tmp_path / "store"), "first-sense")
    with pytest.raises(wsd.StoreError, match=r"worker on .* is refused.*another store"):
        job(first, "out")
    job(second, "out")
    with pytest.raises(wsd.InputError, match="differs in: store"):
        job(first, "out")
    with pytest.raises(wsd.InputError, match="files that no wsd job wrote"):
        job(second, "store")
    with pytest.raises(wsd.InputError, match="is in the input"):
        job(second, "corpus/out")


def test_a_tagger_works_in_a_users_own_job(cluster, mini_store):
    from distributed import Client

    with Client(cluster.address, set_as_default=False) as client:
        name = client.submit(lambda tagger: tagger.tag("geese")[0].sense.name, wsd.load(mini_store))
        assert name.result() == "goose.n.01"


def test_the_recipes_of_the_docs(cluster, mini_store, tmp_path):
    ids = write_corpus(tmp_path / "corpus", 2, 3)
    shown = follow("scale.md", tmp_path, mini_store, SCHEDULER=cluster.address)
    assert [json.loads(line)["id"] for line in outputs(tmp_path / "senses").splitlines()] == ids
    assert (tmp_path / "senses.jsonl.gz").exists() and "bank.n." in shown


def test_a_stopped_job_writes_nothing_into_the_next_ones_folder(cluster, mini_store, tmp_path):
    write_corpus(tmp_path / "corpus", 1, 20_000)
    command = [*COMMAND, "--store", mini_store, "-i", "corpus", "-o", "out", "--scheduler", cluster.address]
    workers, out = [psutil.Process(worker.pid) for worker in cluster.workers], tmp_path / "out"
    with ExitStack() as undo:
        first = subprocess.Popen(command, cwd=tmp_path)
        undo.callback(first.kill)
        until(lambda: list(out.glob(".0.jsonl.*.partial")))
        for worker in workers:
            worker.suspend()
            undo.callback(worker.resume)
        first.kill()
        first.wait()
        second = subprocess.Popen([*command, "--format", "key"], cwd=tmp_path)
        undo.callback(second.kill)
        until(lambda: second.poll() or b'"key"' in (out / ".wsd-job.json").read_bytes())
        second.terminate()
        assert second.wait(60) == 143
    until(lambda: not any(map(is_writing, workers)))
    assert outputs(out) == ""


def test_every_document_appears_once_after_ctrl_c_and_a_killed_worker(cluster, mini_store, tmp_path):
    ids, out = write_corpus(tmp_path / "corpus", 8, 1500), tmp_path / "out"
    command = [*COMMAND, "--store", mini_store, "-i", "corpus", "-o", "out", "--scheduler", cluster.address]
    start = partial(subprocess.Popen, command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    with start() as job:
        until(lambda: list(out.glob("[!.]*")))
        job.send_signal(signal.SIGINT)
        assert job.stderr.read() == "Interrupted.\n"
    worker = psutil.Process(cluster.workers[0].pid)
    with start() as job:
        assert "already done" in job.stderr.readline()
        until(lambda: is_writing(worker))
        worker.kill()
        assert job.stderr.read() == ""
    assert job.returncode == 0 and not list(out.glob(".*.partial"))
    assert [json.loads(line)["id"] for line in outputs(out).splitlines()] == ids


def test_a_scheduler_that_dies_gets_one_line(cluster, mini_store, tmp_path):
    """This ends the cluster, so it comes last."""
    write_corpus(tmp_path / "corpus", 1, 20_000)
    command = [*COMMAND, "--store", mini_store, "-i", "corpus", "-o", "out", "--scheduler", cluster.address]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as job:
        until(lambda: job.poll() or list(tmp_path.glob("out/.0.jsonl.*.partial")))
        cluster.scheduler.kill()
        (line,) = job.stderr.readlines()
    assert line.startswith("Error: lost the scheduler") and outputs(tmp_path / "out") == ""


def test_a_missing_scheduler_gets_one_line(tag, tmp_path):
    write_corpus(tmp_path / "corpus", 1, 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address, patience = (
            f"tcp://127.0.0.1:{silent.getsockname()[1]}",
            "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT",
        )
        (line,) = tag(
            "--scheduler", address, "-o", "out", ok=False, env={patience: "0.2s"}
        ).stderr.splitlines()
    assert "no Dask scheduler" in line and not (tmp_path / "out").exists()
