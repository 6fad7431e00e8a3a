"""`wsd export ukb`."""

import os
import re
import shutil
import subprocess

import pytest

from miniature import IDS
from sources import lmf, write
from wsd.graph import Graph
from wsd.loader.export import export_ukb
from wsd.loader.inventory import read_inventory
from wsd.store import Store


def test_files_read_back_as_the_same_graph_and_counts(run, mini_store, tmp_path):
    run("export", "ukb", tmp_path / "ukb", store=mini_store)
    lexicon, back = Store(mini_store).lexicon, read_inventory([tmp_path / "ukb"])[0].compile()
    assert Graph.of(back).digest == Graph.of(lexicon).digest
    assert len(back.link_head) == len((tmp_path / "ukb/graph.txt").read_text().splitlines())
    assert 2 * len(back.link_head) == Graph.of(lexicon).matrix.nnz
    assert (
        f"\nbank {IDS['shore']}:6 {IDS['lender']}:4 {IDS['deposit']}:1\n"
        in (tmp_path / "ukb/dict.txt").read_text()
    )


def test_relations(run, mini_store, tmp_path):
    run("export", "ukb", tmp_path, "--relations", "antonym,part_holonym", store=mini_store)
    expected = f"u:{IDS['shore']} v:{IDS['river']}\nu:{IDS['wet']} v:{IDS['dry']}\n"
    assert (tmp_path / "graph.txt").read_text() == expected
    assert (
        "unknown relation"
        in run("export", "ukb", tmp_path, "--relations", "x", store=mini_store, ok=False).stderr
    )
    assert (tmp_path / "graph.txt").read_text() == expected


def test_an_id_gets_its_part_of_speech(tmp_path, mini_draft):
    path = write(tmp_path / "wn.xml", lmf(mini_draft).replace(f"x-{IDS['muddy']}", "x-1-s"))
    export_ukb(read_inventory([path])[0].compile(), tmp_path)
    assert "\nmuddy x-1-s-a:1\n" in (tmp_path / "dict.txt").read_text()


def test_ukb_compiles_the_graph(mini_store, tmp_path):
    if not (compile_kb := shutil.which("compile_kb", path=os.environ.get("WSD_TEST_UKB"))):
        pytest.skip("UKB's compile_kb is not in WSD_TEST_UKB or on the path")
    lexicon = Store(mini_store).lexicon
    export_ukb(lexicon, tmp_path)
    subprocess.run([compile_kb, "-o", "kb.bin", "graph.txt"], cwd=tmp_path, check=True)
    said = subprocess.run([compile_kb, "-i", "kb.bin"], cwd=tmp_path, capture_output=True, text=True).stdout
    graph = Graph.of(lexicon)
    assert re.search(rf"{(graph.degree > 0).sum()} vertices and {graph.matrix.nnz} edges", said), said
