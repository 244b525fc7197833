"""The bots, each of which sees only its seat's view, and seeded games between them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from random import Random

from scopa_logs.analysis.dealing import Bot, play_round, random_bot, shuffle
from scopa_logs.analysis.scale import EFFORTS, MAX_CHOICES
from scopa_logs.game.cards import (
    ACES,
    COINS,
    DECK,
    OF_VALUE,
    SETTEBELLO,
    SEVENS,
    SIXES,
    Cards,
    Move,
    name,
    names,
)
from scopa_logs.game.round import Play, Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import View
from scopa_logs.notation.events import FORMAT, Event, GameEvent, PlayEvent
from scopa_logs.replay.identity import short_hash
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# To the greedy bot, a card is worth the sum over the kinds that it belongs to.
_WORTH_BY_KIND = {
    DECK: 10,
    COINS: 10,
    SETTEBELLO: 90,
    SEVENS: 22,
    SIXES: 9,
    ACES: 5,
    OF_VALUE[5]: 2,
}
_WORTH_OF_SWEEP = 110
_DISTRACTION_RATE = 0.25
_ROUNDS_FOR_A_TIE = 500


class BotError(Exception):
    """What a user's bot did wrong. `Simulation` adds which bot, and where in which game."""


def greedy_bot(view: View, rng: Random) -> Move:
    """Takes the capture worth most, or else lays its cheapest card.

    Where the lowest total wins, it does the opposite.
    """

    def appeal(move: Move) -> int:
        if not move.take:
            return -_worth(move.card)
        if move.take == view.table:
            return _worth(move.winnings) + _WORTH_OF_SWEEP
        return _worth(move.winnings)

    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    return min(moves, key=appeal) if view.rules.lowest_wins else max(moves, key=appeal)


def _worth(cards: Cards) -> int:
    return sum(worth * (cards & kind).bit_count() for kind, worth in _WORTH_BY_KIND.items())


def search_bot(view: View, rng: Random) -> Move:
    """Plays the judge's best move, at standard effort."""
    # Imported here, so that the other bots need not wait for numba.
    from scopa_logs.analysis.judge import Judge, aim_of

    moves = view.legal_moves()
    if len(moves) == 1 or len(moves) > MAX_CHOICES:
        return greedy_bot(view, rng)
    judge = Judge(EFFORTS["standard"], seed=rng.getrandbits(32))
    return judge.value(view, moves, aim=aim_of(view, round_number=None)).best.move


def distracted_bot(view: View, rng: Random) -> Move:
    """Searches, but makes one play in four at random."""
    if rng.random() < _DISTRACTION_RATE:
        return random_bot(view, rng)
    return search_bot(view, rng)


# Six sides have 720 orders. They only move round the table, so that each has every seat.
_MOST_SIDES_IN_EVERY_ORDER = 4
BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "distracted": distracted_bot,
    "search": search_bot,
}
# The bots that need the kernel.
SEARCHING = frozenset(["distracted", "search"])


def _check_not_endless(rules: Rules, rounds_played: int) -> None:
    """A round with a capture gives some side a point, and a tie does not last."""
    if not rules.rounds and rounds_played >= rules.sides * rules.target + _ROUNDS_FOR_A_TIE:
        raise ScopaError(
            tr(
                "a game is undecided after {count:,} rounds, as happens if bots never capture: "
                "give the rules a number of rounds",
                count=rounds_played,
            )
        )


@dataclass(frozen=True)
class Simulation:
    """Game number n is the same however many are asked for, on any number of cores."""

    rules: Rules
    bots: tuple[str, ...]
    players: tuple[str, ...]
    seed: int = 0
    # By seat: the user's own bots. `bots` then has only a name for them.
    own_bots: Mapping[int, Bot] = field(default_factory=dict)
    # Whether the same cards are played in every seating of the sides, in games that follow on.
    mirror: bool = False

    @property
    def searches(self) -> bool:
        """Whether a bot needs the compiled search."""
        return any(bot in SEARCHING for bot in self.bots)

    @property
    def seatings(self) -> list[list[int]]:
        """Those in which the same cards are played. Each has, by seat, an index into `bots`."""
        seats, sides = range(self.rules.players), self.rules.sides
        if not self.mirror:
            return [list(seats)]
        orders: Iterable[Sequence[int]] = permutations(range(sides))
        if sides > _MOST_SIDES_IN_EVERY_ORDER:
            orders = ([(side + step) % sides for side in range(sides)] for step in range(sides))
        # A partner sits `sides` seats further on, and so partners move together.
        return [[first + side for first in seats[::sides] for side in order] for order in orders]

    def game(self, number: int) -> list[Event]:
        seatings = self.seatings
        earlier_decks, turn = divmod(number - 1, len(seatings))
        return self._seated(seatings[turn])._play(number, deck_number=earlier_decks + 1)

    def _seated(self, seating: Sequence[int]) -> "Simulation":
        """As if the bots had been given in this order, so that equal games have equal ids."""
        return replace(
            self,
            bots=tuple(self.bots[index] for index in seating),
            players=tuple(self.players[index] for index in seating),
            own_bots={seating.index(index): bot for index, bot in self.own_bots.items()},
        )

    def _play(self, number: int, deck_number: int) -> list[Event]:
        """`deck_number` decides the cards and the id. `number` only names the game in an error."""
        rules = self.rules
        bots = [self.own_bots.get(seat) or BOTS[name] for seat, name in enumerate(self.bots)]
        # Two generators, so that a seed deals the same cards to any bots.
        deck_rng = Random(f"deck {self.seed} {deck_number}")
        bots_rng = Random(f"bots {self.seed} {deck_number}")
        # The first deal goes round the table from game to game, so no bot has the dealer's edge.
        dealer = (deck_number - 2) % rules.players
        events: list[Event] = []
        totals = [0] * rules.sides
        rounds_played = 0
        winning_sides: tuple[int, ...] = ()
        while not winning_sides:
            _check_not_endless(rules, rounds_played)
            shuffled = shuffle(rules, deck_rng)
            state = Round(rules, dealer, shuffled.table)
            try:
                play_round(state, shuffled.hands, bots, tuple(totals), bots_rng)
            except BotError as error:
                message = tr(
                    "the bot {name} errs in game {game}, round {round}, play {play}: {problem}",
                    name=self.players[state.seat],
                    game=number,
                    round=rounds_played + 1,
                    play=state.play_index + 1,
                    problem=error,
                )
                raise ScopaError(message) from error.__cause__
            count = state.points()
            points = [side.total() for side in count]
            events += self._round_events(state, shuffled.hands)
            events.append({"type": "score", "points": self._by_name(points)})
            totals = [before + scored for before, scored in zip(totals, points, strict=True)]
            rounds_played += 1
            winning_sides = winners(rules, totals, rounds_played, count, state.final_piles())
            dealer = rules.next_dealer(dealer)
        winner = self.players[winning_sides[0]] if len(winning_sides) == 1 else None
        events.append({"type": "result", "winner": winner, "totals": self._by_name(totals)})
        return [self._header(deck_number, events), *events]

    def _header(self, number: int, events: Sequence[Event]) -> GameEvent:
        # A user's bot or the judge changes under one name, and new games must not take old ids.
        plays = events if self.own_bots or self.searches else ""
        run = short_hash(f"{self.rules.label}|{self.bots}|{self.players}|{self.seed}{plays}")[:8]
        return {
            "type": "game",
            "format": FORMAT,
            "id": f"sim-{run}-{number:06}",
            "players": list(self.players),
            "rules": self.rules.spec,
            "note": f"Generated, with the bots {', '.join(self.bots)}",
        }

    def _by_name(self, points: Sequence[int]) -> dict[str, int]:
        return dict(zip(self.players, points, strict=False))

    def _round_events(self, state: Round, hands: Sequence[Cards]) -> Iterator[Event]:
        players, stock = self.players, iter(hands)
        yield {
            "type": "round",
            "dealer": players[state.dealer],
            "table": names(state.opening_table),
        }
        from_leader = [players[state.seat_at(turn)] for turn in range(len(players))]
        for index, play in enumerate(state.plays):
            if index % self.rules.plays_per_deal == 0:
                dealt = {player: names(next(stock)) for player in from_leader}
                yield {"type": "deal", "hands": dealt}
            yield self._play_event(play)

    def _play_event(self, play: Play) -> PlayEvent:
        player, move = self.players[play.seat], play.move
        event: PlayEvent = {"type": "play", "player": player, "card": name(move.card)}
        if move.take:
            event = {**event, "take": names(move.take)}
        if play.scopa:
            event = {**event, "scopa": True}
        return event
