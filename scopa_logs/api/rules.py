"""A table's rules, and scoring by them. Seats and sides count from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa_logs.api.cards import names_of
from scopa_logs.game import rules as game_rules
from scopa_logs.game import scoring
from scopa_logs.game.awards import SCOPE
from scopa_logs.game.cards import COINS, Cards, cards
from scopa_logs.game.options import OPTIONS, Setting
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.round import calls_for_redeal
from scopa_logs.notation.cards.spellings import CardsGiven, card_sets
from scopa_logs.notation.rules_text import fewest_players, parse_spec, rules_for
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


@dataclass(frozen=True)
class Score:
    """What one side's pile and scope come to."""

    total: int
    # Every point that these rules have, by its name, in the order of counting.
    points: dict[str, int]
    cards: int
    coins: int
    # The sum of its best card in each suit, and how many suits it has.
    primiera: int
    suits: int
    pile: tuple[str, ...] = field(repr=False)


class Rules:
    """A preset and options, as in `Rules("family,target=16")` or `Rules("family", target=16)`.

    Without `players`, they are for the fewest that can play by them.
    """

    def __init__(
        self, preset: str = "classic", players: int | None = None, **options: Setting
    ) -> None:
        name, settings = parse_spec(preset)
        spec = {"preset": name, **settings, **options}
        self._inner = rules_for(spec, fewest_players(spec) if players is None else players)

    def __str__(self) -> str:
        return self._inner.label

    def __repr__(self) -> str:
        return f"Rules({str(self)!r}, players={self.players})"

    def __eq__(self, other: object) -> bool:
        """Rules that play alike are equal, whatever their preset."""
        return isinstance(other, Rules) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[int, str]:
        return self.players, self._inner.canonical_key

    @property
    def players(self) -> int:
        return self._inner.players

    @property
    def sides(self) -> int:
        return self._inner.sides

    @property
    def options(self) -> dict[str, Setting]:
        """Every option, with its setting."""
        return {option: self._inner.setting(option) for option in OPTIONS}

    def calls_for_redeal(self, table: CardsGiven) -> bool:
        """Whether this opening table must be dealt again."""
        return calls_for_redeal(self._inner, card_sets([table])[0])

    def winners(
        self, totals: Sequence[int], last_round: Sequence[Score] = (), rounds_played: int = 0
    ) -> tuple[int, ...]:
        """The side that has won at these totals, the sides that draw, or none if play goes on.

        `totals` includes `last_round`, which only `tie=count-order` and `all_coins_wins` need.
        Only a game of a set number of `rounds` needs `rounds_played`.
        """
        rules = self._inner
        check_sides(rules, totals=totals, last_round=last_round)
        if not totals:
            raise ScopaError(tr("totals is empty"))
        if rules.rounds and not rounds_played:
            raise ScopaError(tr("a game of a set number of rounds needs rounds_played"))
        breakdown = [scoring.Points(score.points) for score in last_round] or None
        piles = [cards(score.pile) for score in last_round]
        return scoring.winners(rules, totals, rounds_played, breakdown, piles)


def settled(rules: Rules | str, sides: int = 0) -> game_rules.Rules:
    """As text, they are for the fewest players that make so many sides."""
    if isinstance(rules, Rules):
        return rules._inner
    return rules_for(rules, max(fewest_players(rules), sides))


def check_sides(rules: game_rules.Rules, **by_side: Sequence[object]) -> None:
    """Each argument must be empty, or have an entry for each side."""
    for argument, entries in by_side.items():
        if isinstance(entries, str | Mapping) or len(entries) not in (0, rules.sides):
            raise ScopaError(
                tr(
                    "{argument} must be a list with an entry for each of the {sides} sides",
                    argument=argument,
                    sides=rules.sides,
                )
            )
        if any(isinstance(entry, int) and entry < 0 for entry in entries):
            raise ScopaError(tr("{argument} cannot be negative", argument=argument))


def score_piles(
    piles: Sequence[CardsGiven], rules: Rules | str = "classic", scope: Sequence[int] = ()
) -> list[Score]:
    """Each side's score. The piles need not make up the deck."""
    inner = settled(rules, 0 if isinstance(piles, str) else len(piles))
    check_sides(inner, piles=piles, scope=scope)
    return scores_of(inner, card_sets(piles) or [0] * inner.sides, scope)


def scores_of(rules: game_rules.Rules, piles: Sequence[Cards], scope: Sequence[int]) -> list[Score]:
    scores = []
    for pile, points in zip(piles, scoring.count_points(rules, piles, scope), strict=True):
        primiera = primiera_of(rules, pile)
        scores.append(
            Score(
                total=points.total(),
                points={name: points[name] for name in (*rules.awards, SCOPE)},
                cards=pile.bit_count(),
                coins=(pile & COINS).bit_count(),
                primiera=primiera.total,
                suits=primiera.suits,
                pile=names_of(pile),
            )
        )
    return scores
