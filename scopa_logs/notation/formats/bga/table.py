"""What happened at one of the site's tables, as its events tell. Players are known by their ids."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from scopa_logs.game.cards import DECK, Card, Cards, Move
from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.formats.bga.packets import (
    Counted,
    Dealt,
    Ending,
    Offered,
    OfPlayer,
    Placed,
    Played,
    Scores,
    Scoresheet,
    SiteCard,
    SiteEvent,
    Standing,
    State,
    checked,
    unexpected,
)
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

OPENS_ROUND = "cardsOnTable"
# The site's clocks, reminders, notices and chat, which are the same in all its games.
_WITHOUT_MEANING = (
    "updateReflexionTime", "timeJokerUsed", "simplePause", "simpleNode", "simpleNote",
    "wakeupPlayers", "yourturnack", "tablechat",
)  # fmt: skip
# The site's states in which Cirulla's hands are declared, and in which a game has ended.
_DECLARING, _GAME_END = 35, 99


@dataclass
class Play:
    player: int
    move: Move
    # The site's number for it.
    number: int | None
    # The hands that were dealt just before it, as far as the log shows them.
    hands: dict[int, Cards]
    clears_table: bool
    is_scopa: bool = False


@dataclass
class SiteRound:
    table: Cards
    number: int | None
    totals_before: dict[int, int]
    plays: list[Play] = field(default_factory=list)
    # Who got what was left on the table.
    leftovers_to: int | None = None
    # How many messages followed its last play.
    messages: int = 0
    # These are there once it is counted.
    scoresheet: list[list[object]] = field(default_factory=list)
    points: dict[int, int] = field(default_factory=dict)
    counted_at: int | None = None


class Offer(NamedTuple):
    """The captures that the site allowed one card."""

    table: Cards
    card: Card
    takes: frozenset[Cards]
    is_first_play: bool


def unknown_variant(name: str | None = None) -> Unreadable:
    message = tr("this game of Board Game Arena is of a variant that cannot be refereed")
    hint = tr("docs/board-game-arena.md lists those that can")
    return Unreadable(Code.BAD_RULES, f"{message}: {name}" if name else message, hint)


class Table:
    def __init__(self, events: Iterable[SiteEvent]) -> None:
        self.names: dict[int, str] = {}
        self.rounds: list[SiteRound] = []
        self.offers: set[Offer] = set()
        self.hand_size = 0
        # Whether one capture was counted for two players, as it is for partners.
        self.shares_captures = False
        self.conceded_by: int | None = None
        self.result: list[Placed] = []
        # The site's number for the last move.
        self.last_move: int | None = None
        self.standings: dict[int, Standing] = {}
        # The hands that were dealt after the last play.
        self.new_hands: dict[int, Cards] = {}
        self._cards: Cards = 0
        # By player, and then by the site's id for each card.
        self._hands: dict[int, dict[int, Card]] = {}
        self._play_count = 0
        for event in events:
            self.last_move = event.move or self.last_move
            self._take(event)

    def _take(self, event: SiteEvent) -> None:
        match event.kind:
            case "cardsOnTable":
                self._open_round(event)
            case "cardsInHand":
                self._deal(event)
            case "cardPlayedToTable" | "cardPlayedAndCapture":
                self._play(event)
            case "gameStateChangePrivateArg":
                self._note_offers(event)
            case "playerScores":
                self._note_scores(event.read(Scores).score)
            case "cardsCount":
                self._note_counts(event)
            case "playerCapturesTable":
                self._round(event).leftovers_to = event.read(OfPlayer).player_id
            case "tableWindow":
                self._close_round(event)
            case "message":
                if self.rounds:
                    self.rounds[-1].messages += 1
            case "playerConcedeGame":
                self.conceded_by = event.read(OfPlayer).player_id
            case "gameStateChange":
                self._note_state(event.read(State))
            case other if other not in _WITHOUT_MEANING:
                raise unexpected(tr("the log has an unknown event, {name}", name=quoted(other)))

    def _round(self, event: SiteEvent) -> SiteRound:
        """The one that is under way."""
        if not self.rounds or self.rounds[-1].scoresheet:
            raise unexpected(tr("the log has {name} outside a round", name=quoted(event.kind)))
        return self.rounds[-1]

    def _totals(self) -> dict[int, int]:
        return {player: standing.player_score for player, standing in self.standings.items()}

    def _open_round(self, event: SiteEvent) -> None:
        self._cards = _set_of(event.read(Dealt).cards.values())
        self.rounds.append(SiteRound(self._cards, event.move, self._totals()))
        self._count_towards_limit()

    def _deal(self, event: SiteEvent) -> None:
        if event.recipient is None:
            raise unexpected(tr("the log has {name} for no player", name=quoted(event.kind)))
        dealt = event.read(Dealt).cards.values()
        self._hands[event.recipient] = {one.id: one.card for one in dealt}
        self.new_hands[event.recipient] = _set_of(dealt)

    def _play(self, event: SiteEvent) -> None:
        played, current = event.read(Played), self._round(event)
        move = Move(played.card, _set_of(played.capture))
        if event.kind == "cardPlayedAndCapture" and not move.take:
            # An ace that went to its pile alone, as under the site's limit of two cards.
            raise unknown_variant()
        clears_table = move.take != 0 and move.take == self._cards
        current.plays.append(Play(played.player_id, move, event.move, self.new_hands, clears_table))
        current.messages = 0
        self.names.setdefault(played.player_id, played.player_name)
        self.new_hands = {}
        self._cards = self._cards & ~move.take if move.take else self._cards | move.card
        hand = self._hands.get(played.player_id, {})
        self._hands[played.player_id] = {id_: one for id_, one in hand.items() if one != move.card}
        self._count_towards_limit()

    def _count_towards_limit(self) -> None:
        self._play_count += 1
        if self._play_count > limits.PLAYS_IN_SITE_LOG:
            message = tr("the game has over {limit:,} plays", limit=limits.PLAYS_IN_SITE_LOG)
            raise Unreadable(Code.TOO_LARGE, message)

    def _note_offers(self, event: SiteEvent) -> None:
        if isinstance(event.args, dict) and "jokerValues" in event.args:
            raise unknown_variant("Cirulla")
        offered, is_first_play = event.read(Offered).by_card, not self._round(event).plays
        for card_id, card in self._hands.get(event.recipient or 0, {}).items():
            takes = frozenset(_set_of(capture.cards) for capture in offered.get(card_id, []))
            self.offers.add(Offer(self._cards, card, takes, is_first_play))

    def _note_scores(self, standings: dict[int, Standing]) -> None:
        plays = self.rounds[-1].plays if self.rounds else []
        if plays and (mover := plays[-1].player) in standings and mover in self.standings:
            has_risen = standings[mover].scopa_in_round > self.standings[mover].scopa_in_round
            plays[-1].is_scopa |= has_risen
        self.standings = standings

    def _note_counts(self, event: SiteEvent) -> None:
        # Only the start of a game tells anything, and the rest need not be read.
        plays = self.rounds[0].plays if len(self.rounds) == 1 else None
        if plays is None or sum(play.move.take != 0 for play in plays) > 1:
            return
        counts = event.read(Counted).count
        self.hand_size = max([self.hand_size, *counts.hand.values()])
        self.shares_captures = sum(count > 0 for count in counts.capture.values()) > 1

    def _close_round(self, event: SiteEvent) -> None:
        current = self._round(event)
        current.scoresheet, current.counted_at = event.read(Scoresheet).rows, event.move
        current.points = {
            player: total - current.totals_before.get(player, 0)
            for player, total in self._totals().items()
        }

    def _note_state(self, state: State) -> None:
        if state.id == _DECLARING:
            raise unknown_variant("Cirulla")
        if state.id == _GAME_END:
            self.result = checked(Ending, state.args, "gameStateChange.args").result
            self.names |= {placed.id: placed.name for placed in self.result}

    @property
    def plays(self) -> list[Play]:
        return [play for one in self.rounds for play in one.plays]

    @property
    def lacks_plays(self) -> bool:
        counted = (one for one in self.rounds if one.scoresheet)
        return any(one.table.bit_count() + len(one.plays) < DECK.bit_count() for one in counted)

    @cached_property
    def seats(self) -> list[int]:
        """In the order of their first plays. Any who never played come last."""
        return list(dict.fromkeys([*(play.player for play in self.plays), *self.standings]))

    @property
    def is_in_pairs(self) -> bool:
        if scoresheet := self.rounds[0].scoresheet:
            return 2 * len(scoresheet[0]) == len(self.seats)
        return self.shares_captures


def _set_of(cards: Iterable[SiteCard]) -> Cards:
    listed = [one.card for one in cards]
    if len(set(listed)) < len(listed):
        raise unexpected(tr("the log lists one card twice"))
    return sum(listed)
