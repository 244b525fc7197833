"""What a log shows beside its plays: checking the tables and hands, and reading captures."""

from msgspec import Struct

from scopa_logs.game.captures import legal_takes, violation
from scopa_logs.game.cards import Card, Cards, Move, format_cards, name, names
from scopa_logs.game.codes import Claim, Code
from scopa_logs.notation.record import Capture, Record, RecordedPlay, Shown
from scopa_logs.replay.game import PlayedRound
from scopa_logs.replay.problem_log import ProblemLog, first_to_explain
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import named, tr_kept, tr_kept_plural, tr_noop


class _ShownHand(Struct, gc=False):
    position: int
    play_index: int
    cards: Cards


class ShownChecker:
    """For one round."""

    def __init__(self, players: list[str], played: PlayedRound, log: ProblemLog) -> None:
        assert played.state
        self._players = players
        self._played = played
        self._state = played.state
        self._log = log
        # The cards by which the latest table was wrong.
        self._last_difference: Cards = 0
        self._hands: list[_ShownHand] = []

    def check_before(self, position: int, beside: Shown) -> None:
        """Call it before the move is made."""
        state, shown = self._state, beside.table
        if beside.hand:
            self._hands.append(_ShownHand(position, len(state.moves), beside.hand))
        # The dealer may have taken an opening fifteen, which the log still shows as it was dealt.
        if shown is None or (not state.moves and shown == state.opening_table):
            return
        if shown != state.table or self._last_difference:
            self._compare(position, "table", shown, play_index=len(state.moves))

    def check_after(self, position: int, beside: Shown) -> None:
        """Call it once the move is made."""
        state, shown = self._state, beside.table_after
        # Many apps show the round's last table with the leftovers already swept away.
        if shown is None or (state.finished and not shown):
            return
        self._compare(position, "table after", shown, play_index=len(state.moves) - 1)

    def move_leaving(self, card: Card, after: Cards) -> Move:
        """The move by which `card` leaves the table as `after` shows it."""
        rules, table = self._state.rules, self._state.table
        if self._state.plays_left == 1 and not after:
            # The leftovers went too. Whichever capture was made, its player got every card.
            takes = legal_takes(rules, table, card)
            return Move(card, takes[0] if takes else 0)
        move = Move(card, table & ~after)
        if after & card and violation(rules, table, move):
            # The card lies there, so what is lacking is a slip in the table, and no capture.
            return Move(card)
        return move

    def _compare(self, position: int, key: str, shown: Cards, play_index: int) -> None:
        state, log = self._state, self._log
        difference = shown ^ state.table
        # A card that has gone astray stays so, row after row, and is named only once.
        is_news = difference not in (0, self._last_difference)
        self._last_difference = difference
        if not is_news:
            return
        breach = log.make_problem(
            position,
            Code.WRONG_TABLE,
            _wrong_table(key, extra=shown & difference, missing=state.table & difference),
            key,
            ply=play_index + 1,
            player=self._players[state.seat_at(play_index)],
            table=names(state.table),
        )
        earlier = self._first_pending(Code.WRONG_TABLE)
        # What explains a wrong scopa is an illegal move, which leaves a wrong table as well.
        log.add_breach(breach, earlier or first_to_explain(Claim.SCOPA, reversed(log.pending)))

    def _first_pending(self, code: Code) -> Problem | None:
        return next((one for one in self._log.pending if one.code == code), None)

    def check_hands(self) -> None:
        """Call it after the round's plays, which show what each player really held."""
        if not self._hands:
            return
        state, held = self._state, self._played.hands()
        # A log shows the mover's hand either before each play or after it.
        before = sum(bool(hand.cards & state.moves[hand.play_index].card) for hand in self._hands)
        are_after = 2 * before < len(self._hands)
        for hand in self._hands:
            if hand.cards == held[hand.play_index] and not are_after:
                continue
            if message := self._wrong_hand(hand, held[hand.play_index], are_after):
                # The app is at fault, and so the problem has no player.
                breach = self._log.make_problem(
                    hand.position, Code.WRONG_HAND, message, "hand", ply=hand.play_index + 1
                )
                self._log.add_breach(breach, self._first_pending(Code.WRONG_HAND))

    def _cards_not_held(self, play_index: int) -> Cards:
        """Those of the opening table, of earlier plays, and of the other seats' later ones."""
        state = self._state
        return state.opening_table | sum(
            move.card
            for index, move in enumerate(state.moves)
            if index < play_index or state.seat_at(index) != state.seat_at(play_index)
        )

    def _wrong_hand(self, hand: _ShownHand, held: Cards, is_after: bool) -> str | None:
        """`held` is 0 in a deal that stops part-way."""
        play = self._state.plays[hand.play_index]
        player, card = named(play.seat, self._players[play.seat]), play.move.card
        size = self._state.rules.cards_in_hand(hand.play_index)
        if is_after:
            held, size = held & ~card, size - 1
        # After a deal's last card, the hand may be the next deal's.
        if not size or hand.cards == held:
            return None
        shown = format_cards(hand.cards)
        if held:
            return tr_kept(
                "{player}'s hand shows {shown}, but by the plays it is {held}",
                player=player,
                shown=shown,
                held=format_cards(held),
            )
        if not is_after and not hand.cards & card:
            return tr_kept(
                "{player} plays {card}, but holds {hand}",
                player=player,
                card=name(card),
                hand=shown,
            )
        if elsewhere := hand.cards & self._cards_not_held(hand.play_index):
            return tr_kept(
                "{player}'s hand shows {shown}, which is elsewhere",
                player=player,
                shown=format_cards(elsewhere),
            )
        if hand.cards.bit_count() == size:
            return None
        return tr_kept_plural(
            "{player}'s hand shows {count:,} card, not {due}",
            "{player}'s hand shows {count:,} cards, not {due}",
            hand.cards.bit_count(),
            player=player,
            due=size,
        )


def _wrong_table(key: str, extra: Cards, missing: Cards) -> str:
    if key == "table":
        if extra and missing:
            template = tr_noop("the table before this play shows {extra} in place of {missing}")
        elif extra:
            template = tr_noop("the table before this play shows {extra}, which the replay lacks")
        else:
            template = tr_noop("the table before this play lacks {missing}")
    elif extra and missing:
        template = tr_noop("the table after this play shows {extra} in place of {missing}")
    elif extra:
        template = tr_noop("the table after this play shows {extra}, which the replay lacks")
    else:
        template = tr_noop("the table after this play lacks {missing}")
    return tr_kept(template, extra=format_cards(extra), missing=format_cards(missing))


def shows_tables_after_plays(record: Record) -> bool:
    """Whether the tables given as before each play would all be right as the tables after it.

    It needs no replay, which such a record seldom survives: even its opening table is wrong.
    """
    tables_that_fit = 0
    previous: Cards | None = None
    for entry in record.entries:
        if isinstance(entry, RecordedPlay):
            shown = entry.shown or Shown()
            if shown.table_after is not None:
                return False
            # An empty table proves nothing, since the leftovers may have been swept away.
            if shown.table:
                is_stated = entry.capture is Capture.LISTED
                take = entry.move.take if is_stated else None
                if not _may_leave(previous, entry.move.card, take, shown.table):
                    return False
                if is_stated or previous is not None:
                    tables_that_fit += 1
            previous = shown.table
        elif not isinstance(entry, dict) or entry["type"] == "round":
            previous = None
    return tables_that_fit > 0


def _may_leave(table: Cards | None, card: Card, take: Cards | None, after: Cards) -> bool:
    """Whether playing `card` on `table` may leave `after`. None is what is not known."""
    if after & card:
        return not take and (table is None or after == table | card)
    if take is None:
        return table is None or (after != table and not after & ~table)
    return bool(take) and not after & take and (table is None or table == after | take)
