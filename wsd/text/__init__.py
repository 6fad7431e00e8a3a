"""English text analysis: sentences, tokens, parts of speech, lemmas, collocations and names."""

from wsd.text.analyser import Analyser

__all__ = ["Analyser"]
