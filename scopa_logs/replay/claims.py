"""Checking what a record says of a round's points and of the game's result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from scopa_logs.game.codes import Claim, Code
from scopa_logs.game.scoring import Points, leaders, winners
from scopa_logs.notation.events import ResultEvent, ScoreEvent
from scopa_logs.replay.detail import Slip, differences, first_contradiction, points_as_written
from scopa_logs.replay.game import Game, OverturnedResult, OverturnedScore, PlayedRound
from scopa_logs.replay.problem_log import ProblemLog, first_to_explain
from scopa_logs.replay.seating import Seating
from scopa_logs.replay.warnings import not_decided
from scopa_logs.replay.wording import how_points_were_won
from scopa_logs.support.messages import all_of, joined, tr, tr_kept
from scopa_logs.support.text import format_score, quoted

# By side. A record need not give the points of every side.
Claimed = Mapping[int, int]
Score = TypeVar("Score", int, Points)


class TrustedScore(NamedTuple):
    """Of a round without plays, by side."""

    points: list[int]
    # None unless the score has a detail that can be right.
    breakdown: list[Points] | None


class ClaimChecker:
    def __init__(self, game: Game, log: ProblemLog, seating: Seating) -> None:
        self._game = game
        self._log = log
        self._seating = seating
        # By side: how many points more the record's scores have given than the replay.
        self._miscount = [0] * game.rules.sides
        # By `id`: each wrong score, or else the error under which it, or what came of it, is noted.
        self._errors_showing_miscount: set[int] = set()

    def score_on_trust(self, played: PlayedRound, position: int, score: ScoreEvent) -> TrustedScore:
        """The score of a round without plays. Its detail is checked against itself."""
        claimed, claimed_details = self._read_score(position, score)
        points = self._for_every_side(claimed, position, "points")
        if not claimed_details:
            return TrustedScore(points, breakdown=None)
        details = [claimed_details[side] for side in range(len(points))]
        slip = first_contradiction(self._game.rules, self._side_names(), details, points)
        if slip is None:
            return TrustedScore(points, breakdown=details)
        breach = self._log.make_problem(
            position, Code.WRONG_SCORE, slip.message, slip.key, hint=slip.hint
        )
        self._log.add_breach(breach)
        played.overturned_score = OverturnedScore(claimed, [breach.message])
        # The players may have added up the detail, and not the points.
        self._errors_showing_miscount.add(id(breach))
        for side, detail in enumerate(details):
            self._miscount[side] += detail.total() - points[side]
        return TrustedScore(points, breakdown=None)

    def check_score(
        self, played: PlayedRound, position: int, score: ScoreEvent, dealer_in_doubt: bool
    ) -> None:
        """Check the score that follows a round's plays."""
        assert played.points is not None
        claimed, claimed_details = self._read_score(position, score)
        # If nothing says who played what, the points may rightly be the other way round.
        if dealer_in_doubt:
            return
        slips = self._slips_against_replay(played, claimed, claimed_details)
        if not slips:
            return
        detail_slips = [str(slip.message) for slip in slips if slip.key != "points"]
        played.overturned_score = OverturnedScore(claimed, detail_slips)
        message = joined("; ", [slip.message for slip in slips])
        notes = how_points_were_won(self._game, played)
        breach = self._log.make_problem(
            position, Code.WRONG_SCORE, message, slips[0].key, notes=notes
        )
        cause = first_to_explain(Claim.SCORE, self._log.pending)
        self._log.add_breach(breach, cause)
        self._errors_showing_miscount.add(id(cause or breach))
        for side, points in claimed.items():
            self._miscount[side] += points - played.points[side]

    def _slips_against_replay(
        self, played: PlayedRound, claimed: Claimed, claimed_details: Mapping[int, Points]
    ) -> list[Slip]:
        assert played.breakdown and played.points
        slips = []
        if not _agrees(claimed, played.points):
            message = tr_kept(
                "the score says {claimed}, but the round ends {counted}",
                claimed=self._as_text(claimed),
                counted=format_score(played.points),
            )
            slips.append(Slip("points", message))
        if claimed_details:
            slips += differences(self._side_names(), claimed_details, played.breakdown)
        return slips

    def report_overtime(self, position: int, rounds_before: int) -> None:
        """A round was opened although the game is decided."""
        game = self._game
        message = tr_kept(
            "the game was already decided, at {score}", score=format_score(game.totals or [])
        )
        # By their own wrong scores, the players may have been right to play on. Then this is no
        # error of its own, but a note on the game's first.
        open_by_their_count = not winners(game.rules, self._their_totals(), rounds_before, None)
        cause = None
        if any(self._miscount) and open_by_their_count:
            cause = game.errors[0]
            self._errors_showing_miscount.add(id(cause))
        self._log.add_breach(self._log.make_problem(position, Code.GAME_OVER, message), cause)

    def take_result(self, position: int, result: ResultEvent) -> None:
        """Believe the result in what the replay cannot tell, and check the rest of it."""
        result = self._with_names_respelled(position, result)
        winner_name = result.get("winner")
        winner = self._side_of(winner_name) if winner_name else None
        totals = self._by_side(result.get("totals", {}), position, "totals")
        if not self._game.rounds:
            self._game.totals = self._for_every_side(totals, position, "totals") if totals else None
        walkover = result.get("walkover", False)
        conceded = result.get("conceded", False) or walkover
        if walkover and winner is None:
            winner = self._winner_of_walkover(position, totals)
        self._settle_winners(winner, conceded)
        self._game.walkover = walkover and self._game.conceded

        has_wrong_totals = not _agrees(totals, self._game.totals or [])
        has_wrong_winner = "winner" in result and not _winner_is_right(self._game, winner)
        if not (has_wrong_totals or has_wrong_winner):
            return
        winner_follows = not has_wrong_winner or self._leads_by_their_scores(winner, totals)
        self._game.overturned_result = OverturnedResult(
            totals,
            winner,
            is_draw="winner" in result and winner is None,
            conceded=conceded,
            has_wrong_totals=has_wrong_totals,
            has_wrong_winner=has_wrong_winner,
            winner_follows_from_scores=winner_follows,
        )
        if has_wrong_totals:
            message = tr_kept(
                "the result says {claimed}, but the totals are {totals}",
                claimed=self._as_text(totals),
                totals=format_score(self._game.totals or []),
            )
            self._report_wrong_result(position, message, "totals", self._adds_up(totals))
        else:
            follows_their_scores = winner_follows and self._adds_up(totals)
            complaint = _wrong_winner(self._game, winner)
            self._report_wrong_result(position, complaint, "winner", follows_their_scores)

    def _winner_of_walkover(self, position: int, totals: Claimed) -> int:
        """For a result that names none, by the points that were awarded."""
        points = self._for_every_side(totals, position, "totals") if totals else [0, 0]
        winner, *level = leaders(self._game.rules, points)
        if level:
            message = tr("a walkover needs its winner")
            raise self._log.make_impossible(position, Code.BAD_RECORD, message)
        return winner

    def _adds_up(self, totals: Claimed) -> bool:
        return _agrees(totals, self._their_totals())

    def _leads_by_their_scores(self, winner: int | None, totals: Claimed) -> bool:
        """Whether the record's own figures put that side ahead, or for a draw show a tie."""
        theirs = [totals.get(side, total) for side, total in enumerate(self._their_totals())]
        ahead = leaders(self._game.rules, theirs) if theirs else ()
        return len(ahead) > 1 if winner is None else winner in ahead

    def _settle_winners(self, claimed_winner: int | None, conceded: bool) -> None:
        game = self._game
        if conceded and not game.finished:
            assert claimed_winner is not None
            game.winners, game.conceded = (claimed_winner,), True
        elif claimed_winner is not None and (
            _may_have_won_by_count_order(game, claimed_winner)
            or _may_have_won_by_all_coins(game, claimed_winner)
            or _may_have_won_a_tie_break(game, claimed_winner)
        ):
            game.winners, game.winner_is_on_trust = (claimed_winner,), True
        elif not game.rounds:
            game.winners = _winners_of_bare_result(game, claimed_winner)

    def _report_wrong_result(
        self, position: int, message: str, key: str, follows_their_scores: bool
    ) -> None:
        game = self._game
        hint = None if game.finished else tr("if the game was given up, mark it as conceded")
        breach = self._log.make_problem(position, Code.WRONG_RESULT, message, key, hint=hint)
        for error in game.errors:
            follows_from_miscount = (
                follows_their_scores and id(error) in self._errors_showing_miscount
            )
            if Claim.RESULT in error.traits.explains or follows_from_miscount:
                self._log.add_breach(breach, cause=error)
                return
        self._log.add_breach(breach)

    def _their_totals(self) -> list[int]:
        """The totals as the record's own scores would have them, overtime included."""
        game = self._game
        overtime = [played.points for played in game.rounds if played.overtime and played.points]
        return list(map(sum, zip(game.totals or [], self._miscount, *overtime, strict=True)))

    def _side_of(self, player: str) -> int:
        return self._game.rules.side_of(self._seating.seats[player])

    def _with_names_respelled(self, position: int, result: ResultEvent) -> ResultEvent:
        respelled = result
        if name := result.get("winner"):
            seat = self._seating.seat(name, position, "winner")
            respelled = {**respelled, "winner": self._game.players[seat]}
        if not self._seating.is_exact(result.get("totals", {})):
            totals = self._seating.respelled(result["totals"], position, "totals")
            respelled = {**respelled, "totals": totals}
        if respelled != result:
            self._game.resolved_events[position] = respelled
        return respelled

    def _side_names(self) -> list[str]:
        return [self._game.named_side(side) for side in range(self._game.rules.sides)]

    def _read_score(self, position: int, score: ScoreEvent) -> tuple[Claimed, dict[int, Points]]:
        """Its points and any detail, by side. A side with points but no detail scored nothing."""
        seating = self._seating
        if not seating.is_exact(score["points"]):
            score = {**score, "points": seating.respelled(score["points"], position, "points")}
            self._game.resolved_events[position] = score
        points = self._by_side(score["points"], position, "points")
        if not score.get("detail"):
            return points, {}

        if not seating.is_exact(score["detail"]):
            score = {**score, "detail": seating.respelled(score["detail"], position, "detail")}
            self._game.resolved_events[position] = score
        by_player = {name: points_as_written(theirs) for name, theirs in score["detail"].items()}
        details = self._by_side(by_player, position, "detail")
        return points, {side: Points() for side in sorted(points)} | details

    def _by_side(self, by_player: Mapping[str, Score], position: int, key: str) -> dict[int, Score]:
        by_side: dict[int, Score] = {}
        for player, points in by_player.items():
            side = self._side_of(player)
            if by_side.get(side, points) != points:
                message = tr_kept(
                    "{key} gives the partners {partners} two scores",
                    key=quoted(key),
                    partners=self._game.named_side(side),
                )
                hint = tr("partners share one score; those who play singly need teams=false")
                raise self._log.make_impossible(position, Code.BAD_RECORD, message, key, hint=hint)
            by_side[side] = points
        return by_side

    def _for_every_side(self, claimed: Claimed, position: int, key: str) -> list[int]:
        """Points that stand in for plays must leave nobody out."""
        sides = range(self._game.rules.sides)
        if absent := [self._game.named_side(side) for side in sides if side not in claimed]:
            message = tr_kept("{key} leaves out {sides}", key=quoted(key), sides=all_of(absent))
            raise self._log.make_impossible(position, Code.BAD_RECORD, message, key)
        return [claimed[side] for side in sides]

    def _as_text(self, claimed: Claimed) -> str:
        game = self._game
        if len(claimed) == game.rules.sides:
            return format_score(claimed[side] for side in sorted(claimed))
        return all_of(
            [joined(" ", [game.named_side(side), str(points)]) for side, points in claimed.items()]
        )


def _agrees(claimed: Claimed, points: Sequence[int]) -> bool:
    return all(points[side] == claim for side, claim in claimed.items())


def _winners_of_bare_result(game: Game, claimed_winner: int | None) -> tuple[int, ...]:
    if game.totals:
        return leaders(game.rules, game.totals)
    if claimed_winner is None:
        return tuple(range(game.rules.sides))
    return (claimed_winner,)


def _may_have_won_by_count_order(game: Game, winner: int) -> bool:
    """Whether a tie under `count-order` rests on a breakdown that the record does not hold."""
    rules, totals = game.rules, game.totals
    if rules.tie != "count-order" or rules.rounds or not totals:
        return False
    breakdown_is_missing = not game.rounds or (
        game.rounds[-1].breakdown is None and not game.finished
    )
    return breakdown_is_missing and winner in leaders(rules, totals) and max(totals) >= rules.target


def _may_have_won_a_tie_break(game: Game, winner: int) -> bool:
    """Whether a result alone has that side level. A tournament may then cut the cards."""
    if game.rounds or not game.totals or game.rules.tie == "draw":
        return False
    return game.is_level and winner in leaders(game.rules, game.totals)


def _may_have_won_by_all_coins(game: Game, winner: int) -> bool:
    """Whether that would win, and the record has no plays to rule it out."""
    if not game.rules.all_coins_wins:
        return False
    if not game.rounds:
        return True
    last = game.rounds[-1]
    if last.state or last.overtime or last.points is None:
        return False
    if last.breakdown:
        return all(last.breakdown[winner][award] for award in ("coins", "settebello"))
    # Those two, at the least.
    return last.points[winner] >= 2


def _winner_is_right(game: Game, claimed_winner: int | None) -> bool:
    """Whether that side won, or with None, whether the game was drawn."""
    if claimed_winner is None:
        return len(game.winners) > 1
    return game.winners == (claimed_winner,)


def _wrong_winner(game: Game, claimed_winner: int | None) -> str:
    score = format_score(game.totals or [])
    if not game.finished:
        outcome = not_decided(game)
    elif len(game.winners) > 1:
        outcome = tr_kept("{score} is a draw", score=score)
    else:
        outcome = tr_kept("{side} won, {score}", side=game.named_side(game.winners[0]), score=score)
    if claimed_winner is None:
        return tr_kept("the result says a draw, but {outcome}", outcome=outcome)
    return tr_kept(
        "the result says {side} won, but {outcome}",
        side=game.named_side(claimed_winner),
        outcome=outcome,
    )
