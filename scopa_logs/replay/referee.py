"""Replaying a record, round by round, against its rules."""

from scopa_logs.game.cards import cards
from scopa_logs.game.round import Round, calls_for_redeal
from scopa_logs.game.rules import Rules
from scopa_logs.game.rules_spec import rules_for
from scopa_logs.game.scoring import winners
from scopa_logs.notation.record import FAULT, Record
from scopa_logs.replay import claims
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.ledger import Impossible, Ledger
from scopa_logs.replay.plays import PlayReferee
from scopa_logs.support.text import counted, format_score, quoted


def replay(record: Record, rules: Rules | None = None) -> Game:
    """Replay a record under its own rules, or under `rules` to see how it would fare."""
    header = record.events[0]
    if header["type"] == FAULT:
        written_id = header["written"].get("id")
        game = Game(record, written_id[:200] if isinstance(written_id, str) else None)
        game.problems.append(Ledger(game).unreadable(0).problem)
        return game
    players = header["players"]
    game = Game(
        record, header.get("id"), players, rules or rules_for(header["rules"], len(players))
    )
    _Referee(game).run()
    return game


class _Referee:
    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.events = game, game.rules, game.record.events
        self.ledger = Ledger(game)
        self.totals = game.totals = [0] * self.rules.sides
        self.sum_of_claims = [0] * self.rules.sides
        self.dealer: int | None = None
        # After a lost round the totals are unknown, and often whose deal it is.
        self.lost = self.dealer_in_doubt = False
        self.ended = False

    def run(self) -> None:
        at, events, ledger = 1, self.events, self.ledger
        while at < len(events):
            try:
                at = self._step(at)
            except Impossible as stop:
                at = self._recover(stop, at)
        ledger.close_round()
        self._warn()

    def _step(self, at: int) -> int:
        """Replay the round or result that starts at event `at`, and return the next event."""
        ledger, kind = self.ledger, self.events[at]["type"]
        if kind == FAULT:
            raise ledger.unreadable(at)
        if self.ended:
            hint = "does a new game start here?"
            raise ledger.impossible(at, "out-of-place", f"a {kind} follows the result", hint=hint)
        rounds = self.game.rounds
        # Scores may stand alone, but not after a round line, where one would be a repeat.
        alone = not rounds or self.events[rounds[-1].start]["type"] == "score"
        if kind == "round" or (kind == "score" and alone):
            return self._round(at)
        if kind == "result":
            self._result(at)
            return at + 1
        where = "follows the round's score" if rounds else "comes before any round"
        hint = "is a round line missing?"
        raise ledger.impossible(at, "out-of-place", f"a {kind} {where}", hint=hint)

    def _recover(self, stop: Impossible, began: int) -> int:
        self.ledger.lose_round(stop.problem)
        self.lost = True
        kind = self.events[stop.at]["type"]
        mid_round = stop.problem.ply not in (None, 1) or (
            kind in ("deal", "score") and stop.at > began
        )
        sure = mid_round and "dealer" in self.events[began] and stop.problem.code != "out-of-place"
        self.dealer_in_doubt = not sure
        if self.ended:
            return len(self.events)
        # A round line that cuts the last round short still opens its own.
        at = max(stop.at, began + 1)
        while at < len(self.events) and self.events[at]["type"] != "round":
            at += 1
            written = self.events[at].get("written", {}) if at < len(self.events) else {}
            if written.get("type") == "round":
                break
        return at

    def _round(self, start: int) -> int:
        ledger, events = self.ledger, self.events
        played = self._open(start)
        at = start + 1 if events[start]["type"] == "round" else start
        following = events[at]["type"] if at < len(events) else None
        if following == "score":
            self._settle(played, claims.points_of_all(ledger, at, "points"))
            return at + 1
        if "table" in events[start] or following in ("play", "deal") or not self.rules.table_size:
            state = played.state = self._lay_table(start, played)
            played.held = [0] * self.rules.players
            at = PlayReferee(ledger, played, state).run(at)
            if state.finished:
                played.count = state.points()
                self._settle(played, list(map(sum, played.count)))
        if at == len(events):
            return at
        event = events[at]
        if played.points is None and event["type"] != FAULT and not event.get("conceded"):
            done = len(played.state.plays) if played.state else 0
            due = self.rules.plays_per_round
            message = f"a {event['type']} comes after only {done} of the round's {due} plays"
            raise ledger.impossible(at, "short-round", message)
        if event["type"] == FAULT and played.points is None:
            stop = ledger.unreadable(at)
            if played.state and event["written"].get("type") == "play":
                stop.problem.ply = len(played.state.plays) + 1
            raise stop
        if event["type"] != "score":
            return at
        self._score(at, played)
        return at + 1

    def _open(self, at: int) -> PlayedRound:
        game, ledger = self.game, self.ledger
        ledger.close_round()
        number = ledger.round = (ledger.round or 0) + 1
        overtime = game.finished
        first_extra = overtime and not game.rounds[-1].overtime
        dealer = self.dealer = self._dealer(at)
        played = PlayedRound(number, at, dealer, tuple(self.totals), overtime)
        game.rounds.append(played)
        if first_extra:
            score = format_score(self.totals)
            problem = ledger.problem(at, "game-over", f"the game was already decided, at {score}")
            miscounted = not winners(self.rules, self.sum_of_claims, number - 1, None)
            cause = game.errors[0] if miscounted and self.sum_of_claims != self.totals else None
            ledger.wrong_claim(problem, cause)
        return played

    def _dealer(self, at: int) -> int:
        rules, ledger, players = self.rules, self.ledger, self.game.players
        due = None if self.dealer is None else rules.next_dealer(self.dealer)
        free = due is None or rules.rotation == "any" or self.dealer_in_doubt
        if "dealer" in self.events[at]:
            dealer = ledger.seat(at, "dealer")
            if due is not None and not free and dealer != due:
                message = f"{players[dealer]} deals, but the deal passes to {players[due]}"
                problem = ledger.problem(
                    at, "wrong-dealer", message, "dealer", player=players[dealer]
                )
                ledger.breaches.append(problem)
        elif free and (leader := self._leader(at)) is not None:
            dealer = (leader - 1) % rules.players
        else:
            return rules.players - 1 if due is None else due
        self.dealer_in_doubt = False
        return dealer

    def _leader(self, start: int) -> int | None:
        """The seat that the round's first play names."""
        for event in self.events[start + 1 : start + 2 + self.rules.players]:
            if event["type"] != "deal":
                return self.ledger.find_seat(event["player"]) if "player" in event else None
        return None

    def _lay_table(self, at: int, played: PlayedRound) -> Round:
        ledger, size = self.ledger, self.rules.table_size
        if size and "table" not in self.events[at]:
            raise ledger.impossible(
                at, "bad-record", 'a round with plays needs its "table"', "table"
            )
        written = self.events[at].get("table", [])
        table = cards(written)
        if len(written) != size:
            message = f"the table opens with {counted(len(written), 'card')}, not {size}"
            raise ledger.impossible(at, "bad-deal", message, table=written)
        if table.bit_count() < size:
            message = f"{max(written, key=written.count)} lies on the table twice"
            raise ledger.impossible(at, "duplicate-card", message, table=written)
        if calls_for_redeal(self.rules, table):
            dealer = self.game.players[played.dealer]
            message = f"with three 10s on the table, {dealer} should have dealt again"
            problem = ledger.problem(at, "missed-redeal", message, player=dealer, table=written)
            ledger.breaches.append(problem)
        return Round(self.rules, played.dealer, table)

    def _settle(self, played: PlayedRound, points: list[int]) -> None:
        played.points = points
        if played.overtime or self.lost:
            return
        for side, scored in enumerate(points):
            self.totals[side] += scored
            self.sum_of_claims[side] += scored
        self.game.winners = winners(self.rules, self.totals, played.number, played.count)

    def _score(self, at: int, played: PlayedRound) -> None:
        assert played.points is not None
        if self.events[at]["points"] == self.game.by_name(played.points):
            return
        if self.dealer_in_doubt:
            # Nothing in the round says who played what, so its points may be the other way round.
            claims.claimed_points(self.ledger, at, "points")
            return
        for side, said in claims.check_score(self.ledger, at, played).items():
            self.sum_of_claims[side] += said - played.points[side]

    def _result(self, at: int) -> None:
        ledger, event = self.ledger, self.events[at]
        ledger.close_round()
        ledger.round, self.ended = None, True
        if event.get("conceded") and not event.get("winner"):
            raise ledger.impossible(at, "bad-record", "a conceded game needs its winner")
        if "winner" not in event and "totals" not in event:
            raise ledger.impossible(at, "bad-record", 'a result needs "winner" or "totals"')
        if not self.lost:
            claims.check_result(ledger, at, self.sum_of_claims)

    def _warn(self) -> None:
        game, ledger = self.game, self.ledger
        if not (game.finished or self.lost or (self.ended and game.problems)):
            view = game.to_move()
            where = f"with {game.players[view.seat]} to play" if view else "between rounds"
            score = format_score(self.totals)
            message = f"the record stops {where}; at {score} {claims.undecided(game)}"
            game.problems.append(ledger.problem(len(self.events) - 1, "unfinished", message))
        ledger.round = None
        for at, key, close in game.record.unknown_keys:
            if at < len(self.events):
                hint = (
                    f"did you mean {quoted(close)}?" if close else 'put your own data under "meta"'
                )
                message = f"unknown key {quoted(key)}"
                game.problems.append(ledger.problem(at, "unknown-key", message, hint=hint))
        game.problems.sort(key=lambda problem: problem.line or 0)
