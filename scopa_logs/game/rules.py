"""A table's rules, and the presets that bundle them.

`options.py` describes each option, and `notation/rules_text.py` reads them as users write them.

>>> preset_rules("boxed", players=3).changed({"napola": True}).label
'boxed,napola=true'
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from scopa_logs.game.awards import EXTRAS, PRIMIERAS, USUAL, Award
from scopa_logs.game.options import OPTIONS, Setting
from scopa_logs.support.messages import tr, tr_noop

# Rules as they are written: `family`, `family,target=16`, or the same as a mapping.
RulesSpec = str | Mapping[str, object]

PRESETS = {
    "classic": tr_noop("Scopa as Italian clubs play it"),
    "family": tr_noop("As taught with an ordinary pack stripped of its court cards"),
    "boxed": tr_noop("The game of the English-language boxed sets"),
    "scopone": tr_noop("Four in pairs, nine cards each"),
    "scientifico": tr_noop("Four in pairs, ten cards each and an empty table"),
    "escoba": tr_noop("The Spanish game, in which captures make 15"),
    "chkobba": tr_noop("The Tunisian game, in which sevens and then sixes are counted"),
    "bga": tr_noop("Board Game Arena's game, with the site's default options"),
}
MOST_PLAYERS = 6
PRESETS_FOR_FOUR = ("scopone", "scientifico")


@dataclass(frozen=True)
class Rules:
    """Every option, settled for a number of players. The defaults are `classic`.

    A *round* uses all 40 cards, and a *deal* is one set of hands in it. A *side* is a player or a
    team. Seats and sides count from 0, and so does `play_index`, a play's place in its round.
    """

    players: int = 2
    preset: str = "classic"
    target: int = 11
    win_by: int = 1
    rounds: int | None = None
    tie: str = "play-on"
    lowest_wins: bool = False
    all_coins_wins: bool = False
    teams: bool = False
    team_size: int = 2
    rotation: str = "next"
    hand_size: int = 3
    table_size: int = 4
    kings_redeal: bool = True
    low_redeal: bool = False
    capture: str = "sum"
    priority: str = "single"
    max_take: int | None = None
    must_capture: bool = True
    last_scopa: bool = False
    ace_takes_all: bool = False
    ace_past_ace: bool = False
    ace_scopa: bool = True
    ace_takes_itself: bool = False
    opening_fifteen: bool = False
    opening_fifteen_to: str = "dealer"
    leftovers: str = "last"
    primiera: str = "all-suits"
    # The names of the extra awards that are switched on, each by an option of that name.
    extras: frozenset[str] = frozenset()

    def setting(self, option: str) -> Setting:
        setting: Setting = option in self.extras if option in EXTRAS else getattr(self, option)
        return setting

    def changed(self, settings: Mapping[str, Setting]) -> "Rules":
        """These rules with other settings, which `notation/rules_text.py` has checked."""
        extras = frozenset(name for name in EXTRAS if settings.get(name, name in self.extras))
        # Any, because each option has a type of its own.
        fields: dict[str, Any] = {key: settings[key] for key in settings if key not in EXTRAS}
        return replace(self, extras=extras, **fields)

    @cached_property
    def awards(self) -> dict[str, Award]:
        """What a pile scores for, by name, in the order of counting."""
        primiera = USUAL["primiera"]._replace(kind=PRIMIERAS[self.primiera])
        extras = {name: award for name, award in EXTRAS.items() if name in self.extras}
        return USUAL | {"primiera": primiera} | extras

    @cached_property
    def sides(self) -> int:
        return self.players // self.team_size if self.teams else self.players

    @cached_property
    def plays_per_deal(self) -> int:
        return self.players * self.hand_size

    @cached_property
    def plays_per_round(self) -> int:
        return 40 - self.table_size

    @property
    def can_be_dealt(self) -> bool:
        """Not so for five players with the usual hands, whose games can have only scores."""
        return self.plays_per_round % self.plays_per_deal == 0

    @property
    def one_deal(self) -> bool:
        """Whether all the cards are dealt at once, as in Scopone, so that there is no stock."""
        return self.plays_per_deal == self.plays_per_round

    @property
    def plays_that_can_scopa(self) -> int:
        """All of a round's plays, or all but its last."""
        return self.plays_per_round if self.last_scopa else self.plays_per_round - 1

    def scopa_counts(self, play_index: int) -> bool:
        """Whether clearing the table on this play can score."""
        return play_index < self.plays_that_can_scopa

    def cards_in_hand(self, play_index: int) -> int:
        """The size of the mover's hand before this play."""
        turns_since_deal = play_index % self.plays_per_deal // self.players
        return self.hand_size - turns_since_deal

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def partners_of(self, seat: int) -> list[int]:
        return [
            other for other in range(self.side_of(seat), self.players, self.sides) if other != seat
        ]

    @cached_property
    def side_by_seat(self) -> tuple[int, ...]:
        return tuple(map(self.side_of, range(self.players)))

    @cached_property
    def next_seats(self) -> tuple[int, ...]:
        """By seat, who plays after it."""
        return (*range(1, self.players), 0)

    def next_dealer(self, dealer: int) -> int:
        step = -1 if self.rotation == "previous" else 1
        return (dealer + step) % self.players

    def differences(self, preset: str) -> dict[str, Setting]:
        """The options that are not as `preset` has them."""
        base = preset_rules(preset, self.players)
        return {key: self.setting(key) for key in OPTIONS if self.setting(key) != base.setting(key)}

    @property
    def as_mapping(self) -> dict[str, object]:
        """The preset, and the options that differ from it: `{"preset": "family", "target": 16}`."""
        return {"preset": self.preset, **self.differences(self.preset)}

    @cached_property
    def label(self) -> str:
        """The same as text, for people and for `--rules`: `family,target=16`."""
        return format_spec(self.as_mapping)

    @property
    def spec(self) -> str | dict[str, object]:
        """For a `game` event: the mapping, or just the preset's name if nothing differs."""
        return self.preset if self.label == self.preset else self.as_mapping

    @cached_property
    def canonical_key(self) -> str:
        """Equal for rules that play alike, whatever their preset. Stored ids hash this text."""
        return format_spec(self.differences("classic"))

    @cached_property
    def variant(self) -> str:
        """The kind of game, as archives store it. Rates from different kinds are never pooled."""
        if self.capture == "fifteen":
            game = "Escoba"
        elif self.players == 4 and self.hand_size >= 9:
            game = "Scopone" if self.table_size else "Scopone scientifico"
        elif self.primiera == "sevens-sixes":
            game = "Chkobba"
        else:
            game = "Scopa"
        if self.ace_takes_all:
            game += " d'assi"
        if self.lowest_wins:
            game += " a perdere"
        if not self.teams:
            return f"{game}, {self.players} players"
        if self.team_size > 2:
            return f"{game}, {self.sides} teams"
        return f"{game}, pairs" if self.sides == 2 else f"{game}, {self.sides} pairs"


def no_whole_deals(rules: Rules) -> str:
    return tr(
        "the {cards} cards not on the table do not make whole deals of {hand_size} "
        "to each of {players} players",
        cards=rules.plays_per_round,
        hand_size=rules.hand_size,
        players=rules.players,
    )


@cache
def preset_rules(preset: str, players: int) -> Rules:
    classic = Rules(players, preset, teams=players in (4, 6))
    informal = replace(classic, last_scopa=True, primiera="sum", kings_redeal=False)
    match preset:
        case "family":
            return replace(informal, teams=False)
        case "boxed":
            target = {3: 8, 4: 15}.get(players, classic.target)
            return replace(informal, target=target, hand_size=9 if players == 4 else 3)
        case "scopone":
            return replace(classic, hand_size=9)
        case "scientifico":
            return replace(classic, hand_size=10, table_size=0)
        case "escoba":
            return replace(
                classic,
                capture="fifteen",
                priority="none",
                opening_fifteen=True,
                primiera="sevens",
                kings_redeal=False,
                target=21,
            )
        case "chkobba":
            return replace(classic, primiera="sevens-sixes", kings_redeal=False, target=21)
        case "bga":
            return replace(
                classic, priority="fewest", primiera="sum", rotation="previous", teams=False
            )
    return classic


def format_setting(setting: object) -> str:
    """A setting as it is typed: `true`, `16`, `null`."""
    return "null" if setting is None else str(setting).lower()


def format_spec(spec: RulesSpec) -> str:
    """Rules as `--rules` takes them: `family,target=16`."""
    if isinstance(spec, str):
        return spec
    options = [f"{key}={format_setting(spec[key])}" for key in spec if key != "preset"]
    return ",".join([str(spec["preset"]), *options] if "preset" in spec else options)
