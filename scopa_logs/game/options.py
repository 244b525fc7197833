"""The options on which tables differ. `rules.py` has their defaults.

>>> OPTIONS["last_scopa"].decides
<Decides.SCOPE: 8>
"""

from enum import Flag, auto
from typing import NamedTuple

from scopa_logs.game.awards import EXTRAS, PRIMIERAS
from scopa_logs.support.messages import tr_noop

# The value of an option.
Setting = bool | int | str | None


class Decides(Flag):
    """What an option has a say in. Diagnosis tries those that bear on a game's first error."""

    NOTHING = 0
    DEALER = auto()
    DEAL = auto()
    CAPTURES = auto()
    SCOPE = auto()
    POINTS = auto()
    SIDES = auto()
    END = auto()


class Option(NamedTuple):
    choices: tuple[Setting, ...] | range
    decides: Decides
    meaning: str
    # For a number: whether null may stand in its place, and the values that tables use.
    may_be_null: bool = False
    usual: tuple[int, ...] = ()
    # The switch without which it does nothing.
    needs: str | None = None
    # The settings that allow more than the others, and so fit more records. Hints name them last.
    lenient: tuple[Setting, ...] | range = ()

    @property
    def likely_settings(self) -> tuple[Setting, ...]:
        if not isinstance(self.choices, range):
            return self.choices
        return (*self.usual, None) if self.may_be_null else self.usual


_SWITCH = (True, False)
_ROUNDS = range(1, 2_001)
# Never change their order. Stored ids hash the options in it, by `Rules.canonical_key`.
OPTIONS = {
    "target": Option(
        range(1, 10_001),
        Decides.END,
        tr_noop("After a round, the sole leader at or past it wins"),
        usual=(11, 16, 21, 15, 31),
    ),
    "win_by": Option(
        range(1, 11),
        Decides.END,
        tr_noop("The lead that is needed, at or past the target"),
        usual=(1, 2, 3),
    ),
    "rounds": Option(
        _ROUNDS,
        Decides.END,
        tr_noop("If set, the game is this many rounds; level is a draw"),
        may_be_null=True,
        lenient=_ROUNDS,
    ),
    "tie": Option(
        ("play-on", "draw", "count-order"),
        Decides.END,
        tr_noop("For leaders level at or past the target"),
    ),
    "lowest_wins": Option(
        _SWITCH, Decides.END, tr_noop("Once a side reaches the target, the lowest total wins")
    ),
    "all_coins_wins": Option(
        _SWITCH, Decides.END, tr_noop("All ten coins in a round win the game at once")
    ),
    "teams": Option(
        _SWITCH, Decides.SIDES, tr_noop("Four or six play as partners, who sit opposite")
    ),
    "team_size": Option(
        range(2, 4),
        Decides.SIDES,
        tr_noop("The players of each such side: 3 for three against three"),
        usual=(2, 3),
        needs="teams",
    ),
    "rotation": Option(
        ("next", "previous", "any"),
        Decides.DEALER,
        tr_noop("The seat to which the deal passes"),
        lenient=("any",),
    ),
    "hand_size": Option(
        range(1, 21), Decides.DEAL, tr_noop("Cards dealt to each player at a time")
    ),
    "table_size": Option(range(39), Decides.DEAL, tr_noop("Cards face up at the start of a round")),
    "kings_redeal": Option(
        _SWITCH, Decides.DEAL, tr_noop("Three 10s on the opening table call for a new deal")
    ),
    "low_redeal": Option(
        _SWITCH, Decides.DEAL, tr_noop("So does an opening table that adds up to 10 or less")
    ),
    "capture": Option(
        ("sum", "fifteen"),
        Decides.CAPTURES,
        tr_noop("Taken cards add up to the card, or with it to 15"),
    ),
    "priority": Option(
        ("single", "fewest", "none"),
        Decides.CAPTURES,
        tr_noop("Which of a card's captures must be made"),
        lenient=("none",),
    ),
    "max_take": Option(
        range(1, 40),
        Decides.CAPTURES,
        tr_noop("If set, a capture takes at most this many cards"),
        may_be_null=True,
        usual=(1, 2, 3, 4),
    ),
    "must_capture": Option(
        _SWITCH,
        Decides.CAPTURES,
        tr_noop("A card that can capture may not be laid down"),
        lenient=(False,),
    ),
    "last_scopa": Option(
        _SWITCH, Decides.SCOPE, tr_noop("Clearing the table on a round's last play is a scopa")
    ),
    "ace_takes_all": Option(
        _SWITCH,
        Decides.CAPTURES,
        tr_noop("An ace takes the whole table, unless an ace lies there"),
    ),
    "ace_past_ace": Option(
        _SWITCH,
        Decides.CAPTURES,
        tr_noop("It does so even if an ace lies there"),
        needs="ace_takes_all",
    ),
    "ace_scopa": Option(
        _SWITCH, Decides.SCOPE, tr_noop("That sweep by an ace is a scopa"), needs="ace_takes_all"
    ),
    "ace_takes_itself": Option(
        _SWITCH,
        Decides.CAPTURES | Decides.SCOPE,
        tr_noop("An ace played to an empty table goes to its side's pile"),
    ),
    "opening_fifteen": Option(
        _SWITCH,
        Decides.CAPTURES | Decides.SCOPE,
        tr_noop("An opening table worth 15 or 30 is taken at once, as a scopa"),
    ),
    "opening_fifteen_to": Option(
        ("dealer", "leader"),
        Decides.POINTS,
        tr_noop("Who takes that opening table"),
        needs="opening_fifteen",
    ),
    "leftovers": Option(
        ("last", "dealer"),
        Decides.POINTS,
        tr_noop("Who gets what is left on the table, the last to capture or the dealer"),
    ),
    "primiera": Option(tuple(PRIMIERAS), Decides.POINTS, tr_noop("How the primiera is won")),
    **{name: Option(_SWITCH, Decides.POINTS, extra.meaning) for name, extra in EXTRAS.items()},
}
