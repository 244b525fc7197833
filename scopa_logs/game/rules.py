"""The options on which tables differ, and the presets that bundle them.

`rules_spec.py` reads them as users write them.

>>> replace(preset_rules("boxed", players=3), napola=True).label
'boxed,napola=true'
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from scopa_logs.support.messages import tr_noop

# The value of an option.
Setting = bool | int | str | None
# Rules as they are written: `family`, `family,target=16`, or the same as a mapping.
RulesSpec = str | Mapping[str, object]


class Option(NamedTuple):
    choices: tuple[Setting, ...] | range
    meaning: str


_SWITCH = (True, False)
# Add new options at the end. Stored ids hash them in this order, by `Rules.canonical_key`.
OPTIONS = {
    "target": Option(
        range(1, 10_001), tr_noop("After a round, the sole leader at or past it wins")
    ),
    "rounds": Option(
        range(1, 2_001), tr_noop("If set, the game is this many rounds; level is a draw")
    ),
    "tie": Option(
        ("play-on", "draw", "count-order"), tr_noop("For leaders level at or past the target")
    ),
    "teams": Option(_SWITCH, tr_noop("Four play as partners, seats 1+3 against 2+4")),
    "rotation": Option(("next", "previous", "any"), tr_noop("The seat to which the deal passes")),
    "hand_size": Option(range(1, 21), tr_noop("Cards dealt to each player at a time")),
    "table_size": Option(range(39), tr_noop("Cards face up at the start of a round")),
    "kings_redeal": Option(_SWITCH, tr_noop("Three 10s on the opening table call for a new deal")),
    "capture": Option(
        ("sum", "fifteen"), tr_noop("Taken cards add up to the card, or with it to 15")
    ),
    "priority": Option(
        ("single", "fewest", "none"), tr_noop("Which of a card's captures must be made")
    ),
    "must_capture": Option(_SWITCH, tr_noop("A card that can capture may not be laid down")),
    "last_scopa": Option(_SWITCH, tr_noop("Clearing the table on a round's last play is a scopa")),
    "ace_takes_all": Option(
        _SWITCH, tr_noop("An ace takes the whole table, unless an ace lies there")
    ),
    "ace_scopa": Option(_SWITCH, tr_noop("That sweep by an ace is a scopa")),
    "opening_fifteen": Option(
        _SWITCH, tr_noop("An opening table worth 15 or 30 is the dealer's scopa")
    ),
    "primiera": Option(
        ("all-suits", "most-suits", "sum", "sevens"), tr_noop("How the primiera is won")
    ),
    "napola": Option(
        _SWITCH, tr_noop("A run of coins from the ace, of 3 or more, scores its length")
    ),
    "rebello": Option(_SWITCH, tr_noop("The 10 of coins scores 1")),
}

PRESETS = {
    "classic": tr_noop("Scopa as Italian clubs play it"),
    "family": tr_noop("As taught with an ordinary pack stripped of its court cards"),
    "boxed": tr_noop("The game of the English-language boxed sets"),
    "scopone": tr_noop("Four in pairs, nine cards each"),
    "scientifico": tr_noop("Four in pairs, ten cards each and an empty table"),
    "escoba": tr_noop("The Spanish game, in which captures make 15"),
}
PRESETS_FOR_FOUR = ("scopone", "scientifico")


@dataclass(frozen=True)
class Rules:
    """Every option, settled for a number of players. The defaults are `classic`.

    A *round* uses all 40 cards, and a *deal* is one set of hands in it. A *side* is a player or a
    pair. Seats and sides count from 0, and so does `play_index`, a play's place in its round.
    """

    players: int = 2
    preset: str = "classic"
    target: int = 11
    rounds: int | None = None
    tie: str = "play-on"
    teams: bool = False
    rotation: str = "next"
    hand_size: int = 3
    table_size: int = 4
    kings_redeal: bool = True
    capture: str = "sum"
    priority: str = "single"
    must_capture: bool = True
    last_scopa: bool = False
    ace_takes_all: bool = False
    ace_scopa: bool = True
    opening_fifteen: bool = False
    primiera: str = "all-suits"
    napola: bool = False
    rebello: bool = False

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    @property
    def plays_per_deal(self) -> int:
        return self.players * self.hand_size

    @property
    def plays_per_round(self) -> int:
        return 40 - self.table_size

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
        return seat % 2 if self.teams else seat

    def next_dealer(self, dealer: int) -> int:
        step = -1 if self.rotation == "previous" else 1
        return (dealer + step) % self.players

    def differences(self, preset: str) -> dict[str, Setting]:
        """The options that are not as `preset` has them."""
        base = preset_rules(preset, self.players)
        return {
            key: getattr(self, key) for key in OPTIONS if getattr(self, key) != getattr(base, key)
        }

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
        else:
            game = "Scopa"
        if self.ace_takes_all:
            game += " d'assi"
        return f"{game}, pairs" if self.teams else f"{game}, {self.players} players"


def preset_rules(preset: str, players: int) -> Rules:
    classic = Rules(players, preset, teams=players == 4)
    informal = replace(classic, last_scopa=True, primiera="sum", kings_redeal=False)
    match preset:
        case "family":
            return replace(informal, teams=False)
        case "boxed":
            target = {2: 11, 3: 8, 4: 15}[players]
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
