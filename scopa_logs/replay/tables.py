"""The tables that a log shows beside its plays: checking them, and reading captures from them."""

from scopa_logs.game.captures import legal_takes, violation
from scopa_logs.game.cards import CARD, Card, Cards, Move, cards, format_cards, names
from scopa_logs.game.codes import Claim, Code
from scopa_logs.game.round import Round
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Record, SeenTables
from scopa_logs.replay.problem_log import ProblemLog, first_to_explain
from scopa_logs.support.messages import tr, tr_noop

_NOT_SHOWN = SeenTables(before=None, after=None, gives_capture=False)


class TableChecker:
    """For one round of a record that has `seen_tables`."""

    def __init__(self, record: Record, players: list[str], state: Round, log: ProblemLog) -> None:
        self._seen_tables = record.seen_tables
        self._players = players
        self._state = state
        self._log = log
        # The cards by which the latest table was wrong.
        self._last_difference: Cards = 0

    def check_before(self, position: int) -> None:
        """Call it before the move is made."""
        state, shown = self._state, self._seen_tables.get(position, _NOT_SHOWN).before
        # The dealer may have taken an opening fifteen, which the log still shows as it was dealt.
        if shown is None or (not state.plays and shown == state.opening_table):
            return
        self._compare(position, "table", shown, play_index=len(state.plays))

    def check_after(self, position: int) -> None:
        """Call it once the move is made."""
        state, shown = self._state, self._seen_tables.get(position, _NOT_SHOWN).after
        # Many apps show the round's last table with the leftovers already swept away.
        if shown is None or (state.finished and not shown):
            return
        self._compare(position, "table after", shown, play_index=len(state.plays) - 1)

    def move_shown(self, card: Card, after: Cards) -> Move:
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
        earlier = next((one for one in log.pending if one.code == Code.WRONG_TABLE), None)
        # What explains a wrong scopa is an illegal move, which leaves a wrong table as well.
        log.add_breach(breach, earlier or first_to_explain(Claim.SCOPA, reversed(log.pending)))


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
    return tr(template, extra=format_cards(extra), missing=format_cards(missing))


def shows_tables_after_plays(record: Record) -> bool:
    """Whether the tables given as before each play would all be right as the tables after it.

    It needs no replay, which such a record seldom survives: even its opening table is wrong.
    """
    captures_left_out = record.unstated_captures | record.implied_captures
    tables_that_fit = 0
    previous: Cards | None = None
    for position, event in enumerate(record.events):
        if isinstance(event, Fault) or event["type"] == "round":
            previous = None
        elif event["type"] == "play":
            seen = record.seen_tables.get(position, _NOT_SHOWN)
            if seen.after is not None:
                return False
            # An empty table proves nothing, since the leftovers may have been swept away.
            if seen.before:
                is_stated = position not in captures_left_out
                take = cards(event.get("take") or []) if is_stated else None
                if not _may_leave(previous, CARD[event["card"]], take, seen.before):
                    return False
                if is_stated or previous is not None:
                    tables_that_fit += 1
            previous = seen.before
    return tables_that_fit > 0


def _may_leave(table: Cards | None, card: Card, take: Cards | None, after: Cards) -> bool:
    """Whether playing `card` on `table` may leave `after`. None is what is not known."""
    if after & card:
        return not take and (table is None or after == table | card)
    if take is None:
        return table is None or (after != table and not after & ~table)
    return bool(take) and not after & take and (table is None or table == after | take)
