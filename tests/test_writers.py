"""What the writers make of tagged documents."""

import csv
import io
import json

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wsd
from miniature import IDS
from wsd import Document, InputError, Token
from wsd.evaluation import read_answers
from wsd.formats import Writing, make_writer, read_documents

TOKENS = [Token("The"), Token("banks", "bank", "n"), Token("lent", "lend", "v", id="t1")]
TREEBANK = """# newdoc id = one
# sent_id = a
# text = Banks lent.
1-2\tBankslent\t_\t_\t_\t_\t_\t_\t_\t_
1\tBanks\tbank\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t_\t_
2\tlent\tlend\tVERB\tVBD\t_\t0\troot\t_\tSpaceAfter=No|Confidence=theirs
2.1\tlent\tlend\tVERB\t_\t_\t_\t_\t0:root\t_
3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_


# newdoc id = two
1\tZzz\tzzz\tNOUN\t_\t_\t0\troot\t_\tGloss=a b

"""


@pytest.fixture(scope="module")
def tagger(mini_store):
    return wsd.load(mini_store, "first-sense")


@pytest.fixture(scope="module")
def write(tagger):
    def write(format, documents=None, tagger=tagger, **options):
        writer = make_writer(tagger.lexicon, Writing(format, **options))
        results = tagger.tag_many(documents or [Document.of_tokens(TOKENS, "d")])
        return (writer.header() + b"".join(map(writer.render, results))).decode()

    return write


def rows(tsv):
    return list(csv.DictReader(io.StringIO(tsv, newline=""), delimiter="\t"))


def test_a_json_record_has_the_documented_fields(write, tagger):
    confidence = round(tagger.tag(TOKENS)[0].confidence, 4)
    record = json.loads(write("jsonl"))
    assert list(record) == ["id", "lexicon", "words"]
    assert (record["id"], record["lexicon"]) == ("d", tagger.lexicon.info.id)
    assert record["words"][0] == {
        **{"start": 4, "end": 9, "text": "banks", "lemma": "bank", "pos": "n", "sense_key": "bank%1:17:00::"},
        **{"synset": IDS["shore"], "name": "bank.n.01", "confidence": confidence},
    }
    assert record["words"][1]["id"] == "t1"


def test_options_add_fields(write):
    options = dict.fromkeys(["all_senses", "definitions", "synonyms", "ties", "with_text"], True)
    record = json.loads(write("jsonl", **options))
    bank = record["words"][0]
    assert record["text"] == "The banks lent"
    assert (bank["definition"], bank["synonyms"], bank["tied"]) == (
        "the land beside a river",
        ["riverside"],
        False,
    )
    assert [sense["synonyms"] for sense in bank["senses"]] == [["riverside"], ["savings bank"]]
    assert sum(sense["confidence"] for sense in bank["senses"]) == pytest.approx(1, abs=1e-3)


def test_ties_are_reported_and_the_chosen_sense_leads(write, mini_store):
    tagger = wsd.load(mini_store, "random")
    banks = [Document.of_tokens([Token("bank", "bank", "n")] * 20)]
    words = json.loads(write("jsonl", banks, tagger, ties=True, all_senses=True))["words"]
    assert len({word["synset"] for word in words}) == 2
    assert all(word["tied"] and word["senses"][0]["synset"] == word["synset"] for word in words)


@pytest.mark.parametrize("format", ["jsonl", "tsv", "conllu", "key", "table"])
def test_words_below_a_confidence_are_left_out(write, format):
    sense = "bank.n.01" if format == "table" else "bank%1:17:00::"
    assert sense in write(format)
    assert sense not in write(format, min_confidence=1) and "lend" in write(format, min_confidence=1)


@pytest.mark.parametrize("format", ["jsonl", "tsv", "conllu", "table"])
def test_the_output_names_its_lexicon(write, tagger, format):
    assert tagger.lexicon.info.id in write(format)


def test_an_option_that_has_no_place_is_refused():
    with pytest.raises(InputError, match="key format has no place for --synonyms"):
        Writing("key", synonyms=True)
    with pytest.raises(InputError, match="from 0 to 1"):
        Writing(min_confidence=80)


def test_tsv_has_a_row_for_each_sense(write):
    found = rows(write("tsv", all_senses=True, synonyms=True, definitions=True, ties=True))
    assert [(row["text"], row["rank"], row["synonyms"], row["tied"], row["instance"]) for row in found] == [
        ("banks", "1", "riverside", "false", ""),
        ("banks", "2", "savings bank", "false", ""),
        ("lent", "1", "loan", "false", "t1"),
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=1+1", "'=1+1"), ("\t@A1", "'@A1"), ("-2", "'-2"), ("+x", "'+x"), ('"a\tb\r\nc', '"a b c')],
)
def test_text_in_tsv_stays_text(write, text, cell):
    (row,) = rows(write("tsv", [Document.of_tokens([Token(text, "bank", "n")], text)]))
    assert (row["id"], row["text"], row["lemma"]) == (cell, cell, "bank")


@pytest.mark.parametrize("all_senses", [False, True])
def test_key_files_are_read_back(write, tmp_path, all_senses):
    (tmp_path / "key").write_text(write("key", [Document.of_tokens(TOKENS, "my doc")], all_senses=all_senses))
    answers = {id: answer.senses for id, answer in read_answers(tmp_path / "key").items()}
    assert answers == {"my_doc:4-9": ("bank%1:17:00::",), "t1": ("lend%2:40:00::",)}


def test_conllu_comes_back_unchanged_but_for_its_senses(write, tmp_path):
    def again(text, **options):
        (tmp_path / "a.conllu").write_text(text)
        return write("conllu", list(read_documents(tmp_path / "a.conllu")), **options)

    tagged = again(TREEBANK, all_senses=True, definitions=True, synonyms=True)
    changed = [(a, b) for a, b in zip(TREEBANK.split("\n"), tagged.split("\n"), strict=True) if a != b]
    assert len(changed) == 2 and all(b.startswith(a.removesuffix("_")) for a, b in changed)
    misc = conllu.parse(tagged)[0][2]["misc"]
    assert (misc["Sense"], misc["Synset"], misc["Confidence"]) == ("lend%2:40:00::", IDS["lend"], "theirs")
    assert again(tagged) == again(TREEBANK) == again("\ufeff" + TREEBANK.replace("\n", "\r\n"))
    assert "bank%" not in again(tagged, min_confidence=1)


def test_raw_text_becomes_conllu(write):
    first, second = conllu.parse(write("conllu", [Document("The bank lent\nmoney. Fish swim.", "d")]))
    assert first.metadata == {"newdoc id": "d", "sent_id": "d.s1", "text": "The bank lent money."}
    assert [word["form"] for word in first] == ["The", "bank", "lent", "money", "."]
    assert (first[3]["misc"]["SpaceAfter"], first[3]["misc"]["TokenRange"]) == ("No", "14:19")
    assert (second[0]["upos"], second[0]["misc"]["Synset"]) == ("NOUN", IDS["fish"])


@pytest.mark.parametrize("width", [40, 70])
def test_the_table_fits_the_terminal_and_sends_it_no_commands(write, width):
    document = Document.of_tokens([Token("\x1b[2Jbank", "bank", "n")], "\x07")
    table = write("table", [document], width=width, all_senses=True)
    assert all(line.isprintable() for line in table.split("\n"))
    assert max(map(len, table.split("\n")[1:])) <= width
    assert "an institution that keeps money and makes a loan" in " ".join(table.split())


pieces = [
    "bank",
    "Geese",
    "savings",
    "turned down",
    " ",
    " ",
    "\n",
    "\r\n",
    "\xa0",
    "e\u0301",
    "😀",
    '"',
    "’s",
    "\\",
    ".",
]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(pieces), max_size=15).map("".join), st.text())
def test_offsets_select_the_text_in_every_format(write, text, id):
    documents = [Document(text, id)]
    record = json.loads(write("jsonl", documents))
    assert record["id"] == id
    assert all(text[word["start"] : word["end"]] == word["text"] for word in record["words"])
    spans = [f"{word['start']}:{word['end']}" for word in record["words"]]
    assert [f"{row['start']}:{row['end']}" for row in rows(write("tsv", documents))] == spans
    miscs = [word["misc"] for sentence in conllu.parse(write("conllu", documents)) for word in sentence]
    assert [misc["TokenRange"] for misc in miscs if "Sense" in misc] == spans
