"""What the text analyser needs to know of a lexicon, compiled when a store is built."""

import numpy as np

from wsd.columns import Array
from wsd.lexicon import Lexicon


def text_arrays(lexicon: Lexicon) -> dict[str, Array]:
    """Return the arrays that `wsd.text.Analyser` takes."""
    return {"text.format": np.array([1], np.int32)}
