"""Tokens and sentences of a text in plain spelling."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, compress, count, pairwise

from wsd.text.english import ABBREVIATIONS, DETERMINERS, SUBJECTS

LONGEST_SENTENCE = 1000  # tokens

# Every repeat is bounded or possessive, or ends the token, so that matching takes linear time.
_TOKEN = re.compile(
    rf"""(?=\S)(
      [A-Za-z]++(?![\w.'@&:/\\+-]) | , | \.(?!\.)                      # most tokens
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
    | (?:\d{{1,3}}+-(?=\d\d?/))?\d++(?:[.,:/]\d++)++[^\W_]*+
    | (?i:[a-z]{{1,6}}(?=n't\b) | n't\b | '(?:s|m|d|re|ve|ll)\b(?!'))
    | [^\W_]++(?:(?:-(?:\r?\n[\ \t]*+)?|_|'(?!(?i:s|m|d|re|ve|ll)\b))[^\W_]++)*+
    | \.{{2,}}+ | -{{2,}}+ | [?!]++ | `` | '' | \S
    )""",
    re.VERBOSE,
)
_COMPOUND = re.compile(r"\w[\w\s'-]*+")
_INNER_SYMBOL = re.compile(r"[#$&*+./:@](?:(?<!\d.)\w|[^\W\d]|(?<=\w[#*+]))")
_MOST_PIECES = 4  # tokens of one word, on each side of a symbol
_LONE_LETTER = re.compile(r"\.(?<=\s[A-Z]\.)")
_PART = re.compile(r"[^\s.-]+|[.-]")
_LINE_BREAK = re.compile(r"(?:\r\n?|[\n\f])\s*+")
_BULLET = re.compile(r"[*•·#]{1,6}[ \t]|- [A-Z]")
_STOPS = (".", "?", "!", "…", "。")
_OPENERS = DETERMINERS | SUBJECTS | {"but", "there", "however", "in", "if", "when", "then", "what"}


def split_tokens(text: str, is_word: Callable[[str], bool]) -> tuple[list[str], list[int], list[int]]:
    """Return the tokens, their starts and their ends. Hyphens and symbols split nothing that `is_word`."""
    words, starts, ends = _split(text, is_word)
    joined: list[tuple[int, int]] = []
    for symbol in _INNER_SYMBOL.finditer(text):
        at, done = bisect_right(starts, symbol.start()) - 1, joined[-1][1] if joined else 0
        if at >= done and (span := _word_around(text, starts, ends, at, done, is_word)):
            joined.append(span)
    if not joined:
        return words, starts, ends
    kept = [True] * len(words)
    for first, stop in joined:
        words[first], ends[first] = text[starts[first] : ends[stop - 1]], ends[stop - 1]
        kept[first + 1 : stop] = [False] * (stop - first - 1)
    return list(compress(words, kept)), list(compress(starts, kept)), list(compress(ends, kept))


def _word_around(
    text: str, starts: list[int], ends: list[int], at: int, done: int, is_word: Callable[[str], bool]
) -> tuple[int, int] | None:
    """Return the longest run of touching tokens, from `done` on, that makes a word with token `at`: "C#"."""
    low = high = at
    while low > max(done, at - _MOST_PIECES) and ends[low - 1] == starts[low]:
        low -= 1
    while high < min(len(ends) - 1, at + _MOST_PIECES) and ends[high] == starts[high + 1]:
        high += 1
    for first in range(low, at + 1):
        for last in range(high, max(at - 1, first), -1):
            start, end = starts[first], ends[last]
            before, word = text[start - 1 : start], text[start:end]
            apart = not (before.isalnum() or before == "." or text[end : end + 1].isalnum())
            if apart and word[0] not in "'-" and word[-1] not in ".'-" and is_word(word):
                return first, last + 1
    return None


def _split(text: str, is_word: Callable[[str], bool]) -> tuple[list[str], list[int], list[int]]:
    pieces = _TOKEN.split(text)
    offsets = list(accumulate(map(len, pieces)))
    words, starts, ends = pieces[1::2], offsets[:-1:2], offsets[1::2]
    if "-" not in text and not _LONE_LETTER.search(text):
        return words, starts, ends
    new_words: list[str] = []
    new_starts: list[int] = []
    new_ends: list[int] = []
    done = 0
    for at in [at for at, word in enumerate(words) if "-" in word or word[1:] == "."]:
        word = words[at]
        if word[0].isupper() and word[1:] == ".":  # an initial, unless it ends "vitamin C."
            if not (at and words[at - 1].islower() and is_word(f"{words[at - 1]}-{word[0]}")):
                continue
        elif not _COMPOUND.fullmatch(word):
            continue
        elif is_word(word := "".join(word.split())):
            words[at] = word
            continue
        parts = list(_PART.finditer(text, starts[at], ends[at]))
        new_words += words[done:at] + [part[0] for part in parts]
        new_starts += starts[done:at] + [part.start() for part in parts]
        new_ends += ends[done:at] + [part.end() for part in parts]
        done = at + 1
    return new_words + words[done:], new_starts + starts[done:], new_ends + ends[done:]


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
        elif (
            not following[0].islower()
            or (word == "." and starts[after] > starts[at] + 1)
            or (word[0] in "?!" and after == at + 1)
        ):
            yield after


def _layout_cuts(text: str, words: list[str], starts: list[int]) -> Iterator[int]:
    """A line break is a space, except at a blank line, a bullet, an indented line or a headline's end."""
    breaks = [gap.span() for gap in _LINE_BREAK.finditer(text.rstrip())]
    gaps = [text[start:end].replace("\r\n", "\n") for start, end in breaks]
    margin = min((len(gap.lstrip("\r\n")) for gap in gaps), default=0)
    lines = _LINE_BREAK.split(text)
    for (_, offset), gap, (line, following) in zip(breaks, gaps, pairwise(lines), strict=False):
        at = bisect_left(starts, offset)
        if at == len(words) or starts[at] != offset:
            continue
        blank = gap[0] == "\f" or gap[1:].strip(" \t")
        indented = len(gap) > margin + 4 and following[0].isupper()
        if (
            blank
            or indented
            or _BULLET.match(following)
            or (_is_headline(line) and not _is_headline(following, 0))
        ):
            yield at


def _is_headline(line: str, words: int = 3) -> bool:
    return line.replace("&lt;", "").replace("'s", "").isupper() and len(line.split()) >= words
