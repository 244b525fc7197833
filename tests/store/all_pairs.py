"""Whether two names look alike, by the standard library and with no index."""

import difflib
import re
from functools import cache
from itertools import groupby

from scopa_logs.support.text import unaccented


@cache
def _parts(name):
    words = re.findall(r"\w+", unaccented(name))
    return words, "".join(words), re.findall(r"\d+", "".join(words))


def look_alike(one, other):
    (words, letters, numbers), (other_words, other_letters, other_numbers) = map(
        _parts, (one, other)
    )
    if numbers != other_numbers:
        return False
    if letters == other_letters or sorted(words) == sorted(other_words):
        return True
    short, long = (
        (other_words, words) if len(letters) > len(other_letters) else (words, other_words)
    )
    dotted = "." in (other if short is other_words else one)
    cut = [start for start, word in zip(short, long, strict=False) if start != word]
    is_abbreviated = all(map(str.startswith, long, short)) and all(
        dotted or len(start) < 3 for start in cut
    )
    if len(long) > 1 and is_abbreviated:
        return bool(set(short) & set(long))
    matcher = difflib.SequenceMatcher(None, letters, other_letters)
    if matcher.quick_ratio() < 0.82 or matcher.ratio() < 0.82:
        return False
    if len(words) != len(other_words):
        return _is_slip(letters, other_letters)
    return all(map(_is_slip, words, other_words))


def _is_slip(word, other):
    if _sounds(word) == _sounds(other):
        return True
    if re.sub("[aeiou]$", "?", word) == re.sub("[aeiou]$", "?", other):
        return False
    swapped = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)}
    if other in swapped:
        return True
    if max(len(word), len(other)) < 6:
        return False
    if len(word) == len(other):
        return sum(map(str.__ne__, word, other)) == 1
    shorter, longer = sorted((word, other), key=len)
    return any(longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer)))


def _sounds(word):
    return [letter for letter, _ in groupby(word.replace("h", ""))]
