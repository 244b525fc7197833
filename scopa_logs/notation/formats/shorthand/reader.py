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
from scopa_logs.game.rules import Rules
from scopa_logs.notation import limits
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.cards.spellings import split_cards
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.shorthand.writer import cannot_hold, write
from scopa_logs.notation.input.encoding import bad_byte, index_of_bad_byte
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.json_text import read_object
from scopa_logs.notation.input.parts import LineSyntax, Part, parts_of_text
from scopa_logs.notation.input.stream import Block, is_too_long, line_too_long, without_padding
from scopa_logs.notation.moves import raw_play, read_move, split_moves, without_comment
from scopa_logs.notation.problems import Fault, Unreadable, unknown_player
from scopa_logs.notation.raw import RawEvent, raw_event, type_of
from scopa_logs.notation.record import Capture, Origin, Place, Record
from scopa_logs.notation.rules_text import rules_for, with_team_size
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.notation.typed_values import (
    JSON_STRING,
    read_names,
    read_points,
    read_text,
    read_winner,
    team_size_in,
)
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import fold, quoted, unaccented

GAME_HEADINGS = (
    "game", "id", "players", "date", "time", "event", "stage", "site", "rules", "deck", "format",
    "captures",
)  # fmt: skip
_HEADINGS = (
    *GAME_HEADINGS, "round", "dealer", "hands", "score", "result", "winner", "conceded", "walkover",
    "note", "meta",
)  # fmt: skip
# A sheet's columns have other Italian headings, in `input/fields.py`.
_FROM_ITALIAN = {
    "partita": "game", "giocatori": "players", "data": "date", "ora": "time", "evento": "event",
    "luogo": "site", "regole": "rules", "mazzo": "deck", "smazzata": "round", "mani": "hands",
    "punti": "score", "risultato": "result", "vincitore": "winner", "nota": "note",
    "prese": "captures", "mazziere": "dealer", "fase": "stage", "turno": "stage",
    "forfait": "walkover",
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
_IMPLIED = ("implied", "implicit", "implicite", "implicita", "sottintese")
_WRITTEN = ("written", "explicit", "scritte", "esplicite")
_BETWEEN_HANDS = re.compile("[/|]")
_GAME_LINE = re.compile(r"\s*(?:game|partita)\s*:", re.IGNORECASE | re.ASCII)
_PLAYERS_LINE = re.compile(r"^[ \t]*(?:players|giocatori)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_DATES = re.compile(r"^\s*dat[ea]\s*:([^#]*)", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    # In English and lower case. None for a line of moves.
    heading: str | None
    # What follows the heading, without any comment.
    text: str
    # A round's dealer, if its line names one.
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
    # The cut leaves room for any name, even with escapes.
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


def sniff(file: InputFile) -> bool:
    return not file.is_json and bool(_PLAYERS_LINE.search(file.head))


def read(file: InputFile) -> Iterator[Part]:
    return parts_of_text(file, LineSyntax(_is_game_line, _read_block, _DATES))


def _is_game_line(line: str) -> bool:
    return bool(_GAME_LINE.match(line))


def _read_block(block: Block, facts: FileFacts) -> Iterator[Record]:
    game: _TypedGame | None = None
    for number, typed in enumerate(block.text.split("\n"), block.first_line):
        text = without_padding(typed)
        if index_of_bad_byte(text) is None and (not text or text.startswith("#")):
            continue
        if game is None:
            game = _TypedGame(number, facts)
        try:
            if is_too_long(typed):
                raise line_too_long()
            line = split_line(number, text)
            if game.ends_before(line):
                yield game.build()
                game = _TypedGame(number, facts)
            # Checked only now, so that the error goes to the game that the line belongs to.
            if index_of_bad_byte(text) is not None:
                raise bad_byte(Code.BAD_RECORD)
            game.read(line)
        except Unreadable as error:
            game.add_fault(number, error)
    if game:
        yield game.build()


class _TypedGame:
    """One game, as its lines are read."""

    def __init__(self, first_line: int, facts: FileFacts) -> None:
        self._header = RawEvent("game")
        self._players: list[str] = []
        self._default_rules = facts.default_rules
        self._builder = RecordBuilder(facts)
        self._header_places: dict[str, Place] = {}
        self._builder.add(self._header, Origin(first_line, elsewhere=self._header_places))
        # How to read a card that is typed without a capture. A `Captures:` line changes this.
        self._bare = Capture.BARE
        # The latest round, until something other than its hands follows it.
        self._round_just_opened: RawEvent | None = None
        # A `Dealer:` line that waits for its round.
        self._next_dealer: Line | None = None

    def ends_before(self, line: Line) -> bool:
        if line.heading not in GAME_HEADINGS:
            return False
        # A fault may be a mistyped heading, after which the header goes on. Only the first two
        # entries of the body are looked at, so that a long run of faults is not searched anew.
        body_start = self._builder.written[1:3]
        under_way = any(not isinstance(entry, Fault) for entry in body_start)
        opened = self._header_places.keys() & {"id", "players"}
        return under_way or (line.heading == "game" and bool(opened))

    def add_fault(self, line_number: int, error: Unreadable) -> None:
        self._builder.add(error.as_fault(), line_number)

    def read(self, line: Line) -> None:
        if line.heading in (None, "score"):
            self._round_just_opened = None
        match line.heading:
            case None:
                self._read_moves(line)
            case "round" if line.may_be_hands and self._is_plainly_hands(line.text):
                self._builder.add(self._deal(line.text), line.number)
            case "round":
                self._open_round(line)
            case "dealer":
                self._read_dealer(line)
            case "captures":
                self._read_captures(line)
            case "hands":
                self._builder.add(self._deal(line.text), line.number)
            case "score":
                self._read_score(line)
            case "result":
                totals = read_points(line.text, self._players, "totals")
                self._result_lacking("totals", line).put("totals", totals)
            case "winner":
                self._result_lacking("winner", line).put("winner", read_winner(line.text))
            case "conceded" | "walkover":
                self._read_who_gave_up(line.heading, line)
            case "note":
                self._attach_note(read_text(line.text))
            case "meta":
                self._attach_meta(read_object(line.text.strip()))
            case "game":
                self._read_header_key("id", line)
            case key:
                self._read_header_key(key, line)

    def _read_header_key(self, key: str, line: Line) -> None:
        if self._header.fields.get(key):
            message = tr("this game has {heading} twice", heading=f"{key.title()}:")
            raise Unreadable(Code.BAD_RECORD, message)
        if key == "players":
            self._players = read_names(line.text)
            self._header.team_size = team_size_in(line.text)
            self._header.put(key, self._players)
        else:
            self._header.put(key, read_text(line.text))
        self._header_places[key] = Place(line.number)

    def _read_captures(self, line: Line) -> None:
        if self._bare is not Capture.BARE:
            message = tr("this game has {heading} twice", heading="Captures:")
            raise Unreadable(Code.BAD_RECORD, message)
        self._bare = Capture.ONLY_MOVE if _means_implied(read_text(line.text)) else Capture.LISTED

    def _read_moves(self, line: Line) -> None:
        for move in map(read_move, split_moves(line.text)):
            self._builder.add(raw_play(move, self._bare), line.number)

    def _open_round(self, line: Line) -> None:
        if len(self._builder.written) == 1:
            self._builder.first_round = line.label
        self._round_just_opened = raw_event("round", table=line.text, dealer=line.dealer)
        self._builder.add(self._round_just_opened, line.number)
        waiting, self._next_dealer = self._next_dealer, None
        if waiting:
            self._read_dealer(waiting)

    def _read_dealer(self, line: Line) -> None:
        dealer, opening = read_text(line.text), self._round_just_opened
        if not dealer:
            # `Dealer:` was left blank, as on a printed form.
            return
        if opening:
            earlier = opening.fields.get("dealer")
        else:
            earlier = read_text(self._next_dealer.text) if self._next_dealer else None
        if earlier and fold(str(earlier)) != fold(dealer):
            raise _two_dealers(earlier, dealer)
        if opening:
            opening.put("dealer", dealer)
        else:
            self._next_dealer = line

    def _read_score(self, line: Line) -> None:
        points = read_points(line.text, self._players, "points")
        # A score may be a round by itself, but only a round line can hold its dealer.
        if self._next_dealer and type_of(self._builder.written[-1]) in ("game", "score"):
            self._open_round(Line(self._next_dealer.number, "round", text=""))
            self._round_just_opened = None
        self._builder.add(raw_event("score", points=points), line.number)

    def _is_plainly_hands(self, text: str) -> bool:
        """Whether a `Mano` line has a hand for each player, and is no table typed with slashes."""
        if len(_BETWEEN_HANDS.split(text)) != len(self._players):
            return False
        rules = self._rules() or Rules()
        return "?" in text or len(split_cards(text)) != rules.table_size

    def _rules(self) -> Rules | None:
        """The rules so far, or None if they are impossible. The header is then refused later."""
        try:
            return rules_for(self._rules_text(), len(self._players))
        except RulesError:
            return None

    def _rules_text(self) -> str:
        """Raises RulesError."""
        text = str(self._header.fields.get("rules", "")) or self._default_rules
        return with_team_size(text, len(self._players), self._header.team_size)

    def _deal(self, text: str) -> RawEvent:
        hands = _BETWEEN_HANDS.split(text)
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

    def _result_lacking(self, key: str, line: Line) -> RawEvent:
        """The result that this line adds to. Result:, Winner: and Conceded: share one event."""
        last = self._builder.written[-1]
        if isinstance(last, RawEvent) and last.event_type == "result" and key not in last.fields:
            return last
        result = RawEvent("result")
        self._builder.add(result, line.number)
        return result

    def _read_who_gave_up(self, key: str, line: Line) -> None:
        result = self._result_lacking(key, line)
        result.put(key, True)
        loser = read_text(line.text)
        winner = self._only_opponent(loser) if loser else None
        if winner and "winner" not in result.fields:
            result.put("winner", winner)

    def _only_opponent(self, player: str) -> str | None:
        """A player of the other side, if there are just two sides."""
        folded = [fold(name) for name in self._players]
        if fold(player) not in folded:
            raise unknown_player(player, self._players)
        rules = self._rules()
        if rules is None or rules.sides != 2:
            return None
        return self._players[1 - rules.side_of(folded.index(fold(player)))]

    def _attach_note(self, note: str) -> None:
        last = self._builder.written[-1]
        if isinstance(last, RawEvent) and note:
            earlier = last.fields.get("note")
            last.put("note", f"{earlier}\n{note}" if earlier else note)

    def _attach_meta(self, meta: dict[str, object]) -> None:
        last = self._builder.written[-1]
        if isinstance(last, RawEvent):
            earlier = last.fields.get("meta")
            last.put("meta", earlier | meta if isinstance(earlier, dict) else meta)

    def build(self) -> Record:
        if "players" not in self._header.fields:
            self._refuse_for_lack_of_players()
        if self._next_dealer:
            message = tr("Dealer: names the dealer of the next round, but no round follows")
            self.add_fault(self._next_dealer.number, Unreadable(Code.BAD_RECORD, message))
        return self._builder.build()

    def _refuse_for_lack_of_players(self) -> None:
        entries, lines = self._builder.written, self._builder.origins
        if len(entries) > 1 and isinstance(entries[1], Fault):
            # The unreadable line was probably meant as Players:, and its own error says more.
            self._builder.refuse(entries[1], lines[1])
        else:
            error = Unreadable(
                Code.BAD_RECORD,
                tr("this belongs to no game with a Players: line"),
                tr(
                    "put a line such as `Players: Anna, Bruno` before the first round, and start "
                    "any title with #"
                ),
            )
            self._builder.refuse(error.as_fault("game", self._header.fields), lines[0])


def _means_implied(typed: str) -> bool:
    word = unaccented(typed)
    if word not in (*_IMPLIED, *_WRITTEN):
        message = tr("Captures: is implied or written, not {written}", written=quoted(typed))
        raise Unreadable(Code.BAD_RECORD, message)
    return word in _IMPLIED


def _two_dealers(first: object, second: str) -> Unreadable:
    message = tr(
        "one round is given two dealers, {first} and {second}",
        first=quoted(first),
        second=quoted(second),
    )
    hint = tr("Dealer: belongs to the round just opened, or else to the next one")
    return Unreadable(Code.BAD_RECORD, message, hint)


FORMAT = Format(
    "shorthand",
    (".scopa", ".txt"),
    sniff,
    read,
    write=write,
    cannot_hold=cannot_hold,
    needs_all_names=True,
)
