"""`wsd evaluate`."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click
import orjson

import wsd
from wsd.atomic import replacing
from wsd.cli import store_option
from wsd.cli.meter import counted
from wsd.cli.options import method_options
from wsd.corpus.stream import refuse_input_as_output
from wsd.errors import InputError
from wsd.evaluation import (
    Answer,
    DataSet,
    answer,
    coarsen,
    compare,
    format_key,
    read_answers,
    read_clusters,
    read_data_set,
    score,
)
from wsd.evaluation.keys import Answers, names_documents
from wsd.evaluation.report import tables
from wsd.evaluation.scoring import Grouping, is_sense_key
from wsd.formats.inputs import ANALYSED
from wsd.formats.source import printable
from wsd.lexicon import Lexicon
from wsd.methods import DEFAULT, METHODS, resolve_options
from wsd.progress import silent, steps
from wsd.tagger import Tagger


def _read_systems(paths: Iterable[str], data: DataSet, encoding: str | None) -> dict[str, Answers]:
    """Return each file's answers, under its bare name unless another file or a method has that name."""
    paths = list(dict.fromkeys(paths))
    taken, systems = [*METHODS, *(Path(path).name for path in paths)], {}
    for path in paths:
        answers = read_answers(path, encoding=encoding)
        if answers and answers.keys().isdisjoint(data.gold):
            have, want = next(iter(answers)), next(iter(data.gold))
            raise InputError(
                f"{path} has ids such as {have}, and the gold key {want}; give answers on this data"
            )
        name = Path(path).name
        systems[printable(name if taken.count(name) == 1 else str(Path(path).absolute()))] = answers
    return systems


def _check_inventory(data: DataSet, lexicon: Lexicon) -> None:
    """Refuse data of another language or inventory, and say how many instances are out of reach."""
    unknown = [instance.lemma for instance in data.instances if not lexicon.words(instance.lemma)]
    if 2 * len(unknown) > len(data.gold):
        problem = f"{lexicon.info.id} lacks most of the data's words, such as {unknown[0]!r}"
        raise InputError(f"{problem}; name a lexicon of the data's language with --store")
    lost = [senses for senses in data.gold.values() if all(lexicon.find(sense)[0] < 0 for sense in senses)]
    if not lost:
        return
    problem = f"{lexicon.info.id} has no gold sense of {len(lost):,} of the {len(data.gold):,} instances"
    if 2 * len(lost) > len(data.gold):
        raise InputError(f"{problem}, such as {lost[0][0]}; name the gold key's own lexicon with --store")
    click.echo(f"Note: {problem}, such as {lost[0][0]}. They are still counted.", err=True)


def _as_in_gold(answers: Answers, data: DataSet, lexicon: Lexicon) -> Answers:
    """Return the answers on the gold key's instances, named as it names them, for the official scorers."""
    written = Answers()
    for instance in data.instances:
        if given := answers.get(instance.id):
            gold = data.gold[instance.id][0]
            if not is_sense_key(gold):
                synset = lexicon.sense(given.senses[0]).synset
                given = Answer((f"wn:{synset.replace('-', '')}" if gold.startswith("wn:") else synset,))
            written[instance.id] = given
    return written


@click.command()
@click.argument("paths", metavar="DATA", nargs=-1, required=True)
@click.option("--gold", metavar="KEY", help="The gold key. SemCor's files need none.")
@click.option(
    "-m",
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    help=f"A method to score; may be repeated: {', '.join(METHODS)}. [default: {DEFAULT}, unless --answers]",
)
@click.option(
    "--answers", "files", metavar="KEY", multiple=True, help="An answer file to score; may be repeated."
)
@click.option("--raw", is_flag=True, help="Give the methods plain text, without lemmas or parts of speech.")
@click.option("--clusters", metavar="FILE", help="Score coarsely: any sense on a gold sense's line is right.")
@click.option(
    "--by",
    type=click.Choice(["set", "pos", "document"]),
    multiple=True,
    default=["set", "pos"],
    help="Break the figures down; may be repeated. [default: set and pos]",
)
@click.option(
    "--keys",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each method's answers to DIR/METHOD.key, in the gold key's layout.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option("--input-format", type=click.Choice(ANALYSED), help="Of DATA. [default: its suffix]")
@click.option("--encoding", metavar="NAME", help="Of the files, such as cp1252. [default: utf-8]")
@store_option
@method_options
def evaluate(
    paths: tuple[str, ...],
    gold: str | None,
    methods: tuple[str, ...],
    files: tuple[str, ...],
    raw: bool,
    clusters: str | None,
    by: tuple[Grouping, ...],
    keys: Path | None,
    as_json: bool,
    input_format: str | None,
    encoding: str | None,
    store: str | None,
    options: dict[str, Any],
) -> None:
    """Score methods or answer files on DATA: files or folders of unified, task 7 or SemCor XML.

    \b
      wsd evaluate ALL.data.xml --gold ALL.gold.key.txt -m first-sense -m pooled
      wsd evaluate semcor/brown1/tagfiles/br-a*.xml --by document
    """
    methods = tuple(dict.fromkeys(methods or (() if files else (DEFAULT,))))
    if not methods and (given := [*options, *["raw"] * raw, *["keys"] * bool(keys)]):
        raise InputError(f"--{given[0]} applies to methods, not to answer files; add --method")
    if raw and keys:
        raise InputError("a key file cannot hold the overlapping spans of --raw; leave out --keys")
    for method in methods:
        resolve_options(method, options)
    data = read_data_set(paths, gold, format=input_format, encoding=encoding)
    size = len(data.instances)
    if clusters:
        data.gold = coarsen(data.gold, read_clusters(clusters, encoding=encoding))
    from_files = _read_systems(files, data, encoding)
    targets = {method: keys / f"{method}.key" for method in methods} if keys else {}
    for target in targets.values():
        refuse_input_as_output(filter(None, [*paths, gold, clusters, *files]), target)

    names = [
        *data.gold.values(),
        *(one.senses for answers in from_files.values() for one in answers.values()),
    ]
    mixed = len({is_sense_key(sense) for senses in names for sense in senses}) > 1
    systems, lexicon = dict[str, Answers](), None
    if methods or mixed:  # else answer files are scored without a store
        opened = wsd.open_store(store)
        _check_inventory(data, lexicon := opened.lexicon)
        with steps() if sys.stderr.isatty() else nullcontext(silent) as report:
            for method in methods:
                report(f"Tagging with {method}")
                systems[method] = answer(Tagger(opened, method, **options), data, raw=raw)
    if keys and lexicon:
        keys.mkdir(parents=True, exist_ok=True)
        senseval = gold and Path(gold).is_file() and names_documents(gold, encoding=encoding)
        documents = {one.id: one.id.split(".")[0] for one in data.instances} if senseval else None
        for method, target in targets.items():
            with replacing(target) as file:
                file.write(format_key(_as_in_gold(systems[method], data, lexicon), documents).encode())
        click.echo(f"Wrote {', '.join(map(str, targets.values()))} with ids of {lexicon.info.id}.", err=True)

    results = {name: score(data, answers, lexicon) for name, answers in (systems | from_files).items()}
    comparison = compare(results, by)
    if as_json:
        about = {"lexicon": lexicon and lexicon.info.id, "instances": size, "raw": raw, "options": options}
        click.echo(orjson.dumps(about | comparison, option=orjson.OPT_INDENT_2))
    else:
        title = [f"{counted(size, 'instance')} in {counted(len(data.documents), 'document')}"]
        title += ["from raw text"] * raw + ["scored coarsely"] * bool(clusters)
        title += [f"lexicon {lexicon.info.id}"] if lexicon else []
        click.echo("\n\n".join([", ".join(title), *tables(comparison)]))
