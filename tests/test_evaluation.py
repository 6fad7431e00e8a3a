"""The scorer, its statistics, and `wsd evaluate`."""

import json
import re
from itertools import product

import numpy as np
import pytest
from scipy import stats

import wsd
from miniature import IDS
from recipes import DOCS, follow
from wsd import InputError
from wsd.evaluation import Answer, Result, evaluate, interval, p_value, read_answers, read_data_set, score
from wsd.evaluation.data import Instance

XML = """<corpus><text id="a.d0"><sentence>
<instance id="a.d0.s0.t0" lemma="bank" pos="NOUN">banks</instance>
<instance id="a.d0.s0.t1" lemma="lend" pos="VERB">lend</instance>
<instance id="a.d0.s0.t2" lemma="money" pos="NOUN">money</instance>
</sentence></text><text id="b.d0"><sentence><wf lemma="the" pos="DET">the</wf>
<instance id="b.d0.s0.t0" lemma="bank" pos="NOUN">river_bank</instance>
<instance id="b.d0.s0.t1" lemma="zzz" pos="NOUN">zzz</instance>
</sentence></text></corpus>"""
SHORE, LENDER, LEND = "bank%1:17:00::", "bank%1:14:00::", "lend%2:40:00::"
GOLD = f"a.d0.s0.t0 {LENDER}\na.d0.s0.t1 {LEND}\nb.d0.s0.t0 {SHORE}\nb.d0.s0.t1 zzz%1:03:00::\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data.xml").write_text(XML)
    (tmp_path / "gold").write_text(GOLD)
    return tmp_path


@pytest.fixture
def small(folder):
    return read_data_set(folder / "data.xml", folder / "gold")


@pytest.fixture
def command(run, folder, mini_store):
    def command(*args, store=mini_store, **how):
        return run("evaluate", "data.xml", "--gold", "gold", *args, store=store, cwd=folder, **how)

    return command


def test_only_the_keys_instances_count_and_senses_share_the_credit(small):
    answers = {
        "a.d0.s0.t0": Answer((LENDER, SHORE), tied=True),
        "a.d0.s0.t1": Answer((LEND.upper(),)),
        "a.d0.s0.t2": Answer(("money%1:21:00::",)),
        "b.d0.s0.t0": Answer((LENDER,)),
    }
    result = score(small, answers)
    assert result.total == (4, 3, 1.5, 1)
    assert (result.total.precision, result.total.recall, result.f1) == pytest.approx((50, 37.5, 300 / 7))
    assert {name: part.f1 for name, part in result.by("set").items()} == {"a": 75, "b": 0}
    assert {name: part.total.instances for name, part in result.by("pos").items()} == {"n": 3, "v": 1}


def test_answer_files_in_each_layout(tmp_path):
    lines = [
        "\ufeff# a run",
        "i1 x y",
        "d1 d1.i2 x !! lemma",
        "i3\tx 0.1\ty 0.45\tz 0.45",
        "i4",
        "",
        "!! end",
    ]
    (tmp_path / "key").write_text("\r\n".join(lines))
    assert read_answers(tmp_path / "key") == {
        "i1": Answer(("x", "y")),
        "d1.i2": Answer(("x",)),
        "i3": Answer(("y",), tied=True),
    }


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ("i x\ni y", "line 2: i is listed twice"),
        (XML, "not a line of a key"),
        ("", "no instance"),
        ("i x", "lacks 1"),
    ],
    ids=["twice", "xml", "empty", "other data"],
)
def test_a_wrong_gold_key_is_refused(folder, gold, message):
    (folder / "gold").write_text(gold)
    with pytest.raises(InputError, match=message):
        score(read_data_set(folder / "data.xml", folder / "gold"), {})


def test_from_raw_text_any_overlapping_span_may_be_right(small, mini_store):
    result = evaluate(wsd.load(mini_store, "first-sense"), small, raw=True)
    assert result.credit.tolist() == [0, 1, 1, 0]  # "river bank" is two spans, of which the second is right
    assert result.answered.tolist() == [True, True, True, False]


def result_of(credit, lemmas=None):
    instances = [
        Instance(str(i), "", "d", str(lemma), "n") for i, lemma in enumerate(lemmas or range(len(credit)))
    ]
    return Result(instances, np.ones(len(credit), bool), np.array(credit, float), np.zeros(len(credit), bool))


def test_the_interval_is_the_binomial_one_and_repeats_of_a_word_do_not_narrow_it():
    credit = [1] * 600 + [0] * 400
    expected = stats.binomtest(600, 1000).proportion_ci()
    assert interval(result_of(credit)) == pytest.approx((100 * expected.low, 100 * expected.high), abs=0.2)
    assert interval(result_of(credit * 5, [*range(1000)] * 5)) == pytest.approx(interval(result_of(credit)))


def test_the_p_value_is_the_exact_one():
    one, other = [1] * 30 + [0] * 18 + [1] * 50, [0] * 30 + [1] * 18 + [1] * 50
    assert p_value(result_of(one), result_of(other)) == pytest.approx(
        stats.binomtest(30, 48).pvalue, abs=0.01
    )
    assert p_value(result_of(one), result_of(one)) == 1
    lemmas, gains = [0, 0, 0, 1, 1, 2, 3], [3, 2, 1, -1]
    exact = np.mean([abs(np.dot(signs, gains)) >= 5 for signs in product([-1, 1], repeat=4)])
    found = p_value(result_of([1] * 6 + [0], lemmas), result_of([0] * 6 + [1], lemmas))
    assert found == pytest.approx(exact, abs=0.02)


def test_methods_and_files_side_by_side(command, folder):
    (folder / "theirs").write_text(GOLD)
    arguments = "-m", "first-sense", "--answers", "theirs", "--by", "document"
    report = json.loads(command(*arguments, "--json").stdout)
    ours, theirs = report["systems"]
    assert (ours["name"], ours["recall"], ours["f1"], theirs["f1"]) == ("first-sense", 50, 57.1429, 100)
    assert ours["by_document"]["b.d0"]["precision"] == 100
    assert report["comparisons"][0]["difference"] == 42.8571
    done = command(*arguments)
    assert "first-sense 66.7 50.0 57.1" in " ".join(done.stdout.split()) and report["lexicon"] in done.stdout
    assert "no gold sense of 1 of the 4" in done.stderr


def test_clusters_make_scoring_coarse_and_answer_files_need_no_store(command, folder):
    (folder / "theirs").write_text(f"a.d0.s0.t0 {SHORE}\n")
    (folder / "clusters").write_text(f"{LEND}\n{SHORE.upper()} {LENDER}\n")
    for options, precision in ((), 0), (("--clusters", "clusters"), 100):
        report = json.loads(command("--answers", "theirs", "--json", *options, store=folder / "none").stdout)
        assert report["systems"][0]["precision"] == precision
    assert not (folder / "none").exists()


@pytest.mark.parametrize(
    "line", [f"b.d0.s0.t0 {SHORE}", f"b b.d0.s0.t0 {SHORE}", f"b.d0.s0.t0 wn:{IDS['shore'][:8]}n"]
)
def test_keys_go_out_as_the_gold_key_writes_them(command, folder, line):
    (folder / "gold").write_text(f"{line}\n")
    report = json.loads(command("-m", "first-sense", "--keys", "out", "--json").stdout)
    assert report["systems"][0]["f1"] == 100
    assert (folder / "out/first-sense.key").read_text() == f"{line}\n"


def test_mistakes_get_one_line(command, folder):
    (folder / "other").write_text("d9.t9 x\n")
    (folder / "first-sense.key").write_text(GOLD)
    for arguments, message in [
        (["-m", "first-sense", "--damping", "0.5"], "does not use the option damping"),
        (["--answers", "gold", "--raw"], "--raw applies to methods"),
        (["--answers", "other"], "has ids such as d9.t9"),
        (
            ["-m", "first-sense", "--answers", "first-sense.key", "--keys", "."],
            "both an input and the output",
        ),
    ]:
        (line,) = command(*arguments, ok=False).stderr.splitlines()
        assert message in line
    (folder / "gold").write_text("a.d0.s0.t0 bn:00008364n\n")
    assert "the gold key's own lexicon" in command(ok=False).stderr
    (folder / "gold").write_text(f"b.d0.s0.t1 {SHORE}\n")
    assert "of the data's language" in command(ok=False).stderr


def test_published_scores_are_reproduced(data):
    unified = read_data_set(data / "unified/ALL", data / "unified/ALL/ALL.gold.key.txt")
    files = "ALL.first-sense.key", "ALL.ukb.ranked.txt"
    first, ukb = (score(unified, read_answers(data / "system-outputs" / name)) for name in files)
    assert (round(first.f1, 1), round(ukb.f1, 1)) == (65.2, 67.3)
    assert [round(part.f1, 1) for part in first.by("set").values()] == [66.8, 66.2, 55.2, 63.0, 67.8]
    task = data / "semeval2007-coarse"
    coarse = read_data_set(task / "eng-coarse-all-words.xml", task / "dataset21.test.key")
    baseline = score(coarse, read_answers(task / "fs_baseline.key"))
    assert (baseline.total.instances, round(baseline.f1, 1)) == (2269, 78.9)


def test_first_sense_scores_as_published(data, full_store):
    unified = read_data_set(data / "unified/ALL", data / "unified/ALL/ALL.gold.key.txt")
    assert round(evaluate(wsd.load(full_store, "first-sense"), unified).f1, 1) == 65.2


def test_semcors_keys_are_wordnets(nltk_data, full_store):
    semcor = read_data_set(sorted(nltk_data.glob("corpora/semcor/*/tagfiles/br-a1[1-6].xml")))
    lexicon = wsd.open_store(full_store).lexicon
    assert len(semcor.documents) == 6 and len(semcor.instances) > 4000
    assert [key for keys in semcor.gold.values() for key in keys if lexicon.find(key)[1] < 0] == []


def test_the_recipes_of_the_docs(data, nltk_data, full_store, tmp_path):
    for path in data / "unified/semeval2007", data / "semeval2007-coarse", nltk_data / "corpora/semcor":
        (tmp_path / path.name).symlink_to(path)
    shown = follow("evaluation.md", tmp_path, full_store)
    page = (DOCS / "evaluation.md").read_text()
    assert re.search(r"```text\n(.*?)```", page, re.S)[1] in shown
    assert len((tmp_path / "keys/pooled.key").read_text().splitlines()) == 455
    assert "455 instances in 3 documents, from raw text" in shown and "br-a01" in shown
