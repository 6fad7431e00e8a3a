"""Runs the examples of docs/api.md and docs/explain.md."""

import doctest
import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent / "docs"


@pytest.fixture(autouse=True)
def workplace(full_store, tmp_path, monkeypatch):
    monkeypatch.setenv("WSD_STORE", str(full_store))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["api.md", "explain.md"])
def test_python_examples(page):
    examples = [
        block for block in blocks(page, "pycon") if "spacy" not in block or find_spec("en_core_web_sm")
    ]
    test = doctest.DocTestParser().get_doctest("\n".join(examples), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


def test_the_researchers_recipe():
    commands = re.findall(r"^\$ (.*)", "".join(blocks("explain.md", "console")), re.MULTILINE)
    outputs = [subprocess.check_output(command, shell=True, encoding="utf-8") for command in commands]
    why, again, pinned, related, lender, shore, pairs = outputs
    assert re.search(r"\n\n *[\d.]+%  (\S+)", why)[1] == "bank.n.01"
    assert re.search(r"\+[\d.]+  river +river\.n\.01\s+-\[", why)
    assert again == why
    assert "sloping land" in Path("why.html").read_text("utf-8")
    best = json.loads(pinned)["candidates"][0]
    starts = {vote["text"]: vote["path"]["start"]["name"] for vote in best["votes"]}
    assert (best["name"], starts["bass"]) == ("pitch.n.01", "bass.n.01")
    assert "deposit" in related
    assert float(lender) > float(shore)
    truck, banana, automobile = (float(line.split("\t")[2]) for line in pairs.splitlines())
    assert banana < truck < automobile
