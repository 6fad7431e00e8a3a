"""Coarse classes of tokens, shared by `wsd.grammar` and its kernel. A store's cue tables follow this order."""

PREPOSITIONS = "to of in on at for with from by into about as over through against out up down off upon between under after than like".split()  # noqa: E501, SIM905
NOMINAL = ["a", "the", "my", "this", "noun", "name", "number", "him", "it", "himself", "adjective"]
"""What a noun phrase is made of."""
_BREAKS = ["end", ",", "and", "which", "that", "be", "will"]
_OTHERS = ["have", "verb", "ing", "adverb", "not", "he", "very", "quote", "other"]
CLASSES = [*NOMINAL, *_BREAKS, *_OTHERS, *PREPOSITIONS]
"""A closed class is named after one of its members."""

CLASS = {name: code for code, name in enumerate(CLASSES)}
BASE, S_FORM, ING_FORM, ED_FORM, PASSIVE = FORMS = range(5)

CUES = ("next", "previous", "after", "form")
"""The class after a word, the class before it, the class after the noun phrase after it, and its inflection."""
