"""WN-LMF, UKB and Open Multilingual Wordnet files."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wsd
from miniature import IDS, database_files
from sources import lmf, write
from wsd.draft import Draft
from wsd.errors import InputError
from wsd.loader import ids, wordnet
from wsd.loader.build import build
from wsd.loader.inventory import read_inventory
from wsd.loader.wordnet import read_wordnet

LMF = lmf(read_wordnet(database_files(), "miniature"))
GRAPH = "u:Q1 v:Q2\nu:Q2 v:Q3 d:1 w:0.5\nu:Q4 v:Q5 t:kind_of s:mine\n"
DICTIONARY = "Jaguar Q1:2 Q4:5\ncat Q2\njungle Q3:1\ncar Q5:0\nloner db:Q6\n"
TAB = f"""\
# Piccolo\tita\thttp://example.org/\tCC BY 3.0
{IDS["lender"]}\tita:lemma\tbanca
{IDS["lender"]}\tita:def\t0\tun istituto
{IDS["voice"]}\tita:lemma\tbasso
{IDS["muddy"][:8]}-s\tita:lemma\tfangoso
{IDS["shore"]}\tita:lemma\tterra
{IDS["land"]}\tita:lemma\tterra
{IDS["land"]}\tita:lemma\tTerra ferma
{IDS["river"]}\tita:lemma\tfiume
{IDS["goose"]}\tita:lemma\tGAP!
"""


def read(*paths):
    return read_inventory(paths)[0]


def test_lmf_gives_what_the_database_files_give(tmp_path, mini_draft):
    ours, theirs = Draft.of(read(write(tmp_path / "wn.xml", LMF)).compile()), Draft.of(mini_draft.compile())
    assert ours.senses == [s._replace(synset=f"x-{s.synset}", frames=0) for s in theirs.senses]
    assert ours.synsets == [
        s._replace(id=f"x-{s.id}", name=s.name.replace(".s.", ".a.")) for s in theirs.synsets
    ]
    assert ours.links == [
        k if k.lexical else k._replace(head=f"x-{k.head}", tail=f"x-{k.tail}") for k in theirs.links
    ]
    assert ours.irregulars == theirs.irregulars
    assert ours.info.id.startswith("x-1-") and ours.info.sources == [
        {"name": "Test Wordnet 1", "licence": "CC BY 4.0"}
    ]


def test_lmf_takes_counts_from_cntlist(tmp_path, mini_draft, mini_wordnet):
    path = write(tmp_path / "wn.xml", "\ufeff" + lmf(mini_draft, counts=False).replace("\n", "\r\n"))
    assert not read(path).compile().has_counts
    assert read(path, mini_wordnet / "cntlist.rev").compile().sense("bank%1:14:00::").count == 4


def test_lmf_leaves_the_users_wn_database_alone(run, tmp_path):
    env = {"HOME": str(tmp_path / "home"), "WN_DATA_DIR": str(tmp_path / "home/wn")}
    run("build", "--wordnet", write(tmp_path / "wn.xml", LMF), store=tmp_path / "store", env=env)
    assert not (tmp_path / "home").exists()
    assert [w.sense.synset for w in wsd.load(tmp_path / "store").tag("the geese")] == [f"x-{IDS['goose']}"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LMF.replace('.dtd">', '.dtd" [\n<!ENTITY a "b">]>'), "line 3: XML that declares entities"),
        (
            "\n".join(LMF.split("\n")[:20]).replace("<LexicalR", "<!-- a\n-->\n<LexicalR"),
            "line 22: the XML is damaged",
        ),
        (LMF.replace("<Lemma ", "<Lema ", 1), r"not valid WN-LMF \(unexpected element at line 6"),
        (LMF.replace(' synset="', ' set="', 1), "an attribute is missing"),
        (LMF.replace(' synset="x', ' synset="y', 1), "give all the wordnet's files"),
    ],
    ids=range(5),
)
def test_bad_lmf(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(write(tmp_path / "wn.xml", text))


def test_lmf_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "wn", None)
    with pytest.raises(InputError, match=r"\.\[lmf\]"):
        read(write(tmp_path / "wn.xml", LMF))


def test_english_wordnets_source_files(data):
    draft = read(data / "wn-lmf")
    ethics = draft.compile().sense("ethics%1:16:00::")
    assert (ethics.synset, ethics.lexname) == ("ewn-09206590-n", "noun.motive")
    assert ethics.synonyms == ["ethical_motive", "morals", "morality"]
    assert draft.info.name == "English WordNet 2019" and draft.info.sources[0]["unresolved"] > 0


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.integers(0, len(LMF)), st.integers(0, 30), st.text('1ax<>/" &', max_size=3))
def test_any_damage_to_lmf_is_read_or_refused(tmp_path_factory, at, length, inserted):
    path = write(tmp_path_factory.getbasetemp() / "damaged.xml", LMF[:at] + inserted + LMF[at + length :])
    try:
        assert len(read(path).compile().synset_id) >= 26
    except InputError as error:
        assert "\n" not in str(error)


def test_ukb_files_of_any_inventory(tmp_path):
    files = [write(tmp_path / "words", DICTIONARY), write(tmp_path / "edges", GRAPH)]
    steps = []
    tagger = wsd.load(build(tmp_path / "store", wordnet=files, report=steps.append).path, "ppr-w2w")
    assert any("1 links of edges have a direction or weight" in step for step in steps)
    jaguar = tagger.sense("jaguar.n.01")
    assert (jaguar.key, jaguar.synset, jaguar.count) == ("jaguar%Q4", "Q4", 5)
    assert tagger.sense("db:Q6").lemma == "loner"
    for context, synset in ("jungle", "Q1"), ("car", "Q4"):
        assert (
            next(iter(tagger.tag([wsd.Token(w, w, "n") for w in ("jaguar", context)]))).sense.synset == synset
        )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"graph.txt": GRAPH}, "needs its dictionary"),
        ({"graph.txt": GRAPH + "u:Q1\n", "dict.txt": DICTIONARY}, r"graph\.txt, line 4: this is not a line"),
        ({"graph.txt": GRAPH, "dict.txt": DICTIONARY + "dog\n"}, r"dict\.txt, line 6: 'dog' has no concept"),
        ({"graph.txt": GRAPH, "dict.txt": "cat Q2:-1\n"}, r"dict\.txt, line 1: .* out of range"),
        ({"graph.txt": GRAPH, "dict.txt": "cat 02121620-n\n"}, "does not name the graph's concepts"),
    ],
)
def test_bad_ukb_files(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read(write(tmp_path, files))


CONCEPTS = st.builds("{}-{}".format, st.text("0Qé/", min_size=1, max_size=2), st.sampled_from("nvar"))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.dictionaries(
        st.text("aü_'.", min_size=1, max_size=3),
        st.dictionaries(CONCEPTS, st.integers(0, 99), min_size=1),
        min_size=1,
    )
)
def test_a_ukb_dictionary_is_read_whole(tmp_path_factory, words):
    text = "".join(
        f"{word} {' '.join(f'{c}:{n}' for c, n in entry.items())}\n" for word, entry in words.items()
    )
    graph = "".join(f"u:{concept} v:top\n" for entry in words.values() for concept in entry)
    draft = read(write(tmp_path_factory.getbasetemp() / "ukb", {"dict.txt": text, "graph.txt": graph}))
    found = {(s.lemma, s.synset, s.pos, s.frequency) for s in Draft.of(draft.compile()).senses}
    assert found == {(word, c, c[-1], n) for word, entry in words.items() for c, n in entry.items()}


@pytest.fixture
def princeton(mini_draft, mini_wordnet, monkeypatch):
    """The miniature wordnet, standing in for WordNet 3.0."""
    monkeypatch.setattr(wordnet, "_PRINCETON_30_IDS", ids.ids_digest(mini_draft.senses))
    return mini_wordnet


def test_tab_file(tmp_path, princeton, mini_store):
    store = build(tmp_path / "store", wordnet=[princeton, write(tmp_path / "wn-data-ita.tab", TAB)])
    lexicon, english = store.lexicon, wsd.open_store(mini_store)
    assert list(lexicon.word_lemma) == ["banca", "basso", "fangoso", "fiume", "terra", "terra_ferma"]
    assert lexicon.info.language == "ita" and lexicon.info.id.startswith("pwn-3.0+ita-")
    assert lexicon.info.sources[-1]["licence"] == "CC BY 3.0"
    assert (store["graph.sources"] == english["graph.sources"]).all()
    first, second = lexicon.sense("terra%" + IDS["shore"]), lexicon.sense("terra%" + IDS["land"])
    assert [(s.number, s.count) for s in (first, second)] == [(1, 6), (2, 5)]  # 6 / 1 and 7 / √2
    assert second.synonyms == ["Terra_ferma"]
    tagger = wsd.load(store.path)
    assert [w.sense.synset for w in tagger.tag([wsd.Token("fiumi", "fiume", "NOUN")])] == [IDS["river"]]
    with pytest.raises(InputError, match="only English"):
        tagger.tag("la banca")


def test_a_tab_file_fits_wordnet_30_only(tmp_path, mini_wordnet):
    with pytest.raises(InputError, match=r"names WordNet 3\.0's offsets"):
        read(mini_wordnet, write(tmp_path / "ita.tab", TAB))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TAB + "00000100 ita:lemma cosa\n", "line 11: write a synset"),
        (TAB + "00000100-n\tfra:lemma\tchose\n", "line 11: this word is fra"),
        (TAB.replace("\n0000", "\n0001"), r"are not WordNet 3\.0's"),
    ],
    ids=range(3),
)
def test_bad_tab_files(tmp_path, princeton, text, message):
    with pytest.raises(InputError, match=message):
        read(princeton, write(tmp_path / "ita.tab", text))
