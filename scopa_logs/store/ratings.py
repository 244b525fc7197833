"""Ratings, by openskill's Plackett-Luce model over all finished games but walkovers, in order.

They are stored, because a large archive takes seconds to rate. A game's *position* is its place in
that order. Only the games from the first that is unrated or out of place are rated again, which
gives what a fresh start would. The games of `play` count only when they are asked for, and are
then rated on the spot.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, product
from statistics import fmean
from typing import NamedTuple

import polars as pl

from scopa_logs.store.connection import Database
from scopa_logs.store.games import ORDER_OF_PLAY

_POSITIONS = f"""
    SELECT game_key, row_number() OVER (ORDER BY {ORDER_OF_PLAY}) AS position
    FROM _games WHERE finished AND NOT walkover AND ($with_practice OR NOT practice)
"""
_FIRST_STALE_POSITION = f"""
    SELECT min(position)
    FROM ({_POSITIONS}) ANTI JOIN (FROM _ratings WHERE seat = 1) USING (game_key, position)
"""
_RATINGS_BEFORE = """
    SELECT player, arg_max(mu, position) AS mu, arg_max(sigma, position) AS sigma
    FROM _ratings JOIN _seats USING (game_key, seat) WHERE position < ? GROUP BY ALL
"""
_SEATS_FROM = f"""
    SELECT game_key, position, seat, player, side,
        -- Winners come first, since one may concede while ahead.
        CASE WHEN won OR drew THEN -1000000 ELSE -direction * coalesce(points, 0) END AS rank
    FROM ({_POSITIONS}) JOIN _seats USING (game_key) JOIN _games USING (game_key)
    WHERE position >= $position ORDER BY position, seat
"""


class _Seat(NamedTuple):
    position: int
    player: str
    # From 1.
    side: int
    # Lower is better.
    rank: int


class _Rating(NamedTuple):
    mu: float
    sigma: float


def refresh(database: Database) -> None:
    """Bring the stored ratings up to date, within the caller's transaction."""
    first_stale = database.value(_FIRST_STALE_POSITION, {"with_practice": False})
    if first_stale is None:
        return
    rated = _rate_from(database, first_stale, with_practice=False)
    database.run("DELETE FROM _ratings WHERE position >= ?", [first_stale])
    database.insert("_ratings", rated)


def provide(database: Database, with_practice: bool) -> None:
    """Make `current_ratings` readable, also where a migration has left them out of date."""
    first_stale = database.value(_FIRST_STALE_POSITION, {"with_practice": with_practice})
    if first_stale is None:
        database.run("CREATE OR REPLACE TEMP VIEW current_ratings AS FROM _ratings")
        return
    with database.showing(_rate_from(database, first_stale, with_practice)):
        database.run("CREATE OR REPLACE TEMP TABLE late_ratings AS FROM _frame")
    database.run(f"""
        CREATE OR REPLACE TEMP VIEW current_ratings AS
        FROM _ratings WHERE position < {first_stale:d} UNION ALL BY NAME FROM late_ratings
    """)


def _rate_from(database: Database, position: int, with_practice: bool) -> pl.DataFrame:
    """The rows of `_ratings` for the games from this position on."""
    before = {
        row["player"]: _Rating(mu=row["mu"], sigma=row["sigma"])
        for row in database.frame(_RATINGS_BEFORE, [position]).iter_rows(named=True)
    }
    frame = database.frame(_SEATS_FROM, {"position": position, "with_practice": with_practice})
    seats = map(_Seat._make, frame.select(_Seat._fields).iter_rows())
    games = (list(of_game) for _, of_game in groupby(seats, key=lambda seat: seat.position))
    # Arrays, which take a quarter of the memory of lists.
    mus, sigmas = array("d"), array("d")
    for rating in _ratings_after(games, before):
        mus.append(rating.mu)
        sigmas.append(rating.sigma)
    return frame.select("game_key", "position", "seat", mu=pl.Series(mus), sigma=pl.Series(sigmas))


def _ratings_after(
    games: Iterator[Sequence[_Seat]], before: dict[str, _Rating]
) -> Iterator[_Rating]:
    """For each seat of each game, its player's rating after that game."""
    # Imported here, since most commands find nothing to rate.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    latest = defaultdict(lambda: _Rating(model.mu, model.sigma), before)
    for seats in games:
        side_count = max(seat.side for seat in seats)
        teams = [seats[side::side_count] for side in range(side_count)]
        outcomes: dict[str, list[_Rating]] = {seat.player: [] for seat in seats}
        for order in _orders_of_finish(teams):
            rated = model.rate(
                [[model.rating(*latest[seat.player]) for seat in team] for team in order]
            )
            for seat, rating in zip(chain(*order), chain(*rated), strict=True):
                outcomes[seat.player].append(_Rating(rating.mu, rating.sigma))
        for seat in seats:
            latest[seat.player] = _mean(outcomes[seat.player])
            yield latest[seat.player]


def _orders_of_finish(teams: Sequence[Sequence[_Seat]]) -> list[list[Sequence[_Seat]]]:
    """The best first. Sides that are level take their places in turn, and the mean is taken.

    The model's own treatment of a tie can give a loser more than two who won jointly.
    """
    ranked = sorted(teams, key=lambda team: team[0].rank)
    level = [list(tied) for _, tied in groupby(ranked, key=lambda team: team[0].rank)]
    in_turn = [[tied[step:] + tied[:step] for step in range(len(tied))] for tied in level]
    return [list(chain(*places)) for places in product(*in_turn)]


def _mean(ratings: Sequence[_Rating]) -> _Rating:
    if len(ratings) == 1:
        return ratings[0]
    return _Rating(fmean(each.mu for each in ratings), fmean(each.sigma for each in ratings))
