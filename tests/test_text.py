"""The analyser's promises for any text and any lexicon, on the miniature wordnet."""

import random
import re
import textwrap
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from miniature import IDS, database_files
from wsd.draft import SenseRecord
from wsd.errors import StoreError
from wsd.loader.text_model import text_arrays
from wsd.loader.wordnet import read_wordnet
from wsd.text import Analyser
from wsd.text.forms import Memo
from wsd.text.segments import LONGEST_SENTENCE

SENTENCES = [
    "The geese swam slowly to the muddy bank of the river.",
    'She said, "The savings bank won\'t lend money to a firm."',
    "Mr. Bass turned the loan down, and the café's fish flowed off!",
    "Is the water-firm's fish wet?",
    "They turned down 3.5 loans (see https://example.com/bank).",
    "A naïve fish-of-the-day gave money to the U.S. institution.",
]
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def analyser_of(draft):
    lexicon = draft.compile()
    return Analyser(lexicon, text_arrays(lexicon))


def added(draft, *lemmas):
    draft.senses += [SenseRecord(f"{lemma}%1:99:00::", lemma, "n", IDS["fish"], 1) for lemma in lemmas]
    return draft


@pytest.fixture(scope="module")
def analyser():
    return analyser_of(added(read_wordnet(database_files(), "miniature"), "cafe", "fish-of-the-day"))


def words(tokens):
    return [(token.lemma, token.pos, token.sentence) for token in tokens]


def lemmas(analyser, text):
    return [token.lemma for token in analyser.analyse(text) if token.lemma]


def test_every_token_comes_back_in_order(analyser):
    tokens = analyser.analyse("The zorblat turned the loan down. Savings banks lent money!")
    assert [token[:6] for token in tokens] == [
        ("The", "", "", 0, 3, 0),
        ("zorblat", "", "n", 4, 11, 0),
        ("turned", "turn_down", "v", 12, 18, 0),
        ("the", "", "", 19, 22, 0),
        ("loan", "loan", "n", 23, 27, 0),
        ("down", "", "", 28, 32, 0),
        (".", "", "", 32, 33, 0),
        ("Savings banks", "savings_bank", "n", 34, 47, 1),
        ("lent", "lend", "v", 48, 52, 1),
        ("money", "money", "n", 53, 58, 1),
        ("!", "", "", 58, 59, 1),
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 0),
        (" \r\n\u200b\ufeff", 0),
        ("Dr. Fish paid 3.5 dollars to J. Bank Inc. on Jan. 5.", 1),
        ("It is in the U.S. The bank is not.", 2),
        ('"Is it wet?" she asked. "Yes." It was.', 3),
        ("it is wet . `` it is dry . '' so it is", 3),
        ("A title\n\nThe river\nflows", 2),
        ("A title\r\n \r\nThe river\r\nflows", 2),
        ("* savings\n* bank", 2),
        ("BANK LENDS MONEY\nThe bank lent money", 2),
    ],
)
def test_sentences(analyser, text, count):
    assert len({token.sentence for token in analyser.analyse(text)}) == count


def curl(text, rng):
    return text.replace('"', rng.choice("“”")).replace("'", "’")


def soft_hyphens(text, rng):
    return re.sub(r"(?<=\w)(?=\w)", lambda _: "\xad" * (rng.random() < 0.2), text)


DISGUISES = [
    lambda text, rng: textwrap.fill(text, rng.randint(32, 80)).replace(
        "\n", rng.choice(["\n", "\r\n", "\n  "])
    ),
    curl,
    lambda text, rng: text.replace("fi", "ﬁ").replace("fl", "ﬂ").replace("ff", "ﬀ"),
    soft_hyphens,
    lambda text, rng: unicodedata.normalize("NFD", text),
    lambda text, rng: "".join(rng.choice(" \xa0\u202f\u2009") if c == " " else c for c in text),
    lambda text, rng: "\ufeff" + text.replace("-", "\u2011"),
]


@seeded
@given(st.lists(st.sampled_from(SENTENCES), min_size=1), st.sets(st.sampled_from(DISGUISES)), st.integers())
def test_typography_changes_no_word(analyser, sentences, chosen, seed):
    clean = text = " ".join(sentences)
    rng = random.Random(seed)
    for disguise in DISGUISES:
        text = disguise(text, rng) if disguise in chosen else text
    tokens, expected = analyser.analyse(text), analyser.analyse(clean)
    assert words(tokens) == words(expected)
    for token, original in zip(tokens, expected, strict=True):
        letters = unicodedata.normalize("NFKC", text[token.start : token.end])
        assert [c for c in letters if c.isalnum()] == [c for c in original.text if c.isalnum()]


@pytest.mark.parametrize(
    "text", ["insti\xad\ntution", "insti-\ntution", "insti-\r\n  tution", "insti\u200btution"]
)
def test_a_word_broken_across_lines_is_one(analyser, text):
    assert [token[:2] for token in analyser.analyse(text)] == [(text, "institution")]


PIECES = [
    *" ".join(SENTENCES).split(),
    *" \n\r-.'\"<>&@/_\0\xad\u0301ﬁİß\ud800",
    "BANK",
    "Inc",
    "C.",
    "n't",
    " ",
    " ",
]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_offsets_and_lemmas_hold_for_any_text(analyser, text):
    lexicon, end, sentence = analyser.vocabulary.lexicon, 0, 0
    for token in analyser.analyse(text):
        assert end <= token.start < token.end
        assert text[token.start : token.end] == token.text
        assert not any(c.isascii() and c.isalnum() for c in text[end : token.start])
        assert token.sentence - sentence in (0, 1)
        assert not token.lemma or lexicon.word(token.lemma, token.pos) >= 0
        end, sentence = token.end, token.sentence
    assert not any(c.isascii() and c.isalnum() for c in text[end:])


@pytest.mark.parametrize(
    "unit", ["a", "a-", "a.", "a@", "a'", "A ", "\n", " ", ".", ". ", ")", "/a", "<a b=", "1,", "é"]
)
def test_a_long_monotonous_line_ends(analyser, unit):
    text = unit * 20_000 + "\n\nthe river"
    tokens = analyser.analyse(text)
    assert tokens[-1][:5] == ("river", "river", "n", len(text) - 5, len(text))
    assert tokens[-1].sentence >= len(tokens) // LONGEST_SENTENCE - 1


def test_memory_of_spellings_is_bounded():
    memo = Memo(str.upper, limit=10)
    assert [memo[f"w{number}"] for number in range(25)][-1] == "W24"
    assert memo["x" * 1000] == "X" * 1000
    assert len(memo) <= 10
    assert "x" * 1000 not in memo


def test_threads_and_history_change_nothing(analyser, mini_draft):
    shared = analyser_of(added(mini_draft, "cafe", "fish-of-the-day"))
    texts = [" ".join(random.Random(seed).sample(SENTENCES, 3)) for seed in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shared.analyse, texts)) == [analyser.analyse(text) for text in texts]


def test_a_lexicon_without_counts(mini_draft):
    mini_draft.senses = [sense._replace(frequency=0) for sense in mini_draft.senses]
    tokens = analyser_of(mini_draft).analyse("They bank the money at a savings bank near the bank.")
    found = [(token.lemma, token.pos) for token in tokens if token.lemma]
    assert found == [("bank", "v"), ("money", "n"), ("savings_bank", "n"), ("bank", "n")]


def test_added_words_and_collocations(mini_draft):
    analyser = analyser_of(added(mini_draft, "pull_request", "crème_brûlée", "k8s", "node.js", "c++", "5g"))
    text = "We merged two pull requests over a creme brulee, with k8s, node.js, c++ and 5G."
    assert lemmas(analyser, text) == ["pull_request", "crème_brûlée", "k8s", "node.js", "c++", "5g"]


@pytest.mark.parametrize("word", ["C++", "C#", "Node.js", ".NET", "ASP.NET", "K8s", "CI/CD", "Vue.ts"])
def test_added_words_with_symbols(mini_draft, word):
    analyser = analyser_of(added(mini_draft, word.lower(), "net", "cd"))
    for frame in "{}", "We use {}.", "{} is here.", 'We use ("{}"), too.', "It is {}-based.", "Try Acme {}!":
        tokens = analyser.analyse(frame.format(word))
        assert [(t.text, t.lemma) for t in tokens if t.pos == "n" and t.lemma] == [(word, word.lower())]


def test_a_missing_space_makes_no_word_with_a_symbol(mini_draft):
    assert ".net" not in lemmas(analyser_of(added(mini_draft, ".net", "net")), "We left.Net is here")


def test_tables_of_another_version_are_refused(mini_draft):
    lexicon = mini_draft.compile()
    arrays = text_arrays(lexicon)
    with pytest.raises(StoreError, match="wsd build"):
        Analyser(lexicon, arrays | {"text.format": arrays["text.format"] + 1})
