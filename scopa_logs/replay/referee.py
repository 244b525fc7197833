"""Replaying a record, round by round, against its rules.

This module follows the order of events, the dealer and the totals. `plays.py` replays the deals
and plays within a round, and `claims.py` checks scores and the result.

A *breach* is noted, and the replay goes on as recorded. What is *impossible* raises `Impossible`,
and the replay resumes at the next round.

>>> game = replay(Record.of_events([
...     {"type": "game", "players": ["Anna", "Bruno"], "rules": "classic"},
...     {"type": "round", "table": ["4B", "3S", "9C", "2D"]},
...     {"type": "play", "card": "9S"},
... ]))
>>> game.status, game.errors[0].message
('irregular', 'Anna lays 9S, which must take 9C')
"""

from scopa_logs.game.cards import cards, total_value
from scopa_logs.game.codes import Code
from scopa_logs.game.round import Round, calls_for_redeal, has_too_many_kings
from scopa_logs.game.rules import Rules, no_whole_deals
from scopa_logs.game.scoring import leaders, outright_winner, winners
from scopa_logs.notation import limits
from scopa_logs.notation.events import Event, ResultEvent, RoundEvent, ScoreEvent, event_word
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.raw import type_of
from scopa_logs.notation.record import Record, RecordedPlay, event_of
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.replay.claims import ClaimChecker
from scopa_logs.replay.detail import cards_shown
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.open_rules import settle
from scopa_logs.replay.plays import PlayReferee
from scopa_logs.replay.problem_log import Impossible, ProblemLog
from scopa_logs.replay.seating import Seating
from scopa_logs.replay.warnings import add_warnings
from scopa_logs.support.messages import tr, tr_kept, tr_noop, tr_plural
from scopa_logs.support.text import format_score


def replay(record: Record, rules: Rules | None = None, stop_at_error: bool = False) -> Game:
    """Replay a record under its own rules, or under `rules` to see how it would fare.

    With `stop_at_error`, the rounds after the first faulty one are left out.
    """
    if record.open_rules:
        settle(record, replay)
    header = record.entries[0]
    if isinstance(header, Fault):
        return _without_header(record, header)
    assert isinstance(header, dict) and header["type"] == "game"
    players = header["players"]
    game = Game(
        record, header.get("id"), players, rules or rules_for(header["rules"], len(players))
    )
    _Referee(game).run(stop_at_error)
    return game


def _without_header(record: Record, fault: Fault) -> Game:
    written_id = fault.fields.get("id")
    game = Game(record, written_id[: limits.NAME_LENGTH] if isinstance(written_id, str) else None)
    game.problems.append(ProblemLog(game).make_unreadable(0, fault).problem)
    return game


class _Referee:
    """The methods that replay several events return the position of the next."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rules = game.rules
        self.record = game.record
        self.entries = game.record.entries
        self.log = ProblemLog(game)
        self.seating = Seating(game.players, self.log)
        self.claims = ClaimChecker(game, self.log, self.seating)
        game.totals = [0] * game.rules.sides
        self.last_dealer: int | None = None
        # After an impossible round the totals are unknown, and often whose deal it is.
        self.totals_unknown = False
        self.dealer_in_doubt = False
        self.has_result = False

    def run(self, stop_at_error: bool) -> None:
        position = 1
        while position < len(self.entries):
            try:
                position = self._replay_round_or_result(position)
            except Impossible as error:
                position = self._recover(error, position)
            if stop_at_error and (self.log.pending or self.game.problems):
                break
        self.log.close_round()
        if self.record.rules_are_assumed:
            self._check_assumed_rules()
        add_warnings(self.game, self.log, unfinished=self._is_merely_unfinished())
        self.game.problems.sort(key=lambda problem: problem.line or 0)

    def _check_assumed_rules(self) -> None:
        """Where the players played on and another side won, the usual rules were not theirs."""
        game = self.game
        later = [played for played in game.rounds if played.overtime and played.points]
        if not later or self.totals_unknown:
            return
        scores = [game.totals or [], *(played.points or [] for played in later)]
        at_the_end = list(map(sum, zip(*scores, strict=True)))
        if leaders(self.rules, at_the_end) == game.winners:
            return
        message = tr(
            "no rules are stated, and the winner depends on them: a game to {target} ends "
            "{score}, but this one goes on to {last_score}",
            target=self.rules.target,
            score=format_score(game.totals or []),
            last_score=format_score(at_the_end),
        )
        hint = tr('write the rules in a title or a column "rules", or pass --rules')
        self.log.round = later[0].number
        game.problems = [one for one in game.problems if one.code != Code.GAME_OVER]
        game.problems.append(
            self.log.make_problem(later[0].start, Code.UNSTATED_RULES, message, hint=hint)
        )

    def _is_merely_unfinished(self) -> bool:
        """Whether the game is undecided only because its record stops early."""
        if self.game.finished or self.totals_unknown:
            return False
        # A record with a result has not stopped early. If it has an error, that says enough.
        return not (self.has_result and self.game.problems)

    def _replay_round_or_result(self, position: int) -> int:
        entry = self.entries[position]
        if isinstance(entry, Fault):
            raise self.log.make_unreadable(position, entry)
        event = event_of(entry)
        if self.has_result:
            raise self._out_of_place(position, event)
        if event["type"] == "round":
            return self._replay_round(position, event)
        if event["type"] == "score" and self._scores_stand_alone():
            self._settle_by_score(self._open_round(position, event), position, event)
            return position + 1
        if event["type"] == "result":
            self._replay_result(position, event)
            return position + 1
        raise self._out_of_place(position, event)

    def _scores_stand_alone(self) -> bool:
        """Whether a score here is a new round. After a `round` event it is that round's second."""
        rounds = self.game.rounds
        return not rounds or type_of(self.entries[rounds[-1].start]) == "score"

    def _out_of_place(self, position: int, event: Event) -> Impossible:
        hint = tr("is a round line missing?")
        if self.has_result:
            message = tr("a {event_type} follows the result", event_type=event_word(event["type"]))
            hint = tr("does a new game start here?")
        elif self.game.rounds:
            message = tr(
                "a {event_type} follows the round's score", event_type=event_word(event["type"])
            )
        else:
            message = tr(
                "a {event_type} comes before any round", event_type=event_word(event["type"])
            )
        return self.log.make_impossible(position, Code.OUT_OF_PLACE, message, hint=hint)

    def _replay_round(self, start: int, opening: RoundEvent) -> int:
        played = self._open_round(start, opening)
        if score := self._score_at(start + 1):
            self._settle_by_score(played, start + 1, score)
            return start + 2

        position = self._replay_plays(played, opening)
        if not played.is_over:
            self._check_may_stop_short(played, position)
        elif score := self._score_at(position):
            self.claims.check_score(played, position, score, self.dealer_in_doubt)
            position += 1
        return position

    def _score_at(self, position: int) -> ScoreEvent | None:
        entry = self.entries[position] if position < len(self.entries) else None
        return entry if isinstance(entry, dict) and entry["type"] == "score" else None

    def _replay_plays(self, played: PlayedRound, opening: RoundEvent) -> int:
        """Lay the table, replay the deals and plays, and count the round if they finish it."""
        position = played.start + 1
        following = self.entries[position] if position < len(self.entries) else None
        is_deal = isinstance(following, dict) and following["type"] == "deal"
        has_plays = is_deal or isinstance(following, RecordedPlay)
        if not has_plays and "table" not in opening and self.rules.table_size > 0:
            # A round line alone: no card is known yet.
            return position
        state = played.state = self._lay_table(played.start, opening, played.dealer)
        position = PlayReferee(self.game, played, self.log, self.seating).run(position)
        if state.finished:
            played.breakdown = state.points()
            self._settle(played, [points.total() for points in played.breakdown])
        return position

    def _check_may_stop_short(self, played: PlayedRound, position: int) -> None:
        """A round that is not over needs the record's end, a concession or an outright win."""
        if position == len(self.entries):
            return
        entry = self.entries[position]
        plays_made = len(played.state.moves) if played.state else 0
        if isinstance(entry, Fault):
            error = self.log.make_unreadable(position, entry)
            if played.state and entry.event_type == "play":
                error.problem.ply = plays_made + 1
            raise error
        event = event_of(entry)
        winner = outright_winner(self.rules, played.state.piles if played.state else [])
        if event["type"] == "result" and winner is not None and not self.game.finished:
            self.game.winners = (winner,)
        elif not (event.get("conceded") or event.get("walkover")):
            message = tr(
                "a {event_type} comes after only {made} of the round's {due} plays",
                event_type=event_word(event["type"]),
                made=plays_made,
                due=self.rules.plays_per_round,
            )
            raise self.log.make_impossible(position, Code.SHORT_ROUND, message)

    def _open_round(self, position: int, opening: RoundEvent | ScoreEvent) -> PlayedRound:
        game = self.game
        self.log.close_round()
        number = self.log.round = (self.log.round or 0) + 1
        dealer = self.last_dealer = self._find_dealer(position, opening)
        if game.finished and not game.rounds[-1].overtime:
            self.claims.report_overtime(position, rounds_before=number - 1)
        played = PlayedRound(
            number,
            position,
            dealer,
            tuple(game.totals or []),
            overtime=game.finished,
            dealer_is_named="dealer" in opening,
        )
        game.rounds.append(played)
        return played

    def _find_dealer(self, position: int, opening: RoundEvent | ScoreEvent) -> int:
        """As the round names, or else as its first play shows, or else as the deal passes."""
        rules = self.rules
        if self.last_dealer is None:
            due, may_be_anyone = rules.players - 1, True
        else:
            due = rules.next_dealer(self.last_dealer)
            may_be_anyone = rules.rotation == "any" or self.dealer_in_doubt

        if opening["type"] == "round" and "dealer" in opening:
            dealer = self._named_dealer(position, opening)
            if dealer != due and not may_be_anyone:
                self._report_wrong_dealer(position, dealer, due)
        elif may_be_anyone and (leader := self._named_leader(position)) is not None:
            dealer = (leader - 1) % rules.players
        else:
            return due
        self.dealer_in_doubt = False
        return dealer

    def _named_dealer(self, position: int, opening: RoundEvent) -> int:
        seat = self.seating.seat(opening["dealer"], position, "dealer")
        if opening["dealer"] != self.game.players[seat]:
            respelled: RoundEvent = {**opening, "dealer": self.game.players[seat]}
            self.game.resolved_events[position] = respelled
        return seat

    def _named_leader(self, start: int) -> int | None:
        """The seat that the round's first play names. Each hand may have a deal line before it."""
        for position in range(start + 1, start + 2 + self.rules.players):
            event = self.record.event_at(position)
            if event and event["type"] == "play" and "player" in event:
                return self.seating.find(event["player"])
            if event is None or event["type"] != "deal":
                break
        return None

    def _report_wrong_dealer(self, position: int, dealer: int, due: int) -> None:
        players = self.game.players
        message = tr_kept(
            "{dealer} deals, but the deal passes to {due}",
            dealer=self.game.named(dealer),
            due=self.game.named(due),
        )
        self.log.add_breach(
            self.log.make_problem(
                position, Code.WRONG_DEALER, message, "dealer", player=players[dealer]
            )
        )

    def _lay_table(self, position: int, opening: RoundEvent, dealer: int) -> Round:
        log, size = self.log, self.rules.table_size
        if not self.rules.can_be_dealt:
            raise log.make_impossible(position, Code.BAD_RULES, no_whole_deals(self.rules))
        if size and "table" not in opening:
            message = tr('a round with plays needs its "table"')
            raise log.make_impossible(position, Code.BAD_RECORD, message, "table")
        written = list(opening.get("table", []))
        if len(written) != size:
            message = tr_plural(
                "the table opens with {count:,} card, not {size}",
                "the table opens with {count:,} cards, not {size}",
                len(written),
                size=size,
            )
            raise log.make_impossible(position, Code.BAD_DEAL, message, table=written)
        table = cards(written)
        if table.bit_count() < size:
            message = tr("{card} lies on the table twice", card=max(written, key=written.count))
            raise log.make_impossible(position, Code.DUPLICATE_CARD, message, table=written)
        if calls_for_redeal(self.rules, table):
            name = self.game.players[dealer]
            if has_too_many_kings(self.rules, table):
                template = tr_noop("with three 10s on the table, {name} should have dealt again")
            else:
                template = tr_noop(
                    "the table adds up to {total}, so {name} should have dealt again"
                )
            message = tr_kept(template, name=self.game.named(dealer), total=total_value(table))
            log.add_breach(
                log.make_problem(position, Code.MISSED_REDEAL, message, player=name, table=written)
            )
        return Round(self.rules, dealer, table)

    def _settle_by_score(self, played: PlayedRound, position: int, score: ScoreEvent) -> None:
        """End a round without plays, whose score has to be taken on trust."""
        points, played.breakdown = self.claims.score_on_trust(played, position, score)
        self._settle(played, points)

    def _settle(self, played: PlayedRound, points: list[int]) -> None:
        played.points = points
        if played.overtime or self.totals_unknown:
            return
        totals = [
            before + scored for before, scored in zip(played.totals_before, points, strict=True)
        ]
        self.game.totals = totals
        if played.state:
            piles = played.state.final_piles()
        else:
            piles = [cards_shown(self.rules, detail) for detail in played.breakdown or []]
        self.game.winners = winners(self.rules, totals, played.number, played.breakdown, piles)

    def _replay_result(self, position: int, result: ResultEvent) -> None:
        self.log.close_round()
        self.log.round = None
        self.has_result = True
        if result.get("conceded") and not result.get("winner"):
            message = tr("a conceded game needs its winner")
            raise self.log.make_impossible(position, Code.BAD_RECORD, message)
        if "winner" not in result and "totals" not in result:
            message = tr('a result needs "winner" or "totals"')
            raise self.log.make_impossible(position, Code.BAD_RECORD, message)
        if not self.totals_unknown:
            self.claims.take_result(position, result)

    def _recover(self, error: Impossible, start: int) -> int:
        """Give up the round that began at `start`, and find the next."""
        self.log.abandon_round(error.problem)
        self.totals_unknown = True
        self.dealer_in_doubt = not self._dealer_is_sure(error, start)
        if self.has_result:
            return len(self.entries)

        # A round line that cuts the last round short still opens its own.
        resume = max(error.position, start + 1)
        event = self.record.event_at(resume)
        if event and event["type"] == "round":
            return resume
        for position in range(resume + 1, len(self.entries)):
            # An unreadable round line counts too, so that its error is reported.
            if type_of(self.entries[position]) == "round":
                return position
        return len(self.entries)

    def _dealer_is_sure(self, error: Impossible, start: int) -> bool:
        """Whether the abandoned round named its dealer, and its error casts no doubt on that.

        An error in the round line or in the first play may come of a wrong dealer. One in a
        later play, or in the hands or the score, is about something else.
        """
        opening = self.record.event_at(start)
        if opening is None or "dealer" not in opening:
            return False
        if error.problem.code == Code.OUT_OF_PLACE:
            # A round line may be missing, and with it a change of dealer.
            return False
        failed = self.record.event_at(error.position)
        failed_at_deal_or_score = failed is not None and failed["type"] in ("deal", "score")
        return failed_at_deal_or_score or (error.problem.ply or 0) > 1
