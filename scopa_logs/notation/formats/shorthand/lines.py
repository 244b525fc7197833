"""Taking a line of shorthand apart: its heading, its text, and any comment."""

import re
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.moves import without_comment
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.typed_values import JSON_STRING, read_text
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import quoted, unaccented

GAME_HEADINGS = (
    "game", "id", "players", "date", "time", "event", "site", "rules", "deck", "format",
    "captures",
)  # fmt: skip
_HEADINGS = (
    *GAME_HEADINGS, "round", "dealer", "hands", "score", "result", "winner", "conceded", "note",
    "meta",
)  # fmt: skip
# The words before a colon. Those of a sheet's columns are another set, in `headings.py`.
_FROM_ITALIAN = {
    "partita": "game", "giocatori": "players", "data": "date", "ora": "time", "evento": "event",
    "luogo": "site", "regole": "rules", "mazzo": "deck", "smazzata": "round", "mani": "hands",
    "punti": "score", "risultato": "result", "vincitore": "winner", "nota": "note",
    "prese": "captures", "mazziere": "dealer",
}  # fmt: skip
_WITHOUT_FREE_TEXT = ("hands", "date", "time", "rules", "deck", "format", "captures")
_HEADED_LINE = re.compile(r"(?P<heading>[^\W\d][\w ]{0,30}?)\s*+:(?P<text>.*)")
_ROUND_LINE = re.compile(
    r"(?P<word>round|smazzata|mano)(?![^\W\d])\s*+(?P<label>[0-9]*+)\s*+"
    rf"(?:\((?P<brackets>(?:{JSON_STRING}|[^)])*+)\))?\s*+:?(?P<table>.*)",
    re.IGNORECASE,
)
# The name in `Bruno deals`, or else in `dealer: Bruno` or `Bruno`. A player may be called Dealer.
_DEALER_FORMS = (
    re.compile(r"(?P<name>.*?)\s(?:deals|dealt)", re.IGNORECASE),
    re.compile(r"(?:(?:dealer|mazziere)\b:?)?(?P<name>.*)", re.IGNORECASE),
)
# In free text a # opens a comment only when it stands alone, so that `Cup #3` stays whole.
_BEFORE_COMMENT = re.compile(rf"(?:{JSON_STRING}|(?!\s#(?:\s|$)).)*+")


class Line(NamedTuple):
    number: int
    # In English and lower case. None for a line of moves.
    heading: str | None
    # What follows the heading, without any comment.
    text: str
    # Of a round, if its line names one.
    dealer: str | None = None
    # Whether a round is headed `Mano`, which Italians also say for a hand of cards.
    may_be_hands: bool = False
    # A round's number, as it was typed.
    label: str = ""


def split_line(number: int, text: str) -> Line:
    if round_line := _ROUND_LINE.fullmatch(text):
        table = _before_hash(round_line["table"]).strip(" \t-")
        dealer = _dealer_in(round_line["brackets"] or "")
        may_be_hands = round_line["word"].lower() == "mano" and not dealer
        return Line(number, "round", table, dealer, may_be_hands, round_line["label"])
    headed = _HEADED_LINE.fullmatch(text)
    if not headed:
        return Line(number, None, without_comment(text))
    heading = _known_heading(headed["heading"])
    if heading in _WITHOUT_FREE_TEXT:
        return Line(number, heading, _before_hash(headed["text"]))
    before_comment = _BEFORE_COMMENT.match(headed["text"])
    return Line(number, heading, before_comment[0] if before_comment else "")


def _before_hash(text: str) -> str:
    return text.split("#", maxsplit=1)[0]


def _dealer_in(brackets: str) -> str | None:
    # Longer than any name, even with escapes.
    text = brackets.strip()[: 4 * limits.NAME_LENGTH]
    for form in _DEALER_FORMS:
        if dealer := form.fullmatch(text):
            return read_text(dealer["name"])
    return None


def _known_heading(typed: str) -> str:
    word = unaccented(typed)
    heading = _FROM_ITALIAN.get(word, word)
    if heading not in _HEADINGS:
        raise Unreadable(
            Code.BAD_RECORD,
            tr("unknown heading {heading}", heading=quoted(f"{typed}:")),
            suggestion(typed, [f"{known.title()}:" for known in _HEADINGS]),
        )
    return heading
