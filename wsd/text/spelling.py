"""One plain spelling for the many ways of typing a text, and the way back to its offsets."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

_SAME = dict.fromkeys("‘’‚‛ʼ´′", "'") | dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‐‑−", "-")
_SAME |= dict.fromkeys("\u2028\x85", "\n") | {"\u2029": "\f", "æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe"}
_SOFT_BREAK = re.compile("\xad\r?\n[ \t]*")


@lru_cache(4096)
def _plain(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    category = unicodedata.category(character)
    if category == "Cf" or category[0] == "M":
        return ""
    letters = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
    return letters if letters.isascii() and (len(letters) == 1 or category[0] == "L") else character


def _table(text: str) -> dict[int, str]:
    return {ord(character): _plain(character) for character in set(text)}


def plain(text: str) -> str:
    """Return the text without accents, ligatures and invisible characters, with ASCII quotes and spaces."""
    return text if text.isascii() else text.translate(_table(text))


class PlainText:
    """A text in `plain` spelling that remembers where each character came from."""

    def __init__(self, original: str) -> None:
        self._original = original
        if "\xad" in original:
            self._original = _SOFT_BREAK.sub(lambda match: "\xad" * len(match[0]), original)
        self._table = {} if original.isascii() else _table(self._original)
        self.text = self._original.translate(self._table) if self._table else original

    def locate(self, starts: list[int], ends: list[int]) -> tuple[list[int], list[int]]:
        """Return where spans of `text` lie in the original. A span takes its last letter's accents along."""
        resized = {code: len(letters) for code, letters in self._table.items() if len(letters) != 1}
        if not resized:
            return starts, ends
        codes = np.frombuffer(self._original.encode("utf-32-le", "surrogatepass"), np.uint32)
        sizes = np.ones(len(codes), np.uint8)
        changed = np.flatnonzero(np.isin(codes, list(resized)))
        sizes[changed] = [resized[code] for code in codes[changed].tolist()]
        origin = np.repeat(np.arange(len(codes), dtype=np.int32), sizes)
        marks = [code for code in resized if unicodedata.category(chr(code))[0] == "M"]
        stops = np.flatnonzero(np.append(~np.isin(codes, marks), True))
        lasts = origin[np.array(ends, np.int64) - 1]
        return origin[starts].tolist(), stops[np.searchsorted(stops, lasts, "right")].tolist()
