"""Building: whole or not at all."""

import hashlib
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from miniature import database_files
from sources import DOMAIN, write
from wsd.draft import Draft
from wsd.errors import InputError
from wsd.loader import download
from wsd.loader.build import build
from wsd.store import FILE_NAME, Store


def wsd_after(setup, *args, env=None):
    """Run `wsd` in a process that has first run the code `setup`."""
    command = [sys.executable, "-c", f"{setup}\nfrom wsd.cli import main\nmain()", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | (env or {}))


@pytest.fixture
def old(tmp_path, mini_wordnet):
    return build(tmp_path / "store", wordnet=mini_wordnet, derived_links=False)


def test_command_shows_progress_and_builds_the_same_store_each_time(run, tmp_path, mini_wordnet):
    done = run("build", "--wordnet", mini_wordnet, store=tmp_path / "one", env={"PYTHONHASHSEED": "7"})
    assert done.stdout == ""
    assert "Deriving gloss links" in done.stderr and "27 synsets" in done.stderr
    assert Store(tmp_path / "one").digest == build(tmp_path / "two", wordnet=mini_wordnet).digest


def test_derived_links_can_be_left_out_or_uninformed(old, tmp_path, mini_wordnet):
    assert "GLOSS" not in list(old.lexicon.link_types)
    assert len(old.lexicon.info.sources) == 1
    files = database_files()
    files["cntlist.rev"] = "bank%1:17:00:: 1 2000000000\nbass%1:05:00:: 2 9\n"
    skewed = write(tmp_path / "skewed", files)

    def links(wordnet, informed):
        lexicon = build(tmp_path / "store", wordnet=wordnet, informed=informed).lexicon
        assert lexicon.info.sources[-1]["informed"] is informed
        return Draft.of(lexicon).links

    assert links(mini_wordnet, False) == links(skewed, False) != links(skewed, True)


def test_killed_while_writing(old, mini_wordnet):
    kill = "import os, signal\nos.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)"
    assert (
        wsd_after(kill, "build", "--wordnet", mini_wordnet, "--store", old.path).returncode == -signal.SIGKILL
    )
    assert list(old.path.glob("*.partial")) and Store(old.path).digest == old.digest
    assert build(old.path, wordnet=mini_wordnet).digest != old.digest
    assert not list(old.path.glob("*.partial"))


def test_out_of_space(old, mini_wordnet):
    limit = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    done = wsd_after(limit, "build", "--wordnet", mini_wordnet, "--store", old.path)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert FILE_NAME in done.stderr.splitlines()[-1] and "free space" in done.stderr
    assert Store(old.path).digest == old.digest and not list(old.path.glob("*.partial"))


def test_two_builds_at_once_leave_one_whole(old, run, tmp_path, mini_wordnet):
    extras = [[], ["--links", write(tmp_path / "air.senses", DOMAIN)]]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda extra: run("build", "--wordnet", mini_wordnet, *extra, store=old.path), extras))
    store = Store(old.path)
    assert Draft.of(store.lexicon).compile().digest == store.lexicon.digest != old.lexicon.digest
    assert len(old.lexicon.synset_id) == 27  # a reader that has the old store open keeps it


def test_two_first_runs_build_once(tmp_path):
    files = {f"{download.FOLDER}/{name}": text for name, text in database_files().items()}
    checksum = hashlib.sha256(write(tmp_path / download.ARCHIVE, files).read_bytes()).hexdigest()
    setup = f"from wsd.loader import download\ndownload.SHA256 = {checksum!r}"
    env = {"WSD_CACHE": str(tmp_path), "WSD_STORE": str(tmp_path / "store"), "PIP_NO_INDEX": "1"}
    write(tmp_path / "store", {".DS_Store": "hidden"})
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: wsd_after(setup, "senses", "river", env=env), range(2)))
    assert all("water that flows" in done.stdout for done in runs), runs
    assert sum(done.stderr.count("Writing the store") for done in runs) == 1
    assert any(f"There is no store in {tmp_path / 'store'}," in done.stderr for done in runs)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"links": "no-such-file"}, "no-such-file does not exist"),
        ({"links": ""}, "empty"),
        ({"lsa_corpus": "no-such-corpus"}, "no-such-corpus does not exist"),
        ({"links_index": "index.sense"}, "give that with --links"),
        ({"informed": False, "derived_links": False}, "give one"),
    ],
)
def test_a_mistake_is_refused_before_any_work(old, mini_wordnet, options, message):
    steps = []
    with pytest.raises(InputError, match=message):
        build(old.path, wordnet=mini_wordnet, report=steps.append, **options)
    assert steps == [] and Store(old.path).digest == old.digest


def test_store_cannot_be_inside_a_file(mini_wordnet):
    with pytest.raises(InputError, match="choose another with --store"):
        build(mini_wordnet / "data.noun" / "store", wordnet=mini_wordnet)


def test_lsa_corpus_from_files_and_folders(tmp_path, mini_wordnet):
    folder = write(
        tmp_path / "texts",
        {"a.txt": "The bank will lend money. " * 9, "b/c.txt": "Fish swim in the river. " * 9},
    )
    file = write(tmp_path / "more.jsonl", '{"text": "The goose will swim in water."}\n' * 9)
    plain = build(tmp_path / "plain", wordnet=mini_wordnet)
    stores = [build(tmp_path / "store", wordnet=mini_wordnet, lsa_corpus=c) for c in (folder, [folder, file])]
    assert "lsa_corpus" not in plain.notes and stores[0].notes["lsa_corpus"] != stores[1].notes["lsa_corpus"]
    assert len({store.digest for store in [plain, *stores]}) == 3
    with pytest.raises(InputError, match="holds no text"):
        build(tmp_path / "store", wordnet=mini_wordnet, lsa_corpus=write(tmp_path / "empty.txt", "\n"))


def test_a_build_names_the_different_lexicon_that_it_replaced(run, tmp_path, mini_wordnet):
    plain = partial(run, "build", "--wordnet", mini_wordnet, "--no-derived-links", store=tmp_path / "store")
    assert "replaced" not in plain("--links", write(tmp_path / "air.senses", DOMAIN)).stderr
    info = Store(tmp_path / "store").lexicon.info
    last = plain().stderr.splitlines()[-1]
    assert f"replaced a different lexicon: {info.name} (id {info.id}; 29 synsets" in last
    assert last.endswith(f"sources: {info.sources[0]['name']}, Aviation).")
    assert "replaced" not in plain().stderr


def test_no_first_build_among_other_files(run, tmp_path):
    write(tmp_path / "notes.txt", "mine")
    (line,) = run("tag", "river", "--store", tmp_path, ok=False).stderr.splitlines()
    assert "'notes.txt'" in line and f"`wsd build --store {tmp_path}`" in line
    assert os.listdir(tmp_path) == ["notes.txt"]
