"""Finds the sense inventory among the files that `--wordnet` names, and reads it."""

from collections.abc import Sequence
from pathlib import Path

from wsd.draft import Draft
from wsd.errors import InputError
from wsd.progress import Report, silent

from . import download
from .files import members
from .wordnet import FILES, read_wordnet


def default_wordnet(report: Report = silent) -> Draft:
    archive = download.wordnet_archive(report)
    report("Reading WordNet 3.0")
    files = {
        m.name: m.text()
        for m in members(archive)
        if str(m.path.parent) == download.FOLDER and m.name in FILES
    }
    return read_wordnet(files, str(archive))


def read_inventory(paths: Sequence[Path], report: Report = silent) -> Draft:
    if not paths:
        return default_wordnet(report)
    found: dict[str, dict[str, str]] = {}
    for path in paths:
        report(f"Reading {path}")
        for member in members(path):
            if member.name in FILES:
                found.setdefault(str(path / member.path.parent), {})[member.name] = member.text()
    if len(found) > 1:
        raise InputError(f"there are several wordnets ({', '.join(found)}); give one")
    origin, files = next(iter(found.items()), (str(paths[0]), {}))
    return read_wordnet(files, origin)
