"""Which names may be two spellings of one.

>>> list(similar_pairs(["Anna R.", "Anna Rossi", "Bruno"], new_names={"Anna R.", "Bruno"}))
[('Anna R.', 'Anna Rossi')]
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, LCSseq

from scopa_logs.store.connection import Database
from scopa_logs.store.names import all_players
from scopa_logs.support.parallel import batched
from scopa_logs.support.text import unaccented

# For a slip, in percent: the share of both names' letters that they have in common.
_LEAST_SIMILARITY = 82
# In a shorter word, one other letter makes another name.
_LONG_WORD = 6
# Each new name is compared with every name, so a load checks no more than so many.
_MOST_NEW_NAMES = 5000
_NAMES_AT_ONCE = 64
_PAIRS_THAT_MET = """
    SELECT DISTINCT one.player, other.player
    FROM _seats AS one JOIN _seats AS other USING (game_key)
"""


class LookAlikes(NamedTuple):
    new: str
    other: str


class _Name(NamedTuple):
    written: str
    words: tuple[str, ...]
    letters: str


def look_alikes(database: Database, added: Iterable[str]) -> Iterator[LookAlikes]:
    """Pairs of a new name and a similar one that may be the same person, since they never met."""
    new_players = set(added)
    if not new_players:
        return
    met: set[tuple[str, str]] | None = None
    for first, second in similar_pairs(all_players(database), new_players):
        if met is None:
            met = set(database.rows(_PAIRS_THAT_MET))
        if (first, second) in met:
            continue
        if first in new_players:
            yield LookAlikes(new=first, other=second)
        else:
            yield LookAlikes(new=second, other=first)


def similar_pairs(names: Sequence[str], new_names: Set[str]) -> Iterator[tuple[str, str]]:
    """The pairs of `names` that look alike, and of which one at least is new. Each is in order."""
    # `bot-1` and `bot-2` are told apart on purpose.
    by_numbers: dict[tuple[str, ...], list[_Name]] = defaultdict(list)
    for name in map(_parsed, names):
        if name.words:
            by_numbers[tuple(re.findall(r"\d+", name.letters))].append(name)
    for group in by_numbers.values():
        if len(group) > 1:
            yield from _similar_among(group, new_names)


def _similar_among(names: Sequence[_Name], new_names: Set[str]) -> Iterator[tuple[str, str]]:
    new = [name for name in names if name.written in new_names][:_MOST_NEW_NAMES]
    if not new:
        return
    found = set()
    for name, other in _candidates(new, names):
        first, second = sorted((name, other))
        pair = (first.written, second.written)
        if first is not second and pair not in found and _look_alike(first, second):
            found.add(pair)
            yield pair


def _parsed(written: str) -> _Name:
    words = tuple(re.findall(r"\w+", unaccented(written)))
    return _Name(written, words, letters="".join(words))


def _candidates(new: Sequence[_Name], everyone: Sequence[_Name]) -> Iterator[tuple[_Name, _Name]]:
    """The pairs in which nearly all letters of the shorter name stand in the longer, in order.

    That holds of a slip and of an abbreviation. A name that is turned round is an anagram.
    """
    letters = [name.letters for name in everyone]
    lengths = np.array([len(one) for one in letters])
    anagrams = np.array([_anagram(name) for name in everyone])
    for batch in batched(new, _NAMES_AT_ONCE):
        in_common = process.cdist([one.letters for one in batch], letters, scorer=LCSseq.similarity)
        for name, shared in zip(batch, in_common, strict=True):
            shorter = np.minimum(lengths, len(name.letters))
            is_close = 100 * shared >= _LEAST_SIMILARITY * shorter
            for index in np.flatnonzero(is_close | (anagrams == _anagram(name))):
                yield name, everyone[int(index)]


def _anagram(name: _Name) -> int:
    """Equal for names with the same letters."""
    return hash("".join(sorted(name.letters)))


def _look_alike(first: _Name, second: _Name) -> bool:
    if first.letters == second.letters or sorted(first.words) == sorted(second.words):
        return True
    shorter, longer = sorted((first, second), key=lambda name: len(name.letters))
    if _abbreviates(shorter, longer):
        # Initials alone prove nothing: one word must be there in full.
        return not set(shorter.words).isdisjoint(longer.words)
    if fuzz.ratio(first.letters, second.letters) < _LEAST_SIMILARITY:
        return False
    if len(first.words) != len(second.words):
        return _is_slip(first.letters, second.letters)
    # Word by word, since a long surname makes any two relatives alike.
    return all(map(_is_slip, first.words, second.words))


def _abbreviates(shorter: _Name, longer: _Name) -> bool:
    """As `Anna R.` and `Anna` do `Anna Rossi`. `Rosa` is a name of its own, and not `Rosanna`."""
    if len(longer.words) < 2:
        return False
    return all(
        word == start or (word.startswith(start) and (len(start) < 3 or "." in shorter.written))
        for start, word in zip(shorter.words, longer.words, strict=False)
    )


def _is_slip(word: str, other: str) -> bool:
    """Whether one may be the other mistyped. Gino and Lino, or Daniele and Daniela, are two people.

    >>> _is_slip("rosi", "rossi"), _is_slip("castelnuvo", "castelnuovo"), _is_slip("luca", "lucia")
    (True, True, False)
    """
    if _as_it_sounds(word) == _as_it_sounds(other):
        return True
    if word[:-1] == other[:-1] and {word[-1], other[-1]} <= set("aeiou"):
        return False
    is_long = max(len(word), len(other)) >= _LONG_WORD
    return (is_long or sorted(word) == sorted(other)) and OSA.distance(word, other) == 1


def _as_it_sounds(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word.replace("h", ""))
