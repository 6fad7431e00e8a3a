"""Domain files, and the recipes in docs/lexicons.md and docs/links.md."""

import re
import shlex
from pathlib import Path

import pytest

import wsd
from miniature import IDS
from sources import DOMAIN, GLOSS_CORPUS, OLD_INDEX, SYNTAGNET, XWN, write
from wsd.draft import Draft, LinkRecord
from wsd.errors import InputError
from wsd.loader.build import build
from wsd.loader.links import add_links

DOCS = Path(__file__).parent.parent / "docs"

MORE_DOMAINS = """\
[new post]
words: tweet
pos: noun
definition: a short message posted on a social network on the internet
hypernym: message.n.01
related: web_site.n.01, internet.n.01, follower.n.01

[new cloud-computing]
words: cloud
pos: noun
definition: a network of remote servers on the internet that store data and run software
hypernym: computer_network.n.01
related: server.n.03, database.n.01, upload.v.01

[new climbing-hold]
words: jug
pos: noun
definition: a large hold on a rock or wall that a climber can grip with the whole hand
hypernym: handhold.n.01
related: rock_climbing.n.01, cliff.n.01, climb.v.01

[new chess-fork]
words: fork
pos: noun
definition: a chess move in which one piece attacks two of the opponent's pieces
hypernym: chess_move.n.01
related: knight.n.02, chessman.n.01, chess.n.02

[new mine-coins]
words: mine
pos: verb
definition: earn digital currency by running a computer that verifies transactions
hypernym: calculate.v.01
related: currency.n.01, computer.n.01, algorithm.n.01

[new coffee-bloom]
words: bloom
pos: noun
definition: the foam that rises when hot water is first poured on ground coffee
hypernym: foam.n.01
related: coffee.n.01, brew.v.01
"""

# The word, a text in the domain, and one outside it.
CASES = [
    ("tweet", "Her tweet went viral on the internet, and followers posted the message on every website.",
     "A sparrow gave a soft tweet from its nest in the tree."),
    ("cloud", "We upload the database to the cloud, where servers run the software.",
     "A dark cloud hid the sun and the rain began."),
    ("jug", "The climber gripped a jug high on the cliff and clipped the rope.",
     "She poured milk from the jug into a glass."),
    ("fork", "The knight made a fork, attacking the queen and the rook, and won the chess game.",
     "He ate the salad with a knife and fork."),
    ("mine", "They use fast computers to mine the digital currency with a new algorithm.",
     "They mine coal and iron ore in these hills."),
    ("bloom", "Pour hot water on the coffee and wait for the bloom before you brew the cup.",
     "The rose bush had one red bloom with soft petals."),
    ("container", "The application runs in a container on the server.",
     "The ship carried a container of cargo into the port."),
]  # fmt: skip


def extended(draft, tmp_path, text):
    add_links(draft, [write(tmp_path / "mine.txt", text)])
    return draft.compile()


def test_new_senses_words_and_links(mini_draft, tmp_path):
    old = mini_draft.info.id
    lexicon = extended(mini_draft, tmp_path, DOMAIN)
    turn = lexicon.sense("bank.n.03")
    assert (turn.key, turn.synset, turn.number, turn.count) == ("bank%bank-turn-n", "bank-turn-n", 3, 0)
    assert (turn.synonyms, turn.examples) == (["banked_turn"], ["the goose went into a steep bank"])
    assert (lexicon.sense("wing.n.01").count, lexicon.irregular("wingen")) == (2, [("wing", "n")])
    assert lexicon.sense("advance.v.01").synonyms == ["lend", "loan"]
    assert {link[:3] for link in Draft.of(lexicon).links if link.source == "Aviation"} == {
        ("HYPERNYM", "bank-turn-n", IDS["entity"]),
        ("RELATED", "bank-turn-n", IDS["goose"]),
        ("RELATED", "bank-turn-n", "wing-n"),
        ("PART_MERONYM", IDS["goose"], "wing-n"),
    }
    assert re.fullmatch(re.escape(old) + r"\+aviation-[0-9a-f]{8}", lexicon.info.id)
    assert lexicon.info.sources[-1] == {"name": "Aviation", "licence": "CC0", "senses": 4, "links": 4}


def test_links_alone_keep_the_id(mini_draft, tmp_path):
    old = mini_draft.info.id
    assert extended(mini_draft, tmp_path, "[fish]\nrelated: river  # where it lives\n").info.id == old
    assert mini_draft.links[-1] == LinkRecord("RELATED", IDS["fish"], IDS["river"], source="mine")


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: "\ufeff" + text.replace("\n", "  \r\n"),
        lambda text: text.replace("words:", "Word :").replace("licence", "License").replace("[new", "[ NEW"),
        lambda text: text.replace("bank, banked turn", "'bank', “banked turn”").replace("wingen", '"wingen"'),
        lambda text: text.replace("bank, banked turn", '"bank, banked turn"').replace("noun", '"noun"'),
        lambda text: (
            text.replace(", ", ";\u00a0").replace("\n", "\n\t").replace(' "', " “").replace('"', "”")
        ),
    ],
)
def test_as_people_type_it(mini_draft, tmp_path, typed):
    plain = extended(Draft.of(mini_draft.compile()), tmp_path, DOMAIN)
    assert extended(mini_draft, tmp_path, typed(DOMAIN)).digest == plain.digest


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("goose.n.01", "goos.n.01", "line 11: there is no sense 'goos.n.01'; did you mean goose.n.01?"),
        ("01, wing", "01, bank", "line 11: 'bank' has 3 senses"),
        ("01, wing", "01, bank-turn", "line 11: 'bank-turn' is this very sense"),
        ("[lend.v.01]", "[lend.v.07]", "line 21: there is no sense 'lend.v.07'"),
        ("[lend.v.01]", "[lend.v.01", "line 21: write `[new NAME]`"),
        ("hypernym:", "hypernim:", "line 10: 'hypernim' is not a field here; did you mean hypernym?"),
        ("words: advance", "pos: verb", "line 22: 'pos' is not a field here"),
        ("pos: noun\n", "", "line 5: the new sense 'bank-turn' has no `pos:` line"),
        ("words: wing\n", "", "line 13: the new sense 'wing' has no `words:` line"),
        (
            "words: bank, banked turn\npos: noun\n",
            "",
            "line 5: the new sense 'bank-turn' has no `words:` line and no `pos:`",
        ),
        ("hypernym: entity", "hypernym: move.v.01", "line 10: 'move.v.01' has another part of speech"),
        ("goose%1:05:00::", "wet", "line 19: 'wet' has another part of speech"),
        ("pos: noun", "pos: thing", "line 7: 'thing' is no part of speech"),
        ("count: 2", "count: 1,000", "line 17: '1,000' is not a count"),
        ("count: 2", "pos: verb", "line 17: `pos` was given on line 16"),
        ("[new wing]", "[new bank-turn]", "line 13: the name 'bank-turn' is taken"),
        ("[new wing]", "[new a wing]", "line 13: 'a wing' cannot name a sense"),
        ("in the air", "in\nthe air", "line 9: write"),
    ],
)
def test_a_mistake_names_its_line(mini_draft, tmp_path, old, new, message):
    with pytest.raises(InputError, match=re.escape(f"mine.txt, {message}")):
        extended(mini_draft, tmp_path, DOMAIN.replace(old, new))


def test_a_new_senses_name_may_not_hide_a_word(mini_draft, tmp_path):
    text = "[new river]\nwords: river\npos: noun\ndefinition: the last card\n[fish]\nrelated: river\n"
    with pytest.raises(InputError, match=r"line 6: 'river' names a new sense and a word.*river-n"):
        extended(mini_draft, tmp_path, text)


def test_links_are_derived_from_a_new_definition_and_not_to_it(tmp_path, mini_wordnet):
    text = DOMAIN + "[new cash]\nwords: money, put\npos: noun\ndefinition: a bank loan\ncount: 999\n"
    store = build(tmp_path, wordnet=mini_wordnet, links=write(tmp_path / "a.senses", text))
    links = [link for link in Draft.of(store.lexicon).links if link.type == "GLOSS"]
    assert ("wing-n", IDS["animal"]) in [link[1:3] for link in links]
    assert [link for link in links if link.tail == "cash-n" and link.head in IDS.values()] == []


def follow(run, block, folder, more=()):
    """Run the commands of a console block. Between the "…" of an output line is what must be printed."""
    for command, shown in re.findall(r"^\$ wsd (.*)\n(….*)?", block, re.MULTILINE):
        printed = run(
            *shlex.split(command), *(more if command.startswith("build") else ()), cwd=folder
        ).stdout
        assert re.search(".*".join(re.escape(part.strip()) for part in shown.split("…")), printed, re.DOTALL)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


def test_recipe_for_ukb(run, tmp_path):
    write(tmp_path, dict(zip(["graph.txt", "dict.txt"], blocks("lexicons.md", "text"), strict=True)))
    follow(run, blocks("lexicons.md", "console")[2], tmp_path)
    assert "jaguar cat-n:3 car-n:2" in (tmp_path / "exported/dict.txt").read_text()


def test_recipe_for_links(run, tmp_path, mini_wordnet):
    write(tmp_path, {"xwn/verb.xml": XWN, "SYNTAGNET_1.0.txt": SYNTAGNET})
    write(tmp_path / "WordNet-2.0.tar.gz", {"dict/index.sense": OLD_INDEX})
    write(tmp_path / "glosstag.tar.bz2", {"merged/verb.xml": GLOSS_CORPUS})
    follow(run, blocks("links.md", "console")[0], tmp_path, ["--wordnet", mini_wordnet])


@pytest.fixture(scope="module")
def computing(run, tmp_path_factory):
    """The folder in which the docs' recipe was followed on WordNet 3.0, with more domains added."""
    folder = tmp_path_factory.mktemp("computing")
    write(folder, {"computing.senses": blocks("lexicons.md", "ini")[0], "more.senses": MORE_DOMAINS})
    follow(run, blocks("lexicons.md", "console")[0], folder, ["--links", "more.senses"])
    return folder


def test_recipe_for_looking_up(run, computing):
    follow(run, blocks("lexicons.md", "console")[1], computing)


@pytest.mark.parametrize(("word", "inside", "outside"), CASES, ids=[case[0] for case in CASES])
def test_a_new_sense_wins_in_its_domain_only(computing, word, inside, outside):
    results = wsd.load(computing / "computing").tag_many([inside, outside])
    senses = [next(found.sense for found in tagged if found.text == word) for tagged in results]
    assert [sense.lexname == "domain" for sense in senses] == [True, False], senses
