"""Which names may be two spellings of one.

>>> list(similar_pairs(["Anna R.", "Anna Rossi", "Bruno"], new_names={"Anna R.", "Bruno"}))
[('Anna R.', 'Anna Rossi')]
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from scopa_logs.support.text import unaccented

_LEAST_SIMILARITY = 0.82
_MOST_NAMES_COMPARED = 500


def similar_pairs(names: Sequence[str], new_names: Set[str]) -> Iterator[tuple[str, str]]:
    """The pairs of `names` that look alike, and of which one at least is new."""
    words = {name: re.findall(r"\w+", unaccented(name)) for name in names}
    # Only names with an initial in common are compared, which keeps a large club quick.
    by_initial = defaultdict(list)
    for name in names:
        for initial in {word[0] for word in words[name]}:
            by_initial[initial].append(name)
    candidates = set()
    for group in by_initial.values():
        if len(group) > _MOST_NAMES_COMPARED:
            continue
        for first, second in combinations(group, 2):
            if first in new_names or second in new_names:
                candidates.add((first, second))
    for first, second in sorted(candidates):
        if _look_alike(words[first], words[second]):
            yield first, second


def _look_alike(first_words: list[str], second_words: list[str]) -> bool:
    first, second = "".join(first_words), "".join(second_words)
    # `bot-1` and `bot-2` are told apart on purpose.
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    if first == second or sorted(first_words) == sorted(second_words):
        return True
    shorter, longer = first_words, second_words
    if len(first) > len(second):
        shorter, longer = second_words, first_words
    if _abbreviates(shorter, longer):
        # Initials alone prove nothing: one word must be there in full.
        return not set(shorter).isdisjoint(longer)
    matcher = difflib.SequenceMatcher(None, first, second)
    return matcher.quick_ratio() >= _LEAST_SIMILARITY and matcher.ratio() >= _LEAST_SIMILARITY


def _abbreviates(shorter: list[str], longer: list[str]) -> bool:
    """As `Anna R.` and `Anna` do `Anna Rossi`."""
    if len(longer) < 2:
        return False
    return all(word.startswith(start) for start, word in zip(shorter, longer, strict=False))
