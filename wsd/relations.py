"""The names of link types, and of their groups."""

GLOSS = "GLOSS"  # from a synset to the sense of a word in its definition
SYNTAGNET = "SYNTAGNET"

INVERSES = {
    "HYPONYM": "HYPERNYM",
    "INSTANCE_HYPONYM": "INSTANCE_HYPERNYM",
    "MEMBER_HOLONYM": "MEMBER_MERONYM",
    "SUBSTANCE_HOLONYM": "SUBSTANCE_MERONYM",
    "PART_HOLONYM": "PART_MERONYM",
    "IN_TOPIC_DOMAIN": "TOPIC_DOMAIN",
    "IN_REGION_DOMAIN": "REGION_DOMAIN",
    "IN_USAGE_DOMAIN": "USAGE_DOMAIN",
}
"""A lexicon keeps a link of a type on the left turned round, as the type on the right."""

BACKWARDS = {kept: turned for turned, kept in INVERSES.items()} | {
    GLOSS: "IN_GLOSS_OF",
    "ENTAILS": "ENTAILED_BY",
    "CAUSES": "CAUSED_BY",
    "PERTAINYM": "PERTAINYM_OF",
    "PARTICIPLE": "PARTICIPLE_OF",
}
"""What a link is called when it is read from its tail."""

HYPERNYMY = frozenset({"HYPERNYM", "INSTANCE_HYPERNYM"})
NOT_POINTERS = frozenset({GLOSS, SYNTAGNET})
