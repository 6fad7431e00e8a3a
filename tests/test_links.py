"""Published links."""

import gzip
import re
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from miniature import IDS, database_files
from sources import DOMAIN, GLOSS_CORPUS, OLD_INDEX, SYNTAGNET, XWN, syntagnet, write
from wsd.draft import Draft, LinkRecord
from wsd.errors import InputError
from wsd.loader.build import build
from wsd.loader.links import add_links
from wsd.loader.wordnet import read_wordnet
from wsd.store import Store


def gloss(head, tail, word, source, quality):
    return LinkRecord("GLOSS", IDS[head], IDS[tail], False, word, source, quality)


def added(draft, path, *indexes):
    before = len(draft.links)
    add_links(draft, [path], indexes)
    return draft.links[before:]


@pytest.fixture(scope="module")
def old_index(tmp_path_factory):
    return write(
        tmp_path_factory.mktemp("old") / "WordNet-2.0.tar.gz", {"WordNet-2.0/dict/index.sense": OLD_INDEX}
    )


def test_xwn_goes_through_the_old_sense_numbers(mini_draft, tmp_path, old_index):
    assert added(mini_draft, write(tmp_path / "any name", XWN), old_index) == [
        gloss("deposit", "shore", "bank", "xwn", "gold"),  # sense 2 there is sense 1 here
        gloss(
            "muddy", "land", "ground", "xwn", "silver"
        ),  # the head's key changed, and its definition did not
    ]
    assert mini_draft.info.sources[-1].items() >= {"links": 2, "resolved": 3, "unresolved": 1}.items()


def test_xwn_needs_the_right_index(mini_draft, tmp_path):
    path = write(tmp_path / "verb.xml", XWN)
    with pytest.raises(InputError, match=r"no index was given.*--links-index"):
        added(mini_draft, path)
    with pytest.raises(InputError, match="is of another version"):
        added(mini_draft, path, write(tmp_path / "index.sense", OLD_INDEX.replace(" 000", " 001")))
    with pytest.raises(InputError, match=r"verb\.xml, line 1: this is not an index\.sense"):
        added(mini_draft, path, path)
    with pytest.raises(InputError, match=r"index\.sense, line 9: it is damaged"):
        added(mini_draft, path, write(tmp_path / "index.sense", OLD_INDEX[:-6]))


def test_gloss_corpus_goes_by_sense_keys_and_leaves_examples_out(mini_draft, tmp_path):
    files = {"merged/verb.xml": GLOSS_CORPUS, "standoff/0.xml": "<cesAna/>", "README": "About the files"}
    assert added(mini_draft, write(tmp_path / "glosstag.tar.bz2", files)) == [
        gloss("deposit", "muddy", "muddy", "glosstag", "auto"),
        gloss("deposit", "lender", "savings_bank", "glosstag", "man"),
    ]
    assert mini_draft.info.sources[-1]["unresolved"] == 1


def test_a_published_link_replaces_the_derived_one(tmp_path, mini_wordnet, old_index):
    def links(**options):
        store = build(tmp_path / "store", wordnet=mini_wordnet, **options)
        return {
            (k.word, k.source) for k in Draft.of(store.lexicon).links if k.head == IDS["deposit"] and k.word
        }

    xwn = {"links": write(tmp_path / "verb.xml.gz", gzip.compress(XWN.encode())), "links_index": old_index}
    assert links() == {("money", "derived"), ("bank", "derived")}
    assert links(**xwn) == {("money", "derived"), ("bank", "xwn")}
    assert links(**xwn, derived_links=False) == {("bank", "xwn")}


def test_syntagnet_and_its_licence(run, tmp_path, mini_wordnet):
    path = write(
        tmp_path / "SyntagNet.zip", {"SYNTAGNET_1.0.txt": SYNTAGNET, "README.txt": SYNTAGNET + "Enjoy"}
    )
    assert (
        "CC BY-NC-SA 4.0" in run("build", "--wordnet", mini_wordnet, "--links", path, store=tmp_path).stderr
    )
    assert re.search(r"CC BY-NC-SA 4\.0[\s\S]*SYNTAGNET +2 ", run("info", store=tmp_path).stdout)
    links = [k[1:3] for k in Draft.of(Store(tmp_path).lexicon).links if k.type == "SYNTAGNET"]
    assert links == [(IDS["lend"], IDS["money"]), (IDS["swim"], IDS["river"])]


def test_offsets_never_attach_to_another_inventory(mini_draft, tmp_path, monkeypatch):
    """The file's offsets exist here too, as other synsets."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("WSD_CACHE", str(tmp_path / "cache"))
    path = write(tmp_path / "pairs.txt", syntagnet((IDS["give"], "swim", IDS["money"], "river")))
    with pytest.raises(InputError, match=r"give its index\.sense with --links-index"):
        added(mini_draft, path)
    index = f"swim%2:38:00:: {IDS['give'][:8]} 1 0\nriver%1:17:00:: {IDS['money'][:8]} 1 0\n"
    (link,) = added(mini_draft, path, write(tmp_path / "index.sense", index))
    assert (link.head, link.tail) == (IDS["swim"], IDS["river"])


def test_ukb_graph_must_fit_whole(mini_draft, tmp_path):
    graph = f"# mine\nu:{IDS['fish']} v:{IDS['river']} s:mine t:lives-in\n"
    assert added(mini_draft, write(tmp_path / "g", graph)) == [
        LinkRecord("LIVES_IN", IDS["fish"], IDS["river"], source="mine")
    ]
    with pytest.raises(InputError, match=r"line 3: .* has no synset '00001740-n'"):
        added(mini_draft, write(tmp_path / "g", graph + f"u:{IDS['fish']} v:00001740-n\n"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("verb.xml", XWN[:420], r"verb\.xml, line 12: the XML is damaged or cut short"),
        ("verb.xml", XWN.replace('wnsn="2"', 'wnsn="two"'), r"verb\.xml, line 4: this gloss"),
        ("verb.xml", GLOSS_CORPUS[:-15], r"verb\.xml, line 15: the XML is damaged or cut short"),
        ("verb.xml", "<wordnet/>", r"verb\.xml has no link that fits"),
        ("pairs.txt", SYNTAGNET[:-5], r"pairs\.txt, line 4: this is not SyntagNet's six columns"),
        ("page.xml", "\n<html>Not found</html>", r"page\.xml, line 2: this is not a file of links"),
        ("empty.txt", "", r"empty\.txt is empty"),
        ("pairs.txt", SYNTAGNET.encode("utf-16"), r"pairs\.txt, line 1: this is not UTF-8"),
        ("xwn", {"verb.xml": XWN, "noun.xml": "<html/>"}, r"noun\.xml, line 1: this is not a file of links"),
        ("folder", {"notes.txt": "Notes"}, "folder holds no file of links"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_by_name_and_line(tmp_path, mini_wordnet, old_index, name, content, message):
    store = write(tmp_path / "store" / "lexicon.wsd", "the old store")
    with pytest.raises(InputError, match=message):
        build(
            store.parent, wordnet=mini_wordnet, links=write(tmp_path / name, content), links_index=old_index
        )
    assert store.read_text() == "the old store"


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(
    st.sampled_from([XWN, GLOSS_CORPUS, DOMAIN, f"u:{IDS['fish']} v:{IDS['river']} w:1\n" * 3]),
    st.integers(0, 1200),
    st.integers(0, 12),
    st.text('01an<>/"&:[],%# \t\né', max_size=4),
)
def test_any_damage_is_read_or_refused(tmp_path_factory, old_index, text, at, length, inserted):
    at %= len(text)
    path = write(tmp_path_factory.getbasetemp() / "damaged", text[:at] + inserted + text[at + length :])
    draft = read_wordnet(database_files(), "miniature")
    try:
        add_links(draft, [path], [old_index])
    except InputError as error:
        assert str(path) in str(error) and "\n" not in str(error)
    else:
        assert len(draft.compile().synset_id) >= 27


def test_xml_is_streamed(mini_draft, tmp_path):
    head, record = GLOSS_CORPUS.removesuffix("</wordnet>\n").split(" <synset")
    record = "<synset" + record.replace("<keys>", f"<orig>{'word ' * 4000}</orig><keys>")
    path = write(tmp_path / "noun.xml", head + record * 1000 + "</wordnet>")
    tracemalloc.start()
    links = added(mini_draft, path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(links) == 2000 and peak < path.stat().st_size / 10


def test_the_published_files(data, full_store):
    draft = Draft.of(Store(full_store).lexicon)
    draft.links, draft.info.sources = [], []
    add_links(draft, [data / "xwn", data / "glosstag", data / "syntagnet"], [data / "wordnet-2.0"])
    xwn, corpus, pairs = draft.info.sources
    assert xwn["resolved"] + xwn["unresolved"] == 118_136 and xwn["resolved"] >= 110_554
    assert (corpus["unresolved"], pairs["links"]) == (0, 88_001)
    synsets = {synset.id: synset for synset in draft.synsets}
    for source in "xwn", "glosstag":
        links = [link for link in draft.links if link.source == source]
        assert all(k.word in map(str.lower, synsets[k.tail].lemmas) for k in links)
        in_gloss = sum(k.word[:3] in synsets[k.head].definition.lower() for k in links)
        assert in_gloss > 0.95 * len(links)  # the rest are irregular forms, or were reworded
    assert LinkRecord("GLOSS", "00001740-v", "05387544-n", False, "lung", "glosstag", "auto") in draft.links
