"""The problems of deals and plays in words, and the count that explains a wrong score.

`plays.py` and `claims.py` decide which one applies.

>>> from scopa_logs.game.cards import cards
>>> from scopa_logs.game.rules import Rules
>>> _figures(Rules().awards["primiera"], [cards("7D 7C 6S 6B"), cards("6D 6C 7S 7B")])
'78-78'
"""

from collections.abc import Sequence

from scopa_logs.game.awards import PRIMIERAS, SCOPE, Award, Ranking
from scopa_logs.game.captures import SUM_NEEDED, ace_sweeps, legal_moves, legal_takes, takes_itself
from scopa_logs.game.cards import (
    CARD,
    OF_SUIT,
    OF_VALUE,
    Card,
    Cards,
    Move,
    format_cards,
    name,
    names,
    total_value,
)
from scopa_logs.game.codes import Code
from scopa_logs.game.round import Play
from scopa_logs.game.scoring import Points
from scopa_logs.notation.events import Event
from scopa_logs.notation.record import Place
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.problem_log import Details, Impossible, ProblemLog
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import one_of, or_list, tr, tr_kept, tr_noop, tr_plural
from scopa_logs.support.text import format_score

_MOVES_SHOWN = 12
_CAPTURES_NAMED = 3


class PlayProblems:
    """What is impossible is found before the move is made, and a breach just after."""

    def __init__(self, game: Game, played: PlayedRound, log: ProblemLog) -> None:
        assert played.state
        self._game = game
        self._played = played
        self._state = played.state
        self._log = log

    def misplaced_deal(self, position: int) -> Impossible:
        plays_per_deal = self._game.rules.plays_per_deal
        plays_since_deal = len(self._state.moves) % plays_per_deal
        if self._state.finished:
            message = tr("a deal follows the round's last play")
            hint = tr("is a round line missing?")
        elif plays_since_deal:
            message = tr(
                "new hands are dealt after {made} of the deal's {due} plays",
                made=plays_since_deal,
                due=plays_per_deal,
            )
            hint = tr("is a play missing, or written twice?")
        else:
            message = tr("these hands have just been dealt")
            hint = tr("is the line written twice?")
        return self._log.make_impossible(position, Code.OUT_OF_PLACE, message, hint=hint)

    def wrong_hand_size(self, position: int, player: str, size: int) -> Impossible:
        message = tr_plural(
            "{player} is dealt {count:,} card, not {due}",
            "{player} is dealt {count:,} cards, not {due}",
            size,
            player=player,
            due=self._game.rules.hand_size,
        )
        return self._log.make_impossible(position, Code.BAD_DEAL, message, player=player)

    def dealt_again(self, position: int, player: str, hand: list[str], seen: Cards) -> Impossible:
        repeated = next(card for card in hand if CARD[card] & seen or hand.count(card) > 1)
        message = self._already_appeared(repeated, position)
        return self._log.make_impossible(
            position, Code.DUPLICATE_CARD, message, "hands", player=player
        )

    def play_after_last(self, position: int) -> Impossible:
        message = tr("a play follows the last of the round's {count}", count=len(self._state.moves))
        hint = tr("is a play written twice, or a round line missing?")
        return self._log.make_impossible(position, Code.OUT_OF_PLACE, message, hint=hint)

    def wrong_turn(self, position: int, seat: int) -> Impossible:
        players, plays_made = self._game.players, len(self._state.moves)
        dealer = players[self._state.dealer]
        if self._log.suggests_wrong_seating(ply=plays_made + 1):
            hint = tr("{dealer} deals; are the players listed in order of play?", dealer=dealer)
        elif plays_made == 0:
            hint = tr("{dealer} deals, and the seat after the dealer leads", dealer=dealer)
        else:
            hint = tr("is a play missing, or written twice?")
        message = tr(
            "{player} plays, but it is {due}'s turn", player=players[seat], due=self._mover
        )
        details: Details = {**self._before_move(), "player": players[seat], "hint": hint}
        return self._log.make_impossible(position, Code.WRONG_TURN, message, "player", **details)

    def not_in_hand(self, position: int, card: Card) -> Impossible:
        hand = self._played.hands_left[self._state.seat]
        message = tr(
            "{player} plays {card}, but holds {hand}",
            player=self._mover,
            card=name(card),
            hand=format_cards(hand),
        )
        return self._log.make_impossible(
            position, Code.NOT_IN_HAND, message, **self._before_move(hand)
        )

    def played_again(self, position: int, card: Card) -> Impossible:
        message = self._already_appeared(name(card), position)
        details = self._before_move()
        return self._log.make_impossible(position, Code.DUPLICATE_CARD, message, "card", **details)

    def not_on_table(self, position: int, card: Card, taken: Sequence[str]) -> Impossible:
        absent = next((listed for listed in taken if not CARD[listed] & self._state.table), None)
        if absent is None:
            return self._taken_twice(position, card, taken)
        message = tr(
            "{player}'s {card} takes {absent}, which is not on the table",
            player=self._mover,
            card=name(card),
            absent=absent,
        )
        details = self._before_move(card)
        if absent == name(card) and takes_itself(self._game.rules, self._state.table, card):
            details["hint"] = tr("an ace that takes itself is written without a capture")
        elif absent == name(card):
            details["hint"] = tr("list only the cards taken from the table, not the card played")
        elif place := self._first_place_of(absent, ["take"], before=position):
            details["hint"] = tr("{card} was taken at {place}", card=absent, place=place)
        return self._log.make_impossible(position, Code.NOT_ON_TABLE, message, "take", **details)

    def _taken_twice(self, position: int, card: Card, taken: Sequence[str]) -> Impossible:
        message = tr(
            "{player}'s {card} takes {repeated} twice",
            player=self._mover,
            card=name(card),
            repeated=max(taken, key=taken.count),
        )
        details = self._before_move(card)
        return self._log.make_impossible(position, Code.NOT_ON_TABLE, message, "take", **details)

    def no_only_capture(self, position: int, card: Card, takes: Sequence[Cards]) -> Impossible:
        if takes:
            message = tr(
                "{card}x stands for the card's only capture, but it has {count} captures: "
                "write {moves}",
                card=name(card),
                count=len(takes),
                moves=or_list(_first_few([Move(card, take) for take in takes])),
            )
        else:
            message = tr(
                "{card}x stands for the card's only capture, but it has none", card=name(card)
            )
        return self._log.make_impossible(
            position, Code.BAD_RECORD, message, **self._before_move(card)
        )

    def no_only_move(self, position: int, card: Card, moves: Sequence[Move]) -> Impossible:
        if all(move.take for move in moves):
            template = tr_noop(
                "{player}'s {card} has a choice, so write its capture with x: {captures}"
            )
        else:
            template = tr_noop(
                "{player}'s {card} has a choice, so write its capture with x: {captures}; "
                "or write {card}- if it was laid down"
            )
        captures = or_list(_first_few([move for move in moves if move.take]))
        message = tr(template, player=self._mover, card=name(card), captures=captures)
        details = self._before_move(card)
        return self._log.make_impossible(position, Code.BAD_RECORD, message, "card", **details)

    def illegal_move(self, position: int, code: Code, taken: Sequence[str]) -> Problem:
        """`taken` is the capture in the order in which it was written."""
        rules, play = self._game.rules, self._state.plays[-1]
        card = play.move.card
        takes = legal_takes(rules, play.table, card)
        if code is Code.MISSED_CAPTURE:
            template = tr_noop("{player} lays {card}, which must take {due}")
        elif ace_sweeps(rules, play.table, card):
            template = tr_noop("{player}'s {card} must take the whole table, not {taken}")
        elif rules.max_take and len(taken) > rules.max_take:
            template = tr_noop("{player}'s {card} takes {taken}, but may take at most {most}")
        elif code is Code.BAD_CAPTURE:
            template = tr_noop("{player}'s {card} takes {taken}, worth {worth}, not {needed}")
        elif takes[0].bit_count() == 1:
            template = tr_noop("{player}'s {card} must take the single {due}, not {taken}")
        else:
            template = tr_noop("{player}'s {card} must take the fewest cards, {due}, not {taken}")
        message = tr_kept(
            template,
            player=self._game.named(play.seat),
            card=name(card),
            taken="+".join(taken),
            due=one_of([format_cards(take, "+") for take in takes[:_CAPTURES_NAMED]]),
            most=rules.max_take,
            worth=total_value(play.move.take),
            needed=SUM_NEEDED[rules.capture][card],
        )
        details = self._after_move(play)
        details["legal"] = _first_few(legal_moves(rules, card, play.table))
        return self._log.make_problem(position, code, message, "take", **details)

    def wrong_scopa(self, position: int) -> Problem:
        state = self._state
        play = state.plays[-1]
        if play.scopa:
            template = tr_noop("{player}'s {move} clears the table, but is marked as no scopa")
        elif not play.table and not state.table:
            template = tr_noop("{player}'s {move} is marked as a scopa, but takes only itself")
        elif state.table:
            template = tr_noop("{player}'s {move} is marked as a scopa, but leaves {table}")
        elif not state.rules.scopa_counts(len(state.moves) - 1):
            template = tr_noop(
                "{player}'s {move} is marked as a scopa, but the round's last play never is one"
            )
        else:
            template = tr_noop(
                "{player}'s {move} is marked as a scopa, but an ace's sweep is not one"
            )
        player = self._game.named(play.seat)
        message = tr_kept(template, player=player, move=play.move, table=format_cards(state.table))
        details = self._after_move(play)
        return self._log.make_problem(position, Code.WRONG_SCOPA, message, "scopa", **details)

    @property
    def _mover(self) -> str:
        return self._game.players[self._state.seat]

    def _before_move(self, playable: Cards = 0) -> Details:
        """Who is to move, on what table, and the legal moves of any `playable` cards."""
        state = self._state
        details = Details(ply=len(state.moves) + 1, player=self._mover, table=names(state.table))
        if playable:
            details["legal"] = _first_few(legal_moves(state.rules, playable, state.table))
        return details

    def _after_move(self, play: Play) -> Details:
        player = self._game.players[play.seat]
        return Details(ply=len(self._state.moves), player=player, table=names(play.table))

    def _already_appeared(self, card: str, position: int) -> str:
        place = self._first_place_of(card, ["table", "card", "hands"], before=position)
        if place is None:
            return tr("{card} has already appeared in this round, at this line", card=card)
        return tr("{card} has already appeared in this round, at {place}", card=card, place=place)

    def _first_place_of(self, card: str, keys: Sequence[str], before: int) -> Place | None:
        """Where in this round `card` first stands under one of `keys`."""
        game = self._game
        for position in range(self._played.start, before):
            event = game.resolved_events.get(position, game.record.event_at(position))
            assert event
            for key, listed in _cards_by_key(event).items():
                if key in keys and card in listed:
                    return game.record.place(position, key)
        return None


def _cards_by_key(event: Event) -> dict[str, list[str]]:
    if event["type"] == "round":
        return {"table": event.get("table", [])}
    if event["type"] == "deal":
        return {"hands": [card for hand in event["hands"].values() for card in hand]}
    if event["type"] == "play":
        return {"card": [event["card"]], "take": event.get("take") or []}
    return {}


def _first_few(moves: Sequence[Move]) -> list[str]:
    shown = [str(move) for move in moves[:_MOVES_SHOWN]]
    return [*shown, "…"] if len(moves) > _MOVES_SHOWN else shown


# A round's count in words, for the notes on a wrong score.


def how_points_were_won(game: Game, played: PlayedRound) -> list[str]:
    """A line for the points that were tied, if any were, and a line for each side."""
    assert played.state and played.breakdown
    piles = played.state.final_piles()
    lines = []
    tied = [
        _with_figures(award, piles)
        for name, award in game.rules.awards.items()
        if award.is_contest and not any(points[name] for points in played.breakdown)
    ]
    if tied:
        lines.append(tr("level, so nobody scores: {awards}", awards=", ".join(tied)))
    for side, points in enumerate(played.breakdown):
        won = ", ".join(_awards_won(game, piles, points))
        lines.append(f"{game.side_name(side)}: {won or tr('nothing')}")
    return lines


def _awards_won(game: Game, piles: Sequence[Cards], points: Points) -> list[str]:
    won = []
    for key, award in game.rules.awards.items():
        if not points[key]:
            continue
        if award.is_contest:
            won.append(_with_figures(award, piles))
        elif award.most_points == 1:
            won.append(tr(award.label))
        else:
            won.append(f"{tr(award.label)} ({points[key]})")
    if points[SCOPE]:
        won.append(tr_plural("{count:,} scopa", "{count:,} scope", points[SCOPE]))
    return won


def _with_figures(award: Award, piles: Sequence[Cards]) -> str:
    return f"{tr(award.label)} ({_figures(award, piles)})"


def _figures(award: Award, piles: Sequence[Cards]) -> str:
    """What the sides had of a contested award, in their order."""
    kind = award.kind
    if not isinstance(kind, Ranking):
        return format_score(map(kind.measure, piles))
    if not kind.best_of_each_suit:
        return _cards_compared(kind, piles)
    sums = format_score(map(PRIMIERAS["sum"].measure, piles))
    suits = [sum(1 for suit in OF_SUIT if pile & suit) for pile in piles]
    if kind == PRIMIERAS["sum"] or min(suits) == len(OF_SUIT):
        return sums
    return tr("{sums}, in {suits} suits", sums=sums, suits=format_score(suits))


def _cards_compared(ranking: Ranking, piles: Sequence[Cards]) -> str:
    """The counts of each value, up to the one that decides."""
    compared = []
    contenders = list(piles)
    for value in ranking.worths:
        counts = {pile: (pile & OF_VALUE[value]).bit_count() for pile in piles}
        score = format_score(counts[pile] for pile in piles)
        compared.append(tr("{score} in {value}s", score=score, value=value))
        most = max(counts[pile] for pile in contenders)
        contenders = [pile for pile in contenders if counts[pile] == most]
        if len(contenders) == 1:
            break
    return ", ".join(compared)
