"""Ratings, by openskill's Plackett-Luce model over all finished games in order of play.

They are stored, because a large archive takes seconds to rate. Only the games from the first
that is unrated or out of place are rated again, which gives what a fresh start would.
"""

from array import array

import polars as pl

from scopa_logs.store.connection import Database
from scopa_logs.store.games import ORDER_OF_PLAY

_ORDERED = f"""
    WITH ordered AS (
        SELECT game_key, row_number() OVER (ORDER BY {ORDER_OF_PLAY}) AS position
        FROM _games WHERE finished
    )
"""
_FIRST_STALE = f"""{_ORDERED}
    SELECT min(position)
    FROM ordered ANTI JOIN (FROM _ratings WHERE seat = 1) USING (game_key, position)
"""
_LATEST = """
    SELECT player, arg_max(mu, position), arg_max(sigma, position)
    FROM _ratings JOIN _seats USING (game_key, seat) WHERE position < ? GROUP BY ALL
"""
_TO_RATE = f"""{_ORDERED}
    SELECT game_key, position, seat, player, side,
        -- Lower is better. Winners come first, since one may concede while ahead.
        CASE WHEN won OR drew THEN -1000000 ELSE -coalesce(points, 0) END AS place,
        seat = player_count AS last
    FROM ordered JOIN _seats USING (game_key) JOIN _games USING (game_key)
    WHERE position >= ? ORDER BY position, seat
"""


def refresh(database: Database) -> None:
    if (first := database.value(_FIRST_STALE)) is not None:
        rated = _rate_from(database, first)
        with database.transaction():
            database.run("DELETE FROM _ratings WHERE position >= ?", [first])
            database.insert("_ratings", rated)


def provide(database: Database) -> None:
    """Make `current_ratings` readable, also after a writer was cut off before its `refresh`."""
    first = database.value(_FIRST_STALE)
    if first is None:
        database.run("CREATE OR REPLACE TEMP VIEW current_ratings AS FROM _ratings")
        return
    with database.showing(_rate_from(database, first)):
        database.run("CREATE OR REPLACE TEMP TABLE late_ratings AS FROM _frame")
    database.run(f"""
        CREATE OR REPLACE TEMP VIEW current_ratings AS
        FROM _ratings WHERE position < {first:d} UNION ALL BY NAME FROM late_ratings
    """)


def _rate_from(database: Database, first: int) -> pl.DataFrame:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    ratings = {name: model.rating(mu, sigma) for name, mu, sigma in database.rows(_LATEST, [first])}
    seats = database.frame(_TO_RATE, [first])
    mus, sigmas = array("d"), array("d")
    table: list[tuple[str, int, int]] = []
    for player, side, place, last in seats.select("player", "side", "place", "last").iter_rows():
        table.append((player, side, place))
        if not last:
            continue
        if new := [name for name, _, _ in table if name not in ratings]:
            ratings |= {name: model.rating() for name in new}
        sides = max(side for _, side, _ in table)
        teams = [[ratings[name] for name, _, _ in table[side::sides]] for side in range(sides)]
        rated = model.rate(teams, ranks=[float(place) for _, _, place in table[:sides]])
        for seat, (name, _, _) in enumerate(table):
            rating = ratings[name] = rated[seat % sides][seat // sides]
            mus.append(rating.mu)
            sigmas.append(rating.sigma)
        table = []
    return seats.select("game_key", "position", "seat", mu=pl.Series(mus), sigma=pl.Series(sigmas))
