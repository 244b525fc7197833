"""Which names may be two spellings of one.

Three indexes propose the pairs to compare, so the time grows with the names and the pairs found.

>>> list(similar_pairs(["Anna R.", "Anna Rossi", "Bruno"], new_names={"Anna R.", "Bruno"}))
[('Anna R.', 'Anna Rossi')]
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import combinations
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from scopa_logs.support.text import unaccented

# To be compared at all, in percent: the share of both names' letters that they have in common.
_LEAST_SIMILARITY = 82
# In a shorter word, one other letter makes another name.
_LONG_WORD = 6
# How far a name is compared with those before and after it, in each place where it is sorted.
_NEIGHBOURS = 50


class _Name(NamedTuple):
    # Its index in the given names.
    place: int
    written: str
    words: tuple[str, ...]
    letters: str


def similar_pairs(names: Sequence[str], new_names: Set[str]) -> Iterator[tuple[str, str]]:
    """The pairs of `names` that look alike, and of which one at least is new."""
    # `bot-1` and `bot-2` are told apart on purpose.
    by_numbers: dict[tuple[str, ...], list[_Name]] = defaultdict(list)
    for place, written in enumerate(names):
        if words := tuple(re.findall(r"\w+", unaccented(written))):
            name = _Name(place, written, words, letters="".join(words))
            by_numbers[tuple(re.findall(r"\d+", name.letters))].append(name)

    pairs = set()
    for group in by_numbers.values():
        if len(group) < 2:
            continue
        for pair in {*_reordered(group), *_abbreviated(group), *_misspelt(group, new_names)}:
            first, second = sorted(pair)
            is_new = first.written in new_names or second.written in new_names
            if is_new and first is not second and _look_alike(first, second):
                pairs.add((first.written, second.written))
    yield from sorted(pairs)


def _reordered(names: Sequence[_Name]) -> Iterator[tuple[_Name, _Name]]:
    """The pairs with the same words."""
    by_words = defaultdict(list)
    for name in names:
        by_words[tuple(sorted(name.words))].append(name)
    for same in by_words.values():
        yield from combinations(same, 2)


def _abbreviated(names: Sequence[_Name]) -> Iterator[tuple[_Name, _Name]]:
    """The pairs in which each word of one begins that of the other, as far as both go."""
    by_words, by_first_words = defaultdict(list), defaultdict(list)
    for name in names:
        by_words[name.words].append(name)
        for count in range(1, len(name.words) + 1):
            by_first_words[name.words[:count]].append(name)

    for name in names:
        if len(name.words) < 2:
            continue
        # The ways to cut its words so far, with which some name begins.
        cuts: list[tuple[str, ...]] = [()]
        for word in name.words:
            yield from ((other, name) for cut in cuts for other in by_words.get(cut, ()))
            longer_cuts = [(*cut, word[: end + 1]) for cut in cuts for end in range(len(word))]
            cuts = [cut for cut in longer_cuts if cut in by_first_words]
        yield from ((other, name) for cut in cuts for other in by_first_words[cut])


def _misspelt(names: Sequence[_Name], new_names: Set[str]) -> Iterator[tuple[_Name, _Name]]:
    """Each new name with its similar neighbours, when all are sorted from each of their letters.

    `rossi` is sorted as `ossir`, `ssiro` and so on too. Wherever a slip is, one of these has it
    at the end, and so lies beside the right spelling.
    """
    by_letters = defaultdict(list)
    for name in names:
        by_letters[name.letters].append(name)
    rotations = sorted(
        (letters[start:] + letters[:start], letters)
        for letters in by_letters
        for start in range(len(letters))
    )
    in_order = [letters for _, letters in rotations]
    positions = defaultdict(list)
    for position, letters in enumerate(in_order):
        positions[letters].append(position)

    for name in names:
        if name.written not in new_names:
            continue
        neighbours: set[str] = set()
        for position in positions[name.letters]:
            neighbours.update(in_order[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS + 1])
        similar = process.extract(
            name.letters,
            list(neighbours),
            scorer=fuzz.ratio,
            score_cutoff=_LEAST_SIMILARITY,
            limit=None,
        )
        yield from ((name, other) for letters, _, _ in similar for other in by_letters[letters])


def _look_alike(first: _Name, second: _Name) -> bool:
    if first.letters == second.letters or sorted(first.words) == sorted(second.words):
        return True
    shorter, longer = sorted((first, second), key=lambda name: len(name.letters))
    if _abbreviates(shorter, longer):
        # Initials alone prove nothing: one word must be there in full.
        return not set(shorter.words).isdisjoint(longer.words)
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
