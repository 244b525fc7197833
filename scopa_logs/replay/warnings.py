"""The warnings on a replayed game: it is unfinished, or has unlikely scores or likely slips.

>>> doubt_of_result(Rules(), totals=[21, 15], drawn=False) is None
True
>>> doubt_of_result(Rules(), totals=[111, 5], drawn=False).message
'111-5 is unlikely in a game to 11, since a round hardly ever gives more than 12 points'
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.rules import Rules, preset_rules
from scopa_logs.game.scoring import Points, least_points, most_points_without_scope
from scopa_logs.notation.raw import type_of
from scopa_logs.notation.rules_words import USUAL_TARGETS
from scopa_logs.replay.game import Game
from scopa_logs.replay.problem_log import ProblemLog
from scopa_logs.support.language import Language, current_language
from scopa_logs.support.messages import tr, tr_kept, tr_kept_plural, tr_plural
from scopa_logs.support.text import format_score

# In a game to a target that is only supposed, the runner-up has at least this share of it.
_RUNNER_UP_SHARE = 0.2
# Players who take every scopa, and never guard against one, pass these in about one round of
# 1,000. Long hands, captures of 15 and aces that take all make sweeps easy.
_MANY_SCOPE = 8
_MANY_EASY_SCOPE = 14
_LONG_HAND = 5


# Scores that have no plays to be checked against, and that the rules make implausible.
#
# The bounds are loose, since a sheet often does not state the target that the club plays to.


class Doubt(NamedTuple):
    # The key to blame.
    key: str
    message: str
    hint: str | None = None


def doubt_of_round(
    rules: Rules, points: Sequence[int], breakdown: Sequence[Points] | None
) -> Doubt | None:
    """What is implausible in a round's points, by side. `breakdown` is from a sound detail."""
    if breakdown is None:
        return _doubt_of_sum(rules, points, rounds=1, key="points")
    scope = sum(side["scope"] for side in breakdown)
    if scope <= _many_scope(rules):
        return None
    message = tr(
        "{scope} scope are unlikely, since a round hardly ever has more than {most}",
        scope=scope,
        most=_many_scope(rules),
    )
    return Doubt("scope", message)


def doubt_of_result(rules: Rules, totals: Sequence[int], drawn: bool) -> Doubt | None:
    """What is implausible in the totals of a game that was played to its end."""
    return _doubt_of_result(current_language(), rules, tuple(totals), drawn)


# A sheet has the same few results over and over. `language` is only the cache's key.
@lru_cache(maxsize=1024)
def _doubt_of_result(
    language: Language, rules: Rules, totals: tuple[int, ...], drawn: bool
) -> Doubt | None:
    if rules.rounds:
        return _doubt_of_sum(rules, totals, rules.rounds, key="totals")
    score = format_score(totals)
    best, runner_up = sorted(totals, reverse=True)[:2]
    if not best:
        return _doubt_of_sum(rules, totals, rounds=1, key="totals")
    targets = _possible_targets(rules, runner_up)
    if best < min(targets) and not rules.all_coins_wins:
        message = tr(
            "{score} is unlikely in a game to {target}, since nobody has reached that",
            score=score,
            target=rules.target,
        )
        hint = tr("if the game was shorter, set its target or rounds, or mark it as conceded")
        return Doubt("totals", message, hint)
    if best > _highest_total(rules, max(targets), runner_up):
        message = tr(
            "{score} is unlikely in a game to {target}, "
            "since a round hardly ever gives more than {most} points",
            score=score,
            target=rules.target,
            most=_many_points(rules),
        )
        return Doubt("totals", message, tr("if it is no typing slip, set the game's target"))
    first, second = sorted(totals, reverse=not rules.lowest_wins)[:2]
    if 0 < abs(first - second) < rules.win_by and not rules.all_coins_wins:
        message = tr(
            "{score} is unlikely as a result, since the winner needs a lead of {lead}",
            score=score,
            lead=rules.win_by,
        )
        return Doubt("totals", message)
    if drawn and rules.tie != "draw":
        message = tr("{score} is unlikely as a result, since level sides do not draw", score=score)
        return Doubt(
            "totals",
            message,
            tr("if they do at your table, add tie=draw to the rules: --rules tie=draw"),
        )
    return None


def _doubt_of_sum(rules: Rules, points: Sequence[int], rounds: int, key: str) -> Doubt | None:
    """Whether so many rounds give all sides together that many points."""
    score = format_score(points)
    least, most = rounds * least_points(rules), rounds * _many_points(rules)
    if not any(points):
        message = tr("{score} is unlikely, since one side always takes the settebello", score=score)
        return Doubt(key, message, tr("if it was not played, leave it out"))
    if sum(points) < least:
        message = tr_plural(
            "{score} is unlikely, since {count:,} round gives at least {least:,} points in all",
            "{score} is unlikely, since {count:,} rounds give at least {least:,} points in all",
            rounds,
            score=score,
            least=least,
        )
        return Doubt(key, message)
    if sum(points) > most:
        message = tr_plural(
            "{score} is unlikely, "
            "since {count:,} round hardly ever gives more than {most:,} points in all",
            "{score} is unlikely, "
            "since {count:,} rounds hardly ever give more than {most:,} points in all",
            rounds,
            score=score,
            most=most,
        )
        return Doubt(key, message)
    return None


def _possible_targets(rules: Rules, runner_up: int) -> list[int]:
    """A target that is not its preset's was stated. Any other may be just a default."""
    if rules.target != preset_rules(rules.preset, rules.players).target:
        return [rules.target]
    longer = [target for target in USUAL_TARGETS if runner_up >= int(target * _RUNNER_UP_SHARE)]
    return [rules.target, min(USUAL_TARGETS), *longer]


def _highest_total(rules: Rules, target: int, runner_up: int) -> int:
    """Before the last round the winner was short of the target, or level not far past it."""
    may_go_on = rules.tie != "draw" or rules.win_by > 1
    level_at = min(runner_up, target + _many_points(rules)) if may_go_on else 0
    return max(target - 1, level_at + rules.win_by - 1) + _many_points(rules)


@lru_cache(maxsize=256)
def _many_points(rules: Rules) -> int:
    return most_points_without_scope(rules) + _many_scope(rules)


def _many_scope(rules: Rules) -> int:
    easy = rules.hand_size >= _LONG_HAND or rules.capture == "fifteen" or rules.ace_takes_all
    return _MANY_EASY_SCOPE if easy else _MANY_SCOPE


def add_warnings(game: Game, log: ProblemLog, unfinished: bool) -> None:
    if unfinished:
        last = len(game.record.entries) - 1
        game.problems.append(log.make_problem(last, Code.UNFINISHED, _where_it_stops(game)))
    _warn_of_unlikely_rounds(game, log)
    log.round = None
    _warn_of_unlikely_result(game, log)
    for position, code, message, hint, key in game.record.cautions:
        game.problems.append(log.make_problem(position, code, message, key, hint=hint))


def _warn_of_unlikely_rounds(game: Game, log: ProblemLog) -> None:
    without_plays = [played for played in game.rounds if played.state is None and played.points]
    if not without_plays:
        return
    miscounted = {error.round for error in game.errors if error.code == Code.WRONG_SCORE}
    may_be_running_totals = _scores_never_fall(game)
    for played in without_plays:
        doubt = doubt_of_round(game.rules, played.points or [], played.breakdown)
        if doubt is None or played.number in miscounted:
            continue
        if may_be_running_totals and played.number > 1 and not doubt.hint:
            doubt = doubt._replace(hint=tr("give each round's own points, not the running totals"))
        has_round_line = type_of(game.record.entries[played.start]) == "round"
        log.round = played.number
        _warn(game, log, played.start + 1 if has_round_line else played.start, doubt)


def _scores_never_fall(game: Game) -> bool:
    """Whether there are several rounds, and no side ever scores less than in the one before."""
    scores = [played.points for played in game.rounds if played.points]
    by_side = zip(*scores, strict=True)
    return len(scores) > 2 and all(
        earlier <= later for points in by_side for earlier, later in pairwise(points)
    )


def _warn_of_unlikely_result(game: Game, log: ProblemLog) -> None:
    """Only of a bare result. After rounds, the result is a claim, and has been checked."""
    if game.rounds or not game.finished or not game.totals or game.conceded or game.errors:
        return
    if doubt := doubt_of_result(game.rules, game.totals, drawn=len(game.winners) > 1):
        _warn(game, log, len(game.record.entries) - 1, doubt)


def _warn(game: Game, log: ProblemLog, position: int, doubt: Doubt) -> None:
    game.problems.append(
        log.make_problem(position, Code.UNLIKELY_SCORE, doubt.message, doubt.key, hint=doubt.hint)
    )


def _where_it_stops(game: Game) -> str:
    if view := game.to_move():
        return tr(
            "the record stops with {player} to play; {standing}",
            player=game.players[view.seat],
            standing=not_decided(game),
        )
    return tr("the record stops between rounds; {standing}", standing=not_decided(game))


def not_decided(game: Game) -> str:
    """The sentence that says how an unfinished game stands."""
    score = format_score(game.totals or [])
    if game.rules.rounds:
        return tr_kept_plural(
            "at {score} the game of {count:,} round is not decided",
            "at {score} the game of {count:,} rounds is not decided",
            game.rules.rounds,
            score=score,
        )
    if game.rules.win_by > 1:
        return tr_kept(
            "at {score} the game to {target}, by a lead of {lead}, is not decided",
            score=score,
            target=game.rules.target,
            lead=game.rules.win_by,
        )
    return tr_kept(
        "at {score} the game to {target} is not decided", score=score, target=game.rules.target
    )
