"""A club's games, and reading the tables of its site."""

import itertools
import random

from tests.games import result_only

NAMES = [f"Socio {letter}. Della Rovere" for letter in "ABCDEFGHILMNOP"]


def evenings(names, games_each=7):
    """Two evenings of a league and one of a cup, in changing pairs."""
    rng = random.Random(4)
    for date, event in [("2026-01-09", "Lega"), ("2026-01-16", "Lega"), ("2026-01-23", "Coppa")]:
        seats = itertools.cycle(rng.sample(names, len(names)))
        for number in range(games_each):
            players = list(itertools.islice(seats, 4))
            points = [21, number % 20] * 2
            header = {"date": date, "event": event, "id": f"{date}-{number}"}
            yield result_only(points[:2], players, rules="target=21", **header)


def table_of(page, selector):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    return page.eval_on_selector_all(f"{selector} tbody tr", script)
