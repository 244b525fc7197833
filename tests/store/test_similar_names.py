"""The look-alike check, against a comparison of all pairs."""

from itertools import combinations, product

import pytest

from benchmarks.names import club
from scopa_logs.store.similar_names import similar_pairs
from tests.store.all_pairs import look_alike


def test_it_finds_what_a_comparison_of_all_pairs_finds():
    names = club(400)
    due = {pair for pair in combinations(names, 2) if look_alike(*pair)}
    assert len(due) > 30
    assert due <= set(similar_pairs(names, set(names)))


@pytest.mark.parametrize(
    "other",
    [
        "Anna R.",
        "A. Rossi",
        "Anna",
        "Rossi Anna",
        "AnnaRossi",
        "Ànna Rosi",
        "Hanna Rossi",
        "Anna R B",
    ],
)
def test_a_look_alike_is_found_among_a_thousand_of_the_same_first_name(other):
    crowd = [f"Anna {''.join(letters)}" for letters in product("bcdfgjklmp", repeat=3)]
    names = sorted([*crowd, "Anna Rossi", other])
    for new in ("Anna Rossi", other):
        assert tuple(sorted(["Anna Rossi", other])) in set(similar_pairs(names, {new}))


def test_numbers_initials_alone_and_old_pairs_are_left_out():
    names = ["?", "A. R.", "Anna Rossi", "Bruno Neri", "Bruno Nerri", "bot-1", "bot-2", "!"]
    assert not list(similar_pairs(names, set(names) - {"Bruno Neri", "Bruno Nerri"}))
