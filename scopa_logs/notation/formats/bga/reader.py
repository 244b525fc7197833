"""The saved archive or replay page of one game. Of a page, nothing is read but its log."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from scopa_logs.game.cards import Cards, name, names
from scopa_logs.game.codes import Code
from scopa_logs.game.rules import format_spec
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.bga.options import is_ace_held_back, open_rules, shown_settings
from scopa_logs.notation.formats.bga.packets import Log, checked, events_in_order, unexpected
from scopa_logs.notation.formats.bga.table import OPENS_ROUND, Play, SiteRound, Table
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.json_text import objects_in, read_object
from scopa_logs.notation.input.notes import Notes, Topic
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import Part
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.raw import RawEvent, raw_event
from scopa_logs.notation.record import OpenRules, Origin, Record
from scopa_logs.notation.rules_text import stated_settings
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

SITE = "Board Game Arena"
_PAGE_SUFFIXES = (".html", ".htm")
_CHANNEL = re.compile(r'"channel"\s*:\s*"\\?/(?:table|player)\\?/[tp][0-9]+"')
# What the site sends in place of a log, as when a player has seen too many replays.
_REFUSAL = re.compile(r'\{\s*"status"\s*:\s*"?0"?\s*,\s*"error"\s*:\s*"')
# The last is that of a page saved as a single file, which has no scripts and so no log.
_PAGE_START = re.compile(r"<(?:!doctype html|html|!--)|From: <Saved by", re.IGNORECASE)
_LOG_IN_PAGE = re.compile(r"\bg_gamelogs\s*=\s*(?=\{)")


def sniff(file: InputFile) -> bool:
    """Any page is taken, so that no other reader quotes from one."""
    if file.is_json:
        is_log = _CHANNEL.search(file.head) and '"table_id"' in file.head
        return bool(is_log or (_REFUSAL.match(file.head) and '"code"' in file.head))
    return file.source.suffix in _PAGE_SUFFIXES or bool(_PAGE_START.match(file.head))


def read(file: InputFile) -> Iterator[Part]:
    yield _SavedGame(file.source, file.options)


@dataclass(frozen=True)
class _SavedGame:
    """A part that the worker reads."""

    source: Source
    options: ReadOptions

    @property
    def size(self) -> int:
        return self.source.size

    def records(self) -> Iterator[Record | Notes]:
        file = InputFile(self.source, self.options)
        line, text = _log_text(file)
        facts, notes = FileFacts(self.source.name, self.options), Notes()
        try:
            yield _Game(_log_in(read_object(text)), line, facts).record(notes)
        except NotARecord:
            raise
        except Unreadable as error:
            yield Record(self.source.name, [error.as_fault("game")], [line])
        yield notes


def _log_text(file: InputFile) -> tuple[int, str]:
    """The log's line, and its JSON."""
    text = file.whole_text()
    if file.is_json:
        return 1, text
    start = _LOG_IN_PAGE.search(text)
    if start is None and not file.source.given_directly:
        # Passed over as if for its ending, since it may well be a page of the club's site.
        raise NotARecord(Code.BAD_RECORD, "")
    if start is None:
        message = tr("it is a web page, but not the replay of a game on Board Game Arena")
        hint = tr("open the game's replay, and save that page as HTML only")
        raise NotARecord(Code.BAD_RECORD, message, hint)
    return text.count("\n", 0, start.end()) + 1, next(objects_in(text[start.end() :])).text


def _log_in(saved: dict[str, object]) -> Log:
    if "error" in saved and "data" not in saved:
        said = quoted(saved["error"], width=200)
        message = tr("it has no game, but only a site's message, {message}", message=said)
        raise NotARecord(Code.BAD_RECORD, message, tr("save the game again"))
    match saved.get("data"):
        case {"logs": packets, **others} | {"data": packets, **others}:
            log = checked(Log, {"packets": packets, "players": others.get("players", [])}, "data")
        case _:
            raise unexpected(tr("the log has no {path}", path='"data.logs"'))
    if not any(event.type == OPENS_ROUND for packet in log.packets for event in packet.data):
        message = tr("it is a log of Board Game Arena, but not of a game of Scopa")
        raise NotARecord(Code.BAD_RECORD, message)
    if len({packet.table_id for packet in log.packets}) > 1:
        raise unexpected(tr("the log is of several tables"))
    return log


class _Game:
    """Writes a table's game as the notation's events."""

    def __init__(self, log: Log, line: int, facts: FileFacts) -> None:
        self._first_packet = log.packets[0]
        self._table = Table(events_in_order(log.packets))
        self._names = {player.id: player.name for player in log.players} | self._table.names
        self._seats = self._table.seats
        self._line = line
        self._facts = facts
        self._builder = RecordBuilder(facts)

    def record(self, notes: Notes) -> Record:
        table = self._table
        rules, choices = self._rules()
        self._builder.add(self._header(rules), self._line)
        for played in table.rounds:
            self._add_round(played)
        self._add_hands(table.new_hands, table.last_move)
        if result := self._result():
            self._add(result, table.last_move)
        record = self._builder.build()
        if choices and record.event_at(0):
            record.open_rules = choices
            if any(is_ace_held_back(choices.choices[0], offer) for offer in table.offers):
                message = tr(
                    "here an ace could not sweep with a round's first play, which the grade of "
                    "such a play does not allow for"
                )
                notes.remark(record.source, Topic.UNREAD_RULES, record.source, message)
        return record

    def _rules(self) -> tuple[str, OpenRules | None]:
        """The user's preset is taken as it is. Any options alone overrule what the log shows."""
        options = self._facts.options
        given = stated_settings(options.rules or "")
        if "preset" in given or any(field == "rules" and text for field, text in options.constants):
            return options.rules or "", None
        try:
            choices = open_rules(self._table, given)
        except RulesError as error:
            raise Unreadable(Code.BAD_RULES, str(error)) from None
        return format_spec(shown_settings(self._table)), choices

    def _header(self, rules: str) -> RawEvent:
        start = datetime.datetime.fromtimestamp(self._first_packet.time, datetime.UTC)
        return raw_event(
            "game",
            id=str(self._first_packet.table_id),
            players=list(map(self._name, self._seats)),
            date=start.date().isoformat(),
            time=start.timetz().isoformat(),
            site=SITE,
            rules=rules,
            # The cards were numbers, and are spelled here, whatever deck other files have.
            deck="italian",
        )

    def _name(self, player: int) -> str:
        if player not in self._names:
            raise unexpected(tr("the log has no name for the player {id}", id=str(player)))
        return self._names[player]

    def _add(self, event: RawEvent, move: int | None) -> None:
        self._builder.add(event, Origin(self._line, "move_id ", move) if move else self._line)

    def _add_round(self, played: SiteRound) -> None:
        opening = raw_event("round", table=names(played.table))
        if played.plays:
            leader = self._seats.index(played.plays[0].player)
            opening.put("dealer", self._name(self._seats[leader - 1]))
        self._add(opening, played.number)
        for play in played.plays:
            self._add_hands(play.hands, play.number)
            self._add(self._play(play), play.number)
        if played.scoresheet:
            points = {self._name(player): points for player, points in played.points.items()}
            self._add(raw_event("score", points=points), played.counted_at)

    def _add_hands(self, hands: dict[int, Cards], move: int | None) -> None:
        if hands:
            by_name = {self._name(player): names(hand) for player, hand in sorted(hands.items())}
            self._add(raw_event("deal", hands=by_name), move)

    def _play(self, play: Play) -> RawEvent:
        event = raw_event("play", player=self._name(play.player), card=name(play.move.card))
        event.put("take", names(play.move.take) or None)
        if play.is_scopa or play.clears_table:
            event.put("scopa", play.is_scopa)
        return event

    def _result(self) -> RawEvent | None:
        """None for a game that has not ended, or was left with nobody conceding it."""
        table = self._table
        sides = len(self._seats) // 2 if table.is_in_pairs else len(self._seats)
        side_of = {player: seat % sides for seat, player in enumerate(self._seats)}
        if table.result:
            winners = [placed.id for placed in table.result if placed.rank == 1]
        else:
            losers = side_of.get(table.conceded_by or 0)
            winners = [player for player in self._seats if side_of[player] != losers]
        has_one_winner = len({side_of.get(player) for player in winners}) == 1
        winner = self._name(winners[0]) if has_one_winner else None

        if table.conceded_by or any(placed.concede for placed in table.result):
            # The site's totals include the scope of the unfinished round, and so are no claim.
            return raw_event("result", winner=winner, conceded=True) if winner else None
        if not (table.result and table.rounds[-1].scoresheet):
            return None
        # Where the lowest total wins, the site negates the scores.
        totals = {self._name(placed.id): abs(placed.score) for placed in table.result}
        return raw_event("result", winner=winner, totals=totals)


FORMAT = Format("bga", (), sniff, read, read_only_suffixes=_PAGE_SUFFIXES)
