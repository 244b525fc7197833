"""Shorthand, for typing up a paper record. A line opens with a *heading*, or else holds moves.

Players: Anna, Bruno
Round (Bruno deals): 4B 3S 9C 2D
7Dx4B+3S 8C 9Sx
Conceded: Bruno
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.notation import limits
from scopa_logs.notation.blocks import Block
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.encoding import bad_byte, index_of_bad_byte
from scopa_logs.notation.faults import Fault, Unreadable, unknown_player
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.shorthand_writer import cannot_hold, write
from scopa_logs.notation.input_file import InputFile
from scopa_logs.notation.json_text import read_object
from scopa_logs.notation.moves import read_move, split_moves
from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.parts import LineSyntax, Part, parts_of_text
from scopa_logs.notation.raw import RawEvent, raw_event
from scopa_logs.notation.record import Record
from scopa_logs.notation.stream import is_too_long, line_too_long, without_padding
from scopa_logs.notation.typed_values import (
    JSON_STRING,
    read_names,
    read_points,
    read_text,
    read_winner,
)
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import fold, quoted, unaccented

_GAME_HEADINGS = (
    "game", "id", "players", "date", "time", "event", "site", "rules", "deck", "format",
)  # fmt: skip
_HEADINGS = (
    *_GAME_HEADINGS, "round", "hands", "score", "result", "winner", "conceded", "note", "meta",
)  # fmt: skip
# The words before a colon. Those of a sheet's columns are another set, in `headings.py`.
_FROM_ITALIAN = {
    "partita": "game", "giocatori": "players", "data": "date", "ora": "time", "evento": "event",
    "luogo": "site", "regole": "rules", "mazzo": "deck", "smazzata": "round", "mani": "hands",
    "punti": "score", "risultato": "result", "vincitore": "winner", "nota": "note",
}  # fmt: skip
_WITHOUT_FREE_TEXT = ("hands", "date", "time", "rules", "deck", "format")
_HEADED_LINE = re.compile(r"(?P<heading>[^\W\d][\w ]{0,30}?)\s*+:(?P<text>.*)")
_ROUND_LINE = re.compile(
    r"(?:round|smazzata)\b\s*+[0-9]*+\s*+"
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
_GAME_LINE = re.compile(r"\s*(?:game|partita)\s*:", re.IGNORECASE | re.ASCII)
_PLAYERS_LINE = re.compile(r"^[ \t]*(?:players|giocatori)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_DATES = re.compile(r"^\s*dat[ea]\s*:([^#]*)", re.IGNORECASE)


def sniff(file: InputFile) -> bool:
    return not file.is_json and bool(_PLAYERS_LINE.search(file.head))


def read(file: InputFile) -> Iterator[Part]:
    return parts_of_text(file, LineSyntax(_is_game_line, _read_block, _DATES))


def _is_game_line(line: str) -> bool:
    return bool(_GAME_LINE.match(line))


def _read_block(source: str, block: Block, normalizer: Normalizer) -> Iterator[Record]:
    game: _TypedGame | None = None
    for number, typed in enumerate(block.text.split("\n"), block.first_line):
        text = without_padding(typed)
        if index_of_bad_byte(text) is None and (not text or text.startswith("#")):
            continue
        if game is None:
            game = _TypedGame(source, number, normalizer)
        try:
            if is_too_long(typed):
                raise line_too_long()
            line = _split_line(number, text)
            if game.ends_before(line):
                yield game.build()
                game = _TypedGame(source, number, normalizer)
            # Checked only now, so that the error goes to the game that the line belongs to.
            if index_of_bad_byte(text) is not None:
                raise bad_byte(Code.BAD_RECORD)
            game.read(line)
        except Unreadable as error:
            game.add_fault(number, error)
    if game:
        yield game.build()


class _Line(NamedTuple):
    number: int
    # In English and lower case. None for a line of moves.
    heading: str | None
    # What follows the heading, without any comment.
    text: str
    # Of a round, if its line names one.
    dealer: str | None = None


def _split_line(number: int, text: str) -> _Line:
    if round_line := _ROUND_LINE.fullmatch(text):
        table = _before_hash(round_line["table"]).strip(" \t-")
        return _Line(number, "round", table, _dealer_in(round_line["brackets"] or ""))
    headed = _HEADED_LINE.fullmatch(text)
    if not headed:
        return _Line(number, None, _before_hash(text))
    heading = _known_heading(headed["heading"])
    if heading in _WITHOUT_FREE_TEXT:
        return _Line(number, heading, _before_hash(headed["text"]))
    before_comment = _BEFORE_COMMENT.match(headed["text"])
    return _Line(number, heading, before_comment[0] if before_comment else "")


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


class _TypedGame:
    """One game, as its lines are read."""

    def __init__(self, source: str, first_line: int, normalizer: Normalizer) -> None:
        self._header = RawEvent("game")
        self._players: list[str] = []
        self._default_rules = normalizer.default_rules
        self._builder = RecordBuilder(source, normalizer)
        self._builder.add(self._header, first_line)

    def ends_before(self, line: _Line) -> bool:
        if line.heading not in _GAME_HEADINGS:
            return False
        # A fault may be a mistyped heading, after which the header goes on. Only the first two
        # entries of the body are looked at, so that a long run of faults is not searched anew.
        body_start = self._builder.entries[1:3]
        under_way = any(not isinstance(entry, Fault) for entry in body_start)
        opened = self._builder.header_lines.keys() & {"id", "players"}
        return under_way or (line.heading == "game" and bool(opened))

    def add_fault(self, line_number: int, error: Unreadable) -> None:
        self._builder.add(error.as_fault(), line_number)

    def read(self, line: _Line) -> None:
        match line.heading:
            case None:
                for move in split_moves(line.text):
                    self._builder.add(_play(move), line.number)
            case "round":
                opening = raw_event("round", table=line.text, dealer=line.dealer)
                self._builder.add(opening, line.number)
            case "hands":
                self._builder.add(self._deal(line.text), line.number)
            case "score":
                points = read_points(line.text, self._players, "points")
                self._builder.add(raw_event("score", points=points), line.number)
            case "result":
                totals = read_points(line.text, self._players, "totals")
                self._result_lacking("totals", line).put("totals", totals)
            case "winner":
                self._result_lacking("winner", line).put("winner", read_winner(line.text))
            case "conceded":
                self._read_concession(line)
            case "note":
                self._attach_note(read_text(line.text))
            case "meta":
                self._attach_meta(read_object(line.text.strip()))
            case "game":
                self._read_header_key("id", line)
            case key:
                self._read_header_key(key, line)

    def _read_header_key(self, key: str, line: _Line) -> None:
        if self._header.fields.get(key):
            message = tr("this game has {heading} twice", heading=f"{key.title()}:")
            raise Unreadable(Code.BAD_RECORD, message)
        if key == "players":
            self._players = read_names(line.text)
            self._header.put(key, self._players)
        else:
            self._header.put(key, read_text(line.text))
        self._builder.header_lines[key] = line.number

    def _deal(self, text: str) -> RawEvent:
        hands = re.split("[/|]", text)
        if len(hands) != len(self._players):
            raise Unreadable(
                Code.BAD_DEAL,
                tr(
                    "Hands: gives {hands} for {players} players",
                    hands=len(hands),
                    players=len(self._players),
                ),
                tr("part the hands with /, and write ? for one that is not known"),
            )
        by_player = zip(self._players, hands, strict=True)
        known = {player: hand for player, hand in by_player if hand.strip("? \t")}
        return raw_event("deal", hands=known)

    def _result_lacking(self, key: str, line: _Line) -> RawEvent:
        """The result that this line adds to. Result:, Winner: and Conceded: share one event."""
        last = self._builder.entries[-1]
        if isinstance(last, RawEvent) and last.event_type == "result" and key not in last.fields:
            return last
        result = RawEvent("result")
        self._builder.add(result, line.number)
        return result

    def _read_concession(self, line: _Line) -> None:
        result = self._result_lacking("conceded", line)
        result.put("conceded", True)
        loser = read_text(line.text)
        winner = self._only_opponent(loser) if loser else None
        if winner and "winner" not in result.fields:
            result.put("winner", winner)

    def _only_opponent(self, player: str) -> str | None:
        """A player of the other side, if there are just two sides."""
        folded = [fold(name) for name in self._players]
        if fold(player) not in folded:
            raise unknown_player(player, self._players)
        own_rules = str(self._header.fields.get("rules", ""))
        try:
            rules = rules_for(own_rules or self._default_rules, len(folded))
        except RulesError:
            # The header will be refused for it.
            return None
        if rules.sides != 2:
            return None
        return self._players[1 - rules.side_of(folded.index(fold(player)))]

    def _attach_note(self, note: str) -> None:
        last = self._builder.entries[-1]
        if isinstance(last, RawEvent) and note:
            earlier = last.fields.get("note")
            last.put("note", f"{earlier}\n{note}" if earlier else note)

    def _attach_meta(self, meta: dict[str, object]) -> None:
        last = self._builder.entries[-1]
        if isinstance(last, RawEvent):
            earlier = last.fields.get("meta")
            last.put("meta", earlier | meta if isinstance(earlier, dict) else meta)

    def build(self) -> Record:
        if "players" not in self._header.fields:
            self._refuse_for_lack_of_players()
        return self._builder.build()

    def _refuse_for_lack_of_players(self) -> None:
        entries, lines = self._builder.entries, self._builder.lines
        if len(entries) > 1 and isinstance(entries[1], Fault):
            # That was probably the Players: line, and its own error says more.
            self._builder.replace_header(entries[1], lines[1])
        else:
            error = Unreadable(
                Code.BAD_RECORD,
                tr("this belongs to no game with a Players: line"),
                tr(
                    "put a line such as `Players: Anna, Bruno` before the first round, and start "
                    "any title with #"
                ),
            )
            self._builder.replace_header(error.as_fault("game", self._header.fields), lines[0])


def _play(typed: str) -> RawEvent:
    move = read_move(typed)
    play = raw_event("play", card=move.card, take=move.take)
    play.implied_capture = move.implied_capture
    if move.claims_scopa:
        play.put("scopa", True)
    return play


FORMAT = Format(
    "shorthand",
    (".scopa", ".txt"),
    sniff,
    read,
    write=write,
    cannot_hold=cannot_hold,
    needs_all_names=True,
)
