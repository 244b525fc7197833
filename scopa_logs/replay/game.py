"""A record after its replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scopa_logs.game.cards import Cards, Move
from scopa_logs.game.round import Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points
from scopa_logs.game.view import View, view_of
from scopa_logs.notation.events import Event
from scopa_logs.notation.record import Record
from scopa_logs.replay.codes import CODES, IMPOSSIBLE
from scopa_logs.replay.problems import BROKEN, IRREGULAR, VALID, Problem


@dataclass(slots=True)
class PlayedRound:
    """A round of a record. Plays, seats and sides count from 0 here."""

    number: int
    # Its first event in the record.
    start: int
    dealer: int
    totals_before: tuple[int, ...]
    # Played after the game was decided.
    overtime: bool
    # None for a round that has only a score.
    state: Round | None = None
    # The recorded hands that are still held, by seat; 0 where unknown.
    held: list[Cards] = field(default_factory=list)
    breaches: set[int] = field(default_factory=set)
    # Set once the round is over. Without plays there are points, but no count behind them.
    count: list[Points] | None = None
    points: list[int] | None = None

    def hands(self) -> list[Cards]:
        """The mover's hand before each play, worked out from the later plays; 0 if unknown."""
        if self.state is None:
            return []
        state, rules = self.state, self.state.rules
        players, per_deal = rules.players, rules.plays_per_deal
        hands = [play.move.card for play in state.plays]
        played = len(hands)
        unfinished = played - played % per_deal
        for at in range(max(unfinished, played - players), played):
            hands[at] |= self.held[state.seat_at(at)]
        for at in range(played - players - 1, -1, -1):
            if at % per_deal < per_deal - players:
                hands[at] |= hands[at + players]
        for at in range(unfinished, played):
            if hands[at].bit_count() != rules.cards_in_hand(at):
                hands[at] = 0
        return hands

    def turns(self) -> Iterator[tuple[View, Move]]:
        """Each play, with what its player could see before it."""
        if self.state is None:
            return
        again = Round(self.state.rules, self.dealer, self.state.opening_table)
        for hand, play in zip(self.hands(), self.state.plays, strict=True):
            yield view_of(again, hand, self.totals_before), play.move
            again.push(play.move)


@dataclass
class Game:
    """`players` and `rules` mean nothing when the `game` event itself was unreadable."""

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
    problems: list[Problem] = field(default_factory=list)
    # Events that the replay completed: a name respelled, or `5Dx` resolved.
    patches: dict[int, Event] = field(default_factory=dict)

    @property
    def header(self) -> Event:
        return self.record.events[0]

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def status(self) -> str:
        if not self.problems:
            return VALID
        if any(CODES[problem.code].kind == IMPOSSIBLE for problem in self.problems):
            return BROKEN
        return IRREGULAR if self.errors else VALID

    @property
    def events(self) -> list[Event]:
        """The canonical events. They may be shared with other games: copy before changing."""
        if not self.patches:
            return self.record.events
        return [self.patches.get(at, event) for at, event in enumerate(self.record.events)]

    def by_name(self, points: list[int]) -> dict[str, int]:
        """Each side's points, under the name of its first player."""
        return dict(zip(self.players, points, strict=False))

    def side_name(self, side: int) -> str:
        return " & ".join(self.players[side :: self.rules.sides])

    def to_move(self) -> View | None:
        """The view of the player to move, if a round is under way. An unknown hand is 0."""
        last = self.rounds[-1] if self.rounds and not self.finished else None
        if last is None or last.state is None or last.points is not None:
            return None
        return view_of(last.state, last.held[last.state.seat], last.totals_before)
