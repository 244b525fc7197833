"""A record after its replay. Seats, sides and plays count from 0 here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.game.cards import Cards, Move, names
from scopa_logs.game.codes import Kind
from scopa_logs.game.round import Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, leaders
from scopa_logs.game.view import View, view_of
from scopa_logs.notation.events import (
    DealEvent,
    Event,
    GameEvent,
    PlayEvent,
    ResultEvent,
    RoundEvent,
    ScoreEvent,
)
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Record, RecordedPlay
from scopa_logs.replay.problems import BROKEN, IRREGULAR, VALID, Problem
from scopa_logs.support.messages import Sentence, joined, named


class OverturnedScore(NamedTuple):
    """A round's recorded score, whose points or detail the referee does not accept."""

    # By side. A record need not give the points of every side.
    points: Mapping[int, int]
    # A message for each thing that is wrong with the detail.
    detail_slips: list[str]


class OverturnedResult(NamedTuple):
    """A game's recorded result, whose totals or winner the referee does not accept."""

    # By side, as far as the record gives them.
    totals: Mapping[int, int]
    # None if the result names no winner, which it may do with or without claiming a draw.
    winner: int | None
    is_draw: bool
    conceded: bool
    has_wrong_totals: bool
    has_wrong_winner: bool
    # False if its winner is not ahead even by the record's own scores.
    winner_follows_from_scores: bool


class RoundNote(NamedTuple):
    """The note of one of a round's events."""

    text: str
    # How many of the round's plays come before that event, and whether it is a play itself.
    plays_before: int
    is_on_play: bool


@dataclass(slots=True)
class PlayedRound:
    """A round of a record, as far as it goes."""

    # From 1.
    number: int
    # The position of its first event in the record.
    start: int
    dealer: int
    totals_before: tuple[int, ...]
    # Whether it was played after the game was decided.
    overtime: bool
    # None for a round that has only a score.
    state: Round | None = None
    # By seat: what is left of the hands that the record gave. 0 where it gave none.
    hands_left: list[Cards] = field(default_factory=list)
    illegal_play_indexes: set[int] = field(default_factory=set)
    # Whether the record names the dealer. Without that and without plays, `dealer` is a guess.
    dealer_is_named: bool = False
    # By side, once the round is over. Without plays, only a score's detail gives a breakdown.
    breakdown: list[Points] | None = None
    points: list[int] | None = None
    overturned_score: OverturnedScore | None = None

    @property
    def is_over(self) -> bool:
        return self.points is not None

    @property
    def is_from_scoresheet(self) -> bool:
        """Whether it has no plays, but a sound detail of its points."""
        return self.state is None and self.breakdown is not None

    def hands(self) -> list[Cards]:
        """The mover's hand before each play, worked out from the later plays. 0 if not known."""
        if self.state is None:
            return []
        rules = self.state.rules
        # Each holds the card that it plays, and the hand from which it plays next in this deal.
        hands = [move.card for move in self.state.moves]
        in_whole_deals = len(hands) - len(hands) % rules.plays_per_deal
        for index, next_turn in _turns_within_deals(rules.players, rules.hand_size, len(hands)):
            hands[index] |= hands[next_turn]
        # In a deal that stops part-way, the plays may show only some of a hand.
        for index in range(in_whole_deals, len(hands)):
            hands[index] |= self.hands_left[self.state.seat_at(index)]
            if hands[index].bit_count() != rules.cards_in_hand(index):
                hands[index] = 0
        return hands

    def hands_before(self, play_index: int, mover_hands: Sequence[Cards]) -> list[Cards]:
        """Every seat's hand before a play, or 0. `mover_hands` is the result of `hands`."""
        assert self.state
        rules = self.state.rules
        next_deal = (play_index // rules.plays_per_deal + 1) * rules.plays_per_deal
        hands = [0] * rules.players
        # Each holds what it will play from next in this deal.
        for turn in range(play_index, min(play_index + rules.players, next_deal)):
            seat = self.state.seat_at(turn)
            hands[seat] = mover_hands[turn] if turn < len(mover_hands) else self.hands_left[seat]
        return hands

    def turns(self) -> Iterator[tuple[View, Move]]:
        """Each move, after what its player could see before it."""
        if self.state is None:
            return
        rerun = Round(self.state.rules, self.dealer, self.state.opening_table)
        for hand, move in zip(self.hands(), self.state.moves, strict=True):
            yield view_of(rerun, hand, self.totals_before), move
            rerun.push(move)


@lru_cache(maxsize=256)
def _turns_within_deals(players: int, hand_size: int, plays: int) -> list[tuple[int, int]]:
    """Each play with the same seat's next one of that deal, the latest first."""
    per_deal = players * hand_size
    return [
        (index, index + players)
        for index in reversed(range(plays - players))
        if index % per_deal + players < per_deal
    ]


@dataclass
class Game:
    """If the `game` event itself was unreadable, `players` is empty and `rules` means nothing."""

    record: Record
    id: str | None = None
    players: list[str] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)
    rounds: list[PlayedRound] = field(default_factory=list)
    # By side. None when only the winner is known.
    totals: list[int] | None = None
    # The winning side, the sides that drew, or none while the game is undecided.
    winners: tuple[int, ...] = ()
    conceded: bool = False
    # Whether it was awarded. It then counts as conceded too.
    walkover: bool = False
    # Whether the result names a winner that the rules allow, but the record cannot confirm.
    winner_is_on_trust: bool = False
    overturned_result: OverturnedResult | None = None
    problems: list[Problem] = field(default_factory=list)
    # By position: events as the replay settled them, with a name respelled or `5Dx` spelled out.
    resolved_events: dict[int, Event] = field(default_factory=dict)

    @property
    def header(self) -> GameEvent:
        first = self.record.entries[0]
        assert isinstance(first, dict) and first["type"] == "game"
        return first

    @property
    def events(self) -> list[Event]:
        """The canonical events. Unless the game is broken, that is one for each position."""
        events: list[Event | Fault] = [
            entry.event if isinstance(entry, RecordedPlay) else entry
            for entry in self.record.entries
        ]
        for position, event in self.resolved_events.items():
            events[position] = event
        return [event for event in events if not isinstance(event, Fault)]

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def is_level(self) -> bool:
        """Whether the best total is shared."""
        return self.totals is not None and len(leaders(self.rules, self.totals)) > 1

    @property
    def last_counted_round(self) -> PlayedRound | None:
        """The last that was begun before the game was decided."""
        return next((played for played in reversed(self.rounds) if not played.overtime), None)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]

    def errors_in(self, round_number: int | None) -> list[Problem]:
        """Those of one round, or with None those outside any round."""
        return [problem for problem in self.errors if problem.round == round_number]

    @property
    def result_note(self) -> str | None:
        last = self.record.entries[-1]
        return last.get("note") if isinstance(last, dict) and last["type"] == "result" else None

    def notes_in(self, played: PlayedRound) -> list[RoundNote]:
        """For a game that is not broken."""
        later_rounds = self.rounds[played.number :]
        end = later_rounds[0].start if later_rounds else len(self.record.entries)
        notes, plays_before = [], 0
        for entry in self.record.entries[played.start : end]:
            if isinstance(entry, RecordedPlay):
                if entry.note:
                    notes.append(RoundNote(entry.note, plays_before, is_on_play=True))
                plays_before += 1
            elif isinstance(entry, dict) and entry["type"] != "result" and entry.get("note"):
                notes.append(RoundNote(entry["note"], plays_before, is_on_play=False))
        return notes

    @property
    def legal_plays(self) -> int:
        """How many were replayed, and broke no rule."""
        return sum(
            len(played.state.moves) - len(played.illegal_play_indexes)
            for played in self.rounds
            if played.state
        )

    @property
    def first_impossible(self) -> Problem | None:
        """What makes the game broken. Breaches may stand before and after it."""
        impossible = (error for error in self.problems if error.traits.kind is Kind.IMPOSSIBLE)
        return next(impossible, None)

    @property
    def status(self) -> str:
        kinds = {problem.traits.kind for problem in self.problems}
        if Kind.IMPOSSIBLE in kinds:
            return BROKEN
        return IRREGULAR if Kind.BREACH in kinds else VALID

    def by_name(self, points: Sequence[int]) -> dict[str, int]:
        """Each side's points, under the name of its first player."""
        return dict(zip(self.players, points, strict=False))

    def side_name(self, side: int) -> str:
        return " & ".join(self.players[side :: self.rules.sides])

    def named(self, seat: int) -> Sentence:
        """A player's name for a breach's message, which follows a `rename`."""
        return named(seat, self.players[seat])

    def named_side(self, side: int) -> Sentence:
        seats = range(side, len(self.players), self.rules.sides)
        return joined(" & ", list(map(self.named, seats)))

    def to_move(self) -> View | None:
        """The view of the player to move, if a round is under way. An unknown hand is 0."""
        if self.finished or not self.rounds:
            return None
        last = self.rounds[-1]
        if last.state is None or last.is_over:
            return None
        return view_of(last.state, last.hands_left[last.state.seat], last.totals_before)


def events_for(game: Game, format: Format, fill: bool = False) -> list[Event]:
    """The events of a game that is not broken, as `format` needs them."""
    if fill or format.needs_all_names:
        return completed_events(game, fill)
    return game.events


def score_event(game: Game, played: PlayedRound) -> ScoreEvent:
    return {"type": "score", "points": game.by_name(played.points or [])}


def result_event(game: Game) -> ResultEvent:
    winner = game.players[game.winners[0]] if len(game.winners) == 1 else None
    if not game.totals:
        return {"type": "result", "winner": winner}
    return {"type": "result", "winner": winner, "totals": game.by_name(game.totals)}


def completed_events(game: Game, fill: bool) -> list[Event]:
    """The events with every dealer and player named. `fill` adds hands, scores and the result."""
    events = game.events
    result: ResultEvent | None = None
    if (last := events[-1])["type"] == "result":
        result, events = last, events[:-1]

    completed: list[Event] = [game.header]
    ends = [played.start for played in game.rounds[1:]] + [len(events)]
    for played, end in zip(game.rounds, ends, strict=False):
        completed += _completed_round(game, played, events[played.start : end], fill)

    # A round that was begun after the game was decided may stop short, and no result can follow.
    between_rounds = not game.rounds or game.rounds[-1].is_over
    if fill and game.finished and between_rounds and not game.conceded:
        result = {**result_event(game), **result} if result else result_event(game)
    return [*completed, result] if result else completed


def _completed_round(
    game: Game, played: PlayedRound, events: Sequence[Event], fill: bool
) -> Iterator[Event]:
    state = played.state
    if state is None:
        yield from events
        return
    hands = played.hands()
    # The hands of one deal may stand in several events. They go out as one, before its first play.
    deal: DealEvent | None = None
    play_index = 0
    for event in events:
        if event["type"] == "round":
            opening: RoundEvent = {**event, "dealer": game.players[played.dealer]}
            yield opening
        elif event["type"] == "deal":
            deal = _merged(deal, event)
        elif event["type"] == "play":
            if fill and (revealed := _revealed_deal(game, state, hands, play_index)):
                deal = _merged(revealed, deal) if deal else revealed
            if deal:
                yield deal
                deal = None
            play = state.plays[play_index]
            named: PlayEvent = {**event, "player": game.players[play.seat]}
            if fill and play.scopa and "scopa" not in named:
                named = {**named, "scopa": True}
            yield named
            play_index += 1
        else:
            yield event
    if deal:
        yield deal
    if fill and played.is_over and events[-1]["type"] != "score":
        yield score_event(game, played)


def _merged(earlier: DealEvent | None, later: DealEvent) -> DealEvent:
    if earlier is None:
        return later
    return {**earlier, **later, "hands": earlier["hands"] | later["hands"]}


def _revealed_deal(
    game: Game, state: Round, hands: Sequence[Cards], play_index: int
) -> DealEvent | None:
    """If a deal starts at this play: those of its hands that the plays show in full."""
    if play_index % game.rules.plays_per_deal:
        return None
    first_turns = range(play_index, min(play_index + game.rules.players, len(hands)))
    known = {
        game.players[state.seat_at(turn)]: names(hands[turn]) for turn in first_turns if hands[turn]
    }
    return {"type": "deal", "hands": known} if known else None
