"""Small source files of each kind, for the miniature wordnet."""

import io
import tarfile
import zipfile
from collections import defaultdict
from xml.sax.saxutils import escape, quoteattr

from miniature import IDS

# An older version: other offsets, and the two senses of "bank" the other way round.
OLD_INDEX = """\
bank%1:14:00:: 00000011 1 0
bank%1:17:00:: 00000012 2 0
bank%2:40:00:: 00000013 1 0
bygone%2:40:00:: 00000017 1 0
deposit%2:40:00:: 00000013 1 0
ground%1:17:00:: 00000018 1 0
money%1:21:00:: 00000014 1 0
muddy%5:00:00:soiled:00 00000016 1 0
put%2:35:00:: 00000015 1 0
"""

XWN = """\
<?xml version="1.0"?>
<!-- a <licence> -->
<xwn ver="2.0-1" wnver="2.0" xmlns="http://xwn.hlt.utdallas.edu">
<gloss pos="VERB" synsetID="00000013">
  <synonymSet>bank, deposit</synonymSet>
  <text> put money in a bank </text>
  <wsd>
    <wf pos="VB" lemma="put" quality="normal" wnsn="1">put</wf>
    <wf pos="NN" lemma="money">money</wf>
    <wf pos="NN" lemma="Bank" quality="gold" wnsn="2">bank</wf>
  </wsd>
</gloss>
<gloss pos="ADJ" synsetID="00000016">
  <synonymSet>muddy(a)</synonymSet>
  <text> soft with wet ground; "a muddy path" </text>
  <wsd><wf pos="NN" lemma="ground" quality="silver" wnsn="1">ground</wf></wsd>
</gloss>
<gloss pos="VERB" synsetID="00000017">
  <synonymSet>bygone</synonymSet>
  <text> lose money </text>
  <wsd><wf pos="NN" lemma="money" quality="silver" wnsn="1">money</wf></wsd>
</gloss>
</xwn>
"""

GLOSS_CORPUS = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE wordnet SYSTEM "glosstag.dtd">
<wordnet ver="3.0">
 <synset id="v00000999" ofs="00000999" pos="v">
  <keys><sk>bank%2:40:00::</sk><sk>deposit%2:40:00::</sk></keys>
  <gloss desc="wsd">
   <def>
    <wf tag="man"><id lemma="put" sk="purposefully_ignored%0:00:00::"/>put</wf>
    <wf tag="auto"><id lemma="muddy" sk="muddy%3:00:00:wet:00"/>muddy</wf>
    <cf tag="un"><glob tag="man"><id lemma="savings bank" sk="savings_bank%1:14:00::"/></glob>savings</cf>
    <wf tag="man"><id lemma="vault" sk="vault%1:06:00::"/>vault</wf>
   </def>
   <ex><qf><wf tag="auto"><id lemma="fish" sk="fish%1:05:00::"/>fish</wf></qf></ex>
  </gloss>
 </synset>
</wordnet>
"""


def syntagnet(*pairs):
    """Return a SyntagNet file of (synset id, lemma, synset id, lemma) rows."""
    rows = [[a.replace("-", ""), b.replace("-", ""), x, a[-1], y, b[-1]] for a, x, b, y in pairs]
    return "SyntagNet 1.0, CC BY-NC-SA 4.0\n\n" + "".join("\t".join(row) + "\n" for row in rows)


SYNTAGNET = syntagnet(
    (IDS["swim"], "swim", IDS["river"], "river"), (IDS["lend"], "lend", IDS["money"], "money")
)

DOMAIN = """\
name: Aviation
licence: CC0

# A new sense of an old word, and a new word.
[new bank-turn]
words: bank, banked turn
pos: noun
definition: a move that a goose makes in the air
example: "the goose went into a steep bank"
hypernym: entity
related: goose.n.01, wing

[new wing]
words: wing
forms: wingen
pos: n
count: 2
definition: what an animal with feathers moves
part holonym: goose%1:05:00::

[lend.v.01]
words: advance
"""

_RELATIONS = {
    "MEMBER_MERONYM": "mero_member", "MEMBER_HOLONYM": "holo_member", "PART_MERONYM": "mero_part",
    "PART_HOLONYM": "holo_part", "SUBSTANCE_MERONYM": "mero_substance", "SUBSTANCE_HOLONYM": "holo_substance",
    "TOPIC_DOMAIN": "domain_topic", "IN_TOPIC_DOMAIN": "has_domain_topic", "REGION_DOMAIN": "domain_region",
    "IN_REGION_DOMAIN": "has_domain_region", "USAGE_DOMAIN": "exemplifies",
    "IN_USAGE_DOMAIN": "is_exemplified_by", "SIMILAR_TO": "similar", "ALSO_SEE": "also",
    "VERB_GROUP": "similar",
}  # fmt: skip


def lmf(draft, counts=True):
    """Return a wordnet as WN-LMF 1.1, with sense keys escaped into ids as Open English WordNet has them."""

    def sense_id(key):
        lemma, rest = key.split("%")
        return f"x-{lemma}__{rest.replace('_', '-sp-').replace(':', '.')}"

    relations, words = defaultdict(str), defaultdict(list)
    for link in draft.links:
        tag, target = ("Sense", sense_id(link.tail)) if link.lexical else ("Synset", f"x-{link.tail}")
        kind = _RELATIONS.get(link.type, link.type.lower())
        relations[link.head] += f'<{tag}Relation relType="{kind}" target={quoteattr(target)}/>'
    for sense in sorted(draft.senses, key=lambda sense: sense.number):
        words[sense.lemma, sense.pos].append(sense)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">',
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">',
        '<Lexicon id="x" label="Test Wordnet" language="en" email="x@example.org" version="1"',
        ' license="https://creativecommons.org/licenses/by/4.0/">',
    ]
    forms = defaultdict(str)
    for form, pos, lemma in draft.irregulars:
        forms[lemma, pos] += f"<Form writtenForm={quoteattr(form)}/>"
    for number, ((lemma, pos), senses) in enumerate(words.items()):
        written = quoteattr(lemma.replace("_", " "))
        lines.append(f'<LexicalEntry id="x-{number}"><Lemma writtenForm={written} partOfSpeech="{pos}"/>')
        lines[-1] += forms[lemma, pos]
        for sense in senses:
            count = f"<Count>{sense.frequency}</Count>" * counts
            opening = f'<Sense id={quoteattr(sense_id(sense.key))} synset="x-{sense.synset}">'
            lines.append(f"{opening}{relations[sense.key]}{count}</Sense>")
        lines.append("</LexicalEntry>")
    keys = {(sense.lemma, sense.synset): sense.key for sense in draft.senses}
    for s in draft.synsets:
        members = quoteattr(" ".join(sense_id(keys[lemma.lower(), s.id]) for lemma in s.lemmas))
        attributes = f'ili="" partOfSpeech="{s.pos}" lexfile="{s.lexname}" members={members}'
        lines.append(f'<Synset id="x-{s.id}" {attributes}>')
        examples = "".join(f"<Example>{escape(example)}</Example>" for example in s.examples)
        lines.append(f"<Definition>{escape(s.definition)}</Definition>{relations[s.id]}{examples}</Synset>")
    return "\n".join([*lines, "</Lexicon>", "</LexicalResource>", ""])


def write(path, content):
    """Write a text, or a {name: text} mapping as a folder, zip or tar file, and return the path."""
    if isinstance(content, str | bytes):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in content.items():
                archive.writestr(name, text)
    elif ".tar" in path.suffixes:
        with tarfile.open(path, "w" if path.suffix == ".tar" else f"w:{path.suffix[1:]}") as archive:
            for name, text in content.items():
                entry, data = tarfile.TarInfo(name), text.encode() if isinstance(text, str) else text
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    else:
        for name, text in content.items():
            write(path / name, text)
    return path
