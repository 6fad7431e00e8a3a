"""The analyser on WordNet 3.0, against the marked sentences in text_cases.txt."""

import re
from pathlib import Path

import pytest

from wsd.store import Store
from wsd.text import Analyser

MARK = re.compile(r"\[([^|\]]+)\|([^\]]+)\]")
LINES = Path(__file__).with_name("text_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [
    pytest.param(line[2:], marks=pytest.mark.xfail(reason="needs meaning")) if line[0] == "!" else line
    for line in LINES
    if line and line[0] not in "#="
]


@pytest.fixture(scope="module")
def analyser(full_store):
    store = Store(full_store)
    return Analyser(store.lexicon, store)


@pytest.mark.parametrize("line", CASES)
def test_marked_words(analyser, line):
    tokens = analyser.analyse(MARK.sub(r"\1", line))
    found = {(t.start, t.text): f"{t.lemma}/{t.pos}" if t.lemma else "-" for t in tokens}
    wanted = {(len(MARK.sub(r"\1", line[: mark.start()])), mark[1]): mark[2] for mark in MARK.finditer(line)}
    assert wanted
    assert {span: found.get(span) for span in wanted} == wanted


def test_a_news_article_shares_its_names_with_its_headline(analyser):
    text = (
        "TREASURY'S BAKER SEES 7-3/4 PCT RATE\n  Treasury Secretary James Baker spoke to the\n"
        "  U.S. Senate.\n      Net loss 39 cts\n      Sales rose\n"
    )
    tokens = analyser.analyse(text)
    assert [t.lemma for t in tokens if t.text.lower() == "baker"] == ["", ""]
    openers = {t.sentence: t.text for t in reversed(tokens)}
    assert [openers[at] for at in range(4)] == ["TREASURY", "Treasury Secretary", "Net", "Sales"]


def test_a_known_word_is_never_lost_to_a_wrong_part_of_speech(analyser):
    for frame in "They will {} it.", "The {} is here.", "It is very {}.", "She sang {}.":
        for word in "giraffe", "devour", "purplish", "sweetly":
            assert word in [token.lemma for token in analyser.analyse(frame.format(word))]
