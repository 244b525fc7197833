"""Small files of results, and what the readers make of them."""

import datetime

from scopa_logs import read, validate
from tests.logs import save_csv

HEADINGS = "Data;Giocatore 1;Giocatore 2;Punti 1;Punti 2"
PAIRS = "Data;Coppia A;Coppia B;Punti A;Punti B"
DAY = datetime.date(2026, 3, 14)
EVENING = [[DAY, "Al", "Bo", 11, 7], [DAY, "Cy", "Di", 11, 3]]
LOGGED = {"player1": "Al", "player2": "Bo", "points1": 11, "points2": 7}


def games_in(*lines, **options):
    return list(read(save_csv("r.csv", *lines), **options))


def verdict_on(*lines, **options):
    return validate(save_csv("r.csv", *lines), **options)


def header_of(game):
    return game.events()[0]


def two_evenings_and_their_summary():
    pairs, headings = (("Al", "Bo"), ("Bo", "Cy"), ("Cy", "Al"), ("Al", "Di")), HEADINGS.split(";")
    first = [[DAY, *pair, 11, 1] for pair in pairs]
    second = [[datetime.date(2026, 3, 21), *pair, 11, 2] for pair in pairs]
    summary = [list(row) for row in (headings, *first, *second)]
    return {"A": [headings, *first], "B": [headings, *second]}, summary
