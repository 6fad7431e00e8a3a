"""Tokens and sentences of a text in plain spelling."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate, compress, count, pairwise

from wsd.text.english import ABBREVIATIONS, DETERMINERS, SUBJECTS

LONGEST_SENTENCE = 1000  # tokens

# Every repeat is bounded or possessive, or ends the token, so that matching takes linear time.
_TOKEN = re.compile(
    rf"""(
      [A-Za-z]++(?![\w.'@&:/\\+-]) | ,                                 # most tokens
    | (?:[a-zA-Z]{{2,12}}://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)\]']  # URL
    | \w[\w.+-]{{0,63}}+@\w[\w-]*+(?:\.[\w-]++)*+                      # e-mail address
    | \w[\w-]{{0,63}}+(?:\.[\w-]{{1,63}}+){{0,3}}?                     # host or file name
      \.(?:com|org|net|edu|gov|io|uk|de|html?|pdf|txt|csv|json|xml|docx?|py|js|exe|jpg|png|zip)\b
      (?:/[^\s<>"]*[\w/])?
    | (?<![\w/])(?:~?/|[A-Z]:\\)[\w.-]{{1,63}}+(?:[/\\][\w.-]*\w)++    # path
    | (?:<|&lt;)/?[A-Za-z][\w.]{{0,15}}+(?:\ [\w-]{{1,20}}=[^<>]{{1,500}}+)?/?(?:>|&gt;)  # ticker or markup
    | \((?:NYSE|NASDAQ|Nasdaq|AMEX|LSE|TSX):\s*+[A-Z.]{{1,8}}\)
    | &\#?\w{{2,8}}; | (?<!\w)[@$\#][A-Za-z]\w*+                       # entity, handle, cashtag, hashtag
    | (?:[A-Za-z]\.){{2,8}}+(?!\w\w) | [A-Z](?:\.[A-Z]){{1,7}}\b | [B-HJ-Z]\.(?!\w)       # U.S., an initial
    | (?:(?i:{"|".join(sorted(ABBREVIATIONS))})|Rev|Rep|Gen|No(?=\.\s*+\d))\.
    | [A-Z]{{1,3}}&[A-Z]{{1,3}}\b | [A-Za-z]\+\+
    | \d++(?:[.,:/]\d++)++[^\W_]*+
    | (?i:[a-z]{{1,6}}(?=n't\b) | n't\b | '(?:s|m|d|re|ve|ll)\b(?!') | can(?=not\b))
    | [^\W_]++(?:(?:-(?:\r?\n[\ \t]*+)?|_|'(?!(?i:s|m|d|re|ve|ll)\b))[^\W_]++)*+
    | \.{{2,}}+ | -{{2,}}+ | [?!]++ | `` | '' | \S
    )""",
    re.VERBOSE,
)
_PART = re.compile(r"[^\s-]+|-")
_LINE_BREAK = re.compile(r"(?:\r\n?|[\n\f])\s*+")
_BULLET = re.compile(r"[*•·#]{1,6}[ \t]|- [A-Z]")
_STOPS = (".", "?", "!", "…", "。")
_OPENERS = DETERMINERS | SUBJECTS | {"but", "there", "however", "in", "if", "when", "then", "what"}


def split_tokens(text: str, is_word: Callable[[str], bool]) -> tuple[list[str], list[int], list[int]]:
    """Return the tokens, their starts and their ends. A hyphenated one stays whole if it `is_word`."""
    pieces = _TOKEN.split(text)
    offsets = list(accumulate(map(len, pieces)))
    words, starts, ends = pieces[1::2], offsets[:-1:2], offsets[1::2]
    if "-" not in text:
        return words, starts, ends
    spans: list[tuple[str, int, int]] = []
    for span in zip(words, starts, ends, strict=True):
        word, start, end = span
        if "-" not in word or not word[0].isalnum() or "." in word or "/" in word or "@" in word:
            spans.append(span)
        elif is_word(word := "".join(word.split())):
            spans.append((word, start, end))
        else:
            spans += [(part[0], *part.span()) for part in _PART.finditer(text, start, end)]
    return [span[0] for span in spans], [span[1] for span in spans], [span[2] for span in spans]


def split_sentences(text: str, words: list[str], starts: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the first token of each sentence, and the one after its last."""
    cuts = {0, len(words), *_punctuation_cuts(words, starts)}
    if "\n" in text or "\r" in text or "\f" in text:
        cuts.update(_layout_cuts(text, words, starts))
    for first, stop in pairwise(sorted(cuts)):
        for at in range(first, stop, LONGEST_SENTENCE):
            yield at, min(at + LONGEST_SENTENCE, stop)


def _punctuation_cuts(words: list[str], starts: list[int]) -> Iterator[int]:
    for at in compress(count(), [word[-1] in _STOPS for word in words[:-1]]):
        after = at + 1
        while after < len(words) and (
            words[after] in ("''", ")", "]")
            or (words[after] in "\"'" and starts[after] == starts[after - 1] + len(words[after - 1]))
        ):
            after += 1
        if after == len(words) or words[after][0] in ",;.?!":
            continue
        word, following = words[at], words[after]
        if word[0].isalnum():  # an abbreviation
            if following.istitle() and following.lower() in _OPENERS:
                yield after
        elif word == "." or not following[0].islower() or (after == at + 1 and word[0] in "?!"):
            yield after


def _layout_cuts(text: str, words: list[str], starts: list[int]) -> Iterator[int]:
    """A line break is a space, except at a blank line, a bullet, an indented line or a headline's end."""
    breaks = [(gap.end(), gap[0].replace("\r\n", "\n")) for gap in _LINE_BREAK.finditer(text.rstrip())]
    margin = min((len(gap.lstrip("\r\n")) for _, gap in breaks), default=0)
    for offset, gap in breaks:
        at = bisect_left(starts, offset)
        if at == len(words) or starts[at] != offset:
            continue
        indent = gap[1:]
        blank = gap[0] == "\f" or indent.strip(" \t")
        indented = len(indent) >= margin + 4 and words[at][0].isupper()
        if blank or indented or _BULLET.match(text, offset) or _ends_headline(words, at):
            yield at


def _ends_headline(words: list[str], at: int) -> bool:
    line = [word for word in words[max(at - 6, 0) : at] if word[0].isalpha()]
    return len(line) >= 3 and "".join(line).replace("'s", "").isupper() and not _shouts(words[at : at + 3])


def _shouts(words: list[str]) -> bool:
    return not any(word[0].isalpha() and not word.isupper() for word in words)
