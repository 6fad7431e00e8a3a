"""A miniature wordnet, written for these tests, and its database files."""

from wsd.loader.wordnet import LEXNAMES, PARTS

# handle, type, lexicographer file, lemmas with counts, gloss, pointers (symbol, handle[, word numbers])
SYNSETS = [
    ("entity", "n", "noun.Tops", "entity:1", "a thing that exists", []),
    ("firm", "n", "noun.group", "institution:3 firm:2", "an organised body of people", [("@", "entity")]),
    ("land", "n", "noun.object", "land:5 ground:2", "the solid part of the world", [("@", "entity")]),
    ("shore", "n", "noun.object", "bank:6 riverside:0", 'the land beside a river; "they sat on the bank"',
     [("@", "land")]),
    ("lender", "n", "noun.group", "bank:4 savings_bank:0",
     'an institution that keeps money and makes a loan; "the bank lent us money"', [("@", "firm")]),
    ("water", "n", "noun.substance", "water:9", "the liquid in a river", [("@", "entity")]),
    ("river", "n", "noun.object", "river:7", "water that flows across the land",
     [("@", "entity"), ("%p", "shore"), ("%s", "water")]),
    ("money", "n", "noun.possession", "money:8", "what people pay with", [("@", "entity")]),
    ("loan", "n", "noun.possession", "loan:3", "money that an institution will lend",
     [("@", "money"), ("+", "lend", "0101")]),
    ("animal", "n", "noun.animal", "animal:4", "a living thing that moves", [("@", "entity")]),
    ("fish", "n", "noun.animal", "fish:5", "an animal that will swim in water", [("@", "animal")]),
    ("goose", "n", "noun.animal", "goose:1", "an animal with feathers", [("@", "animal")]),
    ("music", "n", "noun.communication", "music:5", "the art of sound", [("@", "entity")]),
    ("voice", "n", "noun.communication", "bass:2", "the low part in music", [("@", "music")]),
    ("perch", "n", "noun.animal", "bass:1", "a fish of the river", [("@", "fish")]),
    ("island", "n", "noun.Tops", "nothingness:0", "sheer absence", []),
    ("give", "v", "verb.possession", "give:9", "hand over", []),
    ("lend", "v", "verb.possession", "lend:3 loan:1", 'give money for a time; "lend me a pound"',
     [("@", "give"), ("+", "loan", "0101")]),
    ("deposit", "v", "verb.possession", "bank:1 deposit:2", "put money in a bank", [("@", "give")]),
    ("move", "v", "verb.motion", "move:9", "change place", []),
    ("swim", "v", "verb.motion", "swim:3", 'move through water; "fish swim"', [("@", "move")]),
    ("flow", "v", "verb.motion", "flow:3", "move as a river does", [("@", "move")]),
    ("refuse", "v", "verb.communication", "refuse:4 turn_down:2", "say no to", []),
    ("wet", "a", "adj.all", "wet:3", "covered with water", [("!", "dry", "0101"), ("&", "muddy")]),
    ("dry", "a", "adj.all", "dry:3", "free of water", [("!", "wet", "0101")]),
    ("muddy", "s", "adj.all", "muddy:1", "soft with wet ground", [("&", "wet")]),
    ("slowly", "r", "adv.all", "slowly:2", "without speed", []),
]  # fmt: skip

IDS = {row[0]: f"{100 * (i + 1):08}-{row[1].replace('s', 'a')}" for i, row in enumerate(SYNSETS)}
"""The synset id of each handle."""


def database_files():
    """Return the names and texts of the wordnet's files. Senses are numbered in the order of SYNSETS."""
    files = {"noun.exc": "geese goose\n", "verb.exc": "lent lend\nswam swim\ngave give\n", "cntlist.rev": ""}
    for part, pos in PARTS.items():
        data, index = ["  1 Miniature WordNet 0.1"], {}
        for handle, kind, lexname, lemmas, gloss, pointers in SYNSETS:
            if IDS[handle][-1] != pos:
                continue
            counts = dict(lemma.split(":") for lemma in lemmas.split())
            lexfile = f"{LEXNAMES.index(lexname):02}"
            links = [f"{s} {IDS[to].replace('-', ' ')} {w[0] if w else '0000'}" for s, to, *w in pointers]
            fields = [IDS[handle][:8], lexfile, kind, f"{len(counts):02x}", *(f"{w} 0" for w in counts)]
            fields += [f"{len(links):03}", *links, *(["01 + 08 00"] if pos == "v" else [])]
            data.append(f"{' '.join(fields)} | {gloss}  ")
            for lemma, count in counts.items():
                index.setdefault(lemma, []).append(IDS[handle][:8])
                key = f"{lemma}%{'nvars'.index(kind) + 1}:{lexfile}:00:{'wet:00' if kind == 's' else ':'}"
                files["cntlist.rev"] += f"{key} {len(index[lemma])} {count}\n"
        files[f"data.{part}"] = "\n".join(data) + "\n"
        files[f"index.{part}"] = "".join(
            f"{lemma} {pos} {len(ids)} 0 {len(ids)} 0 {' '.join(ids)}\n"
            for lemma, ids in sorted(index.items())
        )
    return files
