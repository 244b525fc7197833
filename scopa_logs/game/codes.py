"""Every way in which a record can be wrong. A code carries all that is known of its kind.

>>> Code.WRONG_TURN.traits.kind is Kind.IMPOSSIBLE
True
>>> CODES["wrong-turn"] is Code.WRONG_TURN
True
"""

from enum import Flag, StrEnum, auto
from typing import NamedTuple, Self

from scopa_logs.game.options import Decides
from scopa_logs.support.messages import tr_noop


class Kind(StrEnum):
    BREACH = tr_noop("breach")
    IMPOSSIBLE = tr_noop("impossible record")
    WARNING = tr_noop("warning")


EFFECTS = {
    Kind.BREACH: tr_noop("The game is irregular. It is replayed as recorded, and can be stored."),
    Kind.IMPOSSIBLE: tr_noop(
        "The game is broken and is not stored. The replay resumes at the next round."
    ),
    Kind.WARNING: tr_noop("The game's status is unchanged. Only --strict makes it fail."),
}


class Claim(Flag):
    """What a record may assert, and the referee checks against the replay."""

    NONE = 0
    SCOPA = auto()
    SCORE = auto()
    RESULT = auto()


class Traits(NamedTuple):
    kind: Kind
    # What `scopa-logs explain` prints.
    meaning: str
    example: str
    remedy: str
    # Diagnosis tries the rule options that decide this, when it is a game's first error.
    suspects: Decides = Decides.NOTHING
    # Whether diagnosis looks for a slip of the pen behind it: a wrong card, or a play astray.
    may_be_typo: bool = False
    # Whether it may come of listing the players in another order than they play in.
    may_be_seating: bool = False
    # Later wrong claims that may follow from it. They become its notes, not errors of their own.
    explains: Claim = Claim.NONE


_EVERY_CLAIM = Claim.SCOPA | Claim.SCORE | Claim.RESULT
_SCORING = Decides.SCOPE | Decides.POINTS | Decides.SIDES


class Code(StrEnum):
    """A member equals its name as users see it, such as `bad-capture`."""

    traits: Traits

    def __new__(cls, value: str, traits: Traits) -> Self:
        code = str.__new__(cls, value)
        code._value_ = value
        code.traits = traits
        return code

    # fmt: off
    MISSED_CAPTURE = "missed-capture", Traits(
        Kind.BREACH,
        meaning=tr_noop("A card that could capture was laid down."),
        example=tr_noop("7C lies on the table, and 7S is laid beside it."),
        remedy=tr_noop(
            "Add the capture if it was made. If your table allows this, set must_capture=false."
        ),
        suspects=Decides.CAPTURES,
        may_be_typo=True,
        explains=_EVERY_CLAIM,
    )
    BAD_CAPTURE = "bad-capture", Traits(
        Kind.BREACH,
        meaning=tr_noop("The taken cards do not add up, or are more than max_take allows."),
        example=tr_noop("7S takes 2C+4B, which makes 6."),
        remedy=tr_noop("Check the cards. If captures make 15 at your table, the rules are escoba."),
        suspects=Decides.CAPTURES,
        may_be_typo=True,
        explains=_EVERY_CLAIM,
    )
    CAPTURE_PRIORITY = "capture-priority", Traits(
        Kind.BREACH,
        meaning=tr_noop("The taken cards add up, but the rules demand another capture."),
        example=tr_noop("7S takes 3S+4B while 7C lies on the table."),
        remedy=tr_noop("If your table lets the player choose, set priority=none."),
        suspects=Decides.CAPTURES,
        may_be_typo=True,
        explains=_EVERY_CLAIM,
    )
    WRONG_SCOPA = "wrong-scopa", Traits(
        Kind.BREACH,
        meaning=tr_noop("A play's claim of a scopa, or of none, disagrees with the replay."),
        example=tr_noop("A scopa is claimed on the round's very last play."),
        remedy=tr_noop(
            "Correct the claim. If that play counts at your table, set last_scopa=true."
        ),
        suspects=Decides.SCOPE,
        explains=Claim.SCORE | Claim.RESULT,
    )
    WRONG_TABLE = "wrong-table", Traits(
        Kind.BREACH,
        meaning=tr_noop("The table that a log shows beside a play disagrees with the replay."),
        example=tr_noop("A row shows 9S on the table, though nobody has laid it."),
        remedy=tr_noop(
            "Look for a play or a capture that was not logged. If the column shows the table "
            "after each play, name it `table after`."
        ),
    )
    WRONG_HAND = "wrong-hand", Traits(
        Kind.BREACH,
        meaning=tr_noop("The hand that a log shows beside a play disagrees with the deal's plays."),
        example=tr_noop("A hand shows 6S, and the player goes on to play 4D in its place."),
        remedy=tr_noop(
            "Look for a fault in how the app deals or logs. If `hand` is not the mover's, pass "
            "`--set hand=`."
        ),
    )
    WRONG_DEALER = "wrong-dealer", Traits(
        Kind.BREACH,
        meaning=tr_noop(
            "The deal did not pass as the rules say. It rotates on from the recorded dealer."
        ),
        example=tr_noop("One player deals two rounds running."),
        remedy=tr_noop("Check the name, or set rotation=previous or rotation=any."),
        suspects=Decides.DEALER,
        may_be_seating=True,
        explains=Claim.SCORE,
    )
    MISSED_REDEAL = "missed-redeal", Traits(
        Kind.BREACH,
        meaning=tr_noop(
            "A round was played although three or four 10s lay on the opening table, or with "
            "low_redeal, although it added up to 10 or less."
        ),
        example=tr_noop("The table opens with 10D 10C 10S 6B."),
        remedy=tr_noop("If your table plays on, set kings_redeal=false or low_redeal=false."),
        suspects=Decides.DEAL,
    )
    GAME_OVER = "game-over", Traits(
        Kind.BREACH,
        meaning=tr_noop(
            "A round was played after the game was decided. The totals and the winner stand."
        ),
        example=tr_noop("A fourth round follows a score of 11-7."),
        remedy=tr_noop("Set the target that was played to, or open a new game before the round."),
        suspects=Decides.END | _SCORING,
        explains=Claim.RESULT,
    )
    WRONG_SCORE = "wrong-score", Traits(
        Kind.BREACH,
        meaning=tr_noop(
            "A round's claimed points, or their detail, disagree with the replay, whose count is "
            "used. Without plays, the detail cannot be right: the points are used, and it is not."
        ),
        example=tr_noop("The record says 3-1, but the coins were level: 2-1."),
        remedy=tr_noop(
            "Compare with the count in the message, and check the primiera and "
            "last_scopa options. On a scoresheet, check that round's marks."
        ),
        suspects=_SCORING,
        may_be_seating=True,
    )
    WRONG_RESULT = "wrong-result", Traits(
        Kind.BREACH,
        meaning=tr_noop("The claimed winner or totals disagree with the replay."),
        example=tr_noop("A winner is named at 9-7 in a game to 11."),
        remedy=tr_noop(
            "Correct the claim or the target. Mark a game that was given up as conceded."
        ),
        suspects=Decides.END | _SCORING,
    )
    BAD_JSON = "bad-json", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A line is not JSON."),
        example=tr_noop("The file was cut off in the middle of a line."),
        remedy=tr_noop("Write one whole JSON object on each line, with straight double quotes."),
    )
    BAD_RECORD = "bad-record", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop(
            "A key is missing, repeated or of the wrong type, or an event's type is unknown."
        ),
        example=tr_noop("A play has no card, or a date can be read two ways."),
        remedy=tr_noop("The message names the key. `scopa-logs schema` prints the exact form."),
        suspects=Decides.SIDES | Decides.CAPTURES,
        may_be_typo=True,
        may_be_seating=True,
    )
    BAD_RULES = "bad-rules", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("The rules are unknown or cannot be played."),
        example=tr_noop("scopone is asked for with two players."),
        remedy=tr_noop("`scopa-logs rules` lists the presets and their options."),
    )
    UNSTATED_RULES = "unstated-rules", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop(
            "A sheet states no rules, and a game of it goes on after 11 points, to another "
            "winner. `load` stores nothing of that sheet."
        ),
        example=tr_noop("A match of four rounds stands at 11-1 after two, and ends 12-14."),
        remedy=tr_noop("State the rules, such as `a 4 smazzate` or `a 21`, or pass --rules."),
        suspects=Decides.END,
    )
    UNKNOWN_CARD = "unknown-card", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("Something is no card, or no card of this game's deck."),
        example=tr_noop("7Z, a bare 17, or 7H among Italian suits."),
        remedy=tr_noop("Write 1 to 10 and then D, C, S or B, or give the game its deck."),
        may_be_typo=True,
    )
    UNKNOWN_PLAYER = "unknown-player", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A name is not among the game's players."),
        example=tr_noop("The players are Anna and Bruno, and a play is by Brunno."),
        remedy=tr_noop("Use the spelling in `players`. Letter case does not matter."),
    )
    WRONG_TURN = "wrong-turn", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A play is by a player whose turn it is not."),
        example=tr_noop("One player plays twice running."),
        remedy=tr_noop("Look for a missing or doubled play. The seat after the dealer leads."),
        suspects=Decides.DEALER,
        may_be_typo=True,
        may_be_seating=True,
    )
    NOT_IN_HAND = "not-in-hand", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("The player's hand is recorded, and lacks the card."),
        example=tr_noop("The hand is 2C 7S 5D, and the play is 7C."),
        remedy=tr_noop("Correct the play or the deal."),
        may_be_typo=True,
        may_be_seating=True,
    )
    DUPLICATE_CARD = "duplicate-card", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A card appears for the second time in a round."),
        example=tr_noop("5D opens on the table and is later played."),
        remedy=tr_noop("One of the two is mistyped. The hint names the likely card where it can."),
        may_be_typo=True,
    )
    NOT_ON_TABLE = "not-on-table", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A taken card is not on the table."),
        example=tr_noop("7S takes 7C, which was taken two plays earlier."),
        remedy=tr_noop(
            "Check this capture and the earlier plays. `take` leaves out the card played."
        ),
        suspects=Decides.CAPTURES,
        may_be_typo=True,
    )
    BAD_DEAL = "bad-deal", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A hand or an opening table has the wrong number of cards."),
        example=tr_noop("A hand of nine under classic rules."),
        remedy=tr_noop(
            "Correct the cards, or set hand_size and table_size, or a preset such as scopone."
        ),
        suspects=Decides.DEAL,
    )
    SHORT_ROUND = "short-round", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("A round, score or result arrives while cards remain to be played."),
        example=tr_noop("A score follows 35 of the 36 plays."),
        remedy=tr_noop("Add the missing plays. Mark a game that was given up as conceded."),
        suspects=Decides.CAPTURES,
        may_be_typo=True,
    )
    OUT_OF_PLACE = "out-of-place", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("An event stands where it cannot."),
        example=tr_noop(
            "A play follows the round's last, or a deal comes in the middle of a hand."
        ),
        remedy=tr_noop("Look for a doubled line, or a missing `game` or `round` line."),
        may_be_typo=True,
    )
    TOO_LARGE = "too-large", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("The input is past one of the stated limits."),
        example=tr_noop("A line is over 1 MB long."),
        remedy=tr_noop("The message names the limit. Split the file, or shorten what is too long."),
    )
    NEWER_FORMAT = "newer-format", Traits(
        Kind.IMPOSSIBLE,
        meaning=tr_noop("The game is in a later format than this release reads."),
        example=tr_noop('The game says "format":2.'),
        remedy=tr_noop("Upgrade scopa-logs."),
    )
    UNFINISHED = "unfinished", Traits(
        Kind.WARNING,
        meaning=tr_noop("The record stops before the game is decided. Its finished rounds count."),
        example=tr_noop("The last line is the tenth play of round 2."),
        remedy=tr_noop("Load it again when it has grown. For single rounds, set rounds=1."),
    )
    UNLIKELY_SCORE = "unlikely-score", Traits(
        Kind.WARNING,
        meaning=tr_noop("A score without plays is one that the rules make implausible."),
        example=tr_noop("A game to 11 ends 111-5."),
        remedy=tr_noop("Look for a typing slip, or give the rules and target that were played."),
    )
    LIKELY_SLIP = "likely-slip", Traits(
        Kind.WARNING,
        meaning=tr_noop(
            "A row stands twice, a date is in the future, an event is one letter from another, or "
            "a game starts after its first round."
        ),
        example=tr_noop("A game is dated 2062 in place of 2026."),
        remedy=tr_noop("Correct the file and load it again. If it is right, nothing is needed."),
    )
    UNKNOWN_KEY = "unknown-key", Traits(
        Kind.WARNING,
        meaning=tr_noop("An event has a key that the notation lacks. It is kept under `meta`."),
        example=tr_noop('A play has "takes" in place of "take".'),
        remedy=tr_noop("Correct the key, or put your own data under `meta`."),
    )
    DUPLICATE_GAME = "duplicate-game", Traits(
        Kind.WARNING,
        meaning=tr_noop("The same game, or the same id, comes up a second time."),
        example=tr_noop("A folder holds a file and a copy of it."),
        remedy=tr_noop(
            "Nothing, if it is the same game: it is stored once. Otherwise give it its own id."
        ),
    )
    # fmt: on


CODES: dict[str, Code] = {code.value: code for code in Code}
