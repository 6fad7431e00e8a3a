import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wsd
from wsd.draft import Draft, LinkRecord
from wsd.store import FILE_NAME, Store


@pytest.fixture
def copy(mini_store, tmp_path):
    return Path(shutil.copytree(mini_store, tmp_path / "store")) / FILE_NAME


def test_records_come_back_and_their_order_does_not_matter(mini_draft):
    lexicon = mini_draft.compile()
    again = Draft.of(lexicon)
    for records in again.synsets, again.senses, again.links, again.irregulars:
        records.reverse()
    again.links += again.links
    assert again.compile().digest == lexicon.digest
    again.links.append(LinkRecord("CAUSES", again.synsets[0].id, again.synsets[1].id))
    assert again.compile().digest != lexicon.digest


@pytest.mark.parametrize(
    "name",
    ["bank%1:14:00::", "BANK%1:14:00::", "bank.n.02", "bank.n.2", "00000500-n", "wn:00000500n", " 500n "],
)
def test_a_sense_is_found_as_people_write_it(mini_store, name):
    assert wsd.load(mini_store).sense(name).key == "bank%1:14:00::"


@pytest.mark.parametrize("name", ["", "bank", "bank.n.00", "bank.n.03", "99999999-n", "\ud800"])
def test_an_unknown_id_is_an_error(mini_store, name):
    with pytest.raises(wsd.InputError, match="has no sense"):
        wsd.load(mini_store).sense(name)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"not a store" * 9, "damaged"),
        (lambda data: data[:-64], "damaged"),
        (lambda data: data[:40] + b"?" + data[41:], "damaged"),
        (lambda data: data.replace(b"bank%1:14", b"bunk%1:14"), "sense.key fails its checksum"),
        (lambda data: data[:8] + b"\x63" + data[9:], "format 99, newer"),
    ],
)
def test_a_damaged_or_newer_store_is_refused_in_one_line(copy, run, damage, message):
    copy.write_bytes(damage(copy.read_bytes()))
    done = run("tag", "The bank lent money.", store=copy.parent, ok=False)
    assert message in done.stderr and "build" in done.stderr and done.stderr.count("\n") == 1


def test_no_store_is_an_error_where_building_is_off(tmp_path):
    with pytest.raises(wsd.StoreError, match="no store"):
        wsd.load(tmp_path, build=False)


def test_tagging_writes_nothing_into_the_store_and_needs_no_cache_folder(copy, run):
    before = {path: path.stat().st_mtime_ns for path in [copy.parent, *copy.parent.iterdir()]}
    nowhere = {"WSD_CACHE": str(copy / "inside a file")}
    assert "bank%1:14:00::" in run("tag", "The bank lent money.", store=copy.parent, env=nowhere).stdout
    assert before == {path: path.stat().st_mtime_ns for path in [copy.parent, *copy.parent.iterdir()]}


def test_a_store_of_format_1_opens_whole():
    """The fixture is the miniature wordnet as format 1 stored it. It is never to be made again."""
    store = Store(Path(__file__).with_name("store-format-1"))
    assert Draft.of(store.lexicon).compile().digest == store.lexicon.digest
    for method in "pooled", "ppr-w2w", "lsa-ppr", "lesk":
        words = wsd.load(store.path, method).tag("The bank will lend money.")
        assert words[0].sense.key == "bank%1:14:00::"


def test_tagging_imports_nothing_slow(mini_store, run):
    run("tag", "The bank lent money.", store=mini_store)
    command = [sys.executable, "-X", "importtime", "-m", "wsd", "tag", "The bank of the river."]
    env = os.environ | {"WSD_STORE": str(mini_store)}
    log = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().split(".")[0] for line in log.splitlines()}
    assert "numpy" in imported and not imported & {"numba", "scipy", "nltk", "gensim", "rich", "neo4j"}
