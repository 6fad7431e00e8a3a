"""The spaCy component, on documents with given analyses and, where it is installed, on en_core_web_sm."""

import subprocess
import sys

import pytest

import wsd
from miniature import IDS

spacy = pytest.importorskip("spacy")

LOAN = "The/the/DET savings/saving/NOUN banks/bank/NOUN turned/turn/VERB a/a/DET loan/loan/NOUN down/down/ADP"
PARSE = {"heads": [2, 2, 3, 3, 5, 3, 3], "deps": ["det", "compound", "nsubj", "ROOT", "det", "dobj", "prt"]}


@pytest.fixture(scope="module")
def nlp(mini_store):
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd", config={"store": str(mini_store), "method": "ppr-w2w"})  # found by its entry point
    return nlp


def analysed(nlp, text, **parse):
    words, lemmas, tags = map(list, zip(*(token.split("/") for token in text.split(" ")), strict=True))
    return spacy.tokens.Doc(nlp.vocab, words, lemmas=lemmas, pos=tags, **parse)


def synsets(doc):
    return [token._.wsd and token._.wsd["synset"] for token in doc]


def test_spacys_own_lemmas_and_tags_decide(nlp):
    doc = nlp(
        analysed(nlp, "The/the/DET banks/bank/VERB honkers/goose/NOUN \n/\n/SPACE -/-/NOUN geese/geese/NOUN")
    )
    assert synsets(doc) == [None, IDS["deposit"], IDS["goose"], None, None, IDS["goose"]]
    assert (doc[0]._.wsd_sense, doc[2]._.wsd_sense.definition) == (None, "an animal with feathers")


def test_collocations_and_split_phrasal_verbs_are_joined(nlp):
    doc = nlp(analysed(nlp, LOAN, **PARSE))
    assert synsets(doc) == [
        None,
        IDS["lender"],
        IDS["lender"],
        IDS["refuse"],
        None,
        IDS["loan"],
        IDS["refuse"],
    ]
    spans = [doc.text[token._.wsd["start"] : token._.wsd["end"]] for token in (doc[2], doc[6])]
    assert spans == ["savings banks", "turned"]


def test_a_pin(nlp):
    doc = analysed(nlp, "river/river/NOUN and/and/CCONJ bank/bank/NOUN")
    assert synsets(nlp(doc))[2] == IDS["shore"]
    doc[2]._.wsd_pin = "bank.n.02"
    assert synsets(nlp(doc))[2] == IDS["lender"]


def test_a_tagger_takes_a_doc_or_a_span(nlp, mini_store):
    tagger, doc = wsd.load(mini_store), analysed(nlp, LOAN, **PARSE)
    assert [word.lemma for word in tagger.tag(doc)] == ["savings_bank", "turn_down", "loan"]
    assert [word.lemma for word in tagger.tag(doc[4:6])] == ["loan"]


def test_a_pipeline_without_a_tagger_is_refused(nlp):
    with pytest.raises(wsd.InputError, match="add wsd after a tagger"):
        nlp("The bank lent money.")
    assert len(nlp("")) == 0


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(nlp, processes):
    texts = ["bank/bank/NOUN loan/loan/NOUN", "bank/bank/NOUN river/river/NOUN", "the/the/DET"] * 2
    alone = [[token._.wsd for token in nlp(analysed(nlp, text))] for text in texts]
    docs = list(nlp.pipe([analysed(nlp, text) for text in texts], batch_size=2, n_process=processes))
    assert [[token._.wsd for token in doc] for doc in docs] == alone
    assert [doc[0]._.wsd_sense.synset for doc in docs[:2]] == [IDS["lender"], IDS["shore"]]


def test_docs_and_pipelines_load_in_a_new_process(mini_store, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd", config={"store": str(mini_store), "method": "ppr", "options": {"damping": 0.5}})
    nlp.to_disk(tmp_path / "pipeline")
    doc = nlp(analysed(nlp, LOAN, **PARSE))
    assert synsets(spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())) == synsets(doc)
    spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    code = """import pickle, spacy
nlp = pickle.loads(pickle.dumps(spacy.load("pipeline")))
(doc,) = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(nlp.vocab)
print(doc[5]._.wsd_sense.key, nlp(doc)[1]._.wsd["lemma"])
print(nlp.get_pipe("wsd").tagger.scorer.options.damping)"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.split() == ["loan%1:21:00::", "savings_bank", "0.5"]


@pytest.mark.skipif(not spacy.util.is_package("en_core_web_sm"), reason="en_core_web_sm is not installed")
def test_a_real_pipeline(full_store):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("wsd", config={"store": str(full_store)})
    doc = nlp("Mr. Baker has turned the well-known bank's loan down, as interest\nrates rose in New York.")
    lemmas = {token.text: token._.wsd["lemma"] for token in doc if token._.wsd}
    joined = {"turn_down": "turned down", "well-known": "well - known", "interest_rate": "interest rates"}
    joined |= {"new_york": "New York", "bank": "bank", "loan": "loan", "rise": "rose"}
    assert lemmas == {word: lemma for lemma, words in joined.items() for word in words.split()}
    assert next(token for token in doc if token.text == "bank")._.wsd["sense_key"] == "bank%1:14:00::"
