"""The Python API: the shapes of input, pins, pickles and NLTK."""

import pickle
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wsd
from miniature import IDS
from wsd import Document, Token
from wsd.loader.finish import write_store
from wsd.loader.wordnet import LEXNAMES

WORDS = ["The", "banks", "lent", "money", "."]
LEMMAS = ["the", "bank", "lend", "money", "."]
PENN = ["DT", "NNS", "VBD", "NN", "."]
UNIVERSAL = ["DET", "NOUN", "VERB", "NOUN", "PUNCT"]


@pytest.fixture(scope="module")
def tagger(mini_store):
    return wsd.load(mini_store, "ppr-w2w")


def answers(tagged):
    return [(word.token, word.text, word.sense.synset) for word in tagged]


SHAPES = {
    "tokens": lambda: list(map(Token, WORDS, LEMMAS, ["", "n", "v", "n", ""])),
    "universal": lambda: list(map(Token, WORDS, LEMMAS, UNIVERSAL)),
    "lower-case tags": lambda: list(map(Token, WORDS, LEMMAS, map(str.lower, UNIVERSAL))),
    "no lemmas": lambda: [Token(word, pos=tag) for word, tag in zip(WORDS, PENN, strict=True)],
    "no tags": lambda: list(map(Token, WORDS, LEMMAS)),
    "pairs": lambda: list(zip(WORDS, PENN, strict=True)),
    "pairs with None": lambda: list(zip(WORDS, [None, "n", "v", "n", None], strict=True)),
    "pairs from JSON": lambda: [list(pair) for pair in zip(WORDS, PENN, strict=True)],
    "triples, lazily": lambda: zip(WORDS, LEMMAS, UNIVERSAL, strict=True),
    "dicts": lambda: [{"text": word, "pos": tag} for word, tag in zip(WORDS, PENN, strict=True)],
    "words": lambda: WORDS,
    "one sentence": lambda: [list(zip(WORDS, PENN, strict=True))],
    "document": lambda: Document.of_tokens(map(Token, WORDS, LEMMAS, PENN)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_tokens_gives_the_same(tagger, shape):
    tagged = tagger.tag(SHAPES[shape]())
    assert answers(tagged) == [
        (1, "banks", IDS["lender"]),
        (2, "lent", IDS["lend"]),
        (3, "money", IDS["money"]),
    ]
    assert [tagged.text[word.start : word.end] for word in tagged] == WORDS[1:4]


def test_the_callers_tag_and_lemma_are_kept(tagger):
    tagged = tagger.tag([("The", "DT"), ("banks", "VBZ"), ("honkers", "goose", "NNS"), ("water", "ADP")])
    assert answers(tagged) == [(1, "banks", IDS["deposit"]), (2, "honkers", IDS["goose"])]


@pytest.mark.parametrize(
    "sentences",
    [
        [["geese", "swim"], ["the", "river", "flows"]],
        [[("geese", "n"), ("swim", "v")], [("the", "DT"), ("river", "n"), ("flows", "v")]],
    ],
)
def test_several_sentences_are_one_document(tagger, sentences):
    tagged = tagger.tag(sentences)
    assert [token.sentence for token in tagged.tokens] == [0, 0, 1, 1, 1]
    assert [word.lemma for word in tagged] == ["goose", "swim", "river", "flow"]


def test_tokens_keep_their_offsets(tagger):
    text = "  The bank,   they said,\nlent money."
    assert list(tagger.tag(tagger.analyse(text).tokens)) == list(tagger.tag(text))


def test_penn_auxiliaries_and_strangers_stay_untagged(full_store):
    tokens = "Mr./NNP Baker/NNP has/VBZ found/VBN that/IN New/NNP York/NNP has/VBZ mice/NNS"
    tagged = wsd.load(full_store, "first-sense").tag([tuple(token.split("/")) for token in tokens.split()])
    assert [(w.token, w.lemma) for w in tagged] == [(3, "find"), (5, "new_york"), (7, "have"), (8, "mouse")]


@pytest.mark.parametrize(
    ("shape", "error", "message"),
    [
        (["The bank lent money.", "Geese swim."], TypeError, "tag_many"),
        ([("banks", "bank")], wsd.InputError, "unknown tag 'bank'"),
        ([("banks", "NNS", "bank")], wsd.InputError, r"\(word, lemma, tag\)"),
        ([{"word": "bank"}], TypeError, "needs 'text'"),
        ([1, 2], TypeError, "a token is"),
        (b"bank", TypeError, "not bytes"),
        (None, TypeError, "not NoneType"),
        (Token("bank"), TypeError, "not Token"),
    ],
)
def test_a_wrong_shape_is_refused(tagger, shape, error, message):
    with pytest.raises(error, match=message):
        tagger.tag(shape)


ODD = st.sampled_from([*WORDS, "", "-", "--", "_", "\n", "'s", "a.", "savings", "bank"]) | st.text(max_size=4)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.tuples(ODD, st.sampled_from([*PENN, "NNP", "JJ", ""])), max_size=6))
def test_any_tokens_keep_their_places(tagger, pairs):
    tagged = tagger.tag(pairs)
    assert [tagged.text[token.start : token.end] for token in tagged.tokens] == [text for text, _ in pairs]
    assert all(word.text == pairs[word.token][0] for word in tagged)


@pytest.mark.parametrize("empty", ["", [], [[]]])
def test_nothing_gives_nothing(tagger, empty):
    assert list(tagger.tag(empty)) == []


@pytest.mark.parametrize("method", ["pooled", "ppr-w2w"])
def test_a_pin_is_the_answer_and_informs_its_neighbours(full_store, method):
    tagger, text = wsd.load(full_store, method), "the bass and the pitch"

    def belief(tagged):
        return {sense.name: score for sense, score in tagged[1].candidates}["pitch.n.01"]

    music, fish = (tagger.tag(text, pins={"bass": name}) for name in ("bass.n.01", "bass.n.08"))
    assert (fish[0].sense.key, fish[0].confidence) == ("bass%1:05:00::", 1)
    assert belief(music) > belief(fish)
    tokens = tagger.analyse(text).tokens
    tokens[1] = tokens[1]._replace(sense=tagger.sense("bass.n.08"))
    assert list(tagger.tag(tokens)) == list(fish)


def test_pins_name_a_word_its_lemma_or_one_occurrence(tagger):
    tokens = [("Banks", "n"), ("bank", "v"), ("bank", "n"), ("bank", "n"), ("Acme", "NNP")]
    pins = {16: "bank.n.01", "bank": "bank.n.02", "acme": tagger.sense("firm.n.01")}
    handles = ["lender", "deposit", "lender", "shore", "firm"]
    assert [word.sense.synset for word in tagger.tag(tokens, pins=pins)] == [
        IDS[handle] for handle in handles
    ]


def test_pinning_leaves_the_callers_document_alone(tagger):
    document = tagger.analyse("The bank.")
    tagger.tag(document, pins={"bank": "bank.n.02"})
    assert not any(token.sense for token in document.tokens)


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"fish": "fish.n.01"}, "no word 'fish'"),
        ({"money": "money.n.07"}, "no sense 'money.n.07'"),
        ({"bank": "bank.n.01"}, "part of 'savings_bank'"),
        ({3: "bank.n.01"}, "offset 3"),
        ({"money": 2}, "'money' is pinned to 2; give a Sense"),
        (["money"], "give a dict from words to senses"),
    ],
)
def test_a_pin_that_misses_is_an_error(tagger, pins, message):
    with pytest.raises(wsd.InputError, match=message):
        tagger.tag("The savings bank has money.", pins=pins)


def test_taggers_and_results_reach_another_process(mini_store):
    tagger = wsd.load(mini_store, "ppr-w2w", relations=["hypernymy", "gloss"], damping=0.6)
    tagged = tagger.tag("The bank lent money.")
    sent = pickle.dumps((tagger, tagged, tagged[0], tagged[0].sense))
    assert len(sent) < 4000
    code = """import pickle, sys
tagger, tagged, word, sense = pickle.load(sys.stdin.buffer)
again = tagger.tag(tagged.text)
assert list(again) == list(tagged) and again[0] == word and {again[0].sense} == {sense}
pickle.dump(again, sys.stdout.buffer)"""
    back = subprocess.run([sys.executable, "-c", code], input=sent, stdout=subprocess.PIPE, check=True).stdout
    assert [word.candidates for word in pickle.loads(back)] == [word.candidates for word in tagged]


def test_a_pickle_finds_a_moved_store_and_refuses_another(mini_store, mini_draft, tmp_path, monkeypatch):
    shutil.copytree(mini_store, tmp_path / "store")
    tagger = wsd.load(tmp_path / "store")
    pickles = [pickle.dumps(each) for each in (tagger, tagger.tag("bank"))]
    write_store(mini_draft, tmp_path / "store")
    for each in pickles:
        with pytest.raises(wsd.StoreError, match="another store"):
            pickle.loads(each)
    monkeypatch.setenv("WSD_STORE", str(mini_store))
    again, tagged = map(pickle.loads, pickles)
    assert list(again.tag("bank")) == list(tagged)


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_to_nltk_goes_by_sense_key_and_not_by_offset(tagger, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus import LazyCorpusLoader, WordNetCorpusReader

    def reader():
        return LazyCorpusLoader("wordnet", WordNetCorpusReader, None)

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(wsd.InputError, match=r"nltk\.downloader"):
        tagger.sense("bank.n.02").to_nltk(reader())
    texts = dict.fromkeys(WordNetCorpusReader._FILES, "")
    texts["lexnames"] = "".join(f"{number:02}\t{name}\t1\n" for number, name in enumerate(LEXNAMES))
    texts["data.noun"] = "00000000 14 n 01 bank 0 000 | a lender\n"
    texts["index.noun"] = "bank n 1 0 1 0 00000000\n"
    texts["index.sense"] = "bank%1:14:00:: 00000000 1 0\n"
    (tmp_path / "corpora/wordnet").mkdir(parents=True)
    for name, text in texts.items():
        (tmp_path / "corpora/wordnet" / name).write_text(text)
    monkeypatch.setattr(nltk.corpus, "wordnet", reader())
    assert tagger.sense("bank.n.02").to_nltk().definition() == "a lender"
    with pytest.raises(wsd.InputError, match="has no sense 'river%1:17:00::'"):
        tagger.sense("river.n.01").to_nltk()


def test_the_package_is_typed():
    assert (files("wsd") / "py.typed").is_file()
