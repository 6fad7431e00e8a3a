"""Fit the weights of `pooled` and `hybrid`, and show what each family of signals is worth.

    python -m benchmarks.fit NLTK_DATA SEMEVAL2007 SYNTAGNET WORK_FOLDER [PROFILE]...

WordNet's counts come from SemCor, and shape the derived links and the vectors too. So the fit builds stores
of its own, from a WordNet without the counts of the SemCor documents that it then fits on. These are
four whole genres (press, hobbies, learned, romance), so that the counts suit them no better than a user's text.
A third of them also enter a sentence at a time, and SemEval-2007 is a quarter of the fit.
The ablation refits on whole SemCor documents alone, without one family at a time. It
scores SemCor by two-fold cross-validation, and SemEval-2007.
"""

import gc
import json
import random
from collections import ChainMap, Counter
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.sparse import csr_array

from benchmarks.common import table
from wsd.columns import Array, starts_of
from wsd.draft import Draft
from wsd.evaluation import DataSet, read_data_set
from wsd.lexicon import Lexicon
from wsd.loader.derive import derive_links
from wsd.loader.finish import write_store
from wsd.loader.inventory import read_inventory
from wsd.loader.links import add_links
from wsd.methods import make_method
from wsd.methods.pooled import Pooled
from wsd.passage import PassageReader
from wsd.signals import SIGNALS, WEIGHTS_FILE, fitted_weights
from wsd.store import FILE_NAME, Store

_BY_COUNT = ["counts", "walk far of common word"]
_ENGLISH = ["order", "partners", "cues", "frames", "capitals"]
PROFILES = {  # the store, and the signals and families that are left out
    "hybrid default": ("held-out", ["pairs", "links"]),  # links tell nothing that counts do not
    "hybrid syntagnet": ("syntagnet", ["links"]),
    "hybrid uncounted": ("uncounted", ["pairs", *_BY_COUNT]),
}
PROFILES |= {name.split()[1]: (store, [*unused, "encoder"]) for name, (store, unused) in PROFILES.items()}
PROFILES |= {
    "uninformed": ("uncounted", [*PROFILES["uncounted"][1], "order", "vectors", "partners", "cues"]),
    "translated": (
        "translated",
        ["encoder", "pairs", *_ENGLISH, "walk far of common word", "count of common word"],
    ),
}


def without_share(draft: Draft, data: DataSet) -> None:
    """Take the data's tags out of the counts, and renumber the senses so that their order does not tell."""
    share, draw = Counter(key for keys in data.gold.values() for key in keys), random.Random(0)
    senses = []
    for _, group in groupby(sorted(draft.senses, key=lambda s: (s.lemma, s.pos, s.number)), lambda s: s[1:3]):
        own = list(group)
        counted = [s._replace(frequency=max(s.frequency - share[s.key], 0)) for s in own if s.frequency]
        rest = [s for s in own if not s.frequency]
        draw.shuffle(counted)
        for sense in counted:
            if not sense.frequency:
                rest.insert(draw.randint(0, len(rest)), sense)
        ordered = sorted((s for s in counted if s.frequency), key=lambda s: -s.frequency) + rest
        senses += [sense._replace(number=number) for number, sense in enumerate(ordered, 1)]
    draft.senses = senses


class Stores:
    """The stores to fit on, each built once in the work folder."""

    def __init__(self, work: Path, held_out: DataSet, syntagnet: Path) -> None:
        self.work, self.held_out, self.syntagnet = work, held_out, syntagnet

    def lexicon(self, name: str) -> Lexicon:
        if name != "translated":
            return self._store(name).lexicon
        # As in a wordnet of another language, a sense knows only its synset's count.
        english = self.lexicon("held-out")
        totals = np.bincount(english.sense_synset, english.sense_count) / np.sqrt(
            np.bincount(english.sense_synset)
        )
        counts = {"sense.count": np.ceil(totals).astype(np.int32)[english.sense_synset]}
        return Lexicon(ChainMap(counts, english.arrays), english.info, name)

    def _store(self, name: str) -> Store:
        folder = self.work / name
        if (folder / FILE_NAME).exists():
            return Store(folder)
        click.echo(f"Building {folder}", err=True)
        if name == "syntagnet":
            draft = Draft.of(self.lexicon("held-out"))
            add_links(draft, [self.syntagnet])
            return write_store(draft, folder, reuse=self._store("held-out"))
        draft, _ = read_inventory([])
        without_share(draft, self.held_out)
        if name == "uncounted":
            draft.senses = [sense._replace(frequency=0) for sense in draft.senses]
        return write_store(draft, folder, space=derive_links(draft))


class Cases(NamedTuple):
    """Targets with their candidates' signals: target i has the rows from `starts[i]`."""

    signals: Array
    right: Array
    sizes: Array
    documents: Array

    def where(self, targets: Array) -> "Cases":
        rows = targets.repeat(self.sizes)
        return Cases(self.signals[rows], self.right[rows], self.sizes[targets], self.documents[targets])

    def beliefs(self, weights: Array) -> Array:
        firsts, logits = starts_of(self.sizes)[:-1], self.signals @ weights
        odds = np.exp(logits - np.maximum.reduceat(logits, firsts).repeat(self.sizes))
        return odds / np.add.reduceat(odds, firsts).repeat(self.sizes)

    def outcomes(self, weights: Array) -> Array:
        """Return, for each target, whether its best candidate is right and the log loss."""
        firsts, beliefs = starts_of(self.sizes)[:-1], self.beliefs(weights)
        best = np.flatnonzero(beliefs == np.maximum.reduceat(beliefs, firsts).repeat(self.sizes))
        right = self.right[best[np.searchsorted(best, firsts)]]
        return np.column_stack([right, -np.log(np.add.reduceat(beliefs * self.right, firsts))])


def gather(method: Pooled, data: DataSet, names: list[str]) -> Cases:
    lexicon, reader, parts = method.lexicon, PassageReader(method.lexicon), []
    passages = [reader.read(document) for document in data.documents]
    walks = method.walks.get(list({unit for passage in passages for unit in passage.units.tolist()}))
    for number, passage in enumerate(passages):
        signals = np.column_stack(list(method.measure(method.evidence(passage, walks), names).values()))
        gold = [data.gold.get(passage.tokens[place].id, ()) for place in passage.places.tolist()]
        pairs = zip(passage.senses.tolist(), passage.owners.tolist(), strict=True)
        right = np.array([lexicon.sense_key[sense] in gold[word] for sense, word in pairs])
        cases = Cases(signals.astype(np.float64), right, passage.sizes, np.full(len(passage), number))
        parts.append(cases.where(np.bincount(passage.owners, right) > 0))
    return Cases(*map(np.concatenate, zip(*parts, strict=True)))


def fit(cases: Cases, used: Array) -> Array:
    """Return the weights of a conditional logit on the `used` signals, by Newton's method with a light ridge."""
    cases = cases.where(cases.sizes > 1)
    starts = starts_of(cases.sizes)
    signals = cases.signals[:, used] - cases.signals[starts[:-1]][:, used].repeat(cases.sizes, axis=0)
    cases, ridge = cases._replace(signals=signals), np.diag(5 * signals.var(axis=0) + 1e-6)
    by_target = csr_array((np.ones(len(signals)), np.arange(len(signals)), starts))
    weights = np.zeros(signals.shape[1])
    for step in range(30):
        beliefs = cases.beliefs(weights)
        wanted = beliefs * cases.right / (by_target @ (beliefs * cases.right)).repeat(cases.sizes)
        slope = signals.T @ (wanted - beliefs) - ridge @ weights
        means = by_target @ (weighted := signals * beliefs[:, None])
        move = np.linalg.solve(weighted.T @ signals - means.T @ means + ridge, slope)
        weights += move * (0.7 if step < 2 else 1)
        if slope @ move < 0.05:
            break
    every = np.zeros(len(used))
    every[used] = weights
    return every


def mixed(documents: Cases, sentences: Cases, dev: Cases) -> Cases:
    """Repeat the development set until it is a quarter of the whole: counts are less right outside SemCor."""
    repeats = round((len(documents.sizes) + len(sentences.sizes)) / len(dev.sizes) / 3)
    return Cases(*map(np.concatenate, zip(documents, sentences, *[dev] * repeats, strict=True)))


def ablation(names: list[str], semcor: Cases, dev: Cases) -> str:
    rows, folds = [], [semcor.where(semcor.documents % 2 == fold) for fold in (0, 1)]
    for family in ["nothing", *dict.fromkeys(SIGNALS[name].family for name in names)]:
        used = np.array([SIGNALS[name].family != family for name in names])
        weights = [fit(fold, used) for fold in folds]
        crossed = np.concatenate([folds[0].outcomes(weights[1]), folds[1].outcomes(weights[0])]).mean(axis=0)
        other = dev.outcomes(np.mean(weights, axis=0)).mean(axis=0)
        rows.append(
            [family, f"{100 * crossed[0]:.2f}", f"{crossed[1]:.4f}", 100 * other[0], f"{other[1]:.4f}"]
        )
    return table(["Left out", "SemCor accuracy", "log loss", "SemEval-2007 accuracy", "log loss"], rows)


@click.command(help=__doc__)
@click.argument("nltk_data", type=click.Path(exists=True, path_type=Path))
@click.argument("semeval2007", type=click.Path(exists=True, path_type=Path))
@click.argument("syntagnet", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
@click.argument("profiles", nargs=-1, type=click.Choice(list(PROFILES)))
@click.option("--ablate", is_flag=True, help="Print the ablation of each profile, and write nothing.")
def main(
    nltk_data: Path, semeval2007: Path, syntagnet: Path, work: Path, profiles: list[str], ablate: bool
) -> None:
    gc.disable()
    files = sorted(
        nltk_data.glob("corpora/semcor/brown[12]/tagfiles/br-[aejp]*.xml"), key=lambda path: path.name
    )
    semcor = read_data_set(files)
    dev = read_data_set(semeval2007 / "semeval2007.data.xml", semeval2007 / "semeval2007.gold.key.txt")
    stores, fitted = Stores(work, semcor, syntagnet), fitted_weights()
    for profile in profiles or PROFILES:
        (store, unused), hybrid = PROFILES[profile], profile.startswith("hybrid")
        names = [name for name, signal in SIGNALS.items() if not {name, signal.family} & {*unused}]
        options = {"uninformed": True} if profile == "uninformed" else {}
        kind, lexicon = "hybrid" if hybrid else "pooled", stores.lexicon(store)
        method, alone = (
            make_method(kind, lexicon, options | {"scope": scope}) for scope in ("document", "sentence")
        )
        documents = semcor.documents[:: 3 if hybrid else 1]
        cases = gather(method, DataSet(documents, semcor.gold), names)
        other = gather(method, dev, names)
        if ablate:
            click.echo(f"{profile}\n\n{ablation(names, cases, other)}")
            continue
        sentences = gather(alone, DataSet(documents[::3], semcor.gold), names)
        weights = fit(mixed(cases, sentences, other), np.ones(len(names), bool))
        fitted[profile] = dict(zip(names, np.round(weights, 3).tolist(), strict=True))
        WEIGHTS_FILE.write_text(json.dumps(fitted, indent=1) + "\n")
        accuracy = [100 * each.outcomes(weights)[:, 0].mean() for each in (cases, other)]
        click.echo(
            f"{profile}: {len(cases.sizes):,} SemCor targets {accuracy[0]:.1f}, SemEval-2007 {accuracy[1]:.1f}"
        )


if __name__ == "__main__":
    main()
