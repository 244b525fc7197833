"""The values that name a table's rows, in the reader's words. Programs get them as they are.

>>> from scopa_logs.support.language import speaking
>>> with speaking("it"):
...     key_words("variant", "Scopa, 2 players"), key_words("month", "2026-03")
('Scopa, 2 giocatori', 'marzo 2026')
"""

import datetime

from scopa_logs.game.primiera import Decider
from scopa_logs.reports.habits import HABIT_TITLES
from scopa_logs.stats.selection import NO_EVENT, UNDATED
from scopa_logs.support.localized import month_name
from scopa_logs.support.messages import tr, tr_as, tr_noop

# By key, and then by the value that a query gives.
_WORDS: dict[str, dict[str, str]] = {
    "seat": {"dealer": tr_noop("dealer"), "not dealer": tr_noop("not dealer")},
    "role": {"partner": tr_noop("partner"), "opponent": tr_noop("opponent")},
    "span": {"round": tr_noop("round"), "game": tr_noop("game")},
    "event": {NO_EVENT: tr_noop("no event")},
    "month": {UNDATED: tr_noop("undated")},
    "decided_by": {
        Decider.MISSING_SUIT: tr_noop("a missing suit"),
        Decider.SEVENS: tr_noop("sevens"),
        Decider.SIXES: tr_noop("sixes"),
        Decider.ACES: tr_noop("aces"),
        Decider.LOWER_CARDS: tr_noop("lower cards"),
    },
    "reason": HABIT_TITLES,
}


def key_words(key: str, value: str) -> str:
    if words := _WORDS.get(key, {}).get(value):
        return tr(words)
    if key == "month":
        return month_name(datetime.date.fromisoformat(f"{value}-01"))
    if key == "variant":
        return variant_name(value)
    return value


def variant_name(variant: str) -> str:
    """From the archive's name for a kind of game, as `Rules.variant` makes it."""
    game, _, sides = variant.rpartition(", ")
    if sides == "pairs":
        return tr_as("kind of game", "{game}, pairs", game=game)
    return tr_as("kind of game", "{game}, {count} players", game=game, count=sides.split()[0])
