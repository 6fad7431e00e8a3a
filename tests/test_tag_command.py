"""`wsd tag` as a process."""

import gzip
import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

import wsd
from miniature import IDS
from recipes import follow

COMMAND = [sys.executable, "-m", "wsd", "tag", "-m", "first-sense"]


@pytest.fixture
def tag(run, mini_store, tmp_path):
    return partial(run, "tag", "-m", "first-sense", store=mini_store, cwd=tmp_path)


@pytest.fixture
def start(mini_store, tmp_path):
    started = []

    def start(*args, **streams):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | streams
        command = [*COMMAND, "--store", mini_store, *args]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TERM": "xterm"}, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_text_and_stdin_give_one_record_with_the_default_method(run, mini_store):
    text = "The bank lent money for a loan."
    output = run("tag", text, store=mini_store).stdout
    assert run("tag", stdin=text, store=mini_store).stdout == output
    (record,) = records(output)
    assert record["id"] == "1"
    assert [w["sense_key"] for w in record["words"]] == [w.sense.key for w in wsd.load(mini_store).tag(text)]


def test_nothing_to_tag_is_no_error(tag):
    assert records(tag("").stdout)[0]["words"] == records(tag().stdout)[0]["words"] == []
    assert [r["words"] for r in records(tag("--split", "line", stdin="of the\nzzz\n").stdout)] == [[], []]


def test_output_is_utf_8_in_any_locale_and_keys_name_their_lexicon_on_stderr(tag, mini_store):
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = tag("-f", "key", stdin='{"id": "é", "text": "river"}', env=ascii)
    assert done.stdout == "é:0-5 river%1:17:00::\n"
    assert wsd.open_store(mini_store).lexicon.info.id in done.stderr


def test_a_shell_glob_and_a_compressed_output(tag, tmp_path):
    (tmp_path / "a.txt").write_text("river")
    (tmp_path / "b.csv").write_text("No;Body\n7;fish\n")
    done = tag("-i", "a.txt", "b.csv", "--text-field", "body", "--id-field", "no", "-o", "out.tsv.gz")
    rows = [
        line.split("\t")
        for line in gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()).decode().splitlines()
    ]
    assert [(row[0], row[7]) for row in rows] == [
        ("id", "synset"),
        ("a.txt", IDS["river"]),
        ("7", IDS["fish"]),
    ]
    assert done.stdout == done.stderr == ""


def test_a_bad_record_keeps_the_old_output_unless_it_is_skipped(tag, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "fish"}\n{"text"\n{"text": "bank"}\n')
    (tmp_path / "out").write_text("old")
    assert "in.jsonl, line 2" in tag("-i", "in.jsonl", "-o", "out", ok=False).stderr
    assert (tmp_path / "out").read_text() == "old" and len(list(tmp_path.iterdir())) == 2
    assert len(records(tag("-i", "in.jsonl", ok=False).stdout)) == 1
    done = tag("-i", "in.jsonl", "-o", "out", "--skip-bad")
    assert "in.jsonl, line 2" in done.stderr and "skipped 1 bad record" in done.stderr
    assert [r["id"] for r in records((tmp_path / "out").read_text())] == ["in.jsonl:1", "in.jsonl:3"]


def test_an_input_is_never_the_output(tag, start, tmp_path):
    text = tmp_path / "a.txt"
    text.write_text("river")
    (tmp_path / ".link").symlink_to("a.txt")
    for source, output in ("a.txt", ".link"), (".", "a.txt"):
        assert "both an input and the output" in tag("-i", source, "-o", output, ok=False).stderr
    with text.open("r+") as file:
        assert start("-o", "a.txt", stdin=file).wait() == start("-i", "a.txt", stdout=file).wait() == 1
    assert text.read_text() == "river"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-i", "absent.txt"], "absent.txt: no such file"),
        (["a.txt"], "say -i a.txt"),
        (["x", "-o", "no/such.jsonl"], "folder that does not exist"),
        (["x", "-o", "a.csv"], "name a .tsv"),
        (["x", "--split", "line"], "apply to -i and stdin"),
        (["x", "--iterations", "3"], "does not use the option iterations"),
        (["x", "--jobs", "2", "--save"], "do not combine"),
        (["caf\udce9"], "not UTF-8"),
    ],
)
def test_a_mistake_gets_one_line_before_any_store_is_built(tag, tmp_path, arguments, message):
    (tmp_path / "a.txt").touch()
    (line,) = tag(*arguments, ok=False, store=tmp_path / "store").stderr.splitlines()
    assert message in line and not (tmp_path / "store").exists()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_slow_pipe_gets_each_answer_at_once(start, jobs):
    process = start("--jobs", jobs)
    for word in "river", "fish":
        process.stdin.write(b'{"text": "%s"}\n' % word.encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["words"][0]["lemma"] == word
    assert process.communicate() == (b"", b"") and process.returncode == 0


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_it_quietly(start, tmp_path, jobs):
    (tmp_path / "a.txt").write_text("The river bank.\n" * 5000)
    process = start("-i", "a.txt", "--split", "line", "--jobs", jobs)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == b"" and process.wait() == 141


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interruption_leaves_the_old_output(start, tmp_path, number, code):
    (tmp_path / "out").write_text("old")
    process = start("--split", "line", "--skip-bad", "-o", "out")
    process.stdin.write(b"river " * 100_000)  # more than a pipe holds, so the command is reading
    process.send_signal(number)
    assert process.wait() == code and b"Traceback" not in process.stderr.read()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_a_terminal_gets_a_table_or_else_progress(start, tmp_path):
    def screen(*args):
        ours, theirs = pty.openpty()
        process = start(*args, stdout=theirs, stderr=theirs)
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while more := terminal.read(4096):
                shown += more
        assert process.wait() == 0
        return shown.decode()

    (tmp_path / "a.txt").write_text("river")
    assert "water that flows across the land" in screen("-i", "a.txt")
    progress = screen("-i", "a.txt", "-o", "out")
    assert "100%" in progress and "Tagged 1 document " in progress


def test_one_sentence_into_a_pipe_imports_nothing_heavy(run, mini_store):
    run("tag", "The river bank.", store=mini_store)
    log = run("tag", "The river bank.", store=mini_store, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.split("|")[-1].strip().split(".")[0] for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"scipy", "numba", "nltk", "gensim", "rich", "neo4j", "distributed", "defusedxml"}


def test_the_search_engineers_recipe(full_store, tmp_path):
    shown = follow("tagging.md", tmp_path, full_store)
    loan, river = records((tmp_path / "news.jsonl").read_text())
    banks = [next(word for word in record["words"] if word["lemma"] == "bank") for record in (loan, river)]
    assert (loan["id"], river["id"]) == ("a1", "a2")
    assert [bank["synset"] for bank in banks] == ["08420278-n", "09213565-n"]
    assert "banking company" in banks[0]["synonyms"]
    assert "['a2']" in shown and "['a1']" in shown


def test_a_file_name_is_not_taken_for_a_text(tag, run, mini_store, tmp_path):
    for name in "corpus/nope.txt", "nope.jsonl.gz":
        assert f"{name} looks like a path, but there is no such file" in tag(name, ok=False).stderr
    texts = "and/or", "https://example.org/river.txt", "example.org/river.txt", "the fish in river.txt"
    for text in texts:
        assert records(tag(text, "--with-text").stdout)[0]["text"] == text
    (tmp_path / "some.txt").write_text("bank")
    done = run("explain", "some.txt", "bank", store=mini_store, cwd=tmp_path, ok=False)
    assert "wsd explain - WORD < some.txt" in done.stderr
