"""Who plays, which cards fall, and the bots' moves.

The `game` event gives the seats and the seed, so that a game can be resumed.

The cards follow from the seed and the round's number, and a bot's move from those and its view. So
a game that is resumed or taken back goes on as it would have. Only the person's hands are written:
the others' are in no file until they are played.

>>> lineup = Lineup(seed=7, bots=(None, "greedy"))
>>> lineup.meta
{'play': {'seed': 7, 'bots': [None, 'greedy']}}
>>> lineup.bot_names(Rules())
['greedy-bot']
"""

from random import Random
from typing import NamedTuple

from scopa_logs.analysis.bots import BOTS, SEARCHING
from scopa_logs.analysis.dealing import Shuffled, shuffle
from scopa_logs.game.cards import Cards, names
from scopa_logs.game.round import Play
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import margin
from scopa_logs.game.view import View
from scopa_logs.jobs.record import RecordFile, hand_amendment
from scopa_logs.notation.events import Event, Json
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# The person's.
OWN_SEAT = 0


# Who plays and which cards fall. The `game` event says both, so that a game can be resumed.


class Lineup(NamedTuple):
    seed: int
    # By seat, with None for the person.
    bots: tuple[str | None, ...]

    @property
    def searches(self) -> bool:
        """Whether a bot needs the compiled search."""
        return any(bot in SEARCHING for bot in self.bots)

    @property
    def meta(self) -> dict[str, Json]:
        return {"play": {"seed": self.seed, "bots": list(self.bots)}}

    def bot_names(self, rules: Rules) -> list[str]:
        """In order of play. Each says what its bot is, since standings show only the name."""
        if rules.players == 2:
            return [f"{self.bots[1]}-bot"]
        partners = rules.partners_of(OWN_SEAT)
        rivals = [seat for seat in range(1, rules.players) if seat not in partners]
        names = {seat: f"{self.bots[seat]}-bot-{count}" for count, seat in enumerate(rivals, 1)}
        for count, seat in enumerate(partners, 1):
            names[seat] = f"{self.bots[seat]}-partner" + (f"-{count}" if count > 1 else "")
        return [names[seat] for seat in sorted(names)]


def seating_for(rules: Rules, seed: int, opponent: str, partner: str) -> Lineup:
    bots: list[str | None] = [opponent] * rules.players
    bots[OWN_SEAT] = None
    for seat in rules.partners_of(OWN_SEAT):
        bots[seat] = partner
    return Lineup(seed, tuple(bots))


def lineup_of(game: Game) -> Lineup | None:
    """None for a game that `play` did not deal."""
    match game.header.get("meta"):
        case {"play": {"seed": int(seed), "bots": [None, *others]}}:
            bots = [bot for bot in others if isinstance(bot, str) and bot in BOTS]
            if len(bots) == len(others) == game.rules.players - 1:
                return Lineup(seed, (None, *bots))
    return None


class Match:
    def __init__(self, record_file: RecordFile, lineup: Lineup, is_resumed: bool) -> None:
        self.record_file = record_file
        self.lineup = lineup
        self.is_resumed = is_resumed
        for played in self.game.rounds:
            if not self._is_as_dealt(played):
                raise ScopaError(
                    tr(
                        "{path}: round {number} does not have the cards that play dealt, "
                        "so the game cannot go on: add --new to start another",
                        path=record_file.path,
                        number=played.number,
                    )
                )

    @property
    def game(self) -> Game:
        assert self.record_file.game
        return self.record_file.game

    def _rng(self, *purpose: object) -> Random:
        return Random(" ".join(map(str, [self.lineup.seed, *purpose])))

    def _shuffled(self, round_number: int) -> Shuffled:
        return shuffle(self.game.rules, self._rng("deck", round_number))

    def _dealt_hand(self, played: PlayedRound, seat: int, play_index: int) -> Cards:
        """A seat's whole hand, in the deal to which this play belongs."""
        rules = self.game.rules
        earlier_hands = play_index // rules.plays_per_deal * rules.players
        turn = (seat - played.dealer - 1) % rules.players
        return self._shuffled(played.number).hands[earlier_hands + turn]

    def _hand(self, seat: int, view: View) -> Cards:
        """What a seat holds now."""
        gone = sum(play.move.card for play in view.plays)
        return self._dealt_hand(self.game.rounds[-1], seat, view.play_index) & ~gone

    def _is_as_dealt(self, played: PlayedRound) -> bool:
        """False if an editor or `record` has put other cards into the round."""
        state = played.state
        if state is None or state.opening_table != self._shuffled(played.number).table:
            return False
        for index, play in enumerate(state.plays):
            if not play.move.card & self._dealt_hand(played, play.seat, index):
                return False
        for seat, written in enumerate(played.hands_left):
            if written and written & ~self._dealt_hand(played, seat, state.play_index):
                return False
        return True

    def open_round(self) -> None:
        game, rules = self.game, self.game.rules
        if game.rounds:
            dealer = rules.next_dealer(game.rounds[-1].dealer)
        else:
            dealer = self._rng("dealer").randrange(rules.players)
        table = self._shuffled(len(game.rounds) + 1).table
        self.record_file.add(
            {"type": "round", "dealer": game.players[dealer], "table": names(table)}
        )

    def needs_own_hand(self, view: View) -> bool:
        """Whether the person holds cards that the record does not give yet."""
        return bool(self._hand(OWN_SEAT, view)) and not self.game.rounds[-1].hands_left[OWN_SEAT]

    def deal_own_hand(self, view: View) -> None:
        hand = self._dealt_hand(self.game.rounds[-1], OWN_SEAT, view.play_index)
        self.record_file.amend(hand_amendment(self.game, OWN_SEAT, hand))

    def move_bot(self, view: View) -> Play:
        """Make the move of the bot whose turn it is. It sees only its own hand."""
        bot = self.lineup.bots[view.seat]
        assert bot
        rng = self._rng("bot", len(self.game.rounds), view.play_index)
        own_view = view._replace(hand=self._hand(view.seat, view))
        return self.record_file.add_move(BOTS[bot](own_view, rng))

    def take_back(self) -> Event | None:
        """Remove the person's last move or their concession, and all that came after."""
        name = self.game.players[OWN_SEAT]

        def is_own(event: Event) -> bool:
            return event.get("player") == name or bool(event.get("conceded"))

        return self.record_file.undo(is_own)

    def concede(self) -> None:
        """The game goes to the other side, or of several to the first that stands best."""
        game = self.game
        totals = game.totals or []
        rivals = [side for side in range(game.rules.sides) if side != OWN_SEAT]
        winner = max(rivals, key=lambda side: margin(game.rules, totals, side))
        self.record_file.add({"type": "result", "winner": game.players[winner], "conceded": True})
