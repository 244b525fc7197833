"""Every problem code, with what `explain` says of it."""

from typing import NamedTuple

from scopa_logs.notation import limits

BREACH, IMPOSSIBLE, WARNING = "breach", "impossible record", "warning"
EFFECTS = {
    BREACH: "The game is irregular. It is replayed as recorded, and can be stored.",
    IMPOSSIBLE: "The game is broken and is not stored. The replay resumes at the next round.",
    WARNING: "The game's status is unchanged. Only --strict makes it fail.",
}


class Code(NamedTuple):
    kind: str
    meaning: str
    example: str
    remedy: str


CODES = {
    "missed-capture": Code(
        BREACH,
        "A card that could capture was laid down.",
        "7C lies on the table, and 7S is laid beside it.",
        "Add the capture if it was made. If your table allows this, set must_capture=false.",
    ),
    "bad-capture": Code(
        BREACH,
        "The taken cards do not add up.",
        "7S takes 2C+4B, which makes 6.",
        "Check the cards. If captures make 15 at your table, the rules are escoba.",
    ),
    "capture-priority": Code(
        BREACH,
        "The taken cards add up, but the rules demand another capture.",
        "7S takes 3S+4B while 7C lies on the table.",
        "If your table lets the player choose, set priority=none.",
    ),
    "wrong-scopa": Code(
        BREACH,
        "A play's claim of a scopa, or of none, disagrees with the replay.",
        "A scopa is claimed on the round's very last play.",
        "Correct the claim. If that play counts at your table, set last_scopa=true.",
    ),
    "wrong-dealer": Code(
        BREACH,
        "The deal did not pass as the rules say. It rotates on from the recorded dealer.",
        "One player deals two rounds running.",
        "Check the name, or set rotation=previous or rotation=any.",
    ),
    "missed-redeal": Code(
        BREACH,
        "A round was played although three or four 10s lay on the opening table.",
        "The table opens with 10D 10C 10S 6B.",
        "If your table plays on, set kings_redeal=false.",
    ),
    "game-over": Code(
        BREACH,
        "A round was played after the game was decided. The totals and the winner stand.",
        "A fourth round follows a score of 11-7.",
        "Set the target that was played to, or open a new game before the round.",
    ),
    "wrong-score": Code(
        BREACH,
        "A round's claimed points disagree with the replay, whose count is used.",
        "The record says 3-1, but the coins were level: 2-1.",
        "Compare with the count in the message, and check the primiera and last_scopa options.",
    ),
    "wrong-result": Code(
        BREACH,
        "The claimed winner or totals disagree with the replay.",
        "A winner is named at 9-7 in a game to 11.",
        "Correct the claim or the target. Mark a game that was given up as conceded.",
    ),
    "bad-json": Code(
        IMPOSSIBLE,
        "A line is not JSON.",
        "The file was cut off in the middle of a line.",
        "Write one whole JSON object on each line, with straight double quotes.",
    ),
    "bad-record": Code(
        IMPOSSIBLE,
        "A key is missing, repeated or of the wrong type, or an event's type is unknown.",
        "A play has no card, or a date can be read two ways.",
        "The message names the key. `scopa-logs schema` prints the exact form.",
    ),
    "bad-rules": Code(
        IMPOSSIBLE,
        "The rules are unknown or cannot be played.",
        "scopone is asked for with two players.",
        "`scopa-logs rules` lists the presets and their options.",
    ),
    "unknown-card": Code(
        IMPOSSIBLE,
        "Something is no card, or no card of this game's deck.",
        "7Z, a bare 17, or 7H among Italian suits.",
        "Write 1 to 10 and then D, C, S or B, or give the game its deck.",
    ),
    "unknown-player": Code(
        IMPOSSIBLE,
        "A name is not among the game's players.",
        "The players are Anna and Bruno, and a play is by Brunno.",
        "Use the spelling in `players`. Letter case does not matter.",
    ),
    "wrong-turn": Code(
        IMPOSSIBLE,
        "A play is by a player whose turn it is not.",
        "One player plays twice running.",
        "Look for a missing or doubled play. The seat after the dealer leads.",
    ),
    "not-in-hand": Code(
        IMPOSSIBLE,
        "The player's hand is recorded, and lacks the card.",
        "The hand is 2C 7S 5D, and the play is 7C.",
        "Correct the play or the deal.",
    ),
    "duplicate-card": Code(
        IMPOSSIBLE,
        "A card appears for the second time in a round.",
        "5D opens on the table and is later played.",
        "One of the two is mistyped. The hint names the likely card where it can.",
    ),
    "not-on-table": Code(
        IMPOSSIBLE,
        "A taken card is not on the table.",
        "7S takes 7C, which was taken two plays earlier.",
        "Check this capture and the earlier plays. `take` leaves out the card played.",
    ),
    "bad-deal": Code(
        IMPOSSIBLE,
        "A hand or an opening table has the wrong number of cards.",
        "A hand of nine under classic rules.",
        "Correct the cards, or set hand_size and table_size, or a preset such as scopone.",
    ),
    "short-round": Code(
        IMPOSSIBLE,
        "A round, score or result arrives while cards remain to be played.",
        "A score follows 35 of the 36 plays.",
        "Add the missing plays. Mark a game that was given up as conceded.",
    ),
    "out-of-place": Code(
        IMPOSSIBLE,
        "An event stands where it cannot.",
        "A play follows the round's last, or a deal comes in the middle of a hand.",
        "Look for a doubled line, or a missing `game` or `round` line.",
    ),
    "too-large": Code(
        IMPOSSIBLE,
        "The input is past one of the stated limits.",
        f"A line is over {limits.LINE_BYTES >> 20} MB long.",
        "The message names the limit. Split the file, or shorten what is too long.",
    ),
    "newer-format": Code(
        IMPOSSIBLE,
        "The game is in a later format than this release reads.",
        'The game says "format":2.',
        "Upgrade scopa-logs.",
    ),
    "unfinished": Code(
        WARNING,
        "The record stops before the game is decided. Its finished rounds count.",
        "The last line is the tenth play of round 2.",
        "Load it again when it has grown. For single rounds, set rounds=1.",
    ),
    "unknown-key": Code(
        WARNING,
        "An event has a key that the notation lacks. It is kept under `meta`.",
        'A play has "takes" in place of "take".',
        "Correct the key, or put your own data under `meta`.",
    ),
    "duplicate-game": Code(
        WARNING,
        "The same game, or the same id, comes up a second time.",
        "A folder holds a file and a copy of it.",
        "Nothing, if it is the same game: it is stored once. Otherwise give it its own id.",
    ),
}
