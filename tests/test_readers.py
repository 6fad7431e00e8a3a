"""Readers give the same documents for files as people save them, and name the line of what they refuse."""

import bz2
import csv
import gzip
import io
import json
import lzma
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd.document import MAX_DOCUMENT_CHARACTERS
from wsd.errors import InputError
from wsd.formats import read_documents
from wsd.formats.conllu import SENTENCES_PER_DOCUMENT
from wsd.formats.source import MAX_RECORD_CHARACTERS
from wsd.store import Store

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)
awkward = st.text(st.sampled_from("ab é\u0301😀\"',;|\t\n\r=\\\xa0\u2028"), max_size=20)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")

    def read(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            return list(read_documents(name, **options))

    return read


def pairs(documents):
    return [(document.id, document.text) for document in documents]


ROWS = [("1", "Café, bank"), ("2", 'A "loan"\nhere')]
CLEAN = 'id,text\n1,"Café, bank"\n2,"A ""loan""\nhere"\n'
ROW_ENDS_CRLF = 'id,text\r\n1,"Café, bank"\r\n2,"A ""loan""\nhere"\r\n'
JSONL = '{"id": 1, "text": "Café, bank"}\n{"id": "2", "text": "A \\"loan\\"\\nhere"}\n'
SAVED = {
    "clean.csv": CLEAN,
    "bom.csv": "\ufeff" + CLEAN,
    "crlf.csv": ROW_ENDS_CRLF,
    "cr.csv": ROW_ENDS_CRLF.replace("\r\n", "\r"),
    "semicolons.csv": 'id;text\n1;Café, bank\n2;"A ""loan""\nhere"',
    "sep.csv": 'sep=;\nid;text\n1;Café, bank\n2;"A ""loan""\nhere"\n',
    "blank-rows.csv": '\n\nid,text\n,\n1,"Café, bank"\n\n  \n2,"A ""loan""\nhere"\n,\n',
    "title.csv": "News, with text,\nExported 2024,\n\n" + CLEAN,
    "title-like-the-column.csv": "Text\n" + CLEAN,
    "metadata.csv": "Source,Reuters\n" + CLEAN,
    "case.CSV": CLEAN.replace("id,text", '" ID ","Text"'),
    "spaced.csv": 'id, text\n1, "Café, bank"\n2, "A ""loan""\nhere"\n',
    "spare-columns.csv": 'id,text,,\n1,"Café, bank"\n2,"A ""loan""\nhere",,\n',
    "joined.csv": CLEAN.replace("\n2,", "\n\ufeffid,text\n2,"),
    "spreadsheet.tsv": 'id\ttext\n1\tCafé, bank\n2\t"A ""loan""\nhere"\n',
    "a.csv.gz": gzip.compress(CLEAN.encode()),
    "a.csv.bz2": bz2.compress(CLEAN.encode()),
    "a.jsonl.xz": lzma.compress(JSONL.encode()),
    "clean.jsonl": JSONL,
    "windows.ndjson": "\ufeff" + JSONL.replace("\n", "\r\n\r\n"),
    "case.jsonl": JSONL.replace('"text"', '"Text"').replace("}", ', "price": NaN}'),
    "no-suffix": JSONL,
}


@pytest.mark.parametrize("name", SAVED)
def test_records_as_people_save_them(read, name):
    assert pairs(read(name, SAVED[name])) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(read, encoding):
    assert pairs(read("a.csv", CLEAN.encode(encoding), encoding=encoding)) == ROWS
    with pytest.raises(InputError, match=r"a.csv, line [12]: not UTF-8 text.*--encoding"):
        read("a.csv", CLEAN.encode(encoding))


def test_fields_are_named_and_ids_are_kept_as_written(read):
    record = '{"key": 123456789012345678901234567890, "doc": {"body": "cut \\ud83d here"}}'
    found = read("a.jsonl", record, text_field="doc.body", id_field="key")
    assert pairs(found) == [("123456789012345678901234567890", "cut \ufffd here")]
    assert pairs(read("a.csv", "No,Body\n007,x\n", text_field="body", id_field="no")) == [("007", "x")]
    assert pairs(read("a.jsonl", '\n{"text": null}\n\n{"text": "b"}')) == [
        ("a.jsonl:1", ""),
        ("a.jsonl:2", "b"),
    ]


def test_one_column_keeps_its_commas_and_a_long_field_is_whole(read):
    assert [d.text for d in read("a.csv", 'text\nOne, two\n"Three, four"\n')] == ["One, two", "Three, four"]
    assert len(read("a.csv", "id,text\n1," + "bank " * 200_000)[0].text) == 1_000_000


def test_quotes_in_an_unquoted_tsv_swallow_no_row(read):
    rows = [
        ("1", '"Open and'),
        ("2", "between"),
        ("3", 'shut"'),
        ("4", '"Yes," he said'),
        ("5", '"to the end'),
    ]
    assert pairs(read("a.tsv", "id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in rows))) == rows


def test_a_quoted_tsv_cell_may_have_indented_paragraphs(read):
    assert pairs(read("a.tsv", 'id\ttext\n1\t"One\n\n\tTwo"\n')) == [("1", "One\n\n\tTwo")]


BAD_RECORDS = [
    ("a.csv", "id,text\n1,a\n2,b, c\n3,d\n", "line 3: the row has 3 cells and the header 2"),
    ("a.csv", 'id,text\n1,"a\n"\n2\n3,d\n', "line 4: the row has 1 cells"),
    ("a.csv", 'id,text\n1,a\n2,"b\n3,d\n', "line 3: the quotes do not pair up"),
    ("a.jsonl", '{"id":1,"text":"a"}\n\n{"id":2,"te\n{"id":3,"text":"d"}', "line 3: bad JSON"),
    (
        "a.jsonl",
        '{"id":1,"text":"a"}\n{"body":"b"}\n{"id":3,"text":"d"}',
        "line 2: no text.*'body'.*--text-field",
    ),
    ("a.jsonl", '{"id":1,"text":"a"}\n' + "[" * 100_000 + '\n{"id":3,"text":"d"}', "line 2: .* too deeply"),
    ("a.jsonl", '{"id":1,"text":"a"}\n"b"\n{"id":3,"text":"d"}', "line 2: not a JSON object"),
    ("a.ukb", "1\na#n#w#1\n2\nb#n#w\n3\nd#n#w#1", "line 4: 'b#n#w' is not lemma#pos#id#control"),
    ("a.ukb", "1\na#n#w#1\n2\nb#n#w#3\n3\nd#n#w#1", "line 4: .* needs the control"),
    ("a.ukb", "1\na#n#w#1\n2\nb#n#w#1#nan\n3\nd#n#w#1", "line 4: .* needs a weight"),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD_RECORDS, ids=[case[2] for case in BAD_RECORDS])
def test_a_bad_record_stops_the_run_or_is_reported(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}.*--skip-bad"):
        read(name, content)
    skipped = []
    assert [document.id for document in read(name, content, on_bad=skipped.append)] == ["1", "3"]
    assert len(skipped) == 1


REFUSED = [
    (
        "a.csv",
        "Report\nid,body\n1,a\n",
        {},
        r"line 2: no column 'text' \(found: 'id', 'body'\).*--text-field",
    ),
    ("a.csv", "no,kind,body\n1,text,a\n2,text,b\n", {}, "line 1: no column 'text'"),
    ("a.csv", "text,Text\na,b\n", {}, "2 columns are named 'text'"),
    ("a.jsonl", '{"id":4,"text":["a dog"]}', {}, "line 1: 'text' is a list, not a string"),
    ("a.jsonl", '{"text":{"en":"a dog"}}', {}, "line 1: 'text' is an object, not a string"),
    ("a.csv", "id,text\n1,a\n", {"id_field": "key"}, "no column 'key'"),
    ("a.csv", "id,text\n,a\n", {"id_field": "id"}, "line 2: the record has no 'id'"),
    ("a.csv", "id,text\n", {"split": "line"}, "--split cuts plain text"),
    ("a.json", '[\n{"text": "a"}]', {}, "not one object to a line"),
    ("a.txt", "id,body\n1,a\n", {"text_field": "body"}, "--input-format"),
    ("a.txt", b"a\n" * 9000 + b"caf\xe9\n", {}, "line 9001: not UTF-8"),
    ("a.txt", b"a\n" * 9000 + b"caf\xe9\n", {"split": "line"}, "line 9001: not UTF-8"),
    ("a.txt", "a", {"encoding": "klingon"}, "unknown encoding"),
    ("a.txt.gz", gzip.compress(b"bank " * 999)[:-9], {}, "cannot be decompressed"),
    ("a.xml.xz", b"bank and more than a header", {}, "cannot be decompressed"),
    ("a.pdf", "%PDF-1.7", {}, "does not read .pdf"),
    ("a.tar.gz", "", {}, "unpack it"),
    ("a.conllu", "# c\n1 bank bank NOUN\n", {}, "line 2: a CoNLL-U word"),
    ("a.xml", "<html/>", {}, "the root is <html>"),
    ("a.xml", "<corpus>\n<text>\n</corpus>", {}, "line 3: bad XML"),
    ("a.xml", "<corpus>\n<text>", {}, "line 2: bad XML"),
    ("a.xml", '<?xml version="1.0" encoding="klingon"?><corpus/>', {}, "--encoding"),
    ("a.xml", '<corpus><text>\n<instance id="a" pos="n">b</instance>', {}, "line 2: .* no lemma"),
    ("a.xml", "<corpus>" + "<a>" * 999, {}, "nest more than"),
]


@pytest.mark.parametrize(("name", "content", "options", "message"), REFUSED, ids=[c[3] for c in REFUSED])
def test_refusals_name_the_cause(read, name, content, options, message):
    with pytest.raises(InputError, match=message):
        read(name, content, **options)


def test_xml_entities_are_refused(read, tmp_path):
    (tmp_path / "secret").write_text("secret")
    for entity in '"ha ha"', f'SYSTEM "{(tmp_path / "secret").as_uri()}"':
        with pytest.raises(InputError, match="entities are refused"):
            read("a.xml", f"<!DOCTYPE corpus [<!ENTITY e {entity}>]><corpus><text>&e;</text></corpus>")
    (tmp_path / "a.dtd").write_text('<!ENTITY e "secret">')
    with pytest.raises(InputError, match="undefined entity"):
        read("a.xml", f'<!DOCTYPE corpus SYSTEM "{tmp_path}/a.dtd"><corpus><text>&e;</text></corpus>')


@pytest.mark.parametrize(
    ("name", "head", "filler", "limit"),
    [
        ("a.txt.gz", "", "a\n", MAX_DOCUMENT_CHARACTERS),
        ("a.jsonl.gz", '{"text": "', "a", MAX_RECORD_CHARACTERS),
        ("a.csv.gz", 'id,text\n1,"', "a" * 999 + "\n", MAX_RECORD_CHARACTERS),
        ("a.xml.gz", "<corpus><text>", "a", MAX_DOCUMENT_CHARACTERS),
    ],
    ids=["text", "jsonl", "csv", "xml"],
)
def test_input_past_a_limit_is_refused_without_reading_on(read, name, head, filler, limit):
    block = gzip.compress((filler * (1_000_000 // len(filler))).encode())
    content = gzip.compress(head.encode()) + block * (limit // 1_000_000 + 3) + b"never reached"
    with pytest.raises(InputError, match=f"more than {limit:,} characters"):
        read(name, content)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_plain_text_is_cut_as_asked(read, end):
    content = "\ufeff" + "one\ntwo\n \nthree\n".replace("\n", end)
    assert pairs(read("a.txt", content)) == [("a.txt", "one\ntwo\n \nthree\n")]
    assert pairs(read("a.txt", content, split="paragraph")) == [("a.txt:1", "one\ntwo"), ("a.txt:2", "three")]
    assert [d.id for d in read("a.txt", content, split="line")] == ["a.txt:1", "a.txt:2", "a.txt:4"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.tsv", "a.conllu", "a.ukb", "a.xml"])
def test_an_empty_file_has_no_records(read, name):
    assert read(name, "") == []


def test_a_folder_is_read_by_name_with_links_and_without_hidden_files(tmp_path):
    corpus = tmp_path / "corpus"
    for name in "corpus/b.txt", "corpus/a/z", "corpus/.git/x", "corpus/.DS_Store", "other/c.md":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (corpus / "d.csv").write_text("body\nrow\n")
    (corpus / "c").symlink_to(tmp_path / "other")
    (corpus / "a/loop").symlink_to(corpus)
    texts = [document.text for document in read_documents(corpus, text_field="body")]
    assert texts == ["corpus/a/z", "corpus/b.txt", "other/c.md", "row"]


def test_unified_xml_keeps_every_token_and_targets_instances(read):
    xml = """<?xml version="1.0" encoding="iso-8859-1"?><corpus><text id="d0">
    <sentence><wf lemma="the" pos="DET">The</wf><wf lemma="café" pos="NOUN">café</wf></sentence>
    <sentence><instance id="t0" lemma="Savings Bank" pos="NOUN">savings  banks</instance></sentence>
    </text><text id="d1"/></corpus>"""
    first, second = read("a.xml", xml.encode("latin-1"))
    assert pairs([first, second]) == [("d0", "The café savings banks"), ("d1", "")]
    assert [(t.lemma, t.pos, t.start, t.sentence, t.id, t.target) for t in first.tokens] == [
        ("the", "", 0, 0, "", False),
        ("café", "n", 4, 0, "", False),
        ("savings_bank", "n", 9, 1, "t0", True),
    ]


def test_a_decomposed_lemma_is_composed(read):
    assert read("a.ukb", "c\nCitta\u0300#n#w1#1")[0].tokens[0].lemma == "città"


def test_task_7_has_bare_words_a_dtd_and_a_misspelt_encoding(read):
    xml = """<?xml version="1.0" encoding="utf8" ?><!DOCTYPE corpus SYSTEM "absent.dtd"><corpus><text id="d">
    <sentence>A\ncafé\n<instance id="t" lemma="Bank" pos="n">Bank</instance>\n.</sentence></text></corpus>"""
    (document,) = read("a.xml", xml)
    assert document.text == "A café Bank ."
    assert [(t.lemma, t.target) for t in document.tokens if t.pos] == [("bank", True)]


def test_semcor_carries_its_keys_but_not_for_names_or_dropped_senses(read):
    xml = """<contextfile><context filename="br-x"><p><s>
    <wf cmd="done" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Ann</wf>
    <wf cmd="ignore" pos="VBZ">is</wf><wf cmd="tag" pos="NN">Water</wf>
    <wf cmd="done" pos="JJ" lemma="toe" wnsn="0" lexsn="3:00:00::">toe</wf><punc>.</punc></s><s>
    <wf cmd="done" pos="VB" lemma="only" wnsn="1;0;2" lexsn="5:00:00:all(a):00;3:00:01::;3:00:02::">only</wf>
    </s></p></context></contextfile>"""
    (document,) = read("a.xml", xml)
    assert document.source == {"br-x.s001.t000": ["only%5:00:00:all:00", "only%3:00:02::"]}
    content = [(t.lemma, t.pos, t.target) for t in document.tokens if t.pos]
    assert content == [("", "n", False), ("water", "n", False), ("toe", "a", False), ("only", "a", True)]


def test_ukb_contexts_are_recognised_whatever_their_name(read):
    first, second = read("a.txt", "c1\nbank#n#w1#1 River#n#w2#0#2.5 00000400-n##x#2\nc2\nlend#v#d0.t1#1\n")
    assert [(t.lemma, t.id, t.target, t.weight, t.sense) for t in first.tokens] == [
        ("bank", "c1.w1", True, 1, ""),
        ("river", "", False, 2.5, ""),
        ("", "", False, 1, "00000400-n"),
    ]
    assert (second.id, second.tokens[0].id) == ("c2", "d0.t1")


def conllu(*words):
    """Return a sentence of words given as "form lemma upos head relation"."""
    rows = (word.split() for word in words)
    return (
        "".join(f"{i}\t{f}\t{m}\t{p}\t_\t_\t{h}\t{r}\t_\t_\n" for i, (f, m, p, h, r) in enumerate(rows, 1))
        + "\n"
    )


def test_conllu_joins_what_the_lexicon_has_and_leaves_names_and_auxiliaries_out(read, mini_store):
    sentence = conllu(
        "Bass Bass PROPN 3 nsubj",
        "has have AUX 3 aux",
        "turned turn VERB 0 root",
        "savings saving NOUN 5 compound",
        "banks bank NOUN 3 obj",
        "down down ADV 3 compound:prt",
        "river river NOUN 8 compound",
        "Water _ NOUN 3 obl",
    )
    (document,) = read("a.txt", "# sent_id = s\n" + sentence, lexicon=Store(mini_store).lexicon)
    assert [(t.text, t.lemma, t.id) for t in document.tokens if t.pos and t.lemma] == [
        ("turned", "turn_down", "s.3"),
        ("savings banks", "savings_bank", "s.5"),
        ("river", "river", "s.7"),
        ("Water", "water", "s.8"),
    ]


def test_conllu_documents_end_at_newdoc_or_else_after_so_many_sentences(read):
    many = conllu("bank bank NOUN 0 root") * (SENTENCES_PER_DOCUMENT + 1)
    assert [len(d.tokens) for d in read("a.conllu", many)] == [SENTENCES_PER_DOCUMENT, 1]
    marked = read("a.conllu", f"# newdoc id = x\n{many}# newdoc\n{many}")
    assert [(d.id, len(d.tokens)) for d in marked] == [("x", 1001), ("a.conllu:2", 1001)]


@seeded
@given(
    st.lists(awkward, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_comes_back(read, texts, delimiter, quoting):
    texts = [text.replace("\t", " ") for text in texts] if delimiter == "\t" else texts
    rows, buffer = [(str(at), text) for at, text in enumerate(texts)], io.StringIO()
    csv.writer(buffer, delimiter=delimiter, quoting=quoting).writerows([("id", "text"), *rows])
    assert pairs(read("a.csv", buffer.getvalue())) == rows


@seeded
@given(st.lists(st.text(), max_size=5), st.booleans())
def test_whatever_the_json_module_writes_comes_back(read, texts, ascii):
    content = "".join(json.dumps({"text": text}, ensure_ascii=ascii) + "\n" for text in texts)
    assert [document.text for document in read("a.jsonl", content)] == texts


@seeded
@given(st.lists(awkward, max_size=8))
def test_offsets_of_analysed_tokens_point_at_them(read, words):
    (document,) = read(
        "a.xml", f"<corpus><text>{''.join(f'<wf>{escape(w)}</wf>' for w in words)}</text></corpus>"
    )
    assert [document.text[t.start : t.end] for t in document.tokens] == [" ".join(w.split()) for w in words]


PIECES = [
    b"id",
    b"text",
    b",",
    b"\t",
    b"\t_" * 9,
    b'"',
    b"\n",
    b"\r",
    b"1",
    b"#",
    b"#n#w#1",
    b"# newdoc",
    b"{",
    b"}",
]
PIECES += [b'{"text":', b"<corpus>", b"<text>", b"</text>", b"<wf>", b"</wf>", b"\xff", "²".encode(), b" "]


@settings(seeded, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(b"".join))
def test_any_bytes_give_documents_or_an_error_that_names_the_file(read, content):
    for name in "a.txt", "a.csv", "a.tsv", "a.jsonl", "a.conllu", "a.ukb", "a.xml":
        try:
            assert all(document.id for document in read(name, content))
        except InputError as error:
            assert str(error).startswith(name) and "\n" not in str(error)
