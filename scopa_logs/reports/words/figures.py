"""Numbers as they are shown, alike in the terminal and on a page.

>>> plain(1200), plain(0.123456), plain(True), plain(["7D", "1S"])
('1,200', '0.1235', 'yes', '7D 1S')
>>> loss_text(0.5, error=0.04), loss_text(0.5, error=0.0)
('0.50 ± 0.04', '0.50')
>>> [chance_text(chance, exact=True) for chance in (0, 0.004, 0.42, 0.996, 1)]
['0%', '1%', '42%', '99%', '100%']
>>> chance_text(0, exact=False), chance_text(1, exact=False)
('1%', '99%')
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.game.awards import EXTRAS
from scopa_logs.reports.words.labels import key_words
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.intervals import Estimate, Measure, MeasureKind, Row
from scopa_logs.stats.questions import GAMES_WON, ROUNDS_WITH_PLAYS
from scopa_logs.stats.selection import THE_OTHERS, WHO
from scopa_logs.support.localized import number, short_date
from scopa_logs.support.messages import tr

_HIDDEN_WHEN_EMPTY = (
    *EXTRAS,
    "graded_rounds",
    "points_lost",
    "drew",
    "irregular",
    "scores_only",
    "first_date",
    "last_date",
)
# Every other mean is a difference, and is shown with its sign.
_UNSIGNED_MEANS = ("score",)
# An error under this would be shown as 0.00.
_SMALLEST_ERROR_SHOWN = 0.005
# A sum of chances may miss 0 or 1 by this much, through floating point alone.
_FLOAT_ERROR = 1e-9


class Figure(NamedTuple):
    """A number, its 95% interval, and the counts behind it. Any of them may be empty."""

    value: str
    interval: str = ""
    counts: str = ""


def plain(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, int):
        return number(value, ",")
    if isinstance(value, float):
        return number(value, ".4g" if abs(value) < 1000 else ",.0f")
    if type(value) is datetime.date:
        return short_date(value)
    if isinstance(value, list):
        return " ".join(map(plain, value))
    return str(value)


def figure(measure: Measure, row: Row, shown: Sequence[Measure]) -> Figure:
    """A measure's figure in a row of a table that has the `shown` measures."""
    if measure.kind is MeasureKind.PLAIN:
        return Figure(plain(row[measure.name]))
    estimate = measure.estimate(row)
    if estimate is None:
        return Figure("–")
    if measure.kind is not MeasureKind.RATE:
        return _number(measure, estimate)
    percentage = _percentage(estimate, total=row[measure.of])
    total_has_own_column = any(other.name == measure.of for other in shown)
    # Where the rounds with plays have no column, they are all the rounds.
    if total_has_own_column or measure.of == ROUNDS_WITH_PLAYS.name:
        return percentage
    return percentage._replace(counts=f"{plain(row[measure.name])}/{plain(row[measure.of])}")


def _percentage(share: Estimate, total: int) -> Figure:
    digits = 1 if total >= 1000 or 0 < share.value < 0.1 else 0
    assert share.interval, "a share of anything at all has an interval"
    low, high = (number(100 * end, f".{digits}f") for end in share.interval)
    return Figure(value=number(share.value, f".{digits}%"), interval=f"{low}–{high}")


def _number(measure: Measure, estimate: Estimate) -> Figure:
    digits = 1 if measure.kind is MeasureKind.ESTIMATE or abs(estimate.value) >= 10 else 2
    signed = measure.kind is MeasureKind.MEAN and measure.name not in _UNSIGNED_MEANS
    # `z` keeps a value that rounds to zero from being shown as -0.00.
    value = number(estimate.value, f"+z.{digits}f" if signed else f".{digits}f")
    if estimate.interval is None:
        return Figure(value)
    low, high = (number(end, f"z.{digits}f") for end in estimate.interval)
    if signed or estimate.interval.low < 0:
        # A dash would be taken for a minus sign.
        return Figure(value, interval=tr("{low} to {high}", low=low, high=high))
    return Figure(value, interval=f"{low}–{high}")


def shown_measures(answer: Answer) -> list[Measure]:
    """The measures that have something to say: no napola where none is played."""
    shown = [measure for measure in answer.question.measures if _says_something(measure, answer)]
    if GAMES_WON in shown:
        # Wins are counted as losses are, and their share follows the counts.
        shown[shown.index(GAMES_WON)] = Measure(GAMES_WON.name)
        shown.insert(shown.index(Measure("lost")) + 1, GAMES_WON)
    return shown


def _says_something(measure: Measure, answer: Answer) -> bool:
    if measure.name == "extras":
        # Programs get the sum. People get each point under its own name.
        return False
    if measure == ROUNDS_WITH_PLAYS:
        return has_plays(answer) and has_scoresheets(answer)
    if measure.of == ROUNDS_WITH_PLAYS.name:
        return has_plays(answer)
    return measure.name not in _HIDDEN_WHEN_EMPTY or any(answer.frame[measure.name].to_list())


def has_plays(answer: Answer) -> bool:
    """Whether any of its rounds has plays. Only for an answer that counts those apart."""
    return any(answer.frame[ROUNDS_WITH_PLAYS.name].to_list())


def has_scoresheets(answer: Answer) -> bool:
    """Whether it counts the rounds with plays apart, and has others too."""
    if ROUNDS_WITH_PLAYS not in answer.question.measures:
        return False
    return not answer.frame[ROUNDS_WITH_PLAYS.name].equals(answer.frame["rounds"])


def key_text(key: str, row: Row, player: str) -> str:
    """A row's value of a key. `player` is the one whom WHO sets against the others."""
    value = row[key]
    if key == WHO:
        return tr("everyone else") if value == THE_OTHERS else player
    return key_words(key, value) if isinstance(value, str) else plain(value)


def chance_text(chance: float, exact: bool) -> str:
    """Only a certainty is 0% or 100%, and no sample of deals shows one."""
    is_certain = exact and min(chance, 1 - chance) < _FLOAT_ERROR
    if not is_certain:
        chance = min(max(chance, 0.01), 0.99)
    return number(chance, "z.0%")


def loss_text(loss: float, error: float) -> str:
    if error < _SMALLEST_ERROR_SHOWN:
        return number(loss, ".2f")
    return f"{number(loss, '.2f')} ± {number(error, '.2f')}"
