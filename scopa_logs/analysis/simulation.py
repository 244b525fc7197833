"""Seeded games between bots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from scopa_logs.analysis.bots import BOTS, Bot
from scopa_logs.game.cards import CARD, Cards, name, names
from scopa_logs.game.round import Round, calls_for_redeal
from scopa_logs.game.rules import Rules
from scopa_logs.game.rules_spec import fewest_players, rules_for
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import view_of
from scopa_logs.notation.events import FORMAT, Event
from scopa_logs.notation.jsonl import write_game
from scopa_logs.notation.limits import NAME_LENGTH
from scopa_logs.notation.typed import read_names
from scopa_logs.replay.identity import short_hash
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import fold, quoted, trim


def shuffle(rules: Rules, dice: Random) -> tuple[Cards, list[Cards]]:
    """An opening table, and the round's hands in the order in which they are dealt."""
    deck, size = list(CARD.values()), rules.hand_size
    while True:
        dice.shuffle(deck)
        table = sum(deck[: rules.table_size])
        if not calls_for_redeal(rules, table):
            return table, [sum(deck[at : at + size]) for at in range(rules.table_size, 40, size)]


def play_round(
    state: Round, hands: Sequence[Cards], bots: Sequence[Bot], totals: tuple[int, ...], dice: Random
) -> None:
    """Play `state` to its end. `bots` are by seat, and the leader gets the first of `hands`."""
    stock, held = iter(hands), [0] * len(bots)
    for _ in range(state.rules.plays_per_round):
        seat = state.seat
        hand = held[seat] or next(stock)
        move = bots[seat](view_of(state, hand, totals), dice)
        held[seat] = hand ^ move.card
        state.push(move)


@dataclass(frozen=True)
class Simulation:
    """Game number n is the same however many are asked for, on any number of cores."""

    rules: Rules
    bots: tuple[str, ...]
    players: tuple[str, ...]
    seed: int = 0

    def lines(self, numbers: Sequence[int]) -> bytes:
        return b"".join(write_game(self.game(number)) for number in numbers)

    def game(self, number: int) -> list[Event]:
        rules, players = self.rules, self.players
        # Apart from the bots' dice, so that a seed deals the same cards to any bots.
        deck, dice = Random(f"deck {self.seed} {number}"), Random(f"bots {self.seed} {number}")
        run = short_hash(f"{rules.label}|{self.bots}|{players}|{self.seed}")[:8]
        events: list[Event] = [
            {
                "type": "game",
                "format": FORMAT,
                "id": f"sim-{run}-{number:06}",
                "players": list(players),
                "rules": rules.spec,
                "note": f"Generated, with the bots {', '.join(self.bots)}",
            }
        ]
        # The first deal goes round the table, so that no bot has the dealer's edge.
        dealer, totals, rounds = (number - 2) % rules.players, [0] * rules.sides, 0
        won: tuple[int, ...] = ()
        while not won:
            table, hands = shuffle(rules, deck)
            state = Round(rules, dealer, table)
            play_round(state, hands, [BOTS[bot] for bot in self.bots], tuple(totals), dice)
            count = state.points()
            points = [sum(side) for side in count]
            events += self._written(state, hands)
            events.append({"type": "score", "points": dict(zip(players, points, strict=False))})
            totals = [before + now for before, now in zip(totals, points, strict=True)]
            dealer, rounds = rules.next_dealer(dealer), rounds + 1
            won = winners(rules, totals, rounds, count)
        winner = players[won[0]] if len(won) == 1 else None
        by_name = dict(zip(players, totals, strict=False))
        return [*events, {"type": "result", "winner": winner, "totals": by_name}]

    def _written(self, state: Round, hands: Sequence[Cards]) -> Iterator[Event]:
        rules, players = self.rules, self.players
        yield {
            "type": "round",
            "dealer": players[state.dealer],
            "table": names(state.opening_table),
        }
        for at, made in enumerate(state.plays):
            (card, take), scopa = made.move, made.scopa
            if at % rules.plays_per_deal == 0:
                dealt = enumerate(hands[at // rules.hand_size :][: rules.players])
                yield {
                    "type": "deal",
                    "hands": {players[state.seat_at(t)]: names(h) for t, h in dealt},
                }
            play: Event = {"type": "play", "player": players[state.seat_at(at)], "card": name(card)}
            if take:
                play["take"] = names(take)
            if scopa:
                play["scopa"] = True
            yield play


def plan(rules: str, bots: str | None, players: str | None, seed: int) -> Simulation:
    """The simulation that the command line asks for. Seats without a bot play greedily."""
    named = [trim(player) for player in read_names(players or "")]
    seats = [bot.lower() for bot in read_names(bots or "")]
    seats = seats or ["greedy"] * (len(named) or fewest_players(rules))
    for bot in seats:
        if bot not in BOTS:
            raise ScopaError(f"unknown bot {quoted(bot)}; {suggestion(bot, BOTS)}")
    settled = rules_for(rules, len(seats))
    named = named or [
        f"{bot}-{seat}" if seats.count(bot) > 1 else bot for seat, bot in enumerate(seats, 1)
    ]
    distinct = {fold(name) for name in named if 0 < len(name) <= NAME_LENGTH}
    if not len(distinct) == len(named) == len(seats):
        raise ScopaError(f"--players needs {len(seats)} different names, one for each bot")
    return Simulation(settled, tuple(seats), tuple(named), seed)
