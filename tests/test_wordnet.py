"""WordNet's database files."""

import gzip
import re
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from miniature import IDS, database_files
from sources import write
from wsd.errors import InputError
from wsd.graph import Graph
from wsd.lexicon import Sense
from wsd.loader.download import wordnet_folder
from wsd.loader.files import members
from wsd.loader.inventory import read_inventory
from wsd.loader.wordnet import read_wordnet, split_gloss
from wsd.store import Store

FILES = database_files()


def read(*paths):
    return read_inventory(paths)[0]


def test_miniature(mini_draft):
    lexicon = mini_draft.compile()
    bank = lexicon.sense("bank%1:14:00::")
    assert (bank.synset, bank.name, bank.number, bank.count) == (IDS["lender"], "bank.n.02", 2, 4)
    assert (bank.examples, bank.synonyms) == (["the bank lent us money"], ["savings_bank"])
    assert (lexicon.sense("muddy.s.01").key, lexicon.sense("muddy.s.01").pos) == ("muddy%5:00:00:wet:00", "a")
    assert lexicon.irregular("geese") == [("goose", "n")]


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ('a rope; "tie it"; "cut it"', "a rope", ["tie it", "cut it"]),
        ('say "no" to; refuse', 'say "no" to; refuse', []),
        ('a knot; "tie it"- a sailor', "a knot", ["tie it"]),
        ('a knot; "tie it', "a knot", ["tie it"]),
        ('a knot; tie it"', "a knot", ["tie it"]),
    ],
)
def test_definitions_apart_from_examples(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, examples)


@pytest.mark.parametrize("name", ["folder", "wn.zip", "wn.tar", "wn.tar.gz", "wn.tar.bz2", "wn.tar.xz"])
def test_any_packing(tmp_path, mini_draft, name):
    files = {f"./WordNet/dict/{file}": "\ufeff" + text.replace("\n", "\r\n") for file, text in FILES.items()}
    files["./WordNet/dict/data.adv.gz"] = gzip.compress(files.pop("./WordNet/dict/data.adv").encode())
    files |= {
        "__MACOSX/dict/data.noun": b"\0",
        "WordNet/dict/dbfiles/adj.exc": "x y",
        "WordNet/bin/wn": b"\0\xff",
    }
    assert read(write(tmp_path / name, files)).compile().digest == mini_draft.compile().digest


def test_two_wordnets_in_one_archive(tmp_path):
    path = write(tmp_path / "two.tar.gz", {f"{v}/{name}": text for v in "ab" for name, text in FILES.items()})
    with pytest.raises(InputError, match=re.escape(f"2 wordnets to choose from ({path}/a, {path}/b)")):
        read(path)
    assert len(read(path / "b").synsets) == 27
    with pytest.raises(InputError, match="holds no c"):
        read(path / "c")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"index.verb": None}, "has no index.verb"),
        ({"data.noun": FILES["data.noun"][:40]}, "data.noun, line 2 is damaged"),
        ({"data.noun": "".join(FILES["data.noun"].splitlines(True)[:-1])}, "cut short or disagree"),
        ({"data.adv": FILES["data.adv"][:-8]}, "data.adv is cut short"),
        ({"index.adv": ""}, "cut short or disagree"),
        ({"data.adv": "", "index.adv": "", "index.sense": "slowly%4:02:00:: 00002700 1 2\n"}, "disagree"),
        ({"index.sense": "slowly%4:02:00:: 00002700 1 2\n"}, "index.sense is cut short"),
        ({"data.adv": FILES["data.adv"].encode() + b"caf\xe9\n"}, "data.adv, line 3: this is not UTF-8"),
    ],
)
def test_damaged_files(tmp_path, change, message):
    files = {name: text for name, text in (FILES | change).items() if text is not None}
    with pytest.raises(InputError, match=message):
        read(write(tmp_path, files))


def test_not_a_wordnet(tmp_path):
    with pytest.raises(InputError, match="holds no wordnet"):
        read(write(tmp_path, {"notes.txt": "some words"}))
    with pytest.raises(InputError, match=r"notes\.txt, line 1: this is not a wordnet"):
        read(tmp_path / "notes.txt")


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.sampled_from(sorted(FILES)),
    st.integers(0, 2000),
    st.integers(0, 9),
    st.text("019af n@|-%\n", max_size=4),
)
def test_any_damage_is_read_or_refused(name, at, length, inserted):
    at %= len(FILES[name])
    try:
        lexicon = read_wordnet(
            FILES | {name: FILES[name][:at] + inserted + FILES[name][at + length :]}, "x"
        ).compile()
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert lexicon.find("river.n.01")[0] >= 0


def test_a_copy_with_other_offsets_is_not_princetons():
    """Debian's wordnet-base has WordNet 3.0's header and keys, and other offsets."""
    files = FILES | {
        "data.noun": FILES["data.noun"].replace("Miniature WordNet 0.1", "WordNet 3.0 Copyright")
    }
    moved = {name: text.replace(IDS["swim"][:8], "00009999") for name, text in files.items()}
    one, other = read_wordnet(files, "x").info, read_wordnet(moved, "x").info
    assert len({"pwn-3.0", one.id, other.id}) == 3
    assert "not Princeton's" in other.name


def test_counts_of_wordnet_30(full_store):
    lexicon = Store(full_store).lexicon
    assert lexicon.info.id == "pwn-3.0"
    assert [len(lexicon.synset_id), len(lexicon.word_lemma), len(lexicon.sense_key)] == [
        117_659,
        155_287,
        206_941,
    ]
    assert len(Graph.of(lexicon, ["pointers"]).sources) == 2 * 183_789
    assert len(np.unique(lexicon.sense_frames)) > 35


def test_every_key_and_name_agrees_with_nltk(full_store, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    folder = write(
        tmp_path / "corpora/wordnet", {file.name: file.text() for file in members(wordnet_folder())}
    )
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with warnings.catch_warnings(action="ignore"):
        reader = WordNetCorpusReader(str(folder), None)
    theirs = {
        (
            lemma.key(),
            synset.name(),
            f"{synset.offset():08}-{synset.pos().replace('s', 'a')}",
            synset.lexname(),
        )
        for synset in reader.all_synsets()
        for lemma in synset.lemmas()
    }
    lexicon = Store(full_store).lexicon
    senses = (Sense(lexicon, row) for row in range(len(lexicon.sense_key)))
    ours = {(sense.key, sense.name, sense.synset, sense.lexname) for sense in senses}
    assert sorted(ours - theirs) == []
    # NLTK makes up a second key for some lemmas that a synset has in two cases, such as "Earth" and "earth".
    known = {(key.split("%")[0], name) for key, name, _, _ in ours}
    assert all((key.split("%")[0], name) in known for key, name, _, _ in theirs - ours)
    assert len(theirs - ours) <= 37


@pytest.mark.parametrize(
    ("folder", "name", "licence", "synsets"),
    [
        ("wordnet31", "WordNet 3.1", "WordNet licence", 117_791),
        ("wordnet2021", "Open English Wordnet 2021", "CC BY 4.0", 120_039),
    ],
)
def test_later_wordnets(nltk_data, folder, name, licence, synsets):
    draft = read(nltk_data / "corpora" / folder)
    assert (draft.info.sources, len(draft.synsets)) == ([{"name": name, "licence": licence}], synsets)
    assert draft.info.id != "pwn-3.0"
    assert next(sense.frequency for sense in draft.senses if sense.key == "bank%1:14:00::") == 20
    firsts = {sense.key for sense in draft.senses if sense.number == 1}
    assert firsts >= {"cancer%1:26:00::", "other%3:00:00::", "bank%1:17:01::"}
