"""Finds the sense inventory among the files that `--wordnet` names, and reads it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from wsd.draft import Draft, LinkRecord
from wsd.errors import InputError
from wsd.progress import Report, silent

from . import download, lmf, omw, ukb
from .files import Member, members
from .wordnet import FILES, REQUIRED, by_frequency, read_counts, read_wordnet

_KINDS = (
    "WordNet's database files, WN-LMF, UKB's graph and dictionary, or an Open Multilingual Wordnet tab file"
)


def read_inventory(paths: Sequence[Path], report: Report = silent) -> tuple[Draft, list[omw.Translation]]:
    """Return the inventory at `paths`, else WordNet 3.0, and the tab files to be laid over it."""
    found = _Found(report)
    for path in paths:
        report(f"Reading {path}")
        if not sum(map(found.take, members(path))):
            raise InputError(f"{path} holds no wordnet; give {_KINDS}")
    found.take_dictionaries()
    if not found.inventories():
        if found.databases:
            origin, files = next(iter(found.databases.items()))
            raise InputError(
                f"{origin} has {min(files)} but no data.noun; give the whole folder of the wordnet"
            )
        folder = download.wordnet_folder(report)
        report("Reading WordNet 3.0")
        for member in members(folder):
            found.take(member)
    (first, read), *others = found.inventories().items()
    if others:
        names = ", ".join([first, *dict(others)])
        raise InputError(
            f"there are {len(others) + 1} wordnets to choose from ({names}); give one of them with --wordnet"
        )
    draft = read()
    omw.check_fit(draft, found.translations)
    return draft, found.translations


class _Found:
    """What has been read so far."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.databases: dict[str, dict[str, str]] = defaultdict(dict)  # by folder
        self.lexicons: dict[str, list[Any]] = defaultdict(list)  # by id and version
        self.translations: list[omw.Translation] = []
        self.graphs: list[LinkRecord] = []
        self.words: ukb.Dictionary = {}
        self.dictionaries: dict[str, bool] = {}  # True for a file that the user named

    def take(self, member: Member) -> bool:
        """Read a file if it belongs to a wordnet. A UKB dictionary has no mark, so it waits for its graph."""
        if member.name in FILES:
            self.databases[str(member.path.parent)][member.name] = member.text()
        elif member.name.lower().startswith("readme") and not member.alone:
            return False
        elif lmf.is_lmf(member):
            for lexicon in lmf.read_lmf(member):
                self.lexicons[f"{lexicon['id']}:{lexicon['version']}"].append(lexicon)
        elif omw.is_tab_file(member):
            self.translations.append(omw.read_tab_file(member))
        elif ukb.is_graph(member):
            self.graphs += [link for _, link in ukb.read_graph(member, self.report)]
        elif member.alone and not member.head.strip():
            raise member.unrecognised("a wordnet")
        elif member.alone or "dict" in member.name.lower():
            self.dictionaries[str(member)] = member.alone
            return member.alone
        else:
            return False
        return True

    def take_dictionaries(self) -> None:
        if self.graphs and not self.dictionaries:
            raise InputError("a UKB graph needs its dictionary; give that with a second --wordnet")
        for path, named in self.dictionaries.items():
            for member in members(Path(path)) if named or self.graphs else ():
                if not self.graphs:
                    raise member.unrecognised(f"a wordnet, nor given with a UKB graph; give {_KINDS}")
                ukb.read_dictionary(member, self.words)

    def inventories(self) -> dict[str, Callable[[], Draft]]:
        found: dict[str, Callable[[], Draft]] = {}
        for folder, files in self.databases.items():
            if files.keys() & set(REQUIRED):
                found[folder] = partial(read_wordnet, files, folder)
        for name, parts in self.lexicons.items():
            found[name] = partial(self._lmf, parts)
        if self.graphs:
            path = next(iter(self.dictionaries))
            found[path] = partial(ukb.ukb_draft, self.graphs, self.words, Path(path).name, self.report)
        return found

    def _lmf(self, parts: list[Any]) -> Draft:
        draft = lmf.lmf_draft(parts, self.report)
        for folder, files in self.databases.items():
            counts = read_counts(files, folder)
            draft.senses = by_frequency(
                s._replace(frequency=counts.get(s.key, s.frequency)) for s in draft.senses
            )
        return draft
