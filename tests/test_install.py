"""The package works away from its checkout, and the README works as written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from recipes import follow

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository with the working tree's sources."""
    folder = tmp_path_factory.mktemp("repository")
    for name in "wsd", "loader", "cypher":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in ["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]:
        subprocess.run([*git, *arguments], check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere(source, repository, mini_wordnet, tmp_path):
    pip, site = [sys.executable, "-m", "pip", "-q"], tmp_path / "site"
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, repository], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--target", site, package], check=True)
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "wsd"}
    for folder, installed in ("wsd", "wsd"), ("loader", "wsd/loader"), ("cypher", "wsd/cypher"):
        sources = [path for path in (repository / folder).rglob("*") if path.is_file()]
        assert [
            p for p in sources if not (site / installed / p.relative_to(repository / folder)).exists()
        ] == []

    (tmp_path / "loader.py").write_text("raise SystemExit('this is the user\\'s own module')")
    env = os.environ | {"PYTHONPATH": str(site), "WSD_STORE": str(tmp_path / "store")}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True
        ).stdout

    assert python("-c", "import wsd.loader; print(wsd.loader.__file__)").startswith(str(site))
    python("-m", "wsd", "build", "--wordnet", mini_wordnet)
    assert "bank%1:14:00::" in python("-m", "wsd", "tag", "The bank lent money.")


def test_the_readme_examples_run_and_print_what_it_shows(full_store, tmp_path):
    printed = follow("../README.md", tmp_path, full_store)
    shown = re.search(r"^```text\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.S | re.M)[1]
    names = re.findall(r"\w+\.[nvasr]\.\d\d", shown)
    assert len(names) == 3 and all(name in printed for name in names)
    assert "bank%1:14:00::" in printed


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                    page,
                    anchor,
                )
