"""The options on which tables differ, and the presets that bundle them.

>>> rules_for("boxed, napola=true", players=3).label
'boxed,napola=true'
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.text import listed, quoted, suggestion

Setting = bool | int | str | None
RulesSpec = str | Mapping[str, object]


class RulesError(ScopaError):
    """Unknown or impossible rules."""


class Option(NamedTuple):
    choices: tuple[Setting, ...] | range
    meaning: str


_SWITCH = (True, False)
OPTIONS = {
    "target": Option(range(1, 10_001), "After a round, the sole leader at or past it wins"),
    "rounds": Option(range(1, 2_001), "If set, the game is this many rounds; level is a draw"),
    "tie": Option(("play-on", "draw", "count-order"), "For leaders level at or past the target"),
    "teams": Option(_SWITCH, "Four play as partners, seats 1+3 against 2+4"),
    "rotation": Option(("next", "previous", "any"), "The seat to which the deal passes"),
    "hand_size": Option(range(1, 21), "Cards dealt to each player at a time"),
    "table_size": Option(range(39), "Cards face up at the start of a round"),
    "kings_redeal": Option(_SWITCH, "Three 10s on the opening table call for a new deal"),
    "capture": Option(("sum", "fifteen"), "Taken cards add up to the card, or with it to 15"),
    "priority": Option(("single", "fewest", "none"), "Which of a card's captures must be made"),
    "must_capture": Option(_SWITCH, "A card that can capture may not be laid down"),
    "last_scopa": Option(_SWITCH, "Clearing the table on a round's last play is a scopa"),
    "ace_takes_all": Option(_SWITCH, "An ace takes the whole table, unless an ace lies there"),
    "ace_scopa": Option(_SWITCH, "That sweep by an ace is a scopa"),
    "opening_fifteen": Option(_SWITCH, "An opening table worth 15 or 30 is the dealer's scopa"),
    "primiera": Option(("all-suits", "most-suits", "sum", "sevens"), "How the primiera is won"),
    "napola": Option(_SWITCH, "A run of coins from the ace, of 3 or more, scores its length"),
    "rebello": Option(_SWITCH, "The 10 of coins scores 1"),
}

PRESETS = {
    "classic": "Scopa as Italian clubs play it",
    "family": "As taught with an ordinary pack stripped of its court cards",
    "boxed": "The game of the English-language boxed sets",
    "scopone": "Four in pairs, nine cards each",
    "scientifico": "Four in pairs, ten cards each and an empty table",
    "escoba": "The Spanish game, in which captures make 15",
}
_FOR_FOUR = ("scopone", "scientifico")


@dataclass(frozen=True)
class Rules:
    """Every option, settled for a number of players. The defaults are `classic`."""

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
    # These follow from the options. They are fields because the referee reads them so often.
    sides: int = field(init=False, repr=False)
    plays_per_deal: int = field(init=False, repr=False)
    plays_per_round: int = field(init=False, repr=False)
    # How many of a round's plays, from its first, can make a scopa.
    scoring_plays: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sides", 2 if self.teams else self.players)
        object.__setattr__(self, "plays_per_deal", self.players * self.hand_size)
        object.__setattr__(self, "plays_per_round", 40 - self.table_size)
        object.__setattr__(self, "scoring_plays", self.plays_per_round - (not self.last_scopa))

    def cards_held(self, index: int) -> int:
        """The size of the mover's hand before a round's play number `index`, from 0."""
        return self.hand_size - index % self.plays_per_deal // self.players

    def scopa_counts(self, index: int) -> bool:
        """Whether clearing the table on play number `index`, from 0, can score."""
        return index < self.scoring_plays

    def __hash__(self) -> int:
        # Rules key several caches, and hashing every option each time would show.
        return hash(self.label) + self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def next_dealer(self, dealer: int) -> int:
        return (dealer + (-1 if self.rotation == "previous" else 1)) % self.players

    def differences(self, preset: str) -> dict[str, Setting]:
        """The options that are not as `preset` has them."""
        base = _preset(preset, self.players)
        return {
            key: getattr(self, key) for key in OPTIONS if getattr(self, key) != getattr(base, key)
        }

    @cached_property
    def label(self) -> str:
        """The rules as `--rules` takes them."""
        return label_of({"preset": self.preset, **self.differences(self.preset)})

    @cached_property
    def essence(self) -> str:
        """Equal for rules that play alike, whichever preset they were reached from."""
        return label_of(self.differences("classic"))

    @property
    def spec(self) -> str | dict[str, Setting]:
        """The rules as a `game` event holds them."""
        if self.label == self.preset:
            return self.preset
        return {"preset": self.preset, **self.differences(self.preset)}

    @cached_property
    def variant(self) -> str:
        """The kind of game. Rates from different kinds are never pooled."""
        long_hands = self.players == 4 and self.hand_size >= 9
        game = "Scopa"
        if self.capture == "fifteen":
            game = "Escoba"
        elif long_hands:
            game = "Scopone" if self.table_size else "Scopone scientifico"
        if self.ace_takes_all:
            game += " d'assi"
        return f"{game}, {'pairs' if self.teams else f'{self.players} players'}"


def written(setting: object) -> str:
    """A setting as it is typed."""
    return "null" if setting is None else str(setting).lower()


def label_of(spec: RulesSpec) -> str:
    if isinstance(spec, str):
        return spec
    parts = [str(spec["preset"])] if "preset" in spec else []
    return ",".join(parts + [f"{k}={written(v)}" for k, v in spec.items() if k != "preset"])


def rules_for(spec: RulesSpec, players: int) -> Rules:
    """The rules named by a preset, `preset,option=value` or a mapping."""
    if isinstance(spec, str):
        return _from_text(spec, players)
    preset, overrides = parse_spec(spec)
    return _settle(preset, tuple(overrides.items()), players)


def fewest_players(spec: RulesSpec) -> int:
    """The smallest table at which these rules can be played."""
    preset, overrides = parse_spec(spec)
    return 4 if preset in _FOR_FOUR or overrides.get("teams") else 2


def preset_named(text: object) -> str:
    preset = str(text).strip().lower()
    if preset in OPTIONS:
        example = "16" if preset == "target" else written(OPTIONS[preset].choices[0])
        raise RulesError(f"the option {preset} needs its setting, as in {preset}={example}")
    if preset not in PRESETS:
        raise RulesError(f"unknown preset {quoted(text)}; {suggestion(preset, PRESETS)}")
    return preset


def parse_spec(spec: RulesSpec) -> tuple[str, dict[str, Setting]]:
    """The preset and its overrides, each checked by itself."""
    pairs: list[tuple[str, object]] = []
    if isinstance(spec, str):
        for part in re.findall(r"[^,;\s]+", "=".join(map(str.strip, spec.split("=")))):
            key, equals, setting = part.partition("=")
            pairs.append((key, setting) if equals else ("preset", key))
    else:
        pairs = list(spec.items())
    settings: dict[str, Setting] = {}
    for given_key, given in pairs:
        key = re.sub(r"[\s-]+", "_", given_key.strip().lower())
        setting_read = preset_named(given) if key == "preset" else _setting(key, given)
        if key in settings:
            raise RulesError(f"{key} is given twice")
        settings[key] = setting_read
    return str(settings.pop("preset", "classic")), settings


def _setting(key: str, given: object) -> Setting:
    if key not in OPTIONS:
        raise RulesError(f"unknown option {quoted(key)}; {suggestion(key, OPTIONS)}")
    choices = OPTIONS[key].choices
    text = written(given).strip().replace("_", "-")
    if isinstance(choices, range):
        if key == "rounds" and text in ("null", "none"):
            return None
        if (number := re.fullmatch(r"([0-9]{1,6})(\.0)?", text)) and int(number[1]) in choices:
            return int(number[1])
        allowed = f"a whole number from {choices[0]} to {choices[-1]}"
    else:
        text = {"yes": "true", "no": "false"}.get(text, text)
        for choice in choices:
            if text == written(choice):
                return choice
        allowed = listed([written(choice) for choice in choices], "or")
    raise RulesError(f"{key} must be {allowed}, not {quoted(written(given))}")


@lru_cache(maxsize=256)
def _from_text(text: str, players: int) -> Rules:
    preset, overrides = parse_spec(text)
    return _settle(preset, tuple(overrides.items()), players)


@lru_cache(maxsize=1024)
def _settle(preset: str, overrides: tuple[tuple[str, Any], ...], players: int) -> Rules:
    if not 2 <= players <= 4:
        raise RulesError(f"Scopa is for 2, 3 or 4 players, not {players}")
    if preset in _FOR_FOUR and players != 4:
        raise RulesError(f"{preset} is for four players, not {players}")
    rules = replace(_preset(preset, players), **dict(overrides))
    if rules.teams and players != 4:
        raise RulesError(f"teams need four players, not {players}")
    if rules.plays_per_round % rules.plays_per_deal:
        raise RulesError(
            f"the {rules.plays_per_round} cards not on the table do not make whole deals of "
            f"{rules.hand_size} to each of {players} players"
        )
    return rules


def _preset(preset: str, players: int) -> Rules:
    classic = Rules(players, preset, teams=players == 4)
    homely = replace(classic, last_scopa=True, primiera="sum", kings_redeal=False)
    match preset:
        case "family":
            return replace(homely, teams=False)
        case "boxed":
            target = {2: 11, 3: 8, 4: 15}[players]
            return replace(homely, target=target, hand_size=9 if players == 4 else 3)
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
