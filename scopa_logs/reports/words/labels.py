"""The reader's words for grades, habits and the keys of tables. Programs get the English values.

>>> from scopa_logs.support.language import speaking
>>> with speaking("it"):
...     key_words("variant", "Scopa, 2 players"), key_words("month", "2026-03")
('Scopa, 2 giocatori', 'marzo 2026')
"""

import datetime

from scopa_logs.game.codes import CODES, Code
from scopa_logs.game.primiera import Decider
from scopa_logs.stats.selection import NO_EVENT, NO_STAGE, UNDATED
from scopa_logs.stats.summary import Habit
from scopa_logs.support.localized import month_name
from scopa_logs.support.messages import tr, tr_as, tr_noop

# Each reason that a move can be flagged for, as the habit that it is in a player who repeats it.
HABIT_TITLES = {
    "missed-scopa": tr_noop("Passing up a scopa"),
    "gave-scopa": tr_noop("Leaving a table that can be swept"),
    "missed-settebello": tr_noop("Passing up the settebello"),
    "gave-settebello": tr_noop("Exposing the settebello"),
    "missed-seven": tr_noop("Passing up a seven"),
    "gave-seven": tr_noop("Leaving a seven to be taken"),
    "missed-primiera": tr_noop("Passing up a lesser card for the primiera"),
    "gave-primiera": tr_noop("Leaving a lesser card for the primiera"),
    "missed-coins": tr_noop("Passing up coins"),
    "gave-coins": tr_noop("Leaving coins to be taken"),
    "missed-cards": tr_noop("Taking too few cards"),
    "gave-cards": tr_noop("Leaving cards to be taken"),
    "missed-extra": tr_noop("Passing up a card for an extra point"),
    "gave-extra": tr_noop("Leaving a card for an extra point"),
    "missed-setup": tr_noop("Not preparing the next capture"),
    "gave-setup": tr_noop("Preparing a capture for the third player"),
    "spent-card": tr_noop("Playing a card that is worth keeping"),
    "spariglio": tr_noop("Pairing or unpairing for the other side"),
    "misplayed-ending": tr_noop("Misplaying the last cards"),
    "took-points": tr_noop("Taking points where the lowest total wins"),
    "missed-handover": tr_noop("Not leaving points to the next player"),
    "later-points": tr_noop("Running into points on a later turn"),
    "last-capture": tr_noop("Losing the last capture"),
    "wrong-capture": tr_noop("Choosing the weaker capture"),
    "passed-capture": tr_noop("Laying down when a capture is better"),
    "hasty-capture": tr_noop("Capturing when it is better to wait"),
    "wrong-discard": tr_noop("Laying down the wrong card"),
    "plays-to-score": tr_noop("Giving up margin to win the game"),
}
# Each breach, for a page. The terminal gives its code, which `explain` takes.
BREACH_TITLES: dict[str, str] = {
    Code.MISSED_CAPTURE: tr_noop("Laying down a card that must capture"),
    Code.BAD_CAPTURE: tr_noop("Taking cards that the card cannot take"),
    Code.CAPTURE_PRIORITY: tr_noop("Taking other cards than the rules demand"),
    Code.WRONG_SCOPA: tr_noop("A scopa wrongly marked, or not marked"),
    Code.WRONG_TABLE: tr_noop("A table wrongly recorded"),
    Code.WRONG_HAND: tr_noop("A hand wrongly recorded"),
    Code.WRONG_DEALER: tr_noop("Dealing out of turn"),
    Code.MISSED_REDEAL: tr_noop("Playing on when a new deal was due"),
    Code.GAME_OVER: tr_noop("Playing on after the game was decided"),
    Code.WRONG_SCORE: tr_noop("A round wrongly scored"),
    Code.WRONG_RESULT: tr_noop("A result wrongly recorded"),
}
# By key, and then by the value that a query gives.
_WORDS: dict[str, dict[str, str]] = {
    "seat": {"dealer": tr_noop("dealer"), "not dealer": tr_noop("not dealer")},
    "role": {"partner": tr_noop("partner"), "opponent": tr_noop("opponent")},
    "span": {"round": tr_noop("round"), "game": tr_noop("game")},
    "event": {NO_EVENT: tr_noop("no event")},
    "stage": {NO_STAGE: tr_noop("no stage")},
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
_CHANCES = {
    "passed-scopa": tr_noop("passed up a scopa"),
    "passed-settebello": tr_noop("passed up the settebello"),
    "gave-scopa": tr_noop("left a table that was swept"),
    "gave-settebello": tr_noop("left the settebello, which was taken"),
}


def grade_name(grade: str) -> str:
    """Any other word, such as a grade of a later release, is given back as it is.

    >>> grade_name("blunder")
    'blunder'
    """
    names = {
        "good": tr_as("grade", "good"),
        "unclear": tr_as("grade", "unclear"),
        "inaccuracy": tr_as("grade", "inaccuracy"),
        "mistake": tr_as("grade", "mistake"),
        "blunder": tr_as("grade", "blunder"),
    }
    return names.get(grade, grade)


def habit_title(habit: Habit) -> str:
    return tr(HABIT_TITLES[habit.reason])


def cost_caption(habit: Habit) -> str:
    """The line under a habit's title in the terminal."""
    if habit.others_cost_per_round is None:
        return tr("{cost:.2f} points a round ({times:,} in {rounds:,} rounds)", **_figures(habit))
    return tr(
        "{cost:.2f} points a round, against {others:.2f} for the others "
        "({times:,} in {rounds:,} rounds)",
        **_figures(habit),
    )


def cost_sentence(habit: Habit) -> str:
    """The same on a page."""
    if habit.others_cost_per_round is None:
        return tr(
            "Costs {cost:.2f} points a round ({times:,} in {rounds:,} rounds).", **_figures(habit)
        )
    return tr(
        "Costs {cost:.2f} points a round, against {others:.2f} for the others "
        "({times:,} in {rounds:,} rounds).",
        **_figures(habit),
    )


def _figures(habit: Habit) -> dict[str, float | None]:
    return {
        "cost": habit.cost_per_round,
        "others": habit.others_cost_per_round,
        "times": habit.times,
        "rounds": habit.rounds,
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
    count, kind = sides.split()
    if kind == "pairs":
        return tr_as("kind of game", "{game}, {count} pairs", game=game, count=count)
    if kind == "teams":
        return tr_as("kind of game", "{game}, three against three", game=game)
    return tr_as("kind of game", "{game}, {count} players", game=game, count=count)


def place_text(game_id: str, round_number: int, ply: int) -> str:
    return tr("{game}, round {round}, play {ply}", game=game_id, round=round_number, ply=ply)


def kind_title(kind: str) -> str:
    """As `kind_name`, for a page, where a breach is named in words."""
    if kind in CODES:
        return tr("Against the rules")
    return kind_name(kind).capitalize()


def breach_title(code: str) -> str:
    return tr(BREACH_TITLES[code]) if code in BREACH_TITLES else tr("Against the rules")


def kind_name(kind: str) -> str:
    """Why a position is listed: for a chance, a grade or a breach."""
    if kind in _CHANCES:
        return tr(_CHANCES[kind])
    if kind in CODES:
        return tr("against the rules ({code})", code=kind)
    return grade_name(kind)
