"""Finding the reason for a loss, by comparing the played move with the best one.

The search says in which awards the loss lies. Only there do `near_causes.py` and `far_causes.py`
look for a difference between the two moves, so nothing is blamed that cost nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.analysis.aftermath import Pairing, scoring_sweepers
from scopa_logs.analysis.facts import (
    Chances,
    Clincher,
    Cost,
    Ending,
    Fact,
    LastCapture,
    OtherHand,
    Outcome,
    Pairs,
    PassedScopa,
    Reason,
    ReasonCode,
    Unsure,
    Untested,
    WeakerMove,
    Winnings,
)
from scopa_logs.analysis.judge import Aim, Judge
from scopa_logs.analysis.reasons.contrast import Candidate, Cause, Contrast
from scopa_logs.analysis.reasons.far_causes import far_causes
from scopa_logs.analysis.reasons.near_causes import near_causes
from scopa_logs.analysis.reasons.stakes import Stake, stakes_of, standing
from scopa_logs.analysis.scale import INACCURACY
from scopa_logs.analysis.verdicts import MoveValue
from scopa_logs.game.awards import CATEGORIES, SCOPE, Most
from scopa_logs.game.captures import is_scopa
from scopa_logs.game.cards import Cards, Move, each_card
from scopa_logs.game.round import Round
from scopa_logs.game.view import View, round_of, view_of

# An award is looked into if it has this share of the loss, or more of it than any other.
_LEAST_SHARE = 0.2
# An obvious cause is the reason only if its award is the costliest, or has this share of the loss.
_LEAST_OBVIOUS_SHARE = 0.3
# A cause of this size is told without looking further ahead.
_LARGE_SIZE = 0.15
# A second cause is told only if it is so many times the least size.
_SECOND_CAUSE_FACTOR = 3
# How much more often the best move must bring the last capture, for that to be named: beside
# another cause, with no other cause, and as the result of spariglio.
_MORE_LAST_CAPTURES = 0.3
_MORE_LAST_CAPTURES_ALONE = 0.15
_MORE_LAST_CAPTURES_BY_PAIRS = 0.05
# The last capture is a reason only within this many plays of the end, or this many turns each.
_CLOSING_PLAYS = 10
_CLOSING_TURNS = 3
# An exact ending of at most so many plays is spelt out.
_LONGEST_LINE = 6
# A player sees these causes at once, so they need no ending spelt out.
_OBVIOUS_CODES = (
    ReasonCode.MISSED_SCOPA,
    ReasonCode.MISSED_SETTEBELLO,
    ReasonCode.MISSED_SEVEN,
    ReasonCode.GAVE_SCOPA,
    ReasonCode.GAVE_SETTEBELLO,
    ReasonCode.GAVE_SEVEN,
)


def doubt(view: View, played: MoveValue, best: MoveValue) -> Reason:
    """What is said of an unclear move."""
    return Reason(None, _with_passed_scopa(view, played, best, [Unsure()]))


def untested(view: View, played: MoveValue, best: MoveValue) -> Reason:
    """What is said of a move that the judge dislikes, under rules for which it is not tested."""
    return Reason(None, _with_passed_scopa(view, played, best, [Untested()]))


def reason_for(
    judge: Judge, aim: Aim, view: View, played: MoveValue, best: MoveValue, exact: bool
) -> Reason:
    """Why a flagged move lost. `judge` is asked only to play out an exact ending."""
    inquiry = _Inquiry(judge, aim, view, played, best, exact)
    reason = inquiry.reason()
    facts = list(reason.facts)
    gives_up_points = sum(inquiry.costs.values()) <= 0
    if not gives_up_points:
        facts.append(Cost(inquiry.costs))
    if aim.to_win and played.chance and best.chance:
        # The chances stand beside every such move, and are a reason only where points are none.
        decides_game = played.chance.value == 0 or best.chance.value == 1
        if gives_up_points or decides_game:
            facts.append(Chances(played.chance.value, best.chance.value, gives_up_points))
    return reason._replace(facts=_with_passed_scopa(view, played, best, facts))


def _with_passed_scopa(
    view: View, played: MoveValue, best: MoveValue, facts: list[Fact]
) -> list[Fact]:
    """A scopa that was passed up is named first, whether or not it is where the loss lies."""
    rules, table = view.rules, view.table
    sweepers = scoring_sweepers(rules, table, view.play_index) & view.hand
    if not sweepers or is_scopa(rules, table, played.move, view.play_index):
        return facts
    card = best.move.card if best.move.card & sweepers else next(each_card(sweepers))
    others = [fact for fact in facts if not isinstance(fact, PassedScopa)]
    return [PassedScopa(str(Move(card, table))), *others]


class _Finding(NamedTuple):
    stake: Stake
    cause: Cause


class _Inquiry:
    def __init__(
        self, judge: Judge, aim: Aim, view: View, played: MoveValue, best: MoveValue, exact: bool
    ) -> None:
        self.judge, self.view, self.rules, self.exact = judge, view, view.rules, exact
        self.aim = aim
        self.played, self.best = Candidate(view, played), Candidate(view, best)
        self.plays_left = view.rules.plays_per_round - view.play_index
        self.costs = _costs_by_award(view, played, best)
        costliest, *others = sorted(self.costs, key=lambda award: -self.costs[award])
        # A move that is graded by the chance of winning may lose no margin at all.
        self.loss = max(sum(self.costs.values()), INACCURACY)
        least = _LEAST_SHARE * self.loss
        self.awards = [costliest, *(award for award in others if self.costs[award] >= least)]
        # Where the lowest total wins, the last capture is nothing to wish for.
        gap = best.last_capture - played.last_capture
        self.last_captures_lost = 0.0 if view.rules.lowest_wins else gap

    def reason(self) -> Reason:
        findings = self._causes()
        first = next(findings, None)
        is_obvious = first is not None and first.cause.code in _OBVIOUS_CODES
        if self.exact and self.plays_left <= _LONGEST_LINE and not is_obvious:
            return self._ending()
        if first is None:
            return self._without_cause()

        cause = first.cause
        facts = [cause.fact, *self._clinchers(cause), *self._standing(first.stake.award)]
        pairs = self._spariglio()
        loses_last_capture = self._loses_last_capture(_MORE_LAST_CAPTURES)
        # Spariglio or the last capture may displace a cause that is not obvious.
        if not is_obvious:
            if pairs and (loses_last_capture or cause.size < _LARGE_SIZE):
                return Reason(ReasonCode.SPARIGLIO, [*pairs, *facts], counting=True)
            if loses_last_capture:
                return Reason(
                    ReasonCode.LAST_CAPTURE, [self._last_capture(), *facts], counting=True
                )
        # The cause stands, and gets at most one more fact.
        if loses_last_capture:
            facts += pairs or [self._last_capture()]
        else:
            facts += pairs or _second_cause(cause, findings)
        return Reason(cause.code, facts, cause.counting)

    def _causes(self) -> Iterator[_Finding]:
        """At most one for each award, the costliest first."""
        least = _LEAST_OBVIOUS_SHARE * self.loss
        for award in self.awards:
            is_major = award == self.awards[0] or self.costs[award] >= least
            for stake in stakes_of(self.view, award):
                cause = _greatest_cause(Contrast(stake, self.played, self.best))
                if cause and (is_major or cause.code not in _OBVIOUS_CODES):
                    yield _Finding(stake, cause)
                    break

    def _without_cause(self) -> Reason:
        race = self._standing(self.awards[0])
        if pairs := self._spariglio():
            return Reason(ReasonCode.SPARIGLIO, [*pairs, *race], counting=True)
        if self._loses_last_capture(_MORE_LAST_CAPTURES_ALONE):
            return Reason(ReasonCode.LAST_CAPTURE, [self._last_capture(), *race], counting=True)
        code = _kind_of_weaker_move(self.played.move, self.best.move)
        facts = [WeakerMove(code.value), *self._background(), *race]
        return Reason(code, facts, counting=True if self.exact else None)

    def _standing(self, award: str) -> list[Fact]:
        race = standing(self.view, award)
        return [race] if race else []

    def _ending(self) -> Reason:
        view = self.view
        played = _best_play(self.judge, self.aim, view, self.played.move)
        best = _best_play(self.judge, self.aim, view, self.best.move)
        facts: list[Fact] = []
        if self.plays_left > 1:
            facts.append(Ending(view.unseen, [*map(str, played.moves)], [*map(str, best.moves)]))
        code = ReasonCode.MISPLAYED_ENDING
        if self._loses_last_capture(_MORE_LAST_CAPTURES):
            code = ReasonCode.LAST_CAPTURE
            facts.append(self._last_capture())
        for award, cost in self.costs.items():
            if cost > 0 and (outcome := _outcome(view, award, played, best)):
                facts.append(outcome)
        return Reason(code, facts, counting=True)

    def _loses_last_capture(self, how_often: float) -> bool:
        rules = self.rules
        return (
            rules.leftovers == "last"
            and self.plays_left <= max(_CLOSING_PLAYS, _CLOSING_TURNS * rules.players)
            and self.last_captures_lost >= how_often
        )

    def _spariglio(self) -> list[Fact]:
        """A `Pairs` fact, if the best move leaves the values better paired for the mover's side.

        The dealer plays last. So even counts of a value bring the dealer's side the last capture,
        and odd counts help the other side.
        """
        view, rules = self.view, self.rules
        if not rules.one_deal or rules.leftovers != "last":
            return []
        if self.last_captures_lost < _MORE_LAST_CAPTURES_BY_PAIRS or self.awards == [SCOPE]:
            return []
        is_dealers_side = rules.side_of(round_of(view).dealer) == rules.side_of(view.seat)
        played_good, played_bad = _good_and_bad(self.played.pairing(), is_dealers_side)
        best_good, best_bad = _good_and_bad(self.best.pairing(), is_dealers_side)
        if (best_good | played_bad).bit_count() <= (played_good | best_bad).bit_count():
            return []
        pairs = Pairs(
            spoilt=played_bad & ~best_bad,
            mended=best_good & ~played_good,
            is_dealers_side=is_dealers_side,
            chance=self.played.valued.last_capture,
            chance_after_best=self.best.valued.last_capture,
        )
        return [pairs]

    def _last_capture(self) -> LastCapture:
        return LastCapture(self.played.valued.last_capture, self.best.valued.last_capture)

    def _clinchers(self, cause: Cause) -> Iterator[Clincher]:
        if not isinstance(cause.fact, Winnings) or self.rules.lowest_wins:
            return
        award = cause.fact.award
        is_early = self.plays_left > self.rules.plays_per_round // 2
        if award == "settebello" or (is_early and award not in self.rules.extras):
            return
        for clincher in self.best.clinchers():
            if clincher.award == award:
                yield clincher

    def _background(self) -> Iterator[Fact]:
        """What is worth knowing where no cause is found."""
        if self.exact:
            yield OtherHand(self.view.unseen)


def _good_and_bad(pairing: Pairing, is_dealers_side: bool) -> tuple[Cards, Cards]:
    """The values that a move turns in the mover's favour, and against."""
    if is_dealers_side:
        return pairing.paired, pairing.unpaired
    return pairing.unpaired, pairing.paired


def _greatest_cause(contrast: Contrast) -> Cause | None:
    causes = list(near_causes(contrast))
    if not any(cause.size >= _LARGE_SIZE or cause.code in _OBVIOUS_CODES for cause in causes):
        causes += far_causes(contrast)
    greatest = max(causes, key=lambda cause: cause.size, default=None)
    return greatest if greatest and greatest.size >= contrast.stake.least_size else None


def _second_cause(first: Cause, others: Iterator[_Finding]) -> list[Fact]:
    """The same capture often wins cards, coins and a seven, and need not be told thrice."""
    for stake, cause in others:
        is_news = type(cause.fact) is not type(first.fact) or stake.award in (SCOPE, "settebello")
        if is_news and cause.size >= _SECOND_CAUSE_FACTOR * stake.least_size:
            return [cause.fact]
    return []


def _costs_by_award(view: View, played: MoveValue, best: MoveValue) -> dict[str, float]:
    parts = zip(CATEGORIES, best.parts, played.parts, strict=True)
    costs = {category: better - worse for category, better, worse in parts}
    del costs["extras"]
    extras = [name for name in view.rules.awards if name in view.rules.extras]
    for index, name in enumerate(extras):
        costs[name] = best.extra_parts[index] - played.extra_parts[index]
    return costs


def _kind_of_weaker_move(played: Move, best: Move) -> ReasonCode:
    if played.take and best.take:
        return ReasonCode.WRONG_CAPTURE
    if best.take:
        return ReasonCode.PASSED_CAPTURE
    if played.take:
        return ReasonCode.HASTY_CAPTURE
    return ReasonCode.WRONG_DISCARD


class _BestPlay(NamedTuple):
    moves: list[Move]
    end: Round


def _best_play(judge: Judge, aim: Aim, view: View, move: Move) -> _BestPlay:
    """From `move` on. All that the mover has not seen must be in the next player's hand."""
    state = round_of(view)
    state.push(move)
    moves = [move]
    to_play, waiting = view.unseen, view.hand & ~move.card
    while not state.finished:
        turn = view_of(state, to_play, view.totals)
        legal = turn.legal_moves()
        move = legal[0] if len(legal) == 1 else judge.value(turn, legal, aim=aim).best.move
        state.push(move)
        moves.append(move)
        to_play, waiting = waiting, to_play & ~move.card
    return _BestPlay(moves, state)


def _outcome(view: View, award: str, played: _BestPlay, best: _BestPlay) -> Outcome | None:
    """None unless the award is for the most cards of a kind, and the two lines' counts differ."""
    kind = view.rules.awards[award].kind if award != SCOPE else None
    if not isinstance(kind, Most):
        return None

    def shares(line: _BestPlay) -> list[int]:
        by_side = [kind.measure(pile) for pile in line.end.final_piles()]
        own = by_side.pop(view.rules.side_of(view.seat))
        return [own, max(by_side)]

    after_played, after_best = shares(played), shares(best)
    return Outcome(award, after_played, after_best) if after_played != after_best else None
