"""A position within a round, and the moves from it. Seats and sides count from 0."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from scopa_logs.api.cards import Move, names_of, public_move, read_move
from scopa_logs.api.rules import Rules, Score, check_sides, scores_of, settled
from scopa_logs.game import captures, cards
from scopa_logs.game.cards import DECK, Cards, format_cards
from scopa_logs.game.round import Round
from scopa_logs.game.view import View, round_of, view_of
from scopa_logs.notation.cards.spellings import CardsGiven, card_sets
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.rules_text import fewest_players, rules_for
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr

_MOVES_NAMED = 5


def legal_moves(
    hand: CardsGiven,
    table: CardsGiven,
    rules: Rules | str = "classic",
    deck: str | None = None,
    card_numbers: str | None = None,
) -> list[Move]:
    """Every legal move of a hand on a table, lowest card first, in canonical names.

    The cards are read as Italian unless `deck` or `card_numbers` says otherwise.
    """
    options = ReadOptions.of(deck=deck, card_numbers=card_numbers)
    in_hand, on_table = card_sets([hand, table], options.card_numbers or options.deck or "italian")
    return list(map(public_move, captures.legal_moves(settled(rules), in_hand, on_table)))


class _Snapshot(NamedTuple):
    view: View
    # By seat.
    hands: Sequence[Cards]


class Position:
    """`hand` is that of the seat whose `turn` it is. The other sequences are by side.

    Unless `plays_left` says otherwise, each card that is neither on the table nor in a pile is
    still to be played.

    Positions are equal if they stand alike, whatever moves led there. Like lists, they can change,
    and so have no hash.
    """

    def __init__(
        self,
        hand: CardsGiven,
        table: CardsGiven,
        rules: Rules | str = "classic",
        *,
        turn: int = 0,
        piles: Sequence[CardsGiven] = (),
        scope: Sequence[int] = (),
        totals: Sequence[int] = (),
        last_taker: int | None = None,
        plays_left: int | None = None,
    ) -> None:
        inner = settled(rules, 0 if isinstance(piles, str) else len(piles))
        check_sides(inner, piles=piles, scope=scope, totals=totals)
        in_hand, on_table, *taken = card_sets([hand, table, *piles])
        if plays_left is None:
            plays_left = min((DECK & ~on_table & ~sum(taken)).bit_count(), inner.plays_per_round)
        _check_range("turn", turn, inner.players - 1)
        _check_range("last_taker", last_taker or 0, inner.sides - 1)
        _check_range("plays_left", plays_left, inner.plays_per_round)
        nothing = (0,) * inner.sides
        view = View(
            rules=inner,
            seat=turn,
            hand=in_hand,
            table=on_table,
            piles=tuple(taken) or nothing,
            scope=tuple(scope) or nothing,
            last_taker=last_taker,
            play_index=inner.plays_per_round - plays_left,
            plays=(),
            totals=tuple(totals) or nothing,
        )
        self._take_from(view)
        self._before_pushes: list[_Snapshot] = []

    @classmethod
    def opening(
        cls,
        table: CardsGiven,
        hands: Sequence[CardsGiven] = (),
        rules: Rules | str = "classic",
        *,
        dealer: int | None = None,
    ) -> Self:
        """A round's start. `hands` are by seat, and the last seat deals unless another is named."""
        seats = 0 if isinstance(hands, str) else len(hands)
        if isinstance(rules, Rules):
            inner = settled(rules)
        else:
            inner = rules_for(rules, seats or fewest_players(rules))
        dealer = inner.players - 1 if dealer is None else dealer
        _check_range("dealer", dealer, inner.players - 1)
        (on_table,) = card_sets([table])
        if on_table.bit_count() != inner.table_size:
            raise ScopaError(tr("the table opens with {size} cards", size=inner.table_size))
        position = cls._of(view_of(Round(inner, dealer, on_table), 0, (0,) * inner.sides))
        if hands:
            position.deal(hands)
        return position

    @classmethod
    def _of(cls, view: View, hands: Sequence[Cards] = ()) -> Self:
        """`hands` are by seat. Without them it has only the mover's."""
        position = cls.__new__(cls)
        position._take_from(view, hands)
        position._before_pushes = []
        return position

    def _take_from(self, view: View, hands: Sequence[Cards] = ()) -> None:
        self._state = round_of(view)
        self._totals = view.totals
        # By seat. 0 where it is not known.
        self._hands = list(hands) or [
            view.hand if seat == view.seat else 0 for seat in range(view.rules.players)
        ]

    @property
    def _view(self) -> View:
        return view_of(self._state, self._hands[self.turn], self._totals)

    def __repr__(self) -> str:
        hand, table = " ".join(self.hand), " ".join(self.table)
        return f"<Position: seat {self.turn} holds [{hand}], table [{table}]>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._key == other._key

    @property
    def _key(self) -> tuple[object, ...]:
        state = self._state
        return (
            state.rules.canonical_key,
            state.seat,
            self._hands,
            state.table,
            state.piles,
            state.scope,
            self._totals,
            state.last_taker,
            state.plays_left,
        )

    @property
    def rules(self) -> Rules:
        return Rules(self._state.rules.label, self._state.rules.players)

    @property
    def turn(self) -> int:
        """The seat that is to move."""
        return self._state.seat

    @property
    def side(self) -> int:
        """The side of that seat."""
        return self._state.rules.side_of(self.turn)

    @property
    def hand(self) -> tuple[str, ...]:
        """Of the seat that is to move. Empty if it is not known."""
        return names_of(self._hands[self.turn])

    @property
    def table(self) -> tuple[str, ...]:
        return names_of(self._state.table)

    @property
    def piles(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(names_of, self._state.piles))

    @property
    def unseen(self) -> tuple[str, ...]:
        """What the seat to move cannot see: the other hands and the stock."""
        return names_of(self._view.unseen)

    @property
    def scope(self) -> tuple[int, ...]:
        return tuple(self._state.scope)

    @property
    def totals(self) -> tuple[int, ...]:
        """The points from the earlier rounds."""
        return self._totals

    @property
    def last_taker(self) -> int | None:
        return self._state.last_taker

    @property
    def plays_left(self) -> int:
        """In the round. At 0 it is over."""
        return self._state.plays_left

    @property
    def move_stack(self) -> list[Move]:
        """The round's moves so far, or those since the position was set up."""
        return [public_move(play.move) for play in self._state.plays]

    @property
    def legal_moves(self) -> list[Move]:
        """Of `hand`, lowest card first."""
        return list(map(public_move, self._view.legal_moves())) if self.plays_left else []

    def is_scopa(self, move: Move | str) -> bool:
        """Whether this legal move would score one."""
        state = self._state
        return captures.is_scopa(state.rules, state.table, self._legal(move), state.play_index)

    def push(self, move: Move | str) -> None:
        """Make a legal move. A seat whose hand is not known may play any card that is not seen."""
        legal = self._legal(move)
        self._before_pushes.append(_Snapshot(self._view, tuple(self._hands)))
        self._hands[self.turn] &= ~legal.card
        self._state.push(legal)

    def pop(self) -> Move:
        """Take back the last move of `move_stack`, and any deal since. Returns that move."""
        if not self._state.moves:
            raise ScopaError(tr("there is no move to take back"))
        move = self._state.moves[-1]
        before = self._before_pushes.pop() if self._before_pushes else self._before_recorded_move()
        self._take_from(before.view, before.hands)
        return public_move(move)

    def _before_recorded_move(self) -> _Snapshot:
        """A position from a game has all the moves of its round, which can be made again."""
        now, rules = self._state, self._state.rules
        opening_table = (now.table | sum(now.piles)) & ~sum(move.card for move in now.moves)
        state = Round(rules, now.dealer, opening_table)
        *earlier, last = now.moves
        for move in earlier:
            state.push(move)
        ended_a_deal = now.play_index % rules.plays_per_deal == 0
        hands = [0] * rules.players if ended_a_deal else list(self._hands)
        # One card of a hand does not make the hand known, unless it was the only one.
        if hands[state.seat] or rules.cards_in_hand(state.play_index) == 1:
            hands[state.seat] |= last.card
        return _Snapshot(view_of(state, hands[state.seat], self._totals), hands)

    def deal(self, hands: Sequence[CardsGiven]) -> None:
        """Give the seats their hands, in place of any that they have. An empty one is unknown."""
        state = self._state
        if isinstance(hands, str) or len(hands) != state.rules.players:
            raise ScopaError(
                tr(
                    "hands must be a list with an entry for each of the {count} seats",
                    count=state.rules.players,
                )
            )
        self._hands = card_sets([*hands, self.table, *self.piles])[: len(hands)]

    def score(self) -> list[Score]:
        """By side, for the piles so far. Once the round is over, they include the leftovers."""
        state = self._state
        piles = state.final_piles() if state.finished else state.piles
        return scores_of(state.rules, piles, state.scope)

    def copy(self) -> Self:
        position = self._of(self._view, self._hands)
        position._before_pushes = list(self._before_pushes)
        return position

    def _legal(self, given: Move | str) -> cards.Move:
        move, state = read_move(given), self._state
        if state.finished:
            raise ScopaError(tr("the round is over"))
        hand = self._hands[self.turn]
        if hand and not move.card & hand:
            raise ScopaError(
                tr("{move} is not from the hand {hand}", move=move, hand=format_cards(hand))
            )
        if not hand and move.card & (state.table | sum(state.piles) | sum(self._hands)):
            raise ScopaError(tr("{card} lies elsewhere", card=cards.name(move.card)))
        if move.take & ~state.table or captures.violation(state.rules, state.table, move):
            legal = captures.legal_moves(state.rules, move.card, state.table)
            raise ScopaError(
                tr(
                    "{move} is not legal on the table [{table}]; {moves} would be",
                    move=move,
                    table=format_cards(state.table),
                    moves=or_list([str(other) for other in legal[:_MOVES_NAMED]]),
                )
            )
        return move


def _check_range(argument: str, number: int, highest: int) -> None:
    if number not in range(highest + 1):
        raise ScopaError(
            tr(
                "{argument} must be from 0 to {highest}, not {number}",
                argument=argument,
                highest=highest,
                number=repr(number),
            )
        )
