"""`wsd senses` and `wsd info`."""

import json

import pytest
from click.testing import CliRunner

from miniature import IDS
from wsd.cli import main


def invoke(store, *args):
    return CliRunner().invoke(main, [*args, "--store", str(store)], catch_exceptions=False)


def senses(store, *args):
    return [json.loads(line) for line in invoke(store, "senses", "--json", *args).stdout.splitlines()]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (["Banks"], ["bank n", "bank n", "bank v"]),
        (["bank", "--pos", "v"], ["bank v"]),
        (["geese"], ["goose n"]),
        (["swimming"], ["swim v"]),
        (["savings", "banks"], ["savings_bank n"]),
        (["turned down"], ["turn_down v"]),
        (["turn-down"], ["turn_down v"]),
    ],
)
def test_words_and_their_forms(mini_store, query, words):
    assert [f"{sense['lemma']} {sense['pos']}" for sense in senses(mini_store, *query)] == words


@pytest.mark.parametrize("id", ["bank%1:14:00::", "bank.n.02", "00000500-n", "wn:00000500n", " BANK.N.2 "])
def test_ids_as_people_write_them(mini_store, id):
    (sense,) = senses(mini_store, id)
    assert (sense["sense_key"], sense["synset"], sense["count"]) == ("bank%1:14:00::", IDS["lender"], 4)
    assert sense["links"]["hypernym"] == ["institution.n.01"]


def test_links_are_named_from_the_senses_side(mini_store):
    text = invoke(mini_store, "senses", "riverside.n.01").stdout
    assert 'bank, riverside: the land beside a river\n     "they sat on the bank"' in text
    assert "part holonym: river.n.01" in text
    assert "part meronym: bank.n.01" in invoke(mini_store, "senses", "river.n.01").stdout


@pytest.mark.parametrize("query", ["xyzzy", "bank.n.09", "", "_", "-", "."])
def test_unknown_word(mini_store, query):
    done = invoke(mini_store, "senses", query)
    assert (done.exit_code, done.stdout) == (1, "")
    assert f"has no word or id {query!r}" in done.stderr


def test_info(mini_store):
    facts = json.loads(invoke(mini_store, "info", "--json").stdout)
    assert facts["counts"].items() >= {"synsets": 27, "words": 32, "senses": 34}.items()
    assert {"type": "HYPERNYM", "source": "", "links": 18} in facts["links"]
    assert sum(kind["links"] for kind in facts["links"]) == facts["counts"]["links"]
    text = invoke(mini_store, "info").stdout
    assert facts["id"] in text and "licence: WordNet licence" in text


def test_info_builds_nothing(tmp_path):
    done = invoke(tmp_path / "none", "info")
    assert done.exit_code == 1 and "wsd build" in done.stderr
    assert not (tmp_path / "none").exists()
